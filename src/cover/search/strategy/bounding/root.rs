//! Changes the relaxation between turns: rounds of cuts at the root, and restarts of the tree.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Bounding, Context, SolvedNode, cuts, sum};
use crate::Stop;
use crate::cover::engine::{Origin, POINT, Relaxation, RowId};
use crate::cover::model::{Footprint, Id, IdSet, IdVec, OptionId};
use crate::cover::search::strategy::{Resources, Turn};
use crate::cover::tuning::{Tuning, scaled};

/// How the tightening of the root has gone.
#[derive(Clone, Debug, Default)]
pub(super) struct Rounds {
    pub restarts: u32,
    /// How many times as shallow and as many its cuts may be as at first.
    boldness: u32,
    /// The objective of the root at each round since the last restart.
    objectives: Vec<f64>,
    /// The effort of all the searches, and of this one, when the tree began.
    solved_at: Option<(u64, u64)>,
    /// The effort at which links were last looked for.
    linked_at: u64,
    /// The last cutoff that was found not to call for a restart.
    cutoff: Option<i128>,
    /// The terms of the relaxation before it had any cut.
    size: usize,
}

impl Rounds {
    pub fn new(lp: &Relaxation) -> Self {
        let size = lp.columns.terms.len();
        Self {
            size,
            boldness: 1,
            ..Self::default()
        }
    }

    /// What the last so many `rounds` have added to the objective, if there have been more than that.
    fn gain(&self, rounds: usize) -> Option<f64> {
        Some(self.objectives.last()? - self.objectives.iter().rev().nth(rounds)?)
    }

    /// Whether the last few rounds have added little to what all of them have gained, or have yet to.
    fn has_stalled(&self, cutoff: i128, tuning: &Tuning) -> bool {
        let [first, .., last] = self.objectives[..] else {
            return false;
        };
        let scale = (last - first).min((cutoff >> POINT) as f64 - last);
        self.objectives.len() > tuning.most_cut_rounds
            || (self.gain(tuning.stalled_rounds))
                .is_some_and(|gain| gain < 1e-3 + tuning.stalled_gain * scale)
    }
}

impl Bounding {
    /// Does what is due between two turns. After an error it can be tried again.
    pub(super) fn revise(
        &mut self,
        lp: &mut Relaxation,
        (cutoff, effort): (i128, u64),
        resources: Resources,
        turn: Turn,
    ) -> Result<(), Stop> {
        let (Some(priced), tuning) = (&self.priced_root, resources.tuning) else {
            return Ok(());
        };
        if self.is_cutting() {
            self.root = Arc::new(priced.narrowed(cutoff));
            return self.cut(lp, cutoff, resources, turn);
        }
        let rise = self.bound().saturating_sub(priced.bound) as f64 / f64::from(1 << POINT);
        let (own, rounds) = (self.work().effort, &mut self.rounds);
        let effort = effort.max(own);
        let (solved_at, own_before) = *rounds.solved_at.get_or_insert((effort, own));
        let searched = effort.saturating_sub(solved_at);
        let is_due = if rounds.restarts == 0 {
            searched >= tuning.cut_delay[0] + tuning.cut_delay[1] * solved_at
        } else {
            // A restart wastes the tree, so the larger that is, the more options it must rule out.
            let is_young = searched < tuning.young_tree * solved_at;
            let most =
                tuning.restart_shrinkage[usize::from(is_young)] * self.root.free.len() as f64;
            rounds.cutoff.replace(cutoff) != Some(cutoff)
                && (priced.narrowed(cutoff).free.len() as f64) < most
        };
        // A tree that has proved far less than the last few rounds did is a poorer use of the time.
        let is_outdone = own - own_before > own_before / tuning.tree_trial_ratio
            && rounds.boldness < tuning.most_boldness
            && (rounds.gain(tuning.stalled_rounds))
                .is_some_and(|gain| gain > tuning.outdoing_gain * rise + 1.0);
        if is_due || is_outdone {
            rounds.boldness <<= u32::from(is_outdone && rounds.restarts > 0);
            rounds.restarts += 1;
            rounds.objectives.clear();
            rounds.solved_at = None;
            self.start_over(priced.narrowed(cutoff), true);
        } else if let Some(colours) = &self.colours
            && self.workers[0].has_new_fractions
            && effort.saturating_sub(rounds.linked_at)
                > tuning.link_interval * colours.links.terms.len() as u64
        {
            // The nodes come to use options that the root did not.
            (rounds.linked_at, self.workers[0].has_new_fractions) = (effort, false);
            let links = colours.broken(
                &spread(&self.workers[0].fractions, lp),
                tuning.link_margin[1],
            );
            if !links.is_empty() {
                lp.revise(&self.live, &|_| true, &links)?;
                self.workers[0].simplex.effort += 4 * lp.columns.terms.len() as u64;
            }
        }
        Ok(())
    }

