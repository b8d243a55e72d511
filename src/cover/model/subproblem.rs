//! Branches, and the parts of a problem that they lead to.

use alloc::vec::Vec;

use super::OptionId;

/// One way to go on from an item. Each branch excludes the options of the branches before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branch {
    /// Add this option to the solution.
    Take(OptionId),
    /// Take none of the options before. It can only be the last branch.
    Rest,
}

impl Branch {
    /// How many of an item's `branches` to list as options; if not all, [`Rest`](Self::Rest) follows.
    ///
    /// An item with a large `capacity` is branched on again and again, and to list all its options
    /// each time would take quadratic memory.
    #[inline]
    pub fn to_list(branches: usize, capacity: u32) -> usize {
        if capacity > 64 {
            branches.min(16)
        } else {
            branches
        }
    }

    #[inline]
    pub fn option(self) -> Option<OptionId> {
        match self {
            Self::Take(option) => Some(option),
            Self::Rest => None,
        }
    }
}

/// The solutions that have some options and lack others. Threads and shards are dealt these.
///
/// Without multiplicities, all the subproblems of a search forbid the same options. The memo relies
/// on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subproblem {
    /// No option is here twice.
    pub assumed: Vec<OptionId>,
    pub forbidden: Vec<OptionId>,
    /// Its estimated share of the whole search.
    pub share: f64,
}

impl Subproblem {
    /// Becomes a copy of `other` in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        self.assumed.clone_from(&other.assumed);
        self.forbidden.clone_from(&other.forbidden);
        self.share = other.share;
    }

    /// Narrows it to the `nth` of `branches`.
    ///
    /// If they are `exclusive`, to take one rules out the others, and nothing need be forbidden.
    pub fn descend(&mut self, branches: &[Branch], nth: usize, exclusive: bool) {
        if !exclusive {
            self.forbidden
                .extend(branches[..nth].iter().filter_map(|branch| branch.option()));
        }
        self.assumed.extend(branches[nth].option());
        self.share /= branches.len() as f64;
    }
}
