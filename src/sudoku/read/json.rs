//! Finds the puzzles in one JSON value.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::draft::{Draft, Notes};
use super::row::Row;
use super::sink::Sink;
use super::source::LineIndex;
use super::text::Text;
use super::token::Token;
use super::{ErrorKind, Item, MOST_RECORDS, ReadError, Settings, puzzle_name_rank};
use crate::sudoku::Record;
use crate::sudoku::model::shape::SIDES;

/// The records in `text`, which begins on `line`. There is always at least one, if only an error.
pub(super) fn read(
    text: &str,
    line: u64,
    settings: &Settings,
) -> Result<VecDeque<Item>, ReadError> {
    let mut document = Document {
        text,
        lines: LineIndex::new(text.as_bytes(), line),
        sink: Sink {
            settings: settings.clone(),
            ..Sink::default()
        },
    };
    match serde_json::from_str(text) {
        Ok(value) => document.expect(value, &Notes::default())?,
        Err(error) => {
            let line = line + error.line().saturating_sub(1) as u64;
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            document.refuse(line, format_args!("this is not valid JSON: {cause}"));
        }
    }
    Ok(document.sink.ready)
}

struct Document<'a> {
    text: &'a str,
    lines: LineIndex,
    sink: Sink,
}

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Values stay as text until they are wanted, which keeps their place and takes little memory.
fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

fn is_container(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

/// The text of a string or number; a blank for `null`.
fn scalar(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        text => parse(value).unwrap_or_else(|| text.into()),
    }
}

