//! What a player gets from cages beyond their own sums: pointing, and innies and outies.

use alloc::vec::Vec;

use crate::ones::wide_ones;
use crate::sudoku::Shape;
use crate::sudoku::logic::basic::{Items, Mark};
use crate::sudoku::model::rules::sums::{Cage, DisjointCages, Sum, Taken};

/// The most innies or outies that a player adds up.
const MOST_CELLS: usize = 4;
/// A player looks for them in one house, or in up to this many neighbouring rows or columns.
const MOST_LINES: u32 = 3;

/// Each house that has all the places for `value` among `cells`, with its other places for it.
///
/// A cell that already holds the value is one of its places. The other cells may still have it as a
/// candidate, and by themselves they would point at a house where it need not be.
pub fn pointing(cells: &[usize], value: usize, items: &Items) -> Vec<(usize, Vec<Mark>)> {
    let places = (cells.iter()).filter(|&&cell| items.possible(cell) >> value & 1 != 0);
    let rivals = |house| (items.places(house, value)).filter(|mark| !cells.contains(&mark.cell));
    let houses = wide_ones(items.shape.shared_houses(places));
    Vec::from_iter(houses.map(|house| (house, rivals(house).collect())))
}

/// The innies and the outies that are few and share a house, so that they too are a cage. The
/// shortest come first.
pub fn innies(cages: &[Cage], shape: &Shape) -> Vec<Cage> {
    if cages.is_empty() {
        return Vec::new();
    }
    let cages = DisjointCages::new(cages, shape.houses_of());
    let mut areas = shape.runs_of_lines();
    areas.retain(|lines| lines.count_ones() <= MOST_LINES);
    areas.extend((2 * shape.side()..shape.houses().len()).map(|house| 1 << house));
    let mut known = Vec::new();
    for area in areas {
        for taken in [Taken::Inside, Taken::Touching] {
            if let Some(sum) = cages.remainder(area, taken, MOST_CELLS)
                && sum.minus.is_empty()
                && shape.shared_houses(&sum.plus) != 0
                && !known.contains(&sum)
            {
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
