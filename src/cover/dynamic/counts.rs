//! For each row of a table, the number of partial solutions that lead to it.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use num_bigint::BigUint;

use super::join::Edge;
use crate::cover::model::{Matrix, OptionId};

/// Machine words for as long as they are sure to do, since big numbers are several times slower.
#[derive(Clone, Debug)]
pub(super) enum Counts {
    Small(Vec<u128>),
    /// With about the bits of the largest count, by which their memory is judged.
    Big(Vec<BigUint>, u64),
}

impl Default for Counts {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

impl Counts {
    /// The counts of a leaf whose rows take these options, or none.
    pub fn of_leaf(matrix: &Matrix, choices: &[Option<OptionId>]) -> Self {
        let weight = |choice: &Option<OptionId>| choice.map_or(1, |option| matrix.weight(option));
        Self::Small(choices.iter().map(|choice| weight(choice).into()).collect())
    }

    /// Empty counts for the join of `left` and `right`, which are made big if it needs them so.
    pub fn for_join(left: &mut Self, right: &mut Self) -> Self {
        // No row of the join can count more than all the pairs of partial solutions.
        let totals = left.total().zip(right.total());
        if totals.is_some_and(|(left, right)| left.checked_mul(right).is_some()) {
            return Self::default();
        }
        for counts in [left, right] {
            if let Self::Small(small) = counts {
                *counts = Self::Big(small.iter().map(|&count| count.into()).collect(), 128);
            }
        }
        Self::Big(Vec::new(), 0)
    }

    fn total(&self) -> Option<u128> {
        match self {
            Self::Small(counts) => counts
                .iter()
                .try_fold(0_u128, |sum, &count| sum.checked_add(count)),
            Self::Big(..) => None,
        }
    }

    /// Adds the product of the two rows of each of `edges` to its own, in a table of so many `rows`.
    /// Returns the machine words of arithmetic that this took, beyond one for each edge.
    pub fn add(&mut self, edges: &[Edge], rows: usize, left: &Self, right: &Self) -> u64 {
        let mut words = 0;
        match (self, left, right) {
            (Self::Small(sums), Self::Small(left), Self::Small(right)) => {
                sums.resize(rows, 0);
                for edge in edges {
                    sums[edge.row as usize] +=
                        left[edge.left as usize] * right[edge.right as usize];
                }
            }
            (Self::Big(sums, most_bits), Self::Big(left, _), Self::Big(right, _)) => {
                sums.resize(rows, BigUint::ZERO);
                for edge in edges {
                    let (left, right) = (&left[edge.left as usize], &right[edge.right as usize]);
                    match right.bits() {
                        1 => sums[edge.row as usize] += left,
                        _ => sums[edge.row as usize] += left * right,
                    }
                    let bits = left.bits() + right.bits();
                    *most_bits = bits.max(*most_bits);
                    words += 16 + bits / 64;
                }
            }
            _ => unreachable!("`for_join` has made all three of one kind"),
        }
        words
    }

    /// The count of `row`, which is 0 if the table has no such row.
    pub fn get(&self, row: u32) -> Cow<'_, BigUint> {
        let count = match self {
            Self::Small(counts) => counts
                .get(row as usize)
                .map(|&count| Cow::Owned(count.into())),
            Self::Big(counts, _) => counts.get(row as usize).map(Cow::Borrowed),
        };
        count.unwrap_or_default()
    }

    /// About the memory that they hold.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Small(counts) => size_of::<u128>() * counts.capacity(),
            Self::Big(counts, most_bits) => (48 + *most_bits as usize / 8) * counts.capacity(),
        }
    }
}
