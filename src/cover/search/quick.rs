//! Quick attempts at a small problem, before the full search is set up.
//!
//! Setting up the race takes several microseconds, which is more than many of a generator's problems need
//! in all. So a search first tries plain Algorithm X for a few hundred steps: on the small links that
//! `fill_frame` uses, or in machine [words](super::words) if the problem fits them.
//!
//! A call that wants more solutions than the last attempt met makes a longer one, which meets the same
//! ones first. Once an attempt runs out of steps, the full search starts from the beginning, and skips
//! the solutions that have been handed out or counted here.

use super::strategy::{Goal, Status};
use super::summary::Algorithm;
use super::words::{Visit, Words};
use crate::cover::model::{
    Coverage, Entry, Id, IdVec, ItemId, Lists, Matrix, OptionId, Subproblem,
};
use crate::small_links::{Found, ITEMS, OPTIONS, SmallLinks, with_kept};

/// Each attempt looks for at least this many times as many solutions as the last.
const GROWTH: u64 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Quick {
    /// The solutions that have been met, in order. A count without a limit adds none.
    solutions: Lists<usize, OptionId>,
    /// How many have been handed out or counted.
    pub found: u64,
    /// The number of solutions, once an attempt has met them all.
    pub total: Option<u64>,
    /// Whether no further attempt is to be made, as the last one ran out of steps or of solutions.
    is_over: bool,
    restriction: Restriction,
}

impl Quick {
    /// Forgets all that has been found, and keeps the memory.
    pub fn forget(&mut self) {
        self.solutions.truncate(0);
        self.found = 0;
        self.total = None;
        self.is_over = false;
    }

    /// Whether `goal` calls for an attempt, and the words or the small links can hold `matrix`. Neither
    /// knows colours or multiplicities.
    pub fn is_due(&self, matrix: &Matrix, goal: Goal) -> bool {
        let is_small = matrix.items.len() < ITEMS && matrix.option_count() <= OPTIONS;
        (is_small && !self.is_over && self.wanted(goal) > self.known())
            && (Words::fit(matrix) || matrix.options().all(|(_, entries)| entries.len() <= 4))
            && !matrix.has_multiplicities()
            && matrix.entries.iter().all(|entry| entry.colour.is_none())
    }

    /// Searches `whole` from the beginning, for about `steps` steps at most. Returns the algorithm, and
    /// the steps that it took.
    pub fn attempt(
        &mut self,
        matrix: &Matrix,
        whole: &Subproblem,
        goal: Goal,
        steps: u64,
    ) -> (Algorithm, u64) {
        let (mut met, known) = (0, self.known());
        let most = self.wanted(goal).max(GROWTH * known);
        let mut visit = |solution: &mut dyn Iterator<Item = usize>| {
            met += 1;
            if most < u64::MAX && met > known {
                let latest = self.solutions.push(solution.map(OptionId::new));
                self.solutions[latest].sort_unstable();
            }
            met < most
        };
        let matrix = self.restriction.apply(matrix, whole);
        let (algorithm, (is_complete, taken)) = match Words::fit(matrix) {
            true => (Algorithm::Bitsets, Words::search(matrix, steps, &mut visit)),
            false => (Algorithm::DancingLinks, on_links(matrix, steps, &mut visit)),
        };
        self.total = is_complete.then_some(met);
        self.is_over = met < most;
        (algorithm, taken)
    }

    /// Notes that there is no solution if an item that must be covered is in no option. One pass shows that,
    /// which is far quicker than to set up an engine for a large problem.
    pub fn look_for_uncoverable_item(&mut self, matrix: &Matrix) {
        let mut has_option = IdVec::<ItemId, _>::filled(matrix.items.len(), false);
        for entry in &matrix.entries {
            has_option[entry.item] = true;
        }
        let mut items = matrix.items.iter().zip(has_option.iter());
        if items.any(|(item, &has_option)| item.least > 0 && !has_option) {
            self.total = Some(0);
        }
    }

    /// Goes on to `goal` among the solutions that it knows. `None` if that takes the full search.
    pub fn pursue(&mut self, goal: Goal) -> Option<Status> {
        let wanted = self.wanted(goal);
        self.found = self.found.max(wanted.min(self.known()));
        match wanted <= self.known() {
            true => Some(Status::Reached),
            false => self.total.is_some().then_some(Status::Exhausted),
        }
    }

    /// The solutions that have been handed out or counted. A count without a limit must not have ended here.
    pub fn passed(&self) -> impl DoubleEndedIterator<Item = &[OptionId]> {
        (0..self.found as usize).map(|nth| &self.solutions[nth])
    }

    /// How many solutions, from the first, reach `goal`.
    fn wanted(&self, goal: Goal) -> u64 {
        match goal {
            Goal::List => self.found + 1,
            Goal::Count { limit } => limit.unwrap_or(u64::MAX),
        }
    }

    /// How many solutions it can answer for.
    fn known(&self) -> u64 {
        self.total.unwrap_or(self.solutions.len() as u64)
    }
}

/// Applies assumptions to a matrix, in memory that it keeps.
#[derive(Clone, Debug, Default)]
struct Restriction {
    coverage: Coverage,
    rest: Matrix,
}

impl Restriction {
    /// `matrix`, except that the options that `whole` rules out cover nothing. An assumed option is then
    /// forced, as its rivals are gone. The lists of `whole` must be ascending.
    fn apply<'m>(&'m mut self, matrix: &'m Matrix, whole: &Subproblem) -> &'m Matrix {
        if whole.assumed.is_empty() && whole.forbidden.is_empty() {
            return matrix;
        }
        let is_consistent = self.coverage.start(matrix, &whole.assumed);
        self.rest.clear();
        self.rest.items.extend_from_slice(&matrix.items);
        for (option, entries) in matrix.options() {
            let is_assumed = whole.assumed.binary_search(&option).is_ok();
            let is_allowed = is_consistent && whole.forbidden.binary_search(&option).is_err();
            if is_allowed && (is_assumed || self.coverage.fits(matrix, option)) {
                self.rest.entries.extend(entries);
            }
            self.rest.end_option();
        }
        &self.rest
    }
}

/// [`Words::search`], on the small links.
fn on_links(matrix: &Matrix, steps: u64, visit: &mut Visit) -> (bool, u64) {
    let items = matrix.items.len();
    let item = |entry: Option<&Entry>| entry.map_or(items, |entry| entry.item.index()) as u32;
    let padded = |(_, entries): (_, &[Entry])| [0, 1, 2, 3].map(|nth| item(entries.get(nth)));
    let is_primary = |item, _| matrix.items[ItemId::new(item)].primary;
    with_kept!(links: SmallLinks = SmallLinks::default(), {
        links.load(items, matrix.options().map(padded), is_primary);
        while links.steps < steps {
            // A few guesses at a time, so that it overdraws its steps by little.
            match links.search(&mut 8, None) {
                Found::Solution if !visit(&mut links.solution()) => break,
                Found::Nothing => return (true, links.steps),
                _ => {}
            }
        }
        (false, links.steps)
    })
}
