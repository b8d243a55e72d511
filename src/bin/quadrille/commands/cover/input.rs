//! Opens a file or standard input, and reads a problem from it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use quadrille::cover::dlx;

use super::Named;
use crate::io::output;
use crate::status::Failure;

/// The most dropped options that get a warning each.
const WARNINGS: usize = 10;

/// The name of `path` in messages, and its text.
pub fn open(path: &Path) -> Result<(String, impl Read), Failure> {
    let (name, input): (_, Box<dyn Read>) = if path == Path::new("-") {
        ("standard input".into(), Box::new(io::stdin().lock()))
    } else {
        let name = path.display().to_string();
        let file =
            File::open(path).map_err(|error| Failure::usage(format_args!("{name}: {error}")))?;
        (name, Box::new(file))
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok((
        name,
        decoder.utf8_passthru(true).strip_bom(true).build(input),
    ))
}

pub fn read(path: &Path) -> Result<Named, Failure> {
    let (name, input) = open(path)?;
    let document =
        dlx::read(input).map_err(|error| Failure::usage(format_args!("{name}: {error}")))?;
    for line in document.dropped.iter().take(WARNINGS) {
        output::warn(format_args!(
            "{name}: line {line}: the option has no primary item, and is dropped"
        ));
    }
    if let more @ 1.. = document.dropped.len().saturating_sub(WARNINGS) {
        output::warn(format_args!("{name}: and {more} more"));
    }
    Ok(document.problem)
}
