//! The ways in which an engine can be set up for depth-first search.

use crate::cover::model::Matrix;
use crate::cover::tuning::Tuning;

/// How a search works. Every engine finds the same solutions, each in an order of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// Whatever suits the problem, as short trials show: bitsets or links, a memo of subproblems,
    /// restarts, or clause learning.
    #[default]
    Auto,
    /// Dancing links alone, which visit every solution.
    Links,
}

/// How much dearer a move is likely to be on bitsets than on links, up to a constant factor.
///
/// With `p` primary items and `n` options of `k` items, the bitsets count `p/16 * n/32` vectors,
/// and the links hide `k` lists of `nk/p` options of `k` nodes.
pub(crate) fn width(matrix: &Matrix) -> f64 {
    let p = matrix.items.iter().filter(|item| item.primary).count() as f64;
    let k = matrix.entries.len().max(1) as f64 / matrix.option_count().max(1) as f64;
    p * p / (k * k * k)
}

/// The engines that hold the state of a depth-first search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EngineKind {
    #[default]
    Links,
    Bitsets,
    Consistent,
}

impl EngineKind {
    /// Bitsets for a dense problem, and links for a wide one.
    pub fn by_width(matrix: &Matrix, tuning: &Tuning) -> Self {
        match width(matrix) <= tuning.dense_width {
            true => Self::Bitsets,
            false => Self::Links,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub kind: EngineKind,
    /// Whether failure weights sway the choice of item.
    pub weighted: bool,
    /// Whether the links put the items in an [`ItemOrder`](crate::cover::model::ItemOrder), which suits
    /// the memo. The bitsets always do.
    pub swept: bool,
    /// Whether the bitsets keep the options in their order. The links always do.
    pub ordered: bool,
    pub tuning: &'static Tuning,
}

impl Setup {
    /// The best guess before any search: bitsets for a dense problem, and weights for a wide one,
    /// unless its maker advises domain consistency.
    pub fn guess(matrix: &Matrix, engine: Engine, tuning: &'static Tuning) -> Self {
        let by_width = EngineKind::by_width(matrix, tuning);
        let kind = match engine {
            Engine::Links => EngineKind::Links,
            Engine::Auto if matrix.leading.is_some() => EngineKind::Consistent,
            Engine::Auto => by_width,
        };
        Self {
            kind,
            weighted: kind == EngineKind::Consistent || by_width == EngineKind::Links,
            tuning,
            ..Self::default()
        }
    }
}
