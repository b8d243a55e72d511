//! Finds the grids in rows that may also hold rules, titles, labels and spare rows and columns.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

use super::super::context::Context;
use super::super::draft::Walls;
use super::super::token::{Token, is_blank};
use super::super::{Found, Item, ReadError};
use super::row::{Cell, Row, counts_up};
use crate::sudoku::model::shape::{SIDES, usual_boxes};

/// The side of one or more grids, and their rows. A row may still have the wrong width.
type Grids = (usize, Vec<Row>);

/// The rows that cannot be rules.
pub(super) fn sure(rows: &[Row]) -> impl DoubleEndedIterator<Item = &Row> + Clone {
    rows.iter().filter(|row| row.filler.is_none())
}

/// How many of `rows` have the commonest width, and that width.
pub(super) fn commonest(rows: &[Row]) -> (usize, usize) {
    let mut widths: Vec<usize> = sure(rows).map(Row::width).collect();
    if widths.is_empty() {
        widths.extend(rows.iter().map(Row::width));
    }
    widths.sort_unstable();
    let runs = widths
        .chunk_by(PartialEq::eq)
        .map(|run| (run.len(), run[0]));
    runs.max().unwrap_or_default()
}

/// `rows` without up to three numbers or headings above them.
pub(super) fn without_titles(rows: &[Row]) -> &[Row] {
    let (_, width) = commonest(rows);
    let is_title = |row: &Row| row.may_be_title && row.width() != width;
    let above = (0..rows.len()).take_while(|&at| is_title(&rows[at]) || rows[at].filler.is_some());
    let last = above.filter(|&at| is_title(&rows[at])).take(3).last();
    &rows[last.map_or(0, |last| last + 1)..]
}

/// The signs that may stand for a blank in `rows`.
pub(super) fn blank_signs(rows: &[Row]) -> Vec<char> {
    let signs = sure(rows).flat_map(|row| &row.cells).map(|cell| cell.sign);
    let mut blanks = Vec::new();
    for sign in signs.filter(|&c| is_blank(c) || c == ' ' || c == '0') {
        if !blanks.contains(&sign) {
            blanks.push(sign);
        }
    }
    blanks
}

/// `rows` without the doubtful ones that have the wrong width, or a sign that no row has for a blank.
pub(super) fn without_rules(rows: &[Row], width: usize) -> Vec<Row> {
    let blanks = blank_signs(rows);
    // Where 0 is the only sign of a blank, it may yet be a value.
    let is_open = blanks.is_empty() || blanks == ['0'] && width > 9;
    let may_be_row = |row: &&Row| {
        (row.filler).is_none_or(|c| row.width() == width && (is_open || blanks.contains(&c)))
    };
    rows.iter().filter(may_be_row).cloned().collect()
}

/// The outcome of each grid in `rows`, if they make whole grids.
pub(super) fn grids(all: &[Row], context: &Context) -> Option<Vec<Item>> {
    let find = |rows: &[Row]| {
        let below = without_titles(rows);
        let may_be_cut_row = below.len() < rows.len() && sure(rows).all(|row| row.width() >= 4);
        find(below, context).or_else(|| find(may_be_cut_row.then_some(rows)?, context))
    };
    let (mut rows, widest) = (all.to_vec(), sure(all).map(Row::width).max());
    for row in &mut rows {
        if Some(row.alternative.len()) == widest {
            mem::swap(&mut row.cells, &mut row.alternative);
        }
    }
    // Empty cells are blanks, unless the rows line up without them and have another sign for that,
    // or are a full grid.
    let squeeze = |row: &Row| row.keeping(|_, cell| !cell.is_empty());
    let squeezed: Vec<Row> = rows.iter().map(squeeze).collect();
    let (alike, width) = commonest(&squeezed);
    let has_sign = blank_signs(&rows).iter().any(|&sign| sign != ' ');
    let is_full = alike == width && width > 5;
    let found = match alike.cmp(&commonest(&rows).0) {
        Ordering::Less => find(&rows),
        Ordering::Equal if !has_sign && !is_full => find(&rows).or_else(|| find(&squeezed)),
        _ => find(&squeezed).or_else(|| find(&rows)),
    };
    let is_classic = matches!(found, Some((9, _)));
    let items = found.map(|(side, rows)| {
        rows.chunks(side)
            .map(|rows| puzzle(rows, context))
            .collect()
    });
    // A heading leaves a row too many or, taken for the first row, clashes with the givens under it.
    let is_sound = |items: &Vec<Item>| items[0].as_ref().is_ok_and(Found::is_sound);
    let mut headings = (0..all.len()).filter(|&at| all[at].is_heading());
    if let (Some(at), None) = (headings.next(), headings.next())
        && sure(&all[..at]).all(|row| row.may_be_title && row.width() != all[at].width())
        && !items.as_ref().is_some_and(is_sound)
    {
        // A classic grid that clashes is likelier than a smaller one with spare rows and columns.
        let is_likelier =
            |under: &Vec<Item>| !is_classic || under[0].as_ref().is_ok_and(|it| it.side() == 9);
        return grids(&all[at + 1..], context).filter(is_likelier).or(items);
    }
    items
}

