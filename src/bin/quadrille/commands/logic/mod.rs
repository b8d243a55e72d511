//! The commands that solve as a person does, and what they share.

pub mod explain;
pub mod hint;
mod picture;
pub mod rate;

use quadrille::sudoku::logic::{Board, Difficulty, Technique, Techniques};
use quadrille::sudoku::{Puzzle, SolveError};
use serde::Serialize;

use crate::args::SearchArgs;
use crate::io::answers::{Answers, Verdicts};
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::status::Outcome;

const CLASSIC_ONLY: &str = "hints and ratings exist only for classic 9x9 puzzles";

#[derive(clap::Args)]
struct LogicArgs {
    /// Use only these techniques, such as hidden-single,naked-single,x-wing [default: all]
    #[arg(long, value_name = "NAMES")]
    techniques: Vec<Techniques>,

    /// Do not use these techniques
    #[arg(long, value_name = "NAMES")]
    without: Vec<Techniques>,

    /// Print sentences, or a line of JSON for each puzzle
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl LogicArgs {
    /// Calls `answer` on each classic puzzle with one solution. The others get their verdict.
    fn each_board(&self, answer: impl Fn(&Board, &mut Answers) + Sync) -> Outcome {
        let union = |sets: &[Techniques]| sets.iter().copied().reduce(|all, set| all | set);
        let wanted = union(&self.techniques).unwrap_or(Techniques::ALL);
        let allowed = wanted - union(&self.without).unwrap_or(Techniques::EMPTY);
        let pipeline =
            Pipeline::new(&self.input)
                .search(&self.search)
                .verdicts(match self.format {
                    Format::Text => Verdicts::Words,
                    Format::Json => Verdicts::Json,
                });
        pipeline.each_record(
            || (),
            |(), record, answers| {
                match board(&record.puzzle) {
                    Some(Ok(board)) => answer(&board.allow(allowed), answers),
                    Some(Err(SolveError::NoSolution)) => answers.verdict(record.line, "none"),
                    Some(Err(SolveError::MultipleSolutions)) => {
                        answers.verdict(record.line, "multiple")
                    }
                    Some(Err(error)) => answers.invalid(record.line, error),
                    None => {
                        answers.warn(record.line, CLASSIC_ONLY);
                        answers.verdict(record.line, "unsupported");
                    }
                }
                Ok(())
            },
        )
    }
}

/// The board of `puzzle`, if it is a classic one.
fn board(puzzle: &Puzzle) -> Option<Result<Board, SolveError>> {
    let grid = puzzle.to_grid()?;
    Some(match puzzle.marks().and_then(|_| puzzle.to_candidates()) {
        Some(marks) => Board::with_marks(&grid, &marks),
        None => Board::new(&grid),
    })
}

fn json(value: &impl Serialize, answers: &mut Answers) {
    // Writing to memory cannot fail, and every key is a string.
    let _ = serde_json::to_writer(answers.bytes(), value);
    answers.line("");
}

/// A difficulty in JSON.
#[derive(Serialize)]
struct Summary {
    /// The first word that `rate` prints.
    rating: String,
    hardest: Option<&'static str>,
    techniques: Vec<&'static str>,
}

impl From<Difficulty> for Summary {
    fn from(difficulty: Difficulty) -> Self {
        let rating = difficulty.rating();
        Self {
            rating: rating.map_or_else(|| difficulty.to_string(), |rating| rating.to_string()),
            hardest: difficulty.hardest().map(Technique::name),
            techniques: difficulty.used().iter().map(Technique::name).collect(),
        }
    }
}

/// The names of the techniques, for `--help`.
fn catalogue() -> String {
    let line = |technique: Technique| format!("\n  {} {technique}", technique.rating());
    let lines: String = Techniques::ALL.iter().map(line).collect();
    format!("Techniques, with the rating of their easiest form:{lines}")
}
