//! Pointing and claiming: a house, the base, confines a value to its intersection with another.

use super::items::{Items, Mark};
use crate::ones::{ones, wide_ones};
use crate::sudoku::logic::steps::Found;
use crate::sudoku::logic::steps::Technique::{self, Claiming, DirectClaiming, Pointing};

impl Items {
    /// Finds pointing, whose base is a region or window, or claiming, whose base is a line.
    pub(super) fn intersections(&self, technique: Technique, found: &mut Found) {
        let (shape, houses_of) = (&self.shape, self.shape.houses_of());
        let from_lines = matches!(technique, Claiming | DirectClaiming);
        let locked = shape.is_classic().then(|| classic_locks(self.candidates()));
        let values = |base: usize| locked.as_ref().map_or(u32::MAX, |locked| locked[base]);
        let is_base = |&house: &usize| values(house) != 0 && shape.is_line(house) == from_lines;
        let lines = 2 * shape.side();
        let regions_first = (lines..self.houses.len()).chain(0..lines);
        found.each(regions_first.filter(is_base), |base, found| {
            for value in ones(values(base) & self.houses[base].missing & !self.houses[base].lone) {
                let houses = self.places(base, value).map(|mark| houses_of[mark.cell]);
                for cover in wide_ones(houses.fold(!(1 << base), |all, houses| all & houses)) {
                    self.lock(technique, value, [base, cover], found);
                }
            }
        });
    }

    /// Makes the steps of a `value` that the first of two houses confines to the second.
    fn lock(&self, technique: Technique, value: usize, houses: [usize; 2], found: &mut Found) {
        let [base, cover] = houses;
        let (side, houses_of) = (self.shape.side(), self.shape.houses_of());
        let outside = |house: usize| move |mark: &Mark| houses_of[mark.cell] >> house & 1 == 0;
        let pattern = self.places(base, value);
        let step = |last| self.step(technique, pattern.clone(), houses.into_iter().chain(last));
        let removals = self.places(cover, value).filter(outside(base));
        let touched = (removals.clone()).fold(0, |houses, mark| houses | houses_of[mark.cell]);
        if touched != 0 && matches!(technique, Pointing | Claiming) {
            return found.add(step(None).removing(removals.map(self.placement())));
        }
        // As in Sudoku Explainer, a direct form needs a single in a house of the same kind as the base.
        for house in wide_ones(touched & ((1 << side) - 1) << (base / side * side)) {
            let mut left = self.places(house, value).filter(outside(cover));
            if let (Some(last), None) = (left.next(), left.next()) {
                found.add(step(Some(house)).placing(self.placement()(last)));
            }
        }
    }
}

/// For each house of the classic grid, the digits that it confines to another house that has more
/// places for them. This needs no branch, and so is much quicker than trying each digit in each house.
fn classic_locks(candidates: &[u32]) -> [u32; 27] {
    // For each band and then each stack, the candidates where each of its lines meets each of its boxes.
    let (mut chutes, mut locked) = ([[[0; 3]; 3]; 6], [0; 27]);
    for (row, cells) in candidates.as_chunks::<9>().0[..9].iter().enumerate() {
        for (column, digits) in cells.iter().enumerate() {
            chutes[row / 3][row % 3][column / 3] |= digits;
            chutes[3 + column / 3][column % 3][row / 3] |= digits;
        }
    }
    for (chute, parts) in chutes.iter().enumerate() {
        // The boxes are the houses from 18 on. Those of a band are 1 apart, and those of a stack 3.
        let (first_box, stride) = ([18, 21, 24, 18, 19, 20][chute], [1, 3][chute / 3]);
        for line in 0..3 {
            for nth in 0..3 {
                let in_line = parts[line][(nth + 1) % 3] | parts[line][(nth + 2) % 3];
                let in_box = parts[(line + 1) % 3][nth] | parts[(line + 2) % 3][nth];
                locked[3 * chute + line] |= parts[line][nth] & in_box & !in_line;
                locked[first_box + stride * nth] |= parts[line][nth] & in_line & !in_box;
            }
        }
    }
    locked
}
