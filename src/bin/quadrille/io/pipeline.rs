//! Hands the input to a command, batch by batch, on as many threads as there is work for.
//!
//! Every thread does the whole job: it takes the next batch, answers it, and prints. Only taking
//! and printing exclude other threads, and while one thread does either, the rest are solving.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use quadrille::Limits;
use quadrille::sudoku::Record;
use quadrille::sudoku::read::{Batch, ReadError};

use crate::args::SearchArgs;
use crate::io::answers::{Answers, Turns, Verdicts};
use crate::io::input::{InputArgs, Stream};
use crate::io::progress::{self, Reading};
use crate::status::{Failure, Outcome, Status};

/// The most records in a batch.
const MOST: usize = 4096;
/// Fewer plain grids than this are not worth another thread.
const FEWEST: usize = 128;
/// Below this many, a batch of plain grids leaves vector lanes idle for much of its time.
const ENOUGH: usize = 1024;
/// Records of unknown cost are dealt out in batches that take about this long.
const PACE: Duration = Duration::from_millis(10);

pub struct Pipeline<'a> {
    input: &'a InputArgs,
    threads: usize,
    limits: Limits,
    verdicts: Verdicts,
}

impl<'a> Pipeline<'a> {
    /// A pipeline on one thread, with no time limit.
    pub fn new(input: &'a InputArgs) -> Self {
        Self {
            input,
            threads: 1,
            limits: Limits::new(),
            verdicts: Verdicts::Words,
        }
    }

    /// Takes the threads and the time limit from the command line.
    pub fn search(self, search: &SearchArgs) -> Self {
        let limits = search.limits();
        Self { limits, ..self }.threads(search.threads())
    }

    /// Answers up to `threads` batches at once.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Gives verdicts as JSON objects, if `json` is set.
    pub fn json(self, json: bool) -> Self {
        let verdicts = if json {
            Verdicts::Json
        } else {
            Verdicts::Words
        };
        Self { verdicts, ..self }
    }

    /// Keeps verdicts off standard output, where a drawing is to go.
    pub fn drawing(self) -> Self {
        let verdicts = Verdicts::Messages;
        Self { verdicts, ..self }
    }

    /// Calls `answer` on each record that is well formed, though its givens may clash; the others
    /// are answered `invalid`. Each thread gets its own state from `start`.
    ///
    /// A failure ends the program, once the answers before it are printed.
    pub fn each_record<S>(
        &self,
        start: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Record, &mut Answers) -> Result<(), Failure> + Sync,
    ) -> Outcome {
        self.run(false, start, |state, batch, answers| {
            for record in &batch.records {
                self.limits.check()?;
                match record {
                    Ok(record) => answer(state, record, answers)?,
                    Err(error) => answers.malformed(error),
                }
                answers.flush_if_stale();
            }
            Ok(())
        })
    }

    /// Calls `answer` on whole batches, whose plain grids come in thousands. It must answer the
    /// grids and then the records, bad ones too.
    pub fn each_batch<S>(
        &self,
        start: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Batch, &mut Answers) -> Result<(), Failure> + Sync,
    ) -> Outcome {
        self.run(true, start, answer)
    }

    fn run<S>(
        &self,
        plain: bool,
        start: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Batch, &mut Answers) -> Result<(), Failure> + Sync,
    ) -> Outcome {
        self.input.shape.layout()?;
        keep_freed_memory();
        let run = Run {
            pipeline: self,
            dealer: Mutex::new(Dealer {
                stream: Stream::new(self.input),
                plain,
                threads: self.threads,
                expected: (self.threads > 1)
                    .then(|| self.input.length())
                    .flatten()
                    .map(|bytes| bytes / 82),
                undealt: VecDeque::new(),
                tickets: 0,
                workers: 1,
            }),
            turns: Turns::default(),
            tally: Tally::default(),
        };
        let work = || thread::scope(|scope| run.work(scope, &start, &answer));
        if self.input.is_typed() {
            work();
        } else {
            progress::watch(|| run.tally.reading(self.input.length()), work);
        }
        let statuses = [
            Status::Success,
            Status::Unsolved,
            Status::Error,
            Status::Stopped,
        ];
        Ok(statuses[usize::from(run.tally.status.into_inner())])
    }
}

/// Has glibc keep the memory that each batch frees, where it would give it back to the system and
/// fault it in again for the next. It raises its thresholds to the largest block yet freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

/// What the threads share.
struct Run<'a> {
    pipeline: &'a Pipeline<'a>,
    dealer: Mutex<Dealer<'a>>,
    turns: Turns,
    tally: Tally,
}

