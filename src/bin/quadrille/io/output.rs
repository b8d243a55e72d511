//! Standard output and standard error. Everything is printed here, in whole lines.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use clap::builder::styling::Style;
use indicatif::ProgressBar;

use super::interrupt;
use crate::status::{Failure, Status};

/// The progress bar on show, if any. Whoever holds the lock may print.
static SCREEN: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn screen() -> MutexGuard<'static, Option<ProgressBar>> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a person reads standard output, and so wants grids rather than lines.
pub fn is_terminal() -> bool {
    static TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *TERMINAL
}

/// `text` in `style`, if it is bound for a terminal. [`print`] takes the style out again where
/// the terminal or `NO_COLOR` refuses it.
pub fn paint(style: Style, text: impl Display) -> String {
    let style = if is_terminal() { style } else { Style::new() };
    format!("{style}{text}{style:#}")
}

/// Writes whole `lines` to standard output at once. Gather many, as each call is a system call.
pub fn print(lines: impl AsRef<[u8]>) -> Result<(), Failure> {
    print_bytes(lines.as_ref()).map_err(Failure::Output)
}

fn print_bytes(bytes: &[u8]) -> io::Result<()> {
    let write = || {
        if is_terminal() {
            anstream::stdout().write_all(bytes)?;
        } else {
            io::stdout().write_all(bytes)?;
        }
        io::stdout().flush()
    };
    interrupt::before_writing(bytes.len());
    let screen = screen();
    match &*screen {
        Some(bar) if is_terminal() => bar.suspend(write),
        Some(_) => write(),
        None => interrupt::deferred(write),
    }
}

/// Writes a `document` that may be too large to hold, a piece at a time as it is formatted.
pub fn print_streamed(document: impl Display) -> Result<(), Failure> {
    struct Pieces;
    impl Write for Pieces {
        fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
            print_bytes(piece).map(|()| piece.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut pieces = BufWriter::with_capacity(1 << 16, Pieces);
    write!(pieces, "{document}")
        .and_then(|()| pieces.flush())
        .map_err(Failure::Output)
}

/// Writes `message` to standard error, after the name of the program.
pub fn warn(message: impl Display) {
    print_messages(&message_line(message));
}

/// The line that [`warn`] prints. Input quoted in `message` cannot send commands to the terminal.
pub fn message_line(message: impl Display) -> String {
    let message = message.to_string();
    let message = message.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    format!("quadrille: {message}\n")
}

/// Writes whole `lines` to standard error.
pub fn print_messages(lines: &str) {
    // With standard error gone, there is nowhere left to complain.
    let write = || drop(io::stderr().write_all(lines.as_bytes()));
    match &*screen() {
        Some(bar) => bar.suspend(write),
        None => interrupt::deferred(write),
    }
}

/// Ends the program from any thread, between two lines of output. A closed pipe is no error:
/// its reader has seen enough.
pub fn exit(failure: Failure) -> ! {
    let mut screen = screen();
    if let Some(bar) = screen.take() {
        bar.finish_and_clear();
    }
    let status = match &failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
        Failure::Stopped(_) => Status::Stopped,
        Failure::Usage(_) | Failure::Output(_) => Status::Error,
    };
    if status != Status::Success {
        drop(io::stderr().write_all(message_line(failure).as_bytes()));
    }
    std::process::exit(status as i32)
}
