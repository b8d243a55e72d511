//! Counts a problem factor by factor.
//!
//! The memo copes with a few factors. With many, its keys are long and the search is deep, and a
//! search that turns from one factor to another multiplies their subproblems. The product stands
//! beside the ordinary search, and leaves it untouched until the total is known: a caller who stops
//! it can still list the rest.

use alloc::vec::Vec;
use core::mem;

use crate::cover::count::Factors;
use crate::cover::model::{Id, IdSet, Matrix, OptionId, Subproblem};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn, Work};
use crate::{Count, Stop};

/// What is to be done next with a factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Take,
    Start,
    Count,
}

#[derive(Clone, Debug)]
pub(super) struct Product {
    factors: Factors,
    resources: Resources,
    /// What the whole search assumes and forbids.
    assumed: IdSet<OptionId>,
    forbidden: IdSet<OptionId>,
    /// The subproblems of a shard, and an option of the one factor in which they differ.
    roots: Vec<Subproblem>,
    split: Option<OptionId>,
    /// The latest factor, and its search.
    factor: Matrix,
    search: Portfolio,
    stage: Stage,
    /// The factors that are done multiply to `earlier * latest`. The second is kept small, so that
    /// most multiplications are short.
    earlier: Count,
    latest: Count,
    /// The work on the factors that are done, and their share of the items.
    work: Work,
    pub progress: f64,
    pub total: Option<Count>,
}

impl Product {
    /// A count of what `search` searches, which is within `whole`, if `matrix` has many factors.
    pub fn new(
        matrix: &Matrix,
        whole: &Subproblem,
        search: &Portfolio,
    ) -> Result<Option<Self>, Stop> {
        let Some(factors) = Factors::of(matrix)? else {
            return Ok(None);
        };
        // What the roots say beyond `whole`. A plan of shards keeps all that to one factor.
        let mut added = search.roots.iter().flat_map(|root| {
            let assumed = &root.assumed[whole.assumed.len()..];
            assumed
                .iter()
                .chain(&root.forbidden[whole.forbidden.len()..])
        });
        Ok(Some(Self {
            factors,
            resources: search.resources,
            assumed: whole.assumed.iter().copied().collect(),
            forbidden: whole.forbidden.iter().copied().collect(),
            roots: search.roots.clone(),
            split: added.next().copied(),
            factor: Matrix::default(),
            search: Portfolio::default(),
            stage: Stage::Take,
            earlier: Count::from(1_u64),
            latest: Count::from(1_u64),
            work: Work::default(),
            progress: 0.0,
            total: None,
        }))
    }

    /// Counts on for one turn, or to the end of a factor.
    pub fn advance(&mut self, turn: Turn) -> Result<(), Stop> {
        if self.stage == Stage::Take {
            return self.take_factor(turn.matrix);
        }
        let (matrix, goal) = (&self.factor, Goal::COUNT_ALL);
        if self.stage == Stage::Start {
            self.search.start(matrix, self.resources, goal)?;
            self.stage = Stage::Count;
        }
        if self.search.status(goal) == Status::Searching {
            self.search.advance(Turn {
                matrix,
                goal,
                ..turn
            })?;
        }
        if self.search.status(goal) == Status::Exhausted {
            if self.latest.to_u128().is_none() {
                self.earlier *= mem::replace(&mut self.latest, self.search.found());
            } else {
                self.latest *= self.search.found();
            }
            (self.work, self.progress) = (self.work(), self.factors.taken());
            self.stage = Stage::Take;
            self.take_factor(turn.matrix)?;
        }
        Ok(())
    }

    /// Gets the next factor ready to search, or finds the total if none is needed.
    fn take_factor(&mut self, matrix: &Matrix) -> Result<(), Stop> {
        let next = match self.latest == 0 {
            true => None,
            false => self.factors.take(matrix, &mut self.factor)?,
        };
        let Some(options) = next else {
            (self.total, self.progress) = (Some(self.earlier.clone() * self.latest.clone()), 1.0);
            return Ok(());
        };
        let own = |option: &OptionId| options.binary_search(option).ok().map(OptionId::new);
        let among = |set: &IdSet<OptionId>| {
            let members = options.iter().filter(|&&option| set.contains(option));
            members.filter_map(own).collect()
        };
        self.search.roots = match self.split.as_ref().and_then(own) {
            Some(_) => self
                .roots
                .iter()
                .map(|root| root.restrict(&options))
                .collect(),
            None => Vec::from([Subproblem {
                assumed: among(&self.assumed),
                forbidden: among(&self.forbidden),
                share: 1.0,
            }]),
        };
        self.stage = Stage::Start;
        Ok(())
    }

    pub fn work(&self) -> Work {
        let current = (self.stage == Stage::Count).then(|| self.search.work());
        self.work + current.unwrap_or_default()
    }

    pub fn has_outgrown_memo(&self) -> bool {
        self.stage == Stage::Count && self.search.has_outgrown_memo()
    }
}
