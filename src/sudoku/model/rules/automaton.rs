//! Automata, which read the values of some cells in order and accept or reject them.
//!
//! An [`Automaton`] is a function from a state and a value to the next state. The check of a grid
//! just runs it. The matrix and the hints unroll it into [`Layers`]: a graph with a layer of edges
//! for each cell, whose paths are the accepted values. That graph is minimised as Revuz (1992) does
//! it: from the last layer back, states with the same edges become one.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::DefaultHashBuilder;
use smallvec::SmallVec;

use super::{Rule, RuleError, sums};
use crate::sudoku::ValueSet;
use crate::sudoku::model::shape::SIDES;

type IndexSet<T> = indexmap::IndexSet<T, DefaultHashBuilder>;

/// What a rule remembers of the values that it has read. It is packed into numbers, so that the code
/// that unrolls an automaton is compiled once.
pub(super) trait State: Copy {
    fn pack(self) -> Packed;
    fn unpack(packed: Packed) -> Self;
}

type Packed = [u32; 3];

macro_rules! states {
    ($($Type:ty: $state:tt = $numbers:tt, $pattern:tt;)*) => {$(
        impl State for $Type {
            fn pack(self) -> Packed {
                let $state = self;
                $numbers
            }

            fn unpack($pattern: Packed) -> Self {
                $state
            }
        }
    )*};
}

states! {
    u32: one = [one, 0, 0], [one, ..];
    [u32; 2]: [one, two] = [one, two, 0], [one, two, _];
    (u32, Tally): (one, Tally { set, left }) = [one, set, left], [one, set, left];
}

/// Adds up some values towards a sum, as part of a state.
///
/// Where the values differ and few sets have the sum, the automaton starts once for each set, and
/// only counts its members. That tells a search much more than a running total does.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// The bits of the set that is expected, or 0 for a running total.
    set: u32,
    /// How many of its members are still to come, or else how much of the sum.
    left: u32,
}

impl Tally {
    /// With more sets than this, a running total makes the smaller matrix.
    const MOST_SETS: usize = 16;

    /// The states in which to start. If the values are known to differ and to be among `values`,
    /// these are the sets that have `sum` and that `fit`.
    pub fn starts(
        values: Option<ValueSet>,
        sum: u32,
        fits: fn(ValueSet) -> bool,
    ) -> Vec<(u32, Self)> {
        let sets = values.and_then(|values| {
            let (mut sets, sum) = (Vec::new(), sums::capped(sum));
            for size in 0..=values.len() {
                let of_size = sums::sets(values, size, sum..=sum)?;
                sets.extend(of_size.into_iter().filter(|&set| fits(set)));
            }
            (sets.len() <= Self::MOST_SETS).then_some(sets)
        });
        let start = |set, left| (0, Self { set, left });
        match sets {
            Some(sets) => Vec::from_iter(sets.iter().map(|it| start(it.bits(), it.len() as u32))),
            None => vec![start(0, sum)],
        }
    }

    /// The tally once `value` counts towards it, unless that spoils the sum.
    pub fn add(self, value: u32) -> Option<Self> {
        let left = match self.set {
            0 => self.left.checked_sub(value),
            _ => self.left.checked_sub(1).filter(|_| self.claims(value)),
        };
        left.map(|left| Self { left, ..self })
    }

    /// Whether `value` is known to count towards the sum.
    pub fn claims(self, value: u32) -> bool {
        ValueSet::from_bits(self.set).contains(value as u8)
    }

    pub fn is_complete(self) -> bool {
        self.left == 0
    }
}

/// It may have several starts. Values that keep the houses must be accepted from at most one of them.
#[derive(Clone)]
pub(crate) struct Automaton<'a> {
    /// Numbered in reading order, and listed in the order in which they are read.
    pub cells: Vec<usize>,
    /// Whether it accepts only what a table lists, which the limit on tables keeps small.
    pub is_table: bool,
    starts: Vec<Packed>,
    next: Rc<dyn Fn(Packed, usize, u32) -> Option<Packed> + 'a>,
    accepts: Rc<dyn Fn(Packed) -> bool + 'a>,
}

