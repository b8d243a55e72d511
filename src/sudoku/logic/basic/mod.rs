//! The pencil marks of a grid of any shape, and the techniques that every shape has.
//!
//! Besides singles, these are all one argument. If *k* items that share no option, the *bases*, have
//! all their options within *k* other items, the *covers*, then the covers lose the rest of theirs.
//!
//! | technique | bases | covers |
//! |---|---|---|
//! | pointing, claiming | a value in a house | that value in another house |
//! | naked subset | cells of a house | values in that house |
//! | hidden subset | values in a house | cells of that house |
//! | fish | a value in some rows, or columns | that value in some columns, or rows |
//!
//! The *direct* form of a technique places a hidden single that those removals would leave.
//!
//! A pattern that another step spoils turns into one that is no harder. So the techniques of a
//! level reach the same state in any order, and more givens never make a puzzle harder.

mod choice;
mod intersections;
mod items;
mod search;
mod singles;
mod subsets;

pub use choice::Choice;
pub use items::{Items, Log, Mark, select};
pub use singles::{Contradiction, IN_A_LINE};
