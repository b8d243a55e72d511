//! What a board holds, how it finds a hint, and how it goes from hint to hint.
//!
//! [`State::new`] is where a puzzle gets either the tuned classic code or the code for any shape.

use alloc::vec::Vec;

use super::candidate::Candidate;
use super::forcing::Forcing;
use super::ladder::Ladder;
use super::marks::{Marks, Scope};
use super::meter::Meter;
use super::shaped::Shaped;
use super::step::Effect;
use super::{Difficulty, Level, Rating, Step, Technique, Techniques, find, players};
use crate::sudoku::{Candidates, Cell, Puzzle, ValueSet};

/// The pencil marks, and the steps that may be taken on them.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) state: State,
    pub(super) allowed: Techniques,
    pub(super) ceiling: Rating,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub(super) enum State {
    Classic(Marks, Unique),
    Shaped(Shaped),
}

/// Whether a classic grid is known to have exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unique {
    Unproved,
    /// It has one that keeps to the pencil marks.
    WithMarks,
    /// Its digits have one by themselves.
    ByDigits,
}

impl State {
    /// The pencil marks of `puzzle`, which has one solution.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let Some(grid) = puzzle.to_grid() else {
            return Self::Shaped(Shaped::new(puzzle));
        };
        let allowed = puzzle.marks().and_then(|_| puzzle.to_candidates());
        let marks = Marks::new(&grid, &allowed.unwrap_or(Candidates::ALL));
        Self::Classic(marks, Unique::WithMarks)
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        let (puzzle, marks) = match self {
            Self::Classic(marks, _) => {
                let open = Cell::all().map(|cell| marks.digits(cell).bits().into());
                (Puzzle::from(*marks.grid()), open.collect())
            }
            Self::Shaped(shaped) => (shaped.filled(), shaped.items.candidates().to_vec()),
        };
        let marks = marks.into_iter().map(ValueSet::from_bits).collect();
        puzzle.with_marks(marks).expect("the marks fit the shape")
    }

    #[inline]
    pub(super) fn apply(&mut self, step: &Step) {
        match (self, &step.effect) {
            (Self::Classic(marks, _), &Effect::Place(placed)) => {
                if let Some(candidate) = Candidate::of(placed) {
                    marks.place(candidate);
                }
            }
            (Self::Classic(marks, _), Effect::Remove(removals)) => {
                marks.remove(removals.iter().copied().filter_map(Candidate::of));
            }
            (Self::Shaped(shaped), _) => shaped.apply(step),
        }
    }

    fn is_full(&self) -> bool {
        match self {
            Self::Classic(marks, _) => marks.is_full(),
            Self::Shaped(shaped) => shaped.items.is_full(),
        }
    }
}

impl Position {
    pub(super) fn hint(&self, meter: &Meter) -> Option<Step> {
        self.easiest(&mut Ladder::new(self.usable()), meter)
    }

    pub(super) fn instances(&self, technique: Technique, meter: &Meter) -> Vec<Step> {
        if !meter.step() || !self.may_assume(technique) {
            return Vec::new();
        }
        match &self.state {
            State::Classic(marks, _) if Forcing::techniques().contains(technique) => {
                Forcing::every(marks, technique, meter)
            }
            State::Classic(marks, unique) => find::every(marks, technique, *unique),
            State::Shaped(shaped) => find::all(|sink| shaped.search(technique, sink)),
        }
    }

    pub(super) fn level(&self) -> Level {
        if let State::Shaped(shaped) = &self.state {
            return shaped.level();
        }
        let mut graded = self.clone();
        (graded.allowed, graded.ceiling) = (Level::Hard.techniques(), Rating::MAX);
        match graded.take_hints(&Meter::default(), &mut drop) {
            Difficulty::Stuck | Difficulty::Above(_) => Level::Expert,
            solved => (solved.used().iter().map(Technique::level)).fold(Level::Easy, Level::max),
        }
    }

