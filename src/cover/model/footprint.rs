//! The memory that each stage of a search needs, in proportion to the matrix.

use super::Matrix;
use crate::Stop;
use crate::memory::check_room;

/// The most bytes that a stage takes for each part of a matrix. They allow for vectors that have
/// just doubled, and `tests/cover/allocation.rs` holds them to that under many caps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    item: usize,
    option: usize,
    entry: usize,
}

impl Footprint {
    /// An engine for depth-first search. Its stack is checked as it grows.
    pub const TREE: Self = Self {
        item: 64,
        option: 24,
        entry: 20,
    };
    /// Any strategy that joins a race, and the growth of those that are in it already.
    pub const RIVAL: Self = Self {
        item: 256,
        option: 256,
        entry: 64,
    };
    /// One turn of the simplex method, or of a search that uses its prices.
    pub const RELAXATION: Self = Self {
        item: 560,
        option: 160,
        entry: 40,
    };
    /// Presolve, with the problem that it makes.
    pub const PRESOLVE: Self = Self {
        item: 64,
        option: 48,
        entry: 16,
    };
    /// A copy of the matrix, or of some of it, with the maps between the two.
    pub const COPY: Self = Self {
        item: 48,
        option: 32,
        entry: 12,
    };

    /// The footprint of so many `copies`.
    pub fn times(self, copies: usize) -> Self {
        Self {
            item: copies * self.item,
            option: copies * self.option,
            entry: copies * self.entry,
        }
    }

    /// The bytes for so many items, options and entries.
    pub fn bytes(self, items: usize, options: usize, entries: usize) -> usize {
        let parts = [
            (self.item, items),
            (self.option, options),
            (self.entry, entries),
        ];
        let bytes = parts.map(|(each, count)| each.saturating_mul(count));
        bytes.into_iter().fold(0, usize::saturating_add)
    }

    /// Checks that the system would grant this much for `matrix`, and `extra` bytes more.
    pub fn check_with(self, matrix: &Matrix, extra: usize) -> Result<(), Stop> {
        let own = self.bytes(
            matrix.items.len(),
            matrix.option_count(),
            matrix.entries.len(),
        );
        check_room(own.saturating_add(extra))
    }

    /// Checks that the system would grant this much for `matrix`.
    pub fn check(self, matrix: &Matrix) -> Result<(), Stop> {
        self.check_with(matrix, 0)
    }
}