impl Run<'_> {
    fn work<'scope, S>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        start: &'scope (impl Fn() -> S + Sync),
        answer: &'scope (impl Fn(&mut S, &Batch, &mut Answers) -> Result<(), Failure> + Sync),
    ) {
        let _guard = AbortOnPanic;
        let (mut state, mut batch) = (start(), Batch::default());
        let mut answers = Answers::new(&self.turns, self.pipeline.verdicts);
        let mut share = 1;
        loop {
            let mut dealer = self.dealer.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(dealt) = dealer.deal(&mut batch, share, &self.tally) else {
                break;
            };
            answers.begin(dealer.tickets, dealer.stream.name.clone());
            dealer.tickets += 1;
            let more =
                dealer.tickets > 1 || !dealer.undealt.is_empty() || batch.grids.len() >= FEWEST;
            let hire = more && dealer.workers < dealer.threads;
            dealer.workers += usize::from(hire);
            drop(dealer);
            if hire {
                // If the system has no thread to spare, those at work do the rest.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || self.work(scope, start, answer));
            }

            let began = Instant::now();
            let fatal = batch
                .records
                .pop_if(|last| last.as_ref().is_err_and(ReadError::is_fatal));
            let in_time = self.pipeline.limits.check().map_err(Failure::from);
            if let Err(failure) = in_time.and_then(|()| answer(&mut state, &batch, &mut answers)) {
                answers.abort(failure);
            }
            match (dealt, fatal) {
                (Err(error), _) => answers.unreadable(error),
                (_, Some(Err(error))) => answers.unreadable(error),
                _ => {}
            }
            share = if began.elapsed() < PACE {
                (2 * batch.records.len()).clamp(share, MOST)
            } else {
                share.div_ceil(4)
            };
            answers.end();
            let answered = batch.len();
            self.tally.answered.fetch_add(answered as u64, Relaxed);
        }
        self.tally.status.fetch_max(answers.status() as u8, Relaxed);
    }
}

/// Keeps a bug on one thread from leaving the others waiting for its turn for ever.
struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            std::process::abort();
        }
    }
}

/// Cuts the input into batches.
struct Dealer<'a> {
    stream: Stream<'a>,
    /// Whether the command takes plain grids as they are.
    plain: bool,
    threads: usize,
    /// How many plain lines the inputs would hold, if that is known and there are threads to share them.
    expected: Option<u64>,
    undealt: VecDeque<Result<Record, ReadError>>,
    tickets: u64,
    workers: usize,
}

impl Dealer<'_> {
    /// The records to read next: fewer towards the end, so that the threads finish together.
    fn most(&self, read: u64) -> usize {
        let Some(expected) = self.expected else {
            return MOST;
        };
        let share = |records: u64| records.div_ceil(self.threads as u64).min(MOST as u64) as usize;
        let least = share(expected).clamp(FEWEST, ENOUGH);
        share(expected.saturating_sub(read) / 2).max(least)
    }

    /// Fills `batch` with any plain grids and up to `share` other records.
    fn deal(&mut self, batch: &mut Batch, share: usize, tally: &Tally) -> Option<io::Result<()>> {
        batch.clear();
        if self.undealt.is_empty() {
            let most = self.most(tally.read.load(Relaxed));
            if let Err(error) = self.stream.read_batch(batch, most)? {
                return Some(Err(error));
            }

            tally.read.fetch_add(batch.len() as u64, Relaxed);
            tally.bytes.store(self.stream.bytes_read(), Relaxed);
            if !self.plain {
                for (grid, line) in batch.grids.drain(..).zip(batch.lines.drain(..)) {
                    let mut record = Record::from(grid);
                    record.line = line;
                    self.undealt.push_back(Ok(record));
                }
            }
            self.undealt.extend(batch.records.drain(..));
        }
        let share = share.min(self.undealt.len());
        batch.records.extend(self.undealt.drain(..share));
        Some(Ok(()))
    }
}

#[derive(Default)]
struct Tally {
    bytes: AtomicU64,
    read: AtomicU64,
    answered: AtomicU64,
    status: AtomicU8,
}

impl Tally {
    fn reading(&self, length: Option<u64>) -> Reading {
        let [bytes, read, answered] =
            [&self.bytes, &self.read, &self.answered].map(|n| n.load(Relaxed));
        let fraction = |length| answered as f64 / read as f64 * bytes as f64 / length as f64;
        Reading {
            fraction: length.filter(|_| answered > 0).map(fraction),
            label: format!("{answered} puzzles"),
        }
    }
}
