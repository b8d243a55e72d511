//! The stack of a depth-first search: the branchings from the root of a subproblem down to the current
//! position. It is explicit, so that a search can pause at any node, and be as deep as memory allows.
//!
//! The *height* of a position is the number of branchings above it.

use alloc::vec::Vec;

use crate::cover::engine::SearchState;
use crate::cover::model::{Branch, Matrix, OptionId, Subproblem};

/// A branching on the stack, as places in the list of all their branches.
#[derive(Clone, Copy, Debug)]
struct Level {
    start: usize,
    /// The branch after the one that is being searched.
    next: usize,
    /// The end of the branches that have not been given to other threads.
    kept: usize,
    end: usize,
}

/// What a search does when it goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Next {
    /// Take the engine to the root of the subproblem.
    Start,
    /// Look at the position that the engine holds.
    Visit,
    /// Move on to another branch.
    #[default]
    Backtrack,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    pub(super) root: Subproblem,
    pub(super) next: Next,
    levels: Vec<Level>,
    branches: Vec<Branch>,
}

impl Stack {
    /// Drops whatever it was searching, and starts on `root` if there is one.
    pub fn start(&mut self, root: Option<&Subproblem>) {
        self.levels.clear();
        self.branches.clear();
        self.next = root.map_or(Next::Backtrack, |root| {
            self.root.copy(root);
            Next::Start
        });
    }

    pub fn height(&self) -> usize {
        self.levels.len()
    }

    pub fn is_idle(&self) -> bool {
        self.next == Next::Backtrack && self.levels.is_empty()
    }

    /// Branches at the open position in `state`. It gives the branches that take an option, which may
    /// be put in any order.
    #[cfg_attr(optimized, inline(always))]
    pub fn push(&mut self, state: &mut impl SearchState) -> &mut [Branch] {
        let start = self.branches.len();
        state.branch(&mut self.branches);
        let end = self.branches.len();
        self.levels.push(Level {
            start,
            next: start,
            kept: end,
            end,
        });
        let has_rest = matches!(self.branches[end - 1], Branch::Rest(_));
        &mut self.branches[start..end - usize::from(has_rest)]
    }

    /// Enters the next branch of the latest branching. If that has none left, it is popped, and the
    /// result is false. `None` if the stack is empty.
    #[cfg_attr(optimized, inline(always))]
    pub fn enter_next(&mut self, matrix: &Matrix, state: &mut impl SearchState) -> Option<bool> {
        let level = self.levels.last_mut()?;
        if level.next == level.kept {
            self.branches.truncate(level.start);
            self.levels.pop();
            state.leave();
            return Some(false);
        }
        if let [.., Branch::Take(tried)] = self.branches[level.start..level.next] {
            state.exclude(matrix, tried);
        }
        state.enter(matrix, self.branches[level.next]);
        level.next += 1;
        Some(true)
    }

    /// Whether `solution`, which is sorted, lies in what is left of its subproblem.
    pub fn will_meet(&self, solution: &[OptionId]) -> bool {
        if !self.root.contains(solution) {
            return false;
        }
        let lacks = |option| solution.binary_search(&option).is_err();
        for level in &self.levels {
            let branches = self.branches[level.start..level.end].iter();
            let before = branches.take_while(|branch| branch.option().is_some_and(lacks));
            // The solution lies under the first branch whose option it has, or else under the rest.
            let own = level.start + before.count();
            if own + 1 != level.next {
                return (level.next..level.kept).contains(&own);
            }
        }
        self.next != Next::Backtrack
    }

    /// For each branching, the shares of the whole search that lie in its untried branches and in
    /// its current one.
    fn shares(&self) -> impl Iterator<Item = (f64, f64)> {
        self.levels.iter().scan(self.root.share, |share, level| {
            let branches = &self.branches[level.start..level.end];
            let (next, kept) = (level.next - level.start, level.kept - level.start);
            let untried = *share * Branch::share(branches, next..kept);
            *share *= Branch::share(branches, next - 1..next);
            Some((untried, *share))
        })
    }

    /// The share of the whole search that is yet to be done here, were all branches alike.
    pub fn remaining(&self) -> f64 {
        let (mut untried, mut current) = (0.0, self.root.share);
        // Smaller shares are lost in the rounding.
        for (later, own) in self.shares().take_while(|(later, own)| later + own > 1e-20) {
            untried += later;
            current = own;
        }
        untried + f64::from(self.next != Next::Backtrack) * current
    }
}

#[cfg(feature = "threads")]
impl Stack {
    /// The height of the first branching that has untried branches, and their share of the search.
    pub fn offer(&self) -> Option<(usize, f64)> {
        let has_untried = |level: &Level| level.next < level.kept;
        let height = self.levels.iter().position(has_untried)?;
        Some((height, self.shares().nth(height)?.0))
    }

    /// Gives away the last `most` untried branches of the branching at `height`.
    pub fn give(&mut self, exclusive: bool, height: usize, most: usize, to: &mut Vec<Subproblem>) {
        let descend = |subproblem: &mut Subproblem, level: &Level, branch: usize| {
            let branches = &self.branches[level.start..level.end];
            subproblem.descend(branches, branch - level.start, exclusive);
        };
        let mut above = self.root.clone();
        for level in &self.levels[..height] {
            descend(&mut above, level, level.next - 1);
        }
        let level = &mut self.levels[height];
        for _ in 0..most.min(level.kept - level.next) {
            level.kept -= 1;
            let mut subproblem = above.clone();
            descend(&mut subproblem, level, level.kept);
            to.push(subproblem);
        }
    }
}
