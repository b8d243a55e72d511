//! What a [`Sheet`](super::Sheet) is drawn on: SVG here, and PDF in the `quadrille` program.
//!
//! This is not part of the library's interface, and may change in any release.

use core::fmt::Result;

/// A point from the top left.
pub type Point = (usize, usize);

/// Red, green and blue.
pub type Colour = [u8; 3];

/// Which point of a text its position gives.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub size: f64,
    pub is_bold: bool,
    pub colour: Colour,
    pub anchor: Anchor,
}

/// Lengths are in millimetres from the top left of the page, except within a grid.
pub trait Canvas {
    /// Begins the next page.
    fn page(&mut self, width: f64, height: f64) -> Result;

    /// Until [`end_grid`](Self::end_grid), measures from `corner` in units of `scale` millimetres.
    fn begin_grid(&mut self, corner: (f64, f64), scale: f64) -> Result;

    fn end_grid(&mut self) -> Result;

    fn square(&mut self, corner: Point, size: usize, colour: Colour) -> Result;

    /// Straight lines with square ends.
    fn lines(&mut self, lines: &[[Point; 2]], width: f64, colour: Colour) -> Result;

    /// One line of text, with its baseline through `at`.
    fn text(&mut self, text: &str, at: (f64, f64), style: Type) -> Result;
}
