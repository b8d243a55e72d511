//! The reader: chooses the parser by how the input opens, and hands out what that finds.

use core::fmt;
use std::io::Read;

use super::json::Json;
use super::source::{Halt, Source};
use super::text::Text;
use super::{Batch, Document, ErrorKind, Format, Found, ReadError, plain, xml};
use crate::sudoku::{Alphabet, Puzzle, Record, Shape};

/// An iterator over the puzzles of a text, in constant memory. It buffers the input itself.
///
/// A bad record is an `Err` that names its line, and the records after it still come. Givens that
/// clash are no error here. A line that is a puzzle is yielded without waiting for the next.
pub struct Reader<R> {
    source: Source<R>,
    text: Text,
    json: Json,
    /// The lines up to this one opened like JSON or XML, and turned out to be text.
    text_through: u64,
    /// The side of the latest puzzle, if only its length told it.
    list_side: Option<usize>,
    /// A puzzle has been found, so stray bytes are a bad record and not a sign of a binary file.
    has_puzzles: bool,
    is_finished: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that tells everything from the content of `input`.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            text: Text::default(),
            json: Json::default(),
            text_through: 0,
            list_side: None,
            has_puzzles: false,
            is_finished: false,
        }
    }

    /// Reads the input as `format`.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.text.settings.format = Some(format);
        self
    }

    /// Takes only puzzles of this side.
    #[must_use]
    pub fn side(mut self, side: usize) -> Self {
        self.text.settings.side = Some(side);
        self
    }

    /// Gives every puzzle `shape`. One that names other boxes or regions is an error.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.text.settings.diagonal |= shape.is_diagonal();
        self.text.settings.windoku |= shape.is_windoku();
        self.text.settings.shape = Some(shape);
        self
    }

    /// Adds the diagonals to the shape of every puzzle, whatever its size.
    #[must_use]
    pub fn diagonal(mut self) -> Self {
        self.text.settings.diagonal = true;
        self
    }

    /// Adds the windows to the shape of every puzzle, whatever its size.
    #[must_use]
    pub fn windoku(mut self) -> Self {
        self.text.settings.windoku = true;
        self
    }

    /// Reads values in `alphabet`, except where a record names its own.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.text.settings.alphabet = Some(alphabet);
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
            self.take_plain_lines(batch, most);
            if batch.len() == most {
                return true;
            }
            if let Some(item) = self.pop() {
                batch.push(item);
            } else if !self.step(batch.len() == before) {
                return batch.len() > before;
            }
        }
    }

    /// Goes on with a list of classic puzzles, once the full parser has begun it.
    fn take_plain_lines(&mut self, batch: &mut Batch, most: usize) {
        let is_listing = self.list_side == Some(9) && self.text.is_in_plain_list();
        if !is_listing || !batch.records.is_empty() || self.json.is_open() || self.is_finished {
            return;
        }
        let (before, line) = (batch.grids.len(), self.source.line);
        if before <= 1 {
            batch.grids.reserve(most.min(1 << 14) - before);
            batch.lines.reserve(most.min(1 << 14) - before);
        }
        let bytes = plain::take(
            self.source.unread(),
            self.text.table(),
            &mut batch.grids,
            most,
        );
        let lines = (batch.grids.len() - before) as u64;
        batch.lines.extend(line..line + lines);
        self.source.skip(bytes, lines);
    }

    /// The next record that is ready. A list has one size, unless a record says otherwise.
    fn pop(&mut self) -> Option<Result<Record, ReadError>> {
        Some(self.text.ready.pop_front()?.and_then(|found| {
            self.has_puzzles = true;
            if let Some(side) = self.list_side.filter(|&side| is_cut_from(side, &found)) {
                let (puzzle, line) = (&found.record.puzzle, found.record.line);
                let cause = format_args!(
                    "{} cells in a list of {side}x{side} puzzles; if it is not cut short, add shape={}",
                    puzzle.values().len(),
                    puzzle.shape()
                );
                return Err(ReadError::malformed(line, cause));
            }
            self.list_side = found.may_be_cut.then(|| found.side());
            Ok(found.record)
        }))
    }

    /// Parses a little more, or reads more if it `may_wait`. False if it can do neither.
    fn step(&mut self, may_wait: bool) -> bool {
        if self.is_finished {
            return false;
        }
        // A parser that lacks input gets one read, which gives the short cut its turn. If it still
        // lacks some, it reads for itself, so that it starts afresh only once.
        self.source.may_wait &= may_wait;
        let parsed = self.parse();
        self.source.may_wait = may_wait && matches!(parsed, Err(Halt::WouldWait));
        match parsed.or_else(|halt| {
            if self.source.may_wait {
                self.source.fill()
            } else {
                Err(halt)
            }
        }) {
            Ok(()) => {}
            Err(Halt::WouldWait) => return false,
            Err(Halt::Failed(error)) => {
                self.text.add([Err(error)]);
                self.is_finished = true;
            }
        }
        true
    }

    /// Takes a line of text, a JSON value or an XML document. A halt leaves it unread.
    fn parse(&mut self) -> Result<(), Halt> {
        let (number, format) = (self.source.line, self.format_ahead()?);
        let (source, settings) = (&mut self.source, &self.text.settings);
        let document = match format {
            Some(Format::Json) => self.json.read(source, settings)?,
            Some(Format::Xml) => xml::read(source, settings)?,
            _ => {
                match source.take_line()? {
                    Some(line) if !self.has_puzzles && is_binary(&line) => {
                        let cause =
                            "this is not text; save a spreadsheet as CSV, and unpack an archive";
                        return Err(ReadError::new(number, ErrorKind::NotText, cause).into());
                    }
                    Some(line) => self.text.line(number, &line),
                    None => {
                        self.text.finish();
                        self.is_finished = true;
                    }
                }
                return Ok(());
            }
        };
        match document {
            Document::Records(items) => self.text.add(items),
            Document::TextThrough(line) => self.text_through = line,
        }
        Ok(())
    }

    /// JSON or XML, if that is how the input opens. As our own outputs can be joined, JSON may also
    /// open between two records of text.
    fn format_ahead(&mut self) -> Result<Option<Format>, Halt> {
        let format = self.text.settings.format;
        if self.json.is_open() {
            return Ok(Some(Format::Json));
        } else if self.source.byte(0)?.is_none() {
            // Nothing but the end is ahead, though the caller may have named a format.
            return Ok(None);
        } else if format.is_some() || self.source.line <= self.text_through {
            return Ok(format);
        }
        let gap: &[u8] = if self.source.column > 0 {
            b" \t,"
        } else {
            b" \t\xef\xbb\xbf"
        };
        let (at, first) = self.source.first_not_in(0, gap)?;
        if !matches!(first, b'{' | b'[' | b'<') || first != b'{' && !self.text.is_between_records()
        {
            return Ok(None);
        }
        Ok(
            match (first, self.source.first_not_in(at + 1, b" \t\r\n")?.1) {
                (b'{', b'"' | b'}') | (b'[', b'[' | b'{' | b'"' | b'0'..=b'9' | b'n') => {
                    Some(Format::Json)
                }
                (b'<', b'?' | b'!' | b'A'..=b'z') if !self.has_puzzles => Some(Format::Xml),
                _ => None,
            },
        )
    }
}

/// Whether `found` could be the start of a puzzle of a larger `side`. A true small puzzle nearly
/// always clashes when it is laid out so.
fn is_cut_from(side: usize, found: &Found) -> bool {
    let is_start = |shape| {
        let mut values = found.record.puzzle.values().to_vec();
        values.resize(side * side, 0);
        Puzzle::new(shape, values).is_ok_and(|puzzle| puzzle.check().is_ok())
    };
    found.may_be_cut && found.side() < side && Shape::with_side(side).is_ok_and(is_start)
}

/// Whether `line` has more of the control characters that no text has than one slip explains.
fn is_binary(line: &str) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    line.bytes().filter(is_control).count() > 1
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.text.ready.is_empty() && self.step(true) {}
        self.pop()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("line", &self.source.line)
            .field("settings", &self.text.settings)
            .finish_non_exhaustive()
    }
}
