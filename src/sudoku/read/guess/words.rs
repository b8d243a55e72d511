//! Tells cells from prose: comments, titles, dates, remarks and source code.

use alloc::borrow::Cow;
use alloc::string::String;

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
    let is_marked = ["#", "%", "//", "```", "~~~"]
        .iter()
        .any(|mark| opening.starts_with(mark));
    if !is_marked || opens_with_error(opening) {
        return None;
    }
    // A spreadsheet may have quoted it, and put empty fields after it.
    let quoted = line
        .trim_end_matches([',', ';'])
        .strip_prefix('"')
        .and_then(|line| line.strip_suffix('"'));
    let text = quoted.map_or_else(|| line.into(), |line| line.replace("\"\"", "\""));
    Some(text.trim_start_matches(['#', '%', '/', ' ']).into())
}

/// Whether `text` begins with a spreadsheet's error. Before a colon and a space, that is a label.
fn opens_with_error(text: &str) -> bool {
    let word = text
        .split([',', ';', '\t', '"', ' '])
        .next()
        .unwrap_or_default();
    let field = word.split_once(':').filter(|(_, rest)| !rest.is_empty());
    is_error_value(word) || field.is_some_and(|(field, _)| is_error_value(field))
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
    let shape = repeats.then(|| Shape::with_regions(labels).ok())??;
    let boxes = Shape::with_side(side).ok();
    let boxes = boxes.filter(|boxes| boxes.regions() == shape.regions());
    boxes.or(Some(shape))
}

/// If `line` opens a section of a SadMan file, whether that holds the state of play.
pub fn section(line: &str, follows_puzzle: bool) -> Option<bool> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_state = is_among("state pencilmarks colours", name)
        || follows_puzzle
            && is_among(
                "solution answer candidates marks colors moves history",
                name,
            );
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
    let line = line.trim_end_matches([',', ';']);
    let Some((date, time)) = line.split_at_checked(10) else {
        return false;
    };
    let parts = || date.split(['-', '/']);
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_day = |part: &&str| part.len() == 2 && matches!(part.parse(), Ok(1..=31_u8));
    matches!(time.as_bytes(), [] | [b' ' | b'T', _, _, b':', ..])
        && parts().any(is_year)
        && parts().filter(is_day).count() == 2
}

