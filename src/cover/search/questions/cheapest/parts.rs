//! The cheapest solutions of a problem, from the cheapest of each of its parts.

use alloc::boxed::Box;
use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::part::PartSearch;
use crate::Stop;
use crate::cover::engine::Engine;
use crate::cover::model::{Allowance, Matrix, OptionId, Subproblem};
use crate::cover::presolve::Purpose;
use crate::cover::search::parts::Parts;
use crate::cover::search::questions::inquiry::Inquiry;
use crate::cover::search::questions::{MOST_WORDS, SOLUTION_WORDS};
use crate::cover::search::strategy::{Resources, Work};
use crate::cover::search::summary::{Account, Summary};
use crate::cover::symmetry::break_symmetry;
use crate::cover::tuning::scaled;
use crate::memory::check_room;

/// The cap on memory is divided among the parts, but by no more than this. Most of many parts are
/// solved in their first turn.
const MOST_SHARERS: usize = 16;

/// A cost, and the options of a solution that has it.
pub(super) type Priced = (i128, Vec<OptionId>);

#[derive(Clone, Debug)]
enum Stage {
    Waiting,
    Searching(Box<PartSearch>),
    /// The cheapest solutions, cheapest first.
    Solved(Vec<Priced>),
}

impl Stage {
    fn solutions(&self) -> Vec<(i128, &[OptionId])> {
        match self {
            Self::Waiting => Vec::new(),
            Self::Searching(search) => search.solutions().collect(),
            Self::Solved(solutions) => solutions
                .iter()
                .map(|(cost, options)| (*cost, &options[..]))
                .collect(),
        }
    }

    fn least(&self) -> Option<i128> {
        match self {
            Self::Waiting => None,
            Self::Searching(search) => search.solutions().next().map(|best| best.0),
            Self::Solved(solutions) => solutions.first().map(|best| best.0),
        }
    }
}

/// Searches the parts in rotation, so that each soon has some solution.
#[derive(Clone, Debug)]
pub(crate) struct Optimum {
    parts: Parts,
    wanted: usize,
    resources: Resources,
    stages: Vec<Stage>,
    /// The parts that are not solved, the next first.
    unsolved: VecDeque<usize>,
    /// How many parts have no solution yet, and what the best of all the others cost together.
    lacking: usize,
    least: i128,
    work: Work,
    /// The account of the parts that are solved.
    done: Account,
}

impl Optimum {
    /// A search of `whole` for the `wanted` cheapest solutions. Options past the end of `costs` are free.
    pub fn new(
        (matrix, whole): (&Matrix, &Subproblem),
        costs: &[i64],
        wanted: usize,
        resources: Resources,
        inquiry: &Inquiry,
    ) -> Result<Self, Stop> {
        let (tuning, entries, mut whole) = (resources.tuning, matrix.entries.len(), whole.clone());
        let effort = scaled(tuning.cheapest_symmetry_effort, entries);
        let (mut allowance, mut symmetries) = (Allowance::new(effort, inquiry.limits), None);
        // The images of a solution may be among the several cheapest, so only one is found this way.
        if wanted == 1
            && tuning.symmetry
            && resources.engine == Engine::Auto
            && entries >= tuning.fewest_presolved_entries
        {
            let reward = effort * tuning.symmetry_reward[0];
            symmetries = break_symmetry((matrix, &mut whole), costs, &mut allowance, reward)?;
        }
        let mut parts = Parts::new(
            matrix,
            &whole,
            Purpose::Cheapest { costs, wanted },
            resources,
            inquiry.limits,
        )?;
        parts.summary.symmetries = symmetries;
        parts.work.effort += allowance.spent;
        let count = parts.parts.len();
        Ok(Self {
            wanted,
            resources: Resources {
                memo_bytes: resources.memo_bytes / count.min(MOST_SHARERS),
                ..resources
            },
            stages: alloc::vec![Stage::Waiting; count],
            unsolved: (0..count).collect(),
            lacking: count,
            least: parts.presolved.base_cost,
            work: parts.work,
            done: Account::default(),
            parts,
        })
    }

