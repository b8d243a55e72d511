//! The rearrangements of cells that take grids to grids, by conjugacy class.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::boxes::Boxes;

/// Where each row, or each column, goes. Places past the side of the grid stay put.
type Shuffle = [u8; 9];

const STILL: Shuffle = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// A shuffle of the rows, a shuffle of the columns, and whether a transposition follows.
///
/// Whatever the side of the grid, the cell in `row` and `column` is `row * 9 + column`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symmetry(Shuffle, Shuffle, bool);

impl Symmetry {
    pub const IDENTITY: Self = Self(STILL, STILL, false);

    /// Where `cell` goes.
    pub fn apply(&self, cell: usize) -> usize {
        let Self(rows, columns, transposes) = self;
        let (down, across) = if *transposes { (1, 9) } else { (9, 1) };
        usize::from(rows[cell / 9] * down + columns[cell % 9] * across)
    }
}

/// An example of each conjugacy class of the symmetries of a grid up to 9x9, and the size of the class.
/// Conjugate symmetries fix equally many grids.
pub(super) fn classes(boxes: Boxes) -> Vec<(Symmetry, u128)> {
    let [rows, columns] = [boxes.height, boxes.width].map(|run| shuffles(boxes.side(), run));
    let (row_shuffles, column_classes) = (rows.len() as u128, conjugates(&columns));
    // Only square boxes keep their shape when transposed.
    let (mut classes, is_square) = (Vec::new(), boxes.height == boxes.width);
    for (nth, (rows, row_count)) in conjugates(&rows).into_iter().enumerate() {
        // A transposition makes conjugates of two symmetries whose shuffles have changed places.
        for &(columns, count) in &column_classes[if is_square { nth } else { 0 }..] {
            let size = (row_count * count) << u8::from(is_square && rows != columns);
            classes.push((Symmetry(rows, columns, false), size));
        }
        // Of a symmetry that transposes, only the product of its two shuffles matters.
        if is_square {
            classes.push((Symmetry(STILL, rows, true), row_count * row_shuffles));
        }
    }
    classes
}

/// A group of symmetries that commute with the example of a class.
pub(super) fn commuting(boxes: Boxes, example: Symmetry) -> Vec<Symmetry> {
    let commuting = |run, shuffle: Shuffle| {
        let all = shuffles(boxes.side(), run).into_iter();
        Vec::from_iter(all.filter(|by| conjugate(&shuffle, by) == shuffle))
    };
    let Symmetry(rows, columns, transposes) = example;
    let (mut group, with_columns) = (Vec::new(), commuting(boxes.width, columns));
    if transposes {
        return Vec::from_iter(with_columns.iter().map(|&by| Symmetry(by, by, false)));
    }
    let may_transpose = boxes.height == boxes.width && rows == columns;
    for rows in commuting(boxes.height, rows) {
        for &columns in &with_columns {
            group.push(Symmetry(rows, columns, false));
            group.extend(may_transpose.then_some(Symmetry(rows, columns, true)));
        }
    }
    group
}

/// The shuffles of `side` lines that keep each run of `run` lines together.
pub(super) fn shuffles(side: usize, run: usize) -> Vec<Shuffle> {
    let mut all = vec![STILL];
    for place in 0..side {
        // Each shuffle is settled before `place`, and has the remaining lines from there on.
        for shuffle in core::mem::take(&mut all) {
            let run_of = |place: usize| usize::from(shuffle[place]) / run;
            let fits = |&other: &usize| place % run == 0 || run_of(other) == run_of(place - 1);
            for other in (place..side).filter(fits) {
                let mut shuffle = shuffle;
                shuffle.swap(place, other);
                all.push(shuffle);
            }
        }
    }
    all
}

/// `shuffle` as it looks once the lines are renamed `by` another.
fn conjugate(shuffle: &Shuffle, by: &Shuffle) -> Shuffle {
    let mut renamed = STILL;
    for (&from, &to) in by.iter().zip(shuffle) {
        renamed[usize::from(from)] = by[usize::from(to)];
    }
    renamed
}

/// An example of each conjugacy class of `group`, and the size of the class.
fn conjugates(group: &[Shuffle]) -> Vec<(Shuffle, u128)> {
    let (mut seen, mut classes) = (HashSet::new(), Vec::new());
    for shuffle in group {
        if !seen.contains(shuffle) {
            let class = group.iter().map(|by| conjugate(shuffle, by));
            let size = class.filter(|&member| seen.insert(member)).count();
            classes.push((*shuffle, size as u128));
        }
    }
    classes
}
