//! Takes JSON a value at a time, and an outermost list of puzzles an element at a time.

mod object;
mod value;

use alloc::format;
use core::mem;
use std::io::{self, Read};

use serde_core::de::IgnoredAny;
use serde_json::Deserializer;

pub(super) use self::object::{check_keys, parts, scalar};
use super::context::Context;
use super::error::json_cause;
use super::source::{Source, decode, line_ends};
use super::{Document, LARGEST_DOCUMENT, ReadError};

const SPACE: &[u8] = b" \t\r\n";

#[derive(Default)]
pub(super) struct Json {
    pub is_in_list: bool,
    /// A comma of the list has come since the latest value.
    after_comma: bool,
    /// The bytes that were read as part of a value left open, and then read again.
    reread: usize,
}

impl Json {
    /// Takes the next value, or a byte of what lies between values.
    pub fn read(
        &mut self,
        source: &mut Source<impl Read>,
        context: &Context,
    ) -> Result<Document, ReadError> {
        let mut fault = None;
        match source.byte(0)? {
            None => {
                self.is_in_list = false;
                let error = ReadError::malformed(source.line, "the JSON list is not closed");
                return Ok(Document::Records([Err(error)].into()));
            }
            Some(b',') if self.is_in_list && mem::replace(&mut self.after_comma, true) => {
                fault = Some(ReadError::malformed(
                    source.line,
                    "the JSON list has lost an element",
                ));
            }
            Some(b' ' | b'\t' | b'\r' | b'\n' | b',' | 0xef | 0xbb | 0xbf) => {}
            Some(b']') if self.is_in_list => self.is_in_list = false,
            Some(b'[') if !self.is_in_list && opens_list_of_puzzles(source)? => {
                self.is_in_list = true
            }
            _ => {
                self.after_comma = false;
                return self.value(source, context);
            }
        }
        source.consume(1);
        Ok(Document::Records(fault.map(Err).into_iter().collect()))
    }

    fn value(
        &mut self,
        source: &mut Source<impl Read>,
        context: &Context,
    ) -> Result<Document, ReadError> {
        let (parsed, seen) = value_length(source)?;
        let (line, bytes) = (
            source.line,
            &source.unread()[..*parsed.as_ref().unwrap_or(&seen)],
        );
        let last_line = line + line_ends(bytes).count() as u64;
        // It may be a list in Python or C, a row in brackets, or a title.
        let may_be_text =
            !self.is_in_list && context.settings.format.is_none() && !bytes.contains(&b':');
        let (length, items) = match parsed {
            Ok(length) => {
                let items = value::read(decode(bytes, line)?, line, context)?;
                let is_flat = bytes[0] == b'[' && !bytes[1..].contains(&b'[');
                if may_be_text && is_flat && matches!(items[..], [Err(_)]) {
                    return Ok(Document::TextThrough(last_line));
                }
                (length, items)
            }
            Err(_) if may_be_text && (bytes[0] == b'[' || bytes.ends_with(b",")) => {
                return Ok(Document::TextThrough(last_line));
            }
            Err(error) => {
                let length = damaged_length(source)?;
                self.reread += seen.saturating_sub(length + 1024);
                if self.reread > 2 * LARGEST_DOCUMENT {
                    return Err(ReadError::too_deep(line));
                }
                // The end of the list may have been taken for that of the value.
                self.is_in_list = self.is_in_list && source.first_not_in(length, SPACE)?.1 != 0;
                let mut cause = format!("this is not valid JSON: {}", json_cause(&error));
                if length >= 2 * 81 {
                    cause += "; what comes with it could not be followed";
                }
                // A value that is cut short shows its fault only in the next.
                let before = source.unread()[..length.min(seen)].trim_ascii_end();
                let error = ReadError::malformed(line + line_ends(before).count() as u64, cause);
                (length, [Err(error)].into())
            }
        };
        source.consume(length);
        Ok(Document::Records(items))
    }
}

/// The bytes of the value ahead, if it is valid, and how many it took to tell.
fn value_length(
    source: &mut Source<impl Read>,
) -> Result<(serde_json::Result<usize>, usize), ReadError> {
    // An object that has arrived whole is much quicker to scan in place.
    let mut whole = Deserializer::from_slice(source.unread()).into_iter::<IgnoredAny>();
    if source.unread()[0] == b'{' && matches!(whole.next(), Some(Ok(_))) {
        return Ok((Ok(whole.byte_offset()), whole.byte_offset()));
    }
    let mut ahead = Ahead {
        source,
        offset: 0,
        failure: None,
    };
    let mut values = Deserializer::from_reader(&mut ahead).into_iter::<IgnoredAny>();
    let parsed = values.next().transpose().map(|_| values.byte_offset());
    ahead.failure.map_or(Ok((parsed, ahead.offset)), Err)
}

/// The bytes of the invalid value ahead. Its quotes cannot be trusted, so it ends where its brackets
/// close, or where something begins that cannot be a part of it.
fn damaged_length(source: &mut Source<impl Read>) -> Result<usize, ReadError> {
    let (first, column) = (source.unread()[0], source.column);
    let (mut depth, mut previous, mut line_start) = (0, first, None);
    for at in 0..LARGEST_DOCUMENT {
        let Some(byte) = source.byte(at)? else {
            return Ok(at);
        };
        if matches!(byte, b'\n' | b'\r') {
            line_start = Some(at + 1);
        }
        if SPACE.contains(&byte) {
            continue;
        }
        let is_outdented = line_start.take().is_some_and(|start| at - start <= column);
        let is_next = is_outdented && (byte == first || !b"\"[]{}".contains(&byte))
            || (first, byte, depth) == (b'{', b'{', 1) && previous != b':'
            || depth == 0 && at > 0 && b",]".contains(&byte);
        match byte {
            _ if is_next => return Ok(at),
            b']' | b'}' if depth <= 1 || is_outdented && (first, byte) == (b'{', b'}') => {
                return Ok(at + 1);
            }
            b']' | b'}' => depth -= 1,
            b'[' | b'{' => depth += 1,
            _ => {}
        }
        previous = byte;
    }
    Err(too_long(source.line))
}

fn too_long(line: u64) -> ReadError {
    ReadError::too_long(line, "the JSON value", LARGEST_DOCUMENT)
}

/// Whether the list ahead begins with an object, a list of lists, or a string too long for a row.
fn opens_list_of_puzzles(source: &mut Source<impl Read>) -> Result<bool, ReadError> {
    Ok(match source.first_not_in(1, SPACE)? {
        (at, b'{') => source.first_not_in(at + 1, SPACE)?.1 != b'\'',
        (at, b'[') => source.first_not_in(at + 1, SPACE)?.1 == b'[',
        (at, b'"') => (1..=81).try_fold(true, |is_long, offset| {
            Ok(is_long && !matches!(source.byte(at + offset)?, None | Some(b'"' | b'\n' | b'\r')))
        })?,
        _ => false,
    })
}

/// Lends the unread text to `serde_json`, which takes a byte at a time and no more than it needs.
struct Ahead<'a, R> {
    source: &'a mut Source<R>,
    offset: usize,
    failure: Option<ReadError>,
}

impl<R: Read> Read for Ahead<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte = match self.offset {
            LARGEST_DOCUMENT.. => Err(too_long(self.source.line)),
            offset => self.source.byte(offset),
        };
        match (byte, buffer) {
            (Ok(Some(byte)), [first, ..]) => (*first, self.offset) = (byte, self.offset + 1),
            (byte, _) => {
                self.failure = byte.err();
                return Ok(0);
            }
        }
        Ok(1)
    }
}
