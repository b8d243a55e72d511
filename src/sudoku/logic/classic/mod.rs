//! The techniques that only the classic grid has, up to 7.5 on the scale, and those of players.
//! There is a file for each family.
//!
//! Up to 4.4, the order among equal steps cannot change a rating: a pattern that another step
//! spoils turns into an easier one. Above that it can, since a step may destroy a unique rectangle
//! or shorten a chain. So those families break ties as Sudoku Explainer 1.2.1 does.

mod aligned;
mod almost_locked;
mod bivalue_grave;
mod chains;
mod deadly;
mod fish;
mod implications;
mod loops;
mod marks;
mod named_chains;
mod sieve;
mod single_digit;
mod tree;
mod wings;

pub use marks::Marks;

use super::steps::Technique::*;
use super::steps::{Found, Techniques};

/// Finds the steps of a `family` of techniques, or of one alone.
///
/// Only the digits in `stale` can have an X-chain. If they turn out to have none, it is emptied.
pub fn search(marks: &Marks, family: Techniques, stale: &mut u32, found: &mut Found) {
    match family.iter().next() {
        Some(BlockToBlock) => fish::block_to_block(marks, found),
        Some(wing @ (XyWing | XyzWing)) => wings::find(marks, wing, found),
        Some(UniqueRectangle) if found.keeps_all => loops::rectangles(marks, found),
        Some(UniqueRectangle | UniqueLoop) => loops::find(marks, family, found),
        Some(Bug) => bivalue_grave::find(marks, found),
        Some(AlignedPairExclusion) => aligned::find::<2>(marks, found),
        Some(AlignedTripleExclusion) => aligned::find::<3>(marks, found),
        Some(XCycle | YCycle | ForcingXChain | XyCycle | ForcingChain) => {
            chains::find(marks, family, stale, found);
        }
        Some(chain @ (Skyscraper | TwoStringKite | WWing | RemotePair | XyChain)) => {
            named_chains::find(marks, chain, found);
        }
        Some(EmptyRectangle) => single_digit::empty_rectangles(marks, found),
        Some(SimpleColouring) => single_digit::colouring(marks, found),
        Some(fish @ (FinnedXWing | FinnedSwordfish | FinnedJellyfish)) => {
            fish::finned(marks, fish, found);
        }
        Some(HiddenRectangle) => loops::hidden_rectangles(marks, found),
        Some(AlsXz) => almost_locked::xz(marks, found),
        Some(SueDeCoq) => almost_locked::sue_de_coq(marks, found),
        // The classic grid has no rules.
        _ => {}
    }
}
