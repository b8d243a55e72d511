//! Exact counting: the completions of a grid, all grids, and the essentially different ones.
//!
//! ```
//! use quadrille::sudoku::census::{self, Census};
//! use quadrille::sudoku::{Grid, Shape};
//!
//! let sparse: Grid =
//!     ".3.........8..7..2..29.8.6.......6........8.4.2..1...3................8....1.6...".parse()?;
//! assert_eq!(census::completions(&sparse), 14_501_271);
//!
//! let all = Census::new().grids(&Shape::classic())?;
//! assert_eq!(all.to_string(), "6670903752021072936960");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every number is computed when it is asked for. The methods build on those of Bertram
//! Felgenhauer, Frazer Jarvis and Ed Russell; `docs/counting.md` explains them.

mod bands;
mod bounds;
mod boxes;
mod burnside;
mod counter;
mod deals;
mod error;
mod plan;
mod sampling;
mod scaled;
mod sum;
mod symmetry;
mod tables;

pub use bounds::{Bounds, Choices};
pub use counter::{Census, band_classes, completions, completions_by_tables, quick_samples};
pub use error::{CensusError, Unfinished};
pub use scaled::ScaledEstimate;
