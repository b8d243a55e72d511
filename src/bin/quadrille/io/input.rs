//! The inputs of a command: puzzle strings, files and standard input, read one after another.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::{ValueEnum, ValueHint};
use quadrille::sudoku::Alphabet;
use quadrille::sudoku::read::{Batch, ErrorKind, PuzzleFormat, ReadError, Reader};

use crate::args::ShapeArgs;

#[derive(clap::Args)]
pub struct InputArgs {
    /// Puzzle strings or files; - or nothing reads standard input
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    inputs: Vec<OsString>,

    /// Read the input as this, rather than going by its content
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    input_format: Option<InputFormat>,

    /// The symbols of the input, where its content leaves doubt
    #[arg(long, value_name = "SET", ignore_case = true, help_heading = "Input")]
    symbols: Option<Symbols>,

    /// Read the givens and the shape alone, and drop any rules, pencil marks and prose
    #[arg(long, help_heading = "Input")]
    ignore_rules: bool,

    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputFormat {
    Line,
    Grid,
    Pencilmarks,
    Csv,
    Json,
    Xml,
}

#[derive(Clone, Copy, ValueEnum)]
enum Symbols {
    #[value(name = "1-G", alias = "1-9")]
    FromOne,
    #[value(name = "0-F", alias = "0-8")]
    FromZero,
    #[value(name = "A-P", aliases = ["A-I", "A-Y"])]
    Letters,
}

type AnyReader = Reader<Box<dyn Read + Send>>;

impl InputArgs {
    fn arguments(&self) -> impl Iterator<Item = &OsStr> {
        let implied = self.inputs.is_empty().then_some(OsStr::new("-"));
        self.inputs.iter().map(OsString::as_os_str).chain(implied)
    }

    /// Whether someone is typing the puzzles.
    pub fn is_typed(&self) -> bool {
        self.arguments().any(|argument| argument == "-") && io::stdin().is_terminal()
    }

    /// The bytes in all the inputs, if that can be known.
    pub fn length(&self) -> Option<u64> {
        let length = |argument: &OsStr| match fs::metadata(argument) {
            _ if argument == "-" => None,
            Ok(metadata) => metadata.is_file().then_some(metadata.len()),
            Err(_) => Some(argument.len() as u64),
        };
        self.arguments().map(length).sum()
    }

