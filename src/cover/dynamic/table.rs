//! The table of one node.

use alloc::vec::Vec;
use core::mem;

use num_bigint::BigUint;

use crate::Count;
use crate::cover::structure::State;

/// A row of each of two tables, and the row of the joined table that they make.
pub(super) type Edge = ([u32; 2], u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The state of each row.
    pub states: Vec<State>,
    /// The edges to its rows that have been neither counted nor added to a circuit.
    pub edges: Vec<Edge>,
    /// The number by which the edges of its parent know its first row. It is 0 in a count.
    pub first_row: u32,
    /// In a count, the partial solutions that lead to each row. They are machine words for as long as
    /// those are sure to do, since big numbers are several times slower. One of the two lists is empty.
    pub small: Vec<u128>,
    big: Vec<BigUint>,
    /// About the bits of the largest big count, by which their memory is judged.
    bits: u64,
}

impl Table {
    /// Makes the counts of two tables big, if their join may need it.
    pub fn prepare_join(sides: &mut [Self; 2]) {
        // No row of the join can count more than all the pairs of partial solutions.
        let pairs = sides.iter().try_fold(1, |pairs, side| {
            let total = side.small.iter().copied().try_fold(0, u128::checked_add)?;
            total.checked_mul(pairs).filter(|_| side.big.is_empty())
        });
        for side in sides.iter_mut().filter(|_| pairs.is_none()) {
            let small = mem::take(&mut side.small);
            side.big.extend(small.into_iter().map(BigUint::from));
        }
    }

    /// Uses up its edges, by adding the product of the counts of each edge's two rows to that of its own.
    /// Gives the effort of any big arithmetic.
    pub fn count_edges(&mut self, [left, right]: &[Self; 2]) -> u64 {
        if left.big.is_empty() {
            self.small.resize(self.states.len(), 0);
            for ([one, other], row) in self.edges.drain(..) {
                self.small[row as usize] += left.small[one as usize] * right.small[other as usize];
            }
            return 0;
        }
        self.big.resize(self.states.len(), BigUint::ZERO);
        let mut effort = 0;
        for ([one, other], row) in self.edges.drain(..) {
            let (left, right) = (&left.big[one as usize], &right.big[other as usize]);
            match right.bits() {
                1 => self.big[row as usize] += left,
                _ => self.big[row as usize] += left * right,
            }
            self.bits = self.bits.max(left.bits() + right.bits());
            effort += 8 + (left.bits() + right.bits()) / 128;
        }
        effort
    }

    /// The sum of its counts. The table of the root has only one.
    pub fn total(&self) -> Count {
        Count(self.big.iter().sum::<BigUint>() + self.small.iter().sum::<u128>())
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let words = self.states.capacity() + self.small.capacity() + self.edges.capacity();
        16 * words + (64 + self.bits as usize / 8) * self.big.capacity()
    }
}
