//! `quadrille convert`

use quadrille::sudoku::Record;

use crate::args::TimeoutArgs;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::printer::OutputArgs;
use crate::status::Outcome;

/// Print each puzzle in another format, whether or not its givens clash
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille convert --format line saved.sdk
  quadrille convert --format svg --title 'Week 12' puzzles.txt > sheet.svg
  quadrille convert --format pdf --per-page 4 --solutions puzzles.txt > book.pdf
  quadrille convert --regions map.txt --format json jigsaw.txt")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let limits = args.timeout.limits();
    let printer = args.output.printer()?;
    let pipeline = Pipeline::new(&args.input).limits(limits.clone());
    let status = printer.adapt(pipeline).each_batch(
        || (),
        |(), batch, answers| {
            for &grid in &batch.grids {
                if printer.prints_lines() {
                    answers.grid(&grid);
                } else {
                    printer.puzzle(&Record::from(grid), &limits, answers.bytes())?;
                }
            }
            for record in &batch.records {
                match record {
                    Ok(record) => printer.puzzle(record, &limits, answers.bytes())?,
                    Err(error) => answers.malformed(error),
                }
            }
            Ok(())
        },
    )?;
    Ok(status.max(printer.finish()?))
}
