//! `quadrille explain`

use clap::builder::styling::Style;
use quadrille::Stop;
use quadrille::sudoku::logic::{
    Board, Difficulty, Level, PuzzleBoard, PuzzleStep, Step, Technique, Techniques,
};
use quadrille::sudoku::{Grid, Record};
use serde::Serialize;

use super::{AnyBoard, Format, LogicArgs, OrderArgs, Summary, catalogue, is_full, json, picture};
use crate::io::answers::Answers;
use crate::io::output;
use crate::status::Outcome;

const EXAMPLES: &str = "\
Examples:
  quadrille explain puzzle.txt
  quadrille explain --players puzzle.txt
  quadrille explain --ceiling 7.5 puzzle.txt
  quadrille explain --format json puzzles.txt";

/// Print every step that a person would take to solve each puzzle, then its rating or level
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n\n{EXAMPLES}", catalogue()))]
pub struct Args {
    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    logic: LogicArgs,
}

#[derive(Serialize)]
struct Explanation {
    #[serde(flatten)]
    summary: Summary,
    /// Only with players' techniques.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_of: Option<RatingOf>,
    end: Grid,
    steps: Vec<Step>,
}

/// The path that a rating describes.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum RatingOf {
    /// The one that is printed.
    Steps,
    /// The scale's own, where players take another.
    Scale,
}

impl RatingOf {
    fn new(difficulty: Difficulty, steps: &[Step], end: &Grid) -> Self {
        let fits = match difficulty {
            Difficulty::Full => true,
            Difficulty::Rated { rating, used, .. } => {
                is_full(end.values())
                    && steps.iter().map(Step::rating).max() == Some(rating)
                    && used == techniques(steps)
            }
            _ => !is_full(end.values()),
        };
        if fits { Self::Steps } else { Self::Scale }
    }
}

fn techniques(steps: &[Step]) -> Techniques {
    steps.iter().map(Step::technique).collect()
}

#[derive(Serialize)]
struct ShapedExplanation {
    level: Level,
    techniques: Vec<Technique>,
    end: String,
    steps: Vec<PuzzleStep>,
}

/// What stands for the rating if time runs out.
const STOPPED: &str = "stopped";

pub fn run(args: &Args) -> Outcome {
    let Args { order, logic } = args;
    logic.each_board(*order, None, |board, record, answers| match board {
        AnyBoard::Classic(board) => classic(board, args, answers),
        AnyBoard::Shaped(board) => {
            shaped(board, record, logic.format, answers);
            Ok(())
        }
    })
}

/// Explains as much as there is time for.
fn classic(start: Board, Args { order, logic }: &Args, answers: &mut Answers) -> Result<(), Stop> {
    let (mut board, mut steps) = (start.clone(), Vec::new());
    let outcome = logic.search(&start, |start| {
        start.walk(|step| {
            if logic.format == Format::Text {
                print(&step, answers);
            }
            board.apply(&step);
            steps.push(step);
        })
    });
    let (difficulty, end) = (outcome.ok(), board.grid());
    let rating_of = (difficulty.filter(|_| logic.is_for_players(*order)))
        .map(|difficulty| RatingOf::new(difficulty, &steps, &end));
    if logic.format == Format::Json {
        let stopped = || Summary {
            rating: STOPPED.into(),
            ..Summary::default()
        };
        let mut summary = difficulty.map_or_else(stopped, Summary::from);
        if rating_of.is_some() {
            summary.techniques = techniques(&steps).iter().map(Technique::name).collect();
        }
        let explanation = Explanation {
            summary,
            rating_of,
            end,
            steps,
        };
        json(&explanation, answers);
    } else {
        match output::is_terminal() {
            true => answers.line(picture::draw(&board, None)),
            false => answers.line(format_args!("{}: {end}", label(end.values()))),
        }
        let rating = difficulty.map_or_else(|| STOPPED.into(), |rating| rating.to_string());
        let note = match rating_of {
            Some(RatingOf::Scale) => " (of the scale's own path, not of these steps)",
            Some(RatingOf::Steps) | None => "",
        };
        answers.line(format_args!("Rating: {rating}{note}"));
    }
    outcome.map(drop)
}

fn print(step: &Step, answers: &mut Answers) {
    let rating = output::paint(Style::new().bold(), step.rating());
    answers.line(format_args!("{rating} {step:#}"));
    // The next step may be as slow as this one.
    if !step.branches().is_empty() {
        answers.flush_if_due();
    }
}

fn shaped(mut board: PuzzleBoard, record: &Record, format: Format, answers: &mut Answers) {
    let (level, mut steps) = (board.level(), Vec::new());
    while let Some(step) = board.hint() {
        board.apply(&step);
        steps.push(step.alphabet(record.alphabet));
    }
    let reached = board.puzzle();
    let symbol = |&value: &u8| record.alphabet.symbol(value);
    let end: String = reached.values().iter().map(symbol).collect();
    if format == Format::Json {
        let used: Techniques = steps.iter().map(PuzzleStep::technique).collect();
        let explanation = ShapedExplanation {
            level,
            techniques: used.iter().collect(),
            end,
            steps,
        };
        return json(&explanation, answers);
    }
    steps.iter().for_each(|step| answers.line(step));
    if output::is_terminal() {
        answers.line(picture::marks(&board, record));
    } else {
        answers.line(format_args!("{}: {end}", label(reached.values())));
    }
    answers.line(format_args!("Level: {level}"));
}

/// What to call the `values` at the end of a path.
fn label(values: &[u8]) -> &'static str {
    if is_full(values) {
        "Solution"
    } else {
        "Reached"
    }
}
