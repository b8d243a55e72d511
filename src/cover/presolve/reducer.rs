//! A problem from which options and items are being removed, and the forced moves that follow.

use alloc::vec::Vec;

use super::Presolved;
use crate::Stop;
use crate::cover::model::{
    Allowance, Colour, Columns, Entry, Id, IdVec, Item, ItemId, Matrix, OptionId, Subproblem,
    reserve,
};

/// In an option with more entries than this, an item is found by bisection.
const LONG: usize = 64;

/// The problem has no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction;

pub(super) struct Reducer<'a> {
    pub matrix: &'a Matrix,
    pub columns: Columns,
    /// The entries of the matrix, sorted within each long option. Empty if no option is long.
    sorted: Vec<Entry>,
    pub allowance: Allowance<'a>,
    /// How often each item is still to be covered. `None` once it has been removed.
    pub items: IdVec<ItemId, Option<Item>>,
    /// How many *live* options each item has: those that have been neither taken nor removed.
    pub ways: IdVec<ItemId, u32>,
    pub is_live: IdVec<OptionId, bool>,
    taken: Vec<OptionId>,
    /// The items that have no option to spare.
    short: Vec<ItemId>,
    /// The needy items that have lost an option since they were last looked at for blocked options.
    pub changed: Vec<ItemId>,
    pub is_changed: IdVec<ItemId, bool>,
}

impl<'a> Reducer<'a> {
    pub fn new(matrix: &'a Matrix, allowance: Allowance<'a>) -> Result<Self, Stop> {
        let mut columns = Columns::default();
        columns.load(matrix)?;
        let mut sorted = Vec::new();
        for (option, _) in matrix.options().filter(|(_, own)| own.len() > LONG) {
            if sorted.is_empty() {
                sorted.clone_from(&matrix.entries);
            }
            sorted[matrix.span(option)].sort_unstable();
        }
        let all = ItemId::all(matrix.items.len());
        let needy: Vec<_> = all
            .clone()
            .filter(|&item| matrix.items[item].least > 0)
            .collect();
        Ok(Self {
            matrix,
            allowance,
            items: matrix.items.iter().copied().map(Some).collect(),
            ways: all.map(|item| columns[item].len() as u32).collect(),
            is_live: matrix.options().map(|_| true).collect(),
            taken: Vec::new(),
            short: needy.clone(),
            changed: needy,
            is_changed: matrix.items.iter().map(|item| item.least > 0).collect(),
            columns,
            sorted,
        })
    }

    pub fn assume(&mut self, subproblem: &Subproblem) -> Result<(), Contradiction> {
        subproblem
            .forbidden
            .iter()
            .for_each(|&option| self.remove(option));
        for (id, _) in self
            .matrix
            .items
            .enumerate()
            .filter(|(_, item)| item.most == 0)
        {
            self.close(id, None);
        }
        subproblem
            .assumed
            .iter()
            .try_for_each(|&option| self.take(option))?;
        self.make_forced_moves()
    }

    /// How many more options `item` must take.
    pub fn need(&self, item: ItemId) -> u32 {
        self.items[item].map_or(0, |item| item.least)
    }

    /// The live options of `item`.
    pub fn options(&self, item: ItemId) -> impl Iterator<Item = OptionId> + Clone {
        self.columns[item]
            .iter()
            .copied()
            .filter(|&option| self.is_live[option])
    }

    /// The entries of `option` whose items have not been removed, each with what is left of its item.
    pub fn entries(&self, option: OptionId) -> impl Iterator<Item = (Entry, Item)> {
        let entries = self.matrix.option(option).iter();
        entries.filter_map(|&entry| Some((entry, self.items[entry.item]?)))
    }

    /// The colour that `option` gives `item`, which must be one of its items.
    pub fn colour_in(&self, option: OptionId, item: ItemId) -> Option<Colour> {
        let entries = self.matrix.option(option);
        if entries.len() <= LONG {
            return entries.iter().find(|entry| entry.item == item)?.colour;
        }
        let sorted = &self.sorted[self.matrix.span(option)];
        sorted[sorted.partition_point(|entry| entry.item < item)].colour
    }

    /// Whether `option`, which has the item of `entry`, clashes there with it. The item takes one option.
    pub fn clashes(&self, option: OptionId, entry: Entry) -> bool {
        entry.colour.is_none() || self.colour_in(option, entry.item) != entry.colour
    }

    pub fn remove(&mut self, option: OptionId) {
        if !core::mem::take(&mut self.is_live[option]) {
            return;
        }
        for &Entry { item, .. } in self.matrix.option(option) {
            self.ways[item] -= 1;
            if self.need(item) > 0 {
                self.short
                    .extend((self.ways[item] <= self.need(item)).then_some(item));
                if !core::mem::replace(&mut self.is_changed[item], true) {
                    self.changed.push(item);
                }
            }
        }
    }

    fn take(&mut self, option: OptionId) -> Result<(), Contradiction> {
        if !self.is_live[option] {
            return Err(Contradiction);
        }
        self.remove(option);
        self.taken.push(option);
        for &Entry { item, colour } in self.matrix.option(option) {
            match self.items[item].map(|item| item.after(1)) {
                Some(None) => self.close(item, colour),
                left => self.items[item] = left.flatten(),
            }
        }
        Ok(())
    }

    /// Removes an `item` that is full, and those of its options that do not give it `colour`.
    fn close(&mut self, item: ItemId, colour: Option<Colour>) {
        self.items[item] = None;
        for nth in 0..self.columns[item].len() {
            let option = self.columns[item][nth];
            if self.is_live[option] && self.clashes(option, Entry { item, colour }) {
                self.remove(option);
            }
        }
    }

    /// Takes all the options of each item that has none to spare.
    pub fn make_forced_moves(&mut self) -> Result<(), Contradiction> {
        while let Some(item) = self.short.pop() {
            if self.ways[item] < self.need(item) {
                return Err(Contradiction);
            } else if self.ways[item] == self.need(item) && self.need(item) > 0 {
                let options: Vec<_> = self.options(item).collect();
                options
                    .into_iter()
                    .try_for_each(|option| self.take(option))?;
            }
        }
        Ok(())
    }

    /// The problem that is left, with the original of each of its options and the options that were taken.
    pub fn into_remainder(mut self) -> Result<Presolved, Stop> {
        self.sorted = Vec::new();
        let (mut matrix, mut places) = (Matrix::default(), IdVec::<ItemId, _>::default());
        for &item in self.items.iter() {
            places.push(ItemId::new(matrix.items.len()));
            matrix.items.extend(item);
        }
        let left = self
            .ways
            .enumerate()
            .filter(|&(item, _)| self.items[item].is_some());
        reserve(
            &mut matrix.entries,
            left.map(|(_, &ways)| ways as usize).sum(),
        )?;
        let originals: IdVec<_, _> = OptionId::all(self.is_live.len())
            .filter(|&option| self.is_live[option])
            .collect();
        for &option in originals.iter() {
            let entries = self.entries(option).map(|(entry, _)| entry);
            matrix.entries.extend(entries.map(|entry| Entry {
                item: places[entry.item],
                ..entry
            }));
            matrix.end_option();
        }
        Ok(Presolved {
            matrix,
            originals,
            taken: self.taken,
            ..Presolved::default()
        })
    }
}
