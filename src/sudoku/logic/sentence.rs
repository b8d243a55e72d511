//! A step in words: its technique, the reason, and what to do.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::candidate::{CandidateSet, Statement};
use super::geometry::{CellSet, Unit, UnitSet};
use super::step::{Effect, Escape, Pattern, Reason};
use super::{Step, Technique, Techniques, outline, players};
use crate::sudoku::{Digit, DigitSet, House};

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.technique.title())?;
        if let Some(variant) = self.variant() {
            write!(f, " type {variant}")?;
        }
        f.write_str(": ")?;
        reason(self, f)?;
        match &self.effect {
            Effect::Place(candidate) => write!(f, "; place {candidate}."),
            Effect::Remove(candidates) => removal(candidates, f),
        }?;
        match f.alternate() {
            true => outline::write(self, f),
            false => Ok(()),
        }
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Step({} {self})", self.rating)
    }
}

fn reason(step: &Step, f: &mut Formatter<'_>) -> fmt::Result {
    let pattern = step.pattern;
    let (cells, digits) = (&all(pattern.cells), &all(pattern.digits.iter()));
    match &step.reason {
        Reason::Naked(None) => subset(step.technique, cells, digits, &"", f),
        &(Reason::LastCell(unit) | Reason::Naked(Some(unit)) | Reason::Hidden(unit)) => {
            subset(step.technique, cells, digits, &unit.house(), f)?;
            match step.placement().filter(|_| pattern.cells.has_several()) {
                Some(placed) => write!(f, ", which leaves one place there for {}", placed.digit),
                None => Ok(()),
            }
        }
        &Reason::Confined {
            bases,
            covers,
            then,
        } => {
            confined(cells, digits, &houses(bases), &houses(covers), f)?;
            match then {
                Some(unit) => write!(f, ", which leaves it one place in {}", unit.house()),
                None => Ok(()),
            }
        }
        &Reason::Wing { pivot, holders } => {
            let removed: DigitSet = step.removals().map(|removal| removal.digit).collect();
            let choices = match holders.contains(pivot) {
                true => pattern.digits,
                false => pattern.digits - removed,
            };
            let (choices, removed) = (any(choices.iter()), all(removed.iter()));
            write!(
                f,
                "whether {pivot} is {choices}, {} is {removed}",
                any(holders)
            )
        }
        Reason::Deadly(exits, escape) => deadly(step, **exits, *escape, f),
        Reason::Tree(branches, unit) => outline::gist(branches, *unit, f),
        &Reason::Aligned(witnesses) => {
            let (removed, witnesses) = (any(step.removals()), any(witnesses));
            write!(f, "every way to fill {cells} that has {removed} ")?;
            write!(f, "either clashes or leaves no digit for {witnesses}")
        }
        Reason::Chain(_) if Techniques::PLAYERS.contains(step.technique) => {
            players::describe_chain(step, f)
        }
        Reason::Chain(statements) => chain(statements, f),
        Reason::Figure(figure) => figure.describe(step, f),
    }
}

/// The reason for a subset, or for a single, on a grid of any shape.
pub(super) fn subset(
    technique: Technique,
    cells: &dyn Display,
    digits: &dyn Display,
    house: &dyn Display,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    use Technique::*;
    match technique {
        FullHouse => write!(f, "{cells} is the last empty cell of {house}"),
        NakedSingle => write!(f, "{digits} is the only candidate left in {cells}"),
        HiddenSingle => write!(f, "in {house}, {digits} fits only in {cells}"),
        NakedPair | NakedTriple | NakedQuad => {
            write!(f, "in {house}, {cells} must hold {digits} between them")
        }
        _ => write!(f, "in {house}, {digits} fit only in {cells}"),
    }
}

/// The reason for an intersection or a fish, on a grid of any shape.
pub(super) fn confined(
    cells: &dyn Display,
    digit: &dyn Display,
    bases: &str,
    covers: &str,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    write!(f, "in {bases}, {digit} fits only in {covers} ({cells})")
}

