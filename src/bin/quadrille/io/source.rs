//! Opens the files that a command reads, where `-` stands for standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::{file, output};

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".into(),
        _ => path.display().to_string(),
    }
}

/// The path by which the system knows the input at `path`.
pub fn system_path(path: &Path) -> &Path {
    match path.to_str() {
        Some("-") => Path::new("/dev/stdin"),
        _ => path,
    }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    file::note_input(system_path(path));
    if path != Path::new("-") {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        output::warn(format!(
            "waiting for input; type it and end with {end}, or name a file"
        ));
    }
    // A terminal can be read on after its end. The chain makes the first end final.
    Ok(Box::new(io::stdin().chain(io::empty())))
}
