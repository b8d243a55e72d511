//! The fast path for minimal classic puzzles.
//!
//! Digging one puzzle takes a few dozen searches, each of which depends on the one before. The
//! batch solver is fastest with many independent searches, one in each SIMD lane. So thousands of
//! puzzles are dug at the same time, and each contributes one search to every batch.
//!
//! Two quick tests settle most cells without a search, and each saves about a sixth of the time:
//!
//! - A given can be removed if the other givens make it a naked or hidden single.
//! - A given must stay if, without it, two digits could swap places in a set of blank cells. The
//!   smallest example is a rectangle that holds 1 2 in one row and 2 1 in another.
//!
//! Both tests are exact, so they affect only the speed, and never the puzzle.

use alloc::vec::Vec;

use super::fill::classic_grid;
use super::generator::Generator;
use super::symmetry::Orbit;
use crate::Stop;
use crate::ones::ones;
use crate::random::Random;
use crate::sudoku::logic::geometry::{Unit, UnitSet};
use crate::sudoku::{Cell, Digit, Grid, Solver};

/// The bits of a [`UnitSet`]: boxes from bit 0, rows from bit 9, and columns from bit 18.
type Houses = u32;

/// Makes one minimal puzzle from each stream of random numbers, and returns each with its solution.
pub(super) fn make(request: &Generator, streams: Vec<Random>) -> Result<Vec<[Grid; 2]>, Stop> {
    let mut solver = (request.backend.and_then(Solver::with_backend)).unwrap_or_default();
    let orbits = Vec::from_iter(request.symmetry.orbits(9));
    let mut diggers = Vec::from_iter(streams.into_iter().map(|it| Digger::new(&orbits, it)));
    let (mut unfinished, mut searches) = (Vec::from_iter(&mut diggers), Vec::new());
    while !unfinished.is_empty() {
        request.limits.check()?;
        searches.clear();
        unfinished.retain_mut(|digger| {
            let search = digger.dig_until_search();
            searches.extend(search);
            search.is_some()
        });
        let answers = solver.solvable_without(&searches);
        for (digger, can_differ) in unfinished.iter_mut().zip(answers) {
            if can_differ {
                digger.restore_orbit();
            }
        }
    }
    Ok(diggers.iter().map(|it| [it.givens, it.solution]).collect())
}

/// Digs one puzzle, and pauses whenever it needs a search, so that its caller can batch searches.
struct Digger<'a> {
    solution: Grid,
    givens: Grid,
    orbits: &'a [Orbit],
    /// The indices of the orbits that have not been tried. The next one is last.
    untried: Vec<u8>,
    /// The orbit that is being tried, and those of its cells that are not yet blank.
    orbit: &'a [usize],
    pending: &'a [usize],
    /// For each digit and row, the houses of the cell that holds the digit in the solution.
    places: [[Houses; 9]; 9],
    /// For each digit, the houses in which it is given.
    given_in: [Houses; 9],
    /// For each house, its blank cells, as bits in reading order.
    blanks: [u16; 27],
}

impl<'a> Digger<'a> {
    /// Starts from a random full grid, whose `orbits` it will try in random order.
    fn new(orbits: &'a [Orbit], mut random: Random) -> Self {
        let solution = classic_grid(&mut random);
        let mut untried = Vec::from_iter(0..orbits.len() as u8);
        random.shuffle(&mut untried);
        let mut places = [[0; 9]; 9];
        for (cell, &value) in Cell::all().zip(solution.values()) {
            places[usize::from(value - 1)][cell.row()] = UnitSet::around(cell).0;
        }
        Self {
            solution,
            givens: solution,
            orbits,
            untried,
            orbit: &[],
            pending: &[],
            places,
            given_in: [UnitSet::ALL.0; 9],
            blanks: [0; 27],
        }
    }

