//! The number of grids up to 9x9, from the classes of their top band.
//!
//! Bands affect each other only through the way in which each box *splits* the digits among its
//! columns. So a band is described here by its splits alone, and its *fillings* are the ways to put
//! the digits of each column in order. Renaming digits and exchanging boxes changes no count. The
//! first box can therefore be given a standard split, and the splits of the other boxes fall into a
//! few classes: 44 for the classic grid. Only one band of each class is filled and completed.
//!
//! With upright boxes, a grid of these sizes has two or three bands.

use alloc::vec::Vec;
use core::{array, iter::zip, mem};

use super::boxes::{Boxes, factorial};
use super::symmetry::shuffles;
use crate::ones::ones;

/// The digits in each column of a box, as bits. A box with two columns has an empty third.
type Columns = [u16; 3];

/// The number of the split of each box of a band. Entries past the last box mean nothing.
type Band = [usize; 4];

/// The number of complete grids.
pub(super) fn grids(boxes: Boxes) -> u128 {
    classes(boxes).iter().map(|(all, each)| all * each).sum()
}

/// For each class, the number of its top bands, and the completions of each of them.
pub(super) fn classes(boxes: Boxes) -> Vec<(u128, u128)> {
    let Boxes { height, width } = boxes.upright();
    let mut table = Table::new(height, boxes.side());
    // The table leaves out the split of the first box, and the order of the columns of each box.
    let left_out = table.splits.len() as u128 * factorial(width).pow(height as u32);
    let (bands, members): (Vec<Band>, Vec<u128>) = table.classify().into_iter().unzip();
    let fillings = |band: &Band| factorial(height) * u128::from(table.fillings[table.index(*band)]);
    let completions = |alike: &[Band]| match width {
        // The lower band has the same splits, with the two columns of each box exchanged.
        2 => alike.iter().map(fillings).collect(),
        _ => table.completions(alike),
    };
    let completions = bands.chunk_by(|a, b| a[2] == b[2]).flat_map(completions);
    let sizes = zip(&bands, members).map(|(band, members)| left_out * members * fillings(band));
    sizes.zip(completions).collect()
}

/// The fillings of every band whose first box has the standard split.
#[derive(Default)]
struct Table {
    height: usize,
    side: usize,
    /// Every set of digits that a column can hold.
    sets: Vec<u16>,
    /// Every split, with its columns in the order of their lowest digits. The first is the standard
    /// one, such as 123 456 789.
    splits: Vec<Columns>,
    /// The number of each split, at the [`key`] of each order of its columns.
    numbers: Vec<u16>,
    /// For each split, a [renaming](Self::renaming) that makes it the standard one.
    standardising: Vec<Vec<u16>>,
    /// The fillings, up to the order of the rows, at the [index](Self::index) of each band.
    fillings: Vec<u16>,
}

impl Table {
    fn new(height: usize, side: usize) -> Self {
        let sets = (0..1_u16 << side).filter(|set| set.count_ones() as usize == height);
        let mut table = Self {
            height,
            side,
            sets: sets.collect(),
            ..Self::default()
        };
        let orders = || columns(&table.sets, [0; 3]);
        table.splits = orders().filter(|&order| order == sorted(order)).collect();
        table.numbers = vec![0; 1 << 18];
        for order in orders() {
            let number = table.splits.partition_point(|&split| split < sorted(order));
            table.numbers[key(order)] = number as u16;
        }
        let digits = |split: &Columns| Vec::from_iter(split.iter().copied().flat_map(ones));
        let renamings = table.splits.iter().map(|it| table.renaming(&digits(it)));
        table.standardising = renamings.collect();
        table
    }

    /// What becomes of each split if the `digits` are renamed 0, 1, 2 and so on.
    fn renaming(&self, digits: &[usize]) -> Vec<u16> {
        let (mut names, mut renamed) = ([0; 9], [0; 1 << 9]);
        (digits.iter().enumerate()).for_each(|(new, &old)| names[old] = 1 << new);
        for &set in &self.sets {
            renamed[usize::from(set)] = ones(set).map(|old| names[old]).sum();
        }
        let rename = |set: u16| renamed[usize::from(set)];
        let number = |&[a, b, c]: &Columns| self.numbers[key([rename(a), rename(b), rename(c)])];
        self.splits.iter().map(number).collect()
    }

    fn index(&self, band: Band) -> usize {
        let split = |nth: usize| if nth < self.height { band[nth] } else { 0 };
        split(1) + self.splits.len() * (split(2) + self.splits.len() * split(3))
    }

