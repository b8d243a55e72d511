//! Joins two tables: finds the pairs of rows that fit together, and the state of each pair.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::mem;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::counts::{Counts, Edge};
use super::forecast::{EDGE_EFFORT, slowdown};
use super::partners::{Outline, Partners};
use crate::cover::model::Item;
use crate::cover::structure::{Decomposition, FieldKind, NodeId, State};

/// Testing this many rows for whether they fit is a unit of effort.
const TESTS_PER_EFFORT: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The state of each row.
    pub states: Vec<State>,
    /// Empty unless the pass is counting. Otherwise, its rows are in the circuit from `first_row` on.
    pub counts: Counts,
    pub first_row: u32,
}

impl Table {
    pub fn bytes(&self) -> usize {
        size_of::<State>() * self.states.capacity() + self.counts.bytes()
    }
}

/// A shared item whose field counts its options.
#[derive(Clone, Copy, Debug)]
struct Counter {
    bits: State,
    item: Item,
    /// How many of its options are outside both tables.
    remaining: u32,
}

/// One join after another, in the same memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Join {
    /// The left table, whose rows are gone through from `next` on, and the right one.
    sides: [Table; 2],
    next: usize,
    partners: Partners,
    /// The bits of the items that are complete after this join.
    closed: State,
    counters: Vec<Counter>,
    /// Room for one batch of pairs of rows.
    pairs: Vec<[u32; 2]>,
    /// The joined table so far, the row of each state in it, and the edges that have not been counted.
    joined: Table,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    edges: Vec<Edge>,
}

impl Join {
    /// Gets ready to join the tables of two `nodes`. Neither is empty, and the right should be the smaller.
    pub fn start(&mut self, plan: &Decomposition, nodes: [NodeId; 2], mut sides: [Table; 2]) {
        let (mut exclusive, mut colours) = (0, Vec::new());
        (self.closed, self.partners.required) = (0, 0);
        self.counters.clear();
        for (id, used) in plan.shared(nodes) {
            let (field, bits) = (&plan.fields.of[id], plan.bits(id));
            let (item, remaining) = (field.item, field.uses - used);
            match field.kind {
                FieldKind::Exclusive => exclusive |= bits,
                FieldKind::Colour => colours.push(bits),
                FieldKind::Counter => self.counters.push(Counter {
                    bits,
                    item,
                    remaining,
                }),
                FieldKind::Inclusive | FieldKind::Free => {}
            }
            if remaining == 0 {
                self.closed |= bits;
                if item.least > 0 && field.kind != FieldKind::Counter {
                    self.partners.required |= bits;
                }
            }
        }
        let outline = |&state: &State| {
            let clashes = colours.iter().map(|&field| match state & field {
                0 => 0,
                colourless if colourless == field => field,
                code => field & !code,
            });
            let clash = clashes.fold(state & exclusive, |all, clash| all | clash);
            Outline { clash, state }
        };
        let ([left, right], shared) = (
            &mut sides,
            colours.iter().fold(exclusive, |all, it| all | it),
        );
        self.partners.load(right.states.iter().map(outline), shared);
        Counts::prepare_join(&mut left.counts, &mut right.counts);
        // The joined table is usually about as large as the left one.
        let rows = left.states.len();
        self.joined.states.reserve_exact(rows);
        self.numbers.clear();
        if !(rows..4 * rows + 64).contains(&self.numbers.capacity()) {
            self.numbers = HashTable::with_capacity(rows + rows / 4);
        }
        (self.sides, self.next) = (sides, 0);
    }

    pub fn is_finished(&self) -> bool {
        self.next >= self.sides[0].states.len()
    }

    /// Joins further rows of the left table, until they have made about `wanted` edges. Those are either
    /// counted or kept. Gives their number and the effort.
    pub fn advance(&mut self, wanted: usize, is_counting: bool) -> (u64, u64) {
        let ([left, right], mut found, mut tests) = (&self.sides, 0, 0);
        let room = self.pairs.len().max(wanted + right.states.len());
        self.pairs.resize(room, [0, 0]);
        while found < wanted && tests < 16 * wanted && self.next < left.states.len() {
            let (row, state) = (self.next as u32, left.states[self.next]);
            let done = self.partners.find(row, state, &mut self.pairs[found..]);
            (self.next, found, tests) = (self.next + 1, found + done.0, tests + done.1);
        }
        let (states, known) = (&mut self.joined.states, self.edges.len());
        let edge_effort = EDGE_EFFORT * slowdown(states.len());
        for &pair in &self.pairs[..found] {
            let (one, other) = (
                left.states[pair[0] as usize],
                right.states[pair[1] as usize],
            );
            if let Some(state) = combine(one, other, &self.counters).map(|it| it & !self.closed) {
                let is_same = |&row: &u32| states[row as usize] == state;
                let hash = |&row: &u32| self.hasher.hash_one(states[row as usize]);
                let entry = self
                    .numbers
                    .entry(self.hasher.hash_one(state), is_same, hash);
                let row = entry.or_insert_with(|| {
                    states.push(state);
                    states.len() as u32 - 1
                });
                self.edges.push((pair, *row.get()));
            }
        }
        let made = (self.edges.len() - known) as u64;
        let mut effort = edge_effort * made + (tests / TESTS_PER_EFFORT) as u64;
        if is_counting {
            effort +=
                (self.joined.counts).add(&self.edges, states.len(), &left.counts, &right.counts);
            self.edges.clear();
        }
        (made, effort)
    }

    /// The joined table, the edges that were kept, and the first rows of the two sides in the circuit.
    pub fn finish(&mut self) -> (Table, Vec<Edge>, [u32; 2]) {
        let first_rows = mem::take(&mut self.sides).map(|side| side.first_row);
        (
            mem::take(&mut self.joined),
            mem::take(&mut self.edges),
            first_rows,
        )
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let tables = self.sides[0].bytes() + self.sides[1].bytes() + self.joined.bytes();
        let edges = size_of::<Edge>() * (self.edges.capacity() + self.pairs.capacity());
        tables + edges + self.partners.bytes() + 6 * self.numbers.capacity()
    }
}

/// The state of two rows that do not clash, unless one of the `counters` leaves its range.
#[inline]
fn combine(left: State, right: State, counters: &[Counter]) -> Option<State> {
    let mut state = left | right;
    for counter in counters {
        let (bits, item, offset) = (counter.bits, counter.item, counter.bits.trailing_zeros());
        let mut times = ((left & bits) >> offset) as u32 + ((right & bits) >> offset) as u32;
        if times > item.most || times + counter.remaining < item.least {
            return None;
        }
        // Once no choice of the remaining options can break the range, all counts are alike.
        if times + counter.remaining <= item.most {
            times = times.min(item.least);
        }
        state = state & !bits | State::from(times) << offset;
    }
    Some(state)
}
