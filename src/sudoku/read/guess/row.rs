//! Cuts a line into cells.

use alloc::vec::Vec;
use core::mem;

use super::super::token::{Token, is_blank};
use super::super::{Context, Item};
use super::words::{are_cells, are_groups, are_mostly_cells, without_syntax};
use crate::sudoku::model::shape::{SIDES, side_of, usual_boxes};

/// No line longer than this is cut into cells: a 25x25 on one line takes a few thousand bytes.
const LONGEST: usize = 1 << 14;
/// What frames are drawn with, between cells.
const BARS: [char; 3] = ['|', '!', ':'];

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub token: Token,
    /// Its first character; a space if it is empty.
    pub sign: char,
    /// The bars to its left, in all. A thick one counts twice.
    pub bars: u16,
}

impl Cell {
    fn new(text: &str, bars: u16) -> Self {
        let token = Token::of_word(text);
        let sign = text.chars().next().unwrap_or(' ');
        Self { token, sign, bars }
    }

    pub fn is_empty(&self) -> bool {
        self.sign == ' '
    }
}

/// Whether `labels` run 1, 2, 3 or 0, 1, 2 or A, B, C (where J may follow H), or are like `r1`, `r2`.
pub(super) fn counts_up<'a>(labels: impl Iterator<Item = &'a Cell>) -> bool {
    let place = |label: &Cell| match label.token {
        Token::Symbol(rank) | Token::Pair(rank) => Some(rank),
        Token::Run(set) if label.sign.is_alphabetic() => Some(set.trailing_zeros() as u8),
        _ => None,
    };
    let places = Vec::from_iter(labels.map(place));
    let follows =
        |two: &[Option<u8>]| two[0].map(|it| it + 1) == two[1] || two == [Some(17), Some(19)];
    matches!(places[..], [Some(0 | 1 | 10), _, _, _, ..]) && places.windows(2).all(follows)
}

#[derive(Clone, Default)]
pub struct Row {
    pub(super) line: u64,
    /// None, if it is surely a rule or bare punctuation.
    pub(super) cells: Vec<Cell>,
    /// Its cells when cut in another way, if it has so few givens that this fits too.
    pub(super) alternative: Vec<Cell>,
    /// The one character of a line that may be a row of blanks or a rule: a space if it has none.
    pub(super) filler: Option<char>,
    pub(super) is_framed: bool,
    /// It may be a number or heading above a grid.
    pub may_be_title: bool,
}

impl Row {
    /// `None` if `text` is words rather than cells or a rule.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        let text = &*(text.len() <= LONGEST).then(|| without_syntax(text))?;
        let is_gap = |c| matches!(c, ' ' | '\t' | '|' | '!' | ':' | ',' | ';' | '/' | '+');
        let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
        let mut row = Self::of_cells(line, [""; 0]);
        let has_symbols = text.contains(|c: char| c.is_alphanumeric() || c == '?');
        if !has_symbols {
            let mut strokes = words.iter().flat_map(|word| word.chars());
            match strokes.next().unwrap_or(' ') {
                first if strokes.any(|c| c != first) => return Some(row),
                '.' => {}
                first @ (' ' | '-' | '_' | '*') if !text.contains('+') => row.filler = Some(first),
                _ => return Some(row),
            }
        }

        // Where a blank has a symbol, the bars are a frame and the space is only space.
        let is_blank = |word: &&str| word.contains(is_blank) || ["0", "x", "X"].contains(word);
        let has_blanks = words.iter().any(is_blank);
        let fields = fields(text).filter(|_| !has_blanks || !text.contains('|'));
        let may_be_spaced = !has_blanks && (fields.is_none() || text.contains(' '));
        let mut cuts = may_be_spaced.then(|| spaced(text)).into_iter().flatten();
        let spaced = cuts.next();
        // A few letters in a frame look like a title, until they are seen in their places.
        let is_large = |cells: &Vec<&str>| cells.len() > 9 && are_mostly_cells(cells);
        // Numbers among signs that we do not know are a row with bad cells, and never a title.
        let is_cells = !has_symbols
            || words.len() >= 4 && !text.contains(char::is_alphabetic)
            || are_cells(&words)
            || fields.as_deref().is_some_and(are_mostly_cells)
            || spaced.as_ref().is_some_and(is_large);
        if !is_cells {
            return None;
        }
        row.is_framed =
            text.trim_start().starts_with(['|', '!']) && (spaced.is_some() || fields.is_none());
        let mut cuts = spaced.into_iter().chain(cuts.next()).chain(fields);
        let symbols = words.iter().flat_map(|word| word.matches(|_| true));
        let is_grouped = words.iter().any(|word| word.len() > 1) && are_groups(&words);
        let cells = cuts.next().or(is_grouped.then(|| symbols.collect()));
        row.cells = cells_of(text, cells.as_ref().unwrap_or(&words));
        row.alternative = cells_of(text, &cuts.next().unwrap_or_default());
        let is_number = row.filler.is_none() && is_number(text.trim(), row.width());
        row.may_be_title = is_number || row.is_heading();
        Some(row)
    }

    /// A row whose `cells` a document has told apart.
    pub fn of_cells(line: u64, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let cells = cells.into_iter().map(|it| Cell::new(it.as_ref().trim(), 0));
        Self {
            line,
            cells: cells.collect(),
            ..Self::default()
        }
    }

    /// The same with only the cells that `is_kept`, given their column.
    pub(super) fn keeping(&self, is_kept: impl Fn(usize, &Cell) -> bool) -> Self {
        let (mut row, mut columns) = (self.clone(), 0..);
        let keeps = |cell: &Cell| is_kept(columns.next().unwrap_or(0), cell);
        row.cells.retain(keeps);
        row
    }

    /// The same, cut in the other way if that gives it this `width`.
    pub(super) fn cut_to(&self, width: Option<usize>) -> Self {
        let mut row = self.clone();
        if Some(row.alternative.len()) == width {
            row.cells = mem::take(&mut row.alternative);
        }
        row
    }

    /// Whether a symbol up to D comes twice in it, as it cannot in a row of a grid.
    pub(super) fn repeats_a_value(&self) -> bool {
        let cells = |rank| self.tokens().filter(move |&it| it == Token::Symbol(rank));
        (1..=13).any(|rank| cells(rank).count() > 1)
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_empty()).count()
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token> + Clone {
        self.cells.iter().map(|cell| cell.token)
    }

    pub(super) fn is_heading(&self) -> bool {
        counts_up(self.cells.iter().filter(|cell| !cell.is_empty()))
    }

    /// Whether it is as wide as a grid of `side`, or of any side with boxes.
    pub fn could_be_row(&self, side: Option<usize>) -> bool {
        let width = self.width();
        let has_boxes = SIDES.contains(&width) && usual_boxes(width).is_some();
        side.map_or(has_boxes, |side| side == width)
    }

    /// Its puzzle, if it is a whole grid larger than 4x4, perhaps with a comma at its end.
    pub fn as_grid(&self, context: &Context) -> Option<Item> {
        let has_comma = self.cells.last()?.is_empty();
        let side = side_of(self.width()).or(side_of(self.width() - usize::from(has_comma)))?;
        (self.filler.is_none() && (side > 5 || side == 5 && context.side() == Some(5)))
            .then(|| context.puzzle(self.line, self.tokens().take(side * side)))
    }

    /// Whether it could be a whole 4x4 grid as well as one row of a 16x16.
    pub(super) fn may_be_4x4(&self) -> bool {
        let fits = |cell: &Cell, first: u8| match cell.token {
            Token::Blank | Token::Symbol(0) | Token::X => !cell.is_empty(),
            token => matches!(token, Token::Symbol(rank) if (first..first + 4).contains(&rank)),
        };
        let are_from = |first| self.cells.iter().all(|cell| fits(cell, first));
        self.width() == 16 && self.filler.is_none() && (are_from(1) || are_from(10))
    }
}

