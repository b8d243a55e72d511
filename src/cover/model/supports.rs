//! Which options of a primary item *support* each colour of a secondary item.
//!
//! Suppose that a primary item takes one option at most, as a row of a nonogram takes one pattern,
//! and that its options colour a secondary item, such as a cell. Then the options that make the cell
//! black, added together, are taken no more often than the cell is black. If the row must take an
//! option and all of them mention the cell, the two are equal: the cell cannot be black once the row
//! has lost its last such pattern. This is the support encoding of Gent ("Arc consistency in SAT",
//! 2002). It says much more than "each option implies its colour".

use alloc::vec::Vec;

use super::{Columns, Entry, IdVec, ItemId, Lists, Matrix, OptionId, Palette};
use crate::Stop;
use crate::memory::check_room;

/// The supports list at most this many options for each entry of the matrix. An option is listed for
/// each pair of a primary and a coloured item in it, which could otherwise be quadratic.
const GROWTH: usize = 4;

/// An entry, and the option that it belongs to.
pub(crate) type Mention = (Entry, OptionId);

/// The [`Palette`] of a matrix, and the supports of its colours.
pub(crate) struct Supports {
    pub palette: Palette,
    /// For each primary item, the mentions of coloured items in its options, ascending.
    mentions: Lists<ItemId, Mention>,
    /// How many options each item has.
    ways: IdVec<ItemId, usize>,
}

/// What the options of one primary item say of one coloured item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support<'a> {
    pub primary: ItemId,
    pub item: ItemId,
    /// Whether every option of `primary` mentions `item`.
    pub is_total: bool,
    /// The options that do, by colour and then ascending. Those that give no colour come first.
    pub mentions: &'a [Mention],
}

impl Supports {
    /// Finds the supports of `matrix`, whose transpose is `columns`, in its primary items that take up to
    /// `most` options. Those that take one go first.
    ///
    /// Each primary item has all of its supports or, if they would pass [`GROWTH`], none. So they
    /// strengthen the rule that an option implies its colours, and do not replace it.
    pub fn new(matrix: &Matrix, columns: &Columns, most: u32) -> Result<Self, Stop> {
        let (palette, mut supporters, mut size) = (Palette::new(matrix)?, Vec::new(), 0);
        let items = (matrix.items.enumerate()).filter(|_| !palette.colours.is_empty());
        let taking = |times| items.clone().filter(move |it| times == it.1.most.min(2));
        for (id, item) in taking(1).chain(taking(2)) {
            let own: usize = columns[id].iter().map(|&it| matrix.span(it).len()).sum();
            if item.primary && item.most <= most && size + own <= GROWTH * matrix.entries.len() {
                supporters.extend(columns[id].iter().map(|&option| (option, id)));
                size += own;
            }
        }
        // Two counting sorts, first by key and then by primary item, leave each list ascending.
        let keyed = matrix.entries_by_option().zip(&palette.keys);
        let coloured = keyed.filter(|((entry, _), _)| !palette.colours_of(entry.item).is_empty());
        check_room((size + coloured.clone().count()) * size_of::<Mention>())?;
        let coloured = coloured.map(|(mention, &key)| (key as usize, mention));
        let by_key = Lists::grouped(palette.key_count(), coloured).values;
        let supporters = Lists::grouped(matrix.option_count(), supporters.iter().copied());
        let pairs = |&mention: &Mention| supporters[mention.1].iter().map(move |&id| (id, mention));
        Ok(Self {
            mentions: Lists::grouped(matrix.items.len(), by_key.iter().flat_map(pairs)),
            ways: columns.iter().map(|(_, options)| options.len()).collect(),
            palette,
        })
    }

    /// The supports, by primary item and then by coloured item.
    pub fn iter(&self) -> impl Iterator<Item = Support<'_>> {
        self.mentions.iter().flat_map(move |(primary, mentions)| {
            let runs = mentions.chunk_by(|a, b| a.0.item == b.0.item);
            runs.map(move |mentions| Support {
                primary,
                item: mentions[0].0.item,
                is_total: mentions.len() == self.ways[primary],
                mentions,
            })
        })
    }
}

impl<'a> Support<'a> {
    /// The options that give the item `colour`, one of [`Palette::colours`]. There may be none.
    pub fn giving(self, colour: Entry) -> &'a [Mention] {
        let rest = &self.mentions[self.mentions.partition_point(|own| own.0 < colour)..];
        &rest[..rest.partition_point(|own| own.0 == colour)]
    }
}
