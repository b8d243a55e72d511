//! Finds the grids in rows that may also hold rules, titles, labels and spare rows and columns.

use alloc::vec::Vec;

use super::super::token::{Token, is_blank};
use super::super::{Context, Item, ReadError, Walls};
use super::row::{Row, counts_up};
use crate::sudoku::model::shape::{SIDES, usual_boxes};

/// The rows that cannot be rules.
pub(super) fn sure(rows: &[Row]) -> impl DoubleEndedIterator<Item = &Row> + Clone {
    rows.iter().filter(|row| row.filler.is_none())
}

/// Whether `item` is a puzzle whose givens do not clash.
pub(super) fn is_sound(item: &Item) -> bool {
    matches!(item, Ok(found) if found.record.puzzle.check_houses().is_ok())
}

/// The commonest width of the rows that cannot be rules or, if there are none, of all.
pub(super) fn commonest_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = sure(rows).map(Row::width).collect();
    if widths.is_empty() {
        widths.extend(rows.iter().map(Row::width));
    }
    widths.sort_unstable();
    let run = widths.chunk_by(PartialEq::eq).max_by_key(|run| run.len());
    run.map_or(0, |run| run[0])
}

/// The signs that may stand for a blank in `rows`.
pub(super) fn blank_signs(rows: &[Row]) -> Vec<char> {
    let mut blanks = Vec::new();
    for sign in sure(rows).flat_map(|row| &row.cells).map(|cell| cell.sign) {
        if (is_blank(sign) || matches!(sign, ' ' | '0')) && !blanks.contains(&sign) {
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
    let is_blank = |sign| is_open || blanks.contains(&sign);
    let may_be_row = |row: &&Row| (row.filler).is_none_or(|c| row.width() == width && is_blank(c));
    rows.iter().filter(may_be_row).cloned().collect()
}

/// The outcome of each grid in `rows`, if they make whole grids under any numbers and headings.
pub(super) fn grids(mut rows: &[Row], context: &Context) -> Option<Vec<Item>> {
    let width = commonest_width(rows);
    let top = |rows: &[Row]| rows.iter().position(|row| row.filler.is_none());
    while let Some(at) = top(rows).filter(|&at| rows[at].may_be_title && rows[at].width() != width)
    {
        rows = &rows[at + 1..];
    }
    let read = |rows: Vec<Row>, side| rows.chunks(side).map(|it| puzzle(it, context)).collect();
    let plain: Option<Vec<Item>> = find(rows, context).map(|(side, rows)| read(rows, side));
    if let Some(at) = top(rows).filter(|&at| rows[at].is_heading())
        // 1 to 9 may be the first row of a grid. As a heading, it would clash with the givens.
        && !(rows[at].cells[0].sign == '1' && plain.iter().any(|items| is_sound(&items[0])))
        && let Some((side, under)) = find(&rows[at + 1..], context)
        && side == rows[at].width() - rows[at].empty_cells()
    {
        return Some(read(under, side));
    }
    plain
}

/// The side and the rows of the grids in `rows`. Empty cells are blanks, unless the rows line up
/// without them and have another sign for a blank, or are a full grid.
fn find(rows: &[Row], context: &Context) -> Option<(usize, Vec<Row>)> {
    let widest = context.side().or(sure(rows).map(Row::width).max());
    let rows = Vec::from_iter(rows.iter().map(|row| row.cut_to(widest)));
    let squeeze = |row: &Row| row.keeping(|_, cell| !cell.is_empty());
    let squeezed = Vec::from_iter(rows.iter().map(squeeze));
    let width = commonest_width(&squeezed);
    let are_even = sure(&squeezed).all(|row| row.width() == width);
    let is_likelier = width > 5 || !blank_signs(&squeezed).is_empty();
    let is_wide = context.side().is_none_or(|side| side <= width);
    let squeezed = || (are_even && is_wide).then(|| crop(&squeezed, context))?;
    let found = is_likelier.then(squeezed).flatten();
    found.or_else(|| crop(&rows, context)).or_else(squeezed)
}

/// The same, once rules, labels and the empty rows and columns of a sheet are left out.
fn crop(rows: &[Row], context: &Context) -> Option<(usize, Vec<Row>)> {
    let width = commonest_width(rows);
    let rows = without_rules(rows, width);
    let may_be_rule = Vec::from_iter(rows.iter().map(|row| row.filler.is_some()));
    let odd = rows.iter().filter(|row| row.width() != width).count();
    if odd > 0 {
        // Each grid that has a slip is an error of its own. Lines of many widths are no grids.
        let kept = fit(&may_be_rule, width).filter(|_| 4 * odd <= rows.len())?;
        return Some((width, kept.into_iter().map(|at| rows[at].clone()).collect()));
    }
    let column = |at: usize| rows.iter().map(move |row| &row.cells[at]);
    let is_label = |at| width > rows.len() && (at == 0 || at + 1 == width) && counts_up(column(at));
    let columns = Vec::from_iter((0..width).filter(|&at| !is_label(at)));
    let is_sheet = context.side() != Some(width) && !rows.iter().all(|row| row.is_framed);
    let is_spare = |&at: &usize| is_sheet && column(at).all(|cell| cell.is_empty());
    let mut spare = Vec::from_iter(columns.iter().map(is_spare));
    // A spare row and a spare column must not turn a 9x9 into a 10x10.
    let is_digit = |token| matches!(token, Token::Blank | Token::Symbol(0..=9));
    let is_classic = spare.contains(&true) && rows.iter().flat_map(Row::tokens).all(is_digit);
    // A killer may have no givens, and then any place will do.
    if context.rules.is_some() && !spare.contains(&false) {
        spare.truncate(context.side().unwrap_or(9));
    }
    let boxed = SIDES.rev().filter(|&side| usual_boxes(side).is_some());
    boxed.chain([columns.len()]).find_map(|side| {
        let is_likely = !(is_classic && matches!(side, 10 | 11));
        let kept = fit(&spare, side).filter(|kept| is_likely && kept.len() == side)?;
        let is_kept = |at| kept.iter().any(|&nth| columns[nth] == at);
        let cropped = |row: usize| rows[row].keeping(|at, _| is_kept(at));
        let rows = fit(&may_be_rule, side)?.into_iter().map(cropped);
        Some((side, rows.collect()))
    })
}

/// The rows, or columns, that make whole grids of `side` once some of the `doubtful` ones are dropped.
fn fit(doubtful: &[bool], side: usize) -> Option<Vec<usize>> {
    let length = SIDES.contains(&side).then_some(doubtful.len())?;
    let spare = length.checked_sub(side)?;
    // Those that are left once some places are dropped, if all those are in doubt.
    let dropping = |applies: bool, is_dropped: &dyn Fn(usize) -> bool| {
        (applies && (0..length).all(|at| !is_dropped(at) || doubtful[at]))
            .then(|| Vec::from_iter((0..length).filter(|&at| !is_dropped(at))))
            .filter(|kept| !kept.is_empty() && kept.len().is_multiple_of(side))
    };
    let leading = doubtful.iter().take_while(|&&it| it).count();
    let trailing = doubtful.iter().rev().take_while(|&&it| it).count();
    let band = usual_boxes(side).map_or(side, |(height, _)| height) + 1;
    let are_unbroken = |kept: &Vec<usize>| kept.chunks(side).all(|it| it[side - 1] - it[0] < side);
    // In turn: between grids, between bands, nowhere, anywhere, and around the grid.
    (dropping(true, &|at| doubtful[at]).filter(are_unbroken))
        .or_else(|| dropping(spare > 1, &|at| at % (side + 1) == side))
        .or_else(|| dropping(spare < side, &|at| at % band == band - 1))
        .or_else(|| dropping(spare < side, &|at| at % band == 0))
        .or_else(|| dropping(leading < side && trailing < side || spare == 0, &|_| false))
        .or_else(|| dropping(true, &|at| doubtful[at]))
        .or_else(|| dropping(true, &|at| at < leading || at >= length - trailing))
        .or_else(|| dropping(trailing == 0, &|at| at < spare))
        .or_else(|| dropping(leading == 0, &|at| at >= side))
}

/// The puzzle that has just these `rows`.
pub(super) fn puzzle(rows: &[Row], context: &Context) -> Item {
    let side = rows.len();
    if let Some(row) = rows.iter().find(|row| row.width() != side) {
        let width = row.width();
        let cause = format_args!("this row has {width} cells, where the others have {side}");
        return Err(ReadError::malformed(row.line, cause));
    }
    let lines: Vec<u64> = rows.iter().map(|row| row.line).collect();
    let cells = rows.iter().flat_map(Row::tokens).collect();
    let found = context.grid(&lines, cells, walls(rows))?;
    let blanks = found.record.puzzle.values().iter().filter(|&&it| it == 0);
    // Where nearly all blanks have a sign, an empty field has lost what it held.
    if let Some(row) = rows.iter().find(|row| row.empty_cells() > 0)
        && 4 * rows.iter().map(Row::empty_cells).sum::<usize>() < blanks.count()
    {
        let cause = "this row has an empty field, where other blanks have a sign";
        return Err(ReadError::malformed(row.line, cause));
    }
    Ok(found)
}

/// What the bars between the cells show. One row may have lost a bar by a slip.
fn walls(rows: &[Row]) -> Walls {
    fn outline(row: &Row) -> impl Iterator<Item = u16> {
        row.cells.windows(2).map(|two| two[1].bars - two[0].bars)
    }
    let unlike = |one| rows.iter().filter(move |row| outline(row).ne(outline(one)));
    let Some(usual) = rows.iter().take(2).find(|&one| unlike(one).count() <= 1) else {
        return Walls::Irregular;
    };
    let mut boxes = usual.cells.chunk_by(|one, next| one.bars == next.bars);
    let (side, across) = (rows.len(), boxes.clone().count());
    match (2..side).contains(&across) && boxes.all(|cells| cells.len() * across == side) {
        true => Walls::Boxes(across),
        false => Walls::None,
    }
}
