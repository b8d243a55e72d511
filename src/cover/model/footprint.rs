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
        item: 480,
        option: 128,
        entry: 32,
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

    /// Checks that the system would grant this much for `matrix`, and `extra` bytes more.
    pub fn check_with(self, matrix: &Matrix, extra: usize) -> Result<(), Stop> {
        let parts = [
            (self.item, matrix.items.len()),
            (self.option, matrix.option_count()),
            (self.entry, matrix.entries.len()),
        ];
        let bytes = parts.map(|(each, count)| each.saturating_mul(count));
        check_room(bytes.into_iter().fold(extra, usize::saturating_add))
    }

    /// Checks that the system would grant this much for `matrix`.
    pub fn check(self, matrix: &Matrix) -> Result<(), Stop> {
        self.check_with(matrix, 0)
    }
}
