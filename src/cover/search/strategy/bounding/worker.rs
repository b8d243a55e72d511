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

use super::nodes::{Decision, Node, PricedNode, Queue, SolvedNode};
use super::pseudocosts::Pseudocosts;
use super::{Context, WHOLE, descending};
use crate::Stop;
use crate::cover::engine::{Outcome, Prices, Relaxation, Simplex, Statistics};
use crate::cover::model::{Coverage, IdSet, OptionId};
use crate::cover::search::strategy::{Turn, Work};
use crate::random::Random;

/// About the effort of one step in a small problem.
const STEP: u64 = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Worker {
    open: Queue,
    /// The children of the latest nodes, which may go before those in the queue, the last first.
    /// In a dive they are the dive's own, and are dropped at its end.
    next: Vec<Node>,
    /// The node whose relaxation is being solved, and what is known of it.
    node: Option<Node>,
    current: SolvedNode,
    /// The effort at which that relaxation is given up.
    stall: u64,
    /// The parent whose basis the simplex method holds.
    warm: Option<Arc<SolvedNode>>,
    /// In a dive, the dead ends that it may yet meet.
    dive: Option<u32>,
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
    pub has_new_fractions: bool,
}

impl Worker {
    /// Forgets its nodes, and turns to `root` if it is given one.
    pub fn start_over(&mut self, root: Option<&Arc<SolvedNode>>, stops_at_root: bool) {
        (self.open, self.next) = (Queue::default(), Vec::from_iter(root.map(Node::whole)));
        (self.node, self.warm, self.dive) = (None, None, None);
        self.stops_at_root = stops_at_root;
    }

    /// The least that a solution in its share can cost, in fixed point, if it has not been seen.
    pub fn bound(&self) -> i128 {
        let current = self.node.iter().map(|_| self.current.bound);
        let near = current.chain(self.next.iter().map(|node| node.parent.bound));
        let bounds = near.filter(|_| self.dive.is_none());
        bounds.fold(self.open.least_bound().unwrap_or(i128::MAX), i128::min)
    }

    /// Raises the bound to what the unfinished relaxation has proved.
    pub fn tighten_bound(&mut self, lp: &Relaxation) {
        if self.node.is_some() {
            self.price(lp);
        }
    }

    pub fn work(&self) -> Work {
        let (nodes, updates) = (self.nodes + self.simplex.pivots, self.simplex.effort);
        Work {
            statistics: Statistics { nodes, updates },
            effort: updates,
        }
    }

    /// The memory that its open nodes hold.
    pub fn queued_bytes(&self) -> usize {
        self.open.bytes
    }

    /// Gives `other` every second of its most promising nodes.
    pub fn share_with(&mut self, other: &mut Self) {
        let best: Vec<_> = core::iter::from_fn(|| self.open.pop()).take(16).collect();
        for (nth, node) in best.into_iter().enumerate() {
            [&mut self.open, &mut other.open][nth % 2].push(node);
        }
    }

    /// Searches for one turn, or until it has solved the root or met a solution.
    pub fn advance(&mut self, context: Context, turn: Turn) -> Result<Option<Vec<OptionId>>, Stop> {
        let effort = (turn.work.updates * turn.slices as u64).min(turn.steps.saturating_mul(STEP));
        let (pause, mut solution) = (self.simplex.effort + effort, None);
        while self.simplex.effort < pause && solution.is_none() && self.priced_root.is_none() {
            let (before, is_diving) = (self.simplex.effort, self.dive.is_some());
            if self.node.is_some() {
                let outcome = self.simplex.run(context.rough_cutoff(), pause);
                if outcome != Outcome::Paused || self.simplex.effort >= self.stall {
                    solution = self.finish(context);
                }
            } else if let Some(node) = self.next_node(context) {
                // A node that cannot be entered stays open, or the bound would pass over it.
                let entered = self.enter(context, &node);
                self.next.extend(entered.is_err().then(|| node.clone()));
                self.node = entered?.then_some(node);
            } else {
                break;
            }
            self.dive_effort += u64::from(is_diving) * (self.simplex.effort - before);
        }
        Ok(solution)
    }

    /// Whether the simplex method holds the basis of the parent of `node`.
    fn is_warm(&self, node: &Node) -> bool {
        self.warm.iter().any(|warm| Arc::ptr_eq(warm, &node.parent))
    }

    fn is_short_of_memory(&self, context: Context) -> bool {
        self.open.bytes > context.resources.memo_bytes / context.resources.threads
    }

    fn is_dive_due(&self, context: Context) -> bool {
        self.dive.is_none()
            && self.dive_effort * context.resources.tuning.dive_ratio
                < context.effort.max(self.simplex.effort)
            && !self.is_short_of_memory(context)
    }

