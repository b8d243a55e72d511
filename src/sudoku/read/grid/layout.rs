//! Finds the grids in rows that may also hold fillers, titles, labels and spare rows and columns.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::row::{Cell, Row, counts_up};
use crate::sudoku::model::shape::{SIDES, usual_boxes};
use crate::sudoku::read::common::{Context, ErrorKind, Item, ReadError, Token};
use crate::sudoku::symbols::X;
use crate::sudoku::{Alphabet, Shape};

/// The rows that are no fillers.
pub fn sure(rows: &[Row]) -> impl DoubleEndedIterator<Item = &Row> + Clone {
    rows.iter().filter(|row| row.filler.is_none())
}

/// Whether `item` is a puzzle whose givens do not clash.
pub fn is_sound(item: &Item) -> bool {
    matches!(item, Ok(found) if found.record.puzzle.check_houses().is_ok())
}

/// The commonest width of the rows that are no fillers or, if there are none, of all.
pub fn commonest_width(rows: &[Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| (row.filler.is_none(), row.width())));
    widths.sort_unstable();
    let runs = widths.chunk_by(PartialEq::eq);
    (runs.max_by_key(|run| (run[0].0, run.len()))).map_or(0, |run| run[0].1)
}

/// The signs that may stand for a blank in `rows`.
pub fn blank_signs(rows: &[Row], context: &Context) -> Vec<char> {
    let mut is_used = [false; 128];
    for cell in sure(rows).flat_map(|row| &row.cells) {
        is_used[(cell.sign as usize).min(127)] = true;
    }
    is_used['0' as usize] &= context.told_alphabet() != Some(Alphabet::FromZero);
    Vec::from_iter(" 0.-_*".chars().filter(|&sign| is_used[sign as usize]))
}

/// `rows` without the fillers that have the wrong width, or a sign that no row has for a blank.
pub fn without_dividers<'a>(rows: &'a [Row], width: usize, context: &Context) -> Cow<'a, [Row]> {
    if sure(rows).count() == rows.len() {
        return rows.into();
    }
    let blanks = blank_signs(rows, context);
    // Where 0 is the only sign of a blank, it may yet be a value.
    let is_open = blanks.is_empty() || blanks == ['0'] && width > 9;
    let is_blank = |sign| is_open || blanks.contains(&sign);
    let may_be_row = |row: &&Row| (row.filler).is_none_or(|c| row.width() == width && is_blank(c));
    rows.iter().filter(may_be_row).cloned().collect()
}

/// The puzzle of `rows` if they are a square, and none may be a heading, a divider or a part of a sheet.
pub fn bare_grid(rows: &[Row], context: &Context) -> Option<Item> {
    let is_sheet = |row: &Row| !row.is_framed && row.empty_cells() > 0;
    let is_bare = |row: &Row| row.width() == rows.len() && row.filler.is_none() && !is_sheet(row);
    let is_square = SIDES.contains(&rows.len()) && rows.iter().all(is_bare);
    (is_square && !rows[0].is_heading()).then(|| puzzle(rows, context))
}

/// The puzzle of a frame whose blanks are spaces, if its rows must be cut anew to make a square.
fn spaced_grid(rows: &[Row], context: &Context) -> Option<Item> {
    let rows = (rows.iter()).filter(|row| matches!(row.filler, None | Some(' ')));
    let side = rows.clone().count();
    (SIDES.contains(&side) && rows.clone().any(|row| row.width() != side)).then_some(())?;
    let rows: Vec<Row> = rows.map(|row| row.cut_into(side)).collect::<Option<_>>()?;
    // Three 4x4s with rows such as `| 4 |   |   | 1 |` would make a 12x12 whose columns are mostly empty.
    let is_used = |&at: &usize| rows.iter().any(|row| !row.cells[at].is_empty());
    (2 * (0..side).filter(is_used).count() > side).then(|| puzzle(&rows, context))
}

