//! All that is known of a record apart from its cells: what the caller says, and what the file does.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Display;

use serde_json::value::RawValue;

use super::error::{excerpt, json_cause};
use super::names::{Sense, Variant, is_among};
use super::{ErrorKind, Format, Settings};
use crate::sudoku::{Alphabet, Rule, Shape};

/// The most characters of a title that are kept.
const LONGEST_TITLE: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Context {
    pub settings: Settings,
    pub shape: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    /// All the puzzles that they are for share them.
    pub rules: Option<Arc<[Rule]>>,
    pub title: Option<String>,
    /// Why the record must be refused whatever its cells: a note is wrong, or a rule is unknown.
    pub fault: Option<(ErrorKind, String)>,
}

impl Context {
    /// The same settings, and nothing from the file.
    pub fn fresh(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            ..Self::default()
        }
    }

    /// The side, if the file or the caller tells it.
    pub fn side(&self) -> Option<usize> {
        let noted = self.shape.as_ref().map(Shape::side);
        noted.or(self.settings.side())
    }

    pub fn has_notes(&self) -> bool {
        self.shape.is_some()
            || self.alphabet.is_some()
            || self.rules.is_some()
            || self.fault.is_some()
    }

    /// Whether 81 digits and dots on a line are a classic grid and nothing else.
    pub fn allows_plain(&self) -> bool {
        let settings = &self.settings;
        (!self.has_notes() && self.title.is_none() && !settings.diagonal && !settings.windoku)
            && matches!(settings.format, None | Some(Format::Line | Format::Csv))
            && matches!(settings.alphabet, None | Some(Alphabet::FromOne))
            && matches!(settings.side, None | Some(9))
            && settings.shape.as_ref().is_none_or(Shape::is_classic)
    }

    pub fn set_title(&mut self, title: &str) {
        self.title = Some(title.chars().take(LONGEST_TITLE).collect());
    }

    pub fn set_rules(&mut self, rules: Vec<Rule>) {
        if !rules.is_empty() && self.rules.replace(rules.into()).is_some() {
            self.refuse(ErrorKind::Malformed, "it has two lists of rules");
        }
    }

    /// Keeps the first fault, unless a shape could settle that one.
    pub fn refuse(&mut self, kind: ErrorKind, cause: impl Display) {
        if matches!(self.fault, None | Some((ErrorKind::AmbiguousShape, _))) {
            self.fault = Some((kind, format!("{cause}")));
        }
    }

    /// Refuses `what` may be a variant, unless the caller has settled that. Any shape says how a
    /// puzzle differs from the classic one, but only boxes say that nothing else is to count.
    pub fn suspect(&mut self, variant: Variant, what: impl Display) {
        let settings = &self.settings;
        let has_shape = settings.shape.is_some() || settings.diagonal || settings.windoku;
        let has_boxes = settings.shape.as_ref().and_then(Shape::boxes).is_some();
        let (kind, effect) = match variant {
            Variant::Shape | Variant::Unclear if has_shape => return,
            Variant::Rule if has_boxes => return,
            Variant::Shape => (
                ErrorKind::AmbiguousShape,
                "rules other than the classic ones",
            ),
            _ => (
                ErrorKind::UnknownRule,
                "a rule in a form that cannot be read",
            ),
        };
        self.refuse(kind, format_args!("its {what} may give it {effect}"));
    }

    /// Refuses the record because it is cut off before the value of its `note`.
    pub fn lose(&mut self, note: &str) {
        self.refuse(
            ErrorKind::Malformed,
            format_args!("its {} has no value", excerpt(note)),
        );
    }

    /// Takes the notes of `outer` where this has none of its own.
    pub fn inherit(&mut self, outer: &Self) {
        self.shape = self.shape.take().or_else(|| outer.shape.clone());
        self.rules = self.rules.take().or_else(|| outer.rules.clone());
        self.alphabet = self.alphabet.or(outer.alphabet);
        if let Some((kind, cause)) = &outer.fault {
            self.refuse(*kind, cause);
        }
    }

    /// Takes what the `value` under `name` says about the rules and symbols, if anything.
    #[cfg_attr(not(optimized), inline)]
    pub fn field(&mut self, name: &str, value: &str) {
        let value = value.trim();
        let has_objects = value.starts_with('[') && value.contains('{');
        let is_rule_list = has_objects && is_among("rules", name);
        if value == "null" || !value.contains(char::is_alphanumeric) && !is_rule_list {
            return;
        }
        // In other programs' files, these are the dimensions of an array, and a set of glyphs.
        let is_foreign = || {
            value.starts_with(['[', '{'])
                || value == "9x9"
                || value.bytes().all(|byte| byte.is_ascii_digit())
        };
        match name.trim().to_ascii_lowercase().as_str() {
            "shape" | "symbols" if is_foreign() => {}
            "shape" => match value.parse() {
                Ok(shape) => self.shape = Some(shape),
                Err(error) => self.refuse(ErrorKind::Malformed, error),
            },
            "symbols" => match Alphabet::from_range(value) {
                None => {
                    let cause = format!(
                        "the symbols {} are not like 1-G, 0-F or A-P",
                        excerpt(value)
                    );
                    self.refuse(ErrorKind::Malformed, cause);
                }
                alphabet => self.alphabet = alphabet,
            },
            _ if is_rule_list => match parse_rules(value) {
                Ok(rules) => self.set_rules(rules),
                // Serde's errors carry only words.
                Err(cause) if cause.ends_with("is not supported") => {
                    self.refuse(ErrorKind::UnknownRule, cause);
                }
                Err(cause) => self.refuse(ErrorKind::Malformed, cause),
            },
            _ => {
                let has_rules = self.rules.is_some();
                if let Some(variant) = Sense::of(name).and_then(|it| it.variant(value, has_rules)) {
                    self.suspect(
                        variant,
                        format_args!("{}: {}", excerpt(name), excerpt(value)),
                    );
                }
            }
        }
    }
}

/// The rules in a JSON `list`, but only one more than a puzzle may have.
#[cfg_attr(not(optimized), inline)]
fn parse_rules(list: &str) -> Result<Vec<Rule>, String> {
    let list: Vec<&RawValue> = serde_json::from_str(list)
        .map_err(|error| format!("the rules are not valid JSON: {}", json_cause(&error)))?;
    let parse = |(number, rule): (usize, &RawValue)| {
        let rule = serde_json::from_str(rule.get());
        rule.map_err(|error| format!("rule {number}: {}", json_cause(&error)))
    };
    (1..=Rule::MAX_RULES + 1).zip(list).map(parse).collect()
}
