//! Tells cells from prose: comments, titles, dates, remarks and source code.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::super::caveats::lists_cells;
use super::super::keys::is_among;
use super::super::token::{
    Token, is_blank, is_error_value, is_lost, is_plain, is_rounded, unflagged,
};
use super::has_byte;
use crate::sudoku::Shape;
use crate::sudoku::model::shape::side_of;

/// The text of `line`, if it is a comment or a fence of Markdown.
pub fn comment(line: &str) -> Option<String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let opening = line.trim_start_matches('"');
    let marks = ["#", "%", "//", "```", "~~~"];
    if !marks.iter().any(|mark| opening.starts_with(mark)) || opens_with_error(opening) {
        return None;
    }
    // A spreadsheet may have quoted it, and put empty fields after it.
    let quoted = line.trim_end_matches([',', ';']).strip_prefix('"');
    let quoted = quoted.and_then(|line| line.strip_suffix('"'));
    let text = quoted.map_or_else(|| line.into(), |line| line.replace("\"\"", "\""));
    Some(text.trim_start_matches(['#', '%', '/', ' ']).into())
}

/// Whether `text` begins with a spreadsheet's error, such as `#N/A`.
fn opens_with_error(text: &str) -> bool {
    let (word, _) = (text.split_once([',', ';', '\t', '"', ' '])).unwrap_or((text, ""));
    // Before a colon and a space, it is a label.
    !word.ends_with(':') && word.split(':').take(1).any(is_error_value)
}

/// Whether `line` has nothing on it. Several tabs may be an empty row of a spreadsheet.
pub fn is_empty(line: &str) -> bool {
    line.trim().is_empty() && line.matches('\t').count() < 3
}

/// The boxes that a line such as `6 2 3` names: the side, and a box's height and width.
pub fn size_header(line: &str) -> Option<Shape> {
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse().ok());
    let [side, rows, columns] = [numbers.next()??, numbers.next()??, numbers.next()??];
    // More commas would make it a row of a sheet.
    // One more number, such as a level, cannot make it a row of a 4x4 if the side is larger.
    let is_all = numbers.nth(usize::from(side > 4)).is_none() && line.matches(',').count() <= 2;
    (is_all && usize::checked_mul(rows, columns) == Some(side))
        .then(|| Shape::with_boxes(rows, columns).ok())?
}

/// The number in a line such as `Puzzle 1000200030004001`, which could be a 4x4 puzzle too.
pub fn long_number(line: &str) -> Option<&str> {
    let is_title = line.starts_with(char::is_alphabetic) && line.len() < 81;
    let is_4x4 = |word: &&str| word.len() == 16 && word.chars().all(|c| c.is_digit(5));
    let mut words = is_title.then(|| line.split([' ', '#', '(', ')', ',']))?;
    // Beside a note or a solution it is surely a puzzle.
    let number = words.find(is_4x4).filter(|_| !line.contains('='))?;
    words.all(|word| word.len() < 16).then_some(number)
}

/// The jigsaw regions that `word` maps.
pub fn region_map(word: &str) -> Option<Shape> {
    side_of(word.len()).filter(|_| !word.contains('.'))?;
    map_of(word.as_bytes())
}

/// The jigsaw regions that `labels` map. Unlike a solution, a map repeats a symbol in its first row.
pub fn map_of(labels: &[u8]) -> Option<Shape> {
    let side = side_of(labels.len())?;
    let repeats = (1..side).any(|at| labels[..at].contains(&labels[at]));
    repeats.then(|| Shape::with_regions(labels).ok().map(as_boxes))?
}

/// `shape` as the usual boxes, if those are its regions.
pub fn as_boxes(shape: Shape) -> Shape {
    let boxes = Shape::with_side(shape.side()).ok();
    (boxes.filter(|boxes| boxes.regions() == shape.regions())).unwrap_or(shape)
}

/// If `line` opens a section of a SadMan file, whether that holds the state of play.
pub fn section(line: &str, follows_puzzle: bool) -> Option<bool> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let play = "solution answer candidates marks colors moves history";
    let is_state =
        is_among("state pencilmarks colours", name) || follows_puzzle && is_among(play, name);
    let is_word = name.chars().all(char::is_alphabetic) && name.contains(char::is_lowercase);
    (is_state || is_word || is_among("puzzle", name)).then_some(is_state)
}

