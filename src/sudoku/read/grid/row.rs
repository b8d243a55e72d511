//! A line of cells.

use alloc::string::String;
use alloc::vec::Vec;

use super::cut::{self, BARS, are_cells, are_groups, are_mostly_cells};
use crate::sudoku::model::shape::{SIDES, side_of, usual_boxes};
use crate::sudoku::read::common::{Context, Item, Token, token};
use crate::sudoku::symbols::X;

/// No line longer than this is cut into cells: a 25x25 on one line takes a few thousand bytes.
const LONGEST: usize = 1 << 14;

#[derive(Clone, Copy)]
pub struct Cell {
    pub token: Token,
    /// Its first character; a space if it is empty, or has a word for no value such as `NA`.
    pub sign: char,
    /// The bars between it and the cell before. A thick one counts twice.
    pub bars: u16,
    /// The columns of its line at which it starts and ends, where a tab counts as two. Both are 0 if the
    /// row was not cut by [`Row::parse`].
    pub span: (u16, u16),
}

impl Cell {
    fn new(text: &str, bars: u16) -> Self {
        let (token, span) = (Token::of_word(text), (0, 0));
        let is_sign = |&first: &char| token != Token::Blank || !matches!(first, 'N' | 'n');
        let first = text.trim_start().chars().next();
        let sign = first.filter(is_sign).unwrap_or(' ');
        Self {
            token,
            sign,
            bars,
            span,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sign == ' '
    }
}

/// Whether `labels` run 1, 2, 3 or 0, 1, 2 or A, B, C (where J may follow H), or are like `r1`, `r2`.
pub fn counts_up<'a>(labels: impl Iterator<Item = &'a Cell>) -> bool {
    let mut places = labels.map(|label| match label.token {
        Token::Symbol(rank) | Token::Bracketed(rank) | Token::Pair(rank) => Some(rank),
        Token::Run(set) if label.sign.is_alphabetic() => Some(set.trailing_zeros() as u8),
        _ => None,
    });
    let follows = |last: u8, next: u8| next == last + 1 || (last, next) == (17, 19);
    let follow = |last, next: Option<u8>| next.filter(|&next| follows(last, next));
    let first = (places.next().flatten()).filter(|it| matches!(it, 0 | 1 | 10));
    first.is_some_and(|first| places.try_fold(first, follow) >= Some(first + 3))
}

#[derive(Clone, Default)]
pub struct Row {
    pub line: u64,
    /// There are none in a divider.
    pub cells: Vec<Cell>,
    /// If it is a filler, its one character: a space if it has none.
    pub filler: Option<char>,
    pub is_framed: bool,
    /// It may be a number or a heading above a grid.
    pub may_be_title: bool,
    /// Its text, if its blanks may be spaces in a frame. It is cut again once the side of the grid is known.
    pub frame: Option<String>,
}

impl Row {
    /// The commonest lines of a grid: a divider with a `+`, or nine cells in a frame or a sheet.
    /// [`parse`](Self::parse) gives the same for them, but takes five times as long.
    pub fn parse_plain(line: u64, text: &str) -> Option<Self> {
        if text.contains('+') {
            return (text.bytes().all(|it| b"+-| ".contains(&it))).then(Self::default);
        }
        let ways = [plain_fields, plain_digits, plain_marks];
        let cells = ways.iter().find_map(|cut| cut(text))?;
        let filler = cells.iter().all(Cell::is_empty).then_some(' ');
        Some(Self::of_text(line, text, cells, filler))
    }

    /// `None` if `text` is words rather than cells or a divider.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        let (text, bracketed) = &(text.len() <= LONGEST).then(|| cut::without_syntax(text))?;
        let is_gap = |c| matches!(c, ' ' | '\t' | '|' | '!' | ':' | ',' | ';' | '/' | '+');
        let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
        let symbols = words.iter().flat_map(|word| word.matches(|_| true));
        let has_symbols = text.contains(|c: char| c.is_alphanumeric() || c == '?');
        let filler = match text.chars().find(|&c| !is_gap(c)).unwrap_or(' ') {
            _ if has_symbols => None,
            first if text.contains(|c| c != first && !is_gap(c)) => return Some(Self::default()),
            '.' => None,
            first @ (' ' | '-' | '_' | '*') if !text.contains('+') => Some(first),
            _ => return Some(Self::default()),
        };

