//! The rearrangements of cells that take grids to grids, by conjugacy class.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::boxes::Boxes;

/// Where each row, or each column, goes. Places past the side of the grid stay put.
type Shuffle = [u8; 9];

const STILL: Shuffle = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// A shuffle of the rows and of the columns, and then perhaps a transposition.
///
/// Whatever the side of the grid, the cell in `row` and `column` is `row * 9 + column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry {
    pub(super) rows: Shuffle,
    pub(super) columns: Shuffle,
    pub(super) transposes: bool,
}

impl Symmetry {
    pub(super) const IDENTITY: Self = Self::plain(STILL, STILL);

    const fn plain(rows: Shuffle, columns: Shuffle) -> Self {
        Self {
            rows,
            columns,
            transposes: false,
        }
    }

    /// Where `cell` goes.
    pub(super) fn apply(&self, cell: u8) -> u8 {
        let row = self.rows[usize::from(cell / 9)];
        let column = self.columns[usize::from(cell % 9)];
        if self.transposes {
            column * 9 + row
        } else {
            row * 9 + column
        }
    }
}

/// Symmetries that fix equally many grids, because they are conjugate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    pub(super) example: Symmetry,
    pub(super) size: u64,
}

/// Every symmetry of a grid whose side is at most 9.
#[derive(Debug)]
pub(super) struct Group {
    rows: Vec<Shuffle>,
    columns: Vec<Shuffle>,
    /// Only square boxes keep their shape when transposed.
    square: bool,
}

impl Group {
    pub(super) fn new(boxes: Boxes) -> Self {
        Self {
            rows: shuffles(boxes.side(), boxes.height),
            columns: shuffles(boxes.side(), boxes.width),
            square: boxes.height == boxes.width,
        }
    }

    pub(super) fn classes(&self) -> Vec<Class> {
        let (rows, columns) = (conjugates(&self.rows), conjugates(&self.columns));
        let mut classes = Vec::new();
        for (nth, &(rows, row_class)) in rows.iter().enumerate() {
            // A transposition makes conjugates of two symmetries whose shuffles have changed places.
            let first = if self.square { nth } else { 0 };
            for &(columns, column_class) in &columns[first..] {
                classes.push(Class {
                    example: Symmetry::plain(rows, columns),
                    size: (row_class * column_class) << u8::from(self.square && rows != columns),
                });
            }
        }
        if self.square {
            // Of a symmetry that transposes, only the product of its two shuffles matters.
            classes.extend(columns.iter().map(|&(columns, size)| Class {
                example: Symmetry {
                    rows: STILL,
                    columns,
                    transposes: true,
                },
                size: size * self.rows.len() as u64,
            }));
        }
        classes
    }

    /// A group of symmetries that commute with the example of `class`.
    pub(super) fn commuting(&self, class: &Class) -> Vec<Symmetry> {
        let example = class.example;
        let commuting = |all: &[Shuffle], with: &Shuffle| -> Vec<Shuffle> {
            let all = all.iter().copied();
            all.filter(|by| conjugate(with, by) == *with).collect()
        };
        let columns = commuting(&self.columns, &example.columns);
        if example.transposes {
            return columns.iter().map(|&c| Symmetry::plain(c, c)).collect();
        }
        let rows = commuting(&self.rows, &example.rows);
        let transposes: &[bool] = match self.square && example.rows == example.columns {
            true => &[false, true],
            false => &[false],
        };
        let mut group = Vec::new();
        for &transposes in transposes {
            for &rows in &rows {
                group.extend(columns.iter().map(|&columns| Symmetry {
                    rows,
                    columns,
                    transposes,
                }));
            }
        }
        group
    }
}

/// The shuffles of `side` lines that keep each run of `run` lines together.
fn shuffles(side: usize, run: usize) -> Vec<Shuffle> {
    let mut all = alloc::vec![STILL];
    for place in 0..side {
        let mut longer = Vec::new();
        for shuffle in all {
            // The lines yet to be placed are those from `place` on.
            for other in place..side {
                let run_of = |place: usize| usize::from(shuffle[place]) / run;
                if place % run == 0 || run_of(other) == run_of(place - 1) {
                    let mut shuffle = shuffle;
                    shuffle.swap(place, other);
                    longer.push(shuffle);
                }
            }
        }
        all = longer;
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
fn conjugates(group: &[Shuffle]) -> Vec<(Shuffle, u64)> {
    let mut seen = HashSet::new();
    let mut classes = Vec::new();
    for shuffle in group {
        if !seen.contains(shuffle) {
            let fresh = group
                .iter()
                .filter(|by| seen.insert(conjugate(shuffle, by)));
            classes.push((*shuffle, fresh.count() as u64));
        }
    }
    classes
}
