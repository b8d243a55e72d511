//! The ways to begin a proof, and which of them a survey leaves worth trying.

use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::graph::Group;
use super::scene::Scene;
use super::set::Id;
use super::survey::Survey;
use super::trace::Literal;
use crate::sudoku::logic::steps::Technique::*;

/// The assumptions that a proof follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// The candidate holds, or it does not. Both lead to the conclusion.
    Either(Id),
    /// Every member of the group leads to the conclusion.
    Members(Group),
    /// This leads to a contradiction.
    Absurd(Literal),
}

impl<const W: usize> Scene<'_, W> {
    pub fn assumptions(self, split: Split) -> SmallVec<[Literal; 9]> {
        match split {
            Split::Either(id) => smallvec![id.is(true), id.is(false)],
            Split::Members(group) => self.members(group).map(|id| id.is(true)).collect(),
            Split::Absurd(literal) => smallvec![literal],
        }
    }

    /// Whether Explainer passes over `split`. Its multiple chains never start in a cell with two
    /// candidates, and it starts those of a unit at the digit's first place.
    pub fn overlooks(self, split: Split) -> bool {
        self.technique == MultipleForcingChains && self.choices(self.assumptions(split)[0].id) <= 2
    }

    /// Those of the [`splits`](Self::splits) that assume only that candidates hold. They are enough
    /// for a nested chain, as they remove everything that the other splits do.
    pub fn positive_splits(self, survey: &Survey<W>) -> Vec<Split> {
        let absurd = survey.refuted.iter().map(|id| Split::Absurd(id.is(true)));
        let groups = self.groups().filter(|_| self.technique != Nishio);
        let groups = groups.filter(|&group| !survey.common(self.members(group)).is_empty());
        absurd.chain(groups.map(Split::Members)).collect()
    }

    /// The splits that may prove something.
    pub fn splits(self, survey: &Survey<W>) -> Vec<Split> {
        let mut splits = self.positive_splits(survey);
        if !self.is_dynamic() {
            return splits;
        }
        // What follows if a candidate does not hold follows from each of its rivals too.
        for id in self.state.left.iter() {
            let rivals = self.rivals(id);
            if (rivals - survey.refuted).is_empty() {
                splits.push(Split::Absurd(id.is(false)));
            }
            // In a cell with two candidates, that is a split into its members.
            if self.technique != Nishio
                && self.choices(id) > 2
                && !survey.common(rivals.with(id).iter()).is_empty()
            {
                splits.push(Split::Either(id));
            }
        }
        splits
    }
}