/// Whether `line` is a move that Simple Sudoku has logged after the grid, such as `I171`.
pub fn is_logged_move(line: &str) -> bool {
    let digits = line.strip_prefix(['I', 'E', 'i', 'e']).unwrap_or_default();
    (3..=7).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `line` is a date, with or without a time, though all its characters could be cells.
pub fn is_date(line: &str) -> bool {
    let date = line.split([' ', 'T', ',', ';']).next().unwrap_or_default();
    let is_year = |part: &str| matches!(part.parse(), Ok(1900..2100_u16));
    let is_day = |part: &&str| part.len() == 2 && matches!(part.parse(), Ok(1..=31_u8));
    let mut parts = date.split(['-', '/']);
    (date.len() == 10 && line.len() < 36)
        && parts.clone().filter(is_day).count() == 2
        && parts.any(is_year)
}

/// Whether a `line` of words can be passed over as a title. It cannot if it holds a link, a run of
/// cells, a code or a lost value, or lists cells, or is a numbered row of a table.
pub fn is_title(line: &str) -> bool {
    let mut fields = line.split([',', ';', '\t']).map(str::trim);
    let mut filled = fields.clone().filter(|field| !field.is_empty());
    let is_numbered = filled.next().is_some_and(|id| id.parse::<u64>().is_ok());
    let is_code = |field: &str| field.len() >= 48 && field.is_ascii() && !field.contains(' ');
    let has_remnant = fields.any(|it| is_lost(it) || opens_with_error(it) || is_code(it));
    let is_row = is_numbered && filled.next().is_some() || has_hole(line);
    !(is_row || has_remnant || has_run(line) || has_link(line) || lists_cells(line))
}

/// Whether `line` is an id, a lost field and more, as `a17,,easy` and `00a7f3   7.2` are.
fn has_hole(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let id = &line[..line.len() - rest.len()];
    let is_empty = matches!(rest.get(..2), Some(",," | ";;" | "\t\t" | "  "));
    (id.len() > 2 && id.contains(char::is_numeric) && rest.contains(char::is_alphanumeric))
        && (is_empty || rest.split_whitespace().take(1).any(is_lost))
}

/// Whether `text` has a run of cells, such as `53..7` or twenty digits.
fn has_run(text: &str) -> bool {
    text.split(|c| !is_plain(c)).any(|run| {
        let digits = run.matches(char::is_numeric).count();
        digits > 0 && run.trim_matches('.').contains("..") || digits > 3 && run.len() >= 20
    })
}

/// Whether `text` has a link, which may lack its scheme, as `example.org/abc` does.
pub fn has_link(text: &str) -> bool {
    text.match_indices(['/', '?']).any(|(at, _)| {
        let host = text[..at].trim_end_matches(|c: char| c.is_ascii_lowercase());
        let is_domain = host.len() + 2 <= at && host.ends_with('.');
        is_domain || host.ends_with(':') && text[at..].starts_with("//")
    })
}

/// Whether `line` is markup, or a name with its value such as `Difficulty: easy`.
pub fn is_remark(line: &str) -> bool {
    let is_markup = line.starts_with(['<', '[']) && line.ends_with(['>', ']']);
    is_markup || line.contains(": ") || line.ends_with(':') || line.starts_with("sep=")
}

/// Whether `word` is strokes alone, which make a rule whatever their number.
pub fn is_rule(word: &str) -> bool {
    !word.contains(char::is_alphanumeric) && word.contains(|c| c != '.' && c != '?')
}

/// Whether `word` is more like cells than like a hash or a name.
pub fn is_mostly_plain(word: &str) -> bool {
    10 * word.matches(is_plain).count() >= 9 * word.len()
        || 4 * word.matches(|c| is_blank(c) || c == '0').count() >= word.len()
}

/// Whether `text`, which no name marks as a puzzle, is meant as one, however broken.
pub fn is_meant_as_cells(text: &str) -> bool {
    let cells = text.replace(|c: char| c.is_whitespace() || ",;|".contains(c), "");
    let is_long = cells.len() >= 26 || cells.contains("..") && cells.contains(char::is_numeric);
    is_long && is_mostly_plain(&cells) && !is_rule(&cells) || is_rounded(text)
}

/// The stretch of `line` that is cells, between the words before and after it, if it is too long
/// to be a part of a title.
pub fn cells_among_words(line: &str) -> Option<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|/()[]\"".contains(c);
    let line = line.rsplit_once(": ").map_or(line, |(_, value)| value);
    let is_cells = |word: &&str| !word.is_empty() && word.chars().all(is_plain);
    let words = Vec::from_iter(line.split(is_gap).filter(is_cells));
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let (first, last, cells) = (words.first()?, words.last()?, words.concat());
    let blanks = cells.matches(['.', '0']).count();
    (blanks >= 9 && cells.len() >= 20 && cells.contains(|c| matches!(c, '1'..='9')))
        .then(|| &line[offset(first)..offset(last) + last.len()])
}

