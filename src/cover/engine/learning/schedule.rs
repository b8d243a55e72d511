//! When to restart, and when to forget learnt clauses.
//!
//! The search alternates between two modes (Oh, 2015; Biere and Fleury, 2020). The *focused* mode
//! restarts whenever recent clauses have more glue than usual, which suits a proof that there is no
//! solution. The *stable* mode seldom restarts, which suits the search for one.

use crate::cover::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    pub conflicts: u64,
    /// Moving averages of glue, over the last few conflicts and over many: the *recent* and the *usual* glue.
    pub glue: [f32; 2],
    /// The conflicts at the last restart, at the end of this mode, and before another shuffle.
    last_restart: u64,
    next_mode: u64,
    next_shuffle: u64,
    modes: u64,
    stable_runs: u64,
    /// How often the learnt clauses have been halved, and the conflicts at the last time.
    reductions: u64,
    last_reduction: u64,
}

impl Schedule {
    pub fn is_stable(&self) -> bool {
        self.modes.is_multiple_of(2)
    }

    /// Whether the order of the variables has led the search astray, and is to be shuffled. The order of
    /// a matrix often fills one part after another, and leaves a contradiction that spans them all.
    pub fn shuffles(&mut self, tuning: &Tuning) -> bool {
        let is_due = self.glue[1] > tuning.high_glue && self.conflicts >= self.next_shuffle;
        if is_due {
            self.next_shuffle = self.conflicts * 3 / 2 + tuning.stable_run;
        }
        is_due
    }

    /// Whether to halve the learnt clauses now. Each wait is a little longer than the last.
    pub fn reduces(&mut self, tuning: &Tuning) -> bool {
        let wait = tuning.reduction_interval * (10 + self.reductions) / 10;
        let is_due = self.conflicts >= self.last_reduction + wait;
        if is_due {
            self.reductions += 1;
            self.last_reduction = self.conflicts;
        }
        is_due
    }

    pub fn note_conflict(&mut self, glue: usize, tuning: &Tuning) {
        self.conflicts += 1;
        for (mean, window) in self.glue.iter_mut().zip(tuning.glue_windows) {
            *mean += (glue as f32 - *mean) / window.min(self.conflicts) as f32;
        }
    }

    /// Whether to restart now. If so, the next run begins.
    pub fn restarts(&mut self, tuning: &Tuning) -> bool {
        let run = self.conflicts - self.last_restart;
        if self.conflicts >= self.next_mode {
            self.modes += 1;
            self.next_mode = self.conflicts + tuning.mode_conflicts * self.modes.div_ceil(2).pow(2);
        } else if self.is_stable() {
            if run < tuning.stable_run * luby(self.stable_runs + 1) {
                return false;
            }
            self.stable_runs += 1;
        } else if run < tuning.focused_run || self.glue[0] < tuning.restart_margin * self.glue[1] {
            return false;
        }
        self.last_restart = self.conflicts;
        true
    }
}

/// The `nth` term, from 1, of 1, 1, 2, 1, 1, 2, 4, ...: the lengths of runs between restarts that are
/// best when nothing is known of the problem (Luby, Sinclair and Zuckerman, 1993).
pub(crate) fn luby(mut nth: u64) -> u64 {
    while !(nth + 1).is_power_of_two() {
        nth -= (1 << nth.ilog2()) - 1;
    }
    nth.div_ceil(2)
}
