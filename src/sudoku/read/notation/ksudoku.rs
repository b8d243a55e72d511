//! KSudoku's saved games. Its cells are numbered down the columns, and a `clique` lists cells whose
//! values differ: a row, a column, a region, a diagonal or any other group.

use alloc::vec::Vec;

use super::variant::{Cell, Cells, cage, describe, malformed, unsupported, usual_shape};
use crate::json::{Entry, entries, scalar};
use crate::sudoku::Shape;
use crate::sudoku::read::common::{Context, Result, Token, words};

/// The cells of `values`, in which `b` is 1 and `_` is a blank. `elements` are those beside it.
pub fn cells(values: &str, elements: &[Entry], context: &mut Context) -> Cells {
    let side = values.len().isqrt();
    let (mut cliques, mut has_boxes) = (Vec::new(), true);
    let graph = elements.iter().filter(|it| it.0 == "graph");
    for (name, json) in graph.flat_map(|it| entries(it.1).unwrap_or_default()) {
        match (&*name, &*scalar(json)) {
            ("order", order) if order.parse() != Ok(side) => return Err(unsupported("graph")),
            ("cage", _) => return Err(unsupported("cage")),
            ("clique", _) => cliques.push(clique(json, side).ok_or_else(|| unsupported("clique"))?),
            ("type", "custom") => has_boxes = false,
            ("sudokugroups", groups) => has_boxes = !groups.contains(r#""withblocks":"0""#),
            _ => context.caveats.json_field(&name, json),
        }
    }
    if !has_boxes || !cliques.is_empty() {
        add_cliques(cliques, has_boxes, side, context)?;
    }
    let token = |cell: usize| match values.as_bytes()[cell % side * side + cell / side % side] {
        letter @ b'a'..=b'z' => Token::Symbol(letter - b'a'),
        other => Token::of_char(other.into()),
    };
    Ok((0..values.len()).map(token).collect())
}

/// The cells that the element `json` lists. If it has attributes, its text is under its own name.
fn clique(json: &str, side: usize) -> Option<Vec<Cell>> {
    let text = match entries(json) {
        Some(parts) => parts.iter().find(|part| part.0 == "clique")?.1,
        None => json,
    };
    let cell = |number: &str| {
        let number = number.parse().ok().filter(|&it: &usize| it < side * side)?;
        Some((number % side, number / side))
    };
    scalar(text).split_whitespace().map(cell).collect()
}

/// Gives the puzzle its regions and diagonals from among `cliques`, and the others as cages with no sum.
fn add_cliques(
    cliques: Vec<Vec<Cell>>,
    has_boxes: bool,
    side: usize,
    context: &mut Context,
) -> Result<()> {
    let mut shape = usual_shape(side)?;
    let (mut regions, mut diagonals) = (vec![None; side * side], [false; 2]);
    let (mut cages, mut lines) = (Vec::new(), Vec::new());
    // Makes `cells` a region, unless one of them is in a region already.
    let mut claim = |cells: &[Cell]| {
        let places = cells.iter().map(|(row, column)| row * side + column);
        let is_free = !has_boxes && places.clone().all(|at| regions[at].is_none());
        if is_free {
            places.for_each(|at| regions[at] = Some(cells[0]));
        }
        is_free
    };
    for cells in cliques {
        let is_house = cells.len() == side;
        let all = |test: &dyn Fn(&Cell) -> bool| is_house && cells.iter().all(test);
        if all(&|cell| cell.0 == cells[0].0) || all(&|cell| cell.1 == cells[0].1) {
            lines.push(cells);
        } else if all(&|(row, column)| row == column) {
            diagonals[0] = true;
        } else if all(&|(row, column)| row + column + 1 == side) {
            diagonals[1] = true;
        } else if !(is_house && claim(&cells)) {
            cages.push(cage(cells, 0));
        }
    }
    // Every shape has its rows and columns, but one of them may be a region too.
    for cells in lines {
        claim(&cells);
    }
    if !has_boxes {
        shape = match regions.iter().flatten().count() {
            0 => Shape::latin_square(side).map_err(malformed)?,
            count if count < regions.len() => return Err(unsupported("cells in no clique")),
            _ => words::as_boxes(Shape::with_regions(&regions).map_err(malformed)?),
        };
    }
    describe(context, shape, diagonals, Ok(cages));
    Ok(())
}
