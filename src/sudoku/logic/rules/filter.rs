//! Which values of some cells are in a way to keep their rule.
//!
//! Cells go by their place in the rule, and each has a set of values that are *open* to it. These are
//! the raw [bits](crate::sudoku::ValueSet::bits) of the sets, which the filters shift and multiply in
//! the innermost loops of the killer generator. Every filter runs to its end: on its own result it
//! would remove nothing more.

use alloc::sync::Arc;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use crate::ones::ones;
use crate::sudoku::model::rules::{Automaton, Edge, Layers};
use crate::sudoku::model::shape::Houses;
use crate::sudoku::{Shape, ValueSet};

/// No more ways to satisfy an automaton than this are listed. No arrow has more, on a grid up to 16x16.
const MOST_ROWS: usize = 13_000;

type Values = SmallVec<[u32; 5]>;

#[derive(Clone)]
pub enum Filter {
    /// The cells hold one of these sets of values, in any order.
    Sets(Arc<[u32]>),
    /// They hold one of these rows of values from 0, which lie end to end.
    Rows(Vec<u8>),
    /// Each link holds.
    Links(Vec<Link>),
    /// They add up to this, in too many ways to list.
    Total(i32),
    /// They follow a path through these layers, in too many ways to list.
    Paths(Layers),
}

/// What one cell allows in another.
#[derive(Clone)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// For each value of the one, those of the other.
    pub partners: Vec<u32>,
}

/// What a filter leaves.
#[derive(Clone, Default)]
pub struct Support {
    /// For each cell. One is empty if the rule cannot be kept.
    pub values: Values,
    /// The values that are in every set that the cells can hold.
    pub certain: u32,
}

impl Filter {
    pub fn sets(sets: &[ValueSet]) -> Self {
        Self::Sets(sets.iter().map(|set| set.bits()).collect())
    }

    /// That of `automaton`. If it accepts few rows of values, those that repeat a value in a house
    /// are left out.
    pub fn of(automaton: &Automaton<'_>, shape: &Shape) -> Self {
        let layers = automaton.unroll(&|_| ValueSet::up_to(shape.side()));
        // For each state, the rows that lead from it to the end.
        let mut ways = vec![1_usize];
        for (nth, edges) in layers.0.iter().enumerate().rev() {
            let later = core::mem::replace(&mut ways, vec![0; layers.states(nth)]);
            for edge in edges {
                let more = later[edge.to as usize] * edge.values.len();
                ways[edge.from as usize] = (ways[edge.from as usize] + more).min(MOST_ROWS + 1);
            }
        }
        if !automaton.is_table && ways.iter().sum::<usize>() > MOST_ROWS {
            return Self::Paths(layers);
        }
        let houses = Vec::from_iter(automaton.cells.iter().map(|&cell| shape.houses_of()[cell]));
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let choices = |nth: usize, edge: &Edge| {
            let to = edge.to;
            ones(edge.values.bits()).map(move |value| (nth, to, value as u8))
        };
        // Each entry is a place in the row, the edge that is taken there, and one of its values.
        let mut stack = Vec::from_iter(layers.0[0].iter().flat_map(|edge| choices(0, edge)));
        let mut taken: [Houses; 32] = [0; 32];
        while let Some((nth, state, value)) = stack.pop() {
            for (&houses, value) in houses[nth..].iter().zip(row.drain(nth..)) {
                taken[usize::from(value)] ^= houses;
            }
            if taken[usize::from(value)] & houses[nth] == 0 {
                taken[usize::from(value)] |= houses[nth];
                row.push(value);
                if row.len() == houses.len() {
                    rows.extend(&row);
                } else {
                    let edges = layers.leaving(nth + 1, state).iter();
                    stack.extend(edges.flat_map(|edge| choices(nth + 1, edge)));
                }
            }
        }
        Self::Rows(rows)
    }

    /// What it leaves of the `open` values of each cell.
    pub fn support(&self, open: Values) -> Support {
        let values = match self {
            Self::Sets(sets) => return in_sets(&open, sets),
            Self::Rows(rows) => in_rows(&open, rows),
            Self::Links(links) => until_stable(open, |open| follow(open, links)),
            Self::Total(total) => until_stable(open, |open| bound(open, *total)),
            Self::Paths(layers) => on_paths(&open, layers),
        };
        Support { values, certain: 0 }
    }
}

