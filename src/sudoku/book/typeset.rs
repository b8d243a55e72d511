//! Turns a line of text into glyphs, in any script and either direction.
//!
//! A line is cut into runs of one direction, one script and one font, and `rustybuzz` shapes each
//! run. A word is never divided between fonts, as its letters would then not join or combine.

use alloc::string::String;
use alloc::vec::Vec;

use krilla::text::{GlyphId, KrillaGlyph};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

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
    pub fn new(fonts: impl Iterator<Item = &'a Font>) -> Self {
        Self(fonts.map(|font| (font, font.face())).collect())
    }

    /// The runs of `line` from left to right, or the first word that no font has. The line must
    /// have no line breaks.
    pub fn set(&self, line: &str) -> Result<Vec<Run<'a>>, String> {
        let mut runs = Vec::new();
        if line.is_empty() {
            return Ok(runs);
        }
        let (levels, parts) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        for part in parts {
            let is_rtl = levels[part.start].is_rtl();
            let mut pieces = self.pieces(&line[part])?;
            if is_rtl {
                pieces.reverse();
            }
            runs.extend((pieces.into_iter()).map(|(font, text)| self.shape(font, text, is_rtl)));
        }
        Ok(runs)
    }

    /// Gives each word of `text` the first font that has its letters, and cuts the text where the
    /// font or the script changes. Digits, punctuation and accents belong to the script before them.
    fn pieces(&self, text: &str) -> Result<Vec<(usize, String)>, String> {
        let (mut pieces, mut current) = (Vec::<(usize, String)>::new(), None);
        for word in text.split_word_bounds() {
            let font = self.0.iter().position(|(_, face)| font::covers(face, word));
            let font = font.ok_or(word)?;
            for (c, script) in word.chars().map(|c| (c, c.script())) {
                let is_own =
                    ![Script::Common, Script::Inherited, Script::Unknown].contains(&script);
                let changes = is_own && current.replace(script).is_some_and(|last| last != script);
                match pieces.last_mut() {
                    Some((last, piece)) if *last == font && !changes => piece.push(c),
                    _ => pieces.push((font, c.into())),
                }
            }
        }
        Ok(pieces)
    }

    fn shape(&self, font: usize, text: String, is_rtl: bool) -> Run<'a> {
        let (font, face) = &self.0[font];
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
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
            text,
            glyphs: glyphs.collect(),
            width: positions.iter().map(|at| ems(at.x_advance)).sum(),
        }
    }
}
