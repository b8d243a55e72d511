//! Splitting text into lines, which end in LF, CR LF or CR.

#[cfg(feature = "formats")]
pub(crate) use stream::{LineError, Lines};

/// Where the first line of `text` ends, if it does.
fn first_end(text: &[u8]) -> Option<usize> {
    #[cfg(feature = "formats")]
    return memchr::memchr2(b'\n', b'\r', text);
    #[cfg(not(feature = "formats"))]
    text.iter().position(|byte| matches!(byte, b'\n' | b'\r'))
}

/// The lines of `text`, without their ends.
pub(crate) fn split(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        text.first()?;
        let (line, rest) = text.split_at(first_end(text).unwrap_or(text.len()));
        text = match rest {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
        };
        Some(line)
    })
}

/// The offset of the last byte of each line end in `text`.
pub(crate) fn ends(text: &[u8]) -> impl Iterator<Item = usize> {
    #[cfg(feature = "formats")]
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text);
    #[cfg(not(feature = "formats"))]
    let breaks = (0..text.len()).filter(|&at| matches!(text[at], b'\n' | b'\r'));
    breaks.filter(|&end| !text[end..].starts_with(b"\r\n"))
}

#[cfg(feature = "formats")]
mod stream {
    use alloc::vec::Vec;
    use std::io::{self, Read};

    use super::first_end;

    /// The bytes asked of the input at a time: all that a pipe holds.
    const WINDOW: usize = 1 << 16;

    /// The input failed on the line with this number.
    #[derive(Debug)]
    pub struct LineError(pub u64, pub io::Error);

    type Result<T> = core::result::Result<T, LineError>;

    /// A window on a stream, which counts the lines that have passed.
    pub struct Lines<R> {
        input: R,
        /// The unread text is `buffer[start..end]`.
        buffer: Vec<u8>,
        start: usize,
        end: usize,
        has_ended: bool,
        /// The last byte taken was CR, so an LF that follows ends no further line.
        after_cr: bool,
        /// The line on which the unread text begins, from 1.
        pub line: u64,
        /// The bytes of that line that have been taken.
        pub column: usize,
        /// About how many bytes have been taken in all.
        pub taken: u64,
    }

    impl<R: Read> Lines<R> {
        pub fn new(input: R) -> Self {
            Self {
                input,
                buffer: Vec::new(),
                start: 0,
                end: 0,
                has_ended: false,
                after_cr: false,
                line: 1,
                column: 0,
                taken: 0,
            }
        }

        pub fn unread(&self) -> &[u8] {
            &self.buffer[self.start..self.end]
        }

        /// Whether a line has arrived, or a good part of a long one.
        pub fn has_line(&self) -> bool {
            let unread = self.unread();
            self.has_ended || unread.len() >= WINDOW / 16 || first_end(unread).is_some()
        }

        /// The unread byte at `offset`, or `None` past the end of the input.
        #[inline]
        pub fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
            while self.start + offset >= self.end && !self.has_ended {
                self.fill()?;
            }
            Ok(self.unread().get(offset).copied())
        }

        /// The offset and value of the first byte from `start` on that is not in `gap`, looking
        /// no further than a window. The value is 0 past the end of the input.
        pub fn first_not_in(&mut self, start: usize, gap: &[u8]) -> Result<(usize, u8)> {
            let mut at = start;
            while at < start + WINDOW && self.byte(at)?.is_some_and(|byte| gap.contains(&byte)) {
                at += 1;
            }
            Ok((at, self.byte(at)?.unwrap_or(0)))
        }

        /// Passes over `bytes`, in which so many `lines` end.
        pub fn skip(&mut self, bytes: usize, lines: u64) {
            (self.start, self.line) = (self.start + bytes, self.line + lines);
            self.taken += bytes as u64;
            if bytes > 0 {
                self.after_cr = self.buffer[self.start - 1] == b'\r';
            }
            if self.after_cr && self.start < self.end {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_cr = false;
            }
        }

        /// Passes over `bytes`, and counts their lines.
        pub fn consume(&mut self, bytes: usize) {
            let last = super::ends(&self.unread()[..bytes]).zip(1..).last();
            self.column = last.map_or(self.column + bytes, |(end, _)| bytes - end - 1);
            self.skip(bytes, last.map_or(0, |(_, lines)| lines));
        }

        /// Takes the next line, without its end. Of one that has more than `longest` bytes, it
        /// takes a part that has more too, which the caller must refuse.
        pub fn take_line(&mut self, longest: usize) -> Result<Option<&[u8]>> {
            let mut length = 0;
            while length <= longest && !matches!(self.byte(length)?, None | Some(b'\n' | b'\r')) {
                let rest = &self.unread()[length..];
                length += first_end(rest).unwrap_or(rest.len());
            }
            let (start, has_end) = (self.start, length < self.unread().len());
            self.column = 0;
            self.skip(length + usize::from(has_end), has_end.into());
            Ok((has_end || length > 0).then(|| &self.buffer[start..][..length]))
        }

        /// Reads once from the input.
        pub fn fill(&mut self) -> Result<()> {
            let was_full = self.end == self.buffer.len();
            if self.start > 0 {
                self.buffer.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            // The window starts small, so that a short input touches few pages of memory.
            if was_full {
                let room = (4 * self.buffer.len()).clamp(WINDOW / 4, WINDOW);
                self.buffer.resize(self.end + room, 0);
            }
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(length) => (self.end, self.has_ended) = (self.end + length, length == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(LineError(self.line, error)),
            }
            // An LF may have arrived for a CR that was taken.
            self.skip(0, 0);
            Ok(())
        }
    }
}
