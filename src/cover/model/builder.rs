//! Makes a problem from the user's own values, and checks it on the way.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::convert::Infallible;
use core::hash::Hash;
use core::mem;
use core::ops::{Bound, RangeBounds};

use hashbrown::DefaultHashBuilder;
use indexmap::{IndexMap, IndexSet};

use super::{Colour, Entry, Id, Item, ItemId, MAX_SIZE, Matrix, OptionId, Problem};

/// A builder starts with room for this many items. Growing would take most of the time of a tiny problem.
const FEW: usize = 20;

/// A mistake in a problem. The [`Builder`] is as it was before the call that made it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError<I> {
    /// The item was added before.
    #[error("item {0:?} is declared twice")]
    DuplicateItem(I),
    /// No number of times lies in the item's range.
    #[error("item {0:?} has an empty range of multiplicities")]
    EmptyRange(I),
    /// An option names an item that has not been added.
    #[error("item {0:?} is not declared")]
    UnknownItem(I),
    /// An option names the item twice.
    #[error("item {0:?} is twice in one option")]
    RepeatedItem(I),
    /// An option gives a colour to a primary item.
    #[error("item {0:?} is primary, so it cannot have a colour")]
    ColouredPrimary(I),
    /// An option has no primary item, so no search would ever come to choose it.
    #[error("the option has no primary item")]
    NoPrimaryItem,
    /// There are more than 2<sup>27</sup> items, or the options name more than that in all.
    #[error("the problem is too large: {MAX_SIZE} items, and as many in all options, is the most")]
    TooLarge,
    /// The system refused the memory for another option.
    #[error("there is not enough memory for the problem")]
    Memory,
}

/// An [`OptionId`] from another problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the problem has no option of index {}", .0.index())]
#[non_exhaustive]
pub struct UnknownOption(pub OptionId);

/// Collects the items `I`, options `O` and colours `C` of a [`Problem`].
///
/// An item must be added before the options that name it.
///
/// ```
/// use quadrille::cover::Builder;
///
/// let mut rota = Builder::new();
/// rota.primary("Monday")?;
/// rota.primary_times("Tuesday", 1..=2)?;
/// rota.secondary("the van")?;
/// rota.option("Ann", ["Monday", "Tuesday"])?;
/// rota.option("Bo", ["Monday", "the van"])?;
/// rota.option("Cy", ["Tuesday", "the van"])?;
/// assert_eq!(rota.build().count(), 2); // Ann, with or without Cy
/// # Ok::<(), quadrille::cover::BuildError<&str>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<I, O, C = Infallible> {
    matrix: Matrix,
    /// Each item with the last attempt to add an option that named it, which shows up an item named twice.
    pub(crate) items: IndexMap<I, u64, DefaultHashBuilder>,
    options: Vec<O>,
    costs: Vec<i64>,
    pub(crate) colours: IndexSet<C, DefaultHashBuilder>,
    attempts: u64,
}

impl<I: Eq + Hash, O> Builder<I, O> {
    /// An empty problem that has no use for colours.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<I, O, C> Default for Builder<I, O, C> {
    fn default() -> Self {
        let mut matrix = Matrix::default();
        *matrix.items = Vec::with_capacity(FEW);
        matrix.ends = Vec::with_capacity(2 * FEW);
        matrix.entries = Vec::with_capacity(6 * FEW);
        Self {
            matrix,
            items: IndexMap::with_capacity_and_hasher(FEW, DefaultHashBuilder::default()),
            options: Vec::with_capacity(2 * FEW),
            costs: Vec::new(),
            colours: IndexSet::default(),
            attempts: 0,
        }
    }
}

impl<I: Eq + Hash, O, C: Eq + Hash> Builder<I, O, C> {
    /// An empty problem whose options may [colour](Self::coloured_option) secondary items.
    #[must_use]
    pub fn with_colours() -> Self {
        Self::default()
    }

    /// Adds an item that a solution covers exactly once.
    ///
    /// # Errors
    ///
    /// If the item is there already.
    pub fn primary(&mut self, item: I) -> Result<(), BuildError<I>> {
        self.item(item, Item::ONCE)
    }

    /// Adds an item that a solution covers some number of `times`, such as `2..=3` or `1..`.
    ///
    /// # Errors
    ///
    /// If the item is there already, or the range is empty.
    pub fn primary_times(
        &mut self,
        item: I,
        times: impl RangeBounds<u32>,
    ) -> Result<(), BuildError<I>> {
        let least = match times.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(&below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match times.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(&above) => above.checked_sub(1),
            Bound::Unbounded => Some(u32::MAX),
        };
        match least.zip(most) {
            Some((least, most)) if least <= most => self.item(item, Item::primary(least, most)),
            _ => Err(BuildError::EmptyRange(item)),
        }
    }

    /// Adds an item that a solution covers at most once, or in one colour any number of times.
    ///
    /// # Errors
    ///
    /// If the item is there already.
    pub fn secondary(&mut self, item: I) -> Result<(), BuildError<I>> {
        self.item(item, Item::SECONDARY)
    }

