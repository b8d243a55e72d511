//! One form for all the classic grids that are the same but for symmetry and labels.
//!
//! A grid stays valid if it is transposed, if its bands or stacks change places, or the lines
//! within one, and if its digits are relabelled. Its *minlex* is the least line that these reach.
//!
//! That is built a row at a time, keeping every [`Partial`] arrangement that gives the least rows
//! so far. Columns that have been blank in all those rows are left in no order, so a sparse grid
//! has few partials. A full grid would have 23,328 after one row, and [`full`] picks among them.

mod full;

use alloc::vec::Vec;
use core::array;

use super::{Clash, Grid};
use crate::ones::ones;
use crate::random::Random;

/// The label of a digit that has not been met. It will be higher than any so far.
const NEW: u8 = 15;
/// The labels before any digit has been met. With sixteen, a look-up needs no check of bounds.
const UNLABELLED: [u8; 16] = [0, 15, 15, 15, 15, 15, 15, 15, 15, 15, 0, 0, 0, 0, 0, 0];

impl Grid {
    /// The least grid, as a line with a blank sorting first, that symmetry and relabelling reach.
    ///
    /// Two puzzles, or two solutions, are the same in disguise if and only if these are equal.
    ///
    /// ```
    /// use quadrille::sudoku::Grid;
    ///
    /// let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
    /// let grid: Grid = line.parse()?;
    /// assert_ne!(grid.disguise(7), grid);
    /// assert_eq!(grid.disguise(7).canonical()?, grid.canonical()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If two digits clash.
    pub fn canonical(&self) -> Result<Self, Clash> {
        self.clash().map_or(Ok(()), Err)?;
        let lines = self.lines();
        let mut partials = match self.0.contains(&0) {
            true => vec![Partial::START],
            false => Vec::from_iter(full::starts(&lines).into_iter().map(Partial::of_full_grid)),
        };
        let (mut extended, mut winners) = (Vec::with_capacity(32), Vec::with_capacity(32));
        let (mut least, mut labels) = (Self::EMPTY, 0);
        for row in least.0.chunks_exact_mut(9) {
            let mut best = u64::MAX;
            for (index, partial) in partials.iter().enumerate() {
                for line in ones(partial.next) {
                    let key = partial.key(&lines[line]);
                    if key < best {
                        best = key;
                        winners.clear();
                    }
                    if key == best {
                        winners.push((index, line));
                    }
                }
            }
            for (column, value) in row.iter_mut().enumerate() {
                let label = (best >> (32 - 4 * column)) as u8 & NEW;
                labels += u8::from(label == NEW);
                *value = if label == NEW { labels } else { label };
            }
            extended.clear();
            for &(index, line) in &winners {
                partials[index].extend(line, &lines[line], row, &mut extended);
            }
            core::mem::swap(&mut partials, &mut extended);
        }
        Ok(least)
    }

    /// The grid under a random symmetry and relabelling, which depend on `seed` alone: the
    /// disguise of a solution solves the disguise of its puzzle. Later releases give the same.
    #[must_use]
    pub fn disguise(&self, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut labels: [u8; 10] = array::from_fn(|label| label as u8);
        random.shuffle(&mut labels[1..]);
        let values = self.rearranged(&mut random).0;
        Self(values.map(|value| labels[usize::from(value)]))
    }

    /// The grid under a random symmetry.
    pub(super) fn rearranged(&self, random: &mut Random) -> Self {
        let mut order = || -> [usize; 9] {
            let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
            random.shuffle(&mut bands);
            bands.iter_mut().for_each(|band| random.shuffle(band));
            array::from_fn(|line| bands[line / 3][line % 3])
        };
        let (rows, columns) = (order(), order());
        let (down, across) = [(9, 1), (1, 9)][random.below(2)];
        let source = |cell: usize| rows[cell / 9] * down + columns[cell % 9] * across;
        Self(array::from_fn(|cell| self.0[source(cell)]))
    }

    /// The rows, and then the columns.
    pub(super) fn lines(&self) -> [[u8; 9]; 18] {
        array::from_fn(|line| match line {
            0..9 => array::from_fn(|column| self.0[9 * line + column]),
            _ => array::from_fn(|row| self.0[9 * row + line - 9]),
        })
    }
}

/// Exchanges two columns, or two stacks, of an arrangement.
type Swap<'a> = &'a dyn Fn(&mut Partial, usize, usize);

/// An arrangement of the first rows, and of as much of the columns and labels as they settle.
#[derive(Clone, Copy)]
struct Partial {
    /// The lines that may be the next row, and all that are still to come, a bit for each.
    next: u32,
    unused: u32,
    stacks: [[u8; 3]; 3],
    /// How many columns at the start of each stack are blank so far, and so in no order. The stacks
    /// that are wholly blank come first, and are in no order either.
    blank: [u8; 3],
    /// The label of each digit. A blank has 0.
    labels: [u8; 16],
}

