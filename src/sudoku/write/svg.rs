//! A sheet as one SVG drawing, with each page below the last.

use core::fmt::{Display, Formatter, Result};

use quick_xml::escape::escape;

use super::Sheet;
use super::canvas::{Anchor, Canvas, Colour, Point, Type};
use super::figure::BLACK;

impl Display for Sheet {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (width, height) = self.extent();
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
        )?;
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="white"/>"#
        )?;
        self.draw(&mut Svg {
            f,
            top: 0.0,
            bottom: 0.0,
            is_in_grid: false,
        })?;
        writeln!(f, "</svg>")
    }
}

struct Svg<'a, 'f> {
    f: &'a mut Formatter<'f>,
    /// Where the page lies in the drawing.
    top: f64,
    bottom: f64,
    is_in_grid: bool,
}

impl Canvas for Svg<'_, '_> {
    fn page(&mut self, _: f64, height: f64) -> Result {
        (self.top, self.bottom) = (self.bottom, self.bottom + height);
        Ok(())
    }

    fn begin_grid(&mut self, (x, y): (f64, f64), scale: f64) -> Result {
        self.is_in_grid = true;
        let y = self.top + y;
        writeln!(
            self.f,
            r#"<g transform="translate({x:.2} {y:.2}) scale({scale:.5})">"#
        )
    }

    fn end_grid(&mut self) -> Result {
        self.is_in_grid = false;
        writeln!(self.f, "</g>")
    }

    fn square(&mut self, (x, y): Point, size: usize, colour: Colour) -> Result {
        let fill = Hex(colour);
        writeln!(
            self.f,
            r#"<rect x="{x}" y="{y}" width="{size}" height="{size}" fill="{fill}"/>"#
        )
    }

    fn lines(&mut self, lines: &[[Point; 2]], width: f64, colour: Colour) -> Result {
        let stroke = Hex(colour);
        write!(
            self.f,
            r#"<path stroke="{stroke}" stroke-width="{width}" stroke-linecap="square" d=""#
        )?;
        for [(x, y), (to_x, to_y)] in lines {
            write!(self.f, "M{x} {y}L{to_x} {to_y}")?;
        }
        writeln!(self.f, r#""/>"#)
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), style: Type) -> Result {
        // The units of a grid are so small that whole ones will do.
        let (y, decimals) = if self.is_in_grid {
            (y, 0)
        } else {
            (self.top + y, 2)
        };
        let size = style.size;
        write!(
            self.f,
            r#"<text x="{x:.decimals$}" y="{y:.decimals$}" font-size="{size:.decimals$}""#
        )?;
        if style.is_bold {
            self.f.write_str(r#" font-weight="bold""#)?;
        }
        if style.colour != BLACK {
            write!(self.f, r#" fill="{}""#, Hex(style.colour))?;
        }
        self.f.write_str(match style.anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        })?;
        writeln!(self.f, ">{}</text>", escape(text))
    }
}

struct Hex(Colour);

impl Display for Hex {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
