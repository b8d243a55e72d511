//! The fonts that a PDF embeds.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use std::sync::LazyLock;

use rustybuzz::{Face, UnicodeBuffer};

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// DejaVu Sans, in its regular and its bold weight.
static BUILT_IN: LazyLock<[Font; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| Font::parse(Arc::new(bytes), 0).expect("DejaVu Sans is a valid font"))
});

/// A TrueType or OpenType font for the text of a PDF. Clones share its bytes.
///
/// ```no_run
/// use quadrille::sudoku::book::{Font, Sheet};
///
/// let font = Font::new(std::fs::read("NotoSansJP-Regular.ttf")?)?;
/// let pdf = Sheet::new().font(font).title("数独").to_pdf()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Font {
    bytes: Bytes,
    index: u32,
    pub(super) embedded: krilla::text::Font,
}

/// Some bytes are not a [`Font`] that a PDF can embed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a TrueType or OpenType font with outlines")]
#[non_exhaustive]
pub struct FontError;

impl Font {
    /// The font in the `bytes` of a `.ttf` or `.otf` file, or the first one in a `.ttc` collection.
    ///
    /// # Errors
    ///
    /// If they are no such font, or it has only bitmaps.
    pub fn new(bytes: Vec<u8>) -> Result<Self, FontError> {
        Self::from_collection(bytes, 0)
    }

    /// The font at `index`, from 0, in the `bytes` of a collection.
    ///
    /// # Errors
    ///
    /// If there is no such font, or it has only bitmaps.
    pub fn from_collection(bytes: Vec<u8>, index: u32) -> Result<Self, FontError> {
        Self::parse(Arc::new(bytes), index).ok_or(FontError)
    }

    /// Whether it can show every character of `text`.
    #[must_use]
    pub fn covers(&self, text: &str) -> bool {
        covers(&self.face(), text)
    }

    fn parse(bytes: Bytes, index: u32) -> Option<Self> {
        let face = Face::from_slice((*bytes).as_ref(), index)?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            return None;
        }
        Some(Self {
            embedded: krilla::text::Font::new(Arc::clone(&bytes).into(), index)?,
            bytes,
            index,
        })
    }

    /// The tables that shaping needs.
    pub(super) fn face(&self) -> Face<'_> {
        Face::from_slice((*self.bytes).as_ref(), self.index).expect("it was parsed before")
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

/// Whether `face` can show every character of `text`. Where it lacks a glyph for one, shaping may
/// still succeed, by building an accented letter from its parts or hiding an invisible character.
pub(super) fn covers(face: &Face<'_>, text: &str) -> bool {
    let has_glyph = |c| face.glyph_index(c).is_some_and(|glyph| glyph.0 != 0);
    text.chars().all(has_glyph) || {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        let shaped = rustybuzz::shape(face, &[], buffer);
        shaped.glyph_infos().iter().all(|glyph| glyph.glyph_id != 0)
    }
}

/// The fonts that were given to a sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Fonts {
    /// The user's font, which comes in one weight only.
    pub chosen: Option<Font>,
    pub fallbacks: Vec<Font>,
}

impl Fonts {
    /// All the fonts for text of one weight, in order of preference.
    pub fn all(&self, is_bold: bool) -> impl Iterator<Item = &Font> {
        let built_in = &BUILT_IN[usize::from(is_bold)];
        self.chosen.iter().chain([built_in]).chain(&self.fallbacks)
    }
}
