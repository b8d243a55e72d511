//! The number of 9x9 grids, from the 44 classes of top band.
//!
//! How a band can be completed depends only on how its boxes split the digits among their
//! columns. Renaming digits and exchanging boxes changes nothing, so the first box can be given a
//! standard split, and the 280 × 280 splits of the other two fall into a few classes. One table
//! of that size holds the fillings of every band, and each class is completed by looking up the two
//! lower bands in it, for each of the 56 × 56 × 56 ways to deal the columns' other digits.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::deals::Chute;
use super::split::{Split, Triples};
use crate::ones::ones;

const SPLITS: usize = 280;
/// The ways to deal the rest of a stack once one box is split.
const DEALS: usize = 56;
/// The orders of the three lines of a chute.
const ORDERS: u128 = 6;
const STANDARD: Triples = [0o007, 0o070, 0o700];
/// Together these give every renaming of the digits that keeps the standard split.
const KEEP_STANDARD: [[usize; 9]; 3] = [
    [1, 0, 2, 3, 4, 5, 6, 7, 8],
    [3, 4, 5, 0, 1, 2, 6, 7, 8],
    [3, 4, 5, 6, 7, 8, 1, 2, 0],
];

/// What a renaming of the digits makes of each split.
type Renaming = [u16; SPLITS];

/// The number of complete 9x9 grids.
pub(super) fn grids() -> u128 {
    let bands = Bands::new();
    let classes = bands.classes.iter().zip(bands.completions());
    classes
        .map(|(class, completions)| class.bands() * completions)
        .sum()
}

/// The splits, numbered, and the deals of an empty chute.
struct Splits {
    triples: Vec<Triples>,
    splits: Vec<Split>,
    numbers: HashMap<Split, u16>,
    /// For each split of one box, the 56 pairs of splits that the other two can have.
    deals: Vec<Vec<[u16; 2]>>,
}

impl Splits {
    /// The standard split is number 0.
    fn new() -> Self {
        let mut all = Self {
            triples: Vec::new(),
            splits: Vec::new(),
            numbers: HashMap::new(),
            deals: alloc::vec![Vec::new(); SPLITS],
        };
        all.number(STANDARD);
        Chute::default().for_each_deal(0, |deal| {
            let [first, second, third] = [0, 1, 2].map(|nth| all.number(deal.triples(nth)));
            all.deals[usize::from(first)].push([second, third]);
        });
        all
    }

    fn number(&mut self, triples: Triples) -> u16 {
        let split = Split::new(triples);
        *self.numbers.entry(split).or_insert_with(|| {
            self.triples.push(triples);
            self.splits.push(split);
            self.splits.len() as u16 - 1
        })
    }

    /// The renaming that calls each digit `d` by the name `names[d]`.
    fn renaming(&self, names: [usize; 9]) -> Renaming {
        let rename = |triple| ones(triple).map(|digit| 1 << names[digit]).sum();
        core::array::from_fn(|split| self.numbers[&Split::new(self.triples[split].map(rename))])
    }

    /// For each split, a renaming that makes it the standard one.
    fn standardising(&self) -> Vec<Renaming> {
        let swaps: [Renaming; 8] = core::array::from_fn(|digit| {
            let mut names = core::array::from_fn(|digit| digit);
            names.swap(digit, digit + 1);
            self.renaming(names)
        });
        let mut renamings = alloc::vec![core::array::from_fn(|split| split as u16); SPLITS];
        let mut found = alloc::vec![0];
        while let Some(split) = found.pop() {
            for swap in &swaps {
                let next = usize::from(swap[split]);
                if renamings[next][next] != 0 {
                    renamings[next] = swap.map(|swapped| renamings[split][usize::from(swapped)]);
                    found.push(next);
                }
            }
        }
        renamings
    }

    /// The deals of a band's rows that fit boxes with these splits by columns.
    fn fillings(&self, columns: [usize; 3]) -> u16 {
        let fits = |nth: usize, rows: usize| self.splits[rows].crosses(self.splits[columns[nth]]);
        let deals = (0..SPLITS).filter(|&rows| fits(0, rows));
        let deals = deals.flat_map(|rows| &self.deals[rows]);
        let fitting = deals
            .filter(|[second, third]| fits(1, usize::from(*second)) & fits(2, usize::from(*third)));
        fitting.count() as u16
    }
}

/// Top bands that have the same number of completions by symmetry.
struct Class {
    /// The splits of the second and third boxes in one of them.
    example: [usize; 2],
    /// How many such pairs of splits the class has.
    pairs: u32,
    /// The bands with each pair, up to the order of the rows.
    fillings: u16,
}

impl Class {
    /// The number of top bands in the class.
    fn bands(&self) -> u128 {
        let splits = SPLITS as u128 * u128::from(self.pairs);
        splits * ORDERS.pow(3) * u128::from(self.fillings) * ORDERS
    }
}

/// Every band, by the splits of its second and third boxes when the first has the standard one.
struct Bands {
    splits: Splits,
    standardising: Vec<Renaming>,
    classes: Vec<Class>,
    class_of: Vec<[u8; SPLITS]>,
    fillings: Vec<[u16; SPLITS]>,
}

