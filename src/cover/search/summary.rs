//! What a search tells its user about how it went about a problem.

use core::fmt;
use core::ops::Add;

use crate::cover::search::strategy::Work;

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

/// The work on some pieces of a problem, and what a [`Summary`] says of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Account {
    pub work: Work,
    width: Option<usize>,
    /// The algorithm of the piece that took the most effort, after that effort.
    heaviest: Option<(u64, Algorithm)>,
}

impl Account {
    pub fn new(work: Work, width: Option<usize>, algorithm: Option<Algorithm>) -> Self {
        let heaviest = algorithm.map(|algorithm| (work.effort, algorithm));
        Self {
            work,
            width,
            heaviest,
        }
    }

    /// The same work, for a search that has been overtaken by another.
    pub fn overtaken(self) -> Self {
        Self {
            heaviest: None,
            ..self
        }
    }

    /// `summary`, with the width and the algorithm filled in.
    pub fn complete(self, summary: Summary) -> Summary {
        Summary {
            width: self.width,
            algorithm: self.heaviest.map(|(_, algorithm)| algorithm),
            ..summary
        }
    }
}

impl Add for Account {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            work: self.work + other.work,
            width: self.width.max(other.width),
            heaviest: self
                .heaviest
                .into_iter()
                .chain(other.heaviest)
                .max_by_key(|&(effort, _)| effort),
        }
    }
}
