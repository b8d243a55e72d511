//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use quadrille::{Limits, Progress};

use super::{output, watchdog};

/// Work that ends sooner than this never shows a bar.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const LENGTH: u64 = 10_000;

/// A label, and the share of the work that is done, which is 0 or not finite if it is unknown.
type Report = (String, f64);

/// When some work began, and how to ask how far it has come.
type Task = (Instant, Box<dyn Fn() -> Report + Send + Sync>);

/// The work in progress, the oldest first.
static TASKS: Mutex<Vec<Weak<Task>>> = Mutex::new(Vec::new());
/// Whether a thread draws the bar. It is started for the first task.
static IS_SHOWN: LazyLock<bool> =
    LazyLock::new(|| io::stderr().is_terminal() && thread::Builder::new().spawn(show).is_ok());

/// Runs `work` under a bar that shows what `read` returns.
pub fn watch<T>(read: impl Fn() -> Report + Send + Sync + 'static, work: impl FnOnce() -> T) -> T {
    let task = IS_SHOWN.then(|| Arc::<Task>::new((Instant::now(), Box::new(read))));
    if let Some(task) = &task {
        TASKS.lock().unwrap().push(Arc::downgrade(task));
    }
    work()
}

/// Runs one `search` under the bar. It gets limits that hold the deadline and the bar's gauge.
pub fn gauge<T>(label: &'static str, search: impl FnOnce(Limits) -> T) -> T {
    let gauge = Progress::new();
    let limits = watchdog::limits().progress(&gauge);
    watch(move || (label.into(), gauge.fraction()), || search(limits))
}

fn show() {
    loop {
        thread::sleep(TICK);
        let mut tasks = TASKS.lock().unwrap();
        tasks.retain(|task| task.strong_count() > 0);
        // The first task may be a whole file. A long search within it is shown in its place.
        let mut oldest = tasks.iter().take(2).filter_map(Weak::upgrade);
        let task = oldest.rfind(|task| task.0.elapsed() >= DELAY);
        drop(tasks);
        match (task, &mut *output::screen()) {
            (Some(task), bar) => draw(bar.get_or_insert_with(|| ProgressBar::new(LENGTH)), &task),
            // A bar clears itself when it is dropped.
            (None, bar) => *bar = None,
        }
    }
}

fn draw(bar: &ProgressBar, (began, read): &Task) {
    let ((label, done), spent) = (read(), began.elapsed());
    // The bar's own times would assume that it was there from the start.
    let left = Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 / done - 1.0));
    let spent = HumanDuration(spent);
    let template = match left.map(HumanDuration) {
        Ok(left) => format!("{label} [{{wide_bar}}] {{percent}}% {spent:#}, {left:#} left"),
        Err(_) => format!("{{spinner}} {label} {spent:#}"),
    };
    let style = ProgressStyle::with_template(&template).expect("no label has a brace");
    bar.set_style(style.progress_chars("=> "));
    bar.set_position((done.min(1.0) * LENGTH as f64) as u64);
}
