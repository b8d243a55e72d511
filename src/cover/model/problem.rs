//! A finished problem, and its solutions in the user's own terms.

use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;
use core::ops::{Index, RangeInclusive};

use super::{Id, Matrix, OptionId};

/// An exact-cover problem over items `I`, options `O` and colours `C`.
///
/// A [`Builder`](crate::cover::Builder) makes it, and it never changes, so any number of
/// [`Search`](crate::cover::Search)es on any threads can share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem<I, O, C = Infallible> {
    pub(crate) matrix: Matrix,
    pub(crate) items: Vec<I>,
    pub(crate) options: Vec<O>,
    /// The cost of each option, up to the last that has one.
    pub(crate) costs: Vec<i64>,
    pub(crate) colours: Vec<C>,
}

impl<I, O, C> Problem<I, O, C> {
    pub(crate) fn empty() -> Self {
        Self {
            matrix: Matrix::default(),
            items: Vec::new(),
            options: Vec::new(),
            costs: Vec::new(),
            colours: Vec::new(),
        }
    }

    /// For tests and the fuzzer: advises domain consistency, as the maker of a matrix within this crate can.
    #[doc(hidden)]
    #[must_use]
    pub fn advised(mut self) -> Self {
        self.matrix.leading = Some(super::ItemId::all(self.items.len()).step_by(3).collect());
        self
    }

    /// Every item, primary or secondary, in the order in which they were added.
    #[must_use]
    pub fn items(&self) -> &[I] {
        &self.items
    }

    /// The primary items, each with how often it is to be covered.
    pub fn primary_items(&self) -> impl Iterator<Item = (&I, RangeInclusive<u32>)> {
        let items = self.items.iter().zip(self.matrix.items.iter());
        items.filter_map(|(name, item)| item.primary.then_some((name, item.least..=item.most)))
    }

    /// The secondary items.
    pub fn secondary_items(&self) -> impl Iterator<Item = &I> {
        let items = self.items.iter().zip(self.matrix.items.iter());
        items.filter_map(|(name, item)| (!item.primary).then_some(name))
    }

    /// Every option, in the order in which they were added.
    pub fn options(&self) -> impl ExactSizeIterator<Item = (OptionId, &O)> {
        OptionId::all(self.options.len()).zip(&self.options)
    }

    /// What `option` [costs](crate::cover::Builder::set_cost): 0 unless it was given a cost.
    #[must_use]
    pub fn cost(&self, option: OptionId) -> i64 {
        self.costs.get(option.index()).copied().unwrap_or(0)
    }

    /// The items of `option`, each with the colour that it gets there.
    ///
    /// The option of another problem may have none.
    pub fn items_of(&self, option: OptionId) -> impl Iterator<Item = (&I, Option<&C>)> {
        let known = (option.index() < self.options.len()).then(|| self.matrix.option(option));
        known.into_iter().flatten().map(|entry| {
            let colour = entry.colour.map(|colour| &self.colours[colour.index()]);
            (&self.items[entry.item.index()], colour)
        })
    }
}

impl<I, O, C> Index<OptionId> for Problem<I, O, C> {
    type Output = O;

    /// Panics, as a slice does, if the option belongs to another and larger problem.
    fn index(&self, option: OptionId) -> &O {
        &self.options[option.index()]
    }
}

/// A set of options that solves a problem, lent by a [`Search`](crate::cover::Search).
pub struct Solution<'s, 'p, O> {
    pub(crate) chosen: &'s [OptionId],
    pub(crate) options: &'p [O],
    pub(crate) costs: &'p [i64],
}

impl<'s, 'p, O> Solution<'s, 'p, O> {
    /// The options, in the order in which they were added to the problem.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &'p O> + use<'s, 'p, O> {
        let options = self.options;
        self.ids().map(move |option| &options[option.index()])
    }

    /// The ids of the options, ascending.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = OptionId> + use<'s, O> {
        self.chosen.iter().copied()
    }

    /// What the options cost together. The sum cannot overflow.
    #[must_use]
    pub fn cost(&self) -> i128 {
        let costs = self.ids().filter_map(|id| self.costs.get(id.index()));
        costs.map(|&cost| i128::from(cost)).sum()
    }
}

impl<O> Clone for Solution<'_, '_, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O> Copy for Solution<'_, '_, O> {}

impl<O: fmt::Debug> fmt::Debug for Solution<'_, '_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.options()).finish()
    }
}
