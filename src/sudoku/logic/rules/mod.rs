//! The techniques for a puzzle's rules, and what they add to each level.
//!
//! | level | adds |
//! |---|---|
//! | easy | a candidate goes if no way to keep one rule has it |
//! | medium | a value that a cage must hold goes from the rest of a house that has all its places; one innie or outie |
//! | hard | up to four innies or outies that share a house, as a cage of their own |
//!
//! Having fewer candidates spoils none of these, so they reach the same state in any order. The
//! killers of a seed depend on that state, so this table is fixed, though the way to reach it is not.
//!
//! Each rule, and each sum that cages imply, is a [constraint](constraint::Constraint) on a few cells.
//! [`hints`] take their steps one at a time and put them into words. The [`grader`] takes them all.

mod cages;
mod constraint;
mod filter;
mod grader;
mod hints;

pub use grader::KillerGrader;
pub use hints::Rules;
