//! A step in words: its technique, the reason, and what to do.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::candidate::Statement;
use super::geometry::Unit;
use super::step::{Area, Effect, Escape, Pattern, Reason};
use super::{Step, Technique, Techniques, outline, players};
use crate::sudoku::model::rules::CellName;
use crate::sudoku::{Alphabet, House, Placement, ValueSet};

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.technique.title())?;
        if let Some(variant) = self.variant() {
            write!(f, " type {variant}")?;
        }
        f.write_str(": ")?;
        reason(self, f)?;
        match &self.effect {
            &Effect::Place(placed) => write!(f, "; place {}.", self.name(placed)),
            Effect::Remove(_) => removal(self, f),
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

impl Display for Area {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Numbered(house) => house.fmt(f),
            Self::Region(first) => write!(f, "the region of {}", CellName(first)),
            Self::Diagonal(first) => write!(f, "the diagonal from {}", CellName(first)),
            Self::Window(first) => write!(f, "the window at {}", CellName(first)),
        }
    }
}

impl Step {
    fn symbol(&self, value: u8) -> char {
        match &self.reason {
            Reason::Shaped(grounds) => grounds.alphabet.symbol(value),
            _ => Alphabet::FromOne.symbol(value),
        }
    }

    /// As `4 in r3c7`.
    fn name(&self, placed: Placement) -> String {
        format!(
            "{} in {}",
            self.symbol(placed.value),
            CellName(placed.cell())
        )
    }

    /// The values of which it removes some candidate.
    pub(super) fn removed_values(&self) -> ValueSet {
        self.removals().iter().map(|gone| gone.value).collect()
    }
}

fn reason(step: &Step, f: &mut Formatter<'_>) -> fmt::Result {
    match &step.reason {
        Reason::Shaped(grounds) => basic(step, &grounds.premise, f),
        Reason::Subset(_) | Reason::Confined(..) => basic(step, "", f),
        &Reason::Wing { pivot, holders } => {
            let removed = step.removed_values();
            let choices = match holders.contains(pivot) {
                true => step.values(),
                false => step.values() - removed,
            };
            let (choices, holders, removed) =
                (any(choices.iter()), any(holders), all(removed.iter()));
            write!(f, "whether {pivot} is {choices}, {holders} is {removed}")
        }
        Reason::Deadly(exits, escape) => deadly(step, **exits, *escape, f),
        Reason::Tree(branches, unit) => outline::gist(branches, *unit, f),
        &Reason::Aligned(witnesses) => {
            let removed = any(step.removals().iter().map(|&gone| step.name(gone)));
            let (cells, witnesses) = (all(step.pattern.cells), any(witnesses));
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

/// The reason for a technique that every shape has, or for its direct form. A step that rests on a
/// rule has a `premise`.
fn basic(step: &Step, premise: &str, f: &mut Formatter<'_>) -> fmt::Result {
    use Technique::*;
    let (cells, areas) = (step.cells(), step.areas());
    let (cells, house) = (all(cells.iter().copied().map(CellName)), all(areas.iter()));
    let values = all(step.values().iter().map(|value| step.symbol(value)));
    match step.technique {
        Rule | InniesAndOuties => f.write_str(premise),
        CagePointing => write!(f, "{premise}, must hold {values} in {house}"),
        FullHouse => write!(f, "{cells} is the last empty cell of {house}"),
        NakedSingle => write!(f, "{values} is the only candidate left in {cells}"),
        HiddenSingle => write!(f, "in {house}, {values} fits only in {cells}"),
        NakedPair | NakedTriple | NakedQuad => {
            write!(f, "in {house}, {cells} must hold {values} between them")
        }
        HiddenPair | HiddenTriple | HiddenQuad | DirectHiddenPair | DirectHiddenTriple => {
            write!(f, "in {house}, {values} fit only in {cells}")?;
            let placed = step.placement().map(|placed| placed.value);
            placed.map_or(Ok(()), |value| {
                write!(f, ", which leaves one place there for {value}")
            })
        }
        _ => {
            confined(&cells, &values, &areas, f)?;
            let last = areas.last().filter(|_| step.placement().is_some());
            last.map_or(Ok(()), |area| {
                write!(f, ", which leaves it one place in {area}")
            })
        }
    }
}

/// The reason for an intersection or a fish. `areas` are its bases, as many covers, and perhaps one
/// house more.
pub(super) fn confined(
    cells: &dyn Display,
    value: &dyn Display,
    areas: &[Area],
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let size = areas.len() / 2;
    let (bases, covers) = (plural(&areas[..size]), plural(&areas[size..2 * size]));
    write!(f, "in {bases}, {value} fits only in {covers} ({cells})")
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

/// Ends a sentence with the removals, grouped by their values. In a classic puzzle they are grouped
/// by their cells instead, if that takes fewer clauses.
fn removal(step: &Step, f: &mut Formatter<'_>) -> fmt::Result {
    let words = |gone: &Placement| {
        [
            step.symbol(gone.value).into(),
            CellName(gone.cell()).to_string(),
        ]
    };
    let by_value = Vec::from_iter(step.removals().iter().map(words));
    let mut in_reading_order = step.removals().to_vec();
    in_reading_order.sort_unstable();
    let by_cell = Vec::from_iter(in_reading_order.iter().map(words));
    let (by_value, by_cell) = (
        merge(&merge(&by_value, 0), 1),
        merge(&merge(&by_cell, 1), 0),
    );
    let is_by_cell = by_cell.len() < by_value.len() && !matches!(step.reason, Reason::Shaped(_));
    let clauses = if is_by_cell { by_cell } else { by_value };
    for (nth, [values, cells]) in clauses.iter().enumerate() {
        let lead = if nth == 0 { "; remove" } else { ", and" };
        write!(f, "{lead} {values} from {cells}")?;
    }
    f.write_str(".")
}

/// Makes one of the `pairs` that agree at the index `key`. With a key of 1, `[1, a]` and `[2, a]`
/// give `[1 and 2, a]`.
fn merge(pairs: &[[String; 2]], key: usize) -> Vec<[String; 2]> {
    let mut merged: Vec<[String; 2]> = Vec::new();
    for first in pairs {
        if merged.iter().all(|pair| pair[key] != first[key]) {
            let alike = pairs.iter().filter(|pair| pair[key] == first[key]);
            let mut joined = first.clone();
            joined[1 - key] = all(alike.map(|pair| &pair[1 - key])).to_string();
            merged.push(joined);
        }
    }
    merged
}

/// Houses of one kind, as `row 2` or `rows 2, 6 and 7`.
fn plural(areas: &[Area]) -> String {
    let numbers = all(areas.iter().filter_map(|area| match area {
        Area::Numbered(House::Row(at) | House::Column(at) | House::Box(at)) => Some(at + 1),
        _ => None,
    }));
    match areas {
        [Area::Numbered(House::Row(_)), _, ..] => format!("rows {numbers}"),
        [Area::Numbered(House::Column(_)), _, ..] => format!("columns {numbers}"),
        [Area::Numbered(House::Box(_)), _, ..] => format!("boxes {numbers}"),
        _ => all(areas.iter()).to_string(),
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
