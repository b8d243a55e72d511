//! Finds the grids in rows that may also hold rules, titles, labels and spare rows and columns.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::super::draft::{Context, Walls};
use super::super::token::{Token, is_blank};
use super::super::{Found, Item, ReadError};
use super::row::{BARS, CUTS, Cut, Row};
use super::words::counts_up;
use crate::sudoku::model::shape::{SIDES, usual_boxes};

/// A row, cut into cells.
#[derive(Clone)]
struct Line<'a> {
    row: &'a Row,
    cells: Vec<&'a str>,
}

/// The side of one or more grids, and their rows. A row may still have the wrong width.
type Grids<'a> = (usize, Vec<Line<'a>>);

/// The rows that cannot be rules.
pub(super) fn sure(rows: &[Row]) -> impl DoubleEndedIterator<Item = &Row> + Clone {
    rows.iter().filter(|row| row.filler.is_none())
}

/// The cuts that give the most rows one width, each with that width, the likeliest first.
fn best_cuts(rows: &[Row]) -> Vec<(usize, usize)> {
    let any_sure = sure(rows).next().is_some();
    let rows = rows.iter().filter(|row| row.filler.is_none() || !any_sure);
    let mut all: Vec<(usize, usize)> = rows
        .flat_map(|row| row.widths.into_iter().enumerate())
        .filter(|&(_, width)| width > 0)
        .collect();
    all.sort_unstable_by_key(|&(cut, width)| (!SIDES.contains(&width), cut, Reverse(width)));
    let most = all.chunk_by(PartialEq::eq).map(<[_]>::len).max();
    all.chunk_by(PartialEq::eq)
        .filter(|same| Some(same.len()) == most)
        .map(|same| same[0])
        .collect()
}

/// The width that most of `rows` have.
pub(super) fn width(rows: &[Row]) -> usize {
    best_cuts(rows).first().map_or(0, |&(_, width)| width)
}

fn cut_all(rows: &[Row], cut: usize) -> Vec<Line<'_>> {
    let cut_of = |row: &Row| {
        if row.widths[cut] > 0 {
            cut
        } else {
            row.widths.iter().take_while(|&&width| width == 0).count()
        }
    };
    rows.iter()
        .map(|row| Line {
            row,
            cells: row.cells(CUTS[cut_of(row)]),
        })
        .collect()
}

/// The outcome of each grid in `rows`, if they make whole grids.
pub(super) fn grids(rows: &[Row], context: Context) -> Option<Vec<Item>> {
    let wanted = context.side();
    let found = best_cuts(rows).into_iter().filter_map(|(cut, width)| {
        let (lines, is_sheet) = (
            cut_all(rows, cut),
            CUTS[cut] == Cut::Fields && wanted != Some(width),
        );
        let is_title = |line: &Line| line.row.may_be_title && line.cells.len() != width;
        let above = lines
            .iter()
            .take_while(|line| is_title(line) || line.row.filler.is_some());
        let titles = above
            .enumerate()
            .filter(|(_, line)| is_title(line))
            .take(3)
            .last();
        let below = titles.and_then(|(last, _)| find(&lines[last + 1..], width, is_sheet));
        Some((cut, below.or_else(|| find(&lines, width, is_sheet))?))
    });
    let (cut, (side, lines)) = found.min_by_key(|(_, (side, _))| Some(*side) != wanted)?;
    Some(
        lines
            .chunks(side)
            .map(|lines| puzzle(lines, CUTS[cut], context))
            .collect(),
    )
}

/// The grid that `rows` begin with and the rows that it takes, if it is beyond doubt: its first row
/// is no heading, no other may be a rule, and its givens do not clash. It `is_all` the rows, or
/// leaves too many for a slip.
pub(super) fn leading_grid(rows: &[Row], context: Context, is_all: bool) -> Option<(usize, Found)> {
    let (first, count) = (sure(rows).next()?, sure(rows).count());
    let fits = |side: usize| {
        SIDES.contains(&side)
            && if is_all {
                count == side
            } else {
                count > side + 1
            }
    };
    let (cut, side) = first
        .widths
        .into_iter()
        .any(fits)
        .then(|| best_cuts(rows)[0])
        .filter(|&(_, side)| fits(side))?;
    let length = 1 + rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.filler.is_none())
        .nth(side - 1)?
        .0;
    let lines = without_rules(&cut_all(&rows[..length], cut), side);
    // An empty row may follow a sheet, and only what comes after that tells whose it is.
    let is_sheet = CUTS[cut] == Cut::Fields && lines.iter().any(|line| line.cells.contains(&""));
    let is_plain =
        lines.len() == side && !counts_up(lines[0].cells.iter().copied()) && !(is_all && is_sheet);
    let is_unbroken = !rows[1..length].iter().any(|row| row.follows_gap);
    let found = (is_plain && is_unbroken).then(|| puzzle(&lines, CUTS[cut], context).ok())??;
    found
        .record
        .puzzle
        .check()
        .is_ok()
        .then_some((length, found))
}

