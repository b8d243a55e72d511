//! One grid on a canvas.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Result;

use super::canvas::Segment::{Close, Line, Move};
use super::canvas::{Anchor, BLACK, Canvas, Colour, Pen, Stroke, Type};
use super::outside::Margin;
use super::{cages, clues};
use crate::sudoku::{Puzzle, Record, Shape};

/// A cell's side in the units in which a grid is drawn.
pub(super) const CELL: usize = 100;

const FOUND: Colour = [0x2a, 0x5d, 0xb0];
const MARK: Colour = [0x44; 3];
const WINDOW: Colour = [0xe2; 3];
const THIN: Pen = Stroke::Plain.pen(1.5, [0x77; 3]);
const DIAGONAL: Pen = Stroke::Plain.pen(4.0, [0xbb; 3]);
const WALL: Pen = Stroke::Square.pen(6.0, BLACK);

/// Draws `record` in a square of `size`, with its blanks filled from `solution` if there is one.
/// Each of its rules must [have a picture](clues::has_picture).
pub(super) fn draw(
    canvas: &mut dyn Canvas,
    record: &Record,
    solution: Option<&Puzzle>,
    corner: (f64, f64),
    size: f64,
) -> Result {
    let shape = record.puzzle.shape();
    let margin = Margin::of(&record.puzzle);
    let scale = size / ((shape.side() + 2 * margin.width) * CELL) as f64;
    if margin.width > 0 {
        canvas.begin_grid(corner, scale)?;
        margin.draw(canvas)?;
        canvas.end_grid()?;
    }
    let inset = scale * (margin.width * CELL) as f64;
    canvas.begin_grid((corner.0 + inset, corner.1 + inset), scale)?;
    shading(canvas, shape)?;
    clues::lines(canvas, &record.puzzle)?;
    lines(canvas, shape)?;
    cages::draw(canvas, &record.puzzle)?;
    clues::borders(canvas, &record.puzzle)?;
    clues::quads(canvas, record)?;
    symbols(canvas, record, solution)?;
    canvas.end_grid()
}

/// Shades the windows, and rules the diagonals.
fn shading(canvas: &mut dyn Canvas, shape: &Shape) -> Result {
    let (side, end) = (shape.side(), shape.side() * CELL);
    for window in (3 * side..shape.houses().len()).filter(|&house| !shape.is_line(house)) {
        let first = usize::from(shape.house(window)[0]);
        let (corner, size) = (
            (first % side * CELL, first / side * CELL),
            side.isqrt() * CELL,
        );
        canvas.rectangle(corner, (size, size), WINDOW)?;
    }
    if shape.is_diagonal() {
        let cross = [
            Move((0, 0)),
            Line((end, end)),
            Move((0, end)),
            Line((end, 0)),
        ];
        canvas.path(&cross, DIAGONAL)?;
    }
    Ok(())
}

/// Thin lines between cells, and thick ones between regions.
fn lines(canvas: &mut dyn Canvas, shape: &Shape) -> Result {
    let (side, regions, end) = (shape.side(), shape.regions(), shape.side() * CELL);
    let across = |at| {
        [
            Move((at, 0)),
            Line((at, end)),
            Move((0, at)),
            Line((end, at)),
        ]
    };
    canvas.path(
        &Vec::from_iter((CELL..end).step_by(CELL).flat_map(across)),
        THIN,
    )?;
    let mut walls = vec![
        Move((0, 0)),
        Line((end, 0)),
        Line((end, end)),
        Line((0, end)),
        Close,
    ];
    for (cell, &region) in regions.iter().enumerate() {
        let (x, y) = (cell % side * CELL, cell / side * CELL);
        if x > 0 && regions[cell - 1] != region {
            walls.extend([Move((x, y)), Line((x, y + CELL))]);
        }
        if y > 0 && regions[cell - side] != region {
            walls.extend([Move((x, y)), Line((x + CELL, y))]);
        }
    }
    canvas.path(&walls, WALL)
}

fn symbols(canvas: &mut dyn Canvas, record: &Record, solution: Option<&Puzzle>) -> Result {
    let side = record.puzzle.shape().side();
    // Marks stand in a small square of their own within the cell, clear of any cage and its sum.
    let ([from_left, from_top], room) = if cages::has_any(&record.puzzle) {
        ([20, 29], 60)
    } else {
        ([6, 6], 88)
    };
    let per_row = (side - 1).isqrt() + 1;
    let pitch = room / per_row;
    for (cell, &given) in record.puzzle.values().iter().enumerate() {
        let (left, top) = (cell % side * CELL, cell / side * CELL);
        // Baselines are placed by hand, since not every renderer can centre text upright.
        let mut put = |value: u8, [x, y]: [usize; 2], size: usize, colour| {
            let at = ((left + x) as f64, (top + y + size * 36 / 100) as f64);
            let style = Type {
                size: size as f64,
                is_bold: given != 0,
                colour,
                anchor: Anchor::Middle,
            };
            canvas.text(
                record.alphabet.symbol(value).encode_utf8(&mut [0; 4]),
                at,
                style,
            )
        };
        let found = solution.and_then(|solution| solution.values().get(cell));
        match (given, found, record.puzzle.marks()) {
            (1.., ..) => put(given, [CELL / 2; 2], 62, BLACK)?,
            (0, Some(&value @ 1..), _) => put(value, [CELL / 2; 2], 62, FOUND)?,
            (0, _, Some(marks)) => {
                for value in marks[cell].iter() {
                    let index = usize::from(value) - 1;
                    let [x, y] =
                        [index % per_row, index / per_row].map(|nth| nth * pitch + pitch / 2);
                    let at = [from_left + x, from_top + y];
                    put(value, at, pitch * 9 / 10, MARK)?;
                }
            }
            (0, _, None) => {}
        }
    }
    Ok(())
}
