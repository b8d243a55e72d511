//! Ends the program after `--timeout`, whatever it is waiting for.
//!
//! A command normally notices the deadline by itself, prints what it has found and ends. It is left
//! alone for as long as its output moves. The watchdog steps in when nothing does: the command is
//! waiting for input, is in a calculation that checks no limit, or has a reader that is stalled.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use quadrille::Stop;

use super::output;
use crate::status::Status;

const TICK: Duration = Duration::from_millis(100);
/// How long after the deadline a command may go on without printing.
const GRACE: Duration = Duration::from_millis(500);
/// How long after the deadline the reader may leave a write waiting.
const PATIENCE: Duration = Duration::from_secs(1);

static IS_STARTED: AtomicBool = AtomicBool::new(false);
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);
static IS_EXCUSED: AtomicBool = AtomicBool::new(false);

/// Starts to watch once `timeout` has passed.
pub fn start(timeout: Duration) {
    IS_STARTED.store(true, Relaxed);
    // If the system has no thread to spare, the searches still stop themselves.
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(timeout);
        watch();
    });
}

/// Whether the program has a time limit.
pub fn is_started() -> bool {
    IS_STARTED.load(Relaxed)
}

/// Notes that the reader has taken some output.
pub fn note_output() {
    HAS_PRINTED.store(true, Relaxed);
}

/// Lets `work` finish even after the deadline. It must be bounded, and must not read or print.
pub fn excuse<T>(work: impl FnOnce() -> T) -> T {
    IS_EXCUSED.store(true, Relaxed);
    let result = work();
    note_output();
    IS_EXCUSED.store(false, Relaxed);
    result
}

fn watch() -> ! {
    let (mut idle, mut is_ending) = (Duration::ZERO, false);
    while idle < PATIENCE {
        thread::sleep(TICK);
        idle += TICK;
        if IS_EXCUSED.load(Relaxed) || HAS_PRINTED.swap(false, Relaxed) {
            idle = Duration::ZERO;
        }
        if idle >= GRACE && !is_ending && !output::is_writing() {
            // An orderly end prints, so it may stall too, and this thread must stay free.
            let _ = thread::Builder::new().spawn(|| output::exit(Stop::Deadline.into()));
            (idle, is_ending) = (Duration::ZERO, true);
        }
    }
    // Standard error may lead to the same stalled reader, so the message gets only a moment.
    let message = output::message_line(Stop::Deadline);
    let _ = thread::Builder::new().spawn(move || io::stderr().write_all(message.as_bytes()));
    thread::sleep(TICK);
    process::exit(Status::Stopped as i32)
}
