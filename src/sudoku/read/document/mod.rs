//! JSON and XML. This file takes JSON from the input a value at a time, and an outermost list of
//! puzzles an element at a time. `xml` rewrites a document as JSON, and `value` finds the puzzles in either.

mod value;
pub mod xml;

use alloc::vec::Vec;
use std::io::Read;

use serde_core::de::IgnoredAny;
use serde_json::{Deserializer, Error};

use self::value::{Items, LARGEST_DOCUMENT, too_deep};
use super::common::source::{Source, decode};
use super::common::{Context, ReadError, Result, json_cause};
use crate::lines::ends;

const SPACE: &[u8] = b" \t\r\n";

#[derive(Default)]
pub struct Json {
    pub is_in_list: bool,
    /// The lines up to this one opened like a document, and turned out to be text. They are unread.
    pub text_through: u64,
    /// No value has come since the latest comma.
    is_after_comma: bool,
    /// The bytes that were read as part of a value left open, and then read again.
    reread: usize,
}

impl Json {
    /// Takes the next value, or a byte of what lies between values.
    pub fn read(&mut self, source: &mut Source<impl Read>, context: &Context) -> Items {
        match (source.byte(0)?, self.is_in_list) {
            (None, _) => {
                self.is_in_list = false;
                let error = ReadError::malformed(source.line, "the JSON list is not closed");
                return Ok([Err(error)].into());
            }
            (Some(b' ' | b'\t' | b'\r' | b'\n' | 0xef | 0xbb | 0xbf), _) => {}
            (Some(b','), false) => {}
            // A second comma in a list stands where a value was lost.
            (Some(b','), true) if !self.is_after_comma => self.is_after_comma = true,
            (Some(b']'), true) => (self.is_in_list, self.is_after_comma) = (false, false),
            (Some(b'['), false) if opens_list(source)? => self.is_in_list = true,
            _ => return self.value(source, context),
        }
        source.consume(1);
        Ok(Vec::new())
    }

    fn value(&mut self, source: &mut Source<impl Read>, context: &Context) -> Items {
        self.is_after_comma = source.unread()[0] == b',';
        let (seen, error) = scan(source)?;
        let (line, bytes) = (source.line, &source.unread()[..seen]);
        // It may be a list in Python or C, a row in brackets, or a title.
        let is_free = !self.is_in_list && context.settings.format.is_none();
        let may_be_text = is_free && !bytes.contains(&b':');
        let Some(error) = error else {
            let json = decode(bytes, line)?;
            let mut items = value::read(json, line, context, false)?;
            items.extend(items.is_empty().then(|| value::no_puzzle(line, json)));
            if may_be_text && matches!(items[..], [Err(_)]) && json.rfind('[') == Some(0) {
                return self.leave_as_text(line, bytes);
            }
            source.consume(seen);
            return Ok(items);
        };
        if may_be_text && (bytes[0] == b'[' || bytes.ends_with(b",")) {
            return self.leave_as_text(line, bytes);
        }
        let length = damaged_length(source)?;
        self.reread += seen.saturating_sub(length + 1024);
        if self.reread > 2 * LARGEST_DOCUMENT {
            return Err(too_deep(line));
        }
        // The end of the list may have been taken for that of the value.
        self.is_in_list = self.is_in_list && source.first_not_in(length, SPACE)?.1 != 0;
        // A value that is cut short shows its fault only in the next.
        let line = line + ends(source.unread()[..length.min(seen)].trim_ascii_end()).count() as u64;
        source.consume(length);
        let cause = format!("this is not valid JSON: {}", json_cause(&error));
        Ok([Err(ReadError::malformed(line, cause))].into())
    }

    fn leave_as_text(&mut self, line: u64, bytes: &[u8]) -> Items {
        self.text_through = line + ends(bytes).count() as u64;
        Ok(Vec::new())
    }
}

/// The bytes of the value ahead or, if it is invalid, how many it took to find this error.
fn scan(source: &mut Source<impl Read>) -> Result<(usize, Option<Error>)> {
    loop {
        let length = source.unread().len();
        let bytes = &source.unread()[..length.min(LARGEST_DOCUMENT)];
        let mut values = Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
        let error = values.next().and_then(|value| value.err());
        let lines = bytes.split(|&byte| byte == b'\n').map(|it| it.len() + 1);
        let offset = |error: &Error| lines.take(error.line() - 1).sum::<usize>() + error.column();
        let seen = error.as_ref().map_or(values.byte_offset(), offset);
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

/// The bytes of the invalid value ahead. Its quotes cannot be trusted, so it ends where its brackets
/// close, or where something begins that cannot be a part of it.
fn damaged_length(source: &mut Source<impl Read>) -> Result<usize> {
    let (first, column) = (source.unread()[0], source.column);
    let (mut depth, mut previous, mut line_start) = (0, first, None);
    for at in 0..LARGEST_DOCUMENT {
        let Some(byte) = source.byte(at)? else {
            return Ok(at);
        };
        let is_outdented = line_start.is_some_and(|start| at - start <= column);
        let is_next = is_outdented && (byte == first || !b"\"[]{}".contains(&byte))
            || (first, byte, depth) == (b'{', b'{', 1) && previous != b':'
            || depth == 0 && at > 0 && (first == b',' || b",]".contains(&byte));
        let is_last = depth <= 1 || is_outdented && (first, byte) == (b'{', b'}');
        match byte {
            b'\n' | b'\r' => line_start = Some(at + 1),
            b' ' | b'\t' => {}
            _ if is_next => return Ok(at),
            b']' | b'}' if is_last => return Ok(at + 1),
            _ => (previous, line_start) = (byte, None),
        }
        depth += i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte));
    }
    Err(too_long(source.line))
}

fn too_long(line: u64) -> ReadError {
    ReadError::limit(line, "the JSON value is longer", "16 MiB")
}

/// Whether the list ahead begins with an object, a list of lists, or a string too long for a row.
fn opens_list(source: &mut Source<impl Read>) -> Result<bool> {
    let (at, first) = source.first_not_in(1, SPACE)?;
    let is_inside = |byte| matches!(byte, Ok(Some(b' ' | b'!' | b'#'..)));
    Ok(match first {
        b'{' => source.first_not_in(at + 1, SPACE)?.1 != b'\'',
        b'[' => source.first_not_in(at + 1, SPACE)?.1 == b'[',
        _ => first == b'"' && (1..=81).all(|nth| is_inside(source.byte(at + nth))),
    })
}
