//! Pencil marks as what is left of the exact-cover matrix.
//!
//! An *item* is a cell, which needs a value, or a value that a house needs. An *option* is a value
//! in a cell, and lies in the item of that cell and in one item for each of its houses. Every item
//! starts with as many options as the grid has rows, so a word holds those that are left: a bit
//! for each value of a cell, or for each cell of a house. A covered item has none.

use alloc::borrow::ToOwned;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::ones::ones;
use crate::sudoku::Shape;
use crate::sudoku::model::shape::Houses;

/// The cells come first, then the values of each house in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Item(pub u32);

/// An option: a cell, and a value from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    pub value: usize,
    pub cell: usize,
}

/// The houses of a cell, and its slot in each.
type Homes = SmallVec<[(u8, u8); 8]>;

/// Two houses that share several cells.
#[derive(Debug)]
pub(super) struct Crossing {
    pub base: usize,
    pub cover: usize,
    /// The shared cells, as slots of the base and as slots of the cover.
    pub shared: [u32; 2],
}

/// What depends on the shape alone.
#[derive(Debug)]
pub(super) struct Layout {
    pub shape: Shape,
    pub side: usize,
    homes: Vec<Homes>,
    pub crossings: Vec<Crossing>,
}

impl Layout {
    fn new(shape: &Shape) -> Self {
        let side = shape.side();
        let mut homes = vec![Homes::new(); side * side];
        for (house, cells) in (0..).zip(shape.houses()) {
            for (slot, &cell) in (0..).zip(cells) {
                homes[usize::from(cell)].push((house, slot));
            }
        }
        let mut crossings = Vec::new();
        for (base, cells) in shape.houses().enumerate() {
            let mut shared = vec![[0_u32; 2]; shape.houses().len()];
            for (slot, &cell) in cells.iter().enumerate() {
                for &(cover, there) in &homes[usize::from(cell)] {
                    shared[usize::from(cover)][0] |= 1 << slot;
                    shared[usize::from(cover)][1] |= 1 << there;
                }
            }
            for (cover, shared) in shared.into_iter().enumerate() {
                if cover != base && shared[0].count_ones() > 1 {
                    crossings.push(Crossing {
                        base,
                        cover,
                        shared,
                    });
                }
            }
        }
        Self {
            shape: shape.clone(),
            side,
            homes,
            crossings,
        }
    }

    pub fn cell_item(&self, cell: usize) -> Item {
        debug_assert!(cell < self.homes.len());
        Item(cell as u32)
    }

    pub fn house_item(&self, house: usize, value: usize) -> Item {
        Item(((self.side + house) * self.side + value) as u32)
    }

    /// The house of `item`, unless it is a cell.
    pub fn house(&self, item: Item) -> Option<usize> {
        ((item.0 / self.side as u32) as usize).checked_sub(self.side)
    }

    /// The options of `item` that are in `slots`.
    fn marks(&self, item: Item, slots: u32) -> impl Iterator<Item = Mark> + Clone {
        let cells = self.house(item).map(|house| self.shape.house(house));
        let value = (item.0 % self.side as u32) as usize;
        ones(slots).map(move |slot| match cells {
            None => Mark {
                cell: item.0 as usize,
                value: slot,
            },
            Some(cells) => Mark {
                cell: cells[slot].into(),
                value,
            },
        })
    }

    /// The items that hold `mark`, each with the bit that stands for it there.
    #[inline]
    pub fn items(&self, Mark { cell, value }: Mark) -> impl Iterator<Item = (Item, u32)> {
        let homes = self.homes[cell].iter();
        homes
            .map(move |&(house, slot)| (self.house_item(house.into(), value), 1 << slot))
            .chain([(self.cell_item(cell), 1 << value)])
    }
}

/// The options that are left in each item.
#[derive(Clone, Debug)]
pub(crate) struct Items {
    pub(super) layout: Arc<Layout>,
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    /// For each item, its options.
    open: Vec<u32>,
    /// The value in each cell, from 1, or 0.
    values: Vec<u8>,
    /// Every item that has one option left, and perhaps some that have since been covered.
    singles: Vec<Item>,
    /// Whether an item has lost its last option.
    is_broken: bool,
}

impl Items {
    /// Memory for grids of `shape`, to [`load`](Self::load).
    pub fn new(shape: &Shape) -> Self {
        Self {
            layout: Arc::new(Layout::new(shape)),
            state: State::default(),
        }
    }