/// The puzzle that has just these `rows`.
pub(super) fn puzzle(rows: &[Row], context: &Context) -> Item {
    if let Some(row) = rows.iter().find(|row| row.width() != rows.len()) {
        return Err(wrong_width(row, rows.len()));
    }
    let cells: Vec<Token> = rows.iter().flat_map(Row::tokens).collect();
    let (walls, odd) = walls(rows);
    // What is left of a row may happen to have the right width, if it is cut in another way.
    let has_marks = cells.iter().any(|token| matches!(token, Token::Run(_)));
    let odd = odd.filter(|row| row.cells.iter().any(Cell::is_empty));
    if let Some(row) = odd.or(rows.iter().find(|row| row.is_grouped && has_marks)) {
        return Err(ReadError::malformed(
            row.line,
            "this row is not laid out like the others",
        ));
    }
    let lines: Vec<u64> = rows.iter().map(|row| row.line).collect();
    let found = context.grid(&lines, cells, walls)?;
    let (values, side) = (found.record.puzzle.values(), rows.len());
    let blanks = values.iter().filter(|&&value| value == 0).count();
    let is_empty = |column: usize| rows.iter().all(|row| row.cells[column].is_empty());
    let is_smaller = side > 9 && !values.contains(&(side as u8)) && blanks < side * (side - 2);
    if is_smaller
        && context.shape.is_none()
        && (is_empty(0) || is_empty(side - 1))
        && !found.is_sound()
    {
        let cause = "this looks like a smaller grid beside an empty column, with too many rows";
        return Err(ReadError::malformed(lines[0], cause));
    }
    let empty = |row: &&Row| row.cells.iter().filter(|cell| cell.is_empty()).count();
    // Where nearly all blanks have a sign, an empty field has lost what it held.
    if let Some(row) = rows.iter().find(|row| !row.is_framed && empty(row) > 0)
        && 4 * rows.iter().map(|row| empty(&row)).sum::<usize>() < blanks
    {
        let cause = "this row has an empty field, where other blanks have a sign";
        return Err(ReadError::malformed(row.line, cause));
    }
    Ok(found)
}

pub(super) fn wrong_width(row: &Row, side: usize) -> ReadError {
    let width = row.width();
    let cause = format_args!("this row has {width} cells, where the others have {side}");
    ReadError::malformed(row.line, cause)
}

/// What the bars between the cells show, and the one row that may have lost a bar by a slip.
fn walls(rows: &[Row]) -> (Walls, Option<&Row>) {
    fn outline(row: &Row) -> impl Iterator<Item = u16> {
        row.cells.windows(2).map(|two| two[1].bars - two[0].bars)
    }
    let unlike = |one| rows.iter().filter(move |row| outline(row).ne(outline(one)));
    let Some(usual) = rows.iter().take(2).find(|&one| unlike(one).count() <= 1) else {
        return (Walls::Irregular, None);
    };
    let mut boxes = usual.cells.chunk_by(|one, next| one.bars == next.bars);
    let (side, across) = (rows.len(), boxes.clone().count());
    let are_even = (2..side).contains(&across) && boxes.all(|cells| cells.len() * across == side);
    let walls = if are_even {
        Walls::Boxes(across)
    } else {
        Walls::None
    };
    (walls, unlike(usual).next())
}

/// The grids in `rows`, which may have labels, or empty columns if they are a sheet.
fn find(rows: &[Row], context: &Context) -> Option<Grids> {
    let (_, width) = commonest(rows);
    let rows = without_rules(rows, width);
    let odd = rows.iter().filter(|row| row.width() != width).count();
    if odd > 0 {
        // Lines of many widths, such as a list of cages, are not grids with slips.
        return (4 * odd <= rows.len()).then(|| arrange(rows, width))?;
    }
    let is_sheet = context.side() != Some(width) && !rows.iter().all(|row| row.is_framed);
    let is_empty =
        |&column: &usize| is_sheet && rows.iter().all(|row| row.cells[column].is_empty());
    let cropped = |is_kept: &dyn Fn(usize) -> bool| -> Vec<Row> {
        rows.iter()
            .map(|row| row.keeping(|column, _| is_kept(column)))
            .collect()
    };
    // An empty column between each box and the next.
    if let Some(boxes) = (3..=5).find(|boxes| width == boxes * (boxes + 1) - 1)
        && (boxes..width).step_by(boxes + 1).all(|at| is_empty(&at))
    {
        return find(&cropped(&|at| at % (boxes + 1) != boxes), context);
    }
    if let Some((first, columns)) = inside_labels(&rows, width) {
        let rows = cropped(&|at| columns.contains(&at)).split_off(first);
        return Some((columns.len(), rows));
    }
    // Empty columns around the grid, if only one place fits.
    let left = (0..width).take_while(is_empty).count();
    let right = (0..width).rev().take_while(is_empty).count();
    let window = |side: usize| {
        let first = (width - side).saturating_sub(right);
        let is_kept = |at| (first..first + side).contains(&at);
        // A killer may have no givens, and then its place is all one.
        let is_bare = left == width && context.rules.is_some();
        let is_placed =
            first == left.min(width - side) || is_bare && side == context.side().unwrap_or(9);
        is_placed.then(|| arrange(cropped(&is_kept), side))?
    };
    // A spare row and a spare column must not turn a 9x9 into a 10x10.
    let is_digit = |token| matches!(token, Token::Blank | Token::Symbol(0..=9));
    let may_be_classic =
        (10..12).contains(&width) && rows.iter().flat_map(Row::tokens).all(is_digit);
    let boxed = SIDES
        .rev()
        .filter(|&side| side <= width && usual_boxes(side).is_some());
    // A prime side has no boxes, so it comes last.
    let sides = may_be_classic.then_some(9).into_iter().chain(boxed);
    sides.chain([width]).find_map(window)
}

