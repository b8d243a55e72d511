//! Says what a matrix demands in bounds and clauses.
//!
//! Each option is a variable. So is each colour of each item: it is true just when some option that
//! gives the item that colour is, and the item allows one colour or one colourless option. A colour
//! also needs a [support](Supports) in each primary item. Some [groups](super::groups) of options
//! have variables too. The options decide every other variable, so no solution is met twice.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use super::formula::Formula;
use super::literal::{Literal, taken};
use crate::Stop;
use crate::cover::model::{Columns, IdSet, Item, Matrix, OptionId, Supports};
use crate::cover::tuning::Tuning;

pub(super) struct Encoder<'a> {
    pub formula: Formula,
    pub matrix: &'a Matrix,
    pub columns: &'a Columns,
    pub supports: &'a Supports,
    pub tuning: &'a Tuning,
}

impl Encoder<'_> {
    /// The variables and constraints of `matrix`.
    pub fn encode(matrix: &Matrix, tuning: &Tuning) -> Result<Formula, Stop> {
        let columns = &Columns::of(matrix)?;
        let mut encoder = Encoder {
            formula: Formula::default(),
            matrix,
            columns,
            supports: &Supports::new(matrix, columns, 1)?,
            tuning,
        };
        (0..matrix.option_count()).for_each(|_| _ = encoder.formula.variable());
        let colours = encoder.add_items();
        encoder.add_supports(&colours);
        let mut formula = encoder.formula;
        formula.bounds.finish(formula.trail.origins.len());
        Ok(formula)
    }

    /// Adds the bounds of each item, and gives the literal of each colour.
    fn add_items(&mut self) -> Vec<Literal> {
        let (matrix, supports, users) = (self.matrix, self.supports, self.users());
        // An item that every option of some primary item mentions is used in every solution. That
        // option then decides all its colours, so they need no clause to make them false.
        let exact = (supports.iter()).filter(|own| matrix.items[own.primary] == Item::ONCE);
        let total = IdSet::from_iter(exact.filter(|own| own.is_total).map(|own| own.item));
        let (mut colours, mut members) = (Vec::new(), Vec::new());
        for (id, item) in matrix.items.enumerate() {
            let key = supports.palette.key(id);
            let count = supports.palette.colours_of(id).len();
            users[key].clone_into(&mut members);
            // If it must have one of two colours, one variable does for both.
            let is_binary = total.contains(id) && members.is_empty() && count == 2;
            for parts in (1..=count).map(|nth| &users[key + nth]) {
                let literal = match (&members[..], parts) {
                    (&[other], _) if is_binary => !other,
                    (_, &[only]) => only,
                    _ => self.formula.variable(),
                };
                self.formula.define(literal, parts, !total.contains(id));
                members.push(literal);
                colours.push(literal);
            }
            self.formula.at_most(&members, item.most as usize);
            // At least so many are true if at most the others are false.
            let least = item.least.max(total.contains(id).into()) as usize;
            members.iter_mut().for_each(|member| *member = !*member);
            match members.len().checked_sub(least) {
                Some(others) => self.formula.at_most(&members, others),
                None => self.formula.require(&[]),
            }
        }
        colours
    }

    /// A colour needs an option of each primary item that gives it, or that does not mention its item.
    fn add_supports(&mut self, colours: &[Literal]) {
        let (matrix, supports, tuning) = (self.matrix, self.supports, self.tuning);
        let mut budget = tuning.support_literals * matrix.entries.len();
        let mut is_mentioned = vec![false; matrix.option_count()];
        let mut clause = Vec::new();
        for support in supports.iter() {
            let options = &self.columns[support.primary];
            let own = supports.palette.colours_of(support.item);
            let rest = options.len() - support.mentions.len();
            let most = budget.min(tuning.largest_rest * support.mentions.len());
            if matrix.items[support.primary] != Item::ONCE || own.len() * rest > most {
                continue;
            }
            budget -= own.len() * rest;
            (support.mentions.iter()).for_each(|own| is_mentioned[own.1.index()] = true);
            let is_other = |own: &&OptionId| !core::mem::take(&mut is_mentioned[own.index()]);
            clause.clear();
            clause.extend(options.iter().filter(is_other).map(|&own| taken(own)));
            for colour in own {
                let giving = support.giving(supports.palette.colours[colour]);
                clause.truncate(rest);
                clause.extend(giving.iter().map(|own| taken(own.1)));
                if clause.len() < options.len() {
                    clause.push(!colours[colour]);
                    self.formula.require(&clause);
                }
            }
        }
    }
}
