//! The houses that the windows of Windoku imply.

use alloc::vec::Vec;

use crate::sudoku::Shape;

/// `shape` with the houses that its windows imply, if it has any.
///
/// The three rows through two windows of a 9x9 hold each value three times, and the windows hold it twice.
/// So the other nine cells of those rows hold it once. Knowing all such houses more than halves the search
/// for a 9x9, and makes a large grid ten times easier to fill.
pub(crate) fn with_hidden_windows(shape: &Shape) -> Shape {
    if !shape.is_windoku() {
        return shape.clone();
    }
    let (side, period) = (shape.side() as u16, shape.side().isqrt() as u16 + 1);
    // The lines that cross no window make group 0, and each run of the others makes one more.
    let group = |line: u16| (line % period).min(1) * (1 + line / period);
    let groups = |&cell: &u16| [cell / side, cell % side].map(group);
    let mut cells = Vec::from_iter((0..side * side).filter(|cell| groups(cell).contains(&0)));
    cells.sort_by_key(groups);
    shape.with_implied(&cells)
}
