//! A strategy in the race: the role that it plays, and the record of how it has done.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::policy::{Milestone, Record};
use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::{EngineKind, Learner, Setup, width};
use crate::cover::model::{Footprint, Matrix, Subproblem};
use crate::cover::search::strategy::{
    BranchOrder, Goal, Relaxed, Report, Resources, Restarts, SolutionList, Strategy, Tree, Turn,
};
use crate::cover::search::summary::Algorithm;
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

    /// Whether it is worth its memory on `matrix`, in a race that has so many `contenders`.
    pub(super) fn may_join(self, contenders: usize, matrix: &Matrix, tuning: &Tuning) -> bool {
        // The memory of an entry, where the links take 1.
        let memory = match self {
            Self::Learning => 3,
            Self::Relaxed => 2,
            _ => 1,
        };
        let is_too_large = match self {
            Self::OtherEngine => width(matrix) > tuning.most_bitset_width,
            Self::Consistent => matrix.option_count() > tuning.most_consistent_options,
            _ => false,
        };
        !is_too_large && (contenders + memory) * matrix.entries.len() <= tuning.most_entries
    }

    /// The role of the tree that starts a race with `setup`.
    pub(super) fn of_first(setup: Setup) -> Self {
        if setup.weighted {
            Self::Weighted
        } else {
            Self::Steady
        }
    }

    /// A tree loaded for this role, as a rival of `first`. `None` if its engine cannot take `matrix`.
    fn tree(self, first: &Tree, matrix: &Matrix) -> Option<Tree> {
        let setup = Setup {
            kind: self.engine(first.state().setup().kind, matrix, first.tuning()),
            weighted: self != Self::Steady,
            swept: self == Self::Steady,
            ordered: false,
            tuning: first.tuning(),
        };
        let mut tree = Tree {
            seed: first.seed,
            ..Tree::default()
        };
        // Look-ups cost every tree that makes them, and these are the trees that they repay.
        if matches!(self, Self::Steady | Self::Weighted) {
            tree.pending_bytes = first.pending_bytes;
        }
        tree.load(matrix, setup, Some(first.state())).ok()?;
        (tree.state().setup() == setup).then_some(tree)
    }

    /// Its engine, where the first contender has `first`.
    fn engine(self, first: EngineKind, matrix: &Matrix, tuning: &Tuning) -> EngineKind {
        use EngineKind::{Bitsets, Consistent, Links};

        match (self, first) {
            (Self::Consistent, _) => Consistent,
            // Where consistency does not pay, as when solutions are plentiful, two plainer trees will.
            (Self::Steady | Self::OtherEngine, Consistent) => EngineKind::by_width(matrix, tuning),
            (Self::OtherEngine, Links) => Bitsets,
            (Self::OtherEngine, Bitsets) => Links,
            _ => first,
        }
    }

    fn branch_order(self, first: &Tree) -> BranchOrder {
        match self {
            Self::Greedy => BranchOrder::Greedy {
                random: Random::new(first.seed.unwrap_or(0)),
                noise: first.tuning().greedy_noise,
            },
            _ => BranchOrder::Given,
        }
    }
}

#[derive(Clone, Debug)]
enum AnyStrategy {
    Tree(Tree),
    Restarts(Restarts),
    Learning(Box<Learner>),
    Relaxed(Box<Relaxed>),
}

#[derive(Clone, Debug)]
pub(crate) struct Contender {
    strategy: AnyStrategy,
    pub record: Record,
    /// Whether it has counted solutions without listing them.
    pub has_unlisted: bool,
}

impl Default for Contender {
    fn default() -> Self {
        Self::of(Role::Steady, AnyStrategy::Tree(Tree::default()))
    }
}

impl Contender {
    fn of(role: Role, strategy: AnyStrategy) -> Self {
        Self {
            strategy,
            record: Record {
                role,
                report: Report::default(),
                milestones: Vec::new(),
            },
            has_unlisted: false,
        }
    }

    /// Becomes the first contender of a new race, in the memory that it has.
    pub fn start(
        &mut self,
        matrix: &Matrix,
        roots: &[Subproblem],
        setup: Setup,
        resources: Resources,
    ) -> Result<(), Stop> {
        let AnyStrategy::Tree(tree) = &mut self.strategy else {
            *self = Self::default();
            return self.start(matrix, roots, setup, resources);
        };
        tree.load(matrix, setup, None)?;
        (tree.pending_bytes, tree.seed) = (resources.pending_bytes(), resources.seed);
        tree.start(roots, BranchOrder::Given);
        self.record.role = Role::of_first(setup);
        self.record.report = tree.report();
        self.record.milestones.clear();
        self.has_unlisted = false;
        Ok(())
    }

