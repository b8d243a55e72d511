//! Cycles and forcing chains, by a breadth-first search from each candidate.
//!
//! A search that comes back to its source has found a cycle, whose statements are all true or all
//! false. One that reaches a candidate in conflict with its source has refuted the source.

use super::implications::{CANDIDATES, Implications, Style, conflict, number};
use super::marks::{CandidateSet, Marks};
use super::sieve::Sieve;
use super::tree::{Hop, Tree};
use crate::sudoku::DigitSet;
use crate::sudoku::logic::geometry::CellSet;
use crate::sudoku::logic::steps::Technique::{self, *};
use crate::sudoku::logic::steps::{Candidate, Found, Rank, Step, Techniques, surcharge};

/// Finds the chains that are `wanted`. Only the digits in `stale` can have an X-chain, and it is
/// emptied if they have none.
pub fn find(marks: &Marks, wanted: Techniques, stale: &mut u32, found: &mut Found) {
    let (some, every) = (DigitSet::from_bits(*stale as u16), DigitSet::ALL);
    for (style, digits, cycle, chain) in [
        (Style::X, some, XCycle, Some(ForcingXChain)),
        (Style::Y, every, YCycle, None),
        (Style::Xy, every, XyCycle, Some(ForcingChain)),
    ] {
        let mut search = Search {
            style,
            cycle: Some(cycle).filter(|&cycle| wanted.contains(cycle)),
            chain: chain.filter(|&chain| wanted.contains(chain)),
            found,
        };
        if search.is_worthwhile(1, 0) {
            search.run(&Implications::new(marks, style, digits));
        }
        if found.is_empty() {
            *stale = 0;
        }
    }
}

/// What a chain leads to, in the order of preference.
#[derive(Clone, Copy)]
enum Outcome {
    Cycle,
    Removal,
    Placement,
}

/// The search through the links of one style, for the techniques that are wanted of it.
struct Search<'a> {
    style: Style,
    cycle: Option<Technique>,
    chain: Option<Technique>,
    found: &'a mut Found,
}

impl Search<'_> {
    /// The technique and the rank of a chain of so many `hops`, if such a step would be kept. The
    /// `premise` is the [`number`] of the candidate in its first statement.
    ///
    /// As in Explainer, ties in rating go by length, then style, then premise, and then outcome.
    fn wanted(&self, outcome: Outcome, hops: usize, premise: usize) -> Option<(Technique, Rank)> {
        let (technique, length) = match outcome {
            Outcome::Cycle => (self.cycle?, 2 * hops),
            Outcome::Removal | Outcome::Placement => (self.chain?, 2 * hops + 2),
        };
        let order = (self.style as usize * CANDIDATES + premise) * 3 + outcome as usize;
        let rank = (technique.rating().plus(surcharge(length)), length, order);
        self.found.admits(rank).then_some((technique, rank))
    }

    /// Whether anything of so many `hops` from the candidate numbered `source` could be kept.
    fn is_worthwhile(&self, hops: usize, source: usize) -> bool {
        // A chain that places starts across a strong link from the source, so perhaps before it.
        let chain = self.wanted(Outcome::Removal, hops, 0);
        chain.is_some() || self.wanted(Outcome::Cycle, hops, source).is_some()
    }

    /// Explores the sources with the shortest chains first, so that few others need exploring.
    fn run(&mut self, links: &Implications) {
        let Some(mut sieve) = Sieve::new(links) else {
            return (links.candidates.iter()).for_each(|&source| self.explore(links, source));
        };
        let (mut is_explored, mut hops) = ([false; CANDIDATES], 1);
        while self.is_worthwhile(hops, 0) && sieve.advance() {
            let mut explore = |this: &mut Self, outcome, source, premise| {
                if !is_explored[number(source)] && this.wanted(outcome, hops, premise).is_some() {
                    is_explored[number(source)] = true;
                    this.explore(links, source);
                }
            };
            for source in sieve.refuted() {
                let mut premise = number(source);
                links.strong_links(source, |other| premise = premise.min(number(other)));
                explore(self, Outcome::Removal, source, premise);
            }
            if self.wanted(Outcome::Cycle, hops, 0).is_some() {
                for source in sieve.encircling() {
                    explore(self, Outcome::Cycle, source, number(source));
                }
            }
            hops += 1;
        }
    }

    fn explore(&mut self, links: &Implications, source: Candidate) {
        let (mut tree, mut hops, mut has_grown) = (Tree::new(source), 1, true);
        while has_grown && self.is_worthwhile(hops, number(source)) {
            has_grown = tree.deepen(links, |tree, _, hop| {
                if hop.to == source {
                    self.cycle(links.marks, tree, hop, hops);
                } else if tree.keep(hop) && conflict(hop.to, source) {
                    self.chain(links, tree, hop, hops);
                }
            });
            hops += 1;
        }
    }

    /// A cycle removes a digit from the other cells that see it both true and false.
    fn cycle(&mut self, marks: &Marks, tree: &Tree, last: Hop, hops: usize) {
        let Some((technique, rank)) = self.wanted(Outcome::Cycle, hops, number(last.to)) else {
            return;
        };
        let [mut see_true, mut see_false] = [CandidateSet::default(); 2];
        let mut cells = CellSet::EMPTY;
        for Hop { via, to, .. } in tree.trail(last) {
            see_true[to.digit] |= CellSet::peers(to.cell);
            see_false[via.digit] |= CellSet::peers(via.cell);
            cells |= CellSet::of(to.cell) | CellSet::of(via.cell);
        }
        let removals = CandidateSet::from_fn(|digit| {
            (marks.cells(digit) - cells) & see_true[digit] & see_false[digit]
        });
        let mut earlier = tree.trail(last).skip(1);
        if !removals.cells().is_empty() && earlier.all(|hop| hop.via != last.via) {
            let step = Step::by_chain(technique, tree.statements(last));
            self.offer(rank, step.removing(removals.iter()));
        }
    }

    /// The source implies the end of `last`, which conflicts with it. So the source is false, and
    /// if the two are strongly linked, the end is true.
    fn chain(&mut self, links: &Implications, tree: &Tree, last: Hop, hops: usize) {
        let (source, end) = (tree.source(), last.to);
        if let Some((technique, rank)) = self.wanted(Outcome::Removal, hops, number(source)) {
            let chain = [tree.statements(last), vec![source.is(false)]].concat();
            self.offer(rank, Step::by_chain(technique, chain).removing([source]));
        }
        let mut is_strong = false;
        links.strong_links(end, |other| is_strong |= other == source);
        let placement = self.wanted(Outcome::Placement, hops, number(end));
        if let Some((technique, rank)) = placement.filter(|_| is_strong) {
            let chain = [vec![end.is(false)], tree.statements(last)].concat();
            self.offer(rank, Step::by_chain(technique, chain).placing(end.into()));
        }
    }

    fn offer(&mut self, rank @ (rating, ..): Rank, step: Step) {
        self.found.offer(rank, Step { rating, ..step });
    }
}
