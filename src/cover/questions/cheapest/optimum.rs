//! The cheapest solutions of a problem, from the cheapest of each of its parts.

use alloc::boxed::Box;
use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::best::Best;
use super::optimiser::Optimiser;
use crate::Stop;
use crate::cover::engine::Engine;
use crate::cover::model::{Allowance, Matrix, OptionId, Subproblem};
use crate::cover::presolve::Purpose;
use crate::cover::questions::{MOST_WORDS, SOLUTION_WORDS};
use crate::cover::search::meter::Meter;
use crate::cover::search::parts::{Part, Parts};
use crate::cover::search::strategy::{Resources, Work};
use crate::cover::symmetry::break_symmetry;
use crate::cover::tuning::scaled;
use crate::memory::check_room;

/// The cap on memory is divided among the parts, but by no more than this. Most of many parts are
/// solved in their first turn.
const MOST_SHARERS: usize = 16;

/// Searches the parts in rotation, so that each soon has some solution.
#[derive(Clone, Debug)]
pub(crate) struct Optimum {
    parts: Parts,
    resources: Resources,
    /// What is known of each part.
    bests: Vec<Best>,
    /// The parts that are not solved, the next first, each with its search if that has begun.
    unsolved: VecDeque<(usize, Option<Box<Optimiser>>)>,
    /// How many parts have no solution yet, and what the best of all the others cost together.
    lacking: usize,
    least: i128,
}

impl Optimum {
    /// A search of `whole` for the `wanted` cheapest solutions. Options past the end of `costs` are free.
    pub fn new(
        (matrix, mut whole): (&Matrix, Subproblem),
        costs: &[i64],
        wanted: usize,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (tuning, entries, limits) =
            (resources.tuning, matrix.entries.len(), meter.begin_stage()?);
        let may_look = tuning.symmetry && resources.engine == Engine::Auto;
        // The images of a solution may be among the several cheapest, so only one is found this way.
        if may_look && wanted == 1 && entries >= tuning.fewest_presolved_entries {
            let effort = scaled(tuning.cheapest_symmetry_effort, entries);
            let mut allowance = Allowance::new(effort, &limits);
            let reward = effort * tuning.symmetry_reward[0];
            meter.summary.symmetries =
                break_symmetry((matrix, &mut whole), costs, &mut allowance, reward)?;
            meter.spend(Work::of_effort(allowance.spent));
        }
        let purpose = Purpose::Cheapest { costs, wanted };
        let parts = Parts::new((matrix, &[whole]), purpose, resources, (&limits, meter))?;
        let (count, costs) = (parts.parts.len(), &parts.presolved.costs);
        let best =
            |part: &Part| Best::new(part.options.iter().map(|&it| costs[it]).collect(), wanted);
        Ok(Self {
            resources: resources.shared_by(count.min(MOST_SHARERS)),
            bests: parts.parts.iter().map(best).collect(),
            unsolved: (0..count).map(|nth| (nth, None)).collect(),
            lacking: count,
            least: parts.presolved.base_cost,
            parts,
        })
    }

    pub fn is_over(&self) -> bool {
        self.unsolved.is_empty()
    }

