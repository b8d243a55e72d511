//! Tells cells from other text: comments, titles, links, and what is left of a damaged record.
//!
//! Text that people type follows no specification, so each of these tests is a judgement. They lean
//! towards calling a line a record, because a bad record is reported and a title is not.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::keys::{is_among, is_cell_name, words};
use super::token::{is_blank, is_plain};
use crate::sudoku::Shape;
use crate::sudoku::model::shape::{SIDES, side_of};

/// `line` with ASCII in place of the characters that stand for spaces, blanks, digits and frames.
pub fn to_ascii(line: &str) -> Cow<'_, str> {
    if line.is_ascii() && !line.contains('\u{1a}') {
        return Cow::Borrowed(line);
    }
    // These are a byte-order mark, characters of no width, and the end-of-file mark of DOS.
    let is_unseen = |c| "\u{feff}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\x1a".contains(c);
    let ascii = |c| match c {
        '·' | '•' | '∙' | '⋅' | '・' | '□' => '.',
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        // Curly quotes are text, and must not end a field of a table.
        '‘' | '’' | '“' | '”' | '＂' => '\'',
        // Thick bars stay apart from thin ones, as they may be the walls of a jigsaw.
        '┃' | '║' | '‖' => '!',
        '│' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '─'..='╿' => '+',
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ if c.is_whitespace() && c != '\t' => ' ',
        _ => c,
    };
    let line = line.replace(is_unseen, "").replace('…', "...");
    line.chars().map(ascii).collect()
}

/// The text of `line`, if it is a comment or a fence of Markdown.
pub fn comment(line: &str) -> Option<String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let opening = line.trim_start_matches('"');
    let marks = ["#", "%", "//", "```", "~~~"];
    if !marks.iter().any(|mark| opening.starts_with(mark)) || opens_with_error(opening) {
        return None;
    }
    // A spreadsheet may have quoted it, and padded it with empty fields to the width of the grid. That
    // takes at least three delimiters, so one or two at the end are left as a part of the text.
    let bare = line.trim_end_matches([',', ';']);
    let line = (line.strip_suffix(",,,").or(line.strip_suffix(";;;"))).map_or(line, |_| bare);
    let quoted = bare.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let text = quoted.map_or_else(|| line.into(), |line| line.replace("\"\"", "\""));
    let text = text.trim_start_matches(['#', '%', '/', ' ', '\u{a0}']);
    Some(text.into())
}

/// The cells in `line`, if it has a row or a whole puzzle with `#` for a blank, as `#3##7####` is.
/// A banner such as `## 12 ##` has none.
pub fn cells_with_hashes(line: &str) -> Option<String> {
    line.contains('#').then_some(())?;
    let is_gap = |c| matches!(c, ' ' | '\t' | '|' | ',' | ';' | '"');
    let words = Vec::from_iter(line.split(is_gap).filter(|word| !word.is_empty()));
    let are_alike = words.iter().all(|word| word.len() == words[0].len());
    let cells = match are_alike {
        true => words.concat(),
        // A rating or a name may follow the puzzle.
        false => words.first().filter(|word| word.len() >= 16)?.to_string(),
    };
    let side = side_of(cells.len()).unwrap_or(cells.len());
    let is_cell = |c: char| c == '#' || c.to_digit(36).is_some_and(|it| it as usize <= side.max(9));
    let are_cells = SIDES.contains(&side) && cells.chars().all(is_cell);
    (are_cells && cells.trim_matches('#').contains("##")).then_some(cells)
}

/// Whether `text` begins with a spreadsheet's error, such as `#N/A` or `#VALUE!`, in any language.
fn opens_with_error(text: &str) -> bool {
    let word = text.split([',', ';', '\t', '"', ' ']).next().unwrap_or("");
    let (code, _) = word.split_once(':').unwrap_or((word, ""));
    let is_name = code.len() > 4 && code.starts_with('#') && !code.contains(char::is_lowercase);
    // Before a colon and a space, it is a label.
    !word.ends_with(':')
        && (is_among("#n/a #n/d #nv", code) || is_name && code.ends_with(['!', '?']))
}

