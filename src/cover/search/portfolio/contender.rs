//! A strategy in the race: the role that it plays, and the record of how it has done.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::{DENSE, EngineKind, Learner, Setup, width};
use crate::cover::model::{Footprint, Matrix, Subproblem};
use crate::cover::search::strategy::{
    BranchOrder, Goal, Relaxed, Report, Resources, Restarts, SolutionList, Strategy, Tree, Turn,
};
use crate::random::Random;

/// The effort at the first milestone. Each later one is at twice the effort of the one before.
const FIRST_MILESTONE: u64 = 1 << 17;

/// A way of searching. The first five are [`Tree`]s, each judged against `Weighted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Failure weights, on the engine that the problem's [`width`] suggests.
    Weighted,
    /// No weights, and the items in a sweep, so that equal subproblems branch alike and the memo finds them.
    Steady,
    /// Links for bitsets, bitsets for links, or either for domain consistency.
    OtherEngine,
    /// Chooses an item afresh after each option that it has tried.
    TwoWay,
    /// Tries the most promising options first.
    Greedy,
    /// See [`Restarts`].
    Restarts,
    /// See [`Learner`].
    Learning,
    /// See [`Relaxed`].
    Relaxed,
}

impl Role {
    pub const ALL: [Self; 8] = [
        Self::Weighted,
        Self::Steady,
        Self::OtherEngine,
        Self::TwoWay,
        Self::Greedy,
        Self::Restarts,
        Self::Learning,
        Self::Relaxed,
    ];

    /// A tree loaded for this role, as a rival of `first`. `None` if its engine cannot take `matrix`.
    fn tree(self, first: &Tree, matrix: &Matrix) -> Option<Tree> {
        let setup = Setup {
            kind: self.engine(first.state().setup().kind, matrix),
            weighted: self != Self::Steady,
            two_way: self == Self::TwoWay,
            swept: self == Self::Steady,
            ordered: false,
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
    fn engine(self, first: EngineKind, matrix: &Matrix) -> EngineKind {
        use EngineKind::{Bitsets, Consistent, Links};

        match (self, first) {
            // Where consistency does not pay, as when solutions are plentiful, two plainer trees will.
            (Self::Steady | Self::OtherEngine, Consistent) => EngineKind::by_width(matrix),
            (Self::OtherEngine, Links) => Bitsets,
            (Self::OtherEngine, Bitsets) => Links,
            // On a close call the links find first solutions sooner: their weights are sharper.
            (Self::Greedy | Self::Restarts, Bitsets) if width(matrix) >= DENSE / 2.0 => Links,
            _ => first,
        }
    }

    fn branch_order(self, seed: Option<u64>) -> BranchOrder {
        match self {
            Self::Greedy => BranchOrder::Greedy {
                random: Random::new(seed.unwrap_or(0)),
                noise: 0.01,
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

/// Where a tree stood when its effort passed a power of two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Milestone {
    pub report: Report,
    pub progress: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Contender {
    pub role: Role,
    strategy: AnyStrategy,
    /// As of its latest turn.
    pub report: Report,
    /// One for each doubling of its effort.
    pub milestones: Vec<Milestone>,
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
            role,
            strategy,
            report: Report::default(),
            milestones: Vec::new(),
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
        self.role = match setup.weighted {
            true => Role::Weighted,
            false => Role::Steady,
        };
        self.report = tree.report();
        self.milestones.clear();
        self.has_unlisted = false;
        Ok(())
    }

    /// A contender in `role` for the same race as the tree `first`, if the problem and memory allow.
    pub fn rival(role: Role, first: &Tree, matrix: &Matrix, roots: &[Subproblem]) -> Option<Self> {
        Footprint::RIVAL.check(matrix).ok()?;
        let strategy = match (role, roots) {
            (Role::Learning, [root]) => {
                AnyStrategy::Learning(Box::new(Learner::new(matrix, root, first.seed)))
            }
            (Role::Relaxed, [root]) => {
                AnyStrategy::Relaxed(Box::new(Relaxed::new(matrix, root).ok()?))
            }
            // These cannot go from one subproblem to the next.
            (Role::Learning | Role::Relaxed, _) => return None,
            (Role::Restarts, _) => {
                AnyStrategy::Restarts(Restarts::new(role.tree(first, matrix)?, matrix, roots))
            }
            _ => {
                let mut tree = role.tree(first, matrix)?;
                tree.start(roots, role.branch_order(first.seed));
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

    /// Whether it is a tree that keeps domain consistency.
    pub fn is_consistent(&self) -> bool {
        let kind = self.tree().map(|tree| tree.state().setup().kind);
        kind == Some(EngineKind::Consistent)
    }

    pub fn learner(&self) -> Option<&Learner> {
        match &self.strategy {
            AnyStrategy::Learning(learner) => Some(learner),
            _ => None,
        }
    }

    /// [`Strategy::advance`], with the record kept up.
    pub fn advance(&mut self, turn: Turn, store: Access, found: &mut SolutionList) {
        let before = self.report.met;
        let counting = turn.goal != Goal::List && self.tree().is_some();
        let strategy: &mut dyn Strategy = match &mut self.strategy {
            AnyStrategy::Tree(tree) => tree,
            AnyStrategy::Restarts(restarts) => restarts,
            AnyStrategy::Learning(learner) => &mut **learner,
            AnyStrategy::Relaxed(relaxed) => &mut **relaxed,
        };
        strategy.advance(turn, store, found);
        self.report = strategy.report();
        while self.report.effort >> self.milestones.len() >= FIRST_MILESTONE {
            self.milestones.push(Milestone {
                report: self.report,
                progress: self.tree().map_or(0.0, Tree::progress),
            });
        }
        self.has_unlisted |= counting && self.report.met > before;
    }
}
