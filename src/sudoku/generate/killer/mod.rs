//! Killers: a full grid is cut into cages, which are cut again until logic solves the puzzle.
//!
//! Each round recuts two cages where the techniques got stuck, and keeps the result if it misses by
//! no more. A puzzle that they solve has one solution, so there is no search, and only the random
//! stream decides the puzzle.

mod partition;

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use self::partition::{Cutter, Partition};
use super::request::Request;
use super::symmetry::Orbit;
use crate::random::Random;
use crate::sudoku::logic::{KillerGrader, Level};
use crate::sudoku::{Rule, Shape};
use crate::{Limits, Stop};

/// Past this side, cages say too little for the techniques to start from.
pub(super) const LARGEST_SIDE: usize = 16;

/// The givens of a killer, and its cages.
type Killer = (Vec<u8>, Vec<Rule>);

/// How far some cages are from what is asked for. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    extra_lone_cells: usize,
    /// The logarithm of the number of ways to pick from the candidates that are left. Unlike their
    /// count, it favours a few cells that are nearly solved, from which the rest may follow.
    entropy: u32,
    /// The level that it took, once no candidates are left.
    needed: Option<Reverse<Level>>,
}

/// A killer of `solution` that meets `request`, if one is found.
pub(super) fn make(
    shape: &Shape,
    solution: &[u8],
    request: &Request,
    random: &mut Random,
    limits: &Limits,
) -> Result<Option<Killer>, Stop> {
    let Some(givens) = givens(solution, request, random) else {
        return Ok(None);
    };
    let (symmetry, side) = (request.symmetry, shape.side());
    let (cutter, mut grader) = (Cutter::new(solution, symmetry), KillerGrader::new(shape));
    let most = request.level.unwrap_or(Level::Hard);
    let few = most_lone_cells(request, side);
    let extra_lone_cells = |cages: &Partition| cages.lone_cells().skip(few).count();
    // The shortfall of some cages, and the cells at which to recut them.
    let mut judge = |cages: &Partition| {
        let (needed, open) = grader.grade(&givens, &cages.cages(), solution, most);
        // In sevenths of a bit, so that whole numbers are fine enough.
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
    // A larger grid has more places to be stuck in, and its sums say less.
    for _ in 0..symmetry.orbits(side).count() * solution.len().div_ceil(10).max(4) {
        limits.check()?;
        if faults.is_empty() {
            return Ok(Some((givens, rules(&cages, side))));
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

/// How many cells may be cages by themselves. They are givens in all but name, but an easy killer
/// needs some to start from, and a symmetry may leave its largest orbit and the centre alone.
fn most_lone_cells(request: &Request, side: usize) -> usize {
    let one_in = match request.level {
        Some(Level::Easy) => 16,
        _ => 40,
    };
    (side * side / one_in).max(request.symmetry.orbit(1, side).len() + 1)
}

/// Random cells of `solution`, if whole orbits of them come to a number that `request` allows.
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

fn rules(cages: &Partition, side: usize) -> Vec<Rule> {
    let place = |cell: &usize| (cell / side, cell % side);
    let rules = cages.cages().into_iter().map(|cage| Rule::Cage {
        cells: cage.cells.iter().map(place).collect(),
        sum: Some(cage.sum as u32),
    });
    rules.collect()
}
