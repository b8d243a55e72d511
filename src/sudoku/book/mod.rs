//! Draws puzzles on pages to print, as SVG or PDF. Start with a [`Sheet`].

mod cages;
mod canvas;
mod clues;
mod figure;
mod helvetica;
mod layout;
#[cfg(feature = "pdf")]
mod pdf;
mod sheet;
mod svg;

#[cfg(feature = "pdf")]
pub use pdf::PdfTooLarge;
pub use sheet::{Paper, Sheet};
