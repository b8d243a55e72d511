//! One sort for everything that is ranked by a float.

use alloc::vec::Vec;

use crate::cover::model::ranked;

/// The `items` in ascending order of `score`. Those that tie keep their order.
pub(crate) fn ascending<T: Clone>(items: &[T], mut score: impl FnMut(&T) -> f64) -> Vec<T> {
    // Floats are ordered as their bits are, with the sign flipped, and all the rest too if it was set.
    let key = |score: f64| score.to_bits() ^ ((score.to_bits() as i64 >> 63) as u64 | 1 << 63);
    let places = ranked(items.len(), &mut |at| key(score(&items[at])));
    places.iter().map(|&(_, at)| items[at].clone()).collect()
}
