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

use super::board::Unique;
use super::candidate::CandidateSet;
use super::marks::{Marks, Scope};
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

/// Every step of `technique`.
pub(super) fn every(marks: &Marks, technique: Technique, unique: Unique) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut seen = hashbrown::HashSet::new();
    let mut keep = |step: Step| {
        // Searches reach one pattern from several of its cells.
        let is_ranked = !step.chain().is_empty() || technique == Technique::AlsXz;
        let pattern = (!is_ranked).then_some(step.pattern);
        let houses: Vec<_> = step.houses().collect();
        if seen.insert((pattern, houses, step.variant(), step.effect.clone())) {
            steps.push(step);
        }
        Continue(())
    };
    let (family, scope) = (technique.into(), &mut { Scope::ALL });
    let _ = match technique {
        Technique::UniqueRectangle => loops::rectangles(marks, unique, &mut keep),
        Technique::HiddenRectangle => loops::hidden_rectangles(marks, unique, &mut keep),
        _ => search(marks, technique, family, scope, Keep::All, &mut keep),
    };
    steps
}

/// The best step of `technique`, or of its `family`, within `scope`.
pub(super) fn best(
    marks: &Marks,
    technique: Technique,
    family: Techniques,
    scope: &mut Scope,
) -> Option<Step> {
    let mut found = None;
    let mut take = |step| {
        found = Some(step);
        Break(())
    };
    let _ = search(marks, technique, family, scope, Keep::Best, &mut take);
    found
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
        DirectPointing | DirectClaiming => intersections::direct(marks, digits, technique, sink),
        Pointing | Claiming => intersections::locked(marks, *scope, technique, sink),
        BlockToBlock => intersections::block_to_block(marks, sink),
        DirectHiddenPair => subsets::direct(marks, units, technique, 2, sink),
        DirectHiddenTriple => subsets::direct(marks, units, technique, 3, sink),
        NakedPair => subsets::naked(marks, units, technique, 2, sink),
        NakedTriple => subsets::naked(marks, units, technique, 3, sink),
        NakedQuad => subsets::naked(marks, units, technique, 4, sink),
        HiddenPair => subsets::hidden(marks, units, technique, 2, sink),
        HiddenTriple => subsets::hidden(marks, units, technique, 3, sink),
        HiddenQuad => subsets::hidden(marks, units, technique, 4, sink),
        XWing => fish::find(marks, digits, technique, 2, sink),
        Swordfish => fish::find(marks, digits, technique, 3, sink),
        Jellyfish => fish::find(marks, digits, technique, 4, sink),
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
        FinnedXWing => fish::finned(marks, technique, 2, sink),
        FinnedSwordfish => fish::finned(marks, technique, 3, sink),
        FinnedJellyfish => fish::finned(marks, technique, 4, sink),
        HiddenRectangle => loops::hidden_rectangles(marks, Unique::WithMarks, sink),
        AlsXz => almost_locked::xz(marks, Shortlist::new(keep)).drain(sink),
        SueDeCoq => almost_locked::sue_de_coq(marks, Shortlist::new(keep)).drain(sink),
        // Their steps are trees, which have a search of their own.
        Nishio
        | MultipleForcingChains
        | DynamicForcingChain
        | DynamicForcingChainPlus
        | NestedForcingChain
        | NestedMultipleChains
        | NestedDynamicChain
        | DoublyNestedChain => Continue(()),
        // The classic grid has no rules.
        Rule | CagePointing | InniesAndOuties => Continue(()),
    }
}
