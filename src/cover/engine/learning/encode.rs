//! Says what a matrix demands in bounds and clauses.
//!
//! Each option is a variable. So is each colour of each item: it is true just when some option that
//! gives the item that colour is, and the item allows one colour or one colourless option. A colour
//! also needs a [support](Supports) in each primary item. Some [groups](super::groups) of options
//! have variables too. The options decide every other variable, so no solution is met twice.

use alloc::vec::Vec;

use super::Learner;
use super::lists::Lists;
use super::literal::{Literal, Variable};
use super::trail::Reason;
use crate::Stop;
use crate::cover::model::{
    Columns, Id, IdVec, Item, ItemId, Matrix, OptionId, Subproblem, Supports,
};

/// "At most one" of up to this many literals is quicker as a binary clause for each pair.
const PAIRWISE: usize = 3;

pub(super) struct Encoder<'a> {
    pub learner: &'a mut Learner,
    pub matrix: &'a Matrix,
    pub columns: &'a Columns,
    pub supports: &'a Supports,
}

pub(super) fn taken(option: OptionId) -> Literal {
    Variable::new(option.index()).is(true)
}

/// Gives `learner`, which is empty, its variables and constraints.
pub(super) fn encode(
    learner: &mut Learner,
    matrix: &Matrix,
    subproblem: &Subproblem,
) -> Result<(), Stop> {
    let mut columns = Columns::default();
    columns.load(matrix)?;
    let supports = &Supports::new(matrix, &columns)?;
    let mut encoder = Encoder {
        learner,
        matrix,
        columns: &columns,
        supports,
    };
    (0..matrix.option_count()).for_each(|_| _ = encoder.variable());
    let colours = encoder.add_items();
    encoder.add_supports(&colours);
    for &option in &subproblem.assumed {
        encoder.require(&[taken(option)]);
    }
    for &option in &subproblem.forbidden {
        encoder.require(&[!taken(option)]);
    }
    Ok(())
}

/// Nothing may be propagated until all the constraints are in.
impl Encoder<'_> {
    /// Adds the bounds of each item, and gives the literal of each colour.
    fn add_items(&mut self) -> Vec<Literal> {
        let (matrix, users) = (
            self.matrix,
            Lists::new(self.supports.key_count(), &self.users()),
        );
        let users = |key| {
            users
                .get(key)
                .iter()
                .map(|&user| Literal::new(user as usize))
        };
        // An item that every option of some primary item mentions is used in every solution. That
        // option then decides all its colours, so they need no clause to make them false.
        let mut is_total: IdVec<ItemId, _> = matrix.items.iter().map(|_| false).collect();
        for support in self.supports.iter() {
            is_total[support.item] |=
                support.is_total && matrix.items[support.primary] == Item::ONCE;
        }
        let (mut colours, mut members, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for (id, item) in matrix.items.enumerate() {
            members.clear();
            let key = self.supports.key(id);
            members.extend(users(key));
            let (own, is_total) = (self.supports.colours_of(id), is_total[id]);
            // If it must have one of two colours, one variable does for both.
            let is_binary = is_total && members.is_empty() && own.len() == 2;
            for nth in 1..=own.len() {
                parts.clear();
                parts.extend(users(key + nth));
                let literal = match (&members[..], &parts[..]) {
                    (&[other], _) if is_binary => !other,
                    (_, &[only]) => only,
                    _ => self.variable(),
                };
                self.define(literal, &parts, !is_total);
                members.push(literal);
                colours.push(literal);
            }
            self.at_most(&members, item.most as usize);
            // At least so many are true if at most the others are false.
            members.iter_mut().for_each(|member| *member = !*member);
            match members
                .len()
                .checked_sub(item.least.max(is_total.into()) as usize)
            {
                Some(others) => self.at_most(&members, others),
                None => self.require(&[]),
            }
        }
        colours
    }

    /// A colour needs an option of each primary item that gives it, or that does not mention its item.
    fn add_supports(&mut self, colours: &[Literal]) {
        let (matrix, supports, tuning) = (self.matrix, self.supports, self.learner.tuning);
        let mut budget = tuning.support_literals * matrix.entries.len();
        let mut is_mentioned = alloc::vec![false; matrix.option_count()];
        let (mut rest, mut clause) = (Vec::new(), Vec::new());
        for support in supports.iter() {
            let (options, own) = (
                &self.columns[support.primary],
                self.supports.colours_of(support.item),
            );
            let cost = own.len() * (options.len() - support.mentions.len());
            if matrix.items[support.primary] != Item::ONCE
                || cost > budget.min(tuning.largest_rest * support.mentions.len())
            {
                continue;
            }
            budget -= cost;
            rest.clear();
            support
                .mentions
                .iter()
                .for_each(|own| is_mentioned[own.1.index()] = true);
            let others = options
                .iter()
                .filter(|own| !core::mem::take(&mut is_mentioned[own.index()]));
            rest.extend(others.map(|&option| taken(option)));
            for colour in own {
                clause.clone_from(&rest);
                clause.extend(
                    support
                        .giving(supports.colours[colour])
                        .iter()
                        .map(|own| taken(own.1)),
                );
                if clause.len() < options.len() {
                    clause.push(!colours[colour]);
                    self.require(&clause);
                }
            }
        }
    }

    pub fn variable(&mut self) -> Literal {
        self.learner.clauses.add_variable();
        self.learner.trail.add_variable().is(true)
    }

    /// Makes each of `parts` imply `whole`. If it `needs_part`, it is true only when one of them is.
    pub fn define(&mut self, whole: Literal, parts: &[Literal], needs_part: bool) {
        parts.iter().for_each(|&part| self.require(&[!part, whole]));
        if needs_part {
            self.require(&[parts, &[!whole]].concat());
        }
    }

    fn at_most(&mut self, members: &[Literal], most: usize) {
        match members.len().saturating_sub(most) {
            0 => {}
            1 => self.require(&members.iter().map(|&member| !member).collect::<Vec<_>>()),
            _ if most == 0 => members.iter().for_each(|&member| self.require(&[!member])),
            _ if members.len() <= PAIRWISE => {
                for (nth, &one) in members.iter().enumerate() {
                    members[..nth]
                        .iter()
                        .for_each(|&other| self.require(&[!one, !other]));
                }
            }
            _ => self.learner.bounds.add(members, most as u32),
        }
    }

    /// Adds `clause`, which must not repeat a literal.
    fn require(&mut self, clause: &[Literal]) {
        let learner = &mut *self.learner;
        match *clause {
            [] => learner.exhausted = true,
            [unit] => learner.exhausted |= learner.trail.imply(unit, Reason::None).is_err(),
            [one, other] if one == !other => {}
            [one, other] => learner.bounds.add_binary(one, other),
            _ => _ = learner.clauses.add(clause, 0, 0),
        }
    }
}
