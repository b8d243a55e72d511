//! The order in which techniques are tried, and the walk from one hint to the next.

use alloc::vec::Vec;
use core::ops::Range;

use super::basic::{Contradiction, IN_A_LINE, Log};
use super::classic::{self, Marks};
use super::forcing::Forcing;
use super::meter::Meter;
use super::position::{Position, Unique};
use super::steps::Technique::{self, *};
use super::steps::{Difficulty, Found, Level, Step, Techniques};

/// The order in which players learn, in groups of like techniques. Each technique comes before those
/// that it is a case of.
const LEARNT: [&[Technique]; 9] = [
    &[FullHouse, HiddenSingle, NakedSingle, Pointing, Claiming],
    &[NakedPair, HiddenPair, NakedTriple, HiddenTriple],
    &[NakedQuad, HiddenQuad],
    &[XWing, Swordfish, Skyscraper, TwoStringKite],
    &[XyWing, XyzWing, RemotePair, WWing],
    &[UniqueRectangle, Bug],
    &[SimpleColouring, EmptyRectangle, HiddenRectangle],
    &[Jellyfish, FinnedXWing, FinnedSwordfish, FinnedJellyfish],
    &[UniqueLoop, XyChain, SueDeCoq, AlsXz],
];

/// Whether any players' technique is `allowed`. Hints then follow their order, not the scale's.
pub fn is_for_players(allowed: Techniques) -> bool {
    allowed & Techniques::PLAYERS != Techniques::EMPTY
}

/// The techniques of the scale whose ratings overlap with that of `technique`. One search finds the
/// best step of them all.
fn family(technique: Technique) -> Techniques {
    let loops = [UniqueRectangle, UniqueLoop].into();
    let chains = [XCycle, YCycle, ForcingXChain, XyCycle, ForcingChain].into();
    let mut families = [loops, chains, Techniques::TREES].into_iter();
    (families.find(|family| family.contains(technique))).unwrap_or(technique.into())
}

/// Climbs through the techniques for the easiest step, time after time, on its own copy of a position.
pub struct Ladder<'a> {
    position: Position,
    meter: &'a Meter,
    /// The techniques that are tried first, in this order: those of players, or all of them in a
    /// puzzle that is not classic.
    preferred: Vec<Technique>,
    /// The techniques of the scale that are tried next.
    rungs: Techniques,
    /// Those of them that are known to have no step whenever a hint would come to them.
    skipped: Techniques,
    /// What has been searched in vain, so that a search need only look at what has changed since.
    exhausted: Log,
    /// The marks for the classic techniques, with the time at which they were made.
    marks: Option<(u32, Marks)>,
    forcing: Forcing,
}

impl<'a> Ladder<'a> {
    /// A ladder of the `allowed` techniques, in place of those that the position allows.
    pub fn new(position: &Position, allowed: Techniques, meter: &'a Meter) -> Self {
        let (sound, mut preferred) = (position.sound(allowed), Vec::new());
        let mut rungs = sound & Techniques::up_to(position.ceiling);
        if is_for_players(allowed) {
            preferred = LEARNT.concat();
            preferred.retain(|&it| sound.contains(it) && it.rating() <= position.ceiling);
        }
        if position.rules.is_some() {
            rungs = Techniques::EMPTY;
            preferred.extend((allowed | Rule.into()).iter());
            // Within each level, the houses come before the rules.
            preferred.sort_by_key(|&technique| match technique {
                Rule => (Level::Easy, true),
                CagePointing | InniesAndOuties => (Level::Medium, true),
                _ => (technique.level().min(Level::Hard), false),
            });
        }
        // These have a step only where an earlier technique has one too.
        let skipped = match rungs.includes([HiddenSingle, DirectPointing, Claiming]) {
            true => [DirectClaiming, BlockToBlock].into(),
            false => Techniques::EMPTY,
        };
        Self {
            position: position.clone(),
            meter,
            preferred,
            rungs,
            skipped,
            exhausted: [0; _],
            marks: None,
            forcing: Forcing::default(),
        }
    }

    /// The first step of the first technique that has one, unless it is above the ceiling.
    pub fn hint(&mut self) -> Option<Step> {
        if !self.meter.step() {
            return None;
        }
        let (ceiling, mut left) = (self.position.ceiling, self.rungs - self.skipped);
        for technique in self.preferred.clone() {
            let step = Found::best(|found| self.search(technique, technique.into(), found));
            if step.as_ref().is_some_and(|step| step.rating <= ceiling) {
                return step;
            }
        }
        while let Some(technique) = left.iter().next() {
            let family = left & family(technique);
            if let Some(step) = Found::best(|found| self.search(technique, family, found)) {
                return (step.rating <= ceiling).then_some(step);
            }
            left -= family;
        }
        None
    }

