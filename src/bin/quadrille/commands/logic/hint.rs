//! `quadrille hint`

use quadrille::sudoku::logic::{Board, Difficulty, Step, Technique};

use super::{Format, LogicArgs, catalogue, json, picture};
use crate::io::answers::Answers;
use crate::io::output;
use crate::status::Outcome;

const EXAMPLES: &str = "\
Examples:
  quadrille hint puzzle.txt
  quadrille hint pencilmarks.txt --format json
  quadrille hint --all x-wing puzzle.txt";

/// Print the easiest next step in each puzzle, keeping to its pencil marks if it has any
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n\n{EXAMPLES}", catalogue()))]
pub struct Args {
    /// Print every instance of this technique instead
    #[arg(long, value_name = "TECHNIQUE", conflicts_with_all = ["techniques", "without"])]
    all: Option<Technique>,

    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(Args { all, logic }: &Args) -> Outcome {
    logic.each_board(|board, answers| match (*all, logic.format) {
        (Some(technique), Format::Json) => json(&board.instances(technique), answers),
        (Some(technique), Format::Text) => {
            let steps = board.instances(technique);
            if steps.is_empty() {
                answers.line(format_args!("no {technique}"));
            }
            steps.iter().for_each(|step| show(board, step, answers));
        }
        (None, format) => match (board.hint(), format) {
            (Some(step), Format::Json) => json(&step, answers),
            (Some(step), Format::Text) => show(board, &step, answers),
            (None, Format::Json) => {
                json(&serde_json::json!({ "verdict": why_none(board) }), answers)
            }
            (None, Format::Text) => answers.line(why_none(board)),
        },
    })
}

/// The word for a board that has no hint. It is an answer, and leaves the status alone.
fn why_none(board: &Board) -> String {
    match board.rate() {
        Difficulty::Full => "solved".into(),
        difficulty => difficulty.to_string(),
    }
}

fn show(board: &Board, step: &Step, answers: &mut Answers) {
    if output::is_terminal() {
        answers.line(picture::draw(board, Some(step)));
    }
    answers.line(step);
}
