//! The orders of the columns that make the second row of a full grid least.
//!
//! The first row is always `123456789`, so the label in a column of the second is the position of
//! the column that has the same digit in the first. If that column has no position yet, it must
//! take the earliest that is free for it. So few positions leave a choice.

use alloc::vec::Vec;

/// Each first row, and order of the columns, with which the second row can be least.
pub(super) fn starts(lines: &[[u8; 9]]) -> Vec<(usize, [u8; 9])> {
    let mut search = Search::default();
    for (first, top) in lines.iter().enumerate() {
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            let column_of = |digit| top.iter().take_while(|&&other| other != digit).count();
            search.first = first;
            search.above = lines[second].map(column_of);
            search.extend(Order::default(), 0, 0);
        }
    }
    search.starts
}

#[derive(Default)]
struct Search {
    first: usize,
    /// For each column, that in which the first row has the digit of the second.
    above: [usize; 9],
    /// The least second row so far, in four bits for each label, and the starts that give it.
    best: Option<u64>,
    starts: Vec<(usize, [u8; 9])>,
}

impl Search {
    /// Goes on from `position`, up to which the second row is `row`.
    fn extend(&mut self, mut order: Order, position: u8, mut row: u64) {
        let best = self.best.unwrap_or(u64::MAX);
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
            if row > best >> (32 - 4 * position) {
                return;
            }
        }
        if self.best.replace(row) != Some(row) {
            self.starts.clear();
        }
        (self.starts).push((self.first, order.columns.map(Option::unwrap_or_default)));
    }
}

/// Positions for some of the columns. Stacks, and the columns in each, fill from the left.
#[derive(Clone, Copy, Default)]
struct Order {
    columns: [Option<u8>; 9],
    positions: [Option<u8>; 9],
    /// For each stack of the grid that has a place, its next free position.
    free: [Option<u8>; 3],
    /// The first position of the stacks that are left.
    unclaimed: u8,
}

impl Order {
    /// The position that `column` has, or else the earliest that it could take.
    fn position(&self, column: usize) -> u8 {
        (self.positions[column].or(self.free[column / 3])).unwrap_or(self.unclaimed)
    }

    /// Gives `column` its [`position`](Self::position), and returns that.
    fn settle(&mut self, column: usize) -> u8 {
        let position = self.position(column);
        if self.positions[column].replace(position).is_none() {
            self.columns[usize::from(position)] = Some(column as u8);
            self.free[column / 3] = Some(position + 1);
            self.unclaimed += 3 * u8::from(position == self.unclaimed);
        }
        position
    }
}
