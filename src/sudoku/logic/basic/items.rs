//! Pencil marks, kept as what is left of the exact-cover matrix.
//!
//! An *item* is a cell, which needs a value, or a value that a house needs. An *option* is a value
//! in a cell, and lies in the item of that cell and in one item for each of its houses. An item
//! starts with at most 25 options, so one word holds those that are left: a bit for each value of a
//! cell, or for each cell of a house. An item that is covered has no options.
//!
//! Cells and houses are numbered as in [`Shape`], and values from 0.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::array::from_fn;

use crate::ones::{ones, wide_ones};
use crate::sudoku::logic::steps::{Area, Step, Technique};
use crate::sudoku::model::shape::{Houses, SIDES};
use crate::sudoku::{Alphabet, House, Placement, Shape};

pub const MOST_VALUES: usize = *SIDES.end();

/// For each technique, the [time](Items::clock) at which it last had no step, or 0.
pub type Log = [u32; Technique::COUNT];

/// An option: a value in a cell.
#[derive(Clone, Copy)]
pub struct Mark {
    pub cell: usize,
    pub value: usize,
}

/// The items of one house.
#[derive(Clone, Default)]
pub struct Needs {
    /// For each value, the cells that may take it, as bits by their places in the house.
    pub places: [u32; MOST_VALUES],
    /// The values that are not placed yet.
    pub missing: u32,
    /// Those of them that have one place left, or none.
    pub lone: u32,
    /// The [time](Items::clock) at which the house last lost a candidate.
    pub changed: u32,
}

impl Needs {
    /// The value of the full house, if this is one, or those of all hidden singles if they count too.
    pub(super) fn lone_values(&self, hidden_too: bool) -> u32 {
        self.lone * u32::from(hidden_too | at_most_one(self.missing))
    }
}

/// The options that are left in each item.
#[derive(Clone, Default)]
pub struct Items {
    pub shape: Shape,
    /// Whether these are the marks of a classic puzzle, whose steps are on the scale.
    pub is_classic: bool,
    values: Vec<u8>,
    candidates: Vec<u32>,
    pub houses: Vec<Needs>,
    /// A bit for each blank that has one candidate left, or none.
    pub(super) lone_cells: [u64; MOST_VALUES.pow(2).div_ceil(64)],
    /// For each value, the time at which a cell last lost it.
    changed: [u32; MOST_VALUES],
    clock: u32,
}

impl Items {
    /// Memory for grids of `shape`, to [`load`](Self::load).
    pub fn new(shape: &Shape) -> Self {
        Self {
            shape: shape.clone(),
            ..Self::default()
        }
    }

    /// Starts afresh from `values`, which must not clash, with blanks confined to `allowed`.
    pub fn load(&mut self, values: &[u8], allowed: &dyn Fn(usize) -> u32) {
        match self.shape.side() {
            9 => self.load_up_to::<9>(values, allowed),
            _ => self.load_up_to::<MOST_VALUES>(values, allowed),
        }
    }

