//! The output and standard error. Everything is printed here, in whole lines.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::{fs, process};

use clap::builder::styling::Style;
use indicatif::ProgressBar;

use super::status::Status;
use super::{file, watchdog};

/// The bytes that a [`Buffer`] gathers for one write.
const BUFFER: usize = 1 << 15;

/// The progress bar on show, if any. Whoever holds the lock may print.
pub(super) static SCREEN: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Whoever holds this lock is next to get the screen, so a signal cannot be kept waiting.
pub(super) static NEXT: Mutex<()> = Mutex::new(());

pub(super) fn screen() -> MutexGuard<'static, Option<ProgressBar>> {
    drop(NEXT.lock());
    SCREEN.lock().unwrap()
}

/// Whether a person reads the output, and so wants grids rather than lines.
pub fn is_terminal() -> bool {
    static TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *TERMINAL && !file::is_open()
}

/// `text` in `style`, if it is bound for a terminal. [`print`] takes the style out again where
/// the terminal or `NO_COLOR` refuses it.
pub fn paint(style: Style, text: impl Display) -> String {
    let style = if is_terminal() { style } else { Style::new() };
    format!("{style}{text}{style:#}")
}

/// Writes whole `lines` to the output at once, or else ends the program. Gather many, as each call
/// is a system call.
pub fn print(lines: impl AsRef<[u8]>) {
    let written = match &*screen() {
        Some(bar) if is_terminal() => bar.suspend(|| write(lines.as_ref())),
        _ => write(lines.as_ref()),
    };
    written.unwrap_or_else(|error| fail(&error));
}

fn write(mut bytes: &[u8]) -> io::Result<()> {
    // A pipe takes a write of up to 4,096 bytes whole or not at all. With a time limit, writes are
    // kept that short, so that giving up on a stalled reader cuts no line. Long ones are faster.
    static LONGEST: LazyLock<usize> = LazyLock::new(|| {
        let is_file =
            || !file::is_open() && fs::metadata("/dev/stdout").is_ok_and(|it| it.is_file());
        let may_give_up = watchdog::is_started() && !is_file();
        if may_give_up { 4096 } else { 1 << 20 }
    });
    while !bytes.is_empty() {
        let mut piece = bytes;
        if let Some(most) = bytes.get(..*LONGEST) {
            let last = most.iter().rposition(|&byte| byte == b'\n');
            piece = last.map_or(most, |last| &most[..=last]);
        }
        file::write(piece).unwrap_or_else(|| match is_terminal() {
            true => anstream::stdout().write_all(piece),
            false => io::stdout().write_all(piece),
        })?;
        watchdog::note_output();
        bytes = &bytes[piece.len()..];
    }
    io::stdout().flush()
}

/// Gathers text, and prints it when it has many whole lines and when it is dropped.
#[derive(Default)]
pub struct Buffer(String);

impl Buffer {
    pub fn flush(&mut self) {
        print(&self.0);
        self.0.clear();
    }
}

impl fmt::Write for Buffer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text;
        if self.0.len() >= BUFFER && text.ends_with('\n') {
            self.flush();
        }
        Ok(())
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.flush();
    }
}

/// Writes `message` to standard error, after the name of the program.
pub fn warn(message: impl Display) {
    print_messages(&message_line(message));
}

/// Ends a command that has printed what it could with this `status`, and says why.
pub fn give_up(status: Status, message: impl Display) -> anyhow::Result<()> {
    warn(message);
    status.raise();
    Ok(())
}

/// The line that [`warn`] prints. Input quoted in `message` cannot send commands to the terminal.
pub fn message_line(message: impl Display) -> String {
    let is_unsafe = |c: char| c.is_control() && c != '\n';
    format!("quadrille: {message}\n").replace(is_unsafe, "\u{fffd}")
}

/// `value` as a line of JSON.
pub fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

/// Writes whole `lines` to standard error.
pub fn print_messages(lines: &str) {
    // With standard error gone, there is nowhere left to complain.
    let write = || drop(io::stderr().write_all(lines.as_bytes()));
    match &*screen() {
        Some(bar) if !lines.is_empty() => bar.suspend(write),
        _ => write(),
    }
}

/// Ends the program because the output cannot be written. A closed pipe is no error: its reader has
/// seen enough.
pub fn fail(error: &io::Error) -> ! {
    if error.kind() == io::ErrorKind::BrokenPipe {
        exit(Status::Success, None);
    }
    let message = format!("cannot write the output: {error}");
    exit(Status::Error, Some(message))
}

/// Ends the program from any thread, between two lines of output.
pub fn exit(mut status: Status, message: Option<String>) -> ! {
    // The lock is kept to the end, so that no other thread prints after this.
    let mut screen = screen();
    *screen = None;
    let remark = file::close(status).unwrap_or_else(|error| {
        status = Status::Error;
        Some(format!("cannot write the output: {error:#}"))
    });
    let messages = String::from_iter(message.into_iter().chain(remark).map(message_line));
    drop(io::stderr().write_all(messages.as_bytes()));
    process::exit(status as i32)
}