    fn reader(&self, bytes: impl Read + Send + 'static) -> AnyReader {
        let mut reader = AnyReader::new(Box::new(self.shape.encoding.get().decode(bytes)));
        if self.ignore_rules {
            reader = reader.ignore_rules();
        }
        if let Some(format) = self.input_format {
            reader = reader.format(match format {
                InputFormat::Line => PuzzleFormat::Line,
                InputFormat::Grid => PuzzleFormat::Grid,
                InputFormat::Pencilmarks => PuzzleFormat::Pencilmarks,
                InputFormat::Csv => PuzzleFormat::Csv,
                InputFormat::Json => PuzzleFormat::Json,
                InputFormat::Xml => PuzzleFormat::Xml,
            });
        }
        if let Some(symbols) = self.symbols {
            reader = reader.alphabet(match symbols {
                Symbols::FromOne => Alphabet::FromOne,
                Symbols::FromZero => Alphabet::FromZero,
                Symbols::Letters => Alphabet::Letters,
            });
        }
        if let Some(size) = self.shape.size {
            reader = reader.side(size.into());
        }
        if let Ok(Some(layout)) = self.shape.layout() {
            reader = reader.shape(layout);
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

/// The cause of `error`, and the option that would go on.
pub fn advice(error: &ReadError) -> String {
    let remedy = match error.kind() {
        ErrorKind::AmbiguousSize => "; say which with --size 16 or --size 4",
        ErrorKind::AmbiguousSymbols => "; say which with --symbols 1-G or --symbols 0-F",
        ErrorKind::AmbiguousMarks => "; if they are marks, use --input-format pencilmarks",
        ErrorKind::AmbiguousField => "; --input-format line takes the first",
        ErrorKind::AmbiguousLines => {
            "; join the lines of one puzzle, or keep all apart with --input-format line"
        }
        ErrorKind::AmbiguousShape => {
            "; give it with --boxes, --regions, --diagonal or --windoku, or drop it with --ignore-rules"
        }
        ErrorKind::MissingRegions => "; give them with --regions",
        ErrorKind::UnknownRule => "; --ignore-rules reads the givens and the shape alone",
        ErrorKind::NotText => {
            "; for text in another encoding, give --encoding, such as windows-1252 or utf-16le"
        }
        _ => "",
    };
    format!("{}{remedy}", error.cause())
}

/// All the inputs as one stream of batches.
pub struct Inputs<'a> {
    args: &'a InputArgs,
    unopened: Box<dyn Iterator<Item = (usize, &'a OsStr)> + Send + 'a>,
    reader: Option<AnyReader>,
    /// Whether the input is a regular file, which never keeps its reader waiting.
    is_file: bool,
    /// What messages call the input that the latest batch came from.
    pub name: Arc<str>,
    bytes_read: Arc<AtomicU64>,
}

impl<'a> Inputs<'a> {
    pub fn new(args: &'a InputArgs) -> Self {
        Self {
            args,
            unopened: Box::new(args.arguments().enumerate()),
            reader: None,
            is_file: false,
            name: "".into(),
            bytes_read: Arc::default(),
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Relaxed)
    }

    /// Fills an empty `batch` with up to `most` records of one input; `None` after the last input.
    pub fn read_batch(&mut self, batch: &mut Batch, most: usize) -> Option<io::Result<()>> {
        while !self
            .reader
            .as_mut()
            .is_some_and(|reader| reader.read_batch(batch, most))
        {
            self.reader = None;
            let (index, argument) = self.unopened.next()?;
            match self.open(index, argument) {
                Ok(bytes) => {
                    let counted = Counted(bytes, Arc::clone(&self.bytes_read));
                    self.reader = Some(self.args.reader(counted));
                }
                Err(error) => return Some(Err(error)),
            }
        }
        if self.is_file
            && let Some(reader) = &mut self.reader
        {
            while batch.len() < most && batch.records.is_empty() && reader.read_batch(batch, most) {
            }
        }
        Some(Ok(()))
    }

    fn open(&mut self, index: usize, argument: &OsStr) -> io::Result<Box<dyn Read + Send>> {
        let path = if argument == "-" {
            OsStr::new("/dev/stdin")
        } else {
            argument
        };
        self.is_file = fs::metadata(path).is_ok_and(|metadata| metadata.is_file());
        if argument == "-" {
            self.name = "standard input".into();
            return Ok(Box::new(io::stdin()));
        }
        self.name = argument.to_string_lossy().into();
        match File::open(argument) {
            Ok(file) => Ok(Box::new(file)),
            Err(_) if spells_puzzle(&self.name) && !Path::new(argument).exists() => {
                // An argument is UTF-8 whatever the files are, and a byte-order mark says so.
                let text = Cursor::new(format!("\u{feff}{}", self.name));
                self.name = format!("input {}", index + 1).into();
                Ok(Box::new(text))
            }
            Err(error) => Err(error),
        }
    }
}

/// Whether `text`, which names no file, is more like a puzzle than like the name of one.
fn spells_puzzle(text: &str) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || ".-_*xX".contains(*c);
    let cells = text.chars().filter(is_cell).count();
    let extension = Path::new(text).extension().and_then(OsStr::to_str);
    let like_path = text.contains(['/', '\\'])
        || extension
            .is_some_and(|end| end.len() > 1 && end.bytes().all(|b| b.is_ascii_lowercase()));
    let notations = ["~R", "%7ER", ".Anti", ".Shape~", ":k:", "N4Ig", "://"];
    text.contains(['\n', '[', '{'])
        || notations.iter().any(|mark| text.contains(mark))
        || cells >= 64
        || !like_path && (2 * cells > text.len() || text.len() >= 81)
}

/// Adds the bytes that pass through it to a total.
struct Counted(Box<dyn Read + Send>, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}
