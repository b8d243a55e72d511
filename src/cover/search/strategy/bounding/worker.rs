//! One thread's share of branch and bound.
//!
//! ```text
//! take the open node with the least bound
//! solve its relaxation, and drop the node if that is dearer than the cutoff
//! fix the options whose reduced cost alone would take it past the cutoff
//! if the relaxation is whole: that is a solution
//! open one node that takes some fractional option, and one that leaves it out
//! ```
//!
//! Now and then it *dives*: it takes the likeliest options, round after round, in search of a good
//! solution, and then forgets those nodes.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::context::{Context, WHOLE};
use super::nodes::{Decision, Node, Queue};
use super::pseudocosts::Pseudocosts;
use crate::cover::engine::{
    Outcome, PricedNode, Relaxation, Simplex, SolvedNode, Statistics, ascending,
};
use crate::cover::model::{Coverage, IdSet, OptionId};
use crate::cover::search::strategy::turn::{Turn, Work};
use crate::random::Random;

/// About the effort of one step in a small problem.
const STEP: u64 = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Worker {
    pub open: Queue,
    /// The children of the latest nodes, which may go before those in the queue, the last first.
    /// In a dive they are the dive's own, and are dropped at its end.
    next: Vec<Node>,
    /// The node whose relaxation is being solved, and what is known of it.
    pub current: Option<(Node, SolvedNode)>,
    /// The effort at which that relaxation is given up.
    stall: u64,
    /// The parent whose basis the simplex method holds.
    warm: Option<Arc<SolvedNode>>,
    /// In a dive, the dead ends that it may yet meet.
    dive: Option<usize>,
    dive_effort: u64,
    pub simplex: Simplex,
    pseudocosts: Pseudocosts,
    coverage: Coverage,
    nodes: u64,
    /// The root, from when it is solved until it is taken.
    pub priced_root: Option<PricedNode>,
    /// Whether it leaves the root unbranched, to be tightened.
    pub stops_at_root: bool,
    /// The options that are not zero in the last relaxation that it solved, dives aside.
    pub fractions: Vec<(OptionId, f64)>,
    /// Its effort at that time.
    pub fractions_at: u64,
    /// A solution, from when it is met until the turn ends.
    found: Option<Vec<OptionId>>,
}

impl Worker {
    /// Forgets its nodes, and turns to `root` if it is given one.
    pub fn start_over(&mut self, root: Option<&Arc<SolvedNode>>, stops_at_root: bool) {
        self.next = Vec::from_iter(root.map(|root| Node::new(root, None)));
        (self.open, self.current, self.warm, self.dive) = Default::default();
        self.stops_at_root = stops_at_root;
    }

    /// The least that a solution in its share can cost, in fixed point, if it has not been seen.
    pub fn bound(&self) -> i128 {
        let current = self.current.iter().map(|(_, current)| current.bound);
        let near = current.chain(self.next.iter().map(|node| node.parent.bound));
        let bounds = near.filter(|_| self.dive.is_none());
        bounds.fold(self.open.least_bound().unwrap_or(i128::MAX), i128::min)
    }

    pub fn work(&self) -> Work {
        let (nodes, updates) = (self.nodes + self.simplex.pivots, self.simplex.effort);
        Work::of_updates(Statistics { nodes, updates })
    }

    /// Searches for one turn, or until it has solved the root or met a solution.
    pub fn advance(&mut self, context: Context, turn: Turn) -> Option<Vec<OptionId>> {
        let effort = (turn.work.updates * turn.slices as u64).min(turn.steps.saturating_mul(STEP));
        let pause = self.simplex.effort + effort;
        while self.simplex.effort < pause && self.found.is_none() && self.priced_root.is_none() {
            let (before, is_diving) = (self.simplex.effort, self.dive.is_some());
            if self.current.is_none() {
                let node = self.next_node(context)?;
                self.current = self.enter(context, &node).map(|own| (node, own));
            } else if self.simplex.run(context.rough_cutoff(), pause) != Outcome::Paused
                || self.simplex.effort >= self.stall
            {
                self.finish(context);
            }
            self.dive_effort += u64::from(is_diving) * (self.simplex.effort - before);
        }
        self.found.take()
    }

