//! Finds the grids in a table of cells that may also hold rules, labels and spare rows and columns.

use alloc::string::String;
use alloc::vec::Vec;

use super::token::{Token, is_blank};
use crate::sudoku::model::shape::{SIDES, usual_boxes};

/// A line, cut into cells.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub cells: &'a [String],
    /// The character of a line that may be a row of blanks or a rule.
    pub filler: Option<char>,
}

/// The rows of one or more grids, and their side. A row may still have the wrong width.
pub(super) struct Grids<'a> {
    pub side: usize,
    pub rows: Vec<Line<'a>>,
}

/// The grids in `lines`, most of which have `width` cells, if they make whole grids.
/// A sheet may have empty columns around them.
pub(super) fn find<'a>(lines: &[Line<'a>], width: usize, is_sheet: bool) -> Option<Grids<'a>> {
    let windows = |side| is_sheet.then(|| in_window(lines, width, side))?;
    // A spare row and a spare column must not turn a 9x9 into a 10x10.
    let is_digit =
        |cell: &String| matches!(Token::of_word(cell), Token::Blank | Token::Symbol(0..=9));
    let may_be_classic =
        width > 9 && width < 12 && lines.iter().all(|line| line.cells.iter().all(is_digit));
    without_labels(lines, width)
        .or_else(|| may_be_classic.then(|| windows(9))?)
        .or_else(|| arrange(lines, width))
        .or_else(|| {
            SIDES
                .rev()
                .filter(|&side| side < width && usual_boxes(side).is_some())
                .find_map(windows)
        })
}

/// One grid with its rows or columns numbered or lettered.
fn without_labels<'a>(lines: &[Line<'a>], width: usize) -> Option<Grids<'a>> {
    let is_heading = |line: &Line| counts_up(line.cells.iter().filter(|cell| !cell.is_empty()));
    let mut rows: Vec<Line> = lines
        .iter()
        .filter(|line| line.filler.is_none() || line.cells.len() == width)
        .copied()
        .collect();
    let heading = rows.first().is_some_and(is_heading).then(|| rows.remove(0));
    // 1 to 9 may be the first row of a grid, with a rule or a spare row further down.
    let is_surely_heading = heading.is_some_and(|line| line.cells[0] != "1");
    let side = rows.len();
    if !SIDES.contains(&side) || rows.iter().any(|row| row.cells.len() != width) {
        return None;
    }
    let is_labelled = |column: usize| counts_up(rows.iter().map(|row| &row.cells[column]));
    let first = match width.checked_sub(side)? {
        0 if rows
            .iter()
            .all(|row| row.filler.is_none() || is_surely_heading && row.filler == Some(' ')) =>
        {
            0
        }
        1 if is_labelled(0) => 1,
        2 if is_labelled(0) && is_labelled(width - 1) => 1,
        _ => return None,
    };
    rows.iter_mut()
        .for_each(|row| row.cells = &row.cells[first..first + side]);
    Some(Grids { side, rows })
}

/// Whether `labels` run 1, 2, 3 or 0, 1, 2 or A, B, C (where J may follow H), or r1, r2, r3.
fn counts_up<'a>(labels: impl Iterator<Item = &'a String>) -> bool {
    let place = |label: &String| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase() - b'A' + 1),
        _ => label.trim_start_matches(char::is_alphabetic).parse().ok(),
    };
    let places: Vec<u8> = labels.map(place).collect::<Option<_>>().unwrap_or_default();
    let follows = |pair: &[u8]| pair[1].wrapping_sub(pair[0]) == 1 || pair == [8, 10];
    places.len() >= 4 && places[0] <= 1 && places.windows(2).all(follows)
}

