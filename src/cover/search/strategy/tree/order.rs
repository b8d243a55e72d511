//! The order in which to try the options of a branching.
//!
//! It makes no difference to a search that visits every branch, and all the difference to how soon
//! the first solution comes.

use crate::cover::model::{Branch, ItemId, Matrix};
use crate::random::Random;

#[derive(Clone, Debug, Default)]
pub(crate) enum BranchOrder {
    /// As the engine lists them.
    #[default]
    Given,
    Shuffled(Random),
    /// First the options whose items have the fewest ways left, by their product. In a packing this
    /// places the awkward pieces early, and fills the tight corners. Each product is raised by a random
    /// share of itself, up to the given noise.
    Greedy(Random, f32),
}

impl BranchOrder {
    /// Orders the branches that take an option, given the `ways` that each item has left.
    pub fn apply(&mut self, matrix: &Matrix, ways: impl Fn(ItemId) -> u32, takes: &mut [Branch]) {
        // The bits of a float are close to its logarithm, and are the same on every machine.
        let log = |number: f32| u64::from(number.to_bits() - 1_f32.to_bits());
        match self {
            Self::Given => {}
            Self::Shuffled(random) => random.shuffle(takes),
            Self::Greedy(random, noise) => takes.sort_by_cached_key(|branch| {
                let entries = branch.option().map_or(&[][..], |own| matrix.option(own));
                let logs = entries.iter().map(|entry| log(ways(entry.item) as f32));
                logs.sum::<u64>() + log(1.0 + *noise * random.fraction())
            }),
        }
    }
}
