//! One line of a grid, in each of the ways that it can be cut into cells.
//!
//! `12 34` is four cells of a 4x4 grid or two of a larger one. A line cannot tell which, so it keeps
//! every reading, and the lines of a [block](super::block) then vote.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::token::{Token, is_blank};
use super::words::{
    BARS, are_cells, are_mostly_cells, are_separate, fields, groups, without_syntax,
};
use crate::sudoku::model::shape::{SIDES, side_of, usual_boxes};

/// No line longer than this is cut into cells: a 25x25 on one line takes a few thousand bytes.
const LONGEST: usize = 1 << 14;

/// A way to cut a line. Where two fit equally well, the earlier wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cut {
    /// As `Fields`, less an empty field between each box and the next.
    SpacedFields,
    /// At commas, semicolons or tabs. An empty field is a blank.
    Fields,
    /// A cell for each character.
    Characters,
    /// At white space.
    Words,
    /// At the bars of a table. An empty cell is a blank.
    Bars,
    /// Every so many characters between bars. A space is a blank.
    Pitch(usize),
    /// At bars that part fields as commas do, with no frame around them.
    BarFields,
}

pub(super) struct Row {
    pub line: u64,
    /// The one character of a line that may be a row of blanks or a rule: a space if it has none.
    pub filler: Option<char>,
    /// Whether it begins with a bar.
    pub is_framed: bool,
    /// How many equal groups its bars make of its cells; 0 if they are unequal.
    pub groups: usize,
    pub readings: Vec<(Cut, Vec<String>)>,
}

impl Row {
    pub fn of_cells(line: u64, cells: Vec<String>) -> Self {
        Self {
            line,
            filler: None,
            is_framed: false,
            groups: 0,
            readings: alloc::vec![(Cut::Fields, cells)],
        }
    }

    /// `None` if `text` is words rather than cells. A line that is surely a rule has no readings.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let text = without_syntax(text);
        let is_gap = |c: char| c.is_whitespace() || BARS.contains(&c) || ",;/+".contains(c);
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let fields = fields(&text);
        let mut row = Self {
            line,
            filler: None,
            is_framed: text.trim_start().starts_with('|'),
            groups: groups(&text),
            readings: Vec::new(),
        };
        if !text.contains(|c: char| c.is_alphanumeric() || c == '?') {
            let mut strokes = words.iter().flat_map(|word| word.chars());
            match strokes.next().unwrap_or(' ') {
                first if strokes.any(|c| c != first) => return Some(row),
                '.' => {}
                first @ (' ' | '-' | '_' | '*') if !text.contains('+') => row.filler = Some(first),
                _ => return Some(row),
            }
        } else if !are_cells(&words) && !are_mostly_cells(&fields) {
            return None;
        }