    /// Whether the simplex method holds the basis of the parent of `node`.
    fn is_warm(&self, node: &Node) -> bool {
        self.warm.iter().any(|warm| Arc::ptr_eq(warm, &node.parent))
    }

    fn is_short_of_memory(&self, context: Context) -> bool {
        self.open.bytes > context.resources.memo_bytes / context.resources.threads
    }

    /// The latest child while a dive or a plunge goes on, and otherwise the node with the least bound.
    fn next_node(&mut self, context: Context) -> Option<Node> {
        self.next.retain(|node| node.parent.bound <= context.cutoff);
        if let Some(node) = self.next.last() {
            let (is_child, bound) = (self.is_warm(node), node.parent.bound);
            let least = self.open.least_bound().unwrap_or(bound);
            let reach = (context.cutoff - least) / context.resources.tuning.plunge_ratio;
            self.dive = (self.dive).map(|left| left.saturating_sub(usize::from(!is_child)));
            let stays = match self.dive {
                Some(failures) => failures > 0,
                // Depth first, the queue does not grow.
                None => self.is_short_of_memory(context) || is_child && bound - least <= reach,
            };
            if stays {
                // A dive never goes back further than its failures allow.
                let kept = self.dive.map_or(usize::MAX, |failures| failures + 1);
                self.next.drain(..self.next.len().saturating_sub(kept));
                return self.next.pop();
            }
        }
        if self.dive.take().is_some() {
            self.next.clear();
        }
        self.next.drain(..).for_each(|node| self.open.push(node));
        (self.open.least_bound()? <= context.cutoff).then(|| self.open.pop())?
    }

    /// Sets the simplex method to work on `node`, and gives its subproblem. `None` if its options clash.
    fn enter(&mut self, context: Context, node: &Node) -> Option<SolvedNode> {
        let (Context { matrix, lp, .. }, is_warm) = (context, self.is_warm(node));
        let mut own = SolvedNode::clone(&node.parent);
        self.warm = None;
        self.nodes += 1;
        // The effort of finding which options are free.
        self.simplex.effort += (100 + matrix.items.len() + 8 * own.free.len()) as u64;
        if let Some(made) = &node.decision {
            let decided: IdSet<_> = made.copies.iter().copied().chain([made.option]).collect();
            own.free.retain(|&other| !decided.contains(other));
            if made.take {
                own.taken.extend(made.copies.iter().chain([&made.option]));
            } else if !context.is_own(made.option) {
                // To leave a colour out is to leave out the options that give it.
                let colour = matrix.option(made.option)[0];
                (own.free).retain(|&other| !matrix.option(other).contains(&colour));
            }
        }
        self.coverage.start(matrix, &own.taken).then_some(())?;
        (own.free).retain(|&option| self.coverage.fits(matrix, option));
        self.simplex.enter(lp, &own, is_warm);
        // The method can go round in circles, so it gets some fifty full pivots for each row. To
        // branch without its advice is slower, but as sound.
        let size = (lp.columns.values.len() + lp.rows.len() + 100) as u64;
        self.stall = self.simplex.effort + size * (100 + 50 * lp.rows.len() as u64);
        Some(own)
    }

