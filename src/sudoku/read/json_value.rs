//! Finds the puzzles in one JSON value.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::draft::Context;
use super::guess::{self, Row};
use super::notes::{Notes, means_puzzle, position, puzzle_rank};
use super::source::line_finder;
use super::text::Text;
use super::token::{Token, is_lost, is_plain};
use super::{DEEPEST, Found, Item, MOST_RECORDS, ReadError, Settings};
use crate::sudoku::model::shape::{SIDES, side_of};

/// Parts of the keys whose values are no puzzles, however they look.
const BESIDE_PUZZLES: [&str; 5] = ["solution", "solved", "answer", "marks", "region"];
/// Keys whose values may be empty or short beside puzzles, and are no lost puzzles.
const REMARKS: &str =
    "id name title author source date year version comment comments note notes description";

/// The records of a value, or an error that ends the reading.
type Items = Result<Vec<Item>, ReadError>;

/// The records in the valid JSON `text`, which begins on `line`. There is one at least.
pub(super) fn read(text: &str, line: u64, settings: &Settings) -> Items {
    let line_at = line_finder(text, line);
    let line_of = |value: &RawValue| line_at(value.get().as_ptr().addr() - text.as_ptr().addr());
    let context = Context {
        notes: &Notes::default(),
        settings,
    };
    let place = Place {
        line_of: &line_of,
        context,
        depth: 0,
        is_named: true,
    };
    let value = serde_json::from_str(text).map_err(|error| ReadError::malformed(line, error))?;
    Ok(place.at_least_one(value, place.find(value)?))
}

/// Values stay as text until they are wanted, which keeps their line and takes little memory.
fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

fn is_container(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

fn is_cell(value: &RawValue) -> bool {
    !is_container(value) && value.get().len() <= 5 && !value.get().starts_with(['t', 'f'])
}

/// The text of a string or number; nothing for `null`.
fn scalar(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        text if text.starts_with('"') => parse(value).unwrap_or_else(|| text.into()),
        text => text.into(),
    }
}

/// Whether `value` could be all that is left of a puzzle.
fn is_remnant(value: &RawValue) -> bool {
    let text = scalar(value);
    matches!(value.get(), "null" | "[]")
        || is_lost(&text)
        || value.get().starts_with('"') && text.chars().all(is_plain)
}

/// Where in the document a value is.
#[derive(Clone, Copy)]
struct Place<'a> {
    line_of: &'a dyn Fn(&RawValue) -> u64,
    context: Context<'a>,
    depth: usize,
    /// Its key, or the lack of one, says that it holds puzzles.
    is_named: bool,
}

