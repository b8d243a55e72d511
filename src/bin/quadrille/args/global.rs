//! The options that every command takes. They hold for the whole process.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::io::{file, watchdog};

static THREADS: OnceLock<u16> = OnceLock::new();

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct GlobalArgs {
    /// Write the output to this file; an existing one is left whole if the command fails
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Work on this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,

    /// Stop after this long, with exit status 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl GlobalArgs {
    pub fn apply(self) -> Result<()> {
        THREADS.get_or_init(|| self.threads.unwrap_or(0));
        if let Some(timeout) = self.timeout {
            watchdog::start(timeout);
        }
        match self.output {
            Some(path) if !["-", "/dev/stdout"].map(Path::new).contains(&&*path) => {
                file::open(&path).with_context(|| format!("cannot write {}", path.display()))
            }
            _ => Ok(()),
        }
    }
}

/// The number of threads, 1 or more.
pub fn threads() -> usize {
    quadrille::usable_threads(THREADS.get().map_or(0, |&threads| threads.into()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.ok_or("expected a number of seconds, such as 10 or 0.5")
}
