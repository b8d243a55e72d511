//! Answers are made on any thread and printed in the order of the input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use quadrille::sudoku::Grid;
use quadrille::sudoku::read::{ErrorKind, ReadError};

use crate::io::output;
use crate::status::{Failure, Status};

/// A batch whose turn it is prints in pieces of this many bytes, which stay in cache.
const PIECE: usize = 1 << 15;
/// A batch whose answers grow past this many bytes waits for its turn.
const SPILL: usize = 1 << 21;
/// The bytes of finished answers that may wait for an earlier batch.
const BACKLOG: usize = 1 << 23;

/// How long an answer may wait for the rest of its batch.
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

/// What one batch has to say.
#[derive(Default)]
struct Page {
    text: Vec<u8>,
    messages: String,
}

impl Page {
    /// Its memory, with something for its place in the backlog.
    fn weight(&self) -> usize {
        self.text.capacity() + self.messages.capacity() + 128
    }

    fn print(&mut self) {
        if !self.messages.is_empty() {
            output::print_messages(&self.messages);
        }
        if let Err(failure) = output::print(&self.text) {
            output::exit(failure);
        }
        self.text.clear();
        self.messages.clear();
    }
}

/// Whose turn it is to print. Batches hold tickets, numbered from 0.
#[derive(Default)]
pub struct Turns {
    queue: Mutex<Queue>,
    advanced: Condvar,
}

#[derive(Default)]
struct Queue {
    turn: u64,
    finished: BTreeMap<u64, Page>,
    weight: usize,
    /// Printed pages, kept for their memory.
    spare: Vec<Page>,
}

impl Turns {
    fn wait_until(&self, ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let queue = self.advanced.wait_while(queue, |queue| !ready(queue));
        queue.unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where a command puts what it has to say about the records of one batch.
pub struct Answers<'a> {
    turns: &'a Turns,
    ticket: u64,
    page: Page,
    source: Arc<str>,
    status: Status,
    verdicts: Verdicts,
    flushed: Instant,
    /// The length of text at which to try printing it.
    mark: usize,
}

impl<'a> Answers<'a> {
    pub fn new(turns: &'a Turns, verdicts: Verdicts) -> Self {
        Self {
            turns,
            ticket: 0,
            page: Page {
                text: Vec::with_capacity(2 * PIECE),
                messages: String::new(),
            },
            source: "".into(),
            status: Status::Success,
            verdicts,
            flushed: Instant::now(),
            mark: PIECE,
        }
    }

    /// Adds `text` and a line end to standard output.
    pub fn line(&mut self, text: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.page.text, "{text}");
        self.make_room();
    }

    /// Adds `grid` as a line, at next to no cost.
    #[inline]
    pub fn grid(&mut self, grid: &Grid) {
        self.page.text.extend_from_slice(&grid.to_ascii());
        self.page.text.push(b'\n');
        self.make_room();
    }

    /// The bytes bound for standard output, to add whole lines to without formatting.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        if self.page.text.ends_with(b"\n") {
            self.make_room();
        }
        &mut self.page.text
    }

    /// Says on standard error what is wrong with the record at `line`.
    pub fn warn(&mut self, line: u64, cause: impl Display) {
        let source = &self.source;
        self.page.messages += &output::message_line(format_args!("{source}, line {line}: {cause}"));
    }

    /// Answers `invalid` for the record at `line`, gives the cause, and makes the status 1.
    pub fn invalid(&mut self, line: u64, cause: impl Display) {
        self.warn(line, cause);
        match self.verdicts {
            Verdicts::Messages => self.raise(Status::Unsolved),
            _ => self.verdict(line, "invalid"),
        }
    }

    /// [`invalid`](Self::invalid), with the option that would settle an ambiguity.
    pub fn malformed(&mut self, error: &ReadError) {
        let remedy = match error.kind() {
            ErrorKind::AmbiguousSize => "; say which with --size 16 or --size 4",
            ErrorKind::AmbiguousSymbols => "; say which with --symbols 1-G or --symbols 0-F",
            ErrorKind::AmbiguousMarks => "; if they are marks, use --input-format pencilmarks",
            ErrorKind::AmbiguousField => "; --input-format line takes the first",
            ErrorKind::AmbiguousShape => {
                "; say which with --boxes, --regions, --diagonal or --windoku"
            }
            ErrorKind::MissingRegions => "; give them with --regions",
            _ => "",
        };
        self.invalid(error.line(), format_args!("{}{remedy}", error.cause()));
    }

    /// Answers the record at `line` with a `word` such as `none`, and makes the status 1.
    pub fn verdict(&mut self, line: u64, word: &str) {
        match self.verdicts {
            Verdicts::Words => {
                self.page.text.extend_from_slice(word.as_bytes());
                self.page.text.push(b'\n');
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
        if self.page.text.len() >= self.mark {
            self.spill();
        }
    }

    #[cold]
    fn spill(&mut self) {
        if self.page.text.len() < SPILL {
            self.flush_if_due();
        } else {
            self.flush();
        }
        self.mark = self.page.text.len() + PIECE;
    }

    /// Waits until the earlier batches are printed, then prints what there is so far.
    pub fn flush(&mut self) {
        drop(self.turns.wait_until(|queue| queue.turn == self.ticket));
        self.page.print();
    }

    /// Prints what there is so far, if the earlier batches are printed already.
    pub fn flush_if_due(&mut self) {
        if self.turns.wait_until(|_| true).turn == self.ticket {
            self.page.print();
        }
    }

    /// [`flush_if_due`](Self::flush_if_due), if it has been a while. Call it between slow answers.
    pub fn flush_if_stale(&mut self) {
        if self.flushed.elapsed() > PATIENCE {
            self.flush_if_due();
            self.flushed = Instant::now();
        }
    }

    /// Reports that the input cannot be read, and makes the status 2.
    pub fn unreadable(&mut self, cause: impl Display) {
        self.page.messages += &output::message_line(format_args!("{}: {cause}", self.source));
        self.raise(Status::Error);
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn begin(&mut self, ticket: u64, source: Arc<str>) {
        (self.ticket, self.source, self.flushed) = (ticket, source, Instant::now());
        self.mark = PIECE;
    }

    /// Ends the batch: prints it and those that waited for it, or leaves it to an earlier one.
    pub fn end(&mut self) {
        let ticket = self.ticket;
        let mut queue = self
            .turns
            .wait_until(|queue| queue.turn == ticket || queue.weight < BACKLOG);
        if queue.turn != ticket {
            let page = mem::replace(&mut self.page, queue.spare.pop().unwrap_or_default());
            queue.weight += page.weight();
            queue.finished.insert(ticket, page);
            return;
        }
        for next in ticket + 1.. {
            drop(queue);
            self.page.print();
            queue = self.turns.wait_until(|_| true);
            let Some(page) = queue.finished.remove(&next) else {
                queue.turn = next;
                break;
            };
            queue.weight -= page.weight();
            queue.spare.push(mem::replace(&mut self.page, page));
        }
        self.turns.advanced.notify_all();
    }

    /// Prints everything up to here, then ends the program without waiting for later batches.
    pub fn abort(&mut self, failure: Failure) -> ! {
        self.flush();
        output::exit(failure)
    }
}
