//! Decides how the relaxation changes: rounds of cuts at the root, restarts of the tree, and links in it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::colours::Colours;
use super::context::{Context, sum};
use super::cuts;
use super::worker::Worker;
use crate::Stop;
use crate::cover::engine::{Cut, POINT, PricedNode, Relaxation, RowKind, Simplex};
use crate::cover::model::{Footprint, IdVec, OptionId};
use crate::cover::tuning::scaled;

/// How the tightening of the root has gone.
#[derive(Clone, Debug, Default)]
pub(super) struct Rounds {
    pub colours: Option<Arc<Colours>>,
    pub restarts: u32,
    /// What the trees before this one have proved.
    pub floor: i128,
    /// How many times as shallow and as many its cuts may be as at first.
    boldness: u32,
    /// The objective of the root at each round since the last restart.
    objectives: Vec<f64>,
    /// The effort of all the searches, and of this one, when the tree began.
    began_at: Option<(u64, u64)>,
    /// The effort at which links were last looked for.
    linked_at: u64,
    /// The last cutoff that was found not to call for a restart.
    cutoff: Option<i128>,
    /// The terms of the relaxation before it had any cut.
    size: usize,
}

impl Rounds {
    pub fn new(lp: &Relaxation, colours: Option<Colours>) -> Self {
        Self {
            colours: colours.map(Arc::new),
            floor: i128::MIN,
            boldness: 1,
            size: lp.columns.values.len(),
            ..Self::default()
        }
    }

    /// The rows that the root breaks, which `simplex` has just solved. If there are none, or if the last
    /// few rounds have added little to the bound, the tree is to begin. The first tree gets only links.
    pub fn cut(&mut self, context: Context, simplex: &mut Simplex) -> Result<Vec<Cut>, Stop> {
        let (Context { lp, root, .. }, tuning) = (context, context.resources.tuning);
        Footprint::RELAXATION.times(3).check(context.matrix)?;
        simplex.effort += (8 * lp.columns.values.len() + 4 * lp.costs.len()) as u64;
        self.objectives.push(root.objective);
        let gap = (context.cutoff >> POINT) as f64 - root.objective;
        let little = 1e-3 + tuning.stalled_gain * gap.min(root.objective - self.objectives[0]);
        if self.objectives.len() > tuning.most_cut_rounds
            || (self.gain(tuning.stalled_rounds)).is_some_and(|gain| gain < little)
        {
            return Ok(Vec::new());
        }
        // The cuts rely on the values of the options that are not free.
        let mut values: IdVec<OptionId, _> = IdVec::filled(lp.costs.len(), 0.0);
        (root.free.iter()).for_each(|&option| values[option] = simplex.value(option));
        root.taken.iter().for_each(|&option| values[option] = 1.0);
        let mut rows = self.broken_links(&values, tuning.link_margin[0]);
        if self.restarts > 0 {
            let terms = scaled(tuning.cut_terms, self.size) as usize * self.boldness as usize;
            let depth = tuning.least_cut_depth / f64::from(self.boldness);
            let effort = &mut simplex.effort;
            rows.extend(cuts::separate(context, &values, terms, depth, effort)?);
        }
        Ok(rows)
    }

    /// Whether the tree that `workers` have grown from `root` is to start over now.
    pub fn restarts(&mut self, context: Context, root: &PricedNode, workers: &[Worker]) -> bool {
        let own: u64 = workers.iter().map(|worker| worker.simplex.effort).sum();
        let (tuning, effort) = (context.resources.tuning, context.effort.max(own));
        let (before, own_before) = *self.began_at.get_or_insert((effort, own));
        let is_due = if self.restarts == 0 {
            effort.saturating_sub(before) >= tuning.cut_delay[0] + tuning.cut_delay[1] * before
        } else {
            let most = tuning.restart_shrinkage * context.root.free.len() as f64;
            self.cutoff.replace(context.cutoff) != Some(context.cutoff)
                && (root.narrowed(context.cutoff).free.len() as f64) < most
        };
        // A tree that has proved far less than the last few rounds did is a poorer use of the time.
        let rise = self.bound(workers).saturating_sub(root.bound) as f64 / f64::from(1 << POINT);
        let is_outdone = own - own_before > own_before / tuning.tree_trial_ratio
            && self.boldness < tuning.most_boldness
            && self.gain(tuning.stalled_rounds) > Some(tuning.outdoing_gain * rise + 1.0);
        if is_due || is_outdone {
            self.boldness <<= u32::from(is_outdone && self.restarts > 0);
            self.restarts += 1;
            self.began_at = None;
            self.objectives.clear();
        }
        is_due || is_outdone
    }

    /// Now and then, the links that the latest node of `worker` breaks. The nodes of a tree come to use
    /// options that its root did not.
    pub fn link(&mut self, context: Context, worker: &Worker) -> Vec<Cut> {
        let (tuning, effort) = (context.resources.tuning, worker.fractions_at);
        let wait = |own: &Colours| tuning.link_interval * own.links.values.len() as u64;
        if (self.colours.iter()).all(|own| effort <= self.linked_at + wait(own)) {
            return Vec::new();
        }
        self.linked_at = effort;
        let mut values: IdVec<OptionId, _> = IdVec::filled(context.lp.costs.len(), 0.0);
        (worker.fractions.iter()).for_each(|&(option, value)| values[option] = value);
        self.broken_links(&values, tuning.link_margin[1])
    }

    /// The least that a solution can cost, as this tree of `workers` or an earlier one has proved.
    pub fn bound(&self, workers: &[Worker]) -> i128 {
        let bounds = workers.iter().map(Worker::bound);
        bounds.fold(i128::MAX, i128::min).max(self.floor)
    }

    /// The links that the fractions `values` break by more than `margin`.
    fn broken_links(&self, values: &IdVec<OptionId, f64>, margin: f64) -> Vec<Cut> {
        let links = self.colours.iter().flat_map(|colours| colours.links.iter());
        let broken = links.filter(|(_, terms)| sum(terms, values) > margin);
        Vec::from_iter(broken.map(|(_, terms)| Cut::at_most(0, terms.to_vec(), RowKind::Link)))
    }

    /// What the last so many `rounds` have added to the objective, if there have been more than that.
    fn gain(&self, rounds: usize) -> Option<f64> {
        Some(self.objectives.last()? - self.objectives.iter().rev().nth(rounds)?)
    }
}
