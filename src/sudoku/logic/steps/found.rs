//! Collects the steps that a search finds.

use alloc::vec::Vec;

use super::rating::Rating;
use super::step::Step;

/// The order of preference among steps: the rating, and then two numbers that break ties. The lowest
/// rank is the best, and of equal ranks the one that was found first.
pub type Rank = (Rating, usize, usize);

/// The steps that a search has found: either all of them, or only the best so far.
#[derive(Default)]
pub struct Found {
    /// Whether the steps go in `all`. Otherwise there is only `best`, which needs no allocation.
    pub keeps_all: bool,
    all: Vec<(Rank, Step)>,
    best: Option<(Rank, Step)>,
}

impl Found {
    /// The best step that `search` finds.
    pub fn best(search: impl FnOnce(&mut Self)) -> Option<Step> {
        let mut found = Self::default();
        search(&mut found);
        found.best.map(|(_, step)| step)
    }

    /// All the steps that `search` finds, best first.
    pub fn all(search: impl FnOnce(&mut Self)) -> Vec<Step> {
        let mut found = Self {
            keeps_all: true,
            ..Self::default()
        };
        search(&mut found);
        found.all.sort_by_key(|&(rank, _)| rank);
        found.all.into_iter().map(|(_, step)| step).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.best.is_none() && self.all.is_empty()
    }

    /// Whether a step of this rank would be kept, and so is worth looking for.
    pub fn admits(&self, rank: Rank) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| rank < *best)
    }

    /// Keeps `step` if its rank is [admitted](Self::admits).
    pub fn offer(&mut self, rank: Rank, step: Step) {
        if self.keeps_all {
            self.all.push((rank, step));
        } else if self.admits(rank) {
            self.best = Some((rank, step));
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
            if self.best.is_some() {
                break;
            }
        }
    }
}
