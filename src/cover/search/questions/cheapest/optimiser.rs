//! Shares the work among the searches for least cost.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::best::Best;
use super::deepening::Deepening;
use super::neighbourhood::Neighbourhoods;
use crate::Stop;
use crate::cover::engine::{POINT, Relaxation};
use crate::cover::model::{Coverage, Footprint, Id, IdVec, Matrix, OptionId, Subproblem};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::questions::inquiry::Inquiry;
use crate::cover::search::scheduler::{Claim, furthest_behind};
use crate::cover::search::strategy::{
    Bounding, Context, Goal, Resources, SolvedNode, Status, Turn, Work,
};
use crate::cover::search::summary::Algorithm;
use crate::cover::symmetry::earlier_copies;
use crate::cover::tuning::Method;

#[derive(Clone, Debug)]
pub(crate) struct Optimiser {
    pub(super) lp: Relaxation,
    /// The whole problem, as the assumptions leave it.
    root: Arc<SolvedNode>,
    resources: Resources,
    pub(super) best: Best,
    bounding: Bounding,
    /// It starts once the root is solved.
    deepening: Option<Deepening>,
    /// The work of each method that it does not count itself: that of handing over its solutions, and
    /// of any deepening that better prices have replaced.
    overheads: [Work; Method::ALL.len()],
    /// The effort of solving the root, which serves both and counts against neither. So does most of
    /// the effort of tightening it.
    root_effort: u64,
    listing: Portfolio,
    whole: Subproblem,
    /// `None` until the listing starts.
    listed: Option<Status>,
    neighbourhoods: Neighbourhoods,
    /// Whether it is solving a neighbourhood, and so must not search neighbourhoods itself.
    pub(super) is_nested: bool,
    pub(super) turns: u64,
}

impl Optimiser {
    /// A search of `whole` for the `wanted` cheapest solutions.
    pub fn new(
        matrix: &Matrix,
        whole: Subproblem,
        costs: IdVec<OptionId, i64>,
        wanted: usize,
        resources: Resources,
    ) -> Result<Self, Stop> {
        Footprint::RELAXATION.check(matrix)?;
        let best = Best::new(wanted, &costs);
        let (bounding, mut lp) = Bounding::new(matrix, costs, &whole)?;
        // Presolve has merged the copies that exclude one another.
        if wanted == 1 && matrix.items.iter().any(|item| item.most > 1) {
            let labels = Vec::from_iter(lp.costs.iter().map(|&cost| cost as u64));
            for (option, copy) in (0..).zip(earlier_copies(matrix, &labels)) {
                let original = copy.map_or(OptionId::new(option), |copy| lp.originals[copy]);
                lp.originals.push(original);
            }
        }
        let mut root = SolvedNode::clone(bounding.root());
        root.free
            .retain(|option| option.index() < matrix.option_count());
        Ok(Self {
            best,
            lp,
            bounding,
            root: Arc::new(root),
            overheads: Default::default(),
            resources,
            deepening: None,
            root_effort: 0,
            listing: Portfolio::default(),
            whole,
            listed: None,
            neighbourhoods: Neighbourhoods::default(),
            is_nested: false,
            turns: 0,
        })
    }

    /// The least that an unseen solution can cost, as bounding and as deepening have proved it.
    fn bounds(&self) -> [i128; 2] {
        let bounding = Some(self.bounding.bound());
        let deepening = self.deepening.as_ref().map(|deepening| deepening.bound);
        // Costs are whole, so a bound can be rounded up.
        let round = |bound: i128| bound.saturating_add((1 << POINT) - 1) >> POINT;
        [bounding, deepening].map(|bound| bound.map_or(i128::MIN, round))
    }

    /// The least that a solution can cost if it has not been seen. `None` if no more are wanted.
    pub fn unseen(&self) -> Option<i128> {
        let bound = self.bounds().into_iter().max()?;
        let is_over = bound > self.best.cutoff() >> POINT || self.listed == Some(Status::Exhausted);
        (!is_over).then_some(bound)
    }

