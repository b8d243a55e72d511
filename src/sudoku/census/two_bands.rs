//! The number of grids whose boxes are two cells wide, or, transposed, two high.
//!
//! Such a grid has two bands. Each box of the upper band *halves* the digits between its two
//! columns, and the box below has the same halves the other way round. So both bands have the
//! same number of fillings, and the total is the sum of its square over all halvings.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::boxes::factorial;

/// The most rows in a band, and so the most boxes.
const MOST: usize = 4;

/// For each digit, the boxes in whose right column it stands, as bits.
type Sides = [u8; 2 * MOST];

/// The number of grids whose bands have `rows` rows, from 2 to 4.
pub(super) fn grids(rows: usize) -> u128 {
    let digits = 2 * rows;
    // The right columns that a box can have if the first digit keeps to the left.
    let halves: Vec<u32> = (0..1_u32 << digits)
        .filter(|half| half & 1 == 0 && half.count_ones() as usize == rows)
        .collect();

    // Renaming digits changes no count. So the first box keeps one halving, and the digits are sorted.
    let mut halvings: HashMap<Sides, u128> = HashMap::new();
    for mut choice in 0..halves.len().pow(rows as u32 - 1) {
        let mut sides = Sides::default();
        for nth in (0..rows).rev() {
            let half = halves[choice % halves.len()];
            choice /= halves.len();
            for (digit, side) in sides.iter_mut().enumerate() {
                *side |= u8::from(half >> digit & 1 == 1) << nth;
            }
        }
        sides[..digits].sort_unstable();
        *halvings.entry(sides).or_default() += 1;
    }

    let squares = halvings.iter().map(|(sides, &times)| {
        let fillings = factorial(rows) * u128::from(Filler::count(rows, &sides[1..digits]));
        times * fillings * fillings
    });
    (squares.sum::<u128>() * halves.len() as u128) << rows
}

/// Counts the ways to give each digit a row in each box.
struct Filler {
    rows: usize,
    /// For each box, the rows that are vacant in its left and right columns.
    vacant: [[u8; 2]; MOST],
}

impl Filler {
    /// The fillings in which a first digit runs down the diagonal of the left columns.
    fn count(rows: usize, others: &[u8]) -> u64 {
        let all = (1 << rows) - 1;
        let vacant = core::array::from_fn(|nth| [all & !(1 << nth), all]);
        Self { rows, vacant }.place(others, 0, 0)
    }

    /// Places the first of `digits` in the boxes from `nth` on, outside the rows it has `used`.
    fn place(&mut self, digits: &[u8], nth: usize, used: u8) -> u64 {
        let Some((sides, rest)) = digits.split_first() else {
            return 1;
        };
        if nth == self.rows {
            return self.place(rest, 0, 0);
        }
        let side = usize::from(sides >> nth & 1);
        let mut open = self.vacant[nth][side] & !used;
        let mut fillings = 0;
        while open != 0 {
            let row = open & open.wrapping_neg();
            open ^= row;
            self.vacant[nth][side] ^= row;
            fillings += self.place(digits, nth + 1, used | row);
            self.vacant[nth][side] ^= row;
        }
        fillings
    }
}
