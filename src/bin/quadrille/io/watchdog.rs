//! The deadline of `--timeout`, and a thread that ends the program after it, whatever the program is
//! waiting for.
//!
//! A command normally notices the deadline by itself, prints what it has found and ends. It is left
//! alone for as long as its output moves. The watchdog steps in when nothing does: the command is
//! waiting for input, is in a calculation that checks no limit, or has a reader that is stalled.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use quadrille::{Limits, Stop};

use super::status::Status;
use super::{drawing, output};

const TICK: Duration = Duration::from_millis(100);
/// How long after the deadline a command may go on without printing.
const GRACE: Duration = Duration::from_millis(500);
/// How long after the deadline the reader may leave a write waiting.
const PATIENCE: Duration = Duration::from_secs(1);

static DEADLINE: OnceLock<Limits> = OnceLock::new();
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);
static IS_EXCUSED: AtomicBool = AtomicBool::new(false);

/// Sets the deadline `timeout` from now.
pub fn start(timeout: Duration) {
    DEADLINE.get_or_init(|| Limits::new().timeout(timeout));
    // If the system has no thread to spare, the searches still stop themselves.
    let _ = thread::Builder::new().spawn(move || watch(timeout));
}

/// Whether the program has a deadline.
pub fn is_started() -> bool {
    DEADLINE.get().is_some()
}

/// The limits for a search: the deadline, if there is one.
pub fn limits() -> Limits {
    DEADLINE.get().cloned().unwrap_or_default()
}

/// Notes that the reader has taken some output.
pub fn note_output() {
    HAS_PRINTED.store(true, Relaxed);
}

/// Lets `work` finish even after the deadline. It must be bounded, and must not read or print.
pub fn excuse<T>(work: impl FnOnce() -> T) -> T {
    IS_EXCUSED.store(true, Relaxed);
    let result = work();
    IS_EXCUSED.store(false, Relaxed);
    result
}

fn watch(timeout: Duration) {
    thread::sleep(timeout);
    let (mut idle, mut is_ending) = (Duration::ZERO, false);
    while idle < PATIENCE {
        thread::sleep(TICK);
        let moves = IS_EXCUSED.load(Relaxed) || HAS_PRINTED.swap(false, Relaxed);
        idle = if moves { Duration::ZERO } else { idle + TICK };
        if idle >= GRACE && !is_ending && output::SCREEN.try_lock().is_ok() {
            // An orderly end prints, so it may stall too, and this thread must stay free.
            let _ = thread::Builder::new().spawn(|| drawing::finish(Err(Stop::Deadline.into())));
            (idle, is_ending) = (Duration::ZERO, true);
        }
    }
    // Standard error may lead to the same stalled reader, so the message gets only a moment.
    let message = output::message_line(Stop::Deadline);
    let _ = thread::Builder::new().spawn(move || io::stderr().write_all(message.as_bytes()));
    thread::sleep(TICK);
    process::exit(Status::Stopped as i32)
}
