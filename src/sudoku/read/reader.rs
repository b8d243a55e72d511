//! The reader: feeds the input to the right parser, and takes plain lines by a short cut.

use core::fmt;
use std::io::Read;

use super::json_split::{Piece, Splitter};
use super::sink::Sink;
use super::source::{Source, line_ends};
use super::text::Text;
use super::{Batch, ErrorKind, Format, LARGEST_DOCUMENT, LONGEST_LINE, ReadError};
use super::{json, plain, tidy, xml};
use crate::sudoku::{Alphabet, Record, Shape};

/// An iterator over the puzzles of a text, in constant memory. It buffers the input itself.
///
/// A bad record is an `Err` that names its line, and the records after it still come. Givens that
/// clash are no error here. A line that is a puzzle is yielded without waiting for the next.
pub struct Reader<R> {
    source: Source<R>,
    mode: Mode,
    text: Text,
    /// Lines up to this one are text, though they may begin like JSON.
    text_through: u64,
    sink: Sink,
    /// A puzzle has been found, so stray bytes are a bad record and not a sign of a binary file.
    is_text: bool,
}

enum Mode {
    Text,
    Json(Splitter),
    Xml,
    Finished,
}

impl<R: Read> Reader<R> {
    /// A reader that tells everything from the content of `input`.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),

