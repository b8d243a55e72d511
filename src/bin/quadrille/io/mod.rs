//! What the process has one of: its output, its progress bar, its deadline and its exit status.

pub mod drawing;
pub mod file;
pub mod fonts;
#[cfg(unix)]
pub mod interrupt;
pub mod output;
pub mod progress;
pub mod source;
pub mod status;
pub mod watchdog;

pub use drawing::finish;
