//! What the searches produce: steps, their techniques and ratings, and their words.

mod difficulty;
mod found;
mod level;
mod names;
mod outline;
mod rating;
mod sentence;
#[cfg(feature = "serde")]
mod serialize;
mod statement;
mod step;
mod technique;

pub use difficulty::Difficulty;
pub use found::{Found, Rank};
pub use level::{Level, ParseLevelError};
pub use names::ParseTechniqueError;
pub use rating::{ParseRatingError, Rating, surcharge};
pub use sentence::{all, any, confinement};
pub use statement::{Candidate, Statement};
pub use step::{Area, Cause, Inference, Step};
pub use technique::{Technique, Techniques};
