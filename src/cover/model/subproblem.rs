//! Branches, and the parts of a problem that they lead to.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Id, OptionId};

/// One way to go on from an item. Each branch excludes the options of the branches before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branch {
    /// Add this option to the solution.
    Take(OptionId),
    /// Take none of the options before. It can only be the last branch, and stands for this many ways.
    Rest(u32),
}

impl Branch {
    /// The branch for what is left of an item's `ways` once so many are `listed`, if any is.
    #[inline]
    pub fn rest(ways: usize, listed: usize) -> Option<Self> {
        (listed < ways).then(|| Self::Rest((ways - listed) as u32))
    }

    /// The share of a branching that lies in the `some` of its `branches`.
    pub fn share(branches: &[Self], some: Range<usize>) -> f64 {
        Self::ways(&branches[some]) as f64 / Self::ways(branches) as f64
    }

    /// How many branches there would be if every option were listed.
    pub fn ways(branches: &[Self]) -> usize {
        match *branches {
            [ref others @ .., Self::Rest(ways)] => others.len() + ways as usize,
            _ => branches.len(),
        }
    }

    #[inline]
    pub fn option(self) -> Option<OptionId> {
        match self {
            Self::Take(option) => Some(option),
            Self::Rest(_) => None,
        }
    }
}

/// The solutions that have some options and lack others. Threads and shards are dealt these.
///
/// Where branches are exclusive, all the subproblems of a search forbid the same options. The memo
/// relies on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subproblem {
    /// No option is here twice.
    pub assumed: Vec<OptionId>,
    pub forbidden: Vec<OptionId>,
    /// Its estimated share of the whole search.
    pub share: f64,
}

impl Subproblem {
    /// All the solutions.
    pub fn whole() -> Self {
        Self {
            share: 1.0,
            ..Self::default()
        }
    }

    /// Becomes a copy of `other` in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        self.assumed.clone_from(&other.assumed);
        self.forbidden.clone_from(&other.forbidden);
        self.share = other.share;
    }

    /// What it says of `options`, which are ascending, with each known by its place among them.
    pub fn restrict(&self, options: &[OptionId]) -> Self {
        let place = |option| options.binary_search(option).ok().map(OptionId::new);
        Self {
            assumed: self.assumed.iter().filter_map(place).collect(),
            forbidden: self.forbidden.iter().filter_map(place).collect(),
            share: self.share,
        }
    }

    /// Whether `solution`, which is sorted, is one of its own.
    pub fn contains(&self, solution: &[OptionId]) -> bool {
        let has = |option| solution.binary_search(option).is_ok();
        self.assumed.iter().all(has) && !self.forbidden.iter().any(has)
    }

    /// Narrows it to the `nth` of `branches`.
    ///
    /// If they are `exclusive`, to take one rules out the others, and nothing need be forbidden.
    pub fn descend(&mut self, branches: &[Branch], nth: usize, exclusive: bool) {
        if !exclusive {
            (self.forbidden).extend(branches[..nth].iter().filter_map(|branch| branch.option()));
        }
        self.assumed.extend(branches[nth].option());
        self.share *= Branch::share(branches, nth..nth + 1);
    }
}
