//! Rules as constraints, each on a few cells.

use alloc::vec::Vec;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::cages;
use super::filter::{Filter, Link, Support};
use crate::ones::ones;
use crate::sudoku::logic::basic::{Items, Mark};
use crate::sudoku::logic::steps::Level;
use crate::sudoku::model::rules::sums::{self, Cage};
use crate::sudoku::model::rules::{Demand, Pair};
use crate::sudoku::{Puzzle, Shape, ValueSet};

/// What a player can judge by itself: a rule, or a sum that cages imply.
pub struct Constraint {
    pub cells: SmallVec<[usize; 8]>,
    pub source: Source,
    pub filter: Filter,
}

#[derive(Clone, Copy)]
pub enum Source {
    /// A cage with this sum.
    Cage(i32),
    /// Innies or outies with this sum.
    Innies(i32),
    /// The rule at this place among the puzzle's. One for the whole grid has a constraint for each
    /// cell, of that cell and then those that it relates to.
    Rule(usize),
}

impl Constraint {
    /// Those of the rules of `puzzle` in their order, and then its innies and outies.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (shape, side, meaning) = (puzzle.shape(), puzzle.shape().side(), puzzle.meaning());
        let (mut all, mut cages, mut sets) = (Vec::new(), Vec::new(), SetsBySum::new(side));
        for (index, rule) in puzzle.rules().iter().enumerate() {
            let (source, mut needs_pairs) = (Source::Rule(index), true);
            for demand in meaning.demands_of(index) {
                let whole = match demand {
                    Demand::Cage(cage) => {
                        cages.push(cage.clone());
                        Some(sets.cage(cage))
                    }
                    Demand::Sets { cells, sets } => {
                        Some(Self::new(source, cells, Filter::sets(sets)))
                    }
                    _ => (demand.automaton(side))
                        .map(|it| Self::new(source, &it.cells, Filter::of(&it, shape))),
                };
                // Sets of values say all that the pairs of their rule do.
                needs_pairs &= !matches!(&whole, Some(it) if matches!(it.filter, Filter::Sets(_)));
                all.extend(whole);
            }
            let (cells, own) = (Vec::from_iter(rule.numbered(side)), meaning.pairs_of(index));
            if needs_pairs && !own.is_empty() {
                match cells[..] {
                    [] => all.extend((0..side * side).map(|at| Self::around(at, own, shape))),
                    _ => all.push(Self::along(&cells, own, shape)),
                }
            }
        }
        all.extend(sets.innies(&cages, shape));
        all
    }

    fn new(source: Source, cells: &[usize], filter: Filter) -> Self {
        Self {
            cells: cells.into(),
            source,
            filter,
        }
    }

    /// All the `pairs` of one rule, which lie among its `cells`.
    fn along(cells: &[usize], pairs: &[Pair], shape: &Shape) -> Self {
        // A loop names its first cell twice.
        let cells = cells.strip_suffix(&cells[..1]).unwrap_or(cells);
        let mut links = Vec::new();
        for pair in pairs {
            let place = |cell| cells.iter().position(|&own| own == cell).unwrap_or(0);
            let [first, second] = pair.cells.map(place);
            links.push(link(pair, cells, [first, second], shape));
            links.push(link(pair, cells, [second, first], shape));
        }
        Self::new(Source::Rule(pairs[0].rule), cells, Filter::Links(links))
    }

    /// What `cell` allows in the others, by the `pairs` of a rule for the whole grid.
    fn around(cell: usize, pairs: &[Pair], shape: &Shape) -> Self {
        let (mut cells, mut links) = (vec![cell], Vec::new());
        for pair in pairs.iter().filter(|pair| pair.cells.contains(&cell)) {
            cells.extend(pair.cells.into_iter().filter(|&other| other != cell));
            links.push(link(pair, &cells, [0, cells.len() - 1], shape));
        }
        Self::new(Source::Rule(pairs[0].rule), &cells, Filter::Links(links))
    }

    /// The level from which it counts.
    pub fn level(&self) -> Level {
        match (self.source, self.cells.len()) {
            (Source::Innies(_), 1) => Level::Medium,
            (Source::Innies(_), _) => Level::Hard,
            _ => Level::Easy,
        }
    }

    /// What each of its cells may hold in `items`: its candidates, or its value.
    pub fn open(&self, items: &Items) -> impl Iterator<Item = u32> {
        self.cells.iter().map(|&cell| items.possible(cell))
    }

    /// What it leaves its cells in `items`.
    pub fn support(&self, items: &Items) -> Support {
        self.filter.support(self.open(items).collect())
    }

    /// The candidates in `items` that lack `support`.
    pub fn removals(&self, support: &Support, items: &Items) -> Vec<Mark> {
        let mut removals = Vec::new();
        for (&cell, kept) in self.cells.iter().zip(&support.values) {
            let lost = ones(items.candidates()[cell] & !kept);
            removals.extend(lost.map(|value| Mark { cell, value }));
        }
        removals
    }
}

/// One direction of `pair`, between two places among `cells`.
fn link(pair: &Pair, cells: &[usize], [from, to]: [usize; 2], shape: &Shape) -> Link {
    let houses_of = shape.houses_of();
    let are_peers = houses_of[cells[from]] & houses_of[cells[to]] != 0;
    let partners = |bit: usize| {
        pair.partners(cells[from], bit as u8 + 1).bits() & !(u32::from(are_peers) << bit)
    };
    let partners = (0..shape.side()).map(partners).collect();
    Link { from, to, partners }
}

/// Makes the constraints of cages, and lists the sets of each size and sum only once.
pub struct SetsBySum {
    side: usize,
    known: HashMap<(usize, i32), Filter>,
}

impl SetsBySum {
    pub fn new(side: usize) -> Self {
        let known = HashMap::new();
        Self { side, known }
    }

    pub fn cage(&mut self, cage: &Cage) -> Constraint {
        let (size, sum) = (cage.cells.len(), cage.sum);
        let filter = self.known.entry((size, sum)).or_insert_with(|| {
            let sets = sums::sets(ValueSet::up_to(self.side), size, sum..=sum);
            sets.map_or(Filter::Total(sum), |sets| Filter::sets(&sets))
        });
        Constraint::new(Source::Cage(sum), &cage.cells, filter.clone())
    }

    /// The constraints of the innies and outies of `cages`.
    pub fn innies(&mut self, cages: &[Cage], shape: &Shape) -> impl Iterator<Item = Constraint> {
        (cages::innies(cages, shape).into_iter()).map(|cage| Constraint {
            source: Source::Innies(cage.sum),
            ..self.cage(&cage)
        })
    }
}
