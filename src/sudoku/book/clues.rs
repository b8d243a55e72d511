//! The lines, dots and letters that stand for rules, and words for the rules that have none.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Result;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

use super::canvas::Segment::{Line, Move};
use super::canvas::{Anchor, BLACK, Canvas, Pen, Point, Stroke, Type, WHITE};
use super::figure::CELL;
use super::outside;
use crate::sudoku::{Puzzle, Record, Rule};

// The widths differ, so that lines can be told apart in grey, and where they run together.
const THERMO: Pen = Stroke::Round.pen(32.0, [0xcc; 3]);
const RENBAN: Pen = Stroke::Round.pen(22.0, [0xe3, 0xa8, 0xf0]);
const WHISPER: Pen = Stroke::Round.pen(12.0, [0x67, 0xd8, 0x67]);
const DUTCH_WHISPER: Pen = Stroke::Round.pen(WHISPER.width, [0xff, 0xa8, 0x40]);
const PALINDROME: Pen = Stroke::Round.pen(26.0, [0xb4; 3]);
const ENTROPIC: Pen = Stroke::Round.pen(19.0, [0xff, 0xcc, 0xaa]);
const REGION_SUM: Pen = Stroke::Round.pen(16.0, [0x6c, 0xc8, 0xff]);
const MODULAR: Pen = Stroke::Round.pen(9.0, [0x33, 0xbb, 0xaa]);
const BETWEEN: Pen = Stroke::Round.pen(6.0, [0x99, 0x99, 0xcc]);
const PARITY: Pen = Stroke::Plain.pen(1.0, [0xd4; 3]);
const CHEVRON: Pen = Stroke::Round.pen(4.0, BLACK);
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

/// Draws what goes under the lines of the grid: odd and even cells, thermometers and other lines.
pub(super) fn lines(canvas: &mut dyn Canvas, puzzle: &Puzzle) -> Result {
    for rule in puzzle.rules() {
        for (x, y) in rule.cells().iter().copied().map(centre) {
            match rule {
                Rule::Odd { .. } => canvas.circle((x, y), BULB, Some(PARITY.colour), PARITY)?,
                Rule::Even { .. } => canvas.rectangle((x - 36, y - 36), (72, 72), PARITY.colour)?,
                _ => {}
            }
        }
    }
    // The widest go first, so that the others show on them.
    let mut lines = Vec::from_iter((puzzle.rules().iter()).filter_map(|it| Some((it, pen(it)?))));
    lines.sort_by(|one, other| other.1.width.total_cmp(&one.1.width));
    (lines.into_iter()).try_for_each(|(rule, pen)| line(canvas, rule, pen))
}

