//! The exit status.

use std::sync::Mutex;

/// Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// Some puzzle was invalid or lacked the solution asked for.
    Unsolved = 1,
    /// Wrong usage, unreadable input or unwritable output.
    Error = 2,
    /// A time or step limit ended the work early.
    Stopped = 3,
}

static GREATEST: Mutex<Status> = Mutex::new(Status::Success);

impl Status {
    /// Makes the exit status at least this, and returns what it then is.
    pub fn raise(self) -> Self {
        let mut greatest = GREATEST.lock().unwrap();
        *greatest = self.max(*greatest);
        *greatest
    }
}