    /// Searches until it is over, or `is_enough` says so.
    pub fn pursue(
        &mut self,
        inquiry: &mut Inquiry,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Stop> {
        while let Some(&nth) = self.unsolved.front()
            && !is_enough(self)
        {
            let before = self.stages[nth].least();
            let outcome = self.advance(nth, inquiry);
            if let Some(least) = self.stages[nth].least() {
                self.least += least - before.unwrap_or(0);
                self.lacking -= usize::from(before.is_none());
            }
            outcome?;
            match &self.stages[nth] {
                Stage::Solved(solutions) if solutions.is_empty() => self.unsolved.clear(),
                Stage::Solved(_) => _ = self.unsolved.pop_front(),
                _ => self.unsolved.rotate_left(1),
            }
        }
        Ok(())
    }

    /// Gives the `nth` part a turn.
    fn advance(&mut self, nth: usize, inquiry: &mut Inquiry) -> Result<(), Stop> {
        let part = &self.parts.parts[nth];
        if let Stage::Waiting = self.stages[nth] {
            let search = PartSearch::new(
                part,
                self.costs_of(nth).collect(),
                self.wanted,
                self.resources,
            )?;
            self.stages[nth] = Stage::Searching(Box::new(search));
        }
        let Stage::Searching(search) = &mut self.stages[nth] else {
            return Ok(());
        };
        let before = search.work();
        let outcome = search.advance(part, inquiry);
        self.work = self.work + search.work().since(before);
        if search.is_over() {
            self.done = self.done + search.account();
            self.stages[nth] = Stage::Solved(search.take_solutions());
        }
        outcome
    }

    fn costs_of(&self, nth: usize) -> impl Iterator<Item = i64> {
        let options = self.parts.parts[nth].options.iter();
        options.map(|option| self.parts.presolved.costs.as_slice()[option.index()])
    }

    /// The cost of the best solution so far.
    pub fn least(&self) -> Option<i128> {
        (self.lacking == 0).then_some(self.least)
    }

    /// Whether there is a solution, once the search is over.
    pub fn has_solution(&self) -> Option<bool> {
        self.unsolved.is_empty().then_some(self.lacking == 0)
    }

    /// Makes the lower bound as good as the work so far allows.
    pub fn tighten_bound(&mut self) {
        for &nth in &self.unsolved {
            if let Stage::Searching(search) = &mut self.stages[nth] {
                search.tighten_bound();
            }
        }
    }

    /// A cost that no solution is below, or `None` if there is no solution.
    pub fn lower_bound(&self) -> Option<i128> {
        let bounds = self
            .stages
            .iter()
            .enumerate()
            .map(|(nth, stage)| match stage {
                Stage::Waiting => {
                    Some(self.costs_of(nth).map(|cost| i128::from(cost.min(0))).sum())
                }
                Stage::Searching(search) => search.lower_bound(),
                Stage::Solved(_) => stage.least(),
            });
        Some(self.parts.presolved.base_cost + bounds.sum::<Option<i128>>()?)
    }

    /// Makes `solutions` the best so far, cheapest first, each with its original options ascending.
    /// After an error it has as many as there is memory for.
    pub fn write_solutions(&self, solutions: &mut Vec<Vec<OptionId>>) -> Result<(), Stop> {
        solutions.clear();
        if self.lacking > 0 {
            return Ok(());
        }
        let lists: Vec<_> = self.stages.iter().map(Stage::solutions).collect();
        let mut words = 0;
        for choices in cheapest_combinations(&lists).take(self.wanted) {
            let mut chosen: Vec<_> = lists.iter().map(|list| list[0].1).collect();
            choices
                .into_iter()
                .for_each(|(part, nth)| chosen[part] = lists[part][nth].1);
            let mut solution = self
                .parts
                .presolved
                .restore(&self.parts.join(chosen.into_iter()), &[]);
            solution.sort_unstable();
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

    pub fn progress(&self) -> f64 {
        let current = match self.unsolved.front().map(|&nth| &self.stages[nth]) {
            Some(Stage::Searching(search)) => search.progress(),
            _ => 0.0,
        };
        ((self.stages.len() - self.unsolved.len()) as f64 + current) / self.stages.len() as f64
    }

    pub fn work(&self) -> Work {
        self.work
    }

    pub fn summary(&self) -> Summary {
        let account = self
            .stages
            .iter()
            .fold(self.done, |all, stage| match stage {
                Stage::Searching(search) => all + search.account(),
                _ => all,
            });
        account.complete(self.parts.summary)
    }
}

/// The ways to choose one solution from each of `lists`, which are sorted by cost, the cheapest first.
/// Each way names the lists from which it does not take the first, with the place that it takes.
///
/// There may be far more ways than fit in memory, so each is made only when it is asked for.
fn cheapest_combinations(
    lists: &[Vec<(i128, &[OptionId])>],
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
        Some(Vec::from_iter(
            way.iter().map(|&(rank, nth)| (ranked[rank].1, nth)),
        ))
    })
}
