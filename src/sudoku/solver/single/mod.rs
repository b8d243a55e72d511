//! The kernel for one grid: a cell in each lane, a digit in each bit.
//!
//! The whole grid fits nine 256-bit registers, so a round has no loop and a guess copies little.

mod cube;
mod cubes;
mod deduce;
mod guess;
mod stored;

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use self::cubes::Cubes;
pub(crate) use self::deduce::{Deduction, deduce};
use self::stored::StoredGrid;
use super::backend::{Kernel, Machine};
use super::kernel::{KernelStatistics, Start};
use crate::small_links::Found;
use crate::sudoku::Grid;
use crate::sudoku::solver::ClassicLinks;
use crate::{Limits, Stop};

/// After this many guesses without a solution, the dancing links take over. The hardest known
/// puzzles rarely need as many.
///
/// A sparse grid or a set of pencil marks can hide a small contradiction among cells with many
/// candidates, which guessing at pairs elsewhere meets again millions of times. The links also
/// branch on the places of a digit, and return to where guesses have failed.
const PATIENCE: u32 = 1024;
/// The guesses between two checks of the limits: a few tenths of a millisecond.
const GUESSES_PER_CHECK: u64 = 1024;

/// A depth-first search that can pause at any solution.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    machine: Machine,
    /// The grids still to be tried, the next one last.
    stack: Vec<StoredGrid>,
    solution: StoredGrid,
    /// The grid that the search began at, until it finds a solution or starts over.
    root: Option<StoredGrid>,
    /// The links, while they search a grid that came off the stack.
    links: Option<ClassicLinks>,
    /// The guesses since the last solution, up to [`PATIENCE`].
    fruitless: u32,
    pub(crate) statistics: KernelStatistics,
    pub(crate) limits: Limits,
    /// The count of guesses from which the step budget runs.
    budget_start: u64,
    /// The limit that was reached. While it is set nothing is searched, and results mean nothing.
    pub(crate) stop: Option<Stop>,
}

impl Search {
    pub(crate) fn new(machine: Machine) -> Self {
        Self {
            machine,
            stack: Vec::new(),
            solution: StoredGrid::BLANK,
            root: None,
            links: None,
            fruitless: 0,
            statistics: KernelStatistics::default(),
            limits: Limits::new(),
            budget_start: 0,
            stop: None,
        }
    }

    pub(crate) fn machine(&self) -> Machine {
        self.machine
    }

    /// Begins a call: the work from here on has the whole step budget, and has reached no limit.
    pub(crate) fn renew_budget(&mut self) {
        (self.budget_start, self.stop) = (self.statistics.guesses, None);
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
        self.stop = (self.stop).or_else(|| self.limits.check_after(self.steps()).err());
        self.stop.is_some()
    }

    /// Forgets the search so far and begins at `start`.
    pub(crate) fn begin(&mut self, start: &impl Start) {
        self.links = None;
        self.stack.clear();
        let root = push_blank(&mut self.stack);
        self.machine.run(Begin(start, root));
        self.root = Some(*root);
    }

    /// Finds up to `limit` more solutions, and returns how many.
    pub(crate) fn advance(&mut self, limit: u64) -> u64 {
        let mut found = 0;
        self.fruitless = 0;
        while found < limit
            && (self.links.is_some() || !self.stack.is_empty())
            && !self.is_stopped()
        {
            let guesses = GUESSES_PER_CHECK.min(self.limits.step_budget() - self.steps());
            found += match self.links {
                Some(_) => self.dance(guesses).into(),
                None => self.machine.run(Advance {
                    pause: self.statistics.guesses + guesses,
                    limit: limit - found,
                    search: self,
                }),
            };
        }
        found
    }

    /// The solution found last.
    pub(crate) fn solution(&self) -> Grid {
        self.machine.run(Solution(&self.solution))
    }

    /// Hands the settled grid `stored` to the links. If nothing has been found yet, they are to
    /// have the root instead, as the first guesses were the worst.
    #[cold]
    fn lose_patience(&mut self, stored: &StoredGrid) {
        if let Some(root) = self.root.take() {
            self.stack.clear();
            self.stack.push(root);
        } else {
            let links = self.links.insert(ClassicLinks::new());
            links.load(&stored.candidates());
        }
    }

    /// Gives the links up to `guesses` guesses. True if they find a solution.
    #[cold]
    fn dance(&mut self, guesses: u64) -> bool {
        let Some(links) = &mut self.links else {
            return false;
        };
        let mut allowance = guesses;
        let found = links.search(&mut allowance);
        self.statistics.guesses += guesses - allowance;
        match found {
            Found::Solution => {
                self.machine
                    .run(Begin(&links.solution(), &mut self.solution));
                self.fruitless = 0;
            }
            Found::Nothing => self.links = None,
            Found::NotYet => {}
        }
        found == Found::Solution
    }
}

/// A new grid on `stack`, to fill in place: a copy of a grid just stored would wait on the stores.
#[cfg_attr(optimized, inline(always))]
fn push_blank(stack: &mut Vec<StoredGrid>) -> &mut StoredGrid {
    let top = stack.len();
    stack.push(StoredGrid::BLANK);
    &mut stack[top]
}

/// The search loop. It returns the number of solutions that it found.
struct Advance<'a> {
    search: &'a mut Search,
    /// The most solutions to find.
    limit: u64,
    /// The count of guesses at which to return early, so that the limits can be checked.
    pause: u64,
}

impl Kernel for Advance<'_> {
    type Output = u64;

    #[cfg_attr(optimized, inline(always))]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let search = self.search;
        // Local copies stay in registers.
        let (mut found, mut fruitless, mut statistics) = (0, search.fruitless, search.statistics);
        'grids: while found < self.limit
            && statistics.guesses < self.pause
            && let Some(stored) = search.stack.last()
        {
            let mut cubes = Cubes::<S>::load(simd, stored);
            search.stack.pop();
            loop {
                if !cubes.settle(&mut statistics.rounds) {
                    break;
                }
                if cubes.is_full() {
                    cubes.store(&mut search.solution);
                    (found, fruitless, search.root) = (found + 1, 0, None);
                    break;
                }
                if fruitless == PATIENCE {
                    let mut stored = StoredGrid::BLANK;
                    cubes.store(&mut stored);
                    search.lose_patience(&stored);
                    break 'grids;
                }
                statistics.guesses += 1;
                fruitless += 1;
                let slot = push_blank(&mut search.stack);
                let (first, second) = cubes.split(simd);
                second.store(slot);
                cubes = first;
            }
        }
        (search.fruitless, search.statistics) = (fruitless, statistics);
        found
    }
}

/// Puts the cells of a start in their lanes.
struct Begin<'a, T>(&'a T, &'a mut StoredGrid);

impl<T: Start> Kernel for Begin<'_, T> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<S: Simd>(self, _: S) {
        self.1.fill(self.0);
    }
}

/// Reads a solved grid back from the lanes.
struct Solution<'a>(&'a StoredGrid);

impl Kernel for Solution<'_> {
    type Output = Grid;

    #[cfg_attr(optimized, inline(always))]
    fn run<S: Simd>(self, simd: S) -> Grid {
        Cubes::<S>::load(simd, self.0).grid()
    }
}
