//! Solutions that are being kept, end to end in one vector so that they cost no allocation each.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::cover::model::OptionId;

/// A stack of solutions.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolutionList {
    options: Vec<OptionId>,
    starts: Vec<usize>,
}

impl SolutionList {
    /// Adds the solution that `write` appends.
    pub fn push(&mut self, write: impl FnOnce(&mut Vec<OptionId>)) {
        self.starts.push(self.options.len());
        write(&mut self.options);
    }

    /// Moves the last solution to `solution`. False if there is none.
    pub fn pop(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let Some(start) = self.starts.pop() else {
            return false;
        };
        solution.clear();
        solution.extend_from_slice(&self.options[start..]);
        self.options.truncate(start);
        true
    }

    /// Moves all the solutions of `other` here.
    #[cfg(feature = "threads")]
    pub fn append(&mut self, other: &mut Self) {
        let offset = self.options.len();
        self.starts
            .extend(other.starts.drain(..).map(|start| offset + start));
        self.options.append(&mut other.options);
    }

    /// Sorts each solution, and drops those that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&[OptionId]) -> bool) {
        let (mut kept, mut end) = (0, 0);
        for nth in 0..self.len() {
            let span = self.starts[nth]..*self.starts.get(nth + 1).unwrap_or(&self.options.len());
            self.options[span.clone()].sort_unstable();
            if keep(&self.options[span.clone()]) {
                self.options.copy_within(span.clone(), end);
                self.starts[kept] = end;
                (kept, end) = (kept + 1, end + span.len());
            }
        }
        self.starts.truncate(kept);
        self.options.truncate(end);
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The memory that it takes, in words.
    #[cfg(feature = "threads")]
    pub fn words(&self) -> usize {
        self.options.len() + self.starts.len()
    }

    pub fn clear(&mut self) {
        self.options.clear();
        self.starts.clear();
    }
}

/// A set of solutions, each of them sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolutionSet {
    options: Vec<OptionId>,
    spans: HashTable<Range<usize>>,
    hasher: DefaultHashBuilder,
}

impl SolutionSet {
    pub fn contains(&self, solution: &[OptionId]) -> bool {
        let is_same = |span: &Range<usize>| self.options[span.clone()] == *solution;
        self.spans
            .find(self.hasher.hash_one(solution), is_same)
            .is_some()
    }

    /// Adds `solution`, and says whether it is new.
    pub fn insert(&mut self, solution: &[OptionId]) -> bool {
        if self.contains(solution) {
            return false;
        }
        let span = self.options.len()..self.options.len() + solution.len();
        self.options.extend(solution);
        let hash = |span: &Range<usize>| self.hasher.hash_one(&self.options[span.clone()]);
        self.spans.insert_unique(hash(&span), span, hash);
        true
    }

    pub fn retain(&mut self, keep: impl Fn(&[OptionId]) -> bool) {
        self.spans.retain(|span| keep(&self.options[span.clone()]));
    }

    pub fn iter(&self) -> impl Iterator<Item = &[OptionId]> {
        self.spans.iter().map(|span| &self.options[span.clone()])
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The memory that it takes, in words.
    pub fn words(&self) -> usize {
        self.options.len() + 8 * self.len()
    }

    pub fn clear(&mut self) {
        self.options.clear();
        self.spans.clear();
    }
}