    /// Digs until it has blanked a cell that neither quick test settles. Returns the givens, that
    /// cell and its digit, so that the caller can search for a solution with another digit there.
    /// If there is one, the caller must [restore](Self::restore_orbit) the cell. Returns `None`
    /// once every orbit has been tried.
    fn dig_until_search(&mut self) -> Option<(Grid, Cell, Digit)> {
        loop {
            if self.pending.is_empty() {
                self.orbit = &self.orbits[usize::from(self.untried.pop()?)];
                self.pending = self.orbit;
            }
            let cell = Cell::from_index(*self.pending.split_off_last()?);
            self.givens.0[cell.index()] = 0;
            let (digit, houses) = (self.digit(cell), UnitSet::around(cell).0);
            self.given_in[digit] &= !houses;
            // Test for a naked and a hidden single with `|` rather than `||`. The processor cannot
            // predict either outcome, so one branch is cheaper than two.
            let rivals = self.digits_allowed(houses) & !(1 << digit);
            let single = (rivals == 0) | self.has_no_other_place(digit, cell);
            for (house, bit) in Unit::homes(cell) {
                self.blanks[house.index()] |= bit;
            }
            if !single && self.can_swap(digit, houses, rivals) {
                self.restore_orbit();
            } else if !single {
                return Some((self.givens, cell, Digit::from_index(digit)));
            }
        }
    }

    /// Puts back the whole orbit of the cell that was blanked last. It is not tried again.
    fn restore_orbit(&mut self) {
        self.pending = &[];
        for &cell in self.orbit {
            self.givens.0[cell] = self.solution.0[cell];
            let cell = Cell::from_index(cell);
            self.given_in[self.digit(cell)] |= UnitSet::around(cell).0;
            for (house, bit) in Unit::homes(cell) {
                self.blanks[house.index()] &= !bit;
            }
        }
    }

    /// The digit of `cell` in the solution, counted from 0.
    fn digit(&self, cell: Cell) -> usize {
        usize::from(self.solution.0[cell.index()] - 1)
    }

    /// The digits that are given in none of `houses`, with bit 0 for the digit 1.
    fn digits_allowed(&self, houses: Houses) -> u32 {
        let digits = self.given_in.iter().rev();
        digits.fold(0, |open, given| open << 1 | u32::from(given & houses == 0))
    }

    /// Whether `digit` is a hidden single in `cell`: in one of its houses, the givens rule the
    /// digit out of every other blank. `cell` itself must not have been added to `blanks` yet.
    fn has_no_other_place(&self, digit: usize, cell: Cell) -> bool {
        /// Repeats each of three bits three times: `0b101` becomes `0b111_000_111`.
        const WIDE: [u32; 8] = [0o0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];
        let wide = |bits: u32| WIDE[bits as usize & 7];
        let boxes = self.given_in[digit];
        let (rows, columns) = (boxes >> 9, boxes >> 18);
        let (band, stack) = (cell.index() / 27, cell.column() / 3);
        // The cells of its box, its row and its column that see a given `digit`.
        let barred = [
            wide(rows >> (3 * band)) | ((columns >> (3 * stack) & 0o7) * 0o111),
            columns | wide(boxes >> (3 * band)),
            rows | ((boxes >> stack & 0o111) * 0o7),
        ];
        let blanks = Unit::homes(cell).map(|(house, _)| u32::from(self.blanks[house.index()]));
        (0..3).fold(false, |any, nth| any | (blanks[nth] & !barred[nth] == 0))
    }

    /// Whether `digit`, in the cell that has these `houses`, can swap places with one of the digits
    /// in `rivals` without moving a given. That would be a second solution.
    fn can_swap(&self, digit: usize, houses: Houses, rivals: u32) -> bool {
        // If one of the two digits changes in a house, so must the other. The swap then spreads to
        // the other houses of that cell. It is possible if it stops spreading before it reaches a
        // house in which either digit is given.
        let spread = |reach: Houses, digit: usize| {
            let met = |&place: &Houses| if place & reach != 0 { place } else { 0 };
            (self.places[digit].iter()).fold(reach, |all, place| all | met(place))
        };
        for rival in ones(rivals) {
            let fixed = self.given_in[digit] | self.given_in[rival];
            let mut reach = houses;
            while reach & fixed == 0 {
                let half = spread(reach, rival);
                reach = spread(half, digit);
                if reach == half && reach & fixed == 0 {
                    return true;
                }
            }
        }
        false
    }
}
