//! Joins two tables: finds the pairs of rows that fit together, and the state of each pair.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::cover::structure::{Decomposition, FieldKind, NodeId, Open, State};

/// So few rows are tested one after another, without a branch, rather than divided further.
const BUCKET: usize = 20;

/// A row of each of the two tables, and the row of the joined table that they make.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub left: u32,
    pub right: u32,
    pub row: u32,
}

/// The field of a shared item that counts its options.
#[derive(Clone, Copy, Debug)]
struct Counter {
    offset: u8,
    mask: State,
    least: u32,
    most: u32,
    /// How many of the item's options are outside both tables.
    remaining: u32,
}

/// One or more rows of the right table, as far as it takes to see what cannot fit them.
#[derive(Clone, Copy, Debug)]
struct Outline {
    /// A left state that has any of these bits clashes with all the rows.
    clash: State,
    /// The bits that any of the rows has.
    state: State,
}

impl Outline {
    /// Whether any of the rows might fit `left`, and cover the items that it leaves `missing`.
    #[inline]
    fn admits(&self, left: State, missing: State) -> bool {
        (left & self.clash) | (missing & !self.state) == 0
    }
}

/// A node of the search tree over the right table. The nodes are stored in preorder.
#[derive(Clone, Debug)]
struct Group {
    outline: Outline,
    /// Its rows, if it is not divided further.
    rows: Range<u32>,
    /// The first node that is not below it.
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Join {
    /// The bits of the items that are complete after this join, and of those that must then be covered.
    closed: State,
    required: State,
    counters: Vec<Counter>,
    /// The rows of the right table, each with its number, in the order of the `groups`.
    rows: Vec<(Outline, u32)>,
    groups: Vec<Group>,
    /// The joined table so far, and the row of each state in it.
    pub states: Vec<State>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The edges of the latest batch, and then spare room.
    edges: Vec<Edge>,
}

impl Join {
    /// Gets ready to join the tables of two nodes, of which the `right` should be the smaller.
    pub fn start(
        &mut self,
        plan: &Decomposition,
        nodes: [NodeId; 2],
        right: &[State],
        left_rows: usize,
    ) {
        let (mut exclusive, mut colours) = (0, Vec::new());
        (self.closed, self.required) = (0, 0);
        self.counters.clear();
        for Open { item, used } in plan.shared(nodes[0], nodes[1]) {
            let (field, offset) = (&plan.fields.of[item], plan.offsets[item]);
            let (bits, remaining) = (field.mask() << offset, field.uses - used);
            match field.kind {
                FieldKind::Exclusive => exclusive |= bits,
                FieldKind::Colour => colours.push(bits),
                FieldKind::Counter => self.counters.push(Counter {
                    offset,
                    mask: field.mask(),
                    least: field.item.least,
                    most: field.item.most,
                    remaining,
                }),
                FieldKind::Inclusive | FieldKind::Free => {}
            }
            if remaining == 0 {
                self.closed |= bits;
                if field.item.least > 0 && field.kind != FieldKind::Counter {
                    self.required |= bits;
                }
            }
        }
        let clash = |state: State| {
            colours
                .iter()
                .fold(state & exclusive, |clash, &field| match state & field {
                    0 => clash,
                    colourless if colourless == field => clash | field,
                    code => clash | (field & !code),
                })
        };
        self.rows.clear();
        let outlines = right.iter().map(|&state| Outline {
            clash: clash(state),
            state,
        });
        self.rows.extend(outlines.zip(0..));
        self.groups.clear();
        if !right.is_empty() {
            self.divide(
                0..right.len(),
                colours.iter().fold(exclusive, |all, field| all | field),
            );
        }
        self.states = Vec::with_capacity(left_rows);
        self.numbers.clear();
        if !(left_rows..4 * left_rows + 64).contains(&self.numbers.capacity()) {
            self.numbers = HashTable::with_capacity(left_rows + left_rows / 4);
        }
    }

