//! A full grid cut into cages, at random.

use alloc::vec::Vec;

use super::symmetry::Symmetry;
use crate::random::Random;
use crate::sudoku::ValueSet;
use crate::sudoku::model::rules::sums::{self, Cage};

/// The chance, in percent, that two cages are joined, indexed by the size of the result. This makes
/// cages of two cells the commonest, as in newspapers.
const JOINS: [usize; 6] = [0, 0, 100, 40, 20, 10];

/// A border between two neighbouring cells, together with its images under the symmetry. To keep
/// the cages symmetric, they are joined across all of these borders or across none.
type Borders = Vec<[usize; 2]>;

/// Cuts one full grid into cages, in many different ways.
pub(super) struct Cutter {
    symmetry: Symmetry,
    borders: Vec<Borders>,
    /// Every cell as a cage by itself.
    pub apart: Partition,
}

/// The cage of each cell. Every cage is connected, and holds no value twice.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Partition(Vec<Member>);

/// What a cell records about its cage. All the cells of one cage hold equal records.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Member {
    /// The cage's first cell in reading order.
    first: usize,
    values: ValueSet,
}

impl Cutter {
    pub fn new(solution: &[u8], symmetry: Symmetry) -> Self {
        // Picture a finer grid, with an extra row or column between every two of ours. Numbered in
        // reading order, its odd cells are exactly the borders between our cells. So applying the
        // symmetry to the finer grid groups the borders for us.
        let (side, fine) = (solution.len().isqrt(), 2 * solution.len().isqrt() - 1);
        let cells = |at: usize| [0, 1].map(|up| (at / fine + up) / 2 * side + (at % fine + up) / 2);
        let orbits = symmetry.orbits(fine).filter(|orbit| orbit[0] % 2 == 1);
        let borders = orbits.map(|orbit| orbit.into_iter().map(cells).collect());
        let values = solution.iter().copied().map(ValueSet::of).enumerate();
        let apart = values.map(|(first, values)| Member { first, values });
        Self {
            symmetry,
            borders: borders.collect(),
            apart: Partition(apart.collect()),
        }
    }

    /// Breaks up the cages of `cell` and of a random neighbour, and their images under the
    /// symmetry. It then joins the loose cells into cages again, at random.
    pub fn recut(&self, cages: &Partition, cell: usize, random: &mut Random) -> Partition {
        let pairs = self.borders.iter().flatten();
        let pairs = Vec::from_iter(pairs.filter(|pair| pair.contains(&cell)));
        let (pair, mut broken) = (pairs[random.below(pairs.len())], cages.clone());
        let images = pair.map(|cell| self.symmetry.orbit(cell, cages.0.len().isqrt()));
        for image in images.into_iter().flatten() {
            (cages.cells_with(image)).for_each(|cell| broken.0[cell] = self.apart.0[cell]);
        }
        self.join_up(broken, random)
    }

    /// Joins one-cell cages to their neighbours. The first pass joins each pair with the chance in
    /// `JOINS`. The second joins any cell that is still alone, wherever that is allowed.
    pub fn join_up(&self, mut cages: Partition, random: &mut Random) -> Partition {
        let sizes = |cages: &Partition, borders: &Borders| borders[0].map(|cell| cages.size(cell));
        let mut open = Vec::from_iter(&self.borders);
        open.retain(|borders| sizes(&cages, borders).contains(&1));
        random.shuffle(&mut open);
        for borders in &open {
            let chance = JOINS.get(sizes(&cages, borders).iter().sum::<usize>());
            if chance.is_some_and(|&percent| random.below(100) < percent) {
                cages.join(borders);
            }
        }
        for borders in open {
            if sizes(&cages, borders).contains(&1) {
                cages.join(borders);
            }
        }
        cages
    }
}

impl Partition {
    /// The cells that are a cage by themselves.
    pub fn lone_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.size(cell) == 1)
    }

    /// The cages, in reading order.
    pub fn cages(&self) -> Vec<Cage> {
        let firsts = (0..self.0.len()).filter(|&cell| self.0[cell].first == cell);
        let cages = firsts.map(|first| Cage {
            cells: self.cells_with(first).collect(),
            sum: sums::total(self.0[first].values),
        });
        cages.collect()
    }

    /// The cells of the cage that holds `cell`.
    fn cells_with(&self, cell: usize) -> impl Iterator<Item = usize> {
        let onward = self.0[cell].first..self.0.len();
        (onward.filter(move |&other| self.0[other] == self.0[cell])).take(self.size(cell))
    }

    fn size(&self, cell: usize) -> usize {
        self.0[cell].values.len()
    }

    /// Joins the cages at all of `borders`, unless one would be too large or hold a value twice.
    fn join(&mut self, borders: &Borders) {
        let mut members = self.0.clone();
        for pair in borders {
            let [one, other] = pair.map(|cell| members[cell]);
            let (first, values) = (one.first.min(other.first), one.values | other.values);
            let has_repeat = !(one.values & other.values).is_empty();
            if one != other && (has_repeat || values.len() >= JOINS.len()) {
                return;
            }
            for member in members.iter_mut().filter(|it| [one, other].contains(it)) {
                *member = Member { first, values };
            }
        }
        self.0 = members;
    }
}
