//! How a [`Board`] finds a hint, and goes from hint to hint.
//!
//! Every search here takes a [`Meter`]: one without limits from the board's own methods, and the
//! caller's from a [`LimitedBoard`](super::LimitedBoard).

use alloc::vec::Vec;

use super::board::Unique;
use super::forcing::Forcing;
use super::ladder::Ladder;
use super::marks::Scope;
use super::meter::{Meter, Part};
use super::{Board, Difficulty, Step, Technique, Techniques, find, players};

impl Board {
    pub(super) fn metered_hint(&self, meter: &Meter) -> Option<Step> {
        let easiest = self.easiest(&mut Ladder::new(self.usable()), meter);
        easiest.filter(|step| step.rating <= self.ceiling)
    }

    pub(super) fn metered_instances(&self, technique: Technique, meter: &Meter) -> Vec<Step> {
        if !meter.step() || !self.may_assume(technique) {
            return Vec::new();
        }
        match Forcing::techniques().contains(technique) {
            true => Forcing::every(&self.marks, technique, meter),
            false => find::every(&self.marks, technique, self.unique),
        }
    }

    /// Takes every hint, and gives the difficulty as [`rate`](Self::rate) does.
    pub(super) fn metered_walk(
        &mut self,
        meter: &Meter,
        visit: &mut dyn FnMut(Step),
    ) -> Difficulty {
        let Some(mut on_the_scale) = self.without_players() else {
            return self.take_hints(meter, visit);
        };
        // The steps come first, so that a caller who runs out of time has them.
        meter.begin(Part::FirstHalf);
        let of_the_steps = self.take_hints(meter, visit);
        meter.begin(Part::SecondHalf);
        match on_the_scale.take_hints(meter, drop) {
            Difficulty::Stuck => of_the_steps,
            difficulty => difficulty,
        }
    }

    pub(super) fn metered_rate(&self, meter: &Meter) -> Difficulty {
        if let Some(mut on_the_scale) = self.without_players() {
            meter.begin(Part::FirstHalf);
            match on_the_scale.take_hints(meter, drop) {
                Difficulty::Stuck => meter.begin(Part::SecondHalf),
                difficulty => return difficulty,
            }
        }
        self.clone().take_hints(meter, drop)
    }

    /// The board that keeps to the scale, if this one does not.
    fn without_players(&self) -> Option<Self> {
        let on_the_scale = || self.clone().allow(self.allowed & Techniques::SCALE);
        players::are_among(self.allowed).then(on_the_scale)
    }

    /// Takes every hint, and gives the difficulty of those.
    pub(super) fn take_hints(&mut self, meter: &Meter, mut visit: impl FnMut(Step)) -> Difficulty {
        let usable = self.usable();
        let mut ladder = Ladder::new(usable);
        let mut difficulty = Difficulty::Full;
        // Nearly all the time goes on trees, so progress counts the candidates since the first.
        let mut at_first_tree = None;
        while !self.marks.is_full() {
            let step = match self.easiest(&mut ladder, meter) {
                // What a stopped search has found need not be the easiest step.
                Some(step) if step.rating <= self.ceiling && meter.check().is_ok() => step,
                _ if usable != Techniques::up_to(self.ceiling) => return Difficulty::Stuck,
                _ => return Difficulty::Above(self.ceiling),
            };
            if !step.branches().is_empty() {
                let left = self.marks.count() as f64;
                meter.report(1.0 - left / *at_first_tree.get_or_insert(left));
            }
            self.apply(&step);
            ladder.notice(self.marks.take_changes());
            difficulty = difficulty.with(&step);
            visit(step);
        }
        difficulty
    }

    /// The easiest step, which may be above the ceiling.
    #[inline]
    fn easiest(&self, ladder: &mut Ladder, meter: &Meter) -> Option<Step> {
        if !meter.step() {
            return None;
        }
        if players::are_among(self.allowed)
            && let Some(step) = self.first_learnt()
        {
            return Some(step);
        }
        ladder.easiest(&self.marks, meter)
    }

    /// The step that players learn first.
    fn first_learnt(&self) -> Option<Step> {
        for technique in players::preferred(self.allowed) {
            let (family, scope) = (technique.into(), &mut { Scope::ALL });
            if technique.rating() <= self.ceiling
                && self.may_assume(technique)
                && let Some(step) = find::best(&self.marks, technique, family, scope)
                && step.rating <= self.ceiling
            {
                return Some(step);
            }
        }
        None
    }

    /// Whether what `technique` takes for granted is proved.
    fn may_assume(&self, technique: Technique) -> bool {
        self.unique != Unique::Unproved || !technique.assumes_uniqueness()
    }

    /// The techniques of the scale that a hint may use.
    fn usable(&self) -> Techniques {
        let usable = self.allowed & Techniques::up_to(self.ceiling);
        match self.unique {
            Unique::Unproved => usable.iter().filter(|t| !t.assumes_uniqueness()).collect(),
            Unique::WithMarks | Unique::ByDigits => usable,
        }
    }
}
