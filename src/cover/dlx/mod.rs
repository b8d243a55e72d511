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
pub use write::{WriteError, to_string};

/// The problem in `text`: DLX text or, with the feature `formats`, any [`ProblemFormat`].
///
/// # Errors
///
/// The first mistake, or the first limit that is passed: 16 MiB in a line and 256 MiB in all, a
/// million items or colours, two million options, and sixteen million items in all the options.
///
/// A text that has no options, or that can be read in two ways, is refused too. `read_as` settles
/// that, and so does a multiplicity such as `1|` before the first item.
pub fn parse(text: &str) -> Result<Document, DlxError> {
    input::bytes(text.as_bytes(), None)
}

/// [`parse`] for a stream of UTF-8. With the feature `formats` it may also be marked UTF-16.
///
/// # Errors
///
/// As for [`parse`], and if the input fails.
#[cfg(feature = "std")]
pub fn read(source: impl std::io::Read) -> Result<Document, DlxError> {
    #[cfg(feature = "formats")]
    let source = crate::Encoding::default().decode(source);
    input::stream(&mut { source }, None)
}

/// [`read`] for an input in the given `encoding`, and in the given `format` if there is one.
///
/// ```
/// use quadrille::cover::dlx::{ProblemFormat, read_as};
///
/// let sets = r#"{"Ann": ["Mon", "Tue"], "Bo": ["Tue"], "Cy": ["Wed"]}"#;
/// let document = read_as(sets.as_bytes(), Some(ProblemFormat::Sets), Default::default())?;
/// assert_eq!(document.problem.first_solution(), Some(vec![&1, &3]));
/// assert_eq!(document.names, ["Ann", "Bo", "Cy"]);
/// # Ok::<(), quadrille::cover::dlx::DlxError>(())
/// ```
///
/// # Errors
///
/// As for [`read`].
#[cfg(feature = "formats")]
pub fn read_as(
    source: impl std::io::Read,
    format: Option<ProblemFormat>,
    encoding: crate::Encoding,
) -> Result<Document, DlxError> {
    input::stream(&mut encoding.decode(source), format)
}
