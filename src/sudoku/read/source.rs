//! Bytes as text: a window on the input that counts lines.

use alloc::borrow::Cow;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, Read, Take};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{ErrorKind, LONGEST_LINE, ReadError};

/// The bytes asked of the input at a time: all that a pipe holds.
const WINDOW: usize = 1 << 16;

/// The lines of `input` without their ends, in any encoding that a [`Reader`](super::Reader) takes.
///
/// An error is the last item: the input failed, or a line is longer than 1 MiB.
pub fn lines<R: Read>(input: R) -> impl Iterator<Item = Result<String, ReadError>> {
    let mut source = Some(Source::new(input));
    core::iter::from_fn(move || {
        let line = source
            .as_mut()?
            .take_line()
            .transpose()?
            .map(Cow::into_owned);
        source.take_if(|_| line.is_err());
        Some(line)
    })
}

pub(super) struct Source<R> {
    input: DecodeReaderBytes<Marked<R>, Vec<u8>>,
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
        let input = Marked {
            head: None,
            rest: input.take(2),
        };
        Self {
            input: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(input),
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
    pub fn take_line(&mut self) -> Result<Option<Cow<'_, str>>, ReadError> {
        let mut length = 0;
        while !matches!(self.byte(length)?, None | Some(b'\n' | b'\r')) {
            let rest = &self.unread()[length..];
            length += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            if length > LONGEST_LINE {
                return Err(ReadError::too_long(self.line, "the line", LONGEST_LINE));
            }
        }
        let (start, taken) = (self.start, self.unread().len().min(length + 1));
        self.consume(taken);
        Ok((taken > 0).then(|| decode(&self.buffer[start..][..length])))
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
        match self.input.read(&mut self.buffer[self.end..]) {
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

/// Puts a byte-order mark before UTF-16 that has none, which shows by a zero in its first two bytes.
struct Marked<R> {
    head: Option<VecDeque<u8>>,
    rest: Take<R>,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(head) = &mut self.head {
            return head.chain(&mut self.rest).read(buffer);
        }
        let mut head = Vec::new();
        let has_ended = self.rest.read_to_end(&mut head)? < 2;
        self.rest.set_limit(if has_ended { 0 } else { u64::MAX });
        self.head = Some(match head[..] {
            [low @ 1..=255, 0] => [0xff, 0xfe, low, 0].into(),
            [0, low @ 1..=255] => [0xfe, 0xff, 0, low].into(),
            _ => head.into(),
        });
        self.read(buffer)
    }
}

/// `bytes` as UTF-8 or, failing that, as Windows saves Western text.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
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
