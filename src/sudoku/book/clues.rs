//! The lines, dots and letters that stand for rules, and words for the rules that have none.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Result;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

use super::cages;
use super::canvas::Segment::{Line, Move};
use super::canvas::{Anchor, BLACK, Canvas, Pen, Point, Stroke, Type, WHITE};
use super::figure::CELL;
use crate::sudoku::model::rules::CellName;
use crate::sudoku::{Puzzle, Rule};

// The widths differ, so that lines can be told apart in grey, and where they run together.
const THERMO: Pen = Stroke::Round.pen(32.0, [0xcc; 3]);
const RENBAN: Pen = Stroke::Round.pen(22.0, [0xe3, 0xa8, 0xf0]);
const WHISPER: Pen = Stroke::Round.pen(12.0, [0x67, 0xd8, 0x67]);
const DUTCH_WHISPER: Pen = Stroke::Round.pen(WHISPER.width, [0xff, 0xa8, 0x40]);
const ARROW: Pen = Stroke::Round.pen(4.0, [0x88; 3]);
const DOT: Pen = Stroke::Plain.pen(2.5, BLACK);
const LETTER: Type = Type {
    size: 32.0,
    is_bold: true,
    colour: BLACK,
    anchor: Anchor::Middle,
};
/// The radius of a bulb, and of the circle of an arrow.
const BULB: usize = 38;

type Cell = (usize, usize);

/// Draws the thermometers, arrows and other lines, which go under the lines of the grid.
pub(super) fn lines(canvas: &mut dyn Canvas, puzzle: &Puzzle) -> Result {
    // The widest go first, so that the others show on them.
    for width in [THERMO.width, RENBAN.width, WHISPER.width, ARROW.width] {
        for rule in puzzle.rules() {
            if let Some(pen) = pen(rule).filter(|pen| pen.width == width) {
                line(canvas, rule, pen)?;
            }
        }
    }
    Ok(())
}

fn pen(rule: &Rule) -> Option<Pen> {
    match rule {
        Rule::Thermo { .. } => Some(THERMO),
        Rule::Renban { .. } => Some(RENBAN),
        Rule::Whisper { difference: 4, .. } => Some(DUTCH_WHISPER),
        Rule::Whisper { .. } => Some(WHISPER),
        Rule::Arrow { .. } => Some(ARROW),
        _ => None,
    }
}

fn line(canvas: &mut dyn Canvas, rule: &Rule, pen: Pen) -> Result {
    let points = Vec::from_iter(rule.cells().iter().map(|&cell| centre(cell)));
    let mut path = Vec::from_iter(points.iter().copied().map(Line));
    path[0] = Move(points[0]);
    match (rule, &points[..]) {
        (Rule::Thermo { .. }, _) => {
            canvas.circle(points[0], BULB, Some(pen.colour), Pen { width: 1.0, ..pen })?;
        }
        (Rule::Arrow { .. }, &[.., before, last]) => {
            canvas.circle(points[0], BULB, None, pen)?;
            path[0] = Move(towards(points[0], points[1], BULB as f64, 0.0));
            // The head lies past the middle of the last cell, so that no value hides it.
            let head = |back: f64, aside| towards(last, before, back - 36.0, aside);
            let [tip, left, right] = [head(0.0, 0.0), head(15.0, -13.0), head(15.0, 13.0)];
            path.extend([Line(tip), Move(left), Line(tip), Line(right)]);
        }
        _ => {}
    }
    canvas.path(&path, pen)
}

/// Draws the dots, Xs and Vs, which go over the lines of the grid.
pub(super) fn borders(canvas: &mut dyn Canvas, puzzle: &Puzzle) -> Result {
    let mut places = Vec::new();
    for rule in puzzle.rules() {
        let (cells, fill, letter) = match *rule {
            Rule::WhiteDot { cells } => (cells, WHITE, None),
            Rule::BlackDot { cells } => (cells, BLACK, None),
            Rule::X { cells } => (cells, WHITE, Some("X")),
            Rule::V { cells } => (cells, WHITE, Some("V")),
            _ => continue,
        };
        // Those on one border stand side by side.
        let [one, other] = [cells[0].min(cells[1]), cells[0].max(cells[1])].map(centre);
        let spots = [0.0, 30.0, -30.0].map(|aside| towards(one, other, CELL as f64 / 2.0, aside));
        let (x, y) = *spots
            .iter()
            .find(|spot| !places.contains(*spot))
            .unwrap_or(&spots[0]);
        places.push((x, y));
        match letter {
            None => canvas.circle((x, y), 11, Some(fill), DOT)?,
            Some(letter) => {
                canvas.rectangle((x - 13, y - 14), (26, 28), fill)?;
                canvas.text(letter, (x as f64, y as f64 + 11.0), LETTER)?;
            }
        }
    }
    Ok(())
}

/// What the picture of `puzzle` does not tell, once each.
pub(super) fn notes(puzzle: &Puzzle) -> Vec<String> {
    let notes = puzzle.rules().iter().filter_map(note);
    Vec::from_iter(IndexSet::<_, DefaultHashBuilder>::from_iter(notes))
}

fn note(rule: &Rule) -> Option<String> {
    let name = match (rule, has_picture(rule)) {
        (Rule::Whisper { difference: 4, .. }, true) => {
            return Some("orange line: whisper of 4".into());
        }
        (Rule::Whisper { difference: 5, .. }, true) => return None,
        (Rule::Whisper { difference, .. }, _) => format!("whisper of {difference}"),
        (_, true) => return None,
        (Rule::Cage { sum: Some(sum), .. }, _) => format!("cage of {sum}"),
        _ => rule.name().to_string(),
    };
    let cells = Vec::from_iter(rule.cells().iter().map(|&cell| CellName(cell).to_string()));
    Some(if cells.is_empty() {
        name
    } else {
        format!("{name}: {}", cells.join(" "))
    })
}

/// A rule whose cells do not touch has none: it would seem to take in the cells between.
pub(super) fn has_picture(rule: &Rule) -> bool {
    let mut steps = rule
        .cells()
        .windows(2)
        .map(|two| (two[0].0.abs_diff(two[1].0), two[0].1.abs_diff(two[1].1)));
    match rule {
        Rule::Cage { cells, .. } => cages::is_connected(cells),
        Rule::Thermo { .. } | Rule::Arrow { .. } | Rule::Renban { .. } | Rule::Whisper { .. } => {
            steps.all(|(down, across)| down.max(across) == 1)
        }
        Rule::WhiteDot { .. } | Rule::BlackDot { .. } | Rule::X { .. } | Rule::V { .. } => {
            steps.all(|(down, across)| down + across == 1)
        }
        Rule::AllDotsGiven
        | Rule::AntiKnight
        | Rule::AntiKing
        | Rule::NonConsecutive
        | Rule::Table { .. } => false,
    }
}

fn centre((row, column): Cell) -> Point {
    (column * CELL + CELL / 2, row * CELL + CELL / 2)
}

/// The point that lies `ahead` on the way `from` one point `to` another, and `aside` from that way.
fn towards(from: Point, to: Point, ahead: f64, aside: f64) -> Point {
    let (x, y) = (from.0 as f64, from.1 as f64);
    let (dx, dy) = (to.0 as f64 - x, to.1 as f64 - y);
    let length = dx.hypot(dy);
    let at = |start: f64, shift: f64| (start + shift / length).round() as usize;
    (
        at(x, ahead * dx - aside * dy),
        at(y, ahead * dy + aside * dx),
    )
}