    /// A contender in `role` for the same race as the tree `first`, if the problem and memory allow.
    pub fn rival(role: Role, first: &Tree, matrix: &Matrix, roots: &[Subproblem]) -> Option<Self> {
        let options = matrix.option_count();
        let room = match role {
            // Its supports and groups can take as much again.
            Role::Learning => Footprint::RIVAL.times(2).check(matrix),
            Role::Consistent if matrix.leading.is_some() || matrix.has_multiplicities() => {
                return None;
            }
            // Each item and each option has a set of options.
            Role::Consistent => Footprint::RIVAL.check_with(
                matrix,
                (matrix.items.len() + options).saturating_mul(options / 8 + 64),
            ),
            _ => Footprint::RIVAL.check(matrix),
        };
        room.ok()?;
        let strategy = match (role, roots) {
            (Role::Learning, [root]) => AnyStrategy::Learning(Box::new(
                Learner::new(matrix, root, first.seed, first.tuning()).ok()?,
            )),
            (Role::Relaxed, [root]) => {
                AnyStrategy::Relaxed(Box::new(Relaxed::new(matrix, root, first.tuning()).ok()?))
            }
            // These cannot go from one subproblem to the next.
            (Role::Learning | Role::Relaxed, _) => return None,
            (Role::Restarts, _) => {
                AnyStrategy::Restarts(Restarts::new(role.tree(first, matrix)?, matrix, roots))
            }
            _ => {
                let mut tree = role.tree(first, matrix)?;
                tree.start(roots, role.branch_order(first));
                AnyStrategy::Tree(tree)
            }
        };
        Some(Self::of(role, strategy))
    }

    /// Its tree, if it goes through one once, and so can be left to finish the search alone.
    pub fn tree(&self) -> Option<&Tree> {
        match &self.strategy {
            AnyStrategy::Tree(tree) => Some(tree),
            AnyStrategy::Restarts(restarts) => restarts.is_settled().then_some(&restarts.tree),
            _ => None,
        }
    }

    pub fn algorithm(&self) -> Algorithm {
        match &self.strategy {
            AnyStrategy::Learning(_) => Algorithm::ClauseLearning,
            AnyStrategy::Relaxed(_) => Algorithm::BranchAndBound,
            AnyStrategy::Tree(tree) | AnyStrategy::Restarts(Restarts { tree, .. }) => {
                match tree.state().setup().kind {
                    EngineKind::Links => Algorithm::DancingLinks,
                    EngineKind::Bitsets => Algorithm::Bitsets,
                    EngineKind::Consistent => Algorithm::DomainConsistency,
                }
            }
        }
    }

    pub fn tree_mut(&mut self) -> Option<&mut Tree> {
        match &mut self.strategy {
            AnyStrategy::Tree(tree) | AnyStrategy::Restarts(Restarts { tree, .. }) => Some(tree),
            _ => None,
        }
    }

    /// Gives its tree the use of the memo, as it is to finish the search alone.
    pub fn promote(&mut self, pending_bytes: usize) {
        if let Some(tree) = self.tree_mut() {
            tree.pending_bytes = pending_bytes;
            for worker in &mut tree.workers {
                worker.memo.allow(pending_bytes);
            }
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
        let before = self.record.report.met;
        let counting = turn.goal != Goal::List && self.tree().is_some();
        let strategy: &mut dyn Strategy = match &mut self.strategy {
            AnyStrategy::Tree(tree) => tree,
            AnyStrategy::Restarts(restarts) => restarts,
            AnyStrategy::Learning(learner) => &mut **learner,
            AnyStrategy::Relaxed(relaxed) => &mut **relaxed,
        };
        strategy.advance(turn, store, found);
        self.record.report = strategy.report();
        while self.record.report.effort >> self.record.milestones.len() >= tuning.first_milestone {
            self.record.milestones.push(Milestone {
                report: self.record.report,
                progress: strategy.progress(),
            });
        }
        self.has_unlisted |= counting && self.record.report.met > before;
    }
}
