//! What a count and a listing need, from a search for all solutions or for the distinct ones.

use quadrille::cover::{Distinct, Search, Solution, Statistics, Summary};
use quadrille::{Count, Limits, Stop};

/// Declares [`Listing`] with methods that both types have already, and implements it by calling those.
macro_rules! listing {
    ($(fn $name:ident($($argument:ident: $Type:ty),*) -> $Output:ty;)+) => {
        pub trait Listing {
            $(fn $name(&mut self, $($argument: $Type),*) -> $Output;)+
        }

        impl Listing for Search<'_, usize> {
            $(fn $name(&mut self, $($argument: $Type),*) -> $Output {
                Search::$name(self, $($argument),*)
            })+
        }

        impl Listing for Distinct<'_, usize> {
            $(fn $name(&mut self, $($argument: $Type),*) -> $Output {
                Distinct::$name(self, $($argument),*)
            })+
        }
    };
}

listing! {
    fn next_solution() -> Result<Option<Solution<'_, '_, usize>>, Stop>;
    fn count() -> Result<Count, Stop>;
    fn count_up_to(limit: u64) -> Result<u64, Stop>;
    fn set_limits(limits: Limits) -> ();
    fn found() -> Count;
    fn progress() -> f64;
    fn has_outgrown_memo() -> bool;
    fn statistics() -> Statistics;
    fn summary() -> Summary;
}
