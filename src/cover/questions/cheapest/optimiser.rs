//! Shares the work on one part among the methods that look for its cheapest solutions.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::best::Best;
use super::deepening::Deepening;
use super::neighbourhood::Neighbourhoods;
use crate::Stop;
use crate::cover::dynamic::{Finding, Walk, Wanted};
use crate::cover::engine::{POINT, Relaxation, SolvedNode};
use crate::cover::model::{Coverage, Footprint, Id, Matrix, OptionId, earlier_copies};
use crate::cover::search::Algorithm;
use crate::cover::search::meter::Meter;
use crate::cover::search::parts::Part;
use crate::cover::search::race::Race;
use crate::cover::search::scheduler::furthest_behind;
use crate::cover::search::strategy::{Bounding, Context, Goal, Resources, Status, Work};
use crate::cover::search::tables::{Outlook, Tables};
use crate::cover::tuning::{Method, scaled};

/// Each call must bring the same part, and the same [`Best`] for it to add to.
#[derive(Clone, Debug)]
pub(super) struct Optimiser {
    resources: Resources,
    lp: Relaxation,
    /// The whole problem, as the assumptions leave it.
    root: Arc<SolvedNode>,
    bounding: Bounding,
    /// It starts once the root is solved.
    deepening: Option<Deepening>,
    listing: Race,
    /// These two are `None` while it is solving a neighbourhood itself.
    neighbourhoods: Option<Neighbourhoods>,
    tables: Option<Tables>,
    /// Once the tables are finished, this goes through the solutions that are cheap enough, alone.
    walk: Option<Walk>,
    /// The effort of each [`Method`].
    efforts: [u64; Method::ALL.len()],
    /// The effort of solving the root, which serves both bounding and deepening, and counts against
    /// neither. So does most of the effort of tightening it.
    root_effort: u64,
    turns: u64,
}

impl Optimiser {
    pub fn new(part: &Part, best: &Best, resources: Resources) -> Result<Self, Stop> {
        let matrix = &part.matrix;
        Footprint::RELAXATION.check(matrix)?;
        let (bounding, mut lp) = Bounding::new(matrix, best.costs.clone(), &part.roots[0])?;
        // Presolve has merged the copies that exclude one another.
        if best.wanted == 1 && matrix.items.iter().any(|item| item.most > 1) {
            let labels = Vec::from_iter(lp.costs.iter().map(|&cost| cost as u64));
            for (option, copy) in (0..).zip(earlier_copies(matrix, &labels)) {
                let original = copy.map_or(OptionId::new(option), |copy| lp.originals[copy]);
                lp.originals.push(original);
            }
        }
        let mut root = SolvedNode::clone(&bounding.root);
        root.free.retain(|it| it.index() < matrix.option_count());
        Ok(Self {
            resources,
            lp,
            root: Arc::new(root),
            bounding,
            deepening: None,
            listing: Race::new(&part.roots, resources),
            neighbourhoods: Some(Neighbourhoods::default()),
            tables: Some(Tables::new(Wanted::Circuit, part.is_narrow, resources)),
            walk: None,
            efforts: Default::default(),
            root_effort: 0,
            turns: 0,
        })
    }

    /// The same search for a neighbourhood, which is too short to need neighbourhoods or tables.
    pub fn nested(mut self) -> Self {
        (self.neighbourhoods, self.tables) = (None, None);
        self
    }

    /// Gives a turn to the method that is due one, and notes in `best` what it finds and proves.
    pub fn advance(&mut self, part: &Part, best: &mut Best, meter: &mut Meter) -> Result<(), Stop> {
        best.check_size()?;
        let outlook = Outlook::uncertain(self.efforts.iter().sum(), self.resources.tuning);
        let mut algorithm = Some(Algorithm::DynamicProgramming);
        if let Some(walk) = &mut self.walk {
            meter.step(walk.effort())?;
            match walk.next(best.cutoff()) {
                Some(options) => best.offer(options),
                None => best.unseen = i128::MAX,
            }
        } else if let Some(tables) = &mut self.tables
            && tables.is_due(&part.matrix, outlook)
        {
            match tables.advance(part.problem(), meter)? {
                Some(Finding::Circuit(Some(all))) => self.walk = Some(Walk::new(all, &best.costs)),
                Some(_) => best.unseen = i128::MAX,
                None => return Ok(()),
            }
        } else {
            self.take_turn(&part.matrix, best, meter)?;
            algorithm = self.note_bound(best);
        }
        meter.credit(algorithm, self.efforts.iter().sum());
        Ok(())
    }

