//! What cannot be tested from outside: each set of vector instructions. The invariants of the links are
//! checked at every node of these searches.

use fearless_simd::Level;
use proptest::prelude::*;

use super::*;
use crate::Limits;
use crate::cover::engine::{EngineState, Statistics};
use crate::cover::model::testing::{advised, random_matrix, seeded};
use crate::cover::search::strategy::turn::Goal;
use crate::cover::tuning::Tuning;

/// The solutions within the first few hundred steps, in order, and the work that they took.
fn first_steps(matrix: &Matrix, setup: Setup, level: Level) -> (Vec<Vec<OptionId>>, Statistics) {
    let (mut tree, limits) = (Tree::default(), Limits::new());
    tree.workers.push(Worker::default());
    tree.workers[0].state = EngineState::on(level);
    tree.load(matrix, setup, None).unwrap();
    assert_eq!(tree.setup(), setup);
    tree.start(&[Subproblem::whole()], BranchOrder::Given);
    let (mut found, turn) = (
        SolutionList::default(),
        Turn::of(matrix, Goal::List, &limits, 10),
    );
    (0..30).for_each(|_| _ = tree.advance(turn, Access::none(), &mut found));
    let solutions = core::iter::from_fn(|| found.pop().map(Vec::from));
    (solutions.collect(), tree.report().work.statistics)
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_backend_takes_the_same_steps(seed: u64, items in 8..300_u32, options in 1..7000_usize, weighted: bool) {
        let best = Level::try_detect().unwrap_or(Level::baseline());
        let levels = [Some(best)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let levels = levels.chain([best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)]);
        let tuning = if seed % 4 == 0 { &Tuning::DEFAULT } else { &Tuning::SMALL };
        let matrix = random_matrix(seed, items, options);
        for kind in [EngineKind::Links, EngineKind::Bitsets, EngineKind::Consistent] {
            let matrix = if kind == EngineKind::Consistent { advised(matrix.clone()) } else { matrix.clone() };
            let setup = Setup { kind, weighted, tuning, ..Setup::default() };
            let plain = first_steps(&matrix, setup, Level::baseline());
            for level in levels.clone().flatten() {
                prop_assert_eq!(&first_steps(&matrix, setup, level), &plain);
            }
        }
    }
}
