//! Takes a problem apart into *pieces* that share no item, and so can be solved one by one.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::model::{Footprint, Id, IdVec, ItemId, Matrix, OptionId, Partition, ranked};

/// One piece, as a problem by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub matrix: Matrix,
    /// The id that each of its options has in the whole problem, ascending.
    pub options: Vec<OptionId>,
    /// Whether it gathers all the tiny parts.
    pub is_gathered: bool,
}

/// The connected parts of `matrix`, the smallest first, with all those of up to `tiny` options
/// gathered into the first piece. There is always at least one.
pub(crate) fn pieces(matrix: &Matrix, tiny: u32) -> Result<Vec<Piece>, Stop> {
    Footprint::COPY.check(matrix)?;
    let mut parts = Partition::new(matrix.items.len());
    for (entry, option) in matrix.entries_by_option() {
        parts.join(matrix.option(option)[0].item.index(), entry.item.index());
    }
    // A long option counts as several, so that the states of a tiny piece always fit their word.
    let mut sizes = vec![0; matrix.items.len()];
    for (_, entries) in matrix.options() {
        sizes[parts.leader(entries[0].item.index())] += entries.len().div_ceil(4) as u64;
    }
    let mut numbers = vec![0; sizes.len()];
    let by_size = ranked(sizes.len(), &mut |leader| sizes[leader]);
    let (small, large) = by_size.split_at(by_size.partition_point(|it| it.0 <= tiny.into()));
    // Items that are in no option make no piece of their own, but go with the first.
    let is_gathered = large.is_empty() || small.last().is_some_and(|it| it.0 > 0);
    for (number, &(_, leader)) in (usize::from(is_gathered)..).zip(large) {
        numbers[leader] = number;
    }
    Footprint::COPY.check_with(matrix, 2 * size_of::<Piece>() * large.len())?;
    let mut pieces = vec![Piece::default(); large.len() + usize::from(is_gathered)];
    pieces[0].is_gathered = is_gathered;
    let mut piece_of = |item: ItemId| numbers[parts.leader(item.index())];
    let mut places = IdVec::default();
    for (id, &item) in matrix.items.enumerate() {
        let items = &mut pieces[piece_of(id)].matrix.items;
        places.push(Some(ItemId::new(items.len())));
        items.push(item);
    }
    for (option, entries) in matrix.options() {
        pieces[piece_of(entries[0].item)].options.push(option);
    }
    for piece in &mut pieces {
        piece.matrix.copy_options(matrix, &piece.options, &places)?;
    }
    Ok(pieces)
}