    /// Gives the next part a turn. The search must not be over.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (nth, optimiser) = &mut self.unsolved[0];
        let (part, best) = (&self.parts.parts[*nth], &mut self.bests[*nth]);
        let optimiser = match optimiser {
            Some(optimiser) => optimiser,
            unstarted => unstarted.insert(Box::new(Optimiser::new(part, best, self.resources)?)),
        };
        let before = best.least();
        let outcome = optimiser.advance(part, best, meter);
        if let Some(least) = best.least() {
            self.least += least - before.unwrap_or(0);
            self.lacking -= usize::from(before.is_none());
        }
        outcome?;
        match (best.is_proved(), best.least()) {
            (false, _) => self.unsolved.rotate_left(1),
            (true, Some(_)) => _ = self.unsolved.pop_front(),
            (true, None) => self.unsolved.clear(),
        }
        Ok(())
    }

    /// The cost of the best solution so far.
    pub fn least(&self) -> Option<i128> {
        (self.lacking == 0).then_some(self.least)
    }

    /// Makes the lower bound as good as the work so far allows.
    pub(super) fn tighten_bound(&mut self) {
        for (nth, optimiser) in &mut self.unsolved {
            if let Some(optimiser) = optimiser {
                optimiser.tighten_bound(&mut self.bests[*nth]);
            }
        }
    }

    /// A cost that no solution is below, or `None` if there is no solution.
    pub(super) fn lower_bound(&self) -> Option<i128> {
        let parts: Option<i128> = self.bests.iter().map(Best::lower_bound).sum();
        Some(self.parts.presolved.base_cost + parts?)
    }

    /// Makes `solutions` the best so far, cheapest first, each with its original options ascending.
    /// After an error it has as many as there is memory for.
    pub(super) fn write_solutions(&self, solutions: &mut Vec<Vec<OptionId>>) -> Result<(), Stop> {
        solutions.clear();
        if self.lacking > 0 {
            return Ok(());
        }
        let lists = Vec::from_iter(self.bests.iter().map(|best| {
            let solutions = best.solutions.iter();
            Vec::from_iter(solutions.map(|(units, options)| (units * best.unit, options)))
        }));
        let mut words = 0;
        for choices in cheapest_combinations(&lists).take(self.bests[0].wanted) {
            let mut chosen: Vec<_> = lists.iter().map(|list| list[0].1).collect();
            for (part, nth) in choices {
                chosen[part] = lists[part][nth].1;
            }
            let own = self.parts.parts.iter().zip(chosen);
            let joined = Vec::from_iter(own.flat_map(|(part, solution)| part.lift(solution)));
            let mut solution = self.parts.restore(&joined);
            solution.shrink_to_fit();
            words += SOLUTION_WORDS + solution.len();
            if words > MOST_WORDS && !solutions.is_empty() {
                return Err(Stop::Memory);
            } else if solutions.len().is_power_of_two() {
                check_room(words * size_of::<OptionId>())?;
            }
            solutions.push(solution);
        }
        Ok(())
    }

    /// The share of the work that is done, were all parts alike.
    pub(super) fn progress(&self) -> f64 {
        let current = match self.unsolved.front() {
            Some((nth, Some(optimiser))) => optimiser.progress(&self.bests[*nth]),
            _ => 0.0,
        };
        ((self.bests.len() - self.unsolved.len()) as f64 + current) / self.bests.len() as f64
    }
}

/// The ways to choose one solution from each of `lists`, which are sorted by cost, the cheapest first.
/// Each way names the lists from which it does not take the first, with the place that it takes.
///
/// There may be far more ways than fit in memory, so each is made only when it is asked for.
fn cheapest_combinations(
    lists: &[Vec<(i128, &Vec<OptionId>)>],
) -> impl Iterator<Item = Vec<(usize, usize)>> {
    let extra = |part: usize, nth: usize| Some(lists[part].get(nth)?.0 - lists[part][0].0);
    // The lists are ranked by what their second solution costs above their first.
    let seconds = (0..lists.len()).filter_map(|part| Some((extra(part, 1)?, part)));
    let mut ranked: Vec<_> = seconds.collect();
    ranked.sort_unstable();
    // Here a way names its lists by rank, ascending. Each follows from just one way that costs no more:
    // its last list moves on by a place, or the next list joins that one, or replaces it.
    let mut heap = BinaryHeap::from([Reverse((0, 0, Vec::<(usize, usize)>::new()))]);
    core::iter::from_fn(move || {
        let Reverse((cost, _, way)) = heap.pop()?;
        let mut follow = |cost, kept: usize, last| {
            // Of equal ways the shortest comes first, which keeps those in the heap short.
            heap.push(Reverse((cost, kept, [&way[..kept], &[last]].concat())));
        };
        let next = way.last().map_or(0, |&(rank, _)| rank + 1);
        let joining = ranked.get(next).map(|&(second, _)| cost + second);
        if let Some(cost) = joining {
            follow(cost, way.len(), (next, 1));
        }
        if let Some(&(rank, nth)) = way.last() {
            let (part, kept) = (ranked[rank].1, way.len() - 1);
            let own = extra(part, nth)?;
            if let Some(further) = extra(part, nth + 1) {
                follow(cost - own + further, kept, (rank, nth + 1));
            }
            if let Some(cost) = joining.filter(|_| nth == 1) {
                follow(cost - own, kept, (next, 1));
            }
        }
        let places = way.iter().map(|&(rank, nth)| (ranked[rank].1, nth));
        Some(places.collect())
    })
}
