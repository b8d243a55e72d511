//! The reasons for players' techniques, in their words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::Figure;
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet};
use crate::sudoku::logic::sentence::{all, any, confined};
use crate::sudoku::logic::step::Pattern;
use crate::sudoku::logic::{Step, Technique};
use crate::sudoku::{Cell, House};

/// The reason for a chain that has a name, and whose ends are one digit.
pub(in super::super) fn chain(step: &Step, f: &mut Formatter<'_>) -> fmt::Result {
    let candidates = Vec::from_iter(step.chain().iter().map(|statement| statement.candidate));
    let cells = Vec::from_iter(candidates.iter().map(|candidate| candidate.cell));
    let (digit, first, last) = (candidates[0].digit, cells[0], cells[cells.len() - 1]);
    let link = |a, b| format!("{} ({a} and {b})", shared(a, b));
    let other = candidates[1].digit;
    match step.technique {
        Technique::Skyscraper | Technique::TwoStringKite => {
            let (a, b) = (cells[1], cells[2]);
            let (one, two) = (link(first, a), link(b, last));
            write!(f, "{digit} has two places in {one} and two in {two}, ")?;
            match step.technique {
                Technique::Skyscraper => write!(f, "with a base in {}, so a top", shared(a, b)),
                _ => write!(f, "tied in {}, so a loose end", Unit::around(a)[0].house()),
            }?;
            write!(f, ", {first} or {last}, is {digit}")
        }
        Technique::WWing => {
            let (pair, link) = (any(step.pattern.digits.iter()), link(cells[2], cells[3]));
            write!(
                f,
                "{first} and {last} are each {pair}, and if both were {other} "
            )?;
            write!(
                f,
                "it would have no place in {link}, so one of them is {digit}"
            )
        }
        Technique::RemotePair => {
            let (cells, pair) = (
                all(cells.iter().step_by(2)),
                all(step.pattern.digits.iter()),
            );
            write!(
                f,
                "{cells} alternate between {pair}, so {first} and {last} hold one each"
            )
        }
        _ => {
            let forced = step.chain().iter().filter(|statement| statement.holds);
            write!(f, "if {first} is not {digit}, then {}, ", all(forced))?;
            write!(f, "so an end, {first} or {last}, is {digit}")
        }
    }
}

impl Figure {
    /// The reason for `step`, whose figure this is.
    pub(in super::super) fn describe(self, step: &Step, f: &mut Formatter<'_>) -> fmt::Result {
        let (whole, digits) = (step.pattern.cells, all(step.pattern.digits.iter()));
        match self {
            Self::FinnedFish { bases, fins, .. } => {
                let body = whole - fins;
                let is_thin = |base: Unit| !(base.cells() & body).has_several();
                let kind = if bases.iter().any(is_thin) {
                    "sashimi "
                } else {
                    ""
                };
                let (plural, one) = if fins.has_several() {
                    ("s", "a")
                } else {
                    ("", "the")
                };
                confined(&all(body), &digits, &step.areas(), f)?;
                write!(f, " and in the fin{plural} {}, ", all(fins))?;
                write!(f, "so either the {kind}fish holds or {one} fin is {digits}")
            }
            Self::EmptyRectangle {
                block,
                near,
                far,
                link,
                end,
            } => {
                let places = all(whole & link.cells());
                let [block, near, far, link] = [block, near, far, link].map(Unit::house);
                write!(f, "in {block}, {digits} fits only in {near} and {far}, ")?;
                write!(f, "and it has two places in {link} ({places}), ")?;
                write!(f, "so either {end} is {digits} or the box has it in {far}")
            }
            Self::Colour { cells, clash } => {
                let (these, those) = (all(cells), all(whole - cells));
                write!(
                    f,
                    "the strong links on {digits} give one colour to {these} "
                )?;
                write!(f, "and the other to {those}, ")?;
                match clash.map(Unit::house) {
                    Some(house) => write!(f, "and the first is twice in {house}, so it is false"),
                    None => write!(f, "and one is true, so no cell that sees both is {digits}"),
                }
            }
            Self::HiddenRectangle { corner, locked } => {
                let (lines, corners) = (all(step.houses()), all(whole));
                let other = all((step.pattern.digits - locked.into()).iter());
                let opposite = all(whole - CellSet::peers(corner) - CellSet::of(corner));
                write!(
                    f,
                    "{opposite} can only be {}, and ",
                    any(step.pattern.digits.iter())
                )?;
                write!(
                    f,
                    "in {lines}, {locked} fits only in the rectangle {corners}, "
                )?;
                write!(
                    f,
                    "so if {corner} were {other}, the corners would hold only {digits}, "
                )?;
                f.write_str("which could be swapped for a second solution")
            }
            Self::AlmostLocked { sets, restricted } => {
                let ([one, two], common) = (sets.map(bracketed), all(restricted.iter()));
                write!(f, "the almost locked sets {one} and {two} ")?;
                if restricted.len() > 1 {
                    write!(f, "are doubly linked by {common}, ")?;
                    return f.write_str("so each holds one of those and all its other digits");
                }
                let removed = step.removed_values();
                write!(
                    f,
                    "cannot both hold {common}, their restricted common digit, "
                )?;
                write!(f, "so one is locked and holds {}", all(removed.iter()))
            }
            Self::SueDeCoq { parts, twice } => {
                let core = parts[0].1.cells & parts[1].1.cells;
                let [line, block] = parts.map(|(unit, Pattern { cells, digits })| {
                    let (cells, digits) = (all(cells - core), all(digits.iter()));
                    format!("{digits} in {} with {cells}", unit.house())
                });
                let size = (parts[0].1.cells | parts[1].1.cells).count();
                write!(f, "{} share {line}, and {block}, ", all(core))?;
                write!(f, "which makes {size} cells for {size} digits")?;
                if !twice.is_empty() {
                    write!(f, " (counting {} in both houses)", all(twice.iter()))?;
                }
                f.write_str(", and none can repeat, so each is used")
            }
        }
    }
}

/// The line that has both cells, or else their box.
fn shared(a: Cell, b: Cell) -> House {
    let UnitSet(units) = CellSet::from_iter([a, b]).common_units();
    Unit::new(units.ilog2() as usize).house()
}

/// As `(r1c6 and r1c7, with 6, 7 and 9)`.
fn bracketed(Pattern { cells, digits }: Pattern) -> String {
    format!("({}, with {})", all(cells), all(digits.iter()))
}
