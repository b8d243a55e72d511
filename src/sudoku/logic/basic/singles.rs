//! Singles: a cell or a value that has no choice left.

use super::items::{Items, Mark};
use crate::ones::ones;
use crate::sudoku::logic::steps::Technique::{self, HiddenSingle, NakedSingle};
use crate::sudoku::logic::steps::{Found, Rating};

/// A hidden single rates 1.2 in a box, and this much in a line.
pub const IN_A_LINE: Rating = Rating::from_tenths(15);

/// Some item has no option left, or some rule cannot be kept.
pub struct Contradiction;

impl Items {
    /// Finds the full houses, the hidden singles or the naked singles.
    pub(super) fn singles(&self, technique: Technique, found: &mut Found) {
        let step =
            |mark, house| (self.step(technique, [mark], house)).placing(self.placement()(mark));
        if technique == NakedSingle {
            return found.each(self.lone_cells(), |cell, found| {
                let marks = ones(self.candidates()[cell]).map(|value| Mark { cell, value });
                marks.for_each(|mark| found.add(step(mark, None)));
            });
        }
        let houses = self.in_order(|needs| needs.lone_values(technique == HiddenSingle) != 0);
        found.each(houses, |house, found| {
            let values = ones(self.houses[house].lone_values(technique == HiddenSingle));
            found.each(values, |value, found| {
                for mark in self.places(house, value) {
                    let mut step = step(mark, Some(house));
                    if technique == HiddenSingle && self.is_classic && self.shape.is_line(house) {
                        step.rating = IN_A_LINE;
                    }
                    found.add(step);
                }
            });
        });
    }

    /// The blanks that have one candidate left, or none.
    fn lone_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let words = self.lone_cells.into_iter().enumerate();
        words.flat_map(|(nth, word)| ones(word).map(move |bit| 64 * nth + bit))
    }

    /// Places full houses, and the hidden singles of the houses from `first` on, until there are none.
    /// It makes no steps of them. False if there was none.
    #[inline]
    pub fn sweep(&mut self, first: usize) -> Result<bool, Contradiction> {
        let (start, mut before) = (self.clock(), 0);
        while before != self.clock() {
            before = self.clock();
            for nth in 0..self.houses.len() {
                while let Some(value) = ones(self.houses[nth].lone_values(nth >= first)).next() {
                    let last = self.places(nth, value).next();
                    self.place(last.ok_or(Contradiction)?);
                }
            }
        }
        Ok(self.clock() != start)
    }

    /// Places naked and hidden singles, in no particular order, until there are none.
    pub fn place_singles(&mut self) -> Result<(), Contradiction> {
        self.sweep(0)?;
        while self.lone_cells().next().is_some() {
            for cell in self.lone_cells() {
                let value = ones(self.candidates()[cell]).next().ok_or(Contradiction)?;
                self.place(Mark { cell, value });
            }
            self.sweep(0)?;
        }
        Ok(())
    }
}
