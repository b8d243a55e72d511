//! Finds the fonts for a PDF: the one that `--font` names, and those that the system has.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use quadrille::sudoku::book::{Font, PdfError, Sheet};

use crate::status::Failure;

/// The largest font file. Collections for all of Chinese, Japanese and Korean are about half as large.
const LARGEST: u64 = 256 << 20;

/// Scanning them is slow, so it happens only for a title that the built-in font cannot show.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The font in the file that `--font` names.
pub fn read(path: &Path) -> Result<Font, Failure> {
    let read = || -> Result<Font, Box<dyn std::error::Error>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST).read_to_end(&mut bytes)?;
        let font = Font::new(bytes)?;
        // Some damage shows only on embedding, which would otherwise come after all the work.
        Sheet::new()
            .font(font.clone())
            .title("123456789")
            .to_pdf()?;
        Ok(font)
    };
    read().map_err(|error| Failure::usage(format_args!("--font {}: {error}", path.display())))
}

/// Adds to `sheet` those of the system's fonts that it needs in order to show `title`.
pub fn provide(sheet: &mut Sheet, title: &str) -> Result<(), PdfError> {
    while let Err(error) = sheet.check_title(title) {
        let PdfError::NoFont { word, .. } = &error else {
            return Err(error);
        };
        sheet.add_fallback_font(find(word).ok_or(error)?);
    }
    Ok(())
}

/// The plainest of the system's fonts that can show `word`.
fn find(word: &str) -> Option<Font> {
    let mut faces = Vec::from_iter(SYSTEM.faces());
    // The LastResort font of macOS claims every character, and shows a box for each.
    faces.retain(|face| !face.post_script_name.contains("LastResort"));
    faces.sort_by_key(|face| rank(face));
    let load = |bytes: &[u8], index| Font::from_collection(bytes.into(), index).ok();
    let mut fonts = faces
        .iter()
        .filter_map(|face| SYSTEM.with_face_data(face.id, load)?);
    fonts.find(|font| font.covers(word))
}

/// Upright, regular and sans-serif faces come first. Names break ties, so that the choice does not
/// depend on the order in which the system lists its files.
fn rank(face: &FaceInfo) -> impl Ord + use<'_> {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.stretch != Stretch::Normal,
        face.monospaced,
        !face.post_script_name.contains("Sans"),
        &face.post_script_name,
    )
}
