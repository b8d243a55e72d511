//! What a partial solution must remember about each item, as a field of a few bits.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::model::{Columns, IdVec, Item, ItemId, Matrix, Palette};

/// The fields of the items that are open at some cut through a problem.
pub(crate) type State = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    /// The item constrains nothing, and has no bits.
    Free,
    /// One bit says whether the item is covered, and two options that both have it clash.
    Exclusive,
    /// How often the item is covered.
    Counter,
    /// Zero if the item is not covered, all ones if it is covered without a colour, and otherwise
    /// the code of its colour.
    ///
    /// Every code has the same number of ones, so of two different codes each has a bit that the
    /// other lacks. One `and` with the complement then finds a clash, in all fields at once.
    Colour,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub kind: FieldKind,
    pub item: Item,
    /// How many options have the item.
    pub uses: u32,
    pub width: u32,
    /// The base-2 logarithm of the number of values that the field can take.
    pub information: f32,
}

impl Field {
    fn new(item: Item, uses: u32, colours: u32) -> Self {
        let never_overflows = item.most >= uses;
        let (kind, values) = match item.least {
            _ if colours > 0 => (FieldKind::Colour, colours.max(2)),
            0 if never_overflows || item.most == 0 => (FieldKind::Free, 1),
            _ if item.most == 1 => (FieldKind::Exclusive, 2),
            least if never_overflows => (FieldKind::Counter, least.min(uses.max(1)) + 1),
            _ => (FieldKind::Counter, item.most + 1),
        };
        let width = match kind {
            FieldKind::Colour => (2..32).find(|&it| codes_of_width(it) >= colours.into()),
            _ => Some(values.next_power_of_two().ilog2()),
        };
        Self {
            kind,
            item,
            uses,
            width: width.unwrap_or(32),
            information: libm::log2f(values as f32),
        }
    }

    /// All its bits, if it starts at bit 0.
    pub fn mask(&self) -> State {
        (1 << self.width) - 1
    }

    /// About how many bits it adds to the logarithm of a table's size, once `used` of its options
    /// are in the table. An item that few of its options have reached is seldom covered, and one
    /// that nearly all have reached is seldom left uncovered.
    pub fn entropy(&self, used: u32) -> f32 {
        let share = used as f32 / self.uses as f32;
        match self.kind {
            _ if used == 0 || used == self.uses => 0.0,
            FieldKind::Colour => self.information,
            FieldKind::Counter => self.information.min(libm::log2f(used as f32 + 1.0)),
            _ => self.information * 2.0 * libm::sqrtf(share * (1.0 - share)),
        }
    }

    /// The logarithm of the factor by which it thins out the pairs of rows of two tables that both have
    /// it, and `used` of its options between them.
    pub fn filter(&self, used: u32) -> f32 {
        match self.kind {
            FieldKind::Colour => self.information,
            // Of the four ways in which the two sides can cover it, two or three are allowed.
            FieldKind::Exclusive if used == self.uses && self.item.least > 0 => 1.0,
            FieldKind::Exclusive => 0.3,
            _ => 0.0,
        }
    }
}

/// How many numbers of `width` bits have ones in half of them.
fn codes_of_width(width: u32) -> u64 {
    let width = u64::from(width);
    (0..width / 2).fold(1, |count, nth| count * (width - nth) / (nth + 1))
}

/// The field of each item.
pub(crate) type Fields = IdVec<ItemId, Field>;

/// The fields of `matrix`, and for each of its entries, the value that it gives the field of its item.
pub(super) fn fields(matrix: &Matrix, columns: &Columns) -> Result<(Fields, Vec<u32>), Stop> {
    let (palette, mut fields, mut values) = (Palette::new(matrix)?, Fields::default(), Vec::new());
    for (id, &item) in matrix.items.enumerate() {
        let colours = palette.colours_of(id).len();
        let field = Field::new(item, columns[id].len() as u32, colours as u32);
        // The values are in the order of the palette's keys: that without a colour, and then the codes.
        values.push(if colours > 0 { field.mask() as u32 } else { 1 });
        let codes = (0..=u32::MAX).filter(|code| code.count_ones() == field.width / 2);
        values.extend(codes.take(colours));
        fields.push(field);
    }
    let by_entry = palette.keys.iter().map(|&key| values[key as usize]);
    Ok((fields, by_entry.collect()))
}
