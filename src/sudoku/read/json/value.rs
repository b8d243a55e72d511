//! Finds the puzzles in one JSON value.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde_core::Deserialize;
use serde_json::value::RawValue;

use super::object::{self, Entry};
use crate::sudoku::model::shape::SIDES;
use crate::sudoku::read::context::Context;
use crate::sudoku::read::guess::{self, Row};
use crate::sudoku::read::names::{
    ABOUT, REMARKS, is_among, is_beside_puzzle, means_puzzle, puzzle_names, puzzle_rank,
};
use crate::sudoku::read::notation::fpuzzles;
use crate::sudoku::read::source::line_finder;
use crate::sudoku::read::token::{Token, is_lost, is_plain};
use crate::sudoku::read::{DEEPEST, Found, Item, MOST_RECORDS, ReadError, text};

/// The records of a value, or an error that ends the reading.
type Items = Result<Vec<Item>, ReadError>;

/// The records in the valid JSON `text`, which begins on `line`. There is one at least.
#[cfg_attr(not(optimized), inline)]
pub(super) fn read(text: &str, line: u64, context: &Context) -> Items {
    let line_at = line_finder(text, line);
    let line_of = &|value: &RawValue| line_at(value.get().as_ptr().addr() - text.as_ptr().addr());
    let value = serde_json::from_str(text).map_err(|error| ReadError::malformed(line, error))?;
    let place = Place {
        line_of,
        context,
        depth: 0,
        is_named: true,
    };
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
    value.get().len() <= 5 && !value.get().starts_with(['[', '{', 't', 'f'])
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
    let is_cells = value.get().starts_with('"') && text.chars().all(is_plain);
    let is_rounded = text.contains(['e', 'E']) && text.parse().is_ok_and(|it: f64| it > 1e11);
    is_cells || is_rounded || matches!(value.get(), "null" | "[]") || is_lost(&text)
}

/// Where in the document a value is.
#[derive(Clone, Copy)]
struct Place<'a> {
    line_of: &'a dyn Fn(&RawValue) -> u64,
    context: &'a Context,
    depth: usize,
    /// Its key, or the lack of one, says that it holds puzzles.
    is_named: bool,
}