impl Partial {
    const START: Self = Self {
        next: (1 << 18) - 1,
        unused: (1 << 18) - 1,
        stacks: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
        blank: [3; 3],
        labels: UNLABELLED,
    };

    /// The arrangement that has these `columns`, and is to begin with the line `first`.
    fn of_full_grid((first, columns): (usize, [u8; 9])) -> Self {
        let mut start = Self::START;
        start.next = 1 << first;
        start.blank = [0; 3];
        start.stacks.as_flattened_mut().copy_from_slice(&columns);
        start
    }

    /// The least row that `line` can make, in four bits for each label. As a row has no digit
    /// twice, [`NEW`] sorts as the labels that it stands for do.
    #[inline]
    fn key(&self, line: &[u8; 9]) -> u64 {
        let stack = |nth: usize| {
            let labels = self.stacks[nth].map(|column| self.label(line, column));
            pack(sort_first(labels, self.blank[nth]), 4)
        };
        let stacks = [stack(0), stack(1), stack(2)];
        pack(sort_first(stacks, self.blank_stacks()), 12)
    }

    /// Adds to `out` each way in which `line`, which has that `number`, makes the least `row`.
    fn extend(mut self, number: usize, line: &[u8; 9], row: &[u8], out: &mut Vec<Self>) {
        self.unused &= !(1 << number) & if number < 9 { 0o777 } else { 0o777 << 9 };
        let band = self.unused & 0o7 << (number / 3 * 3);
        self.next = if band == 0 { self.unused } else { band };
        let first = out.len();
        match self.blank.iter().all(|&blank| blank < 2) {
            true => out.push(self),
            false => self.order_columns(line, out),
        }
        for partial in &mut out[first..] {
            for (&column, &label) in partial.stacks.as_flattened().iter().zip(row) {
                partial.labels[usize::from(line[usize::from(column)]) % 16] = label;
            }
        }
    }

    /// Adds to `out` each order of the columns in which `line` is least.
    fn order_columns(mut self, line: &[u8; 9], out: &mut Vec<Self>) {
        // Each column is sorted below its label, and each stack below its three labels.
        let stack = |nth: usize| {
            let tagged = self.stacks[nth].map(|at| self.label(line, at) << 4 | u64::from(at));
            let tagged = sort_first(tagged, self.blank[nth]);
            pack(tagged.map(|tag| tag >> 4), 4) << 12 | pack(tagged.map(|tag| tag & 15), 4)
        };
        let (blank, blank_stacks) = (self.blank, self.blank_stacks());
        let sorted = sort_first([stack(0), stack(1), stack(2)], blank_stacks);
        let labels = sorted.map(|stack| unpack(stack >> 12));
        self.stacks = sorted.map(|stack| unpack(stack).map(|column| column as u8));
        for (blank, labels) in self.blank.iter_mut().zip(labels) {
            *blank = (*blank).min(labels.iter().take_while(|&&label| label == 0).count() as u8);
        }
        let first = out.len();
        out.push(self);
        // Multiplies the new partials by every order of the equal `keys` among the first `count`.
        // Those that are still blank need no order yet.
        let mut permute_ties = |keys: [u64; 3], count: u8, swap: Swap| {
            for last in (1..count.into()).filter(|&last: &usize| keys[last] != 0) {
                let so_far = first..out.len();
                for other in (0..last).filter(|&other| keys[other] == keys[last]) {
                    let end = out.len();
                    out.extend_from_within(so_far.clone());
                    out[end..].iter_mut().for_each(|it| swap(it, other, last));
                }
            }
        };
        for at in 0..3 {
            permute_ties(labels[at], blank[at], &|it, a, b| it.stacks[at].swap(a, b));
        }
        let keys = sorted.map(|stack| stack >> 12);
        permute_ties(keys, blank_stacks, &|it, a, b| it.stacks.swap(a, b));
    }

    #[inline]
    fn label(&self, line: &[u8; 9], column: u8) -> u64 {
        self.labels[usize::from(line[usize::from(column)]) % 16].into()
    }

    fn blank_stacks(&self) -> u8 {
        self.blank.map(|blank| u8::from(blank == 3)).iter().sum()
    }
}

/// `three` with its first `count` in order.
#[inline]
fn sort_first(mut three: [u64; 3], count: u8) -> [u64; 3] {
    for (at, least_count) in [(0, 2), (1, 3), (0, 3)] {
        let (one, next) = (three[at], three[at + 1]);
        // A choice of values, since a branch here could not be predicted.
        let swaps = (count >= least_count) & (one > next);
        three[at] = core::hint::select_unpredictable(swaps, next, one);
        three[at + 1] = core::hint::select_unpredictable(swaps, one, next);
    }
    three
}

/// Three numbers of `width` bits, the first highest.
fn pack([first, second, third]: [u64; 3], width: u32) -> u64 {
    (first << width | second) << width | third
}

/// The three lowest numbers of four bits.
fn unpack(packed: u64) -> [u64; 3] {
    [8, 4, 0].map(|shift| packed >> shift & 15)
}
