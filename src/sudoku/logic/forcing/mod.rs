//! The techniques past 7.5: Nishio, and multiple, dynamic and nested forcing chains.
//!
//! Each assumes something and follows it. The assumption leads to a contradiction, or several that
//! exhaust the possibilities lead to one conclusion. The techniques differ in what a chain may use
//! on the way, which [`scene`] spells out, and a step is rated by the size of its proof.
//!
//! | word | meaning |
//! |---|---|
//! | group | an item of the exact cover: the candidates of a cell, or a digit's places in a house |
//! | rival | another candidate in one of a candidate's groups |
//! | scene | one technique on one state of the board |
//! | split | the assumptions that one proof follows |
//! | lemma | a step within a chain: a pattern, or a nested chain |
//!
//! A search has four stages. Each costs more than the one before, and skips what that ruled out:
//!
//! 1. [`survey`] finds what every candidate rules out, as bare bit sets, and [`split`] picks by that
//!    the assumptions that lead somewhere.
//! 2. [`trace`] follows those again, and keeps the reasons.
//! 3. [`prover`] puts traces together into proofs, and measures them.
//! 4. [`branches`] writes out the one that wins.
//!
//! A nested chain is the same search, on the board as the outer chain has left it.

mod branches;
mod graph;
mod patterns;
mod prover;
mod scene;
mod search;
mod set;
mod split;
mod survey;
mod trace;

use alloc::boxed::Box;
use alloc::vec::Vec;

use search::Search;

use super::marks::Marks;
use super::meter::Meter;
use super::{Rating, Step, Technique, Techniques};

/// The words of a set of candidates: enough for nearly any puzzle that has givens, and for all 729.
const NARROW: usize = 4;
const WIDE: usize = 12;

/// A search for steps that are trees, on one board as it loses candidates.
#[derive(Default)]
pub(super) struct Forcing(Option<Width>);

enum Width {
    Narrow(Box<Search<NARROW>>),
    Wide(Box<Search<WIDE>>),
}

impl Forcing {
    /// The techniques that it finds.
    pub(super) fn techniques() -> Techniques {
        Techniques::SCALE - Techniques::up_to(Rating::BEFORE_TREES)
    }

    /// The simplest step of the first of `techniques` that has one.
    pub(super) fn easiest(
        &mut self,
        marks: &Marks,
        techniques: Techniques,
        meter: &Meter,
    ) -> Option<Step> {
        match self.fit(marks) {
            Width::Narrow(search) => search.easiest(marks, techniques, meter),
            Width::Wide(search) => search.easiest(marks, techniques, meter),
        }
    }

    /// The simplest step of `technique` for each thing that it proves, simplest first.
    pub(super) fn every(marks: &Marks, technique: Technique, meter: &Meter) -> Vec<Step> {
        match Self::default().fit(marks) {
            Width::Narrow(search) => search.every(marks, technique, meter),
            Width::Wide(search) => search.every(marks, technique, meter),
        }
    }

    /// The search so far, or a new one if there is none or a narrower one will do.
    fn fit(&mut self, marks: &Marks) -> &mut Width {
        let is_narrow = marks.count() <= 64 * NARROW;
        (self.0).take_if(|width| is_narrow && matches!(width, Width::Wide(_)));
        self.0.get_or_insert_with(|| match is_narrow {
            true => Width::Narrow(Search::new(marks).into()),
            false => Width::Wide(Search::new(marks).into()),
        })
    }
}
