//! Knuth's DLX text format.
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
//! alone or after an option, and a matrix of `0` and `1` may stand in place of all this.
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

mod matrix;
mod read;
mod write;

#[cfg(feature = "std")]
pub use read::read;
pub use read::{Document, ErrorKind, ReadError, parse};
pub use write::{WriteError, to_string};

/// The most bytes in a line.
const MAX_LINE: usize = 16 << 20;
/// The greatest multiplicity: far more than the options that a text may have.
const MAX_MULTIPLICITY: u32 = 1_000_000_000;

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
