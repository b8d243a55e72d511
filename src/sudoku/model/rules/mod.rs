//! The rules that a puzzle may have beside its houses.
//!
//! [`catalogue`] declares each rule, and states its meaning once, as [`Demand`]s on a few cells. The
//! matrix, the check of a grid and the hints know only those. [`automaton`] has the most general
//! demand, [`sums`] the arithmetic of cages, and [`validate`] refuses the rules that are malformed.

mod automaton;
mod catalogue;
mod demand;
#[cfg(any(feature = "serde", feature = "formats"))]
mod serialize;
pub(crate) mod sums;
mod validate;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use self::automaton::{Automaton, Edge, Layers};
pub use self::catalogue::Rule;
pub(crate) use self::demand::{Demand, Meaning, Pair};
pub use self::validate::RuleError;
pub(super) use self::validate::validate;

/// Declares the enum of rules, and all that follows from the name, form and fields of each.
macro_rules! declare_rules {
    ($(#[$about:meta])* pub enum Rule {$(
        $(#[$doc:meta])* $Kind:ident $({
            $(#[$cells_doc:meta])* $cells:ident: $Cells:ty,
            $($(#[$field_doc:meta])* $field:ident: $Field:ty,)*
        })? = ($name:literal, $form:expr),
    )*}) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {$(
            $(#[$doc])* $Kind $({
                $(#[$cells_doc])* $cells: $Cells,
                $($(#[$field_doc])* $field: $Field,)*
            })?,
        )*}

        impl Rule {
            /// Its `type` in JSON, such as `white-dot`.
            #[must_use]
            pub fn name(&self) -> &'static str {
                match self { $(Self::$Kind { .. } => $name,)* }
            }

            /// The cells that it names. A rule for the whole grid names none.
            #[must_use]
            pub fn cells(&self) -> &[(usize, usize)] {
                match self {
                    $($(Self::$Kind { $cells, .. } => $cells,)?)*
                    _ => &[],
                }
            }

            pub(super) fn form(&self) -> Form {
                match self { $(Self::$Kind { .. } => $form,)* }
            }
        }

        #[cfg(any(feature = "serde", feature = "formats"))]
        impl super::serialize::Keys {
            pub(super) fn of(rule: &Rule) -> Self {
                use super::serialize::Field;
                let mut keys = Self::default();
                match rule {$(
                    Rule::$Kind $({ $cells, $($field),* })? => {$(
                        keys.$cells = $cells.store();
                        $(keys.$field = $field.store();)*
                    )?}
                )*}
                keys
            }

            /// Makes the rule with this `name`, from the keys that it takes out.
            pub(super) fn take_rule(&mut self, name: &str) -> Result<Rule, String> {
                use super::serialize::take;
                Ok(match name {
                    $($name => Rule::$Kind $({
                        $cells: take(&mut self.$cells, stringify!($cells))?,
                        $($field: take(&mut self.$field, stringify!($field))?,)*
                    })?,)*
                    _ => return Err("is not supported".into()),
                })
            }
        }
    };
}
use declare_rules;

impl Rule {
    /// The most rules that a puzzle may have.
    pub(crate) const MAX_RULES: usize = 2_000;
    /// The most cells that a puzzle's rules may name, all told.
    pub(crate) const MAX_CELLS: usize = 5_000;
    /// The most of those cells that may be in sums: arrows, and cages that have one.
    pub(crate) const MAX_SUM_CELLS: usize = 1_250;
    /// The most values that a puzzle's tables and stored automata may hold, all told.
    pub(crate) const MAX_TABLE_VALUES: usize = 1_000_000;

    /// The most states that the automata of a puzzle may have, all told. Each state has a
    /// transition for each value, and each transition may become an option of the matrix.
    pub(crate) fn max_states(side: usize) -> usize {
        500_000 / side.max(1)
    }

    /// Its [`cells`](Self::cells), numbered in reading order.
    pub(crate) fn numbered(&self, side: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        (self.cells().iter()).map(move |&(row, column)| row * side + column)
    }

    /// Its name, its number or values if it has any, and all its cells: `cage of 5: r1c1 r2c2`.
    pub(crate) fn in_full(&self) -> String {
        let mut text = String::from(self.name());
        match self {
            Self::Cage {
                sum: Some(number), ..
            }
            | Self::Whisper {
                difference: number, ..
            }
            | Self::Sum { sum: number, .. }
            | Self::Sandwich { sum: number, .. }
            | Self::XSum { sum: number, .. }
            | Self::Skyscraper { count: number, .. } => text += &format!(" of {number}"),
            Self::Quad { values, .. } => text += &format!(" of {values:?}"),
            _ => {}
        }
        for (nth, &cell) in self.cells().iter().enumerate() {
            text += &format!("{} {}", if nth == 0 { ":" } else { "" }, CellName(cell));
        }
        text
    }

    /// Whether each of its cells can be reached from the first through their sides.
    pub(crate) fn is_connected(&self) -> bool {
        let mut rest = self.cells().to_vec();
        let mut reached = Vec::from_iter(rest.pop());
        while let Some((row, column)) = reached.pop() {
            reached.extend(rest.extract_if(.., |next| {
                next.0.abs_diff(row) + next.1.abs_diff(column) == 1
            }));
        }
        rest.is_empty()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells().first() {
            Some(&cell) => write!(f, "{} at {}", self.name(), CellName(cell)),
            None => f.write_str(self.name()),
        }
    }
}

/// A row and a column from 0, which print from 1: `r1c1`.
#[derive(Clone, Copy)]
pub(crate) struct CellName(pub (usize, usize));

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            // Naming cells is much of the work of an explanation, and this is quicker than formatting.
            (row @ ..9, column @ ..9) => {
                let name = [b'r', b'1' + row as u8, b'c', b'1' + column as u8];
                f.write_str(str::from_utf8(&name).map_err(|_| fmt::Error)?)
            }
            (row, column) => write!(f, "r{}c{}", row as u128 + 1, column as u128 + 1),
        }
    }
}

/// The cells from `first` to the edge of the grid, each a `step` down and right of the one before.
pub(crate) fn ray(
    first: (usize, usize),
    step: (isize, isize),
    side: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let next = move |&(row, column): &(usize, usize)| {
        (row.checked_add_signed(step.0)).zip(column.checked_add_signed(step.1))
    };
    core::iter::successors(Some(first), next).take_while(move |cell| cell.0.max(cell.1) < side)
}
