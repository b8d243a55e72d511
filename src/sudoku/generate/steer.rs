//! Digs towards a level and a number of givens.
//!
//! A given goes only if the techniques of the level bring it back, so the puzzle always has one
//! solution and is never too hard. If it ends too easy, or with too many givens, a few are put back
//! and the others tried again, always from the nearest miss so far. If it ends with too few, those
//! are put back that keep it hard enough, and the rounds go on if that is still too few.
//!
//! What the techniques reach does not depend on their order, so only the random stream decides the
//! puzzle. The puzzles of a seed do depend on each constant here.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::RangeInclusive;

use super::generated::grid;
use super::request::Request;
use super::symmetry::Orbit;
use crate::random::Random;
use crate::sudoku::logic::{Items, Level};
use crate::sudoku::{Shape, Solver};
use crate::{Limits, Stop};

/// How often one grid is dug before another is tried.
const ROUNDS: usize = 32;
/// How many orbits are put back between rounds.
const SETBACK: usize = 3;
/// Past this side, probing is too slow to go on with once it has served its purpose.
const LARGEST_PROBED: usize = 9;

/// How far a puzzle is from what is asked for. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    extra_givens: usize,
    needed: Reverse<Level>,
    missing_givens: usize,
}

/// The givens of a puzzle of `solution` that meets `request`, if some are found.
pub(super) fn dig(
    shape: &Shape,
    solution: &[u8],
    request: &Request,
    random: &mut Random,
    limits: &Limits,
) -> Result<Option<Vec<u8>>, Stop> {
    let range = request.givens(solution.len());
    let aim = request.aim(solution.len(), random);
    let mut walk = Walk {
        items: Items::new(shape),
        solver: shape.is_classic().then(Solver::new),
        solution,
        givens: solution.to_vec(),
        level: request.level,
        range,
        aim,
        limits,
    };
    let mut orbits: Vec<Orbit> = request.symmetry.orbits(shape.side()).collect();
    let mut nearest: Option<(Shortfall, Vec<u8>)> = None;
    for _ in 0..ROUNDS {
        // Those that are put back are tried last, or most would only go again.
        random.shuffle(&mut orbits);
        let blanks = Vec::from_iter(orbits.extract_if(.., |orbit| !walk.is_given(orbit)));
        (blanks.iter().take(SETBACK)).for_each(|orbit| walk.give(orbit));
        orbits.extend(blanks);
        let needed = walk.dig(&orbits)?;
        if walk.is_hard_enough(needed) {
            walk.refill(&orbits)?;
            if walk.range.contains(&count(&walk.givens)) {
                return Ok(Some(walk.givens));
            }
        }
        let givens = count(&walk.givens);
        let miss = Shortfall {
            extra_givens: givens.saturating_sub(*walk.range.end()),
            needed: Reverse(needed),
            missing_givens: walk.range.start().saturating_sub(givens),
        };
        // Rounds gain a given or two each, and on a large grid they take long.
        if miss.extra_givens > solution.len() / 8 {
            break;
        }
        match &nearest {
            Some((least, givens)) if *least < miss => walk.givens.clone_from(givens),
            _ => nearest = Some((miss, walk.givens.clone())),
        }
    }
    Ok(None)
}

fn count(givens: &[u8]) -> usize {
    givens.iter().filter(|&&value| value != 0).count()
}

/// A puzzle on its way to a target.
struct Walk<'a> {
    items: Items,
    /// For the classic grid, where it finds a second solution far sooner than the techniques fail.
    solver: Option<Solver>,
    solution: &'a [u8],
    givens: Vec<u8>,
    level: Option<Level>,
    range: RangeInclusive<usize>,
    /// The number of givens in the range at which to stop.
    aim: usize,
    limits: &'a Limits,
}

impl Walk<'_> {
    /// Blanks what it can of `orbits`, in their order. Returns the level that the puzzle then needs.
    fn dig(&mut self, orbits: &[Orbit]) -> Result<Level, Stop> {
        let mut needed = self.needed();
        for orbit in orbits {
            let (count, is_hard_enough) = (count(&self.givens), self.is_hard_enough(needed));
            let is_sparse_enough = count <= self.aim || count < self.range.start() + orbit.len();
            if !self.is_given(orbit) || is_hard_enough && is_sparse_enough {
                continue;
            }
            self.limits.check()?;
            let is_large = self.solution.len() > LARGEST_PROBED.pow(2);
            let most = match self.level.unwrap_or(Level::Expert) {
                Level::Expert if is_large && is_hard_enough && count <= *self.range.end() => {
                    Level::Hard
                }
                level => level,
            };
            self.blank(orbit);
            match self.recover(orbit, most) {
                Some(level) => needed = needed.max(level),
                None => self.give(orbit),
            }
        }
        Ok(needed)
    }

    /// Puts back givens up to the aim, but none that makes the puzzle too easy.
    fn refill(&mut self, orbits: &[Orbit]) -> Result<(), Stop> {
        for orbit in orbits {
            let count = count(&self.givens);
            if count < self.aim && count + orbit.len() <= *self.range.end() && !self.is_given(orbit)
            {
                self.limits.check()?;
                self.give(orbit);
                let needed = self.needed();
                if !self.is_hard_enough(needed) {
                    self.blank(orbit);
                }
            }
        }
        Ok(())
    }

    /// The least level, up to `most`, at which the blanks of `orbit` follow from the givens.
    /// `Expert` adds probing, which proves uniqueness in bounded time, as a search would not.
    fn recover(&mut self, orbit: &Orbit, most: Level) -> Option<Level> {
        if let Some(solver) = &mut self.solver
            && solver.count_up_to(&grid(&self.givens), 2) > 1
        {
            return None;
        }
        let is_back = |items: &Items| orbit.iter().all(|&cell| items.values()[cell] != 0);
        self.items.load(&self.givens, &|_| u32::MAX);
        let mut needed = self.items.deduce(most, is_back);
        while needed.is_none() && most == Level::Expert && self.items.probe(self.solution) {
            needed = self.items.deduce(most, is_back).and(Some(most));
        }
        needed
    }

    fn needed(&mut self) -> Level {
        self.items.load(&self.givens, &|_| u32::MAX);
        self.items.grade()
    }

    fn is_hard_enough(&self, needed: Level) -> bool {
        Some(needed) >= self.level
    }

    fn is_given(&self, orbit: &Orbit) -> bool {
        self.givens[orbit[0]] != 0
    }

    fn give(&mut self, orbit: &Orbit) {
        orbit
            .iter()
            .for_each(|&cell| self.givens[cell] = self.solution[cell]);
    }

    fn blank(&mut self, orbit: &Orbit) {
        orbit.iter().for_each(|&cell| self.givens[cell] = 0);
    }
}
