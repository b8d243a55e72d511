//! Turns a line of text into glyphs, in any script and either direction.
//!
//! A line is cut into runs of one direction, one script and one font, and `rustybuzz` shapes each
//! run. A word is never divided between fonts, as its letters would then not join or combine.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use krilla::text::{GlyphId, KrillaGlyph};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::PdfError;
use super::font::{self, Font};

/// Glyphs of one font, from left to right. Lengths are for type of size 1.
pub(super) struct Run<'a> {
    pub font: &'a Font,
    /// The text that the ranges of the glyphs refer to.
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    pub width: f32,
}

/// Some fonts, in order of preference.
pub(super) struct Typesetter<'a>(Vec<(&'a Font, Face<'a>)>);

impl<'a> Typesetter<'a> {
    pub fn new(fonts: impl IntoIterator<Item = &'a Font>) -> Self {
        Self(fonts.into_iter().map(|font| (font, font.face())).collect())
    }

    /// The runs of `line` from left to right. It must have no line breaks.
    pub fn set(&self, line: &str) -> Result<Vec<Run<'a>>, PdfError> {
        let mut runs = Vec::new();
        if line.is_empty() {
            return Ok(runs);
        }
        let (levels, parts) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        for part in parts {
            let (is_rtl, text, first) = (levels[part.start].is_rtl(), &line[part], runs.len());
            for text in by_script(text) {
                for (font, range) in self.by_font(text)? {
                    runs.push(self.shape(font, &text[range], is_rtl));
                }
            }
            if is_rtl {
                runs[first..].reverse();
            }
        }
        Ok(runs)
    }

    /// Gives each word of `text` the first font that has its letters, and joins equal neighbours.
    fn by_font(&self, text: &str) -> Result<Vec<(usize, Range<usize>)>, PdfError> {
        let mut parts: Vec<(usize, Range<usize>)> = Vec::new();
        for (start, word) in text.split_word_bound_indices() {
            let font = self.0.iter().position(|(_, face)| font::covers(face, word));
            let font = font.ok_or_else(|| PdfError::NoFont { word: word.into() })?;
            match parts.last_mut() {
                Some((last, range)) if *last == font => range.end += word.len(),
                _ => parts.push((font, start..start + word.len())),
            }
        }
        Ok(parts)
    }

    fn shape(&self, font: usize, text: &str, is_rtl: bool) -> Run<'a> {
        let (font, face) = &self.0[font];
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(match is_rtl {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        let shaped = rustybuzz::shape(face, &[], buffer);
        let (infos, positions) = (shaped.glyph_infos(), shaped.glyph_positions());
        // A glyph stands for the text from the start of its cluster to the start of the next.
        let mut starts = Vec::from_iter(infos.iter().map(|info| info.cluster as usize));
        starts.push(text.len());
        starts.sort_unstable();
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let glyphs = infos.iter().zip(positions).map(|(info, position)| {
            let start = info.cluster as usize;
            KrillaGlyph::new(
                GlyphId::new(info.glyph_id),
                ems(position.x_advance),
                ems(position.x_offset),
                ems(position.y_offset),
                ems(position.y_advance),
                start..starts[starts.partition_point(|&other| other <= start)],
                None,
            )
        });
        Run {
            font,
            text: text.into(),
            glyphs: glyphs.collect(),
            width: positions.iter().map(|at| ems(at.x_advance)).sum(),
        }
    }
}

/// Cuts `text` where its script changes. Digits, punctuation and accents stay with what precedes them.
fn by_script(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut current) = (Vec::new(), 0, None);
    for (at, c) in text.char_indices() {
        let script = c.script();
        let is_shared = matches!(script, Script::Common | Script::Inherited | Script::Unknown);
        if !is_shared && current.replace(script).is_some_and(|last| last != script) {
            parts.push(&text[start..at]);
            start = at;
        }
    }
    parts.push(&text[start..]);
    parts
}
