//! `quadrille rate`

use super::{AnyBoard, Format, LogicArgs, OrderArgs, Summary, catalogue, json};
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
        let level = match board {
            AnyBoard::Classic(board) if !level => {
                let difficulty = logic.search(&board, |board| board.rate())?;
                match logic.format {
                    Format::Text => answers.line(difficulty),
                    Format::Json => json(&Summary::from(difficulty), answers),
                }
                return Ok(());
            }
            AnyBoard::Classic(board) => board.level(),
            AnyBoard::Shaped(board) => board.level(),
        };
        match logic.format {
            Format::Text => answers.line(level),
            Format::Json => json(&serde_json::json!({ "level": level }), answers),
        }
        Ok(())
    })
}
