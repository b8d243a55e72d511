//! A step in words: its technique, the reason, and what to do.
//!
//! The reasons for singles, intersections, subsets, fish and chains are here. The search for any other
//! technique writes the reason when it makes the step.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter, Write};

use super::outline::{self, Outline};
use super::step::{Area, Step};
use super::technique::Technique::*;
use crate::sudoku::model::rules::CellName;
use crate::sudoku::{House, Placement};

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.technique.title())?;
        if let Some(variant) = self.variant {
            write!(f, " type {variant}")?;
        }
        f.write_str(": ")?;
        if let Some(placed) = self.placement {
            let (value, cell) = (self.symbol(placed.value), CellName(placed.cell()));
            // Most steps are singles, so their words are written without building any list.
            match (self.technique, &self.areas[..]) {
                (FullHouse, [house]) => write!(f, "{cell} is the last empty cell of {house}"),
                (HiddenSingle, [house]) => write!(f, "in {house}, {value} fits only in {cell}"),
                (NakedSingle, _) => write!(f, "{value} is the only candidate left in {cell}"),
                _ => self.explain(f),
            }?;
            write!(f, "; place {value} in {cell}.")?;
        } else {
            self.explain(f)?;
            write!(f, "; remove {}.", self.removals_in_words())?;
        }
        if f.alternate() {
            Outline::default().write(self, 1, f)?;
        }
        Ok(())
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
            Self::Named(kind, first) => write!(f, "the {kind} {}", CellName(first)),
        }
    }
}

impl Step {
    fn symbol(&self, value: u8) -> char {
        self.alphabet.unwrap_or_default().symbol(value)
    }

    /// Writes why the step holds, unless it is a single.
    fn explain(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cells = all(self.cells.iter().map(|&at| CellName(at)));
        let house = all(&self.areas);
        let values = all(self.values.iter().map(|value| self.symbol(value)));
        if let ([first, rest @ ..], "") = (&self.chain[..], &self.reason[..]) {
            let ending = match rest.last() == Some(first) {
                true => " again, so these are all true or all false",
                false => ", a contradiction",
            };
            return write!(f, "if {first}, then {}{ending}", all(rest));
        }
        match self.technique {
            CagePointing => write!(f, "{}, must hold {values} in {house}", self.reason),
            _ if !self.reason.is_empty() => f.write_str(&self.reason),
            _ if !self.branches.is_empty() => f.write_str(&outline::summary(self)),
            NakedPair | NakedTriple | NakedQuad => {
                write!(f, "in {house}, {cells} must hold {values} between them")
            }
            HiddenPair | HiddenTriple | HiddenQuad | DirectHiddenPair | DirectHiddenTriple => {
                write!(f, "in {house}, {values} fit only in {cells}")?;
                let mut placed = self.placement.iter().map(|at| at.value);
                placed.try_for_each(|value| write!(f, ", which leaves one place there for {value}"))
            }
            DirectPointing | DirectClaiming => {
                let lock = confinement(&values, &self.areas[..2], &cells);
                write!(f, "{lock}, which leaves it one place in {}", self.areas[2])
            }
            _ => f.write_str(&confinement(&values, &self.areas, &cells)),
        }
    }

    /// The removals, grouped by their values, or by their cells if that takes fewer clauses.
    fn removals_in_words(&self) -> String {
        let cell = |at: &Placement| CellName(at.cell()).to_string();
        let words = |at: &Placement| [self.symbol(at.value).into(), cell(at)];
        let mut clauses = merge(merge(self.removals.iter().map(words).collect(), 0), 1);
        if clauses.len() > 1 {
            let mut removals = self.removals.clone();
            removals.sort_unstable();
            let by_cell = merge(merge(removals.iter().map(words).collect(), 1), 0);
            clauses = core::cmp::min_by_key(clauses, by_cell, Vec::len);
        }
        let clauses = Vec::from_iter(clauses.iter().map(|clause| clause.join(" from ")));
        clauses.join(", and ")
    }
}

/// Joins the `pairs` that agree at the index `key`. With a key of 1, `[1, a]` and `[2, a]` become
/// `[1 and 2, a]`.
fn merge(mut pairs: Vec<[String; 2]>, key: usize) -> Vec<[String; 2]> {
    let mut merged = Vec::new();
    while let Some(mut joined) = pairs.first().cloned() {
        let alike = pairs.extract_if(.., |pair| pair[key] == joined[key]);
        joined[1 - key] = all(alike.map(|pair| pair[1 - key].clone()));
        merged.push(joined);
    }
    merged
}

/// The reason for an intersection or a fish: in the first half of `areas`, `value` has only these
/// `cells`, and they lie in the second half.
pub fn confinement(value: &str, areas: &[Area], cells: &str) -> String {
    let (bases, covers) = areas.split_at(areas.len() / 2);
    let (bases, covers) = (plural(bases), plural(covers));
    format!("in {bases}, {value} fits only in {covers} ({cells})")
}

/// Houses of one kind, as `row 2` or `rows 2, 6 and 7`.
fn plural(areas: &[Area]) -> String {
    let numbers = all(areas.iter().filter_map(|area| match area {
        Area::Numbered(House::Row(at) | House::Column(at) | House::Box(at)) => Some(at + 1),
        Area::Named(..) => None,
    }));
    match areas {
        [Area::Numbered(House::Row(_)), _, ..] => format!("rows {numbers}"),
        [Area::Numbered(House::Column(_)), _, ..] => format!("columns {numbers}"),
        [Area::Numbered(House::Box(_)), _, ..] => format!("boxes {numbers}"),
        _ => all(areas),
    }
}

/// The items as `a, b and c`.
pub fn all(items: impl IntoIterator<Item: Display>) -> String {
    list(items, " and ")
}

/// The items as `a, b or c`.
pub fn any(items: impl IntoIterator<Item: Display>) -> String {
    list(items, " or ")
}

fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let (mut text, mut items) = (String::new(), items.into_iter().peekable());
    while let Some(item) = items.next() {
        if !text.is_empty() {
            text += items.peek().map_or(conjunction, |_| ", ");
        }
        // Writing to a string cannot fail.
        let _ = write!(text, "{item}");
    }
    text
}
