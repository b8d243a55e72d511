//! What each rule asks of the values.
//!
//! Most of it concerns two cells at a time: a [`Pair`]. Only sums and tables ask more.

use alloc::vec::Vec;

use super::Rule;
use crate::sudoku::ValueSet;

const SIDE_BY_SIDE: &[(usize, isize)] = &[(0, 1), (1, 0)];
const KING: &[(usize, isize)] = &[(0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHT: &[(usize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

/// What a rule asks of two cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    /// The place of the rule among those of the puzzle.
    pub rule: usize,
    /// Numbered in reading order.
    pub cells: [usize; 2],
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Differ,
    /// The second is greater by at least this.
    Rise(u32),
    /// They differ, by at most this.
    Near(u32),
    /// They differ by at least this.
    Far(u32),
    Double,
    Sum(u32),
    NotConsecutive,
    NoDot,
}

impl Relation {
    /// The values that the second cell may hold if the first holds `value`. Some may be too large
    /// for the grid.
    pub fn partners(self, value: u8) -> ValueSet {
        let value = u32::from(value);
        let all = ValueSet::up_to(usize::MAX);
        let below = |end: u32| ValueSet::up_to(end.saturating_sub(1) as usize);
        let only = |value: u32| below(value + 1) - below(value);
        let nearer =
            |gap: u32| below(value.saturating_add(gap)) - below((value + 1).saturating_sub(gap));
        let consecutive = nearer(2) - only(value);
        let double = only(2 * value) | only(if value % 2 == 0 { value / 2 } else { 0 });
        match self {
            Self::Differ => all - only(value),
            Self::Rise(least) => all - below(value + least),
            Self::Near(most) => nearer(most + 1) - only(value),
            Self::Far(least) => all - nearer(least),
            Self::Double => double,
            Self::Sum(sum) => only(sum.saturating_sub(value)),
            Self::NotConsecutive => all - consecutive,
            Self::NoDot => all - consecutive - double,
        }
    }
}

impl Pair {
    /// The values that the other cell may hold if `cell`, one of the two, holds `value`.
    pub fn partners(&self, cell: usize, value: u8) -> ValueSet {
        match self.relation {
            // It is the one relation in which the order matters.
            Relation::Rise(least) if cell == self.cells[1] => {
                ValueSet::up_to(u32::from(value).saturating_sub(least) as usize)
            }
            relation => relation.partners(value),
        }
    }

    /// Whether both cells are filled in, with values that the rule forbids together.
    pub fn is_broken(&self, values: &[u8]) -> bool {
        let [first, second] = self.cells.map(|cell| values[cell]);
        first != 0 && second != 0 && !self.relation.partners(first).contains(second)
    }
}

/// All that `rules` ask of two cells at a time, rule by rule.
pub(crate) fn pairs(rules: &[Rule], side: usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        // A rule for the whole grid is short to write and long to list, so once is enough.
        if !rule.cells().is_empty() || !rules[..index].contains(rule) {
            rule.relate(rules, side, |cells, relation| {
                pairs.push(Pair {
                    rule: index,
                    cells,
                    relation,
                });
            });
        }
    }
    pairs
}

impl Rule {
    /// Calls `add` on each two cells that it relates, as one of `rules`.
    fn relate(&self, rules: &[Self], side: usize, mut add: impl FnMut([usize; 2], Relation)) {
        let cells: Vec<_> = self.numbered(side).collect();
        // Cells that are up to `reach` steps apart along the rule.
        let mut along = |reach: usize, relation: &dyn Fn(u32) -> Relation| {
            for (nth, &first) in cells.iter().enumerate() {
                for (steps, &second) in (1..).zip(&cells[nth + 1..]).take(reach) {
                    add([first, second], relation(steps));
                }
            }
        };
        match *self {
            Self::Cage { .. } => along(side, &|_| Relation::Differ),
            Self::Thermo { .. } => along(side, &Relation::Rise),
            Self::Renban { .. } => along(side, &|_| Relation::Near(cells.len() as u32 - 1)),
            Self::Whisper { difference, .. } => along(1, &|_| Relation::Far(difference)),
            Self::WhiteDot { .. } => along(1, &|_| Relation::Near(1)),
            Self::BlackDot { .. } => along(1, &|_| Relation::Double),
            Self::X { .. } => along(1, &|_| Relation::Sum(10)),
            Self::V { .. } => along(1, &|_| Relation::Sum(5)),
            Self::AntiKnight => apart(side, KNIGHT).for_each(|two| add(two, Relation::Differ)),
            Self::AntiKing => apart(side, KING).for_each(|two| add(two, Relation::Differ)),
            Self::NonConsecutive => {
                apart(side, SIDE_BY_SIDE).for_each(|two| add(two, Relation::NotConsecutive));
            }
            Self::AllDotsGiven => {
                let is_dot =
                    |rule: &&Self| matches!(rule, Self::WhiteDot { .. } | Self::BlackDot { .. });
                let has_dot = |two: &[usize; 2]| {
                    let mut dots = rules.iter().filter(is_dot);
                    dots.any(|dot| dot.numbered(side).all(|cell| two.contains(&cell)))
                };
                let bare = apart(side, SIDE_BY_SIDE).filter(|two| !has_dot(two));
                bare.for_each(|two| add(two, Relation::NoDot));
            }
            Self::Arrow { .. } | Self::Table { .. } => {}
        }
    }

    /// Whether its cells are all filled in, and miss its sum or its table.
    pub(crate) fn is_missed(&self, side: usize, values: &[u8]) -> bool {
        let values: Vec<u8> = self.numbered(side).map(|cell| values[cell]).collect();
        let total = |values: &[u8]| values.iter().map(|&value| u32::from(value)).sum::<u32>();
        match self {
            _ if values.contains(&0) => false,
            Self::Cage { sum: Some(sum), .. } => total(&values) != *sum,
            Self::Arrow { .. } => total(&values[1..]) != u32::from(values[0]),
            Self::Table { allowed, .. } => !allowed.contains(&values),
            _ => false,
        }
    }
}

/// Each two cells that are one of `moves` apart: so many rows down, and so many columns right.
fn apart(side: usize, moves: &[(usize, isize)]) -> impl Iterator<Item = [usize; 2]> {
    (0..side * side).flat_map(move |cell| {
        moves.iter().filter_map(move |&(down, right)| {
            let (row, column) = (cell / side + down, (cell % side).checked_add_signed(right)?);
            (row.max(column) < side).then_some([cell, row * side + column])
        })
    })
}
