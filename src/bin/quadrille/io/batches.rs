//! Cuts the input into batches of a size that keeps every thread busy.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use quadrille::sudoku::Record;
use quadrille::sudoku::read::{Batch, ReadError};

use super::input::{InputArgs, Inputs};
use super::progress::Report;

/// The most records in a batch.
const MOST: usize = 4096;
/// Fewer plain grids than this are not worth another thread.
const FEWEST: usize = 128;
/// Below this many, a batch of plain grids leaves vector lanes idle for much of its time.
const ENOUGH: usize = 1024;
/// Records of unknown cost go in batches that take about this long.
const PACE: Duration = Duration::from_millis(10);

/// A batch, and where it came from.
pub struct Job {
    pub batch: Batch,
    /// Its place in the input, from 0.
    pub number: u64,
    /// What messages call its input.
    pub source: Arc<str>,
    /// Why that input cannot be read past this batch.
    pub error: Option<String>,
    /// Whether there is as yet no sign of enough work for a second thread.
    pub is_small: bool,
}

/// How far the threads have come. It sizes the batches and feeds the progress bar.
#[derive(Default)]
pub struct Counters {
    bytes_read: AtomicU64,
    read: AtomicU64,
    answered: AtomicU64,
    /// How many records other than plain grids take about [`PACE`]; 0 until some are timed.
    paced: AtomicUsize,
}

impl Counters {
    /// Notes that answering `batch` took `time`.
    pub fn record(&self, batch: &Batch, time: Duration) {
        self.answered.fetch_add(batch.len() as u64, Relaxed);
        if time < PACE {
            self.paced.fetch_max(2 * batch.records.len(), Relaxed);
        } else {
            self.paced.store(batch.records.len() / 4, Relaxed);
        }
    }

    /// For inputs of `length` bytes in all.
    pub fn report(&self, length: Option<u64>) -> Report {
        let [bytes, read, answered] =
            [&self.bytes_read, &self.read, &self.answered].map(|n| n.load(Relaxed));
        let fraction = |length| answered as f64 / read as f64 * bytes as f64 / length as f64;
        Report {
            fraction: length.filter(|_| answered > 0).map(fraction),
            label: format!("{answered} puzzles"),
        }
    }
}

/// The form in which a command takes plain classic grids.
#[derive(Clone, Copy, PartialEq)]
pub enum PlainGrids {
    InBulk,
    AsRecords,
}

pub struct Jobs<'a> {
    inputs: Inputs<'a>,
    plain: PlainGrids,
    threads: u64,
    counters: &'a Counters,
    /// How many plain lines the inputs would hold, if that is known and threads are to share them.
    expected: Option<u64>,
    /// Records that are read and not yet in a batch.
    pending: VecDeque<Result<Record, ReadError>>,
    made: u64,
}

impl<'a> Jobs<'a> {
    pub fn new(
        input: &'a InputArgs,
        plain: PlainGrids,
        threads: usize,
        counters: &'a Counters,
    ) -> Self {
        let length = (threads > 1).then(|| input.length()).flatten();
        Self {
            inputs: Inputs::new(input),
            plain,
            threads: threads as u64,
            counters,
            expected: length.map(|bytes| bytes / 82),
            pending: VecDeque::new(),
            made: 0,
        }
    }

    /// The records to read next: fewer towards the end, so that the threads finish together.
    fn most(&self) -> usize {
        let Some(expected) = self.expected else {
            return MOST;
        };
        let share = |records: u64| records.div_ceil(self.threads).min(MOST as u64) as usize;
        let left = expected.saturating_sub(self.counters.read.load(Relaxed));
        share(left / 2).max(share(expected).clamp(FEWEST, ENOUGH))
    }

    /// Reads on: grids in bulk into `batch`, and the rest into `pending`. `None` at the end.
    fn read(&mut self, batch: &mut Batch) -> Option<io::Result<()>> {
        let outcome = self.inputs.read_batch(batch, self.most())?;
        let Counters {
            read, bytes_read, ..
        } = self.counters;
        read.fetch_add(batch.len() as u64, Relaxed);
        bytes_read.store(self.inputs.bytes_read(), Relaxed);
        if self.plain == PlainGrids::AsRecords {
            for (grid, line) in batch.grids.drain(..).zip(batch.lines.drain(..)) {
                let mut record = Record::from(grid);
                record.line = line;
                self.pending.push_back(Ok(record));
            }
        }
        self.pending.extend(batch.records.drain(..));
        Some(outcome)
    }
}

impl Iterator for Jobs<'_> {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        let (mut batch, mut error) = (Batch::default(), None);
        if self.pending.is_empty() {
            error = self.read(&mut batch)?.err().map(|error| error.to_string());
        }
        let paced = self.counters.paced.load(Relaxed).max(1);
        let records = self.pending.drain(..paced.min(self.pending.len()));
        batch.records.extend(records);
        let is_fatal = |last: &mut Result<_, _>| last.as_ref().is_err_and(ReadError::is_fatal);
        if let Some(Err(fatal)) = batch.records.pop_if(is_fatal) {
            error = Some(format!(
                "line {}: {}",
                fatal.line(),
                super::input::advice(&fatal)
            ));
        }
        let number = self.made;
        self.made += 1;
        Some(Job {
            number,
            is_small: number == 0 && self.pending.is_empty() && batch.grids.len() < FEWEST,
            batch,
            source: self.inputs.name.clone(),
            error,
        })
    }
}
