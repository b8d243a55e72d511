//! Takes in a text, and tells its format from its content.
//!
//! A text is read in the one format in which it is valid. If there are two, it is refused. Whether
//! it is DLX text is decided without the readers of the other formats, so no feature changes that.

use alloc::string::String;
use alloc::vec::Vec;

use super::document::{Document, MAX_LINE, ProblemFormat};
use super::error::{DlxError, DlxErrorKind, need, within};
use super::text::{self, uncommented};
use super::words::is_row;
use crate::lines;

const MAX_BYTES: usize = 256 << 20;

type Outcome = Result<Document, DlxError>;

#[cfg(feature = "std")]
pub(super) fn stream(input: &mut dyn std::io::Read, format: Option<ProblemFormat>) -> Outcome {
    use std::io::Read;

    let mut text = Vec::new();
    if let Err(error) = input.take(MAX_BYTES as u64 + 1).read_to_end(&mut text) {
        let (kind, message) = (error.kind(), format!("{error}"));
        return Err(DlxErrorKind::Io { kind, message }.at(lines::ends(&text).count() as u64 + 1));
    }
    text.shrink_to_fit();
    bytes(&text, format)
}

pub(super) fn bytes(mut text: &[u8], format: Option<ProblemFormat>) -> Outcome {
    for (number, line) in (1..).zip(lines::split(text)) {
        if number == 1 && line.contains(&0) {
            return Err(DlxErrorKind::NotText.at(1));
        }
        // Telling the format makes several copies of a line.
        within(line.len(), MAX_LINE, "bytes in a line")
            .and_then(|()| need(12 * line.len()))
            .map_err(|kind| kind.at(number))?;
    }
    within(text.len(), MAX_BYTES, "bytes of input")
        .map_err(|kind| kind.at(lines::split(text).count() as u64))?;
    // Each program that saved the file may have added a byte-order mark.
    while let Some(rest) = text.strip_prefix("\u{feff}".as_bytes()) {
        text = rest;
    }
    let head = Vec::from_iter(rows(text).take(2));
    match format {
        Some(ProblemFormat::Dlx) => text::parse(text, true),
        Some(_) => read_other(text, &head, format),
        None => read_any(text, &head),
    }
}

/// Reads `text`, whose first rows are `head`, in whichever format it has.
fn read_any(text: &[u8], head: &[String]) -> Outcome {
    let first = head.first().map_or("", |row| row);
    // Names such as `0,0 0,1` are DLX text. In a sheet, only a label has spaces in it.
    let cells = first.split([',', ';']).skip(1);
    let is_sheet = cells.clone().all(|cell| !cell.trim().contains(' '));
    // One name can have a comma in it, as a cell's coordinates do, but hardly more.
    if is_sheet && is_row(first) && cells.clone().count() > 1 {
        return read_other(text, head, None);
    }
    let begins_as_dlx = || head.len() == 2 && text::parse(head.join("\n").as_bytes(), true).is_ok();
    let error = match text::parse(text, false) {
        Ok(_) if is_matrix(text) => Err(DlxErrorKind::Ambiguous("a matrix or DLX text").at(1))?,
        Err(error) if is_json(first) || is_row(first) || !begins_as_dlx() => error,
        outcome => return outcome,
    };
    // Of two errors, report the one for the format that the text is more like.
    let has_rows = cells.count() > 0 || head.iter().any(|row| is_row(row));
    let is_like_other = is_json(first) || is_sheet && has_rows;
    read_other(text, head, None).map_err(|other| if is_like_other { other } else { error })
}

/// Reads `text`, whose first rows are `head`, as a matrix or as sets.
#[cfg(feature = "formats")]
fn read_other(text: &[u8], head: &[String], format: Option<ProblemFormat>) -> Outcome {
    let is_list = head.first().is_some_and(|row| is_json(row));
    let is_json = is_list || format == Some(ProblemFormat::Sets);
    need(text.len()).map_err(|kind| kind.at(1))?;
    let mut plain = String::with_capacity(text.len() + 1);
    for (number, line) in (1..).zip(lines::split(text)) {
        // Further on in a line of JSON, `//` may be inside a string.
        let (kept, is_whole) = (uncommented(line), is_json && !uncommented(line).is_empty());
        let kept = str::from_utf8(if is_whole { line } else { kept });
        plain.extend([kept.map_err(|_| DlxErrorKind::NotUtf8.at(number))?, "\n"]);
    }
    // A list of one entry has no comma either, and is JSON all the same.
    let lacks_commas = || !plain.contains([',', ':']) && crate::json::parts(&plain, 2).is_err();
    let all = if is_list && format == Some(ProblemFormat::Matrix) && lacks_commas() {
        need(4 * plain.len()).map_err(|kind| kind.at(1))?;
        // NumPy prints `[[1 0]` above ` [0 1]]`, and wraps a long row.
        super::table::read(&plain.replace(['[', '\n'], " ").replace(']', "\n"), &[])?
    } else if is_json {
        super::json::read(&plain, format)?
    } else {
        super::table::read(&plain, head)?
    };
    // A matrix of zeros has no cover. But a table whose cells are all empty may be just a list of names.
    let is_matrix = format.is_some() || is_json || plain.contains('0');
    let is_meant = |it: &Document| is_matrix || !it.problem.options.is_empty();
    let document = (all.options > 0 && !all.builder.items.is_empty()).then(|| all.finish());
    (document.filter(is_meant)).ok_or(DlxErrorKind::NoOptions.at(1))
}

#[cfg(not(feature = "formats"))]
fn read_other(_: &[u8], _: &[String], _: Option<ProblemFormat>) -> Outcome {
    Err(DlxErrorKind::Ambiguous("a matrix or JSON, which need the feature `formats`").at(1))
}

/// The lines of `text` that are not empty, without their comments. Bytes that are not UTF-8 become `?`,
/// since the usual replacement character would make a line three times as long.
fn rows(text: &[u8]) -> impl Iterator<Item = String> {
    let rows = lines::split(text).map(uncommented);
    rows.filter(|row| !row.is_empty()).map(|row| {
        let chunks = row.trim_ascii().utf8_chunks();
        let parts = chunks.map(|it| [it.valid(), if it.invalid().is_empty() { "" } else { "?" }]);
        parts.flatten().collect()
    })
}

fn is_json(first_row: &str) -> bool {
    first_row.starts_with(['[', '{'])
}

/// Whether `text` is rows of entries, all of one width.
fn is_matrix(text: &[u8]) -> bool {
    let width = |row: &str| row.split_ascii_whitespace().count();
    let first = rows(text).next().map(|row| width(&row));
    rows(text).all(|row| is_row(&row) && Some(width(&row)) == first)
}
