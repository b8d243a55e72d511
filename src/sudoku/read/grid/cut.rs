//! The ways to cut a line into cells, and the tests that choose among them.

use alloc::string::String;
use alloc::vec::Vec;

use crate::sudoku::read::common::token::{Token, is_plain, unflagged};
use crate::sudoku::read::common::words::has_run;

/// What frames are drawn with, between cells.
pub const BARS: [char; 3] = ['|', '!', ':'];
const OPENING: [char; 3] = ['[', '{', '('];

/// `text` without a comment or legend beside it, and without the brackets and quotes of source code.
/// It comes with the offset of each character that had a pair of brackets to itself, as in `(4)`.
pub fn without_syntax(mut text: &str) -> (String, Vec<usize>) {
    if text.trim_start().starts_with(['|', '!', '+']) {
        let (framed, beside) = text.split_at(text.rfind(['|', '!', '+']).unwrap_or(0) + 1);
        // A frame that is open on the right has cells there, and not words.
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
        && let Some(start) = list.find(OPENING).filter(|_| !has_run(name))
    {
        text = &list[start..];
    }
    let list = Some(text.trim().trim_end_matches([',', ';', ' ']));
    let text = (list.filter(|list| list.ends_with([']', '}', ')']))).unwrap_or(text);
    let (mut plain, mut bracketed) = (String::with_capacity(text.len()), Vec::new());
    for (at, sign) in text.match_indices(|c| !"[]{}()\"'".contains(c)) {
        let (before, after) = (&text[..at], &text[at + sign.len()..]);
        if !sign.trim().is_empty()
            && before.trim_end().ends_with(OPENING)
            && after.trim_start().starts_with([']', '}', ')'])
        {
            bracketed.push(plain.len());
        }
        plain += sign;
    }
    (plain, bracketed)
}

/// The cells between commas, semicolons, tabs or bare bars, if that is how `text` is cut.
pub fn fields(text: &str) -> Option<Vec<&str>> {
    let count = |c: char| memchr::memchr_iter(c as u8, text.as_bytes()).count();
    // A frame has spaces or whole boxes between its bars.
    let is_long = |field: &str| field.len() > 1 + usize::from(count('|') > 8);
    let weight = |&c: &char| match c {
        '|' if text.trim().split('|').any(is_long) => 0,
        // Where semicolons part the fields, commas may be decimal points.
        ';' => 2 * count(c),
        _ => count(c),
    };
    let delimiter = ['|', '\t', ',', ';'].into_iter().max_by_key(weight)?;
    (count(delimiter) >= 3 && weight(&delimiter) > 0).then_some(())?;
    let fields: Vec<&str> = text.split(delimiter).map(str::trim).collect();
    let filled = Vec::from_iter(fields.iter().copied().filter(|it| !it.is_empty()));
    let are_separate = delimiter != '\t' && filled.len() + 1 < fields.len()
        || filled.iter().all(|field| Token::of_word(field).is_single())
        || !are_groups(&filled);
    (are_separate && !filled.iter().any(|field| field.contains([' ', '|']))).then_some(fields)
}

/// The cells of a framed row in which a space may be a blank. They are evenly spaced in their
/// boxes, or else each is between bars of its own.
///
/// One row may fit several cuts: `| 1     4 |` is three wide cells or four narrow ones. Unless the
/// `side` of the grid is known, the likeliest is taken.
///
/// The padding of pencil marks can look the same, as in `| 1   2   | 34  4   |`. One row cannot tell,
/// so `layout` drops such empty cells again if the other rows show marks.
pub fn spaced(text: &str, side: Option<usize>) -> Option<Vec<&str>> {
    let inside = text.trim().strip_prefix(['|', '!'])?;
    let inside = inside.strip_suffix(['|', '!']).filter(|it| it.is_ascii())?;
    let boxes = Vec::from_iter(inside.split(BARS).filter(|part| !part.is_empty()));
    let length = boxes.first()?.len();
    let widths: &[usize] = match (side, boxes.len()) {
        (Some(side), across) => &[side.div_ceil(across)],
        (None, 1) => &[9],
        (None, 2 | 3) => &[3, 2, 4],
        (None, across) => &[across],
    };
    let is_spaced = |part: &str, pitch| part.bytes().step_by(pitch).all(|byte| byte == b' ');
    let fits = |width: &&usize| match (length / *width, length % *width) {
        _ if boxes.iter().any(|part| part.len() != length) => false,
        (1, 0) => boxes.len() < 4 || side.is_some(),
        (pitch @ 2, 1) | (pitch @ 3, 0 | 1) => boxes.iter().all(|part| is_spaced(part, pitch)),
        _ => false,
    };
    if let Some(&width) = widths.iter().find(fits) {
        let pitch = length / width;
        let cell = |at: usize| &boxes[at / width][at % width * pitch..][..pitch];
        return Some((0..width * boxes.len()).map(cell).collect());
    }
    let cells = || boxes.iter().map(|part| part.trim());
    let is_table = cells().any(str::is_empty) || cells().all(|cell| cell.len() == 1);
    // An empty row fits any width, so it is kept until the side of its grid is known.
    let may_be_row = boxes.len() >= 4 || cells().all(str::is_empty);
    (is_table && may_be_row && !cells().any(|cell| cell.contains(' '))).then_some(boxes)
}

/// Whether `text` may be a framed row with no padding and with spaces for blanks, as `|3 5 |2  D| 1  |  7 |` is.
pub fn is_unpadded(text: &str) -> bool {
    let signs = text.trim().replace(BARS, "");
    let is_value = |c: char| c.to_digit(36).is_some_and(|it| it as usize <= signs.len());
    let is_cell = |c: char| c == ' ' || is_value(c) && !c.is_lowercase();
    signs.chars().all(is_cell) && spaced(text, Some(signs.len())).is_some()
}

/// Whether `words` are cells, perhaps with a slip among them, and not a title.
pub fn are_cells(words: &[&str]) -> bool {
    let text = words.concat();
    let letters = text.replace(is_plain, "");
    let (width, lettered) = (text.chars().count(), letters.chars().count());
    let is_one_slip = lettered == 1 && width >= 6;
    let is_long_and_sparse = words.len() == 1 && width >= 16 && 3 * lettered <= 2 * width;
    if lettered == 0 || is_one_slip || is_long_and_sparse || are_mostly_cells(words) {
        return true;
    }
    // Otherwise letters must be of one case, and early in the alphabet or those of a word puzzle.
    let are_capitals = !letters.contains(|c: char| !c.is_ascii_uppercase());
    let is_early = |c: char| c.to_digit(36).is_some_and(|it| it < 10 + width as u32);
    (are_capitals || letters.chars().all(|c| c.is_ascii_lowercase()))
        && (letters.chars().all(is_early) || are_capitals && width == 9 && text.contains('.'))
        && (width > 9 || width >= 4 && !text.contains(|c| matches!(c, '1'..='9')))
        && words.iter().all(|word| word.len() == words[0].len())
}

/// Whether each of `words` is a cell or a list of marks, but for one at most.
pub fn are_mostly_cells(words: &[&str]) -> bool {
    let cells = words.iter().filter(|word| is_cell(word)).count();
    let is_single = |word: &&&str| !word.is_empty() && Token::of_word(word).is_single();
    let may_slip = cells >= 8 && words.iter().filter(is_single).nth(1).is_some();
    words.len() >= 4 && cells + usize::from(may_slip) >= words.len()
}

/// Whether `word` is a value, a blank, or pencil marks, which are in order.
fn is_cell(word: &str) -> bool {
    match Token::of_word(word) {
        Token::Run(_) => unflagged(word).as_bytes().is_sorted(),
        token => !matches!(token, Token::Bad(_)),
    }
}

/// Whether `words` are groups of cells, as in `530 070 000`, and not a cell each, as in `5 13 246 7`.
pub fn are_groups(words: &[&str]) -> bool {
    let (count, tokens) = (words.len(), words.iter().map(|word| Token::of_word(word)));
    // `1234 5678 9ABC DEFG` cannot be the marks of a 4x4 grid, in any alphabet.
    let are_small_from = |first: usize| {
        let is_mark = |c| Token::of_char(c).ranks() >> first & ((1 << count) - 1) != 0;
        let is_cell = |token| matches!(token, Token::Blank | Token::Symbol(_) | Token::Marks(_));
        (tokens.clone().zip(words)).all(|(it, word)| is_cell(it) || word.chars().all(is_mark))
    };
    let is_too_large = || count <= 5 && ![0, 1, 10].into_iter().any(are_small_from);
    let mut bad = tokens.clone().filter(|it| matches!(it, Token::Bad(_)));
    let are_alike = words.iter().all(|word| word.len() == words[0].len());
    (count < 4 || is_too_large() || bad.nth(1).is_some())
        || are_alike && words.iter().any(|word| word.len() > 2 && !is_cell(word))
}