    /// The latest child while a dive or a plunge goes on, and otherwise the node with the least bound.
    fn next_node(&mut self, context: Context) -> Option<Node> {
        self.next.retain(|node| node.parent.bound <= context.cutoff);
        if let Some(failures) = self.dive {
            // A dive never goes back further than this.
            self.next
                .drain(..self.next.len().saturating_sub(failures as usize + 1));
        }
        let is_short_of_memory = self.is_short_of_memory(context);
        if let Some(node) = self.next.last() {
            let least = self.open.least_bound().unwrap_or(node.parent.bound);
            let is_child = self.is_warm(node);
            let stays = match &mut self.dive {
                Some(failures) => {
                    *failures = failures.saturating_sub(u32::from(!is_child));
                    *failures > 0
                }
                // Depth first, the queue does not grow.
                None if is_short_of_memory => true,
                None => {
                    is_child
                        && node.parent.bound - least
                            <= (context.cutoff - least) / context.resources.tuning.plunge_ratio
                }
            };
            if stays {
                return self.next.pop();
            }
        }
        if self.dive.take().is_some() {
            self.next.clear();
        }
        self.next.drain(..).for_each(|node| self.open.push(node));
        (self.open.least_bound()? <= context.cutoff).then(|| self.open.pop())?
    }

    /// Sets the simplex method to work on `node`. False if its options clash.
    fn enter(&mut self, context: Context, node: &Node) -> Result<bool, Stop> {
        let (Context { matrix, lp, .. }, parent) = (context, &node.parent);
        let basis = (!self.is_warm(node)).then_some(&parent.basis[..]);
        let (SolvedNode { taken, free, .. }, decision) = (&mut self.current, node.decision);
        self.warm = None;
        self.nodes += 1;
        // The effort of finding which options are free.
        self.simplex.effort += (100 + matrix.items.len() + 8 * parent.free.len()) as u64;
        taken.clone_from(&parent.taken);
        let mut decided = Vec::new();
        if let Some(made) = decision {
            decided.extend(copies(lp, parent, made.option));
            if made.take {
                decided.truncate(made.whole_copies);
                decided.push(made.option);
                taken.extend(&decided);
            } else {
                decided.drain(..made.whole_copies);
                decided.push(made.option);
            }
        }
        if !self.coverage.start(matrix, taken) {
            return Ok(false);
        }
        free.clear();
        // To leave a colour out is to leave out the options that give it.
        let banned = decision.filter(|made| !made.take && !context.is_own(made.option));
        let banned = banned.map(|made| matrix.option(made.option)[0]);
        free.extend(parent.free.iter().filter(|&&option| {
            !decided.contains(&option)
                && self.coverage.fits(matrix, option)
                && banned.is_none_or(|colour| !matrix.option(option).contains(&colour))
        }));
        self.simplex.restrict(lp, taken, free, basis)?;
        // The method can go round in circles, so it gets some fifty full pivots for each row. To
        // branch without its advice is slower, but as sound.
        let size = (lp.columns.terms.len() + lp.rows.len() + 100) as u64;
        self.stall = self.simplex.effort + size * (100 + 50 * lp.rows.len() as u64);
        self.current.bound = parent.bound;
        Ok(true)
    }

    /// Raises the bound of the current node by the prices so far, and gives them with their own bound and
    /// the reduced costs.
    fn price(&mut self, lp: &Relaxation) -> (Prices, i128, Vec<i128>) {
        let (prices, current) = (self.simplex.prices(lp), &mut self.current);
        let mut reduced_costs = Vec::new();
        let bound = lp.bound(&prices, &current.taken, &current.free, &mut reduced_costs);
        current.bound = current.bound.max(bound);
        (prices, bound, reduced_costs)
    }

