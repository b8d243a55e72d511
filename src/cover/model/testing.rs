//! Seeded random matrices for the unit tests.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Colour, Entry, Id, Item, ItemId, Matrix};
use crate::random::Random;

/// Items of every kind, and options of three to seven of them.
pub(crate) fn random_matrix(seed: u64, items: u32, options: usize) -> Matrix {
    let mut random = Random::new(seed);
    let items = (0..items).map(|item| match (item % 4, random.below(8) as u32) {
        (3, _) => Item::SECONDARY,
        (_, least @ 0..=1) => Item::primary(least, 2),
        _ => Item::ONCE,
    });
    with_options(items.collect(), options, 3..8, random)
}

/// A dozen options over a few items of every kind.
pub(crate) fn small_matrix(seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let items = (0..1 + random.below(7)).map(|item| {
        let (least, slack) = (random.below(3) as u32, random.below(3) as u32);
        match random.below(3) {
            0 if item > 0 => Item::SECONDARY,
            1 => Item::primary(least, least + slack),
            _ => Item::ONCE,
        }
    });
    with_options(items.collect(), 12, 1..4, random)
}

/// The matrix of these `items` with `count` options, each of one of the `sizes`.
fn with_options(items: Vec<Item>, count: usize, sizes: Range<usize>, mut random: Random) -> Matrix {
    let (mut matrix, mut all) = (Matrix::default(), Vec::from_iter(ItemId::all(items.len())));
    *matrix.items = items;
    while matrix.option_count() < count {
        random.shuffle(&mut all);
        let chosen = &all[..all.len().min(sizes.start + random.below(sizes.len()))];
        if chosen.iter().any(|&item| matrix.items[item].primary) {
            for &item in chosen {
                let colour = (!matrix.items[item].primary).then(|| random.below(3));
                let colour = colour.and_then(|nth| nth.checked_sub(1)).map(Colour::new);
                matrix.entries.push(Entry { item, colour });
            }
            matrix.end_option();
        }
    }
    matrix
}
