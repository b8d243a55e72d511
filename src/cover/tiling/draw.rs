//! Draws placements on their board, in letters.

use alloc::string::String;
use alloc::vec::Vec;

use super::board::{Placement, Tiling};
use super::shapes::{Cell, positions};

impl Tiling {
    /// The picture of the board, with a letter in each cell that one of `placements` covers.
    ///
    /// A placement has the first letter of its piece's name. If one that touches it has that already, it
    /// gets another, so that the borders can always be seen. Cells that are off the board are left out.
    pub fn draw<'a>(&self, placements: impl IntoIterator<Item = &'a Placement>) -> String {
        let blanks = self.board.iter().map(|item| match item {
            Some(item) if item.primary => '#',
            Some(_) => '?',
            None => '.',
        });
        let (mut marks, names) = (Vec::from_iter(blanks), Vec::from_iter(self.pieces()));
        let place = |cell: Cell| {
            let is_inside = (0..3).all(|axis| cell[axis] < self.size[axis]);
            is_inside.then(|| self.place(cell))
        };
        for placement in placements {
            let mut touching = Vec::new();
            for &cell in &placement.cells {
                for (axis, step) in (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]) {
                    let mut next = cell;
                    next[axis] = next[axis].wrapping_add_signed(step);
                    touching.extend(place(next).map(|at| marks[at]));
                }
            }
            let name = names.get(placement.piece).unwrap_or(&"");
            let initial = name.chars().take(1).filter(char::is_ascii_alphanumeric);
            let mut letters = initial.chain('a'..='z').chain('A'..='Z').chain('\u{100}'..);
            let letter = letters.find(|it| !touching.contains(it)).unwrap_or('#');
            for at in placement.cells.iter().filter_map(|&cell| place(cell)) {
                marks[at] = letter;
            }
        }
        let ([layers, rows, columns], mut text) = (self.size, String::new());
        for [row, layer, column] in positions([rows, layers, columns]) {
            text.push(marks[self.place([layer, row, column])]);
            if column + 1 == columns {
                text.push(if layer + 1 == layers { '\n' } else { ' ' });
            }
        }
        text
    }
}
