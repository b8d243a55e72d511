//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use quadrille::{Limits, Progress};

use super::output;

/// Work that ends sooner than this never shows a bar.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const LENGTH: u64 = 10_000;

/// How far the work has come.
pub struct Report {
    /// The share that is done, if the whole is known.
    pub fraction: Option<f64>,
    pub label: String,
}

/// A search in progress, which the bar shows in place of all else once it has run for long.
struct RunningSearch {
    began: Instant,
    label: String,
    gauge: Progress,
}

/// The searches in progress, the oldest first.
static SEARCHES: Mutex<Vec<Arc<RunningSearch>>> = Mutex::new(Vec::new());
/// Whether a thread is there to draw the bar.
static WATCHED: AtomicBool = AtomicBool::new(false);

fn searches() -> MutexGuard<'static, Vec<Arc<RunningSearch>>> {
    SEARCHES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_wanted() -> bool {
    static TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    *TERMINAL
}

/// Runs one long search under the bar. `search` gets `limits` with the bar's gauge attached.
pub fn gauge<T>(label: &str, limits: &Limits, search: impl FnOnce(&Limits) -> T) -> T {
    if !is_wanted() {
        return search(limits);
    }
    let this = Arc::new(RunningSearch {
        began: Instant::now(),
        label: label.into(),
        gauge: Progress::new(),
    });
    searches().push(Arc::clone(&this));
    let result = watch(
        || this.report(),
        || search(&limits.clone().progress(&this.gauge)),
    );
    searches().retain(|other| !Arc::ptr_eq(other, &this));
    result
}

impl RunningSearch {
    fn report(&self) -> Report {
        Report {
            fraction: Some(self.gauge.fraction()).filter(|&fraction| fraction > 0.0),
            label: self.label.clone(),
        }
    }
}

/// Runs `work` under a bar that shows what `read` returns, unless it is under one already.
pub fn watch<T>(read: impl Fn() -> Report + Sync, work: impl FnOnce() -> T) -> T {
    if !is_wanted() || WATCHED.swap(true, SeqCst) {
        return work();
    }
    let result = thread::scope(|scope| {
        let (_working, done) = mpsc::channel();
        let read = &read;
        // If the system has no thread to spare, the work goes on without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || show(read, &done));
        work()
    });
    WATCHED.store(false, SeqCst);
    result
}

fn show(read: impl Fn() -> Report, done: &Receiver<()>) {
    let goes_on = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on(DELAY) {
        return;
    }
    let bar = ProgressBar::new(LENGTH).with_elapsed(DELAY);
    *output::screen() = Some(bar.clone());
    loop {
        let long = searches()
            .first()
            .filter(|search| search.began.elapsed() >= DELAY)
            .cloned();
        let (Report { fraction, label }, spent) = match long {
            Some(search) => (search.report(), search.began.elapsed()),
            None => (read(), bar.elapsed()),
        };
        let template = match fraction {
            Some(_) => "{msg} [{wide_bar}] {percent}% {elapsed}, {prefix} left",
            None => "{spinner} {msg} {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_position((fraction.unwrap_or(0.0).min(1.0) * LENGTH as f64) as u64);
        let left = fraction.map(|done| spent.as_secs_f64() * (1.0 / done - 1.0));
        // The bar's own estimate assumes that it was there from the start.
        let left = Duration::from_secs(u64::from(left.unwrap_or(0.0) as u32));
        bar.set_prefix(format!("{:#}", HumanDuration(left)));
        bar.set_message(label);
        if !goes_on(TICK) {
            break;
        }
    }
    let mut screen = output::screen();
    *screen = None;
    bar.finish_and_clear();
}
