//! What all the parsers share.
//!
//! A parser finds the [`Token`] of each cell, and gives all else that the file says to a [`Context`].
//! That makes the two into a [`Found`] record, whose [`Caveats`] decide in the end whether what was
//! not read can be passed over. `keys` and `words` tell what a name or a line of text means.

pub mod caveats;
mod context;
mod draft;
mod error;
pub mod keys;
mod queue;
pub mod source;
pub mod token;
pub mod words;

pub use caveats::{Caveat, Caveats};
pub use context::{Context, PuzzleFormat};
pub use draft::{Found, Item};
pub use error::{ErrorKind, ReadError, Result, excerpt, json_cause};
pub use queue::{Queue, Span};
pub use token::Token;
