//! Random jigsaw regions that are connected and can be filled in.
//!
//! The regions start as boxes, or as rows where no boxes fit, and neighbouring regions then trade
//! cells at random. Many such layouts have no solution, so one is accepted only once a short local
//! search has filled it in.

use alloc::vec::Vec;

use super::generator::{Found, Generator};
use crate::random::Random;
use crate::sudoku::complete::{has_no_grid, local_search};
use crate::sudoku::{Puzzle, Shape};

/// How many trades of cells are attempted to make one layout, for each cell of the grid.
const OFFERS: usize = 24;
/// The number of layouts that are tried before giving up.
const TRIALS: usize = 400;
/// The number of trades is halved each time that this many layouts have failed, and starts again
/// after seven halvings. Fewer trades leave the regions closer to boxes, and with diagonals and
/// windows only such layouts have a solution.
const PATIENCE: usize = 8;

/// A full grid with random regions, and the side, diagonals and windows of `like`, if one is found.
pub(super) fn grid(request: &Generator, like: &Shape, random: &mut Random) -> Found {
    let (side, limits) = (like.side(), &request.limits);
    let start = Shape::with_side(side).or_else(|_| Shape::latin_square(side));
    let start = start.expect("the side is that of a shape").regions();
    let apart = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let near = |cell: usize| cell.saturating_sub(side)..(cell + side + 1).min(side * side);
    let neighbours = |cell| Vec::from_iter(near(cell).filter(|&other| apart(cell, other) == 1));
    let neighbours = &Vec::from_iter((0..side * side).map(neighbours));
    for trial in 0..TRIALS {
        limits.check()?;
        let offers = (OFFERS * side * side) >> (trial / PATIENCE % 8);
        let labels = start.clone();
        let mut map = Map { labels, neighbours };
        (0..offers).for_each(|_| map.offer_trade(random));
        let shape = Shape::with_regions(&map.labels).expect("trades keep the sizes");
        let shape = shape.with_extras(like.is_diagonal(), like.is_windoku());
        // The search gets its own seed, so that later trials do not depend on how many random
        // numbers it draws before it gives up.
        let own = &mut Random::new(random.below(1 << 31) as u64);
        if shape.regions() != start
            && !has_no_grid(&shape)
            && let Some(grid) = local_search(&Puzzle::blank(&shape), 0..1, own, limits)?
        {
            return Ok(Some(grid));
        }
    }
    Ok(None)
}

/// A layout of regions: for each cell, the label of its region and the cells next to it.
struct Map<'a> {
    labels: Vec<u8>,
    neighbours: &'a [Vec<usize>],
}

impl Map<'_> {
    /// Swaps two random cells between neighbouring regions, if both regions stay connected. A swap
    /// that lengthens the borders is often refused, which keeps the regions compact.
    fn offer_trade(&mut self, random: &mut Random) {
        let ours = random.below(self.labels.len());
        let us = self.labels[ours];
        let next = self.neighbours[ours].get(random.below(4));
        let Some(them) = next.map(|&next| self.labels[next]).filter(|&it| it != us) else {
            return;
        };
        let border = (0..self.labels.len()).filter(|&cell| self.labels[cell] == them);
        let border = Vec::from_iter(border.filter(|&cell| self.beside(cell, us).count() > 0));
        let theirs = border[random.below(border.len())];
        // `inner` counts the edges at which the two cells touch their own regions. If the swap
        // lowers that count, it has lengthened the borders.
        let own = |map: &Self, cell: usize| map.beside(cell, map.labels[cell]).count();
        let inner = |map: &Self| own(map, ours) + own(map, theirs);
        let before = inner(self);
        self.labels.swap(ours, theirs);
        let is_refused = random.below(1 << (before.saturating_sub(inner(self)) / 2)) != 0;
        if is_refused || !self.is_connected(ours) || !self.is_connected(theirs) {
            self.labels.swap(ours, theirs);
        }
    }

    /// The neighbours of `cell` that lie in `region`.
    fn beside(&self, cell: usize, region: u8) -> impl Iterator<Item = usize> {
        (self.neighbours[cell].iter().copied()).filter(move |&next| self.labels[next] == region)
    }

    /// Whether the whole region of `cell` can be reached from it.
    fn is_connected(&self, cell: usize) -> bool {
        let (mut reached, mut visited) = (vec![cell], 0);
        while let Some(&from) = reached.get(visited) {
            for next in self.beside(from, self.labels[cell]) {
                reached.extend((!reached.contains(&next)).then_some(next));
            }
            visited += 1;
        }
        reached.len().pow(2) == self.labels.len()
    }
}
