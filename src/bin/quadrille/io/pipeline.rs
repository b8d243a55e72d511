//! Hands the input to a command, batch by batch, and prints its answers in order.
//!
//! Every thread does the whole job: it takes the next batch, answers it, and prints. Only taking
//! and printing exclude other threads, and while one thread does either, the rest are solving.

use std::sync::Mutex;
use std::time::Instant;
use std::{iter, thread};

use quadrille::Limits;
use quadrille::sudoku::Record;
use quadrille::sudoku::read::Batch;

use super::answers::{Answers, Verdicts};
use super::batches::{Counters, Job, Jobs, PlainGrids};
use super::input::InputArgs;
use super::order::Order;
use super::{drawing, progress, watchdog};
use crate::args::SearchArgs;
use crate::status::{Failure, Outcome, Status};

pub struct Pipeline<'a> {
    input: &'a InputArgs,
    threads: usize,
    limits: Limits,
    verdicts: Verdicts,
    is_for_drawing: bool,
}

impl<'a> Pipeline<'a> {
    /// A pipeline on one thread, with no time limit.
    pub fn new(input: &'a InputArgs) -> Self {
        Self {
            input,
            threads: 1,
            limits: Limits::new(),
            verdicts: Verdicts::Words,
            is_for_drawing: false,
        }
    }

    /// Takes the threads and the time limit from the command line.
    pub fn search(self, search: &SearchArgs) -> Self {
        let threads = search.threads();
        Self { threads, ..self }.limits(search.limits())
    }

    /// Stops between two batches or records once `limits` are reached.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Suits a command that fills an SVG or a PDF, which takes its puzzles in order and has no
    /// place for verdicts.
    pub fn for_drawing(self) -> Self {
        Self {
            threads: 1,
            verdicts: Verdicts::Messages,
            is_for_drawing: true,
            ..self
        }
    }

    /// Sets how to say that a record has no proper answer.
    pub fn verdicts(self, verdicts: Verdicts) -> Self {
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
        self.run(PlainGrids::AsRecords, start, |state, batch, answers| {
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
        self.run(PlainGrids::InBulk, start, answer)
    }

    fn run<S>(
        &self,
        plain: PlainGrids,
        start: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Batch, &mut Answers) -> Result<(), Failure> + Sync,
    ) -> Outcome {
        self.input.shape.layout()?;
        keep_freed_memory();
        let (counters, order) = (Counters::default(), Order::default());
        let work = |state: &mut S, job: Job| {
            let mut answers = Answers::new(&order, job.number, job.source, self.verdicts);
            let began = Instant::now();
            let in_time = self.limits.check().map_err(Failure::from);
            let outcome = in_time.and_then(|()| answer(state, &job.batch, &mut answers));
            counters.record(&job.batch, began.elapsed());
            if let (Ok(()), Some(error)) = (&outcome, job.error) {
                answers.unreadable(error);
            }
            answers.finish(outcome)
        };
        let mut jobs = Jobs::new(self.input, plain, self.threads, &counters).fuse();
        let jobs = self.check_titles(&mut jobs)?.into_iter().chain(jobs);
        let work_through = || share(jobs, self.threads, start, work);
        Ok(if self.input.is_typed() {
            work_through()
        } else {
            progress::watch(|| counters.report(self.input.length()), work_through)
        })
    }

    /// Reads ahead as many `jobs` as a drawing can hold, so that a title which it cannot show is
    /// refused before any work is done. Input that may be slow to come is not waited for if a person
    /// is typing it, or if a time limit could pass meanwhile.
    fn check_titles(&self, jobs: &mut impl Iterator<Item = Job>) -> Result<Vec<Job>, Failure> {
        let can_wait = || !self.input.is_typed() && !watchdog::is_started();
        let (mut ahead, mut records) = (Vec::new(), 0);
        if self.is_for_drawing && (can_wait() || self.input.length().is_some()) {
            while records < drawing::MOST_PUZZLES
                && let Some(job) = jobs.next()
            {
                job.batch
                    .records
                    .iter()
                    .flatten()
                    .try_for_each(drawing::check_record)?;
                records += job.batch.len() as u64;
                ahead.push(job);
            }
        }
        Ok(ahead)
    }
}

/// Does `jobs` on up to `threads` threads, this one among them, and returns the highest status.
///
/// They are not rayon's: those that wait for input or for their turn would be lost to the pool, in
/// which a long count does its work.
fn share<S>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, Job) -> Status + Sync,
) -> Status {
    let mut jobs = jobs.peekable();
    let first = jobs.next_if(|job| job.is_small);
    let status = first.map(|job| work(&mut start(), job));
    if jobs.peek().is_none() {
        return status.unwrap_or_default();
    }
    let jobs = Mutex::new(jobs);
    let worker = || {
        let (_guard, mut state) = (AbortOnPanic, start());
        let jobs = iter::from_fn(|| jobs.lock().ok()?.next());
        jobs.map(|job| work(&mut state, job)).max()
    };
    thread::scope(|scope| {
        // If the system has no thread to spare, those at work do the rest.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = status.max(worker());
        let statuses = others.into_iter().flat_map(|other| other.join());
        statuses.fold(own, Option::max).unwrap_or_default()
    })
}

/// Has glibc keep the memory that each batch frees, where it would give it back to the system and
/// fault it in again for the next. It raises its thresholds to the largest block yet freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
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
