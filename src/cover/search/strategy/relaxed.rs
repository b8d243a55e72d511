//! The strategy that asks the linear relaxation: branch and bound where nothing costs anything.
//!
//! Where there is simply not enough to go round, as in a rota that is short of staff or a board with
//! more black cells than white, every other strategy takes exponential time to see it, and this one
//! sees it at the root. Its dives also find first solutions of large rotas and schedules.

use alloc::vec::Vec;

use super::{Bounding, Report, Resources, SolutionList, SolutionSet, Strategy, Turn};
use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::Relaxation;
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::tuning::Tuning;

/// The memory for its open nodes.
const QUEUE_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Relaxed {
    lp: Relaxation,
    bounding: Bounding,
    /// It can meet a solution more than once.
    met: SolutionSet,
    /// The effort that it is charged for turns that were refused memory, so that it gets few more.
    lost: u64,
    tuning: &'static Tuning,
}

impl Relaxed {
    pub fn new(
        matrix: &Matrix,
        subproblem: &Subproblem,
        tuning: &'static Tuning,
    ) -> Result<Self, Stop> {
        let costs = matrix.options().map(|_| 0).collect();
        let (bounding, lp) = Bounding::new(matrix, costs, subproblem)?;
        Ok(Self {
            lp,
            bounding,
            met: SolutionSet::default(),
            lost: 0,
            tuning,
        })
    }
}

/// It meets the solutions one by one, so it lists them whatever the goal.
impl Strategy for Relaxed {
    fn advance(&mut self, turn: Turn, _: Access, found: &mut SolutionList) {
        let resources = Resources {
            memo_bytes: QUEUE_BYTES,
            tuning: self.tuning,
            ..Resources::default()
        };
        let (turn, mut solutions) = (Turn { threads: 1, ..turn }, Vec::new());
        let outcome =
            (self.bounding).advance(&mut self.lp, (0, 0), resources, turn, &mut solutions);
        if outcome == Err(Stop::Memory) {
            self.lost = self.lost.saturating_mul(2).max(1 << 30);
        }
        for mut solution in solutions {
            solution.sort_unstable();
            if self.met.insert(&solution) {
                found.push(|options| options.extend(solution));
            }
        }
    }

    fn report(&self) -> Report {
        let work = self.bounding.work();
        Report {
            statistics: work.statistics,
            // Its loops run through arrays, and take a third of the time that following links does.
            effort: work.effort / 3 + self.lost.min(1 << 50),
            met: self.met.len() as u64,
            exhausted: self.bounding.bound() > 0,
            ..Report::default()
        }
    }
}