impl Document<'_> {
    fn line(&self, value: &RawValue) -> u64 {
        self.lines
            .line(value.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn refuse(&mut self, line: u64, cause: impl core::fmt::Display) {
        self.sink
            .ready
            .push_back(Err(ReadError::malformed(line, cause)));
    }

    /// Reads a value that ought to hold puzzles.
    fn expect(&mut self, value: &RawValue, notes: &Notes) -> Result<(), ReadError> {
        let (before, line) = (self.sink.ready.len(), self.line(value));
        if !is_container(value) {
            self.sink.notes = notes.clone();
            Text::embedded(line, &scalar(value), &mut self.sink);
        } else if let Some(list) = parse::<Vec<&RawValue>>(value) {
            self.list(line, &list, notes)?;
        } else if let Some(object) = parse::<Object>(value) {
            self.object(line, &object, notes)?;
        }
        if self.sink.ready.len() == before {
            self.refuse(line, "this JSON value holds no puzzle");
        }
        if self.sink.ready.len() > MOST_RECORDS {
            return Err(ReadError::too_many(line));
        }
        Ok(())
    }

    /// Reads a value that may hold puzzles. If it has no sound one, takes back and returns its error.
    fn attempt(&mut self, value: &RawValue, notes: &Notes) -> Result<Option<Item>, ReadError> {
        let before = self.sink.ready.len();
        self.expect(value, notes)?;
        if self.sink.ready.range(before..).any(Result::is_ok) {
            return Ok(None);
        }
        Ok(self.sink.ready.drain(before..).next())
    }

    fn list(&mut self, line: u64, list: &[&RawValue], notes: &Notes) -> Result<(), ReadError> {
        let is_cell = |value: &&RawValue| !is_container(value) && value.get().len() <= 5;
        if list.iter().filter(|value| is_cell(value)).count() * 2 > list.len() {
            let cells = list.iter().map(|cell| Token::of_word(&scalar(cell)));
            let draft = Draft::from_cells(line, cells, notes.clone());
            self.sink
                .ready
                .push_back(draft.and_then(|draft| draft.resolve(&self.sink.settings)));
            return Ok(());
        }
        let row = |value: &&RawValue| {
            let line = self.line(value);
            if !is_container(value) {
                let text = parse::<String>(value).filter(|text| text.len() < 81)?;
                return Row::parse(line, &text)
                    .filter(|row| row.could_be_row(None) || list.len() == 9);
            }
            let cells =
                parse::<Vec<&RawValue>>(value).filter(|cells| cells.len() <= *SIDES.end())?;
            let flat = cells.iter().filter(|cell| !is_cell(cell)).count() <= 1;
            flat.then(|| Row::of_cells(line, cells.into_iter().map(scalar).collect()))
        };
        if list.len() <= 2 * SIDES.end()
            && let Some(rows) = list.iter().map(row).collect::<Option<Vec<Row>>>()
        {
            self.sink.notes = notes.clone();
            Text::embedded_rows(rows, &mut self.sink);
            return Ok(());
        }
        list.iter().try_for_each(|value| self.expect(value, notes))
    }

    fn object(&mut self, line: u64, object: &Object, outer: &Notes) -> Result<(), ReadError> {
        let get = |name: &str| {
            let mut entries = object.iter();
            entries.find_map(|(key, &value)| key.trim().eq_ignore_ascii_case(name).then_some(value))
        };
        let mut notes = outer.clone();
        for name in ["shape", "symbols", "name", "title"] {
            if let Some(text) = get(name).and_then(parse::<String>) {
                notes.set(name, &text);
            }
        }
        let settings = &self.sink.settings;
        let has_shape = settings.shape.is_some() || settings.diagonal || settings.windoku;
        if let Some(key) = foreign_rules(object).filter(|_| !has_shape && get("shape").is_none()) {
            let cause = format_args!("its {key:?} may give it rules that are not the classic ones");
            let error = ReadError::new(line, ErrorKind::AmbiguousShape, cause);
            self.sink.ready.push_back(Err(error));
            return Ok(());
        }
        let mut entries: Vec<_> = object
            .iter()
            .map(|(key, &value)| (puzzle_name_rank(key), key, value))
            .collect();
        entries.sort_by_key(|&(rank, _, value)| (rank.unwrap_or(usize::MAX), value.get().as_ptr()));

        let (before, mut first_error) = (self.sink.ready.len(), None);
        for (rank, key, value) in entries {
            let key = key.to_ascii_lowercase();
            let is_other = ["solution", "solved", "answer", "marks", "region"]
                .iter()
                .any(|name| key.contains(name));
            match rank {
                Some(_) => match self.attempt(value, &notes)? {
                    None => break,
                    // A broken puzzle is not made good by some other grid beside it.
                    Some(error) if value.get().len() >= 36 => {
                        first_error = Some(error);
                        break;
                    }
                    Some(error) => first_error = first_error.or(Some(error)),
                },
                None if is_other || value.get().len() < 36 => {}
                None => drop(self.attempt(value, &notes)?),
            }
        }
        if self.sink.ready.len() == before {
            self.sink.ready.extend(first_error);
        } else if let Some(marks) = get("marks").and_then(parse::<Vec<String>>)
            && let Some(item) = self.sink.ready.pop_back()
        {
            let mark = |record| {
                with_marks(record, &marks).map_err(|cause| ReadError::malformed(line, cause))
            };
            self.sink.ready.push_back(item.and_then(mark));
        }
        Ok(())
    }
}

/// The key by which another program's object marks a variant, which must not pass for classic.
fn foreign_rules<'a>(object: &'a Object) -> Option<&'a str> {
    const VARIANTS: [&str; 6] = [
        "diagonal",
        "hyper",
        "irregular",
        "jigsaw",
        "killer",
        "windoku",
    ];
    let marks_variant = |key: &str, value: &RawValue| match key {
        "regions" | "cages" => value.get().len() >= 16,
        "type" | "variant" | "kind" | "rules" => {
            let value = value.get().to_ascii_lowercase();
            value == "\"x\"" || VARIANTS.iter().any(|name| value.contains(name))
        }
        _ => VARIANTS.contains(&key) && value.get() == "true",
    };
    let mut entries = object.iter();
    let (key, _) =
        entries.find(|(key, value)| marks_variant(&key.trim().to_ascii_lowercase(), value))?;
    Some(key.trim())
}

fn with_marks(mut record: Record, marks: &[String]) -> Result<Record, String> {
    let set = |marks: &String| {
        marks
            .chars()
            .try_fold(0, |set, symbol| match record.alphabet.value(symbol) {
                Some(value) => Ok(set | 1 << (value - 1)),
                None => Err(alloc::format!("{symbol:?} is not a pencil mark")),
            })
    };
    let marks = marks.iter().map(set).collect::<Result<_, _>>()?;
    let marked = record.puzzle.with_marks(marks);
    record.puzzle = marked.map_err(|error| alloc::format!("in the marks, {error}"))?;
    Ok(record)
}
