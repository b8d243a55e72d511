//! Random jigsaw regions that are connected and have a grid.
//!
//! The regions start as boxes, or as rows where no boxes fit, and neighbouring regions then trade
//! cells at random. Many such layouts have no solution, so one is accepted only once a short local
//! search has filled it in.

use alloc::vec;
use alloc::vec::Vec;

use super::error::GenerateError;
use crate::Limits;
use crate::random::Random;
use crate::sudoku::Shape;
use crate::sudoku::complete::Filler;

/// The number of trades that are offered in the first trials, for each cell of the grid.
const OFFERS: usize = 24;
/// The number of layouts that are tried before giving up.
const TRIALS: usize = 400;
/// The offers are halved after this many trials, because with diagonals and windows only layouts
/// that are close to boxes have a solution.
const PATIENCE: usize = 8;

/// Returns a shape with random regions and the side, diagonals and windows of `like`, together with
/// a full grid of that shape.
pub(super) fn random(
    like: &Shape,
    random: &mut Random,
    limits: &Limits,
) -> Result<(Shape, Vec<u8>), GenerateError> {
    let side = like.side();
    let start = Shape::with_side(side).or_else(|_| Shape::latin_square(side));
    let start = start.expect("the side is that of a shape").regions();
    for trial in 0..TRIALS {
        limits.check()?;
        let mut map = Map {
            side,
            labels: start.clone(),
        };
        let offers = (OFFERS * side * side) >> (trial / PATIENCE % 8);
        (0..offers).for_each(|_| map.offer_trade(random));
        let shape = Shape::with_regions(&map.labels).expect("trades keep the sizes");
        let shape = shape.with_extras(like.is_diagonal(), like.is_windoku());
        // The search gets its own seed, so that later trials do not depend on how many random
        // numbers it draws before it gives up.
        let seed = random.below(1 << 31) as u64;
        if shape.regions() != start
            && let Some(grid) = Filler::new(&shape).try_briefly(seed, limits)?
        {
            return Ok((shape, grid));
        }
    }
    Err(GenerateError::NoGridFound)
}

/// The region of each cell.
struct Map {
    side: usize,
    labels: Vec<u8>,
}

impl Map {
    /// Swaps two random cells between neighbouring regions, if both regions stay connected. A swap
    /// that lengthens the borders is often refused, which keeps the regions compact.
    fn offer_trade(&mut self, random: &mut Random) {
        let ours = random.below(self.labels.len());
        let Some(next) = self.neighbours(ours).nth(random.below(4)) else {
            return;
        };
        let (us, them) = (self.labels[ours], self.labels[next]);
        if us == them {
            return;
        }
        let borders_us = |&cell: &usize| {
            self.labels[cell] == them && self.neighbours(cell).any(|next| self.labels[next] == us)
        };
        let border: Vec<usize> = (0..self.labels.len()).filter(borders_us).collect();
        let theirs = border[random.below(border.len())];
        let before = self.walls(ours) + self.walls(theirs);
        self.labels.swap(ours, theirs);
        let growth = (self.walls(ours) + self.walls(theirs)).saturating_sub(before);
        if random.below(1 << (growth / 2)) != 0
            || !self.is_connected(ours)
            || !self.is_connected(theirs)
        {
            self.labels.swap(ours, theirs);
        }
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, row, column) = (self.side, cell / self.side, cell % self.side);
        let steps = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        let within = steps
            .into_iter()
            .filter(move |&(row, column)| row.max(column) < side);
        within.map(move |(row, column)| row * side + column)
    }

    /// The number of neighbours of `cell` that lie in another region.
    fn walls(&self, cell: usize) -> usize {
        self.neighbours(cell)
            .filter(|&next| self.labels[next] != self.labels[cell])
            .count()
    }

    /// Whether the whole region of `cell` can be reached from it.
    fn is_connected(&self, cell: usize) -> bool {
        let (mut reached, mut visited) = (vec![cell], 0);
        while let Some(&from) = reached.get(visited) {
            for next in self.neighbours(from) {
                if self.labels[next] == self.labels[cell] && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            visited += 1;
        }
        reached.len() == self.side
    }
}
