//! Bytes as text: a window on the input that counts lines.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, Read};

use super::{ErrorKind, LONGEST_LINE, ReadError};
use crate::encoding::{Decoded, Encoding};

/// The bytes asked of the input at a time: all that a pipe holds.
const WINDOW: usize = 1 << 16;

/// The lines of `input` without their ends.
///
/// An error is the last item: the input failed or is not text, or a line is longer than 1 MiB.
pub fn lines<R: Read>(
    input: R,
    encoding: Encoding,
) -> impl Iterator<Item = Result<String, ReadError>> {
    let (mut source, mut has_failed) = (Source::new(input), false);
    source.encoding = encoding;
    core::iter::from_fn(move || {
        let line = (!has_failed).then(|| source.take_line().transpose())??;
        has_failed = line.is_err();
        Some(line.map(String::from))
    })
}

pub(super) struct Source<R> {
    /// The input, until the first read. The encoding may be set up to then.
    unopened: Option<R>,
    pub encoding: Encoding,
    input: Option<Decoded<R>>,
    /// The unread text is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
    /// The last byte taken was CR, so an LF that follows ends no further line.
    after_cr: bool,
    /// Where the unread text begins: the line from 1, and the byte in it from 0.
    pub line: u64,
    pub column: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            unopened: Some(input),
            encoding: Encoding::default(),
            input: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            has_ended: false,
            after_cr: false,
            line: 1,
            column: 0,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether enough has arrived to go on without waiting: a line, or a good part of a long one.
    pub fn has_line(&self) -> bool {
        let unread = self.unread();
        self.has_ended
            || unread.len() >= WINDOW / 16
            || memchr::memchr2(b'\n', b'\r', unread).is_some()
    }

    /// The unread byte at `offset`, or `None` past the end of the input.
    #[inline]
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>, ReadError> {
        while self.start + offset >= self.end && !self.has_ended {
            self.fill()?;
        }
        Ok(self.unread().get(offset).copied())
    }

    /// The first unread byte from `offset` on that is not in `gap`, and its place; 0 if none is near.
    pub fn first_not_in(&mut self, offset: usize, gap: &[u8]) -> Result<(usize, u8), ReadError> {
        for at in offset..offset + WINDOW {
            match self.byte(at)? {
                Some(byte) if gap.contains(&byte) => {}
                byte => return Ok((at, byte.unwrap_or(0))),
            }
        }
        Ok((offset, 0))
    }

    /// Passes over `bytes`, which are so many whole `lines`.
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        (self.start, self.line) = (self.start + bytes, self.line + lines);
    }

    /// Passes over any `bytes`.
    pub fn consume(&mut self, bytes: usize) {
        let text = &self.buffer[self.start..][..bytes];
        self.column =
            memchr::memrchr2(b'\n', b'\r', text).map_or(self.column + bytes, |end| bytes - end - 1);
        self.after_cr = text.last().map_or(self.after_cr, |&last| last == b'\r');
        self.skip(bytes, line_ends(text).count() as u64);
        self.skip_rest_of_line_end();
    }

    /// Takes the next line, without its end.
    pub fn take_line(&mut self) -> Result<Option<&str>, ReadError> {
        let mut length = 0;
        while !matches!(self.byte(length)?, None | Some(b'\n' | b'\r')) {
            let rest = &self.unread()[length..];
            length += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            if length > LONGEST_LINE {
                return Err(ReadError::too_long(self.line, "the line", LONGEST_LINE));
            }
        }
        let (start, taken) = (self.start, self.unread().len().min(length + 1));
        let line = self.line;
        self.consume(taken);
        let text = decode(&self.buffer[start..][..length], line)?;
        Ok((taken > 0).then_some(text))
    }

    /// Reads once from the input.
    pub fn fill(&mut self) -> Result<(), ReadError> {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        // The window starts small, so that a short input touches few pages of memory.
        if was_full {
            let room = (4 * self.buffer.len()).clamp(WINDOW / 4, WINDOW);
            self.buffer.resize(self.end + room, 0);
        }
        if let Some(input) = self.unopened.take() {
            self.input = Some(self.encoding.decode(input));
        }
        let room = &mut self.buffer[self.end..];
        match self.input.as_mut().map_or(Ok(0), |input| input.read(room)) {
            Ok(length) => (self.end, self.has_ended) = (self.end + length, length == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                return Err(ReadError::new(
                    self.line,
                    ErrorKind::Io(error.kind()),
                    error,
                ));
            }
        }
        self.skip_rest_of_line_end();
        Ok(())
    }

    fn skip_rest_of_line_end(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }
}

/// `bytes`, which begin on `line`, as text.
pub(super) fn decode(bytes: &[u8], line: u64) -> Result<&str, ReadError> {
    str::from_utf8(bytes).map_err(|error| {
        let line = line + line_ends(&bytes[..error.valid_up_to()]).count() as u64;
        ReadError::new(line, ErrorKind::NotText, "this is not text in UTF-8")
    })
}

/// The last byte of each line end in `text`: LF, CR LF or CR.
pub(super) fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"))
}

/// A function from an offset in `text`, which begins on line `first`, to its line.
pub(super) fn line_finder(text: &str, first: u64) -> impl Fn(usize) -> u64 {
    let ends: Vec<u32> = line_ends(text.as_bytes()).map(|at| at as u32).collect();
    move |offset| first + ends.partition_point(|&end| (end as usize) < offset) as u64
}
