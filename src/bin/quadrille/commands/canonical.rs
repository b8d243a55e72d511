//! `quadrille canonical`

use quadrille::sudoku::Grid;

use crate::args::Medium;
use crate::io::watchdog;
use crate::puzzles::{Answers, Grids, InputArgs, each_batch};

const CLASSIC_ONLY: &str =
    "only a classic 9x9 grid without pencil marks or further rules can be rearranged";

/// Print the least line that symmetry and relabelling make of each classic puzzle or solution
///
/// Two puzzles are the same in disguise if and only if they get the same line, their minlex.
#[derive(clap::Args)]
#[command(mut_args = |arg| {
    // They make sense of the input as for any command, but no other shape has a canonical form.
    let is_shape = ["size", "boxes", "regions", "diagonal", "windoku"].contains(&arg.get_id().as_str());
    if is_shape { arg.hide(true) } else { arg }
})]
#[command(after_help = "\
Examples:
  quadrille canonical puzzles.txt | sort -u
  quadrille canonical --disguise 7 puzzles.txt")]
pub struct Args {
    /// Print a random disguise instead, which depends on this seed and the line of the puzzle
    #[arg(long, value_name = "SEED")]
    disguise: Option<u64>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(Args { disguise, input }: &Args) -> anyhow::Result<()> {
    let answer = |grid: &Grid, line: u64, answers: &mut Answers| {
        let disguised = disguise.map(|seed| grid.disguise(seed ^ line.rotate_left(32)));
        match disguised.map_or_else(|| grid.canonical(), Ok) {
            Ok(grid) => answers.grid(&grid),
            Err(clash) => answers.refuse(line, "invalid", clash),
        }
    };
    let limits = watchdog::limits();
    each_batch(input, Medium::Text, Grids::InBulk, |batch, answers| {
        for (grid, &line) in batch.grids.iter().zip(&batch.lines) {
            limits.check()?;
            answer(grid, line, answers);
        }
        answers.each_record(batch, |record, answers| {
            match (record.puzzle.to_grid(), record.puzzle.marks()) {
                (Some(grid), None) => answer(&grid, record.line, answers),
                _ => answers.refuse(record.line, "unsupported", CLASSIC_ONLY),
            }
            Ok(())
        })
    })
}
