//! Standard output, standard error and the exit status.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Stdout, Write};
use std::process;

/// Writes up to this size reach a pipe whole, so an interrupt cannot cut a line.
const ATOMIC: usize = 4096;

/// The exit status, which is otherwise 0. Of several, the greatest counts.
pub enum Status {
    /// Some sudoku was invalid or had no solution.
    Unsolved = 1,
    /// Wrong usage, unreadable input or unwritable output.
    Error = 2,
    /// Some sudoku had too many solutions to print.
    Stopped = 3,
}

/// `writeln!` prints to it, and ends the program if that fails.
pub struct Console {
    stdout: BufWriter<Stdout>,
    /// The file and line that errors are about, ready to stand before a message.
    pub place: String,
    pub status: u8,
}

impl Console {
    pub fn new() -> Self {
        Self {
            stdout: BufWriter::with_capacity(ATOMIC, io::stdout()),
            place: String::new(),
            status: 0,
        }
    }

    pub fn write_fmt(&mut self, lines: fmt::Arguments) {
        // The buffer is emptied only between two writes, so it must get the lines in one.
        (self.stdout.write_all(fmt::format(lines).as_bytes())).unwrap_or_else(fail);
    }

    pub fn flush(&mut self) {
        self.stdout.flush().unwrap_or_else(fail);
    }

    /// Reports what is wrong, and makes the exit status at least `status`.
    pub fn error(&mut self, status: Status, message: impl Display) {
        self.flush();
        self.raise(status);
        complain(format_args!("{}{message}", self.place));
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status as u8);
    }
}

/// Ends the program. A closed pipe is no error: its reader has seen enough.
fn fail(error: io::Error) {
    if error.kind() == io::ErrorKind::BrokenPipe {
        process::exit(0);
    }
    complain(format_args!("cannot write the output: {error}"));
    process::exit(Status::Error as i32)
}

pub fn complain(message: impl Display) {
    let message = message.to_string().replace(char::is_control, "\u{fffd}");
    // With standard error gone, there is nowhere left to complain.
    drop(io::stderr().write_all(format!("sudokut: {message}\n").as_bytes()));
}
