//! Makes a Killer Sudoku from a full grid, by local search over ways to cut it into cages.
//!
//! The grid is cut at random, and the techniques of the level solve as much of it as they can. Each
//! round then breaks up two cages where they got stuck and joins those cells in another way. The
//! change is kept unless it makes things worse. A puzzle that the techniques solve has exactly one
//! solution, so no search is needed, and the random numbers alone decide the puzzle.

mod partition;

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use self::partition::{Cutter, Partition};
use super::generated::puzzle;
use super::request::Request;
use super::symmetry::Orbit;
use crate::random::Random;
use crate::sudoku::logic::{KillerGrader, Level};
use crate::sudoku::{Puzzle, Rule, Shape};
use crate::{Limits, Stop};

/// On larger grids, the sum of a small cage rules out too few values for the techniques to start.
pub(super) const LARGEST_SIDE: usize = 16;

/// How far some cages are from the request. Less is better, and earlier fields take precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    /// The number of one-cell cages beyond those that are allowed.
    extra_lone_cells: usize,
    /// The sum of the logarithms of the numbers of candidates left in the cells. Compared with a
    /// plain count, this rewards cells that are nearly solved, from which the rest may follow.
    entropy: u32,
    /// The level of the puzzle, if the techniques solved it.
    needed: Option<Reverse<Level>>,
}

/// A killer of `solution` that meets `request`, if one is found.
pub(super) fn make(
    shape: &Shape,
    solution: &[u8],
    request: &Request,
    random: &mut Random,
    limits: &Limits,
) -> Result<Option<Puzzle>, Stop> {
    let Some(givens) = givens(solution, request, random) else {
        return Ok(None);
    };
    let (symmetry, side) = (request.symmetry, shape.side());
    let (cutter, mut grader) = (Cutter::new(solution, symmetry), KillerGrader::new(shape));
    let most = request.level.unwrap_or(Level::Hard);
    let few = most_lone_cells(request, side);
    let extra_lone_cells = |cages: &Partition| cages.lone_cells().skip(few).count();
    // Returns the shortfall of some cages, and the cells at which recutting them might help.
    let mut judge = |cages: &Partition| {
        let (needed, open) = grader.grade(&givens, &cages.cages(), solution, most);
        // The logarithm is in sevenths of a bit, which is precise enough without floating point.
        let bits = |values: &u32| values.count_ones().max(1).pow(7).ilog2();
        let entropy = open.iter().map(bits).sum();
        let miss = Shortfall {
            extra_lone_cells: extra_lone_cells(cages),
            entropy,
            needed: (entropy == 0).then_some(Reverse(needed)),
        };
        let cells = 0..solution.len();
        let faults: Vec<usize> = match (miss.extra_lone_cells, entropy) {
            (1.., _) => cages.lone_cells().collect(),
            (_, 1..) => cells.filter(|&cell| open[cell] != 0).collect(),
            _ if Some(needed) < request.level => cells.collect(),
            _ => Vec::new(),
        };
        (miss, faults)
    };
    let mut cages = cutter.cut(random);
    let (mut least, mut faults) = judge(&cages);
    // A larger grid gets more rounds: it has more places to get stuck, and weaker sums.
    for _ in 0..symmetry.orbits(side).count() * solution.len().div_ceil(10).max(4) {
        limits.check()?;
        if faults.is_empty() {
            let killer = puzzle(shape, givens).with_rules(rules(&cages, side));
            return Ok(Some(killer.expect("the cages were made for the shape")));
        }
        let next = cutter.recut(&cages, faults[random.below(faults.len())], random);
        if next != cages
            && extra_lone_cells(&next) <= least.extra_lone_cells
            && let (miss, its_faults) = judge(&next)
            && miss <= least
        {
            (cages, least, faults) = (next, miss, its_faults);
        }
    }
    Ok(None)
}

/// The most one-cell cages to allow. They amount to givens, so there should be few. But an easy
/// killer needs some to start from, and a symmetry may force one whole orbit and the centre.
fn most_lone_cells(request: &Request, side: usize) -> usize {
    let one_in = match request.level {
        Some(Level::Easy) => 16,
        _ => 40,
    };
    (side * side / one_in).max(request.symmetry.orbit(1, side).len() + 1)
}

/// Picks random orbits of `solution` as givens. Returns `None` if their number misses the range.
fn givens(solution: &[u8], request: &Request, random: &mut Random) -> Option<Vec<u8>> {
    let cells = solution.len();
    let (range, aim) = (request.givens(cells), request.aim(cells, random));
    let mut orbits: Vec<Orbit> = request.symmetry.orbits(cells.isqrt()).collect();
    random.shuffle(&mut orbits);
    let (mut givens, mut count) = (vec![0; cells], 0);
    for orbit in orbits {
        if count < aim && count + orbit.len() <= *range.end() {
            count += orbit.len();
            orbit.iter().for_each(|&cell| givens[cell] = solution[cell]);
        }
    }
    range.contains(&count).then_some(givens)
}

fn rules(cages: &Partition, side: usize) -> impl Iterator<Item = Rule> {
    let place = move |cell: &usize| (cell / side, cell % side);
    cages.cages().into_iter().map(move |cage| Rule::Cage {
        cells: cage.cells.iter().map(place).collect(),
        sum: Some(cage.sum as u32),
    })
}
