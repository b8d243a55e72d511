//! `quadrille rate`

use super::{Format, LogicArgs, OrderArgs, Summary, catalogue, json};
use crate::status::Outcome;

const EXAMPLES: &str = "\
Examples:
  quadrille rate puzzles.txt
  quadrille rate --ceiling 7.5 puzzles.txt
  quadrille rate --level --diagonal puzzles.txt
  quadrille rate --without unique-rectangle,unique-loop,bug puzzles.txt";

const CLASSIC_ONLY: &str = "ratings exist only for classic 9x9 puzzles; --level grades any shape";

/// Print the Sudoku Explainer rating of each puzzle and its hardest technique
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n\n{EXAMPLES}", catalogue()))]
pub struct Args {
    /// Print the level instead, for any shape and rules: easy, medium, hard or expert
    #[arg(long, conflicts_with_all = ["techniques", "without", "ceiling"])]
    level: bool,

    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(Args { level, logic }: &Args) -> Outcome {
    let (order, refusal) = (OrderArgs::default(), (!level).then_some(CLASSIC_ONLY));
    logic.each_board(order, refusal, |board, _, answers| {
        if *level {
            match logic.format {
                Format::Text => answers.line(board.level()),
                Format::Json => json(&serde_json::json!({ "level": board.level() }), answers),
            }
            return Ok(());
        }
        let difficulty = logic.search(board, |board| board.rate())?;
        match logic.format {
            Format::Text => answers.line(difficulty),
            Format::Json => json(
                &Summary::rated(Some(difficulty), difficulty.used()),
                answers,
            ),
        }
        Ok(())
    })
}
