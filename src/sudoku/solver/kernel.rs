//! The algorithm of the two vector kernels, and the types that they share. Start reading here.
//!
//! A *band* is three boxes side by side, and a *stack* three boxes one above another. A *line* is
//! a row of a band or a column of a stack, and a *triad* is the three cells that a line shares with
//! a box. In a band or stack a digit takes three triads, no two in one line or one box, so it has
//! six possible *arrangements*. Reasoning by triads comes from Tom Dillon's tdoku.
//!
//! ```text
//! push the candidates of the puzzle
//! while a grid can be popped:
//!     run rounds on it until one solves no cell (a batch guesses once a round solves just one)
//!     if a cell has no candidate, or a digit no place: it is a dead end
//!     else if each cell has one candidate:             it is a solution
//!     else: pick a cell with few candidates and many unsolved peers
//!           push the grid without that cell's lowest candidate
//!           push the grid with only that candidate
//! ```
//!
//! A grid is small enough to copy, so nothing is ever undone. A *round* applies three rules to
//! every band and then every stack, without a branch:
//!
//! 1. A cell with one candidate (a naked single) takes that digit from the rest of its box.
//! 2. A digit stays only in triads that lie on an arrangement. This is pointing and claiming, and
//!    it also clears the lines of every placed digit.
//! 3. A digit with one place left in a box (a hidden single) has that cell to itself.
//!
//! The kernels differ in what a *lane*, one element of a vector, holds: a cell in
//! [`single`](super::single), and one candidate of a whole puzzle in [`batch`](super::batch).

/// `[f(0), f(1), f(2)]`, written out. `array::from_fn` would risk not being inlined, and a loop
/// not being unrolled.
macro_rules! three {
    (|$i:ident| $element:expr) => {
        three!(|$i| $element; 0 1 2)
    };
    (|$i:ident| $element:expr; $($index:literal)*) => {
        [$({ let $i: usize = $index; $element }),*]
    };
}

pub(super) use three;

/// The work that a [`Solver`](super::Solver) has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct KernelStatistics {
    /// How often a search branched.
    pub guesses: u64,
    /// How often the rules were applied to a grid.
    pub rounds: u64,
}
