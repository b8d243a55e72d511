//! The commands that solve as a person does, and what they share.

pub mod explain;
pub mod hint;
mod picture;
pub mod rate;

use quadrille::Stop;
use quadrille::sudoku::logic::{
    Board, Difficulty, LimitedBoard, PuzzleBoard, Rating, Technique, Techniques,
};
use quadrille::sudoku::{AutoSolver, Puzzle, Record, SolveError};
use serde::Serialize;

use crate::args::{CeilingArgs, SearchArgs};
use crate::io::answers::{Answers, Verdicts};
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::progress;
use crate::status::{Failure, Outcome};

#[derive(clap::Args)]
struct LogicArgs {
    /// Use only these techniques, such as hidden-single,naked-single,x-wing [default: those of the scale, and for rules]
    #[arg(long, value_name = "NAMES")]
    techniques: Vec<Techniques>,

    /// Do not use these techniques
    #[arg(long, value_name = "NAMES")]
    without: Vec<Techniques>,

    #[command(flatten)]
    ceiling: CeilingArgs,

    /// Print text, or a line of JSON for each puzzle
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Default, clap::Args)]
struct OrderArgs {
    /// Prefer players' techniques, such as skyscraper, in the order in which players learn them
    #[arg(long)]
    players: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// The board of a puzzle. Only the classic one has ratings, and techniques past subsets and fish.
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum AnyBoard {
    Classic(Board),
    Shaped(PuzzleBoard),
}

impl AnyBoard {
    fn new(
        puzzle: &Puzzle,
        allowed: Techniques,
        ceiling: Rating,
        solver: &mut AutoSolver,
    ) -> Result<Self, SolveError> {
        let Some(grid) = puzzle.to_grid() else {
            return Ok(Self::Shaped(
                PuzzleBoard::with_solver(puzzle, solver)?.allow(allowed),
            ));
        };
        let board = match puzzle.marks().and_then(|_| puzzle.to_candidates()) {
            Some(marks) => Board::with_marks(&grid, &marks)?,
            None => Board::new(&grid)?,
        };
        Ok(Self::Classic(
            board.allow(allowed - Techniques::RULES).ceiling(ceiling),
        ))
    }
}

impl LogicArgs {
    fn allowed(&self, order: OrderArgs) -> Techniques {
        let union = |sets: &[Techniques]| sets.iter().copied().reduce(|all, set| all | set);
        let wanted = union(&self.techniques).unwrap_or(match order.players {
            true => Techniques::ALL,
            false => Techniques::SCALE | Techniques::RULES,
        });
        wanted - union(&self.without).unwrap_or(Techniques::EMPTY)
    }

    /// Whether hints take the order of players.
    fn is_for_players(&self, order: OrderArgs) -> bool {
        self.allowed(order) & Techniques::PLAYERS != Techniques::EMPTY
    }

    fn pipeline(&self) -> Pipeline<'_> {
        let verdicts = match self.format {
            Format::Text => Verdicts::Words,
            Format::Json => Verdicts::Json,
        };
        Pipeline::new(&self.input)
            .search(&self.search)
            .verdicts(verdicts)
    }

    /// Makes a `call` on `board` within the time limit, and shows its progress if it takes long.
    fn search<T>(&self, board: &Board, call: impl FnOnce(LimitedBoard) -> T) -> T {
        progress::gauge("reasoning", &self.search.limits(), |limits| {
            call(board.within(limits))
        })
    }

    /// Calls `answer` on each puzzle with one solution. The others get their verdict, and a puzzle
    /// that is not classic gets `unsupported` if there is a `refusal`.
    fn each_board(
        &self,
        order: OrderArgs,
        refusal: Option<&str>,
        answer: impl Fn(AnyBoard, &Record, &mut Answers) -> Result<(), Stop> + Sync,
    ) -> Outcome {
        if order.players && !self.is_for_players(order) {
            return Err(Failure::usage(
                "--players needs one of the players' techniques, such as skyscraper, but --techniques or --without leaves none",
            ));
        }
        let (allowed, ceiling) = (self.allowed(order), self.ceiling.get());
        self.pipeline().each_record(
            || AutoSolver::new().limits(self.search.limits()),
            |solver, record, answers| {
                if let (Some(refusal), false) = (refusal, record.puzzle.is_classic()) {
                    answers.unsupported(record.line, refusal);
                    return Ok(());
                }
                // Logic on other shapes checks no limit, so the time may run out in the middle of it.
                if !record.puzzle.is_classic() {
                    answers.flush_if_due();
                }
                match AnyBoard::new(&record.puzzle, allowed, ceiling, solver) {
                    Ok(board) => answer(board, record, answers)?,
                    Err(error) => answers.unsolved(record.line, error)?,
                }
                Ok(())
            },
        )
    }
}

fn json(value: &impl Serialize, answers: &mut Answers) {
    // Writing to memory cannot fail, and every key is a string.
    let _ = serde_json::to_writer(answers.bytes(), value);
    answers.line("");
}

fn is_full(values: &[u8]) -> bool {
    !values.contains(&0)
}

/// A difficulty in JSON.
#[derive(Default, Serialize)]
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
    let lines: String = Techniques::SCALE.iter().map(line).collect();
    let name = |technique| format!("\n  {technique}");
    let names: String = Techniques::PLAYERS.iter().map(name).collect();
    format!(
        "Techniques, with the rating of their easiest form:{lines}\n\nPlayers' techniques, which the scale does without:{names}\n\nFor puzzles with rules: {}",
        Techniques::RULES
    )
}
