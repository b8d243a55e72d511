//! What the methods of decomposition work with.

use super::decomposition::Decomposition;
use crate::cover::model::{Allowance, Columns, Matrix};
use crate::cover::tuning::Tuning;
use crate::random::Random;

/// One try at a decomposition. A method adds all the options to the `plan`, or gives `None` to give up.
pub(super) struct Attempt<'a> {
    pub matrix: &'a Matrix,
    pub columns: &'a Columns,
    pub random: Random,
    pub plan: Decomposition,
    pub allowance: Allowance<'a>,
    pub tuning: &'a Tuning,
}
