//! Interactive Sudoku Solver's strings: constraints such as `.Cage~10~R1C1~R1C2`, one after another.
//!
//! Givens need no name: `.~R1C1_5~R2C3_2_7` is a 5, and a cell with the marks 2 and 7.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::super::LONGEST_LINE;
use super::{
    Cell, Cells, Clue, Context, Fault, Rule, Shape, Token, cell, describe, malformed, stray,
    unsupported, usual_shape, within,
};
use crate::sudoku::model::rules::{CellName, ray};

/// Rows and columns past the ninth are letters.
const RADIX: u32 = 36;

/// How a constraint gives its arguments, with the rule that they make.
enum Form {
    /// It has none.
    Switch(Rule),
    /// Cells.
    Cells(fn(Vec<Cell>) -> Rule),
    /// A number, and then cells.
    Sum(Clue),
    /// Cells, of which each two that are side by side have the rule.
    Pairs(fn([Cell; 2]) -> Rule),
    /// A row or column, and then a clue from each end, which may be empty.
    Ends(Clue),
}

/// The constraints that have one of those forms. [`rules_of`] reads the rest.
#[rustfmt::skip]
static FORMS: &[(&str, Form)] = &[
    ("StrictKropki", Form::Switch(Rule::AllDotsGiven)),
    ("StrictXV", Form::Switch(Rule::AllXvGiven)),
    ("AntiKnight", Form::Switch(Rule::AntiKnight)),
    ("AntiKing", Form::Switch(Rule::AntiKing)),
    ("AntiConsecutive", Form::Switch(Rule::NonConsecutive)),
    ("DisjointSets", Form::Switch(Rule::DisjointGroups)),
    ("AllDifferent", Form::Cells(|cells| Rule::Cage { cells, sum: None })),
    ("Thermo", Form::Cells(|cells| Rule::Thermo { cells })),
    ("Arrow", Form::Cells(|cells| Rule::Arrow { cells })),
    ("Renban", Form::Cells(|cells| Rule::Renban { cells })),
    ("Palindrome", Form::Cells(|cells| Rule::Palindrome { cells })),
    ("Between", Form::Cells(|cells| Rule::Between { cells })),
    ("RegionSumLine", Form::Cells(|cells| Rule::RegionSum { cells })),
    ("Entropic", Form::Cells(|cells| Rule::Entropic { cells })),
    ("Cage", Form::Sum(|cells, sum| Rule::Cage { cells, sum: (sum > 0).then_some(sum) })),
    ("Sum", Form::Sum(|cells, sum| Rule::Sum { cells, sum })),
    ("WhiteDot", Form::Pairs(|cells| Rule::WhiteDot { cells })),
    ("BlackDot", Form::Pairs(|cells| Rule::BlackDot { cells })),
    ("X", Form::Pairs(|cells| Rule::X { cells })),
    ("V", Form::Pairs(|cells| Rule::V { cells })),
    ("GreaterThan", Form::Pairs(|cells| Rule::Greater { cells: cells.into() })),
    ("XSum", Form::Ends(|cells, sum| Rule::XSum { cells, sum })),
    ("Skyscraper", Form::Ends(|cells, count| Rule::Skyscraper { cells, count })),
];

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
    let (mut givens, mut others) = (Vec::new(), Vec::new());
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
            _ => others.push((name, arguments)),
        }
    }
    let (side, mut rules) = (side.unwrap_or(9), Vec::new());
    let usual = usual_shape(side)?;
    for (name, arguments) in others {
        match rules_of(name, &arguments, side) {
            Ok(more) => rules.extend(more),
            Err(fault) => context.set_rules(Err(within(name, fault))),
        }
    }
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

