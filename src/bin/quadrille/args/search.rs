//! `--threads` and `--timeout`.

use std::sync::OnceLock;
use std::time::Duration;

use quadrille::Limits;

use crate::io::watchdog;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

#[derive(clap::Args)]
pub struct TimeoutArgs {
    /// Stop after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[arg(skip)]
    limits: OnceLock<Limits>,
}

impl SearchArgs {
    /// The number of threads, 1 or more.
    pub fn threads(&self) -> usize {
        quadrille::usable_threads(self.threads.unwrap_or(0).into())
    }

    /// See [`TimeoutArgs::limits`].
    pub fn limits(&self) -> Limits {
        self.timeout.limits()
    }
}

impl TimeoutArgs {
    /// The deadline, counted from the first call. The [`watchdog`] ends the program shortly after
    /// it, even if the command is waiting for input or for its reader.
    pub fn limits(&self) -> Limits {
        let start = || {
            let Some(timeout) = self.timeout else {
                return Limits::new();
            };
            watchdog::start(timeout);
            Limits::new().timeout(timeout)
        };
        self.limits.get_or_init(start).clone()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.ok_or("expected a number of seconds, such as 10 or 0.5")
}
