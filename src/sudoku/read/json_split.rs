//! Finds where a JSON value ends, so that it can be parsed before the rest has arrived.
//!
//! An outermost list of puzzles is taken an element at a time, and so may be of any length.

use super::{DEEPEST, LARGEST_DOCUMENT, ReadError};

/// No row of a grid is a string this long, so a list that has one is a list of puzzles.
const LONG_STRING: usize = 81;

/// What the unread text begins with.
pub(super) enum Piece {
    /// It takes more input to tell.
    Incomplete,
    /// This many bytes of white space and punctuation.
    Between(usize),
    /// This many bytes of a value, not yet known to be well formed.
    Value(usize),
    /// The bracket that closes the outermost list.
    Closed,
    /// The end of the input, inside that list.
    Unclosed,
}

#[derive(Default)]
pub(super) struct Splitter {
    in_list: bool,
    /// The bytes of the current value that have been looked at.
    scanned: usize,
    depth: usize,
    /// Where the string that is open began.
    string: Option<usize>,
    escaped: bool,
    /// The last byte outside strings that was not white space.
    previous: u8,
}

impl Splitter {
    pub fn is_in_list(&self) -> bool {
        self.in_list
    }

    /// Looks at `text`, which begins on `line`. After `Incomplete`, call again with more of it.
    pub fn next(&mut self, text: &[u8], ended: bool, line: u64) -> Result<Piece, ReadError> {
        if self.scanned == 0 {
            let between = text
                .iter()
                .take_while(|byte| b" \t\r\n,\xef\xbb\xbf".contains(byte));
            match (between.count(), text.first()) {
                (length @ 1.., _) => return Ok(Piece::Between(length)),
                (_, Some(b']')) if self.in_list => return Ok(self.restart(false, Piece::Closed)),
                (_, None) if ended && self.in_list => {
                    return Ok(self.restart(false, Piece::Unclosed));
                }
                (_, None) => return Ok(Piece::Incomplete),
                _ => {}
            }
        }
        let may_be_list = !self.in_list && text[0] == b'[';
        for (at, &byte) in text.iter().enumerate().skip(self.scanned) {
            if at >= LARGEST_DOCUMENT {
                return Err(ReadError::too_long(
                    line,
                    "the JSON value",
                    LARGEST_DOCUMENT,
                ));
            }
            if let Some(start) = self.string {
                match byte {
                    // A string never spans lines; the next line may be sound again.
                    b'\n' | b'\r' => return Ok(self.value(at)),
                    _ if self.escaped => self.escaped = false,
                    b'\\' => self.escaped = true,
                    b'"' if self.depth == 0 => return Ok(self.value(at + 1)),
                    b'"' => self.string = None,
                    _ if may_be_list && self.depth == 1 && at - start >= LONG_STRING => {
                        return Ok(self.restart(true, Piece::Between(1)));
                    }
                    _ => {}
                }
                continue;
            }
            match (byte, self.depth) {
                (b'{', 1) | (b'[', 2) if may_be_list && self.previous == b'[' => {
                    return Ok(self.restart(true, Piece::Between(1)));
                }
                // One object to a line, and the last was left open.
                (b'{', 1..) if text[at - 1] == b'\n' && !b",:[{".contains(&self.previous) => {
                    return Ok(self.value(at));
                }
                (b'[' | b'{', DEEPEST) => return Err(ReadError::too_deep(line)),
                (b'[' | b'{', _) => self.depth += 1,
                (b']' | b'}' | b',' | b'\n' | b'\r', 0) => return Ok(self.value(at.max(1))),
                (b']' | b'}', 1) => return Ok(self.value(at + 1)),
                (b']' | b'}', _) => self.depth -= 1,
                (b'"', _) => self.string = Some(at),
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                self.previous = byte;
            }
        }
        self.scanned = text.len();
        Ok(if ended {
            self.value(text.len())
        } else {
            Piece::Incomplete
        })
    }

    fn value(&mut self, length: usize) -> Piece {
        self.restart(self.in_list, Piece::Value(length))
    }

    fn restart(&mut self, in_list: bool, piece: Piece) -> Piece {
        *self = Self {
            in_list,
            ..Self::default()
        };
        piece
    }
}
