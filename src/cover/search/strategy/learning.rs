//! The strategy that leaves the search to the clause-learning engine.

use alloc::vec::Vec;

use super::{Report, SolutionList, Strategy, Turn};
use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::{Learner, Position};
use crate::cover::model::{Matrix, Subproblem, reserve};

/// About the most memory that a learner starts with, for each entry and for each option.
const ENTRY_BYTES: usize = 32;
const OPTION_BYTES: usize = 256;

impl Learner {
    /// A learner takes its memory in many small pieces, and to be refused one would abort the
    /// program. So this first asks for as much in one piece, and gives it back.
    pub fn try_new(
        matrix: &Matrix,
        subproblem: &Subproblem,
        seed: Option<u64>,
    ) -> Result<Self, Stop> {
        let bytes = ENTRY_BYTES * matrix.entries.len() + OPTION_BYTES * matrix.option_count();
        reserve(core::hint::black_box(&mut Vec::<u8>::new()), bytes)?;
        Ok(Self::new(matrix, subproblem, seed))
    }
}

/// It meets the solutions one by one, so it lists them whatever the goal.
impl Strategy for Learner {
    fn advance(&mut self, turn: Turn, _: Access, found: &mut SolutionList) {
        if self.run(self.statistics.plus(turn.work)) == Position::Solved {
            found.push(|solution| self.take_solution(solution));
        }
    }

    fn report(&self) -> Report {
        Report {
            statistics: self.statistics,
            effort: self.statistics.updates,
            met: self.solutions,
            exhausted: self.exhausted,
        }
    }
}
