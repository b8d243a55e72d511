//! Seeded random matrices for the unit tests.

use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Colour, Entry, Id, Item, ItemId, Matrix, OptionId};
use crate::ones::ones;
use crate::random::Random;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let plain = ProptestConfig::with_cases(cases);
    ProptestConfig {
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..plain
    }
}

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

/// Up to three independent bands of items of every kind, with some thirty options. Options have
/// items that are close together, and many are alike, slack, or add an item that says nothing new.
pub(crate) fn structured_matrix(seed: u64) -> Matrix {
    let (mut random, mut matrix) = (Random::new(seed), Matrix::default());
    let bands = 1 + random.below(3);
    for _ in 0..bands {
        let (first, length) = (matrix.items.len(), 2 + random.below(16 / bands));
        for nth in 0..length {
            let (least, slack) = (random.below(3) as u32, [0, 1, 2, 50][random.below(4)]);
            matrix.items.push(match random.below(6) {
                0 | 1 if nth > 0 => Item::SECONDARY,
                2 => Item::primary(least, least + slack),
                _ => Item::ONCE,
            });
        }
        // This item goes wherever the band's first goes.
        let twin = ItemId::new(matrix.items.len());
        matrix
            .items
            .push([Item::SECONDARY, Item::ONCE, Item::primary(1, 3)][random.below(3)]);
        let heads = (first..first + length).flat_map(|head| [head; 3]);
        for head in heads
            .filter(|&head| matrix.items.as_slice()[head].primary)
            .collect::<Vec<_>>()
        {
            let mut entries = Vec::from([Entry::plain(ItemId::new(head))]);
            let size = random.below(3);
            for item in
                (head.saturating_sub(2).max(first)..(head + 3).min(first + length)).map(ItemId::new)
            {
                let colour = random
                    .below(6)
                    .checked_sub(1)
                    .map(|nth| Colour::new(nth % 3));
                let colour = colour.filter(|_| !matrix.items[item].primary);
                entries.extend(
                    (item.index() != head && random.below(4) < size)
                        .then_some(Entry { item, colour }),
                );
            }
            entries.extend(
                entries
                    .iter()
                    .any(|entry| entry.item.index() == first)
                    .then_some(Entry::plain(twin)),
            );
            for _ in
                0..[0, 1, 1, 1, 1, 2][random.below(6)].max(usize::from(matrix.option_count() == 0))
            {
                random.shuffle(&mut entries);
                matrix.entries.extend(&entries);
                matrix.end_option();
            }
        }
    }
    matrix
}

/// `matrix` without multiplicities, and with advice to keep domain consistency.
pub(crate) fn advised(mut matrix: Matrix) -> Matrix {
    let primary = matrix.items.iter_mut().filter(|item| item.primary);
    primary.for_each(|item| *item = Item::ONCE);
    matrix.leading = Some(ItemId::all(matrix.items.len()).step_by(3).collect());
    matrix
}

/// Every solution, in order, by trying every set of options against the definition.
pub(crate) fn brute_force(matrix: &Matrix) -> Vec<Vec<OptionId>> {
    let is_solution = |options: &Vec<OptionId>| {
        matrix.items.enumerate().all(|(id, item)| {
            let entries = options.iter().flat_map(|&option| matrix.option(option));
            let mut uses = entries.filter(|entry| entry.item == id);
            (item.least..=item.most).contains(&(uses.clone().count() as u32))
                || uses
                    .next()
                    .is_some_and(|one| one.colour.is_some() && uses.all(|e| e == one))
        })
    };
    let sets =
        (0..1_u64 << matrix.option_count()).map(|set| ones(set).map(OptionId::new).collect());
    let mut solutions: Vec<_> = sets.filter(is_solution).collect();
    solutions.sort_unstable();
    solutions
}
