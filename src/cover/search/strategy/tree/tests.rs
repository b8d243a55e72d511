//! What cannot be tested from outside: each set of vector instructions. The invariants of the links are
//! checked at every node of these searches.

use fearless_simd::Level;

use super::*;
use crate::Limits;
use crate::cover::engine::{EngineState, Statistics};
use crate::cover::model::testing::random_matrix;
use crate::cover::model::{Id, Item, ItemId};
use crate::cover::search::meter::Meter;
use crate::cover::search::strategy::turn::Goal;
use crate::cover::tuning::Tuning;

/// The solutions within the first few hundred steps, in order, and the work that they took.
fn first_steps(matrix: &Matrix, setup: Setup, level: Level) -> (Vec<Vec<OptionId>>, Statistics) {
    let (mut tree, mut meter) = (Tree::default(), Meter::new(Limits::new().steps(10)));
    tree.workers.push(Worker::default());
    tree.workers[0].state = EngineState::on(level);
    tree.load(matrix, setup, None).unwrap();
    assert_eq!(tree.setup(), setup);
    tree.start(&[Subproblem::whole()], BranchOrder::Given);
    let mut found = SolutionList::default();
    let turn = meter.turn(matrix, Goal::List).unwrap();
    (0..30).for_each(|_| _ = tree.advance(turn, Access::none(), &mut found));
    let solutions = core::iter::from_fn(|| found.pop().map(Vec::from));
    (solutions.collect(), tree.report().work.statistics)
}

#[test]
fn every_backend_takes_the_same_steps() {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    let levels = [Some(best)].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain([
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
    ]);
    for seed in 0..60 {
        let mut matrix = random_matrix(
            seed as u64,
            8 + seed as u32 * 97 % 292,
            1 + seed * 2741 % 7000,
        );
        let tuning = [&Tuning::DEFAULT, &Tuning::SMALL][seed / 6 % 2];
        let mut setup = Setup::guess(&matrix, Default::default(), tuning);
        setup.kind = [
            EngineKind::Links,
            EngineKind::Bitsets,
            EngineKind::Consistent,
        ][seed % 3];
        setup.weighted = seed % 2 == 0;
        if setup.kind == EngineKind::Consistent {
            let primary = matrix.items.iter_mut().filter(|item| item.primary);
            primary.for_each(|item| *item = Item::ONCE);
            matrix.leading = Some(ItemId::all(matrix.items.len()).step_by(3).collect());
        }
        let plain = first_steps(&matrix, setup, Level::baseline());
        for level in levels.clone().flatten() {
            assert_eq!(first_steps(&matrix, setup, level), plain, "{seed}");
        }
    }
}