        // Where a blank has a sign, the bars are a frame and the space is only space.
        let is_blank = |it: &&str| it.contains(token::is_blank) || ["0", "x", "X"].contains(it);
        let has_blanks = words.iter().any(is_blank);
        let fields = cut::fields(text).filter(|_| !has_blanks || !text.contains('|'));
        let may_be_framed = fields.is_none() || text.ends_with('|') && !text.contains("||");
        let frame = Some(text).filter(|_| may_be_framed && !has_blanks && text.contains(BARS));
        let spaced = frame.and_then(|text| cut::spaced(text, None));
        // Numbers among signs that we do not know are a row with bad cells, and never a title.
        let is_cells = (words.len() >= 4 && !text.contains(char::is_alphabetic))
            || (!has_symbols || are_cells(&words))
            || fields.as_deref().is_some_and(are_mostly_cells)
            // A few letters in a frame look like a title, until they are seen in their places.
            || (spaced.iter()).any(|cells| cells.len() > 9 && are_mostly_cells(cells))
            || frame.is_some_and(|text| cut::is_unpadded(text))
            || text.matches(BARS).count() > 2 && words.iter().all(|word| word.len() == 1);

        let is_grouped = || words.iter().any(|word| word.len() > 1) && are_groups(&words);
        let parts = (spaced.or(fields)).or_else(|| is_grouped().then(|| symbols.collect()));
        let cells = is_cells.then(|| cells(text, parts.as_ref().unwrap_or(&words), bracketed))?;
        let mut row = Self::of_text(line, text, cells, filler);
        row.frame = frame.filter(|_| bracketed.is_empty()).cloned();
        Some(row)
    }

    /// This row with as many cells as the `side` of its grid, if its blanks can be spaces that make it so.
    pub fn cut_into(&self, side: usize) -> Option<Self> {
        let recut = |text| Some(cells(text, &cut::spaced(text, Some(side))?, &[]));
        let cells = self.frame.as_deref().and_then(recut);
        let cells = cells.filter(|cells| cells.len() == side)?;
        Some(Self::of_text(self.line, "|", cells, self.filler))
    }

    /// The row whose `cells` were cut from `text`.
    fn of_text(line: u64, text: &str, cells: Vec<Cell>, filler: Option<char>) -> Self {
        let mut row = Self::default();
        (row.line, row.cells, row.filler) = (line, cells, filler);
        row.is_framed = row.cells.first().is_some_and(|first| first.bars > 0);
        row.may_be_title =
            filler.is_none() && (is_number(text.trim(), row.width()) || row.is_heading());
        row
    }

    /// A row whose `cells` a document has told apart.
    pub fn of_cells(line: u64, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let cells = cells.into_iter().map(|it| Cell::new(it.as_ref(), 0));
        // A row with bars is never taken for the number of a grid.
        Self::of_text(line, "|", cells.collect(), None)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token> + Clone {
        self.cells.iter().map(|cell| cell.token)
    }

    pub fn empty_cells(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_empty()).count()
    }

    /// Whether it could label the columns.
    pub fn is_heading(&self) -> bool {
        counts_up(self.cells.iter().filter(|cell| !cell.is_empty()))
    }

    /// Whether it is as wide as a grid of `side`, or of any side with boxes.
    pub fn could_be_row(&self, side: Option<usize>) -> bool {
        let has_boxes = SIDES.contains(&self.width()) && usual_boxes(self.width()).is_some();
        side.map_or(has_boxes, |side| side == self.width())
    }

    /// Its puzzle, if it is a whole grid larger than 4x4. It may end in a comma, unless its blanks
    /// are empty too: then the field too many could as well be an id at its start.
    pub fn as_grid(&self, context: &Context) -> Option<Item> {
        let has_comma = self.cells.get(24..)?.last()?.is_empty() && self.empty_cells() == 1;
        let side = side_of(self.width()).or(side_of(self.width() - usize::from(has_comma)))?;
        (self.filler.is_none() && (side > 5 || context.side() == Some(5)))
            .then(|| context.puzzle(self.line, self.tokens().take(side * side)))
    }

    /// Whether it could be a whole 4x4 grid as well as one row of a 16x16.
    pub fn may_be_4x4(&self) -> bool {
        let fits = |cell: &Cell, first: u8| match cell.token {
            Token::Symbol(0 | X) => true,
            Token::Symbol(rank) => (first..first + 4).contains(&rank),
            token => token == Token::Blank && !cell.is_empty(),
        };
        let are_from = |first| self.cells.iter().all(|cell| fits(cell, first));
        self.width() == 16 && self.filler.is_none() && (are_from(1) || are_from(10))
    }
}

