//! Seeded random matrices for the unit tests.

use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Colour, Entry, Id, Item, ItemId, Matrix};
use crate::random::Random;

pub(in crate::cover) fn seeded(cases: u32) -> ProptestConfig {
    let plain = ProptestConfig::with_cases(cases);
    ProptestConfig {
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..plain
    }
}

/// Items of every kind, and options of three to seven of them.
pub(in crate::cover) fn random_matrix(seed: u64, items: u32, options: usize) -> Matrix {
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
