//! Small options that two or three commands have, and the messages that point to options.

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille::cover::Engine;
use quadrille::sudoku::logic::Rating;
use quadrille::sudoku::read::{ErrorKind, ReadError, lines};
use quadrille::{Encoding, Estimate};

/// Parses one of the names in `table`, which the help lists, into its value.
pub fn one_of<T: Copy + Send + Sync>(
    table: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|row| row.0)).map(move |name| {
        let row = table.iter().find(|row| row.0.eq_ignore_ascii_case(&name));
        row.expect("only these names are possible").1
    })
}

// The kind of output. It decides, among other things, how to say that a record has no proper answer:
// by a word such as `none`, by `{"verdict":"none"}`, or for an SVG or a PDF, on standard error.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Medium {
    Text,
    Json,
    #[value(skip)]
    Drawing,
}

#[derive(clap::Args)]
pub struct CeilingArgs {
    /// Look for no step that is rated above this; `max` is the top of the scale, 11.9
    #[arg(id = "ceiling", long, value_name = "RATING", value_parser = ceiling, default_value = "max")]
    pub rating: Rating,
}

fn ceiling(text: &str) -> Result<Rating, &'static str> {
    let max = text.eq_ignore_ascii_case("max").then_some(Rating::MAX);
    (max.or(text.parse().ok())).ok_or("expected a rating such as 9.5, or max")
}

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of text that is neither UTF-8 nor marked UTF-16, such as windows-1252
    #[arg(
        long,
        value_name = "LABEL",
        default_value = "utf-8",
        help_heading = "Input"
    )]
    pub encoding: Encoding,
}

impl EncodingArgs {
    /// All of `input` as text.
    pub fn read(&self, input: impl std::io::Read) -> anyhow::Result<String> {
        let advise = |error: ReadError| anyhow!("line {}: {}", error.line(), advice(&error));
        let lines = lines(input, self.encoding);
        lines.map(|line| Ok(line.map_err(advise)? + "\n")).collect()
    }
}

#[derive(clap::Args)]
pub struct EngineArgs {
    /// How to search: by the fastest method for the input, or by dancing links alone
    #[arg(long, default_value = "auto", value_parser = one_of(&[("auto", Engine::Auto), ("links", Engine::Links)]))]
    pub engine: Engine,
}

#[derive(clap::Args)]
pub struct SamplingArgs {
    /// Print an estimate and its standard error instead of counting
    #[arg(long)]
    pub estimate: bool,

    /// The seed of the estimate; the same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    pub seed: u64,

    /// Take this many samples [default: what takes a second or less]
    #[arg(long, value_name = "N", requires = "estimate", value_parser = clap::value_parser!(u64).range(2..))]
    pub samples: Option<u64>,
}

/// The warning that `estimate` needs, if any. Where a few samples carry all the weight, heavier
/// ones have most likely been missed.
pub fn caveat(estimate: &Estimate) -> Option<&'static str> {
    if estimate.mean == 0.0 {
        return Some("no sample reached a solution, though there may be many; try more --samples");
    }
    let is_unsure = estimate.standard_error >= estimate.mean / 4.0;
    is_unsure.then_some("this estimate rests on very few of its samples, and may be far too low")
}

/// The cause of `error`, and the option that would go on.
pub fn advice(error: &ReadError) -> String {
    let remedy = match error.kind() {
        ErrorKind::AmbiguousSize => "; say which with --size 16 or --size 4",
        ErrorKind::AmbiguousSymbols => "; say which with --symbols, such as 1-9, 0-8, 1-G or 0-F",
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