    /// Drops the current node or branches on it, and gives the solution that it has shown, if any.
    fn finish(&mut self, context: Context) -> Option<Vec<OptionId>> {
        let (node, (prices, bound, reduced_costs)) = (self.node.take()?, self.price(context.lp));
        if self.current.bound > context.cutoff {
            return None;
        }
        (self.current.objective, self.current.basis) =
            (self.simplex.objective(), self.simplex.basis());
        let priced = PricedNode {
            node: core::mem::take(&mut self.current),
            prices,
            bound,
            reduced_costs,
        };
        let mut solved = priced.narrowed(context.cutoff);
        if self.dive.is_none() {
            let options = solved.taken.iter().chain(&solved.free);
            self.has_new_fractions = true;
            self.fractions.clear();
            self.fractions.extend(
                options
                    .map(|&option| (option, self.simplex.value(option)))
                    .filter(|own| own.1 > WHOLE),
            );
        }
        if let Some(decision) = node.decision {
            let rise = solved.objective - node.parent.objective;
            self.pseudocosts.record(decision, rise);
        }
        let is_root = Arc::ptr_eq(&node.parent, context.root);
        self.priced_root = is_root.then_some(priced);
        if self.stops_at_root {
            self.next.push(Node::whole(&Arc::new(solved)));
            return None;
        }
        // A node with no decision, but for the root, is one that a dive has just come back from.
        if (is_root || node.decision.is_some()) && self.is_dive_due(context) {
            self.next.drain(..).for_each(|node| self.open.push(node));
            self.open.push(Node::whole(&Arc::new(solved.clone())));
            self.dive = Some(context.resources.tuning.dive_failures);
        }

        let mut fractional = solved.free.clone();
        fractional.retain(|&option| (WHOLE..1.0 - WHOLE).contains(&self.simplex.value(option)));
        let (option, solution) = match self.dive {
            _ if !fractional.iter().any(|&option| context.is_own(option)) => {
                self.round(context, &solved)
            }
            Some(_) => (self.take_likeliest(context, &mut solved, fractional), None),
            None => {
                let option = self
                    .pseudocosts
                    .choose(context, &mut self.simplex, fractional);
                (option, None)
            }
        };
        let parent = Arc::new(solved);
        if let Some(option) = option {
            let is_whole = |&copy: &OptionId| self.simplex.value(copy) > 0.5;
            let whole_copies = copies(context.lp, &parent, option).filter(is_whole).count();
            self.next.extend([false, true].map(|take| Node {
                parent: Arc::clone(&parent),
                decision: Some(Decision {
                    whole_copies,
                    ..Decision::new(&self.simplex, option, take)
                }),
            }));
        }
        self.warm = Some(parent);
        solution
    }

    /// One round of a dive: takes some of the `fractional` options, and gives one more to branch on.
    fn take_likeliest(
        &mut self,
        context: Context,
        node: &mut SolvedNode,
        fractional: Vec<OptionId>,
    ) -> Option<OptionId> {
        let tuning = context.resources.tuning;
        let mut random = Random::new(self.simplex.effort);
        let merit = |&option: &OptionId| {
            self.simplex.value(option) + f64::from(tuning.dive_noise * random.fraction())
        };
        let order = descending(fractional.iter().map(merit));
        let mut fractional: Vec<_> = order.into_iter().rev().map(|nth| fractional[nth]).collect();
        let (likeliest, stride) = (fractional.pop()?, fractional.len() / tuning.dive_stride);
        self.coverage.add(context.matrix, likeliest);
        let mut likely = IdSet::default();
        for &option in fractional.iter().rev().take(stride) {
            if self.simplex.value(option) > tuning.dive_fraction
                && self.coverage.add(context.matrix, option)
            {
                likely.insert(option);
                node.taken.push(option);
            }
        }
        node.free.retain(|&option| !likely.contains(option));
        Some(likeliest)
    }

    /// For a relaxation that is whole: the option to branch on, and the solution, if it is one. Even
    /// then the search goes on, as the next cheapest may be wanted too.
    fn round(
        &mut self,
        context: Context,
        node: &SolvedNode,
    ) -> (Option<OptionId>, Option<Vec<OptionId>>) {
        let matrix = context.matrix;
        if !self.coverage.start(matrix, &node.taken) {
            return (None, None);
        }
        let own = node
            .free
            .iter()
            .copied()
            .filter(|&option| context.is_own(option));
        let mut ones: Vec<_> = own
            .clone()
            .filter(|&option| self.simplex.value(option) > 0.5)
            .collect();
        // The relaxation may lack the links that keep colours apart.
        if let Some(&clash) = ones
            .iter()
            .find(|&&option| !self.coverage.add(matrix, option))
        {
            return (Some(clash), None);
        }
        let option = ones.first().copied().or_else(|| own.clone().next());
        ones.extend(node.taken.iter().filter(|&&option| context.is_own(option)));
        (option, self.coverage.is_solution(matrix).then_some(ones))
    }
}

/// The other free options of `node` that can stand in for `option`.
fn copies(lp: &Relaxation, node: &SolvedNode, option: OptionId) -> impl Iterator<Item = OptionId> {
    let original = |option: OptionId| lp.originals.as_slice().get(option.index());
    let others = original(option).map_or(&[][..], |_| &node.free).iter();
    (others.copied()).filter(move |&other| other != option && original(other) == original(option))
}
