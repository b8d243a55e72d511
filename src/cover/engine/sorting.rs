//! One sort for everything that is ranked by a number.

use alloc::vec::Vec;

/// The `items` in ascending order of `score`. Those that tie keep their order.
///
/// Each `sort_by` with a closure of its own is a copy of the whole sort for every dependant to compile.
/// Here all the callers sort integers of one type: the bits of a score, above the place of its item.
pub(crate) fn ascending<T: Clone>(items: &[T], mut score: impl FnMut(&T) -> f64) -> Vec<T> {
    let key = |(item, place): (&T, u128)| {
        // Floats are ordered as their bits are, if those of a negative one are all flipped.
        let bits = score(item).to_bits();
        u128::from(bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)) << 64 | place
    };
    let mut keys: Vec<_> = items.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    Vec::from_iter(keys.iter().map(|&key| items[key as u32 as usize].clone()))
}
