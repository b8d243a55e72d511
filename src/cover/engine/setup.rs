//! The ways in which an engine can be set up for depth-first search.

use super::Engine;
use crate::cover::model::Matrix;
use crate::cover::tuning::Tuning;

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

/// How many of an item's `ways` to list as options. One branch stands for the rest.
#[inline]
pub(super) fn to_list(ways: usize, capacity: u32, needy: bool) -> usize {
    // An item with a large capacity is branched on again and again. To list all its options
    // each time would take quadratic memory, and pass by the subproblems that the memo knows.
    if capacity > 16 {
        1
    } else {
        // The last way of an item that needs no option is to take none.
        ways - usize::from(!needy)
    }
}