    /// Starts afresh from `values`, which must not clash, with blanks confined to `allowed`.
    pub fn load(&mut self, values: &[u8], allowed: &dyn Fn(usize) -> u32) {
        let (layout, State { open, singles, .. }) = (&*self.layout, &mut self.state);
        let (side, houses) = (layout.side, layout.shape.houses());
        open.clear();
        open.resize((side + houses.len()) * side, 0);
        let mut taken = [0; Houses::BITS as usize];
        for (taken, cells) in taken.iter_mut().zip(houses) {
            let given = |&cell: &u16| (1_u32 << values[usize::from(cell)]) >> 1;
            *taken = cells.iter().map(given).sum();
        }
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            let homes = layout.homes[cell].iter();
            let left = homes.fold(allowed(cell) & ((1 << side) - 1), |left, home| {
                left & !taken[usize::from(home.0)]
            });
            for value in ones(left) {
                let items = layout.items(Mark { cell, value });
                items.for_each(|(item, bit)| open[item.0 as usize] |= bit);
            }
        }
        singles.clear();
        for (item, &slots) in (0..).zip(&*open) {
            if is_single(slots) {
                singles.push(Item(item));
            }
        }
        values.clone_into(&mut self.state.values);
        self.state.is_broken = false;
    }

    /// The value in each cell, from 1, or 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.state.values
    }

    /// The options left in the item of each cell, which are the [bits](crate::sudoku::ValueSet::bits)
    /// of the values that it may still take. A filled cell has none.
    pub fn candidates(&self) -> &[u32] {
        &self.state.open[..self.values().len()]
    }

    /// The values that `cell` may hold in the end: its candidates, or the value that it has.
    pub(super) fn possible(&self, cell: usize) -> u32 {
        self.candidates()[cell] | 1 << self.values()[cell] >> 1
    }

    /// How many candidates are left in all.
    pub(super) fn candidate_count(&self) -> u32 {
        self.candidates().iter().map(|open| open.count_ones()).sum()
    }

    pub fn is_full(&self) -> bool {
        !self.values().contains(&0)
    }

    /// Whether some item has lost its last option.
    pub(super) fn is_broken(&self) -> bool {
        self.state.is_broken
    }

    /// The options left in `item`, as bits.
    pub(super) fn slots(&self, item: Item) -> u32 {
        self.state.open[item.0 as usize]
    }

    /// The options left in `item`.
    pub(super) fn marks(&self, item: Item) -> impl Iterator<Item = Mark> + Clone {
        self.layout.marks(item, self.slots(item))
    }

    /// Takes `mark` as the value of its cell, unless it is gone.
    pub(super) fn place(&mut self, mark: Mark) {
        self.state.place(&self.layout, mark);
    }

    /// Rules `mark` out, unless it is gone.
    pub(super) fn remove(&mut self, mark: Mark) {
        self.state.remove(&self.layout, mark);
    }

    pub(super) fn place_singles(&mut self) {
        self.state.place_singles(&self.layout);
    }

    /// Tries each option that is one of two in some item, and removes it if singles then lead to a
    /// contradiction. Those of the `solution` are spared the trial. False if none was removed.
    pub fn probe(&mut self, solution: &[u8]) -> bool {
        let (mut trial, mut removed) = (self.state.clone(), false);
        for (cell, &right) in solution.iter().enumerate() {
            for value in ones(self.candidates()[cell] & !(1 << (right - 1))) {
                let mark = Mark { cell, value };
                let is_one_of_two =
                    |(item, bit)| self.slots(item) & bit != 0 && is_single(self.slots(item) ^ bit);
                if !self.layout.items(mark).any(is_one_of_two) {
                    continue;
                }
                trial.open.clone_from(&self.state.open);
                trial.is_broken = false;
                trial.place(&self.layout, mark);
                trial.place_singles(&self.layout);
                if trial.is_broken {
                    trial.singles.clear();
                    self.remove(mark);
                    self.place_singles();
                    removed = true;
                }
            }
        }
        removed
    }
}

impl State {
    fn has(&self, mark: Mark) -> bool {
        self.open[mark.cell] >> mark.value & 1 != 0
    }

    fn place(&mut self, layout: &Layout, mark: Mark) {
        if !self.has(mark) {
            return;
        }
        layout.items(mark).for_each(|(item, bit)| {
            let rivals = layout.marks(item, self.open[item.0 as usize] & !bit);
            rivals.for_each(|rival| self.remove(layout, rival));
            self.open[item.0 as usize] = 0;
        });
        self.values[mark.cell] = mark.value as u8 + 1;
    }

    #[inline]
    fn remove(&mut self, layout: &Layout, mark: Mark) {
        if !self.has(mark) {
            return;
        }
        layout.items(mark).for_each(|(item, bit)| {
            let slots = &mut self.open[item.0 as usize];
            *slots &= !bit;
            self.is_broken |= *slots == 0;
            if is_single(*slots) {
                self.singles.push(item);
            }
        });
    }

    fn place_singles(&mut self, layout: &Layout) {
        while let (false, Some(item)) = (self.is_broken, self.singles.pop()) {
            if let Some(mark) = layout.marks(item, self.open[item.0 as usize]).next() {
                self.place(layout, mark);
            }
        }
    }
}

/// Unlike `is_power_of_two`, this needs no count of bits, which baseline x86 lacks.
pub(super) fn is_single(slots: u32) -> bool {
    slots != 0 && slots & (slots - 1) == 0
}
