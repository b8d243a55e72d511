//! Interactive Sudoku Solver's strings: constraints such as `.Cage~10~R1C1~R1C2`, one after another.
//!
//! Givens need no name: `.~R1C1_5~R2C3_2_7` is a 5, and a cell with the marks 2 and 7.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::super::LONGEST_LINE;
use super::{
    Cell, Cells, Context, Fault, Rule, Shape, Token, cell, describe, malformed, stray, unsupported,
    usual_shape, within,
};
use crate::sudoku::model::rules::CellName;

/// Rows and columns past the ninth are letters.
const RADIX: u32 = 36;

/// Whether `text` is constraints. Without arguments, they must not be a puzzle in letters.
pub(in super::super) fn is_string(text: &str) -> bool {
    let is_constraint = |constraint: &str| {
        let (name, _) = constraint.split_once('~').unwrap_or((constraint, ""));
        let is_name = name.starts_with(char::is_uppercase)
            && name.trim_end().chars().all(char::is_alphanumeric);
        is_name && name.len() > 5 && name.matches(char::is_lowercase).count() * 2 > name.len()
            || matches!(name, "Or" | "And" | "End")
            || (is_name || name.is_empty()) && constraint.contains('~')
    };
    let mut all = text.get(1..).unwrap_or_default().split_terminator('.');
    // A string that is cut short must not pass for anything else.
    match text.contains('~') {
        _ if text.len() < 2 || !text.starts_with('.') => false,
        true => all.take(3).any(is_constraint),
        false => all.all(is_constraint),
    }
}

/// The string may stand in a link, after `q=`.
pub(super) fn cells(line: &str, context: &mut Context) -> Option<Cells> {
    let (_, query) = line.split_once('?').unwrap_or_default();
    let mut parameters = query.split(['&', '#']);
    let text = match parameters.find_map(|each| each.strip_prefix("q=")) {
        Some(value) => &value.replace("%7E", "~").replace("%7e", "~"),
        None => line.trim_matches('"'),
    };
    is_string(text).then(|| read(&String::from_iter(text.split_whitespace()), context))
}

fn read(text: &str, context: &mut Context) -> Cells {
    if text.len() > LONGEST_LINE {
        return Err(malformed("the constraints take more than 1 MiB"));
    }
    let (mut side, mut map, mut diagonals) = (None, None, [false; 2]);
    let (mut has_boxes, mut has_windows) = (true, false);
    let (mut givens, mut rules) = (Vec::new(), Vec::new());
    for constraint in text.split('.') {
        let mut parts = constraint.split('~');
        let (name, arguments) = (parts.next().unwrap_or_default(), Vec::from_iter(parts));
        match (name, &arguments[..]) {
            ("" | "Given", _) => givens.extend(arguments),
            ("Shape", _) if side.is_none() => {
                side = Some(side_of(&arguments).ok_or_else(|| unsupported(constraint))?);
            }
            ("Jigsaw", &[.., regions]) if map.is_none() => map = Some(regions.as_bytes()),
            ("NoBoxes", []) => has_boxes = false,
            ("Windoku", []) => has_windows = true,
            ("Diagonal", ["-1"]) => diagonals[0] = true,
            ("Diagonal", ["1"]) => diagonals[1] = true,
            ("Shape" | "Jigsaw" | "NoBoxes" | "Windoku" | "Diagonal", _) => {
                return Err(stray(constraint));
            }
            _ => match rules_of(name, &arguments) {
                Ok(more) => rules.extend(more),
                Err(fault) => context.set_rules(Err(within(name, fault))),
            },
        }
    }
    let side = side.unwrap_or(9);
    let usual = usual_shape(side)?;
    let shape = match (map, has_boxes && usual.boxes().is_some()) {
        (None, true) => Ok(usual),
        (None, false) => Shape::latin_square(side),
        (Some(map), false) => Shape::with_regions(map),
        (Some(_), true) => return Err(unsupported("Jigsaw without NoBoxes")),
    };
    let shape = shape.and_then(if has_windows { Shape::windoku } else { Ok });
    describe(context, shape.map_err(malformed)?, diagonals, Ok(rules));
    let mut sets = vec![None; side * side];
    for given in givens {
        let (at, set) = values(given, side).ok_or_else(|| stray(given))?;
        *sets[at].get_or_insert(set) &= set;
    }
    let token = |set: Option<u64>| set.map_or(Token::Blank, Token::of_set);
    Ok(sets.into_iter().map(token).collect())
}

