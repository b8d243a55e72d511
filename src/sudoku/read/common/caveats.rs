//! What a file says about a puzzle apart from its cells, and whether that can be passed over.
//!
//! Plain text or a number that names no rule is passed over. What names a rule that the puzzle
//! lacks, or lists cells, is refused. Anything else might be a rule, and is a *doubt*. A further rule
//! can only take solutions away, so a doubt is passed over if the puzzle has exactly one without it.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::error::ErrorKind::{AmbiguousShape, Malformed, UnknownRule};
use super::error::{ReadError, Result, excerpt};
use super::keys::{self, Key, is_among, words};
use super::words::{lists_cells, region_map};
use crate::Limits;
use crate::json::{Entry, entries, scalar};
use crate::sudoku::{AutoSolver, Puzzle, Record, SolveError};

/// The deepest nesting of JSON or XML.
pub const DEEPEST: usize = 32;
/// The most caveats of one puzzle, which bounds the work on a document whose puzzles all share them.
const MOST: usize = 64;
/// The most bytes in a title, and in the prose of a puzzle.
const LONGEST_TEXT: usize = 1 << 16;
/// In place of the name of a rule, for what no rule of a puzzle can account for.
pub const UNREAD: &str = "";
/// The names of rules that are everyday words too, as in "Even harder" or "S. King".
const EVERYDAY: &str = "between dot even greater king little odd";

