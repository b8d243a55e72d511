//! A full grid cut into cages, at random.

use alloc::vec::Vec;

use crate::random::Random;
use crate::sudoku::ValueSet;
use crate::sudoku::generate::Symmetry;
use crate::sudoku::model::rules::sums::{self, Cage};

/// The chance, in percent, that two cages are joined, indexed by the size of the result. This makes
/// cages of two cells the commonest, as in newspapers.
const JOINS: [usize; 6] = [0, 0, 100, 40, 20, 10];

/// Pairs of neighbouring cells that the symmetry maps onto each other. All are joined, or none.
type Borders = Vec<[usize; 2]>;

/// Cuts one full grid into cages, in many different ways.
pub(super) struct Cutter<'a> {
    solution: &'a [u8],
    symmetry: Symmetry,
    borders: Vec<Borders>,
}

/// The cage of each cell. Every cage is connected, and holds no value twice.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Partition(Vec<Member>);

/// A cage, as each of its cells records it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Member {
    first_cell: usize,
    values: ValueSet,
}

impl<'a> Cutter<'a> {
    pub fn new(solution: &'a [u8], symmetry: Symmetry) -> Self {
        // Picture a finer grid, with an extra row or column between every two. Its odd-numbered
        // cells are the borders between our cells, so their orbits are the orbits of the borders.
        let (side, fine) = (solution.len().isqrt(), 2 * solution.len().isqrt() - 1);
        let cells = |at: usize| {
            let (row, column) = (at / fine, at % fine);
            [
                row / 2 * side + column / 2,
                row.div_ceil(2) * side + column.div_ceil(2),
            ]
        };
        let orbits = symmetry.orbits(fine).filter(|orbit| orbit[0] % 2 == 1);
        let borders = orbits.map(|orbit| orbit.into_iter().map(cells).collect());
        Self {
            solution,
            symmetry,
            borders: borders.collect(),
        }
    }

    pub fn cut(&self, random: &mut Random) -> Partition {
        let cells = 0..self.solution.len();
        self.join_up(
            Partition(cells.map(|cell| self.alone(cell)).collect()),
            random,
        )
    }

    /// Breaks up the cages of `cell` and a neighbour, and joins their cells up again.
    pub fn recut(&self, cages: &Partition, cell: usize, random: &mut Random) -> Partition {
        let pairs = self.borders.iter().flatten();
        let pairs = Vec::from_iter(pairs.filter(|pair| pair.contains(&cell)));
        let side = self.solution.len().isqrt();
        let mut broken = cages.clone();
        let pair = pairs[random.below(pairs.len())];
        for image in pair
            .iter()
            .flat_map(|&cell| self.symmetry.orbit(cell, side))
        {
            for cell in (0..cages.0.len()).filter(|&cell| cages.0[cell] == cages.0[image]) {
                broken.0[cell] = self.alone(cell);
            }
        }
        self.join_up(broken, random)
    }

    /// Joins cages at random across the borders of one-cell cages. A second pass joins the cells that
    /// are still alone wherever it can.
    fn join_up(&self, mut cages: Partition, random: &mut Random) -> Partition {
        let has_lone = |cages: &Partition, borders: &Borders| {
            borders[0].iter().any(|&cell| cages.size(cell) == 1)
        };
        let mut open = Vec::from_iter(
            self.borders
                .iter()
                .filter(|borders| has_lone(&cages, borders)),
        );
        random.shuffle(&mut open);
        for borders in &open {
            let size: usize = borders[0].iter().map(|&cell| cages.size(cell)).sum();
            if JOINS
                .get(size)
                .is_some_and(|&share| random.below(100) < share)
            {
                cages.join(borders);
            }
        }
        for borders in open {
            if has_lone(&cages, borders) {
                cages.join(borders);
            }
        }
        cages
    }

    fn alone(&self, cell: usize) -> Member {
        Member {
            first_cell: cell,
            values: ValueSet::of(self.solution[cell]),
        }
    }
}

impl Partition {
    /// The cells that are a cage by themselves.
    pub fn lone_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.size(cell) == 1)
    }

    /// The cages, in reading order.
    pub fn cages(&self) -> Vec<Cage> {
        let cage = |(first, member): (usize, &Member)| {
            let cells = (first..self.0.len()).filter(|&cell| self.0[cell] == *member);
            (member.first_cell == first).then(|| Cage {
                cells: cells.take(self.size(first)).collect(),
                sum: sums::total(member.values),
            })
        };
        self.0.iter().enumerate().filter_map(cage).collect()
    }

    fn size(&self, cell: usize) -> usize {
        self.0[cell].values.len()
    }

    /// Joins the cages at all of `borders`, unless one would be too large or hold a value twice.
    fn join(&mut self, borders: &Borders) {
        let mut members = self.0.clone();
        for pair in borders {
            let [one, other] = pair.map(|cell| members[cell]);
            let joined = Member {
                first_cell: one.first_cell.min(other.first_cell),
                values: one.values | other.values,
            };
            let is_too_large = joined.values.len() >= JOINS.len();
            if one != other && (is_too_large || !(one.values & other.values).is_empty()) {
                return;
            }
            members
                .iter_mut()
                .filter(|member| [one, other].contains(member))
                .for_each(|member| *member = joined);
        }
        self.0 = members;
    }
}
