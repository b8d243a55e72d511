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

mod error;
mod input;
#[cfg(feature = "formats")]
mod json;
#[cfg(feature = "formats")]
mod sets;
#[cfg(feature = "formats")]
mod table;
mod text;
mod write;

use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::io::Read;

use bitvec::vec::BitVec;

pub use error::{DlxError, DlxErrorKind};
pub use write::{WriteError, to_string};

use self::input::Input;
use super::Problem;
use super::model::Id;
use crate::lines;

/// The most bytes in a line.
const MAX_LINE: usize = 16 << 20;
const MAX_BYTES: usize = 256 << 20;
const MAX_ITEMS: usize = 1_000_000;
const MAX_OPTIONS: usize = 2_000_000;
const MAX_ENTRIES: usize = 16_000_000;
const MAX_COLOURS: usize = 1_000_000;
/// The greatest multiplicity: far more than the options that a text may have.
const MAX_MULTIPLICITY: u32 = 1_000_000_000;

/// What a text holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The problem. An option is its number in the text, from 1; dropped options are numbered too.
    pub problem: Problem<String, usize, String>,
    /// The lines, from 1, of the options that were dropped for having no primary item.
    pub dropped: Vec<u64>,
    /// The names of the options, if the text gives any. Option `n` is named `names[n - 1]`.
    pub names: Vec<String>,
}

/// The formats in which an exact-cover problem can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemFormat {
    /// Knuth's DLX text.
    Dlx,
    /// A matrix of 0 and 1 with a row for each option: plain text, CSV or JSON.
    Matrix,
    /// JSON: a list of lists of items, or an object from each option's name to its items.
    Sets,
}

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
    let mut input = Input::default();
    lines::split(text.as_bytes()).try_for_each(|line| input.line(line))?;
    input.finish()
}

/// [`parse`] for a stream of UTF-8. With the feature `formats` it may also be marked UTF-16.
///
/// # Errors
///
/// As for [`parse`], and if the input fails.
#[cfg(feature = "std")]
pub fn read(input: impl Read) -> Result<Document, DlxError> {
    #[cfg(feature = "formats")]
    let input = crate::Encoding::default().decode(input);
    read_lines(&mut { input }, None)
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
    input: impl Read,
    format: Option<ProblemFormat>,
    encoding: crate::Encoding,
) -> Result<Document, DlxError> {
    read_lines(&mut encoding.decode(input), format)
}

#[cfg(feature = "std")]
fn read_lines(text: &mut dyn Read, format: Option<ProblemFormat>) -> Result<Document, DlxError> {
    let (mut lines, mut input) = (lines::Lines::new(text), Input::default());
    input.format = format;
    while let Some(line) = lines.take_line(MAX_LINE)? {
        input.line(line)?;
    }
    input.finish()
}

fn is_name(text: &str) -> bool {
    let is_sign = |c| matches!(c, '|' | ':' | '\u{feff}') || char::is_whitespace(c);
    !text.is_empty() && !text.contains(|c| is_sign(c) || char::is_control(c))
}

#[inline]
fn is_colour(text: &str) -> bool {
    let mut characters = text.chars();
    let is_one = characters.next().is_some_and(|c| !c.is_ascii_whitespace());
    is_one && characters.next().is_none() || is_name(text)
}

/// Whether `word` is what people call the list of items, as in `Items a b c`.
fn is_label(word: &str) -> bool {
    let labels = "items elements columns universe primary secondary";
    labels.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether `name`, in a line of items, may be a label or the start of a comment instead.
fn is_odd(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_punctuation()) || is_label(name)
}

/// Whether the last word of `line` closes a bracket that another opened, as in `{a, b}`.
fn is_bracketed(line: &str) -> bool {
    let count = |word: &str, brackets: [char; 3]| word.matches(brackets).count();
    let depth = |word| count(word, ['(', '[', '{']).cmp(&count(word, [')', ']', '}']));
    let mut depths = line.split_ascii_whitespace().rev().map(depth);
    depths.next().is_some_and(|last| last.is_lt()) && depths.any(|depth| depth.is_gt())
}

/// The value of an entry of a matrix, as people, spreadsheets and NumPy write one.
fn bit(cell: &str) -> Option<bool> {
    let is_float = |word: &str, it: f64| word.contains(['.', 'e', 'E']) && word.parse() == Ok(it);
    match cell.trim_matches('"') {
        "" | "0" => Some(false),
        "1" => Some(true),
        word if word.eq_ignore_ascii_case("false") => Some(false),
        word if word.eq_ignore_ascii_case("true") => Some(true),
        word if is_float(word, 0.0) => Some(false),
        word if is_float(word, 1.0) => Some(true),
        _ => None,
    }
}

/// Whether `word` is entries of a matrix side by side, such as `0110`.
fn is_bits(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether `line` has nothing but entries of a matrix.
fn is_row(line: &str) -> bool {
    let mut cells = line.split([' ', '\t', ',', ';']);
    is_bits(line.trim_ascii()) || cells.all(|cell| bit(cell).is_some())
}

/// For each item, whether any option has it.
fn used_items<I, O, C>(problem: &Problem<I, O, C>) -> BitVec {
    let mut is_used = BitVec::repeat(false, problem.items.len());
    for entry in problem.matrix.entries.iter() {
        is_used.set(entry.item.index(), true);
    }
    is_used
}
