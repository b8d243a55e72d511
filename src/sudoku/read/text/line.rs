//! A whole puzzle on one line, perhaps among other fields.

use alloc::vec::Vec;

use super::notes;
use crate::sudoku::read::common::token;
use crate::sudoku::read::common::words::{self, has_link, is_lost, is_mostly_plain, is_rounded};
use crate::sudoku::read::common::{Context, ErrorKind, Found, Item, ReadError, Result, Token};
use crate::sudoku::read::grid::Row;
use crate::sudoku::read::notation;

/// The characters of a Sukaku: nine for each cell.
const SUKAKU: usize = 729;
/// The cells of the smallest grid.
const SHORTEST: usize = 16;
/// A word this long is no row of a grid.
const LONG: usize = 26;
/// What stands between the fields of a line.
const GAPS: [char; 6] = [' ', '\t', ',', ';', '"', ':'];

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c| matches!(c, '\t' | ' ' | '"' | '#' | '&'..=')' | ',' | '/' | ':'..='>' | '[' | ']' | '`' | '{'..='}');
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `line` has a puzzle as a word, or what is left of one.
pub fn has_puzzle(line: &str) -> bool {
    words(line).any(|word| word.len() >= SHORTEST && is_mostly_plain(word)) || is_rounded(line)
}

/// How many words of `line` could be a puzzle of `side` or its solution.
pub fn grids(line: &str, side: usize) -> usize {
    let fits = |it: &&str| it.len() == side * side && words::region_map(it.as_bytes()).is_none();
    words(line).filter(fits).count()
}

/// The puzzle on `line`, with the notes beside it, if it has one as a word or plainly means to.
pub fn read(number: u64, line: &str, context: &Context) -> Option<Item> {
    (!context.wants_rows() || line.trim().len() == SUKAKU).then_some(())?;
    let mut context = context.clone();
    let rest = notes::take(line, &mut context);
    let text = rest.as_deref().unwrap_or(line).trim();
    if let Some(item) = notation::read(number, text, &mut context) {
        return Some(item);
    }
    let is_alone = words(text).nth(1).is_none() && !line.contains('=');
    let mut long = long_words(text, is_alone, &context);
    // A map of regions may stand beside the puzzle.
    let map = |at: usize| Some((at, words::region_map(long[at].as_bytes())?));
    let is_pair = matches!(long[..], [first, second, ..] if first.len() == second.len());
    if is_pair && let Some((at, shape)) = (0..long.len()).rev().find_map(map) {
        long.remove(at);
        context.shape.get_or_insert(shape);
    }
    let refusal = || Err(ReadError::not_a_puzzle(number, text));
    match choose(number, &long, is_alone, &context) {
        Ok(Some((word, mut found))) => {
            let (before, after) = text.split_once(word)?;
            weigh_fields(before, after, &mut found);
            let lost = || beside_solution(number, before, after, &context);
            found.is_full().then(lost).flatten().or(Some(Ok(found)))
        }
        Err(_) if !text.contains(' ') && has_link(text.split(',').next()?) => Some(refusal()),
        Err(error) => Some(Err(error)),
        // Cells with a note beside them are meant as a whole puzzle.
        Ok(None) if rest.is_some() => {
            let row = Row::parse(number, text).filter(|row| row.width() > 0)?;
            Some(context.puzzle(number, row.tokens()))
        }
        Ok(None) => (has_link(text) || is_rounded(text)).then(refusal),
    }
}

/// Weighs the words `before` and `after` the puzzle, up to a comment. Long ones are grids and hashes.
fn weigh_fields(before: &str, after: &str, found: &mut Found) {
    // The rest of a link may hold anything.
    if before.rsplit(&GAPS[..5]).take(1).any(has_link) {
        found.caveats.doubt("link");
    }
    let fields = words(before).chain(after.split('#').take(1).flat_map(words));
    let short = fields.filter(|word| word.len() < SHORTEST || words::is_constraints(word));
    (found.caveats).field("fields", &Vec::from_iter(short).join(" "));
}

