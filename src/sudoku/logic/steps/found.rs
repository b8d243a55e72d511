//! Collects the steps that a search finds.

use alloc::vec;
use alloc::vec::Vec;

use super::rating::Rating;
use super::step::Step;

/// The order of preference among steps: the rating, and then two numbers that break ties. The lowest
/// rank is the best, and of equal ranks the one that was found first.
pub type Rank = (Rating, usize, usize);

/// The steps that a search has found: either all of them, or only the best so far.
pub struct Found {
    steps: Vec<(Rank, Step)>,
    pub keeps_all: bool,
}

impl Found {
    /// The best step that `search` finds.
    pub fn best(search: impl FnOnce(&mut Self)) -> Option<Step> {
        Self::run(false, search).pop().map(|(_, step)| step)
    }

    /// All the steps that `search` finds, best first.
    pub fn all(search: impl FnOnce(&mut Self)) -> Vec<Step> {
        let mut steps = Self::run(true, search);
        steps.sort_by_key(|&(rank, _)| rank);
        steps.into_iter().map(|(_, step)| step).collect()
    }

    fn run(keeps_all: bool, search: impl FnOnce(&mut Self)) -> Vec<(Rank, Step)> {
        let steps = Vec::new();
        let mut found = Self { steps, keeps_all };
        search(&mut found);
        found.steps
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether a step of this rank would be kept, and so is worth looking for.
    pub fn admits(&self, rank: Rank) -> bool {
        self.keeps_all || self.steps.first().is_none_or(|best| rank < best.0)
    }

    /// Keeps `step` if its rank is [admitted](Self::admits).
    pub fn offer(&mut self, rank: Rank, step: Step) {
        if self.keeps_all {
            self.steps.push((rank, step));
        } else if self.admits(rank) {
            self.steps = vec![(rank, step)];
        }
    }

    /// Takes a step, if there is one, from a search that finds the best one first.
    pub fn add(&mut self, step: impl Into<Option<Step>>) {
        if let Some(step) = step.into() {
            self.offer((Rating::MAX, 0, 0), step);
        }
    }

    /// Runs such a search on each of `parts` in turn, until no more steps are wanted.
    pub fn each<T>(
        &mut self,
        parts: impl Iterator<Item = T>,
        mut search: impl FnMut(T, &mut Self),
    ) {
        for part in parts {
            search(part, self);
            if !self.keeps_all && !self.is_empty() {
                break;
            }
        }
    }
}
