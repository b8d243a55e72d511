//! What a command has to say about the records of one batch.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrille::sudoku::read::ReadError;
use quadrille::sudoku::{AutoSolver, Clue, Grid, Record, SolveError};
use quadrille::{Limits, Stop};

use super::input::advice;
use super::order::{Lines, Order};
use super::output;
use crate::status::{Failure, Status};

/// A batch whose turn it is prints in pieces of this many bytes, which stay in cache.
const PIECE: usize = 1 << 15;
/// A batch whose answers grow past this many bytes waits for its turn.
const MOST_AHEAD: usize = 1 << 21;
/// Answers that have waited this long for the rest of their batch are printed with the next one.
const PATIENCE: Duration = Duration::from_millis(50);

/// How to say that a record has no proper answer.
#[derive(Clone, Copy)]
pub enum Verdicts {
    /// A word in its place.
    Words,
    /// `{"verdict":"word"}` in its place.
    Json,
    /// On standard error alone.
    Messages,
}

pub struct Answers<'a> {
    order: &'a Order,
    /// The number of the batch.
    batch: u64,
    lines: Lines,
    /// The length of text at which to try printing it.
    print_at: usize,
    flushed: Instant,
    /// What messages call the input.
    source: Arc<str>,
    verdicts: Verdicts,
    status: Status,
}

impl<'a> Answers<'a> {
    pub(super) fn new(order: &'a Order, batch: u64, source: Arc<str>, verdicts: Verdicts) -> Self {
        Self {
            order,
            batch,
            lines: Lines::default(),
            print_at: PIECE,
            flushed: Instant::now(),
            source,
            verdicts,
            status: Status::Success,
        }
    }

    /// Adds `text` and a line end to standard output.
    pub fn line(&mut self, text: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.lines.text, "{text}");
        self.make_room();
    }

    /// Adds `grid` as a line, at next to no cost.
    #[inline]
    pub fn grid(&mut self, grid: &Grid) {
        self.lines.text.extend_from_slice(&grid.to_ascii());
        self.lines.text.push(b'\n');
        self.make_room();
    }

    /// The bytes bound for standard output, to add whole lines to without formatting.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        if self.lines.text.ends_with(b"\n") {
            self.make_room();
        }
        &mut self.lines.text
    }

    /// Says on standard error what is wrong with the record at `line`.
    pub fn warn(&mut self, line: u64, cause: impl Display) {
        let source = &self.source;
        self.lines.messages +=
            &output::message_line(format_args!("{source}, line {line}: {cause}"));
    }

    /// Answers `invalid` for the record at `line`, gives the cause, and makes the status 1.
    pub fn invalid(&mut self, line: u64, cause: impl Display) {
        self.warn(line, cause);
        match self.verdicts {
            Verdicts::Messages => self.raise(Status::Unsolved),
            _ => self.verdict(line, "invalid"),
        }
    }

    /// Answers `unsupported` for the record at `line`, gives the cause, and makes the status 1.
    pub fn unsupported(&mut self, line: u64, cause: impl Display) {
        self.warn(line, cause);
        self.verdict(line, "unsupported");
    }

    /// [`invalid`](Self::invalid), with the option that would settle an ambiguity.
    pub fn malformed(&mut self, error: &ReadError) {
        self.invalid(error.line(), advice(error));
    }

    /// Answers the record at `line` with the verdict of `error`, unless that is a limit that was reached.
    pub fn unsolved(&mut self, line: u64, error: SolveError) -> Result<(), Failure> {
        match error {
            SolveError::NoSolution => self.verdict(line, "none"),
            SolveError::MultipleSolutions => self.verdict(line, "multiple"),
            SolveError::Stopped(stop) => return Err(stop.into()),
            error => self.invalid(line, error),
        }
        Ok(())
    }

    /// Says on standard error which clues of `record` conflict, if it has no solution.
    pub fn conflict(&mut self, record: &Record, limits: Limits) -> Result<(), Stop> {
        let cause = match &AutoSolver::new().limits(limits).conflict(&record.puzzle)? {
            None => return Ok(()),
            Some(clues) if clues.is_empty() => "no grid has this shape".into(),
            Some(clues) if clues.len() == 1 => format!("no grid can keep {}", clues[0]),
            Some(clues) => format!("these conflict: {}", list(clues)),
        };
        self.warn(record.line, cause);
        Ok(())
    }

    /// Answers the record at `line` with a `word` such as `none`, and makes the status 1.
    pub fn verdict(&mut self, line: u64, word: &str) {
        match self.verdicts {
            Verdicts::Words => {
                self.lines.text.extend_from_slice(word.as_bytes());
                self.lines.text.push(b'\n');
            }
            Verdicts::Json => self.line(format_args!(r#"{{"verdict":"{word}"}}"#)),
            Verdicts::Messages => {
                self.warn(line, format_args!("not drawn, as the verdict is `{word}`"))
            }
        }
        self.raise(Status::Unsolved);
    }

    /// Makes the exit status at least `status`.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    #[inline]
    fn make_room(&mut self) {
        if self.lines.text.len() >= self.print_at {
            if self.lines.text.len() >= MOST_AHEAD {
                self.order.wait_for_turn(self.batch);
            }
            self.flush_if_due();
        }
    }

    /// Prints what there is so far, if the earlier batches are printed already.
    pub fn flush_if_due(&mut self) {
        if self.order.is_turn(self.batch) {
            self.lines.print();
        }
        self.print_at = MOST_AHEAD.min(self.lines.text.len() + PIECE);
    }

    /// [`flush_if_due`](Self::flush_if_due), if it has been a while. Call it between slow answers.
    pub fn flush_if_stale(&mut self) {
        if self.flushed.elapsed() > PATIENCE {
            self.flush_if_due();
            self.flushed = Instant::now();
        }
    }

    /// Reports that the input cannot be read, and makes the status 2.
    pub(super) fn unreadable(&mut self, cause: impl Display) {
        self.lines.messages += &output::message_line(format_args!("{}: {cause}", self.source));
        self.raise(Status::Error);
    }

    /// Ends the batch. A failure ends the program, as soon as everything up to it is printed.
    pub(super) fn finish(mut self, outcome: Result<(), Failure>) -> Status {
        if let Err(failure) = outcome {
            self.order.wait_for_turn(self.batch);
            self.lines.print();
            output::exit(failure);
        }
        self.order.finish(self.batch, self.lines);
        self.status
    }
}

/// The names of `clues`, with commas between them.
pub fn list(clues: &[Clue]) -> String {
    Vec::from_iter(clues.iter().map(Clue::to_string)).join(", ")
}
