//! Takes a problem apart into *pieces* that share no item, and so can be solved one by one.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::model::{
    Footprint, Id, IdVec, ItemId, Lists, Matrix, OptionId, Partition, ranked,
};

/// One piece, as a problem by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub matrix: Matrix,
    /// The id that each of its options has in the whole problem, ascending.
    pub options: Vec<OptionId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pieces {
    items: Lists<usize, ItemId>,
    options: Lists<usize, OptionId>,
    /// The id that each item has within its piece.
    places: IdVec<ItemId, Option<ItemId>>,
    pub has_gathered: bool,
}

impl Pieces {
    /// The connected part of `matrix` that is largest, if it is not the only one.
    pub fn largest_part(matrix: &Matrix) -> Result<Option<Piece>, Stop> {
        let parts = Self::of(matrix, 0)?;
        let last = (parts.len() > 1).then(|| parts.piece(matrix, parts.len() - 1));
        last.transpose()
    }

    /// The connected parts of `matrix`, the smallest first, with all those of up to `tiny` options
    /// gathered into the first piece. There is always at least one.
    pub fn of(matrix: &Matrix, tiny: u32) -> Result<Self, Stop> {
        Footprint::COPY.check(matrix)?;
        let mut parts = Partition::new(matrix.items.len());
        let first_item = |option| matrix.option(option)[0].item.index();
        for (option, entries) in matrix.options() {
            (entries[1..].iter()).for_each(|it| parts.join(first_item(option), it.item.index()));
        }
        let leaders = Vec::from_iter((0..matrix.items.len()).map(|item| parts.leader(item)));
        // A long option counts as several, so that the states of a tiny piece always fit their word.
        let mut sizes = alloc::vec![0; leaders.len()];
        for (option, entries) in matrix.options() {
            sizes[leaders[first_item(option)]] += entries.len().div_ceil(4) as u64;
        }
        let (mut numbers, by_size) = (alloc::vec![0; leaders.len()], ranked(sizes));
        let (small, large) = by_size.split_at(by_size.partition_point(|it| it.0 <= tiny.into()));
        // Items that are in no option make no piece of their own, but go with the first.
        let has_gathered = large.is_empty() || small.last().is_some_and(|it| it.0 > 0);
        for (number, &(_, leader)) in (usize::from(has_gathered)..).zip(large) {
            numbers[leader as usize] = number;
        }
        let (count, piece_of) = (large.len() + usize::from(has_gathered), |it| {
            numbers[leaders[it]]
        });
        let items = ItemId::all(leaders.len()).map(|item| (piece_of(item.index()), item));
        let options = OptionId::all(matrix.option_count()).map(|it| (piece_of(first_item(it)), it));
        let mut pieces = Self {
            items: Lists::grouped(count, items),
            options: Lists::grouped(count, options),
            places: leaders.iter().map(|_| None).collect(),
            has_gathered,
        };
        for (place, &item) in pieces.items.iter().flat_map(|it| it.1.iter().enumerate()) {
            pieces.places[item] = Some(ItemId::new(place));
        }
        Ok(pieces)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The `nth` piece of `whole`, which is the matrix that was taken apart.
    pub fn piece(&self, whole: &Matrix, nth: usize) -> Result<Piece, Stop> {
        let (mut matrix, options) = (Matrix::default(), self.options[nth].to_vec());
        matrix.items = self.items[nth].iter().map(|&it| whole.items[it]).collect();
        matrix.copy_options(whole, &options, &self.places)?;
        Ok(Piece { matrix, options })
    }
}
