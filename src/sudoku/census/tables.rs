//! Band tables: the number of ways to fill a band, for each choice of its columns' digits.
//!
//! The tables serve sixteen deals of the outer stack at once, one in each vector lane:
//!
//! ```text
//! table[middle box's split][inner box's split][lane: outer box's split] = fillings of the band
//! ```
//!
//! All lanes then want the same entries at the same time, and a term of the sum is three loads
//! and two multiplications, with no gather and no branch.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16, u32x16};

use super::deals::Deals;
use super::split::Split;

pub(super) const LANES: usize = 16;

/// One entry of a table. No band has more than 1,728 fillings.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Entry([u16; LANES]);

impl Entry {
    #[cfg_attr(optimized, inline(always))]
    fn load<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_wide<S: Simd>(&self, simd: S) -> u32x16<S> {
        let (low, high) = self.load(simd).widen();
        low.combine(high)
    }

    #[cfg_attr(optimized, inline(always))]
    fn add<S: Simd>(&mut self, simd: S, other: &Self) {
        (self.load(simd) + other.load(simd)).store_array(&mut self.0);
    }
}

/// The deals of a band's rows, arranged for filling its table.
#[derive(Clone, Debug)]
pub(super) struct Band {
    /// The splits by rows that the outer box can have.
    outer: Vec<Split>,
    /// For each split by rows of the middle box, its deals as splits of the outer and inner boxes.
    groups: Vec<Vec<[u16; 2]>>,
    /// For the middle box and the inner, the splits by columns that cross each split by rows.
    crossings: [Vec<Vec<u16>>; 2],
    height: usize,
    width: usize,
}

impl Band {
    /// `order` says which boxes are the outer, middle and inner; `columns` has the splits by
    /// columns that the last two can have.
    pub(super) fn new(rows: &Deals, order: [usize; 3], columns: [&[Split]; 2]) -> Self {
        let [outer, middle, inner] = order;
        let mut groups = alloc::vec![Vec::new(); rows.splits[middle].len()];
        for deal in &rows.list {
            groups[usize::from(deal[middle])].push([deal[outer], deal[inner]]);
        }
        let crossings = |nth: usize, columns: &[Split]| {
            let splits = rows.splits[nth].iter();
            splits.map(|&split| crossing(split, columns)).collect()
        };
        Self {
            outer: rows.splits[outer].clone(),
            groups,
            crossings: [crossings(middle, columns[0]), crossings(inner, columns[1])],
            height: columns[0].len(),
            width: columns[1].len(),
        }
    }
}

/// The indices of the `others` that cross `split`.
fn crossing(split: Split, others: &[Split]) -> Vec<u16> {
    // A split crosses 36 others. Writing every index and keeping some avoids a wild branch.
    let mut found = [0; 37];
    let mut count = 0;
    for (index, &other) in others.iter().enumerate() {
        found[count] = index as u16;
        count += usize::from(split.crosses(other));
    }
    found[..count].to_vec()
}

/// The table of one band.
#[derive(Clone, Debug, Default)]
struct Table {
    entries: Vec<Entry>,
    width: usize,
    largest: u16,
}

impl Table {
    #[cfg_attr(optimized, inline(always))]
    fn fill<S: Simd>(&mut self, simd: S, band: &Band, columns: &[Split]) {
        let fits = band.outer.iter().map(|&rows| {
            let mut entry = Entry::default();
            for (lane, &columns) in entry.0.iter_mut().zip(columns) {
                *lane = rows.crosses(columns).into();
            }
            entry
        });
        let fits: Vec<Entry> = fits.collect();

        self.width = band.width;
        self.entries.clear();
        self.entries
            .resize(band.height * band.width, Entry::default());
        let mut partial = alloc::vec![Entry::default(); band.width];
        for (group, middles) in band.groups.iter().zip(&band.crossings[0]) {
            partial.fill(Entry::default());
            for &[outer, inner] in group {
                let fit = fits[usize::from(outer)];
                for &column in &band.crossings[1][usize::from(inner)] {
                    partial[usize::from(column)].add(simd, &fit);
                }
            }
            for &middle in middles {
                let row = &mut self.entries[usize::from(middle) * band.width..];
                for (entry, part) in row.iter_mut().zip(&partial) {
                    entry.add(simd, part);
                }
            }
        }

        let mut largest = u16x16::splat(simd, 1);
        for entry in &self.entries {
            largest = largest.max(entry.load(simd));
        }
        self.largest = largest.reduce_max();
    }

