//! The few kinds of demand in which every rule is stated.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

use super::sums::{Cage, Sum};
use super::{Automaton, Rule, RuleError};
use crate::sudoku::{Shape, ValueSet};

/// Steps of so many rows down, and so many columns right.
type Moves = &'static [(isize, isize)];
pub(super) const SIDE_BY_SIDE: Moves = &[(0, 1), (1, 0)];
pub(super) const KING: Moves = &[(0, 1), (1, -1), (1, 0), (1, 1)];
pub(super) const KNIGHT: Moves = &[(1, -2), (1, 2), (2, -1), (2, 1)];

/// Whether two cells may hold these two values.
type Relation<'r> = &'r dyn Fn(u32, u32) -> bool;

/// What a rule asks of two cells. Cells are numbered in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Pair {
    /// The place of the rule among those of the puzzle.
    pub rule: usize,
    pub cells: [usize; 2],
    /// For each value from 1, its partners when it is in the first cell, and when in the second.
    partners: Rc<[[ValueSet; 2]]>,
}

impl Pair {
    /// The values that the other cell may hold if `cell`, one of the two, holds `value`.
    pub fn partners(&self, cell: usize, value: u8) -> ValueSet {
        self.partners[usize::from(value) - 1][usize::from(cell == self.cells[1])]
    }

    /// Whether both cells are filled in, with values that the rule forbids together.
    pub fn is_broken(&self, values: &[u8]) -> bool {
        let [first, second] = self.cells.map(|cell| values[cell]);
        first != 0 && second != 0 && !self.partners(self.cells[0], first).contains(second)
    }
}

/// What a rule asks of any number of cells at once.
pub(crate) enum Demand<'a> {
    /// An automaton accepts their values.
    Accepted(Automaton<'a>),
    /// This is an automaton whose state is a running total. The matrix reads it several cells at a time.
    Sum(Sum),
    /// They differ, and have a sum. Killers have a tuned encoding and techniques of their own.
    Cage(Cage),
    /// They differ. The rule's pairs say so too, but a search gains from seeing the whole.
    Distinct(Vec<usize>),
    /// They hold one of these sets of values. The rule's pairs imply this too.
    Sets {
        cells: Vec<usize>,
        sets: Vec<ValueSet>,
    },
}

impl<'a> Demand<'a> {
    /// The automaton for what it asks beyond its rule's pairs, if it asks more.
    pub fn automaton(&self, side: usize) -> Option<Automaton<'a>> {
        match self {
            Self::Accepted(automaton) => Some(automaton.clone()),
            Self::Sum(sum) => Some(Automaton::sum(&sum.plus, &sum.minus, sum.total, side)),
            Self::Cage(cage) => Some(Automaton::sum(&cage.cells, &[], cage.sum, side)),
            Self::Distinct(_) | Self::Sets { .. } => None,
        }
    }
}

/// All that the rules of a puzzle ask, rule by rule. [`Rule::state`] fills it in.
pub(crate) struct Meaning<'a> {
    pub pairs: Vec<Pair>,
    /// Each with the place of its rule.
    pub demands: Vec<(usize, Demand<'a>)>,
    pub(super) shape: &'a Shape,
    rules: &'a [Rule],
    /// The place of the rule that is being stated.
    rule: usize,
}

impl<'a> Meaning<'a> {
    /// That of `rules`, which must be valid.
    pub fn of(rules: &'a [Rule], shape: &'a Shape) -> Self {
        let mut meaning = Self::empty(rules, shape);
        for index in 0..rules.len() {
            let outcome = meaning.add(index);
            debug_assert!(outcome.is_ok());
        }
        meaning
    }

    pub(super) fn empty(rules: &'a [Rule], shape: &'a Shape) -> Self {
        Self {
            pairs: Vec::new(),
            demands: Vec::new(),
            shape,
            rules,
            rule: 0,
        }
    }

    /// Adds what the rule at `index` asks.
    pub(super) fn add(&mut self, index: usize) -> Result<(), RuleError> {
        let (rule, earlier) = (&self.rules[index], &self.rules[..index]);
        self.rule = index;
        // A rule for the whole grid is short to write and long to list, so once is enough.
        match rule.cells().is_empty() && earlier.contains(rule) {
            true => Ok(()),
            false => rule.state(self),
        }
    }

    /// The places of the rules that `values` break, ascending. A blank is 0, and a demand is judged
    /// only once its cells are all filled in.
    pub fn broken_rules(&self, values: &[u8]) -> Vec<usize> {
        let pairs = self.pairs.iter().filter(|pair| pair.is_broken(values));
        let mut broken = Vec::from_iter(pairs.map(|pair| pair.rule));
        for (rule, demand) in &self.demands {
            let automaton = demand.automaton(self.shape.side());
            broken.extend(automaton.filter(|it| it.rejects(values)).map(|_| rule));
        }
        broken.sort_unstable();
        broken.dedup();
        broken
    }

