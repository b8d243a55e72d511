//! Branch and cut: the linear relaxation is tightened at the root, and then solved again at every node.
//!
//! ```text
//! solve the root, adding the links of colours that it breaks, and search for a short while
//! start over, without the options that the best solution so far rules out:
//!     add the cuts that the root breaks, and drop those that stay slack, until the bound stalls
//!     search, until a better solution rules out many more options
//! ```
//!
//! An easy problem ends in the first short search, and pays nothing for cuts. All this wins where the
//! relaxation is close to the truth, as in assignments, rotas and crews.

mod colours;
mod cuts;
mod nodes;
mod pseudocosts;
mod root;
mod worker;

use alloc::sync::Arc;
use alloc::vec::Vec;

use self::colours::Colours;
pub(crate) use self::nodes::{PricedNode, SolvedNode};
use self::root::Rounds;
use self::worker::Worker;
use super::{Resources, Turn, Work};
use crate::cover::engine::{POINT, Relaxation, RowId};
use crate::cover::model::{Coverage, Footprint, Id, IdSet, IdVec, Matrix, OptionId, Subproblem};
use crate::{Limits, Stop, threads};

/// A fraction this close to 0 or 1 is taken for whole.
const WHOLE: f64 = 1e-6;

/// What a search needs to know for a turn.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub matrix: &'a Matrix,
    pub lp: &'a Relaxation,
    /// The part of the problem that is searched.
    pub root: &'a Arc<SolvedNode>,
    /// The most that a solution may cost and still be wanted, in fixed point: see [`POINT`].
    pub cutoff: i128,
    /// The effort of all the searches so far, for each thread.
    pub effort: u64,
    pub resources: Resources,
    pub limits: &'a Limits,
}

