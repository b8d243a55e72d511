//! Finds the puzzles in one JSON value.

use alloc::string::String;
use alloc::vec::Vec;

use crate::json::{Entry, MOST_RECORDS, entries, scalar};
use crate::lines::ends;
use crate::sudoku::ValueSet;
use crate::sudoku::read::common::caveats::{Caveat, DEEPEST};
use crate::sudoku::read::common::keys::{self, Key, PUZZLES, STARTS, has_word, is_among};
use crate::sudoku::read::common::{Caveats, Context, Found, Item, ReadError, Result, Token, words};
use crate::sudoku::read::grid::{Row, read_rows};
use crate::sudoku::read::notation::{self, fpuzzles, ksudoku};
use crate::sudoku::read::text;

/// The most bytes in an XML document, or in one JSON value or element of the outermost list.
pub const LARGEST_DOCUMENT: usize = 16 << 20;

/// The names of cells that look like a puzzle, but are in another order or are no values.
const NOT_ROWS: &str = "columns cols blocks subgrids mask";

/// The records of a value, or an error that ends the reading.
pub type Items = Result<Vec<Item>>;

pub fn too_deep(line: u64) -> ReadError {
    ReadError::limit(line, "the nesting is deeper", DEEPEST)
}

/// The records in the valid `json`, which begins on `line`. There are none if nothing is meant as one.
pub fn read(json: &str, line: u64, context: &Context, is_xml: bool) -> Items {
    let ends = Vec::from_iter(ends(json.as_bytes()).map(|at| at as u32));
    let offset = |part: &str| (part.as_ptr().addr() - json.as_ptr().addr()) as u32;
    let place = Place {
        line_of: &|part| line + ends.partition_point(|&end| end < offset(part)) as u64,
        context,
        depth: 0,
        is_named: true,
        is_in_list: false,
        is_xml,
    };
    place.find(json)
}

/// The error for `json`, which stands where a record belongs and holds none.
pub fn no_puzzle(line: u64, json: &str) -> Item {
    Err(match json.starts_with(['[', '{']) {
        true => ReadError::malformed(line, "this holds no puzzle"),
        false => ReadError::not_a_puzzle(line, &scalar(json)),
    })
}

/// Where in the document a value is.
#[derive(Clone, Copy)]
struct Place<'a> {
    line_of: &'a dyn Fn(&str) -> u64,
    context: &'a Context,
    depth: usize,
    /// Its key, or the lack of one, says that it holds puzzles.
    is_named: bool,
    is_in_list: bool,
    is_xml: bool,
}

/// An entry of a list or an object, and the records in it.
struct Part<'a> {
    key: String,
    json: &'a str,
    items: Vec<Item>,
}

