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
//! [`parse`] and [`to_string`] read and write this format. With the feature `formats`, `read` also
//! takes a matrix of `0` and `1` or sets in JSON, and tells which it is given.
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
#[cfg(feature = "formats")]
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

pub use error::{DlxError, DlxErrorKind};
#[cfg(feature = "formats")]
pub use input::{ProblemFormat, read, read_as};
pub use write::{WriteError, to_string};

use super::Problem;
use super::model::Id;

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

/// The problem in `text`, which is known to be DLX text.
///
/// # Errors
///
/// The first mistake, or the first limit that is passed: 16 MiB in a line and 256 MiB in all, a
/// million items or colours, two million options, and sixteen million items in all the options.
pub fn parse(text: &str) -> Result<Document, DlxError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    Ok(text::parse(text.as_bytes())?.document)
}

fn is_name(text: &str) -> bool {
    !text.is_empty()
        && !text.contains(|c: char| {
            matches!(c, '|' | ':' | '\u{feff}') || c.is_whitespace() || c.is_control()
        })
}

#[inline]
fn is_colour(text: &str) -> bool {
    let mut characters = text.chars();
    let is_one = characters.next().is_some_and(|c| !c.is_ascii_whitespace());
    is_one && characters.next().is_none() || is_name(text)
}

fn is_punctuation(character: char) -> bool {
    character.is_ascii_punctuation()
}

/// Whether the last word of `line` closes a bracket that another opened, as in `{a, b}`.
fn is_bracketed(line: &str) -> bool {
    let depth = |word: &str| {
        word.matches(['(', '[', '{'])
            .count()
            .cmp(&word.matches([')', ']', '}']).count())
    };
    let mut depths = line.split_ascii_whitespace().rev().map(depth);
    depths.next().is_some_and(|last| last.is_lt()) && depths.any(|depth| depth.is_gt())
}

/// The value of an entry of a matrix, as people, spreadsheets and NumPy write one.
fn bit(cell: &str) -> Option<bool> {
    match cell.trim_matches('"') {
        "" | "0" => Some(false),
        "1" => Some(true),
        word if word.eq_ignore_ascii_case("false") => Some(false),
        word if word.eq_ignore_ascii_case("true") => Some(true),
        word if word.contains(['.', 'e', 'E']) => match word.parse() {
            Ok(0.0_f64) => Some(false),
            Ok(1.0) => Some(true),
            _ => None,
        },
        _ => None,
    }
}

/// Whether `word` is entries of a matrix side by side, such as `0110`.
fn is_bits(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether `line` has nothing but entries of a matrix.
fn is_row(line: &str) -> bool {
    is_bits(line.trim_ascii())
        || line
            .split([' ', '\t', ',', ';'])
            .all(|cell| bit(cell).is_some())
}

/// For each item, whether any option has it.
fn used_items<I, O, C>(problem: &Problem<I, O, C>) -> Vec<bool> {
    let mut is_used = alloc::vec![false; problem.items.len()];
    for entry in problem.matrix.entries.iter() {
        is_used[entry.item.index()] = true;
    }
    is_used
}