    /// The pairs of the rule at `index`.
    pub fn pairs_of(&self, index: usize) -> &[Pair] {
        let own = &self.pairs[self.pairs.partition_point(|pair| pair.rule < index)..];
        &own[..own.partition_point(|pair| pair.rule == index)]
    }

    /// Its other demands.
    pub fn demands_of(&self, index: usize) -> impl Iterator<Item = &Demand<'a>> {
        let own = self.demands[self.demands.partition_point(|it| it.0 < index)..].iter();
        own.map_while(move |(rule, demand)| (*rule == index).then_some(demand))
    }

    pub(super) fn extend(&mut self, demands: impl IntoIterator<Item = Demand<'a>>) {
        (self.demands).extend(demands.into_iter().map(|demand| (self.rule, demand)));
    }

    /// `automaton` accepts the values of its cells.
    pub(super) fn read(&mut self, automaton: Automaton<'a>) {
        self.extend([Demand::Accepted(automaton)]);
    }

    /// Each of `cells` holds a value that `fits`.
    pub(super) fn restrict(&mut self, cells: &[usize], fits: fn(u32) -> bool) {
        for &cell in cells {
            let next = move |_: u32, _, value| fits(value).then_some(0);
            self.read(Automaton::new(vec![cell], vec![0], next, |_| true));
        }
    }

    /// The values in `plus`, less those in `minus`, come to `total`.
    pub(super) fn sum(&mut self, plus: &[usize], minus: &[usize], total: u32) {
        self.extend([Demand::Sum(Sum {
            plus: plus.to_vec(),
            minus: minus.to_vec(),
            total: super::sums::capped(total),
        })]);
    }

    /// The values in `cells` differ.
    pub(super) fn differ(&mut self, cells: Vec<usize>) {
        self.along(&cells, 1..cells.len(), &|a, b| a != b);
        self.extend([Demand::Distinct(cells)]);
    }

    /// The relation `holds` between the cells of each of `pairs`.
    pub(super) fn relate(&mut self, pairs: &mut dyn Iterator<Item = [usize; 2]>, holds: Relation) {
        let (rule, values) = (self.rule, 1..=self.shape.side() as u8);
        let mut partners = vec![[ValueSet::EMPTY; 2]; values.len()];
        for first in values.clone() {
            for second in values.clone().filter(|&it| holds(first.into(), it.into())) {
                partners[usize::from(first) - 1][0] |= ValueSet::of(second);
                partners[usize::from(second) - 1][1] |= ValueSet::of(first);
            }
        }
        let partners = Rc::<[_]>::from(partners);
        self.pairs.extend(pairs.map(|cells| Pair {
            rule,
            cells,
            partners: partners.clone(),
        }));
    }

    /// It `holds` between each of `cells` and those that are some of these `steps` further on.
    pub(super) fn along(&mut self, cells: &[usize], steps: Range<usize>, holds: Relation) {
        let from = |nth: usize| {
            let later = cells[nth..].iter().take(steps.end).skip(steps.start);
            later.map(move |&second| [cells[nth], second])
        };
        // A short loop comes back to its first cell.
        let pairs = (0..cells.len()).flat_map(from);
        self.relate(&mut pairs.filter(|[a, b]| a != b), holds);
    }

    /// It `holds` between all cells that are one of `moves` apart.
    pub(super) fn everywhere(&mut self, moves: Moves, holds: Relation) {
        self.relate(&mut apart(self.shape.side(), moves), holds);
    }

    /// It `holds` between all cells side by side, except those that have a rule that `is_mark`.
    pub(super) fn where_unmarked(&mut self, is_mark: fn(&Rule) -> bool, holds: Relation) {
        let side = self.shape.side();
        let marks = Vec::from_iter(self.rules.iter().filter(|rule| is_mark(rule)));
        let is_bare = |two: &[usize; 2]| {
            !(marks.iter()).any(|mark| mark.numbered(side).all(|cell| two.contains(&cell)))
        };
        self.relate(&mut apart(side, SIDE_BY_SIDE).filter(is_bare), holds);
    }
}

/// Each two cells that are one of `moves` apart.
fn apart(side: usize, moves: Moves) -> impl Iterator<Item = [usize; 2]> {
    (0..side * side).flat_map(move |cell| {
        moves.iter().filter_map(move |&step| {
            let (row, column) = super::ray((cell / side, cell % side), step, side).nth(1)?;
            Some([cell, row * side + column])
        })
    })
}
