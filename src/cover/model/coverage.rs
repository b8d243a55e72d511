//! Checks a set of options against the definition of a solution, without an engine.

use alloc::vec::Vec;

use super::{Colour, Entry, Id, IdSet, IdVec, ItemId, Matrix, OptionId, Subproblem, refill};
use crate::Stop;

/// How often some options cover each item, and in what colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage(IdVec<ItemId, (u32, Option<Colour>)>);

impl Coverage {
    /// Starts over with `options`. False if they clash.
    pub fn start(&mut self, matrix: &Matrix, options: &[OptionId]) -> bool {
        refill(&mut self.0, matrix.items.len(), (0, None));
        options.iter().all(|&option| self.add(matrix, option))
    }

    /// Starts over with what the subproblem `root` assumes, and gives the other options that it allows and
    /// that fit, ascending. `None` if it contradicts itself.
    pub fn free_options(&mut self, matrix: &Matrix, root: &Subproblem) -> Option<Vec<OptionId>> {
        let assumed = &root.assumed;
        let mut fixed: IdSet<_> = root.forbidden.iter().copied().collect();
        if !(assumed.iter().all(|&option| fixed.insert(option)) && self.start(matrix, assumed)) {
            return None;
        }
        let is_free = |&option: &OptionId| !fixed.contains(option) && self.fits(matrix, option);
        let all = OptionId::all(matrix.option_count());
        Some(all.filter(is_free).collect())
    }

    /// The problem that is left for `options`, which all fit. It has only the items that they cover,
    /// and comes with the id that each of those has in `whole`.
    pub fn remainder(
        &self,
        whole: &Matrix,
        options: &[OptionId],
    ) -> Result<(Matrix, IdVec<ItemId, ItemId>), Stop> {
        let (mut matrix, mut origins) = (Matrix::default(), IdVec::default());
        let mut places: IdVec<ItemId, _> = IdVec::filled(whole.items.len(), None);
        for &Entry { item, .. } in options.iter().flat_map(|&it| whole.option(it)) {
            // An item that is full, and yet has room for the option, has been given its colour.
            if let (None, Some(left)) = (places[item], whole.items[item].after(self.times(item))) {
                places[item] = Some(ItemId::new(origins.len()));
                matrix.items.push(left);
                origins.push(item);
            }
        }
        matrix.copy_options(whole, options, &places)?;
        Ok((matrix, origins))
    }

    /// How often `item` is covered.
    pub fn times(&self, item: ItemId) -> u32 {
        self.0[item].0
    }

    /// Whether there is room for `option`.
    pub fn fits(&self, matrix: &Matrix, option: OptionId) -> bool {
        matrix.option(option).iter().all(|entry| {
            let (times, colour) = self.0[entry.item];
            times < matrix.items[entry.item].most || colour.is_some() && colour == entry.colour
        })
    }

    /// Adds `option` if it fits, and says whether it did.
    pub fn add(&mut self, matrix: &Matrix, option: OptionId) -> bool {
        let fits = self.fits(matrix, option);
        for entry in matrix.option(option).iter().filter(|_| fits) {
            self.0[entry.item] = (self.0[entry.item].0 + 1, entry.colour);
        }
        fits
    }

    /// Starts over with `options`, and says whether they are a solution.
    pub fn accepts(&mut self, matrix: &Matrix, options: &[OptionId]) -> bool {
        self.start(matrix, options) && self.is_solution(matrix)
    }

    pub fn is_solution(&self, matrix: &Matrix) -> bool {
        let mut items = matrix.items.iter().zip(self.0.iter());
        items.all(|(item, &(times, _))| times >= item.least)
    }
}
