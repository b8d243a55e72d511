//! What a player gets from cages beyond their own sums: pointing, and innies and outies.

use alloc::vec::Vec;

use crate::ones::wide_ones;
use crate::sudoku::logic::shaped::items::{Items, Layout, Mark};
use crate::sudoku::model::rules::sums::{Cage, DisjointCages, Sum, Taken};
use crate::sudoku::model::shape::Houses;

/// The most innies or outies that a player adds up.
const MOST_CELLS: usize = 4;
/// They are those of a house, or of up to this many neighbouring rows or columns.
const MOST_LINES: u32 = 3;

/// Each house that has all the places for `value` among `cells`, with its other places for it.
///
/// A cell that already holds the value is one of its places. The other cells may still have it as a
/// candidate, and by themselves they would point at a house where it need not be.
pub(super) fn pointing(cells: &[usize], value: usize, items: &Items) -> Vec<(usize, Vec<Mark>)> {
    let places = (cells.iter()).filter(|&&cell| items.possible(cell) >> value & 1 != 0);
    let houses = places.map(|&cell| items.layout.shape.houses_of()[cell]);
    let with_rivals = |house| {
        let marks = items.marks(items.layout.house_item(house, value));
        let rivals = marks.filter(|mark| !cells.contains(&mark.cell));
        (house, rivals.collect())
    };
    let shared = houses.reduce(|shared, houses| shared & houses);
    wide_ones(shared.unwrap_or(0)).map(with_rivals).collect()
}

/// The innies and the outies that are few and share a house, so that they too are a cage. The
/// shortest come first.
pub(super) fn innies(cages: &[Cage], layout: &Layout) -> Vec<Cage> {
    if cages.is_empty() {
        return Vec::new();
    }
    let cages = DisjointCages::new(cages, layout.shape.houses_of());
    let mut areas = layout.shape.runs_of_lines();
    areas.retain(|lines| lines.count_ones() <= MOST_LINES);
    areas.extend((2 * layout.side..layout.shape.houses().len()).map(|house| 1 << house));
    let mut known = Vec::new();
    for area in areas {
        for taken in [Taken::Inside, Taken::Touching] {
            let Some(sum) = cages.remainder(area, taken, MOST_CELLS) else {
                continue;
            };
            let shared = (sum.plus.iter()).fold(Houses::MAX, |shared, &cell| {
                shared & layout.shape.houses_of()[cell]
            });
            if sum.minus.is_empty() && shared != 0 && !known.contains(&sum) {
                known.push(sum);
            }
        }
    }
    known.sort_by_key(Sum::len);
    let cage = |sum: &Sum| Cage {
        cells: sum.plus[..].into(),
        sum: sum.total,
    };
    known.iter().map(cage).collect()
}
