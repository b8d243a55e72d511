//! Interactive Sudoku Solver's strings: constraints such as `.Cage~10~R1C1~R1C2`, one after another.
//!
//! Givens need no name: `.~R1C1_5~R2C3_2_7` is a 5, and a cell with the marks 2 and 7.

use alloc::string::String;
use alloc::vec::Vec;

use super::variant::{self, Cell, Cells, Form, cell, malformed, stray, unsupported};
use crate::sudoku::model::rules::ray;
use crate::sudoku::read::common::{Context, Token, source, words};
use crate::sudoku::{Rule, Shape};

/// Rows and columns past the ninth are letters.
const RADIX: u32 = 36;

/// The string may stand in a link, after `q=`.
pub fn cells(line: &str, context: &mut Context) -> Option<Cells> {
    let (_, query) = line.split_once('?').unwrap_or_default();
    let text = match query.split(['&', '#']).find_map(|it| it.strip_prefix("q=")) {
        Some(value) => &value.replace("%7E", "~").replace("%7e", "~"),
        None => line.trim_matches('"'),
    };
    words::is_constraints(text).then(|| read(&String::from_iter(text.split_whitespace()), context))
}

fn read(text: &str, context: &mut Context) -> Cells {
    if text.len() > source::LONGEST_LINE {
        return Err(malformed("the constraints take more than 1 MiB"));
    }
    // The size may come last, and all the others need it.
    let size = text.split('.').find(|it| it.starts_with("Shape~"));
    let side = size.map_or(Ok(9), |size| side_of(size).ok_or_else(|| unsupported(size)))?;
    let usual = variant::usual_shape(side)?;
    let (mut map, mut diagonals, mut has_boxes) = (None, [false; 2], usual.boxes().is_some());
    let (mut sets, mut rules, mut has_windows) = (vec![None; side * side], Vec::new(), false);
    for constraint in text.split('.').filter(|&it| Some(it) != size) {
        match &Vec::from_iter(constraint.split('~'))[..] {
            ["" | "Given", givens @ ..] => {
                for given in givens {
                    let (at, set) = values(given, side).ok_or_else(|| stray(given))?;
                    *sets[at].get_or_insert(set) &= set;
                }
            }
            &["Jigsaw", .., regions] if map.is_none() => map = Some(regions.as_bytes()),
            ["NoBoxes"] => has_boxes = false,
            ["Windoku"] => has_windows = true,
            &["Diagonal", way @ ("-1" | "1")] => diagonals[usize::from(way == "1")] = true,
            parts => match rules_of(parts[0], &parts[1..], side) {
                Some(more) => rules.extend(more),
                None => context.set_rules(Err(unsupported(constraint))),
            },
        }
    }
    let shape = match (map, has_boxes) {
        (None, true) => Ok(usual),
        (None, false) => Shape::latin_square(side),
        (Some(map), false) => Shape::with_regions(map),
        (Some(_), true) => return Err(unsupported("Jigsaw without NoBoxes")),
    };
    let shape = shape.and_then(if has_windows { Shape::windoku } else { Ok });
    variant::describe(context, shape.map_err(malformed)?, diagonals, Ok(rules));
    let token = |set: Option<u64>| set.map_or(Token::Blank, Token::of_set);
    Ok(sets.into_iter().map(token).collect())
}

/// The side of a square grid with as many values, from 1: `Shape~6x6`, perhaps with `~6` or `~1-6`.
fn side_of(shape: &str) -> Option<usize> {
    let mut arguments = shape.split('~').skip(1);
    let (rows, columns) = arguments.next()?.split_once('x')?;
    let is_usual = |values: &str| values.strip_prefix("1-").unwrap_or(values) == rows;
    (rows == columns && arguments.all(is_usual)).then(|| rows.parse().ok())?
}

/// The number of a cell such as `R2C3_2_7`, and the set of its values.
fn values(given: &str, side: usize) -> Option<(usize, u64)> {
    let (name, values) = given.split_once('_')?;
    let (row, column) = cell(name, RADIX)?;
    let value = |text: &str| text.parse().ok().filter(|value| (1..=side).contains(value));
    let set = (values.split('_')).try_fold(0, |set, text| Some(set | 1 << value(text)?))?;
    (row.max(column) < side).then(|| (row * side + column, set))
}

