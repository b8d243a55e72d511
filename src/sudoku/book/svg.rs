//! A sheet as one SVG drawing, with each page below the last.

use alloc::format;
use alloc::string::String;
use core::fmt::{Display, Formatter, Result};

use quick_xml::escape::escape;

use super::Sheet;
use super::canvas::{Anchor, BLACK, Canvas, Colour, DASHES, Pen, Point, Segment, Stroke, Type};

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
        for (nth, page) in self.pages().iter().enumerate() {
            let top = nth as f64 * self.page_size().1;
            self.draw(
                &mut Svg {
                    f,
                    top,
                    is_in_grid: false,
                },
                page,
            )?;
        }
        writeln!(f, "</svg>")
    }
}

struct Svg<'a, 'f> {
    f: &'a mut Formatter<'f>,
    /// Where the page lies in the drawing.
    top: f64,
    is_in_grid: bool,
}

impl Canvas for Svg<'_, '_> {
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

    fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): (usize, usize),
        fill: Colour,
    ) -> Result {
        let fill = paint(fill);
        writeln!(
            self.f,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
        )
    }

    fn circle(&mut self, (x, y): Point, radius: usize, fill: Option<Colour>, pen: Pen) -> Result {
        let fill = fill.map_or("none".into(), paint);
        writeln!(
            self.f,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {pen}/>"#
        )
    }

    fn path(&mut self, segments: &[Segment], pen: Pen) -> Result {
        write!(self.f, r#"<path fill="none" {pen} d=""#)?;
        segments.iter().try_for_each(|segment| match segment {
            Segment::Move((x, y)) => write!(self.f, "M{x} {y}"),
            Segment::Line((x, y)) => write!(self.f, "L{x} {y}"),
            Segment::Close => self.f.write_str("Z"),
        })?;
        writeln!(self.f, r#""/>"#)
    }

    /// The viewer chooses the font, so this is an estimate that errs on the wide side.
    fn width(&mut self, text: &str) -> f64 {
        let is_narrow = |c: char| c.is_ascii() && !c.is_uppercase() && !"mw@%".contains(c);
        text.chars()
            .map(|c| if is_narrow(c) { 0.6 } else { 1.02 })
            .sum()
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
            write!(self.f, r#" fill="{}""#, paint(style.colour))?;
        }
        self.f.write_str(match style.anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        })?;
        writeln!(self.f, ">{}</text>", escape(text))
    }
}

impl Display for Pen {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(
            f,
            r#"stroke="{}" stroke-width="{}""#,
            paint(self.colour),
            self.width
        )?;
        match self.style {
            Stroke::Plain => Ok(()),
            Stroke::Square => f.write_str(r#" stroke-linecap="square""#),
            Stroke::Round => f.write_str(r#" stroke-linecap="round" stroke-linejoin="round""#),
            Stroke::Dashed => write!(f, r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1]),
        }
    }
}

fn paint([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
