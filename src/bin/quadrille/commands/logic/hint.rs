//! `quadrille hint`

use clap::builder::{NonEmptyStringValueParser, TypedValueParser};
use quadrille::sudoku::logic::{Difficulty, Level, Techniques};
use serde_json::json;

use super::args::LogicArgs;
use super::{picture, technique};
use crate::args::Medium;
use crate::io::output;

const EXAMPLES: &str = "\
Examples:
  quadrille hint puzzle.txt
  quadrille hint --players puzzle.txt
  quadrille hint --ceiling 4.4 puzzle.txt
  quadrille hint pencilmarks.txt --format json
  quadrille hint --all x-wing puzzle.txt";

/// Print the easiest next step in each puzzle, keeping to its pencil marks if it has any
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = technique::catalogue(EXAMPLES))]
pub struct Args {
    /// Print every instance of this technique instead
    #[arg(long, value_name = "TECHNIQUE", conflicts_with_all = ["techniques", "without", "players"])]
    #[arg(value_parser = NonEmptyStringValueParser::new().try_map(|name| technique::parse::<Techniques>(&name)))]
    all: Option<Techniques>,

    /// Prefer players' techniques, such as skyscraper, in the order in which players learn them
    #[arg(long)]
    players: bool,

    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(args @ Args { all, logic, .. }: &Args) -> anyhow::Result<()> {
    let wanted = all.unwrap_or(Techniques::EMPTY);
    let classic_only = wanted - Level::Hard.techniques() - Techniques::RULES;
    let refuse = |technique| format!("{technique} exists only for classic 9x9 puzzles");
    let (allowed, ceiling) = (logic.allowed(args.players)?, logic.ceiling.rating);
    let refusal = classic_only.iter().next().map(refuse);
    logic.each_board(allowed, refusal, |board, limited, record, answers| {
        let mut steps = Vec::new();
        if all.is_none() {
            steps.extend(limited.hint()?);
        }
        let find = |technique| limited.each_instance(technique, |step| steps.push(step));
        let outcome = wanted.iter().try_for_each(find);
        steps.retain(|step| step.rating() <= ceiling || !record.puzzle.is_classic());
        let steps = Vec::from_iter(steps.into_iter().map(|step| step.alphabet(record.alphabet)));
        // The word for a board that has no hint is an answer, and leaves the status alone.
        let why_none = || match limited.rate() {
            Ok(Difficulty::Full) => Ok("solved".into()),
            difficulty => difficulty.map(|difficulty| difficulty.to_string()),
        };
        match (logic.format, all, &steps[..]) {
            // What was found in time is printed, and marked so that nobody takes it for the whole.
            (Medium::Json, ..) if outcome.is_err() => {
                answers.json(&json!({ "verdict": "stopped", "steps": steps }))
            }
            (Medium::Json, Some(_), _) => answers.json(&steps),
            (Medium::Json, None, []) => answers.json(&json!({ "verdict": why_none()? })),
            (Medium::Json, None, [step, ..]) => answers.json(step),
            (_, Some(all), []) if outcome.is_ok() => {
                answers.line(format!("no {all}").replace(",", " or"))
            }
            (_, None, []) => answers.line(why_none()?),
            _ => steps.iter().for_each(|step| {
                if output::is_terminal() {
                    answers.line(picture::draw(board, record, Some(step)));
                }
                answers.line(format_args!("{step:#}"));
            }),
        }
        if outcome.is_err() && logic.format == Medium::Text {
            answers.line("stopped");
        }
        outcome
    })
}