    /// The least that an unseen solution can cost, as bounding and as deepening have proved it.
    fn bounds(&self) -> [i128; 2] {
        let deepening = self.deepening.as_ref().map_or(i128::MIN, |own| own.bound);
        // Costs are whole, so a bound can be rounded up.
        [self.bounding.bound(), deepening]
            .map(|bound| bound.saturating_add((1 << POINT) - 1) >> POINT)
    }

    /// Tells `best` the highest bound that has been proved, and gives the algorithm that proved it.
    fn note_bound(&mut self, best: &mut Best) -> Option<Algorithm> {
        let (bound, algorithm) = match self.bounds() {
            _ if self.listing.status(Goal::List) == Status::Exhausted => {
                (i128::MAX, self.listing.algorithm())
            }
            [lower, bound] if bound > lower => (bound, Some(Algorithm::IterativeDeepening)),
            [bound, _] => (bound, Some(Algorithm::BranchAndBound)),
        };
        best.unseen = best.unseen.max(bound);
        algorithm
    }

    /// Makes the lower bound as good as the work so far allows.
    pub fn tighten_bound(&mut self, best: &mut Best) {
        self.bounding.tighten_bound(&self.lp);
        self.note_bound(best);
    }

    /// How much of the way from the root's bound to the cutoff has been proved, or of the tables made.
    pub fn progress(&self, best: &Best) -> f64 {
        let proved = self.deepening.as_ref().map_or(0.0, |deepening| {
            let gain = |bound: i128| bound as f64 - (deepening.base >> POINT) as f64;
            (gain(best.unseen) / gain(best.cutoff() + 1)).min(1.0)
        });
        let made = self.tables.iter().map(|tables| tables.dynamic.progress());
        made.fold(proved, f64::max)
    }

    /// Whether `method` is switched on, and has what it needs to run.
    fn can_run(&self, method: Method, best: &Best) -> bool {
        let is_on = |method| self.resources.tuning.methods[method as usize];
        let is_priced = self.deepening.is_some();
        match method {
            // Deepening needs it to solve the root.
            Method::Bounding => is_on(method) || is_on(Method::Deepening) && !is_priced,
            Method::Deepening => is_on(method) && is_priced,
            Method::Listing => is_on(method),
            Method::Neighbourhoods => {
                is_on(method)
                    && self.neighbourhoods.is_some()
                    && (is_priced || best.least().is_some())
            }
        }
    }

    /// The effort that `method` is charged with, and its share. Of the two that prove bounds, the one
    /// with the better bound leads.
    fn claim(&self, method: Method, matrix: &Matrix, best: &Best) -> (u64, f64) {
        let (tuning, effort) = (self.resources.tuning, self.efforts[method as usize]);
        let [bounding, deepening] = self.bounds();
        let share = |does_well| [tuning.trailing_share, 1.0][usize::from(does_well)];
        match method {
            _ if tuning.round_robin => {
                ((method as u64 + self.turns) % Method::ALL.len() as u64, 1.0)
            }
            Method::Bounding => {
                // On its small share it lags a little even where it is the better method.
                let base = (self.deepening.as_ref()).map_or(bounding, |own| own.base >> POINT);
                let gain = |bound: i128| bound as f64 - base as f64;
                let keeps_up = gain(bounding) >= tuning.close_gain * gain(deepening);
                let does_well = bounding >= deepening || keeps_up;
                (effort - self.root_effort, share(does_well))
            }
            Method::Deepening => (effort, share(deepening > bounding)),
            // These two wait until the search has proved not to be a short one.
            Method::Listing => {
                let share = [1.0, tuning.late_listing_share][usize::from(best.is_full())];
                let delay = scaled(tuning.listing_delay, matrix.entries.len());
                (effort + delay, share)
            }
            Method::Neighbourhoods => {
                let is_improving = self.neighbourhoods.iter().any(Neighbourhoods::is_improving);
                let does_well = is_improving && self.deepening.is_some();
                (effort + tuning.neighbourhood_effort, share(does_well))
            }
        }
    }

