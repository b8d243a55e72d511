//! Cages on a grid: a dashed line just inside the cells, and the sum in the corner.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Result;

use super::canvas::Segment::{self, Close, Line, Move};
use super::canvas::{Anchor, BLACK, Canvas, Pen, Stroke, Type, WHITE};
use super::figure::CELL;
use crate::sudoku::{Puzzle, Rule};

const OUTLINE: Pen = Stroke::Dashed.pen(2.0, BLACK);
/// How far inside its cells an outline runs. A cage that overlaps earlier ones takes a later inset.
const INSETS: [isize; 4] = [9, 15, 21, 27];
const SUM: Type = Type {
    size: 27.0,
    is_bold: false,
    colour: BLACK,
    anchor: Anchor::Start,
};

pub(super) fn has_any(puzzle: &Puzzle) -> bool {
    (puzzle.rules().iter()).any(|rule| matches!(rule, Rule::Cage { .. }))
}

/// Draws the cages of `puzzle`.
pub(super) fn draw(canvas: &mut dyn Canvas, puzzle: &Puzzle) -> Result {
    let side = puzzle.shape().side();
    // For each cell, the insets in use, and where its next sum goes.
    let (mut taken, mut indents) = (vec![0_u8; side * side], vec![5; side * side]);
    let mut sums = Vec::new();
    for rule in puzzle.rules() {
        if let Rule::Cage { cells, sum } = rule {
            let used = rule.numbered(side).fold(0, |used, cell| used | taken[cell]);
            let layer = used.trailing_ones() as usize % INSETS.len();
            rule.numbered(side)
                .for_each(|cell| taken[cell] |= 1 << layer);
            canvas.path(&outline(cells, INSETS[layer]), OUTLINE)?;
            sums.extend(sum.zip(rule.numbered(side).min()));
        }
    }
    for (sum, cell) in sums {
        let text = sum.to_string();
        let width = (SUM.size * canvas.width(&text)) as usize + 4;
        let (x, y) = (cell % side * CELL + indents[cell], cell / side * CELL + 5);
        canvas.rectangle((x, y), (width, 25), WHITE)?;
        canvas.text(&text, (x as f64 + 1.0, y as f64 + 22.0), SUM)?;
        indents[cell] += width + 6;
    }
    Ok(())
}

/// Walks round `cells`, and round any holes, with the inside on the right.
fn outline(cells: &[(usize, usize)], inset: isize) -> Vec<Segment> {
    let cells = Vec::from_iter(
        cells
            .iter()
            .map(|&(row, column)| (column as isize, row as isize)),
    );
    let has = |x, y| cells.contains(&(x, y));
    // An edge is a cell and a heading. The left of (dx, dy) is (dy, -dx).
    let headings = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let mut edges = Vec::from_iter(
        cells
            .iter()
            .flat_map(|&cell| headings.map(|heading| (cell, heading))),
    );
    edges.retain(|&((x, y), (dx, dy))| !has(x + dy, y - dx));
    let (half, mut path) = (CELL as isize / 2, Vec::new());
    while let Some(&(mut edge)) = edges.first() {
        let start = path.len();
        while let Some(nth) = edges.iter().position(|&unwalked| unwalked == edge) {
            let ((x, y), (dx, dy)) = edges.remove(nth);
            let (next, ahead) = match (has(x + dx, y + dy), has(x + dx + dy, y + dy - dx)) {
                (false, _) => (((x, y), (-dy, dx)), Some(half - inset)),
                (true, false) => (((x + dx, y + dy), (dx, dy)), None),
                (true, true) => (((x + dx + dy, y + dy - dx), (dy, -dx)), Some(half + inset)),
            };
            if let Some(ahead) = ahead {
                let at = |cell, along, left| {
                    ((2 * cell + 1) * half + along * ahead + left * (half - inset)) as usize
                };
                let corner = (at(x, dx, dy), at(y, dy, -dx));
                path.push(if path.len() == start {
                    Move(corner)
                } else {
                    Line(corner)
                });
            }
            edge = next;
        }
        path.push(Close);
    }
    path
}
