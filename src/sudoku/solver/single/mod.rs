//! The kernel for one grid: a cell in each lane, a digit in each bit.
//!
//! The whole grid fits three AVX-512 registers, so a round never touches memory and a guess
//! copies almost nothing.

mod blame;
mod cube;
mod cubes;
mod guess;
mod stored;

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::prelude::*;

use self::blame::Blame;
use self::cubes::{Cubes, Round};
use self::stored::StoredGrid;
use super::backend::{Kernel, Machine};
use super::kernel::{Start, Statistics};
use crate::sudoku::Grid;

/// The guesses without a solution after which [`Blame`] takes over. The hardest known puzzles
/// rarely need as many.
const PATIENCE: u32 = 1024;

/// A depth-first search that can pause at any solution.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    machine: Machine,
    /// The boards still to be tried, the next one last.
    stack: Vec<StoredGrid>,
    solution: StoredGrid,
    blame: Option<Box<Blame>>,
    pub(crate) statistics: Statistics,
}

impl Search {
    pub(crate) fn new(machine: Machine) -> Self {
        Self {
            machine,
            stack: Vec::new(),
            solution: StoredGrid::BLANK,
            blame: None,
            statistics: Statistics::default(),
        }
    }

    pub(crate) fn machine(&self) -> Machine {
        self.machine
    }

    /// Forgets the search so far and begins at `start`.
    pub(crate) fn begin(&mut self, start: &impl Start) {
        self.blame = None;
        self.stack.resize(1, StoredGrid::BLANK);
        self.machine.run(Begin(start, &mut self.stack[0]));
    }

    /// Finds up to `limit` more solutions, and returns how many.
    pub(crate) fn advance(&mut self, limit: u64) -> u64 {
        self.machine.run(Advance(self, limit))
    }

    /// The solution found last.
    pub(crate) fn solution(&self) -> Grid {
        self.machine.run(Solution(&self.solution))
    }

    /// Pushes the two halves of `stored` that [`Blame`] picks.
    #[cold]
    fn split_by_blame<const N: usize>(&mut self, mut stored: StoredGrid) {
        let mut candidates = stored.candidates::<N>();
        let blame = self.blame.get_or_insert_with(|| Box::new(Blame::new()));
        let (cell, digit) = blame.guess(&candidates);
        for digits in [candidates[cell] - digit.into(), digit.into()] {
            candidates[cell] = digits;
            stored.fill::<N>(&candidates);
            self.stack.push(stored);
        }
    }
}

struct Advance<'a>(&'a mut Search, u64);

impl Kernel for Advance<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u16>, const N: usize>(self, simd: S) -> u64 {
        let Self(search, limit) = self;
        let (mut found, mut fruitless, mut statistics) = (0, 0, search.statistics);
        while found < limit
            && let Some(stored) = search.stack.last()
        {
            let mut cubes = Cubes::<S, V, N>::load(simd, stored);
            search.stack.pop();
            loop {
                statistics.rounds += 1;
                match cubes.round() {
                    Round::Progress => continue,
                    Round::Dead => {
                        if let Some(blame) = &mut search.blame {
                            blame.note_dead_end();
                        }
                    }
                    Round::Settled if cubes.is_full() => {
                        cubes.store(&mut search.solution);
                        (found, fruitless) = (found + 1, 0);
                    }
                    Round::Settled => {
                        statistics.guesses += 1;
                        let mut stored = StoredGrid::BLANK;
                        if fruitless < PATIENCE {
                            fruitless += 1;
                            let (first, second) = cubes.split(simd);
                            second.store(&mut stored);
                            search.stack.push(stored);
                            cubes = first;
                            continue;
                        }
                        cubes.store(&mut stored);
                        search.split_by_blame::<N>(stored);
                    }
                }
                break;
            }
        }
        search.statistics = statistics;
        found
    }
}

struct Begin<'a, T>(&'a T, &'a mut StoredGrid);

impl<T: Start> Kernel for Begin<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u16>, const N: usize>(self, _: S) {
        self.1.fill::<N>(self.0);
    }
}

struct Solution<'a>(&'a StoredGrid);

impl Kernel for Solution<'_> {
    type Output = Grid;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u16>, const N: usize>(self, simd: S) -> Grid {
        Cubes::<S, V, N>::load(simd, self.0).grid()
    }
}
