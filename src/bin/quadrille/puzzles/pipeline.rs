//! Hands the input to a command, batch by batch, and prints its answers in order.
//!
//! Every thread does the whole job: it takes the next batch, answers it, and prints. Only taking
//! and printing exclude other threads, and while one thread does either, the rest are solving.

use std::sync::Mutex;
use std::thread::{self, Scope};
use std::time::Instant;
use std::{hint, iter};

use anyhow::Result;
use quadrille::sudoku::read::Batch;

use super::answers::Answers;
use super::batches::{self, Grids, Job};
use super::input::InputArgs;
use crate::args::{self, Medium};
use crate::io::{drawing, progress, watchdog};

/// The most input to read ahead for a drawing. In memory, rules can take forty times as much.
const AHEAD_BYTES: u64 = 4 << 20;

/// Calls `answer` on each batch of the `input`. It must answer any plain `grids` in bulk, and then
/// call [`Answers::each_record`] for the rest.
///
/// An error ends the program, once the answers before it are printed.
pub fn each_batch(
    input: &InputArgs,
    medium: Medium,
    grids: Grids,
    answer: impl Fn(&Batch, &mut Answers) -> Result<()> + Sync,
) -> Result<()> {
    // This has glibc keep the memory that each batch frees, where it would give it back to the
    // system and fault it in again. It raises its thresholds to the largest block yet freed.
    drop(hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    // A drawing takes its puzzles in order.
    let (is_drawn, length) = (medium == Medium::Drawing, input.length());
    let threads = if is_drawn { 1 } else { args::threads() };
    let mut jobs = batches::jobs(input, threads, grids)?.fuse();

    // All that a drawing can hold is read ahead, so that a title which it cannot show is refused
    // before any work is done. That is not done if someone is typing, or if time could run out.
    let can_wait = length.is_some() || !input.is_typed() && !watchdog::is_started();
    let (mut ahead, mut room) = (Vec::new(), if is_drawn { drawing::MOST_PUZZLES } else { 0 });
    while can_wait
        && room > 0
        && batches::BYTES.position() < AHEAD_BYTES
        && let Some(job) = jobs.next()
    {
        if let (_, Ok(batch)) = &job {
            (batch.records.iter().flatten()).try_for_each(drawing::check_record)?;
            room = room.saturating_sub(batch.len() as u64);
        }
        ahead.push(job);
    }

    let jobs = Mutex::new((0..).zip(ahead.into_iter().chain(jobs)));
    let next = || jobs.lock().unwrap().next();
    let work = |(number, (source, batch)): Numbered| {
        let (began, mut answers) = (Instant::now(), Answers::new(number, source, medium));
        let batch = batch.inspect_err(|error| answers.unreadable(error));
        let batch = batch.unwrap_or_default();
        let in_time = watchdog::limits().check().map_err(Into::into);
        let outcome = in_time.and_then(|()| answer(&batch, &mut answers));
        batches::note_answered(&batch, began.elapsed());
        answers.finish(batch.len(), outcome);
    };
    let work_through = || thread::scope(|scope| share(scope, threads, &next, &work));
    match input.is_typed() {
        true => work_through(),
        false => progress::watch(move || batches::report(length), work_through),
    }
    Ok(())
}

/// A job, after its place in the input.
type Numbered = (u64, Job);

/// Does the `work` for each `next` job on up to so many `threads`, this one among them. Each starts
/// another when it gets its first job, so that a short input starts few.
///
/// They are not rayon's: those that wait for input or for their turn would be lost to the pool, in
/// which a long count does its work.
fn share<'s>(
    scope: &'s Scope<'s, '_>,
    threads: usize,
    next: &'s (dyn Fn() -> Option<Numbered> + Sync),
    work: &'s (dyn Fn(Numbered) + Sync),
) {
    let Some(first) = next() else { return };
    if threads > 1 {
        // If the system has no thread to spare, those at work do the rest.
        let _ = thread::Builder::new()
            .spawn_scoped(scope, move || share(scope, threads - 1, next, work));
    }
    iter::once(first).chain(iter::from_fn(next)).for_each(work);
}
