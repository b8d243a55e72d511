//! All that is known of a record apart from its cells: what the caller says, and what the file does.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::caveats::{Caveat, Caveats};
use super::error::{ErrorKind, ReadError, Result, json_cause};
use super::keys::words;
use crate::json::entries;
use crate::sudoku::{Alphabet, Rule, Shape};

/// A kind of input, for when the content should not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PuzzleFormat {
    /// A puzzle on every line but comments and empty ones; of several on a line, the first.
    Line,
    /// Grids with a row on each line, and no pencil marks.
    Grid,
    /// Grids in which a cell of several symbols lists its pencil marks.
    Pencilmarks,
    /// Fields between commas, semicolons or tabs: a puzzle or a row of a grid on each line.
    Csv,
    /// JSON values, one after another.
    Json,
    /// An XML document.
    Xml,
}

/// What the caller has said about the input.
#[derive(Clone, Default)]
pub struct Settings {
    pub format: Option<PuzzleFormat>,
    pub side: Option<usize>,
    pub shape: Option<Shape>,
    pub diagonal: bool,
    pub windoku: bool,
    pub alphabet: Option<Alphabet>,
    pub ignores_rules: bool,
}

/// The caller's settings, and the *notes*: what the file has said about the next puzzle.
#[derive(Clone, Default)]
pub struct Context {
    pub settings: Settings,
    pub shape: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    /// All the puzzles that they are for share them.
    pub rules: Option<Arc<[Rule]>>,
    pub caveats: Caveats,
}

impl Context {
    /// The side, if the file or the caller tells it.
    pub fn side(&self) -> Option<usize> {
        let shape = self.shape.as_ref().or(self.settings.shape.as_ref());
        shape.map(Shape::side).or(self.settings.side)
    }

    /// The alphabet, if the file or the caller tells it.
    pub fn told_alphabet(&self) -> Option<Alphabet> {
        self.alphabet.or(self.settings.alphabet)
    }

    /// Whether the caller has said that every line of cells is a row of a grid.
    pub fn wants_rows(&self) -> bool {
        use PuzzleFormat::{Grid, Pencilmarks};
        matches!(self.settings.format, Some(Grid | Pencilmarks))
    }

    /// Whether the caller has said that every line is a record.
    pub fn wants_lines(&self) -> bool {
        self.settings.format == Some(PuzzleFormat::Line)
    }

    /// Whether the file has given a shape, an alphabet or rules.
    pub fn describes_puzzle(&self) -> bool {
        self.shape.is_some() || self.alphabet.is_some() || self.rules.is_some()
    }

    pub fn has_notes(&self) -> bool {
        self.describes_puzzle() || !self.caveats.is_empty()
    }

    pub fn drop_notes(&mut self) {
        (self.shape, self.alphabet, self.rules) = (None, None, None);
        self.caveats = Caveats::default();
    }

    /// Takes the `rules` that a file gives, or the reason why they cannot be read.
    pub fn set_rules(&mut self, rules: Result<Vec<Rule>>) {
        match rules {
            _ if self.settings.ignores_rules => {}
            Ok(rules) if rules.is_empty() => {}
            Ok(rules) if self.rules.is_none() => self.rules = Some(rules.into()),
            Ok(_) => self.caveats.refuse("it has two lists of rules"),
            Err(error) => self.caveats.add(Caveat::Fault(error)),
        }
    }

    /// Reads or weighs the `value` under `name`.
    pub fn field(&mut self, name: &str, value: &str) {
        if !self.note(name, value.trim()) {
            self.caveats.field(name, value);
        }
    }

    /// Reads `value` if it is our own `shape`, `symbols` or list of `rules`. False if it is not.
    pub fn note(&mut self, name: &str, value: &str) -> bool {
        let is = |known: &str| name.eq_ignore_ascii_case(known) && !value.is_empty();
        if is("shape") {
            match value.parse() {
                Ok(shape) => self.shape = Some(shape),
                Err(_) if is_array_size(value) => {}
                Err(error) => self.caveats.refuse(error),
            }
        } else if is("symbols") {
            match Alphabet::from_name(value) {
                Some(alphabet) => self.alphabet = Some(alphabet),
                None => self.caveats.refuse("symbols are like 1-G, 0-F or A-P"),
            }
        } else if is("rules") && value.starts_with('[') && value.contains('{') {
            self.set_rules(parse_rules(value));
        } else {
            return false;
        }
        true
    }
}

/// Whether a `shape` is that of a square array in another program: `9`, `9x9` or `[9, 9]`.
fn is_array_size(shape: &str) -> bool {
    let mut sides = words(shape).flat_map(|word| word.split('x'));
    let first = sides.next().unwrap_or_default();
    first.parse::<u8>().is_ok() && sides.all(|side| side == first)
}

/// The rules in a JSON `list`, but only one more than a puzzle may have.
fn parse_rules(list: &str) -> Result<Vec<Rule>> {
    let list = entries(list).ok_or(ReadError::malformed(0, "the rules are not valid JSON"))?;
    let fault = |number, error| match format!("rule {number}: {}", json_cause(&error)) {
        // Serde's errors carry only words.
        it if it.ends_with("not supported") => ReadError::new(0, ErrorKind::UnknownRule, it),
        cause => ReadError::malformed(0, cause),
    };
    let parse = |(number, (_, rule))| serde_json::from_str(rule).map_err(|it| fault(number, it));
    (1..=Rule::MAX_RULES + 1).zip(list).map(parse).collect()
}