impl Place<'_> {
    /// The `items` of a value that stands where a record belongs, or else its error.
    fn at_least_one(self, value: &RawValue, mut items: Vec<Item>) -> Vec<Item> {
        if items.is_empty() {
            let line = (self.line_of)(value);
            items.push(Err(match is_container(value) {
                true => ReadError::malformed(line, "this JSON value holds no puzzle"),
                false => ReadError::not_a_puzzle(line, &scalar(value)),
            }));
        }
        items
    }

    /// The records in `value`, sound or broken. There are none if nothing in it is meant as one.
    #[cfg_attr(not(optimized), inline)]
    fn find(self, value: &RawValue) -> Items {
        let (line, depth) = ((self.line_of)(value), self.depth + 1);
        let items = match value.get().as_bytes()[0] {
            b'[' | b'{' if depth > DEEPEST => return Err(ReadError::too_deep(line)),
            b'[' => {
                Self { depth, ..self }.list(line, &parse::<Vec<_>>(value).unwrap_or_default())?
            }
            b'{' => Self { depth, ..self }.object(line, value)?,
            _ => self.string(line, value),
        };
        (items.len() <= MOST_RECORDS)
            .then_some(items)
            .ok_or_else(|| ReadError::too_many(line))
    }

    #[cfg_attr(not(optimized), inline)]
    fn string(self, line: u64, value: &RawValue) -> Vec<Item> {
        let text = scalar(value);
        let is_meant = || guess::is_meant_as_cells(&text);
        // Under a key of any other name, a short string is an id rather than a 4x4.
        if text.len() < if self.is_named { 16 } else { 34 } && !is_meant() {
            return Vec::new();
        }
        let items = text::read_field(line, &text, self.context);
        let is_word = (text.len() >= 34 || self.context.has_notes()) && !text.contains(' ');
        let is_broken = || self.is_named && (is_word || text.contains('~')) || is_meant();
        match items.iter().any(Result::is_ok) || is_broken() {
            true => self.at_least_one(value, items),
            false => Vec::new(),
        }
    }

    /// A list of cells, of rows, or of records.
    #[cfg_attr(not(optimized), inline)]
    fn list(self, line: u64, list: &[&RawValue]) -> Items {
        let if_meant = |is_meant: bool, mut items: Vec<Item>| {
            let is_kept = is_meant || items.iter().any(Result::is_ok);
            items.retain(|_| is_kept);
            Ok(items)
        };
        let (length, cells) = (
            list.len(),
            list.iter().filter(|value| is_cell(value)).count(),
        );
        if cells * 2 > length && list.iter().all(|value| value.get().len() < 81) {
            let cells = list.iter().map(|cell| Token::of_word(&scalar(cell)));
            let is_meant = length >= 64 || self.is_named && length >= 16;
            return if_meant(is_meant, [self.context.puzzle(line, cells)].into());
        }
        let rows = list.iter().map(|value| self.row(value, length));
        if length <= 2 * SIDES.end()
            && let Some(rows) = rows.collect::<Option<Vec<Row>>>()
        {
            let is_meant = self.is_named || rows.iter().filter(|row| row.width() == 9).count() >= 3;
            return if_meant(is_meant, text::read_rows(rows, self.context));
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
        if_meant(has_records, items)
    }

    /// `value` as one of so many `rows` of a grid, if it could be.
    #[cfg_attr(not(optimized), inline)]
    fn row(self, value: &RawValue, rows: usize) -> Option<Row> {
        let line = (self.line_of)(value);
        if is_container(value) {
            let cells =
                parse::<Vec<&RawValue>>(value).filter(|cells| cells.len() <= *SIDES.end())?;
            let is_flat = cells.iter().filter(|cell| !is_cell(cell)).count() <= 1;
            return is_flat.then(|| Row::of_cells(line, cells.into_iter().map(scalar)));
        }
        let text = parse::<String>(value).filter(|text| text.len() < 81)?;
        let blank = if text.len() == rows { "." } else { " " };
        Row::parse(line, &text.replace(' ', blank))
            .filter(|row| row.could_be_row(None) || rows == 9)
    }

    #[cfg_attr(not(optimized), inline)]
    fn object(self, line: u64, value: &RawValue) -> Items {
        let object = object::read(value.get());
        let entries = object.entries();
        let is_f_puzzle = get(&entries, "size").is_some()
            && get(&entries, "puzzle").is_none()
            && get(&entries, "grid").is_some_and(|grid| fpuzzles::is_grid(grid.get()));
        if is_f_puzzle {
            return Ok([fpuzzles::read(line, value.get(), self.context)].into());
        }
        let (named, others): (Vec<Entry>, Vec<Entry>) = entries
            .iter()
            .partition(|(key, _)| puzzle_rank(key).is_some());
        let mut context = self.context.clone();
        object.check(&mut context);
        describe(&mut context, &others);
        let context = &context;
        let mut items = Place { context, ..self }.among(&named, &others)?;
        if let Some(marks) = get(&others, "marks").and_then(parse::<Vec<String>>)
            && let Some(item) = items.pop()
        {
            let malformed = |cause| ReadError::malformed(line, cause);
            items.push(item.and_then(|found| with_marks(found, &marks).map_err(malformed)));
        }
        Ok(items)
    }

    /// The records of an object. The likeliest of the `named` entries that holds one has its puzzle,
    /// unless that is the solution of one among the `others`. The rest is play and solutions.
    #[cfg_attr(not(optimized), inline)]
    fn among(self, named: &[Entry], others: &[Entry]) -> Items {
        let under = |is_named| Self { is_named, ..self };
        let (mut items, mut lost) = (Vec::new(), None);
        let with_name = |name| {
            named
                .iter()
                .filter(move |(key, _)| key.eq_ignore_ascii_case(name))
        };
        for &(key, value) in puzzle_names().flat_map(with_name) {
            items = under(true).find(value)?;
            if !items.is_empty() {
                break;
            }
            lost = lost.or((means_puzzle(key) && is_remnant(value)).then_some(value));
        }
        let is_full = |item: &Item| item.as_ref().is_ok_and(Found::is_full);
        if items.len() < 2 && items.iter().all(is_full) {
            let unnamed = under(false).unnamed(others)?;
            let is_puzzle = unnamed.iter().all(Result::is_ok) && solves(&items, &unnamed);
            if items.is_empty() || is_puzzle {
                items = unnamed;
            }
        }
        Ok(match lost {
            Some(lost) if items.iter().all(is_full) => self.at_least_one(lost, Vec::new()),
            _ => items,
        })
    }

    /// The records under keys of any names, such as `easy` and `hard`.
    #[cfg_attr(not(optimized), inline)]
    fn unnamed(self, entries: &[Entry]) -> Items {
        let (mut all, mut records) = (Vec::new(), 0);
        for &(key, value) in entries.iter().filter(|(key, _)| !is_beside_puzzle(key)) {
            let items = self.find(value)?;
            records += items.len();
            if records > MOST_RECORDS {
                return Err(ReadError::too_many((self.line_of)(value)));
            }
            all.push((key, value, items));
        }
        // A full grid beside one puzzle is its solution. Beside several, a remnant was one more.
        let filled: Vec<usize> = (0..all.len()).filter(|&at| !all[at].2.is_empty()).collect();
        let is_solution = |at: usize, of: usize| {
            !all[at].1.get().starts_with('{') && solves(&all[at].2, &all[of].2)
        };
        match filled[..] {
            [first, second] if is_solution(second, first) => _ = all.remove(second),
            [first, second] if is_solution(first, second) && all[second].2[0].is_ok() => {
                all.remove(first);
            }
            _ => {}
        }
        let mut outcomes = Vec::new();
        for (key, value, items) in all {
            let is_lost = filled.len() >= 2 && (is_remnant(value) || value.get() == "{}");
            if !items.is_empty() || is_lost && !is_among(REMARKS, key) {
                outcomes.extend(self.at_least_one(value, items));
            }
        }
        Ok(outcomes)
    }
}

