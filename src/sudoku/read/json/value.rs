//! Finds the puzzles in one JSON value.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde_json::value::RawValue;

use crate::json::{all_parts, scalar};
use crate::sudoku::ValueSet;
use crate::sudoku::model::shape::SIDES;
use crate::sudoku::read::caveats::Caveats;
use crate::sudoku::read::guess::{self, Row};
use crate::sudoku::read::keys::{Key, means_puzzle, puzzle_rank};
use crate::sudoku::read::notation::fpuzzles;
use crate::sudoku::read::source::line_finder;
use crate::sudoku::read::{Context, DEEPEST, Found, Item, MOST_RECORDS, ReadError, Token, text};

/// A key and its value.
type Entry<'a> = (&'a str, &'a RawValue);
/// The records of a value, or an error that ends the reading.
type Items = Result<Vec<Item>, ReadError>;

/// The records in the valid JSON `text`, which begins on `line`. There is one at least.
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

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

fn is_container(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

fn is_cell(value: &RawValue) -> bool {
    value.get().len() <= 5 && !value.get().starts_with(['[', '{', 't', 'f'])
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
        let error = || match ((self.line_of)(value), is_container(value)) {
            (line, true) => ReadError::malformed(line, "this JSON value holds no puzzle"),
            (line, false) => ReadError::not_a_puzzle(line, &scalar(value)),
        };
        items.extend(items.is_empty().then(error).map(Err));
        items
    }

    /// The records in `value`, sound or broken. There are none if nothing in it is meant as one.
    fn find(self, value: &RawValue) -> Items {
        let (line, depth) = ((self.line_of)(value), self.depth + 1);
        let items = match value.get().as_bytes()[0] {
            b'[' | b'{' if depth > DEEPEST => return Err(ReadError::too_deep(line)),
            b'[' => Self { depth, ..self }.list(line, &elements(value).unwrap_or_default())?,
            b'{' => Self { depth, ..self }.object(line, value)?,
            _ => self.string(line, value),
        };
        let items = Some(items).filter(|items| items.len() <= MOST_RECORDS);
        items.ok_or_else(|| ReadError::too_many(line))
    }

    fn string(self, line: u64, value: &RawValue) -> Vec<Item> {
        let text = scalar(value);
        // No id or time is as large as a row of digits that has been rounded to a number.
        let is_rounded =
            value.get().contains(['e', 'E']) && value.get().parse().is_ok_and(|it: f64| it >= 1e30);
        let is_meant = || is_rounded || guess::is_meant_as_cells(&text);
        // Under a key of any other name, a short string is an id rather than a 4x4.
        if text.len() < if self.is_named { 16 } else { 34 } && !is_meant() {
            return Vec::new();
        }
        let items = text::read_field(line, &text, self.context);
        let is_word = (text.len() >= 34 || self.context.has_notes()) && !text.contains(' ');
        let is_notation = || is_word || text.contains('~') || guess::has_link(&text);
        match items.iter().any(Result::is_ok) || self.is_named && is_notation() || is_meant() {
            true => self.at_least_one(value, items),
            false => Vec::new(),
        }
    }

    /// A list of cells, of rows, or of records.
    fn list(self, line: u64, list: &[&RawValue]) -> Items {
        let if_meant = |is_meant: bool, items: Vec<Item>| {
            let is_kept = is_meant || items.iter().any(Result::is_ok);
            Ok(if is_kept { items } else { Vec::new() })
        };
        let length = list.len();
        let cells = list.iter().filter(|value| is_cell(value)).count();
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
    fn row(self, value: &RawValue, rows: usize) -> Option<Row> {
        let line = (self.line_of)(value);
        if is_container(value) {
            let cells = elements(value).filter(|cells| cells.len() <= *SIDES.end())?;
            let is_flat = cells.iter().filter(|cell| !is_cell(cell)).count() <= 1;
            return is_flat.then(|| Row::of_cells(line, cells.into_iter().map(scalar)));
        }
        let text =
            (value.get().starts_with('"') && value.get().len() < 83).then(|| scalar(value))?;
        let blank = if text.len() == rows { "." } else { " " };
        Row::parse(line, &text.replace(' ', blank))
            .filter(|row| row.could_be_row(None) || rows == 9)
    }

    /// The puzzles of an object, with all that its other entries say about them.
    fn object(self, line: u64, value: &RawValue) -> Items {
        let parts = all_parts(value.get()).unwrap_or_default();
        let keyed = (parts.iter()).filter_map(|(key, it)| Some((key.as_deref()?.trim(), *it)));
        let mut entries = Vec::from_iter(keyed);
        let is_f_puzzle = get(&entries, "size").is_some()
            && get(&entries, "puzzle").is_none()
            && get(&entries, "grid").is_some_and(|grid| fpuzzles::is_grid(grid.get()));
        if is_f_puzzle {
            return Ok([fpuzzles::read(line, value.get(), self.context)].into());
        }
        let mut context = self.context.clone();
        context.check_keys(&parts);
        let title = get(&entries, "title").or(get(&entries, "name"));
        if let Some(title) = title.filter(|title| title.get().starts_with('"')) {
            context.title = Some(scalar(title).into());
        }
        let marks = get(&entries, "marks").filter(|marks| !matches!(marks.get(), "null" | "[]"));
        entries.retain(|(key, value)| {
            !key.eq_ignore_ascii_case("marks") && !context.note(key, scalar(value).trim())
        });
        let context = &context;
        let mut items = Place { context, ..self }.take_puzzles(&mut entries)?;
        let mut caveats = Caveats::default();
        for (key, value) in entries.into_iter().filter(|_| !items.is_empty()) {
            caveats.json_field(key, value.get());
        }
        for item in &mut items {
            let Ok(found) = item else { continue };
            found.caveats.extend(&caveats);
            if let Some(marks) = marks.filter(|_| !context.settings.ignores_rules)
                && let Err(cause) = add_marks(found, marks)
            {
                *item = Err(ReadError::malformed(line, format!("in the marks, {cause}")));
            }
        }
        Ok(items)
    }

    /// The records of an object, whose entries are taken out of `entries`. The likeliest name that
    /// holds a puzzle has it, unless that is the solution of a puzzle under some other name.
    fn take_puzzles(self, entries: &mut Vec<Entry>) -> Items {
        let ranks = (0..entries.len()).filter_map(|at| Some((puzzle_rank(entries[at].0)?, at)));
        let mut ranks = Vec::from_iter(ranks);
        ranks.sort_unstable();
        let under = |is_named| Self { is_named, ..self };
        let (mut items, mut lost) = (Vec::new(), None);
        for &(rank, at) in &ranks {
            let (key, value) = entries[at];
            // Several names such as `easy_puzzle` and `hard_puzzle` each hold one.
            let alike = ranks.iter().filter(|other| other.0 == rank);
            if !means_puzzle(key) && alike.count() > 1 {
                break;
            }
            items = under(true).find(value)?;
            if !items.is_empty() {
                entries.remove(at);
                break;
            }
            lost = lost.or(means_puzzle(key).then_some(value));
        }
        let is_full = |item: &Item| item.as_ref().is_ok_and(Found::is_full);
        if items.len() < 2 && items.iter().all(is_full) {
            let mut rest = entries.clone();
            let unnamed = under(false).take_unnamed(&mut rest)?;
            if items.is_empty() || unnamed.iter().all(Result::is_ok) && solves(&items, &unnamed) {
                (items, *entries) = (unnamed, rest);
            }
        }
        Ok(match lost {
            Some(lost) if items.iter().all(is_full) => self.at_least_one(lost, Vec::new()),
            _ => items,
        })
    }

    /// The records under keys of any names, such as `easy` and `hard`.
    fn take_unnamed(self, entries: &mut Vec<Entry>) -> Items {
        let (mut found, mut records) = (Vec::new(), 0);
        for (key, value) in core::mem::take(entries) {
            let mut items = match Key::of(key) {
                Key::Solution | Key::State | Key::Rule("regions") => Vec::new(),
                _ => self.find(value)?,
            };
            // The puzzles under `killer` are killers.
            for found in items.iter_mut().flatten() {
                found.caveats.field(key, "true");
            }
            records += items.len();
            match items.len() {
                _ if records > MOST_RECORDS => {
                    return Err(ReadError::too_many((self.line_of)(value)));
                }
                0 => entries.push((key, value)),
                _ => found.push((items, !value.get().starts_with('{'))),
            }
        }
        // A bare full grid beside one puzzle is its solution.
        match &found[..] {
            [(puzzle, _), (full, true)] if solves(full, puzzle) => _ = found.remove(1),
            [(full, true), (puzzle, _)] if solves(full, puzzle) && puzzle[0].is_ok() => {
                _ = found.remove(0)
            }
            _ => {}
        }
        Ok(found.into_iter().flat_map(|(items, _)| items).collect())
    }
}

fn get<'a>(entries: &[Entry<'a>], name: &str) -> Option<&'a RawValue> {
    let entry = entries.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    entry.map(|&(_, value)| value)
}

