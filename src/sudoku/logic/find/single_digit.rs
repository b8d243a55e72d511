//! Patterns on one digit that are more than a chain: colouring and the empty rectangle.

use super::{Continue, Flow, Sink};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::geometry::{CellSet, Unit};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::players::Figure;
use crate::sudoku::logic::step::Pattern;
use crate::sudoku::{Cell, Digit};

/// The other place of `digit` in `unit`, if `cell` is one of just two.
fn partner(marks: &Marks, digit: Digit, cell: Cell, unit: Unit) -> Option<Cell> {
    ((marks.cells(digit) & unit.cells()) - CellSet::of(cell)).single()
}

/// Strong links join cells of opposite colours, and the digit is in all the cells of one colour.
pub(super) fn colouring(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    for digit in Digit::all() {
        let mut plain = marks.cells(digit);
        while let Some(seed) = plain.next() {
            let colours = colours(marks, digit, seed);
            let pattern = Pattern::new(colours[0] | colours[1], digit);
            plain -= pattern.cells;
            // One or two links are no more than an intersection.
            if pattern.cells.count() <= 3 {
                continue;
            }
            let seen = |cells: CellSet| CellSet::from_iter(cells.flat_map(CellSet::peers));
            let wrap = colours.into_iter().find_map(|cells| {
                let clash = Unit::all().find(|unit| (unit.cells() & cells).has_several());
                clash.map(|_| (cells, clash, cells))
            });
            let trap = || (colours[0], None, seen(colours[0]) & seen(colours[1]));
            let (cells, clash, losers) = wrap.unwrap_or_else(trap);
            let (figure, removals) = (
                Figure::Colour { cells, clash },
                marks.select(losers, digit.into()),
            );
            sink.removal(Technique::SimpleColouring, pattern, figure.into(), removals)?;
        }
    }
    Continue(())
}

/// The cells an even number of strong links from `seed`, and those an odd number.
fn colours(marks: &Marks, digit: Digit, seed: Cell) -> [CellSet; 2] {
    let (mut colours, mut newest) = ([CellSet::EMPTY; 2], CellSet::of(seed));
    for colour in (0..2).cycle() {
        colours[colour] |= newest;
        let partners = |cell| Unit::around(cell).map(|unit| partner(marks, digit, cell, unit));
        newest = CellSet::from_iter(newest.flat_map(partners).flatten()) - colours[0] - colours[1];
        if newest.is_empty() {
            break;
        }
    }
    colours
}

/// A box whose places for a digit lie on a row and a column turns a corner: a digit on either line
/// outside the box puts one on the other line inside it.
pub(super) fn empty_rectangles(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    for digit in Digit::all() {
        for hinge in Cell::all() {
            let [block, row, column] = Unit::around(hinge);
            let places = marks.cells(digit) & block.cells();
            let [off_row, off_column] = [row, column].map(|line| places - line.cells());
            let is_cross = (off_row & off_column).is_empty();
            if !is_cross || off_row.is_empty() || off_column.is_empty() {
                continue;
            }
            // The kinds of line are places in `Unit::around`.
            for (near, far, along, across) in [(row, column, 1, 2), (column, row, 2, 1)] {
                for start in marks.cells(digit) & (near.cells() - block.cells()) {
                    let link = Unit::around(start)[across];
                    let Some(end) = partner(marks, digit, start, link) else {
                        continue;
                    };
                    let target = (Unit::around(end)[along].cells() & far.cells()) - block.cells();
                    let pattern = Pattern::new(places | CellSet::from_iter([start, end]), digit);
                    let figure = Figure::EmptyRectangle {
                        block,
                        near,
                        far,
                        link,
                        end,
                    };
                    let removals = marks.select(target, digit.into());
                    sink.removal(Technique::EmptyRectangle, pattern, figure.into(), removals)?;
                }
            }
        }
    }
    Continue(())
}
