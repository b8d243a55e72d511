//! For each row of a table, the number of partial solutions that lead to it.

use alloc::vec::Vec;
use core::mem;

use num_bigint::BigUint;

use crate::Count;

/// A row of each of two tables, and the row of the joined table that they make.
pub(super) type Edge = ([u32; 2], u32);

/// Machine words for as long as they are sure to do, since big numbers are several times slower.
/// One of the two lists is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    small: Vec<u128>,
    big: Vec<BigUint>,
    /// About the bits of the largest big count, by which their memory is judged.
    bits: u64,
}

impl Counts {
    /// Adds a row to a leaf.
    pub fn push(&mut self, count: u32) {
        self.small.push(count.into());
    }

    /// Makes the counts of two tables big, if their join may need it.
    pub fn prepare_join(left: &mut Self, right: &mut Self) {
        // No row of the join can count more than all the pairs of partial solutions.
        let total = |counts: &Self| {
            let sum = counts.small.iter().copied().try_fold(0, u128::checked_add);
            sum.filter(|_| counts.big.is_empty())
        };
        if (total(left).zip(total(right))).is_none_or(|(a, b)| a.checked_mul(b).is_none()) {
            for counts in [left, right] {
                (counts.big).extend(mem::take(&mut counts.small).into_iter().map(BigUint::from));
            }
        }
    }

    /// Adds the product of the two rows of each of `edges` to its own, in a table of so many `rows`.
    /// Gives the effort of big arithmetic, beyond that of making the edges.
    pub fn add(&mut self, edges: &[Edge], rows: usize, left: &Self, right: &Self) -> u64 {
        if left.big.is_empty() {
            self.small.resize(rows, 0);
            for &([one, other], row) in edges {
                self.small[row as usize] += left.small[one as usize] * right.small[other as usize];
            }
            return 0;
        }
        self.big.resize(rows, BigUint::ZERO);
        let mut words = 0;
        for &([one, other], row) in edges {
            let (left, right) = (&left.big[one as usize], &right.big[other as usize]);
            match right.bits() {
                1 => self.big[row as usize] += left,
                _ => self.big[row as usize] += left * right,
            }
            self.bits = self.bits.max(left.bits() + right.bits());
            words += 16 + (left.bits() + right.bits()) / 64;
        }
        words / 2
    }

    /// The count of the root, whose table has one row.
    pub fn sum(self) -> Count {
        Count(self.big.iter().sum::<BigUint>() + self.small.iter().sum::<u128>())
    }

    /// About the memory that they hold.
    pub fn bytes(&self) -> usize {
        16 * self.small.capacity() + (64 + self.bits as usize / 8) * self.big.capacity()
    }
}