#[derive(PartialEq, Eq)]
pub enum Caveat {
    /// The record is refused whatever its cells, as when a note is wrong.
    Fault(ReadError),
    /// The name of a rule that the puzzle must have, and the field that says so.
    Rule(&'static str, String),
    /// The name of a rule that the puzzle might have, and the field that suggests it.
    Doubt(&'static str, String),
    /// A key and a value that give the size of the boxes.
    Boxes(String, String),
    /// A statement of the rules, which the record keeps.
    Prose(String),
    Title(String),
    /// The file's own solution. It is read only if there is a doubt.
    Solution(String),
}

/// The caveats of a puzzle, which it may share with all the others of a document.
#[derive(Clone, Default)]
pub struct Caveats(Vec<Arc<Caveat>>);

impl Caveats {
    /// Whether nothing here could refuse a puzzle.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|it| matches!(**it, Caveat::Solution(_)))
    }

    pub fn add(&mut self, caveat: impl Into<Arc<Caveat>>) {
        // One such doubt does the work of many, so an object may have any number of unknown lists.
        let is_doubt = |it: &Arc<Caveat>| matches!(**it, Caveat::Doubt(UNREAD, _));
        match caveat.into() {
            it if self.0.contains(&it) || is_doubt(&it) && self.0.iter().any(is_doubt) => {}
            caveat if self.0.len() < MOST => self.0.push(caveat),
            _ => self.0[MOST - 1] = Caveat::Rule(UNREAD, "long list of fields".into()).into(),
        }
    }

    /// Adds those of `other`, such as an object around the puzzle.
    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|caveat| self.add(caveat.clone()));
    }

    /// Refuses the record as malformed.
    pub fn refuse(&mut self, cause: impl core::fmt::Display) {
        self.add(Caveat::Fault(ReadError::malformed(0, cause)));
    }

    /// Records that the field with this `name` might be a rule.
    pub fn doubt(&mut self, name: &str) {
        self.add(Caveat::Doubt(UNREAD, excerpt(name)));
    }

    /// Refuses the record if a key among `entries` has two values, as one could hide a rule.
    pub fn check_keys(&mut self, entries: &[Entry]) {
        let mut sorted = Vec::from_iter(entries);
        sorted.sort_unstable();
        // The elements of a list have no key, and one such as `//` is a comment.
        sorted.retain(|(key, _)| key.starts_with(char::is_alphanumeric));
        let differ = |it: &&[&Entry]| it[0].0 == it[1].0 && it[0] != it[1];
        let mut pairs = sorted.windows(2).filter(differ);
        if let Some(pair) = pairs.find(|it| Key::of(&it[0].0) != Key::Remark) {
            self.refuse(format!("it has the key {} twice", excerpt(&pair[0].0)));
        }
    }

    /// Weighs a field that is not read. Its `value` is text, or a list or object in JSON.
    pub fn field(&mut self, name: &str, value: &str) {
        self.weigh(name, name, value.trim(), 0);
    }

    /// The same for the `json` of a value, which may be the title.
    pub fn json_field(&mut self, name: &str, json: &str) {
        self.field(name, &scalar(json));
        if json.starts_with('"') && is_among("title name", name) {
            self.add(Caveat::Title(scalar(json).into()));
        }
    }

    /// Weighs the `value` under `name`, which lies at some `depth` inside the field `outer`.
    fn weigh(&mut self, outer: &str, name: &str, value: &str, depth: usize) {
        if !value.contains(char::is_alphanumeric) || is_among("null false no none 0", value) {
            return;
        }
        let (key, parts) = (Key::of(name), entries(value));
        let what = || format!("{}: {}", excerpt(outer), excerpt(value));
        let is_list = parts.is_some() || key == Key::Rule("regions");
        let labels = is_list.then(|| String::from_iter(words(value)));
        let map = || region_map(labels.as_deref().unwrap_or(value).as_bytes());
        let is_named = |rule| is_among("true yes 1", value) || is_among("regions jigsaw", rule);
        let caveat = match (key, parts) {
            // The largest solution takes a few thousand bytes.
            (Key::Solution, _) if value.len() < 1 << 14 => Caveat::Solution(value.into()),
            (Key::Solution | Key::State, _) => return,
            (Key::Boxes, _) if value.len() < 16 => Caveat::Boxes(name.into(), value.into()),
            (Key::Remark | Key::Prose, None) => return self.weigh_text(key, outer, value, what),
            _ if map().is_some_and(|shape| shape.boxes().is_some()) => return,
            _ if map().is_some() => Caveat::Rule("jigsaw", what()),
            (Key::Rule(rule), _) if is_named(rule) => Caveat::Rule(rule, what()),
            (Key::Rule(_), _) => Caveat::Rule(UNREAD, what()),
            (_, Some(parts)) if depth < DEEPEST && !parts.iter().any(is_cell) => {
                for (key, part) in &parts {
                    let name = if key.is_empty() { name } else { key };
                    self.weigh(outer, name, &scalar(part), depth + 1);
                }
                return self.doubt(outer);
            }
            (_, None) if !lists_cells(value) => return self.weigh_text(key, outer, value, what),
            _ => Caveat::Rule(UNREAD, what()),
        };
        self.add(caveat);
    }

    /// Weighs `text` under a `key` with this `name`. `what` quotes the two for a message.
    fn weigh_text(&mut self, key: Key, name: &str, text: &str, what: impl Fn() -> String) {
        let is_sentence = keys::is_about_rules(text);
        let is_unclear = match key {
            Key::Prose | Key::Kind | Key::Unknown if is_among("true", text) => true,
            Key::Prose | Key::Kind => !keys::has_only_labels(text),
            Key::Description => words(text).nth(2).is_some() && !keys::has_only_labels(text),
            _ if is_among(keys::MARKS, name) => text.len() >= 16,
            _ => key != Key::Remark && keys::names_cells(text),
        };
        if is_sentence || is_unclear {
            self.doubt(name);
        }
        if key == Key::Prose && is_unclear || is_sentence && !is_among("title name fields", name) {
            return self.add(Caveat::Prose(text.into()));
        }
        let is_marked = || keys::has_word("anti antiking sudoku", text);
        for rule in keys::rules_named(text) {
            match key {
                Key::Prose | Key::Kind => self.add(Caveat::Rule(rule, what())),
                // A title such as "Killer queen" is free text, and a stored puzzle must open whatever it is called.
                Key::Remark => {}
                Key::Description if is_among(EVERYDAY, rule) && !is_marked() => {}
                _ => self.add(Caveat::Doubt(rule, what())),
            }
        }
    }

    /// Gives `record` its title and prose, or refuses it unless all the rest can be passed over.
    /// The error has no line.
    pub fn apply(&self, mut record: Record, ignores_rules: bool) -> Result<Record> {
        let refuse = |kind, cause: &str| Err(ReadError::new(0, kind, cause));
        let (puzzle, mut doubt, mut own_solution) = (&record.puzzle, None, "");
        let (mut title, mut prose) = (None, Vec::new());
        for caveat in &self.0 {
            match &**caveat {
                Caveat::Fault(error) => return Err(error.clone()),
                Caveat::Title(text) => title = title.or(Some(text)),
                _ if ignores_rules => {}
                Caveat::Boxes(name, value) if !keys::has_boxes(puzzle, name, value) => {
                    return refuse(AmbiguousShape, &format!("its {name:?} names other boxes"));
                }
                Caveat::Rule(rule, what) if !keys::has_rule(puzzle, rule) => {
                    let shape = is_among(keys::SHAPES, rule).then_some(AmbiguousShape);
                    let kind = shape.unwrap_or(UnknownRule);
                    return refuse(kind, &format!("its {what} is a rule that is not read"));
                }
                Caveat::Doubt(rule, what) if !keys::has_rule(puzzle, rule) => doubt = Some(what),
                Caveat::Prose(text) => prose.push(&**text),
                Caveat::Solution(text) if text.len() >= 16 => own_solution = text,
                _ => {}
            }
        }
        let length: usize = prose.iter().map(|text| text.len()).sum();
        if length.max(title.map_or(0, String::len)) > LONGEST_TEXT {
            let cause = "its title or prose is longer than the limit of 64 KiB";
            return refuse(Malformed, cause);
        }
        (record.title, record.ruleset) = (title.cloned(), (length > 0).then(|| prose.join("\n")));
        let Some(what) = doubt else { return Ok(record) };
        let outcome = match solve(&record.puzzle) {
            Ok(solution) if agrees(own_solution, solution.values(), &record) => return Ok(record),
            Ok(_) => "has a solution other than the file's own",
            Err(SolveError::MultipleSolutions) => "has more than one solution",
            Err(SolveError::Stopped(_)) => "takes too long to prove that it has one solution",
            Err(_) => "has no solution",
        };
        let cause = format!("its {what} may hold a rule, and without it the puzzle {outcome}");
        refuse(UnknownRule, &cause)
    }
}

