//! Draws puzzles on pages to print, as SVG or PDF. Start with a [`Sheet`].

mod cages;
mod canvas;
mod clues;
mod figure;
#[cfg(feature = "pdf")]
mod font;
mod layout;
mod outside;
#[cfg(feature = "pdf")]
mod pdf;
mod sheet;
mod svg;
#[cfg(feature = "pdf")]
mod typeset;

#[cfg(feature = "pdf")]
pub use font::{Font, FontError};
#[cfg(feature = "pdf")]
pub use pdf::PdfError;
pub use sheet::{Paper, Sheet};
