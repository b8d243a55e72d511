//! The steps that a puzzle's rules allow. For a killer they are those of [`killer`](super::killer),
//! one at a time and with their reasons.

mod ways;
mod words;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use self::ways::Ways;
use super::items::{Items, Mark};
use super::killer::{self, Cage, Combinations, Houses, KillerBoard, Progress, innies};
use crate::ones::{ones, wide_ones};
use crate::sudoku::logic::find::Flow;
use crate::sudoku::logic::{Level, Technique, Techniques};
use crate::sudoku::{Puzzle, Rule};

/// Some candidates that a rule, or a sum that rules imply, takes away.
pub(super) struct Deduction {
    pub level: Level,
    /// The cells that it rests on.
    pub cells: Vec<usize>,
    /// What is known of them, in words.
    pub premise: String,
    /// A value, from 0, that they must hold, and a house that has all its places.
    pub confined: Option<(usize, usize)>,
    pub removals: Vec<Mark>,
}

/// The rules of a puzzle, made ready for deductions.
pub(super) struct Rules {
    pub puzzle: Puzzle,
    /// For each cell, its houses.
    homes: Vec<Houses>,
    ways: Vec<Ways>,
    /// The cages whose ways can be listed, and the sums that they imply, the shortest first.
    cages: Vec<Cage>,
    innies: Vec<Cage>,
}

impl Rules {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let homes = killer::homes(shape);
        let cages = Vec::from_iter(puzzle.rules().iter().filter_map(|rule| listed(rule, side)));
        let mut innies = innies::find(shape, &homes, &disjoint(&cages, side));
        innies.sort_by_key(|cage| cage.cells.len());
        Self {
            ways: Ways::of(puzzle, &homes),
            puzzle: puzzle.clone(),
            homes,
            cages,
            innies,
        }
    }

    /// Solves `items` as far as the techniques go, and says what level that takes.
    pub fn grade(&self, items: &mut Items) -> Level {
        let mut needed = Level::Easy;
        while !items.is_full() {
            let before = items.candidate_count();
            let helps = |&level: &Level| {
                let mut removals = Vec::new();
                let techniques = match level {
                    Level::Easy => Technique::Rule.into(),
                    _ => Techniques::RULES - Technique::Rule.into(),
                };
                for technique in techniques.iter() {
                    let _ = self.search(technique, items, &mut |found| {
                        removals.extend(found.removals.iter().filter(|_| found.level <= level));
                        Continue(())
                    });
                }
                removals.into_iter().for_each(|mark| items.remove(mark));
                items
                    .deduce(level, |items| items.candidate_count() < before)
                    .is_some()
            };
            match [Level::Easy, Level::Medium, Level::Hard]
                .into_iter()
                .find(helps)
            {
                Some(level) => needed = needed.max(level),
                None => return Level::Expert,
            }
        }
        // Where there is no solution, the techniques may fill the grid and break a rule.
        let mut filled = self.puzzle.clone();
        filled.set_values(items.values());
        filled.check().map_or(Level::Expert, |()| needed)
    }

    /// Visits each deduction of `technique` that removes something.
    pub fn search(
        &self,
        technique: Technique,
        items: &Items,
        visit: &mut dyn FnMut(Deduction) -> Flow,
    ) -> Flow {
        let side = items.layout.side;
        let mut sets = Combinations::new(side);
        match technique {
            Technique::Rule => self.ways.iter().try_for_each(|ways| {
                let rule = &self.puzzle.rules()[ways.rule];
                match ways.removals(rule, items, &self.homes, &mut sets) {
                    removals if removals.is_empty() => Continue(()),
                    removals => visit(Deduction {
                        level: Level::Easy,
                        premise: words::demand(rule, &ways.cells, side),
                        cells: ways.cells.clone(),
                        confined: None,
                        removals,
                    }),
                }
            }),
            Technique::CagePointing => self.cages.iter().try_for_each(|cage| {
                let mut progress = sets.start(cage);
                narrowed(&mut progress, items);
                ones(progress.certain()).try_for_each(|value| self.point(cage, value, items, visit))
            }),
            Technique::InniesAndOuties => self.innies.iter().try_for_each(|cage| {
                match narrowed(&mut sets.start(cage), items) {
                    removals if removals.is_empty() => Continue(()),
                    removals => visit(Deduction {
                        level: innies::level(cage),
                        cells: cage.cells.to_vec(),
                        premise: words::innies(cage, side),
                        confined: None,
                        removals,
                    }),
                }
            }),
            _ => Continue(()),
        }
    }

    /// Visits each house that has all the places for `value`, which `cage` must hold, and others.
    fn point(
        &self,
        cage: &Cage,
        value: usize,
        items: &Items,
        visit: &mut dyn FnMut(Deduction) -> Flow,
    ) -> Flow {
        wide_ones(cage.houses_with(value, items, &self.homes)).try_for_each(|house| {
            match cage.rivals(value, house, items) {
                removals if removals.is_empty() => Continue(()),
                removals => visit(Deduction {
                    level: Level::Medium,
                    cells: cage.cells.to_vec(),
                    premise: words::cage(cage, items.layout.side),
                    confined: Some((value, house)),
                    removals,
                }),
            }
        })
    }
}

/// `rule`, if it is a cage with a sum, and small enough to try each way to fill it.
fn listed(rule: &Rule, side: usize) -> Option<Cage> {
    let &Rule::Cage {
        ref cells,
        sum: Some(sum),
    } = rule
    else {
        return None;
    };
    (side <= KillerBoard::LARGEST_SIDE && cells.len() <= LARGEST_CAGE).then(|| Cage {
        cells: rule.numbered(side).collect(),
        sum: sum as usize,
    })
}

/// Each of `cages` that shares no cell with one taken before it.
fn disjoint(cages: &[Cage], side: usize) -> Vec<Cage> {
    let mut is_caged = alloc::vec![false; side * side];
    let take = |cage: &&Cage| {
        let is_free = cage.cells.iter().all(|&cell| !is_caged[cell]);
        cage.cells
            .iter()
            .for_each(|&cell| is_caged[cell] |= is_free);
        is_free
    };
    cages.iter().filter(take).cloned().collect()
}

/// Past this size, a cage has too many orders to try.
const LARGEST_CAGE: usize = 9;

/// The candidates that no way to fill a cage has.
fn narrowed(cage: &mut Progress, items: &Items) -> Vec<Mark> {
    let mut after = items.clone();
    // A cage that cannot be filled loses nothing, and no puzzle with a solution has one.
    let _ = cage.narrow(&mut after);
    let both = items
        .candidates()
        .iter()
        .zip(after.candidates())
        .enumerate();
    both.flat_map(|(cell, (before, after))| marks(cell, before & !after))
        .collect()
}

fn marks(cell: usize, values: u32) -> impl Iterator<Item = Mark> {
    ones(values).map(move |value| Mark { cell, value })
}
