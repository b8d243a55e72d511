//! Exact-cover problems in files: Knuth's DLX text, matrices and JSON.
//!
//! ```text
//! | A line that begins with a bar is a comment.
//! a 2|b 0:3|c | x y
//! a b x:red
//! b c x:red y |7
//! ```
//!
//! The first line names the items, with `|` before the secondary ones. `2|b` is to be covered
//! twice, and `0:3|c` up to three times. Each later line is an option, in which `x:red` gives a
//! colour to a secondary item and `|7` adds to the option's cost. A name is any text without white
//! space, `|` or `:`, and a colour is a name or any one character. Comments may also begin with `//`,
//! alone or after an option.
//!
//! [`parse`] and [`to_string`] read and write this format, and `read` takes it from a stream. With
//! the feature `formats` both readers also take a matrix of `0` and `1` or sets in JSON, and tell
//! which they are given.
//!
//! ```
//! use quadrille::cover::dlx;
//!
//! let text = "a 2|b | x\na b x:red\nb x:red\nb x:blue\n";
//! let problem = dlx::parse(text)?.problem;
//! assert_eq!(problem.first_solution(), Some(vec![&1, &2]));
//! assert_eq!(dlx::to_string(&problem)?, text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod document;
mod error;
mod input;
#[cfg(feature = "formats")]
mod json;
#[cfg(feature = "formats")]
mod table;
mod text;
mod words;
mod write;

pub use document::{Document, ProblemFormat};
pub use error::{DlxError, DlxErrorKind};
pub use input::parse;
#[cfg(feature = "std")]
pub use input::read;
#[cfg(feature = "formats")]
pub use input::read_as;
pub use write::{WriteError, to_string};
