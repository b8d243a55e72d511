//! Requests that no puzzle meets, which are refused before any attempt.

use alloc::vec;
use alloc::vec::Vec;

use bitvec::bitvec;

use super::error::GenerateError;
use super::generated::puzzle;
use super::killer;
use super::request::Request;
use super::symmetry::{Orbit, Symmetry};
use super::wanted::BLANKS_PAST_SINGLES;
use crate::ones::ones;
use crate::sudoku::logic::{Items, Level};
use crate::sudoku::{Puzzle, Shape};

/// No classic puzzle has fewer, as McGuire, Tugemann and Civario proved.
const FEWEST_CLASSIC_GIVENS: usize = 17;

impl Request {
    /// Refuses what no amount of trying would find in `shape`.
    pub fn check(&self, shape: &Shape) -> Result<(), GenerateError> {
        self.wanted.check(self.is_classic(shape), self.level)?;
        if !self.has_target() {
            return Ok(());
        }
        if self.is_killer && shape.side() > killer::LARGEST_SIDE {
            return Err(GenerateError::KillerTooLarge);
        }
        if let Some(level) = self.level_above_easy().filter(|_| !self.is_killer) {
            let is_lacking = match self.has_random_regions {
                true => all_regions_lack(shape, level),
                false => lacks_level(shape, level),
            };
            if is_lacking {
                return Err(GenerateError::NoSuchLevel(level));
            }
        }
        self.check_givens(shape)
    }

    fn level_above_easy(&self) -> Option<Level> {
        self.level.filter(|&level| level > Level::Easy)
    }

    fn check_givens(&self, shape: &Shape) -> Result<(), GenerateError> {
        let (side, cells) = (shape.side(), shape.side().pow(2));
        let fewest = match self.is_classic(shape) {
            _ if self.is_killer => 0,
            true => FEWEST_CLASSIC_GIVENS,
            // Two values that are never given could be exchanged.
            false => side - 1,
        };
        let (givens, mut counts) = (self.givens(cells), symmetric_counts(self.symmetry, side));
        counts.retain(|count| *count >= fewest && givens.contains(count));
        let (Some(&fewest), Some(&most)) = (counts.first(), counts.last()) else {
            return Err(GenerateError::NoSuchGivens);
        };

        let (mut fewest_blanks, most_blanks) = self.wanted.blanks().into_inner();
        if self.level_above_easy().is_some() {
            // Cages may rule out the second solution, though never that of a rectangle.
            fewest_blanks = fewest_blanks.max(BLANKS_PAST_SINGLES - usize::from(self.is_killer));
        }
        if cells - fewest < fewest_blanks {
            return Err(GenerateError::TooManyGivens(cells - fewest_blanks));
        }
        if cells - most > most_blanks {
            return Err(GenerateError::TooFewGivens(cells - most_blanks));
        }

        if side == 4 && !self.has_random_regions && !self.is_killer {
            let bits = |orbit: Orbit| orbit.iter().map(|cell| 1 << cell).sum::<u16>();
            let orbits = Vec::from_iter(self.symmetry.orbits(side).map(bits));
            let is_asked = |given: u16| {
                givens.contains(&(given.count_ones() as usize))
                    && (orbits.iter()).all(|&orbit| [0, orbit].contains(&(given & orbit)))
            };
            if has_no_puzzle(shape, self.level, &is_asked) {
                return Err(GenerateError::NoSuchGivens);
            }
        }
        Ok(())
    }
}

/// The numbers of cells that whole orbits add up to, in order.
fn symmetric_counts(symmetry: Symmetry, side: usize) -> Vec<usize> {
    let mut sums = bitvec![0; side * side + 1];
    sums.set(0, true);
    for orbit in symmetry.orbits(side) {
        let without_orbit = sums.clone();
        sums[orbit.len()..] |= &without_orbit[..without_orbit.len() - orbit.len()];
    }
    sums.iter_ones().collect()
}

/// Whether `shape` is known to have no puzzle of a `level` above easy.
fn lacks_level(shape: &Shape, level: Level) -> bool {
    if shape.side() == 4 {
        return has_no_puzzle(shape, Some(level), &|_| true);
    }
    let intersect = |one: &[u16], other: &[u16]| {
        (2..one.len()).contains(&one.iter().filter(|cell| other.contains(cell)).count())
    };
    let mut houses = shape.houses();
    level == Level::Medium && !houses.any(|one| shape.houses().any(|other| intersect(one, other)))
}

/// The same, whatever connected regions `shape` is given. A test tries all those of side 4.
fn all_regions_lack(shape: &Shape, level: Level) -> bool {
    let has_only_windows = shape.is_windoku() && !shape.is_diagonal();
    shape.side() == 4 && (level == Level::Hard || level == Level::Expert && has_only_windows)
}

/// Whether a `shape` of 16 cells has grids, but no puzzle of `level` with a set of givens that
/// `is_asked` for. It tries them all.
fn has_no_puzzle(shape: &Shape, level: Option<Level>, is_asked: &dyn Fn(u16) -> bool) -> bool {
    let grids: Vec<Puzzle> = puzzle(shape, vec![0; 16]).solutions().collect();
    let mut items = Items::new(shape);
    let mut has_level = |solution: &[u8]| {
        let differences = |other: &Puzzle| -> u16 {
            (0..16)
                .map(|cell| u16::from(other.values()[cell] != solution[cell]) << cell)
                .sum()
        };
        let rivals: Vec<u16> = grids
            .iter()
            .map(differences)
            .filter(|&cells| cells != 0)
            .collect();
        // For each set of givens so far, whether it makes an easier puzzle. More givens then do too.
        let mut is_easier = bitvec![0; 1 << 16];
        (0..=u16::MAX).any(|given| {
            let at = usize::from(given);
            let has_easier_subset = ones(given).any(|cell| is_easier[at ^ 1 << cell]);
            is_easier.set(at, has_easier_subset);
            if has_easier_subset
                || rivals.iter().any(|cells| cells & given == 0)
                || !is_asked(given)
            {
                return false;
            }
            let values: [u8; 16] =
                core::array::from_fn(|cell| solution[cell] * (given >> cell & 1) as u8);
            items.load(&values, &|_| u32::MAX);
            let found = items.grade();
            is_easier.set(at, Some(found) < level);
            level.is_none_or(|level| found == level)
        })
    };
    // The other grids are these, relabelled.
    let mut in_order = grids
        .iter()
        .filter(|grid| grid.values().starts_with(&[1, 2, 3, 4]));
    !grids.is_empty() && !in_order.any(|grid| has_level(grid.values()))
}
