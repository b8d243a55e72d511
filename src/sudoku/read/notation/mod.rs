//! The notations in which other programs put a puzzle on a line.

pub(super) mod fpuzzles;
mod hodoku;
pub(super) mod iss;
mod killer_code;
mod solo;

use alloc::vec::Vec;
use core::fmt::Display;

use super::guess::{self, has_byte};
use super::{Context, ErrorKind, Item, ReadError, Token, Walls, excerpt};
use crate::sudoku::{Rule, Shape};

/// Why a puzzle is refused. Its line is filled in later.
type Fault = ReadError;

fn malformed(cause: impl Display) -> Fault {
    ReadError::malformed(0, cause)
}

fn stray(part: &str) -> Fault {
    malformed(format_args!("{} is out of place", excerpt(part)))
}

fn unsupported(rule: &str) -> Fault {
    let cause = alloc::format!("the rule {} is not supported", excerpt(rule));
    ReadError::new(0, ErrorKind::UnknownRule, cause)
}

/// `fault`, said of the rule with this `name`.
fn within(name: &str, fault: Fault) -> Fault {
    match fault.kind() {
        ErrorKind::Malformed => malformed(format_args!("in {}, {}", excerpt(name), fault.cause())),
        _ => fault,
    }
}

/// A row and a column, from 0.
type Cell = (usize, usize);
/// Makes a rule of some cells and a number.
type Clue = fn(Vec<Cell>, u32) -> Rule;
type Rules = Result<Vec<Rule>, Fault>;
type Cells = Result<Vec<Token>, Fault>;

/// The puzzle in `line`, if that is in one of the notations.
pub(super) fn read(number: u64, line: &str, context: &mut Context) -> Option<Item> {
    // Each has a letter, a colon or a plus sign, which most lines of cells lack.
    let is_sign = |byte: u8| byte.is_ascii_alphabetic() || byte == b':' || byte == b'+';
    has_byte(line, is_sign).then_some(())?;
    // A notation gives `None` for a line that is not in it, and adds the line's rules to the context.
    let cells = hodoku::cells(line)
        .or_else(|| killer_code::cells(line, context))
        .or_else(|| solo::cells(line, context))
        .or_else(|| iss::cells(line, context))
        .or_else(|| fpuzzles::linked(line, context))?;
    if line.matches("://").count() > 1 || line.matches(fpuzzles::OPENING).count() > 1 {
        let cause = "the line has two links; put each on a line of its own";
        return Some(Err(ReadError::malformed(number, cause)));
    }
    Some(outcome(number, cells, context))
}

fn outcome(line: u64, cells: Cells, context: &Context) -> Item {
    let cells = cells.map_err(|fault| ReadError::new(line, fault.kind(), fault.cause()))?;
    context.grid(&[line], cells, Walls::None)
}

/// Gives the puzzle `shape`, `rules`, and the falling and rising `diagonals`, of which one alone is
/// a cage with no sum.
pub fn describe(context: &mut Context, mut shape: Shape, diagonals: [bool; 2], mut rules: Rules) {
    let side = shape.side();
    if diagonals == [true; 2] {
        shape = shape.diagonal();
    } else if let (true, Ok(rules)) = (diagonals != [false; 2], &mut rules) {
        let cell = |row| (row, if diagonals[0] { row } else { side - 1 - row });
        let cells = (0..side).map(cell).collect();
        rules.push(Rule::Cage { cells, sum: None });
    }
    context.set_rules(rules);
    // The usual boxes go without saying, so a note or an option may name others.
    if !shape.is_usual() {
        if let Some(noted) = context.shape.take().filter(|noted| *noted != shape) {
            let cause = format_args!("it has two shapes, {shape} and {noted}");
            context.refuse(ErrorKind::Malformed, cause);
        }
        context.shape = Some(shape);
    }
}

/// The shape whose cells are in the regions of `map`, or else the usual one for `side`. A prime side
/// has no boxes, and neither has a map in which no cell is in a region.
pub fn regions<T: PartialEq>(side: usize, map: Option<&[Option<T>]>) -> Result<Shape, Fault> {
    let usual = Shape::with_side(side).or_else(|_| Shape::latin_square(side));
    let shape = match map {
        None => usual,
        Some(map) if map.iter().all(Option::is_none) => Shape::latin_square(side),
        Some(map) if map.iter().any(Option::is_none) => {
            return Err(unsupported("cells in no region"));
        }
        Some(map) => Shape::with_regions(map).map(guess::as_boxes),
    };
    shape.map_err(malformed)
}

fn usual_shape(side: usize) -> Result<Shape, Fault> {
    regions::<u8>(side, None)
}

/// The row and column, from 0, of a cell such as `R1C2` whose numbers are in `radix`.
fn cell(name: &str, radix: u32) -> Result<Cell, Fault> {
    let numbers = numbers(name, radix);
    let cell = numbers.and_then(|(row, column)| row.checked_sub(1).zip(column.checked_sub(1)));
    cell.ok_or_else(|| malformed(format_args!("{} is not a cell such as R1C2", excerpt(name))))
}

/// The two numbers in such a name, as they are written.
fn numbers(name: &str, radix: u32) -> Option<(usize, usize)> {
    let number = |text| usize::from_str_radix(text, radix).ok();
    let numbers = name.strip_prefix(['R', 'r'])?;
    // `C` is a digit too, and a row has at least one.
    let (row, column) = numbers.split_at(1 + numbers.get(1..)?.find(['C', 'c'])?);
    number(row).zip(number(&column[1..]))
}
