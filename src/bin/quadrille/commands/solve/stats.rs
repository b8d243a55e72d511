//! What `solve --stats` reports.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use quadrille::sudoku::{AutoSolver, Backend, Solver};

/// The work of all the threads, and the time since they began.
pub struct Stats {
    began: Instant,
    backend: Backend,
    puzzles: AtomicU64,
    guesses: AtomicU64,
    cover_steps: AtomicU64,
}

impl Stats {
    pub fn new(backend: Backend) -> Self {
        Self {
            began: Instant::now(),
            backend,
            puzzles: 0.into(),
            guesses: 0.into(),
            cover_steps: 0.into(),
        }
    }

    /// Adds all that a thread's solvers have done, on so many `puzzles`.
    pub fn add(&self, puzzles: usize, kernels: &Solver, solver: &AutoSolver) {
        self.puzzles.fetch_add(puzzles as u64, Relaxed);
        let guesses = kernels.statistics().guesses + solver.guesses();
        self.guesses.fetch_add(guesses, Relaxed);
        self.cover_steps.fetch_add(solver.cover_steps(), Relaxed);
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [puzzles, guesses, steps] =
            [&self.puzzles, &self.guesses, &self.cover_steps].map(|n| n.load(Relaxed));
        let seconds = self.began.elapsed().as_secs_f64();
        let noun = if puzzles == 1 { "puzzle" } else { "puzzles" };
        write!(
            f,
            "{puzzles} {noun} in {seconds:.4} s, {:.1} puzzles a second, ",
            puzzles as f64 / seconds
        )?;
        write!(
            f,
            "{guesses} guesses ({:.2} a puzzle), ",
            guesses as f64 / puzzles.max(1) as f64
        )?;
        if steps > 0 {
            write!(f, "{steps} steps of exact cover, ")?;
        }
        write!(f, "backend {}", self.backend)
    }
}