    #[cfg_attr(optimized, inline(always))]
    fn row(&self, middle: u16) -> &[Entry] {
        &self.entries[usize::from(middle) * self.width..][..self.width]
    }
}

/// The tables of the three bands: 7.5 MB at most.
#[derive(Clone, Debug)]
pub(super) struct Tables {
    level: Level,
    tables: [Table; 3],
}

impl Tables {
    pub(super) fn new() -> Self {
        Self {
            level: Level::try_detect().unwrap_or(Level::baseline()),
            tables: Default::default(),
        }
    }

    /// Prepares for up to [`LANES`] deals of the outer stack.
    pub(super) fn fill(&mut self, bands: &[Band; 3], outer: &[[Split; 3]]) {
        for (nth, (table, band)) in self.tables.iter_mut().zip(bands).enumerate() {
            let columns: Vec<Split> = outer.iter().map(|splits| splits[nth]).collect();
            dispatch!(self.level, simd => table.fill(simd, band, &columns));
        }
    }

    /// For each lane, the grids whose other two stacks have one of these deals each.
    pub(super) fn sum(&self, middle: &[[u16; 3]], inner: &[[u16; 3]]) -> [u64; LANES] {
        dispatch!(self.level, simd => sum(simd, &self.tables, middle, inner))
    }
}

#[cfg_attr(optimized, inline(always))]
fn sum<S: Simd>(
    simd: S,
    tables: &[Table; 3],
    middle: &[[u16; 3]],
    inner: &[[u16; 3]],
) -> [u64; LANES] {
    // Up to the order of its empty rows a band has at most 576 fillings, so a term fits a lane.
    let largest_term: u32 = tables.iter().map(|t| u32::from(t.largest)).product();
    let terms_per_lane = (u32::MAX / largest_term) as usize;
    let mut totals = [0; LANES];
    for deal in middle {
        let rows = [0, 1, 2].map(|band| tables[band].row(deal[band]));
        for terms in inner.chunks(terms_per_lane) {
            let mut subtotals = u32x16::splat(simd, 0);
            for &[top, centre, bottom] in terms {
                subtotals += rows[0][usize::from(top)].load_wide(simd)
                    * rows[1][usize::from(centre)].load_wide(simd)
                    * rows[2][usize::from(bottom)].load_wide(simd);
            }
            for (total, subtotal) in totals.iter_mut().zip(subtotals.to_array()) {
                *total += u64::from(subtotal);
            }
        }
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::super::plan::Plan;
    use super::*;
    use crate::sudoku::{Grid, Solver};

    fn levels() -> Vec<Level> {
        let best = Tables::new().level;
        let mut levels = alloc::vec![best, Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(best.as_avx2().map(Level::Avx2));
            levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        }
        levels.reverse();
        levels
    }

    #[test]
    fn every_backend_agrees_with_enumeration() {
        let mut random = crate::random::Random::new(5);
        let solution = Solver::new().solve_any(&Grid::EMPTY).unwrap();
        for _ in 0..10 {
            let (mut grid, mut cells) = (solution, Vec::from_iter(0..81));
            random.shuffle(&mut cells);
            cells[23..].iter().for_each(|&cell| grid.0[cell] = 0);
            let expected = Solver::new().count_up_to(&grid, u64::MAX).unwrap();

            let plan = Plan::new(&grid);
            for level in levels() {
                let mut tables = Tables {
                    level,
                    ..Tables::new()
                };
                let batches = plan.outer.chunks(LANES).map(|batch| {
                    plan.prepare(&mut tables, batch);
                    plan.grids(&tables, batch, &plan.middle)
                });
                assert_eq!(
                    batches.sum::<u128>(),
                    expected.into(),
                    "{grid} on {level:?}"
                );
            }
        }
    }
}
