//! Cycles and forcing chains, by a breadth-first search from each candidate.
//!
//! A search that comes back to its source has found a cycle, whose statements are all true or all
//! false. One that reaches a candidate in conflict with its source has refuted the source.

use alloc::vec::Vec;

use super::implications::{CANDIDATES, Hop, Implications, Style, conflict, number};
use super::ranking::{GOALS, Goals, Outcome, Rank, surcharge};
use super::shortlist::Shortlist;
use super::sieve::Sieve;
use super::tree::{Tree, says};
use crate::sudoku::logic::candidate::CandidateSet;
use crate::sudoku::logic::geometry::CellSet;
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::Effect;
use crate::sudoku::logic::{Candidate, Statement, Step, Technique, Techniques};
use crate::sudoku::{Digit, DigitSet};

/// The best chains. Only `stale` digits can have any of their own; it is emptied if they have none.
pub(super) fn find(
    marks: &Marks,
    wanted: Techniques,
    stale: &mut DigitSet,
    mut list: Shortlist<Rank>,
) -> Shortlist<Rank> {
    let keep = |technique: &Technique| wanted.contains(*technique);
    for mut goals in GOALS {
        (goals.cycle, goals.chain) = (goals.cycle.filter(keep), goals.chain.filter(keep));
        let style = goals.style;
        let digits = if style == Style::X {
            *stale
        } else {
            DigitSet::ALL
        };
        if goals.worth(&list, 1, 0) != (false, false) {
            Search::new(&Implications::new(marks, style, digits), goals).run(&mut list);
        }
        if list.is_empty() {
            *stale = DigitSet::EMPTY;
        }
    }
    list
}

struct Search<'a> {
    links: &'a Implications<'a>,
    goals: Goals,
    tree: Tree,
}

impl<'a> Search<'a> {
    fn new(links: &'a Implications<'a>, goals: Goals) -> Self {
        let tree = Tree::new();
        Self { links, goals, tree }
    }

    /// Explores the sources with the shortest chains first, so that few others need exploring.
    fn run(&mut self, list: &mut Shortlist<Rank>) {
        let Self { links, goals, .. } = *self;
        let Some(mut sieve) = Sieve::new(links) else {
            return self.explore_all(list);
        };
        let mut explored = [false; CANDIDATES];
        for hops in 1.. {
            if goals.worth(list, hops, 0) == (false, false) || !sieve.advance() {
                return;
            }
            let mut explore = |place: usize, outcome, list: &mut Shortlist<Rank>| {
                let source = links.candidates[place];
                let premise = match outcome {
                    Outcome::Cycle => number(source),
                    _ => links.least_strongly_linked(source),
                };
                if !explored[place] && goals.admitted(list, outcome, hops, premise) {
                    explored[place] = true;
                    self.explore(source, list);
                }
            };
            sieve
                .refuted()
                .for_each(|place| explore(place, Outcome::Removal, list));
            if goals.worth(list, hops, 0).0 {
                sieve
                    .encircling()
                    .for_each(|place| explore(place, Outcome::Cycle, list));
            }
        }
    }

    fn explore_all(&mut self, list: &mut Shortlist<Rank>) {
        for &source in &self.links.candidates {
            self.explore(source, list);
        }
    }

    fn explore(&mut self, source: Candidate, list: &mut Shortlist<Rank>) {
        self.tree.restart(source);
        let mut level = 0..1;
        for hops in 1.. {
            let (cycles, chains) = self.goals.worth(list, hops, number(source));
            if level.is_empty() || !(cycles || chains) {
                return;
            }
            for parent in level.clone() {
                let links = self.links;
                links.hops(self.tree.at(parent), |hop| {
                    if hop.to == source {
                        if cycles {
                            self.cycle(hop, parent, hops, list);
                        }
                    } else if self.tree.grow(hop, parent) && chains && conflict(hop.to, source) {
                        self.chain(hop, parent, hops, list);
                    }
                });
            }
            level = level.end..self.tree.len();
        }
    }

