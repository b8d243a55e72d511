//! What `count --estimate` and `grids --estimate` share.

use quadrille::Estimate;

#[derive(clap::Args)]
pub struct SamplingArgs {
    /// Print an estimate and its standard error instead of counting
    #[arg(long)]
    pub estimate: bool,

    /// The seed of the estimate; the same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    pub seed: u64,

    /// Take this many samples [default: what takes a second or less]
    #[arg(long, value_name = "N", requires = "estimate", value_parser = clap::value_parser!(u64).range(2..))]
    pub samples: Option<u64>,
}

/// The warning that `estimate` needs, if any. Where a few samples carry all the weight, heavier
/// ones have most likely been missed.
pub fn caveat(estimate: &Estimate) -> Option<&'static str> {
    if estimate.mean == 0.0 {
        Some("no sample reached a solution, though there may be many; try more --samples")
    } else if estimate.standard_error >= estimate.mean / 4.0 {
        Some("this estimate rests on very few of its samples, and may be far too low")
    } else {
        None
    }
}
