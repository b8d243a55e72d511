//! Takes JSON a value at a time, and an outermost list of puzzles an element at a time.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use std::io::{self, Read};

use serde::de::IgnoredAny;

use super::source::{Halt, Source, decode, line_ends};
use super::{Document, LARGEST_DOCUMENT, ReadError, Settings, json_value};

const SPACE: &[u8] = b" \t\r\n";

/// Where the reader stands.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Json {
    #[default]
    BetweenValues,
    InList,
    /// In a value that is not valid, and began in this column.
    InDamage(usize),
}

impl Json {
    pub fn is_open(self) -> bool {
        self != Self::BetweenValues
    }

    /// Takes the next value, or a little of what lies between values.
    pub fn read(
        &mut self,
        source: &mut Source<impl Read>,
        settings: &Settings,
    ) -> Result<Document, Halt> {
        let mut items = Vec::new();
        match (*self, source.byte(0)?) {
            (Self::InDamage(column), _) => {
                // The value goes on while lines are indented further, or begin like its inside.
                let (indent, first) = source.first_not_in(0, b" \t")?;
                let length = source.line_length(LARGEST_DOCUMENT)?;
                let is_key = first == b'"' && source.unread()[..length].contains(&b':');
                if first != 0
                    && (source.column > 0
                        || indent > column
                        || is_key
                        || b"]}\r\n".contains(&first))
                {
                    source.consume(source.unread().len().min(length + 1));
                } else {
                    *self = Self::BetweenValues;
                }
            }
            (_, None) => {
                items.push(Err(ReadError::malformed(
                    source.line,
                    "the JSON list is not closed",
                )));
                *self = Self::BetweenValues;
            }
            (_, Some(b' ' | b'\t' | b'\r' | b'\n' | b',' | 0xef | 0xbb | 0xbf)) => {
                source.consume(1)
            }
            (Self::InList, Some(b']')) => self.pass(source, Self::BetweenValues),
            (Self::BetweenValues, Some(b'[')) if opens_list_of_puzzles(source)? => {
                self.pass(source, Self::InList)
            }
            _ => return self.value(source, settings),
        }
        Ok(Document::Records(items))
    }

    fn pass(&mut self, source: &mut Source<impl Read>, next: Self) {
        source.consume(1);
        *self = next;
    }

    fn value(
        &mut self,
        source: &mut Source<impl Read>,
        settings: &Settings,
    ) -> Result<Document, Halt> {
        let mut ahead = Ahead {
            source,
            offset: 0,
            halt: None,
        };
        let mut values =
            serde_json::Deserializer::from_reader(&mut ahead).into_iter::<IgnoredAny>();
        let parsed = values.next().transpose().map(|_| values.byte_offset());
        let length = ahead.halt.map_or(Ok(ahead.offset), Err)?;
        let (line, bytes) = (
            source.line,
            &source.unread()[..*parsed.as_ref().unwrap_or(&length)],
        );
        let last_line = line + line_ends(bytes).count() as u64;
        // It may be a list in Python or C, a row in brackets, or a title.
        let may_be_text = !self.is_open() && settings.format.is_none() && !bytes.contains(&b':');
        match parsed {
            Ok(length) => {
                let items = json_value::read(&decode(bytes), line, settings)?;
                if may_be_text
                    && bytes[0] == b'['
                    && !bytes[1..].contains(&b'[')
                    && matches!(items[..], [Err(_)])
                {
                    return Ok(Document::TextThrough(last_line));
                }
                source.consume(length);
                Ok(Document::Records(items))
            }
            Err(_) if may_be_text && (bytes[0] == b'[' || bytes.ends_with(b",")) => {
                Ok(Document::TextThrough(last_line))
            }
            Err(error) => {
                // A value that is cut short shows its fault only at the start of the next line.
                let last_line = (last_line - u64::from(error.column() <= 1)).max(line);
                let is_alone = last_line == line
                    && source.column == 0
                    && source.line_length(LARGEST_DOCUMENT)? < 2 * 81;
                let rest = if is_alone {
                    ""
                } else {
                    "; what comes with it could not be followed"
                };
                let cause = error.to_string();
                let cause = format!(
                    "this is not valid JSON: {}{rest}",
                    cause.split(" at line ").next().unwrap_or_default()
                );
                self.pass(source, Self::InDamage(source.column));
                Ok(Document::Records(
                    [Err(ReadError::malformed(last_line, cause))].into(),
                ))
            }
        }
    }
}

/// Whether the list ahead begins with an object, a list of lists, or a string too long for a row.
fn opens_list_of_puzzles(source: &mut Source<impl Read>) -> Result<bool, Halt> {
    Ok(match source.first_not_in(1, SPACE)? {
        (at, b'{') => source.first_not_in(at + 1, SPACE)?.1 != b'\'',
        (at, b'[') => source.first_not_in(at + 1, SPACE)?.1 == b'[',
        (at, b'"') => {
            let mut length = 0;
            while length < 81
                && !matches!(
                    source.byte(at + 1 + length)?,
                    None | Some(b'"' | b'\n' | b'\r')
                )
            {
                length += 1;
            }
            length == 81
        }
        _ => false,
    })
}

/// Lends the unread text to `serde_json`, which takes a byte at a time and no more than it needs.
struct Ahead<'a, R> {
    source: &'a mut Source<R>,
    offset: usize,
    halt: Option<Halt>,
}

impl<R: Read> Read for Ahead<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte = match self.offset {
            LARGEST_DOCUMENT.. => {
                Err(
                    ReadError::too_long(self.source.line, "the JSON value", LARGEST_DOCUMENT)
                        .into(),
                )
            }
            offset => self.source.byte(offset),
        };
        match (byte, buffer) {
            (Ok(Some(byte)), [first, ..]) => (*first, self.offset) = (byte, self.offset + 1),
            (byte, _) => {
                self.halt = byte.err();
                return Ok(0);
            }
        }
        Ok(1)
    }
}
