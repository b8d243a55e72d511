//! What a search tells its user about how it went about a problem.

use core::fmt;

/// What a search has found out about the structure of its problem, and what solved it.
///
/// A search that ends quickly looks for no structure, and then has only its `algorithm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// The options that presolve has removed, as forced, blocked, alike or slack.
    pub removed_options: usize,
    /// The items that presolve has removed.
    pub removed_items: usize,
    /// The independent pieces of what was left, if the search has looked for them. All the tiny ones
    /// count as one.
    pub pieces: Option<usize>,
    /// The width of the best decomposition, if one was found: the most items that dynamic programming
    /// would have to keep track of at once.
    pub width: Option<usize>,
    /// The order of the group of symmetries that the search has used, if it has used any. It is
    /// `u64::MAX` if there are that many or more.
    pub symmetries: Option<u64>,
    /// The algorithm that finished, or that has found most solutions. Of several pieces, it is that
    /// of the one that took longest.
    pub algorithm: Option<Algorithm>,
}

/// An algorithm that a search may use. See [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Algorithm {
    /// Depth-first search on dancing links.
    DancingLinks,
    /// Depth-first search on bitsets.
    Bitsets,
    /// Depth-first search that keeps domain consistency.
    DomainConsistency,
    /// Conflict-driven clause learning.
    ClauseLearning,
    /// Branch and bound on the linear relaxation.
    BranchAndBound,
    /// Depth-first search within a growing budget of reduced cost.
    IterativeDeepening,
    /// Dynamic programming along a decomposition of small width.
    DynamicProgramming,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DancingLinks => "dancing links",
            Self::Bitsets => "bitsets",
            Self::DomainConsistency => "domain consistency",
            Self::ClauseLearning => "clause learning",
            Self::BranchAndBound => "branch and bound",
            Self::IterativeDeepening => "iterative deepening",
            Self::DynamicProgramming => "dynamic programming",
        })
    }
}
