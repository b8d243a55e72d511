//! Gaussian elimination modulo 2.

use alloc::vec::Vec;

use crate::cover::model::Allowance;

/// Adds `rows`, which have a bit for each column, to one another until each of the first `columns` is in
/// one row at most, if it can be, or until half of the `allowance` is spent.
pub(super) fn eliminate(rows: &mut [Vec<u64>], columns: usize, allowance: &mut Allowance) {
    // About how many of the first rows each is the sum of. `None` once it has been a pivot.
    let (mut lengths, mut near) = (vec![Some(1_u32); rows.len()], Vec::new());
    for (word, bit) in (0..columns).map(|column| (column / 64, column % 64)) {
        if allowance.spent > allowance.most / 2 {
            break;
        } else if bit == 0 {
            // No other row can come to have any of the columns in this word.
            near = Vec::from_iter((0..rows.len()).filter(|&row| rows[row][word] != 0));
        }
        let mut holders = near.clone();
        holders.retain(|&row| rows[row][word] >> bit & 1 == 1);
        let additions = holders.len() * (columns + rows.len()) / 256;
        allowance.spend(10 + rows.len() / 64 + near.len() / 2 + additions);
        // The shortest row is the pivot, to keep sums short.
        let unused = holders.iter().filter_map(|&row| Some((lengths[row]?, row)));
        if let Some((length, pivot)) = unused.min() {
            lengths[pivot] = None;
            let own = rows[pivot].clone();
            for row in holders.into_iter().filter(|&row| row != pivot) {
                lengths[row] = lengths[row].map(|other| other.saturating_add(length));
                (rows[row].iter_mut().zip(&own)).for_each(|(word, own)| *word ^= own);
            }
        }
    }
}
