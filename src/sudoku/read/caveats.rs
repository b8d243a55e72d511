//! What a file says about a puzzle beyond what we read from it, and whether that can be passed over.
//!
//! Plain text or a number that names no rule is passed over. What names a rule that the puzzle
//! lacks, or lists cells, is refused. Anything else might be a rule, and is a doubt. A further rule
//! can only take solutions away, so a doubt is passed over if the puzzle has exactly one without it.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde_json::value::RawValue;

use super::keys::{self, Key, is_among, rule_named, words};
use super::notation::iss;
use super::{DEEPEST, ErrorKind, ReadError, Reader, excerpt, guess};
use crate::Limits;
use crate::json::{all_parts, scalar};
use crate::sudoku::{AutoSolver, Puzzle, Record, SolveError};

/// The most steps of search that the reader spends on a puzzle of up to 81 cells. A larger one gets a
/// tenth of them, as its steps cost more.
const EFFORT: u64 = 3_000_000;
/// The most pieces of prose that a puzzle may have.
const MOST_PROSE: usize = 16;
/// In place of the name of a rule, for what no rule of a puzzle can account for.
const UNREAD: &str = "";

/// All the puzzles of a document may share these, so the texts are counted references.
#[derive(Clone, Default)]
pub(super) struct Caveats {
    /// The rules that the file names, each with the field that does so.
    named: Vec<(&'static str, Arc<str>)>,
    /// The keys and values that give the size of the boxes.
    boxes: Vec<Arc<(String, String)>>,
    /// The first field that might be a rule.
    doubt: Option<Arc<str>>,
    pub prose: Vec<Arc<str>>,
    /// The file's own solution. It is read only if there is a doubt.
    solution: Option<Arc<str>>,
}

impl Caveats {
    pub fn is_empty(&self) -> bool {
        self.has_only_prose() && self.doubt.is_none()
    }

    /// Whether all of it can be passed over for a puzzle that has one solution.
    pub fn has_only_prose(&self) -> bool {
        self.named.is_empty() && self.boxes.is_empty()
    }

    /// Records that the field `what` names `rule`.
    pub fn name(&mut self, rule: &'static str, what: impl Into<Arc<str>>) {
        if self.named.iter().all(|&(known, _)| known != rule) {
            self.named.push((rule, what.into()));
        }
    }

    /// Records that the field `what` holds a rule that is not read.
    pub fn refuse(&mut self, what: &str) {
        self.name(UNREAD, what);
    }

    /// Records that the field with this `name` might be a rule.
    pub fn doubt(&mut self, name: &str) {
        self.doubt.get_or_insert_with(|| excerpt(name).into());
    }

    /// Adds those of `other`, such as an object around this one.
    pub fn extend(&mut self, other: &Self) {
        for (rule, what) in &other.named {
            self.name(rule, what.clone());
        }
        for prose in &other.prose {
            self.add_prose(prose.clone());
        }
        self.boxes.extend(other.boxes.iter().take(4).cloned());
        self.doubt = self.doubt.take().or_else(|| other.doubt.clone());
        self.solution = self.solution.take().or_else(|| other.solution.clone());
    }

    fn add_prose(&mut self, prose: Arc<str>) {
        match self.prose.len() {
            MOST_PROSE.. => self.refuse("prose"),
            _ => self.prose.push(prose),
        }
    }

    /// Weighs a field that is not read. Its `value` is text, or a list or object in JSON.
    pub fn field(&mut self, name: &str, value: &str) {
        self.weigh(name, name, value.trim(), 0);
    }

    /// The same for the `json` of a value. Unlike the word, `true` is a switch.
    pub fn json_field(&mut self, name: &str, json: &str) {
        let text = serde_json::from_str(json).map_or(json.into(), scalar);
        self.field(name, &text);
        if json == "true" && matches!(Key::of(name), Key::Unknown | Key::Prose) {
            self.doubt(name);
        }
    }

    /// Weighs the `value` under `name`, which lies at some `depth` inside the field `outer`.
    fn weigh(&mut self, outer: &str, name: &str, value: &str, depth: usize) {
        if !value.contains(char::is_alphanumeric) || is_among("null false no none 0", value) {
            return;
        }
        let (key, parts) = (Key::of(name), all_parts(value));
        let what = || match outer {
            "" => format!("field {}", excerpt(value)),
            _ => format!("{}: {}", excerpt(outer), excerpt(value)),
        };
        let map = || match parts.is_some() || key == Key::Rule("regions") {
            true => guess::region_map(&value.replace(|c: char| !c.is_alphanumeric(), "")),
            false => guess::region_map(value),
        };
        let is_prose = || !is_among("title name", name) && keys::is_about_rules(value);
        match key {
            Key::Solution if value.len() >= 16 => self.solution = Some(value.into()),
            Key::Solution | Key::State => {}
            Key::Remark if parts.is_none() && !is_prose() => {}
            Key::Boxes if value.len() < 16 && value.contains(char::is_numeric) => {
                self.boxes.push(Arc::new((name.into(), value.into())));
            }
            _ if map().is_some_and(|shape| shape.boxes().is_some()) => {}
            _ if map().is_some() => self.name("jigsaw", what()),
            Key::Rule(rule) if is_among("true yes 1", value) => self.name(rule, what()),
            Key::Rule(rule @ ("regions" | "jigsaw")) => self.name(rule, what()),
            Key::Rule(_) => self.refuse(&what()),
            _ => match parts {
                Some(parts) => {
                    self.doubt(outer);
                    for (key, part) in parts.iter().filter(|_| depth < DEEPEST) {
                        let text = scalar(part);
                        if is_cell(key, part) || keys::is_cell_name(&text) {
                            return self.refuse(&what());
                        }
                        self.weigh(outer, key.as_deref().unwrap_or(name), &text, depth + 1);
                    }
                }
                None => self.weigh_text(key, outer, value, what),
            },
        }
    }

