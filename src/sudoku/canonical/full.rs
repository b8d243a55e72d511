//! The orders of the columns that make the second row of a full grid least.
//!
//! The first row is always `123456789`, so the label in a column of the second is the position of
//! the column that has the same digit in the first. If that column has no position yet, it must
//! take the earliest that is free for it. So few positions leave a choice.

use alloc::vec::Vec;

use super::{Lines, Partial};

/// Adds to `out` each first row and order of columns with which the second row can be least.
pub(super) fn starts(lines: &Lines, out: &mut Vec<Partial>) {
    let mut search = Search {
        first: 0,
        above: [0; 9],
        best: u64::MAX,
        out,
    };
    for (first, top) in lines.iter().enumerate() {
        let mut column_of = [0; 10];
        (0..)
            .zip(top)
            .for_each(|(column, &digit)| column_of[usize::from(digit)] = column);
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            search.first = first;
            search.above = lines[second].map(|digit| column_of[usize::from(digit)]);
            search.extend(Order::EMPTY, 0, 0);
        }
    }
}

struct Search<'a> {
    first: usize,
    /// For each column, that in which the first row has the digit of the second.
    above: [u8; 9],
    /// The least second row so far, in four bits for each label.
    best: u64,
    out: &'a mut Vec<Partial>,
}

impl Search<'_> {
    /// Goes on from `position`, up to which the second row is `row`.
    fn extend(&mut self, mut order: Order, position: u8, mut row: u64) {
        for position in position..9 {
            let Some(column) = order.columns[usize::from(position)] else {
                for column in (0..9).filter(|&column| order.position(column) == position) {
                    let mut order = order;
                    order.settle(column);
                    self.extend(order, position, row);
                }
                return;
            };
            row = row << 4 | u64::from(order.settle(self.above[usize::from(column)]));
            if row > self.best >> (32 - 4 * position) {
                return;
            }
        }
        if row < self.best {
            self.best = row;
            self.out.clear();
        }
        let mut start = Partial {
            next: 1 << self.first,
            blank: [0; 3],
            ..Partial::START
        };
        let columns = order.columns.map(Option::unwrap_or_default);
        start.stacks.as_flattened_mut().copy_from_slice(&columns);
        self.out.push(start);
    }
}

/// Positions for some of the columns. Stacks, and the columns in each, fill from the left.
#[derive(Clone, Copy)]
struct Order {
    columns: [Option<u8>; 9],
    positions: [Option<u8>; 9],
    /// For each stack of the grid that has a place, its next free position.
    free: [Option<u8>; 3],
    /// The first position of the stacks that are left.
    unclaimed: u8,
}

impl Order {
    const EMPTY: Self = Self {
        columns: [None; 9],
        positions: [None; 9],
        free: [None; 3],
        unclaimed: 0,
    };

    /// The position that `column` has, or else the earliest that it could take.
    fn position(&self, column: u8) -> u8 {
        let column = usize::from(column);
        self.positions[column]
            .or(self.free[column / 3])
            .unwrap_or(self.unclaimed)
    }

    /// Gives `column` its [`position`](Self::position), and returns that.
    fn settle(&mut self, column: u8) -> u8 {
        let position = self.position(column);
        if self.positions[usize::from(column)]
            .replace(position)
            .is_none()
        {
            self.columns[usize::from(position)] = Some(column);
            if self.free[usize::from(column / 3)]
                .replace(position + 1)
                .is_none()
            {
                self.unclaimed += 3;
            }
        }
        position
    }
}
