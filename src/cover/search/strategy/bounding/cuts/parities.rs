//! A matrix of bits, and Gaussian elimination modulo 2.

use alloc::vec::Vec;

use bitvec::order::Lsb0;
use bitvec::view::BitView;

use crate::cover::model::Allowance;

const WORD: usize = usize::BITS as usize;

pub(super) struct Parities {
    /// The rows, end to end, of so many `words` each.
    bits: Vec<usize>,
    words: usize,
}

impl Parities {
    pub fn new(rows: usize, columns: usize) -> Self {
        let words = columns.div_ceil(WORD);
        let bits = alloc::vec![0; rows * words];
        Self { bits, words }
    }

    pub fn set(&mut self, row: usize, column: usize) {
        self.bits[row * self.words + column / WORD] |= 1 << (column % WORD);
    }

    pub fn has(&self, row: usize, column: usize) -> bool {
        self.bits[row * self.words + column / WORD] >> (column % WORD) & 1 == 1
    }

    pub fn ones(&self, row: usize) -> impl Iterator<Item = usize> {
        let words = &self.bits[row * self.words..][..self.words];
        words.view_bits::<Lsb0>().iter_ones()
    }

    /// Adds rows to one another until each of the first `columns` is in one row at most, if it can be,
    /// or until half of the `allowance` is spent. The shortest row is the pivot, to keep sums short.
    pub fn eliminate(&mut self, columns: usize, allowance: &mut Allowance) -> Option<()> {
        let (words, rows) = (self.words, self.bits.len() / self.words);
        // About how many of the first rows each is the sum of. `None` once it has been a pivot.
        let mut lengths = alloc::vec![Some(1_u32); rows];
        let (mut near, mut holders) = (Vec::new(), Vec::new());
        for column in 0..columns {
            if allowance.spent > allowance.most / 2 {
                break;
            } else if column % 64 == 0 {
                // No other row can come to have any of the next columns.
                let span = column / WORD..(column / WORD + 64 / WORD).min(words);
                let is_near = |row: &usize| {
                    self.bits[row * words..][span.clone()]
                        .iter()
                        .any(|&word| word != 0)
                };
                near = (0..rows).filter(is_near).collect();
            }
            holders.clear();
            holders.extend(near.iter().copied().filter(|&row| self.has(row, column)));
            allowance
                .spend(10 + rows / 64 + near.len() / 2 + holders.len() * (columns + rows) / 256)?;
            let unused = holders.iter().filter_map(|&row| Some((lengths[row]?, row)));
            let Some((length, pivot)) = unused.min() else {
                continue;
            };
            lengths[pivot] = None;
            let own = self.bits[pivot * words..][..words].to_vec();
            for &row in holders.iter().filter(|&&row| row != pivot) {
                lengths[row] = lengths[row].map(|other| other.saturating_add(length));
                (self.bits[row * words..].iter_mut().zip(&own))
                    .for_each(|(word, own)| *word ^= own);
            }
        }
        Some(())
    }
}
