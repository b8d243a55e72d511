//! Joins two tables: finds the pairs of rows that fit together, and the state of each pair.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::forecast::{EDGE_EFFORT, slowdown};
use super::partners::{Outline, Partners};
use super::table::Table;
use crate::cover::model::Item;
use crate::cover::structure::{Decomposition, FieldKind, NodeId, State};

/// Testing this many rows for whether they fit is a unit of effort.
const TESTS_PER_EFFORT: usize = 3;
/// About the memory of the partners and the pairs, for each row of the right table.
const PARTNER_BYTES: usize = 96;

/// A shared item whose field counts its options: the field's bits, the item, and how many of its options
/// are outside both tables.
type Counter = (State, Item, u32);

/// A join that is under way.
#[derive(Clone, Debug, Default)]
pub(super) struct Join {
    /// The left table, whose rows are gone through from `next` on, and the right one.
    pub sides: [Table; 2],
    next: usize,
    partners: Partners,
    /// The bits of the items that are complete after this join.
    closed: State,
    counters: Vec<Counter>,
    /// Room for one batch of pairs of rows.
    pairs: Vec<[u32; 2]>,
    /// The joined table so far, and the row of each state in it.
    pub joined: Table,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Join {
    /// Begins to join the tables of two `nodes`. Neither is empty, and the right should be the smaller.
    pub fn new(plan: &Decomposition, nodes: [NodeId; 2], sides: [Table; 2]) -> Self {
        let (mut join, mut exclusive, mut colours) = (Self::default(), 0, Vec::new());
        for (id, used) in plan.shared(nodes) {
            let (field, bits) = (&plan.fields[id], plan.bits(id));
            let remaining = field.uses - used;
            match field.kind {
                FieldKind::Exclusive => exclusive |= bits,
                FieldKind::Colour => colours.push(bits),
                FieldKind::Counter => join.counters.push((bits, field.item, remaining)),
                FieldKind::Free => {}
            }
            if remaining == 0 {
                join.closed |= bits;
                if field.item.least > 0 && field.kind == FieldKind::Exclusive {
                    join.partners.required |= bits;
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
        let shared = colours.iter().fold(exclusive, |all, field| all | field);
        (join.partners).load(sides[1].states.iter().map(outline), shared);
        // The joined table is usually about as large as the left one.
        let rows = sides[0].states.len();
        join.joined.states.reserve_exact(rows);
        (join.numbers, join.sides) = (HashTable::with_capacity(rows + rows / 4), sides);
        Table::prepare_join(&mut join.sides);
        join
    }

    pub fn is_finished(&self) -> bool {
        self.next >= self.sides[0].states.len()
    }

    /// Joins further rows of the left table, until they have added about `wanted` edges to the joined
    /// one. Gives the number of those edges, and the effort.
    pub fn advance(&mut self, wanted: usize) -> (u64, u64) {
        let ([left, right], mut found, mut tests) = (&self.sides, 0, 0);
        let wanted = wanted.min(left.states.len().saturating_mul(right.states.len()));
        self.pairs.resize(wanted + right.states.len(), [0, 0]);
        while found < wanted && tests < 16 * wanted && self.next < left.states.len() {
            let (row, state) = (self.next as u32, left.states[self.next]);
            let done = self.partners.find(row, state, &mut self.pairs[found..]);
            (self.next, found, tests) = (self.next + 1, found + done.0, tests + done.1);
        }
        let Table { states, edges, .. } = &mut self.joined;
        let (known, edge_effort) = (edges.len(), EDGE_EFFORT * slowdown(states.len()));
        edges.reserve(found);
        for &[one, other] in &self.pairs[..found] {
            let halves = [left.states[one as usize], right.states[other as usize]];
            if let Some(state) = combine(halves, &self.counters).map(|it| it & !self.closed) {
                let hash = self.hasher.hash_one(state);
                let is_same = |&row: &u32| states[row as usize] == state;
                let rehash = |&row: &u32| self.hasher.hash_one(states[row as usize]);
                let entry = self.numbers.entry(hash, is_same, rehash);
                let row = *entry.or_insert(states.len() as u32).get();
                states.extend((row as usize == states.len()).then_some(state));
                edges.push(([left.first_row + one, right.first_row + other], row));
            }
        }
        let made = (edges.len() - known) as u64;
        (made, edge_effort * made + (tests / TESTS_PER_EFFORT) as u64)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let tables = self.sides[0].bytes() + self.sides[1].bytes() + self.joined.bytes();
        tables + PARTNER_BYTES * self.sides[1].states.len() + 6 * self.numbers.capacity()
    }
}

/// The state of two rows that do not clash, unless one of the `counters` leaves its range.
#[inline]
fn combine([left, right]: [State; 2], counters: &[Counter]) -> Option<State> {
    let mut state = left | right;
    for &(bits, item, remaining) in counters {
        let offset = bits.trailing_zeros();
        let mut times = ((left & bits) >> offset) as u32 + ((right & bits) >> offset) as u32;
        if times > item.most || times + remaining < item.least {
            return None;
        } else if times + remaining <= item.most {
            // No choice of the remaining options can break the range, so all counts from the least are alike.
            times = times.min(item.least);
        }
        state = state & !bits | State::from(times) << offset;
    }
    Some(state)
}
