//! Tilings: fitting pieces to a board, in two or three dimensions.
//!
//! A [`Tiling`] is a board and some pieces. It only builds a [`Problem`](super::Problem), whose options are the
//! [`Placement`]s of the pieces, so every question that a [`Search`](super::Search) answers can be asked.
//!
//! ```
//! use quadrille::cover::tiling::Tiling;
//!
//! let tiling: Tiling = "####\n####\n####\n\nL any\n###\n#..\n\nO\n##\n##\n".parse()?;
//! let problem = tiling.problem()?;
//! assert_eq!(problem.count(), 6);
//! assert_eq!(problem.search().distinct()?.count()?, 2);
//! println!("{}", tiling.draw(problem.first_solution().ok_or("no solution")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Pictures
//!
//! Blocks are separated by empty lines. The first is the board: `#` must be covered, `?` may be, and `.`
//! is no cell. Each later block is a piece: a line with its name and, unless it is used exactly once, a
//! count such as `2`, `0..3` or `any`; then its picture. The layers of a solid stand side by side, with
//! spaces between them. A block of the one word `tetrominoes`, `pentominoes`, `hexominoes` or `soma`
//! stands for that set, and may have a count too.

mod board;
mod draw;
mod error;
mod picture;
mod shapes;

pub use self::board::{Placement, Tiling};
pub use self::error::{TilingError, TilingErrorKind};
pub use self::picture::MAX_BYTES;
pub use self::shapes::Cell;
