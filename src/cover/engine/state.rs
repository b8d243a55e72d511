//! What an engine must do: hold a partial solution, extend it and take it back.

use alloc::vec::Vec;

use crate::cover::model::{Branch, ItemId, Matrix, OptionId, Subproblem};

/// The work that a search has done. It is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Statistics {
    /// The moves tried, forced or not. These are the steps that [`Limits`](crate::Limits) counts.
    pub nodes: u64,
    /// The nodes taken out of their lists by the links, the words counted by the bitsets, and the
    /// like work of clause learning.
    pub updates: u64,
}

impl Statistics {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_add(other.nodes),
            updates: self.updates.saturating_add(other.updates),
        }
    }

    /// Whether either count has come to that of `bound`.
    #[inline]
    pub(crate) fn reaches(self, bound: Self) -> bool {
        self.nodes >= bound.nodes || self.updates >= bound.updates
    }
}

/// What a partial solution has come to once its forced moves are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Solved,
    /// Some item can no longer be covered often enough.
    Dead,
    /// There is a choice to make.
    Open,
}

/// The first word of a [key](SearchState::key). All the engines share one memo, and it keeps them apart.
///
/// The number is hashed with the key, so to change one changes which records a full memo drops.
#[repr(u32)]
pub(super) enum KeyKind {
    Bitsets,
    /// The links add 1 if they have the items in the order of a sweep.
    Links,
    Consistent = u32::MAX,
}

/// How many of an item's `ways` to list as options. One branch stands for the rest.
#[inline]
pub(super) fn to_list(ways: usize, capacity: u32, needy: bool) -> usize {
    match capacity {
        // An item with a large capacity is branched on again and again. To list all its options
        // each time would take quadratic memory, and pass by the subproblems that the memo knows.
        17.. => 1,
        // The last way of an item that needs no option is to take none.
        _ => ways - usize::from(!needy),
    }
}

/// A partial solution, with a stack of the branchings that led to it.
///
/// After [`start`](Self::start) or [`enter`](Self::enter) comes [`propagate`](Self::propagate), and
/// an open position may then [`branch`](Self::branch).
pub(crate) trait SearchState {
    /// Goes to the root of `subproblem`. False if its assumptions contradict one another.
    fn start(&mut self, matrix: &Matrix, subproblem: &Subproblem) -> bool;

    /// Makes the forced moves, and chooses the item to branch on.
    fn propagate(&mut self) -> Position;

    /// Pushes a branching on the chosen item, and appends its branches to `branches`.
    fn branch(&mut self, branches: &mut Vec<Branch>);

    /// Goes back to the latest branching and follows `branch`.
    fn enter(&mut self, matrix: &Matrix, branch: Branch);

    /// Rules `option`, a branch of the latest branching, out of the branches after it.
    fn exclude(&mut self, matrix: &Matrix, option: OptionId);

    /// Rules `first` and all later options out of the position. The setup must be `ordered`.
    fn exclude_from(&mut self, first: OptionId);

    /// Pops the latest branching.
    fn leave(&mut self);

    /// Appends what is left of the problem to `key`: equal keys have equally many solutions.
    /// It begins with a [`KeyKind`]. Returns the [effort](Self::effort) that this took.
    fn key(&self, key: &mut Vec<u32>) -> u64;

    /// The branches that `item` has in the latest branching's position, or 1 if it needs no option.
    fn ways(&self, item: ItemId) -> u32;

    /// The options of the partial solution: one for each move, forced or not.
    fn taken(&self) -> impl ExactSizeIterator<Item = OptionId>;

    /// The work done since the matrix was loaded.
    fn statistics(&self) -> Statistics;

    /// That work in a unit that takes about as long on every engine: one update of the links.
    fn effort(&self) -> u64;
}