    /// The algorithm that has proved the best bound.
    pub fn algorithm(&self) -> Option<Algorithm> {
        match self.bounds() {
            _ if self.listed == Some(Status::Exhausted) => self.listing.algorithm(),
            [bounding, deepening] if deepening > bounding => Some(Algorithm::IterativeDeepening),
            _ => Some(Algorithm::BranchAndBound),
        }
    }

    /// How much of the way from the root's bound to the cutoff has been proved.
    pub fn progress(&self) -> f64 {
        let Some(bound) = self.unseen() else {
            return 1.0;
        };
        let Some(deepening) = &self.deepening else {
            return 0.0;
        };
        let (base, cutoff) = (deepening.base >> POINT, self.best.cutoff() >> POINT);
        (bound - base) as f64 / (cutoff + 1 - base) as f64
    }

    pub fn work(&self) -> Work {
        Method::ALL
            .into_iter()
            .map(|method| self.work_of(method))
            .sum()
    }

    fn work_of(&self, method: Method) -> Work {
        self.overheads[method as usize]
            + match method {
                Method::Bounding => self.bounding.work(),
                Method::Deepening => self.deepening.iter().map(Deepening::work).sum(),
                Method::Listing => Work {
                    statistics: self.listing.statistics(),
                    effort: self.listing.effort(),
                },
                Method::Neighbourhoods => self.neighbourhoods.work,
            }
    }

    /// Whether `method` is switched on, and has what it needs to run.
    fn can_run(&self, method: Method) -> bool {
        let is_on = |method| self.resources.tuning.methods[method as usize];
        match method {
            // Deepening needs it to solve the root.
            Method::Bounding => {
                is_on(method) || is_on(Method::Deepening) && self.deepening.is_none()
            }
            Method::Deepening => is_on(method) && self.deepening.is_some(),
            Method::Listing => is_on(method),
            Method::Neighbourhoods => {
                let has_start = self.best.least().is_some() || self.deepening.is_some();
                is_on(method) && has_start && !self.is_nested
            }
        }
    }

    /// What `method` has had and is owed. Of the two that prove bounds, the one with the better bound leads.
    fn claim(&self, method: Method, matrix: &Matrix) -> Claim {
        let tuning = self.resources.tuning;
        if tuning.round_robin {
            return Claim::in_rotation(method as usize, Method::ALL.len(), self.turns);
        }
        let (effort, [bounding, deepening]) = (self.work_of(method).effort, self.bounds());
        let share = |does_well| {
            if does_well {
                1.0
            } else {
                tuning.trailing_share
            }
        };
        match method {
            Method::Bounding => {
                // On its small share it lags a little even where it is the better method.
                let base = (self.deepening.as_ref()).map_or(bounding, |own| own.base >> POINT);
                let gain = |bound: i128| bound as f64 - base as f64;
                let keeps_up = gain(bounding) >= tuning.close_gain * gain(deepening);
                let does_well = bounding >= deepening || keeps_up;
                Claim::new(effort - self.root_effort, share(does_well))
            }
            Method::Deepening => Claim::new(effort, share(deepening > bounding)),
            // These two wait until the search has proved not to be a short one.
            Method::Listing => {
                let [delay, per_entry] = tuning.listing_delay;
                let share = if self.best.is_full() {
                    tuning.late_listing_share
                } else {
                    1.0
                };
                Claim::new(
                    effort + delay + per_entry * matrix.entries.len() as u64,
                    share,
                )
            }
            Method::Neighbourhoods => {
                let does_well = self.neighbourhoods.is_improving() && self.deepening.is_some();
                Claim::new(effort + tuning.neighbourhood_effort, share(does_well))
            }
        }
    }