    /// Gives a turn to the method that is furthest behind its share.
    fn take_turn(
        &mut self,
        matrix: &Matrix,
        best: &mut Best,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The assumptions alone may have ruled out every solution.
        self.note_bound(best);
        if best.is_proved() {
            return Ok(());
        }
        meter.check()?;
        self.turns += 1;
        let ready = Method::ALL.into_iter().filter(|&it| self.can_run(it, best));
        let method = furthest_behind(ready, |method| self.claim(method, matrix, best));
        let (method, before) = (method.unwrap_or(Method::Bounding), meter.work.effort);
        let mut found = Vec::new();
        let outcome = if method == Method::Listing {
            let outcome = self.listing.advance(matrix, Goal::List, meter);
            found.extend(self.listing.take_solution().map(Vec::from));
            outcome.map(drop)
        } else {
            self.search_by_prices(method, matrix, best, meter, &mut found)
        };
        for solution in found {
            debug_assert!(Coverage::default().accepts(matrix, &solution));
            meter.spend(Work::of_effort(600 + 8 * solution.len() as u64));
            best.offer(solution);
        }
        self.efforts[method as usize] += meter.work.effort - before;
        outcome
    }

    /// Gives a turn to one of the methods that use the relaxation, on all threads once it has run long.
    fn search_by_prices(
        &mut self,
        method: Method,
        matrix: &Matrix,
        best: &Best,
        meter: &mut Meter,
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<(), Stop> {
        Footprint::RELAXATION.check_with(matrix, self.bounding.queued_bytes() / 4)?;
        let (resources, mut turn) = (self.resources, meter.turn(matrix, Goal::List)?);
        if self.efforts[method as usize] >= resources.tuning.threaded_effort {
            (turn.threads, turn.slices) = (resources.threads, resources.tuning.threaded_round);
        }
        let context = Context {
            matrix,
            lp: &self.lp,
            root: &self.root,
            cutoff: best.cutoff() << POINT,
            effort: self.efforts.iter().sum::<u64>() / resources.threads as u64,
            resources,
            limits: turn.limits,
        };
        let work = match (method, &mut self.deepening, &mut self.neighbourhoods) {
            (Method::Deepening, Some(deepening), _) => deepening.advance(context, turn, found)?,
            (Method::Neighbourhoods, _, Some(neighbourhoods)) => {
                let solution = best.solutions.first().map(|best| &best.1[..]);
                let fractions = self.bounding.fractions();
                neighbourhoods.advance(context, turn.threads, solution, fractions, found)?
            }
            _ => {
                let (standing, bounding) = ((context.cutoff, context.effort), &mut self.bounding);
                let (before, is_cutting) = (bounding.work(), bounding.is_cutting());
                bounding.advance(&mut self.lp, standing, resources, turn, found)?;
                let work = bounding.work() - before;
                let discount = f64::from(is_cutting) * resources.tuning.cutting_discount;
                self.root_effort += (discount * work.effort as f64) as u64;
                self.take_prices(matrix, work.effort);
                work
            }
        };
        meter.spend(work);
        Ok(())
    }

    /// Starts deepening on the first prices of the root, and again on any that prove more than it has.
    /// They come after a turn of so much `effort`.
    fn take_prices(&mut self, matrix: &Matrix, effort: u64) {
        let (Some(root), is_cutting) = (&self.bounding.priced_root, self.bounding.is_cutting())
        else {
            return;
        };
        if !is_cutting && let Some(neighbourhoods) = &mut self.neighbourhoods {
            neighbourhoods.note_root(self.bounding.restarts());
        }
        match &self.deepening {
            None => self.root_effort = self.efforts[Method::Bounding as usize] + effort,
            Some(old) if old.bound < root.bound && !is_cutting => {}
            Some(_) => return,
        }
        self.deepening = Some(Deepening::new(matrix, &self.lp, root));
    }
}
