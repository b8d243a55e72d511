//! `quadrille grids`

use quadrille::Count;
use quadrille::sudoku::Shape;
use quadrille::sudoku::census::{Bounds, Census, CensusError, Choices};

use crate::args::{SamplingArgs, SearchArgs, ShapeArgs, caveat};
use crate::io::{output, progress};
use crate::status::{Failure, Outcome, Status};

/// Print the number of complete grids
///
/// Sizes 4, 6, 8 and 9 are counted exactly; any size can be estimated.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille grids
  quadrille grids --size 6 --distinct
  quadrille grids --bounds
  quadrille grids --size 16 --estimate")]
pub struct Args {
    /// Count as one the grids that relabelling, shuffling lines and transposing make alike
    #[arg(long, conflicts_with_all = ["bounds", "estimate"])]
    distinct: bool,

    /// Show three upper bounds, with the tables of choices that they come from
    #[arg(long, conflicts_with = "estimate")]
    bounds: bool,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    shape: ShapeArgs,
}

pub fn run(args: &Args) -> Outcome {
    let shape = args.shape.shape()?;
    let answer = progress::gauge("counting", &args.search.limits(), |limits| {
        let census = Census::new().threads(args.search.threads());
        answer(args, &shape, &census.limits(limits.clone()))
    });
    output::print(match answer {
        Ok(text) => text + "\n",
        Err(CensusError::Stopped(stop)) => return Err(stop.into()),
        Err(error @ CensusError::TooLarge { .. }) => {
            let advice = "--estimate gives the approximate number of all grids";
            return Err(Failure::usage(format_args!("{error}; {advice}")));
        }
        Err(error) => return Err(Failure::usage(error)),
    })?;
    Ok(Status::Success)
}

fn answer(args: &Args, shape: &Shape, census: &Census) -> Result<String, CensusError> {
    let sampling = &args.sampling;
    let estimate = || census.estimate_grids(shape, sampling.samples_of(shape), sampling.seed);
    if args.distinct {
        Ok(census.distinct_grids(shape)?.to_string())
    } else if sampling.estimate {
        let estimate = estimate()?;
        if let Some(caveat) = caveat(&estimate.significand) {
            output::warn(caveat);
        }
        Ok(estimate.to_string())
    } else if args.bounds {
        let bounds = Bounds::new(shape)?;
        let (truth, logarithm) = match census.grids(shape) {
            Err(CensusError::TooLarge { .. }) => {
                let estimate = estimate()?;
                let logarithm = estimate.significand.mean.log10() + f64::from(estimate.exponent);
                (
                    format!("Estimated number of grids\n  {estimate}"),
                    logarithm,
                )
            }
            count => {
                let count = count?;
                (
                    format!("Number of grids\n{}", figure(&count)),
                    log10(&count),
                )
            }
        };
        Ok(report(shape, bounds, logarithm) + &truth)
    } else {
        Ok(census.grids(shape)?.to_string())
    }
}

/// The tables and the bounds, each compared with ten to the power of `truth`.
fn report(shape: &Shape, bounds: Bounds, truth: f64) -> String {
    let tables = [
        (Choices::ByRow, "by row"),
        (Choices::ByColumn, "by column"),
        (Choices::ByBox, "by box"),
        (Choices::Fewest, "the fewest of the three"),
    ];
    let tables = tables.map(|(choices, name)| {
        let table = table(shape, bounds.table(choices));
        format!("Choices in each cell, {name}\n{table}\n")
    });
    let side = shape.side();
    let products = [
        (Choices::Any, format!("no rule, {side}^{}", side * side)),
        (Choices::ByRow, format!("one rule, ({side}!)^{side}")),
        (Choices::Fewest, "the fewest choices".into()),
    ];
    let products = products.map(|(choices, name)| {
        let product = bounds.product(choices);
        let (figure, excess) = (figure(&product), power(log10(&product) - truth));
        format!("Upper bound from {name}\n{figure}, {excess} times the number of grids\n\n")
    });
    tables.concat() + &products.concat()
}

/// A number for each cell, with gaps between the boxes.
fn table(shape: &Shape, cells: impl Iterator<Item = u8>) -> String {
    let side = shape.side();
    let (height, width) = shape.boxes().unwrap_or((side, side));
    let digits = side.to_string().len();
    let cells = cells.enumerate().map(|(cell, choices)| {
        let band = if cell > 0 && cell % (side * height) == 0 {
            "\n"
        } else {
            ""
        };
        let gap = if cell % width == 0 { "  " } else { " " };
        let end = if (cell + 1) % side == 0 { "\n" } else { "" };
        format!("{band}{gap}{choices:digits$}{end}")
    });
    cells.collect()
}

/// `count` in digits and, on a second line, as a power of ten.
fn figure(count: &Count) -> String {
    format!("  {count}\n  about {}", power(log10(count)))
}

/// Works from the digits, since the bounds go far past the range of a float.
fn log10(count: &Count) -> f64 {
    let digits = count.to_string();
    let fraction: f64 = format!("0.{digits}").parse().unwrap_or(0.0);
    fraction.log10() + digits.len() as f64
}

/// Ten to the power of `logarithm`, to three figures.
fn power(logarithm: f64) -> String {
    // What would round up to 10.00 takes the next exponent.
    let exponent = (logarithm - 0.9995_f64.log10()).floor();
    format!("{:.2} x 10^{exponent}", 10_f64.powf(logarithm - exponent))
}
