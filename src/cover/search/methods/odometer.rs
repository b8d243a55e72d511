//! Lists the solutions of a problem from those of its parts.
//!
//! It counts like an odometer. The fastest wheels choose among alike options. Then there is a wheel for
//! each part, which goes through the part's solutions, and turns the next wheel when it starts over.
//!
//! Before the first solution, every wheel needs one. A part that plainly has none must not wait behind
//! one that is hard, so a part that takes long is put off until the others have been tried.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Methods;
use crate::Stop;
use crate::cover::model::OptionId;
use crate::cover::search::meter::Meter;
use crate::cover::search::parts::{Part, Parts};
use crate::cover::search::strategy::{Goal, Resources, Status, Work};
use crate::cover::tuning::scaled;

/// With no more parts than this, the search that found the first solution of each is kept.
const FEW_PARTS: usize = 8;
/// A part that was put off gets this many times the effort at its next try.
const GROWTH: u64 = 8;
/// The wheels remember solutions of this many options in all. Past that, a wheel searches afresh
/// each time that it goes round.
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
struct Wheel {
    /// The solution that it shows, and the one that it begins with. Their options are ascending.
    solution: Vec<OptionId>,
    first: Vec<OptionId>,
    /// The part's further solutions, as far as they are remembered, and how many have been shown.
    others: Vec<Vec<OptionId>>,
    shown: usize,
    /// Whether a solution has been forgotten, and whether `others` is known to hold them all.
    has_forgotten: bool,
    is_complete: bool,
    search: Option<Box<Methods>>,
}

