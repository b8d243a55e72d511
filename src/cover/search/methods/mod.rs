//! All the methods that count or list the solutions of one problem, and which of them gets each turn.
//!
//! The race always starts, and a short search needs nothing else. As a search proves to be longer:
//!
//! | method | joins when | then |
//! |---|---|---|
//! | [`Tables`] | planning would cost little beside the race | runs beside it, and may overtake it |
//! | [`Parts`] | presolve would cost little, and it makes the problem simpler | replace it: a [`Product`] counts, and an [`Odometer`] lists |
//! | [`Cases`] | the problem turns out to be symmetric | run beside all the above, which make up the *plain* search |
//!
//! Each part and each case is searched by `Methods` of its own.
//!
//! A user may mix counting and listing, and each solution is to be handed out or counted once, whichever
//! methods are at work. A method that takes a listing over [hands its solutions in](Race::hand_in) to the
//! race, which drops those that it has listed itself. Counted solutions have no identity, so it is enough
//! that a listing passes over as many solutions as have been counted ahead of it.

mod cases;
mod odometer;
mod product;
mod scout;

use alloc::boxed::Box;

use self::cases::Cases;
pub(crate) use self::odometer::Odometer;
use self::product::Product;
use self::scout::Scout;
use super::meter::Meter;
use super::parts::{Part, Parts};
use super::race::Race;
use super::strategy::{Goal, Resources, Status};
use super::summary::Algorithm;
use super::tables::{Outlook, Tables};
use crate::cover::dynamic::{Finding, Prospect, Walk, Wanted};
use crate::cover::engine::Engine;
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::presolve::Purpose;
use crate::cover::tuning::scaled;
use crate::{Count, Stop};

/// An unfinished count reports at most this many solutions for each of its steps, since a later listing
/// must pass over them one at a time.
const REPORTED_PER_STEP: u64 = 64;

/// Each call must bring the same matrix, until the search is started again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Methods {
    pub race: Race,
    others: Others,
}

/// All that a search adds to its race. It is dropped when the search starts again.
#[derive(Clone, Debug, Default)]
struct Others {
    /// The effort of the plain search.
    effort: u64,
    /// The solutions that other methods than the race have counted, and whether those are all.
    counted: Count,
    is_counted_out: bool,
    is_narrow: bool,
    tables: Option<Box<Tables>>,
    /// Goes through the solutions that the tables hold, once they have taken a listing over.
    walk: Option<Box<Walk>>,
    /// Whether presolve is yet to be tried.
    may_simplify: bool,
    parts: Option<Box<Parts>>,
    product: Option<Box<Product>>,
    odometer: Option<Box<Odometer>>,
    /// `None` if it is not to look for symmetries.
    scout: Option<Scout>,
    cases: Option<Box<Cases>>,
}

impl Methods {
    /// Forgets all that has been found, and keeps the memory of the race.
    pub fn forget(&mut self) {
        self.race.forget();
        self.others = Others::default();
    }

    /// Starts on the disjoint subproblems `roots`, with every method that `resources` allow.
    pub fn start(&mut self, roots: &[Subproblem], resources: Resources) {
        self.race.start(roots, resources);
        self.others = Others::default();
        let is_auto = resources.engine == Engine::Auto;
        self.others.may_simplify = is_auto;
        // The several subproblems of a shard have no symmetry in common.
        let has_symmetry = is_auto && resources.tuning.symmetry && roots.len() == 1;
        self.others.scout = has_symmetry.then(Scout::default);
    }

    /// Starts on `part`, which has been simplified already.
    fn start_on_part(&mut self, part: &Part, resources: Resources) {
        self.race.start(&part.roots, resources);
        self.others = Others::default();
        self.others.is_narrow = part.is_narrow;
    }

