//! Requests that no puzzle meets, which are refused before any attempt.

use alloc::vec::Vec;

use bitvec::bitvec;

use super::error::{GenerateError, LARGEST_KILLER};
use super::generator::Generator;
use super::symmetry::Orbit;
use super::wanted::{MOST_FULL_HOUSES, ratings_of, ratings_with};
use crate::ones::ones;
use crate::sudoku::complete::has_no_grid;
use crate::sudoku::logic::{Items, Level, Technique, Techniques};
use crate::sudoku::{Puzzle, Shape};

/// No classic puzzle with one solution has fewer givens, as McGuire, Tugemann and Civario proved.
const FEWEST_CLASSIC_GIVENS: usize = 17;

/// The fewest blanks that a puzzle of any shape must have to need more than singles.
///
/// When singles are stuck, every blank has at least two candidates. Some blank has three, or else
/// there would be a second solution. That blank's row then has at least three blanks. Its column
/// has at least two more, and the columns of the other two have at least one more each. That makes
/// 3 + 2 + 1 + 1 = 7.
const BLANKS_PAST_SINGLES: usize = 7;

impl Generator {
    /// Refuses what no amount of trying would find in `shape`.
    pub(super) fn check(&self, shape: &Shape) -> Result<(), GenerateError> {
        self.check_rating(shape)?;
        if self.is_killer && shape.side() > LARGEST_KILLER {
            return Err(GenerateError::KillerTooLarge);
        } else if let Some(level) = self.level.filter(|&level| self.lacks_level(shape, level)) {
            return Err(GenerateError::NoSuchLevel(level));
        } else if self.has_target() {
            self.check_givens(shape)?;
        }
        self.limits.check()?;
        match !self.has_random_regions && has_no_grid(shape) {
            true => Err(GenerateError::NoGrid),
            false => Ok(()),
        }
    }

    /// Refuses a request in which the rating, technique, ceiling and level contradict each other.
    fn check_rating(&self, shape: &Shape) -> Result<(), GenerateError> {
        use GenerateError::*;
        use Technique::{BlockToBlock, DirectClaiming};
        let (wanted, technique) = (self.wanted, self.wanted.technique);
        let possible = || wanted.possible(technique);
        let is_possible = |level| possible().any(|it| ratings_of(level).contains(&it));
        let is_above = |technique, level| ratings_with(technique).start() > ratings_of(level).end();
        Err(match (technique, self.level) {
            _ if !wanted.is_anything() && !self.is_classic(shape) => NotClassic,
            _ if wanted.possible(None).next().is_none() => NoSuchRating,
            (Some(it @ (DirectClaiming | BlockToBlock)), _) => TechniqueNeverNeeded(it),
            (Some(it), _) if Techniques::RULES.contains(it) => TechniqueOfRules(it),
            (Some(it), _) if it.rating() > wanted.ceiling() => TechniqueAboveCeiling(it),
            (Some(it), _) if possible().next().is_none() => TechniqueOutOfRange(it),
            (Some(it), Some(level)) if is_above(it, level) => TechniqueAboveLevel(it, level),
            (_, Some(level)) if !is_possible(level) => RatingOutOfLevel(level),
            _ => return Ok(()),
        })
    }

    /// Whether `shape` is known to have no puzzle of this `level`.
    fn lacks_level(&self, shape: &Shape, level: Level) -> bool {
        // Medium puzzles need pointing or claiming. Those need two different houses that share
        // more than one cell, which a Latin square lacks.
        let shared = |a: &[u16], b: &[u16]| a.iter().filter(|cell| b.contains(cell)).count();
        let crosses = |a| (shape.houses()).any(|b| (2..shape.side()).contains(&shared(a, b)));
        match (shape.side(), self.has_random_regions, level) {
            _ if self.is_killer || level == Level::Easy => false,
            (4, false, _) => has_no_puzzle(shape, Some(level), &|_| true),
            // A test proves these two cases, by trying every layout of connected regions.
            (4, true, Level::Hard) => true,
            (4, true, Level::Expert) => shape.is_windoku() && !shape.is_diagonal(),
            (_, false, Level::Medium) => !shape.houses().any(crosses),
            _ => false,
        }
    }