impl<'a> Automaton<'a> {
    /// `next` takes a state, the place of a cell among `cells`, and its value. It gives the next
    /// state, or `None` if the rule is broken. The state after the last cell must be one that `accepts`.
    pub(super) fn new<S: State>(
        cells: Vec<usize>,
        starts: Vec<S>,
        next: impl Fn(S, usize, u32) -> Option<S> + 'a,
        accepts: impl Fn(S) -> bool + 'a,
    ) -> Self {
        Self {
            cells,
            is_table: false,
            starts: starts.into_iter().map(S::pack).collect(),
            next: Rc::new(move |state, nth, value| next(S::unpack(state), nth, value).map(S::pack)),
            accepts: Rc::new(move |state| accepts(S::unpack(state))),
        }
    }

    /// The values in `plus`, less those in `minus`, come to `total`, which is not negative. It reads
    /// `minus` first, and the state is what the rest of `plus` must make up.
    pub(super) fn sum(plus: &[usize], minus: &[usize], total: i32, side: usize) -> Self {
        let (cells, added_from) = ([minus, plus].concat(), minus.len());
        let length = cells.len();
        let next = move |owed: u32, nth, value| match nth < added_from {
            true => Some(owed + value),
            false => {
                let (owed, later) = (owed.checked_sub(value)?, length - 1 - nth);
                ((later..=later * side).contains(&(owed as usize))).then_some(owed)
            }
        };
        Self::new(cells, vec![total as u32], next, |owed| owed == 0)
    }

    /// The state is the range of the sorted rows that begin with the values so far.
    pub(super) fn table(
        cells: Vec<usize>,
        allowed: &'a [Vec<u8>],
        side: usize,
    ) -> Result<Self, RuleError> {
        let is_value = |&value: &u8| (1..=side).contains(&value.into());
        let is_wrong = |row: &Vec<u8>| row.len() != cells.len() || !row.iter().all(is_value);
        if let Some(index) = allowed.iter().position(is_wrong) {
            return Err(RuleError::Combination { index, side });
        }
        let rows = core::cell::LazyCell::new(move || {
            let mut rows = Vec::from_iter(allowed);
            rows.sort_unstable();
            rows
        });
        let next = move |[start, end]: [u32; 2], nth: usize, value: u32| {
            let rows = &rows[start as usize..end as usize];
            let below = |limit| rows.partition_point(|row| u32::from(row[nth]) < limit) as u32;
            Some([value, value + 1].map(|limit| start + below(limit))).filter(|[a, b]| a < b)
        };
        let mut table = Self::new(cells, vec![[0, allowed.len() as u32]], next, |_| true);
        table.is_table = true;
        Ok(table)
    }

    /// That of a [`Rule::Automaton`].
    pub(super) fn stored(
        cells: Vec<usize>,
        next: &'a [Vec<Option<u32>>],
        accepting: &[u32],
        side: usize,
    ) -> Result<Self, RuleError> {
        let mut named = [&0]
            .into_iter()
            .chain(accepting)
            .chain(next.iter().flatten().flatten());
        if let Some(&state) = named.find(|&&state| state as usize >= next.len()) {
            return Err(RuleError::NoSuchState { state });
        }
        if let Some(state) = next.iter().position(|row| row.len() != side) {
            return Err(RuleError::Transitions { state, side });
        }
        let mut accepts = vec![false; next.len()];
        (accepting.iter()).for_each(|&state| accepts[state as usize] = true);
        let next = move |state: u32, _, value: u32| next[state as usize][value as usize - 1];
        Ok(Self::new(cells, vec![0], next, move |it| {
            accepts[it as usize]
        }))
    }

