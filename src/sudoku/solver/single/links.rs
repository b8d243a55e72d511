//! The matrix builder for classic grids, and the kernel's rounds as a lookahead for the links.

use alloc::vec::Vec;

use super::cubes::Cubes;
use super::stored::StoredGrid;
use crate::ones::ones;
use crate::small_links::{Found, Lookahead, SmallLinks};
use crate::sudoku::solver::backend::{Machine, on_backend};
use crate::sudoku::solver::kernel::{KernelStatistics, three};
use crate::sudoku::{Candidates, Cell, Digit};

/// Each cell needs a digit; then each row, column and box needs each digit.
const ITEMS: usize = 4 * 81;

/// The four items of each *placement*, which is `9 * cell + digit` with both counted from 0.
static ITEMS_OF: [[u16; 4]; 729] = {
    let mut items = [[0; 4]; 729];
    let mut at = 0;
    while at < 729 {
        let (row, column, digit) = (at / 81, at / 9 % 9, at % 9);
        let houses = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        let [a, b, c] = three!(|kind| 81 + houses[kind] * 9 + digit);
        items[at as usize] = [at / 9, a, b, c];
        at += 1;
    }
    items
};

/// The unsolved cells of a classic grid, on the dancing links.
#[derive(Clone, Debug, Default)]
pub(super) struct ClassicLinks {
    links: SmallLinks,
    /// What was linked.
    candidates: Candidates,
    /// The placement of each option.
    placements: Vec<u16>,
    /// What the rounds make of the branch that the links are on, or `None` if the links search alone.
    current: Option<StoredGrid>,
    /// The same for each branch that the rounds have admitted, and the links have yet to take.
    admitted: Vec<StoredGrid>,
}

impl ClassicLinks {
    /// Links an option for each candidate of an unsolved cell. Rounds must have settled on
    /// `grid`: no cell has no candidate, and none has the digit of a solved peer.
    pub fn load(&mut self, grid: &StoredGrid, looks_ahead: bool) {
        self.candidates = grid.candidates();
        self.admitted.clear();
        self.current = looks_ahead.then_some(*grid);
        // Seven cells to a word, as no processor can predict where a loop over one cell ends.
        let mut words = [0; 12];
        for cell in 0..81 {
            let digits = u64::from(self.candidates.bits(cell));
            let is_unsolved = digits & digits.wrapping_sub(1) != 0;
            words[cell / 7] |= (digits * u64::from(is_unsolved)) << (cell % 7 * 9);
        }
        self.placements.clear();
        for (first, word) in (0..).step_by(7 * 9).zip(words) {
            self.placements
                .extend(ones(word).map(|bit| first + bit as u16));
        }
        let options = self
            .placements
            .iter()
            .map(|&placement| ITEMS_OF[usize::from(placement)].map(u32::from));
        // An item that is in no option is covered by a solved cell.
        self.links
            .load(ITEMS, options, |_, has_options| has_options);
    }

    /// Goes on to the next solution, for up to `guesses` guesses, and adds its work to `statistics`. If
    /// those do not suffice, the rounds' choices are poor ones here, and the links go on alone.
    pub fn search(
        &mut self,
        guesses: u64,
        machine: Machine,
        statistics: &mut KernelStatistics,
    ) -> Found {
        let mut rounds = self.current.as_mut().map(|current| Rounds {
            machine,
            placements: &self.placements,
            current,
            admitted: &mut self.admitted,
            count: &mut statistics.rounds,
        });
        let mut allowance = guesses;
        let found = (self.links).search(&mut allowance, rounds.as_mut().map(|it| it as _));
        statistics.guesses += guesses - allowance;
        self.current.take_if(|_| found == Found::NotYet);
        found
    }

    /// The solution that was just found.
    pub fn solution(&self) -> Candidates {
        let mut solution = self.candidates;
        for option in self.links.solution() {
            let at = usize::from(self.placements[option]);
            solution[Cell::from_index(at / 9)] = Digit::from_index(at % 9).into();
        }
        solution
    }
}

/// The kernel's rounds, run one branch ahead of the links.
///
/// They cost less than a move of the links and see more, so the branches that fail at once, which are
/// half of all, are never taken. They also name the kernel's choice of cell, which makes for a much
/// smaller tree than the links' own.
struct Rounds<'a> {
    machine: Machine,
    placements: &'a [u16],
    current: &'a mut StoredGrid,
    admitted: &'a mut Vec<StoredGrid>,
    /// How many rounds have been run.
    count: &'a mut u64,
}

impl Lookahead for Rounds<'_> {
    fn choose(&mut self) -> Option<u32> {
        on_backend!(self.machine, |simd| Cubes::load(simd, self.current)
            .best_cell(simd))
    }

    fn admits(&mut self, option: usize) -> bool {
        let (cell, digit) = (self.placements[option] / 9, self.placements[option] % 9);
        on_backend!(self.machine, |simd| {
            let mut cubes = Cubes::load(simd, self.current).restrict(simd, cell, 1 << digit);
            let is_alive = cubes.settle(self.count);
            if is_alive {
                cubes.store(StoredGrid::push_blank(self.admitted));
            }
            is_alive
        })
    }

    fn follow(&mut self) {
        *self.current = self.admitted.pop().expect("the branch was admitted");
    }
}
