//! The inputs of a command: puzzle strings, files and standard input.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use quadrille::sudoku::read::{PuzzleFormat, Reader};
use quadrille::sudoku::{Alphabet, Shape};

use crate::args::{ShapeArgs, one_of};
use crate::io::source;

const FORMATS: &[(&str, PuzzleFormat)] = &[
    ("line", PuzzleFormat::Line),
    ("grid", PuzzleFormat::Grid),
    ("pencilmarks", PuzzleFormat::Pencilmarks),
    ("csv", PuzzleFormat::Csv),
    ("json", PuzzleFormat::Json),
    ("xml", PuzzleFormat::Xml),
];

#[derive(clap::Args)]
pub struct InputArgs {
    /// Puzzle strings or files; - or nothing reads standard input
    #[arg(value_name = "INPUT", default_value = "-", hide_default_value = true)]
    pub inputs: Vec<PathBuf>,

    /// Read the input as this, rather than going by its content
    #[arg(long, value_name = "FORMAT", value_parser = one_of(FORMATS), help_heading = "Input")]
    input_format: Option<PuzzleFormat>,

    /// The symbols of the input, where its content leaves doubt: 1-G, 0-F or A-P
    #[arg(long, value_name = "SET", value_parser = symbols, help_heading = "Input")]
    symbols: Option<Alphabet>,

    /// Read the givens and the shape alone, and drop any rules, pencil marks and prose
    #[arg(long, help_heading = "Input")]
    ignore_rules: bool,

    #[command(flatten)]
    pub shape: ShapeArgs,
}

fn symbols(range: &str) -> Result<Alphabet, &'static str> {
    match &*range.to_uppercase() {
        "1-9" | "1-G" => Ok(Alphabet::FromOne),
        "0-8" | "0-F" => Ok(Alphabet::FromZero),
        "A-I" | "A-P" | "A-Y" => Ok(Alphabet::Letters),
        _ => Err("expected 1-G, 0-F or A-P"),
    }
}

impl InputArgs {
    /// Whether someone is typing the puzzles.
    pub fn is_typed(&self) -> bool {
        self.inputs.contains(&"-".into()) && io::stdin().is_terminal()
    }

    /// The bytes in all the inputs, if that can be known.
    pub fn length(&self) -> Option<u64> {
        let length = |input: &PathBuf| match fs::metadata(source::system_path(input)) {
            Ok(metadata) => metadata.is_file().then_some(metadata.len()),
            Err(_) => (input != Path::new("-")).then_some(input.as_os_str().len() as u64),
        };
        self.inputs.iter().map(length).sum()
    }

    /// A reader of `bytes`, with these settings and the `layout` that they name.
    pub fn reader<R: Read>(&self, bytes: R, layout: Option<Shape>) -> Reader<impl Read + use<R>> {
        let mut reader = Reader::new(self.shape.text.encoding.decode(bytes));
        reader = self.input_format.into_iter().fold(reader, Reader::format);
        reader = self.symbols.into_iter().fold(reader, Reader::alphabet);
        reader = (self.shape.size.map(usize::from).into_iter()).fold(reader, Reader::side);
        reader = layout.into_iter().fold(reader, Reader::shape);
        if self.ignore_rules {
            reader = reader.ignore_rules();
        }
        if self.shape.diagonal {
            reader = reader.diagonal();
        }
        if self.shape.windoku {
            reader = reader.windoku();
        }
        reader
    }
}

/// What messages call the `nth` input, and its bytes.
pub fn open(nth: usize, input: &Path) -> (String, io::Result<Box<dyn Read + Send>>) {
    let name = source::name(input);
    match source::open(input) {
        Err(_) if spells_puzzle(&name) && !input.exists() => {
            // An argument is UTF-8 whatever the files are, and a byte-order mark says so.
            let text = Cursor::new(format!("\u{feff}{name}"));
            (format!("input {nth}"), Ok(Box::new(text)))
        }
        bytes => (name, bytes),
    }
}

/// Whether `text`, which names no file, is more like a puzzle than like the name of one.
pub fn spells_puzzle(text: &str) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || ".-_*xX".contains(*c);
    let cells = text.chars().filter(is_cell).count();
    let extension = Path::new(text).extension().and_then(OsStr::to_str);
    let is_word = |end: &str| end.len() > 1 && end.bytes().all(|b| b.is_ascii_lowercase());
    let is_like_path = text.contains(['/', '\\']) || extension.is_some_and(is_word);
    let notations = ["~R", "%7ER", ".Anti", ".Shape~", ":k:", "N4Ig", "://"];
    text.contains(['\n', '[', '{'])
        || notations.iter().any(|mark| text.contains(mark))
        || cells >= 64
        || !is_like_path && (2 * cells > text.len() || text.len() >= 81)
}