/// The outcome of each grid in `rows`, if they make whole grids under any numbers and headings.
pub fn grids(mut rows: &[Row], context: &Context) -> Option<Vec<Item>> {
    if let Some(grid) = bare_grid(rows, context).or_else(|| spaced_grid(rows, context)) {
        return Some([grid].into());
    }
    let width = commonest_width(rows);
    let top = |rows: &[Row]| rows.iter().position(|row| row.filler.is_none());
    // In a frame, `1 2 3 4` may be a row whose width differs only by its padding.
    let is_title = |row: &Row| row.may_be_title && !row.is_framed && row.width() != width;
    while let Some(at) = top(rows).filter(|&at| is_title(&rows[at])) {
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
/// without them and have another sign for a blank, or pencil marks, or are a full grid.
fn find(rows: &[Row], context: &Context) -> Option<(usize, Vec<Row>)> {
    let filled = |row: &Row| row.width() - row.empty_cells();
    let width = sure(rows).chain(rows).next().map_or(0, filled);
    let are_even = sure(rows).all(|row| filled(row) == width);
    if !are_even || context.side().is_some_and(|side| side > width) {
        return crop(rows, context);
    }
    let mut squeezed = rows.to_vec();
    (squeezed.iter_mut()).for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    let is_marks = |token| matches!(token, Token::Run(_) | Token::Marks(_));
    let has_marks = rows.iter().flat_map(Row::tokens).any(is_marks);
    let has_signs = has_marks || !blank_signs(&squeezed, context).is_empty();
    let squeezed = || crop(&squeezed, context);
    // Six rows with six givens in each are a solved 6x6, but twelve such rows are a 12x12 with blanks.
    let is_one_solution = width > 5 && sure(rows).count() < 2 * width;
    let is_likelier = is_one_solution || context.side().is_some() || has_signs;
    let found = is_likelier.then(squeezed).flatten();
    found.or_else(|| crop(rows, context)).or_else(squeezed)
}

/// The same, once dividers, labels and the empty rows and columns of a sheet are left out.
fn crop(rows: &[Row], context: &Context) -> Option<(usize, Vec<Row>)> {
    let width = commonest_width(rows);
    let rows = without_dividers(rows, width, context);
    let fillers = Vec::from_iter(rows.iter().map(|row| row.filler.is_some()));
    let odd = rows.iter().filter(|row| row.width() != width).count();
    if odd > 0 {
        // Each grid that has a slip is an error of its own. Lines of many widths are no grids.
        return (4 * odd <= rows.len()).then_some((width, fit(&rows, &fillers, width)?.pop()?));
    }
    let column = |at: usize| rows.iter().map(move |row| &row.cells[at]);
    let is_label = |at| width > rows.len() && (at == 0 || at + 1 == width) && counts_up(column(at));
    let columns = Vec::from_iter((0..width).filter(|&at| !is_label(at)));
    let is_sheet = context.side() != Some(width) && !rows.iter().all(|row| row.is_framed);
    let is_spare = |&at: &usize| is_sheet && column(at).all(|cell| cell.is_empty());
    let mut spare = Vec::from_iter(columns.iter().map(is_spare));
    // A spare row and a spare column must not turn a 9x9 into a 10x10.
    let is_digit = |token| matches!(token, Token::Blank | Token::Symbol(0..=9 | X));
    let is_classic = spare.contains(&true) && rows.iter().flat_map(Row::tokens).all(is_digit);
    // A killer may have no givens, and then any place will do.
    if context.rules.is_some() && !spare.contains(&false) {
        spare.truncate(context.side().unwrap_or(9));
    }
    let filled = spare.iter().filter(|&&it| !it).count();
    let is_likely = |&side: &usize| side >= filled && !(is_classic && matches!(side, 10 | 11));
    let boxed = SIDES.rev().filter(|&side| usual_boxes(side).is_some());
    let unboxed = Some(columns.len()).filter(|&side| usual_boxes(side).is_none());
    let mut readings = boxed.chain(unboxed).filter(is_likely).filter_map(|side| {
        let (across, mut choices) = (fit(&columns, &spare, side)?, Vec::new());
        for kept in across.iter().filter(|kept| kept.len() == side) {
            let cropped = |row: &Row| kept.iter().map(|&at| row.cells[at]).collect();
            for mut rows in fit(&rows, &fillers, side)? {
                rows.iter_mut().for_each(|row| row.cells = cropped(row));
                choices.push(rows);
            }
        }
        (!choices.is_empty()).then_some((side, choices))
    });
    // A 4x4 with two empty rows and columns before it is also a 6x6, but only the 4x4 has one solution.
    let largest = readings.next()?;
    let smaller = readings.rfind(|(side, all)| all.iter().any(|it| is_proper(it, *side, context)));
    let (side, mut choices) = smaller.unwrap_or(largest);
    (choices.len() == 1).then(|| (side, choices.remove(0)))
}

/// Whether the first grid of `side` in `rows` has exactly one solution.
fn is_proper(rows: &[Row], side: usize, context: &Context) -> bool {
    // If two values were missing from the givens, they could be swapped in any solution. So the grid needs
    // `side` different symbols, counting the blank, and this quick test avoids most searches.
    let shown = (rows.iter().flat_map(Row::tokens)).fold(0, |all, it| all | it.ranks());
    shown.count_ones() as usize >= side
        && puzzle(&rows[..side], context).is_ok_and(|it| it.is_proper())
}

/// The rows or columns that make whole grids of `side`, once some `doubtful` ones of `all` are dropped.
/// There are several choices if it is not clear which to drop.
fn fit<T: Clone>(all: &[T], doubtful: &[bool], side: usize) -> Option<Vec<Vec<T>>> {
    let length = SIDES.contains(&side).then_some(doubtful.len())?;
    let spare = length.checked_sub(side)?;
    // The places that are left once some are dropped, if all those are in doubt.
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
    let kept = (dropping(true, &|at| doubtful[at]).filter(are_unbroken))
        .or_else(|| dropping(spare > 1, &|at| at % (side + 1) == side))
        .or_else(|| dropping(spare < side, &|at| at % band == band - 1))
        .or_else(|| dropping(spare < side, &|at| at % band == 0))
        .or_else(|| dropping(leading < side && trailing < side || spare == 0, &|_| false))
        .or_else(|| dropping(true, &|at| doubtful[at]))
        .or_else(|| dropping(true, &|at| at < leading || at >= length - trailing));
    // In a small grid, an empty row between the bands may well be one of the grid's own.
    let is_clear = (kept.as_ref()).is_some_and(|kept| side > 6 || are_unbroken(kept));
    // Otherwise each run of `side` rows that includes all the sure ones is a choice. Three are enough,
    // because a grid with one solution has at most one empty row at each edge.
    let starts = (spare.saturating_sub(trailing)..=leading.min(spare)).filter(|_| !is_clear);
    let runs = starts.take(3).map(|start| all[start..][..side].to_vec());
    let kept = kept.map(|kept| kept.iter().map(|&at| all[at].clone()).collect());
    Some(kept.into_iter().chain(runs).collect())
}

/// The puzzle that has just these `rows`.
fn puzzle(rows: &[Row], context: &Context) -> Item {
    let (side, mut cells) = (rows.len(), Vec::with_capacity(rows.len().pow(2)));
    for (row, width) in rows.iter().map(|row| (row, row.width())) {
        if width != side {
            let cause = format_args!("this row has {width} cells, where the others have {side}");
            return Err(ReadError::malformed(row.line, cause));
        }
        cells.extend(row.tokens());
    }
    let lines = Vec::from_iter(rows.iter().map(|row| row.line));
    let mut context = context.clone();
    if context.shape.is_none() && context.settings.shape.is_none() {
        let cause = "the walls in its frame are those of jigsaw regions, not of boxes";
        let jigsaw = || ReadError::new(lines[0], ErrorKind::MissingRegions, cause);
        let bars = usual_gaps(rows, |pair| pair[1].bars).ok_or_else(jigsaw)?;
        let boxes = |across: usize| Shape::with_boxes(across, side / across).ok();
        let suits = |shape: Option<&Shape>| {
            let mut trial = context.clone();
            trial.shape = shape.cloned();
            is_sound(&trial.grid(&lines, cells.clone()))
        };
        // Spaces may be there only to ease reading, so they yield if the givens suit only the usual boxes.
        let spaced = || boxes(spaced_boxes(rows)?).filter(|it| suits(Some(it)) || !suits(None));
        context.shape = even_groups(&bars).map_or_else(spaced, boxes);
    }
    let found = context.grid(&lines, cells)?;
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

/// The `gap` between each cell and the next, if all `rows` have the same. One may differ by a slip.
fn usual_gaps(rows: &[Row], gap: impl Fn(&[Cell]) -> u16) -> Option<Vec<u64>> {
    let gaps = |row: usize| rows[row].cells.windows(2).map(&gap).map(u64::from);
    let unlike = |one| (0..rows.len()).filter(|&it| gaps(it).ne(gaps(one))).count();
    Some(gaps((0..2).find(|&one| unlike(one) <= 1)?).collect())
}

/// The number of groups that the wider of `gaps` make, if there are several and all have one size.
fn even_groups(gaps: &[u64]) -> Option<usize> {
    let thinnest = gaps.iter().min()?;
    let mut groups = gaps.split(|gap| gap > thinnest);
    let count = groups.clone().count();
    (count > 1 && groups.all(|it| (it.len() + 1) * count == gaps.len() + 1)).then_some(count)
}

/// How many boxes stand side by side, if wider spaces between the cells or lines between the `rows` show
/// unusual ones. Square boxes yield only to both signs together: a 16x16 may merely be printed in two halves.
fn spaced_boxes(rows: &[Row]) -> Option<usize> {
    // Numbers may be aligned to the right, to the left, or not at all.
    let distances: [fn(&[Cell]) -> u16; 3] = [
        |pair| pair[1].span.1 - pair[0].span.1,
        |pair| pair[1].span.0 - pair[0].span.0,
        |pair| pair[1].span.0 - pair[0].span.1,
    ];
    let by_spaces = (distances.iter()).find_map(|gap| even_groups(&usual_gaps(rows, gap)?));
    let lines = Vec::from_iter(rows.windows(2).map(|pair| pair[1].line - pair[0].line));
    // Where rows share a line, its breaks come from wrapping.
    let bands = even_groups(&lines).filter(|_| !lines.contains(&0));
    let side = rows.len();
    let across = match (by_spaces, bands.map(|bands| side / bands)) {
        (Some(across), Some(by_bands)) => (across == by_bands).then_some(across),
        (one, other) => one.or(other).filter(|_| side.isqrt().pow(2) != side),
    };
    across.filter(|&across| usual_boxes(side).is_none_or(|(height, _)| height != across))
}