impl Context<'_> {
    /// The cutoff for the simplex method, with room for its perturbed costs and its rounding.
    fn rough_cutoff(&self) -> f64 {
        let cutoff = (self.cutoff >> POINT) as f64;
        cutoff + 0.01 + 4e-5 * self.matrix.items.len() as f64 + 1e-10 * cutoff.abs()
    }

    /// Whether `option` is one of the problem's own, and does not stand for a colour.
    fn is_own(&self, option: OptionId) -> bool {
        self.matrix
            .option(option)
            .iter()
            .any(|entry| entry.colour.is_none())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bounding {
    colours: Option<Colours>,
    /// It has every solution that is still wanted. The cuts hold only within it.
    root: Arc<SolvedNode>,
    /// The options that have terms in the relaxation.
    live: IdSet<OptionId>,
    /// The root as it was last solved, unless the relaxation has been revised since.
    pub priced_root: Option<PricedNode>,
    rounds: Rounds,
    /// What the trees before this one have proved.
    floor: i128,
    /// One for each thread.
    workers: Vec<Worker>,
}

impl Bounding {
    /// A search of all of `whole`, and the relaxation that it is to be given.
    pub fn new(
        problem: &Matrix,
        mut costs: IdVec<OptionId, i64>,
        whole: &Subproblem,
    ) -> Result<(Self, Relaxation), Stop> {
        let is_coloured = problem.entries.iter().any(|entry| entry.colour.is_some());
        let (colours, mut rows): (_, Option<_>) = is_coloured
            .then(|| Colours::new(problem))
            .transpose()?
            .unzip();
        let matrix = colours.as_ref().map_or(problem, |own| &own.matrix);
        costs.resize(matrix.option_count(), 0);
        let mut lp = Relaxation::new(matrix, costs)?;
        let live = OptionId::all(matrix.option_count()).collect();
        if let Some((colours, rows)) = colours.as_ref().zip(rows.as_mut()) {
            // Where the links are few, they cost less than the rounds that would find them.
            if colours.links.count() <= 2 * (lp.rows.len() + rows.len()) {
                rows.extend(RowId::all(colours.links.count()).map(|id| colours.link(id)));
            }
            lp.revise(&live, &|_| true, rows)?;
        }
        let free = Coverage::default().free_options(matrix, whole);
        let gains = lp.costs.iter().map(|&cost| i128::from(cost.min(0)));
        let (is_possible, floor) = (free.is_some(), gains.sum::<i128>() << POINT);
        let root = Arc::new(SolvedNode {
            taken: whole.assumed.clone(),
            free: free.unwrap_or_default(),
            bound: floor,
            ..SolvedNode::default()
        });
        let mut worker = Worker::default();
        worker.start_over(is_possible.then_some(&root), is_coloured);
        let search = Self {
            colours,
            root,
            live,
            priced_root: None,
            rounds: Rounds::new(&lp),
            floor,
            workers: Vec::from([worker]),
        };
        Ok((search, lp))
    }

    pub fn root(&self) -> &Arc<SolvedNode> {
        &self.root
    }

    /// The least that a solution can cost, in fixed point, if it is wanted and has not been seen.
    pub fn bound(&self) -> i128 {
        let bounds = self.workers.iter().map(Worker::bound);
        bounds.fold(i128::MAX, i128::min).max(self.floor)
    }

    /// Makes that bound as good as the work so far allows.
    pub fn tighten_bound(&mut self, lp: &Relaxation) {
        (self.workers.iter_mut()).for_each(|worker| worker.tighten_bound(lp));
    }

    /// The options that have a fraction in a relaxation that was solved lately.
    pub fn fractions(&self) -> &[(OptionId, f64)] {
        &self.workers[0].fractions
    }

    /// Whether the root is still to be tightened.
    pub fn is_cutting(&self) -> bool {
        self.workers[0].stops_at_root
    }

    /// How often it has started over to add cuts.
    pub fn restarts(&self) -> u32 {
        self.rounds.restarts
    }

    pub fn work(&self) -> Work {
        self.workers.iter().map(Worker::work).sum()
    }

    /// The memory that its open nodes hold.
    pub fn queued_bytes(&self) -> usize {
        self.workers.iter().map(Worker::queued_bytes).sum()
    }

    /// Searches for one turn, and adds the solutions that it meets to `found`. The `cutoff` and the
    /// `effort` are those of a [`Context`].
    pub fn advance(
        &mut self,
        lp: &mut Relaxation,
        (cutoff, effort): (i128, u64),
        resources: Resources,
        turn: Turn,
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<(), Stop> {
        // Colours and cuts can make the relaxation much larger than the problem.
        let extra = Footprint::RELAXATION.bytes(
            lp.rows.len().saturating_sub(turn.matrix.items.len()),
            lp.costs.len() - turn.matrix.option_count(),
            lp.columns
                .terms
                .len()
                .saturating_sub(turn.matrix.entries.len()),
        );
        let check = |threads| {
            (Footprint::RELAXATION.times(threads))
                .check_with(turn.matrix, extra.saturating_mul(threads))
        };
        check(1)?;
        self.revise(lp, (cutoff, effort), resources, turn)?;
        let context = Context {
            matrix: self.colours.as_ref().map_or(turn.matrix, |own| &own.matrix),
            lp,
            root: &self.root,
            cutoff,
            effort,
            resources,
            limits: turn.limits,
        };
        // Each thread needs a simplex method of its own. Those that there is no room for sit out.
        let (mut threads, workers) = (turn.threads, &mut self.workers);
        if workers[0].stops_at_root || self.priced_root.is_none() {
            threads = 1;
        }
        while threads > 1 && check(threads).is_err() {
            threads /= 2;
        }
        workers.resize_with(workers.len().max(threads), Worker::default);
        for nth in (1..workers.len()).filter(|_| self.priced_root.is_some()) {
            if let [one, other] = &mut workers[nth - 1..=nth] {
                one.share_with(other);
                other.share_with(one);
            }
        }
        let advance = |worker: &mut Worker| worker.advance(context, turn);
        let results = threads::map(threads, workers.iter_mut().collect(), advance);
        found.extend(results.iter().flatten().flatten().cloned());
        if let Some(root) = workers[0].priced_root.take() {
            self.priced_root = Some(root);
        }
        results.into_iter().try_for_each(|result| result.map(drop))
    }
}

/// The places of the `keys`, that of the greatest first.
fn descending(keys: impl Iterator<Item = f64>) -> Vec<usize> {
    fn sort(mut keyed: Vec<(f64, usize)>) -> Vec<usize> {
        keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        keyed.into_iter().map(|(_, place)| place).collect()
    }
    sort(keys.zip(0..).collect())
}

/// The sum of some `terms` at these `values`.
fn sum(terms: &[(OptionId, i32)], values: &IdVec<OptionId, f64>) -> f64 {
    let each = terms
        .iter()
        .map(|&(option, times)| values[option] * f64::from(times));
    each.sum()
}
