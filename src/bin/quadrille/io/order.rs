//! Prints the output of batches in the order of the input, whichever thread finishes first.
//!
//! The batch whose turn it is prints for itself. One that ends early leaves its output behind, for
//! the batch before it to print.
//!
//! Rayon with bounded channels needs a thread that only prints. On two cores that took a tenth
//! more processor time to solve easy puzzles, in page faults and switches between threads.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::output;

/// The bytes of output that may be left behind before a batch waits for its turn instead.
const BACKLOG: usize = 1 << 23;

/// Whole lines for standard output and standard error.
#[derive(Default)]
pub struct Lines {
    pub text: Vec<u8>,
    pub messages: String,
}

impl Lines {
    /// Prints them and leaves none.
    pub fn print(&mut self) {
        if !self.messages.is_empty() {
            output::print_messages(&self.messages);
        }
        if let Err(failure) = output::print(&self.text) {
            output::exit(failure);
        }
        self.text.clear();
        self.messages.clear();
    }

    /// Their memory, with something for a place in the backlog.
    fn bytes(&self) -> usize {
        self.text.capacity() + self.messages.capacity() + 128
    }
}

/// Whose turn it is to print. Batches are numbered from 0.
#[derive(Default)]
pub struct Order {
    state: Mutex<State>,
    advanced: Condvar,
}

#[derive(Default)]
struct State {
    turn: u64,
    backlog: BTreeMap<u64, Lines>,
    backlog_bytes: usize,
}

impl Order {
    pub fn is_turn(&self, batch: u64) -> bool {
        self.wait_until(|_| true).turn == batch
    }

    pub fn wait_for_turn(&self, batch: u64) {
        drop(self.wait_until(|state| state.turn == batch));
    }

    /// Ends `batch` with its last `lines`. In its turn, prints them and the backlog that follows.
    pub fn finish(&self, batch: u64, lines: Lines) {
        let mut state =
            self.wait_until(|state| state.turn == batch || state.backlog_bytes < BACKLOG);
        state.backlog_bytes += lines.bytes();
        state.backlog.insert(batch, lines);
        if state.turn != batch {
            return;
        }
        let mut next = batch;
        while let Some(mut lines) = state.backlog.remove(&next) {
            state.backlog_bytes -= lines.bytes();
            drop(state);
            lines.print();
            state = self.wait_until(|_| true);
            next += 1;
        }
        state.turn = next;
        self.advanced.notify_all();
    }

    fn wait_until(&self, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let state = self.advanced.wait_while(state, |state| !ready(state));
        state.unwrap_or_else(PoisonError::into_inner)
    }
}
