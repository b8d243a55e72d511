//! The input as text in UTF-8, with the numbers of its lines.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use super::{ErrorKind, LONGEST_LINE, ReadError};
use crate::encoding::{Decoder, Encoding};
use crate::lines::{Lines, ends};

pub(super) type Source<R> = Lines<Decoder<R>>;

/// The lines of `input` without their ends.
///
/// An error is the last item: the input failed or is not text, or a line is longer than 1 MiB.
pub fn lines<R: Read>(
    input: R,
    encoding: Encoding,
) -> impl Iterator<Item = Result<String, ReadError>> {
    let (mut source, mut has_failed) = (Lines::new(encoding.decode(input)), false);
    core::iter::from_fn(move || {
        let line = (!has_failed).then(|| take_line(&mut source).transpose())??;
        has_failed = line.is_err();
        Some(line.map(String::from))
    })
}

pub(super) fn take_line(source: &mut Lines<impl Read>) -> Result<Option<&str>, ReadError> {
    let number = source.line;
    let line = source.take_line(LONGEST_LINE)?;
    if line.is_some_and(|line| line.len() > LONGEST_LINE) {
        return Err(ReadError::too_long(number, "the line", LONGEST_LINE));
    }
    line.map(|line| decode(line, number)).transpose()
}

/// `bytes`, which begin on `line`, as text.
pub(super) fn decode(bytes: &[u8], line: u64) -> Result<&str, ReadError> {
    str::from_utf8(bytes).map_err(|error| {
        let line = line + ends(&bytes[..error.valid_up_to()]).count() as u64;
        ReadError::new(line, ErrorKind::NotText, "this is not text in UTF-8")
    })
}

/// A function from an offset in `text`, which begins on line `first`, to its line.
pub(super) fn line_finder(text: &str, first: u64) -> impl Fn(usize) -> u64 {
    let ends: Vec<u32> = ends(text.as_bytes()).map(|at| at as u32).collect();
    move |offset| first + ends.partition_point(|&end| (end as usize) < offset) as u64
}
