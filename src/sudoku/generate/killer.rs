//! Makes a Killer Sudoku from a full grid, by local search over ways to cut it into cages.
//!
//! The grid is cut at random, and the techniques of the level solve as much of it as they can. Each
//! round then breaks up two cages where they got stuck and joins those cells in another way. The
//! change is kept unless it makes things worse. A puzzle that the techniques solve has exactly one
//! solution, so no search is needed, and the random numbers alone decide the puzzle.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::cages::{Cutter, Partition};
use super::generator::{Found, Generator};
use crate::random::Random;
use crate::sudoku::logic::{KillerGrader, Level};
use crate::sudoku::{Puzzle, Rule};

/// A killer with this `solution` that meets `request`, if one is found.
pub(super) fn make(request: &Generator, solution: &Puzzle, random: &mut Random) -> Found {
    let (side, values) = (solution.shape().side(), solution.values());
    let Some(givens) = givens(request, values, random) else {
        return Ok(None);
    };
    let mut grader = KillerGrader::new(solution.shape());
    let most = request.level.unwrap_or(Level::Hard);
    let few = most_lone_cells(request, side);
    let excess = |cages: &Partition| cages.lone_cells().skip(few).count();
    // Returns how far some cages are from the request, and the cells at which recutting might help.
    // Too many one-cell cages are the worst fault, then unsolved cells, then too low a level.
    let mut judge = |cages: &Partition| {
        let (needed, open) = grader.grade(&givens, &cages.cages(), values, most);
        // Measure what is unsolved as the sum, over the cells, of log2 of their candidates. Unlike
        // a plain count, this rewards cells that are nearly solved, from which the rest may follow.
        // Taking the seventh power first gives the integer logarithm a precision of 1/7.
        let bits = |values: &u32| values.count_ones().max(1).pow(7).ilog2();
        let entropy: u32 = open.iter().map(bits).sum();
        let faults: Vec<usize> = match (excess(cages), entropy) {
            (1.., _) => cages.lone_cells().collect(),
            (_, 1..) => (0..side * side).filter(|&cell| open[cell] != 0).collect(),
            _ if Some(needed) < request.level => (0..side * side).collect(),
            _ => Vec::new(),
        };
        let level = (entropy == 0).then_some(Reverse(needed));
        ((excess(cages), entropy, level), faults)
    };
    let cutter = Cutter::new(values, request.symmetry);
    let mut cages = cutter.join_up(cutter.apart.clone(), random);
    let (mut least, mut faults) = judge(&cages);
    // A larger grid gets more rounds: it has more places to get stuck, and weaker sums.
    for _ in 0..request.symmetry.orbits(side).count() * values.len().div_ceil(10).max(4) {
        request.limits.check()?;
        if faults.is_empty() {
            let rules = cages.cages().into_iter().map(|cage| Rule::Cage {
                cells: cage.cells.iter().map(|at| (at / side, at % side)).collect(),
                sum: Some(cage.sum as u32),
            });
            return Ok(Some(solution.rebuilt(givens, None, rules.collect())));
        }
        let next = cutter.recut(&cages, faults[random.below(faults.len())], random);
        if next != cages
            && excess(&next) <= excess(&cages)
            && let (shortfall, its_faults) = judge(&next)
            && shortfall <= least
        {
            cages = next;
            least = shortfall;
            faults = its_faults;
        }
    }
    Ok(None)
}

/// The most one-cell cages to allow. They amount to givens, so there should be few. But an easy
/// killer needs some to start from. And a symmetry may leave the centre cell alone, along with all
/// the images of one other cell.
fn most_lone_cells(request: &Generator, side: usize) -> usize {
    let is_easy = request.level == Some(Level::Easy);
    (side * side / if is_easy { 16 } else { 40 }).max(request.symmetry.orbit(1, side).len() + 1)
}

/// Picks random orbits of `solution` as givens. Returns `None` if the number of givens ends up
/// outside the requested range.
fn givens(request: &Generator, solution: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let cells = solution.len();
    let (range, aim) = (request.givens_in(cells), request.aim(cells, random));
    let mut orbits = Vec::from_iter(request.symmetry.orbits(cells.isqrt()));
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