    fn weigh_text(&mut self, key: Key, name: &str, text: &str, what: impl Fn() -> String) {
        let labels = "classic standard normal regular sudoku anti non x true";
        let is_label = |word| is_among(labels, word) || rule_named(word).is_some();
        let is_prose = !name.is_empty() && keys::is_about_rules(text) && !lists_cells(text);
        if is_prose || key == Key::Prose && !words(text).all(is_label) {
            self.doubt(name);
            self.add_prose(text.into());
        } else if lists_cells(text) {
            self.refuse(&what());
        } else if matches!(key, Key::Prose | Key::Kind) {
            let diagonal = keys::is_sudoku_x(text).then_some("diagonal");
            let mut previous = "";
            for rule in words(text).filter_map(rule_named).chain(diagonal) {
                // A little killer needs no cages.
                if (previous, rule) != ("little", "killer") {
                    self.name(rule, what());
                }
                previous = rule;
            }
        } else if words(text).any(keys::is_telling) {
            self.doubt(if name.is_empty() { text } else { name });
        }
    }

    /// Refuses `record` unless all of this can be passed over.
    pub fn check(&self, record: &Record) -> Result<(), ReadError> {
        let refuse = |kind, cause: String| Err(ReadError::new(record.line, kind, cause));
        let (puzzle, shape) = (&record.puzzle, ErrorKind::AmbiguousShape);
        for (name, value) in self.boxes.iter().map(|it| &**it) {
            if !keys::has_boxes(puzzle, name, value) {
                return refuse(shape, format!("its {} names other boxes", excerpt(name)));
            }
        }
        for (rule, what) in &self.named {
            let (kind, noun) = match keys::has_shape(puzzle, rule) {
                Some(false) => (shape, "shape"),
                None if !keys::has_rule(puzzle, rule) => (ErrorKind::UnknownRule, "rule"),
                _ => continue,
            };
            let cause = format!("its {what} gives it a {noun} in a form that is not read");
            return refuse(kind, cause);
        }
        let Some(doubt) = &self.doubt else {
            return Ok(());
        };
        let outcome = match solve(&record.puzzle) {
            Ok(solution) if self.agrees_with(&solution, record) => return Ok(()),
            Ok(_) => "has a solution other than the file's own",
            Err(SolveError::MultipleSolutions) => "has more than one solution",
            Err(SolveError::Stopped(_)) => "takes too long to prove that it has one solution",
            Err(_) => "has no solution",
        };
        let cause = format!("its {doubt} may hold a rule, and without it the puzzle {outcome}");
        refuse(ErrorKind::UnknownRule, cause)
    }

    /// Whether the file's own solution of `record`, if it gives one, is `solution`.
    fn agrees_with(&self, solution: &Puzzle, record: &Record) -> bool {
        let text = self.solution.as_deref().unwrap_or_default();
        let reader = Reader::new(text.as_bytes()).shape(solution.shape().clone());
        let mut own = reader.alphabet(record.alphabet).ignore_rules().peekable();
        own.peek().is_none() || own.flatten().any(|own| extends(solution, &own.puzzle))
    }
}

/// The one solution of `puzzle`, if a bounded search can prove that it has no other.
pub(super) fn solve(puzzle: &Puzzle) -> Result<Puzzle, SolveError> {
    let steps = EFFORT / if puzzle.shape().side() > 9 { 10 } else { 1 };
    let mut solver = AutoSolver::new().limits(Limits::new().steps(steps));
    solver.solve(puzzle)
}

/// Whether `puzzle` has every given of `start`, as a solution or a game in progress has.
pub(super) fn extends(puzzle: &Puzzle, start: &Puzzle) -> bool {
    let (givens, values) = (start.values(), puzzle.values());
    let is_kept = |(&given, &value)| given == 0 || given == value;
    givens.len() == values.len() && givens.iter().zip(values).all(is_kept)
}

/// Whether `text` names several cells, or is constraints of Interactive Sudoku Solver.
pub(super) fn lists_cells(text: &str) -> bool {
    let mut cells = words(text).filter(|word| keys::is_cell_name(word));
    cells.nth(1).is_some() || text.split(' ').any(iss::is_string)
}

/// Whether a `part` of a list or object stands for cells, as `[0,1]` and `"row":0` do.
fn is_cell(key: &Option<String>, part: &RawValue) -> bool {
    let is_list = part.get().starts_with('[');
    match key {
        Some(key) => is_among("cell cells row", key) && (key != "cells" || is_list),
        None => is_list && serde_json::from_str::<[u8; 2]>(part.get()).is_ok(),
    }
}
