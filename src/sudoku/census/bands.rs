//! The number of grids up to 9x9, from the classes of their top band.
//!
//! Bands affect each other only through the way in which each box *splits* the digits among its
//! columns. So a band is described here by its splits alone, and its *fillings* are the ways to put
//! the digits of each column in order. Renaming digits and exchanging boxes changes no count. The
//! first box can therefore be given a standard split, and the splits of the other boxes fall into a
//! few classes: 44 for the classic grid. Only one band of each class is filled and completed.
//!
//! With upright boxes, a grid of these sizes has two or three bands.

use alloc::{vec, vec::Vec};
use core::{array, mem};

use super::boxes::{Boxes, factorial};
use super::deals::IndexSet;
use super::symmetry::shuffles;
use crate::ones::ones;

/// The digits in each column of a box, as bits. A box with two columns has an empty third.
type Columns = [u16; 3];

/// The number of the split of each box of a band. Entries past the last box mean nothing.
type Band = [usize; 4];

/// The number of complete grids: for each class, its top bands times the completions of one of them.
pub(super) fn grids(boxes: Boxes) -> u128 {
    let Boxes { height, width } = boxes.upright();
    let mut table = Table::new(height, boxes.side());
    // The table leaves out the split of the first box, and the order of the columns of each box.
    let left_out = table.splits.len() as u128 * factorial(width).pow(height as u32);
    let terms = table.classify().into_iter().map(|(band, members)| {
        let fillings = factorial(height) * u128::from(table.fillings[table.index(band)]);
        let completions = match width {
            // The lower band has the same splits, with the two columns of each box exchanged.
            2 => fillings,
            _ => factorial(height).pow(2) * table.completions(band),
        };
        left_out * members * fillings * completions
    });
    terms.sum()
}

/// The fillings of every band whose first box has the standard split.
#[derive(Default)]
struct Table {
    height: usize,
    side: usize,
    /// Every set of digits that a column can hold.
    sets: Vec<u16>,
    /// Every split, with its columns sorted. The first is the standard one, such as 123 456 789.
    splits: IndexSet<Columns>,
    /// For each split, a [renaming](Self::renaming) that makes it the standard one.
    standardising: Vec<Vec<usize>>,
    /// The fillings, up to the order of the rows, at the [index](Self::index) of each band.
    fillings: Vec<u32>,
}

impl Table {
    fn new(height: usize, side: usize) -> Self {
        let mut table = Self::default();
        let sets = (0..1_u16 << side).filter(|set| set.count_ones() as usize == height);
        (table.height, table.side, table.sets) = (height, side, sets.collect());
        table.splits = columns(&table.sets, [0; 3]).map(sorted).collect();
        table.fillings = vec![0; table.splits.len().pow(height as u32 - 1)];
        let digits = |split: &Columns| Vec::from_iter(split.iter().copied().flat_map(ones));
        let renamings = table.splits.iter().map(|it| table.renaming(&digits(it)));
        table.standardising = renamings.collect();
        table
    }

    /// What becomes of each split if the `digits` are renamed 0, 1, 2 and so on.
    fn renaming(&self, digits: &[usize]) -> Vec<usize> {
        let mut names = [0; 9];
        (digits.iter().enumerate()).for_each(|(new, &old)| names[old] = 1 << new);
        let rename = |set: u16| ones(set).map(|old| names[old]).sum();
        Vec::from_iter(self.splits.iter().map(|it| self.number(it.map(rename))))
    }

    fn number(&self, columns: Columns) -> usize {
        let number = self.splits.get_index_of(&sorted(columns));
        number.expect("every split is listed")
    }

    fn index(&self, band: Band) -> usize {
        let others = band[1..self.height].iter();
        others.rfold(0, |index, split| index * self.splits.len() + split)
    }

    /// Fills the table in. Returns one band of each class, and the number of entries that it has.
    fn classify(&mut self) -> Vec<(Band, u128)> {
        // Together these four give every renaming that keeps the standard split.
        let mut orders = [(); 4].map(|()| Vec::from_iter(0..self.side));
        orders[0].swap(0, 1);
        orders[1][..self.height].rotate_left(1);
        orders[2].rotate_left(self.height);
        orders[3].reverse();
        let (renamings, count) = (orders.map(|it| self.renaming(&it)), self.splits.len());
        let mut classes = Vec::new();
        for next in 0..self.fillings.len() {
            // Every band has some filling, so only an entry of 0 belongs to no class yet.
            if self.fillings[next] != 0 {
                continue;
            }
            let example = array::from_fn(|nth| next * count / count.pow(nth as u32) % count);
            let (fillings, mut members, mut visited) = (self.fill(example), vec![example], 0);
            self.fillings[next] = fillings;
            while let Some(&band) = members.get(visited) {
                visited += 1;
                let renamed = renamings.iter().map(|new| band.map(|old| new[old]));
                let exchanged = (1..self.height).map(|nth| {
                    let mut image = band.map(|old| self.standardising[band[nth]][old]);
                    image.swap(0, nth);
                    image
                });
                for image in renamed.chain(exchanged) {
                    let index = self.index(image);
                    if mem::replace(&mut self.fillings[index], fillings) == 0 {
                        members.push(image);
                    }
                }
            }
            classes.push((example, members.len() as u128));
        }
        classes
    }

    /// Counts the fillings of `band` up to the order of its rows. Each digit takes a different row in
    /// each box, and no two digits may take the same cell.
    fn fill(&self, band: Band) -> u32 {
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

    /// The ways to fill two more bands below `band`, up to the order of the rows of each.
    fn completions(&self, band: Band) -> u128 {
        // There are 56 ways to deal the other six digits of each column to the two boxes below.
        let [first, second, third] = [0, 1, 2].map(|nth| {
            let top = self.splits[band[nth]];
            let bottom = |middle: Columns| array::from_fn(|at| 0o777 ^ top[at] ^ middle[at]);
            let deals = columns(&self.sets, top).map(|middle| [middle, bottom(middle)]);
            Vec::from_iter(deals.map(|deal| deal.map(|split| self.number(split))))
        });
        let mut total = 0;
        // The two lower bands can be exchanged, so half of the first stack's deals are enough.
        for first in first.iter().filter(|[middle, bottom]| middle <= bottom) {
            let [upper, lower] = first.map(|split| &self.standardising[split]);
            let rename = |&[middle, bottom]: &[usize; 2]| [upper[middle], lower[bottom]];
            let third = Vec::from_iter(third.iter().map(rename));
            for second in second.iter().map(rename) {
                let [middle, bottom] = second.map(|it| &self.fillings[it * self.splits.len()..]);
                let sum: u32 = third.iter().map(|&[m, b]| middle[m] * bottom[b]).sum();
                total += u128::from(sum) << u8::from(first[0] < first[1]);
            }
        }
        total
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

fn sorted(mut columns: Columns) -> Columns {
    columns.sort_unstable();
    columns
}

/// The ways to pick one set from each list of `options`, so that none overlaps another or `taken`.
fn disjoint_choices(options: &[Vec<u64>], taken: u64) -> u32 {
    let Some((first, rest)) = options.split_first() else {
        return 1;
    };
    let free = first.iter().filter(|&set| set & taken == 0);
    free.map(|set| disjoint_choices(rest, taken | set)).sum()
}
