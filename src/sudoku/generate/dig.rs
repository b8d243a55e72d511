//! Digs a puzzle of any shape out of a full grid, towards a level and a number of givens.
//!
//! Givens are removed one orbit at a time. (An orbit is a set of cells that the symmetry maps onto
//! each other.) An orbit stays blank only if its values can be deduced again from the remaining
//! givens, so the puzzle always has exactly one solution. With a level, only the techniques of that
//! level may deduce them, so the puzzle is never too hard.
//!
//! One pass over the orbits is a *round*. A round may end with a puzzle that is too easy, or has too
//! many givens. The next round then starts from the best puzzle so far, puts a few givens back, and
//! tries them all again in another order. This is a local search.
//!
//! What a set of techniques can deduce does not depend on the order in which they are applied, so
//! the random numbers alone decide the puzzle. Changing a constant here changes the puzzles of a seed.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::RangeInclusive;

use super::generated::{grid, puzzle};
use super::request::Request;
use super::symmetry::Orbit;
use crate::random::Random;
use crate::sudoku::SolveError;
use crate::sudoku::logic::{Items, Level};
use crate::sudoku::matrix::PuzzleSolver;
use crate::sudoku::{Shape, Solver, ValueSet};
use crate::{Limits, Stop};

/// The number of rounds after which a full grid is abandoned.
const ROUNDS: usize = 32;
/// The number of orbits that are put back between two rounds.
const SETBACK: usize = 3;
/// The largest side at which it is cheap to remove every given that can go. On larger grids a search
/// can take very long, and probing is slow.
const LARGEST_MINIMAL: usize = 9;

/// How far a puzzle is from the request. Less is better, and earlier fields take precedence.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    extra_givens: usize,
    needed: Reverse<Level>,
    missing_givens: usize,
}

/// Returns the givens of a puzzle that has this `solution` and meets `request`, if it finds one.
pub(super) fn dig(
    shape: &Shape,
    solution: &[u8],
    request: &Request,
    random: &mut Random,
    limits: &Limits,
) -> Result<Option<Vec<u8>>, Stop> {
    let mut digger = Digger {
        shape,
        solution,
        request,
        limits,
        givens: solution.to_vec(),
        range: request.givens(solution.len()),
        aim: request.aim(solution.len(), random),
        items: Items::new(shape),
        classic_solver: shape.is_classic().then(Solver::new),
        solver: PuzzleSolver::new(limits.clone()),
    };
    let mut orbits: Vec<Orbit> = request.symmetry.orbits(shape.side()).collect();
    let mut best: Option<(Shortfall, Vec<u8>)> = None;
    for _ in 0..ROUNDS {
        random.shuffle(&mut orbits);
        if !request.has_target() {
            // Without a target, every shape is dug in the order of the classic one: from the end.
            orbits.reverse();
        }
        // The orbits that are put back are tried last. Otherwise most would be removed again at once.
        let blanks = Vec::from_iter(orbits.extract_if(.., |orbit| !digger.is_given(orbit)));
        for orbit in blanks.iter().take(SETBACK) {
            digger.give(orbit);
        }
        orbits.extend(blanks);
        let needed = digger.remove_givens(&orbits)?;
        if digger.is_hard_enough(needed) {
            digger.add_givens(&orbits)?;
            if digger.range.contains(&digger.count()) {
                return Ok(Some(digger.givens));
            }
        }
        let miss = Shortfall {
            extra_givens: digger.count().saturating_sub(*digger.range.end()),
            needed: Reverse(needed),
            missing_givens: digger.range.start().saturating_sub(digger.count()),
        };
        // A round removes only one or two more givens, so a large excess will never be made up.
        if miss.extra_givens > solution.len() / 8 {
            break;
        }
        match &best {
            Some((least, givens)) if *least < miss => digger.givens.clone_from(givens),
            _ => best = Some((miss, digger.givens.clone())),
        }
    }
    Ok(None)
}

/// A puzzle that is being dug.
struct Digger<'a> {
    shape: &'a Shape,
    solution: &'a [u8],
    request: &'a Request,
    limits: &'a Limits,
    /// The puzzle so far, with 0 for a blank.
    givens: Vec<u8>,
    /// The numbers of givens that are acceptable.
    range: RangeInclusive<usize>,
    /// The number in that range at which digging stops.
    aim: usize,
    /// The pencil marks on which the techniques work.
    items: Items,
    /// On a classic grid, this finds a second solution much sooner than the techniques get stuck.
    classic_solver: Option<Solver>,
    solver: PuzzleSolver,
}

