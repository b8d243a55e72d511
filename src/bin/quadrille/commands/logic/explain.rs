//! `quadrille explain`

use clap::builder::styling::Style;
use quadrille::Stop;
use quadrille::sudoku::logic::{Difficulty, PuzzleBoard, Step, Techniques};
use quadrille::sudoku::{Alphabet, Record};
use serde::Serialize;

use super::{Format, LogicArgs, OrderArgs, STOPPED, Summary, catalogue, json, picture};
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
    end: String,
    steps: Vec<Step>,
}

/// The path that a rating describes.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum RatingOf {
    /// The one that is printed.
    Steps,
    /// The scale's own, where players take another.
    Scale,
}

impl RatingOf {
    fn new(difficulty: Difficulty, steps: &[Step], is_full: bool) -> Self {
        let fits = match difficulty {
            Difficulty::Full => true,
            Difficulty::Rated { rating, used, .. } => {
                is_full
                    && steps.iter().map(Step::rating).max() == Some(rating)
                    && used == techniques(steps)
            }
            _ => !is_full,
        };
        if fits { Self::Steps } else { Self::Scale }
    }
}

fn techniques(steps: &[Step]) -> Techniques {
    steps.iter().map(Step::technique).collect()
}

pub fn run(args: &Args) -> Outcome {
    args.logic
        .each_board(args.order, None, |board, record, answers| {
            explain(board, record, args, answers)
        })
}

/// Explains as much as there is time for. A classic puzzle gets ratings, and any other a level.
fn explain(
    start: &PuzzleBoard,
    record: &Record,
    Args { order, logic }: &Args,
    answers: &mut Answers,
) -> Result<(), Stop> {
    let is_classic = record.puzzle.is_classic();
    let alphabet = if is_classic {
        Alphabet::FromOne
    } else {
        record.alphabet
    };
    let (mut board, mut steps) = (start.clone(), Vec::new());
    let outcome = logic.search(start, |start| {
        start.walk(|step| {
            let step = step.alphabet(alphabet);
            match (logic.format, is_classic) {
                (Format::Text, true) => print(&step, answers),
                (Format::Text, false) => answers.line(&step),
                (Format::Json, _) => {}
            }
            board.apply(&step);
            steps.push(step);
        })
    });
    let (difficulty, reached) = (outcome.ok(), board.puzzle());
    let is_full = !reached.values().contains(&0);
    let end = String::from_iter(reached.values().iter().map(|&value| alphabet.symbol(value)));
    let rating_of = (difficulty.filter(|_| is_classic && logic.is_for_players(*order)))
        .map(|difficulty| RatingOf::new(difficulty, &steps, is_full));
    if logic.format == Format::Json {
        let summary = match (is_classic, rating_of) {
            (true, Some(_)) => Summary::rated(difficulty, techniques(&steps)),
            (true, None) => Summary::rated(
                difficulty,
                difficulty.map_or(Techniques::EMPTY, Difficulty::used),
            ),
            (false, _) => Summary::Level {
                level: start.level(),
                techniques: techniques(&steps).iter().collect(),
            },
        };
        let explanation = Explanation {
            summary,
            rating_of,
            end,
            steps,
        };
        json(&explanation, answers);
        return outcome.map(drop);
    }
    match (output::is_terminal(), is_full) {
        (true, _) => answers.line(picture::draw(&board, record, None)),
        (false, true) => answers.line(format_args!("Solution: {end}")),
        (false, false) => answers.line(format_args!("Reached: {end}")),
    }
    match difficulty {
        _ if !is_classic => answers.line(format_args!("Level: {}", start.level())),
        Some(rating) if rating_of == Some(RatingOf::Scale) => answers.line(format_args!(
            "Rating: {rating} (of the scale's own path, not of these steps)"
        )),
        Some(rating) => answers.line(format_args!("Rating: {rating}")),
        None => answers.line(format_args!("Rating: {STOPPED}")),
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