impl Place<'_> {
    /// The records in `json`, sound or broken.
    fn find(mut self, json: &str) -> Items {
        let (line, mut context) = ((self.line_of)(json), self.context.clone());
        let Some(mut entries) = entries(json) else {
            return Ok(self.string(line, json));
        };
        self.depth += 1;
        let values = get(&entries, "values").filter(|it| self.is_xml && it.contains('_'));
        let cells = if self.depth > DEEPEST + usize::from(self.is_xml) {
            return Err(too_deep(line));
        } else if json.starts_with('[') {
            return self.list(line, entries);
        } else if is_f_puzzle(&entries) {
            fpuzzles::cells(json, &mut context)
        } else if let Some(values) = values {
            ksudoku::cells(scalar(values).trim(), &entries, &mut context)
        } else if get(&entries, "columns").is_some_and(|it| has_word(PUZZLES, it)) {
            let cause =
                "\"columns\" with \"data\" is not read; save the table as CSV or as records";
            Err(ReadError::malformed(line, cause))
        } else {
            (context.caveats).check_keys(if self.is_xml { &[] } else { &entries });
            entries.retain(|(key, json)| !context.note(key.trim(), scalar(json).trim()));
            let context = &context;
            return Place { context, ..self }.object(entries);
        };
        Ok([notation::puzzle(line, cells, &context)].into())
    }

    fn string(self, line: u64, json: &str) -> Vec<Item> {
        let text = scalar(json);
        // No id or time is as large as a row of digits that has been rounded to a number.
        let is_rounded = || json.len() < 26 && json.parse().is_ok_and(|it: f64| it >= 1e30);
        let is_meant = || is_rounded() || words::is_meant_as_cells(&text);
        // Under a key of any other name, a short string is an id rather than a 4x4.
        if text.len() < if self.is_named { 16 } else { 34 } && !is_meant() {
            return Vec::new();
        }
        let mut items = text::read_field(line, &text, self.context);
        items.extend(items.is_empty().then(|| no_puzzle(line, json)));
        let is_word = || (text.len() >= 34 || self.context.has_notes()) && !text.contains(' ');
        let is_notation = || is_word() || text.contains('~') || words::has_link(&text);
        kept_if(items, || self.is_named && is_notation() || is_meant())
    }

    /// A list of cells, of rows, or of records.
    fn list(self, line: u64, list: Vec<Entry>) -> Items {
        let (length, cells) = (list.len(), list.iter().filter(is_cell).count());
        if cells * 2 > length && list.iter().all(|(_, json)| json.len() < 81) {
            let cells = list.iter().map(|(_, cell)| Token::of_word(&scalar(cell)));
            let is_meant = || length >= 64 || self.is_named && length >= 16;
            return Ok(kept_if([self.context.puzzle(line, cells)].into(), is_meant));
        }
        let rows = list.iter().map(|(_, json)| self.row(json, length));
        let Some(rows) = rows.collect::<Option<Vec<Row>>>() else {
            let mut parts = self.parts(list, true)?;
            // A list in a list is a row of a table, which may have a solution beside its puzzle.
            if self.is_in_list {
                drop_solutions(&mut parts);
            }
            return Ok(parts.into_iter().flat_map(|part| part.items).collect());
        };
        let is_meant = self.is_named || rows.iter().filter(|row| row.width() == 9).count() >= 3;
        Ok(kept_if(read_rows(rows, self.context), || is_meant))
    }

    /// `json` as one of so many `rows` of a grid, if it could be.
    fn row(self, json: &str, rows: usize) -> Option<Row> {
        let line = (rows <= 50).then(|| (self.line_of)(json))?;
        if json.starts_with('[') {
            let cells = entries(json).filter(|all| all.iter().all(|cell| cell.1.len() < 16))?;
            let is_flat = cells.len() <= 25.min(cells.iter().filter(is_cell).count() + 1);
            return is_flat.then(|| Row::of_cells(line, cells.iter().map(|it| scalar(it.1))));
        }
        let text = (json.starts_with('"') && json.len() < 83).then(|| scalar(json))?;
        let blank = if text.len() == rows { "." } else { " " };
        Row::parse(line, &text.replace(' ', blank)).filter(|it| it.could_be_row(None) || rows == 9)
    }

    /// The puzzles of an object, with all that its other entries say about them. They are under the
    /// likeliest name that holds any, or under all names that are as likely, such as `easy` and `hard`.
    fn object(self, entries: Vec<Entry>) -> Items {
        let marks = get(&entries, "marks").filter(|marks| !matches!(*marks, "null" | "[]"));
        let mut parts = self.parts(entries, false)?;
        // Where there is no puzzle with blanks, a name that means a puzzle has lost it.
        let is_count = |it: &Part| it.key.ends_with('s') && scalar(it.json).parse::<u32>().is_ok();
        if !parts.iter().any(Part::is_open) {
            self.refuse_empty(&mut parts, |it| is_among(PUZZLES, &it.key) && !is_count(it));
        }
        drop_solutions(&mut parts);
        let ranks = parts.iter().filter(|part| !part.items.is_empty());
        let Some(best) = ranks.map(Part::rank).min() else {
            return Ok(Vec::new());
        };
        let (mut all, mut caveats) = (Vec::new(), Caveats::default());
        // The first title counts, and a `name` is one only for want of a `title`.
        parts.sort_by_key(|part| part.key.eq_ignore_ascii_case("name"));
        // JSON that quadrille wrote always has a `shape`. It must read back even if its title sounds like a rule.
        let is_ours = |it: &Part| it.key == "title" && self.context.shape.is_some();
        for part in parts {
            let is_best = part.rank() == best || keys::unnumbered_rank(&part.key) == Some(best);
            match !part.items.is_empty() && (is_best || self.is_xml) {
                true => all.extend(part.items),
                false if Some(part.json) == marks || part.json == "null" => {}
                false if is_ours(&part) => caveats.add(Caveat::Title(scalar(part.json).into())),
                false => caveats.json_field(&part.key, part.json),
            }
        }
        for found in all.iter_mut().flatten() {
            found.caveats.extend(&caveats);
            let marks = marks.filter(|_| !self.context.settings.ignores_rules);
            if marks.is_some_and(|marks| add_marks(found, marks).is_none()) {
                (found.caveats).refuse("its marks need symbols or a list of values for each cell");
            }
        }
        Ok(all)
    }

    /// The records in each of the `entries` of an object or a list. If one element of a list is a
    /// record, all are, and so it is with the elements of XML that have the same name.
    fn parts<'a>(mut self, entries: Vec<Entry<'a>>, is_list: bool) -> Result<Vec<Part<'a>>> {
        self.is_in_list = is_list;
        let (mut parts, mut count) = (Vec::<Part>::new(), 0);
        for (key, json) in entries {
            let rank = keys::puzzle_rank(key.trim());
            let is_named = rank.is_some() || is_list && self.is_named;
            let mut items = match rank.is_none().then(|| Key::of(&key)) {
                Some(Key::Solution | Key::State | Key::Rule("regions")) => Vec::new(),
                Some(_) if self.is_xml && !json.starts_with('{') => Vec::new(),
                _ => Self { is_named, ..self }.find(json)?,
            };
            if !items.is_empty() && !is_named && has_word(NOT_ROWS, &key) && !json.contains('{') {
                let cause = "columns, blocks or a mask are not read; give the rows of the puzzle";
                items = [Err(ReadError::malformed((self.line_of)(json), cause))].into();
            }
            // The puzzles under `killer` are killers.
            let names_rule = || !is_named && matches!(Key::of(&key), Key::Rule(_));
            for found in items.iter_mut().flatten().filter(|_| names_rule()) {
                found.caveats.field(&key, "true");
            }
            // Spare room in each of very many parts would double the memory of a document.
            items.shrink_to_fit();
            count += items.len().max(1);
            if count > MOST_RECORDS {
                let line = (self.line_of)(json);
                return Err(ReadError::limit(line, "it has more parts", MOST_RECORDS));
            }
            parts.push(Part { key, json, items });
        }
        let name = (parts.iter().find(|it| !it.items.is_empty())).map(|it| it.key.clone());
        self.refuse_empty(&mut parts, |it| name.as_ref() == Some(&it.key));
        Ok(parts)
    }

    /// Gives an error to each of `parts` that has no record, and `must_have` one.
    fn refuse_empty(self, parts: &mut [Part], must_have: impl Fn(&Part) -> bool) {
        for it in (parts.iter_mut()).filter(|it| it.items.is_empty() && must_have(it)) {
            it.items.push(no_puzzle((self.line_of)(it.json), it.json));
        }
    }
}

