//! Standard output and standard error. Everything is printed here, in whole lines.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, LineWriter, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use clap::builder::styling::Style;
use indicatif::ProgressBar;

use super::{drawing, watchdog};
use crate::status::{Failure, Status};

/// The bytes to gather for one call of [`print`].
const BATCH: usize = 1 << 16;

/// The progress bar on show, if any. Whoever holds the lock may print.
static SCREEN: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Whoever holds this lock is next to get the screen, so a signal cannot be kept waiting.
static NEXT: Mutex<()> = Mutex::new(());

pub fn screen() -> MutexGuard<'static, Option<ProgressBar>> {
    drop(NEXT.lock());
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether some thread is in the middle of printing.
pub fn is_writing() -> bool {
    SCREEN.try_lock().is_err()
}

/// Does `act` with no write under way and no progress bar on show, or regardless after a second.
#[cfg(unix)]
pub fn between_writes(act: impl FnOnce()) {
    let _next = NEXT.lock();
    let screen = (0..100).find_map(|_| {
        let pause = |_: &_| std::thread::sleep(std::time::Duration::from_millis(10));
        SCREEN.try_lock().inspect_err(pause).ok()
    });
    match screen.as_deref() {
        Some(Some(bar)) => bar.suspend(act),
        _ => act(),
    }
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

fn print_bytes(mut bytes: &[u8]) -> io::Result<()> {
    let most = longest_write();
    let mut write = || {
        while !bytes.is_empty() {
            let piece;
            (piece, bytes) = split_lines(bytes, most);
            if is_terminal() {
                anstream::stdout().write_all(piece)?;
            } else {
                io::stdout().write_all(piece)?;
            }
            watchdog::note_output();
        }
        io::stdout().flush()
    };
    match &*screen() {
        Some(bar) if is_terminal() => bar.suspend(write),
        _ => write(),
    }
}

/// A pipe takes a write of up to 4,096 bytes whole or not at all. With a time limit, writes are kept
/// that short, so that giving up on a stalled reader cuts no line. Otherwise long ones are faster.
fn longest_write() -> usize {
    static IS_FILE: LazyLock<bool> =
        LazyLock::new(|| fs::metadata("/dev/stdout").is_ok_and(|output| output.is_file()));
    if watchdog::is_started() && !*IS_FILE {
        4096
    } else {
        1 << 20
    }
}

/// Splits off as many whole lines as fit in `most` bytes, or that much of a longer line.
fn split_lines(bytes: &[u8], most: usize) -> (&[u8], &[u8]) {
    if bytes.len() <= most {
        return (bytes, &[]);
    }
    let last = bytes[..most].iter().rposition(|&byte| byte == b'\n');
    bytes.split_at(last.map_or(most, |last| last + 1))
}

/// Prints the lines that `spell` appends for each of `items`, without holding them all at once.
pub fn print_each<T>(
    items: impl IntoIterator<Item = T>,
    mut spell: impl FnMut(T, &mut String),
) -> Result<(), Failure> {
    let mut lines = String::new();
    for item in items {
        spell(item, &mut lines);
        if lines.len() >= BATCH {
            print(&lines)?;
            lines.clear();
        }
    }
    print(lines)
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
    let mut pieces = LineWriter::new(BufWriter::with_capacity(BATCH, Pieces));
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
        None => write(),
    }
}

/// Ends the program from any thread, between two lines of output. At a limit, it first prints what
/// has been drawn. A closed pipe is no error: its reader has seen enough.
pub fn exit(failure: Failure) -> ! {
    // Both locks are kept to the end, so that no other thread goes on as if nothing were missing.
    let mut drawing = matches!(failure, Failure::Stopped(_)).then(drawing::lock);
    let unprinted = drawing.as_mut().and_then(|drawing| drawing.print().err());
    let failure = unprinted.unwrap_or(failure);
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