        let has_blanks = words
            .iter()
            .any(|word| word.contains(is_blank) || ["0", "x", "X"].contains(word));
        let filled = fields.iter().skip_while(|field| field.is_empty());
        let has_holes = filled
            .skip_while(|field| !field.is_empty())
            .any(|field| !field.is_empty());
        if !fields.is_empty() {
            row.add(Cut::Fields, fields.iter().copied());
        }
        for boxes in (3..=5).filter(|boxes| fields.len() == boxes * (boxes + 1) - 1) {
            let groups = fields.chunks(boxes + 1);
            if groups
                .clone()
                .all(|group| group[boxes..].iter().all(|spacer| spacer.is_empty()))
            {
                row.add(
                    Cut::SpacedFields,
                    groups.flat_map(|group| &group[..boxes]).copied(),
                );
            }
        }
        if has_blanks || !has_holes {
            row.add(Cut::Characters, words.iter().flat_map(|word| word.chars()));
            if are_separate(&words) {
                row.add(Cut::Words, words);
            }
        }
        if !has_blanks && text.is_ascii() {
            row.cut_at_bars(text.trim());
        }
        Some(row)
    }

    fn add(&mut self, cut: Cut, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.readings
            .push((cut, cells.into_iter().map(Into::into).collect()));
    }

    /// Adds the readings of a row with bars in which a blank is just space, or nothing.
    fn cut_at_bars(&mut self, text: &str) {
        if text.matches('|').count() >= 3 && text.split('|').all(|field| field.len() <= 2) {
            self.add(Cut::BarFields, text.split('|').map(str::trim));
        }
        let Some(inside) = text
            .strip_prefix('|')
            .and_then(|text| text.strip_suffix('|'))
        else {
            return;
        };
        let pieces: Vec<&str> = inside
            .split(BARS)
            .filter(|piece| !piece.is_empty())
            .collect();
        self.add(Cut::Bars, pieces.iter().map(|piece| piece.trim()));
        for (pitch, margin) in [(2, 1), (3, 1), (3, 0), (1, 0)] {
            let is_even = |piece: &&str| piece.len() == pieces[0].len();
            let fits = |piece: &&str| {
                let is_spaced = pitch == 1 || piece.bytes().step_by(pitch).all(|byte| byte == b' ');
                is_spaced && piece.len() % pitch == margin
            };
            if pieces.iter().all(is_even) && pieces.iter().all(fits) {
                let cells = pieces
                    .iter()
                    .flat_map(|piece| piece.as_bytes().chunks_exact(pitch));
                self.add(
                    Cut::Pitch(pitch),
                    cells.map(|cell| String::from_utf8_lossy(cell.trim_ascii())),
                );
            }
        }
    }

    /// How many cells it has in its likeliest reading.
    pub fn width(&self) -> usize {
        self.readings.first().map_or(0, |(_, cells)| cells.len())
    }

    pub fn cells(&self, cut: Cut) -> Option<&[String]> {
        self.readings
            .iter()
            .find(|reading| reading.0 == cut)
            .map(|reading| &*reading.1)
    }

    /// Whether it has a reading as a row of a grid of `side`, or of any side with boxes.
    pub fn could_be_row(&self, side: Option<usize>) -> bool {
        let fits = |width| {
            side.map_or(
                SIDES.contains(&width) && usual_boxes(width).is_some(),
                |side| side == width,
            )
        };
        self.readings.iter().any(|(_, cells)| fits(cells.len()))
    }

    /// Whether it is too long for a row, even with labels at both ends.
    pub fn is_wide(&self) -> bool {
        self.filler.is_none()
            && self
                .readings
                .iter()
                .all(|(_, cells)| cells.len() > SIDES.end() + 2)
    }

    /// Its cells, if they are a whole grid larger than 4x4.
    pub fn as_grid(&self, side: Option<usize>) -> Option<&[String]> {
        let characters = self.cells(Cut::Characters);
        // Nine words of nine digits may be pencil marks, but then they are in order.
        let are_rows = self
            .cells(Cut::Fields)
            .or(self.cells(Cut::Words))
            .is_some_and(|words| {
                words.iter().all(|word| word.len() == words.len())
                    && !words.iter().all(|word| word.as_bytes().is_sorted())
            });
        let is_whole = self.is_wide()
            || are_rows
            || side == Some(5) && self.filler.is_none() && self.readings.len() == 1;
        let is_square = |cells: &&[String]| {
            side_of(cells.len()).is_some_and(|found| found > 5 || Some(found) == side)
        };
        let readings = [self.cells(Cut::Fields), self.cells(Cut::Words), characters];
        readings
            .into_iter()
            .flatten()
            .find(is_square)
            .filter(|_| is_whole)
    }

    /// Its cells, if they could be a whole 4x4 grid as well as one row of a 16x16.
    pub fn as_small_grid(&self) -> Option<&[String]> {
        let is_marks = self
            .cells(Cut::Words)
            .is_some_and(|words| words.len() != 16);
        let are_within = |cells: &[String], ranks: RangeInclusive<u8>| {
            cells.iter().all(|cell| match Token::of_word(cell) {
                Token::Blank | Token::Symbol(0) | Token::X => !cell.is_empty(),
                Token::Symbol(rank) => ranks.contains(&rank),
                _ => false,
            })
        };
        let is_small = |cells: &&[String]| {
            cells.len() == 16 && (are_within(cells, 1..=4) || are_within(cells, 10..=13))
        };
        let cells = self
            .readings
            .iter()
            .map(|reading| &*reading.1)
            .find(is_small);
        cells.filter(|_| !is_marks && self.filler.is_none())
    }
}