/// Whether `text`, which has `width` cells, may be the number or the size of a grid, such as `9, 9`.
fn is_number(text: &str, width: usize) -> bool {
    let is_size = |(rows, columns): (&str, &str)| rows == columns.trim();
    let is_spaced = width > 4 && text.contains(' ') && text.len() + 1 == 2 * width;
    let has_blanks = text.starts_with('.') || text.contains("..") || text.contains(" .");
    let is_cut_row = is_spaced || has_blanks || text.contains(['|', '!', ',', ';']);
    !is_cut_row && width < 16 || width == 2 && text.split_once(',').is_some_and(is_size)
}

/// The cells that are these `parts` of `text`.
fn cells_of(text: &str, parts: &[&str]) -> Vec<Cell> {
    let (mut seen, mut bars) = (0, 0);
    let cell = |part: &&str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let before = text[mem::replace(&mut seen, start)..start].matches(BARS);
        bars += before.map(|bar| 1 + u16::from(bar == "!")).sum::<u16>();
        Cell::new(part.trim(), bars)
    };
    parts.iter().map(cell).collect()
}

/// The cells between commas, semicolons, tabs or bare bars, if that is how `text` is cut.
fn fields(text: &str) -> Option<Vec<&str>> {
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
    if count(delimiter) < 3 || weight(&delimiter) == 0 {
        return None;
    }
    let fields: Vec<&str> = text.split(delimiter).map(str::trim).collect();
    let filled = Vec::from_iter(fields.iter().copied().filter(|it| !it.is_empty()));
    let are_separate = delimiter != '\t' && filled.len() + 1 < fields.len()
        || filled.iter().all(|field| Token::of_word(field).is_single())
        || !are_groups(&filled);
    (are_separate && !filled.iter().any(|field| field.contains([' ', '|']))).then_some(fields)
}

/// The ways to cut a framed row in which a space may be a blank: evenly, or at every bar.
fn spaced(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let inside = text.trim().strip_prefix(['|', '!']).unwrap_or_default();
    let inside = inside.strip_suffix(['|', '!']).filter(|it| it.is_ascii());
    let parts = inside.unwrap_or_default().split(BARS);
    let boxes: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let widths = match boxes.len() {
        1 => [9].to_vec(),
        2 | 3 => [3, 2, 4].to_vec(),
        across => Vec::from_iter((across > 0).then_some(across)),
    };
    let is_table = boxes.len() >= 4
        && boxes.iter().any(|part| part.trim().is_empty())
        && !boxes.iter().any(|part| part.trim().contains(' '));
    let table = is_table.then(|| boxes.clone());
    let evenly = move |width: usize| {
        let (pitch, margin) = (boxes[0].len() / width, boxes[0].len() % width);
        let fits = |part: &&str| match (pitch, margin) {
            _ if part.len() != boxes[0].len() => false,
            (1, 0) => boxes.len() < 4,
            (2, 1) | (3, 0 | 1) => part.bytes().step_by(pitch).all(|byte| byte == b' '),
            _ => false,
        };
        let cells =
            (boxes.iter()).flat_map(|&part| (0..width).map(move |at| &part[at * pitch..][..pitch]));
        boxes.iter().all(fits).then(|| cells.collect())
    };
    widths.into_iter().filter_map(evenly).chain(table)
}
