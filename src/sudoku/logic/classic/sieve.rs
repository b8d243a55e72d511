//! Tells from which candidates a chain of some length may start, for all of them at once.
//!
//! Each candidate keeps, as the bits of one word, the candidates that it implies within so many
//! hops. Only those that have a strong link can be implied, and they are seldom more than 128.
//! The sieve only saves time: the search tries just the sources that pass it.

use alloc::vec::Vec;

use super::implications::{Implications, Style};
use crate::ones::wide_ones;
use crate::sudoku::logic::geometry::{CellSet, Unit};
use crate::sudoku::logic::steps::Candidate;

/// Candidates that all conflict: a digit in a unit, or a cell.
const GROUPS: usize = 27 * 9 + 81;

/// A set of candidates that have strong links, by their indices in [`Implications::candidates`].
type Bits = u128;

pub struct Sieve<'a> {
    links: &'a Implications<'a>,
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    groups: [u16; 4],
    /// The candidates in conflict with this one.
    rivals: Bits,
    /// What holds if it does.
    if_true: Bits,
    /// What holds if it does not.
    if_false: Bits,
}

impl<'a> Sieve<'a> {
    /// The sieve for no hops, unless too many candidates have strong links.
    pub fn new(links: &'a Implications<'a>) -> Option<Self> {
        if links.linked > Bits::BITS as usize {
            return None;
        }
        let mut rows = vec![Row::default(); links.candidates.len()];
        for (place, &Candidate { cell, digit }) in links.candidates.iter().enumerate() {
            let [a, b, c] = Unit::around(cell).map(|unit| digit.index() * 27 + unit.index());
            rows[place].groups = [a, b, c, 27 * 9 + cell.index()].map(|group| group as u16);
            rows[place].if_false = if place < links.linked { 1 << place } else { 0 };
        }
        let mut sieve = Self { links, rows };
        // If each candidate passes on just itself, then each receives its rivals.
        sieve.spread();
        for row in &mut sieve.rows {
            row.rivals = row.if_true;
            row.if_true = core::mem::take(&mut row.if_false);
        }
        Some(sieve)
    }

    /// Takes one more hop, and tells whether that reached anything new.
    pub fn advance(&mut self) -> bool {
        let mut news = 0;
        for &[a, b] in &self.links.pairs {
            for (from, to) in [(a, b), (b, a)] {
                let implied = self.rows[to].if_true;
                news |= implied & !self.rows[from].if_false;
                self.rows[from].if_false |= implied;
            }
        }
        self.spread();
        news != 0
    }

    /// Gives each candidate, if true, what follows from each of its rivals being false.
    fn spread(&mut self) {
        // For each group, what follows from the falsity of one or more of its members, and of two or
        // more. A member gets what the others contribute.
        let mut offers = [[0; 2]; GROUPS];
        let groups = if self.links.style == Style::X { 3 } else { 4 };
        for row in &self.rows[..self.links.linked] {
            for &group in &row.groups[..groups] {
                let [once, twice]: &mut [Bits; 2] = &mut offers[usize::from(group)];
                *twice |= *once & row.if_false;
                *once |= row.if_false;
            }
        }
        for row in &mut self.rows {
            for group in row.groups {
                let [once, twice] = offers[usize::from(group)];
                row.if_true |= twice | once & !row.if_false;
            }
        }
    }

    /// The candidates that imply a rival, and so start a forcing chain.
    pub fn refuted(&self) -> impl Iterator<Item = Candidate> {
        let rows = self.rows.iter().zip(&self.links.candidates);
        rows.filter_map(|(row, &source)| (row.if_true & row.rivals != 0).then_some(source))
    }

    /// The candidates that may be on a cycle that removes something.
    ///
    /// Such a cycle has two candidates for one digit, of which exactly one holds, and that a third
    /// one sees. The rest of it implies the one that holds, and is implied by it.
    pub fn encircling(&self) -> impl Iterator<Item = Candidate> {
        let (marks, mut suspects, mut by_digit) = (self.links.marks, 0, [0 as Bits; 9]);
        let candidates = &self.links.candidates[..self.links.linked];
        (0..candidates.len()).for_each(|at| by_digit[candidates[at].digit.index()] |= 1 << at);
        for (denied, &Candidate { cell, digit }) in self.rows.iter().zip(candidates) {
            let seen = marks.cells(digit) & CellSet::peers(cell);
            for held in wide_ones(denied.if_false & by_digit[digit.index()]) {
                let (other, implied) = (candidates[held].cell, self.rows[held].if_true);
                if implied & denied.rivals != 0 && !(seen & CellSet::peers(other)).is_empty() {
                    for place in wide_ones(implied & !suspects) {
                        suspects |= (self.rows[place].if_true >> held & 1) << place;
                    }
                }
            }
        }
        wide_ones(suspects).map(|place| candidates[place])
    }
}
