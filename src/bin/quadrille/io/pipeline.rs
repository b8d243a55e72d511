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
use super::progress;
use crate::args::SearchArgs;
use crate::status::{Failure, Outcome, Status};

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
        let jobs = Jobs::new(self.input, plain, self.threads, &counters);
        let work_through = || share(jobs, self.threads, start, work);
        Ok(if self.input.is_typed() {
            work_through()
        } else {
            progress::watch(|| counters.report(self.input.length()), work_through)
        })
    }
}

/// Does `jobs` on up to `threads` threads, this one among them, and returns the highest status.
///
/// They are not rayon's: those that wait for input or for their turn would be lost to the pool, in
/// which a long count does its work.
fn share<S>(
    jobs: Jobs,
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
