//! The chains from one candidate, as a breadth-first search finds them.

use alloc::vec::Vec;

use super::implications::{CANDIDATES, Implications, number};
use crate::sudoku::logic::steps::{Candidate, Statement};

/// The last hop of a chain.
#[derive(Clone, Copy)]
pub struct Hop {
    /// The candidate that does not hold.
    pub via: Candidate,
    /// The other end of its strong link, which then does.
    pub to: Candidate,
    /// The place in the tree of the hop before.
    parent: usize,
}

pub struct Tree {
    /// The first is not a real hop, and only leads to the source.
    hops: Vec<Hop>,
    /// The place of the first hop that has not been followed further.
    frontier: usize,
    is_reached: [bool; CANDIDATES],
}

impl Tree {
    pub fn new(source: Candidate) -> Self {
        let (via, to) = (source, source);
        let mut hops = Vec::with_capacity(64);
        hops.push(Hop { via, to, parent: 0 });
        Self {
            hops,
            frontier: 0,
            is_reached: [false; CANDIDATES],
        }
    }

    pub fn source(&self) -> Candidate {
        self.hops[0].to
    }

    /// Visits each hop that makes one of the longest chains longer, with the candidate that it starts
    /// from. The visitor may [keep](Self::keep) the hop. False if it kept none.
    pub fn deepen(
        &mut self,
        links: &Implications,
        mut visit: impl FnMut(&mut Self, Candidate, Hop),
    ) -> bool {
        let level = self.frontier..self.hops.len();
        self.frontier = level.end;
        for parent in level {
            let from = self.hops[parent].to;
            links.hops(from, |via, to| visit(self, from, Hop { via, to, parent }));
        }
        self.frontier < self.hops.len()
    }

    /// Adds `hop` to the tree. False if its end was reached before.
    pub fn keep(&mut self, hop: Hop) -> bool {
        let is_new = !core::mem::replace(&mut self.is_reached[number(hop.to)], true);
        if is_new {
            self.hops.push(hop);
        }
        is_new
    }

    /// The hops from the source to `last`, backwards.
    pub fn trail(&self, last: Hop) -> impl Iterator<Item = Hop> {
        core::iter::successors(Some(last), |hop| {
            (hop.parent > 0).then(|| self.hops[hop.parent])
        })
    }

    /// The statements from the source to `last`.
    pub fn statements(&self, last: Hop) -> Vec<Statement> {
        let backwards = (self.trail(last)).flat_map(|hop| [hop.to.is(true), hop.via.is(false)]);
        let mut statements = Vec::from_iter(backwards.chain([self.source().is(true)]));
        statements.reverse();
        statements
    }
}
