//! An arrow is a sum: the values along it, less that in its circle, come to nothing.

use super::Encoder;
use crate::sudoku::model::rules::sums::Sum;

pub(super) fn add(encoder: &mut Encoder, cells: &[usize]) {
    // One that is longer than the side is impossible already, and need not be added up in full.
    let sum = Sum {
        plus: cells[1..].iter().copied().take(encoder.side + 1).collect(),
        minus: cells[..1].to_vec(),
        total: 0,
    };
    sum.add(encoder);
}
