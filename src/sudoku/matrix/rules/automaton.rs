//! An automaton is a chain of items, whose options are the edges of its layers.
//!
//! An option clashes with the values that its edge does not have, and with the options of the next
//! item that start in another state. Where several layers have no more paths than edges, they are one
//! item whose options are the paths. So a table, a sandwich or a between line is a single item.

use alloc::vec::Vec;

use super::{Encoder, Variable, renumber};
use crate::cover::Item;
use crate::sudoku::ValueSet;
use crate::sudoku::model::rules::{Edge, Layers};

/// Takes from the `open` values of `cells` those that are on no edge.
pub(super) fn narrow(open: &mut [ValueSet], cells: &[usize], layers: &Layers) {
    for (&cell, edges) in cells.iter().zip(&layers.0) {
        open[cell] &= (edges.iter()).fold(ValueSet::EMPTY, |all, edge| all | edge.values);
    }
}

pub(super) fn add(encoder: &mut Encoder, cells: &[usize], layers: &Layers) {
    // With a single path, narrowing has said it all.
    if layers.0.iter().all(|edges| edges.len() <= 1) {
        return;
    }
    let (mut first, mut before) = (0, None::<Variable>);
    while first < cells.len() {
        let steps = paths(layers, first);
        let ends = &steps[steps.len() - 1];
        let after = encoder.variable(ends.iter().map(|(_, edge)| edge.to as i32));
        // Walk all the paths back together, a cell at a time.
        let (mut places, mut edges) = (Vec::from_iter(0..ends.len()), Vec::new());
        for (steps, &cell) in steps.iter().zip(&cells[first..]).rev() {
            (places, edges) = places.iter().map(|&place| steps[place]).unzip();
            confine(encoder, cell, &after, &edges);
        }
        let starts = renumber(&after, edges.iter().map(|edge| edge.from as i32));
        match &before {
            Some(before) => encoder.equate(before, &starts),
            // A clue to a whole row or column settles enough to be worth branching on. A short line does not.
            None if steps.len() == cells.len().max(encoder.side) => encoder.favour(&after),
            None => {}
        }
        (first, before) = (first + steps.len(), Some(after));
    }
}

/// The paths through as many layers from `first` as are worth joining. Each layer lists the last
/// edge of each path so far, with the place of the rest of that path in the layer before.
fn paths(layers: &Layers, first: usize) -> Vec<Vec<(usize, Edge)>> {
    let mut steps = Vec::new();
    let mut ends = Vec::from_iter(layers.0[first].iter().map(|&edge| (0, edge)));
    for nth in first + 1..layers.0.len() {
        let most = ends.len() + layers.0[nth].len();
        let longer = ends.iter().enumerate().flat_map(|(place, (_, end))| {
            (layers.leaving(nth, end.to).iter()).map(move |&edge| (place, edge))
        });
        let longer = Vec::from_iter(longer.take(most + 1));
        if longer.len() > most {
            break;
        }
        steps.push(core::mem::replace(&mut ends, longer));
    }
    steps.push(ends);
    steps
}

/// Makes each option of `variable` confine `cell` to the values of its edge.
fn confine(encoder: &mut Encoder, cell: usize, variable: &Variable, edges: &[Edge]) {
    // Equating takes an entry for each binary digit, and not for each value.
    if edges.iter().all(|edge| edge.values.len() == 1) {
        let value = |edge: &Edge| edge.values.lowest().map_or(0, i32::from);
        let column = renumber(variable, edges.iter().map(value));
        return encoder.equate(&column, &encoder.cell(cell));
    }
    for value in encoder.open[cell].iter() {
        let item = encoder.value_item(&[cell], value, Item::SECONDARY);
        let options = variable.iter().zip(edges);
        for (&(option, _), _) in options.filter(|(_, edge)| !edge.values.contains(value)) {
            encoder.cover(option, item);
        }
    }
}