    /// Searches until `goal` is reached or the problem is exhausted, and reports its progress.
    pub fn pursue(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Status, Stop> {
        let mut outcome = Ok(Status::Searching);
        while outcome == Ok(Status::Searching) {
            outcome = self.advance(matrix, goal, meter);
            if meter.is_due() || matches!(outcome, Err(_) | Ok(Status::Exhausted)) {
                meter.limits().report(self.progress());
            }
        }
        // What a count of the parts has found shows only once a limit has stopped it.
        if let (Err(_), Goal::Count { .. }, Some(product)) = (outcome, goal, &self.others.product) {
            let steps = meter.work.statistics.nodes;
            let most = steps.saturating_mul(REPORTED_PER_STEP);
            self.note_count(product.at_least().min(most.into()), Status::Searching);
        }
        outcome
    }

    /// Takes a turn towards `goal`, unless none is needed, and says where it then stands. A solution
    /// that has been reached is to be [taken from the race](Race::take_solution).
    fn advance(&mut self, matrix: &Matrix, goal: Goal, meter: &mut Meter) -> Result<Status, Stop> {
        if self.status(goal) == Status::Searching {
            match self.use_symmetry(matrix, goal, meter) {
                Ok(true) => {}
                Ok(false) => self.take_plain_turn(matrix, goal, meter)?,
                // Without the memory for the cases, the plain search goes on alone.
                Err(Stop::Memory) => {
                    self.others.scout = None;
                    self.others.cases = None;
                    meter.end_stage(0);
                }
                Err(stop) => return Err(stop),
            }
        }
        let (status, counted) = (self.status(goal), &self.others.counted);
        let is_listed = goal == Goal::List && status == Status::Reached;
        if is_listed && *counted != 0 && self.race.found() < *counted {
            self.race.take_solution();
            return Ok(Status::Searching);
        }
        Ok(status)
    }

    fn status(&mut self, goal: Goal) -> Status {
        let is_counted = |limit| goal != Goal::List && self.others.counted >= limit;
        match self.race.status(goal) {
            _ if self.others.is_counted_out => Status::Exhausted,
            _ if goal.limit().is_some_and(is_counted) => Status::Reached,
            status => status,
        }
    }

    /// Notes that there are at least `count` solutions, and no more if the `status` is `Exhausted`.
    fn note_count(&mut self, count: Count, status: Status) {
        self.others.counted = count.max(core::mem::take(&mut self.others.counted));
        self.others.is_counted_out |= status == Status::Exhausted;
    }

    fn take_plain_turn(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let before = meter.work.effort;
        let outcome = self.run_plain_method(matrix, goal, meter);
        self.others.effort += meter.work.effort - before;
        outcome
    }

    /// Gives a turn to presolve, to the parts, to the tables or to the race.
    fn run_plain_method(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (race, others) = (&mut self.race, &mut self.others);
        if let (Some(walk), Some(tables)) = (&mut others.walk, &mut others.tables) {
            if goal == Goal::List || tables.dynamic.prospect == Prospect::Over {
                meter.step(walk.effort())?;
                match walk.next(0) {
                    Some(solution) => race.hand_in(solution),
                    None => self.note_count(self.race.found(), Status::Exhausted),
                }
            } else if let Some(Finding::Count(all)) =
                tables.advance((matrix, &race.roots), meter)?
            {
                self.note_count(all, Status::Exhausted);
            }
            return Ok(());
        }
        // Only the race can go on with a listing once it has stopped keeping its solutions.
        let can_hand_over = race.effort() > 0 && (goal != Goal::List || race.is_listing_slowly());
        match (&others.parts, goal) {
            (Some(parts), Goal::Count { limit }) => {
                others.product.take_if(|product| product.limit != limit);
                let new = || Box::new(Product::new(parts, limit, race.resources));
                let product = others.product.get_or_insert_with(new);
                let status = product.advance(parts, meter)?;
                if status != Status::Searching {
                    let limit = limit.filter(|_| status == Status::Reached);
                    let count = limit.map_or_else(|| product.at_least(), Count::from);
                    self.note_count(count, status);
                }
            }
            (Some(parts), Goal::List) if can_hand_over => {
                let new = || Box::new(Odometer::new(parts, race.resources));
                let odometer = others.odometer.get_or_insert_with(new);
                match odometer.advance(parts, meter)? {
                    Status::Searching => {}
                    Status::Reached => race.hand_in(odometer.solution(parts)),
                    Status::Exhausted => self.note_count(self.race.found(), Status::Exhausted),
                }
            }
            _ => {
                let may_join = can_hand_over && !self.has_head_start(matrix);
                let is_spent = may_join && self.use_structure(matrix, goal, meter)?;
                if !is_spent && self.race.advance(matrix, goal, meter)? != Status::Searching {
                    meter.credit(self.race.algorithm(), self.race.effort());
                }
            }
        }
        Ok(())
    }

    /// Presolves, or gives the tables a turn, if either is due. False if the race is to go on.
    fn use_structure(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (resources, entries) = (self.race.resources, matrix.entries.len());
        let outlook = self.outlook(goal, self.race.effort(), self.race.progress());
        let horizon = outlook.horizon(resources.tuning);
        // A matrix that comes with advice has been simplified by its maker, and its parts would lose the advice.
        let may_simplify = self.others.may_simplify && matrix.leading.is_none();
        if may_simplify && horizon > scaled(resources.tuning.presolve_delay, entries) {
            return self.simplify(matrix, meter).map(|()| true);
        }
        let wanted = match goal {
            Goal::List if self.race.roots.len() > 1 => return Ok(false),
            Goal::List => Wanted::Circuit,
            Goal::Count { .. } => Wanted::Count,
        };
        let (tables, is_narrow) = (&mut self.others.tables, self.others.is_narrow);
        // A short search allocates nothing for them.
        if !is_narrow && horizon < scaled(resources.tuning.planning_delay, entries) {
            return Ok(false);
        }
        tables.take_if(|tables| tables.dynamic.wanted != wanted);
        let tables =
            tables.get_or_insert_with(|| Box::new(Tables::new(wanted, is_narrow, resources)));
        tables.spare_bytes = resources.memo_bytes.saturating_sub(self.race.store.bytes());
        tables.may_be_refuted = !self.race.has_solution();
        tables.is_memo_idle = goal == Goal::COUNT_ALL && self.race.is_memo_idle();
        if !tables.is_due(matrix, outlook) {
            return Ok(false);
        }
        if let Some(finding) = tables.advance((matrix, &self.race.roots), meter)? {
            match finding {
                Finding::Count(total) => self.note_count(total, Status::Exhausted),
                Finding::Circuit(None) => self.note_count(Count::ZERO, Status::Exhausted),
                Finding::Circuit(Some(all)) => {
                    // A later count makes tables of its own, which takes less memory and can pause.
                    **tables = Tables::new(Wanted::Count, true, resources);
                    self.others.walk = Some(Box::new(Walk::new(all, &[])));
                }
            }
            meter.credit(Some(Algorithm::DynamicProgramming), self.others.effort);
        }
        Ok(true)
    }

    /// Whether the race is still to run alone, because its memo may end it before another method is set up.
    fn has_head_start(&self, matrix: &Matrix) -> bool {
        let (effort, entries) = self.race.resources.tuning.memo_head_start;
        let is_early = self.others.effort < effort && matrix.entries.len() <= entries;
        is_early && !self.others.is_narrow && self.race.depends_on_memo()
    }

    /// Presolves the problem and cuts it into parts, which take over if they are simpler.
    fn simplify(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<(), Stop> {
        let (limits, resources) = (meter.begin_stage()?, self.race.resources);
        let problem = (matrix, &self.race.roots[..]);
        match Parts::new(problem, Purpose::Solutions, resources, (&limits, meter)) {
            Ok(parts) if parts.are_simpler_than(matrix, resources) => {
                self.others.parts = Some(Box::new(parts));
            }
            Ok(_) => (meter.summary.removed_options, meter.summary.removed_items) = (0, 0),
            // Without the memory for it, the race goes on alone.
            Err(Stop::Memory) => meter.end_stage(0),
            Err(stop) => return Err(stop),
        }
        self.others.may_simplify = false;
        Ok(())
    }

    /// The outlook for `goal` of a search that has taken so much `effort` to make this `progress`.
    fn outlook(&self, goal: Goal, effort: u64, progress: f64) -> Outlook {
        match goal {
            Goal::COUNT_ALL => Outlook::exhaustive(effort, progress),
            _ => Outlook::uncertain(effort, self.race.resources.tuning),
        }
    }

    /// The solutions that have been handed out or counted.
    pub fn found(&self) -> Count {
        match self.others.is_counted_out {
            true => self.others.counted.clone(),
            false => self.race.found().max(self.others.counted.clone()),
        }
    }

    /// The share of its work that the foremost method has done.
    pub fn progress(&self) -> f64 {
        let cases = self.others.cases.as_deref().map_or(0.0, Cases::progress);
        self.plain_progress().max(cases)
    }

    fn plain_progress(&self) -> f64 {
        let others = &self.others;
        let shares = [
            others.is_counted_out.then_some(1.0),
            others.tables.as_ref().map(|own| own.dynamic.progress()),
            others.product.as_deref().map(Product::progress),
            others.odometer.as_deref().map(Odometer::progress),
        ];
        let known = shares.into_iter().flatten();
        known.fold(self.race.progress(), f64::max)
    }

    pub fn has_outgrown_memo(&self) -> bool {
        let product = self.others.product.iter().map(|product| &product.search);
        let mut inner = product.chain(self.others.cases.iter().map(|cases| &cases.search));
        self.race.has_outgrown_memo() || inner.any(Self::has_outgrown_memo)
    }
}
