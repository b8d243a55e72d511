//! Ctrl-C ends the program at once, except in the middle of a write or under a progress bar.
//! There it waits until the lines are whole and the bar is gone. It waits a second at most.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;
use std::{fs, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// The signal that is waiting, or 0.
static WAITING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn install() {
    for signal in [SIGINT, SIGTERM] {
        // Where the system refuses, the signal keeps its usual effect.
        let _ = flag::register_conditional_default(signal, Arc::clone(&AT_ONCE))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&WAITING), signal as usize))
            .and_then(|_| flag::register(signal, Arc::clone(&AT_ONCE)));
    }
}

/// Makes signals wait until [`resume`]. The caller holds the screen, so calls do not overlap.
pub fn defer() {
    AT_ONCE.store(false, SeqCst);
}

/// Notes that `bytes` more are about to be written. Once they could fill a pipe, starts a thread
/// that keeps a signal from waiting for ever on a reader that has stopped reading.
pub fn before_writing(bytes: usize) {
    const PIPE: usize = 1 << 16;
    const PATIENCE: Duration = Duration::from_millis(500);
    static WRITTEN: AtomicUsize = AtomicUsize::new(0);
    static STARTED: Once = Once::new();
    if WRITTEN.fetch_add(bytes, SeqCst).saturating_add(bytes) < PIPE / 2 {
        return;
    }
    STARTED.call_once(|| {
        if fs::metadata("/dev/stdout").is_ok_and(|output| output.is_file()) {
            return;
        }
        let _ = thread::Builder::new().spawn(|| {
            while !is_waiting() {
                thread::sleep(PATIENCE);
            }
            thread::sleep(PATIENCE);
            resume();
        });
    });
}

pub fn is_waiting() -> bool {
    WAITING.load(SeqCst) != 0
}

/// Dies of the signal that has been waiting, if there is one.
pub fn resume() {
    AT_ONCE.store(true, SeqCst);
    if is_waiting() {
        let _ = low_level::emulate_default_handler(WAITING.load(SeqCst) as i32);
    }
}

pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    defer();
    let result = work();
    resume();
    result
}
