//! `quadrille convert`

use crate::puzzles::{Grids, InputArgs, Printer, each_batch};

/// Print each puzzle in another format, whether or not its givens clash
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille convert --format line saved.sdk
  quadrille convert --format svg --title 'Week 12' puzzles.txt > sheet.svg
  quadrille convert --format pdf --per-page 4 --solutions puzzles.txt -o book.pdf
  quadrille convert --regions map.txt --format json jigsaw.txt")]
pub struct Args {
    #[command(flatten)]
    printer: Printer,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(Args { printer, input }: &Args) -> anyhow::Result<()> {
    let (medium, prints_lines) = (printer.begin()?, printer.prints_lines());
    each_batch(input, medium, Grids::InBulk, |batch, answers| {
        for &grid in &batch.grids {
            match prints_lines {
                true => answers.grid(&grid),
                false => answers.text(&printer.puzzle(&grid.into())?),
            }
        }
        answers.each_record(batch, |record, answers| {
            printer.puzzle(record).map(|text| answers.text(&text))
        })
    })
}
