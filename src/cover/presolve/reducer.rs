//! A problem from which options and items are being removed, and the forced moves that follow.

use alloc::vec::Vec;
use core::mem;

use super::presolved::Presolved;
use crate::Stop;
use crate::cover::model::{
    Allowance, Colour, Entry, Id, IdSet, IdVec, Item, ItemId, Lists, Matrix, OptionId, Subproblem,
};

/// The problem has no solution.
pub(super) struct Contradiction;

/// An option is *live* until it is taken or removed.
pub(super) struct Reducer<'a> {
    pub matrix: &'a Matrix,
    /// The options of each item, ascending, with the colours that they give it.
    pub columns: Lists<ItemId, (OptionId, Option<Colour>)>,
    pub allowance: Allowance<'a>,
    /// How often each item is still to be covered. `None` once it has been removed.
    pub items: IdVec<ItemId, Option<Item>>,
    /// How many live options each item has.
    pub ways: IdVec<ItemId, u32>,
    /// How many primary items each live option has, which is at least one. The others have 0.
    pub primaries: IdVec<OptionId, u32>,
    /// The map back, in which every option and item still has its original id.
    pub map: Presolved,
    /// The items that may have no option to spare.
    short: Vec<ItemId>,
    /// The items that may block more options than when they were last looked at, and all the others.
    pub changed: Vec<ItemId>,
    pub unchanged: IdSet<ItemId>,
    /// For each item, some option that is known to have it.
    pub seen_in: IdVec<ItemId, Option<OptionId>>,
}

impl<'a> Reducer<'a> {
    pub fn new(matrix: &'a Matrix, map: Presolved, allowance: Allowance<'a>) -> Self {
        let pairs = (matrix.entries_by_option()).map(|(it, option)| (it.item, (option, it.colour)));
        let columns = Lists::grouped(matrix.items.len(), pairs);
        let is_primary = |entry: &Entry| u32::from(matrix.items[entry.item].primary);
        let primaries = (matrix.options()).map(|(_, own)| own.iter().map(is_primary).sum());
        Self {
            matrix,
            allowance,
            items: matrix.items.iter().copied().map(Some).collect(),
            ways: columns.iter().map(|(_, own)| own.len() as u32).collect(),
            primaries: primaries.collect(),
            map,
            short: ItemId::all(columns.len()).collect(),
            changed: ItemId::all(columns.len()).collect(),
            unchanged: IdSet::default(),
            seen_in: IdVec::filled(matrix.items.len(), None),
            columns,
        }
    }

    pub fn assume(&mut self, subproblem: &Subproblem) -> Result<(), Contradiction> {
        subproblem.forbidden.iter().for_each(|&it| self.remove(it));
        for (id, _) in self.matrix.items.enumerate().filter(|it| it.1.most == 0) {
            self.close(id, None);
        }
        (subproblem.assumed.iter()).try_for_each(|&option| self.take(option))?;
        self.make_forced_moves()
    }

    pub fn is_live(&self, option: OptionId) -> bool {
        self.primaries[option] > 0
    }

    /// How many more options `item` must take.
    pub fn need(&self, item: ItemId) -> u32 {
        self.items[item].map_or(0, |item| item.least)
    }

    /// The live options of `item`, with the colours that they give it.
    pub fn options(&self, item: ItemId) -> impl Iterator<Item = (OptionId, Option<Colour>)> {
        (self.columns[item].iter().copied()).filter(|&(option, _)| self.is_live(option))
    }

    /// The entries of `option` whose items have not been removed, each with what is left of its item.
    pub fn entries(&self, option: OptionId) -> impl Iterator<Item = (Entry, Item)> {
        let entries = self.matrix.option(option).iter();
        entries.filter_map(|&entry| Some((entry, self.items[entry.item]?)))
    }

    /// Changes how often an item is to be covered, or removes it. Its options must keep a primary item.
    pub fn set(&mut self, id: ItemId, item: Option<Item>) {
        let count = |item: Option<Item>| u32::from(item.is_some_and(|item| item.primary));
        let (before, after) = (count(mem::replace(&mut self.items[id], item)), count(item));
        if before != after {
            for (option, _) in Vec::from_iter(self.options(id)) {
                self.primaries[option] = self.primaries[option] + after - before;
            }
        }
    }

    pub fn remove(&mut self, option: OptionId) {
        if mem::take(&mut self.primaries[option]) == 0 {
            return;
        }
        for &Entry { item, .. } in self.matrix.option(option) {
            self.ways[item] -= 1;
            if self.ways[item] <= self.need(item) {
                self.short.push(item);
            }
            if self.unchanged.replace(item, false) {
                self.changed.push(item);
            }
        }
    }

    fn take(&mut self, option: OptionId) -> Result<(), Contradiction> {
        self.is_live(option).then_some(()).ok_or(Contradiction)?;
        self.remove(option);
        self.map.taken.push(option);
        self.map.base_cost += i128::from(*self.map.costs.get(option.index()).unwrap_or(&0));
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
            let (option, own) = self.columns[item][nth];
            if own.is_none() || own != colour {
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
                for (option, _) in Vec::from_iter(self.options(item)) {
                    self.take(option)?;
                }
            }
        }
        Ok(())
    }

    /// The problem that is left, with its map back.
    pub fn remainder(&self) -> Result<Presolved, Stop> {
        let (mut left, mut places, map) = (Presolved::default(), IdVec::default(), &self.map);
        for &item in self.items.iter() {
            places.push(item.map(|_| ItemId::new(left.matrix.items.len())));
            left.matrix.items.extend(item);
        }
        let all = OptionId::all(self.primaries.len());
        let options = Vec::from_iter(all.filter(|&option| self.is_live(option)));
        left.matrix.copy_options(self.matrix, &options, &places)?;
        for option in options {
            left.costs.extend(map.costs.get(option.index()));
            left.originals.push(map.originals[option].iter().copied());
        }
        let has_alike_options = left.originals.values.len() > left.originals.len();
        let classes = left.originals.iter().filter(|_| has_alike_options);
        left.matrix.weights = classes.map(|(_, class)| class.len() as u32).collect();
        let moved = |&(item, slack): &(ItemId, OptionId)| Some((places[item]?, slack));
        left.slacks = map.slacks.iter().filter_map(moved).collect();
        (left.taken, left.base_cost) = (map.taken.clone(), map.base_cost);
        Ok(left)
    }
}