/// Whether `text` has what a spreadsheet makes of a long row of digits, such as `4.3E+78`.
pub fn is_rounded(text: &str) -> bool {
    text.match_indices('+').any(|(at, _)| {
        let exponent = words(&text[at..]).next().and_then(|it| it.parse().ok());
        matches!(text.as_bytes()[..at], [.., b'0'..=b'9', b'E' | b'e']) && exponent > Some(10_u16)
    })
}

/// Whether `word` is what a spreadsheet or a program writes for a value that it has lost.
pub fn is_lost(word: &str) -> bool {
    is_among("n/a na nan null none undefined error \"\"", word)
        || (word.starts_with("Err:") || opens_with_error(word) || is_rounded(word))
}

/// Whether a `line` of words can be passed over as a title. It cannot if it holds a link, a run of
/// cells, a code or a lost value, or lists cells, or is a row of a table that has lost its puzzle.
pub fn is_title(line: &str) -> bool {
    // R's header for a matrix opens with an empty name, which is no lost value.
    let line = line.strip_prefix(r#""","V1""#).unwrap_or(line);
    let mut fields = line.split([',', ';', '\t']).map(str::trim);
    let mut filled = fields.clone().filter(|field| !field.is_empty());
    let is_numbered = filled.next().is_some_and(|id| id.parse::<u64>().is_ok());
    let is_code = |field: &str| field.len() >= 48 && field.is_ascii() && !field.contains(' ');
    let has_remnant = fields.any(|field| is_lost(field) || is_code(field));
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
pub fn has_run(text: &str) -> bool {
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

/// Whether `text` names several cells, or has constraints of Interactive Sudoku Solver.
pub fn lists_cells(text: &str) -> bool {
    let mut cells = words(text).filter(|word| is_cell_name(word));
    cells.nth(1).is_some() || text.split(' ').any(is_constraints)
}

/// Whether `text` is a string of Interactive Sudoku Solver, such as `.Cage~3~R1C1~R1C2.AntiKing`.
pub fn is_constraints(text: &str) -> bool {
    let is_constraint = |constraint: &str| {
        let (name, _) = constraint.split_once('~').unwrap_or((constraint, ""));
        let is_name = name.starts_with(char::is_uppercase)
            && name.trim_end().chars().all(char::is_alphanumeric);
        // A name without arguments must not be a part of a puzzle in letters.
        is_name && name.len() > 5 && name.matches(char::is_lowercase).count() * 2 > name.len()
            || matches!(name, "Or" | "And" | "End")
            || (is_name || name.is_empty()) && constraint.contains('~')
    };
    match text.strip_prefix('.') {
        None | Some("") => false,
        // A string that is cut short must not pass for anything else.
        Some(all) if all.contains('~') => all.split('.').take(3).any(is_constraint),
        Some(all) => all.split_terminator('.').all(is_constraint),
    }
}

/// Whether `word` is strokes alone, such as `-----`, which draw a line whatever their number.
pub fn is_strokes(word: &str) -> bool {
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
    is_long && is_mostly_plain(&cells) && !is_strokes(&cells) || is_rounded(text)
}

/// The jigsaw regions that `labels` map. Unlike a solution, a map repeats a symbol in its first row,
/// and unlike a puzzle it has no dots.
pub fn region_map(labels: &[u8]) -> Option<Shape> {
    let side = side_of(labels.len()).filter(|_| !labels.contains(&b'.'))?;
    let repeats = (1..side).any(|at| labels[..at].contains(&labels[at]));
    repeats.then(|| Shape::with_regions(labels).ok().map(as_boxes))?
}

/// `shape` as the usual boxes, if those are its regions.
pub fn as_boxes(shape: Shape) -> Shape {
    let boxes = Shape::with_side(shape.side()).ok();
    (boxes.filter(|boxes| boxes.regions() == shape.regions())).unwrap_or(shape)
}
