//! The kernel for many grids: a puzzle in each lane, where a lane is one bit wide.
//!
//! A *plane* is a vector with a bit for each puzzle, and there is one for each of the 729
//! candidates. The rules are then plain logic between planes, with no shift, shuffle or branch, and
//! an AVX-512 instruction works on 512 puzzles.
//!
//! ```text
//!                     lane  0 1 2 3 4 5 ... 511
//!   plane "1 in r1c1"       1 0 0 1 1 0      0
//!   plane "1 in r1c2"       0 0 1 1 0 0      1
//!   ...
//!   plane "9 in r9c9"       1 1 0 0 0 1      1
//!                               ^ the candidates of one puzzle
//! ```
//!
//! Guessing and backtracking copy one puzzle, whose bits are scattered over all the planes. So the
//! kernel alternates between planes and a transposed form, in which a puzzle is twelve words:
//!
//! ```text
//!   rows: 12 words a lane  --transpose-->  planes: rounds until few lanes are lively,
//!   guess, pop or load     <--transpose--          then a cell to guess at in each
//! ```

mod guess;
mod jobs;
mod packed;
mod plane;
mod rows;
mod rules;
mod stacks;
mod tasks;

use alloc::vec::Vec;

use fearless_simd::prelude::*;

pub(crate) use self::jobs::Jobs;
use self::rows::Rows;
use self::tasks::Tasks;
use super::backend::on_backend;
use super::single::Search;

/// A grid with this many solutions has enough untried guesses to keep every lane busy.
pub(crate) const MANY_SOLUTIONS: u64 = 2048;
/// The single kernel finishes this many lanes sooner, unless many solutions may remain.
const FEW_LANES: usize = 48;
/// Rounds pause for guessing once at most this percentage of the busy lanes are *lively*: the
/// last round solved several of their cells.
const STRAGGLERS: usize = 35;

/// Does all of `jobs`, and leaves to the single kernel, `search`, what it does faster. Returns
/// the number of solutions of each.
pub(crate) fn run(mut jobs: Jobs<'_>, search: &mut Search) -> Vec<u64> {
    if jobs.would_fill_lanes() && !search.is_on_links {
        on_backend!(search.machine, |simd| run_lanes(simd, &mut jobs, search));
    }
    jobs.finish_rest(search);
    jobs.counts()
}

/// Compiles `$work` as a function of its own, with its own registers and stack frame, and still
/// with the backend's instructions.
macro_rules! phase {
    ($simd:ident, $work:expr) => {
        outlined(|| on_backend!($simd => $work))
    };
}

#[inline(never)]
fn outlined<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Compiled once, for both directions.
fn transpose<S: Simd>(simd: S, rows: &mut Rows<S>) {
    phase!(simd, rows.transpose());
}

/// The main loop.
#[cfg_attr(optimized, inline(always))]
fn run_lanes<S: Simd>(simd: S, jobs: &mut Jobs<'_>, search: &mut Search) {
    let mut tasks = phase!(simd, Tasks::new(simd));
    loop {
        search.statistics.guesses += phase!(simd, tasks.advance(simd, jobs));
        let busy = tasks.busy();
        if busy == 0 || busy <= FEW_LANES && jobs.limit <= MANY_SOLUTIONS {
            return tasks.hand_over(jobs, search);
        }
        if search.is_stopped() {
            return;
        }
        let planes = &mut *tasks.planes;
        transpose(simd, &mut planes.candidates);
        let (found, rounds) = phase!(simd, planes.propagate(simd, busy * STRAGGLERS / 100));
        let choice = phase!(simd, planes.choose(simd));
        planes.candidates.report(found, &choice);
        transpose(simd, &mut planes.candidates);
        search.statistics.rounds += rounds * busy as u64;
    }
}
