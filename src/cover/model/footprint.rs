//! The memory that each stage of a search needs, in proportion to the matrix.

use super::Matrix;
use crate::Stop;
use crate::memory::check_room;

/// The most bytes that a stage takes for each item, option and entry of a matrix. They allow for vectors
/// that have just doubled, and `tests/cover/allocation.rs` holds them to that under many caps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint([u64; 3]);

impl Footprint {
    /// An engine for depth-first search. Its stack is checked as it grows.
    pub const TREE: Self = Self([64, 24, 24]);
    /// Any strategy that joins a race, and the growth of those that are in it already.
    pub const RIVAL: Self = Self([256, 256, 64]);
    /// One turn of the simplex method, or of a search that uses its prices.
    pub const RELAXATION: Self = Self([560, 160, 40]);
    /// Presolve, with the problem that it makes.
    pub const PRESOLVE: Self = Self([64, 48, 16]);
    /// A copy of the matrix, or of some of it, with the maps between the two.
    pub const COPY: Self = Self([48, 32, 12]);

    /// The footprint of so many `copies`.
    pub fn times(self, copies: usize) -> Self {
        Self(self.0.map(|bytes| bytes * copies as u64))
    }

    /// The bytes for so many items, options and entries.
    pub fn bytes(self, items: usize, options: usize, entries: usize) -> usize {
        let Self([item, option, entry]) = self;
        let bytes = item * items as u64 + option * options as u64 + entry * entries as u64;
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// Checks that the system would grant this much for `matrix`, and `extra` bytes more.
    pub fn check_with(self, matrix: &Matrix, extra: usize) -> Result<(), Stop> {
        let (items, entries) = (matrix.items.len(), matrix.entries.len());
        let own = self.bytes(items, matrix.option_count(), entries);
        check_room(own.saturating_add(extra))
    }

    /// Checks that the system would grant this much for `matrix`.
    pub fn check(self, matrix: &Matrix) -> Result<(), Stop> {
        self.check_with(matrix, 0)
    }
}