    /// Fills the table in. Returns one band of each class, and the number of entries that it has.
    fn classify(&mut self) -> Vec<(Band, u128)> {
        // Both renamings keep the standard split. With the exchanges of boxes they reach a whole class,
        // as a test checks. If they did not, the classes would be more, but the total the same.
        let mut orders = [(); 2].map(|()| Vec::from_iter(0..self.side));
        orders[0].reverse();
        orders[0].swap(0, 1);
        orders[1][..self.height].rotate_left(1);
        orders[1].rotate_left(self.height);
        let (renamings, count) = (orders.map(|it| self.renaming(&it)), self.splits.len());
        let (mut classes, mut table) = (Vec::new(), vec![0; count.pow(self.height as u32 - 1)]);
        for next in 0..table.len() {
            // Every band has some filling, so only an entry of 0 belongs to no class yet.
            if table[next] != 0 {
                continue;
            }
            let example = array::from_fn(|nth| next * count / count.pow(nth as u32) % count);
            let (fillings, mut members, mut visited) = (self.fill(example), vec![example], 0);
            table[next] = fillings;
            while let Some(&band) = members.get(visited) {
                visited += 1;
                let mut reach = |image: Band| {
                    if mem::replace(&mut table[self.index(image)], fillings) == 0 {
                        members.push(image);
                    }
                };
                for renaming in &renamings {
                    reach(renamed(band, renaming));
                }
                for nth in 1..self.height {
                    let mut exchanged = renamed(band, &self.standardising[band[nth]]);
                    exchanged.swap(0, nth);
                    reach(exchanged);
                }
            }
            classes.push((example, members.len() as u128));
        }
        self.fillings = table;
        classes
    }

    /// Counts the fillings of `band` up to the order of its rows. Each digit takes a different row in
    /// each box, and no two digits may take the same cell.
    fn fill(&self, band: Band) -> u16 {
        // For each digit and each order of the rows, its cells, in twelve bits for each box.
        let routes = shuffles(self.height, self.height);
        let mut cells = vec![vec![0; routes.len()]; self.side];
        for (nth, column) in (0..3 * self.height).map(|at| (at / 3, at % 3)) {
            for digit in ones(self.splits[band[nth]][column]) {
                for (cells, rows) in cells[digit].iter_mut().zip(&routes) {
                    *cells |= 1 << (12 * nth + 4 * column) << rows[nth];
                }
            }
        }
        disjoint_choices(&cells[1..], cells[0][0])
    }

    /// The ways to fill two more bands below each of the classic `bands`, whose third boxes are alike.
    fn completions(&self, bands: &[Band]) -> Vec<u128> {
        // There are 56 ways to deal the other six digits of each column to the two boxes below.
        let deals = |split: usize| {
            let top = self.splits[split];
            let bottom = |middle: Columns| array::from_fn(|at| 0o777 ^ top[at] ^ middle[at]);
            let deals = columns(&self.sets, top).map(|middle| [middle, bottom(middle)]);
            Vec::from_iter(deals.map(|deal| deal.map(|it| usize::from(self.numbers[key(it)]))))
        };
        let seconds = Vec::from_iter(bands.iter().map(|band| deals(band[1])));
        let third = deals(bands[0][2]);
        // For each lower band and each split of its second box, the fillings with each deal of the third
        // stack. All of `bands` share these, and the innermost sum is then a plain dot product.
        let (mut lower, mut totals) = (vec![[[0; 56]; 280]; 2], vec![0; bands.len()]);
        // The two lower bands can be exchanged, so half of the first stack's deals are enough.
        for first in deals(0).iter().filter(|[middle, bottom]| middle <= bottom) {
            let names = first.map(|split| &self.standardising[split]);
            let renamed = |deal: &[usize; 2], nth: usize| usize::from(names[nth][deal[nth]]);
            for (nth, lower) in lower.iter_mut().enumerate() {
                for (at, deal) in zip(0..56, &third) {
                    let row = &self.fillings[renamed(deal, nth) * 280..][..280];
                    zip(&mut *lower, row).for_each(|(entry, &fillings)| entry[at] = fillings);
                }
            }
            for (total, second) in zip(&mut totals, &seconds) {
                for deal in second {
                    let pairs = zip(&lower[0][renamed(deal, 0)], &lower[1][renamed(deal, 1)]);
                    let sum: u32 = pairs.map(|(&m, &b)| u32::from(m) * u32::from(b)).sum();
                    // The table leaves out the six orders of the rows of each band.
                    *total += u128::from(6 * 6 * sum) << u8::from(first[0] < first[1]);
                }
            }
        }
        totals
    }
}

/// Every way to give each column of a box one of `sets`, with no digit twice or in the same column as
/// it is in `above`.
fn columns(sets: &[u16], above: Columns) -> impl Iterator<Item = Columns> {
    let all = sets.iter().fold(0, |all, set| all | set);
    let avoiding = move |taken: u16| sets.iter().filter(move |&set| set & taken == 0);
    let with = move |&a: &u16| avoiding(above[1] | a).map(move |&b| [a, b, all ^ a ^ b]);
    let boxes = avoiding(above[0]).flat_map(with);
    boxes.filter(move |columns| columns[2] & above[2] == 0)
}

fn renamed(mut band: Band, renaming: &[u16]) -> Band {
    for split in &mut band {
        *split = renaming[*split].into();
    }
    band
}

fn sorted(mut columns: Columns) -> Columns {
    columns.sort_unstable_by_key(|set| set.trailing_zeros());
    columns
}

/// The first two columns side by side, which determine the third.
fn key([first, second, _]: Columns) -> usize {
    usize::from(first) << 9 | usize::from(second)
}

/// The ways to pick one set from each list of `options`, so that none overlaps another or `taken`.
fn disjoint_choices(options: &[Vec<u64>], taken: u64) -> u16 {
    let Some((first, rest)) = options.split_first() else {
        return 1;
    };
    let free = first.iter().filter(|&set| set & taken == 0);
    free.map(|set| disjoint_choices(rest, taken | set)).sum()
}