fn deadly(step: &Step, exits: Pattern, escape: Escape, f: &mut Formatter<'_>) -> fmt::Result {
    let (exits, extras) = (any(exits.cells), any(exits.digits.iter()));
    if step.technique == Technique::Bug {
        f.write_str("two candidates in each cell and two places for each digit ")?;
        f.write_str("never give just one solution")?;
    } else {
        let (cells, digits) = (all(step.pattern.cells), all(step.pattern.digits.iter()));
        write!(
            f,
            "if {cells} held only {digits}, those could be swapped for a second solution"
        )?;
    }
    write!(f, ", so {exits} is {extras}")?;
    match escape {
        Escape::OneCell | Escape::OneDigit => Ok(()),
        Escape::Naked(units, subset) => {
            let (cells, digits) = (all(subset.cells), all(subset.digits.iter()));
            let houses = all(units.iter().map(Unit::house));
            write!(f, ", and with {cells} it uses up {digits} in {houses}")
        }
        Escape::Hidden(unit, subset) => {
            let (cells, digits) = (all(subset.cells), all(subset.digits.iter()));
            write!(
                f,
                ", and in {}, {digits} need the other one and {cells}",
                unit.house()
            )
        }
        Escape::Locked(unit, digit) => {
            let (digit, house) = (all(digit.iter()), unit.house());
            write!(
                f,
                ", and the other is {digit}, which fits nowhere else in {house}"
            )
        }
    }
}

fn chain(statements: &[Statement], f: &mut Formatter<'_>) -> fmt::Result {
    let Some((first, rest)) = statements.split_first() else {
        return Ok(());
    };
    write!(f, "if {first}, then {}", all(rest.iter()))?;
    f.write_str(match rest.last() == Some(first) {
        true => " again, so these are all true or all false",
        false => ", a contradiction",
    })
}

/// Groups the removals by their digits or by their cells, whichever takes fewer clauses.
fn removal(candidates: &CandidateSet, f: &mut Formatter<'_>) -> fmt::Result {
    let (mut by_digit, mut by_cell) = (Vec::new(), Vec::new());
    for digit in Digit::all().filter(|&digit| !candidates[digit].is_empty()) {
        by_digit.push([digit.to_string(), all(candidates[digit]).to_string()]);
    }
    for cell in CellSet::from_iter(candidates.iter().map(|candidate| candidate.cell)) {
        let lost = Digit::all().filter(|&digit| candidates[digit].contains(cell));
        by_cell.push([cell.to_string(), all(lost).to_string()]);
    }
    let (by_digit, mut by_cell) = (merge(&by_digit), merge(&by_cell));
    if by_digit.len() <= by_cell.len() {
        return remove(&by_digit, f);
    }
    by_cell.iter_mut().for_each(|clause| clause.reverse());
    remove(&by_cell, f)
}

/// Makes one of the `pairs` that end alike: `[1, a]` and `[2, a]` give `[1 and 2, a]`.
pub(super) fn merge(pairs: &[[String; 2]]) -> Vec<[String; 2]> {
    let mut merged: Vec<[String; 2]> = Vec::new();
    for [_, end] in pairs {
        if merged.iter().all(|pair| pair[1] != *end) {
            let alike = pairs.iter().filter(|pair| pair[1] == *end);
            merged.push([all(alike.map(|pair| &pair[0])).to_string(), end.clone()]);
        }
    }
    merged
}

/// Ends a sentence with `clauses`, each some digits and the cells that lose them.
pub(super) fn remove(clauses: &[[String; 2]], f: &mut Formatter<'_>) -> fmt::Result {
    for (nth, [digits, cells]) in clauses.iter().enumerate() {
        let lead = if nth == 0 { "; remove" } else { ", and" };
        write!(f, "{lead} {digits} from {cells}")?;
    }
    f.write_str(".")
}

/// Units of one kind, as `row 2` or `rows 2, 6 and 7`.
pub(super) fn houses(units: UnitSet) -> String {
    let numbers = all(units.iter().map(|unit| unit.index() % 9 + 1));
    let mut units = units.iter();
    match (units.next().map(Unit::house), units.next()) {
        (Some(house), None) => house.to_string(),
        (Some(House::Row(_)), _) => format!("rows {numbers}"),
        (Some(House::Column(_)), _) => format!("columns {numbers}"),
        _ => format!("boxes {numbers}"),
    }
}

/// Prints as `a, b and c`.
pub(super) fn all<I>(items: I) -> List<I> {
    List(items, " and ")
}

/// Prints as `a, b or c`.
pub(super) fn any<I>(items: I) -> List<I> {
    List(items, " or ")
}

pub(super) struct List<I>(I, &'static str);

impl<I: Iterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut left = self.0.clone().count();
        for item in self.0.clone() {
            left -= 1;
            item.fmt(f)?;
            match left {
                0 => {}
                1 => f.write_str(self.1)?,
                _ => f.write_str(", ")?,
            }
        }
        Ok(())
    }
}
