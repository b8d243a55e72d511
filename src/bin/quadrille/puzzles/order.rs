//! Prints the output of batches in the order of the input, whichever thread finishes first.
//!
//! Batches are numbered from 0. The one whose turn it is prints for itself. One that ends early
//! leaves its output behind, for the batch before it to print.
//!
//! Rayon with bounded channels needs a thread that only prints. On two cores that took a tenth
//! more processor time to solve easy puzzles, in page faults and switches between threads.

use std::collections::BTreeMap;
use std::sync::{Condvar, LazyLock, Mutex};

use crate::io::output;

/// The bytes of output that may be left behind before a batch waits for its turn instead.
const BACKLOG: usize = 1 << 23;

static QUEUE: LazyLock<Mutex<Queue>> = LazyLock::new(Mutex::default);
static ADVANCED: Condvar = Condvar::new();

#[derive(Default)]
struct Queue {
    turn: u64,
    backlog: BTreeMap<u64, Lines>,
    bytes: usize,
}

/// Whole lines for the output and for standard error.
#[derive(Default)]
pub struct Lines {
    pub text: Vec<u8>,
    pub messages: String,
}

impl Lines {
    /// Prints them and leaves none.
    pub fn print(&mut self) {
        output::print_messages(&self.messages);
        output::print(&self.text);
        self.text.clear();
        self.messages.clear();
    }

    /// Their memory, with something for a place in the backlog.
    fn bytes(&self) -> usize {
        self.text.capacity() + self.messages.capacity() + 128
    }
}

pub fn is_turn(batch: u64) -> bool {
    QUEUE.lock().unwrap().turn == batch
}

pub fn wait_for_turn(batch: u64) {
    drop(ADVANCED.wait_while(QUEUE.lock().unwrap(), |queue| queue.turn != batch));
}

/// Ends `batch` with its last `lines`. In its turn, prints them and the backlog that follows.
pub fn finish(batch: u64, lines: Lines) {
    let is_full = |queue: &mut Queue| queue.turn != batch && queue.bytes >= BACKLOG;
    let mut queue = ADVANCED.wait_while(QUEUE.lock().unwrap(), is_full).unwrap();
    queue.bytes += lines.bytes();
    queue.backlog.insert(batch, lines);
    // The turn moves on only after the printing, so meanwhile no other thread finds lines to print.
    while let turn = queue.turn
        && let Some(mut lines) = queue.backlog.remove(&turn)
    {
        queue.bytes -= lines.bytes();
        drop(queue);
        lines.print();
        queue = QUEUE.lock().unwrap();
        queue.turn += 1;
        ADVANCED.notify_all();
    }
}
