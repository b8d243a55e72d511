//! `quadrille cover`, and the questions that `quadrille tile` shares with it.

mod answer;
mod merge;
mod named;
mod question;
mod search;
mod stats;

use anyhow::{Context, Result, anyhow};
use quadrille::cover::BuildError;
use quadrille::cover::dlx::{self, DlxErrorKind, ProblemFormat};

pub use self::answer::answer;
pub use self::named::{Format, Named};
pub use self::question::Question;
use crate::args::one_of;
use crate::io::{output, source};

/// The most dropped options that get a warning each.
const WARNINGS: usize = 10;
const INPUT_FORMATS: &[(&str, ProblemFormat)] = &[
    ("dlx", ProblemFormat::Dlx),
    ("matrix", ProblemFormat::Matrix),
    ("sets", ProblemFormat::Sets),
];

/// Solve, count or optimise an exact-cover problem given as DLX text, a matrix or JSON sets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille cover --count queens.dlx
  quadrille cover --count --distinct queens.dlx
  quadrille cover --first --format options tiling.dlx
  quadrille cover --cheapest --timeout 60 rota.dlx
  quadrille cover --count --shard 3/8 --format json queens.dlx > 3.json
  quadrille cover --merge *.json
  printf 'a b | x\\na x\\nb x\\nb\\n' | quadrille cover --all -

The first line of DLX text names the items, with | before the secondary ones; 2|a and 0:3|a give \
multiplicities. Each later line is an option, in which x:red colours a secondary item and |7 \
is a cost. A matrix of 0 and 1 has a row for each option, and may be plain text, CSV or JSON.")]
pub struct Args {
    #[command(flatten)]
    question: Question,

    /// How to print a solution
    #[arg(long, default_value = "numbers", conflicts_with = "merge")]
    format: Format,

    /// Read the input as this, rather than going by its content; sets are JSON, a list of lists of items or an object from each option's name to its items
    #[arg(long, value_name = "FORMAT", value_parser = one_of(INPUT_FORMATS), help_heading = "Input", conflicts_with = "merge")]
    input_format: Option<ProblemFormat>,
}

pub fn run(args: &Args) -> Result<()> {
    answer(&args.question, || read(args))
}

fn read(args @ Args { question, .. }: &Args) -> Result<Named> {
    let name = source::name(&question.file);
    let input = source::open(&question.file).context(name.clone())?;
    let advice = |kind: &DlxErrorKind| match kind {
        DlxErrorKind::NotUtf8 | DlxErrorKind::NotText => "; --encoding names another encoding",
        DlxErrorKind::Io { .. } | DlxErrorKind::TooLarge { .. } => "",
        DlxErrorKind::Problem(BuildError::Memory) => "",
        _ if args.input_format.is_some() => "",
        _ => "; --input-format dlx|matrix|sets says which format is meant",
    };
    let document = dlx::read_as(input, args.input_format, question.text.encoding)
        .map_err(|error| anyhow!("{name}: {error}{}", advice(error.kind())))?;
    for line in document.dropped.iter().take(WARNINGS) {
        let cause = "the option has no primary item, and is dropped";
        output::warn(format_args!("{name}: line {line}: {cause}"));
    }
    if let more @ 1.. = document.dropped.len().saturating_sub(WARNINGS) {
        output::warn(format_args!("{name}: and {more} more"));
    }
    Ok(Named::new(document, args.format))
}
