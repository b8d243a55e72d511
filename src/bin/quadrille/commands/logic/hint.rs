//! `quadrille hint`

use std::fmt::Display;

use clap::builder::{NonEmptyStringValueParser, TypedValueParser};
use quadrille::Stop;
use quadrille::sudoku::Record;
use quadrille::sudoku::logic::{Difficulty, Level, Technique, Techniques};
use serde::Serialize;

use super::{AnyBoard, Format, LogicArgs, OrderArgs, catalogue, is_full, json, picture};
use crate::io::answers::Answers;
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
    #[arg(value_parser = NonEmptyStringValueParser::new().try_map(|name| name.parse::<Techniques>()))]
    all: Option<Techniques>,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(args: &Args) -> Outcome {
    let classic_only =
        args.all.unwrap_or(Techniques::EMPTY) - Level::Hard.techniques() - Techniques::RULES;
    let refusal = (classic_only.iter().next())
        .map(|technique| format!("{technique} exists only for classic 9x9 puzzles"));
    let answer = |board, record: &Record, answers: &mut Answers| match board {
        AnyBoard::Classic(board) => args.logic.search(&board, |limited| {
            let mut steps =
                args.steps(|| limited.hint(), |technique| limited.instances(technique))?;
            steps.retain(|step| step.rating() <= args.logic.ceiling.get());
            let why_none = || match limited.rate()? {
                Difficulty::Full => Ok("solved".into()),
                difficulty => Ok(difficulty.to_string()),
            };
            let draw = |step: &_| picture::draw(&board, Some(step));
            args.print(&steps, why_none, draw, answers)
        }),
        AnyBoard::Shaped(board) => {
            let steps = args.steps(|| Ok(board.hint()), |all| Ok(board.instances(all)))?;
            let steps =
                Vec::from_iter(steps.into_iter().map(|step| step.alphabet(record.alphabet)));
            let why_none = || match is_full(board.puzzle().values()) {
                true => Ok("solved".into()),
                false => Ok("stuck".into()),
            };
            let draw = |_: &_| picture::marks(&board, record);
            args.print(&steps, why_none, draw, answers)
        }
    };
    args.logic
        .each_board(args.order, refusal.as_deref(), answer)
}

impl Args {
    /// The steps that were asked for: the `hint`, or all `instances`.
    fn steps<S>(
        &self,
        hint: impl Fn() -> Result<Option<S>, Stop>,
        instances: impl Fn(Technique) -> Result<Vec<S>, Stop>,
    ) -> Result<Vec<S>, Stop> {
        let Some(all) = self.all else {
            return hint().map(Vec::from_iter);
        };
        let lists: Result<Vec<Vec<S>>, Stop> = all.iter().map(instances).collect();
        Ok(lists?.into_iter().flatten().collect())
    }

    /// Prints `steps`, or the word for a board that has no hint. That is an answer, and leaves the
    /// status alone.
    fn print<S: Display + Serialize>(
        &self,
        steps: &[S],
        why_none: impl Fn() -> Result<String, Stop>,
        draw: impl Fn(&S) -> String,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        match (self.logic.format, self.all, steps) {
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
                for step in steps {
                    if output::is_terminal() {
                        answers.line(draw(step));
                    }
                    answers.line(format_args!("{step:#}"));
                }
            }
        }
        Ok(())
    }
}
