//! Gathers rows until they make whole grids.
//!
//! Nothing is decided before the rows end, so a row too many or too few is an error in one grid
//! and does not shift the next.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use super::draft::{Draft, Notes, wrong_length};
use super::layout::{self, Grids, Line};
use super::row::{Cut, Row};
use super::sink::Sink;
use super::token::Token;
use super::{ErrorKind, ReadError};
use crate::sudoku::model::shape::SIDES;

/// Grids with nothing between them are cut off at this many cells, in all readings.
const MOST_CELLS: usize = 100_000;
/// The rows that may wait across empty lines: a 25x25 with a rule after each.
const MOST_WAITING: usize = 52;

#[derive(Default)]
pub(super) struct Block {
    rows: Vec<Row>,
    /// How many of the rows came before the latest empty line.
    before_gap: usize,
    /// The cells of all their readings.
    cells: usize,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether there is more in it than what may be rules.
    pub fn has_rows(&self) -> bool {
        sure(&self.rows).next().is_some()
    }

    pub fn may_be_small_grids(&self, sink: &Sink) -> bool {
        are_small_grids(&self.rows, sink)
    }

    pub fn push(&mut self, row: Row, sink: &mut Sink) {
        self.cells += row
            .readings
            .iter()
            .map(|(_, cells)| cells.len() + 1)
            .sum::<usize>();
        self.rows.push(row);
        if self.cells > MOST_CELLS {
            let rest = self.rows.split_off(self.likely_end());
            self.end(sink);
            rest.into_iter().for_each(|row| self.push(row, sink));
        }
    }

    /// The width on which the most rows agree.
    fn width(&self) -> usize {
        ballot(&self.rows).first().map_or(0, |&(_, width)| width)
    }

    /// A late row at which a grid begins, whether or not a spare row follows each.
    fn likely_end(&self) -> usize {
        let Some(&(cut, side)) = ballot(&self.rows).first() else {
            return self.rows.len();
        };
        let lines = layout::without_rules(&cut_all(&self.rows, cut), side);
        let period = side.max(1) * (side + 1);
        match lines.len().saturating_sub(1) / period * period {
            0 => self.rows.len(),
            first => self
                .rows
                .partition_point(|row| row.line < lines[first].number)
                .max(1),
        }
    }

    /// An empty line: it ends a grid that is whole, and may stand inside one that is not.
    pub fn gap(&mut self, sink: &mut Sink) {
        if self.before_gap == self.rows.len() || self.take_grids(sink) {
            return;
        }

        if sure(&self.rows).count() > self.width().max(2) || self.rows.len() > MOST_WAITING {
            if self.before_gap == 0 {
                return self.end(sink);
            }
            let latest = self.rows.split_off(self.before_gap);
            self.before_gap = 0;
            self.end(sink);
            latest.into_iter().for_each(|row| self.push(row, sink));
            return self.gap(sink);
        }
        self.before_gap = self.rows.len();
    }

    /// The input has stalled: sends on a grid that is plainly whole, as someone may be waiting.
    pub fn pause(&mut self, sink: &mut Sink) {
        let all = sure(&self.rows).count();
        let latest = sure(&self.rows[self.before_gap..]).count();
        // The rows since the latest empty line are the whole grid, or one band of it.
        let is_even = latest == all || latest > 1 && all.is_multiple_of(latest);
        if is_even && SIDES.contains(&all) && self.width() == all {
            self.take_grids(sink);
        }
    }

    /// No more rows belong to these: makes grids of them, or says why not.
    pub fn end(&mut self, sink: &mut Sink) {
        if self.rows.is_empty() || self.take_grids(sink) {
            return;
        }
        if self.before_gap > 0 && self.before_gap < self.rows.len() {
            self.gap(sink);
        }
        let Self { mut rows, .. } = mem::take(self);
        rows.retain(|row| row.filler.is_none());
        let is_ambiguous = rows.len().is_multiple_of(16) && sink.side().is_none();
        if rows.is_empty() {
            return;
        } else if !are_small_grids(&rows, sink) {
            refuse(&rows, sink);
        } else if is_ambiguous {
            let cause = "each 16 of these lines could be one 16x16 grid or sixteen 4x4 puzzles";
            sink.push(Err(ReadError::new(
                rows[0].line,
                ErrorKind::AmbiguousSize,
                cause,
            )));
        } else {
            for row in &rows {
                sink.cells(row.line, row.as_small_grid().unwrap_or_default());
            }
            return;
        }
        sink.notes = Notes::default();
    }

