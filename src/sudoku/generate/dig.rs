//! Removes givens from a full grid of any shape, aiming at a level and a number of givens.
//!
//! Givens are removed one orbit at a time. (An orbit is a set of cells that the symmetry maps onto
//! each other.) An orbit stays blank only if its values can be deduced again from the remaining
//! givens, so the puzzle always has exactly one solution. With a level, only the techniques of that
//! level may deduce them, so the puzzle is never too hard.
//!
//! One pass over the orbits is a *round*. A round may end with a puzzle that is too easy, or has
//! too many givens. The next round then starts from the best puzzle so far, puts a few givens back,
//! and tries them all again in another order. This is a local search.
//!
//! For the expert level, values may also be deduced by *probing*: trying one of two candidates, and
//! ruling it out if singles then lead to a contradiction.
//!
//! What a set of techniques can deduce does not depend on the order in which they are applied, so
//! the random numbers alone decide the puzzle. Changing a constant here changes the puzzles that a
//! seed gives.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::RangeInclusive;

use super::generator::{Found, Generator};
use super::symmetry::Orbit;
use crate::Stop;
use crate::random::Random;
use crate::sudoku::logic::{Items, Level};
use crate::sudoku::{AutoSolver, Puzzle, SolveError, ValueSet};

/// The number of rounds after which a full grid is abandoned.
const ROUNDS: usize = 32;
/// The number of orbits that are put back between two rounds.
const SETBACK: usize = 3;
/// The largest side at which it is cheap to make a minimal puzzle. On larger grids, the search for
/// a second solution can take very long, and probing is slow.
const LARGEST_MINIMAL: usize = 9;

/// A puzzle that is being dug.
pub(super) struct Digger<'a> {
    request: &'a Generator,
    solution: &'a Puzzle,
    /// The puzzle so far.
    puzzle: Puzzle,
    /// The numbers of givens that are acceptable.
    range: RangeInclusive<usize>,
    /// The number in that range at which digging stops.
    aim: usize,
    /// The pencil marks on which the techniques work.
    items: Items,
    solver: AutoSolver,
}

impl<'a> Digger<'a> {
    pub fn new(request: &'a Generator, solution: &'a Puzzle, random: &mut Random) -> Self {
        Self {
            request,
            solution,
            puzzle: solution.clone(),
            range: request.givens_in(solution.values().len()),
            aim: request.aim(solution.values().len(), random),
            items: Items::new(solution.shape()),
            solver: AutoSolver::new().limits(request.limits.clone()),
        }
    }

    /// Returns a puzzle that meets the request, if it finds one.
    pub fn dig(mut self, random: &mut Random) -> Found {
        let side = self.solution.shape().side();
        let (mut orbits, mut best) = (Vec::from_iter(self.request.symmetry.orbits(side)), None);
        for _ in 0..ROUNDS {
            random.shuffle(&mut orbits);
            if !self.request.has_target() {
                // `classic.rs` takes its shuffled orbits from the end of the list. Minimal puzzles
                // of other shapes use the same order.
                orbits.reverse();
            }
            // Put a few blank orbits back, and move them to the end of the order. If they were
            // tried first, most would just be removed again, and nothing would change.
            let blanks = Vec::from_iter(orbits.extract_if(.., |orbit| !self.is_given(orbit)));
            (blanks.iter().take(SETBACK)).for_each(|orbit| self.set_given(orbit, true));
            orbits.extend(blanks);
            let needed = self.remove_givens(&orbits)?;
            let is_hard_enough = Some(needed) >= self.request.level;
            if is_hard_enough {
                self.add_givens(&orbits)?;
            }
            let excess = self.puzzle.given_count().saturating_sub(*self.range.end());
            let lack = self.range.start().saturating_sub(self.puzzle.given_count());
            if is_hard_enough && excess + lack == 0 {
                return Ok(Some(self.puzzle));
            }
            // Each later round gains only one or two blanks, so give up if there are far too many
            // givens.
            if excess > side * side / 8 {
                break;
            }
            // Too many givens are the worst fault, then too low a level, then too few givens.
            let shortfall = (excess, Reverse(needed), lack);
            match &best {
                Some((least, puzzle)) if *least < shortfall => self.puzzle.clone_from(puzzle),
                _ => best = Some((shortfall, self.puzzle.clone())),
            }
        }
        Ok(None)
    }

