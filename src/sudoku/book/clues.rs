//! The lines, dots and letters that stand for rules, and words for the rules that have none.

use alloc::string::String;
use alloc::vec::Vec;

use super::canvas::Element::{Circle, Path, Rectangle, Text};
use super::canvas::Stroke::{Plain, Round};
use super::canvas::{BLACK, CELL, Canvas, Colour, Pen, Point, Type, WHITE};
use super::outside;
use crate::sudoku::{Puzzle, Record, Rule};

/// The shade of odd and even cells.
const PARITY: Colour = [0xd4; 3];
/// The outline of the circle in an odd cell.
const RIM: Pen = Pen(Plain, 1.0, PARITY);
const DOT: Pen = Pen(Plain, 2.5, BLACK);
/// The radius of a bulb, and of the circle of an arrow.
const BULB: usize = 38;

type Cell = (usize, usize);

/// The width and colour of the line that stands for `rule`, if one does. The widths differ, so that
/// lines can be told apart in grey, and where they run together.
fn line_of(rule: &Rule) -> Option<(u8, Colour)> {
    Some(match rule {
        Rule::Thermo { .. } => (32, [0xcc; 3]),
        Rule::Palindrome { .. } => (26, [0xb4; 3]),
        Rule::Renban { .. } => (22, [0xe3, 0xa8, 0xf0]),
        Rule::Entropic { .. } => (19, [0xff, 0xcc, 0xaa]),
        Rule::RegionSum { .. } => (16, [0x6c, 0xc8, 0xff]),
        Rule::Whisper { difference: 4, .. } => (12, [0xff, 0xa8, 0x40]),
        Rule::Whisper { .. } => (12, [0x67, 0xd8, 0x67]),
        Rule::Modular { .. } => (9, [0x33, 0xbb, 0xaa]),
        Rule::Between { .. } => (6, [0x99, 0x99, 0xcc]),
        Rule::Arrow { .. } => (4, [0x88; 3]),
        _ => return None,
    })
}

/// Draws what goes under the lines of the grid: odd and even cells, thermometers and other lines.
pub(super) fn lines(canvas: &mut Canvas, puzzle: &Puzzle) {
    for rule in puzzle.rules() {
        for (x, y) in rule.cells().iter().map(centre) {
            match rule {
                Rule::Odd { .. } => canvas.push(Circle((x, y), BULB, Some(PARITY), RIM)),
                Rule::Even { .. } => canvas.push(Rectangle((x - 36, y - 36), (72, 72), PARITY)),
                _ => {}
            }
        }
    }
    // The widest go first, so that the others show on them.
    let mut lines =
        Vec::from_iter((puzzle.rules().iter()).filter_map(|it| line_of(it).zip(Some(it))));
    lines.sort_by_key(|&((width, _), _)| core::cmp::Reverse(width));
    for ((width, colour), rule) in lines {
        line(canvas, rule, Pen(Round, width.into(), colour));
    }
}

fn line(canvas: &mut Canvas, rule: &Rule, pen @ Pen(_, _, colour): Pen) {
    let centres = Vec::from_iter(rule.cells().iter().map(centre));
    let (first, mut path) = (centres[0], vec![centres.clone()]);
    match (rule, &centres[..]) {
        (Rule::Thermo { .. }, _) => {
            canvas.push(Circle(first, BULB, Some(colour), Pen(Round, 1.0, colour)));
        }
        (Rule::Between { .. }, &[.., before, last]) => {
            canvas.extend([first, last].map(|end| Circle(end, BULB, None, pen)));
            path[0][0] = towards(first, centres[1], BULB as f64, 0.0);
            path[0][centres.len() - 1] = towards(last, before, BULB as f64, 0.0);
        }
        (Rule::Arrow { .. }, &[.., before, last]) => {
            canvas.push(Circle(first, BULB, None, pen));
            path[0][0] = towards(first, centres[1], BULB as f64, 0.0);
            // The head lies past the middle of the last cell, so that no value hides it.
            let head = |back: f64, aside| towards(last, before, back - 36.0, aside);
            path[0].push(head(0.0, 0.0));
            path.push(vec![head(15.0, -13.0), head(0.0, 0.0), head(15.0, 13.0)]);
        }
        _ => {}
    }
    canvas.push(Path(path, pen));
}

