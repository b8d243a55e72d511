//! Solutions that are being kept, end to end in one vector so that they cost no allocation each.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::cover::model::OptionId;

/// A stack of solutions, each of them sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolutionList {
    /// The options of those that were popped last may linger at the end.
    options: Vec<OptionId>,
    spans: Vec<Range<usize>>,
}

impl SolutionList {
    /// Adds the solution that `write` appends, in any order.
    pub fn push(&mut self, write: impl FnOnce(&mut Vec<OptionId>)) {
        let start = self.words();
        self.options.truncate(start);
        write(&mut self.options);
        self.options[start..].sort_unstable();
        self.spans.push(start..self.options.len());
    }

    pub fn pop(&mut self) -> Option<&[OptionId]> {
        Some(&self.options[self.spans.pop()?])
    }

    /// Moves all the solutions of `other` here.
    #[cfg(feature = "threads")]
    pub fn append(&mut self, mut other: Self) {
        while let Some(solution) = other.pop() {
            self.push(|options| options.extend(solution));
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&[OptionId]) -> bool) {
        self.spans.retain(|span| keep(&self.options[span.clone()]));
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The memory that its options take, in words.
    pub fn words(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end)
    }

    pub fn clear(&mut self) {
        self.spans.clear();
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
        let hash = || self.hasher.hash_one(solution);
        !self.spans.is_empty() && self.spans.find(hash(), is_same).is_some()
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

    /// The memory that it takes, in words.
    pub fn words(&self) -> usize {
        self.options.len() + 8 * self.len()
    }

    pub fn clear(&mut self) {
        self.options.clear();
        self.spans.clear();
    }
}
