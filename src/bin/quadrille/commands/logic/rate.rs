//! `quadrille rate`

use super::{Format, LogicArgs, Summary, catalogue, json};
use crate::status::Outcome;

const EXAMPLES: &str = "\
Examples:
  quadrille rate puzzles.txt
  quadrille rate --without unique-rectangle,unique-loop,bug puzzles.txt";

/// Print the Sudoku Explainer rating of each puzzle and its hardest technique, or `>7.5`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n\n{EXAMPLES}", catalogue()))]
pub struct Args {
    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(Args { logic }: &Args) -> Outcome {
    logic.each_board(|board, answers| match logic.format {
        Format::Text => answers.line(board.rate()),
        Format::Json => json(&Summary::from(board.rate()), answers),
    })
}
