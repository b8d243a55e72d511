//! The input as text in UTF-8, with the numbers of its lines.

use alloc::string::String;
use std::io::Read;

use super::error::{ErrorKind, ReadError, Result};
use crate::encoding::{Decoder, Encoding};
use crate::lines::{Lines, ends};

/// The most bytes in a line of text.
pub const LONGEST_LINE: usize = 1 << 20;

pub type Source<R> = Lines<Decoder<R>>;

/// The lines of `input` without their ends.
///
/// An error is the last item: the input failed or is not text, or a line is longer than 1 MiB.
pub fn lines(input: impl Read, encoding: Encoding) -> impl Iterator<Item = Result<String>> {
    let (mut source, mut has_failed) = (Lines::new(encoding.decode(input)), false);
    core::iter::from_fn(move || {
        let line = (!has_failed).then(|| take_line(&mut source).transpose())??;
        has_failed = line.is_err();
        Some(line.map(String::from))
    })
}

pub fn take_line(source: &mut Lines<impl Read>) -> Result<Option<&str>> {
    let number = source.line;
    let line = source.take_line(LONGEST_LINE)?;
    if line.is_some_and(|line| line.len() > LONGEST_LINE) {
        return Err(ReadError::limit(number, "the line is longer", "1 MiB"));
    }
    line.map(|line| decode(line, number)).transpose()
}

/// `bytes`, which begin on `line`, as text.
pub fn decode(bytes: &[u8], line: u64) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        let line = line + ends(&bytes[..error.valid_up_to()]).count() as u64;
        ReadError::new(line, ErrorKind::NotText, "this is not text in UTF-8")
    })
}
