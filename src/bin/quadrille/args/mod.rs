//! Arguments that several commands share.

mod dashes;
mod global;
mod shape;
mod shared;

pub use dashes::escape_puzzles;
pub use global::{GlobalArgs, threads};
pub use shape::ShapeArgs;
pub use shared::{CeilingArgs, EncodingArgs, EngineArgs, Medium, SamplingArgs};
pub use shared::{advice, caveat, one_of};
