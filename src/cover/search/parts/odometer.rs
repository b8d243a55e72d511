//! Lists the solutions of a problem from those of its parts.
//!
//! It counts like an odometer. The fastest wheels choose among alike options. Then there is a wheel for
//! each part, which goes through the part's solutions, and turns the next wheel when it starts over.

use alloc::vec::Vec;

use super::{Firsts, Part, Parts};
use crate::Stop;
use crate::cover::model::OptionId;
use crate::cover::search::method::Methods;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn, Work};
use crate::cover::search::summary::Account;

/// The wheels remember solutions of this many options in all. Past that, a wheel searches afresh
/// each time that it goes round.
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
struct Wheel {
    /// The solution that it shows, with the options ascending.
    solution: Vec<OptionId>,
    /// The part's further solutions, as far as they are remembered, and how many have been shown.
    others: Vec<Vec<OptionId>>,
    shown: usize,
    /// Whether a solution has been forgotten, and whether `others` is known to hold them all.
    has_forgotten: bool,
    is_complete: bool,
    search: Option<Methods>,
}

#[derive(Clone, Debug)]
pub(crate) struct Odometer {
    firsts: Firsts,
    wheels: Vec<Wheel>,
    /// The wheel that is being turned.
    turning: usize,
    remembered: usize,
    /// The solution of the presolved problem that the wheels show. For each of its options: how many
    /// alike ones it stands for, and which of them is chosen.
    solution: Vec<OptionId>,
    weights: Vec<u32>,
    choices: Vec<u32>,
    /// The work since the first solution.
    work: Work,
    pub is_exhausted: bool,
}

impl Odometer {
    pub fn new(parts: &[Part], resources: Resources) -> Self {
        Self {
            firsts: Firsts::new(parts, resources),
            wheels: Vec::new(),
            turning: 0,
            remembered: 0,
            solution: Vec::new(),
            weights: Vec::new(),
            choices: Vec::new(),
            work: Work::default(),
            is_exhausted: false,
        }
    }

    /// Works for one turn, and gives the next solution of the original problem if it comes to one.
    pub fn advance(&mut self, parts: &Parts, turn: Turn) -> Result<Option<Vec<OptionId>>, Stop> {
        if !self.choose_next_alike() {
            let has_solution = match self.wheels.is_empty() {
                true => self.find_first(&parts.parts, turn)?,
                false => self.turn_wheel(&parts.parts, turn)?,
            };
            if !has_solution {
                return Ok(None);
            }
            let solutions = self.wheels.iter().map(|wheel| &wheel.solution[..]);
            self.solution = parts.join(solutions.clone());
            let weights = |(part, solution): (&Part, &[OptionId])| {
                Vec::from_iter(solution.iter().map(|&option| part.matrix.weight(option)))
            };
            if parts.presolved.has_alike_options() {
                self.weights = parts
                    .parts
                    .iter()
                    .zip(solutions)
                    .flat_map(weights)
                    .collect();
                self.choices = alloc::vec![0; self.weights.len()];
            }
        }
        self.work = self.work + Work::of_one_step(8 * self.solution.len() as u64);
        Ok(Some(parts.presolved.restore(&self.solution, &self.choices)))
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

    fn find_first(&mut self, parts: &[Part], turn: Turn) -> Result<bool, Stop> {
        self.firsts.advance(parts, turn)?;
        self.is_exhausted = self.firsts.status == Status::Exhausted;
        if self.firsts.status == Status::Reached {
            let mut searches = self.firsts.searches.drain(..);
            self.wheels
                .extend(self.firsts.solutions.iter().map(|first| Wheel {
                    solution: first.clone(),
                    search: searches.next().flatten(),
                    ..Wheel::default()
                }));
        }
        Ok(!self.wheels.is_empty())
    }

    /// Works on the wheel that is being turned, and says whether the wheels then show a new solution.
    fn turn_wheel(&mut self, parts: &[Part], turn: Turn) -> Result<bool, Stop> {
        let (nth, is_last) = (self.turning, self.turning + 1 == parts.len());
        let (wheel, first) = (&mut self.wheels[nth], &self.firsts.solutions[nth]);
        let status = if wheel.is_complete {
            let next = wheel.others.get(wheel.shown);
            next.map_or(Status::Exhausted, |next| {
                wheel.solution.clone_from(next);
                Status::Reached
            })
        } else {
            let (matrix, goal) = (&parts[nth].matrix, Goal::List);
            let search = match &mut wheel.search {
                Some(search) => search,
                unstarted => {
                    let mut search = Methods::default();
                    parts[nth].start(&mut search, self.firsts.resources, goal)?;
                    unstarted.insert(search)
                }
            };
            if search.status(matrix, goal) == Status::Searching {
                let before = search.work();
                search.advance(Turn {
                    matrix,
                    goal,
                    ..turn
                })?;
                self.work = self.work + search.work().since(before);
            }
            let status = search.status(matrix, goal);
            if search.take_solution(&mut wheel.solution) {
                wheel.solution.sort_unstable();
                // A search that was started afresh meets the first solution again.
                if wheel.solution == *first {
                    return Ok(false);
                }
                // The last wheel goes round only once.
                wheel.has_forgotten |= is_last || self.remembered > MOST_REMEMBERED;
                if !wheel.has_forgotten {
                    self.remembered += 8 + wheel.solution.len();
                    wheel.others.push(wheel.solution.clone());
                }
            }
            status
        };
        match status {
            Status::Searching => {}
            Status::Reached => (wheel.shown, self.turning) = (wheel.shown + 1, 0),
            Status::Exhausted => {
                wheel.solution.clone_from(first);
                (wheel.shown, wheel.search, wheel.is_complete) = (0, None, !wheel.has_forgotten);
                (self.turning, self.is_exhausted) = (nth + 1, is_last);
            }
        }
        Ok(status == Status::Reached)
    }

    /// The share of the slowest wheel's turn that is done.
    pub fn progress(&self) -> f64 {
        let search = self.wheels.last().and_then(|wheel| wheel.search.as_ref());
        search.map_or(0.0, Methods::progress)
    }

    pub fn work(&self) -> Work {
        self.firsts.work() + self.work
    }

    pub fn account(&self) -> Account {
        self.firsts.account() + Account::new(self.work, None, None)
    }
}