    /// Blanks as many of `orbits` as it can, in order, and returns the level of the result.
    fn remove_givens(&mut self, orbits: &[Orbit]) -> Result<Level, Stop> {
        let (mut needed, mut count) = (self.marks().grade(), self.puzzle.given_count());
        let is_large = self.solution.shape().side() > LARGEST_MINIMAL;
        for orbit in orbits {
            let is_hard_enough = Some(needed) >= self.request.level;
            let is_sparse_enough = count <= self.aim || count < self.range.start() + orbit.len();
            if !self.is_given(orbit) || is_hard_enough && is_sparse_enough {
                continue;
            }
            self.request.limits.check()?;
            let is_acceptable = is_hard_enough && count <= *self.range.end();
            let most = match self.request.level.unwrap_or(Level::Expert) {
                _ if !self.request.has_target() => Level::Easy,
                // The puzzle already meets the request, and probing a large grid is too slow to be
                // worth a few more blanks.
                Level::Expert if is_large && is_acceptable => Level::Hard,
                level => level,
            };
            self.set_given(orbit, false);
            match self.deduce(orbit, most, !is_large && !self.request.has_target())? {
                Some(level) => (needed, count) = (needed.max(level), count - orbit.len()),
                None => self.set_given(orbit, true),
            }
        }
        Ok(needed)
    }

    /// Puts givens back until there are `aim` of them, skipping any that make the puzzle too easy.
    fn add_givens(&mut self, orbits: &[Orbit]) -> Result<(), Stop> {
        for orbit in orbits {
            let (count, most) = (self.puzzle.given_count(), *self.range.end());
            if count < self.aim && count + orbit.len() <= most && !self.is_given(orbit) {
                self.request.limits.check()?;
                self.set_given(orbit, true);
                let is_hard_enough = Some(self.marks().grade()) >= self.request.level;
                self.set_given(orbit, is_hard_enough);
            }
        }
        Ok(())
    }

    /// Tries to deduce the blank `orbit` from the givens, and returns the level that this took.
    ///
    /// It uses the techniques of the levels up to `most`, where `Expert` adds probing. If those
    /// fail and `search` is true, it searches for a solution with other values in the orbit.
    fn deduce(&mut self, orbit: &Orbit, most: Level, search: bool) -> Result<Option<Level>, Stop> {
        let Generator { wanted, limits, .. } = self.request;
        if let Some(grid) = self.puzzle.to_grid().filter(|_| wanted.is_below_minimal()) {
            // The rating 1.0 allows only full houses, which is less than any level allows.
            return Ok(wanted.accepts(&grid, limits)?.then_some(Level::Easy));
        } else if orbit.iter().all(|&cell| self.is_naked_single(cell)) {
            return Ok(Some(Level::Easy));
        } else if self.puzzle.is_classic() && self.solver.solve(&self.puzzle).is_err() {
            // The puzzle has a second solution. The 9x9 solver shows that in far less time than the
            // techniques would take to get stuck.
            return limits.check().map(|()| None);
        }
        let solution = self.solution.values();
        let is_deduced = |items: &Items| orbit.iter().all(|&cell| items.values()[cell] != 0);
        let mut needed = self.marks().deduce(most, is_deduced);
        while needed.is_none() && most == Level::Expert && self.items.probe(solution) {
            limits.check()?;
            needed = self.items.deduce(most, is_deduced).and(Some(most));
        }
        if needed.is_some() || !search {
            return Ok(needed);
        }
        // For each cell of the orbit that is still open, search for a solution with another value
        // there. The search starts from all the values that the techniques have deduced.
        let values = self.items.values();
        for &cell in orbit.iter().filter(|&&cell| values[cell] == 0) {
            let mut marks = vec![ValueSet::up_to(values.len().isqrt()); values.len()];
            marks[cell] -= self.solution.allowed(cell);
            let other = (self.puzzle).rebuilt(values.to_vec(), Some(marks), Vec::new());
            match self.solver.solve_any(&other) {
                Err(SolveError::NoSolution) => {}
                Err(SolveError::Stopped(stop)) => return Err(stop),
                _ => return Ok(None),
            }
        }
        Ok(Some(Level::Expert))
    }

    /// Whether the blank `cell` sees every other value among the givens. This settles most of the
    /// first cells of a dig, at a fraction of the cost of working out all the pencil marks.
    fn is_naked_single(&self, cell: usize) -> bool {
        let (shape, givens) = (self.puzzle.shape(), self.puzzle.values());
        let peers = shape.houses_at(cell).flat_map(|house| shape.house(house));
        ValueSet::from_iter(peers.map(|&peer| givens[usize::from(peer)])).len() + 1 == shape.side()
    }

    /// The pencil marks that the givens leave, worked out afresh.
    fn marks(&mut self) -> &mut Items {
        self.items.load(self.puzzle.values(), &|_| u32::MAX);
        &mut self.items
    }

    fn is_given(&self, orbit: &Orbit) -> bool {
        self.puzzle.values()[orbit[0]] != 0
    }

    fn set_given(&mut self, orbit: &Orbit, is_given: bool) {
        for &cell in orbit {
            self.puzzle.values_mut()[cell] = self.solution.values()[cell] * u8::from(is_given);
        }
    }
}