/// Whether `solution` is one full grid, and `puzzle` one record that is broken or has it for a solution.
fn solves(solution: &[Item], puzzle: &[Item]) -> bool {
    matches!((solution, puzzle), ([Ok(full)], [puzzle])
        if full.is_full() && puzzle.iter().all(|it| !it.is_full() && full.extends(it)))
}

/// Gives `found` its `marks`: for each cell, a string of symbols or a list of values.
fn add_marks(found: &mut Found, marks: &RawValue) -> Result<(), String> {
    let (alphabet, puzzle) = (found.record.alphabet, &mut found.record.puzzle);
    let cells = elements(marks).ok_or("there must be a list with an element for each cell")?;
    let mut sets = Vec::new();
    for (cell, marks) in cells.into_iter().enumerate() {
        let is_blank = puzzle.values().get(cell) == Some(&0);
        let values: Option<Vec<u8>> = match marks.get().as_bytes() {
            [b'"', ..] => scalar(marks).chars().map(|c| alphabet.value(c)).collect(),
            // In other programs, an empty list is a cell that the player has not marked.
            json if !json.iter().any(u8::is_ascii_digit) && is_blank => None,
            json => serde_json::from_slice(json).ok(),
        };
        let values = values.filter(|all| all.iter().all(|value| (1..=25).contains(value)));
        let fault = || format!("cell {} has neither symbols nor a list of values", cell + 1);
        sets.push(ValueSet::from_iter(values.ok_or_else(fault)?));
    }
    *puzzle = (puzzle.clone().with_marks(sets)).map_err(|error| format!("{error}"))?;
    Ok(())
}
