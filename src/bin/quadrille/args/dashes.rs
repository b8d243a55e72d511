//! Keeps a puzzle whose first blank is `-` from being taken for an option.

use std::ffi::OsString;
use std::path::Path;

/// The options whose values may look like such a puzzle.
const TAKE_ANY_TEXT: [&str; 4] = ["--title", "--regions", "--output", "-o"];

/// Puts a space before each such puzzle among `arguments`, or `./` if it names a file. The values of
/// options, and all that follows `--`, stay as they are.
pub fn escape_puzzles(arguments: &mut [OsString]) {
    let mut rest = arguments.iter_mut().skip(1);
    while let Some(argument) = rest.next().filter(|argument| *argument != "--") {
        let text = argument.to_str().unwrap_or_default();
        // A puzzle has 16 cells or more, and no small letter but `x`, which is a blank.
        let has_name = text.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
        if TAKE_ANY_TEXT.contains(&text) {
            rest.next();
        } else if text.starts_with('-') && text.len() >= 16 && !has_name {
            let prefix = if Path::new(text).exists() { "./" } else { " " };
            *argument = format!("{prefix}{text}").into();
        }
    }
}
