//! The kernel for one grid: a cell in each lane, a digit in each bit.
//!
//! The whole grid fits nine 256-bit registers, so a round has no loop and a guess copies little.

mod cube;
mod cubes;
mod guess;
mod lanes;
#[cfg_attr(scalar, path = "words.rs")]
#[cfg_attr(not(scalar), path = "vector.rs")]
mod line;
mod links;
mod stored;

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use self::cubes::Cubes;
use self::links::ClassicLinks;
use self::stored::StoredGrid;
use super::backend::{Machine, on_backend};
use super::kernel::KernelStatistics;
use crate::small_links::Found;
use crate::sudoku::{Candidates, Grid, SolveError};
use crate::{Limits, Stop};

/// After this many guesses without a solution, the dancing links go on alone. The hardest known
/// puzzles rarely need as many. It is also the number of guesses between two checks of the limits,
/// which take a few tenths of a millisecond.
///
/// A sparse grid or a set of pencil marks can hide a small contradiction among cells with many
/// candidates, which guessing at pairs elsewhere meets again millions of times. The links also
/// branch on the places of a digit, and return to where guesses have failed.
const PATIENCE: u64 = 1024;

/// A depth-first search that can pause at any solution.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    pub(crate) machine: Machine,
    /// Whether the kernel leaves every branch to the links, and only looks ahead for them.
    pub(crate) is_on_links: bool,
    /// The grids still to be tried, the next one last.
    stack: Vec<StoredGrid>,
    solution: StoredGrid,
    /// The grid that the search began at, until it finds a solution or starts over.
    root: Option<StoredGrid>,
    /// Made when first needed, and kept for their memory.
    links: Option<ClassicLinks>,
    /// Whether the links are searching a grid that came off the stack.
    is_dancing: bool,
    /// The kernel's guesses since the last solution, up to [`PATIENCE`].
    fruitless: u64,
    pub(crate) statistics: KernelStatistics,
    pub(crate) limits: Limits,
    /// The count of guesses from which the step budget runs.
    budget_start: u64,
    /// The limit that was reached. While it is set nothing is searched, and results mean nothing.
    pub(crate) stop: Option<Stop>,
}

impl Search {
    /// A new search that works in the same way, within `limits`.
    pub(crate) fn sibling(&self, limits: Limits) -> Self {
        Self {
            machine: self.machine,
            is_on_links: self.is_on_links,
            limits,
            ..Self::default()
        }
    }

    /// Begins a call: the work from here on has the whole step budget, and has reached no limit.
    pub(crate) fn renew_budget(&mut self) {
        self.budget_start = self.statistics.guesses;
        self.stop = None;
    }

    /// A search that is stopped returns as if it had finished, so its `result` is thrown away here.
    pub(crate) fn unless_stopped<T>(&self, result: T) -> Result<T, Stop> {
        self.stop.map_or(Ok(result), Err)
    }

    /// The guesses that count against the step budget.
    fn steps(&self) -> u64 {
        self.statistics.guesses - self.budget_start
    }

    /// Checks the limits, and sets `stop` if one is reached.
    pub(crate) fn is_stopped(&mut self) -> bool {
        if self.stop.is_none() {
            self.stop = self.limits.check_after(self.steps()).err();
        }
        self.stop.is_some()
    }

    /// Forgets the search so far and begins at `start`.
    pub(crate) fn begin(&mut self, start: impl Into<Candidates>) {
        self.is_dancing = false;
        self.stack.clear();
        let root = StoredGrid::push_blank(&mut self.stack);
        on_backend!(self.machine, |_simd| root.fill(&start.into()));
        self.root = (!self.is_on_links).then_some(*root);
    }