    /// Rates the puzzle, and gives each hint on the way to `visit`, if there is one.
    pub(super) fn walk(&self, meter: &Meter, visit: Option<&mut dyn FnMut(Step)>) -> Difficulty {
        let take_hints = |allowed, part, visit: &mut dyn FnMut(Step)| {
            let mut position = self.clone();
            position.allowed = allowed;
            meter.begin(part);
            position.take_hints(meter, visit)
        };
        if !players::are_among(self.allowed) || matches!(self.state, State::Shaped(_)) {
            return take_hints(self.allowed, [0.0, 1.0], visit.unwrap_or(&mut drop));
        }
        let (first_half, second_half) = ([0.0, 0.5], [0.5, 1.0]);
        // The steps come first, so that a caller who runs out of time has them.
        let visited = visit.map(|visit| take_hints(self.allowed, first_half, visit));
        let part = visited.map_or(first_half, |_| second_half);
        let by_players = || take_hints(self.allowed, second_half, &mut drop);
        match take_hints(self.allowed & Techniques::SCALE, part, &mut drop) {
            Difficulty::Stuck => visited.unwrap_or_else(by_players),
            difficulty => difficulty,
        }
    }

    /// Takes every hint, and gives the difficulty of those.
    pub(super) fn take_hints(&mut self, meter: &Meter, visit: &mut dyn FnMut(Step)) -> Difficulty {
        let usable = self.usable();
        let mut ladder = Ladder::new(usable);
        let mut difficulty = Difficulty::Full;
        // Nearly all the time goes on trees, so progress counts the candidates since the first.
        let mut at_first_tree = None;
        while !self.state.is_full() {
            let step = match (self.easiest(&mut ladder, meter), &self.state) {
                // What a stopped search has found need not be the easiest step.
                (Some(step), _) if meter.check().is_ok() => step,
                (_, State::Classic(..)) if usable == Techniques::up_to(self.ceiling) => {
                    return Difficulty::Above(self.ceiling);
                }
                _ => return Difficulty::Stuck,
            };
            if let (State::Classic(marks, _), [_, ..]) = (&self.state, step.branches()) {
                let left = marks.count() as f64;
                meter.report(1.0 - left / *at_first_tree.get_or_insert(left));
            }
            self.state.apply(&step);
            if let State::Classic(marks, _) = &mut self.state {
                ladder.notice(marks.take_changes());
            }
            difficulty = difficulty.with(&step);
            visit(step);
        }
        difficulty
    }

    /// The easiest step, unless it is above the ceiling.
    #[inline]
    fn easiest(&self, ladder: &mut Ladder, meter: &Meter) -> Option<Step> {
        if !meter.step() {
            return None;
        }
        let marks = match &self.state {
            State::Classic(marks, _) => marks,
            State::Shaped(shaped) => return shaped.hint(self.allowed),
        };
        if players::are_among(self.allowed)
            && let Some(step) = self.first_learnt(marks)
        {
            return Some(step);
        }
        (ladder.easiest(marks, meter)).filter(|step| step.rating <= self.ceiling)
    }

    /// The step that players learn first.
    fn first_learnt(&self, marks: &Marks) -> Option<Step> {
        players::preferred(self.allowed)
            .filter(|&technique| technique.rating() <= self.ceiling && self.may_assume(technique))
            .filter_map(|each| find::best(marks, each, each.into(), &mut { Scope::ALL }))
            .find(|step| step.rating <= self.ceiling)
    }

    /// Whether what `technique` takes for granted is proved.
    fn may_assume(&self, technique: Technique) -> bool {
        !self.is_unproved() || !technique.assumes_uniqueness()
    }

    fn is_unproved(&self) -> bool {
        matches!(self.state, State::Classic(_, Unique::Unproved))
    }

    /// The techniques of the scale that a hint may use.
    fn usable(&self) -> Techniques {
        let usable = self.allowed & Techniques::up_to(self.ceiling);
        match self.is_unproved() {
            true => usable.iter().filter(|t| !t.assumes_uniqueness()).collect(),
            false => usable,
        }
    }
}
