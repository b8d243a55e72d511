//! Branch and cut: the linear relaxation is tightened at the root, and then solved again at every node.
//!
//! ```text
//! solve the root, adding the links of colours that it breaks, and search for a short while
//! start over, without the options that the best solution so far rules out:
//!     add the cuts that the root breaks, and drop those that are slack, until the bound stalls
//!     search, until a better solution rules out many more options
//! ```
//!
//! An easy problem ends in the first short search, and pays nothing for cuts. All this wins where the
//! relaxation is close to the truth, as in assignments, rotas and crews.
//!
//! Three kinds of row bring the relaxation closer to the truth:
//!
//! | row | says | example |
//! |---|---|---|
//! | link | options that give a colour are taken no more than that colour is | a half-open warehouse serves at most half of a shop |
//! | clique cut | of options that all clash, at most one is taken | three bids, each two of which want the same plot |
//! | zero-half cut | half the sum of some rows, rounded down | five people cannot pair off among themselves |
//!
//! [`worker`] searches the tree, [`rounds`] decides when to cut and when to start over, and [`cuts`] and
//! [`colours`] find the rows to add. Gomory cuts were measured on some twenty families, and gained nothing.
//! Nor did it pay to keep slack cuts for some rounds, or to leave out cuts that are almost parallel.

mod colours;
mod context;
mod cuts;
mod nodes;
mod pseudocosts;
mod rounds;
mod worker;

use alloc::sync::Arc;
use alloc::vec::Vec;

use self::colours::Colours;
pub(crate) use self::context::Context;
use self::rounds::Rounds;
use self::worker::Worker;
use super::turn::{Resources, Turn, Work};
use crate::cover::engine::{POINT, PricedNode, Relaxation, SolvedNode};
use crate::cover::model::{Coverage, Footprint, IdVec, Matrix, OptionId, Subproblem};
use crate::{Stop, threads};

