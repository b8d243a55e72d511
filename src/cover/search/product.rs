//! The strategy that counts a problem factor by factor.
//!
//! The memo copes with a few factors. With many, its keys are long and the search is deep, and a
//! search that turns from one factor to another multiplies their subproblems. The product stands
//! beside the ordinary search, and leaves it untouched until the total is known: a caller who stops
//! it can still list the rest.

use core::mem;

use super::strategy::{Goal, Resources, Status, Strategy, Turn};
use super::tree::Tree;
use crate::Count;
use crate::cover::count::Factors;
use crate::cover::engine::Statistics;
use crate::cover::model::{Id, IdSet, Matrix, OptionId, Subproblem};

#[derive(Clone, Debug)]
pub(super) struct Product {
    factors: Factors,
    resources: Resources,
    assumed: IdSet<OptionId>,
    forbidden: IdSet<OptionId>,
    /// The factor that is being counted, and its search. Nothing once the product is known.
    current: Option<(Matrix, Tree)>,
    /// The factors that are done multiply to `earlier * latest`. The second is kept small, so that
    /// most multiplications are short.
    earlier: Count,
    latest: Count,
    /// The work on the factors that are done, and their share of the items.
    work: Statistics,
    progress: f64,
}

impl Product {
    /// A count of the solutions of `whole`, if `matrix` has enough factors to make it worthwhile.
    pub fn new(matrix: &Matrix, whole: &Subproblem, resources: Resources) -> Option<Self> {
        let mut product = Self {
            factors: Factors::of(matrix)?,
            resources,
            assumed: whole.assumed.iter().copied().collect(),
            forbidden: whole.forbidden.iter().copied().collect(),
            current: Some(Default::default()),
            earlier: Count::from(1_u64),
            latest: Count::from(1_u64),
            work: Statistics::default(),
            progress: 0.0,
        };
        product.start_next_factor(matrix);
        Some(product)
    }

    pub fn is_known(&self) -> bool {
        self.current.is_none()
    }

    fn start_next_factor(&mut self, matrix: &Matrix) {
        if self.latest != 0
            && let Some((factor, tree)) = &mut self.current
            && let Some(options) = self.factors.take(matrix, factor)
        {
            let among = |set: &IdSet<OptionId>| {
                let own = OptionId::all(options.len());
                own.filter(|own| set.contains(options[own.index()]))
                    .collect()
            };
            let root = Subproblem {
                assumed: among(&self.assumed),
                forbidden: among(&self.forbidden),
                share: 1.0,
            };
            tree.start(factor, &[root], self.resources, Goal::COUNT_ALL);
        } else {
            (self.current, self.progress) = (None, 1.0);
        }
    }
}

impl Strategy for Product {
    fn status(&mut self, _: Goal) -> Status {
        match self.is_known() {
            true => Status::Exhausted,
            false => Status::Searching,
        }
    }

    fn advance(&mut self, turn: Turn) {
        let Some((matrix, tree)) = &mut self.current else {
            return;
        };
        tree.advance(Turn { matrix, ..turn });
        if tree.status(turn.goal) == Status::Exhausted {
            if self.latest.to_u128().is_none() {
                self.earlier *= mem::replace(&mut self.latest, tree.found());
            } else {
                self.latest *= tree.found();
            }
            self.work = self.work.plus(tree.statistics());
            self.progress = self.factors.taken();
            self.start_next_factor(turn.matrix);
        }
    }

    /// Nothing is found until every factor is known to have a solution.
    fn found(&self) -> Count {
        match self.is_known() {
            true => self.earlier.clone() * self.latest.clone(),
            false => Count::ZERO,
        }
    }

    fn statistics(&self) -> Statistics {
        let current = self.current.as_ref().map(|(_, tree)| tree.statistics());
        self.work.plus(current.unwrap_or_default())
    }

    fn progress(&self) -> f64 {
        self.progress
    }
}
