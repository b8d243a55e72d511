//! The search of one part for its cheapest solutions: the optimiser, and dynamic programming beside it.

use alloc::vec::Vec;

use super::optimiser::Optimiser;
use super::parts::Priced;
use crate::Stop;
use crate::cover::dynamic::{Dynamic, Walk, Wanted};
use crate::cover::engine::POINT;
use crate::cover::model::{IdVec, OptionId};
use crate::cover::search::method::Outlook;
use crate::cover::search::parts::Part;
use crate::cover::search::questions::inquiry::{Compiled, Inquiry};
use crate::cover::search::strategy::{Goal, Resources, Work};
use crate::cover::search::summary::{Account, Algorithm};

#[derive(Clone, Debug)]
pub(super) struct PartSearch {
    resources: Resources,
    /// The optimiser counts costs in their greatest common divisor, so that its bounds round up further.
    unit: i128,
    optimiser: Optimiser,
    dynamic: Dynamic,
    /// Once dynamic programming has finished, it goes through the solutions that are cheap enough.
    walk: Option<Walk>,
    walking: Work,
    /// Whether dynamic programming has offered all that the optimiser could want.
    is_walked_out: bool,
}

impl PartSearch {
    pub fn new(
        part: &Part,
        mut costs: IdVec<OptionId, i64>,
        wanted: usize,
        resources: Resources,
    ) -> Result<Self, Stop> {
        let unit = i128::from(
            costs
                .iter()
                .map(|cost| cost.unsigned_abs())
                .fold(0, gcd)
                .max(1),
        );
        costs
            .iter_mut()
            .for_each(|cost| *cost = (i128::from(*cost) / unit) as i64);
        Ok(Self {
            resources,
            unit,
            optimiser: Optimiser::new(
                &part.matrix,
                part.roots[0].clone(),
                costs,
                wanted,
                resources,
            )?,
            dynamic: Dynamic::new(Wanted::Circuit, resources.tuning),
            walk: None,
            walking: Work::default(),
            is_walked_out: false,
        })
    }

    /// Gives a turn to whichever is due one.
    pub fn advance(&mut self, part: &Part, inquiry: &mut Inquiry) -> Result<(), Stop> {
        let optimiser = &mut self.optimiser;
        if let Some(walk) = &mut self.walk {
            inquiry.turn(&part.matrix, Goal::List)?;
            inquiry.spend(1);
            self.walking = self.walking + Work::of_one_step(walk.effort());
            match walk.next(optimiser.best.cutoff() >> POINT) {
                Some(options) => optimiser.best.offer(options.collect(), &optimiser.lp.costs),
                None => self.is_walked_out = true,
            }
            return (!optimiser.best.is_too_large())
                .then_some(())
                .ok_or(Stop::Memory);
        }
        let (effort, turns) = (optimiser.work().effort, optimiser.turns);
        let outlook = Outlook::uncertain(effort, self.resources.tuning);
        match inquiry.compile(&mut self.dynamic, part, outlook, self.resources)? {
            Compiled::NotDue => optimiser.pursue(&part.matrix, inquiry, |now| now.turns > turns)?,
            Compiled::NotYet => {}
            Compiled::NoSolution => self.is_walked_out = true,
            Compiled::Circuit(circuit) => {
                self.walk = Some(Walk::priced(circuit, &optimiser.lp.costs))
            }
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.is_walked_out || self.optimiser.unseen().is_none()
    }

    /// The best solutions so far, cheapest first, each after its cost.
    pub fn solutions(&self) -> impl Iterator<Item = (i128, &[OptionId])> {
        let solutions = self.optimiser.best.solutions.iter();
        solutions.map(|(cost, options)| (cost * self.unit, &options[..]))
    }

    pub fn take_solutions(&mut self) -> Vec<Priced> {
        let solutions = core::mem::take(&mut self.optimiser.best.solutions).into_iter();
        solutions
            .map(|(cost, options)| (cost * self.unit, options))
            .collect()
    }

    pub fn tighten_bound(&mut self) {
        self.optimiser.tighten_bound();
    }

    /// A cost that no solution is below, or `None` if there is no solution.
    pub fn lower_bound(&self) -> Option<i128> {
        let bounds = self
            .optimiser
            .unseen()
            .into_iter()
            .chain(self.optimiser.best.least());
        Some(bounds.min()? * self.unit)
    }

    pub fn progress(&self) -> f64 {
        self.optimiser.progress().max(self.dynamic.progress())
    }

    pub fn work(&self) -> Work {
        self.optimiser.work() + Work::of_updates(self.dynamic.statistics) + self.walking
    }

    pub fn account(&self) -> Account {
        let algorithm = match self.is_walked_out || self.walk.is_some() {
            true => Some(Algorithm::DynamicProgramming),
            false => self.optimiser.algorithm(),
        };
        Account::new(self.work(), self.dynamic.width, algorithm)
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { gcd(b % a, a) }
}