/// Draws the dots, Xs, Vs and signs for "greater than", which go over the lines of the grid.
pub(super) fn borders(canvas: &mut Canvas, puzzle: &Puzzle) {
    let mut taken = Vec::new();
    let rules = puzzle.rules().iter().filter(|rule| is_on_borders(rule));
    for (rule, other) in rules.flat_map(|it| it.cells()[1..].iter().map(move |cell| (it, cell))) {
        // Those on one border stand side by side.
        let first = &rule.cells()[0];
        let [one, two] = [first.min(other), first.max(other)].map(centre);
        let spots = [0.0, 30.0, -30.0].map(|aside| towards(one, two, CELL as f64 / 2.0, aside));
        let free = spots.into_iter().find(|spot| !taken.contains(spot));
        let (x, y) = free.unwrap_or(spots[0]);
        taken.push((x, y));
        match rule {
            Rule::WhiteDot { .. } => canvas.push(Circle((x, y), 11, Some(WHITE), DOT)),
            Rule::BlackDot { .. } => canvas.push(Circle((x, y), 11, Some(BLACK), DOT)),
            Rule::Greater { .. } => {
                // The sign points at the lesser cell.
                let lesser = (x + other.1 - first.1, y + other.0 - first.0);
                let at = |ahead, aside| towards((x, y), lesser, ahead, aside);
                let sign = vec![at(-8.0, -12.0), at(8.0, 0.0), at(-8.0, 12.0)];
                canvas.push(Rectangle((x - 13, y - 13), (26, 26), WHITE));
                canvas.push(Path(vec![sign], Pen(Round, 4.0, BLACK)));
            }
            _ => {
                let (letter, at) = (rule.name().to_uppercase(), (x as f64, y as f64 + 11.0));
                canvas.push(Rectangle((x - 13, y - 14), (26, 28), WHITE));
                canvas.push(Text(letter, at, Type::new(32.0, BLACK).bold()));
            }
        }
    }
}

fn is_on_borders(rule: &Rule) -> bool {
    ["white-dot", "black-dot", "x", "v", "greater"].contains(&rule.name())
}

/// Draws each quadruple as a circle on the corner of its cells, with its values two to a line.
pub(super) fn quads(canvas: &mut Canvas, record: &Record) {
    for rule in record.puzzle.rules() {
        if let (Rule::Quad { values, .. }, Some((row, column))) = (rule, corner(rule)) {
            let (x, y) = (column * CELL, row * CELL);
            canvas.push(Circle((x, y), 28, Some(WHITE), DOT));
            let top = y as f64 + if values.len() > 2 { -2.0 } else { 8.0 };
            for (two, y) in values.chunks(2).zip([top, top + 20.0]) {
                let text = String::from_iter(two.iter().map(|&it| record.alphabet.symbol(it)));
                canvas.push(Text(text, (x as f64, y), Type::new(22.0, BLACK).bold()));
            }
        }
    }
}

/// The last of the cells of `rule`, if they are the four around its top left corner.
fn corner(rule: &Rule) -> Option<Cell> {
    let &(row, column) = rule.cells().iter().max()?;
    let is_near = |cell: &Cell| cell.0 + 1 >= row && (cell.1..=cell.1 + 1).contains(&column);
    (rule.cells().len() == 4 && rule.cells().iter().all(is_near)).then_some((row, column))
}

/// What has to be said about `rule` under a grid of this `side`: the whole rule if it has no
/// picture, or the meaning of a picture that setters use for several rules.
pub(super) fn note(rule: &Rule, side: usize) -> Option<String> {
    let legend = match rule {
        _ if !has_picture(rule, side) => return Some(rule.in_full()),
        Rule::Whisper { difference: 4, .. } => "orange line: whisper of 4",
        Rule::Whisper { difference, .. } if *difference != 5 => return Some(rule.in_full()),
        Rule::Palindrome { .. } => "grey line: palindrome",
        Rule::Entropic { .. } => "peach line: entropic",
        Rule::RegionSum { .. } => "blue line: region sum",
        Rule::Modular { .. } => "teal line: modular",
        Rule::Sandwich { .. } => "number outside: sandwich",
        Rule::XSum { .. } => "circle outside: X-sum",
        Rule::Skyscraper { .. } => "square outside: skyscraper",
        _ => return None,
    };
    Some(legend.into())
}

/// Whether `rule` can be drawn. If its cells do not touch, a picture would seem to take in the
/// cells between them.
pub(super) fn has_picture(rule: &Rule, side: usize) -> bool {
    let cells = rule.cells();
    let gap = |one: &Cell, other: &Cell| (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
    let is_beside_first = |other| matches!(gap(&cells[0], other), (0, 1) | (1, 0));
    let touch = |two: &[Cell]| matches!(gap(&two[0], &two[1]), (..=1, ..=1));
    match rule {
        Rule::Cage { .. } => rule.is_connected(),
        Rule::Odd { .. } | Rule::Even { .. } => true,
        Rule::Quad { values, .. } => values.len() <= 4 && corner(rule).is_some(),
        _ if is_on_borders(rule) => cells[1..].iter().all(is_beside_first),
        _ if line_of(rule).is_some() => cells.windows(2).all(touch),
        _ => outside::clue(rule, side).is_some(),
    }
}

fn centre(&(row, column): &Cell) -> Point {
    (column * CELL + CELL / 2, row * CELL + CELL / 2)
}

/// The point that lies `ahead` on the way `from` one point `to` another, and `aside` from that way.
fn towards(from: Point, to: Point, ahead: f64, aside: f64) -> Point {
    let (x, y) = (from.0 as f64, from.1 as f64);
    let (dx, dy) = (to.0 as f64 - x, to.1 as f64 - y);
    let (right, down) = (ahead * dx - aside * dy, ahead * dy + aside * dx);
    let at = |start: f64, shift: f64| (start + shift / dx.hypot(dy)).round() as usize;
    (at(x, right), at(y, down))
}
