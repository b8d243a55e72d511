//! `quadrille explain`

use clap::builder::styling::Style;
use quadrille::sudoku::Grid;
use quadrille::sudoku::logic::Step;
use serde::Serialize;

use super::{Format, LogicArgs, Summary, catalogue, json, picture};
use crate::io::output;
use crate::status::Outcome;

const EXAMPLES: &str = "\
Examples:
  quadrille explain puzzle.txt
  quadrille explain --format json puzzles.txt";

/// Print every step that a person would take to solve each puzzle, then its rating
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n\n{EXAMPLES}", catalogue()))]
pub struct Args {
    #[command(flatten)]
    logic: LogicArgs,
}

#[derive(Serialize)]
struct Explanation {
    #[serde(flatten)]
    summary: Summary,
    end: Grid,
    steps: Vec<Step>,
}

pub fn run(Args { logic }: &Args) -> Outcome {
    logic.each_board(|board, answers| {
        let path = board.path();
        if logic.format == Format::Json {
            let (summary, end, steps) = (path.difficulty.into(), path.end, path.steps);
            return json(
                &Explanation {
                    summary,
                    end,
                    steps,
                },
                answers,
            );
        }
        for step in &path.steps {
            let rating = output::paint(Style::new().bold(), step.rating());
            answers.line(format_args!("{rating} {step}"));
        }
        if output::is_terminal() {
            let mut end = board.clone();
            path.steps.iter().for_each(|step| end.apply(step));
            answers.line(picture::draw(&end, None));
        } else {
            let solved = path.difficulty.rating().is_some();
            let label = if solved { "Solution" } else { "Reached" };
            answers.line(format_args!("{label}: {}", path.end));
        }
        answers.line(format_args!("Rating: {}", path.difficulty));
    })
}
