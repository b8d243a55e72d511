//! A search tree over the rows of one table, which finds those that fit a row of another.

use alloc::vec::Vec;
use core::ops::Range;

use crate::cover::structure::State;

/// So few rows are tested one after another, without a branch, rather than divided further.
const BUCKET: usize = 20;

/// One or more rows, as far as it takes to see what cannot fit them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// A state that has any of these bits clashes with all the rows.
    pub clash: State,
    /// The bits that any of the rows has.
    pub state: State,
}

/// A node of the tree, which is stored in preorder: the outline of all the rows below it, its own rows if
/// it is not divided further, and the first node that is not below it.
type Group = (Outline, Range<usize>, usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Partners {
    /// The bits that one row of each pair must have.
    pub required: State,
    /// The rows, each with its number, in the order of the `groups`.
    rows: Vec<(Outline, u32)>,
    groups: Vec<Group>,
}

impl Partners {
    /// Takes at least one row. They can clash only in the `shared` bits.
    pub fn load(&mut self, rows: impl Iterator<Item = Outline>, shared: State) {
        self.rows.extend(rows.zip(0..));
        self.divide(0..self.rows.len(), shared);
    }

    /// Adds the groups for some `rows`. Each level divides them by a bit, so there are at most 128.
    fn divide(&mut self, rows: Range<usize>, shared: State) {
        let own = &mut self.rows[rows.clone()];
        let (mut outline, mut in_all) = (own[0].0, State::MAX);
        for (row, _) in own.iter() {
            (outline.clash, outline.state) = (outline.clash & row.clash, outline.state | row.state);
            in_all &= row.state;
        }
        // The bit of a required item halves the rows for every other state, so those come first.
        let varying = outline.state & !in_all;
        let choices = match varying & self.required {
            0 if own.len() > BUCKET => varying & shared,
            required if own.len() > BUCKET / 4 => required,
            _ => 0,
        };
        let (nth, start, end) = (self.groups.len(), rows.start, rows.end);
        self.groups.push((outline, rows, nth + 1));
        if choices != 0 {
            let (bit, mut lacking) = (choices & choices.wrapping_neg(), 0);
            for at in 0..own.len() {
                let lacks = own[at].0.state & bit == 0;
                own.swap(at, lacking);
                lacking += usize::from(lacks);
            }
            self.divide(start..start + lacking, shared);
            self.divide(start + lacking..end, shared);
            self.groups[nth] = (outline, 0..0, self.groups.len());
        }
    }

    /// Writes a pair of `row` and each row that fits its `state` to `pairs`, which must have room for all
    /// the rows. Gives the number of pairs, and about how many rows and groups were tested.
    #[inline]
    pub fn find(&self, row: u32, state: State, pairs: &mut [[u32; 2]]) -> (usize, usize) {
        let (missing, mut at, mut found, mut tests) = (self.required & !state, 0, 0, 1);
        // Whether any of the rows might fit the state, and cover the items that it leaves missing.
        let admits = |rows: &Outline| (state & rows.clash) | (missing & !rows.state) == 0;
        while let Some((outline, rows, next)) = self.groups.get(at) {
            tests += 4;
            if !admits(outline) {
                at = *next;
                continue;
            }
            // No processor can predict which rows fit. So each is written, and kept if it does.
            for &(outline, partner) in &self.rows[rows.clone()] {
                pairs[found] = [row, partner];
                found += usize::from(admits(&outline));
            }
            (tests, at) = (tests + rows.len(), at + 1);
        }
        (found, tests)
    }
}