    fn item(&mut self, name: I, item: Item) -> Result<(), BuildError<I>> {
        if self.items.contains_key(&name) {
            return Err(BuildError::DuplicateItem(name));
        } else if self.items.len() == MAX_SIZE {
            return Err(BuildError::TooLarge);
        }
        self.items.insert(name, 0);
        self.matrix.items.push(item);
        Ok(())
    }

    /// Adds an option that covers `items`. Options that are alike still count separately.
    ///
    /// # Errors
    ///
    /// If an item is unknown or repeated, or none is primary.
    pub fn option(
        &mut self,
        option: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionId, BuildError<I>> {
        self.coloured_option(option, items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option that covers `items`, giving some of the secondary ones a colour.
    ///
    /// Options may share a secondary item if they all give it the same colour.
    ///
    /// ```
    /// use quadrille::cover::Builder;
    ///
    /// let mut words = Builder::with_colours();
    /// words.primary("across")?;
    /// words.primary("down")?;
    /// words.secondary("corner")?;
    /// for (way, word) in [("across", "cat"), ("across", "dog"), ("down", "cow")] {
    ///     words.coloured_option(word, [(way, None), ("corner", word.chars().next())])?;
    /// }
    /// assert_eq!(words.build().first_solution(), Some(vec![&"cat", &"cow"]));
    /// # Ok::<(), quadrille::cover::BuildError<&str>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an item is unknown or repeated, a primary one has a colour, or none is primary.
    pub fn coloured_option(
        &mut self,
        option: O,
        items: impl IntoIterator<Item = (I, Option<C>)>,
    ) -> Result<OptionId, BuildError<I>> {
        self.borrowed_option::<I, C>(option, items)
    }

    /// [`coloured_option`](Self::coloured_option) with names that can be looked up as `J` and `D`,
    /// so that a reader need not make a `String` of every word.
    pub(crate) fn borrowed_option<J: Eq + Hash + ?Sized, D: Eq + Hash + ?Sized>(
        &mut self,
        option: O,
        items: impl IntoIterator<Item = (impl Borrow<J> + Into<I>, Option<impl Borrow<D> + Into<C>>)>,
    ) -> Result<OptionId, BuildError<I>>
    where
        I: Borrow<J>,
        C: Borrow<D>,
    {
        self.attempts += 1;
        self.matrix.drop_unfinished_option();
        let (entries, kinds) = (&mut self.matrix.entries, &self.matrix.items);
        let (mut has_primary, mut new_colours) = (false, Vec::new());
        for (name, colour) in items {
            let Some((index, _, named_in)) = self.items.get_full_mut(name.borrow()) else {
                return Err(BuildError::UnknownItem(name.into()));
            };
            let mut entry = Entry::plain(ItemId::new(index));
            if mem::replace(named_in, self.attempts) == self.attempts {
                return Err(BuildError::RepeatedItem(name.into()));
            }
            has_primary |= kinds[entry.item].primary;
            if let Some(colour) = colour {
                if kinds[entry.item].primary {
                    return Err(BuildError::ColouredPrimary(name.into()));
                }
                entry.colour = self.colours.get_index_of(colour.borrow()).map(Colour::new);
                // A new colour waits until the option is known to be sound.
                new_colours.extend(entry.colour.is_none().then_some((entries.len(), colour)));
            }
            entries.try_reserve(1).map_err(|_| BuildError::Memory)?;
            entries.push(entry);
        }
        if !has_primary {
            return Err(BuildError::NoPrimaryItem);
        } else if entries.len() > MAX_SIZE {
            return Err(BuildError::TooLarge);
        }
        self.options.try_reserve(1).or(Err(BuildError::Memory))?;
        for (at, colour) in new_colours {
            entries[at].colour = Some(Colour::new(self.colours.insert_full(colour.into()).0));
        }
        self.options.push(option);
        Ok(self.matrix.end_option())
    }

    /// Gives `option` a cost, for [`Search::cheapest`](crate::cover::Search::cheapest). Until then it
    /// costs nothing.
    ///
    /// # Errors
    ///
    /// If there is no such option.
    pub fn set_cost(&mut self, option: OptionId, cost: i64) -> Result<(), UnknownOption> {
        if option.index() >= self.options.len() {
            return Err(UnknownOption(option));
        }
        self.costs.resize(self.options.len(), 0);
        self.costs[option.index()] = cost;
        Ok(())
    }

    /// The finished problem.
    #[must_use]
    pub fn build(mut self) -> Problem<I, O, C> {
        self.matrix.drop_unfinished_option();
        self.matrix.entries.shrink_to(6 * FEW);
        while self.costs.pop_if(|cost| *cost == 0).is_some() {}
        Problem {
            matrix: self.matrix,
            items: self.items.into_keys().collect(),
            options: self.options,
            costs: self.costs,
            colours: self.colours.into_iter().collect(),
        }
    }
}
