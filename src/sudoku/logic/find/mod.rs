//! Finding steps: a file for each family of techniques.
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
mod intersections;
mod loops;
mod named_chains;
mod ranking;
mod shortlist;
mod sieve;
mod single_digit;
mod singles;
mod subsets;
mod tree;
mod wings;

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use super::candidate::CandidateSet;
use super::marks::{Marks, Scope};
use super::position::Unique;
use super::step::{Pattern, Reason};
use super::{Step, Technique, Techniques};
pub(super) use ranking::surcharge;
use shortlist::{Keep, Shortlist};
pub(super) use singles::obvious;

/// `Break` ends a search.
pub(super) type Flow = ControlFlow<()>;

/// Takes the steps that a search finds. They are few, so one copy of a search serves every sink.
pub(super) trait Sink: FnMut(Step) -> Flow {
    /// Takes a step that removes `removals`, unless there are none.
    fn removal(
        &mut self,
        technique: Technique,
        pattern: Pattern,
        reason: Reason,
        removals: CandidateSet,
    ) -> Flow {
        if removals.is_empty() {
            return Continue(());
        }
        self(Step::new(technique, pattern, reason, removals.into()))
    }
}

impl<F: FnMut(Step) -> Flow> Sink for F {}

/// The first step that `search` gives its sink.
pub(super) fn first(search: impl FnOnce(&mut dyn Sink) -> Flow) -> Option<Step> {
    let mut found = None;
    let _ = search(&mut |step| {
        found = Some(step);
        Break(())
    });
    found
}

/// All the steps that `search` gives its sink.
pub(super) fn all(search: impl FnOnce(&mut dyn Sink) -> Flow) -> Vec<Step> {
    let mut steps = Vec::new();
    let _ = search(&mut |step| {
        steps.push(step);
        Continue(())
    });
    steps
}

/// Every step of `technique`.
pub(super) fn every(marks: &Marks, technique: Technique, unique: Unique) -> Vec<Step> {
    let (family, scope) = (technique.into(), &mut { Scope::ALL });
    let mut steps = all(|sink| match technique {
        Technique::UniqueRectangle => loops::rectangles(marks, unique, sink),
        Technique::HiddenRectangle => loops::hidden_rectangles(marks, unique, sink),
        _ => search(marks, technique, family, scope, Keep::All, sink),
    });
    // Searches reach one pattern from several of its cells.
    let mut seen = hashbrown::HashSet::new();
    steps.retain(|step| {
        let is_ranked = !step.chain().is_empty() || technique == Technique::AlsXz;
        let pattern = (!is_ranked).then_some(step.pattern);
        seen.insert((pattern, step.areas(), step.variant(), step.effect.clone()))
    });
    steps
}

/// The best step of `technique`, or of its `family`, within `scope`.
pub(super) fn best(
    marks: &Marks,
    technique: Technique,
    family: Techniques,
    scope: &mut Scope,
) -> Option<Step> {
    first(|sink| search(marks, technique, family, scope, Keep::Best, sink))
}

/// Gives `sink` the steps of `technique`, or of its `family`, within `scope`, best first.
fn search(
    marks: &Marks,
    technique: Technique,
    family: Techniques,
    scope: &mut Scope,
    keep: Keep,
    sink: &mut dyn Sink,
) -> Flow {
    use Technique::*;
    let Scope { units, digits } = *scope;
    match technique {
        FullHouse => singles::full_house(marks, sink),
        HiddenSingle => singles::hidden(marks, sink),
        NakedSingle => singles::naked(marks, sink),
        DirectPointing | DirectClaiming => {
            // A change in any unit may make a lock elsewhere direct.
            let units = Scope::ALL.units;
            intersections::locked(marks, Scope { units, digits }, technique, sink)
        }
        Pointing | Claiming => intersections::locked(marks, *scope, technique, sink),
        BlockToBlock => intersections::block_to_block(marks, sink),
        DirectHiddenPair | DirectHiddenTriple => subsets::direct(marks, units, technique, sink),
        NakedPair | NakedTriple | NakedQuad => subsets::naked(marks, units, technique, sink),
        HiddenPair | HiddenTriple | HiddenQuad => subsets::hidden(marks, units, technique, sink),
        XWing | Swordfish | Jellyfish => fish::find(marks, digits, technique, sink),
        XyWing | XyzWing => wings::find(marks, technique, sink),
        UniqueRectangle | UniqueLoop => {
            loops::find(marks, family, Shortlist::new(keep)).drain(sink)
        }
        Bug => bivalue_grave::find(marks, sink),
        AlignedPairExclusion => aligned::pairs(marks, sink),
        AlignedTripleExclusion => aligned::triples(marks, sink),
        XCycle | YCycle | ForcingXChain | XyCycle | ForcingChain => {
            chains::find(marks, family, &mut scope.digits, Shortlist::new(keep)).drain(sink)
        }
        Skyscraper | TwoStringKite | WWing | RemotePair | XyChain => {
            named_chains::find(marks, technique, Shortlist::new(keep)).drain(sink)
        }
        EmptyRectangle => single_digit::empty_rectangles(marks, sink),
        SimpleColouring => single_digit::colouring(marks, sink),
        FinnedXWing | FinnedSwordfish | FinnedJellyfish => fish::finned(marks, technique, sink),
        HiddenRectangle => loops::hidden_rectangles(marks, Unique::WithMarks, sink),
        AlsXz => almost_locked::xz(marks, Shortlist::new(keep)).drain(sink),
        SueDeCoq => almost_locked::sue_de_coq(marks, Shortlist::new(keep)).drain(sink),
        // Trees of forcing chains have a search of their own, and the classic grid has no rules.
        _ => Continue(()),
    }
}
