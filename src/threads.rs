//! Runs work on the number of threads that the caller asked for.
//!
//! The pools are rayon's. Its parallel iterators are slow to compile and not needed, so the
//! dependency is `rayon-core` alone.

use alloc::vec::Vec;

use crate::memory::has_room;

/// More threads than any machine has cores would only exhaust its memory.
const MOST: usize = 1024;

/// The address space that a thread may take: its stack, and the heap that glibc reserves for it.
const BYTES_PER_THREAD: usize = 80 << 20;

/// The number of threads meant by `asked`, where 0 is one for each core, or for each thread of the
/// rayon pool that the caller is in.
///
/// Under a cap on memory it may be fewer, since a thread that starts with no memory left aborts the
/// program.
#[must_use]
pub fn resolve(asked: usize) -> usize {
    let mut threads = match asked {
        _ if !cfg!(feature = "threads") => 1,
        #[cfg(feature = "threads")]
        0 if rayon_core::current_thread_index().is_some() => rayon_core::current_num_threads(),
        #[cfg(feature = "threads")]
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        _ => asked.min(MOST),
    };
    while threads > 2 && !has_room(threads.saturating_mul(BYTES_PER_THREAD)) {
        threads = threads.div_ceil(2);
    }
    threads
}

/// Calls `work` on each of `jobs`, on up to `threads` threads, and keeps their order. The number of
/// threads comes from [`resolve`].
///
/// One thread means the caller's own, which also does the work if the system refuses more. A caller
/// that is in a rayon pool shares the work within that pool, and no thread is started.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(crate) fn map<J: Send, R: Send>(
    threads: usize,
    jobs: Vec<J>,
    work: impl Fn(J) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    if threads > 1 && jobs.len() > 1 {
        use std::sync::{Mutex, PoisonError};

        // Each task takes jobs from one queue, and puts each result in its place.
        let mut results: Vec<_> = jobs.iter().map(|_| None).collect();
        let tasks = threads.min(jobs.len());
        let queue = Mutex::new(jobs.into_iter().zip(&mut results));
        let claim = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        run(tasks, threads, &|| {
            while let Some((job, result)) = claim() {
                *result = Some(work(job));
            }
        });
        drop(queue);
        return results.into_iter().flatten().collect();
    }
    jobs.into_iter().map(work).collect()
}

/// Runs `tasks` copies of `task` at once, in a pool of at most `threads`. It is not generic, so that all
/// callers share one copy of rayon's code.
#[cfg(feature = "threads")]
fn run(tasks: usize, threads: usize, task: &(dyn Fn() + Sync)) {
    let share = || {
        rayon_core::scope(|scope| {
            (1..tasks).for_each(|_| scope.spawn(|_| task()));
            task();
        });
    };
    if rayon_core::current_thread_index().is_some() {
        share();
    } else if let Some(pool) = pool(tasks..=threads) {
        pool.install(share);
    } else {
        task();
    }
}

/// A pool whose size is in `threads`. The latest is kept, since callers tend to ask for it again.
#[cfg(feature = "threads")]
fn pool(
    threads: core::ops::RangeInclusive<usize>,
) -> Option<alloc::sync::Arc<rayon_core::ThreadPool>> {
    use alloc::sync::Arc;
    use std::sync::Mutex;

    static LATEST: Mutex<Option<Arc<rayon_core::ThreadPool>>> = Mutex::new(None);
    let mut latest = LATEST.lock().ok()?;
    if let Some(pool) = &*latest
        && threads.contains(&pool.current_num_threads())
        // A pool in use by one long search must not hold up another.
        && Arc::strong_count(pool) == 1
    {
        return Some(Arc::clone(pool));
    }
    let pool = rayon_core::ThreadPoolBuilder::new()
        .num_threads(*threads.start())
        .build();
    Some(Arc::clone(latest.insert(Arc::new(pool.ok()?))))
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use super::*;

    #[test]
    fn a_caller_in_a_pool_keeps_to_that_pool() {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build();
        let pool = pool.unwrap();
        let job = |nth| (nth, pool.current_thread_index().is_some(), resolve(0));
        pool.scope(|scope| {
            for _ in 0..50 {
                scope.spawn(|_| {
                    let done = map(2, (0..9).collect(), job);
                    assert!(done.into_iter().eq((0..9).map(|nth| (nth, true, 3))));
                });
            }
        });
    }
}
