//! Patterns on one digit that are more than a chain: colouring and the empty rectangle.

use super::marks::{Marks, Pattern};
use crate::sudoku::logic::geometry::{CellSet, Unit};
use crate::sudoku::logic::steps::Technique::{EmptyRectangle, SimpleColouring};
use crate::sudoku::logic::steps::{Found, all};
use crate::sudoku::{Cell, Digit};

/// The other place of `digit` in `unit`, if `cell` is one of just two.
fn partner(marks: &Marks, digit: Digit, cell: Cell, unit: Unit) -> Option<Cell> {
    ((marks.cells(digit) & unit.cells()) - CellSet::of(cell)).single()
}

/// Strong links join cells of opposite colours, and the digit is in all the cells of one colour.
pub fn colouring(marks: &Marks, found: &mut Found) {
    for digit in Digit::all() {
        let mut plain = marks.cells(digit);
        while let Some(seed) = plain.next() {
            let [even, odd] = colours(marks, digit, seed);
            let pattern = Pattern::new(even | odd, digit);
            plain -= pattern.cells;
            // A colour that is twice in a house is false. Otherwise a cell that sees both loses the digit.
            let clash = |cells| Unit::all().find(|unit| (unit.cells() & cells).has_several());
            let seen = |cells: CellSet| CellSet::from_iter(cells.flat_map(CellSet::peers));
            let (first, clash, losers) = match (clash(even), clash(odd)) {
                (None, None) => (even, None, seen(even) & seen(odd)),
                (None, clash) => (odd, clash, odd),
                (clash, _) => (even, clash, even),
            };
            // One or two links are no more than an intersection.
            if pattern.cells.count() > 3
                && let Some(step) = pattern.step(SimpleColouring, marks.select(losers, digit))
            {
                let (these, those) = (all(first), all(pattern.cells - first));
                let outcome = match clash {
                    Some(house) => format!("the first is twice in {house}, so it is false"),
                    None => format!("one is true, so no cell that sees both is {digit}"),
                };
                found.add(step.within(clash).because(format!(
                    "the strong links on {digit} give one colour to {these} and the other to \
                     {those}, and {outcome}"
                )));
            }
        }
    }
}

/// The cells an even number of strong links from `seed`, and those an odd number.
fn colours(marks: &Marks, digit: Digit, seed: Cell) -> [CellSet; 2] {
    let (mut colours, mut colour, mut newest) = ([CellSet::EMPTY; 2], 0, CellSet::of(seed));
    while !newest.is_empty() {
        colours[colour] |= newest;
        let partners = |cell| Unit::around(cell).map(|unit| partner(marks, digit, cell, unit));
        newest = CellSet::from_iter(newest.flat_map(partners).flatten()) - colours[0] - colours[1];
        colour = 1 - colour;
    }
    colours
}

/// A box has its places for a digit on one row and one column. If the digit is on either line outside
/// the box, then it is on the other line inside it. A strong link from the `near` line completes this.
pub fn empty_rectangles(marks: &Marks, found: &mut Found) {
    for (digit, hinge) in Digit::all().flat_map(|digit| Cell::all().map(move |at| (digit, at))) {
        let units @ [block, row, column] = Unit::around(hinge);
        let places = marks.cells(digit) & block.cells();
        let [off_row, off_column] = [row, column].map(|line| places - line.cells());
        if !(off_row & off_column).is_empty() || off_row.is_empty() || off_column.is_empty() {
            continue;
        }
        // The kinds of line are places in `Unit::around`.
        for (along, across) in [(1, 2), (2, 1)] {
            let (near, far) = (units[along], units[across]);
            for start in marks.cells(digit) & (near.cells() - block.cells()) {
                let link = Unit::around(start)[across];
                let Some(end) = partner(marks, digit, start, link) else {
                    continue;
                };
                let target = (Unit::around(end)[along].cells() & far.cells()) - block.cells();
                let ends = CellSet::from_iter([start, end]);
                let pattern = Pattern::new(places | ends, digit);
                if let Some(step) = pattern.step(EmptyRectangle, marks.select(target, digit)) {
                    let ends = all(ends);
                    found.add(step.within([block, link, row, column]).because(format!(
                        "in {block}, {digit} fits only in {near} and {far}, and it has two places \
                         in {link} ({ends}), so either {end} is {digit} or the box has it in {far}"
                    )));
                }
            }
        }
    }
}
