//! The matrix builder for classic grids, which links each option as it makes it.

use crate::ones::ones;
use crate::small_links::{Found, SmallLinks};
use crate::sudoku::{Candidates, Grid};

/// Each cell needs a digit; then each row, column and box needs each digit.
const ITEMS: usize = 4 * 81;

/// The four items that a 1 covers in each cell. In a house, those of the other digits follow it.
static ITEMS_OF: [[u32; 4]; 81] = {
    let mut items = [[0; 4]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let region = row / 3 * 3 + column / 3;
        items[cell as usize] = [cell, 81 + row * 9, 162 + column * 9, 243 + region * 9];
        cell += 1;
    }
    items
};

/// The unsolved cells of a classic grid, on the dancing links.
#[derive(Clone, Debug)]
pub(crate) struct ClassicLinks {
    links: SmallLinks,
    /// The cells that were solved before linking.
    solved: Grid,
}

impl ClassicLinks {
    pub fn new() -> Self {
        Self {
            links: SmallLinks::new(ITEMS),
            solved: Grid::EMPTY,
        }
    }

    /// Links an option for each candidate of an unsolved cell. Rounds must have settled on
    /// `candidates`: no cell has none, and none has the digit of a solved peer.
    pub fn load(&mut self, candidates: &Candidates) {
        self.solved = candidates.singles();
        // Seven cells to a word, as no processor can predict where a loop over one cell ends.
        let mut words = [0; 12];
        for (cell, &value) in self.solved.0.iter().enumerate() {
            let digits = u64::from(candidates.bits(cell)) * u64::from(value == 0);
            words[cell / 7] |= digits << (cell % 7 * 9);
        }
        let words = (0..).step_by(7 * 9).zip(words);
        let placements = words.flat_map(|(first, word)| ones(word).map(move |bit| first + bit));
        self.links.load(placements.map(|placement| {
            let [cell, row, column, region] = ITEMS_OF[placement / 9];
            let digit = (placement % 9) as u32;
            [cell, row + digit, column + digit, region + digit]
        }));
    }

    /// [`SmallLinks::search`].
    pub fn search(&mut self, allowance: &mut u64) -> Found {
        self.links.search(allowance)
    }

    /// The solution that was just found.
    pub fn solution(&self) -> Grid {
        let mut grid = self.solved;
        for [cell, in_row, ..] in self.links.solution() {
            grid.0[cell as usize] = (in_row % 9) as u8 + 1;
        }
        grid
    }
}
