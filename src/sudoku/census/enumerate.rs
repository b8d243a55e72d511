//! Enumerates the completions of a grid for about as long as the band tables would take.
//!
//! Whichever method turns out to be the better, the count then takes at most twice as long as it.

use super::plan::Forecast;
use crate::sudoku::{Grid, Solver};

/// The completions that can be enumerated in the time that the smallest tables take.
const LEAST: f64 = 60_000.0;
/// Enumeration does not look at the limits, so it stops here, after about a tenth of a second.
const MOST: f64 = 3_000_000.0;
/// The terms that are summed, with their share of the tables, while one completion is enumerated.
const TERMS_PER_COMPLETION: f64 = 300.0;
/// A forecast of completions is seldom too high by this factor, unless they are very few.
const FORECAST_ERROR: f64 = 10_000.0;
/// With this many givens the tables are small or the completions countless: no forecast is needed.
const MANY_GIVENS: usize = 22;

pub(super) enum Enumerated {
    /// The number of completions, or as many as were asked for.
    All(u128),
    /// There are too many to go on.
    AtLeast(u128),
}

pub(super) fn enumerate(grid: &Grid, enough: u128) -> Enumerated {
    let limit = enough.min(patience(grid) as u128);
    let count = Solver::new().count_up_to(grid, limit as u64);
    let count = count.expect("the solver has no limits").into();
    if count < limit || count == enough {
        Enumerated::All(count)
    } else {
        Enumerated::AtLeast(count)
    }
}

/// How many completions of `grid` are worth enumerating.
fn patience(grid: &Grid) -> f64 {
    if grid.given_count() >= MANY_GIVENS {
        return LEAST;
    }
    let forecast = Forecast::new(grid);
    let even = MOST.min(LEAST + forecast.terms / TERMS_PER_COMPLETION);
    if forecast.completions > even * FORECAST_ERROR {
        LEAST
    } else {
        even
    }
}
