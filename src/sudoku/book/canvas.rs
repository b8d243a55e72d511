//! What a [`Sheet`](super::Sheet) is drawn on: SVG or PDF.

use core::fmt::Result;

/// A point from the top left.
pub(super) type Point = (usize, usize);

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const BLACK: Colour = [0; 3];
pub(super) const WHITE: Colour = [0xff; 3];

/// The length of a dash, and of the gap after it.
pub(super) const DASHES: [u8; 2] = [8, 6];

/// A part of a path.
#[derive(Clone, Copy)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    Close,
}

/// How a path is stroked.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub style: Stroke,
}

#[derive(Clone, Copy)]
pub(super) enum Stroke {
    /// For separate straight lines, which stop at their ends.
    Plain,
    /// With square ends, so that lines meet in a corner.
    Square,
    /// With round ends and corners.
    Round,
    Dashed,
}

impl Stroke {
    pub const fn pen(self, width: f64, colour: Colour) -> Pen {
        Pen {
            colour,
            width,
            style: self,
        }
    }
}

/// Which point of a text its position gives.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub is_bold: bool,
    pub colour: Colour,
    pub anchor: Anchor,
}

/// Lengths are in millimetres from the top left of the page, except within a grid.
pub(super) trait Canvas {
    /// Until [`end_grid`](Self::end_grid), measures from `corner` in units of `scale` millimetres.
    fn begin_grid(&mut self, corner: (f64, f64), scale: f64) -> Result;

    fn end_grid(&mut self) -> Result;

    fn rectangle(&mut self, corner: Point, size: (usize, usize), fill: Colour) -> Result;

    fn circle(&mut self, centre: Point, radius: usize, fill: Option<Colour>, pen: Pen) -> Result;

    fn path(&mut self, segments: &[Segment], pen: Pen) -> Result;

    /// The width of `text` in regular type of size 1.
    fn width(&mut self, text: &str) -> f64;

    /// One line of text, with its baseline through `at`.
    fn text(&mut self, text: &str, at: (f64, f64), style: Type) -> Result;
}