impl Digger<'_> {
    /// Blanks as many of `orbits` as it can, in order, and returns the level of the resulting puzzle.
    fn remove_givens(&mut self, orbits: &[Orbit]) -> Result<Level, Stop> {
        let (mut needed, mut count) = (self.level(), self.count());
        let is_large = self.shape.side() > LARGEST_MINIMAL;
        for orbit in orbits {
            let is_hard_enough = self.is_hard_enough(needed);
            let is_sparse_enough = count <= self.aim || count < self.range.start() + orbit.len();
            if !self.is_given(orbit) || is_hard_enough && is_sparse_enough {
                continue;
            }
            self.limits.check()?;
            let most = match self.request.level.unwrap_or(Level::Expert) {
                _ if !self.request.has_target() => Level::Easy,
                // The puzzle is acceptable already, so more probing is not worth its time.
                Level::Expert if is_large && is_hard_enough && count <= *self.range.end() => {
                    Level::Hard
                }
                level => level,
            };
            self.blank(orbit);
            match self.deduce(orbit, most)? {
                Some(level) => (needed, count) = (needed.max(level), count - orbit.len()),
                None => self.give(orbit),
            }
        }
        Ok(needed)
    }

    /// Puts givens back until there are `aim` of them, skipping any that make the puzzle too easy.
    fn add_givens(&mut self, orbits: &[Orbit]) -> Result<(), Stop> {
        let mut count = self.count();
        for orbit in orbits {
            if count < self.aim && count + orbit.len() <= *self.range.end() && !self.is_given(orbit)
            {
                self.limits.check()?;
                self.give(orbit);
                let needed = self.level();
                match self.is_hard_enough(needed) {
                    true => count += orbit.len(),
                    false => self.blank(orbit),
                }
            }
        }
        Ok(())
    }

    /// Tries to deduce the blank `orbit` from the givens, and returns the level that this took.
    ///
    /// It uses the techniques up to `most`, where `Expert` adds probing. Only a request for a
    /// minimal puzzle goes on to a search.
    fn deduce(&mut self, orbit: &Orbit, most: Level) -> Result<Option<Level>, Stop> {
        // The rating 1.0 allows only full houses, which is less than any level allows.
        if self.request.wanted.is_below_minimal() {
            let is_wanted = (self.request.wanted).accepts(&grid(&self.givens), self.limits)?;
            return Ok(is_wanted.then_some(Level::Easy));
        }
        if orbit.iter().all(|&cell| self.is_naked_single(cell)) {
            return Ok(Some(Level::Easy));
        }
        if let Some(solver) = &mut self.classic_solver
            && solver.count_up_to(&grid(&self.givens), 2)? > 1
        {
            return Ok(None);
        }
        let is_deduced = |items: &Items| orbit.iter().all(|&cell| items.values()[cell] != 0);
        self.items.load(&self.givens, &|_| u32::MAX);
        let mut needed = self.items.deduce(most, is_deduced);
        while needed.is_none() && most == Level::Expert && self.items.probe(self.solution) {
            self.limits.check()?;
            needed = self.items.deduce(most, is_deduced).and(Some(most));
        }
        if needed.is_some() || self.request.has_target() || self.shape.side() > LARGEST_MINIMAL {
            return Ok(needed);
        }
        for &cell in orbit {
            if self.items.values()[cell] == 0 && self.can_differ(cell)? {
                return Ok(None);
            }
        }
        Ok(Some(Level::Expert))
    }

    /// Whether the blank `cell` sees every other value among the givens. This settles most of the
    /// first cells of a dig, at a fraction of the cost of working out all the pencil marks.
    fn is_naked_single(&self, cell: usize) -> bool {
        let mut seen = ValueSet::EMPTY;
        for house in self.shape.houses_at(cell) {
            for &peer in self.shape.house(house) {
                seen |= ValueSet::of(self.givens[usize::from(peer)]);
            }
        }
        seen.len() + 1 == self.shape.side()
    }

    /// Whether a search finds a solution with another value in `cell`. It starts from the values
    /// that were last deduced.
    fn can_differ(&mut self, cell: usize) -> Result<bool, Stop> {
        let mut marks = vec![ValueSet::up_to(self.shape.side()); self.solution.len()];
        marks[cell] -= ValueSet::of(self.solution[cell]);
        let other = puzzle(self.shape, self.items.values().to_vec()).with_marks(marks);
        match (self.solver).solve_any(&other.expect("the marks were made for the shape")) {
            Err(SolveError::Stopped(stop)) => Err(stop),
            found => Ok(found != Err(SolveError::NoSolution)),
        }
    }

    fn level(&mut self) -> Level {
        self.items.load(&self.givens, &|_| u32::MAX);
        self.items.grade()
    }

    fn is_hard_enough(&self, needed: Level) -> bool {
        Some(needed) >= self.request.level
    }

    fn count(&self) -> usize {
        self.givens.iter().filter(|&&value| value != 0).count()
    }

    fn is_given(&self, orbit: &Orbit) -> bool {
        self.givens[orbit[0]] != 0
    }

    fn give(&mut self, orbit: &Orbit) {
        for &cell in orbit {
            self.givens[cell] = self.solution[cell];
        }
    }

    fn blank(&mut self, orbit: &Orbit) {
        orbit.iter().for_each(|&cell| self.givens[cell] = 0);
    }
}
