//! The order in which to try the options of a branching.
//!
//! It makes no difference to a search that visits every branch, and all the difference to how soon
//! the first solution comes.

use alloc::vec::Vec;

use crate::cover::model::{Branch, ItemId, Matrix, Sorter};
use crate::random::Random;

#[derive(Clone, Debug, Default)]
pub(crate) enum BranchOrder {
    /// As the engine lists them.
    #[default]
    Given,
    Shuffled(Random),
    /// First the options whose items have the fewest ways left, by their product. In a packing this
    /// places the awkward pieces early, and fills the tight corners.
    Greedy {
        random: Random,
        /// Each product is raised by a random share of itself, up to about this.
        noise: f32,
    },
}

impl BranchOrder {
    /// Orders `branches`, which all take an option, given the `ways` that each item has left.
    pub fn apply(
        &mut self,
        matrix: &Matrix,
        ways: &dyn Fn(ItemId) -> u32,
        branches: &mut [Branch],
    ) {
        // The bits of a float are close to its logarithm, and are the same on every machine.
        let log = |number: f32| u64::from(number.to_bits() - 1_f32.to_bits());
        match self {
            Self::Given => {}
            Self::Shuffled(random) => random.shuffle(branches),
            Self::Greedy { random, noise } => {
                let mut options: Vec<_> = branches
                    .iter()
                    .filter_map(|branch| branch.option())
                    .collect();
                Sorter::default().sort(&mut options, |option| {
                    let entries = matrix.option(option).iter();
                    let logs = entries.map(|entry| log(ways(entry.item) as f32));
                    logs.sum::<u64>() + log(1.0 + *noise * random.fraction())
                });
                for (branch, option) in branches.iter_mut().zip(options) {
                    *branch = Branch::Take(option);
                }
            }
        }
    }
}
