//! The clues that stand in the margin: little killers, sandwiches, X-sums and skyscrapers.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::canvas::Element::{Circle, Path, Text};
use super::canvas::{BLACK, CELL, Canvas, DIGIT_WIDTH, Pen, Stroke, Type};
use crate::sudoku::model::rules::ray;
use crate::sudoku::{Puzzle, Rule};

const OUTLINE: Pen = Pen(Stroke::Round, 3.0, BLACK);

/// So many rows down and columns right.
type Step = (isize, isize);

/// The number of `rule` and the step from it to each next cell, if those run from edge to edge.
pub(super) fn clue(rule: &Rule, side: usize) -> Option<(u32, Step)> {
    let straight = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let (number, steps) = match *rule {
        Rule::Sum { sum, .. } => (sum, [(1, 1), (1, -1), (-1, 1), (-1, -1)]),
        Rule::Sandwich { sum, .. } | Rule::XSum { sum, .. } => (sum, straight),
        Rule::Skyscraper { count, .. } => (count, straight),
        _ => return None,
    };
    let cells = rule.cells();
    let fits = |&(down, right): &Step| {
        ray(cells[0], (-down, -right), side).count() == 1
            && ray(cells[0], (down, right), side).eq(cells.iter().copied())
    };
    Some((number, steps.into_iter().find(fits)?))
}

/// How many cells wide the margin of `puzzle` is on every side, and its clues, which are measured
/// from the corner of the margin.
pub(super) fn margin(puzzle: &Puzzle) -> (usize, Canvas) {
    let (mut clues, mut places, mut width) = (Vec::new(), Vec::new(), 0);
    for rule in puzzle.rules() {
        if let Some((number, (down, right))) = clue(rule, puzzle.shape().side()) {
            // A clue whose place is taken stands further back on its own line.
            let (row, column) = rule.cells()[0];
            let place = |back| (row as isize - back * down, column as isize - back * right);
            let back = (1..4).find(|&back| !places.contains(&place(back)));
            let back = back.unwrap_or(4);
            clues.push((rule, number.to_string(), (down, right)));
            places.push(place(back));
            width = width.max(back);
        }
    }
    let mut canvas = Canvas::new();
    for ((rule, number, (down, right)), (row, column)) in clues.into_iter().zip(places) {
        let middle = |at: isize| (at + width) * CELL as isize + CELL as isize / 2;
        let at =
            |(x, y): (isize, isize)| ((middle(column) + x) as usize, (middle(row) + y) as usize);
        let mut centre = at((0, 0));
        match rule {
            Rule::Sum { .. } => {
                let inwards = |(x, y)| at((x * right, y * down));
                let shaft = [(20, 20), (43, 43)].map(inwards);
                let head = [(28, 43), (43, 43), (43, 28)].map(inwards);
                canvas.push(Path(vec![shaft.into(), head.into()], OUTLINE));
                centre = inwards((-6, -6));
            }
            Rule::XSum { .. } => canvas.push(Circle(centre, 36, None, OUTLINE)),
            Rule::Skyscraper { .. } => {
                let square = [(-32, -32), (32, -32), (32, 32), (-32, 32), (-32, -32)];
                canvas.push(Path(vec![square.map(at).into()], OUTLINE));
            }
            _ => {}
        }
        let size = f64::min(44.0, 58.0 / (DIGIT_WIDTH * number.len() as f64));
        let baseline = (centre.0 as f64, centre.1 as f64 + 0.36 * size);
        canvas.push(Text(number, baseline, Type::new(size, BLACK)));
    }
    (width as usize, canvas)
}
