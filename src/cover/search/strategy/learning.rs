//! The strategy that leaves the search to the clause-learning engine.

use super::{Report, SolutionList, Strategy, Turn};
use crate::cover::count::Access;
use crate::cover::engine::{Learner, Position};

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
            literals_per_decision: self.literals_per_decision(),
            glue: self.glue(),
            ..Report::default()
        }
    }
}
