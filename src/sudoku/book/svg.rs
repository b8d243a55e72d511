//! A sheet as one SVG drawing, with each page below the last.

use alloc::string::String;
use core::fmt::{Display, Formatter, Result};

use quick_xml::escape::escape;

use super::canvas::{self, BLACK, Colour, DASHES, DIGIT_WIDTH, Element, Pen, Stroke};
use super::sheet::Sheet;

impl Display for Sheet {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let ((width, page_height), pages) = (self.page_size(), self.pages());
        let height = self.height(&pages);
        writeln!(
            f,
            r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect width="{width}" height="{height}" fill="white"/>"#
        )?;
        for (nth, page) in pages.iter().enumerate() {
            for element in self.draw(page, nth + 1) {
                write_element(f, &element, nth as f64 * page_height, 2)?;
            }
        }
        writeln!(f, "</svg>")
    }
}

/// Writes an `element` of the page whose `top` is so far down. Text is placed to so many `decimals`.
fn write_element(f: &mut Formatter<'_>, element: &Element, top: f64, decimals: usize) -> Result {
    match *element {
        Element::Group((x, y), scale, ref elements) => {
            let transform = format!("translate({x:.2} {:.2}) scale({scale:.5})", top + y);
            writeln!(f, r#"<g transform="{transform}">"#)?;
            // The units of a grid are so small that whole ones will do.
            (elements.iter()).try_for_each(|element| write_element(f, element, 0.0, 0))?;
            writeln!(f, "</g>")
        }
        Element::Rectangle((x, y), (width, height), fill) => {
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" "#)?;
            writeln!(f, r#"height="{height}" fill="{}"/>"#, paint(fill))
        }
        Element::Circle((x, y), radius, fill, pen) => {
            write!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" "#)?;
            writeln!(f, r#"fill="{}" {pen}/>"#, fill.map_or("none".into(), paint))
        }
        Element::Path(ref polylines, pen) => {
            write!(f, r#"<path fill="none" {pen} d=""#)?;
            for (corners, is_closed) in polylines.iter().map(|line| canvas::corners(line)) {
                for (nth, (x, y)) in corners.iter().enumerate() {
                    write!(f, "{}{x} {y}", if nth == 0 { 'M' } else { 'L' })?;
                }
                f.write_str(if is_closed { "Z" } else { "" })?;
            }
            writeln!(f, r#""/>"#)
        }
        Element::Text(ref text, (x, y), style) => {
            let (y, size) = (top + y, style.size.min(style.room / width(text)));
            write!(f, r#"<text x="{x:.decimals$}" y="{y:.decimals$}""#)?;
            write!(f, r#" font-size="{size:.decimals$}""#)?;
            if style.is_bold {
                f.write_str(r#" font-weight="bold""#)?;
            }
            if style.colour != BLACK {
                write!(f, r#" fill="{}""#, paint(style.colour))?;
            }
            let anchors = [r#" text-anchor="start""#, "", r#" text-anchor="end""#];
            let anchor = anchors[style.anchor as usize];
            writeln!(f, "{anchor}>{}</text>", escape(text))
        }
    }
}

/// The width of `text` in type of size 1. The viewer chooses the font, so this is an estimate that
/// errs on the wide side.
fn width(text: &str) -> f64 {
    let is_narrow = |c: char| c.is_ascii() && !c.is_uppercase() && !"mw@%".contains(c);
    let width = |c| if is_narrow(c) { DIGIT_WIDTH } else { 1.02 };
    text.chars().map(width).sum()
}

impl Display for Pen {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self(style, width, colour) = *self;
        write!(f, r#"stroke="{}" stroke-width="{width}""#, paint(colour))?;
        match style {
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
