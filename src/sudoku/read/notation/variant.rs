//! What the notations share: the names of rules, the making of shapes, and the words of errors.
//!
//! An error has no line yet. It gets that of its record.

use alloc::vec::Vec;
use core::fmt::Display;

use crate::sudoku::read::common::{Context, ErrorKind, ReadError, Result, Token, excerpt};
use crate::sudoku::{Rule, Shape};

/// A row and a column, from 0.
pub type Cell = (usize, usize);
pub type Cells = Result<Vec<Token>>;
pub type Rules = Result<Vec<Rule>>;

/// What a rule is made from.
pub enum Form {
    /// It holds everywhere.
    Switch(Rule),
    Cells(fn(Vec<Cell>) -> Rule),
    /// Cells and a number.
    Clue(fn(Vec<Cell>, u32) -> Rule),
    Pair(fn([Cell; 2]) -> Rule),
    /// Cells and the values that they must hold.
    Values(fn(Vec<Cell>, Vec<u8>) -> Rule),
}

/// The rule that has this `name` in Interactive Sudoku Solver, whose names begin with a capital, or
/// in f-puzzles.
pub fn form(name: &str) -> Option<Form> {
    Some(match name {
        "StrictKropki" => Form::Switch(Rule::AllDotsGiven),
        "StrictXV" => Form::Switch(Rule::AllXvGiven),
        "AntiKnight" | "antiknight" => Form::Switch(Rule::AntiKnight),
        "AntiKing" | "antiking" => Form::Switch(Rule::AntiKing),
        "AntiConsecutive" | "nonconsecutive" => Form::Switch(Rule::NonConsecutive),
        "DisjointSets" | "disjointgroups" => Form::Switch(Rule::DisjointGroups),
        "AllDifferent" | "extraregion" => Form::Cells(|cells| cage(cells, 0)),
        "Thermo" | "thermometer" => Form::Cells(|cells| Rule::Thermo { cells }),
        "Arrow" | "arrow" => Form::Cells(|cells| Rule::Arrow { cells }),
        "Renban" | "renban" => Form::Cells(|cells| Rule::Renban { cells }),
        "Palindrome" | "palindrome" => Form::Cells(|cells| Rule::Palindrome { cells }),
        "Between" | "betweenline" => Form::Cells(|cells| Rule::Between { cells }),
        "RegionSumLine" | "regionsumline" => Form::Cells(|cells| Rule::RegionSum { cells }),
        "Entropic" | "entropicline" => Form::Cells(|cells| Rule::Entropic { cells }),
        "Modular" | "modularline" => Form::Cells(|cells| Rule::Modular { cells }),
        "odd" => Form::Cells(|cells| Rule::Odd { cells }),
        "even" => Form::Cells(|cells| Rule::Even { cells }),
        "Cage" | "killercage" => Form::Clue(cage),
        "Whisper" | "whispers" => Form::Clue(whisper),
        "Sum" | "littlekillersum" => Form::Clue(|cells, sum| Rule::Sum { cells, sum }),
        "LittleKiller" => form("Sum")?,
        "Sandwich" | "sandwichsum" => Form::Clue(|cells, sum| Rule::Sandwich { cells, sum }),
        "XSum" | "xsum" => Form::Clue(|cells, sum| Rule::XSum { cells, sum }),
        "Skyscraper" | "skyscraper" => Form::Clue(|cells, count| Rule::Skyscraper { cells, count }),
        "WhiteDot" | "difference" => Form::Pair(|cells| Rule::WhiteDot { cells }),
        "BlackDot" | "ratio" => Form::Pair(|cells| Rule::BlackDot { cells }),
        "X" | "xv" => Form::Pair(|cells| Rule::X { cells }),
        "V" => Form::Pair(|cells| Rule::V { cells }),
        "GreaterThan" => Form::Pair(greater),
        "Quad" | "quadruple" => Form::Values(|cells, values| Rule::Quad { cells, values }),
        _ => return None,
    })
}

/// A cage, which has no sum if that is 0.
pub fn cage(cells: Vec<Cell>, sum: u32) -> Rule {
    let sum = (sum > 0).then_some(sum);
    Rule::Cage { cells, sum }
}

fn whisper(cells: Vec<Cell>, difference: u32) -> Rule {
    Rule::Whisper { cells, difference }
}

/// The first of the `pair` is the greater.
pub fn greater(pair: [Cell; 2]) -> Rule {
    Rule::Greater { cells: pair.into() }
}

/// Gives the puzzle `shape`, `rules`, and the falling and rising `diagonals`, of which one alone is
/// a cage with no sum.
pub fn describe(context: &mut Context, mut shape: Shape, diagonals: [bool; 2], mut rules: Rules) {
    let side = shape.side();
    if diagonals == [true; 2] {
        shape = shape.diagonal();
    } else if let (true, Ok(rules)) = (diagonals != [false; 2], &mut rules) {
        let cell = |row| (row, if diagonals[0] { row } else { side - 1 - row });
        rules.push(cage((0..side).map(cell).collect(), 0));
    }
    context.set_rules(rules);
    // The usual boxes go without saying, so a note or an option may name others.
    if !shape.is_usual()
        && let Some(noted) = (context.shape.replace(shape.clone())).filter(|it| *it != shape)
    {
        (context.caveats).refuse(format!("it has two shapes, {shape} and {noted}"));
    }
}

/// The usual boxes for `side`, or none if it is prime.
pub fn usual_shape(side: usize) -> Result<Shape> {
    (Shape::with_side(side).or_else(|_| Shape::latin_square(side))).map_err(malformed)
}

/// The two numbers in a name such as `R1C2`, which are in `radix`.
pub fn numbers(name: &str, radix: u32) -> Option<Cell> {
    let number = |text| u16::from_str_radix(text, radix).ok().map(usize::from);
    let numbers = name.strip_prefix(['R', 'r'])?;
    // `C` is a digit too, and a row has at least one.
    let (row, column) = numbers.split_at(1 + numbers.get(1..)?.find(['C', 'c'])?);
    number(row).zip(number(&column[1..]))
}

/// The cell that has such a name.
pub fn cell(name: &str, radix: u32) -> Option<Cell> {
    let (row, column) = numbers(name, radix)?;
    row.checked_sub(1).zip(column.checked_sub(1))
}

pub fn malformed(cause: impl Display) -> ReadError {
    ReadError::malformed(0, cause)
}

pub fn stray(part: &str) -> ReadError {
    malformed(format_args!("{} is out of place", excerpt(part)))
}

/// The error for a `rule`, as the file has it, that we lack or cannot make out.
pub fn unsupported(rule: &str) -> ReadError {
    let cause = format!("the rule {} is malformed or not supported", excerpt(rule));
    ReadError::new(0, ErrorKind::UnknownRule, cause)
}