    /// Looks for `limit` solutions from `start`, and succeeds if it finds one.
    pub(crate) fn first(
        &mut self,
        start: impl Into<Candidates>,
        limit: u64,
    ) -> Result<Grid, SolveError> {
        self.begin(start);
        let found = self.advance(limit);
        match self.unless_stopped(found)? {
            0 => Err(SolveError::NoSolution),
            1 => Ok(self.solution()),
            _ => Err(SolveError::MultipleSolutions),
        }
    }

    /// Finds up to `limit` more solutions, and returns how many.
    pub(crate) fn advance(&mut self, limit: u64) -> u64 {
        let mut found = 0;
        self.fruitless = 0;
        while found < limit && (self.is_dancing || !self.stack.is_empty()) && !self.is_stopped() {
            let guesses = PATIENCE.min(self.limits.step_budget() - self.steps());
            found += match self.is_dancing {
                true => self.dance(guesses).into(),
                false => on_backend!(self.machine, |simd| self.run(simd, guesses, limit - found)),
            };
        }
        found
    }

    /// The solution found last.
    pub(crate) fn solution(&self) -> Grid {
        let stored = &self.solution;
        on_backend!(self.machine, |simd| Cubes::load(simd, stored).grid())
    }

    /// The kernel's loop. It goes on for about `guesses` guesses or until it has found `limit`
    /// solutions, and returns how many it found.
    #[cfg_attr(optimized, inline(always))]
    fn run<S: Simd>(&mut self, simd: S, guesses: u64, limit: u64) -> u64 {
        // Local copies stay in registers.
        let mut fruitless = self.fruitless;
        let mut statistics = self.statistics;
        let mut found = 0;
        let pause = statistics.guesses + guesses;
        let patience = if self.is_on_links { 0 } else { PATIENCE };
        let mut last_triads = None;
        'grids: while found < limit
            && statistics.guesses < pause
            && let Some(stored) = self.stack.last()
        {
            let mut cubes = Cubes::load(simd, stored);
            self.stack.pop();
            while cubes.settle(&mut statistics.rounds) {
                if cubes.is_full() {
                    cubes.store(&mut self.solution);
                    found += 1;
                    fruitless = 0;
                    self.root = None;
                    break;
                }
                if fruitless == patience {
                    // Linking costs as much as a hundred rounds, so go on while any triad loses a digit.
                    let triads = cubes.union().checksum();
                    let before = last_triads.replace(triads);
                    if before.is_none_or(|before| !before.simd_eq(triads).all_true()) {
                        continue;
                    }
                    let mut stored = StoredGrid::BLANK;
                    cubes.store(&mut stored);
                    self.link(&stored);
                    break 'grids;
                }
                statistics.guesses += 1;
                fruitless += 1;
                let slot = StoredGrid::push_blank(&mut self.stack);
                let (first, second) = cubes.split(simd);
                second.store(slot);
                cubes = first;
            }
        }
        self.fruitless = fruitless;
        self.statistics = statistics;
        found
    }

    /// Hands the settled grid `stored` to the links. If the kernel has guessed and found no solution yet,
    /// its early guesses may be to blame. So the search goes back to the root, which is linked next.
    #[inline(never)]
    fn link(&mut self, stored: &StoredGrid) {
        if let Some(root) = self.root.take() {
            self.stack.clear();
            self.stack.push(root);
            return;
        }
        let links = self.links.get_or_insert_default();
        links.load(stored, self.machine, self.is_on_links);
        self.is_dancing = true;
    }

    /// Gives the links up to `guesses` guesses. True if they find a solution.
    #[inline(never)]
    fn dance(&mut self, guesses: u64) -> bool {
        let links = self.links.get_or_insert_default();
        let mut allowance = guesses;
        let found = links.search(&mut allowance);
        self.statistics.guesses += guesses - allowance;
        match found {
            Found::Solution => {
                let solution = links.solution();
                on_backend!(self.machine, |_simd| self.solution.fill(&solution));
                self.fruitless = 0;
            }
            Found::Nothing => self.is_dancing = false,
            Found::NotYet => {}
        }
        found == Found::Solution
    }
}
