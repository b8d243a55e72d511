//! Many short lists that never change, laid end to end.

use alloc::vec::Vec;

/// A list for each key from 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    values: Vec<u32>,
    starts: Vec<u32>,
}

impl Lists {
    /// Sorts `pairs` of a key below `keys` and a value into lists, in which they keep their order.
    pub fn new(keys: usize, pairs: &[[u32; 2]]) -> Self {
        let (mut values, mut starts) = (alloc::vec![0; pairs.len()], alloc::vec![0; keys + 1]);
        for &[key, _] in pairs {
            starts[key as usize] += 1;
        }
        // Each start begins at the end of its list, and moves back as the list fills.
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        for &[key, value] in pairs.iter().rev() {
            starts[key as usize] -= 1;
            values[starts[key as usize] as usize] = value;
        }
        Self { values, starts }
    }

    #[inline]
    pub fn get(&self, key: usize) -> &[u32] {
        &self.values[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    /// Whether the lists of `key` and of the next key are both empty.
    #[inline]
    pub fn is_pair_empty(&self, key: usize) -> bool {
        self.starts[key] == self.starts[key + 2]
    }
}
