//! Cages on a grid: a dashed line just inside the cells, and the sum in the corner.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::canvas::Element::{Path, Rectangle, Text};
use super::canvas::{Anchor, BLACK, CELL, Canvas, DIGIT_WIDTH, Pen, Point, Stroke, Type, WHITE};
use crate::sudoku::{Puzzle, Rule};

const OUTLINE: Pen = Pen(Stroke::Dashed, 2.0, BLACK);
/// How far inside its cells an outline runs. A cage that overlaps earlier ones takes a later inset.
const INSETS: [isize; 4] = [9, 15, 21, 27];
const SUM: Type = Type::new(27.0, BLACK).within(CELL as f64, Anchor::Start);

pub(super) fn has_any(puzzle: &Puzzle) -> bool {
    (puzzle.rules().iter()).any(|rule| matches!(rule, Rule::Cage { .. }))
}

/// Draws the cages of `puzzle`.
pub(super) fn draw(canvas: &mut Canvas, puzzle: &Puzzle) {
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
            canvas.push(Path(outline(cells, INSETS[layer]), OUTLINE));
            sums.extend(sum.zip(rule.numbered(side).min()));
        }
    }
    // The sums come last, so that no outline crosses one.
    for (sum, cell) in sums {
        let text = sum.to_string();
        let width = (SUM.size * DIGIT_WIDTH * text.len() as f64) as usize + 4;
        let (x, y) = (cell % side * CELL + indents[cell], cell / side * CELL + 5);
        canvas.push(Rectangle((x, y), (width, 25), WHITE));
        canvas.push(Text(text, (x as f64 + 1.0, y as f64 + 22.0), SUM));
        indents[cell] += width + 6;
    }
}

/// Walks round `cells`, and round any holes, with the inside on the right.
fn outline(cells: &[(usize, usize)], inset: isize) -> Vec<Vec<Point>> {
    let has = |x: isize, y: isize| cells.contains(&(y as usize, x as usize));
    // An edge is a cell and a heading, with no cell on its left. The left of (dx, dy) is (dy, -dx).
    let headings = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let sides = |&(row, column): &_| headings.map(|to| ((column as isize, row as isize), to));
    let mut edges = Vec::from_iter(cells.iter().flat_map(sides));
    edges.retain(|&((x, y), (dx, dy))| !has(x + dy, y - dx));
    let (half, mut loops) = (CELL as isize / 2, Vec::new());
    while let Some(&(mut edge)) = edges.first() {
        let mut corners = Vec::new();
        while let Some(nth) = edges.iter().position(|&unwalked| unwalked == edge) {
            let ((x, y), (dx, dy)) = edges.remove(nth);
            // The walk turns right, goes straight on or turns left. A turn lies so far `ahead` of
            // the middle of the cell.
            let ahead;
            (edge, ahead) = match (has(x + dx, y + dy), has(x + dx + dy, y + dy - dx)) {
                (false, _) => (((x, y), (-dy, dx)), Some(half - inset)),
                (true, false) => (((x + dx, y + dy), (dx, dy)), None),
                (true, true) => (((x + dx + dy, y + dy - dx), (dy, -dx)), Some(half + inset)),
            };
            let at = |cell, along, left| ((2 * cell + 1) * half + along + left) as usize;
            let (left_x, left_y) = (dy * (half - inset), -dx * (half - inset));
            corners.extend(ahead.map(|far| (at(x, dx * far, left_x), at(y, dy * far, left_y))));
        }
        corners.push(corners[0]);
        loops.push(corners);
    }
    loops
}