    /// Searches until it is over, or `is_enough` says so.
    pub fn pursue(
        &mut self,
        matrix: &Matrix,
        inquiry: &mut Inquiry,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Stop> {
        while self.unseen().is_some() && !is_enough(self) {
            if self.best.is_too_large() {
                return Err(Stop::Memory);
            }
            let before = self.work().statistics.nodes;
            self.advance(inquiry.turn(matrix, Goal::List)?)?;
            inquiry.spend(self.work().statistics.nodes - before);
        }
        Ok(())
    }

    /// The method that is furthest behind its share.
    fn next_method(&self, matrix: &Matrix) -> Method {
        let ready = Method::ALL
            .into_iter()
            .filter(|&method| self.can_run(method));
        furthest_behind(ready.map(|method| (method, self.claim(method, matrix))))
            .unwrap_or(Method::Bounding)
    }

    /// Gives the next method a turn: on one thread `alone`, or on them all once it has run long.
    fn advance(&mut self, alone: Turn) -> Result<(), Stop> {
        let Turn { matrix, limits, .. } = alone;
        self.turns += 1;
        let method = self.next_method(matrix);
        if !matches!(method, Method::Listing) {
            let queued = self.bounding.queued_bytes();
            Footprint::RELAXATION.check_with(matrix, queued / 4)?;
        }
        let tuning = self.resources.tuning;
        let turn = match self.resources.threads {
            threads @ 2.. if self.work_of(method).effort >= tuning.threaded_effort => Turn {
                threads,
                slices: tuning.threaded_round,
                ..alone
            },
            _ => alone,
        };
        let context = Context {
            matrix,
            lp: &self.lp,
            root: &self.root,
            cutoff: self.best.cutoff(),
            effort: self.work().effort / self.resources.threads as u64,
            resources: self.resources,
            limits,
        };
        let mut found = Vec::new();
        let outcome = match (method, &mut self.deepening) {
            (Method::Deepening, Some(deepening)) => deepening.advance(context, turn, &mut found),
            (Method::Neighbourhoods, _) => {
                let best = self.best.solutions.first().map(|best| &best.1[..]);
                let fractions = self.bounding.fractions();
                self.neighbourhoods
                    .advance(context, turn.threads, best, fractions, &mut found)
            }
            (Method::Listing, _) => self.list(alone, &mut found),
            _ => {
                let (before, is_cutting) =
                    (self.bounding.work().effort, self.bounding.is_cutting());
                let standing = (context.cutoff, context.effort);
                let outcome =
                    self.bounding
                        .advance(&mut self.lp, standing, self.resources, turn, &mut found);
                if is_cutting {
                    let spent = (self.bounding.work().effort - before) as f64;
                    self.root_effort += (spent * tuning.cutting_discount) as u64;
                }
                self.take_prices(matrix);
                outcome
            }
        };
        for solution in found {
            self.overheads[method as usize].effort += 600 + 8 * solution.len() as u64;
            debug_assert!(Coverage::default().accepts(matrix, &solution));
            self.best.offer(solution, &self.lp.costs);
        }
        outcome
    }

    /// Starts deepening on the first prices of the root, and again on any that prove more than it has.
    fn take_prices(&mut self, matrix: &Matrix) {
        let Some(root) = &self.bounding.priced_root else {
            return;
        };
        if !self.bounding.is_cutting() {
            self.neighbourhoods.note_root(self.bounding.restarts());
        }
        match &self.deepening {
            None => self.root_effort = self.bounding.work().effort,
            Some(old) if old.bound < root.bound && !self.bounding.is_cutting() => {
                let overhead = &mut self.overheads[Method::Deepening as usize];
                *overhead = *overhead + old.work();
            }
            Some(_) => return,
        }
        self.deepening = Some(Deepening::new(matrix, &self.lp, root));
    }

    /// Gives the plain listing a turn, and adds its solutions to `found`.
    fn list(&mut self, turn: Turn, found: &mut Vec<Vec<OptionId>>) -> Result<(), Stop> {
        if self.listed.is_none() {
            self.listing
                .start_on(turn.matrix, &self.whole, self.resources, Goal::List)?;
        }
        self.listing.advance(turn)?;
        let mut solution = Vec::new();
        while self.listing.take_solution(&mut solution) {
            found.push(core::mem::take(&mut solution));
        }
        self.listed = Some(self.listing.status(Goal::List));
        Ok(())
    }

    /// Makes the lower bound as good as the work so far allows.
    pub fn tighten_bound(&mut self) {
        self.bounding.tighten_bound(&self.lp);
    }
}