    /// Sends on the grids, if the rows make whole ones.
    fn take_grids(&mut self, sink: &mut Sink) -> bool {
        if are_small_grids(&self.rows, sink) {
            return false;
        }
        let side = sink.side();
        let find = |(cut, width)| {
            let is_sheet = cut == Cut::Fields && side != Some(width);
            layout::find(&cut_all(&self.rows, cut), width, is_sheet)
        };
        let found = ballot(&self.rows).into_iter().filter_map(find);
        // The likeliest of the wanted side, or else the likeliest of all.
        let Some(grids) = found.min_by_key(|grids| Some(grids.side) != side) else {
            return false;
        };
        let groups = sure(&self.rows).map(|row| row.groups);
        let agreed = groups.reduce(|one, other| if one == other { one } else { 0 });
        send(&grids, agreed.unwrap_or(0), sink);
        sink.notes = Notes::default();
        *self = Self::default();
        true
    }
}

/// The rows that cannot be rules.
fn sure(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| row.filler.is_none())
}

/// Says why `rows` make no grid: once if they are meant as one, or else for each.
fn refuse(rows: &[Row], sink: &mut Sink) {
    let (cut, width) = ballot(rows)[0];
    let lines = cut_all(rows, cut);
    let odd = || lines.iter().filter(|line| line.cells.len() != width);
    if rows.len() < 3 + odd().count().min(1) || width < *SIDES.start() {
        for row in rows {
            sink.push(Err(wrong_length(row.line, row.width())));
        }
    } else if let Some(line) = odd().next() {
        sink.push(Err(wrong_width(line, width)));
    } else {
        let cause = format_args!("{} rows of {width} cells make no square grid", rows.len());
        sink.push(Err(ReadError::malformed(rows[0].line, cause)));
    }
}

fn send(&Grids { side, ref rows }: &Grids, boxes_across: usize, sink: &mut Sink) {
    for rows in rows.chunks(side) {
        if let Some(row) = rows.iter().find(|row| row.cells.len() != side) {
            sink.push(Err(wrong_width(row, side)));
            continue;
        }
        let cells = rows.iter().flat_map(|row| row.cells);
        let draft = Draft {
            line: rows[0].number,
            row_lines: rows.iter().map(|row| row.number).collect(),
            side,
            boxes_across,
            cells: cells.map(|cell| Token::of_word(cell)).collect(),
            notes: sink.notes.clone(),
        };
        sink.push(draft.resolve(&sink.settings));
    }
}

/// Whether each row may be a 4x4 puzzle, and nothing says that it is not.
fn are_small_grids(rows: &[Row], sink: &Sink) -> bool {
    !sink.settings.wants_rows()
        && sink.side().is_none_or(|side| side == 4)
        && rows
            .iter()
            .all(|row| row.as_small_grid().is_some() && !row.is_framed)
}

/// The cuts and widths on which the most rows agree, the likeliest first.
fn ballot(rows: &[Row]) -> Vec<(Cut, usize)> {
    let any_sure = rows.iter().any(|row| row.filler.is_none());
    let mut votes = BTreeMap::new();
    for row in rows.iter().filter(|row| row.filler.is_none() || !any_sure) {
        for (cut, cells) in &row.readings {
            *votes.entry((*cut, cells.len())).or_insert(0) += 1;
        }
    }
    let most = votes.values().copied().max().unwrap_or(0);
    let mut winners: Vec<_> = votes
        .into_iter()
        .filter(|&(_, count)| count == most)
        .map(|(choice, _)| choice)
        .collect();
    winners.sort_by_key(|&(_, width)| Reverse(SIDES.contains(&width)));
    winners
}

fn cut_all(rows: &[Row], cut: Cut) -> Vec<Line<'_>> {
    let lines = rows.iter().map(|row| Line {
        number: row.line,
        cells: row.cells(cut).unwrap_or(&row.readings[0].1),
        filler: row.filler,
    });
    lines.collect()
}

fn wrong_width(row: &Line, side: usize) -> ReadError {
    let cause = format_args!(
        "this row has {} cells, where the others have {side}",
        row.cells.len()
    );
    ReadError::malformed(row.number, cause)
}