    /// One round at the root, which has just been solved. If it adds nothing, the tree begins.
    fn cut(
        &mut self,
        lp: &mut Relaxation,
        cutoff: i128,
        resources: Resources,
        turn: Turn,
    ) -> Result<(), Stop> {
        let (tuning, mut root) = (resources.tuning, SolvedNode::clone(&self.root));
        let matrix = self.colours.as_ref().map_or(turn.matrix, |own| &own.matrix);
        Footprint::RELAXATION.times(3).check(matrix)?;
        let simplex = &mut self.workers[0].simplex;
        let mut values = spread(&[], lp);
        (root.free.iter()).for_each(|&option| values[option] = simplex.value(option));
        root.taken.iter().for_each(|&option| values[option] = 1.0);
        let mut live: IdSet<_> = root.taken.iter().chain(&root.free).copied().collect();
        let (lines, mut rounds) = (lp.by_rows()?, self.rounds.clone());
        rounds.objectives.push(root.objective);
        let links = self.colours.as_ref();
        let mut added = links.map_or(Vec::new(), |own| own.broken(&values, tuning.link_margin[0]));
        if rounds.has_stalled(cutoff, tuning) {
            added.clear();
        } else if rounds.restarts > 0 {
            let context = Context {
                matrix,
                lp,
                root: &self.root,
                cutoff,
                effort: 0,
                resources,
                limits: turn.limits,
            };
            let is_cut = |row: &RowId| lp.rows[*row].origin == Origin::Cut;
            let held = RowId::all(lp.rows.len()).filter(is_cut);
            let held: usize = held.map(|row| lines.line(row).len()).sum();
            let most = scaled(tuning.cut_terms, rounds.size) as usize * rounds.boldness as usize;
            let depth = tuning.least_cut_depth / f64::from(rounds.boldness);
            let room = most.saturating_sub(held).min(most / tuning.cut_instalments);
            added.extend(cuts::separate(
                context,
                &lines,
                &values,
                (room, depth),
                &mut simplex.effort,
            )?);
        }

        // A row can go if its slack is basic, and it is a stale cut or the live options cannot break it.
        let (mut dropped, is_last) = (IdSet::default(), added.is_empty());
        for basic in &root.basis {
            let Some(id) = lp.row_of(basic.variable) else {
                continue;
            };
            let (row, terms) = (&mut lp.rows[id], lines.line(id));
            let own = terms.iter().filter(|term| live.contains(term.0));
            let (least, most) = own.fold((0, 0), |(least, most), &(_, times)| {
                (
                    least + i64::from(times.min(0)),
                    most + i64::from(times.max(0)),
                )
            });
            let mut is_needless = row.least <= least && most <= row.most;
            if row.origin == Origin::Cut || row.origin == Origin::Link && rounds.restarts > 0 {
                row.age += 1;
                let is_slack = sum(terms, &values) < row.most as f64 - 1e-3;
                is_needless |= row.age > tuning.cut_lifetime
                    || is_last && is_slack && row.origin == Origin::Cut;
            }
            dropped.replace(id, is_needless);
        }
        live.extend(root.basis.iter().map(|basic| basic.variable));
        let renumbered = lp.revise(&live, &|row| !dropped.contains(row), &added)?;
        root.basis
            .retain_mut(|basic| match lp.row_of(basic.variable) {
                Some(row) => renumbered[row]
                    .map(|row| basic.variable = lp.slack(row))
                    .is_some(),
                None => true,
            });
        simplex.effort += (8 * lines.terms.len() + 4 * values.len()) as u64;
        (self.live, self.rounds) = (live, rounds);
        self.start_over(root, !is_last);
        Ok(())
    }

    /// Drops the tree, and starts on `root`.
    fn start_over(&mut self, root: SolvedNode, is_cutting: bool) {
        (self.floor, self.root, self.priced_root) = (self.bound(), Arc::new(root), None);
        for (nth, worker) in self.workers.iter_mut().enumerate() {
            worker.start_over((nth == 0).then_some(&self.root), is_cutting);
        }
    }
}

/// The value of every option, of which only `fractions` are not zero.
fn spread(fractions: &[(OptionId, f64)], lp: &Relaxation) -> IdVec<OptionId, f64> {
    let mut values: IdVec<OptionId, _> = lp.costs.iter().map(|_| 0.0).collect();
    (fractions.iter()).for_each(|&(option, value)| values[option] = value);
    values
}