fn rules_of(name: &str, arguments: &[&str], side: usize) -> Result<Vec<Rule>, Fault> {
    let cells =
        |names: &[&str]| Result::<Vec<_>, _>::from_iter(names.iter().map(|it| cell(it, RADIX)));
    let first: Option<u32> = arguments.first().and_then(|first| first.parse().ok());
    let sum = || first.ok_or_else(|| malformed("a sum must come first"));
    let form = FORMS.iter().find(|known| known.0 == name);
    Ok(vec![match (form.map(|known| &known.1), name, arguments) {
        (Some(Form::Switch(rule)), _, []) => rule.clone(),
        (Some(Form::Cells(rule)), ..) => rule(cells(arguments)?),
        (_, "Sum", [sum, ..]) if sum.contains('_') => {
            return Err(unsupported("Sum with coefficients"));
        }
        (Some(Form::Sum(rule)), ..) => {
            sum().and_then(|sum| Ok(rule(cells(&arguments[1..])?, sum)))?
        }
        (Some(Form::Pairs(rule)), ..) => return pairs(&cells(arguments)?, *rule),
        (Some(Form::Ends(rule)), _, [line, clues @ ..]) if matches!(clues.len(), 1 | 2) => {
            let near = row_or_column(line, side)?;
            let far = near.iter().rev().copied().collect();
            let ends = clues
                .iter()
                .zip([near, far])
                .filter(|end| !end.0.is_empty());
            let clue =
                |(clue, cells): (&&str, _)| Ok(rule(cells, clue.parse().map_err(|_| stray(clue))?));
            return ends.map(clue).collect();
        }
        (_, "Whisper", _) => Rule::Whisper {
            cells: cells(&arguments[first.is_some().into()..])?,
            difference: first.unwrap_or(5),
        },
        (_, "Modular", ["3", line @ ..]) => Rule::Modular {
            cells: cells(line)?,
        },
        (_, "Modular", [modulus, ..]) => return Err(unsupported(&format!("Modular of {modulus}"))),
        (_, "Sandwich", [_, line]) => Rule::Sandwich {
            sum: sum()?,
            cells: row_or_column(line, side)?,
        },
        (_, "LittleKiller", [_, name]) => {
            let (start, last) = (cell(name, RADIX)?, side - 1);
            let step = match start {
                (row, column) if row.max(column) > last => return Err(stray(name)),
                (_, 0) => (1, 1),
                (0, _) => (1, -1),
                (_, column) if column == last => (-1, -1),
                (row, _) if row == last => (-1, 1),
                _ => return Err(malformed(format_args!("{name} is not at the edge"))),
            };
            let cells = ray(start, step, side).collect();
            Rule::Sum { cells, sum: sum()? }
        }
        (_, "Quad", [corner, values @ ..]) => {
            let (row, column) = cell(corner, RADIX)?;
            let value = |text: &&str| text.parse().map_err(|_| stray(text));
            Rule::Quad {
                cells: vec![
                    (row, column),
                    (row, column + 1),
                    (row + 1, column),
                    (row + 1, column + 1),
                ],
                values: values.iter().map(value).collect::<Result<_, _>>()?,
            }
        }
        (Some(Form::Switch(_)), ..) => return Err(stray(&arguments.join("~"))),
        (Some(_), ..) | (_, "Modular" | "Sandwich" | "LittleKiller" | "Quad", _) => {
            return Err(malformed("there are too few or too many arguments"));
        }
        _ => return Err(unsupported(name)),
    }])
}

/// The cells of a line such as `R1` or `C12`, from the left or the top.
fn row_or_column(name: &str, side: usize) -> Result<Vec<Cell>, Fault> {
    let (kind, number) = name.split_at_checked(1).unwrap_or_default();
    let radix = if number.len() == 1 { RADIX } else { 10 };
    let number = usize::from_str_radix(number, radix).ok();
    match (kind, number.filter(|number| (1..=side).contains(number))) {
        ("R" | "r", Some(row)) => Ok(ray((row - 1, 0), (0, 1), side).collect()),
        ("C" | "c", Some(column)) => Ok(ray((0, column - 1), (1, 0), side).collect()),
        _ => Err(stray(name)),
    }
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
