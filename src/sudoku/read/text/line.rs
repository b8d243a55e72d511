//! A whole puzzle as one word of a line, perhaps among other fields.

use alloc::vec::Vec;

use super::notes;
use crate::sudoku::model::shape::side_of;
use crate::sudoku::read::guess::{self, Row, is_mostly_plain};
use crate::sudoku::read::notation::{self, iss};
use crate::sudoku::read::token::{Token, is_lost, is_rounded};
use crate::sudoku::read::{Context, ErrorKind, Found, Item, ReadError, excerpt};

/// The characters of a Sukaku: nine for each cell.
const SUKAKU: usize = 729;
/// The cells of the smallest grid.
const SHORTEST: usize = 16;
/// A word this long is no row of a grid.
const LONG: usize = 26;
/// What stands between the fields of a line.
const GAPS: [char; 5] = [' ', '\t', ',', ';', '"'];

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c| matches!(c, '\t' | ' ' | '"' | '#' | '&'..=')' | ',' | '/' | ':'..='>' | '[' | ']' | '`' | '{'..='}');
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `line` has a puzzle as a word, or what is left of one.
pub(super) fn has_puzzle(line: &str) -> bool {
    let is_cells = |word: &str| word.len() >= SHORTEST && is_mostly_plain(word);
    words(line).any(|word| is_cells(word) || is_rounded(word))
}

/// How many words of `line` could be the solution of a puzzle of `side`.
pub(super) fn solutions(line: &str, side: usize) -> usize {
    let is_value = |c: char| c.is_ascii_alphanumeric() && !matches!(c, '0' | 'x' | 'X');
    let is_full = |word: &&str| word.len() == side * side && word.chars().all(is_value);
    words(line).filter(is_full).count()
}

/// The puzzle on `line`, with the notes beside it, if it has one or plainly means to.
pub(super) fn read(number: u64, line: &str, context: &Context) -> Option<Item> {
    if context.settings.wants_rows() && line.trim().len() != SUKAKU {
        return None;
    }
    let mut context = context.clone();
    let rest = notes::take(line, &mut context);
    let text = rest.as_deref().unwrap_or(line).trim();
    if let Some(item) = notation::read(number, text, &mut context) {
        return Some(item);
    }
    let is_alone = words(text).nth(1).is_none() && !line.contains('=');
    let mut long = long_words(text, is_alone, &context);
    let map = |at: usize| Some((at, guess::region_map(long[at])?));
    let is_pair = matches!(long[..], [first, second, ..] if first.len() == second.len());
    if is_pair && let Some((at, shape)) = (0..long.len()).rev().find_map(map) {
        long.remove(at);
        context.shape.get_or_insert(shape);
    }
    let is_link = |text: &str| guess::has_link(text.rsplit(GAPS).next().unwrap_or(text));
    let unread_link = || {
        let cause = format_args!("the link {} is in no form that is read", excerpt(text));
        Some(Err(ReadError::malformed(number, cause)))
    };
    match choose(number, &long, is_alone, &context) {
        Some(Ok((word, mut found))) if word != text => {
            let (before, after) = text.split_once(word)?;
            // The rest of a link may hold anything.
            if is_link(before) {
                found.caveats.doubt("link");
            }
            weigh_fields(before, &mut found);
            weigh_fields(after.split('#').next()?, &mut found);
            let lost = || beside_solution(number, before, after, &context);
            found.is_full().then(lost).flatten().or(Some(Ok(found)))
        }
        Some(Err(_)) if !text.contains(' ') && is_link(text.split(',').next()?) => unread_link(),
        Some(chosen) => Some(chosen.map(|(_, found)| found)),
        None if guess::has_link(text) => unread_link(),
        // Cells with a note beside them are meant as a whole puzzle.
        None if rest.is_some() => {
            let row = Row::parse(number, text).filter(|row| row.width() > 0)?;
            Some(context.puzzle(number, row.tokens()))
        }
        None => {
            // A decimal comma may stand inside a rounded number.
            let mut words = text.split([' ', '\t', ';', '"']).chain(words(text));
            text.contains('+').then_some(())?;
            let rounded = words.find(|word| is_rounded(word))?;
            Some(Err(ReadError::not_a_puzzle(number, rounded)))
        }
    }
}

