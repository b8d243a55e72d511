//! Forecasts the work that is left in a pass, from its decomposition and from the tables made so far.

use crate::cover::model::IdVec;
use crate::cover::structure::{Decomposition, NodeId};

/// The effort of making an edge in a small table, in updates of the links.
pub(super) const EDGE_EFFORT: u64 = 4;
/// A node costs as much as making this many edges, however small its table is.
const EDGES_PER_NODE: f64 = 24.0;

/// What it would take to make the tables that are yet to be made.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    pub effort: f64,
    /// The rows of the largest table.
    pub rows: f64,
}

impl Forecast {
    /// The forecast once the first tables have the rows in `made`, if the others have this [`density`].
    /// Until that is known, it is taken to be 1.
    pub fn new(plan: &Decomposition, made: &[u32], density: Option<f32>) -> Self {
        // Sizes are base-2 logarithms.
        let mut rows: IdVec<NodeId, f32> = made.iter().map(|&it| libm::log2f(it as f32)).collect();
        let (mut forecast, density) = (Self::default(), density.unwrap_or(1.0));
        for (id, node) in plan.nodes.enumerate().skip(made.len()) {
            let mut pairs = libm::log2f(plan.options[id].len() as f32 + 1.0);
            let mut own = pairs;
            if let Some([left, right]) = node.children.map(|it| it.map(|it| rows[it].max(0.0))) {
                // Most rows have a partner, or they would not have come so far.
                let least = left.max(right) + left.min(right).min(1.0);
                pairs = least.max(left + right - density * node.filter);
                own = pairs.min(density * node.entropy);
            }
            rows.push(own);
            let edges = libm::exp2(pairs.into()) * slowdown(libm::exp2f(own) as usize) as f64;
            forecast.effort += EDGE_EFFORT as f64 * (EDGES_PER_NODE + edges);
            forecast.rows = forecast.rows.max(libm::exp2(own.into()));
        }
        forecast
    }
}

/// Few of the states that the fields allow can really occur. This is the logarithm of the most rows in
/// the tables that have been `made`, over the most entropy that they have.
pub(super) fn density(plan: &Decomposition, made: &[u32]) -> f32 {
    let entropies = plan.nodes.iter().take(made.len()).map(|node| node.entropy);
    libm::log2f(made.iter().copied().fold(2, u32::max) as f32) / entropies.fold(1.0, f32::max)
}

/// How many times the work so far may be still to come, if the tables that have been `made` are growing
/// fast. Nothing shows where they will level off, so it is the number of the joins that are left.
pub(super) fn growth(plan: &Decomposition, made: &[u32]) -> f64 {
    let (older, newer) = made.split_at(3 * made.len() / 4);
    let is_fast = newer.iter().max().map(|rows| rows / 2) >= older.iter().max().copied();
    f64::from(is_fast) * ((plan.nodes.len() - made.len()) / 2) as f64
}

/// How many times as long an edge takes as in a small table, once its table of `rows` has outgrown
/// the processor's caches.
pub(super) fn slowdown(rows: usize) -> u64 {
    1 + u64::from(rows > 1 << 16) + u64::from(rows > 1 << 19)
}