/// A late row at which a grid begins, whether or not a spare row follows each.
pub(super) fn late_start(rows: &[Row]) -> usize {
    let (cut, side) = best_cuts(rows)[0];
    let lines = without_rules(&cut_all(rows, cut), side);
    let period = side * (side + 1);
    match lines.len().saturating_sub(1) / period * period {
        0 => rows.len(),
        first => rows
            .partition_point(|row| row.line < lines[first].row.line)
            .max(1),
    }
}

pub(super) fn wrong_width(line: u64, width: usize, side: usize) -> ReadError {
    ReadError::malformed(
        line,
        format_args!("this row has {width} cells, where the others have {side}"),
    )
}

fn puzzle(lines: &[Line], cut: Cut, context: Context) -> Item {
    if let Some(line) = lines.iter().find(|line| line.cells.len() != lines.len()) {
        return Err(wrong_width(line.row.line, line.cells.len(), lines.len()));
    }
    let numbers: Vec<u64> = lines.iter().map(|line| line.row.line).collect();
    let cells = lines
        .iter()
        .flat_map(|line| &line.cells)
        .map(|cell| Token::of_word(cell));
    context.grid(&numbers, cells.collect(), walls(lines, cut))
}

/// What the bars between the cells show. One row may have lost a bar by a slip.
fn walls(lines: &[Line], cut: Cut) -> Walls {
    // A row as a dot for each cell, and the bars among them.
    let outline = |line: &Line| {
        let text = &line.row.text;
        let starts = line
            .cells
            .iter()
            .map(|cell| cell.as_ptr().addr() - text.as_ptr().addr());
        let gaps = starts
            .clone()
            .zip(starts.skip(1))
            .map(|(start, next)| &text[start..next]);
        gaps.flat_map(|gap| ["."].into_iter().chain(gap.matches(BARS)))
            .chain(["."])
            .collect::<String>()
    };
    let outlines: Vec<String> = lines
        .iter()
        .filter(|_| cut != Cut::Fields)
        .map(outline)
        .collect();
    let is_usual =
        |one: &&String| outlines.iter().filter(|other| one == other).count() + 1 >= outlines.len();
    match outlines.iter().take(2).find(is_usual) {
        Some(outline) => {
            let sizes: Vec<usize> = outline
                .split(BARS)
                .map(str::len)
                .filter(|&size| size > 0)
                .collect();
            Walls::Boxes(if sizes.iter().all(|&size| size == sizes[0]) {
                sizes.len()
            } else {
                0
            })
        }
        None if outlines.is_empty() => Walls::Boxes(0),
        None => Walls::Irregular,
    }
}

/// The grids in `lines`, most of which have `width` cells. A sheet may have spare columns.
fn find<'a>(lines: &[Line<'a>], width: usize, is_sheet: bool) -> Option<Grids<'a>> {
    let is_empty = |column: usize| {
        is_sheet
            && lines
                .iter()
                .all(|line| line.cells.get(column).is_none_or(|cell| cell.is_empty()))
    };
    // An empty column between each box and the next.
    if let Some(boxes) = (3..=5).find(|boxes| width == boxes * (boxes + 1) - 1)
        && (boxes..width).step_by(boxes + 1).all(is_empty)
    {
        return find(
            &cropped(lines, width, |column| column % (boxes + 1) != boxes),
            boxes * boxes,
            false,
        );
    }
    // Empty columns around the grid, if only one place fits.
    let left = (0..width).take_while(|&column| is_empty(column)).count();
    let right = (0..width)
        .rev()
        .take_while(|&column| is_empty(column))
        .count();
    let window = |side: usize| {
        let first = (width - side).saturating_sub(right);
        let is_kept = |column| (first..first + side).contains(&column);
        (first == left.min(width - side)).then(|| arrange(&cropped(lines, width, is_kept), side))?
    };
    // A spare row and a spare column must not turn a 9x9 into a 10x10.
    let is_digit =
        |cell: &&str| matches!(Token::of_word(cell), Token::Blank | Token::Symbol(0..=9));
    let may_be_classic =
        (10..12).contains(&width) && lines.iter().all(|line| line.cells.iter().all(is_digit));
    without_labels(lines, width)
        .or_else(|| may_be_classic.then(|| window(9))?)
        .or_else(|| arrange(lines, width))
        .or_else(|| {
            SIDES
                .rev()
                .filter(|&side| side < width && usual_boxes(side).is_some())
                .find_map(window)
        })
}