impl Part<'_> {
    /// How likely its key is to hold puzzles: 0 is the likeliest.
    fn rank(&self) -> usize {
        keys::puzzle_rank(self.key.trim()).unwrap_or(usize::MAX)
    }

    /// Whether it has a puzzle with blanks, or a broken one.
    fn is_open(&self) -> bool {
        (self.items.iter()).any(|item| !item.as_ref().is_ok_and(Found::is_full))
    }
}

/// Drops each bare full grid that solves the first puzzle among `parts`, or may do so if that is broken.
/// Beside a puzzle with a name such as `initial`, a game in play is dropped too.
fn drop_solutions(parts: &mut Vec<Part>) {
    let is_partial = |it: &Part| it.items.iter().flatten().any(Found::is_partly_filled);
    let is_start = |it: &Part| is_partial(it) && has_word(STARTS, &it.key);
    let start = parts.iter().position(is_start);
    let Some(first) = start.or_else(|| parts.iter().position(Part::is_open)) else {
        return;
    };
    let solves = |(at, part): (usize, &Part)| match (&part.items[..], &parts[first].items[..]) {
        _ if at == first || part.json.starts_with('{') => false,
        ([Ok(game)], [Ok(puzzle)]) if start.is_some() => game.extends(puzzle),
        _ if part.is_open() => false,
        ([Ok(full)], [Ok(puzzle)]) => full.extends(puzzle),
        ([_], [_]) => at > first || parts[first].rank() < part.rank(),
        _ => false,
    };
    let mut are_solutions = Vec::from_iter(parts.iter().enumerate().map(solves)).into_iter();
    parts.retain(|_| are_solutions.next() != Some(true));
}

/// `items`, if one of them is a puzzle or the value `is_meant` as one.
fn kept_if(items: Vec<Item>, is_meant: impl Fn() -> bool) -> Vec<Item> {
    let is_kept = items.iter().any(Result::is_ok) || is_meant();
    if is_kept { items } else { Vec::new() }
}

fn is_cell((_, json): &&Entry) -> bool {
    json.len() <= 5 && !json.starts_with(['[', '{', 't', 'f'])
}

fn get<'a>(entries: &[Entry<'a>], name: &str) -> Option<&'a str> {
    Some(entries.iter().find(|it| it.0.eq_ignore_ascii_case(name))?.1)
}

/// Whether an object has a `size` and a `grid` that is rows of objects.
fn is_f_puzzle(entries: &[Entry]) -> bool {
    let grid = get(entries, "grid").unwrap_or_default().bytes();
    let opening = grid.filter(|byte| !byte.is_ascii_whitespace()).take(3);
    opening.eq(*b"[[{") && get(entries, "size").is_some() && get(entries, "puzzle").is_none()
}

/// Gives `found` its `marks`, if they have a string of symbols or a list of values for each cell.
fn add_marks(found: &mut Found, marks: &str) -> Option<()> {
    let (alphabet, puzzle) = (found.record.alphabet, &mut found.record.puzzle);
    let set = |(cell, (_, json)): (usize, Entry)| {
        // In other programs, an empty list is a cell that the player has not marked.
        let is_told = |list: &Vec<u8>| !list.is_empty() || puzzle.values().get(cell) != Some(&0);
        let values = match json.starts_with('"') {
            true => Option::from_iter(scalar(json).chars().map(|c| alphabet.value(c)))?,
            false => serde_json::from_str(json).ok().filter(is_told)?,
        };
        (values.iter().all(|it| (1..=25).contains(it))).then(|| ValueSet::from_iter(values))
    };
    let sets = Option::from_iter(entries(marks)?.into_iter().enumerate().map(set))?;
    *puzzle = puzzle.clone().with_marks(sets).ok()?;
    Some(())
}
