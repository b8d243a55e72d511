//! A line of cells, and the ways to cut it.
//!
//! `12 34` is four cells of a 4x4 grid or two of a larger one. One line cannot tell which, so it
//! stays text until its [block](super::block) ends.

use alloc::string::String;
use alloc::vec::Vec;

use super::super::Item;
use super::super::draft::Context;
use super::super::token::{Token, is_blank};
use super::words::{are_cells, are_mostly_cells, are_separate, counts_up, without_syntax};
use crate::sudoku::Shape;
use crate::sudoku::model::shape::{SIDES, side_of, usual_boxes};

/// No line longer than this is cut into cells: a 25x25 on one line takes a few thousand bytes.
const LONGEST: usize = 1 << 14;
/// What frames are drawn with, between cells.
pub(super) const BARS: [char; 3] = ['|', '!', ':'];

/// A way to cut a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// At commas, semicolons, tabs or bare bars. An empty field is a blank.
    Fields,
    /// A cell for each character.
    Characters,
    /// At white space.
    Words,
    /// At the bars of a table. An empty cell is a blank.
    Bars,
    /// Every so many characters between bars. A space is a blank.
    Pitch(usize),
}

/// Where two cuts fit equally well, the earlier is taken.
pub(super) const CUTS: [Cut; 7] = [
    Cut::Fields,
    Cut::Characters,
    Cut::Words,
    Cut::Bars,
    Cut::Pitch(2),
    Cut::Pitch(3),
    Cut::Pitch(1),
];

pub struct Row {
    pub(super) line: u64,
    pub(super) text: String,
    /// The one character of a line that may be a row of blanks or a rule: a space if it has none.
    pub(super) filler: Option<char>,
    /// Its number of cells by each of the [`CUTS`]; 0 where that does not apply.
    pub(super) widths: [usize; CUTS.len()],
    /// It may be a number or heading above a grid.
    pub(super) may_be_title: bool,
    pub(super) follows_gap: bool,
}

