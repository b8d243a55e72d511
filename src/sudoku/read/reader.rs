//! The reader: chooses the parser by how the input opens, and hands out what that finds.

use core::fmt;
use std::io::Read;

use super::batch::Batch;
use super::common::caveats::solve;
use super::common::source::{self, Source};
use super::common::{ErrorKind, Found, PuzzleFormat, ReadError, Span, words};
use super::document::{Json, xml};
use super::text::Text;
use crate::Encoding;
use crate::sudoku::{Alphabet, Puzzle, Record, Shape};

/// An iterator over the puzzles of a text, in constant memory. It buffers the input itself.
///
/// A bad record is an `Err` that names its line, and the records after it still come. Givens that
/// clash are no error here. A line that is a puzzle is yielded without waiting for the next.
///
/// Prose and unknown keys may hold a rule. A record that has them is solved, with bounded work, and
/// is an error unless it has exactly one solution.
#[must_use = "a reader does nothing until it is iterated"]
pub struct Reader<R> {
    source: Source<R>,
    text: Text,
    json: Json,
    /// The side of the latest puzzle, if only its length told it.
    list_side: Option<usize>,
    /// The sides of the puzzles so far, as bits. A line of one of these is not taken for a piece.
    sides: u32,
    /// A grid has had a map of its regions under it.
    has_maps: bool,
    is_finished: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that tells everything from the content of `input`, which is UTF-8, or UTF-16 with a
    /// byte-order mark. For any other encoding, pass it through [`Encoding::decode`].
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(Encoding::default().decoder(input)),
            text: Text::default(),
            json: Json::default(),
            list_side: None,
            sides: 0,
            has_maps: false,
            is_finished: false,
        }
    }

    /// Reads the input as `format`.
    pub fn format(mut self, format: PuzzleFormat) -> Self {
        self.text.queue.context.settings.format = Some(format);
        self
    }

    /// Takes only puzzles of this side.
    pub fn side(mut self, side: usize) -> Self {
        self.text.queue.context.settings.side = Some(side);
        self
    }

    /// Gives every puzzle `shape`. One that names other boxes or regions is an error.
    pub fn shape(mut self, shape: Shape) -> Self {
        let settings = &mut self.text.queue.context.settings;
        settings.diagonal |= shape.is_diagonal();
        settings.windoku |= shape.is_windoku();
        settings.shape = Some(shape);
        self
    }

    /// Adds the diagonals to the shape of every puzzle, whatever its size.
    pub fn diagonal(mut self) -> Self {
        self.text.queue.context.settings.diagonal = true;
        self
    }

    /// Adds the windows to the shape of every puzzle, whatever its size.
    pub fn windoku(mut self) -> Self {
        self.text.queue.context.settings.windoku = true;
        self
    }

    /// Reads values in `alphabet`, except where a record names its own.
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.text.queue.context.settings.alphabet = Some(alphabet);
        self
    }

    /// Reads the givens and the shape alone. Rules, pencil marks, prose and unknown keys are dropped,
    /// so a puzzle may have more solutions than its setter meant.
    ///
    /// ```
    /// use quadrille::sudoku::read::Reader;
    ///
    /// let text = br#"{"puzzle": "1..4..1..1..4..1", "cages": [[0, 1]]}"#;
    /// assert!(Reader::new(&text[..]).next().unwrap().is_err());
    /// assert!(Reader::new(&text[..]).ignore_rules().next().unwrap().is_ok());
    /// ```
    pub fn ignore_rules(mut self) -> Self {
        self.text.queue.context.settings.ignores_rules = true;
        self
    }

    /// Adds the next records to `batch`: one, and then as many as have arrived, until it has `most`.
    /// It also stops after a mebibyte of input, so that large records do not fill the memory. False
    /// if there are none left.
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
        let enough = self.source.taken + (1 << 20);
        while batch.len() < most {
            if let Some(item) = self.pop() {
                batch.push(item);
                continue;
            }
            let is_listing =
                self.list_side == Some(9) && !self.json.is_in_list && !self.is_finished;
            if is_listing && self.source.column == 0 && batch.records.is_empty() {
                self.take_plain_lines(batch, most);
            }
            let has_room = self.source.taken < enough;
            let may_go_on = batch.len() == before || has_room && self.source.has_line();
            if batch.len() == most || !may_go_on || !self.step() {
                break;
            }
        }
        batch.len() > before
    }

    /// Goes on with a list of classic puzzles, once the full parser has begun it.
    fn take_plain_lines(&mut self, batch: &mut Batch, most: usize) {
        let (before, line) = (batch.grids.len(), self.source.line);
        if before <= 1 {
            batch.grids.reserve(most.min(1 << 14) - before);
            batch.lines.reserve(most.min(1 << 14) - before);
        }
        let bytes = (self.text).take_plain_lines(self.source.unread(), &mut batch.grids, most);
        let lines = (batch.grids.len() - before) as u64;
        batch.lines.extend(line..line + lines);
        self.source.skip(bytes, lines);
    }

    /// The next record that is ready. It is compared with the one before it, or the first with the second.
    fn pop(&mut self) -> Option<Result<Record, ReadError>> {
        Some(self.text.queue.ready.pop_front()?.and_then(|mut found| {
            // A small puzzle that is the first of its size may be a larger one that was cut short.
            let (is_first, is_new) = (self.sides == 0, self.sides >> found.side() & 1 == 0);
            if is_first && is_cut_from(9, &found) {
                while self.text.queue.ready.is_empty() && self.step() {}
                let next = self.text.queue.ready.iter().flatten().next();
                self.list_side = next.filter(|it| it.may_be_cut).map(Found::side);
            }
            if let Some(side) = (self.list_side).filter(|&it| is_new && is_cut_from(it, &found)) {
                let shape = found.record.puzzle.shape();
                let cause = format!("if it is no {side}x{side} cut short, add shape={shape}");
                return Err(ReadError::malformed(found.record.line, cause));
            }
            self.list_side = found.may_be_cut.then(|| found.side());
            self.sides |= 1 << found.side();
            if is_first || self.has_maps {
                self.take_map(&mut found.record.puzzle);
            }
            self.finish(found)
        }))
    }

    /// Gives a grid the jigsaw regions that the next grid maps, if it does. Someone may be typing, so
    /// this waits only if the grid needs them, and only for a few lines.
    fn take_map(&mut self, puzzle: &mut Puzzle) -> Option<()> {
        let is_bare = puzzle.rules().is_empty() && puzzle.marks().is_none();
        let is_open = is_bare && self.text.queue.latest == Some(Span::Grid);
        let is_whole = || puzzle.shape().side() <= 9 && solve(puzzle).is_ok();
        (is_open && (self.has_maps || !is_whole())).then_some(())?;
        let last = self.source.line + 3;
        while self.text.queue.ready.is_empty()
            && (self.source.line < last || !self.text.is_between_records())
            && self.step()
        {}
        let next = self.text.queue.ready.front()?.as_ref().ok()?;
        let map = words::region_map(next.record.puzzle.values())?;
        let shape = puzzle.shape();
        (shape.boxes().is_some() || shape.regions() == map.regions()).then_some(())?;
        let shape = map.with_extras(shape.is_diagonal(), shape.is_windoku());
        *puzzle = Puzzle::new(shape, puzzle.values().into()).ok()?;
        self.has_maps = true;
        self.text.queue.ready.pop_front().map(drop)
    }

    /// The record of `found`, unless something in its file that was not read may change its answer.
    fn finish(&self, found: Found) -> Result<Record, ReadError> {
        let (line, mut record) = (found.record.line, found.record);
        let ignores_rules = self.text.queue.context.settings.ignores_rules;
        if ignores_rules {
            let givens = record.puzzle.values().into();
            record.puzzle = record.puzzle.rebuilt(givens, None, [].into());
        }
        (found.caveats.apply(record, ignores_rules)).map_err(|error| error.on(line))
    }

    /// Reads or parses a little more. False if there is no more.
    fn step(&mut self) -> bool {
        let may_go_on = !self.is_finished;
        if may_go_on && let Err(error) = self.parse() {
            self.text.add(Err(error));
            self.is_finished = true;
        }
        may_go_on
    }

    /// Takes a line of text, a JSON value or an XML document.
    fn parse(&mut self) -> Result<(), ReadError> {
        // A read is a step of its own, which gives the short cut its turn.
        if self.source.unread().is_empty() && !self.source.has_line() {
            return Ok(self.source.fill()?);
        }
        let (format, source) = (self.format_ahead()?, &mut self.source);
        let items = match format {
            Some(PuzzleFormat::Json) => self.json.read(source, &self.text.document_context())?,
            Some(PuzzleFormat::Xml) => xml::read(source, &self.text.document_context())?,
            _ if !source.has_line() => return Ok(source.fill()?),
            _ => return self.parse_line(),
        };
        if format == Some(PuzzleFormat::Xml) && items.is_empty() {
            self.json.text_through = u64::MAX;
        }
        items.into_iter().for_each(|item| self.text.add(item));
        Ok(())
    }

    fn parse_line(&mut self) -> Result<(), ReadError> {
        let number = self.source.line;
        let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
        match source::take_line(&mut self.source)? {
            // One control character may be a slip. After a puzzle, more are only a bad record.
            Some(line) if self.sides == 0 && line.bytes().filter(is_control).count() > 1 => {
                let cause = "this is not text; save a spreadsheet as CSV, and unpack an archive";
                return Err(ReadError::new(number, ErrorKind::NotText, cause));
            }
            Some(line) => self.text.line(number, line),
            None => {
                self.text.finish();
                self.is_finished = true;
            }
        }
        Ok(())
    }

    /// JSON or XML, if that is how the input opens. As our own outputs can be joined, JSON may also
    /// open between two records of text.
    fn format_ahead(&mut self) -> Result<Option<PuzzleFormat>, ReadError> {
        let format = self.text.queue.context.settings.format;
        if self.json.is_in_list {
            return Ok(Some(PuzzleFormat::Json));
        } else if format.is_some() || self.source.line <= self.json.text_through {
            return Ok(format.filter(|_| !self.source.unread().is_empty()));
        }
        // A byte-order mark may open a line, and a comma may follow a value.
        let gap: &[u8] = match self.source.column {
            0 => b" \t\xef\xbb\xbf",
            _ => b" \t,",
        };
        let (at, first) = self.source.first_not_in(0, gap)?;
        if first != b'{' && !(b"[<".contains(&first) && self.text.is_between_records()) {
            return Ok(None);
        }
        let (_, second) = self.source.first_not_in(at + 1, b" \t\r\n")?;
        Ok(match (first, second) {
            (b'{', b'"' | b'}') => Some(PuzzleFormat::Json),
            (b'[', b'[' | b'{' | b'"' | b'0'..=b'9' | b'n') => Some(PuzzleFormat::Json),
            (b'<', b'?' | b'!' | b'A'..=b'z') if self.sides == 0 => Some(PuzzleFormat::Xml),
            _ => None,
        })
    }
}

/// Whether `found` is likelier the start of a puzzle of a larger `side` than a small one. A true
/// small one mostly clashes when it is laid out so, and a piece of a large one has no single solution.
fn is_cut_from(side: usize, found: &Found) -> bool {
    let small = &found.record.puzzle;
    let value = |cell| small.values().get(cell).copied().unwrap_or(0);
    let padded = || (0..side * side).map(value).collect();
    let is_start = |shape| Puzzle::new(shape, padded()).is_ok_and(|it| it.check().is_ok());
    // A piece of 81 cells or more would show one of the values that do not fit it.
    (found.may_be_cut && found.side() < side.min(9))
        && Shape::with_side(side).is_ok_and(is_start)
        && !found.is_proper()
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.text.queue.ready.is_empty() && self.step() {}
        self.pop()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader at line {}", self.source.line)
    }
}
