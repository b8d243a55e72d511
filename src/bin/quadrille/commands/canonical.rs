//! `quadrille canonical`

use quadrille::sudoku::Grid;

use crate::args::SearchArgs;
use crate::io::answers::Answers;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::status::Outcome;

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
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let answer = |grid: &Grid, line: u64, answers: &mut Answers| match args.disguise {
        Some(seed) => answers.grid(&grid.disguise(seed ^ line.rotate_left(32))),
        None => match grid.canonical() {
            Ok(least) => answers.grid(&least),
            Err(clash) => answers.invalid(line, clash),
        },
    };
    let limits = args.search.limits();
    Pipeline::new(&args.input).search(&args.search).each_batch(
        || (),
        |(), batch, answers| {
            for (grid, &line) in batch.grids.iter().zip(&batch.lines) {
                limits.check()?;
                answer(grid, line, answers);
            }
            for record in &batch.records {
                match record {
                    Ok(record) => match (record.puzzle.to_grid(), record.puzzle.marks()) {
                        (Some(grid), None) => answer(&grid, record.line, answers),
                        _ => answers.unsupported(record.line, CLASSIC_ONLY),
                    },
                    Err(error) => answers.malformed(error),
                }
            }
            Ok(())
        },
    )
}