/// The cells that are these `parts` of `text`. Those that begin at an offset in `bracketed` had brackets.
fn cells(text: &str, parts: &[&str], bracketed: &[usize]) -> Vec<Cell> {
    let (mut end, mut tabs) = (0, 0);
    Vec::from_iter(parts.iter().map(|part| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let gap = &text[core::mem::replace(&mut end, start + part.len())..start];
        let bars = gap.matches(BARS).map(|bar| 1 + u16::from(bar == "!"));
        let mut cell = Cell::new(part, bars.sum());
        let first_sign = end - part.trim_start().len();
        let had_brackets = bracketed.binary_search(&first_sign).is_ok();
        if let (Token::Symbol(rank @ 1..), true) = (cell.token, had_brackets) {
            cell.token = Token::Bracketed(rank);
        }
        tabs += gap.matches('\t').count();
        cell.span = ((start + tabs) as u16, (end + tabs) as u16);
        cell
    }))
}

/// Whether `text`, which has `width` cells, may be the number or the size of a grid, such as `9, 9`.
fn is_number(text: &str, width: usize) -> bool {
    let is_size = |(rows, columns): (&str, &str)| rows == columns.trim();
    let is_spaced = || width > 4 && text.contains(' ') && text.len() + 1 == 2 * width;
    let has_blanks = || text.starts_with('.') || text.contains("..") || text.contains(" .");
    let is_cut_row = text.contains(['|', '!', ',', ';']) || has_blanks() || is_spaced();
    !is_cut_row && width < 16 || width == 2 && text.split_once(',').is_some_and(is_size)
}

/// Nine fields of a sheet, each of them empty, a digit or a dot.
fn plain_fields(text: &str) -> Option<Vec<Cell>> {
    let delimiter = text.bytes().take(2).find(|it| b",;\t".contains(it))?;
    let mut cells = Vec::with_capacity(9);
    for field in text.split([char::from(delimiter)]).take(10) {
        matches!(field.as_bytes(), [] | [b'.' | b'0'..=b'9']).then_some(())?;
        cells.push(Cell::new(field, 0));
    }
    (cells.len() == 9).then_some(cells)
}

/// Nine digits and dots among spaces and bars.
fn plain_digits(text: &str) -> Option<Vec<Cell>> {
    let (mut cells, mut bars, mut words, mut last) = (Vec::with_capacity(9), 0, 0, ' ');
    for sign in text.bytes().map(char::from) {
        if matches!(sign, '.' | '0'..='9') && cells.len() < 9 {
            let (token, span) = (Token::of_char(sign), (0, 0));
            cells.push(Cell {
                token,
                sign,
                bars,
                span,
            });
            (words, bars) = (words + usize::from(matches!(last, ' ' | '|')), 0);
        } else if sign != ' ' {
            bars += (sign == '|' && bars < 9).then_some(1)?;
        }
        last = sign;
    }
    // Without a sign for its blanks, a row may have spaces or empty fields for more of them.
    let has_blank = cells.iter().any(|cell| matches!(cell.sign, '.' | '0'));
    (cells.len() == 9 && has_blank && matches!(words, 1 | 3 | 9)).then_some(cells)
}

/// Nine lists of pencil marks, in three boxes with bars around them.
fn plain_marks(text: &str) -> Option<Vec<Cell>> {
    let mut words = text.split([' ']).filter(|word| !word.is_empty());
    let mut cells = Vec::with_capacity(9);
    for bars in [1, 0, 0, 1, 0, 0, 1, 0, 0] {
        (bars == 0 || words.next()? == "|").then_some(())?;
        let word = words.next()?;
        let digits = word.strip_suffix('?').unwrap_or(word).as_bytes();
        let are_digits = matches!(digits, [b'1'..=b'9'] | [b'1'..=b'9', .., ..=b'9']);
        (are_digits && digits.is_sorted_by(|a, b| a < b)).then_some(())?;
        cells.push(Cell::new(word, bars));
    }
    (words.eq(["|"]) && text.len() <= LONGEST && cut::spaced(text, None).is_none()).then_some(cells)
}
