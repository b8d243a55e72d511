//! Sets of the candidates of one board.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A candidate, by its place among those that the board had when the search began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub u16);

impl Id {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of [`Id`]s below 64 `W`. Nearly all the time of a search goes on these, hence raw words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn contains(&self, id: Id) -> bool {
        self.0[id.index() / 64] >> (id.0 % 64) & 1 != 0
    }

    pub fn insert(&mut self, id: Id) {
        self.0[id.index() / 64] |= 1 << (id.0 % 64);
    }

    pub fn with(mut self, id: Id) -> Self {
        self.insert(id);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The members, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Id> + Clone {
        let (mut nth, mut word) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while word == 0 {
                nth += 1;
                word = *self.0.get(nth)?;
            }
            let lowest = Id(nth as u16 * 64 + word.trailing_zeros() as u16);
            word &= word - 1;
            Some(lowest)
        })
    }

    /// Exchanges the rows and the columns of a square of 64 `W` rows, block by block.
    pub fn transpose(rows: &mut [Self]) {
        // Within each block of 64 by 64: exchange the quarters off the diagonal, then theirs.
        let mut low = u64::from(u32::MAX);
        for half in [32, 16, 8, 4, 2, 1] {
            for block in rows.chunks_exact_mut(2 * half) {
                let (upper, lower) = block.split_at_mut(half);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                        let differences = (*upper >> half ^ *lower) & low;
                        *upper ^= differences << half;
                        *lower ^= differences;
                    }
                }
            }
            low ^= low << (half / 2);
        }
        for row in 0..64 * W {
            for word in 0..row / 64 {
                let (earlier, this) = rows.split_at_mut(row);
                let mirror = &mut earlier[word * 64 + row % 64].0[row / 64];
                core::mem::swap(&mut this[0].0[word], mirror);
            }
        }
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|nth| self.0[nth] | other.0[nth]))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|nth| self.0[nth] & other.0[nth]))
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|nth| self.0[nth] & !other.0[nth]))
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
