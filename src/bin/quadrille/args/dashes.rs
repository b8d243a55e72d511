//! Keeps a puzzle whose first blank is `-` from being taken for an option.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::Command;

/// Puts a space before each such puzzle among `arguments`, or `./` if it names a file. The values of
/// options, and all that follows `--`, stay as they are.
pub fn escape_puzzles(arguments: &mut [OsString], program: impl FnOnce() -> Command) {
    // Building the whole command takes longer than solving a puzzle.
    if !arguments.iter().any(|argument| is_dashed_puzzle(argument)) {
        return;
    }
    let mut program = program();
    program.build();
    let Some(command) = arguments
        .get(1)
        .and_then(|name| program.find_subcommand(name))
    else {
        return;
    };
    let takes_value = |argument: &OsStr| {
        let name = argument.to_str().and_then(|text| text.strip_prefix("--"));
        let mut options = command.get_opts();
        name.is_some() && options.any(|option| option.get_long() == name)
    };
    let mut rest = arguments.iter_mut().skip(2);
    while let Some(argument) = rest.next().filter(|argument| *argument != "--") {
        if takes_value(argument) {
            rest.next();
        } else if is_dashed_puzzle(argument) {
            let prefix = if Path::new(argument).exists() {
                "./"
            } else {
                " "
            };
            *argument = format!("{prefix}{}", argument.display()).into();
        }
    }
}

/// A puzzle has 16 cells or more, and no small letter but `x`, which is a blank. An option has a name.
fn is_dashed_puzzle(argument: &OsStr) -> bool {
    argument.to_str().is_some_and(|text| {
        let has_name = text.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
        text.starts_with('-') && text.len() >= 16 && !has_name
    })
}