/// Whether a `line` of words can be passed over as a title. It cannot if it holds a link, a run of
/// cells or a code, lists cells, or is a row of a table that has lost its puzzle.
pub fn is_title(line: &str) -> bool {
    let mut fields = line.split([',', ';', '\t']).map(str::trim);
    let is_numbered = fields
        .clone()
        .next()
        .is_some_and(|id| id.parse::<u64>().is_ok());
    let is_value = |word: &str| word.starts_with(char::is_numeric) || is_lost(word);
    let is_row = is_numbered && fields.clone().skip(1).any(|field| !field.is_empty())
        || line.trim().contains("  ") && line.split_whitespace().all(is_value);
    let is_code = |field: &str| field.len() >= 48 && field.is_ascii() && !field.contains(' ');
    let has_remnant =
        fields.any(|field| is_lost(field) || opens_with_error(field) || is_code(field));
    !(is_row || has_remnant || has_run(line) || has_link(line) || lists_cells(line))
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
    text.match_indices('/').any(|(at, _)| {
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
    let words = line
        .split(is_gap)
        .filter(|word| !word.is_empty() && word.chars().all(is_plain));
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let (first, last) = (words.clone().next()?, words.clone().next_back()?);
    let count = |set: &str| {
        words
            .clone()
            .flat_map(str::chars)
            .filter(|&c| set.contains(c))
            .count()
    };
    let (dots, digits) = (count(".0"), count("123456789"));
    (digits > 0 && dots >= 9 && dots + digits >= 20)
        .then(|| &line[offset(first)..offset(last) + last.len()])
}

/// `text` without a comment or legend beside it, and without the brackets and quotes of source code.
pub(super) fn without_syntax(mut text: &str) -> Cow<'_, str> {
    let is_bare = |byte| matches!(byte, b' ' | b'+'..=b'.' | b'0'..=b';' | b'|');
    if !has_byte(text, |byte| !is_bare(byte)) {
        return Cow::Borrowed(text);
    }
    let is_in_name = |c: char| c.is_alphabetic() || matches!(c, '.' | '!');
    let frame = text
        .rfind(['|', '!', '+'])
        .filter(|_| text.trim_start().starts_with(['|', '!', '+']));
    let (framed, beside) = text.split_at(frame.map_or(0, |end| end + 1));
    // A frame that is open on the right has cells there instead.
    let has_word = beside
        .split(|c: char| !c.is_ascii_lowercase())
        .any(|word| word.len() > 2);
    let is_legend = beside.starts_with("  ") && beside.contains(char::is_lowercase)
        || beside.starts_with("   ") && beside.trim().starts_with(char::is_alphabetic)
        || beside.starts_with(' ') && has_word && beside.contains(char::is_uppercase);
    if frame.is_some() && is_legend {
        text = framed;
    }
    // Inside a frame, `#12` is a flag on pencil marks.
    let is_flag = |at: usize| at < framed.len() && text[at + 2..].starts_with(char::is_numeric);
    let marks = [" #", "\t#", " //"]
        .into_iter()
        .filter(|mark| text.contains(mark));
    let comments = marks.flat_map(|mark| text.match_indices(mark));
    text = &text[..comments
        .map(|(at, _)| at)
        .filter(|&at| !is_flag(at))
        .min()
        .unwrap_or(text.len())];
    if let Some((name, list)) = text.rsplit_once('=')
        && name.contains(char::is_alphabetic)
        && !has_run(name)
        && list.contains(['[', '{', '('])
    {
        text = list.trim_start().trim_start_matches(is_in_name);
    } else if text.trim_start_matches(is_in_name).starts_with("([") {
        text = text.trim_start_matches(is_in_name);
    }
    if let Some(list) = text.trim_end().strip_suffix([',', ';'])
        && list.trim_end().ends_with([']', '}', ')'])
    {
        text = list;
    }
    if text.contains([']', '}', ')', '[', '{', '(']) {
        text = text.trim();
    }
    text.replace(['[', ']', '{', '}', '(', ')', '"', '\''], "")
        .into()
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
    let is_early = |c: char| {
        c.to_digit(36)
            .is_some_and(|rank| (rank as usize) < 10 + width)
    };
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
    let singles = words
        .iter()
        .filter(|word| !word.is_empty() && Token::of_word(word).is_single());
    words.len() >= 4
        && (cells == words.len() || cells >= 8 && cells + 1 == words.len() && singles.count() >= 2)
}

/// Whether `words` are groups of cells, as in `530 070 000`, and not a cell each, as in `5 13 246 7`.
pub(super) fn are_groups(words: &[&str]) -> bool {
    let (count, tokens) = (words.len(), words.iter().map(|word| Token::of_word(word)));
    // `1234 5678 9ABC DEFG` cannot be the marks of a 4x4 grid, in any alphabet.
    let are_small_from = |first: u32| {
        let is_mark = |c: char| {
            c.to_digit(36)
                .is_some_and(|rank| (first..first + count as u32).contains(&rank))
        };
        (tokens.clone().zip(words)).all(|(token, word)| {
            matches!(token, Token::Blank | Token::Symbol(_) | Token::Marks(_))
                || word.chars().all(is_mark)
        })
    };
    // Pencil marks are in order.
    let are_alike = || words.iter().all(|word| word.len() == words[0].len());
    let is_unordered = |(token, word): (Token, &&str)| {
        matches!(token, Token::Run(_) | Token::Bad(_))
            && word.len() > 2
            && !unflagged(word).as_bytes().is_sorted()
    };
    count < 4
        || count <= 5 && ![0, 1, 10].into_iter().any(are_small_from)
        || tokens
            .clone()
            .filter(|token| matches!(token, Token::Bad(_)))
            .count()
            > 1
        || are_alike() && tokens.zip(words).any(is_unordered)
}