impl Row {
    /// `None` if `text` is words rather than cells or a rule.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        let mut row = Self::uncut(line, (text.len() <= LONGEST).then(|| without_syntax(text))?);
        let (words, mut filler) = (row.words(), None);
        if !row.text.contains(|c: char| c.is_alphanumeric() || c == '?') {
            let mut strokes = words.iter().flat_map(|word| word.chars());
            match strokes.next().unwrap_or(' ') {
                first if strokes.any(|c| c != first) => {
                    return Some(Self::uncut(line, String::new()));
                }
                '.' => {}
                first @ (' ' | '-' | '_' | '*') if !row.text.contains('+') => filler = Some(first),
                _ => return Some(Self::uncut(line, String::new())),
            }
        } else if !are_cells(&words) && !are_mostly_cells(&row.cells(Cut::Fields)) {
            return None;
        }
        // Where a blank has a symbol, space is only space; where fields are empty, they are blanks.
        let has_blanks = words
            .iter()
            .any(|word| word.contains(is_blank) || ["0", "x", "X"].contains(word));
        let fields = row.cells(Cut::Fields);
        let mut runs = fields
            .split(|field| field.is_empty())
            .filter(|run| !run.is_empty());
        let has_holes = !has_blanks && !row.text.contains('|') && runs.nth(1).is_some();
        let widths = CUTS.map(|cut| match cut {
            Cut::Fields if !(has_blanks && row.text.contains('|')) => fields.len(),
            Cut::Characters if !has_holes => words.iter().map(|word| word.chars().count()).sum(),
            Cut::Words if !has_holes && are_separate(&words) => words.len(),
            Cut::Bars | Cut::Pitch(_) if !has_blanks && row.text.is_ascii() => row.cells(cut).len(),
            _ => 0,
        });
        let text = row.text.trim();
        let is_size = text
            .split_once(',')
            .is_some_and(|(rows, columns)| rows == columns.trim());
        let is_cut_row = text.contains(['|', '!', ',', ';'])
            || text.starts_with('.')
            || text.contains("..")
            || text.contains(" .");
        let is_heading = counts_up(words.iter().copied());
        row.may_be_title =
            filler.is_none() && (is_size || is_heading || !is_cut_row && widths[1] < 16);
        Some(Self {
            filler,
            widths,
            ..row
        })
    }

    /// A row whose `cells` a document has told apart.
    pub fn of_cells(line: u64, cells: &[String]) -> Self {
        let cells: Vec<String> = cells
            .iter()
            .map(|cell| cell.replace([',', ';', '\t'], "/"))
            .collect();
        let mut row = Self::uncut(line, cells.join(","));
        row.widths[0] = cells.len();
        row
    }

    /// A row of `digits` that may be the number of the grid below.
    pub fn title(line: u64, digits: &str) -> Self {
        let mut row = Self {
            may_be_title: true,
            ..Self::uncut(line, digits.into())
        };
        row.widths[1] = digits.len();
        row
    }

    fn uncut(line: u64, text: String) -> Self {
        Self {
            line,
            text,
            filler: None,
            widths: [0; CUTS.len()],
            may_be_title: false,
            follows_gap: false,
        }
    }

    fn words(&self) -> Vec<&str> {
        let is_gap =
            |c: char| c.is_whitespace() || matches!(c, '|' | '!' | ':' | ',' | ';' | '/' | '+');
        self.text
            .split(is_gap)
            .filter(|word| !word.is_empty())
            .collect()
    }

    pub(super) fn cells(&self, cut: Cut) -> Vec<&str> {
        let text = self.text.trim();
        let inside = text
            .strip_prefix(['|', '!'])
            .and_then(|text| text.strip_suffix(['|', '!']));
        let pieces = inside
            .unwrap_or_default()
            .split(BARS)
            .filter(|piece| !piece.is_empty());
        match cut {
            Cut::Fields => {
                // Where semicolons part the fields, commas may be decimal points.
                let count = |c: char| self.text.bytes().filter(|&byte| byte == c as u8).count();
                let weight = |&c: &char| match c {
                    '|' if text.split('|').any(|field| field.len() > 2) => 0,
                    ';' => 2 * count(c),
                    _ => count(c),
                };
                let delimiter = ['|', '\t', ',', ';']
                    .into_iter()
                    .max_by_key(weight)
                    .filter(|&c| count(c) >= 3);
                delimiter.map_or(Vec::new(), |c| self.text.split(c).map(str::trim).collect())
            }
            Cut::Characters => self
                .words()
                .iter()
                .flat_map(|word| word.matches(|_| true))
                .collect(),
            Cut::Words => self.words(),
            Cut::Bars if pieces.clone().any(|piece| piece.trim().contains(' ')) => Vec::new(),
            Cut::Bars => pieces.map(str::trim).collect(),
            Cut::Pitch(pitch) => {
                let length = pieces.clone().next().map_or(0, str::len);
                let is_spaced = |piece: &str| {
                    pitch == 1 || piece.bytes().step_by(pitch).all(|byte| byte == b' ')
                };
                let has_margin = matches!((pitch, length % pitch), (1 | 3, 0) | (2 | 3, 1));
                let fits = has_margin
                    && text.is_ascii()
                    && pieces
                        .clone()
                        .all(|piece| piece.len() == length && is_spaced(piece));
                let starts = (0..length / pitch).map(move |cell| cell * pitch);
                let cells = pieces
                    .filter(|_| fits)
                    .flat_map(|piece| starts.clone().map(move |at| piece[at..at + pitch].trim()));
                cells.collect()
            }
        }
    }

    /// Its cells by each cut that applies.
    fn readings(&self) -> impl Iterator<Item = Vec<&str>> {
        CUTS.into_iter()
            .zip(self.widths)
            .filter(|&(_, width)| width > 0)
            .map(|(cut, _)| self.cells(cut))
    }

    /// How many cells it has by the first cut that applies.
    pub(super) fn width(&self) -> usize {
        self.widths
            .into_iter()
            .find(|&width| width > 0)
            .unwrap_or(0)
    }

    /// Whether it is surely a rule, or bare punctuation.
    pub fn is_rule(&self) -> bool {
        self.width() == 0
    }

    pub(super) fn is_framed(&self) -> bool {
        self.text.trim_start().starts_with(['|', '!'])
    }

    /// Whether it can be cut as a row of a grid of `side`, or of any side with boxes.
    pub fn could_be_row(&self, side: Option<usize>) -> bool {
        let has_boxes = |width| SIDES.contains(&width) && usual_boxes(width).is_some();
        self.widths
            .into_iter()
            .any(|width| side.map_or(has_boxes(width), |side| side == width))
    }

    /// Whether it is too long for a row, even with labels at both ends.
    pub(super) fn is_wide(&self) -> bool {
        self.filler.is_none()
            && self
                .widths
                .iter()
                .all(|&width| width == 0 || width > SIDES.end() + 2)
    }

    /// Whether it looks like a row of a grid whose side is past the limit.
    pub(super) fn is_oversized(&self) -> bool {
        let is_large = |word: &&&str| matches!(Token::of_word(word), Token::Pair(_));
        self.is_wide()
            && self.widths[0].max(self.widths[2]) < 81
            && self.words().iter().filter(is_large).count() > 1
    }

    /// The boxes that a line such as `6 2 3` names: the side, and a box's height and width.
    pub fn as_size_header(&self) -> Option<Shape> {
        let [side, rows, columns] = self.may_be_title.then(|| self.words())?[..] else {
            return None;
        };
        let shape = Shape::with_boxes(rows.parse().ok()?, columns.parse().ok()?).ok()?;
        (side.parse() == Ok(shape.side())).then_some(shape)
    }

    /// Its puzzle, if it is a whole grid larger than 4x4.
    pub fn as_grid(&self, context: Context) -> Option<Item> {
        let (side, [fields, _, words, ..]) = (context.side(), self.widths);
        // Nine words of nine digits may be pencil marks, but then they are in order.
        let are_rows = || {
            let words = self.cells(if fields > 0 { Cut::Fields } else { Cut::Words });
            words.iter().all(|word| word.len() == words.len())
                && !words.iter().all(|word| word.as_bytes().is_sorted())
        };
        let is_whole =
            self.is_wide() || side == Some(5) && self.filler.is_none() && fields + words == 0;
        let is_square = |&at: &usize| {
            side_of(self.widths[at]).is_some_and(|found| found > 5 || Some(found) == side)
        };
        let cut = CUTS[[0, 2, 1].into_iter().find(is_square)?];
        (is_whole || fields + words > 0 && are_rows())
            .then(|| self.puzzle(&self.cells(cut), context))
    }

    pub(super) fn puzzle(&self, cells: &[&str], context: Context) -> Item {
        context.puzzle(self.line, cells.iter().map(|cell| Token::of_word(cell)))
    }

    /// Its cells, if they could be a whole 4x4 grid as well as one row of a 16x16.
    pub(super) fn as_small_grid(&self) -> Option<Vec<&str>> {
        let are_from = |cells: &[&str], first: u8| {
            cells.iter().all(|cell| match Token::of_word(cell) {
                Token::Blank | Token::Symbol(0) | Token::X => !cell.is_empty(),
                Token::Symbol(rank) => (first..first + 4).contains(&rank),
                _ => false,
            })
        };
        let is_marks = ![0, 16].contains(&self.widths[2]);
        let mut readings = (self.widths.contains(&16) && !is_marks && self.filler.is_none())
            .then(|| self.readings())?;
        readings.find(|cells| cells.len() == 16 && (are_from(cells, 1) || are_from(cells, 10)))
    }
}