    /// A cycle removes a digit from the other cells that see it both true and false.
    fn cycle(&self, last: Hop, parent: usize, hops: usize, list: &mut Shortlist<Rank>) {
        let Some((technique, rank)) =
            self.goals
                .rank(Outcome::Cycle, hops, number(self.tree.at(0)))
        else {
            return;
        };
        if self
            .tree
            .trail(last, parent)
            .skip(1)
            .any(|hop| hop.via == last.via)
        {
            return;
        }
        let [mut see_true, mut see_false] = [CandidateSet::EMPTY; 2];
        let mut cells = CellSet::EMPTY;
        for Hop { via, to } in self.tree.trail(last, parent) {
            see_true[to.digit] |= CellSet::peers(to.cell);
            see_false[via.digit] |= CellSet::peers(via.cell);
            cells |= CellSet::of(to.cell) | CellSet::of(via.cell);
        }
        let mut removals = CandidateSet::EMPTY;
        for digit in Digit::all() {
            let others = self.links.marks.cells(digit) - cells;
            removals[digit] = others & see_true[digit] & see_false[digit];
        }
        if !removals.is_empty() && list.admits(rank) {
            let statements = self.tree.statements(last, parent);
            list.offer(rank, step(technique, statements, rank, removals.into()));
        }
    }

    /// The source implies the end of `last`, which conflicts with it. So the source is false, and
    /// if the two are strongly linked, the end is true.
    fn chain(&self, last: Hop, parent: usize, hops: usize, list: &mut Shortlist<Rank>) {
        let (source, end) = (self.tree.at(0), last.to);
        if let Some((technique, rank)) = self.goals.rank(Outcome::Removal, hops, number(source))
            && list.admits(rank)
        {
            let mut statements = self.tree.statements(last, parent);
            statements.push(says(source, false));
            let effect = CandidateSet::from_iter([source]).into();
            list.offer(rank, step(technique, statements, rank, effect));
        }
        let mut is_strong = false;
        self.links
            .strong_links(end, |other| is_strong |= other == source);
        if let Some((technique, rank)) = self.goals.rank(Outcome::Placement, hops, number(end))
            && is_strong
            && list.admits(rank)
        {
            let mut statements = self.tree.statements(last, parent);
            statements.insert(0, says(end, false));
            list.offer(
                rank,
                step(technique, statements, rank, Effect::Place(end.into())),
            );
        }
    }
}

fn step(technique: Technique, statements: Vec<Statement>, rank: Rank, effect: Effect) -> Step {
    Step::by_chain(technique, statements, effect).harder_by(surcharge(rank.length))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::logic::Board;
    use crate::sudoku::logic::find::{Keep, all};

    /// The steps that `search` finds, best first.
    fn found(keep: Keep, search: impl FnOnce(&mut Shortlist<Rank>)) -> Vec<Step> {
        let mut list = Shortlist::new(keep);
        search(&mut list);
        all(|sink| list.drain(sink))
    }

    fn compare(marks: &Marks) -> usize {
        let mut compared = 0;
        for goals in GOALS {
            let links = Implications::new(marks, goals.style, DigitSet::ALL);
            for keep in [Keep::Best, Keep::All] {
                let sieved = found(keep, |list| Search::new(&links, goals).run(list));
                let plain = found(keep, |list| Search::new(&links, goals).explore_all(list));
                let outline = |step: &Step| (step.rating, step.chain().len(), step.effect.clone());
                let outlines =
                    |steps: &[Step]| steps.iter().map(outline).collect::<hashbrown::HashSet<_>>();
                assert!(outlines(&sieved) == outlines(&plain), "{}", marks.grid());
                compared += plain.len();
            }
        }
        compared
    }

    #[test]
    fn the_sieve_holds_back_no_chain() {
        let mut compared = 0;
        for row in include_str!("../../../../tests/puzzles/rated.txt")
            .lines()
            .skip(2)
        {
            let mut board = Board::new(&row[..81].parse().unwrap()).unwrap();
            while let Some(step) = board.hint() {
                if step.technique >= Technique::XCycle {
                    compared += compare(&Marks::new(&board.grid(), &board.candidates()));
                }
                board.apply(&step);
            }
        }
        assert!(compared > 10_000);
    }
}