impl Bands {
    fn new() -> Self {
        const UNSEEN: u8 = u8::MAX;
        let splits = Splits::new();
        let mut bands = Self {
            standardising: splits.standardising(),
            splits,
            classes: Vec::new(),
            class_of: alloc::vec![[UNSEEN; SPLITS]; SPLITS],
            fillings: alloc::vec![[0; SPLITS]; SPLITS],
        };
        let renamings = KEEP_STANDARD.map(|names| bands.splits.renaming(names));
        for example in (0..SPLITS * SPLITS).map(|pair| [pair / SPLITS, pair % SPLITS]) {
            if bands.class_of[example[0]][example[1]] != UNSEEN {
                continue;
            }
            let class = bands.classes.len() as u8;
            let fillings = bands.splits.fillings([0, example[0], example[1]]);
            bands.class_of[example[0]][example[1]] = class;
            let (mut found, mut pairs) = (alloc::vec![example], 0);
            while let Some([second, third]) = found.pop() {
                pairs += 1;
                bands.fillings[second][third] = fillings;
                let mut reach = |second: u16, third: u16| {
                    let pair = [second, third].map(usize::from);
                    if core::mem::replace(&mut bands.class_of[pair[0]][pair[1]], class) == UNSEEN {
                        found.push(pair);
                    }
                };
                for renaming in &renamings {
                    reach(renaming[second], renaming[third]);
                }
                // Move the first box to the end. With the next move, that gives every order.
                let renaming = &bands.standardising[second];
                reach(renaming[third], renaming[0]);
                reach(third as u16, second as u16);
            }
            bands.classes.push(Class {
                example,
                pairs,
                fillings,
            });
        }
        bands
    }

    /// For each class, the number of ways to complete one of its bands.
    fn completions(&self) -> Vec<u128> {
        let deals = &self.splits.deals;
        let mut completions = Vec::new();
        for alike in self.classes.chunk_by(|a, b| a.example[0] == b.example[0]) {
            let second = &deals[alike[0].example[0]];
            let mut totals = alloc::vec![0; alike.len()];
            // The lower bands can be exchanged, so half of the first stack's deals suffice.
            for first in deals[0].iter().filter(|deal| deal[0] <= deal[1]) {
                let [mut middle, mut bottom] =
                    [0, 1].map(|band| Lower::new(self, first[band], |nth| second[nth][band]));
                for (total, class) in totals.iter_mut().zip(alike) {
                    for third in &deals[class.example[1]] {
                        let pairs = middle
                            .fillings(third[0])
                            .iter()
                            .zip(bottom.fillings(third[1]));
                        let sum: u32 = pairs.map(|(&m, &b)| u32::from(m) * u32::from(b)).sum();
                        *total += u128::from(sum << u8::from(first[0] < first[1]));
                    }
                }
            }
            completions.extend(totals.iter().map(|total| total * ORDERS * ORDERS));
        }
        completions
    }
}

/// A lower band whose first box is split already, and whose second has one of [`DEALS`] splits.
struct Lower<'a> {
    bands: &'a Bands,
    renaming: &'a Renaming,
    second: [u16; DEALS],
    /// Classes share most of their splits, so what has been looked up is kept.
    known: [Option<[u16; DEALS]>; SPLITS],
}

impl<'a> Lower<'a> {
    fn new(bands: &'a Bands, first: u16, second: impl Fn(usize) -> u16) -> Self {
        let renaming = &bands.standardising[usize::from(first)];
        Self {
            bands,
            renaming,
            second: core::array::from_fn(|nth| renaming[usize::from(second(nth))]),
            known: [None; SPLITS],
        }
    }

    /// The fillings for each split of the second box, if the third has the split `third`.
    fn fillings(&mut self, third: u16) -> &[u16; DEALS] {
        self.known[usize::from(third)].get_or_insert_with(|| {
            let row = &self.bands.fillings[usize::from(self.renaming[usize::from(third)])];
            self.second.map(|second| row[usize::from(second)])
        })
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn there_are_44_classes_and_they_hold_every_band() {
        let bands = Bands::new();
        assert_eq!(bands.classes.len(), 44);
        let members = bands.classes.iter().map(Class::bands);
        assert_eq!(members.sum::<u128>(), 948_109_639_680);
    }

    #[test]
    #[ignore = "reads the corpora"]
    fn the_classes_are_those_of_russell() {
        let bands = Bands::new();
        let completions = bands.completions();
        let mut matched = Vec::new();
        for row in super::super::published("bands-44.txt") {
            // The columns of the first box are 147, 258 and 369.
            let standard = |digit: u8| usize::from((digit - b'1') % 3 * 3 + (digit - b'1') / 3);
            let [second, third] = [&row[1..4], &row[4..7]].map(|columns| {
                let triple = |nth: usize| columns[nth].bytes().map(|d| 1 << standard(d)).sum();
                usize::from(bands.splits.numbers[&Split::new([0, 1, 2].map(triple))])
            });
            let nth = usize::from(bands.class_of[second][third]);
            matched.push(nth);
            let class = &bands.classes[nth];
            let figures = [
                class.bands() / (362_880 * 72),
                completions[nth] / 72,
                u128::from(class.fillings) * ORDERS,
            ];
            assert_eq!(figures.map(|figure| figure.to_string()), row[7..10]);
        }
        matched.sort_unstable();
        assert!(matched.into_iter().eq(0..44));
    }
}
