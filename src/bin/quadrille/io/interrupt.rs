//! Lets SIGINT and SIGTERM wait until the lines being written are whole and the progress bar is
//! gone.
//!
//! No handler is installed. The signals are blocked, and one thread waits for them and raises them
//! again at a good moment. So each keeps the effect that it had when the program started: one that
//! is ignored, as in a background job or after `trap '' INT`, stays ignored.

use std::thread;
use std::time::Duration;

use nix::sys::signal::{SigSet, Signal, raise};

use super::output::{NEXT, SCREEN};

/// Call it before any other thread starts, so that they all inherit the blocking.
pub fn install() {
    let signals = Signal::SIGINT | Signal::SIGTERM;
    let watcher = thread::Builder::new().stack_size(1 << 17);
    // Where the system refuses, the signals take effect at once.
    if signals.thread_block().is_ok() && watcher.spawn(move || watch(signals)).is_err() {
        let _ = signals.thread_unblock();
    }
}

fn watch(signals: SigSet) {
    while let Ok(signal) = signals.wait() {
        // A write that is under way gets a second to finish.
        let _next = NEXT.lock();
        let pause = |_: &_| thread::sleep(Duration::from_millis(10));
        let mut screen = (0..100).find_map(|_| SCREEN.try_lock().inspect_err(pause).ok());
        drop(screen.as_mut().and_then(|bar| bar.take()));
        let _ = signals.thread_unblock().and_then(|()| raise(signal));
        let _ = signals.thread_block();
    }
}
