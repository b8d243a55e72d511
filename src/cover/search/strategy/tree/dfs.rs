//! Depth-first search, as a loop over an explicit stack that can pause at any node.
//!
//! It only searches. What becomes of a solution, or of a finished subtree, is up to a [`Visitor`].

use alloc::vec::Vec;

use crate::cover::engine::{EngineState, Position, SearchState, StateFn, Statistics};
use crate::cover::model::{Branch, Matrix, OptionId, Subproblem};

/// What a search tells of the positions that it meets. A *height* is a number of branchings.
pub(crate) trait Visitor {
    /// [`SearchState::propagate`], which may rule out more.
    fn propagate(&mut self, state: &mut impl SearchState) -> Position;

    /// The state holds a solution.
    fn solution(&mut self, state: &impl SearchState);

    /// Whether the subtree of an open position is known, and so need not be searched.
    fn skips(&mut self, state: &impl SearchState, height: usize) -> bool;

    /// The subtree of the branching at `height` has been searched.
    fn finished(&mut self, state: &impl SearchState, height: usize);

    /// May change the order of the `options` of a new branching.
    fn reorder(&mut self, state: &impl SearchState, options: &mut [Branch]);

    /// Whether to return. It is asked after each position that is `solved` or skipped.
    fn is_satisfied(&mut self, solved: bool) -> bool;
}

/// Why a search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The visitor has what it wanted.
    Satisfied,
    Paused,
    Finished,
}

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

/// What a search does next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Next {
    /// Take the state to the root of the subproblem.
    Start,
    /// Look at the position that the state holds.
    Visit,
    /// Move on to another branch.
    #[default]
    Advance,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dfs {
    root: Subproblem,
    levels: Vec<Level>,
    branches: Vec<Branch>,
    next: Next,
}

impl Dfs {
    /// Drops whatever it was searching.
    pub fn abandon(&mut self) {
        self.levels.clear();
        self.branches.clear();
        self.next = Next::Advance;
    }

    /// Sets an idle search to work on `root`.
    pub fn start(&mut self, root: &Subproblem) {
        self.root.copy(root);
        self.next = Next::Start;
    }

    /// How many branchings are on the stack.
    pub fn height(&self) -> usize {
        self.levels.len()
    }

    pub fn is_idle(&self) -> bool {
        self.next == Next::Advance && self.levels.is_empty()
    }

    /// Searches on until `visitor` is satisfied, the subproblem is finished, or the statistics of
    /// `state` reach `pause`.
    pub fn run(
        &mut self,
        matrix: &Matrix,
        state: &mut EngineState,
        visitor: impl Visitor,
        pause: Statistics,
    ) -> Event {
        struct Call<'a, V>(&'a mut Dfs, &'a Matrix, V, Statistics);

        impl<V: Visitor> StateFn for Call<'_, V> {
            type Output = Event;

            #[cfg_attr(optimized, inline(always))]
            fn call(self, state: &mut impl SearchState) -> Event {
                let Self(dfs, matrix, mut visitor, pause) = self;
                dfs.search(matrix, state, &mut visitor, pause)
            }
        }
        state.with(Call(self, matrix, visitor, pause))
    }

    /// The loop itself: visit a position, and advance to the next.
    #[cfg_attr(optimized, inline(always))]
    fn search(
        &mut self,
        matrix: &Matrix,
        state: &mut impl SearchState,
        visitor: &mut impl Visitor,
        pause: Statistics,
    ) -> Event {
        let mut unvisited = match core::mem::take(&mut self.next) {
            Next::Start => state.start(matrix, &self.root),
            next => next == Next::Visit,
        };
        loop {
            if unvisited && self.visit(state, visitor) {
                return Event::Satisfied;
            }
            unvisited = self.advance(matrix, state, visitor);
            if !unvisited {
                return Event::Finished;
            }
            if state.statistics().reaches(pause) {
                self.next = Next::Visit;
                return Event::Paused;
            }
        }
    }

    /// Deals with the position in `state`, and says whether that has satisfied `visitor`.
    #[cfg_attr(optimized, inline(always))]
    fn visit(&mut self, state: &mut impl SearchState, visitor: &mut impl Visitor) -> bool {
        let position = visitor.propagate(state);
        match position {
            Position::Dead => return false,
            Position::Solved => visitor.solution(state),
            Position::Open if visitor.skips(state, self.levels.len()) => {}
            Position::Open => {
                let start = self.branches.len();
                state.branch(&mut self.branches);
                let end = self.branches.len();
                let rest = matches!(self.branches[end - 1], Branch::Rest(_));
                visitor.reorder(state, &mut self.branches[start..end - usize::from(rest)]);
                self.levels.push(Level {
                    start,
                    next: start,
                    kept: end,
                    end,
                });
                return false;
            }
        }
        visitor.is_satisfied(position == Position::Solved)
    }

    /// Backtracks to the latest branching that has a branch left, and enters it. False if none has.
    #[cfg_attr(optimized, inline(always))]
    fn advance(
        &mut self,
        matrix: &Matrix,
        state: &mut impl SearchState,
        visitor: &mut impl Visitor,
    ) -> bool {
        while let Some(level) = self.levels.last_mut() {
            if level.next < level.kept {
                if let [.., Branch::Take(tried)] = self.branches[level.start..level.next] {
                    state.exclude(matrix, tried);
                }
                state.enter(matrix, self.branches[level.next]);
                level.next += 1;
                return true;
            }
            self.branches.truncate(level.start);
            self.levels.pop();
            state.leave();
            visitor.finished(state, self.levels.len());
        }
        false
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
        self.next != Next::Advance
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
            (untried, current) = (untried + later, own);
        }
        untried + f64::from(self.next != Next::Advance) * current
    }
}

#[cfg(feature = "threads")]
impl Dfs {
    /// The height of the first branching that has untried branches, and their share of the search.
    pub fn offer(&self) -> Option<(usize, f64)> {
        let height = self
            .levels
            .iter()
            .position(|level| level.next < level.kept)?;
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