    /// Whether its cells are all filled in, with `values` that it does not accept.
    pub fn rejects(&self, values: &[u8]) -> bool {
        let word = self.cells.iter().map(|&cell| u32::from(values[cell]));
        let accepts = |&start: &Packed| {
            let step = |state, (nth, value)| (self.next)(state, nth, value);
            (word.clone().enumerate().try_fold(start, step)).is_some_and(&*self.accepts)
        };
        word.clone().all(|value| value != 0) && !self.starts.iter().any(accepts)
    }

    /// The rule that its cells keep just when it rejects them.
    pub fn negation(&self, side: usize) -> Result<Rule, RuleError> {
        let next = |(nth, states): &(usize, Vec<Packed>), value: u8| {
            let step = |&state: &Packed| (self.next)(state, *nth, value.into());
            Some((nth + 1, states.iter().filter_map(step).collect()))
        };
        let cells = self.cells.iter().map(|cell| (cell / side, cell % side));
        Rule::automaton(
            cells,
            side,
            (0, self.starts.clone()),
            next,
            |(_, states)| !states.iter().any(|&state| (self.accepts)(state)),
        )
    }

    /// Follows each value that is `open` to each cell, and gives `visit` the transitions of each
    /// layer. Returns the last states, or `None` once the states have used up the `budget`.
    pub(super) fn explore(
        &self,
        open: &dyn Fn(usize) -> ValueSet,
        budget: &mut usize,
        visit: &mut dyn FnMut(Vec<Edge>),
    ) -> Option<IndexSet<Packed>> {
        let mut states = IndexSet::from_iter(self.starts.iter().copied());
        for (nth, &cell) in self.cells.iter().enumerate() {
            *budget = budget.checked_sub(states.len())?;
            let (mut reached, mut edges) = (IndexSet::default(), Vec::new());
            for (from, &state) in (0..).zip(&states) {
                for value in open(cell).iter() {
                    if let Some(next) = (self.next)(state, nth, value.into()) {
                        let (to, values) =
                            (reached.insert_full(next).0 as u32, ValueSet::of(value));
                        edges.push(Edge { from, to, values });
                    }
                }
            }
            visit(edges);
            states = reached;
        }
        Some(states)
    }

    /// The least graph of what it accepts, among the values that are `open` to each cell.
    pub fn unroll(&self, open: &dyn Fn(usize) -> ValueSet) -> Layers {
        let mut layers = Vec::new();
        let last = self.explore(open, &mut { usize::MAX }, &mut |edges| layers.push(edges));
        // For each state after the layer, the one that it has become, unless it leads nowhere.
        let accepted = |&state: &Packed| (self.accepts)(state).then_some(0);
        let mut merged: Vec<Option<u32>> = last.iter().flatten().map(accepted).collect();
        for layer in layers.iter_mut().rev() {
            let mut earlier = vec![None; layer.last().map_or(0, |edge| edge.from as usize + 1)];
            let mut kinds = IndexSet::<SmallVec<[(u32, ValueSet); 4]>>::default();
            for edges in layer.chunk_by(|a, b| a.from == b.from) {
                let mut kind = SmallVec::<[(u32, ValueSet); 4]>::new();
                for edge in edges {
                    let Some(&Some(to)) = merged.get(edge.to as usize) else {
                        continue;
                    };
                    match kind.iter_mut().find(|known| known.0 == to) {
                        Some(known) => known.1 |= edge.values,
                        None => kind.push((to, edge.values)),
                    }
                }
                if !kind.is_empty() {
                    earlier[edges[0].from as usize] = Some(kinds.insert_full(kind).0 as u32);
                }
            }
            layer.clear();
            for (from, kind) in (0..).zip(kinds) {
                for (to, values) in kind {
                    layer.push(Edge { from, to, values });
                }
            }
            merged = earlier;
        }
        Layers(layers)
    }

    /// Takes its states from `budget`, or stops as soon as they are too many.
    pub(super) fn spend(&self, budget: &mut usize, side: usize) -> Result<(), RuleError> {
        let most = Rule::max_states(side);
        let last = self.explore(&|_| ValueSet::up_to(side), budget, &mut drop);
        last.map(drop).ok_or(RuleError::TooManyStates { most })
    }
}

