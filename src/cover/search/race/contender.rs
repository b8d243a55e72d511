//! A strategy in the race: the role that it plays, and the record of how it has done.

use alloc::boxed::Box;

use super::policy::{Milestone, Record};
use crate::cover::count::Access;
use crate::cover::engine::{EngineKind, Learner, Setup, width};
use crate::cover::model::{Footprint, Matrix, Subproblem};
use crate::cover::search::strategy::{
    BranchOrder, Goal, Relaxed, Report, Resources, Restarts, SolutionList, Strategy, Tree, Turn,
};
use crate::cover::tuning::{Role, Tuning};
use crate::random::Random;

impl Role {
    /// The effort of setting it up on `matrix`.
    pub(super) fn loading_effort(self, matrix: &Matrix) -> u64 {
        let per_entry = match self {
            Self::Learning => 16,
            Self::Relaxed => 24,
            // Each entry adds a set of options to a set of clashes.
            Self::Consistent => 5 + matrix.option_count() as u64 / 512,
            _ => 5,
        };
        30_000 + per_entry * matrix.entries.len() as u64
    }

    /// Its strategy, as a rival of the tree `first`. `None` if the problem does not allow it, or if
    /// it is not worth its memory in a race that has so many `contenders`.
    pub(super) fn strategy(
        self,
        (first, contenders): (&Tree, usize),
        (matrix, roots): (&Matrix, &[Subproblem]),
        resources: Resources,
    ) -> Option<Strategy> {
        use EngineKind::{Bitsets, Consistent, Links};

        let Resources { seed, tuning, .. } = resources;
        // The memory of an entry, where the links take 1.
        let memory = match self {
            Self::Learning => 3,
            Self::Relaxed => 2,
            _ => 1,
        };
        Footprint::RIVAL.check(matrix).ok()?;
        let kind = match (self, first.setup().kind) {
            _ if (contenders + memory) * matrix.entries.len() > tuning.most_entries => return None,
            (Self::OtherEngine, _) if width(matrix) > tuning.most_bitset_width => return None,
            // These cannot go from one subproblem to the next.
            (Self::Learning | Self::Relaxed, _) if roots.len() != 1 => return None,
            (Self::Learning, _) => {
                // Its supports and groups can take as much again.
                Footprint::RIVAL.times(2).check(matrix).ok()?;
                let learner = Learner::new(matrix, &roots[0], seed, tuning).ok()?;
                return Some(Strategy::Learning(Box::new(learner)));
            }
            (Self::Relaxed, _) => {
                let relaxed = Relaxed::new(matrix, &roots[0], resources).ok()?;
                return Some(Strategy::Relaxed(Box::new(relaxed)));
            }
            (Self::Consistent, _) => {
                // Each item and each option has a set of options.
                let options = matrix.option_count();
                let sets = (matrix.items.len() + options).saturating_mul(options / 8 + 64);
                let is_plain = matrix.leading.is_none() && !matrix.has_multiplicities();
                let is_small = options <= tuning.most_consistent_options;
                let fits = || Footprint::RIVAL.check_with(matrix, sets).is_ok();
                (is_small && is_plain && fits()).then_some(Consistent)?
            }
            // Where consistency does not pay, as when solutions are plentiful, two plainer trees will.
            (Self::Steady | Self::OtherEngine, Consistent) => EngineKind::by_width(matrix, tuning),
            (Self::OtherEngine, Links) => Bitsets,
            (Self::OtherEngine, Bitsets) => Links,
            (_, kind) => kind,
        };
        let setup = Setup {
            kind,
            weighted: self != Self::Steady,
            swept: self == Self::Steady,
            ordered: false,
            tuning,
        };
        let mut tree = Tree::default();
        tree.load(matrix, setup, Some(first)).ok()?;
        // An engine that cannot take the matrix leaves it to a plainer one, which would be no new rival.
        (tree.setup() == setup).then(|| self.start(tree, (matrix, roots), resources))
    }

    /// Starts `tree`, which is loaded, in this role.
    pub(super) fn start(
        self,
        mut tree: Tree,
        (matrix, roots): (&Matrix, &[Subproblem]),
        resources: Resources,
    ) -> Strategy {
        // Look-ups cost every tree that makes them, and these are the trees that they repay.
        let has_memo = matches!(self, Self::Steady | Self::Weighted);
        tree.allow_memo(usize::from(has_memo) * resources.pending_bytes());
        let seed = resources.seed.unwrap_or(0);
        let order = match self {
            Self::Restarts => {
                let restarts = Restarts::new(&mut tree, matrix, roots, seed);
                return Strategy::Restarts(tree, restarts);
            }
            Self::Greedy => BranchOrder::Greedy(Random::new(seed), resources.tuning.greedy_noise),
            _ if resources.seed.is_some() => BranchOrder::Shuffled(Random::new(seed)),
            _ => BranchOrder::Given,
        };
        tree.start(roots, order);
        Strategy::Tree(tree)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Contender {
    pub strategy: Strategy,
    pub record: Record,
    /// Whether it has counted solutions without listing them.
    pub has_unlisted: bool,
}

impl Contender {
    pub fn new(role: Role, strategy: Strategy) -> Self {
        let report = strategy.tree().map(Tree::report).unwrap_or_default();
        Self {
            strategy,
            record: Record {
                role,
                report,
                milestones: Default::default(),
            },
            has_unlisted: false,
        }
    }

    /// [`Strategy::advance`], with the record kept up.
    pub fn advance(
        &mut self,
        turn: Turn,
        store: Access,
        found: &mut SolutionList,
        tuning: &Tuning,
    ) {
        let (record, is_tree) = (&mut self.record, self.strategy.tree().is_some());
        let report = self.strategy.advance(turn, store, found);
        let Report { met, work, .. } = report;
        self.has_unlisted |= is_tree && turn.goal != Goal::List && met > record.report.met;
        record.report = report;
        while work.effort >> record.milestones.len() >= tuning.first_milestone {
            let progress = self.strategy.tree().map_or(0.0, Tree::progress);
            record.milestones.push(Milestone { work, progress });
        }
    }
}
