//! `quadrille grids`

mod bounds;

use quadrille::sudoku::Shape;
use quadrille::sudoku::census::{Census, CensusError, quick_samples};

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
    let limits = args.search.limits();
    let shape = args.shape.shape()?;
    let answer = progress::gauge("counting", &limits, |limits| {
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
    if args.distinct {
        Ok(census.distinct_grids(shape)?.to_string())
    } else if args.bounds {
        bounds::report(shape, census)
    } else if sampling.estimate {
        let samples = sampling.samples.unwrap_or(quick_samples(shape));
        let estimate = census.estimate_grids(shape, samples, sampling.seed)?;
        if let Some(caveat) = caveat(&estimate.significand) {
            output::warn(caveat);
        }
        Ok(estimate.to_string())
    } else {
        Ok(census.grids(shape)?.to_string())
    }
}
