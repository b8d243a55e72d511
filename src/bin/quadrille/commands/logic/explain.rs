//! `quadrille explain`

use clap::builder::styling::Style;

use quadrille::sudoku::logic::{Difficulty, Step, Techniques};
use serde_json::{Value, json};

use super::args::LogicArgs;
use super::rate::Rated;
use super::{picture, technique};
use crate::args::Medium;
use crate::io::output;

const EXAMPLES: &str = "\
Examples:
  quadrille explain puzzle.txt
  quadrille explain --players puzzle.txt
  quadrille explain --ceiling 7.5 puzzle.txt
  quadrille explain --format json puzzles.txt";

/// Print every step that a person would take to solve each puzzle, then its rating or level
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = technique::catalogue(EXAMPLES))]
pub struct Args {
    /// Prefer players' techniques, such as skyscraper, in the order in which players learn them
    #[arg(long)]
    players: bool,

    #[command(flatten)]
    logic: LogicArgs,
}

#[derive(serde::Serialize)]
struct Explanation {
    /// A classic puzzle gets a rating, and any other a level.
    #[serde(flatten)]
    rating: Option<Rated>,
    #[serde(flatten)]
    level: Option<Value>,
    /// With players' techniques, whether the rating is that of these `steps` or of the `scale`'s path.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_of: Option<&'static str>,
    end: String,
    steps: Vec<Step>,
}

/// Explains as much of each puzzle as there is time for.
pub fn run(Args { players, logic }: &Args) -> anyhow::Result<()> {
    let allowed = logic.allowed(*players)?;
    let is_for_players = allowed & Techniques::PLAYERS != Techniques::EMPTY;
    logic.each_board(allowed, None, |start, limited, record, answers| {
        let is_classic = record.puzzle.is_classic();
        // A classic puzzle is explained in digits, whatever its symbols.
        let alphabet = Some(record.alphabet).filter(|_| !is_classic);
        let alphabet = alphabet.unwrap_or_default();
        let (mut board, mut steps) = (start.clone(), Vec::new());
        let outcome = limited.walk(|step| {
            let step = step.alphabet(alphabet);
            let rating = || output::paint(Style::new().bold(), step.rating());
            match (logic.format, is_classic) {
                (Medium::Json, _) => {}
                (_, true) => answers.line(format_args!("{} {step:#}", rating())),
                (_, false) => answers.line(&step),
            }
            // After a forcing chain, the next step may be as slow.
            if !step.branches().is_empty() {
                answers.flush_if_due();
            }
            board.apply(&step);
            steps.push(step);
        });
        let (difficulty, reached) = (outcome.ok(), board.puzzle());
        let end = String::from_iter(reached.values().iter().map(|&value| alphabet.symbol(value)));
        let is_full = !reached.values().contains(&0);
        let taken: Techniques = steps.iter().map(Step::technique).collect();
        let highest = steps.iter().map(Step::rating).max();
        // The rating is that of the scale's own path, which players' techniques may have left.
        let fits = |difficulty| match difficulty {
            Difficulty::Full => true,
            Difficulty::Rated { rating, used, .. } => {
                is_full && (Some(rating), used) == (highest, taken)
            }
            _ => !is_full,
        };
        let fits = (difficulty.filter(|_| is_classic && is_for_players)).map(fits);
        if logic.format == Medium::Json {
            let level =
                || json!({ "level": start.level(), "techniques": Vec::from_iter(taken.iter()) });
            answers.json(&Explanation {
                rating: is_classic.then(|| Rated::new(difficulty, fits.and(Some(taken)))),
                level: (!is_classic).then(level),
                rating_of: fits.map(|fits| if fits { "steps" } else { "scale" }),
                end,
                steps,
            });
            return outcome.map(drop);
        }
        answers.line(match (output::is_terminal(), is_full) {
            (true, _) => picture::draw(&board, record, None),
            (false, true) => format!("Solution: {end}"),
            (false, false) => format!("Reached: {end}"),
        });
        answers.line(match difficulty {
            _ if !is_classic => format!("Level: {}", start.level()),
            None => "Rating: stopped".into(),
            Some(it) if fits != Some(false) => format!("Rating: {it}"),
            Some(it) => format!("Rating: {it} (of the scale's own path, not of these steps)"),
        });
        outcome.map(drop)
    })
}
