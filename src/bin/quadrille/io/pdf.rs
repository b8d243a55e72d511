//! Draws a sheet as PDF.
//!
//! Text is set in Helvetica, which every viewer has, so no font is embedded. The price is its
//! repertoire: the Western European letters of Windows-1252.

use std::fmt;

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};
use quadrille::sudoku::write::Sheet;
use quadrille::sudoku::write::canvas::{Anchor, Canvas, Colour, Point, Type};

use crate::status::Failure;

/// The file is built in memory, and pencil marks on large grids take half a megabyte for each.
const LARGEST: usize = 128 << 20;
const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
/// The regular font and the bold one.
const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

/// Helvetica's widths from the space to the tilde, in thousandths of its size. Its bold digits are
/// as wide, and its bold capitals nearly.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
/// Close enough to centre a title that has other characters.
const USUAL_WIDTH: u16 = 600;

/// Refuses a `title` that the font cannot show.
pub fn check_title(title: &str) -> Result<(), Failure> {
    match title
        .chars()
        .find(|&c| !c.is_control() && encode(c).is_none())
    {
        None => Ok(()),
        Some(c) => Err(Failure::usage(format_args!(
            "the title {title:?} has {c:?}, and a PDF has only Western European letters; --format svg keeps any script"
        ))),
    }
}

/// The code of `c` in Windows-1252, which is Latin-1 but for those from 128 to 159.
fn encode(c: char) -> Option<u8> {
    let mut extras = (128..).zip("€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ".chars());
    u8::try_from(c)
        .ok()
        .or_else(|| Some(extras.find(|&(_, extra)| extra == c)?.0))
}

/// The file of `sheet`, whose titles have passed [`check_title`].
pub fn write(sheet: &Sheet, title: Option<&str>) -> Result<Vec<u8>, Failure> {
    let mut last = Ref::new(1);
    let [catalog, tree, info, regular, bold] = [(); 5].map(|()| last.bump());
    let mut book = Book {
        pdf: Pdf::new(),
        next: last,
        tree,
        pages: Vec::new(),
        content: Content::new(),
    };
    sheet.draw(&mut book).map_err(|fmt::Error| {
        Failure::usage(format_args!(
            "a PDF holds at most {} MiB; make several",
            LARGEST >> 20
        ))
    })?;
    book.end_page();
    let Book { mut pdf, pages, .. } = book;
    pdf.catalog(catalog).pages(tree);
    let fonts = FONTS.into_iter().zip([regular, bold]);
    pdf.pages(tree)
        .count(pages.len() as i32)
        .kids(pages.iter().map(|&(page, _)| page))
        .resources()
        .fonts()
        .pairs(fonts.clone());
    for (name, font) in fonts {
        pdf.type1_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    if let Some(title) = title {
        pdf.document_info(info).title(TextStr(title));
    }
    Ok(pdf.finish())
}

struct Book {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    /// Each page, and the stream of its content.
    pages: Vec<(Ref, Ref)>,
    /// What has been drawn on the last page.
    content: Content,
}

impl Book {
    fn end_page(&mut self) {
        let content = std::mem::replace(&mut self.content, Content::new());
        if let Some(&(_, stream)) = self.pages.last() {
            self.pdf.stream(stream, &content.finish());
        }
    }

    fn fill(&mut self, colour: Colour) -> &mut Content {
        let [red, green, blue] = fractions(colour);
        self.content.set_fill_rgb(red, green, blue)
    }
}

fn fractions(colour: Colour) -> [f32; 3] {
    colour.map(|part| (f32::from(part) / 2.55).round() / 100.0)
}

impl Canvas for Book {
    fn page(&mut self, width: f64, height: f64) -> fmt::Result {
        self.end_page();
        let (page, stream, scale) = (self.next.bump(), self.next.bump(), POINTS_PER_MILLIMETRE);
        let [width, height] =
            [width, height].map(|length| (100.0 * scale * length as f32).round() / 100.0);
        self.pdf
            .page(page)
            .parent(self.tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(stream);
        self.pages.push((page, stream));
        // PDF measures upwards from the bottom, in points.
        self.content
            .transform([scale, 0.0, 0.0, -scale, 0.0, height])
            .set_line_cap(LineCapStyle::ProjectingSquareCap);
        if self.pdf.len() < LARGEST {
            Ok(())
        } else {
            Err(fmt::Error)
        }
    }

    fn begin_grid(&mut self, (x, y): (f64, f64), scale: f64) -> fmt::Result {
        self.content
            .save_state()
            .transform([scale, 0.0, 0.0, scale, x, y].map(|entry| entry as f32));
        Ok(())
    }

    fn end_grid(&mut self) -> fmt::Result {
        self.content.restore_state();
        Ok(())
    }

    fn square(&mut self, (x, y): Point, size: usize, colour: Colour) -> fmt::Result {
        self.fill(colour)
            .rect(x as f32, y as f32, size as f32, size as f32)
            .fill_nonzero();
        Ok(())
    }

    fn lines(&mut self, lines: &[[Point; 2]], width: f64, colour: Colour) -> fmt::Result {
        let [red, green, blue] = fractions(colour);
        self.content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(width as f32);
        for &[(x, y), (to_x, to_y)] in lines {
            self.content
                .move_to(x as f32, y as f32)
                .line_to(to_x as f32, to_y as f32);
        }
        self.content.stroke();
        Ok(())
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), style: Type) -> fmt::Result {
        let codes: Vec<u8> = text.chars().filter_map(encode).collect();
        let width = |&code: &u8| {
            WIDTHS
                .get(usize::from(code).wrapping_sub(32))
                .unwrap_or(&USUAL_WIDTH)
        };
        let width = style.size
            * codes
                .iter()
                .map(|code| f64::from(*width(code)))
                .sum::<f64>()
            / 1000.0;
        let left = match style.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::End => x - width,
        };
        self.fill(style.colour)
            .begin_text()
            .set_font(FONTS[usize::from(style.is_bold)], style.size as f32)
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, left as f32, y as f32])
            .show(Str(&codes))
            .end_text();
        Ok(())
    }
}
