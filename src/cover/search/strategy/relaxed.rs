//! The strategy that asks the linear relaxation: branch and bound where nothing costs anything.
//!
//! Where there is simply not enough to go round, as in a rota that is short of staff or a board with
//! more black cells than white, every other strategy takes exponential time to see it, and this one
//! sees it at the root. Its dives also find first solutions of large rotas and schedules.

use alloc::vec::Vec;

use super::bounding::Bounding;
use super::found::{SolutionList, SolutionSet};
use super::turn::{Report, Resources, Turn};
use crate::Stop;
use crate::cover::engine::Relaxation;
use crate::cover::model::{IdVec, Matrix, Subproblem};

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
    resources: Resources,
}

impl Relaxed {
    pub fn new(matrix: &Matrix, root: &Subproblem, mut resources: Resources) -> Result<Self, Stop> {
        resources.memo_bytes = QUEUE_BYTES;
        resources.threads = 1;
        let costs = IdVec::filled(matrix.option_count(), 0);
        let (bounding, lp) = Bounding::new(matrix, costs, root)?;
        Ok(Self {
            lp,
            bounding,
            met: SolutionSet::default(),
            lost: 0,
            resources,
        })
    }

    /// Searches for one turn, and adds the new solutions that it meets to `found`.
    pub fn advance(&mut self, turn: Turn, found: &mut SolutionList) -> Report {
        let (turn, mut solutions) = (Turn { threads: 1, ..turn }, Vec::new());
        let Self { lp, bounding, .. } = self;
        if bounding.advance(lp, (0, 0), self.resources, turn, &mut solutions) == Err(Stop::Memory) {
            self.lost = (2 * self.lost).clamp(1 << 30, 1 << 50);
        }
        for mut solution in solutions {
            solution.sort_unstable();
            if self.met.insert(&solution) {
                found.push(|options| options.extend(solution));
            }
        }
        let mut work = bounding.work();
        // Its loops run through arrays, and take a third of the time that following links does.
        work.effort = work.effort / 3 + self.lost;
        Report {
            work,
            met: self.met.len() as u64,
            exhausted: bounding.bound() > 0,
            ..Report::default()
        }
    }
}