/// Some values lead from a state before a cell to one after it. States count from 0 in each layer.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub values: ValueSet,
}

/// The edges for each cell of an automaton, in the order of the states that they leave. Each lies on
/// a path through all the layers.
#[derive(Clone)]
pub(crate) struct Layers(pub Vec<Vec<Edge>>);

impl Layers {
    /// The edges of the `nth` layer that leave `state`.
    pub fn leaving(&self, nth: usize, state: u32) -> &[Edge] {
        let edges = &self.0[nth][self.0[nth].partition_point(|edge| edge.from < state)..];
        &edges[..edges.partition_point(|edge| edge.from == state)]
    }

    /// How many states stand before the `nth` layer, or after the last.
    pub fn states(&self, nth: usize) -> usize {
        let last = |edges: &Vec<Edge>| edges.last().map_or(0, |edge| edge.from as usize + 1);
        self.0.get(nth).map_or(1, last)
    }
}

impl Rule {
    /// A rule of your own, for a grid of `side`: an automaton that reads `cells` in order.
    ///
    /// It begins in the state `start`. For each cell, `next` takes the state and the cell's value,
    /// and gives the next state, or `None` if the rule is already broken. The rule is kept if
    /// `accepts` the state after the last cell. The result is a minimised [`Rule::Automaton`], which
    /// is solved, checked, used in hints and stored like any other rule.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Rule, Shape};
    ///
    /// // The values of three cells multiply to 24.
    /// let times = |product: &u32, value: u8| Some(product * u32::from(value));
    /// let rule = Rule::automaton([(0, 0), (0, 1), (0, 2)], 4, 1, times, |&product| product == 24)?;
    /// let puzzle = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.with_rules([rule])?;
    /// assert!(puzzle.solutions().all(|grid| grid.values()[3] == 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`RuleError::TooManyStates`] as soon as it has met more states than a puzzle
    /// [may have](Rule), and [`RuleError::TooManyCells`] or [`RuleError::Side`] if no grid is so large.
    pub fn automaton<S: Eq + Hash>(
        cells: impl IntoIterator<Item = (usize, usize)>,
        side: usize,
        start: S,
        next: impl Fn(&S, u8) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, RuleError> {
        let states = core::cell::RefCell::new(IndexSet::from_iter([start]));
        let next = |state: u32, _, value: u32| {
            let next = next(&states.borrow()[state as usize], value as u8)?;
            Some(states.borrow_mut().insert_full(next).0 as u32)
        };
        let accepts = |state: u32| accepts(&states.borrow()[state as usize]);
        let cells = Vec::from_iter(cells.into_iter().take(Self::MAX_CELLS + 1));
        if !SIDES.contains(&side) {
            return Err(RuleError::Side { side });
        } else if cells.len() > Self::MAX_CELLS {
            return Err(RuleError::TooManyCells);
        }
        let automaton = Automaton::new(vec![0; cells.len()], vec![0], next, accepts);
        automaton.spend(&mut Self::max_states(side), side)?;
        let layers = automaton.unroll(&|_| ValueSet::up_to(side));
        // The stored form numbers the states of all the layers in one run.
        let mut next = Vec::new();
        for (nth, edges) in layers.0.iter().enumerate() {
            let (first, after) = (next.len(), next.len() + layers.states(nth));
            next.resize(after, vec![None; side]);
            for &Edge { from, to, values } in edges {
                let row: &mut Vec<_> = &mut next[first + from as usize];
                (values.iter()).for_each(|it| row[usize::from(it) - 1] = Some(after as u32 + to));
            }
        }
        // If nothing is accepted, this last state is the start, which no cell leads back to.
        let accepting = vec![next.len() as u32];
        next.push(vec![None; side]);
        Ok(Self::Automaton {
            cells,
            next,
            accepting,
        })
    }
}
