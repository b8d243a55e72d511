//! What a command has to say about the records of one batch.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use itertools::Itertools;
use quadrille::Limits;
use quadrille::sudoku::read::Batch;
use quadrille::sudoku::{AutoSolver, Grid, Record, SolveError};

use super::order::{self, Lines};
use crate::args::{Medium, advice};
use crate::io::status::Status;
use crate::io::{self, file, output, watchdog};

/// A batch whose turn it is prints in pieces of this many bytes, which stay in cache.
const PIECE: usize = 1 << 15;
/// A batch whose answers grow past this many bytes waits for its turn.
const MOST_AHEAD: usize = 1 << 21;
/// Answers that have waited this long for the rest of their batch are printed with the next one.
const PATIENCE: Duration = Duration::from_millis(50);

pub struct Answers {
    /// The number of the batch.
    number: u64,
    /// What messages call its input.
    pub source: Arc<str>,
    medium: Medium,
    lines: Lines,
    /// The length of text at which to try printing it.
    print_at: usize,
    flushed: Instant,
    /// How many records have got a verdict in place of an answer.
    verdicts: usize,
}

impl Answers {
    pub(super) fn new(number: u64, source: Arc<str>, medium: Medium) -> Self {
        Self {
            number,
            source,
            medium,
            lines: Lines::default(),
            print_at: PIECE,
            flushed: Instant::now(),
            verdicts: 0,
        }
    }

    /// Calls `answer` on each of the records of `batch` that is well formed, though its givens may
    /// clash. The others are answered here.
    pub fn each_record(
        &mut self,
        batch: &Batch,
        mut answer: impl FnMut(&Record, &mut Self) -> Result<()>,
    ) -> Result<()> {
        for record in &batch.records {
            watchdog::limits().check()?;
            match record {
                Ok(record) => answer(record, self)?,
                Err(error) if error.is_fatal() => {
                    self.unreadable(format!("line {}: {}", error.line(), advice(error)));
                }
                Err(error) => self.refuse(error.line(), "invalid", advice(error)),
            }
            self.flush_if_stale();
        }
        Ok(())
    }

    /// Adds `text` and a line end to the output.
    pub fn line(&mut self, text: impl Display) {
        // Writing to memory cannot fail.
        let _ = write!(self.lines.text, "{text}");
        self.text("\n");
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        self.text(&output::json_line(value));
    }

    /// Adds `grid` as a line, at next to no cost.
    #[inline]
    pub fn grid(&mut self, grid: &Grid) {
        self.lines.text.extend_from_slice(&grid.to_ascii());
        self.text("\n");
    }

    /// [`grid`](Self::grid) for one with no blanks, which is quicker still. On easy puzzles the test
    /// for a blank costs `solve` a few percent of its time.
    #[inline]
    pub fn full_grid(&mut self, grid: &Grid) {
        let mut line = *grid.values();
        line.iter_mut().for_each(|value| *value += b'0');
        self.lines.text.extend_from_slice(&line);
        self.text("\n");
    }

    /// Adds `text` to the output. It must be empty or end with a line end.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.lines.text.extend_from_slice(text.as_bytes());
        if self.lines.text.len() >= self.print_at {
            self.flush_if_due();
        }
    }

    /// Adds whole `lines` to standard error.
    pub fn report(&mut self, lines: &str) {
        self.lines.messages += lines;
    }

    /// Says on standard error what is wrong with the record at `line`.
    pub fn warn(&mut self, line: u64, cause: impl Display) {
        let message = format!("{}, line {line}: {cause}", self.source);
        self.report(&output::message_line(message));
    }

    /// Reports that the input cannot be read any further, and makes the status 2.
    pub(super) fn unreadable(&mut self, cause: impl Display) {
        self.report(&output::message_line(format!("{}: {cause}", self.source)));
        Status::Error.raise();
    }

    /// Answers the record at `line` with a `verdict` such as `invalid`, and gives the cause.
    pub fn refuse(&mut self, line: u64, verdict: &str, cause: impl Display) {
        self.warn(line, cause);
        self.verdict(verdict);
    }

    /// Answers the record at `line` with the verdict of `error`, unless that is a limit that was reached.
    pub fn unsolved(&mut self, line: u64, error: SolveError) -> Result<()> {
        let verdict = match error {
            SolveError::NoSolution => "none",
            SolveError::MultipleSolutions => "multiple",
            SolveError::Stopped(stop) => bail!(stop),
            _ => "invalid",
        };
        if verdict == "invalid" {
            self.warn(line, error);
        } else if self.medium == Medium::Drawing {
            self.warn(line, format!("not drawn, as the verdict is `{verdict}`"));
        }
        self.verdict(verdict);
        Ok(())
    }

    /// Answers `none`, and says on standard error which clues of `record` conflict.
    pub fn conflict(&mut self, record: &Record, limits: Limits) -> Result<()> {
        self.unsolved(record.line, SolveError::NoSolution)?;
        let cause = match AutoSolver::new()
            .limits(limits)
            .conflict(&record.puzzle)?
            .as_deref()
        {
            None => return Ok(()),
            Some([]) => "no grid has this shape".into(),
            Some([clue]) => format!("no grid can keep {clue}"),
            Some(clues) => format!("these conflict: {}", clues.iter().format(", ")),
        };
        self.warn(record.line, cause);
        Ok(())
    }

    fn verdict(&mut self, word: &str) {
        self.verdicts += 1;
        match self.medium {
            Medium::Text => self.line(word),
            Medium::Json => self.line(format_args!(r#"{{"verdict":"{word}"}}"#)),
            Medium::Drawing => {}
        }
    }

    /// Prints what there is so far, if the earlier batches are printed already. If there is very
    /// much, it waits for them.
    pub fn flush_if_due(&mut self) {
        if self.lines.text.len() >= MOST_AHEAD {
            order::wait_for_turn(self.number);
        }
        if order::is_turn(self.number) {
            self.lines.print();
        }
        (self.print_at, self.flushed) = (self.lines.text.len() + PIECE, Instant::now());
    }

    /// [`flush_if_due`](Self::flush_if_due), if it has been a while. Call it between slow answers.
    pub fn flush_if_stale(&mut self) {
        if self.flushed.elapsed() > PATIENCE {
            self.flush_if_due();
        }
    }

    /// Ends a batch of so many `records`. An error ends the program, as soon as everything up to it
    /// is printed.
    pub(super) fn finish(mut self, records: usize, outcome: Result<()>) {
        if self.verdicts > 0 {
            Status::Unsolved.raise();
        }
        if self.verdicts < records {
            file::note_answer();
        }
        if outcome.is_err() {
            order::wait_for_turn(self.number);
            self.lines.print();
            io::finish(outcome);
        }
        order::finish(self.number, self.lines);
    }
}
