//! A matrix in the making, whose options can still be given more items.

use alloc::vec::Vec;

use bitvec::bitvec;
use bitvec::vec::BitVec;
use smallvec::SmallVec;

use super::group::Group;
use crate::cover::{Entry, Item, ItemId, Problem};
use crate::ones::ones;
use crate::sudoku::matrix::{Constraint, Placement};
use crate::sudoku::{Shape, ValueSet};

/// An option of the matrix in the making.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice(usize);

/// Options of which every solution has exactly one, each with the number that it stands for.
pub(super) type Variable = Vec<(Choice, i32)>;

/// The options of `variable`, each standing for the next of `numbers` instead of its own.
pub(super) fn renumber(variable: &Variable, numbers: impl Iterator<Item = i32>) -> Variable {
    let options = variable.iter().map(|&(option, _)| option);
    options.zip(numbers).collect()
}

#[derive(Default)]
pub(super) struct Encoder {
    pub side: usize,
    pub groups: Vec<Group>,
    /// The values that each cell may take. A given has one.
    pub open: Vec<ValueSet>,
    /// For each cell, and each other: whether some item already keeps their values apart.
    apart: BitVec,
    /// The option for the least value of each cell. Those for the others follow it.
    first: Vec<usize>,
    names: Vec<Constraint>,
    items: Vec<Item>,
    leading: Vec<ItemId>,
    placements: Vec<Placement>,
    options: Vec<SmallVec<[ItemId; 16]>>,
}

impl Encoder {
    /// The cells and houses of `shape`, with an option for each value that is `open` to a cell.
    pub fn new(shape: &Shape, open: Vec<ValueSet>) -> Self {
        let side = shape.side();
        let mut encoder = Self {
            side,
            open,
            apart: bitvec![0; side.pow(4)],
            ..Self::default()
        };
        for cell in 0..side * side {
            let Placement { row, column, .. } = Placement::at(cell, side, 0);
            let item = encoder.named(Constraint::Cell { row, column }, Item::ONCE);
            encoder.first.push(encoder.options.len());
            for value in encoder.open[cell].iter() {
                encoder.option(item);
                encoder.placements.push(Placement { row, column, value });
            }
        }
        for (house, cells) in (0..).zip(shape.houses()) {
            let cells: Vec<_> = cells.iter().map(|&cell| usize::from(cell)).collect();
            for value in 1..=side as u8 {
                let item = encoder.named(Constraint::House { house, value }, Item::ONCE);
                encoder.cover_placements(&cells, ValueSet::of(value), item);
            }
            encoder.set_apart(&cells);
        }
        encoder
    }

    fn named(&mut self, name: Constraint, item: Item) -> ItemId {
        self.names.push(name);
        self.items.push(item);
        ItemId(self.items.len() as u32 - 1)
    }

    /// Adds an item for a rule.
    fn item(&mut self, kind: Item) -> ItemId {
        let number = self.items.len() as u32;
        self.named(Constraint::Rule { number }, kind)
    }

    /// Adds an item for a rule, which each placement of `value` in one of `cells` covers.
    pub fn value_item(&mut self, cells: &[usize], value: u8, kind: Item) -> ItemId {
        let item = self.item(kind);
        self.cover_placements(cells, ValueSet::of(value), item);
        item
    }

    /// Advises a search to branch on `variable` early.
    pub fn favour(&mut self, variable: &Variable) {
        if let Some(&(option, _)) = variable.first() {
            self.leading.push(self.options[option.0][0]);
        }
    }

    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// Adds an option that covers the primary `item`.
    fn option(&mut self, item: ItemId) -> Choice {
        self.options.push(SmallVec::from_slice(&[item]));
        Choice(self.options.len() - 1)
    }

    /// Makes `option` cover `item` too.
    pub fn cover(&mut self, option: Choice, item: ItemId) {
        self.options[option.0].push(item);
    }

    /// Makes each placement of one of `values` in one of `cells` cover `item`.
    pub fn cover_placements(&mut self, cells: &[usize], values: ValueSet, item: ItemId) {
        for &cell in cells {
            for value in (self.open[cell] & values).iter() {
                let lower = self.open[cell] & ValueSet::up_to(usize::from(value) - 1);
                self.cover(Choice(self.first[cell] + lower.len()), item);
            }
        }
    }

    /// The value in `cell`.
    pub fn cell(&self, cell: usize) -> Variable {
        let options = (self.first[cell]..).map(Choice);
        options.zip(self.open[cell].iter().map(i32::from)).collect()
    }

    /// A new variable, with an option for each of `numbers`.
    pub fn variable(&mut self, numbers: impl IntoIterator<Item = i32>) -> Variable {
        let item = self.item(Item::ONCE);
        let option = |number| (self.option(item), number);
        numbers.into_iter().map(option).collect()
    }

    /// Makes two variables equal. They must have no option in common.
    ///
    /// Each binary digit has two secondary items. An option on the left covers the one for its own
    /// digit and an option on the right the other, so two that differ anywhere cover the same item.
    pub fn equate(&mut self, left: &[(Choice, i32)], right: &[(Choice, i32)]) {
        let numbers = left.iter().chain(right).map(|&(_, number)| number);
        let least = numbers.clone().min().unwrap_or(0);
        let digits = numbers.fold(0, |digits, number| digits | number.abs_diff(least));
        for digit in ones(digits) {
            let items = [Item::SECONDARY; 2].map(|kind| self.item(kind));
            for (flip, variable) in [left, right].into_iter().enumerate() {
                for &(option, number) in variable {
                    let bit = (number - least) as usize >> digit & 1;
                    self.cover(option, items[bit ^ flip]);
                }
            }
        }
    }

    /// Whether some item already keeps the values of two cells apart.
    pub fn are_apart(&self, [first, second]: [usize; 2]) -> bool {
        self.apart[first * self.open.len() + second]
    }

    /// Notes that items keep the values of `cells` apart.
    pub fn set_apart(&mut self, cells: &[usize]) {
        for &first in cells {
            for &second in cells.iter().filter(|&&second| second != first) {
                self.apart.set(first * self.open.len() + second, true);
            }
        }
    }

    /// Writes the matrix into `problem`.
    pub fn finish(mut self, problem: &mut Problem<Constraint, Placement>) {
        problem.matrix.clear();
        problem.matrix.leading = Some(self.leading);
        problem.matrix.items.extend(self.items);
        for items in &self.options {
            let entries = items.iter().copied().map(Entry::plain);
            problem.matrix.entries.extend(entries);
            problem.matrix.end_option();
        }
        self.placements.resize(self.options.len(), Placement::NONE);
        (problem.items, problem.options) = (self.names, self.placements);
    }
}