impl Place<'_> {
    /// The `items` of a value that stands where a record belongs, or else its error.
    fn at_least_one(self, value: &RawValue, mut items: Vec<Item>) -> Vec<Item> {
        let line = (self.line_of)(value);
        if items.is_empty() && is_container(value) {
            items.push(Err(ReadError::malformed(
                line,
                "this JSON value holds no puzzle",
            )));
        } else if items.is_empty() {
            items.push(Err(ReadError::not_a_puzzle(line, &scalar(value))));
        }
        items
    }

    /// The records in `value`, sound or broken. There are none if nothing in it is meant as one.
    fn find(self, value: &RawValue) -> Items {
        let (line, inside) = (
            (self.line_of)(value),
            Self {
                depth: self.depth + 1,
                ..self
            },
        );
        let items = match value.get().as_bytes()[0] {
            b'[' | b'{' if self.depth == DEEPEST => return Err(ReadError::too_deep(line)),
            b'[' => inside.list(line, &parse::<Vec<_>>(value).unwrap_or_default())?,
            b'{' => inside.object(line, parse(value).unwrap_or_default())?,
            _ => {
                let text = scalar(value);
                let is_meant = || guess::is_meant_as_cells(&text);
                // Under a key of any other name, a short string is an id rather than a 4x4.
                let may_be_one = text.len() >= if self.is_named { 16 } else { 34 } || is_meant();
                let items = if may_be_one {
                    Text::embedded(line, &text, self.context)
                } else {
                    Vec::new()
                };
                let is_broken =
                    || self.is_named && text.len() >= 34 && !text.contains(' ') || is_meant();
                if items.iter().any(Result::is_ok) || is_broken() {
                    self.at_least_one(value, items)
                } else {
                    Vec::new()
                }
            }
        };
        if items.len() > MOST_RECORDS {
            Err(ReadError::too_many(line))
        } else {
            Ok(items)
        }
    }

    fn list(self, line: u64, list: &[&RawValue]) -> Items {
        if list.iter().filter(|value| is_cell(value)).count() * 2 > list.len()
            && list.iter().all(|value| value.get().len() < 81)
        {
            let is_meant = list.len() >= 64
                || side_of(list.len()).is_some()
                || self.is_named && list.len() >= 16;
            let cells = list.iter().map(|cell| Token::of_word(&scalar(cell)));
            let item = is_meant.then(|| self.context.puzzle(line, cells));
            return Ok(item
                .into_iter()
                .filter(|item| item.is_ok() || self.is_named || list.len() >= 64)
                .collect());
        }
        let row = |value: &&RawValue| {
            let line = (self.line_of)(value);
            if is_container(value) {
                let cells =
                    parse::<Vec<&RawValue>>(value).filter(|cells| cells.len() <= *SIDES.end())?;
                let is_flat = cells.iter().filter(|cell| !is_cell(cell)).count() <= 1;
                return is_flat.then(|| {
                    Row::of_cells(line, &cells.into_iter().map(scalar).collect::<Vec<_>>())
                });
            }
            let text = parse::<String>(value).filter(|text| text.len() < 81)?;
            let text = if text.len() == list.len() {
                text.replace(' ', ".")
            } else {
                text
            };
            Row::parse(line, &text).filter(|row| row.could_be_row(None) || list.len() == 9)
        };
        if list.len() <= 2 * SIDES.end()
            && let Some(rows) = list.iter().map(row).collect::<Option<Vec<Row>>>()
        {
            let is_meant =
                self.is_named || rows.iter().filter(|row| row.could_be_row(Some(9))).count() >= 3;
            let items = Text::embedded_rows(rows, self.context);
            return Ok(if is_meant || items.iter().any(Result::is_ok) {
                items
            } else {
                Vec::new()
            });
        }
        // If one element is a record, all are.
        let (mut items, mut has_records) = (Vec::new(), false);
        for value in list {
            let found = self.find(value)?;
            has_records |= !found.is_empty();
            items.extend(self.at_least_one(value, found));
            if items.len() > MOST_RECORDS {
                break;
            }
        }
        Ok(if has_records { items } else { Vec::new() })
    }

    fn object(self, line: u64, object: BTreeMap<String, &RawValue>) -> Items {
        let mut entries: Vec<_> = object
            .iter()
            .map(|(key, &value)| (puzzle_rank(key), key.trim(), value))
            .collect();
        entries.sort_by_key(|&(rank, _, value)| (rank.unwrap_or(usize::MAX), value.get().as_ptr()));
        let get = |name: &str| {
            entries
                .iter()
                .find(|entry| entry.1.eq_ignore_ascii_case(name))
                .map(|entry| entry.2)
        };
        let mut notes = self.context.notes.clone();
        for &(_, key, value) in entries.iter().filter(|entry| entry.0.is_none()) {
            notes.field(key, &scalar(value));
        }
        if let Some(title) = ["title", "name"]
            .into_iter()
            .find_map(|name| parse::<String>(get(name)?))
        {
            notes.set_title(&title);
        }
        let context = Context {
            notes: &notes,
            ..self.context
        };
        let (named, others) = entries.split_at(entries.partition_point(|entry| entry.0.is_some()));

        // The likeliest name that holds a record has the puzzle. The rest is play and solutions.
        let (mut items, mut lost) = (Vec::new(), None);
        for &(_, key, value) in named {
            items = Place {
                context,
                is_named: true,
                ..self
            }
            .find(value)?;
            if !items.is_empty() {
                break;
            }
            lost = lost.or((means_puzzle(key) && is_remnant(value)).then_some(value));
        }
        if items.is_empty() {
            items = Place {
                context,
                is_named: false,
                ..self
            }
            .unnamed(others)?;
        }
        if let Some(lost) = lost.filter(|_| {
            items
                .iter()
                .all(|item| item.as_ref().is_ok_and(Found::is_full))
        }) {
            return Ok(self.at_least_one(lost, Vec::new()));
        }
        if let Some(marks) = get("marks").and_then(parse::<Vec<String>>)
            && let Some(item) = items.pop()
        {
            let marked = |found| {
                with_marks(found, &marks).map_err(|cause| ReadError::malformed(line, cause))
            };
            items.push(item.and_then(marked));
        }
        Ok(items)
    }

    /// The records under keys of any names, such as `easy` and `hard`.
    fn unnamed(self, entries: &[(Option<usize>, &str, &RawValue)]) -> Items {
        let mut all = Vec::new();
        for &(_, key, value) in entries {
            let name = key.to_ascii_lowercase();
            if !BESIDE_PUZZLES.iter().any(|part| name.contains(part)) {
                all.push((key, value, self.find(value)?));
            }
        }
        // A full grid beside one puzzle is its solution. Beside several, a remnant was one more.
        let filled: Vec<usize> = (0..all.len()).filter(|&at| !all[at].2.is_empty()).collect();
        if let [first, second] = filled[..]
            && !all[second].1.get().starts_with('{')
            && let ([puzzle], [Ok(full)]) = (&all[first].2[..], &all[second].2[..])
            && full.is_full()
            && puzzle
                .as_ref()
                .ok()
                .is_none_or(|puzzle| !puzzle.is_full() && full.extends(puzzle))
        {
            all.remove(second);
        }
        let was_record = |key, value: &RawValue| {
            filled.len() >= 2
                && position(REMARKS, key).is_none()
                && (is_remnant(value) || value.get() == "{}")
        };
        let outcomes = all
            .into_iter()
            .filter(|(key, value, items)| !items.is_empty() || was_record(key, value));
        Ok(outcomes
            .flat_map(|(_, value, items)| self.at_least_one(value, items))
            .collect())
    }
}

fn with_marks(mut found: Found, marks: &[String]) -> Result<Found, String> {
    let alphabet = found.record.alphabet;
    let add = |set: u32, symbol| match alphabet.value(symbol) {
        Some(value) => Ok(set | 1 << (value - 1)),
        None => Err(format!("{symbol:?} is not a pencil mark")),
    };
    let marks = marks
        .iter()
        .map(|marks| marks.chars().try_fold(0, add))
        .collect::<Result<_, _>>()?;
    let marked = found.record.puzzle.with_marks(marks);
    found.record.puzzle = marked.map_err(|error| format!("in the marks, {error}"))?;
    Ok(found)
}