impl Wheel {
    /// Searches `part` for one turn, and shows the solution that it reaches.
    fn search(
        &mut self,
        part: &Part,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<Status, Stop> {
        let search = self.search.get_or_insert_with(|| {
            let mut search = Box::<Methods>::default();
            search.start_on_part(part, resources);
            search
        });
        let status = search.advance(&part.matrix, Goal::List, meter)?;
        if let Some(solution) = search.race.take_solution() {
            self.solution = solution.to_vec();
        }
        Ok(status)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Odometer {
    resources: Resources,
    wheels: Vec<Wheel>,
    /// The parts that have no solution yet, each with the effort that its next try may take.
    waiting: VecDeque<(usize, u64)>,
    /// The wheel that is being turned.
    turning: usize,
    remembered: usize,
    /// The solution of the presolved problem that the wheels show. For each of its options: how many
    /// alike ones it stands for, and which of them is chosen.
    joined: Vec<OptionId>,
    weights: Vec<u32>,
    choices: Vec<u32>,
}

impl Odometer {
    pub fn new(Parts { parts, .. }: &Parts, resources: Resources) -> Self {
        let effort = |part: &Part| scaled(resources.tuning.first_try, part.matrix.entries.len());
        Self {
            resources: resources.shared_by(parts.len().min(FEW_PARTS)),
            // `vec![wheel; count]` would compile the code that clones a whole search, which is large.
            wheels: parts.iter().map(|_| Wheel::default()).collect(),
            waiting: parts.iter().map(effort).enumerate().collect(),
            ..Self::default()
        }
    }

    /// One solution of each of the `parts`, with its options ascending, unless some part has none.
    pub fn first_solutions(
        parts: &Parts,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vec<OptionId>>>, Stop> {
        let (mut odometer, mut status) = (Self::new(parts, resources), Status::Searching);
        while status == Status::Searching {
            status = odometer.advance(parts, meter)?;
        }
        let firsts = odometer.wheels.into_iter().map(|wheel| wheel.first);
        Ok((status == Status::Reached).then(|| firsts.collect()))
    }

    /// Works for one turn towards the next [`solution`](Self::solution).
    pub(super) fn advance(&mut self, parts: &Parts, meter: &mut Meter) -> Result<Status, Stop> {
        meter.check()?;
        if !self.choose_next_alike() {
            let status = match self.waiting.is_empty() {
                false => self.find_first(&parts.parts, meter)?,
                true => self.turn_wheel(&parts.parts, meter)?,
            };
            if status != Status::Reached {
                return Ok(status);
            }
            self.joined.clear();
            self.weights.clear();
            for (part, wheel) in parts.parts.iter().zip(&self.wheels) {
                self.joined.extend(part.lift(&wheel.solution));
                let weights = wheel.solution.iter().map(|&it| part.matrix.weight(it));
                self.weights.extend(weights);
            }
            self.choices.resize(self.weights.len(), 0);
        }
        meter.spend(Work::of_one_step(8 * self.joined.len() as u64));
        Ok(Status::Reached)
    }

    /// The original options of the solution that it has reached.
    pub(super) fn solution(&self, parts: &Parts) -> Vec<OptionId> {
        parts.presolved.restore(&self.joined, &self.choices)
    }

    /// Moves on to the next choice among alike options. False if there is none.
    fn choose_next_alike(&mut self) -> bool {
        let mut wheels = self.choices.iter().zip(&self.weights);
        let Some(nth) = wheels.position(|(&choice, &weight)| choice + 1 < weight) else {
            self.choices.clear();
            return false;
        };
        self.choices[..nth].fill(0);
        self.choices[nth] += 1;
        true
    }

    /// Works on the next part that has no solution yet.
    fn find_first(&mut self, parts: &[Part], meter: &mut Meter) -> Result<Status, Stop> {
        let (nth, effort) = self.waiting[0];
        let wheel = &mut self.wheels[nth];
        let status = wheel.search(&parts[nth], self.resources, meter)?;
        let is_long = wheel.search.iter().any(|own| own.others.effort >= effort);
        if status == Status::Reached {
            wheel.first.clone_from(&wheel.solution);
            wheel.search.take_if(|_| parts.len() > FEW_PARTS);
            self.waiting.pop_front();
        } else if status == Status::Searching && is_long && self.waiting.len() > 1 {
            wheel.search = None;
            self.waiting[0] = (nth, effort.saturating_mul(GROWTH));
            self.waiting.rotate_left(1);
        }
        match status {
            Status::Reached if !self.waiting.is_empty() => Ok(Status::Searching),
            status => Ok(status),
        }
    }

    /// Works on the wheel that is being turned.
    fn turn_wheel(&mut self, parts: &[Part], meter: &mut Meter) -> Result<Status, Stop> {
        let (nth, is_last) = (self.turning, self.turning + 1 == parts.len());
        let wheel = &mut self.wheels[nth];
        let status = match wheel.others.get(wheel.shown) {
            _ if !wheel.is_complete => wheel.search(&parts[nth], self.resources, meter)?,
            Some(next) => {
                wheel.solution.clone_from(next);
                Status::Reached
            }
            None => Status::Exhausted,
        };
        match status {
            // A search that was started afresh meets the first solution again.
            Status::Reached if wheel.solution != wheel.first => {
                if !wheel.is_complete {
                    // The last wheel goes round only once.
                    wheel.has_forgotten |= is_last || self.remembered > MOST_REMEMBERED;
                    if !wheel.has_forgotten {
                        self.remembered += 8 + wheel.solution.len();
                        wheel.others.push(wheel.solution.clone());
                    }
                }
                wheel.shown += 1;
                self.turning = 0;
                return Ok(Status::Reached);
            }
            Status::Exhausted if is_last => return Ok(Status::Exhausted),
            Status::Exhausted => {
                wheel.solution.clone_from(&wheel.first);
                wheel.shown = 0;
                wheel.search = None;
                wheel.is_complete = !wheel.has_forgotten;
                self.turning += 1;
            }
            _ => {}
        }
        Ok(Status::Searching)
    }

    /// The share of the slowest wheel's turn that is done.
    pub(super) fn progress(&self) -> f64 {
        let search = self.wheels.last().and_then(|wheel| wheel.search.as_deref());
        search.map_or(0.0, Methods::progress)
    }
}
