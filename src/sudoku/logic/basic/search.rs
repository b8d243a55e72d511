//! Finds the steps of a technique, and solves by the techniques of a level many steps at a time, as
//! the generator does after each given that it removes.

use super::items::{Items, Log, MOST_VALUES, Mark};
use crate::ones::ones;
use crate::sudoku::logic::steps::Technique::{self, *};
use crate::sudoku::logic::steps::{Found, Level};

impl Items {
    /// Finds the steps of `technique`, which must be one of those that every shape has, or a direct
    /// form of one.
    pub fn search(&self, technique: Technique, log: &Log, found: &mut Found) {
        match technique {
            FullHouse | HiddenSingle | NakedSingle => self.singles(technique, found),
            Pointing | DirectPointing | Claiming | DirectClaiming => {
                self.intersections(technique, found)
            }
            _ if self.shape.side() == 9 => self.subsets::<9>(technique, log, found),
            _ => self.subsets::<MOST_VALUES>(technique, log, found),
        }
    }

    /// Uses the techniques up to `most` until `goal` holds, and says what level that took.
    pub fn deduce(&mut self, most: Level, goal: impl Fn(&Self) -> bool) -> Option<Level> {
        let (mut needed, mut log) = (Level::Easy, [0; Technique::COUNT]);
        loop {
            self.place_singles().ok()?;
            if goal(self) {
                return Some(needed);
            }
            let (harder, before) = (most.techniques() - Level::Easy.techniques(), self.clock());
            let technique = harder.iter().find(|&technique| {
                let steps = Found::all(|found| self.search(technique, &log, found));
                log[technique as usize] = before;
                steps.iter().for_each(|step| self.apply(step));
                self.clock() != before
            })?;
            needed = needed.max(technique.level());
        }
    }

    /// Solves as far as the techniques go, and says what level the puzzle needs.
    pub fn grade(&mut self) -> Level {
        let needed = self.deduce(Level::Hard, Self::is_full);
        needed.unwrap_or(Level::Expert)
    }

    /// Tries each option that is one of two in some item, and removes it if singles then lead to a
    /// contradiction. The options of the `solution` need no trial. False if none was removed.
    pub fn probe(&mut self, solution: &[u8]) -> bool {
        let before = self.clock();
        for (cell, &right) in solution.iter().enumerate() {
            for value in ones(self.candidates()[cell] & !(1 << (right - 1))) {
                let (mark, homes) = (Mark { cell, value }, self.shape.houses_at(cell));
                let places = homes.map(|house| self.houses[house].places[value]);
                let is_pair = |options: u32| options.count_ones() == 2;
                if self.has(mark) && places.chain([self.candidates()[cell]]).any(is_pair) {
                    let mut trial = self.clone();
                    trial.place(mark);
                    if trial.place_singles().is_err() {
                        self.remove(mark);
                        // The solution is still there, so this meets no contradiction.
                        let _ = self.place_singles();
                    }
                }
            }
        }
        self.clock() != before
    }
}