            mode: Mode::Text,
            text: Text::default(),
            text_through: 0,
            sink: Sink::default(),
            is_text: false,
        }
    }

    /// Reads the input as `format`.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.sink.settings.format = Some(format);
        self
    }

    /// Takes only puzzles of this side.
    #[must_use]
    pub fn side(mut self, side: usize) -> Self {
        self.sink.settings.side = Some(side);
        self
    }

    /// Gives every puzzle `shape`. One that names other boxes or regions is an error.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.sink.settings.diagonal |= shape.is_diagonal();
        self.sink.settings.windoku |= shape.is_windoku();
        self.sink.settings.shape = Some(shape);
        self
    }

    /// Adds the diagonals to the shape of every puzzle, whatever its size.
    #[must_use]
    pub fn diagonal(mut self) -> Self {
        self.sink.settings.diagonal = true;
        self
    }

    /// Adds the windows to the shape of every puzzle, whatever its size.
    #[must_use]
    pub fn windoku(mut self) -> Self {
        self.sink.settings.windoku = true;
        self
    }

    /// Reads values in `alphabet`, except where a record names its own.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.sink.settings.alphabet = Some(alphabet);
        self
    }

    /// Adds the next records to `batch`: one, and then as many as have arrived, until it has `most`.
    /// False if there are none left.
    ///
    /// Lines of 81 digits and dots, alone or among short fields, take nanoseconds and come ready for
    /// [`solve_batch`](crate::sudoku::Solver::solve_batch).
    ///
    /// ```
    /// use quadrille::sudoku::Solver;
    /// use quadrille::sudoku::read::{Batch, Reader};
    ///
    /// let file = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
    /// let (mut reader, mut batch) = (Reader::new(file.as_bytes()), Batch::default());
    /// while reader.read_batch(&mut batch, 4096) {
    ///     assert!(Solver::new().solve_batch(&batch.grids)[0].is_ok());
    ///     assert!(batch.records.is_empty());
    ///     batch.clear();
    /// }
    /// ```
    pub fn read_batch(&mut self, batch: &mut Batch, most: usize) -> bool {
        let before = batch.len();
        let most = most.max(before + 1);
        loop {
            if batch.records.is_empty() && self.sink.ready.is_empty() {
                self.take_plain_lines(batch, most);
            }
            if batch.len() == most {
                return true;
            }
            if let Some(item) = self.sink.ready.pop_front() {
                batch.push(item);
            } else if !self.parse() && (batch.len() > before || !self.wait()) {
                return batch.len() > before;
            }
        }
    }

    fn take_plain_lines(&mut self, batch: &mut Batch, most: usize) {
        if !(matches!(self.mode, Mode::Text)
            && self.text.is_between_records()
            && self.sink.allows_plain())
        {
            return;
        }
        let before = batch.grids.len();
        if before == 0 {
            batch.grids.reserve(most.min(1 << 14));
            batch.lines.reserve(most.min(1 << 14));
        }
        let bytes = plain::take(
            self.source.unread(),
            self.text.header(),
            &mut batch.grids,
            most,
        );
        let lines = (batch.grids.len() - before) as u64;
        if lines > 0 {
            batch
                .lines
                .extend(self.source.line..self.source.line + lines);
            self.source.skip(bytes, lines);
            self.text.saw_plain_lines();
            self.is_text = true;
        }
    }

    /// Parses a little more of what has been read; false if that takes more input.
    fn parse(&mut self) -> bool {
        let parsed = match self.mode {
            Mode::Text => self.parse_text(),
            Mode::Json(_) => self.parse_json(),
            Mode::Xml => self.parse_xml(),
            Mode::Finished => Ok(false),
        };
        self.is_text = self.is_text || self.sink.ready.iter().any(Result::is_ok);
        parsed.unwrap_or_else(|error| self.give_up(error))
    }

    /// Reads more input; false once everything is read and parsed.
    fn wait(&mut self) -> bool {
        if matches!(self.mode, Mode::Finished) {
            return false;
        }
        if self.source.ended {
            self.text.finish(&mut self.sink);
            self.mode = Mode::Finished;
            return true;
        }
        if self.source.dry && self.source.unread().is_empty() {
            self.text.pause(&mut self.sink);
        }
        if self.sink.ready.is_empty()
            && let Err(error) = self.source.fill()
        {
            self.give_up(ReadError::new(
                self.source.line,
                ErrorKind::Io(error.kind()),
                error,
            ));
        }
        true
    }

    fn give_up(&mut self, error: ReadError) -> bool {
        self.text.end_block(&mut self.sink);
        self.sink.ready.push_back(Err(error));
        self.mode = Mode::Finished;
        true
    }

    fn parse_text(&mut self) -> Result<bool, ReadError> {
        let number = self.source.line;
        let Some(mode) = self.mode_of_next_line() else {
            return Ok(false);
        };
        if !matches!(mode, Mode::Text) {
            self.mode = mode;
            return Ok(true);
        }
        let too_long = || ReadError::too_long(number, "the line", LONGEST_LINE);
        let Some(line) = self.source.take_line() else {
            let waiting = self.source.unread().len();
            return if waiting > LONGEST_LINE {
                Err(too_long())
            } else {
                Ok(false)
            };
        };
        if line.len() > LONGEST_LINE {
            return Err(too_long());
        }
        if !self.is_text && tidy::is_binary(line) {
            let cause = "this is not text; save a spreadsheet as CSV, and unpack an archive";
            return Err(ReadError::new(number, ErrorKind::NotText, cause));
        }
        self.text.line(number, &tidy::decode(line), &mut self.sink);
        Ok(true)
    }

    /// Tells text from JSON and XML by how the next line opens, unless too little of it is here.
    fn mode_of_next_line(&self) -> Option<Mode> {
        const ENOUGH: usize = 256;
        let unread = self.source.unread();
        match self.sink.settings.format {
            _ if unread.is_empty() => return None,
            Some(Format::Json) => return Some(Mode::Json(Splitter::default())),
            Some(Format::Xml) => return Some(Mode::Xml),
            None if self.source.line > self.text_through
                && (self.text.is_between_records() || unread[0] == b'{') => {}
            _ => return Some(Mode::Text),
        }
        let head = &unread[..unread.len().min(ENOUGH)];
        let whole = self.source.ended || head.len() == ENOUGH;
        let indent = head
            .iter()
            .take_while(|byte| b" \t\xef\xbb\xbf".contains(byte));
        let head = &head[indent.count()..];
        let line_is_here = whole || head.contains(&b'\n') || head.contains(&b'\r');
        match head {
            [b'[' | b'{', rest @ ..] => match rest.trim_ascii_start().first() {
                None if !whole => None,
                None | Some(b'[' | b'{' | b'"' | b'0'..=b'9' | b'n') => {
                    Some(Mode::Json(Splitter::default()))
                }
                Some(_) => Some(Mode::Text),
            },
            [] | [b'<', ..] if !line_is_here => None,
            _ if xml::opens(head) => Some(Mode::Xml),
            _ => Some(Mode::Text),
        }
    }

    fn parse_json(&mut self) -> Result<bool, ReadError> {
        let Mode::Json(splitter) = &mut self.mode else {
            return Ok(false);
        };
        let (line, unread) = (self.source.line, self.source.unread());
        let length = match splitter.next(unread, self.source.ended, line)? {
            Piece::Incomplete => return Ok(false),
            Piece::Between(length) => {
                self.source.consume(length);
                return Ok(true);
            }
            Piece::Unclosed => {
                self.sink.ready.push_back(Err(ReadError::malformed(
                    line,
                    "the JSON list is not closed",
                )));
                0
            }
            Piece::Closed => 1,
            Piece::Value(length) => {
                let value = tidy::decode(&unread[..length]);
                let items = json::read(&value, line, &self.sink.settings)?;
                let doubtful = !splitter.is_in_list()
                    && self.sink.settings.format.is_none()
                    && !value.contains(':');
                if doubtful && !items.iter().any(Result::is_ok) {
                    // A list in Python or C, a row in brackets, or a title.
                    self.text_through = line + line_ends(&unread[..length]).count() as u64;
                    self.mode = Mode::Text;
                    return Ok(true);
                }
                self.text.document(items, &mut self.sink);
                length
            }
        };
        if !splitter.is_in_list() {
            self.mode = Mode::Text;
        }
        self.source.consume(length);
        Ok(true)
    }

    fn parse_xml(&mut self) -> Result<bool, ReadError> {
        let (line, unread) = (self.source.line, self.source.unread());
        if unread.len() > LARGEST_DOCUMENT {
            return Err(ReadError::too_long(
                line,
                "the XML document",
                LARGEST_DOCUMENT,
            ));
        }
        if self.source.ended {
            self.sink
                .ready
                .extend(xml::read(&tidy::decode(unread), line, &self.sink.settings)?);
            self.mode = Mode::Finished;
        }
        Ok(self.source.ended)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.sink.ready.is_empty() && (self.parse() || self.wait()) {}
        self.sink.ready.pop_front()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields
            .field("line", &self.source.line)
            .field("settings", &self.sink.settings)
            .finish_non_exhaustive()
    }
}
