//! The chains that players know by their shape.
//!
//! Each is a forcing chain without its premise: it starts and ends with a strong link, so one of
//! its ends holds. They are one digit, which no cell that sees them both can have. A name only
//! narrows the hops that the search may take.
//!
//! The links and the tree are those of [`chains`](super::chains), but the search is a second one.
//! That one keeps only the first way to each candidate, as ratings demand, and so would miss a
//! named chain wherever one of another shape is as short. It also refutes one candidate at a time.

use super::implications::{Hop, Implications, Style};
use super::shortlist::Shortlist;
use super::tree::{Tree, says};
use crate::sudoku::logic::geometry::CellSet;
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::{Candidate, Step, Technique};
use crate::sudoku::{Cell, DigitSet};

/// The chains of `technique`, ranked by their number of strong links.
pub(super) fn find(
    marks: &Marks,
    technique: Technique,
    mut list: Shortlist<usize>,
) -> Shortlist<usize> {
    let (style, shortest) = match technique {
        Technique::Skyscraper | Technique::TwoStringKite => (Style::X, 2),
        Technique::WWing => (Style::Xy, 3),
        Technique::RemotePair => (Style::Y, 4),
        _ => (Style::Y, 3),
    };
    let (links, mut tree) = (Implications::new(marks, style, DigitSet::ALL), Tree::new());
    for [via, to] in links.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        let (via, to) = (links.candidates[via], links.candidates[to]);
        let chain = Chain {
            marks,
            technique,
            first: Hop { via, to },
        };
        tree.restart(to);
        let (mut level, mut length) = (0..1, 2);
        while !level.is_empty() && list.admits(length) {
            for parent in level.clone() {
                let from = tree.at(parent);
                links.hops(from, |hop| {
                    if chain.may_take(from, hop, length)
                        && !chain.returns(tree.trail(hop, parent))
                        && tree.grow(hop, parent)
                        && length >= shortest
                        && let Some(step) = chain.step(&tree, hop, parent)
                    {
                        list.offer(length, step);
                    }
                });
            }
            (level, length) = (level.end..tree.len(), length + 1);
        }
    }
    list
}

struct Chain<'a> {
    marks: &'a Marks,
    technique: Technique,
    /// Its first strong link.
    first: Hop,
}

impl Chain<'_> {
    /// Whether `hop`, after `from`, may be the `nth` strong link.
    fn may_take(&self, from: Candidate, hop: Hop, nth: usize) -> bool {
        let [start, from, via, to] = [self.first.via, from, hop.via, hop.to].map(|end| end.cell);
        let is_twin = self.marks.digits(to) == self.marks.digits(start);
        // The first link, the step across and the second link, for one way round.
        let shape = |lines: [fn(Cell) -> usize; 3]| {
            let links = [(start, from), (from, via), (via, to)];
            (lines.into_iter().zip(links)).all(|(line, (a, b))| line(a) == line(b))
        };
        let [row, column, block] = [Cell::row, Cell::column, Cell::box_index];
        match (self.technique, nth) {
            // With level tops it would be an X-wing.
            (Technique::Skyscraper, 2) => {
                shape([row, column, row]) && column(start) != column(to)
                    || shape([column, row, column]) && row(start) != row(to)
            }
            // From the row to the column, as the other way is the same kite.
            (Technique::TwoStringKite, 2) => {
                shape([row, block, column]) && ![start, to].map(block).contains(&block(via))
            }
            (Technique::WWing, 2) => start == from && via != to,
            (Technique::WWing, 3) => via == to && is_twin,
            (Technique::RemotePair, _) => is_twin,
            (Technique::XyChain, _) => true,
            _ => false,
        }
    }

    /// Whether the last hop, with which `trail` begins, comes back to a cell of the chain.
    fn returns(&self, mut trail: impl Iterator<Item = Hop>) -> bool {
        let cells = |hop: Hop| [hop.via.cell, hop.to.cell];
        let last = CellSet::from_iter(trail.next().into_iter().flat_map(cells));
        let mut earlier = trail.chain([self.first]).flat_map(cells);
        earlier.any(|cell| last.contains(cell))
    }

    /// The step of the chain that ends with `last`, if it removes anything.
    fn step(&self, tree: &Tree, last: Hop, parent: usize) -> Option<Step> {
        let (start, end) = (self.first.via, last.to);
        let digits = match self.technique {
            _ if start.digit != end.digit => return None,
            Technique::RemotePair => self.marks.digits(start.cell),
            _ => start.digit.into(),
        };
        let seen = CellSet::peers(start.cell) & CellSet::peers(end.cell);
        let removals = self.marks.select(seen, digits);
        if removals.is_empty() {
            return None;
        }
        let mut statements = tree.statements(last, parent);
        statements.insert(0, says(start, false));
        Some(Step::by_chain(self.technique, statements, removals.into()))
    }
}
