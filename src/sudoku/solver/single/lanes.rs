//! The order of the 48 lanes of a cube: sixteen for each line, of which four for each band.

/// The `[band, stack, line]` that `lane` holds. The fourth stack repeats the first, and the fourth
/// band the third.
pub(super) const fn coordinates(lane: usize) -> [usize; 3] {
    [[0, 1, 2, 2][lane / 4 % 4], lane % 4 % 3, lane / 16]
}

/// The first lane that holds these coordinates.
pub(super) const fn lane([band, stack, line]: [usize; 3]) -> usize {
    line * 16 + band * 4 + stack
}
