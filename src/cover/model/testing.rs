//! Seeded random matrices for the unit tests.

use alloc::vec::Vec;

use super::{Colour, Entry, Id, Item, ItemId, Matrix};
use crate::random::Random;

/// Items of every kind, and options of three to seven of them.
pub(crate) fn random_matrix(seed: u64, items: u32, options: usize) -> Matrix {
    let (mut random, mut matrix) = (Random::new(seed), Matrix::default());
    matrix.items.extend(
        (0..items).map(|item| match (item % 4, random.below(8) as u32) {
            (3, _) => Item::SECONDARY,
            (_, least @ 0..=1) => Item::primary(least, 2),
            _ => Item::ONCE,
        }),
    );
    let mut all: Vec<u32> = (0..items).collect();
    while matrix.option_count() < options {
        random.shuffle(&mut all);
        let chosen = &all[..3 + random.below(5)];
        if chosen.iter().any(|item| item % 4 != 3) {
            let mut colour = |item| {
                let colour = (item % 4 == 3).then(|| random.below(3));
                colour?.checked_sub(1).map(Colour::new)
            };
            matrix.entries.extend(chosen.iter().map(|&item| Entry {
                item: ItemId(item),
                colour: colour(item),
            }));
            matrix.end_option();
        }
    }
    matrix
}

/// A dozen options over a few items of every kind.
pub(crate) fn small_matrix(seed: u64) -> Matrix {
    let (mut random, mut matrix) = (Random::new(seed), Matrix::default());
    let mut items: Vec<_> = ItemId::all(1 + random.below(7)).collect();
    matrix.items.extend(items.iter().map(|item| {
        let (least, slack) = (random.below(3) as u32, random.below(3) as u32);
        match random.below(3) {
            0 if item.0 > 0 => Item::SECONDARY,
            1 => Item::primary(least, least + slack),
            _ => Item::ONCE,
        }
    }));
    while matrix.option_count() < 12 {
        random.shuffle(&mut items);
        let chosen = &items[..items.len().min(1 + random.below(3))];
        if chosen.iter().any(|&item| matrix.items[item].primary) {
            for &item in chosen {
                let colour = random.below(3).checked_sub(1).map(Colour::new);
                let colour = colour.filter(|_| !matrix.items[item].primary);
                matrix.entries.push(Entry { item, colour });
            }
            matrix.end_option();
        }
    }
    matrix
}
