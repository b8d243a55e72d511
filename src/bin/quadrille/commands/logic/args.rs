//! The options of `hint`, `explain` and `rate`, and the way from a record to a board.

use anyhow::{Result, bail};
use quadrille::sudoku::logic::{BoardOf, PuzzleBoard, Techniques};
use quadrille::sudoku::{AutoSolver, Puzzle, Record};
use quadrille::{Limits, Stop};

use super::technique;
use crate::args::{CeilingArgs, Medium};
use crate::io::{progress, watchdog};
use crate::puzzles::{Answers, Grids, InputArgs, each_batch};

#[derive(clap::Args)]
pub struct LogicArgs {
    /// Use only these techniques, such as hidden-single,naked-single,x-wing [default: those of the scale, and for rules]
    #[arg(long, value_name = "NAMES", value_parser = technique::parse::<Techniques>)]
    techniques: Vec<Techniques>,

    /// Do not use these techniques
    #[arg(long, value_name = "NAMES", value_parser = technique::parse::<Techniques>)]
    without: Vec<Techniques>,

    #[command(flatten)]
    pub ceiling: CeilingArgs,

    /// Print text, or a line of JSON for each puzzle
    #[arg(long, default_value = "text")]
    pub format: Medium,

    #[command(flatten)]
    input: InputArgs,
}

impl LogicArgs {
    /// The techniques to use, which include those of `players` if that was asked for.
    pub fn allowed(&self, players: bool) -> Result<Techniques> {
        let union = |sets: &[Techniques]| sets.iter().copied().reduce(|all, set| all | set);
        let wanted = union(&self.techniques).unwrap_or(match players {
            true => Techniques::ALL,
            false => Techniques::SCALE | Techniques::RULES,
        });
        let allowed = wanted - union(&self.without).unwrap_or(Techniques::EMPTY);
        if players && allowed & Techniques::PLAYERS == Techniques::EMPTY {
            bail!(
                "--players needs one of the players' techniques, such as skyscraper, but --techniques or --without leaves none"
            );
        }
        Ok(allowed)
    }

    /// Calls `answer` on each puzzle with one solution, as a board and as the same board within the
    /// time limit. The others get their verdict, and a puzzle that is not classic gets `unsupported`
    /// if there is a `refusal`.
    pub fn each_board(
        &self,
        allowed: Techniques,
        refusal: Option<String>,
        answer: impl Fn(&PuzzleBoard, &Limited, &Record, &mut Answers) -> Result<(), Stop> + Sync,
    ) -> Result<()> {
        let (input, medium) = (&self.input, self.format);
        each_batch(input, medium, Grids::AsRecords, |batch, answers| {
            let mut solver = AutoSolver::new().limits(watchdog::limits());
            answers.each_record(batch, |record, answers| {
                if !record.puzzle.is_classic() {
                    if let Some(refusal) = &refusal {
                        answers.refuse(record.line, "unsupported", refusal);
                        return Ok(());
                    }
                    // A level, or one step on another shape, checks no limit, so the time may run out in it.
                    answers.flush_if_due();
                }
                let board = match PuzzleBoard::with_solver(&record.puzzle, &mut solver) {
                    Ok(board) => board.allow(allowed).ceiling(self.ceiling.rating),
                    Err(error) => return answers.unsolved(record.line, error),
                };
                progress::gauge("reasoning", |limits| {
                    Ok(answer(&board, &board.within(&limits), record, answers)?)
                })
            })
        })
    }
}

type Limited = BoardOf<Puzzle, Limits>;
