//! The search for *k* sets that have only *k* members between them.

use crate::ones::ones;
use crate::sudoku::logic::geometry::count;

/// Some of a list of sets, as bits by their places, and the union of their members.
type Chosen = (u32, u32);

/// A search for some of `sets` that bring a union to `size` members. Each set is a word of `N` bits.
pub struct Choice<'a, const N: usize> {
    pub sets: &'a [u32; N],
    pub size: usize,
}

impl<const N: usize> Choice<'_, N> {
    /// How many members `set` has.
    pub fn count(set: u32) -> usize {
        let nines = (0..N.div_ceil(9)).map(|nth| count((set >> (9 * nth)) as u16));
        nines.sum()
    }

    /// Visits each way to add `more` of the sets `among` to those that are chosen at the `start`.
    pub fn each(&self, among: u32, more: usize, start: Chosen, visit: &mut impl FnMut(Chosen)) {
        if more == 0 && Self::count(start.1) == self.size {
            visit(start);
        }
        if more == 0 || Self::count(among) < more {
            return;
        }
        // The last set is taken first. It needs `more - 1` others before it.
        for index in ones((1..more).fold(among, |rest, _| rest & (rest - 1))) {
            let chosen = (start.0 | 1 << index, start.1 | self.sets[index]);
            let members = Self::count(chosen.1);
            if more > 1 && members <= self.size {
                self.each(among & ((1 << index) - 1), more - 1, chosen, visit);
            } else if members == self.size {
                visit(chosen);
            }
        }
    }
}