fn in_sets(open: &[u32], sets: &[u32]) -> Support {
    let anywhere = open.iter().fold(0, |values, open| values | open);
    let (mut values, mut certain): (Values, _) = (smallvec![0; open.len()], anywhere);
    for &set in sets.iter().filter(|&&set| set & !anywhere == 0) {
        let could_add = |(open, used): (&u32, &u32)| open & set & !used != 0;
        let could_matter = certain & !set != 0 || open.iter().zip(&values).any(could_add);
        if could_matter && deal(open, set, &mut values) {
            certain &= set;
        }
    }
    Support { values, certain }
}

/// Adds to `used` each value that each cell has in some way to deal `set` out to them. False if
/// there is no way.
///
/// This is Régin's filter for all-different: given one matching of cells to values, a cell can take
/// another's value if that starts a chain of exchanges which comes round to its own.
fn deal(open: &[u32], set: u32, used: &mut [u32]) -> bool {
    let mut holders = [None; 32];
    if !(0..open.len()).all(|cell| augment(open, cell, &mut { set }, &mut holders)) {
        return false;
    }
    let holder = |value: usize| usize::from(holders[value].unwrap_or(0));
    // For each value, those that its holder could take instead, and so on from them.
    let mut reach = [0; 32];
    ones(set).for_each(|value| reach[value] = open[holder(value)] & set);
    for via in ones(set) {
        for value in ones(set) {
            reach[value] |= reach[via] * (reach[value] >> via & 1);
        }
    }
    for value in ones(set) {
        let cell = holder(value);
        for other in ones(open[cell] & set & !used[cell]) {
            used[cell] |= (reach[other] >> value & 1) << other;
        }
    }
    true
}

/// Finds `cell` one of the `untried` values, moving the `holders` of others along if need be.
fn augment(open: &[u32], cell: usize, untried: &mut u32, holders: &mut [Option<u8>; 32]) -> bool {
    while let Some(value) = ones(open[cell] & *untried).next() {
        *untried ^= 1 << value;
        if holders[value].is_none_or(|holder| augment(open, holder.into(), untried, holders)) {
            holders[value] = Some(cell as u8);
            return true;
        }
    }
    false
}

fn in_rows(open: &[u32], rows: &[u8]) -> Values {
    let mut used: Values = smallvec![0; open.len()];
    for row in rows.chunks_exact(open.len()) {
        if (open.iter().zip(row)).all(|(open, value)| open >> value & 1 != 0) {
            (used.iter_mut().zip(row)).for_each(|(used, value)| *used |= 1 << value);
        }
    }
    used
}

/// Finds the states that the open values reach, and then walks back from the end through those.
fn on_paths(open: &[u32], layers: &Layers) -> Values {
    let mut reached = vec![vec![true; layers.states(0)]];
    for (nth, edges) in layers.0.iter().enumerate() {
        let mut next = vec![false; layers.states(nth + 1)];
        for edge in edges.iter().filter(|it| it.values.bits() & open[nth] != 0) {
            next[edge.to as usize] |= reached[nth][edge.from as usize];
        }
        reached.push(next);
    }
    let mut used: Values = smallvec![0; open.len()];
    for (nth, edges) in layers.0.iter().enumerate().rev() {
        let mut useful = vec![false; layers.states(nth)];
        for &Edge { from, to, values } in edges {
            if reached[nth][from as usize] && reached[nth + 1][to as usize] {
                useful[from as usize] |= values.bits() & open[nth] != 0;
                used[nth] |= values.bits() & open[nth];
            }
        }
        reached[nth] = useful;
    }
    used
}

fn until_stable(mut open: Values, narrow: impl Fn(&mut [u32])) -> Values {
    loop {
        let before = open.clone();
        narrow(&mut open);
        if open == before {
            return open;
        }
    }
}

/// Keeps the values that have a partner at the start of each link.
fn follow(open: &mut [u32], links: &[Link]) {
    for link in links {
        open[link.to] &= ones(open[link.from]).fold(0, |kept, bit| kept | link.partners[bit]);
    }
}

/// Keeps the values with which the least and the most of the other cells could come to `total`.
fn bound(open: &mut [u32], total: i32) {
    let range = |open: u32| {
        let set = ValueSet::from_bits(open);
        [set.lowest(), set.highest()].map(|value| value.map_or(0, i32::from))
    };
    let [least, most] = [0, 1].map(|end| open.iter().map(|&open| range(open)[end]).sum::<i32>());
    for open in open {
        let [low, high] = range(*open);
        let fits = |&bit: &usize| (least - low..=most - high).contains(&(total - bit as i32 - 1));
        *open = ones(*open).filter(fits).map(|bit| 1 << bit).sum();
    }
}
