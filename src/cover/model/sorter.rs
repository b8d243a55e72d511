//! Sorts ids by a key.

use alloc::vec::Vec;

use super::Id;

/// Sorts through plain numbers, in memory that it keeps.
///
/// `sort_by_key` compiles to thousands of lines for each closure. All the callers of this share one sort.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sorter(Vec<u128>);

impl Sorter {
    /// Sorts `ids` by `key`, which is called once for each in turn. Equals keep their order.
    pub fn sort<I: Id>(&mut self, ids: &mut [I], mut key: impl FnMut(I) -> u64) {
        if ids.len() < 2 {
            return;
        }
        self.0.clear();
        for (place, &id) in ids.iter().enumerate() {
            let tail = (place as u128) << 32 | id.index() as u128;
            self.0.push(u128::from(key(id)) << 64 | tail);
        }
        self.0.sort_unstable();
        for (id, &number) in ids.iter_mut().zip(&self.0) {
            *id = I::new(number as u32 as usize);
        }
    }
}