    /// Refuses a number of givens that the shape, the symmetry or the difficulty rules out.
    fn check_givens(&self, shape: &Shape) -> Result<(), GenerateError> {
        let (side, cells) = (shape.side(), shape.side().pow(2));
        let fewest = match self.is_classic(shape) {
            _ if self.is_killer => 0,
            true => FEWEST_CLASSIC_GIVENS,
            // If two values were never given, swapping them would make a second solution.
            false => side - 1,
        };
        // The givens must be whole orbits of the symmetry. Bit n of `sums` says whether some set of
        // orbits has n cells in all.
        let mut sums = bitvec![0; cells + 1];
        sums.set(0, true);
        for orbit in self.symmetry.orbits(side) {
            let without_orbit = sums.clone();
            sums[orbit.len()..] |= &without_orbit[..=cells - orbit.len()];
        }
        let givens = self.givens_in(cells);
        let is_allowed = |count: &usize| *count >= fewest && givens.contains(count);
        let mut counts = sums.iter_ones().filter(is_allowed);
        let fewest = counts.next().ok_or(GenerateError::NoSuchGivens)?;
        let most = counts.next_back().unwrap_or(fewest);
        if cells - fewest < self.fewest_blanks() {
            return Err(GenerateError::TooManyGivens(cells - self.fewest_blanks()));
        } else if self.wanted.is_below_minimal() && cells - most > MOST_FULL_HOUSES {
            return Err(GenerateError::TooFewGivens(cells - MOST_FULL_HOUSES));
        } else if side > 4 || self.has_random_regions || self.is_killer {
            return Ok(());
        }

        let bits = |orbit: Orbit| orbit.iter().map(|cell| 1 << cell).sum::<u16>();
        let orbits = Vec::from_iter(self.symmetry.orbits(side).map(bits));
        let is_symmetric = |set: u16| orbits.iter().all(|&it| [0, it].contains(&(set & it)));
        let is_asked = |it: u16| givens.contains(&(it.count_ones() as usize)) && is_symmetric(it);
        match has_no_puzzle(shape, self.level, &is_asked) {
            true => Err(GenerateError::NoSuchGivens),
            false => Ok(()),
        }
    }

    /// A proved lower bound on the number of blanks in a puzzle that has the requested level,
    /// rating and technique.
    fn fewest_blanks(&self) -> usize {
        // In a killer, cages may rule out the second solution that the proof of the bound relies
        // on, so six blanks can be enough. Four in a rectangle cannot: a cage that told its two
        // solutions apart would also solve it by easy steps.
        let past_singles = BLANKS_PAST_SINGLES - usize::from(self.is_killer);
        match self.wanted.possible(self.wanted.technique).next() {
            _ if self.level > Some(Level::Easy) => past_singles,
            _ if self.wanted.has(0) && self.wanted.technique.is_none() => 0,
            Some(least) if !ratings_of(Level::Easy).contains(&least) => BLANKS_PAST_SINGLES,
            // A rating above 1.0 needs a position in which no house has just one blank. That takes
            // at least two blanks in each of two rows.
            Some(11..) => 4,
            _ => 1,
        }
    }
}

/// Whether a 4x4 `shape` can be filled in, but has no puzzle of `level` whose givens satisfy
/// `is_asked`. That function takes the given cells as bits. This tries every set of givens.
fn has_no_puzzle(shape: &Shape, level: Option<Level>, is_asked: &dyn Fn(u16) -> bool) -> bool {
    let grids = Vec::from_iter(Puzzle::blank(shape).solutions());
    let mut items = Items::new(shape);
    let mut has_puzzle = |solution: &[u8]| {
        // For each other grid, the cells in which it differs from `solution`. To have only one
        // solution, a puzzle must give at least one cell of each such set.
        let differs = |it: &Puzzle, at: usize| u16::from(it.values()[at] != solution[at]) << at;
        let rivals = (grids.iter()).map(|other| (0..16).map(|at| differs(other, at)).sum());
        let rivals: Vec<u16> = rivals.filter(|&cells| cells != 0).collect();
        // Whether each set of givens makes a puzzle below `level`. Adding a given never makes a
        // puzzle harder, so the supersets of such a set need no grading.
        let mut is_easier = vec![false; 1 << 16];
        (0..=u16::MAX).any(|given| {
            let at = usize::from(given);
            is_easier[at] = ones(given).any(|cell| is_easier[at ^ 1 << cell]);
            if is_easier[at] || rivals.iter().any(|cells| cells & given == 0) || !is_asked(given) {
                return false;
            }
            let values = Vec::from_iter((0..16).map(|it| solution[it] * (given >> it & 1) as u8));
            items.load(&values, &|_| u32::MAX);
            let found = items.grade();
            is_easier[at] = Some(found) < level;
            level.is_none_or(|level| found == level)
        })
    };
    // Every grid is a relabelling of one whose first row is 1 2 3 4, so only those are tried.
    let mut values = grids.iter().map(Puzzle::values);
    !grids.is_empty() && !values.any(|it| it.starts_with(&[1, 2, 3, 4]) && has_puzzle(it))
}
