//! `quadrille tile`, which reads and draws tilings, and leaves the questions to `cover`.

mod drawing;

use std::io::Read;

use anyhow::{Context, Result, bail};
use quadrille::cover::dlx::{self, Document};
use quadrille::cover::tiling::{self, Tiling};

use super::cover::{self, Named, Question};
use crate::io::{output, source};

/// Fit pieces to a board, both given as pictures
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille tile --first calendar.txt
  quadrille tile --count --distinct box.txt
  quadrille tile --format svg board.txt > solution.svg
  printf '### ### ###\\n### ### ###\\n### ### ###\\n\\nsoma\\n' | quadrille tile --distinct

Blocks are separated by empty lines. The first is the board: # must be covered, ? may be, and . is \
no cell. Each later block is a piece: a line with its name and perhaps a count such as 2, 0..3 or \
any; then its picture. The layers of a solid stand side by side, with spaces between them. A block \
of the one word tetrominoes, pentominoes, hexominoes or soma stands for that set.")]
pub struct Args {
    #[command(flatten)]
    question: Question,

    /// Never turn a piece over on a flat board
    #[arg(long, conflicts_with = "merge")]
    one_sided: bool,

    /// How to print a solution; a drawing asks for --first unless there is another question [default: grid at a terminal, otherwise line]
    #[arg(long, value_enum, conflicts_with = "merge")]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The board with a letter for each piece, in colour at a terminal
    Grid,
    /// The same on one line, with / between the rows
    Line,
    /// An SVG image, on one line
    Svg,
    /// The numbers of its placements, from 1
    Numbers,
    /// The piece and cells of each placement, with " | " between them
    Options,
    /// An object on a line of its own
    Json,
    /// No solution, but the problem itself as DLX text
    Dlx,
}

/// Turns a picture in letters into the lines to print.
type Draw = fn(&str) -> String;

pub fn run(mut args: Args) -> Result<()> {
    let draw: Option<Draw> = match args.format {
        None if output::is_terminal() => Some(drawing::grid),
        Some(Format::Grid) => Some(drawing::grid),
        Some(Format::Line) | None => Some(drawing::line),
        Some(Format::Svg) => Some(drawing::svg),
        _ => None,
    };
    // Asking for a drawing asks for one solution, or for as many as `--limit` says.
    args.question.first |= draw.is_some() && args.format.is_some() && !args.question.is_explicit();
    let read = || read(&args, draw).context(source::name(&args.question.file));
    if args.format != Some(Format::Dlx) {
        return cover::answer(&args.question, read);
    } else if args.question.is_explicit() {
        bail!("--format dlx prints the problem, and answers no question");
    }
    Ok(dlx::to_string(&read()?.problem).map(output::print)?)
}

fn read(args @ Args { question, .. }: &Args, draw: Option<Draw>) -> Result<Named> {
    // The limit is on the decoded text, which has at least a quarter of the file's bytes. So a file that
    // is cut short here is still too long for the parser, and is refused.
    let input = source::open(&question.file)?.take(5 * tiling::MAX_BYTES as u64);
    let mut tiling: Tiling = question.text.read(input)?.parse()?;
    tiling.set_one_sided(args.one_sided);
    let placements = tiling.problem()?;
    let format = match args.format {
        Some(Format::Numbers) => cover::Format::Numbers,
        Some(Format::Json) => cover::Format::Json,
        _ => cover::Format::Options,
    };
    let mut named = Named::new(Document::from(&placements), format);
    if let Some(draw) = draw {
        named.draw = Some(Box::new(move |ids| {
            draw(&tiling.draw(ids.map(|id| &placements[id])))
        }));
    }
    Ok(named)
}