/// The side of a square grid with as many values, from 1: `6x6`, `6x6~6` or `6x6~1-6`.
fn side_of(arguments: &[&str]) -> Option<usize> {
    let (rows, columns) = arguments.first()?.split_once('x')?;
    let is_usual = |values: &&str| values.strip_prefix("1-").unwrap_or(values) == rows;
    (rows == columns && arguments[1..].iter().all(is_usual)).then(|| rows.parse().ok())?
}

/// The number of a cell such as `R2C3_2_7`, and the set of its values.
fn values(given: &str, side: usize) -> Option<(usize, u64)> {
    let (name, values) = given.split_once('_')?;
    let (row, column) = cell(name, RADIX).ok()?;
    let value = |text: &str| text.parse().ok().filter(|value| (1..=side).contains(value));
    let set = (values.split('_')).try_fold(0, |set, text| Some(set | 1 << value(text)?))?;
    (row.max(column) < side).then(|| (row * side + column, set))
}

fn rules_of(name: &str, arguments: &[&str]) -> Result<Vec<Rule>, Fault> {
    let number: Option<u32> = arguments.first().and_then(|first| first.parse().ok());
    let names = |first: usize| arguments[first..].iter();
    let cells_from = |first| Result::<Vec<_>, _>::from_iter(names(first).map(|it| cell(it, RADIX)));
    let (cells, sum) = (|| cells_from(0), number.filter(|&sum| sum > 0));
    Ok(vec![match name {
        "Cage" if number.is_none() => return Err(malformed("a sum must come first")),
        "Cage" => cells_from(1).map(|cells| Rule::Cage { cells, sum })?,
        "AllDifferent" => cells().map(|cells| Rule::Cage { cells, sum: None })?,
        "Thermo" => Rule::Thermo { cells: cells()? },
        "Arrow" => Rule::Arrow { cells: cells()? },
        "Renban" => Rule::Renban { cells: cells()? },
        "Whisper" => Rule::Whisper {
            cells: cells_from(number.is_some().into())?,
            difference: number.unwrap_or(5),
        },
        "WhiteDot" => return pairs(&cells()?, |cells| Rule::WhiteDot { cells }),
        "BlackDot" => return pairs(&cells()?, |cells| Rule::BlackDot { cells }),
        "X" => return pairs(&cells()?, |cells| Rule::X { cells }),
        "V" => return pairs(&cells()?, |cells| Rule::V { cells }),
        "StrictKropki" | "AntiKnight" | "AntiKing" | "AntiConsecutive" if !arguments.is_empty() => {
            return Err(stray(&arguments.join("~")));
        }
        "StrictKropki" => Rule::AllDotsGiven,
        "AntiKnight" => Rule::AntiKnight,
        "AntiKing" => Rule::AntiKing,
        "AntiConsecutive" => Rule::NonConsecutive,
        _ => return Err(unsupported(name)),
    }])
}

/// The `rule` for each two of `cells` that are side by side.
fn pairs(cells: &[Cell], rule: fn([Cell; 2]) -> Rule) -> Result<Vec<Rule>, Fault> {
    if !(2..=25 * 25).contains(&cells.len()) {
        return Err(malformed("there must be from 2 to 625 cells"));
    }
    let mut rules = Vec::new();
    for (nth, &one) in cells.iter().enumerate() {
        let is_beside = |it: &&Cell| one.0.abs_diff(it.0).saturating_add(one.1.abs_diff(it.1)) == 1;
        let name = CellName(one);
        if cells[..nth].contains(&one) {
            return Err(malformed(format_args!("{name} is there twice")));
        } else if !cells.iter().any(|other| is_beside(&other)) {
            let cause = format_args!("{name} is not beside any other cell");
            return Err(malformed(cause));
        }
        let later = cells[nth..].iter().filter(is_beside);
        rules.extend(later.map(|&other| rule([one, other])));
    }
    Ok(rules)
}
