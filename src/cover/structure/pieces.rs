//! Takes a problem apart into *pieces* that share no item, and so can be solved one by one.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Stop;
use crate::cover::model::{Entry, Footprint, Id, IdVec, ItemId, Matrix, OptionId, reserve};

/// One piece, as a problem by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub matrix: Matrix,
    /// The id that each of its options has in the whole problem, ascending.
    pub options: Vec<OptionId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pieces {
    /// The piece of each item and of each option, with the item or option, in that order.
    items: Vec<(u32, ItemId)>,
    options: Vec<(u32, OptionId)>,
    /// The id that each item has within its piece.
    places: IdVec<ItemId, ItemId>,
    count: usize,
    pub has_gathered: bool,
}

impl Pieces {
    /// The connected part of `matrix` that is largest, if it is not the only one.
    pub fn largest_part(matrix: &Matrix) -> Result<Option<Piece>, Stop> {
        let parts = Self::of(matrix, 0)?;
        (parts.count > 1)
            .then(|| parts.piece(matrix, parts.count - 1))
            .transpose()
    }

    /// The connected parts of `matrix`, the smallest first, with all those of up to `tiny` options
    /// gathered into the first piece. There is always at least one.
    pub fn of(matrix: &Matrix, tiny: u32) -> Result<Self, Stop> {
        Footprint::COPY.check(matrix)?;
        let roots = roots(matrix);
        let root_of = |option| roots[matrix.option(option)[0].item];
        let all = OptionId::all(matrix.option_count());
        let mut sizes: IdVec<ItemId, u32> = roots.iter().map(|_| 0).collect();
        // A long option counts as several, so that the states of a tiny piece always fit their word.
        all.clone().for_each(|option| {
            sizes[root_of(option)] += matrix.option(option).len().div_ceil(4) as u32
        });
        let large = sizes.enumerate().filter(|&(_, &size)| size > tiny);
        let mut large: Vec<_> = large.map(|(root, &size)| (size, root)).collect();
        large.sort_unstable();
        // Items that are in no option make no piece of their own, but go with the first.
        let has_gathered = large.is_empty() || sizes.iter().any(|size| (1..=tiny).contains(size));
        let mut numbers: IdVec<ItemId, u32> = roots.iter().map(|_| 0).collect();
        for (number, &(_, root)) in (u32::from(has_gathered)..).zip(&large) {
            numbers[root] = number;
        }
        let mut items: Vec<_> = roots
            .enumerate()
            .map(|(item, &root)| (numbers[root], item))
            .collect();
        let mut options: Vec<_> = all
            .map(|option| (numbers[root_of(option)], option))
            .collect();
        items.sort_unstable();
        options.sort_unstable();
        let mut places = roots;
        for piece in items.chunk_by(|a, b| a.0 == b.0) {
            for (place, &(_, item)) in ItemId::all(piece.len()).zip(piece) {
                places[item] = place;
            }
        }
        let count = large.len() + usize::from(has_gathered);
        Ok(Self {
            items,
            options,
            places,
            count,
            has_gathered,
        })
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// The `nth` piece of `whole`, which is the matrix that was taken apart.
    pub fn piece(&self, whole: &Matrix, nth: usize) -> Result<Piece, Stop> {
        let options: Vec<_> = self.options[span(&self.options, nth)]
            .iter()
            .map(|own| own.1)
            .collect();
        let items = self.items[span(&self.items, nth)].iter().map(|own| own.1);
        let mut matrix = Matrix::default();
        matrix.items.extend(items.map(|item| whole.items[item]));
        let entries = options.iter().map(|&option| whole.option(option).len());
        reserve(&mut matrix.entries, entries.sum())?;
        for &option in &options {
            matrix
                .entries
                .extend(whole.option(option).iter().map(|entry| Entry {
                    item: self.places[entry.item],
                    ..*entry
                }));
            matrix.weights.extend(whole.weights.get(option.index()));
            matrix.end_option();
        }
        Ok(Piece { matrix, options })
    }
}

/// Where the members of the `nth` piece are.
fn span<T>(members: &[(u32, T)], nth: usize) -> Range<usize> {
    let start = |nth| members.partition_point(|member| (member.0 as usize) < nth);
    start(nth)..start(nth + 1)
}

/// For each item, the first item of its connected part, by union-find.
fn roots(matrix: &Matrix) -> IdVec<ItemId, ItemId> {
    // A forest, in which a parent comes before its children.
    let mut parents: IdVec<ItemId, _> = ItemId::all(matrix.items.len()).collect();
    for (_, entries) in matrix.options() {
        for entry in &entries[1..] {
            let [a, b] = [entries[0].item, entry.item].map(|mut item| {
                // Halving the path on the way keeps the trees shallow.
                while parents[item] != item {
                    parents[item] = parents[parents[item]];
                    item = parents[item];
                }
                item
            });
            parents[a.max(b)] = a.min(b);
        }
    }
    for item in ItemId::all(parents.len()) {
        parents[item] = parents[parents[item]];
    }
    parents
}
