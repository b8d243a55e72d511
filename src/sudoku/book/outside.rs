//! The clues that stand in the margin: little killers, sandwiches, X-sums and skyscrapers.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Result;

use super::canvas::Segment::{Close, Line, Move};
use super::canvas::{Anchor, BLACK, Canvas, Pen, Stroke, Type};
use super::figure::CELL;
use crate::sudoku::model::rules::ray;
use crate::sudoku::{Puzzle, Rule};

const OUTLINE: Pen = Stroke::Round.pen(3.0, BLACK);
const NUMBER: Type = Type {
    size: 44.0,
    is_bold: false,
    colour: BLACK,
    anchor: Anchor::Middle,
};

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

/// The clues of a puzzle, each with its row and column, which lie outside the grid.
pub(super) struct Margin<'a> {
    clues: Vec<(&'a Rule, u32, Step, (isize, isize))>,
    /// How many cells it is wide, on every side.
    pub width: usize,
}

impl<'a> Margin<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let (mut clues, mut width) = (Vec::<(_, _, _, _)>::new(), 0);
        for rule in puzzle.rules() {
            if let Some((number, step)) = clue(rule, puzzle.shape().side()) {
                // A clue whose place is taken stands further back on its own line.
                let (row, column) = rule.cells()[0];
                let place = |back| {
                    (
                        row as isize - back * step.0,
                        column as isize - back * step.1,
                    )
                };
                let is_free = |&back: &isize| clues.iter().all(|other| other.3 != place(back));
                let back = (1..4).find(is_free).unwrap_or(4);
                clues.push((rule, number, step, place(back)));
                width = width.max(back as usize);
            }
        }
        Self { clues, width }
    }

    /// Draws the clues, on a canvas whose origin is the corner of the margin.
    pub fn draw(&self, canvas: &mut dyn Canvas) -> Result {
        for &(rule, number, (down, right), (row, column)) in &self.clues {
            let middle = |at: isize| (at + self.width as isize) * CELL as isize + CELL as isize / 2;
            let at =
                |x: isize, y: isize| ((middle(column) + x) as usize, (middle(row) + y) as usize);
            let mut centre = at(0, 0);
            match rule {
                Rule::Sum { .. } => {
                    let towards = |x, y| at(x * right, y * down);
                    let tip = towards(43, 43);
                    let head = [Move(towards(28, 43)), Line(tip), Line(towards(43, 28))];
                    canvas.path(
                        &[&[Move(towards(20, 20)), Line(tip)][..], &head].concat(),
                        OUTLINE,
                    )?;
                    centre = towards(-6, -6);
                }
                Rule::XSum { .. } => canvas.circle(centre, 36, None, OUTLINE)?,
                Rule::Skyscraper { .. } => {
                    let [a, b, c, d] = [at(-32, -32), at(32, -32), at(32, 32), at(-32, 32)];
                    canvas.path(&[Move(a), Line(b), Line(c), Line(d), Close], OUTLINE)?;
                }
                _ => {}
            }
            let text = number.to_string();
            let size = NUMBER.size.min(58.0 / canvas.width(&text));
            let baseline = (centre.0 as f64, centre.1 as f64 + 0.36 * size);
            canvas.text(&text, baseline, Type { size, ..NUMBER })?;
        }
        Ok(())
    }
}
