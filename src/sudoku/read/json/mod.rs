//! Takes JSON a value at a time, and an outermost list of puzzles an element at a time.

mod value;

use alloc::format;
use alloc::vec::Vec;
use core::mem;
use std::io::Read;

use serde_core::de::IgnoredAny;
use serde_json::{Deserializer, Error};

use super::source::{Source, decode};
use super::{Context, Document, LARGEST_DOCUMENT, Outcome, ReadError, json_cause};
use crate::lines::ends;

const SPACE: &[u8] = b" \t\r\n";

#[derive(Default)]
pub(super) struct Json {
    pub is_in_list: bool,
    /// No value has come since the latest comma.
    is_after_comma: bool,
    /// The bytes that were read as part of a value left open, and then read again.
    reread: usize,
}

impl Json {
    /// Takes the next value, or a byte of what lies between values.
    pub fn read<R: Read>(&mut self, source: &mut Source<R>, context: &Context) -> Outcome {
        match source.byte(0)? {
            None => {
                self.is_in_list = false;
                let error = ReadError::malformed(source.line, "the JSON list is not closed");
                return Ok(Document::Records([Err(error)].into()));
            }
            Some(b' ' | b'\t' | b'\r' | b'\n' | 0xef | 0xbb | 0xbf) => {}
            // A second comma in a list stands where a value was lost.
            Some(b',') if !(self.is_in_list && self.is_after_comma) => {
                self.is_after_comma = self.is_in_list
            }
            Some(b']') if self.is_in_list => {
                (self.is_in_list, self.is_after_comma) = (false, false)
            }
            Some(b'[') if !self.is_in_list && opens_list(source)? => self.is_in_list = true,
            _ => return self.value(source, context),
        }
        source.consume(1);
        Ok(Document::Records(Vec::new()))
    }

    fn value<R: Read>(&mut self, source: &mut Source<R>, context: &Context) -> Outcome {
        self.is_after_comma = source.unread()[0] == b',';
        let (mut length, error) = scan(source)?;
        let (line, bytes) = (source.line, &source.unread()[..length]);
        // It may be a list in Python or C, a row in brackets, or a title.
        let as_text = Document::TextThrough(line + ends(bytes).count() as u64);
        let is_free = !self.is_in_list && context.settings.format.is_none();
        let may_be_text = is_free && !bytes.contains(&b':');
        let items = match error {
            None => value::read(decode(bytes, line)?, line, context)?,
            Some(_) if may_be_text && (bytes[0] == b'[' || bytes.ends_with(b",")) => {
                return Ok(as_text);
            }
            Some(error) => {
                let seen = mem::replace(&mut length, damaged_length(source)?);
                self.reread += seen.saturating_sub(length + 1024);
                if self.reread > 2 * LARGEST_DOCUMENT {
                    return Err(ReadError::too_deep(line));
                }
                // The end of the list may have been taken for that of the value.
                self.is_in_list = self.is_in_list && source.first_not_in(length, SPACE)?.1 != 0;
                // A value that is cut short shows its fault only in the next.
                let before = source.unread()[..length.min(seen)].trim_ascii_end();
                let line = line + ends(before).count() as u64;
                let cause = format!("this is not valid JSON: {}", json_cause(&error));
                [Err(ReadError::malformed(line, cause))].into()
            }
        };
        let is_flat =
            matches!(&source.unread()[..length], [b'[', rest @ ..] if !rest.contains(&b'['));
        if may_be_text && is_flat && matches!(items[..], [Err(_)]) {
            return Ok(as_text);
        }
        source.consume(length);
        Ok(Document::Records(items))
    }
}

/// The bytes of the value ahead or, if it is invalid, how many it took to find this error.
fn scan(source: &mut Source<impl Read>) -> Result<(usize, Option<Error>), ReadError> {
    loop {
        let length = source.unread().len();
        let bytes = &source.unread()[..length.min(LARGEST_DOCUMENT)];
        let mut values = Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
        let error = values.next().and_then(Result::err);
        let seen = (error.as_ref()).map_or(values.byte_offset(), |it| offset_of(it, bytes));
        if seen < bytes.len() || error.is_none() && b"{[\"".contains(&bytes[0]) {
            return Ok((seen, error));
        } else if length >= LARGEST_DOCUMENT {
            return Err(too_long(source.line));
        }
        // Each attempt starts again, so a long value waits until it has doubled.
        source.byte(if length < 1 << 18 { length } else { 2 * length })?;
        if source.unread().len() == length {
            return Ok((seen, error));
        }
    }
}

/// How many of `bytes` were read up to `error`.
fn offset_of(error: &Error, bytes: &[u8]) -> usize {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.take(error.line() - 1).map(<[u8]>::len).sum::<usize>() + error.column()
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
            || depth == 0 && at > 0 && (first == b',' || b",]".contains(&byte));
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
fn opens_list(source: &mut Source<impl Read>) -> Result<bool, ReadError> {
    Ok(match source.first_not_in(1, SPACE)? {
        (at, b'{') => source.first_not_in(at + 1, SPACE)?.1 != b'\'',
        (at, b'[') => source.first_not_in(at + 1, SPACE)?.1 == b'[',
        (at, b'"') => {
            let is_inside = |at| matches!(source.byte(at), Ok(Some(b' ' | b'!' | b'#'..)));
            (at + 1..=at + 81).all(is_inside)
        }
        _ => false,
    })
}