fn get<'a>(entries: &[Entry<'a>], name: &str) -> Option<&'a RawValue> {
    Some(entries.iter().find(|(key, _)| is_among(name, key))?.1)
}

/// Gives `context` the title and the notes among `entries`.
#[cfg_attr(not(optimized), inline)]
fn describe(context: &mut Context, entries: &[Entry]) {
    // The rules come before any word for their kind.
    let keyed = |is_rules| {
        entries
            .iter()
            .filter(move |(key, _)| (*key == "rules") == is_rules)
    };
    for &(key, value) in keyed(true).chain(keyed(false)) {
        context.field(key, &scalar(value));
        if is_among(ABOUT, key) {
            let about = object::read(value.get());
            about.check(context);
            for (key, value) in about.entries() {
                context.field(key, &scalar(value));
            }
        }
    }
    let title = |name| parse::<String>(get(entries, name)?);
    if let Some(title) = title("title").or_else(|| title("name")) {
        context.set_title(&title);
    }
}

/// Whether `solution` is one full grid, and `puzzle` one record that is broken or has it for a solution.
fn solves(solution: &[Item], puzzle: &[Item]) -> bool {
    matches!((solution, puzzle), ([Ok(full)], [puzzle])
        if full.is_full() && puzzle.iter().all(|it| !it.is_full() && full.extends(it)))
}

fn with_marks(mut found: Found, marks: &[String]) -> Result<Found, String> {
    let alphabet = found.record.alphabet;
    let add = |set: u32, symbol| match alphabet.value(symbol) {
        Some(value) => Ok(set | 1 << (value - 1)),
        None => Err(format!("{symbol:?} is not a pencil mark")),
    };
    let marks = marks.iter().map(|marks| marks.chars().try_fold(0, add));
    let marked = (found.record.puzzle).with_marks(marks.collect::<Result<_, _>>()?);
    found.record.puzzle = marked.map_err(|error| format!("in the marks, {error}"))?;
    Ok(found)
}
