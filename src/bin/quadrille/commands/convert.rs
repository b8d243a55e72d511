//! `quadrille convert`

use quadrille::sudoku::Record;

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
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let printer = args.output.printer()?;
    let status = printer.adapt(Pipeline::new(&args.input)).each_batch(
        || (),
        |(), batch, answers| {
            for &grid in &batch.grids {
                if printer.prints_lines() {
                    answers.grid(&grid);
                } else {
                    printer.puzzle(&Record::from(grid), answers.bytes())?;
                }
            }
            for record in &batch.records {
                match record {
                    Ok(record) => printer.puzzle(record, answers.bytes())?,
                    Err(error) => answers.malformed(error),
                }
            }
            Ok(())
        },
    )?;
    printer.finish()?;
    Ok(status)
}