/// The rules of one constraint, if we know its `name` and can read its `arguments`.
fn rules_of(name: &str, arguments: &[&str], side: usize) -> Option<Vec<Rule>> {
    let number: Option<u32> = arguments.first().and_then(|first| first.parse().ok());
    let cells = arguments.iter().skip(number.is_some().into());
    let cells: Option<Vec<Cell>> = cells.map(|name| cell(name, RADIX)).collect();
    let form = variant::form(name).filter(|_| name.starts_with(char::is_uppercase))?;
    Some(vec![match (name, form, arguments) {
        (_, Form::Switch(rule), []) => rule,
        (_, Form::Cells(rule), _) if number == (name == "Modular").then_some(3) => rule(cells?),
        (_, Form::Pair(rule), _) if number.is_none() => return pairs(&cells?, rule),
        ("Cage" | "Sum", Form::Clue(rule), _) => rule(cells?, number?),
        ("Whisper", Form::Clue(rule), _) => rule(cells?, number.unwrap_or(5)),
        ("Sandwich", Form::Clue(rule), [_, line]) => rule(row_or_column(line, side)?, number?),
        ("LittleKiller", Form::Clue(rule), [_, _]) => rule(diagonal(cells?[0], side)?, number?),
        // A clue from each end of a row or column, of which either may be empty.
        ("XSum" | "Skyscraper", Form::Clue(rule), [line, _] | [line, _, _]) => {
            let near = row_or_column(line, side)?;
            let ends = [near.clone(), near.into_iter().rev().collect()].into_iter();
            let clues = ends.zip(&arguments[1..]).filter(|it| !it.1.is_empty());
            return Option::from_iter(clues.map(|it| Some(rule(it.0, it.1.parse().ok()?))));
        }
        (_, Form::Values(rule), [corner, values @ ..]) => {
            let (row, column) = cell(corner, RADIX)?;
            let cells = (0..4).map(|nth| (row + nth / 2, column + nth % 2));
            let values = values.iter().map(|value| value.parse().ok());
            rule(cells.collect(), Option::from_iter(values)?)
        }
        _ => return None,
    }])
}

/// The cells of a line such as `R1` or `C12`, from the left or the top.
fn row_or_column(name: &str, side: usize) -> Option<Vec<Cell>> {
    let (kind, number) = name.split_at_checked(1)?;
    let number = usize::from_str_radix(number, if number.len() == 1 { RADIX } else { 10 }).ok()?;
    match (kind, number.checked_sub(1).filter(|&at| at < side)?) {
        ("R" | "r", row) => Some(ray((row, 0), (0, 1), side).collect()),
        ("C" | "c", column) => Some(ray((0, column), (1, 0), side).collect()),
        _ => None,
    }
}

/// The cells of a little killer. The edge at which it has its `first` cell gives its direction.
fn diagonal(first: Cell, side: usize) -> Option<Vec<Cell>> {
    let ((row, column), last) = (first, side - 1);
    let is_at_edge = [column == 0, row == 0, column == last, row == last];
    let step = [(1, 1), (1, -1), (-1, -1), (-1, 1)][is_at_edge.iter().position(|&it| it)?];
    Some(ray(first, step, side).collect())
}

/// The `rule` for each two of `cells` that are side by side. Each must be beside another.
fn pairs(cells: &[Cell], rule: fn([Cell; 2]) -> Rule) -> Option<Vec<Rule>> {
    let mut rules = (2..=25 * 25).contains(&cells.len()).then(Vec::new)?;
    for (nth, &one) in cells.iter().enumerate() {
        let is_beside = |it: &&Cell| one.0.abs_diff(it.0) + one.1.abs_diff(it.1) == 1;
        (cells.iter().find(is_beside)).filter(|_| !cells[..nth].contains(&one))?;
        rules.extend((cells[nth..].iter().filter(is_beside)).map(|&it| rule([one, it])));
    }
    Some(rules)
}
