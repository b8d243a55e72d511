//! Says what a matrix demands in bounds and clauses.
//!
//! Each option is a variable. So is each colour of each item: it is true just when some option that
//! gives the item that colour is, and the item allows one colour or one colourless option.

use alloc::vec::Vec;

use super::Learner;
use super::literal::{Literal, Variable};
use super::trail::Reason;
use crate::cover::model::{Entry, Id, Item, Matrix, OptionId, Subproblem};

/// Every entry of `matrix` with its option, sorted by item and colour.
pub(super) struct Encoding(Vec<(Entry, OptionId)>);

impl Encoding {
    pub fn new(matrix: &Matrix) -> Self {
        let mut entries = Vec::with_capacity(matrix.entries.len());
        for (option, own) in matrix.options() {
            entries.extend(own.iter().map(|&entry| (entry, option)));
        }
        entries.sort_unstable();
        Self(entries)
    }

    /// How many variables are needed beside those of the options.
    pub fn colours(&self) -> usize {
        let uses = self.0.chunk_by(|a, b| a.0 == b.0);
        uses.filter(|same| same[0].0.colour.is_some()).count()
    }

    pub fn add_to(&self, learner: &mut Learner, matrix: &Matrix, subproblem: &Subproblem) {
        let taken = |option: OptionId| Variable::new(option.index()).is(true);
        let mut colours = (matrix.option_count()..).map(|nth| Variable::new(nth).is(true));
        let (mut rest, mut members, mut clause) = (&self.0[..], Vec::new(), Vec::new());
        for (id, &Item { least, most, .. }) in matrix.items.enumerate() {
            let column;
            (column, rest) = rest.split_at(rest.iter().take_while(|e| e.0.item == id).count());
            members.clear();
            for same in column.chunk_by(|a, b| a.0 == b.0) {
                let options = same.iter().map(|&(_, option)| taken(option));
                let Some(colour) = same[0].0.colour.and_then(|_| colours.next()) else {
                    members.extend(options);
                    continue;
                };
                members.push(colour);
                clause.clear();
                clause.extend(options.clone().chain([!colour]));
                learner.require(&clause);
                options.for_each(|option| learner.require(&[!option, colour]));
            }
            learner.at_most(&members, most as usize);
            // At least so many are true if at most the others are false.
            members.iter_mut().for_each(|member| *member = !*member);
            match members.len().checked_sub(least as usize) {
                Some(others) => learner.at_most(&members, others),
                None => learner.require(&[]),
            }
        }
        for &option in &subproblem.assumed {
            learner.require(&[taken(option)]);
        }
        for &option in &subproblem.forbidden {
            learner.require(&[!taken(option)]);
        }
    }
}

/// Nothing may be propagated until all the constraints are in.
impl Learner {
    fn at_most(&mut self, members: &[Literal], most: usize) {
        match members.len().saturating_sub(most) {
            0 => {}
            1 => self.require(&members.iter().map(|&member| !member).collect::<Vec<_>>()),
            _ if most == 0 => members.iter().for_each(|&member| self.require(&[!member])),
            _ => self.bounds.add(members, most as u32),
        }
    }

    fn require(&mut self, clause: &[Literal]) {
        match *clause {
            [] => self.exhausted = true,
            [unit] => self.exhausted |= self.trail.imply(unit, Reason::None).is_err(),
            _ => _ = self.clauses.add(clause, 0, 0),
        }
    }
}
