//! Keeps a depth-first search to the solutions whose options' charges stay within a sum.

use alloc::sync::Arc;

use crate::cover::engine::{Position, SearchState};
use crate::cover::model::{Id, OptionId};

#[derive(Clone, Debug)]
pub(crate) struct Budget {
    /// What each option is charged: nothing negative, and in ascending order.
    pub charges: Arc<[i128]>,
    pub most: i128,
}

impl Budget {
    /// [`SearchState::propagate`] without the options that what is left of the budget cannot pay for.
    #[cfg_attr(optimized, inline(always))]
    pub fn propagate(&self, state: &mut impl SearchState) -> Position {
        // Forced moves spend some of the budget, which rules out more options and may force more moves.
        let mut known = None;
        loop {
            let charges = state.taken().map(|option| self.charges[option.index()]);
            let left = self.most - charges.sum::<i128>();
            let affordable = self.charges.partition_point(|&charge| charge <= left);
            match known {
                _ if left < 0 => return Position::Dead,
                Some((position, before)) if before == affordable => return position,
                _ => state.exclude_from(OptionId::new(affordable)),
            }
            match state.propagate() {
                Position::Dead => return Position::Dead,
                position => known = Some((position, affordable)),
            }
        }
    }
}
