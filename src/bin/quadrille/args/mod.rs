//! Arguments that several commands share.

mod backend;
mod ceiling;
mod dashes;
mod encoding;
mod engine;
mod sampling;
mod search;
mod shape;

pub use backend::backend;
pub use ceiling::CeilingArgs;
pub use dashes::escape_puzzles;
pub use encoding::EncodingArgs;
pub use engine::Engine;
pub use sampling::{SamplingArgs, caveat};
pub use search::{SearchArgs, TimeoutArgs};
pub use shape::ShapeArgs;
