//! Arguments that several commands share.

mod engine;
mod sampling;

use std::fs::File;
use std::io::Read;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use quadrille::sudoku::{Shape, ShapeError};
use quadrille::{Limits, Stop};

use crate::io::output;
use crate::status::Failure;

pub use engine::Engine;
pub use sampling::{SamplingArgs, caveat};

/// How long after the deadline a command has to stop by itself and print what it has.
const GRACE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Work on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,

    /// Stop after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[arg(skip)]
    limits: OnceLock<Limits>,
}

impl SearchArgs {
    /// The number of threads, 1 or more.
    pub fn threads(&self) -> usize {
        match self.threads {
            None | Some(0) => thread::available_parallelism().map_or(1, usize::from),
            Some(threads) => threads.into(),
        }
    }

    /// The deadline, counted from the first call. Shortly after it the program ends regardless,
    /// even if it is waiting for input.
    pub fn limits(&self) -> Limits {
        let start = || {
            let Some(timeout) = self.timeout else {
                return Limits::new();
            };
            // Without this thread, the searches still stop themselves.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(timeout.saturating_add(GRACE));
                output::exit(Stop::Deadline.into());
            });
            Limits::new().timeout(timeout)
        };
        self.limits.get_or_init(start).clone()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.ok_or("expected a number of seconds, such as 10 or 0.5")
}

#[derive(clap::Args)]
#[command(next_help_heading = "Shape of the grid")]
pub struct ShapeArgs {
    /// The side, from 4 to 25; boxes are as square as it allows, and wider than tall
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=25))]
    pub size: Option<u8>,

    /// The height and width of a box, such as 3x2
    #[arg(long, value_name = "RxC", value_parser = boxes, conflicts_with = "regions")]
    boxes: Option<Shape>,

    /// Jigsaw regions, as a string or a file with a symbol for the region of each cell
    #[arg(long, value_name = "MAP", value_parser = regions)]
    regions: Option<Shape>,

    /// The two long diagonals hold each value once
    #[arg(long)]
    pub diagonal: bool,

    /// The windows of Windoku hold each value once
    #[arg(long)]
    pub windoku: bool,
}

impl ShapeArgs {
    /// The boxes or regions that were named, if any.
    pub fn layout(&self) -> Result<Option<&Shape>, Failure> {
        let layout = self.boxes.as_ref().or(self.regions.as_ref());
        match (layout.map(Shape::side), self.size) {
            (Some(side), Some(size)) if side != usize::from(size) => Err(Failure::usage(
                format_args!("--size is {size}, but the boxes or regions make a side of {side}"),
            )),
            _ => Ok(layout),
        }
    }

    /// The whole shape, for a command that reads no puzzle to take the side from.
    pub fn shape(&self) -> Result<Shape, Failure> {
        let mut shape = match self.layout()? {
            Some(layout) => layout.clone(),
            None => Shape::with_side(self.size.unwrap_or(9).into()).map_err(Failure::usage)?,
        };
        if self.diagonal {
            shape = shape.diagonal();
        }
        if self.windoku {
            shape = shape.windoku().map_err(Failure::usage)?;
        }
        Ok(shape)
    }
}

fn boxes(text: &str) -> Result<Shape, String> {
    text.parse().map_err(|error| match error {
        ShapeError::Syntax => "expected the height and width of a box, such as 2x3".into(),
        error => error.to_string(),
    })
}

/// Jigsaw regions from a map, or from the file that holds one.
fn regions(argument: &str) -> Result<Shape, String> {
    const LARGEST: u64 = 1 << 16;
    let mut bytes = Vec::new();
    let read = File::open(argument).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
    let text = match read {
        Ok(_) => String::from_utf8_lossy(&bytes).replace('\0', ""),
        Err(error) if argument.contains('.') || argument.len() < 16 => {
            return Err(error.to_string());
        }
        Err(_) => argument.into(),
    };
    let lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let symbols: Vec<char> = words.concat().chars().collect();
    // Regions past the ninth may have numbers of two digits.
    let shape = Shape::with_regions(&words).or_else(|_| Shape::with_regions(&symbols));
    shape.map_err(|error| error.to_string())
}