/// Grids of `side` in a sheet with empty columns around them, if only one place fits.
fn in_window<'a>(lines: &[Line<'a>], width: usize, side: usize) -> Option<Grids<'a>> {
    let is_empty = |column: &usize| {
        lines
            .iter()
            .all(|line| line.cells.get(*column).is_none_or(String::is_empty))
    };
    let left = (0..width).take_while(is_empty).count();
    let right = (0..width).rev().take_while(is_empty).count();
    let spare = width - side;
    let first = spare.saturating_sub(right);
    if first != left.min(spare) {
        return None;
    }
    let crop = |line: &Line<'a>| Line {
        cells: if line.cells.len() == width {
            &line.cells[first..first + side]
        } else {
            &[]
        },
        ..*line
    };
    arrange(&lines.iter().map(crop).collect::<Vec<_>>(), side)
}

/// Decides which of the lines in doubt are rows, by what makes whole grids.
fn arrange<'a>(lines: &[Line<'a>], side: usize) -> Option<Grids<'a>> {
    if !SIDES.contains(&side) {
        return None;
    }
    let lines = without_rules(lines, side);
    let is_sure = |line: &Line| line.filler.is_none() && line.cells.len() == side;
    let is_whole = |rows: &Vec<Line>| !rows.is_empty() && rows.len().is_multiple_of(side);
    // The rows that are left once the doubtful lines at the chosen places are dropped.
    let dropping = |is_dropped: &dyn Fn(usize) -> bool| {
        let possible = (0..lines.len()).all(|at| !is_dropped(at) || lines[at].filler.is_some());
        let kept = (0..lines.len())
            .filter(|&at| !is_dropped(at))
            .map(|at| lines[at]);
        possible.then(|| kept.collect()).filter(is_whole)
    };
    let is_doubtful = |line: &&Line| line.filler.is_some();
    let length = lines.len();
    let leading = lines.iter().take_while(is_doubtful).count();
    let trailing = lines.iter().rev().take_while(is_doubtful).count();
    let spare = length.saturating_sub(side);
    let band = usual_boxes(side).map_or(side, |(height, _)| height) + 1;

    // Between grids, a rule is a rule and a short line or two of another width are a title.
    let between = || {
        let (mut rows, mut titles) = (Vec::new(), 0);
        for line in &lines {
            if is_sure(line) {
                rows.push(*line);
                titles = 0;
                continue;
            }
            titles += usize::from(line.filler.is_none());
            if !rows.len().is_multiple_of(side)
                || titles > 2
                || line.filler.is_none() && line.cells.len() >= 16
            {
                return None;
            }
        }
        Some(rows).filter(is_whole)
    };
    let rows = between()
        .or_else(|| (spare > 1).then(|| dropping(&|at| at % (side + 1) == side))?)
        .or_else(|| (spare < side).then(|| dropping(&|at| at % band == band - 1))?)
        .or_else(|| (spare < side).then(|| dropping(&|at| at % band == 0))?)
        .or_else(|| {
            (leading < side && trailing < side || spare == 0).then(|| dropping(&|_| false))?
        })
        .or_else(|| dropping(&|at| lines[at].filler.is_some()))
        .or_else(|| dropping(&|at| at < leading || at >= length - trailing))
        .or_else(|| (trailing == 0).then(|| dropping(&|at| at < spare))?)
        .or_else(|| (leading == 0).then(|| dropping(&|at| at >= side))?)?;
    Some(Grids { side, rows })
}

/// Drops the doubtful lines that have the wrong width, or a character that no row has for a blank.
pub(super) fn without_rules<'a>(lines: &[Line<'a>], side: usize) -> Vec<Line<'a>> {
    let cells = lines
        .iter()
        .filter(|line| line.filler.is_none())
        .flat_map(|line| line.cells);
    let firsts = cells.map(|cell| cell.chars().next().unwrap_or(' '));
    let mut blanks: Vec<char> = firsts
        .filter(|&c| is_blank(c) || c == ' ' || c == '0')
        .collect();
    blanks.sort_unstable();
    blanks.dedup();
    // Where 0 is the only sign of a blank, it may yet be a value.
    let is_open = blanks.is_empty() || blanks == ['0'] && side > 9;
    let may_be_row = |line: &&Line| {
        line.filler
            .is_none_or(|c| line.cells.len() == side && (is_open || blanks.contains(&c)))
    };
    lines.iter().filter(may_be_row).copied().collect()
}
