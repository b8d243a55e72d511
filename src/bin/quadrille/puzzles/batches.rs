//! Cuts the input into batches of a size that keeps every thread busy.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{iter, mem};

use anyhow::Result;
use either::Either;
use indicatif::ProgressBar;
use quadrille::sudoku::read::{Batch, Reader};
use quadrille::sudoku::{Grid, Record};

use super::input::{self, InputArgs};
use crate::io::source;

/// The most records in a batch.
const MOST: usize = 4096;
/// Fewer plain grids than this are not worth another thread.
const FEWEST: usize = 128;
/// Below this many, a batch of plain grids leaves vector lanes idle for much of its time.
const ENOUGH: usize = 1024;
/// Records of unknown cost go in batches that take about this long.
const PACE: Duration = Duration::from_millis(10);

/// This bar is never shown. It only counts the bytes that have been read.
pub static BYTES: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
static READ: AtomicUsize = AtomicUsize::new(0);
static ANSWERED: AtomicUsize = AtomicUsize::new(0);
/// How many records other than plain grids take about [`PACE`]; 0 until some are timed.
static PACED: AtomicUsize = AtomicUsize::new(0);

/// What messages call an input, and a batch from it or the reason why it cannot be opened.
pub type Job = (Arc<str>, io::Result<Batch>);

/// The form in which a command takes plain classic grids.
#[derive(Clone, Copy, PartialEq)]
pub enum Grids {
    /// By the thousand, for a command that takes microseconds over each.
    InBulk,
    /// Among the other records, which are dealt out by the time that they take.
    AsRecords,
}

/// The batches of all the `input`, for so many `threads`.
pub fn jobs(input: &InputArgs, threads: usize, grids: Grids) -> Result<impl Iterator<Item = Job>> {
    let layout = input.shape.layout()?;
    // Batches get smaller towards the end of the input, so that the threads finish together. That
    // end is guessed from the length of a plain line.
    let length = input.length().filter(|_| threads > 1);
    let all = length.map_or(usize::MAX, |bytes| bytes as usize / 82);
    let least = all.div_ceil(threads).clamp(FEWEST, ENOUGH);
    let most = move || (all.saturating_sub(READ.load(Relaxed)) / 2 / threads).clamp(least, MOST);
    Ok((1..).zip(&input.inputs).flat_map(move |(nth, path)| {
        let (name, bytes) = input::open(nth, path);
        let reader = bytes.map(|bytes| input.reader(BYTES.wrap_read(bytes), layout.clone()));
        let is_file = source::system_path(path).is_file();
        iter::repeat(name.into()).zip(match reader {
            Ok(reader) => Either::Left(batches(reader, most, is_file, grids).map(Ok)),
            Err(error) => Either::Right(iter::once(Err(error))),
        })
    }))
}

/// A batch holds what has arrived, so that a slow line is answered at once. If the input `is_file`,
/// it never keeps its reader waiting, and batches are filled up to the `most`.
fn batches(
    mut reader: Reader<impl Read>,
    most: impl Fn() -> usize,
    is_file: bool,
    grids: Grids,
) -> impl Iterator<Item = Batch> {
    let mut next = Batch::default();
    iter::from_fn(move || {
        if next.is_empty() {
            let most = most();
            let has_room = |it: &Batch| is_file && it.len() < most && it.records.is_empty();
            while reader.read_batch(&mut next, most) && has_room(&next) {}
            READ.fetch_add(next.len(), Relaxed);
            if grids == Grids::AsRecords {
                let grids = next.grids.drain(..).zip(next.lines.drain(..));
                (next.records).splice(..0, grids.map(|(grid, line)| Ok(record(grid, line))));
            }
        }
        let mut batch = mem::take(&mut next);
        let paced = PACED.load(Relaxed).max(1).min(batch.records.len());
        next.records = batch.records.split_off(paced);
        (!batch.is_empty()).then_some(batch)
    })
}

/// A plain `grid` as the record at `line`.
pub fn record(grid: Grid, line: u64) -> Record {
    let mut record = Record::from(grid);
    record.line = line;
    record
}

/// Notes that answering `batch` took `time`.
pub fn note_answered(batch: &Batch, time: Duration) {
    ANSWERED.fetch_add(batch.len(), Relaxed);
    if time < PACE {
        PACED.fetch_max(2 * batch.records.len(), Relaxed);
    } else {
        PACED.store(batch.records.len() / 4, Relaxed);
    }
}

/// The label and the share that is done, for the progress bar of inputs of `length` bytes in all.
pub fn report(length: Option<u64>) -> (String, f64) {
    let (answered, read) = (ANSWERED.load(Relaxed), READ.load(Relaxed));
    let share_read = length.map_or(0.0, |length| BYTES.position() as f64 / length as f64);
    let done = share_read * answered as f64 / read as f64;
    (format!("{answered} puzzles"), done)
}
