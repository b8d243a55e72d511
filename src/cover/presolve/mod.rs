//! Makes a smaller problem with the same solutions, and the map that takes them back.
//!
//! | reduction | example | in |
//! |---|---|---|
//! | a *forced* option is taken | the only option of an item | [`reducer`] |
//! | a *blocked* option is removed | one that takes an item that all the options of another need | [`items`] |
//! | an item that adds nothing is removed | one that has the same options as another | [`items`] |
//! | *alike* options become one, with a weight | a square tile in each of its four rotations | [`options`] |
//! | a *slack* option is left implicit | one that covers a single item, to say that it stays empty | [`options`] |
//!
//! Assumptions are used up on the way, so the result is a whole problem, with nothing assumed or
//! forbidden.
//!
//! Knuth's DLX-PRE also tries each option, to see whether it leaves some item without any. That costs
//! as much as a move of a search, and on our benchmarks it took more time than it saved.

mod items;
mod options;
mod presolved;
mod reducer;

pub(super) use self::presolved::{Presolved, Purpose};