#[derive(Clone, Debug)]
pub(crate) struct Bounding {
    /// It has every solution that is still wanted. The cuts hold only within it.
    pub root: Arc<SolvedNode>,
    /// The root as it was last solved, unless the tree has started over since.
    pub priced_root: Option<PricedNode>,
    rounds: Rounds,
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
        let colours = is_coloured.then(|| Colours::new(problem)).transpose()?;
        let (colours, rows) = colours.unzip();
        let matrix = colours.as_ref().map_or(problem, |own| &own.matrix);
        costs.resize(matrix.option_count(), 0);
        let gains: i128 = costs.iter().map(|&cost| i128::from(cost.min(0))).sum();
        let (mut lp, mut worker) = (Relaxation::new(matrix, costs), Worker::default());
        let free = Coverage::default().free_options(matrix, whole);
        let mut root = SolvedNode {
            taken: whole.assumed.clone(),
            bound: free.as_ref().map_or(i128::MAX, |_| gains << POINT),
            free: free.unwrap_or_default(),
            ..SolvedNode::default()
        };
        if let Some(rows) = rows {
            lp.revise(&mut root, false, &rows);
        }
        let root = Arc::new(root);
        worker.start_over(Some(&root), is_coloured);
        let search = Self {
            root,
            priced_root: None,
            rounds: Rounds::new(&lp, colours),
            workers: Vec::from([worker]),
        };
        Ok((search, lp))
    }

    /// The least that a solution can cost, in fixed point, if it is wanted and has not been seen.
    pub fn bound(&self) -> i128 {
        self.rounds.bound(&self.workers)
    }

    /// Raises that bound to what the relaxations that are not yet solved have proved.
    pub fn tighten_bound(&mut self, lp: &Relaxation) {
        for worker in &mut self.workers {
            if let Some((_, node)) = &mut worker.current {
                *node = worker.simplex.price(lp, core::mem::take(node)).node;
            }
        }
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
        let each = self.workers.iter().map(Worker::work);
        each.fold(Work::default(), |sum, own| sum + own)
    }

    /// The memory that its open nodes hold.
    pub fn queued_bytes(&self) -> usize {
        self.workers.iter().map(|worker| worker.open.bytes).sum()
    }

    /// Takes one turn, which either revises `lp` or searches, and adds the solutions that it meets to
    /// `found`. The `cutoff` and the `effort` are those of a [`Context`]. After an error it can go on.
    pub fn advance(
        &mut self,
        lp: &mut Relaxation,
        (cutoff, effort): (i128, u64),
        resources: Resources,
        turn: Turn,
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<(), Stop> {
        check_room(turn.matrix, lp, 1)?;
        if let Some(priced) = self.priced_root.as_ref().filter(|_| self.is_cutting()) {
            self.root = Arc::new(priced.narrowed(cutoff));
        }
        let (colours, root) = (self.rounds.colours.clone(), Arc::clone(&self.root));
        let context = Context {
            matrix: colours.as_ref().map_or(turn.matrix, |own| &own.matrix),
            lp,
            root: &root,
            cutoff,
            effort,
            resources,
            limits: turn.limits,
        };
        let worker = &mut self.workers[0];
        let Some(priced) = &self.priced_root else {
            found.extend(worker.advance(context, turn));
            self.priced_root = worker.priced_root.take();
            return Ok(());
        };
        if worker.stops_at_root {
            let (mut root, mut rounds) = (SolvedNode::clone(&root), self.rounds.clone());
            let cuts = rounds.cut(context, &mut worker.simplex)?;
            // Rows that do not bind are dropped, but not while the first links are being gathered.
            lp.revise(&mut root, rounds.restarts > 0, &cuts);
            self.rounds = rounds;
            self.start_over(root, !cuts.is_empty());
        } else if self.rounds.restarts(context, priced, &self.workers) {
            self.start_over(priced.narrowed(cutoff), true);
        } else if let links @ [_, ..] = &self.rounds.link(context, &self.workers[0])[..] {
            lp.revise(&mut SolvedNode::clone(&root), false, links);
            self.workers[0].simplex.effort += 4 * lp.columns.values.len() as u64;
        } else {
            self.search(context, turn, found);
        }
        Ok(())
    }

    /// Shares the open nodes among the threads of `turn`, and lets each search its own.
    fn search(&mut self, context: Context, turn: Turn, found: &mut Vec<Vec<OptionId>>) {
        // Each thread needs a simplex method of its own. Those that there is no room for sit out.
        let (mut threads, workers) = (turn.threads, &mut self.workers);
        while threads > 1 && check_room(turn.matrix, context.lp, threads).is_err() {
            threads /= 2;
        }
        workers.resize_with(workers.len().max(threads), Worker::default);
        // The most promising nodes of each are dealt round them all.
        let (mut best, count) = (Vec::new(), workers.len());
        for worker in workers.iter_mut().filter(|_| count > 1) {
            best.extend(core::iter::from_fn(|| worker.open.pop()).take(16));
        }
        for (nth, node) in best.into_iter().enumerate() {
            workers[nth % count].open.push(node);
        }
        let advance = |worker: &mut Worker| worker.advance(context, turn);
        let solutions = threads::map(threads, workers.iter_mut().collect(), advance);
        found.extend(solutions.into_iter().flatten());
    }

    /// Drops the tree, and starts on `root`.
    fn start_over(&mut self, root: SolvedNode, is_cutting: bool) {
        self.rounds.floor = self.bound();
        self.root = Arc::new(root);
        self.priced_root = None;
        for (nth, worker) in self.workers.iter_mut().enumerate() {
            worker.start_over((nth == 0).then_some(&self.root), is_cutting);
        }
    }
}

/// Checks the memory for so many `threads`. Colours and cuts can make `lp` much larger than the `problem`.
fn check_room(problem: &Matrix, lp: &Relaxation, threads: usize) -> Result<(), Stop> {
    let rows = lp.rows.len().max(problem.items.len());
    let terms = lp.columns.values.len().max(problem.entries.len());
    let bytes = Footprint::RELAXATION.bytes(rows, lp.costs.len(), terms);
    crate::memory::check_room(bytes.saturating_mul(threads))
}
