//! `quadrille grids`

mod bounds;

use anyhow::{Result, bail};
use quadrille::sudoku::census::{Census, CensusError, quick_samples};

use crate::args::{self, SamplingArgs, ShapeArgs, caveat};
use crate::io::{output, progress};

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
    shape: ShapeArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (shape, sampling) = (&args.shape.shape(false)?, &args.sampling);
    let answer = progress::gauge("counting", |limits| {
        let census = Census::new().threads(args::threads()).limits(limits);
        if args.distinct {
            Ok(census.distinct_grids(shape)?.to_string())
        } else if args.bounds {
            bounds::report(shape, &census)
        } else if sampling.estimate {
            let samples = sampling.samples.unwrap_or(quick_samples(shape));
            let estimate = census.estimate_grids(shape, samples, sampling.seed)?;
            caveat(&estimate.significand).inspect(|caveat| output::warn(caveat));
            Ok(estimate.to_string())
        } else {
            Ok(census.grids(shape)?.to_string())
        }
    });
    match answer {
        Err(CensusError::Stopped(stop)) => bail!(stop),
        Err(error @ CensusError::TooLarge { .. }) => {
            bail!("{error}; --estimate gives the approximate number of all grids")
        }
        answer => Ok(answer.map(|text| output::print(text + "\n"))?),
    }
}