fn pen(rule: &Rule) -> Option<Pen> {
    match rule {
        Rule::Thermo { .. } => Some(THERMO),
        Rule::Renban { .. } => Some(RENBAN),
        Rule::Whisper { difference: 4, .. } => Some(DUTCH_WHISPER),
        Rule::Whisper { .. } => Some(WHISPER),
        Rule::Arrow { .. } => Some(ARROW),
        Rule::Palindrome { .. } => Some(PALINDROME),
        Rule::Entropic { .. } => Some(ENTROPIC),
        Rule::RegionSum { .. } => Some(REGION_SUM),
        Rule::Modular { .. } => Some(MODULAR),
        Rule::Between { .. } => Some(BETWEEN),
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
        (Rule::Between { .. }, &[.., before, last]) => {
            canvas.circle(points[0], BULB, None, pen)?;
            canvas.circle(last, BULB, None, pen)?;
            path[0] = Move(towards(points[0], points[1], BULB as f64, 0.0));
            path[points.len() - 1] = Line(towards(last, before, BULB as f64, 0.0));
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

/// Draws the dots, Xs, Vs and signs for "greater than", which go over the lines of the grid.
pub(super) fn borders(canvas: &mut dyn Canvas, puzzle: &Puzzle) -> Result {
    let mut places = Vec::new();
    let rules = puzzle.rules().iter().filter(|rule| is_on_borders(rule));
    for (rule, &other) in rules.flat_map(|it| it.cells()[1..].iter().map(move |cell| (it, cell))) {
        // Those on one border stand side by side.
        let first = rule.cells()[0];
        let [one, two] = [first.min(other), first.max(other)].map(centre);
        let spots = [0.0, 30.0, -30.0].map(|aside| towards(one, two, CELL as f64 / 2.0, aside));
        let (x, y) = *spots
            .iter()
            .find(|spot| !places.contains(*spot))
            .unwrap_or(&spots[0]);
        places.push((x, y));
        match rule {
            Rule::WhiteDot { .. } => canvas.circle((x, y), 11, Some(WHITE), DOT)?,
            Rule::BlackDot { .. } => canvas.circle((x, y), 11, Some(BLACK), DOT)?,
            Rule::Greater { .. } => {
                // The sign points at the lesser cell.
                let lesser = (x + other.1 - first.1, y + other.0 - first.0);
                let at = |ahead, aside| towards((x, y), lesser, ahead, aside);
                let sign = [
                    Move(at(-8.0, -12.0)),
                    Line(at(8.0, 0.0)),
                    Line(at(-8.0, 12.0)),
                ];
                canvas.rectangle((x - 13, y - 13), (26, 26), WHITE)?;
                canvas.path(&sign, CHEVRON)?;
            }
            _ => {
                canvas.rectangle((x - 13, y - 14), (26, 28), WHITE)?;
                let letter = rule.name().to_uppercase();
                canvas.text(&letter, (x as f64, y as f64 + 11.0), LETTER)?;
            }
        }
    }
    Ok(())
}

fn is_on_borders(rule: &Rule) -> bool {
    use Rule::{BlackDot, Greater, V, WhiteDot, X};
    matches!(
        rule,
        WhiteDot { .. } | BlackDot { .. } | X { .. } | V { .. } | Greater { .. }
    )
}

/// Draws each quadruple as a circle on the corner of its cells, with its values two to a line.
pub(super) fn quads(canvas: &mut dyn Canvas, record: &Record) -> Result {
    for rule in record.puzzle.rules() {
        if let (Rule::Quad { values, .. }, Some((row, column))) = (rule, corner(rule)) {
            let (x, y) = (column * CELL, row * CELL);
            canvas.circle((x, y), 28, Some(WHITE), DOT)?;
            let top = y as f64 + if values.len() > 2 { -2.0 } else { 8.0 };
            for (nth, two) in (0..).zip(values.chunks(2)) {
                let text = String::from_iter(two.iter().map(|&it| record.alphabet.symbol(it)));
                let at = (x as f64, top + 20.0 * f64::from(nth));
                canvas.text(
                    &text,
                    at,
                    Type {
                        size: 22.0,
                        ..LETTER
                    },
                )?;
            }
        }
    }
    Ok(())
}

/// The last of the cells of `rule`, if they are the four around its top left corner.
fn corner(rule: &Rule) -> Option<Cell> {
    let &(row, column) = rule.cells().iter().max()?;
    let is_near = |cell: &Cell| cell.0 + 1 >= row && (cell.1..=cell.1 + 1).contains(&column);
    (rule.cells().len() == 4 && rule.cells().iter().all(is_near)).then_some((row, column))
}

/// What the picture of `puzzle` does not tell, once each.
pub(super) fn notes(puzzle: &Puzzle) -> Vec<String> {
    let note = |rule: &Rule| match has_picture(rule, puzzle.shape().side()) {
        true => legend(rule).map(String::from).or_else(|| {
            let is_unusual = matches!(rule, Rule::Whisper { difference, .. } if *difference != 5);
            is_unusual.then(|| rule.in_full())
        }),
        false => Some(rule.in_full()),
    };
    let notes = puzzle.rules().iter().filter_map(note);
    Vec::from_iter(IndexSet::<_, DefaultHashBuilder>::from_iter(notes))
}

/// What the picture of `rule` stands for, where setters draw several rules alike.
fn legend(rule: &Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::Whisper { difference: 4, .. } => "orange line: whisper of 4",
        Rule::Palindrome { .. } => "grey line: palindrome",
        Rule::Entropic { .. } => "peach line: entropic",
        Rule::RegionSum { .. } => "blue line: region sum",
        Rule::Modular { .. } => "teal line: modular",
        Rule::Sandwich { .. } => "number outside: sandwich",
        Rule::XSum { .. } => "circle outside: X-sum",
        Rule::Skyscraper { .. } => "square outside: skyscraper",
        _ => return None,
    })
}

/// A rule whose cells do not touch has none: it would seem to take in the cells between.
pub(super) fn has_picture(rule: &Rule, side: usize) -> bool {
    let cells = rule.cells();
    let gap = |one: &Cell, other: &Cell| (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
    match rule {
        Rule::Cage { .. } => rule.is_connected(),
        Rule::Odd { .. } | Rule::Even { .. } => true,
        Rule::Quad { values, .. } => values.len() <= 4 && corner(rule).is_some(),
        _ if is_on_borders(rule) => {
            (cells[1..].iter()).all(|other| matches!(gap(&cells[0], other), (0, 1) | (1, 0)))
        }
        _ if pen(rule).is_some() => {
            (cells.windows(2)).all(|two| matches!(gap(&two[0], &two[1]), (..=1, ..=1)))
        }
        _ => outside::clue(rule, side).is_some(),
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
