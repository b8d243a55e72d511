//! What cannot be tested from outside: that the vector instructions in use change nothing, and that
//! the invariants of the links hold at every node.

use alloc::vec::Vec;

use fearless_simd::Level;
use proptest::prelude::*;

use super::dfs::Event;
use super::strategy::Goal;
use super::worker::Worker;
use crate::cover::count::Store;
use crate::cover::engine::{Engine, EngineState, Statistics};
use crate::cover::model::testing::{random_matrix, seeded};
use crate::cover::model::{Matrix, OptionId, Subproblem};

fn levels() -> Vec<Level> {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    let mut levels = alloc::vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_avx2()
            .map(Level::Avx2)
            .into_iter()
            .chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels.dedup_by_key(|level| core::mem::discriminant(level));
    levels
}

/// The solutions within `nodes` in order, the work that they took, and whether they are all.
fn search(
    matrix: &Matrix,
    engine: Engine,
    level: Level,
    nodes: u64,
) -> (Vec<Vec<OptionId>>, Statistics, bool) {
    let mut worker = Worker {
        state: EngineState::on(level),
        ..Worker::default()
    };
    worker.state.load(matrix, engine, false);
    worker.dfs.start(&Subproblem::default());
    let (mut solutions, updates) = (Vec::new(), u64::MAX);
    loop {
        let pause = Statistics { nodes, updates };
        let event = worker.run(matrix, Store::default().own(), Goal::List, pause);
        let mut solution = Vec::new();
        if !worker.take_solution(&mut solution) {
            return (
                solutions,
                worker.state.statistics(),
                event == Event::Finished,
            );
        }
        solutions.push(solution);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_backend_takes_the_same_steps(seed: u64, items in 8..300_u32, options in 1..7000_usize) {
        let matrix = random_matrix(seed, items, options);
        for engine in [Engine::Auto, Engine::Links] {
            let plain = search(&matrix, engine, Level::baseline(), 500);
            for level in levels() {
                prop_assert_eq!(&search(&matrix, engine, level, 500), &plain);
            }
        }
    }

    #[test]
    fn engines_agree_past_the_reach_of_brute_force(seed: u64, items in 24..60_u32) {
        let matrix = random_matrix(seed, items, 90 + items as usize);
        let [auto, links] = [Engine::Auto, Engine::Links].map(|engine| {
            let (mut solutions, _, all) = search(&matrix, engine, Level::baseline(), 2_000_000);
            solutions.iter_mut().for_each(|solution| solution.sort_unstable());
            solutions.sort_unstable();
            (all, solutions)
        });
        prop_assert!(auto.0 && auto == links);
    }
}
