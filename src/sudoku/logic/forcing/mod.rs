//! The techniques past 7.5: Nishio, and multiple, dynamic and nested forcing chains.
//!
//! Each assumes something and follows it. The assumption leads to a contradiction, or several that
//! exhaust the possibilities lead to one conclusion. The techniques differ in what a chain may use
//! on the way, which [`scene`] spells out, and a step is rated by the size of its proof.
//!
//! | word | meaning |
//! |---|---|
//! | group | an item of the exact cover: the candidates of a cell, or a digit's places in a house |
//! | rival | another candidate in one of a candidate's groups |
//! | scene | one technique on one state of the board |
//! | split | the assumptions that one proof follows |
//! | lemma | a step within a chain: a pattern, or a nested chain |
//!
//! A search has four stages. Each costs more than the one before, and skips what that ruled out:
//!
//! 1. [`survey`] finds what every candidate rules out, as bare bit sets, and [`split`] picks by that
//!    the assumptions that lead somewhere.
//! 2. [`trace`] follows those again, and keeps the reasons.
//! 3. [`prover`] puts traces together into proofs, and measures them.
//! 4. [`branches`] writes out the one that wins.
//!
//! A nested chain is the same search, on the board as the outer chain has left it.

mod branches;
mod graph;
mod patterns;
mod prover;
mod scene;
mod search;
mod set;
mod split;
mod survey;
mod trace;

pub use search::Forcing;
