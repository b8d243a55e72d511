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
use fearless_simd::{u16x16, u32x16};

use super::deals::{Chute, Deal, IndexSet, Split};

pub(super) const LANES: usize = 16;

/// The terms that can be added up in a lane of 32 bits. Up to the order of its empty rows, a band has
/// at most 576 fillings.
const TERMS_PER_LANE: usize = (u32::MAX / 576_u32.pow(3)) as usize;

/// The deals of a band's rows, arranged for filling its table.
pub(super) struct Band {
    /// The splits by rows that the outer box can have.
    outer: Vec<Split>,
    /// For each split by rows of the middle box, its deals as splits of the outer and inner boxes.
    groups: Vec<Vec<[u16; 2]>>,
    /// For the middle box and the inner, the splits by columns that cross each split by rows.
    crossings: [Vec<Vec<u16>>; 2],
    /// The rows and the columns of the table, which takes 2.5 MB at most.
    pub height: usize,
    pub width: usize,
}

impl Band {
    /// `order` says which boxes are the outer, middle and inner; `columns` has the splits by
    /// columns that the last two can have.
    pub fn new(rows: &Chute, order: [usize; 3], columns: [&IndexSet<Split>; 2]) -> Self {
        let [outer, middle, inner] = order;
        let mut groups = vec![Vec::new(); rows.splits[middle].len()];
        for deal in &rows.deals {
            groups[usize::from(deal[middle])].push([deal[outer], deal[inner]]);
        }
        let crossings = [(middle, columns[0]), (inner, columns[1])].map(|(nth, columns)| {
            let crossing = |&row| (0..).zip(columns).filter(move |it| it.1.crosses(row));
            let indices = |row| crossing(row).map(|(index, _)| index).collect();
            rows.splits[nth].iter().map(indices).collect()
        });
        Self {
            outer: rows.splits[outer].iter().copied().collect(),
            groups,
            crossings,
            height: columns[0].len(),
            width: columns[1].len(),
        }
    }

    /// Fills in a `table` of zeros, row by row. In each lane, the outer box has that split by `columns`.
    #[cfg_attr(optimized, inline(always))]
    pub fn fill<S: Simd>(&self, simd: S, table: &mut [u16x16<S>], columns: [Split; LANES]) {
        let fit = |rows: &Split| columns.map(|columns| u16::from(rows.crosses(columns)));
        let fits = Vec::from_iter(self.outer.iter().map(fit));
        let mut partial = vec![u16x16::splat(simd, 0); self.width];
        // The deals of a group go to the same rows of the table, so they are added up first.
        for (group, middles) in self.groups.iter().zip(&self.crossings[0]) {
            partial.fill(u16x16::splat(simd, 0));
            for &[outer, inner] in group {
                let fit = u16x16::load_array_ref(simd, &fits[usize::from(outer)]);
                for &column in &self.crossings[1][usize::from(inner)] {
                    partial[usize::from(column)] += fit;
                }
            }
            for &middle in middles {
                let row = &mut table[usize::from(middle) * self.width..];
                for (entry, &part) in row.iter_mut().zip(&partial) {
                    *entry += part;
                }
            }
        }
    }
}

/// Adds to `totals`, for each lane, the grids whose inner stack has one of these deals. `rows` has the
/// row of each band's table that the deal of the middle stack selects.
#[cfg_attr(optimized, inline(always))]
pub(super) fn add<S: Simd>(simd: S, rows: [&[u16x16<S>]; 3], inner: &[Deal], totals: &mut [u64]) {
    for terms in inner.chunks(TERMS_PER_LANE) {
        let mut subtotals = u32x16::splat(simd, 0);
        for &[top, centre, bottom] in terms {
            subtotals += wide(rows[0], top) * wide(rows[1], centre) * wide(rows[2], bottom);
        }
        for (total, subtotal) in totals.iter_mut().zip(subtotals.to_array()) {
            *total += u64::from(subtotal);
        }
    }
}

#[cfg_attr(optimized, inline(always))]
fn wide<S: Simd>(row: &[u16x16<S>], column: u16) -> u32x16<S> {
    let (low, high) = row[usize::from(column)].widen();
    low.combine(high)
}