    /// `N` is at least the side, and is a constant so that the loops over values are unrolled.
    fn load_up_to<const N: usize>(&mut self, values: &[u8], allowed: &dyn Fn(usize) -> u32) {
        let (shape, houses, side) = (&self.shape, &mut self.houses, N.min(self.shape.side()));
        // The bit of the value in a cell, or 0 for a blank.
        let given = |&cell: &u16| 1_u32 << values[usize::from(cell)] >> 1;
        houses.clear();
        houses.extend(shape.houses().map(|cells| Needs {
            missing: ((1 << side) - 1) ^ cells.iter().map(given).sum::<u32>(),
            changed: 1,
            ..Needs::default()
        }));
        values.clone_into(&mut self.values);
        self.candidates.clear();
        self.candidates.resize(values.len(), 0);
        self.lone_cells.fill(0);
        self.changed.fill(1);
        self.clock = 1;
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            let missing = shape.houses_at(cell).map(|house| houses[house].missing);
            let left = missing.fold(allowed(cell), |left, missing| left & missing);
            self.candidates[cell] = left;
            self.lone_cells[cell / 64] |= u64::from(at_most_one(left)) << (cell % 64);
            // Masking every value needs no branch, and so is quicker than visiting the candidates.
            let masks: [u32; N] = from_fn(|at| u32::from(left & 1 << at != 0) * !0);
            for &(house, slot) in shape.homes(cell) {
                let places = houses[usize::from(house)].places.iter_mut().zip(&masks);
                places.for_each(|(places, mask)| *places |= mask & 1 << slot);
            }
        }
        for needs in houses {
            needs.lone = needs.missing & select(&needs.places[..N], at_most_one);
        }
    }

    /// The value in each cell, from 1, or 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// For each cell, the [bits](crate::sudoku::ValueSet::bits) of the values that it may still take.
    /// A filled cell has none.
    pub fn candidates(&self) -> &[u32] {
        &self.candidates
    }

    /// The values that `cell` may hold in the end: its candidates, or the value that it has.
    pub fn possible(&self, cell: usize) -> u32 {
        self.candidates[cell] | 1 << self.values[cell] >> 1
    }

    /// Whether `mark` is still a candidate.
    pub fn has(&self, mark: Mark) -> bool {
        self.candidates[mark.cell] >> mark.value & 1 != 0
    }

    /// The houses that are `wanted`, in the order in which players look at them: boxes and other
    /// regions before lines.
    pub(super) fn in_order(&self, wanted: impl Fn(&Needs) -> bool) -> impl Iterator<Item = usize> {
        let houses = (self.houses.iter()).rfold(0, |bits, it| bits << 1 | Houses::from(wanted(it)));
        // The rows and columns are numbered first, so the rotation takes them to the end.
        let lines = 2 * self.shape.side();
        wide_ones(houses.rotate_right(lines as u32)).map(move |bit| (bit + lines) % 128)
    }

    /// The places that `value` has left in `house`.
    pub fn places(&self, house: usize, value: usize) -> impl Iterator<Item = Mark> + Clone {
        let cells = self.shape.house(house);
        let cells = ones(self.houses[house].places[value]).map(|slot| cells[slot].into());
        cells.map(move |cell| Mark { cell, value })
    }

    pub fn is_full(&self) -> bool {
        let rows = &self.houses[..self.shape.side()];
        rows.iter().all(|row| row.missing == 0)
    }

    /// The present time. It is 1 after a load, and goes up with each change.
    ///
    /// A search that found nothing at some time need only look at what has changed since.
    pub fn clock(&self) -> u32 {
        self.clock
    }

    /// The values that some cell has lost after the time `since`.
    pub fn changed_values(&self, since: u32) -> u32 {
        select(&self.changed[..self.shape.side()], |time| time > since)
    }

    /// Takes `mark` as the value of its cell, unless it is gone.
    pub fn place(&mut self, mark @ Mark { cell, value }: Mark) {
        if !self.has(mark) {
            return;
        }
        ones(self.candidates[cell] ^ 1 << value).for_each(|other| self.erase(cell, other));
        for nth in 0..self.shape.homes(cell).len() {
            let (house, own) = self.shape.homes(cell)[nth];
            for slot in ones(self.houses[usize::from(house)].places[value] ^ 1 << own) {
                self.erase(self.shape.house(house.into())[slot].into(), value);
            }
            let needs = &mut self.houses[usize::from(house)];
            needs.places[value] = 0;
            needs.missing ^= 1 << value;
            needs.lone &= needs.missing;
        }
        self.lone_cells[cell / 64] &= !(1 << (cell % 64));
        self.values[cell] = value as u8 + 1;
        self.candidates[cell] = 0;
        self.clock += 1;
    }

    /// Rules `mark` out, unless it is gone.
    pub fn remove(&mut self, mark: Mark) {
        if self.has(mark) {
            self.erase(mark.cell, mark.value);
        }
    }

    /// Rules out an option that is there. No branch depends on the marks, as none could be predicted.
    #[cfg_attr(optimized, inline(always))]
    fn erase(&mut self, cell: usize, value: usize) {
        let (left, now) = (self.candidates[cell] ^ 1 << value, self.clock + 1);
        self.candidates[cell] = left;
        self.changed[value] = now;
        self.clock = now;
        self.lone_cells[cell / 64] |= u64::from(at_most_one(left)) << (cell % 64);
        for &(house, slot) in self.shape.homes(cell) {
            let needs = &mut self.houses[usize::from(house)];
            needs.places[value] ^= 1 << slot;
            needs.lone |= u32::from(at_most_one(needs.places[value])) << value;
            needs.changed = now;
        }
    }

    /// Takes `step`, except for any part of it that lies outside this grid.
    pub fn apply(&mut self, step: &Step) {
        let side = self.shape.side();
        let mark = |&Placement { row, column, value }: &Placement| {
            let [row, column, value] = [row, column, value - 1].map(usize::from);
            let cell = row * side + column;
            (row.max(column).max(value) < side).then_some(Mark { cell, value })
        };
        let (placed, removed) = (step.placement.iter(), step.removals.iter());
        placed.filter_map(mark).for_each(|mark| self.place(mark));
        removed.filter_map(mark).for_each(|mark| self.remove(mark));
    }

    /// A step that rests on the options in `pattern` and on `houses`. It has no effect yet.
    pub fn step(
        &self,
        technique: Technique,
        pattern: impl IntoIterator<Item = Mark>,
        houses: impl IntoIterator<Item = usize>,
    ) -> Step {
        let mut step = Step::new(technique, pattern.into_iter().map(self.placement()));
        step.alphabet = (!self.is_classic).then_some(Alphabet::FromOne);
        step.within(houses.into_iter().map(|house| self.area(house)))
    }

    /// The function that turns an option into its public form.
    pub fn placement(&self) -> impl Fn(Mark) -> Placement {
        |mark| Placement::at(mark.cell, self.shape.side(), mark.value as u8 + 1)
    }

    fn area(&self, house: usize) -> Area {
        let (shape, side) = (&self.shape, self.shape.side());
        let (number, first) = ((house % side) as u8, usize::from(shape.house(house)[0]));
        let named = |kind| Area::Named(kind, (first / side, first % side));
        match house / side {
            0 => Area::Numbered(House::Row(number)),
            1 => Area::Numbered(House::Column(number)),
            2 if shape.boxes().is_some() => Area::Numbered(House::Box(number)),
            2 => named("region of"),
            _ if shape.is_line(house) => named("diagonal from"),
            _ => named("window at"),
        }
    }
}

/// Whether `bits` has one bit set, or none.
fn at_most_one(bits: u32) -> bool {
    bits & bits.wrapping_sub(1) == 0
}

/// The indices of the `words` that are `wanted`, as bits.
#[inline]
pub fn select(words: &[u32], wanted: impl Fn(u32) -> bool) -> u32 {
    (words.iter()).rfold(0, |bits, &word| bits << 1 | u32::from(wanted(word)))
}
