//! Fills a grid by local search, which copes with large jigsaws where backtracking drowns.
//!
//! The grid never holds a clash. A move picks a random *need*, a blank cell or a value that a house
//! lacks, and meets it with the placement that evicts the fewest others. Evicting one loses no
//! ground, and is always allowed; evicting more is allowed now and then, to get out of a corner.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::random::Random;
use crate::sudoku::Shape;
use crate::{Limits, Stop};

/// Each eviction past the first makes a move this many times less likely.
const RELUCTANCE: usize = 24;
/// The moves between two looks at the limits.
const STRIDE: u64 = 4096;

/// A cell, and a value from 0.
type Placement = (usize, usize);

/// The local search for one shape. Needs are numbered with the cells first, and then the values of
/// each house in turn.
pub(super) struct Repair(pub Shape);

impl Repair {
    /// A full grid that keeps the `givens`, 0 for a blank, unless `moves` do not find one.
    pub fn run(
        &self,
        givens: &[u8],
        moves: u64,
        random: &mut Random,
        limits: &Limits,
    ) -> Result<Option<Vec<u8>>, Stop> {
        let side = self.0.side();
        let mut needs = Needs::new((side + self.0.houses().len()) * side);
        let mut values = vec![0; side * side];
        // The move until which each placement is barred, lest an eviction be undone at once.
        let mut barred = vec![0; side * side * side];
        for (cell, &given) in givens.iter().enumerate().filter(|&(_, &given)| given != 0) {
            values[cell] = usize::from(given) - 1;
            for need in self.needs((cell, values[cell])) {
                if needs.met_by[need].is_some() {
                    return Ok(None);
                }
                needs.meet(need, cell);
                // Nothing may ever evict a given.
                for (cell, value) in self.placements(need) {
                    barred[cell * side + value] = u64::MAX;
                }
            }
        }
        for now in 0..moves {
            if needs.unmet.is_empty() {
                return Ok(Some(values.iter().map(|&value| value as u8 + 1).collect()));
            }
            if now % STRIDE == 0 {
                limits.check()?;
            }
            let need = needs.unmet[random.below(needs.unmet.len())];
            let allowed = |&(cell, value): &Placement| barred[cell * side + value] <= now;
            let options = self.placements(need).filter(allowed);
            let Some((cell, value)) = self.choose(options, &needs, random) else {
                continue;
            };
            for need in self.needs((cell, value)) {
                if let Some(other) = needs.met_by[need].map(usize::from) {
                    barred[other * side + values[other]] = now + 2 + random.below(3) as u64;
                    self.needs((other, values[other]))
                        .for_each(|need| needs.reopen(need));
                }
                needs.meet(need, cell);
            }
            values[cell] = value;
        }
        Ok(None)
    }

    /// One of the `options` that evict the fewest, unless luck decides that they evict too many.
    fn choose(
        &self,
        options: impl Iterator<Item = Placement>,
        needs: &Needs,
        random: &mut Random,
    ) -> Option<Placement> {
        let (mut best, mut fewest) = (SmallVec::<[_; 32]>::new(), usize::MAX);
        for placement in options {
            let mut evicted = SmallVec::<[_; 8]>::new();
            for other in self.needs(placement).filter_map(|need| needs.met_by[need]) {
                if !evicted.contains(&other) {
                    evicted.push(other);
                }
            }
            if evicted.len() < fewest {
                fewest = evicted.len();
                best.clear();
            }
            if evicted.len() == fewest {
                best.push(placement);
            }
        }
        let lucky = !best.is_empty() && (1..fewest).all(|_| random.below(RELUCTANCE) == 0);
        lucky.then(|| best[random.below(best.len())])
    }

    /// The placements that would meet `need`.
    fn placements(&self, need: usize) -> impl Iterator<Item = Placement> {
        let side = self.0.side();
        let house = (need / side).checked_sub(side).map(|at| self.0.house(at));
        (0..side).map(move |nth| match house {
            None => (need, nth),
            Some(cells) => (cells[nth].into(), need % side),
        })
    }

    /// The needs that a placement meets.
    fn needs(&self, (cell, value): Placement) -> impl Iterator<Item = usize> {
        let side = self.0.side();
        let in_house = move |house| (side + house) * side + value;
        self.0.houses_at(cell).map(in_house).chain([cell])
    }
}

/// Which needs are met, with the others in a list to pick from.
struct Needs {
    /// The cell whose value meets each need.
    met_by: Vec<Option<u16>>,
    unmet: Vec<usize>,
    /// The place of each unmet need in that list.
    place: Vec<usize>,
}

impl Needs {
    fn new(count: usize) -> Self {
        Self {
            met_by: vec![None; count],
            unmet: (0..count).collect(),
            place: (0..count).collect(),
        }
    }

    fn meet(&mut self, need: usize, cell: usize) {
        self.met_by[need] = Some(cell as u16);
        let place = self.place[need];
        self.unmet.swap_remove(place);
        if let Some(&moved) = self.unmet.get(place) {
            self.place[moved] = place;
        }
    }

    fn reopen(&mut self, need: usize) {
        self.met_by[need] = None;
        self.place[need] = self.unmet.len();
        self.unmet.push(need);
    }
}
