//! A page as a list of things to draw, which is then written as SVG or as PDF.

use alloc::string::String;
use alloc::vec::Vec;

/// A cell's side in the units in which a grid is drawn.
pub(super) const CELL: usize = 100;
pub(super) const BLACK: Colour = [0; 3];
pub(super) const WHITE: Colour = [0xff; 3];
/// The length of a dash, and of the gap after it.
pub(super) const DASHES: [u8; 2] = [8, 6];
/// The usual width of a digit in type of size 1.
pub(super) const DIGIT_WIDTH: f64 = 0.6;

/// A point within a grid, from its top left.
pub(super) type Point = (usize, usize);

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

/// Elements, of which later ones cover earlier ones.
pub(super) type Canvas = Vec<Element>;

/// Lengths are in millimetres from the top left of the page, except within a grid.
pub(super) enum Element {
    /// Elements that are measured from this corner, in units of so many millimetres.
    Group((f64, f64), f64, Canvas),
    /// The top left, the width and height, and the fill.
    Rectangle(Point, (usize, usize), Colour),
    /// The centre, the radius, the fill and the outline.
    Circle(Point, usize, Option<Colour>, Pen),
    /// Polylines. One that ends where it began is closed.
    Path(Vec<Vec<Point>>, Pen),
    /// One line of text, with its baseline through the point.
    Text(String, (f64, f64), Type),
}

/// The corners of a `polyline`, each once, and whether it is closed.
pub(super) fn corners(polyline: &[Point]) -> (&[Point], bool) {
    let is_closed = polyline.len() > 2 && polyline.first() == polyline.last();
    let count = polyline.len() - usize::from(is_closed);
    (&polyline[..count], is_closed)
}

/// The style, width and colour of a line.
#[derive(Clone, Copy)]
pub(super) struct Pen(pub Stroke, pub f64, pub Colour);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stroke {
    /// For separate straight lines, which stop at their ends.
    Plain,
    /// With square ends, so that lines meet in a corner.
    Square,
    /// With round ends and corners.
    Round,
    Dashed,
}

/// Which point of a text its position gives. The number is how many half widths lie to its left.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start = 0,
    Middle = 1,
    End = 2,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: Anchor,
    /// The type shrinks if the text would be wider than this.
    pub room: f64,
}

impl Type {
    /// Regular type, centred on its position.
    pub const fn new(size: f64, colour: Colour) -> Self {
        Self {
            size,
            colour,
            is_bold: false,
            anchor: Anchor::Middle,
            room: f64::INFINITY,
        }
    }

    pub const fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    pub const fn within(mut self, room: f64, anchor: Anchor) -> Self {
        (self.room, self.anchor) = (room, anchor);
        self
    }
}