    /// Drops the current node or branches on it.
    fn finish(&mut self, context: Context) -> Option<()> {
        let (tuning, (node, current)) = (context.resources.tuning, self.current.take()?);
        let priced = self.simplex.price(context.lp, current);
        if priced.node.bound > context.cutoff {
            return None;
        }
        let mut solved = priced.narrowed(context.cutoff);
        if self.dive.is_none() {
            let options = solved.taken.iter().chain(&solved.free);
            let values = options.map(|&option| (option, self.simplex.value(option)));
            self.fractions_at = self.simplex.effort;
            self.fractions = values.filter(|&(_, value)| value > WHOLE).collect();
        }
        if let Some(made) = &node.decision {
            let rise = solved.objective - node.parent.objective;
            (self.pseudocosts).record(made.option, made.value, made.take, rise);
        }
        let is_root = Arc::ptr_eq(&node.parent, context.root);
        self.priced_root = is_root.then_some(priced);
        if self.stops_at_root {
            self.next.push(Node::new(&Arc::new(solved), None));
            return None;
        }
        // A node with no decision, but for the root, is one that a dive has just come back from.
        if (is_root || node.decision.is_some())
            && self.dive.is_none()
            && self.dive_effort * tuning.dive_ratio < context.effort.max(self.simplex.effort)
            && !self.is_short_of_memory(context)
        {
            self.next.push(Node::new(&Arc::new(solved.clone()), None));
            self.next.drain(..).for_each(|node| self.open.push(node));
            self.dive = Some(tuning.dive_failures);
        }

        let fractional = self.fractional(&solved);
        let option = match self.dive {
            _ if !fractional.iter().any(|&it| context.is_own(it)) => self.round(context, &solved),
            Some(_) => self.take_likeliest(context, &mut solved),
            None => (self.pseudocosts).choose(context, &mut self.simplex, &fractional),
        };
        self.branch(context.lp, Arc::new(solved), option?);
        Some(())
    }

    /// The free options of `node` that the simplex method takes only in part.
    fn fractional(&self, node: &SolvedNode) -> Vec<OptionId> {
        let is_part = |&own: &OptionId| (WHOLE..1.0 - WHOLE).contains(&self.simplex.value(own));
        node.free.iter().copied().filter(is_part).collect()
    }

    /// Opens the two children of `parent`. The one that takes `option` is next.
    fn branch(&mut self, lp: &Relaxation, parent: Arc<SolvedNode>, option: OptionId) {
        let mut copies = [Vec::new(), Vec::new()];
        let original = |option: OptionId| lp.originals.get(option.index());
        let others = original(option).map_or(&[][..], |_| &parent.free).iter();
        for &copy in others.filter(|&&own| own != option && original(own) == original(option)) {
            copies[usize::from(self.simplex.value(copy) > 0.5)].push(copy);
        }
        let value = self.simplex.value(option);
        for (take, copies) in [false, true].into_iter().zip(copies) {
            let decision = Decision {
                option,
                take,
                value,
                copies,
            };
            self.next.push(Node::new(&parent, Some(decision)));
        }
        self.warm = Some(parent);
    }

    /// One round of a dive: takes some of the fractional options, and gives one more to branch on.
    fn take_likeliest(&mut self, context: Context, node: &mut SolvedNode) -> Option<OptionId> {
        let (tuning, simplex) = (context.resources.tuning, &self.simplex);
        let mut random = Random::new(simplex.effort);
        let mut noise = || f64::from(tuning.dive_noise * random.fraction());
        let mut ranked = ascending(&self.fractional(node), |&it| simplex.value(it) + noise());
        let (likeliest, mut taken) = (ranked.pop()?, IdSet::default());
        self.coverage.add(context.matrix, likeliest);
        for &option in ranked.iter().rev().take(ranked.len() / tuning.dive_stride) {
            if simplex.value(option) > tuning.dive_fraction
                && self.coverage.add(context.matrix, option)
            {
                taken.insert(option);
            }
        }
        (node.taken).extend(node.free.extract_if(.., |option| taken.contains(*option)));
        Some(likeliest)
    }

    /// Rounds a relaxation that is whole, and notes the solution if that gives one. Even then the search goes
    /// on, as the next cheapest may be wanted too, so this gives an option to branch on.
    fn round(&mut self, context: Context, node: &SolvedNode) -> Option<OptionId> {
        let (matrix, is_own) = (context.matrix, |option: &OptionId| context.is_own(*option));
        self.coverage.start(matrix, &node.taken).then_some(())?;
        let (mut free, mut ones) = (node.free.iter().copied().filter(is_own), Vec::new());
        for option in free.clone().filter(|&own| self.simplex.value(own) > 0.5) {
            // The relaxation may lack the links that keep colours apart.
            if !self.coverage.add(matrix, option) {
                return Some(option);
            }
            ones.push(option);
        }
        let option = ones.first().copied().or_else(|| free.next());
        ones.extend(node.taken.iter().copied().filter(is_own));
        self.found = self.coverage.is_solution(matrix).then_some(ones);
        option
    }
}
