//! The commands that solve as a person does, and what they share.

pub mod explain;
pub mod hint;
mod picture;
pub mod rate;
pub mod technique;

use quadrille::sudoku::logic::{BoardOf, Difficulty, Level, PuzzleBoard, Technique, Techniques};
use quadrille::sudoku::{AutoSolver, Puzzle, Record};
use quadrille::{Limits, Stop};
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
    #[arg(long, value_name = "NAMES", value_parser = technique::parse::<Techniques>)]
    techniques: Vec<Techniques>,

    /// Do not use these techniques
    #[arg(long, value_name = "NAMES", value_parser = technique::parse::<Techniques>)]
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
    fn search<T>(
        &self,
        board: &PuzzleBoard,
        call: impl FnOnce(&BoardOf<Puzzle, Limits>) -> T,
    ) -> T {
        progress::gauge("reasoning", &self.search.limits(), |limits| {
            call(&board.within(limits))
        })
    }

    /// Calls `answer` on each puzzle with one solution. The others get their verdict, and a puzzle
    /// that is not classic gets `unsupported` if there is a `refusal`.
    fn each_board(
        &self,
        order: OrderArgs,
        refusal: Option<&str>,
        answer: impl Fn(&PuzzleBoard, &Record, &mut Answers) -> Result<(), Stop> + Sync,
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
                // A level, or one step on another shape, checks no limit, so the time may run out in it.
                if !record.puzzle.is_classic() {
                    answers.flush_if_due();
                }
                match PuzzleBoard::with_solver(&record.puzzle, solver) {
                    Ok(board) => answer(&board.allow(allowed).ceiling(ceiling), record, answers)?,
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

/// A difficulty or a level in JSON, with the techniques that were used.
#[derive(Serialize)]
#[serde(untagged)]
enum Summary {
    Rating {
        /// The first word that `rate` prints.
        rating: String,
        hardest: Option<Technique>,
        techniques: Vec<Technique>,
    },
    Level {
        level: Level,
        techniques: Vec<Technique>,
    },
}

/// What stands for the rating if time runs out.
const STOPPED: &str = "stopped";

impl Summary {
    /// There is no `difficulty` if time ran out.
    fn rated(difficulty: Option<Difficulty>, used: Techniques) -> Self {
        let word = |all: Difficulty| {
            all.rating()
                .map_or_else(|| all.to_string(), |it| it.to_string())
        };
        Self::Rating {
            rating: difficulty.map_or_else(|| STOPPED.into(), word),
            hardest: difficulty.and_then(Difficulty::hardest),
            techniques: used.iter().collect(),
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
