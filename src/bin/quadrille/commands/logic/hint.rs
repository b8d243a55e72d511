//! `quadrille hint`

use clap::builder::{NonEmptyStringValueParser, TypedValueParser};
use quadrille::sudoku::logic::{Difficulty, Level, Techniques};

use super::{Format, LogicArgs, OrderArgs, catalogue, json, picture, technique};
use crate::io::output;
use crate::status::Outcome;

const EXAMPLES: &str = "\
Examples:
  quadrille hint puzzle.txt
  quadrille hint --players puzzle.txt
  quadrille hint --ceiling 4.4 puzzle.txt
  quadrille hint pencilmarks.txt --format json
  quadrille hint --all x-wing puzzle.txt";

/// Print the easiest next step in each puzzle, keeping to its pencil marks if it has any
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n\n{EXAMPLES}", catalogue()))]
pub struct Args {
    /// Print every instance of this technique instead
    #[arg(long, value_name = "TECHNIQUE", conflicts_with_all = ["techniques", "without", "players"])]
    #[arg(value_parser = NonEmptyStringValueParser::new().try_map(|name| technique::parse::<Techniques>(&name)))]
    all: Option<Techniques>,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(Args { all, order, logic }: &Args) -> Outcome {
    let wanted = all.unwrap_or(Techniques::EMPTY);
    let refusal = ((wanted - Level::Hard.techniques() - Techniques::RULES)
        .iter()
        .next())
    .map(|technique| format!("{technique} exists only for classic 9x9 puzzles"));
    logic.each_board(*order, refusal.as_deref(), |board, record, answers| {
        logic.search(board, |limited| {
            let mut steps = Vec::new();
            if all.is_none() {
                steps.extend(limited.hint()?);
            }
            for technique in wanted.iter() {
                steps.extend(limited.instances(technique)?);
            }
            steps
                .retain(|step| step.rating() <= logic.ceiling.get() || !record.puzzle.is_classic());
            let steps =
                Vec::from_iter(steps.into_iter().map(|step| step.alphabet(record.alphabet)));
            // The word for a board that has no hint is an answer, and leaves the status alone.
            let why_none = || {
                limited.rate().map(|difficulty| match difficulty {
                    Difficulty::Full => "solved".into(),
                    difficulty => difficulty.to_string(),
                })
            };
            match (logic.format, all, &steps[..]) {
                (Format::Json, Some(_), _) => json(&steps, answers),
                (Format::Json, None, []) => {
                    json(&serde_json::json!({ "verdict": why_none()? }), answers)
                }
                (Format::Json, None, [step, ..]) => json(step, answers),
                (Format::Text, Some(all), []) => {
                    answers.line(format_args!("no {}", all.to_string().replace(",", " or")))
                }
                (Format::Text, None, []) => answers.line(why_none()?),
                (Format::Text, ..) => {
                    for step in &steps {
                        if output::is_terminal() {
                            answers.line(picture::draw(board, record, Some(step)));
                        }
                        answers.line(format_args!("{step:#}"));
                    }
                }
            }
            Ok(())
        })
    })
}
