//! `quadrille canonical`

use crate::args::SearchArgs;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::status::Outcome;

const CLASSIC_ONLY: &str = "only a classic 9x9 grid without pencil marks can be rearranged";

/// Print the least line that symmetry and relabelling make of each classic puzzle or solution
///
/// Two puzzles are the same in disguise if and only if they get the same line, their minlex.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille canonical puzzles.txt | sort -u
  quadrille canonical --disguise 7 puzzles.txt")]
pub struct Args {
    /// Print a random disguise instead, which depends on this seed and the line of the puzzle
    #[arg(long, value_name = "SEED")]
    disguise: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    Pipeline::new(&args.input).search(&args.search).each_record(
        || (),
        |(), record, answers| {
            let grid = record
                .puzzle
                .to_grid()
                .filter(|_| record.puzzle.marks().is_none());
            match (grid, args.disguise) {
                (Some(grid), Some(seed)) => {
                    answers.grid(&grid.disguise(seed ^ record.line.rotate_left(32)))
                }
                (Some(grid), None) => match grid.canonical() {
                    Ok(least) => answers.grid(&least),
                    Err(clash) => answers.invalid(record.line, clash),
                },
                (None, _) => answers.unsupported(record.line, CLASSIC_ONLY),
            }
            Ok(())
        },
    )
}