/// The one solution of `puzzle`, if a bounded search can prove that it has no other. A large puzzle
/// gets fewer steps, as each costs more.
pub fn solve(puzzle: &Puzzle) -> core::result::Result<Puzzle, SolveError> {
    let steps = 3_000_000 / if puzzle.shape().side() > 9 { 10 } else { 1 };
    (AutoSolver::new().limits(Limits::new().steps(steps))).solve(puzzle)
}

/// Whether the file's `own` solution of `record`, in numbers or in symbols, is `solution`. Text that
/// lacks a value for each cell, such as a date, is no solution and contradicts none.
fn agrees(own: &str, solution: &[u8], record: &Record) -> bool {
    let numbers = Vec::<u8>::from_iter(words(own).flat_map(str::parse));
    let symbols = Vec::from_iter(own.chars().filter_map(|c| record.alphabet.value(c)));
    numbers == solution
        || symbols == solution
        || ![numbers.len(), symbols.len()].contains(&solution.len())
}

/// Whether an entry of a list or object stands for cells, as `[0,1]`, `"r1c2"` and `"row":0` do.
fn is_cell((key, json): &Entry) -> bool {
    let is_pair = key.is_empty() && serde_json::from_str::<[u8; 2]>(json).is_ok();
    let is_named = is_among("cell row", key) || is_among("cells", key) && json.starts_with('[');
    is_pair || is_named || keys::is_cell_name(&scalar(json))
}
