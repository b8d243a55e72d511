//! All that is known of a record apart from its cells: what the caller says, and what the file does.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Display;

use serde_json::value::RawValue;

use super::caveats::Caveats;
use super::keys::{Key, words};
use super::{ErrorKind, ReadError, Settings, excerpt, json_cause};
use crate::json::Part;
use crate::sudoku::{Alphabet, Rule, Shape};

#[derive(Clone, Default)]
pub(super) struct Context {
    pub settings: Settings,
    pub shape: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    /// All the puzzles that they are for share them.
    pub rules: Option<Arc<[Rule]>>,
    pub title: Option<Arc<str>>,
    pub caveats: Caveats,
    /// Why the record must be refused whatever its cells: a note is wrong, or a rule is unknown.
    pub fault: Option<(ErrorKind, String)>,
}

impl Context {
    /// The same settings, and nothing from the file.
    pub fn fresh(&self) -> Self {
        let mut context = Self::default();
        context.settings.clone_from(&self.settings);
        context
    }

    /// The side, if the file or the caller tells it.
    pub fn side(&self) -> Option<usize> {
        let noted = self.shape.as_ref().map(Shape::side);
        noted.or(self.settings.side())
    }

    pub fn has_notes(&self) -> bool {
        !(self.has_only_prose() && self.caveats.is_empty())
    }

    /// Whether its notes, if it has any, cannot matter to a puzzle that has one solution.
    pub fn has_only_prose(&self) -> bool {
        (self.shape.is_none() && self.alphabet.is_none() && self.rules.is_none())
            && (self.fault.is_none() && self.caveats.has_only_prose())
    }

    /// Whether 81 digits and dots on a line are a classic grid and nothing else.
    pub fn allows_plain(&self) -> bool {
        let settings = &self.settings;
        (!self.has_notes() && self.title.is_none() && !settings.diagonal && !settings.windoku)
            && !settings.wants_rows()
            && matches!(settings.alphabet, None | Some(Alphabet::FromOne))
            && matches!(settings.side, None | Some(9))
            && settings.shape.as_ref().is_none_or(Shape::is_classic)
    }

    /// Takes the `rules` that a file gives, or the reason why they cannot be read.
    pub fn set_rules(&mut self, rules: Result<Vec<Rule>, ReadError>) {
        match rules {
            _ if self.settings.ignores_rules => {}
            Ok(rules) if rules.is_empty() => {}
            Ok(rules) if self.rules.is_none() => self.rules = Some(rules.into()),
            Ok(_) => self.refuse(ErrorKind::Malformed, "it has two lists of rules"),
            Err(fault) => self.refuse(fault.kind(), fault.cause()),
        }
    }

    /// Keeps the first fault.
    pub fn refuse(&mut self, kind: ErrorKind, cause: impl Display) {
        self.fault.get_or_insert_with(|| (kind, format!("{cause}")));
    }

    /// Refuses the record because it is cut off before the value of its `note`.
    pub fn lose(&mut self, note: &str) {
        let cause = format_args!("its {} has no value", excerpt(note));
        self.refuse(ErrorKind::Malformed, cause);
    }

    /// Refuses the record if a key among `parts` has two values, as one could hide a rule.
    pub fn check_keys(&mut self, parts: &[Part]) {
        let keyed = (parts.iter()).filter_map(|(key, value)| Some((key.as_deref()?, value.get())));
        let mut entries = Vec::from_iter(keyed);
        entries.sort_unstable();
        for pair in entries.windows(2) {
            let (key, is_repeated) = (pair[0].0, pair[0].0 == pair[1].0 && pair[0] != pair[1]);
            if is_repeated && key.starts_with(char::is_alphanumeric) && Key::of(key) != Key::Remark
            {
                let cause = format_args!("it has the key {} twice", excerpt(key));
                self.refuse(ErrorKind::Malformed, cause);
            }
        }
    }

    /// Takes the notes of `outer` where this has none of its own.
    pub fn inherit(&mut self, outer: &Self) {
        self.shape = self.shape.take().or_else(|| outer.shape.clone());
        self.rules = self.rules.take().or_else(|| outer.rules.clone());
        self.alphabet = self.alphabet.or(outer.alphabet);
        self.fault = self.fault.take().or_else(|| outer.fault.clone());
        self.caveats.extend(&outer.caveats);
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
            // In other programs' files, `9`, `9x9` and `[9, 9]` are the dimensions of an array.
            let mut sides = words(value).flat_map(|word| word.split('x'));
            let side = sides.next().filter(|side| side.parse::<u8>().is_ok());
            match value.parse() {
                Ok(shape) => self.shape = Some(shape),
                Err(_) if side.is_some() && sides.all(|other| Some(other) == side) => {}
                Err(error) => self.refuse(ErrorKind::Malformed, error),
            }
        } else if is("symbols") {
            self.alphabet = Alphabet::from_name(value);
            if self.alphabet.is_none() {
                let value = excerpt(value);
                let cause = format!("the symbols {value} are not like 1-G, 0-F or A-P");
                self.refuse(ErrorKind::Malformed, cause);
            }
        } else if is("rules") && value.starts_with('[') && value.contains('{') {
            self.set_rules(parse_rules(value));
        } else {
            return false;
        }
        true
    }
}

/// The rules in a JSON `list`, but only one more than a puzzle may have.
fn parse_rules(list: &str) -> Result<Vec<Rule>, ReadError> {
    let fault = |place: &dyn Display, error| {
        let cause = format!("{place}: {}", json_cause(&error));
        // Serde's errors carry only words.
        match cause.ends_with("is not supported") {
            true => ReadError::new(0, ErrorKind::UnknownRule, cause),
            false => ReadError::malformed(0, cause),
        }
    };
    let list: Vec<&RawValue> = serde_json::from_str(list)
        .map_err(|error| fault(&"the rules are not valid JSON", error))?;
    let parse = |(number, rule): (usize, &RawValue)| {
        serde_json::from_str(rule.get()).map_err(|error| fault(&format!("rule {number}"), error))
    };
    (1..=Rule::MAX_RULES + 1).zip(list).map(parse).collect()
}
