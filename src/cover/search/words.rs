//! Algorithm X for a problem so tiny that a set of its items or options is a machine word.
//!
//! There is next to nothing to set up, and nothing to undo. On such problems it takes about half the
//! time of the small links.

use crate::cover::model::{Id, Matrix};
use crate::ones::{ones, wide_ones};

/// Is given the index of each option of a solution, and says whether to go on.
pub(super) type Visit<'a> = dyn FnMut(&mut dyn Iterator<Item = usize>) -> bool + 'a;

pub(super) struct Words {
    /// The options of each item.
    options: [u128; 64],
    /// The items of each option.
    items: [u64; 128],
    /// The steps that are left.
    steps: u64,
}

impl Words {
    pub fn fit(matrix: &Matrix) -> bool {
        matrix.items.len() <= 64 && matrix.option_count() <= 128
    }

    /// Visits the solutions of `matrix`, for up to `steps` steps. Returns whether it has visited all of
    /// them, and the steps that it took.
    pub fn search(matrix: &Matrix, steps: u64, visit: &mut Visit) -> (bool, u64) {
        let mut words = Self {
            options: [0; _],
            items: [0; _],
            steps,
        };
        for (option, entries) in matrix.options() {
            for entry in entries {
                words.options[entry.item.index()] |= 1 << option.index();
                words.items[option.index()] |= 1 << entry.item.index();
            }
        }
        let open = (matrix.items.iter()).rfold(0, |open, item| open << 1 | u64::from(item.primary));
        let is_complete = words.extend(open, words.covering(open), 0, visit);
        (is_complete, steps - words.steps)
    }

    /// The options that cover any of `items`.
    fn covering(&self, items: u64) -> u128 {
        ones(items).fold(0, |options, item| options | self.options[item % 64])
    }

    /// Visits each way to cover the `open` items by `live` options, besides those `chosen`. False if it
    /// is stopped. Each level covers an item, so it recurses at most 64 deep.
    fn extend(&mut self, open: u64, live: u128, chosen: u128, visit: &mut Visit) -> bool {
        if open == 0 {
            return visit(&mut wide_ones(chosen));
        }
        // The items that have more live options than none, than one, than two and than three.
        let mut more = [0; 4];
        for (half, items) in self.items.chunks_exact(64).enumerate() {
            for items in ones((live >> (64 * half)) as u64).map(|option| items[option % 64]) {
                let [a, b, c, d] = more;
                more = [a | items, b | a & items, c | b & items, d | c & items];
            }
        }
        // The first item with the fewest. If it has none, this is a dead end.
        let mut with_few = more.into_iter().map(|more| open & !more);
        let fewest = with_few.find(|&few| few != 0);
        let item = fewest.unwrap_or(open).trailing_zeros() as usize;
        wide_ones(self.options[item] & live).all(|option| {
            let (items, has_step) = (self.items[option], self.steps > 0);
            self.steps -= u64::from(has_step);
            let live = live & !self.covering(items);
            has_step && self.extend(open & !items, live, chosen | 1 << option, visit)
        })
    }
}
