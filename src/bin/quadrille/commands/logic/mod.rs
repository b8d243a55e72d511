//! The commands that solve as a person does, and what they share.

mod args;
pub mod explain;
pub mod hint;
mod picture;
pub mod rate;
pub mod technique;