/// `text` without a comment or legend beside it, and without the brackets and quotes of source code.
pub(super) fn without_syntax(mut text: &str) -> Cow<'_, str> {
    let is_bare = |byte| matches!(byte, b' ' | b'+'..=b'.' | b'0'..=b';' | b'|');
    if !has_byte(text, |byte| !is_bare(byte)) {
        return Cow::Borrowed(text);
    }
    let is_framed = text.trim_start().starts_with(['|', '!', '+']);
    if let Some(end) = text.rfind(['|', '!', '+']).filter(|_| is_framed) {
        // A frame that is open on the right has cells there instead.
        let (framed, beside) = text.split_at(end + 1);
        let mut words = beside.split(|c: char| !c.is_ascii_lowercase());
        let has_word = beside.starts_with(' ') && words.any(|word| word.len() > 2);
        let is_apart = beside.starts_with("   ") && beside.trim().starts_with(char::is_alphabetic);
        if is_apart || beside.starts_with(" #") || has_word {
            text = framed;
        }
    } else {
        // Inside a frame, `#12` is a flag on pencil marks.
        let comments = [" #", "\t#", " //"].map(|mark| text.find(mark));
        text = &text[..comments.into_iter().flatten().min().unwrap_or(text.len())];
    }
    // A list may follow a name, as in `board = [` and `np.array([`.
    if let Some((name, list)) = text.rsplit_once('=').or(text.rsplit_once("array"))
        && let Some(start) = list.find(['[', '{', '(']).filter(|_| !has_run(name))
    {
        text = &list[start..];
    }
    let list = text.trim().trim_end_matches([',', ';', ' ']);
    if list.ends_with([']', '}', ')']) {
        text = list;
    }
    Cow::Owned(text.replace(['[', ']', '{', '}', '(', ')', '"', '\''], ""))
}

/// Whether `words` are cells, perhaps with a slip among them, and not a title.
pub(super) fn are_cells(words: &[&str]) -> bool {
    let characters = || words.iter().flat_map(|word| word.chars());
    let letters = || characters().filter(|&c| !is_plain(c));
    let (width, lettered) = (characters().count(), letters().count());
    let is_one_slip = lettered == 1 && width >= 6;
    let is_long_and_sparse = words.len() == 1 && width >= 16 && 3 * lettered <= 2 * width;
    if lettered == 0 || is_one_slip || is_long_and_sparse || are_mostly_cells(words) {
        return true;
    }
    // Otherwise letters must be of one case, and early in the alphabet or those of a word puzzle.
    let are_capitals = letters().all(|c| c.is_ascii_uppercase());
    let is_early = |c: char| c.to_digit(36).is_some_and(|it| it < 10 + width as u32);
    let is_word_puzzle = are_capitals && width == 9 && characters().any(|c| c == '.');
    (are_capitals || letters().all(|c| c.is_ascii_lowercase()))
        && (letters().all(is_early) || is_word_puzzle)
        && (width > 9 || width >= 4 && !characters().any(|c| matches!(c, '1'..='9')))
        && words.iter().all(|word| word.len() == words[0].len())
}

/// Whether each of `words` is a cell or a list of marks, but for one at most.
pub(super) fn are_mostly_cells(words: &[&str]) -> bool {
    let is_cell = |word: &&&str| match Token::of_word(word) {
        Token::Run(_) => unflagged(word).as_bytes().is_sorted(),
        token => !matches!(token, Token::Bad(_)),
    };
    let cells = words.iter().filter(is_cell).count();
    let is_single = |word: &&&str| !word.is_empty() && Token::of_word(word).is_single();
    let may_slip = cells >= 8 && words.iter().filter(is_single).nth(1).is_some();
    words.len() >= 4 && cells + usize::from(may_slip) >= words.len()
}

/// Whether `words` are groups of cells, as in `530 070 000`, and not a cell each, as in `5 13 246 7`.
pub(super) fn are_groups(words: &[&str]) -> bool {
    let (count, tokens) = (words.len(), words.iter().map(|word| Token::of_word(word)));
    // `1234 5678 9ABC DEFG` cannot be the marks of a 4x4 grid, in any alphabet.
    let are_small_from = |first: u32| {
        let marks = first..first + count as u32;
        let is_mark = |c: char| c.to_digit(36).is_some_and(|rank| marks.contains(&rank));
        let is_cell = |token| matches!(token, Token::Blank | Token::Symbol(_) | Token::Marks(_));
        (tokens.clone().zip(words)).all(|(it, word)| is_cell(it) || word.chars().all(is_mark))
    };
    let bad = tokens.clone().filter(|it| matches!(it, Token::Bad(_)));
    // Pencil marks are in order.
    let are_alike = || words.iter().all(|word| word.len() == words[0].len());
    let is_run = |word: &str| matches!(Token::of_word(word), Token::Run(_) | Token::Bad(_));
    let is_unordered = |it: &&str| it.len() > 2 && is_run(it) && !unflagged(it).bytes().is_sorted();
    let is_too_large = || count <= 5 && ![0, 1, 10].into_iter().any(are_small_from);
    count < 4 || is_too_large() || bad.count() > 1 || are_alike() && words.iter().any(is_unordered)
}
