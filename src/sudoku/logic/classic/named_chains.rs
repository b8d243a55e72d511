//! The chains that players know by their shape.
//!
//! Each is a forcing chain without its premise: it starts and ends with a strong link, so one of
//! its ends holds. Both ends are one digit, which no cell that sees them both can have. A name only
//! narrows the hops that the search may take.
//!
//! The search in [`chains`](super::chains) cannot find these. It keeps only the first way to each
//! candidate, as ratings demand, and so would miss a named chain wherever another is as short.

use alloc::string::String;
use alloc::vec::Vec;

use super::implications::{Implications, Style};
use super::marks::Marks;
use super::tree::Tree;
use crate::sudoku::logic::geometry::{CellSet, Unit};
use crate::sudoku::logic::steps::Technique::{self, *};
use crate::sudoku::logic::steps::{Candidate, Found, Step, all, any};
use crate::sudoku::{Cell, DigitSet};

/// Finds the chains of `technique`. Those with fewer strong links are better.
pub fn find(marks: &Marks, technique: Technique, found: &mut Found) {
    let (style, shortest) = match technique {
        Skyscraper | TwoStringKite => (Style::X, 2),
        WWing => (Style::Xy, 3),
        RemotePair => (Style::Y, 4),
        _ => (Style::Y, 3),
    };
    let links = Implications::new(marks, style, DigitSet::ALL);
    for first_link in links.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        let [start, source] = first_link.map(|place| links.candidates[place]);
        let (mut tree, mut length, mut has_grown) = (Tree::new(source), 2, true);
        while has_grown && found.admits((technique.rating(), length, 0)) {
            has_grown = tree.deepen(&links, |tree, from, hop| {
                let cells @ [.., via, to] = [start, from, hop.via, hop.to].map(|end| end.cell);
                let is_new = |end: Candidate| end.cell != via && end.cell != to;
                if may_take(marks, technique, cells, length)
                    && is_new(start)
                    && is_new(source)
                    && (tree.trail(hop).skip(1)).all(|hop| is_new(hop.via) && is_new(hop.to))
                    && tree.keep(hop)
                    && length >= shortest
                    && hop.to.digit == start.digit
                {
                    let seen = CellSet::peers(start.cell) & CellSet::peers(to);
                    let removals = match technique {
                        RemotePair => marks.select(seen, marks.digits(to)),
                        _ => marks.select(seen, start.digit),
                    };
                    if !removals.cells().is_empty() {
                        let chain = [vec![start.is(false)], tree.statements(hop)].concat();
                        let mut step = Step::by_chain(technique, chain).removing(removals.iter());
                        step.reason = reason(&step);
                        found.offer((step.rating, length, 0), step);
                    }
                }
            });
            length += 1;
        }
    }
}

/// Whether a chain from `start` that has reached `from` may have `via` and `to` as its `nth` strong link.
fn may_take(marks: &Marks, technique: Technique, cells: [Cell; 4], nth: usize) -> bool {
    let [start, from, via, to] = cells;
    let is_twin = marks.digits(to) == marks.digits(start);
    // Whether the first link, the step across and the second link lie in these kinds of house.
    let shape = |kinds: [fn(Cell) -> usize; 3]| {
        (kinds.iter().zip(cells.windows(2))).all(|(house, ends)| house(ends[0]) == house(ends[1]))
    };
    let [row, column, block] = [Cell::row, Cell::column, Cell::box_index];
    match (technique, nth) {
        // With level tops it would be an X-wing.
        (Skyscraper, 2) => {
            shape([row, column, row]) && column(start) != column(to)
                || shape([column, row, column]) && row(start) != row(to)
        }
        // It goes from the row to the column, as the other way is the same kite.
        (TwoStringKite, 2) => {
            shape([row, block, column]) && ![start, to].map(block).contains(&block(via))
        }
        (WWing, 2) => start == from && via != to,
        (WWing, 3) => via == to && is_twin,
        (RemotePair, _) => is_twin,
        _ => technique == XyChain,
    }
}

fn reason(step: &Step) -> String {
    let cells = Vec::from_iter(step.chain.iter().map(|each| each.candidate.cell));
    let [digit, other] = [0, 1].map(|nth| step.chain[nth].candidate.digit);
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    // The line that has the `nth` cell and the next, or else their box.
    let house = |nth: usize| {
        let units = CellSet::from_iter([cells[nth], cells[nth + 1]]).common_units();
        Unit::new(units.0.ilog2() as usize)
    };
    let link = |nth| format!("{} ({})", house(nth), all(&cells[nth..nth + 2]));
    let end = format!("{first} or {last}, is {digit}");
    match step.technique {
        Skyscraper | TwoStringKite => {
            let (one, two) = (link(0), link(2));
            let join = match step.technique {
                Skyscraper => format!("with a base in {}, so a top", house(1)),
                _ => format!("tied in {}, so a loose end", Unit::around(cells[1])[0]),
            };
            format!("{digit} has two places in {one} and two in {two}, {join}, {end}")
        }
        WWing => {
            let (pair, link) = (any(step.values.iter()), link(2));
            format!(
                "{first} and {last} are each {pair}, and if both were {other} it would have no \
                 place in {link}, so one of them is {digit}"
            )
        }
        RemotePair => {
            let (cells, pair) = (all(cells.iter().step_by(2)), all(step.values.iter()));
            format!("{cells} alternate between {pair}, so {first} and {last} hold one each")
        }
        _ => {
            let forced = all(step.chain.iter().filter(|statement| statement.holds));
            format!("if {first} is not {digit}, then {forced}, so an end, {end}")
        }
    }
}