/// The first row and the columns of one grid, once any labels are left out.
fn inside_labels(rows: &[Row], width: usize) -> Option<(usize, Vec<usize>)> {
    let (top, first) = (rows.first()?, usize::from(rows[0].is_heading()));
    // 1 to 9 may be the first row of a grid, with a rule or a spare row further down.
    let is_surely_heading = first == 1 && top.cells[0].sign != '1';
    let is_row = |row: &Row| row.filler.is_none_or(|c| c == ' ' && is_surely_heading);
    let (rows, side) = (&rows[first..], rows.len() - first);
    let column = |at: usize| rows.iter().map(move |row| &row.cells[at]);
    let is_labelled = |at: usize| counts_up(column(at));
    let is_spare = |at: usize| is_labelled(at) || column(at).all(Cell::is_empty);
    let is_headed = |&at: &usize| !top.cells[at].is_empty();
    let columns: Vec<usize> = match width.checked_sub(side).filter(|_| SIDES.contains(&side))? {
        0 if rows.iter().all(is_row) => (0..side).collect(),
        1 if is_labelled(0) => (1..=side).collect(),
        2 if is_labelled(0) && is_labelled(width - 1) => (1..=side).collect(),
        1.. if first == 1
            && (is_surely_heading || (width, first + side) != (9, 9))
            && rows.iter().all(is_row)
            && (0..width).all(|at| is_headed(&at) || is_spare(at)) =>
        {
            (0..width).filter(is_headed).collect()
        }
        _ => return None,
    };
    (columns.len() == side).then_some((first, columns))
}

/// Decides which of the rows in doubt are blank and which are rules, by what makes whole grids.
fn arrange(rows: Vec<Row>, side: usize) -> Option<Grids> {
    let (length, is_doubtful) = (rows.len(), |at: usize| rows[at].filler.is_some());
    // The rows that are left once those at some places are dropped, if all those are in doubt.
    let dropping = |applies: bool, is_dropped: &dyn Fn(usize) -> bool| {
        let kept: Vec<usize> = (0..length).filter(|&at| !is_dropped(at)).collect();
        let is_whole = SIDES.contains(&side) && !kept.is_empty() && kept.len().is_multiple_of(side);
        (applies && is_whole && (0..length).all(|at| !is_dropped(at) || is_doubtful(at)))
            .then_some(kept)
    };
    let leading = (0..length).take_while(|&at| is_doubtful(at)).count();
    let trailing = (0..length).rev().take_while(|&at| is_doubtful(at)).count();
    let spare = length.saturating_sub(side);
    let band = usual_boxes(side).map_or(side, |(height, _)| height) + 1;
    let are_unbroken = |kept: &Vec<usize>| {
        kept.chunks(side)
            .all(|grid| grid[side - 1] - grid[0] < side)
    };
    // In turn: rules between grids, between bands, nowhere, anywhere, and around the grid.
    let kept = (dropping(true, &is_doubtful).filter(are_unbroken))
        .or_else(|| dropping(spare > 1, &|at| at % (side + 1) == side))
        .or_else(|| dropping(spare < side, &|at| at % band == band - 1))
        .or_else(|| dropping(spare < side, &|at| at % band == 0))
        .or_else(|| dropping(leading < side && trailing < side || spare == 0, &|_| false))
        .or_else(|| dropping(true, &is_doubtful))
        .or_else(|| dropping(true, &|at| at < leading || at >= length - trailing))
        .or_else(|| dropping(trailing == 0, &|at| at < spare))
        .or_else(|| dropping(leading == 0, &|at| at >= side))?;
    Some((side, kept.into_iter().map(|at| rows[at].clone()).collect()))
}
