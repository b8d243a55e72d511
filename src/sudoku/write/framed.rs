//! A grid in a frame of ASCII.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter::repeat_n;

use crate::sudoku::Shape;

/// `cells` in a frame, with a wall wherever two regions meet, and then an empty line.
/// `style` appends a cell, given its number and its text.
pub(super) fn draw(
    shape: &Shape,
    cells: &[String],
    mut style: impl FnMut(usize, &str, &mut String),
) -> String {
    let (side, regions) = (shape.side(), shape.regions());
    // Outside the grid is one more region; `wrapping_sub` leads there from the first row or column.
    let region = |row: usize, column: usize| {
        (row < side && column < side).then(|| regions[row * side + column])
    };
    let wall_left =
        |row: usize, column: usize| region(row, column) != region(row, column.wrapping_sub(1));
    let wall_above =
        |row: usize, column: usize| region(row, column) != region(row.wrapping_sub(1), column);
    let has_walls: Vec<bool> = (0..=side)
        .map(|column| (0..side).any(|row| wall_left(row, column)))
        .collect();
    let width = |column: usize| {
        cells[column..]
            .iter()
            .step_by(side)
            .map(String::len)
            .max()
            .unwrap_or(1)
    };
    let widths: Vec<usize> = (0..side).map(width).collect();

    let mut text = String::new();
    for row in 0..=side {
        if (0..side).any(|column| wall_above(row, column)) {
            for (column, &has_walls) in has_walls.iter().enumerate() {
                let stroke = if wall_above(row, column) { '-' } else { ' ' };
                if has_walls {
                    let across = wall_above(row, column) || wall_above(row, column.wrapping_sub(1));
                    text.push(if across {
                        '+'
                    } else if wall_left(row, column) {
                        '|'
                    } else {
                        ' '
                    });
                    text.extend((column < side).then_some(stroke));
                }
                text.extend(repeat_n(
                    stroke,
                    widths.get(column).map_or(0, |width| width + 1),
                ));
            }
            text.push('\n');
        }
        for (column, cell) in cells.iter().skip(row * side).take(side).enumerate() {
            if has_walls[column] {
                text += if wall_left(row, column) { "| " } else { "  " };
            }
            style(row * side + column, cell, &mut text);
            text.extend(repeat_n(' ', widths[column] + 1 - cell.len()));
        }
        text += if row < side { "|\n" } else { "\n" };
    }
    text
}