/// `lines` with only some of their columns. One that has not `width` cells keeps none.
fn cropped<'a>(lines: &[Line<'a>], width: usize, is_kept: impl Fn(usize) -> bool) -> Vec<Line<'a>> {
    let crop = |line: &Line<'a>| {
        let columns = (0..width).filter(|&column| line.cells.len() == width && is_kept(column));
        Line {
            row: line.row,
            cells: columns.map(|column| line.cells[column]).collect(),
        }
    };
    lines.iter().map(crop).collect()
}

/// One grid with its rows or columns numbered or lettered.
fn without_labels<'a>(lines: &[Line<'a>], width: usize) -> Option<Grids<'a>> {
    let is_heading =
        |line: &Line| counts_up(line.cells.iter().copied().filter(|cell| !cell.is_empty()));
    let mut lines = lines.to_vec();
    lines.retain(|line| line.row.filler.is_none() || line.cells.len() == width);
    let heading = lines
        .first()
        .is_some_and(is_heading)
        .then(|| lines.remove(0));
    // 1 to 9 may be the first row of a grid, with a rule or a spare row further down.
    let is_surely_heading = heading.is_some_and(|line| line.cells[0] != "1");
    let side = lines.len();
    if !SIDES.contains(&side) || lines.iter().any(|line| line.cells.len() != width) {
        return None;
    }
    let is_row = |line: &Line| {
        line.row
            .filler
            .is_none_or(|c| c == ' ' && is_surely_heading)
    };
    let is_labelled = |column: usize| counts_up(lines.iter().map(|line| line.cells[column]));
    let first = match width.checked_sub(side)? {
        0 if lines.iter().all(is_row) => 0,
        1 if is_labelled(0) => 1,
        2 if is_labelled(0) && is_labelled(width - 1) => 1,
        _ => return None,
    };
    Some((
        side,
        cropped(&lines, width, |column| {
            (first..first + side).contains(&column)
        }),
    ))
}

/// Decides which of the lines in doubt are rows, by what makes whole grids.
fn arrange<'a>(lines: &[Line<'a>], side: usize) -> Option<Grids<'a>> {
    let lines = SIDES.contains(&side).then(|| without_rules(lines, side))?;
    let (length, is_doubtful) = (lines.len(), |at: usize| lines[at].row.filler.is_some());
    // The rows that are left once the lines at some places are dropped, if all those are in doubt.
    let dropping = |applies: bool, is_dropped: &dyn Fn(usize) -> bool| {
        let kept: Vec<usize> = (0..length).filter(|&at| !is_dropped(at)).collect();
        let is_whole = applies && !kept.is_empty() && kept.len().is_multiple_of(side);
        (is_whole && (0..length).all(|at| !is_dropped(at) || is_doubtful(at))).then_some(kept)
    };
    let leading = (0..length).take_while(|&at| is_doubtful(at)).count();
    let trailing = (0..length).rev().take_while(|&at| is_doubtful(at)).count();
    let spare = length.saturating_sub(side);
    let band = usual_boxes(side).map_or(side, |(height, _)| height) + 1;
    let are_between_grids = |kept: &Vec<usize>| {
        kept.chunks(side)
            .all(|grid| grid[side - 1] - grid[0] < side)
    };
    let kept = dropping(true, &is_doubtful)
        .filter(are_between_grids)
        .or_else(|| dropping(spare > 1, &|at| at % (side + 1) == side))
        .or_else(|| dropping(spare < side, &|at| at % band == band - 1))
        .or_else(|| dropping(spare < side, &|at| at % band == 0))
        .or_else(|| dropping(leading < side && trailing < side || spare == 0, &|_| false))
        .or_else(|| dropping(true, &is_doubtful))
        .or_else(|| dropping(true, &|at| at < leading || at >= length - trailing))
        .or_else(|| dropping(trailing == 0, &|at| at < spare))
        .or_else(|| dropping(leading == 0, &|at| at >= side))?;
    Some((side, kept.into_iter().map(|at| lines[at].clone()).collect()))
}

/// Drops the doubtful lines that have the wrong width, or a character that no row has for a blank.
fn without_rules<'a>(lines: &[Line<'a>], side: usize) -> Vec<Line<'a>> {
    let cells = lines
        .iter()
        .filter(|line| line.row.filler.is_none())
        .flat_map(|line| &line.cells);
    let firsts = cells.map(|cell| cell.chars().next().unwrap_or(' '));
    let mut blanks: Vec<char> = firsts
        .filter(|&c| is_blank(c) || c == ' ' || c == '0')
        .collect();
    blanks.sort_unstable();
    blanks.dedup();
    // Where 0 is the only sign of a blank, it may yet be a value.
    let is_open = blanks.is_empty() || blanks == ['0'] && side > 9;
    let may_be_row = |line: &&Line| {
        line.row
            .filler
            .is_none_or(|c| line.cells.len() == side && (is_open || blanks.contains(&c)))
    };
    lines.iter().filter(may_be_row).cloned().collect()
}