    /// Adds the groups for some `rows`. Each level divides them by a bit, so there are at most 128.
    fn divide(&mut self, rows: Range<usize>, shared: State) {
        let own = &mut self.rows[rows.clone()];
        let (mut outline, mut in_all) = (own[0].0, State::MAX);
        for (row, _) in own.iter() {
            (outline.clash, outline.state) = (outline.clash & row.clash, outline.state | row.state);
            in_all &= row.state;
        }
        // The bit of a required item halves the rows for every left state, so those come first.
        let varying = outline.state & !in_all;
        let choices = match varying & self.required {
            0 if own.len() <= BUCKET => 0,
            0 => varying & shared,
            required if own.len() > BUCKET / 4 => required,
            _ => 0,
        };
        let (nth, undivided) = (
            self.groups.len(),
            if choices == 0 { rows.clone() } else { 0..0 },
        );
        self.groups.push(Group {
            outline,
            rows: undivided.start as u32..undivided.end as u32,
            next: 0,
        });
        if choices != 0 {
            let (bit, mut lacking) = (choices & choices.wrapping_neg(), 0);
            for at in 0..own.len() {
                let lacks = own[at].0.state & bit == 0;
                own.swap(at, lacking);
                lacking += usize::from(lacks);
            }
            self.divide(rows.start..rows.start + lacking, shared);
            self.divide(rows.start + lacking..rows.end, shared);
        }
        self.groups[nth].next = self.groups.len() as u32;
    }

    /// Joins the rows of `left` from `*next` on, until they have made about `wanted` edges. Gives those
    /// edges, and how many rows and groups of `right` were tested.
    pub fn advance(
        &mut self,
        left: &[State],
        right: &[State],
        next: &mut usize,
        wanted: usize,
    ) -> (&[Edge], u64) {
        if self.edges.len() <= wanted + right.len() {
            self.edges.resize(wanted + right.len() + 1, Edge::default());
        }
        let (edges, mut found, mut tests) = (&mut self.edges[..], 0, 0);
        while found < wanted && tests < 16 * wanted && *next < left.len() {
            let (state, mut at) = (left[*next], 0);
            let missing = self.required & !state;
            while let Some(group) = self.groups.get(at) {
                tests += 4;
                if !group.outline.admits(state, missing) {
                    at = group.next as usize;
                    continue;
                }
                // No processor can predict which rows fit. So each is written, and kept if it does.
                for &(row, right) in &self.rows[group.rows.start as usize..group.rows.end as usize]
                {
                    (edges[found].left, edges[found].right) = (*next as u32, right);
                    found += usize::from(row.admits(state, missing));
                }
                (tests, at) = (tests + group.rows.len(), at + 1);
            }
            (*next, tests) = (*next + 1, tests + 1);
        }
        let mut kept = 0;
        for nth in 0..found {
            let edge = self.edges[nth];
            if let Some(state) = self.combine(left[edge.left as usize], right[edge.right as usize])
            {
                let row = self.row_of(state);
                self.edges[kept] = Edge { row, ..edge };
                kept += 1;
            }
        }
        (&self.edges[..kept], tests as u64)
    }

    /// The state of two rows that do not clash, unless a counter leaves its range.
    #[inline]
    fn combine(&self, left: State, right: State) -> Option<State> {
        let mut state = left | right;
        for &Counter {
            offset,
            mask,
            least,
            most,
            remaining,
        } in &self.counters
        {
            let times = ((left >> offset & mask) + (right >> offset & mask)) as u32;
            if times > most || times + remaining < least {
                return None;
            }
            // Once no choice of the remaining options can break the range, all counts are alike.
            let times = if times + remaining <= most {
                times.min(least)
            } else {
                times
            };
            state = state & !(mask << offset) | State::from(times) << offset;
        }
        Some(state & !self.closed)
    }

    /// The row of `state` in the joined table, which gains one if it is new.
    #[inline]
    fn row_of(&mut self, state: State) -> u32 {
        let Self { states, hasher, .. } = self;
        let is_same = |&row: &u32| states[row as usize] == state;
        let hash = |&row: &u32| hasher.hash_one(states[row as usize]);
        match self.numbers.entry(hasher.hash_one(state), is_same, hash) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let row = *new.insert(states.len() as u32).get();
                states.push(state);
                row
            }
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<State>() * self.states.capacity()
            + 6 * self.numbers.capacity()
            + size_of::<(Outline, u32)>() * self.rows.capacity()
            + size_of::<Group>() * self.groups.capacity()
            + size_of::<Edge>() * self.edges.capacity()
    }
}