/// Weighs the words of `text`, which stands beside the puzzle. Long ones are grids and hashes.
fn weigh_fields(text: &str, found: &mut Found) {
    let short = words(text).filter(|word| word.len() < SHORTEST || iss::is_string(word));
    found.caveats.field("", &Vec::from_iter(short).join(" "));
}

/// The words of `text` that could be puzzles.
fn long_words<'a>(text: &'a str, is_alone: bool, context: &Context) -> Vec<&'a str> {
    let only_lines = context.settings.wants_lines();
    let is_long = |word: &&str| word.len() >= SHORTEST && (only_lines || !guess::is_rule(word));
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

/// A word of a line with its puzzle, or why there is none, if any word is meant as one.
type Chosen<'a> = Option<Result<(&'a str, Found), ReadError>>;

/// The puzzle among `words`: the largest, and one with blanks before its solution.
fn choose<'a>(number: u64, words: &[&'a str], is_alone: bool, context: &Context) -> Chosen<'a> {
    let takes_first = context.settings.wants_lines();
    let rank = |found: &Found| (found.side(), !found.is_full());
    // A word that is no puzzle may be a hash, a UUID or a name instead.
    let is_meant = |word: &str| {
        let is_name = word.len() < 64 && word.matches(char::is_alphabetic).count() * 2 > word.len();
        let is_id = is_name || word.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
        word.len() >= LONG && !is_id && (is_alone || is_mostly_plain(word))
            || context.fault.is_some() && side_of(word.len()).is_some()
    };
    let (mut best, mut broken): (Option<(&str, Found)>, _) = (None, None);
    for &word in words {
        let read = match word.len() {
            SUKAKU => context.puzzle(number, word.as_bytes().chunks(9).map(Token::of_nine_marks)),
            _ => context.puzzle(number, word.chars().map(Token::of_char)),
        };
        match (read, &best) {
            (Ok(found), Some((_, first))) if rank(&found) <= rank(first) => {
                let is_spare = first.is_full() || found.extends(first) || takes_first;
                if rank(&found) == rank(first) && !is_spare {
                    let cause = "the line has two puzzles, and no header says which to take";
                    let error = ReadError::new(number, ErrorKind::AmbiguousField, cause);
                    return Some(Err(error));
                }
            }
            (Ok(found), _) => best = Some((word, found)),
            (Err(_), Some((first, found)))
                if takes_first && !found.is_full() && first.len() >= word.len() => {}
            (Err(error), _) if is_meant(word) => broken = broken.or(Some((word.len(), error))),
            (Err(_), _) => {}
        }
    }
    // Neither its solution nor a piece of it may pass for a broken puzzle.
    let puzzle = best.as_ref().filter(|(_, found)| !found.is_full());
    let broken = broken.filter(|(length, _)| puzzle.is_none_or(|it| it.0.len() < 81.max(*length)));
    broken.map(|(_, error)| Err(error)).or(best.map(Ok))
}

/// The puzzle that stands `before` or `after` a full grid, or was lost there, if that is its solution.
fn beside_solution(number: u64, before: &str, after: &str, context: &Context) -> Option<Item> {
    let is_gap = |c| c == ':' || GAPS.contains(&c);
    let cells = |text: &str| Row::parse(number, text.trim_matches(is_gap))?.as_grid(context);
    let is_cut = |word: &str| word.contains("..") || word.len() > 12 && word.contains("00");
    let fields = before.rsplit([',', ';', ':']).skip(1);
    let empty = fields.map(str::trim).find(|field| field.is_empty());
    let mut words = before.split(is_gap).chain(after.split(is_gap));
    let lost = words.find(|word| is_lost(word) || is_cut(word) && is_mostly_plain(word));
    let refusal = (lost.or(empty)).map(|lost| Err(ReadError::not_a_puzzle(number, lost)));
    cells(before).or(cells(after)).or(refusal)
}
