//! `quadrille tile`, which reads and draws tilings, and leaves the questions to `cover`.

mod drawing;

use std::io::Read;

use quadrille::cover::dlx::{self, Document};
use quadrille::cover::tiling::{self, Tiling};

use super::cover::{self, Named};
use crate::io::output;
use crate::status::{Failure, Outcome, Status};

/// Fit pieces to a board, both given as pictures
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille tile --first calendar.txt
  quadrille tile --count --distinct box.txt
  quadrille tile --format svg board.txt > solution.svg
  printf '### ### ###\\n### ### ###\\n### ### ###\\n\\nsoma\\n' | quadrille tile --distinct

Blocks are separated by empty lines. The first is the board: # must be covered, ? may be, and . is
no cell. Each later block is a piece: a line with its name and perhaps a count such as 2, 0..3 or
any; then its picture. The layers of a solid stand side by side, with spaces between them. A block
of the one word tetrominoes, pentominoes, hexominoes or soma stands for that set.")]
pub struct Args {
    #[command(flatten)]
    shared: cover::Args,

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

pub fn run(mut args: Args) -> Outcome {
    let usual = if output::is_terminal() {
        Format::Grid
    } else {
        Format::Line
    };
    let draw: Option<fn(&str) -> String> = match args.format.unwrap_or(usual) {
        Format::Grid => Some(drawing::grid),
        Format::Line => Some(drawing::line),
        Format::Svg => Some(drawing::svg),
        _ => None,
    };
    args.shared.format = match args.format {
        Some(Format::Numbers) => cover::Format::Numbers,
        Some(Format::Json) => cover::Format::Json,
        _ => cover::Format::Options,
    };
    args.shared.first |= draw.is_some() && args.format.is_some() && !args.shared.has_question();
    let read = || {
        let (name, input) = cover::open(&args.shared.file)?;
        let failure = |why: &dyn std::fmt::Display| Failure::usage(format_args!("{name}: {why}"));
        let (mut bytes, input) = (Vec::new(), args.shared.encoding.get().decode(input));
        let read = input
            .take(tiling::MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes);
        read.map_err(|error| failure(&error))?;
        let text = String::from_utf8(bytes).map_err(|error| {
            failure(&format_args!("{error}; --encoding names another encoding"))
        })?;
        let mut tiling: Tiling = text.parse().map_err(|error| failure(&error))?;
        tiling.set_one_sided(args.one_sided);
        let placements = tiling.problem().map_err(|error| failure(&error))?;
        let mut problem = Named::from(Document::from(&placements));
        if let Some(draw) = draw {
            problem.draw = Some(Box::new(move |options| {
                draw(&tiling.draw(options.map(|option| &placements[option])))
            }));
        }
        Ok(problem)
    };
    if args.format != Some(Format::Dlx) {
        return cover::answer(&args.shared, read);
    } else if args.shared.has_question() {
        return Err(Failure::usage(
            "--format dlx prints the problem, and answers no question",
        ));
    }
    output::print(dlx::to_string(&*read()?).map_err(Failure::usage)?)?;
    Ok(Status::Success)
}