/// The words of `text` that could be puzzles.
fn long_words<'a>(text: &'a str, is_alone: bool, context: &Context) -> Vec<&'a str> {
    let only_lines = context.wants_lines();
    let is_long = |word: &&str| word.len() >= SHORTEST && (only_lines || !words::is_strokes(word));
    let mut long: Vec<&str> = words(text).filter(is_long).collect();
    // Many shortish words are pencil marks or the rows of a grid; one alone may be a row too.
    let are_many = long.len() > 8;
    long.retain(|word| match (word.len(), context.side()) {
        (LONG.., _) => true,
        (length, Some(side)) => !are_many && side * side == length,
        (length, None) => !are_many && length == SHORTEST && (only_lines || !is_alone),
    });
    long
}

/// A word of a line and its puzzle. There is none if no word is meant as one.
type Chosen<'a> = Result<Option<(&'a str, Found)>>;

/// The puzzle among `words`: the largest, and one with blanks before its solution.
fn choose<'a>(number: u64, words: &[&'a str], is_alone: bool, context: &Context) -> Chosen<'a> {
    let rank = |found: &Found| (found.side(), !found.is_full());
    // A word that is no puzzle may be a hash, a UUID or a name instead.
    let is_meant = |word: &str| {
        let is_name = word.len() < 64 && word.matches(char::is_alphabetic).count() * 2 > word.len();
        let is_id = is_name || word.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
        word.len() >= LONG && !is_id && (is_alone || is_mostly_plain(word))
    };
    let (mut best, mut broken): (Option<(&str, Found)>, _) = (None, None);
    for &word in words {
        let read = match word.len() {
            SUKAKU => context.puzzle(number, word.as_bytes().chunks(9).map(Token::of_nine_marks)),
            _ => context.string(number, word),
        };
        match (read, best.as_ref().map(|(_, first)| first)) {
            (Ok(new), first) if Some(rank(&new)) > first.map(rank) => best = Some((word, new)),
            (_, Some(first)) if context.wants_lines() && !first.is_full() => {}
            (Ok(new), Some(first)) if rank(&new) == (first.side(), true) && !new.extends(first) => {
                let cause = "the line has two puzzles, and no header says which to take";
                return Err(ReadError::new(number, ErrorKind::AmbiguousField, cause));
            }
            (Err(error), _) if is_meant(word) => broken = broken.or(Some((word.len(), error))),
            _ => {}
        }
    }
    // Neither its solution nor a piece of it may pass for a broken puzzle.
    let puzzle = best.as_ref().filter(|(_, found)| !found.is_full());
    let broken = broken.filter(|(length, _)| puzzle.is_none_or(|it| it.0.len() < 81.max(*length)));
    broken.map_or(Ok(best), |(_, error)| Err(error))
}

/// The puzzle that stands `before` or `after` a full grid, or was lost there, if that is its solution.
fn beside_solution(number: u64, before: &str, after: &str, context: &Context) -> Option<Item> {
    let cells = |text: &str| Row::parse(number, text.trim_matches(GAPS))?.as_grid(context);
    let is_cut = |word: &str| word.contains("..") || word.len() > 12 && word.contains("00");
    let fields = before.rsplit([',', ';', ':']).skip(1);
    let empty = fields.map(str::trim).find(|field| field.is_empty());
    let mut words = before.split(GAPS).chain(after.split(GAPS));
    let lost = words.find(|word| is_lost(word) || is_cut(word) && is_mostly_plain(word));
    let refusal = (lost.or(empty)).map(|lost| Err(ReadError::not_a_puzzle(number, lost)));
    cells(before).or(cells(after)).or(refusal)
}

/// The puzzle with gaps in it that stands among the words of `line`, if there are too many cells
/// there for a title.
pub fn among_words(number: u64, line: &str, context: &Context) -> Option<Item> {
    let text = line.rsplit_once(": ").map_or(line, |(_, value)| value);
    let words = Vec::from_iter(words(text).filter(|word| word.chars().all(token::is_plain)));
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let (first, last, cells) = (words.first()?, words.last()?, words.concat());
    let has_given = cells.contains(|c| matches!(c, '1'..='9'));
    (cells.matches(['.', '0']).count() >= 9 && cells.len() >= 20 && has_given).then_some(())?;
    let row = Row::parse(number, &line[offset(first)..offset(last) + last.len()]);
    (row.and_then(|row| row.as_grid(context))).or(Some(Err(ReadError::not_a_puzzle(number, line))))
}