    /// Every step of `technique`, best first.
    pub fn instances(&mut self, technique: Technique) -> Vec<Step> {
        if !self.meter.step() || !self.position.sound(technique.into()).contains(technique) {
            return Vec::new();
        }
        let mut steps = Found::all(|found| self.search(technique, technique.into(), found));
        // Searches reach one pattern from several of its cells. Where many patterns have one effect,
        // as chains and subsets do, only the best is kept.
        let mut seen = hashbrown::HashSet::new();
        steps.retain(|step| {
            let is_alike = !step.chain.is_empty() || technique == AlsXz || step.variant == Some(3);
            let pattern = (!is_alike).then(|| (step.cells.clone(), step.values));
            let effect = (step.placement, step.removals.clone());
            seen.insert((pattern, step.areas.clone(), step.variant, effect))
        });
        steps
    }

    /// Takes every hint, gives each to `visit`, and returns their difficulty. Its progress is reported
    /// as this `part` of the whole.
    pub fn walk(mut self, part: Range<f64>, mut visit: Option<&mut dyn FnMut(Step)>) -> Difficulty {
        let (mut difficulty, ceiling) = (Difficulty::Full, self.position.ceiling);
        let failure = match self.rungs == Techniques::up_to(ceiling) {
            true => Difficulty::Above(ceiling),
            false => Difficulty::Stuck,
        };
        // Most steps are these singles. If nobody is to see them, they are taken many at a time.
        let singles = Techniques::up_to(ceiling) & [FullHouse, HiddenSingle].into();
        let sweeps = visit.is_none() && self.rungs.includes(singles);
        if sweeps {
            self.skipped |= singles;
        }
        // Nearly all the time goes on trees, so progress counts the candidates since the first.
        let mut at_first_tree = None;
        loop {
            if sweeps && (!self.meter.step() || self.sweep(&mut difficulty).is_err()) {
                return failure;
            }
            if self.position.items.is_full() {
                return difficulty;
            }
            // What a stopped search has found need not be the easiest step.
            let Some(step) = self.hint().filter(|_| self.meter.check().is_ok()) else {
                return failure;
            };
            if !step.branches().is_empty() {
                let candidates = self.position.items.candidates().iter();
                let left: f64 = candidates.map(|set| f64::from(set.count_ones())).sum();
                let done = 1.0 - left / *at_first_tree.get_or_insert(left);
                (self.meter.limits).report(part.start + done * (part.end - part.start));
            }
            self.position.items.apply(&step);
            difficulty = difficulty.with(step.technique, step.rating);
            if let Some(visit) = &mut visit {
                visit(step);
            }
        }
    }

    /// Places the full houses and hidden singles of a classic grid, and adds them to `difficulty`.
    ///
    /// The hidden singles of boxes, and then those of lines, are let in only when the easier kinds have
    /// run out. So the result is that of taking hints one by one.
    fn sweep(&mut self, difficulty: &mut Difficulty) -> Result<(), Contradiction> {
        // Each stage has the first house whose hidden singles it takes, a technique and a rating.
        // There are 27 houses, and the boxes are those from 18 on.
        let stages = [
            (27, FullHouse, FullHouse.rating()),
            (18, HiddenSingle, HiddenSingle.rating()),
            (0, HiddenSingle, IN_A_LINE),
        ];
        // Once the difficulty is as high as the last stage could make it, that stage can do all the work.
        let is_moot = difficulty.with(HiddenSingle, IN_A_LINE) == *difficulty;
        for &(first_house, technique, rating) in &stages[if is_moot { 2 } else { 0 }..] {
            if rating <= self.position.ceiling && self.position.items.sweep(first_house)? {
                // The last cell of all is a full house, whichever stage fills it.
                let with_full_house = difficulty.with(FullHouse, FullHouse.rating());
                *difficulty = with_full_house.with(technique, rating);
            }
        }
        Ok(())
    }

    /// Finds the steps of `technique`, and of the others in its `family`.
    fn search(&mut self, technique: Technique, family: Techniques, found: &mut Found) {
        let Position { items, rules, .. } = &self.position;
        let now = items.clock();
        // The digits that may have a step. A search for chains empties this if it finds no X-chain.
        let mut stale = u32::MAX;
        // The direct forms come before pointing, and only a classic puzzle has them.
        if technique.level() < Level::Expert || items.is_classic && technique < Pointing {
            items.search(technique, &self.exhausted, found);
        } else if let Some(rules) = rules {
            rules.search(technique, items, found);
        } else {
            self.marks.take_if(|(time, _)| *time != now);
            let by_digits = self.position.unique == Unique::ByDigits;
            let make = || (now, Marks::new(items, by_digits));
            let (_, marks) = self.marks.get_or_insert_with(make);
            stale = items.changed_values(self.exhausted[technique as usize]);
            match Techniques::TREES.contains(technique) {
                true => self.forcing.search(marks, family, self.meter, found),
                false => classic::search(marks, family, &mut stale, found),
            }
        }
        if found.is_empty() || stale == 0 {
            self.exhausted[technique as usize] = now;
        }
    }
}
