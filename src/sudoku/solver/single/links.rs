//! The matrix builder for classic grids, and the kernel's rounds as a lookahead for the links.

use alloc::vec::Vec;

use super::cubes::Cubes;
use super::stored::StoredGrid;
use crate::ones::ones;
use crate::small_links::{Found, Lookahead, SmallLinks};
use crate::sudoku::solver::backend::{Machine, on_backend};
use crate::sudoku::solver::kernel::three;
use crate::sudoku::{Candidates, Digit};

/// Each cell needs a digit; then each row, column and box needs each digit.
const ITEMS: usize = 4 * 81;

/// The four items of each *placement*, which is `9 * cell + digit` with both counted from 0.
static ITEMS_OF: [[u16; 4]; 729] = {
    let mut items = [[0; 4]; 729];
    let mut placement = 0;
    while placement < 729 {
        let (cell, digit) = (placement / 9, placement % 9);
        let (row, column) = (cell / 9, cell % 9);
        let houses = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        let [in_row, in_column, in_box] = three!(|kind| 81 + houses[kind] * 9 + digit);
        items[placement as usize] = [cell, in_row, in_column, in_box];
        placement += 1;
    }
    items
};

/// The unsolved cells of a classic grid, on the dancing links.
#[derive(Clone, Debug, Default)]
pub(super) struct ClassicLinks {
    links: SmallLinks,
    /// The grid that was loaded. Its solved cells are not in the links.
    candidates: Candidates,
    rounds: Rounds,
    /// Whether the rounds are looking ahead for the links.
    looks_ahead: bool,
}

impl ClassicLinks {
    /// Links an option for each candidate of an unsolved cell. Rounds must have settled on
    /// `grid`: no cell has no candidate, and none has the digit of a solved peer.
    pub fn load(&mut self, grid: &StoredGrid, machine: Machine, looks_ahead: bool) {
        self.candidates = grid.candidates();
        self.looks_ahead = looks_ahead;
        let rounds = &mut self.rounds;
        rounds.machine = machine;
        rounds.current = *grid;
        rounds.admitted.clear();
        list_open_placements(&self.candidates, &mut rounds.placements);
        let items_of = |&placement: &usize| ITEMS_OF[placement].map(u32::from);
        let options = rounds.placements.iter().map(items_of);
        // An item that is in no option is covered by a solved cell.
        let is_primary = |_, has_options| has_options;
        self.links.load(ITEMS, options, is_primary);
    }

    /// [`SmallLinks::search`]. If the `allowance` does not suffice, the rounds' choices are poor ones
    /// here, and the links go on alone.
    pub fn search(&mut self, allowance: &mut u64) -> Found {
        let rounds = self.looks_ahead.then_some(&mut self.rounds as _);
        let found = self.links.search(allowance, rounds);
        self.looks_ahead &= found != Found::NotYet;
        found
    }

    /// The solution that was just found.
    pub fn solution(&self) -> Candidates {
        let mut solution = self.candidates;
        for option in self.links.solution() {
            let placement = self.rounds.placements[option];
            solution.0[placement / 9] = Digit::from_index(placement % 9).into();
        }
        solution
    }
}

/// Overwrites `placements` with the candidates of the unsolved cells, in ascending order.
fn list_open_placements(candidates: &Candidates, placements: &mut Vec<usize>) {
    // The end of each loop over bits is mispredicted, so seven cells share a word and a loop.
    placements.clear();
    for (first, cells) in (0..).step_by(7 * 9).zip(candidates.0.chunks(7)) {
        let word = cells.iter().rfold(0, |word, digits| {
            let digits = u64::from(digits.bits());
            let is_unsolved = digits & digits.wrapping_sub(1) != 0;
            word << 9 | (digits * u64::from(is_unsolved))
        });
        placements.extend(ones(word).map(|bit| first + bit));
    }
}

/// The kernel's rounds, run one branch ahead of the links.
///
/// They cost less than a move of the links and see more, so the branches that fail at once, which are
/// half of all, are never taken. They also name the kernel's choice of cell, which makes for a much
/// smaller tree than the links' own.
#[derive(Clone, Debug, Default)]
struct Rounds {
    machine: Machine,
    /// The placement of each option.
    placements: Vec<usize>,
    /// The candidates that the rounds leave on the branch that the links are on.
    current: StoredGrid,
    /// The same for each branch that has been admitted and not yet taken.
    admitted: Vec<StoredGrid>,
}

impl Lookahead for Rounds {
    fn choose(&mut self) -> Option<u32> {
        let grid = &self.current;
        on_backend!(self.machine, |simd| Cubes::load(simd, grid).best_cell(simd))
    }

    fn admits(&mut self, option: usize) -> bool {
        let placement = self.placements[option] as u16;
        let (cell, digit) = (placement / 9, placement % 9);
        on_backend!(self.machine, |simd| {
            let mut cubes = Cubes::load(simd, &self.current).restrict(simd, cell, 1 << digit);
            let is_alive = cubes.settle(&mut 0);
            if is_alive {
                cubes.store(StoredGrid::push_blank(&mut self.admitted));
            }
            is_alive
        })
    }

    fn follow(&mut self) {
        self.current = self.admitted.pop().expect("the branch was admitted");
    }
}
