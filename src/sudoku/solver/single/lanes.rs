//! The order of the sixteen lanes that a cube has for each line.

/// The `[band, stack]` that `lane` holds. Each band has four lanes. The fourth stack repeats the first,
/// and the fourth band the third.
pub(super) const fn coordinates(lane: usize) -> [usize; 2] {
    [[0, 1, 2, 2][lane / 4], lane % 4 % 3]
}
