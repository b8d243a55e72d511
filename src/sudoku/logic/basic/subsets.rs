//! Naked subsets, hidden subsets and fish, which are one search in three kinds of table.

use core::array::from_fn;

use super::choice::Choice;
use super::items::{Items, Log, Mark, select};
use crate::ones::ones;
use crate::sudoku::logic::steps::Found;
use crate::sudoku::logic::steps::Technique::{self, *};

/// A square of options, in which each row is a possible base and each column a possible cover.
#[derive(Clone, Copy)]
enum Table {
    /// The cells of this house against its values.
    Naked(usize),
    /// The values of this house against its cells.
    Hidden(usize),
    /// The lines from this house on against those that cross them, for this value.
    Fish(usize, usize),
}

impl Items {
    /// Finds the subsets or the fish of `technique`. `N` is at least the side, and is a constant so
    /// that the loops for a 9x9 grid are unrolled.
    pub(super) fn subsets<const N: usize>(
        &self,
        technique: Technique,
        log: &Log,
        found: &mut Found,
    ) {
        let (side, size, count) = (self.shape.side(), technique.size(), Choice::<N>::count);
        // The rest of a table is a pattern too, of the opposite kind and with the same removals. If it
        // is so small that it would have been found, the table need not be searched.
        let opposites = match technique {
            NakedPair | NakedTriple | NakedQuad => [HiddenSingle, HiddenPair, HiddenTriple],
            XWing | Swordfish | Jellyfish => [HiddenSingle, XWing, Swordfish],
            _ => [NakedSingle, NakedPair, NakedTriple],
        };
        let is_exhausted = |&&other: &&Technique| match other {
            HiddenSingle => self.houses.iter().all(|needs| needs.lone == 0),
            NakedSingle => self.lone_cells.iter().all(|&cells| cells == 0),
            _ => log[other as usize] == self.clock(),
        };
        let fewest_rows = size + 1 + opposites.iter().take_while(is_exhausted).count();
        let since = log[technique as usize];
        // A row of the pattern has from two to `size` options. This has a bit for each such number.
        let small_sizes = (2_u32 << size) - 0b100;
        let search = |table, found: &mut Found| {
            let sets: &[u32; N] = &self.rows(table);
            let small = select(sets, |set| small_sizes >> count(set) & 1 != 0);
            Choice { sets, size }.each(small, size, (0, 0), &mut |(bases, covers)| {
                let losers = select(sets, |set| set & covers != 0) & !bases;
                if losers != 0 {
                    self.subset(technique, table, [bases, covers, losers], found);
                }
            });
        };
        if matches!(technique, XWing | Swordfish | Jellyfish) {
            let missing = self.houses[..side].iter().map(|row| row.missing);
            let rows = |value: usize| missing.clone().filter(move |it| it >> value & 1 != 0);
            let values = ones(self.changed_values(since));
            let values = values.filter(|&value| rows(value).count() >= fewest_rows);
            let tables = |first| values.clone().map(move |value| Table::Fish(first, value));
            return found.each(tables(0).chain(tables(side)), search);
        }
        let houses = self.in_order(|it| (it.changed > since) & (count(it.missing) >= fewest_rows));
        match technique {
            NakedPair | NakedTriple | NakedQuad => found.each(houses.map(Table::Naked), search),
            _ => found.each(houses.map(Table::Hidden), search),
        }
    }

    /// The options that are left in each row of `table`.
    fn rows<const N: usize>(&self, table: Table) -> [u32; N] {
        match table {
            Table::Naked(house) => {
                let (cells, candidates) = (self.shape.house(house), self.candidates());
                from_fn(|nth| cells.get(nth).map_or(0, |&at| candidates[usize::from(at)]))
            }
            Table::Hidden(house) => from_fn(|value| self.houses[house].places[value]),
            Table::Fish(first, value) => {
                let lines = &self.houses[first..first + self.shape.side()];
                from_fn(|nth| lines.get(nth).map_or(0, |line| line.places[value]))
            }
        }
    }

    /// Makes the steps of some bases and their covers, which have more options in the rows that lose.
    fn subset(&self, technique: Technique, table: Table, parts: [u32; 3], found: &mut Found) {
        let ([bases, covers, losers], side) = (parts, self.shape.side());
        let mark = |row: usize, column: usize| {
            let (house, slot, value) = match table {
                Table::Naked(house) => (house, row, column),
                Table::Hidden(house) => (house, column, row),
                Table::Fish(first, value) => (first + row, column, value),
            };
            let cell = self.shape.house(house)[slot].into();
            Some(Mark { cell, value }).filter(|&mark| self.has(mark))
        };
        let marks = |row, columns: u32| ones(columns).filter_map(move |column| mark(row, column));
        let covered = |rows: u32| ones(rows).flat_map(|row| marks(row, covers));
        // The houses that the step names: `own` counts from `first`, and `crossing` from the first line
        // of the other direction.
        let (first, own, crossing) = match table {
            Table::Naked(house) | Table::Hidden(house) => (house, 1, 0),
            Table::Fish(first, _) => (first, bases, covers),
        };
        let houses = ones(own).map(|nth| first + nth);
        let houses = houses.chain(ones(crossing).map(|nth| side - first + nth));
        let step = || self.step(technique, covered(bases), houses.clone());
        if !matches!(technique, DirectHiddenPair | DirectHiddenTriple) {
            return found.add(step().removing(covered(losers).map(self.placement())));
        }
        for mut left in ones(losers).map(|row| marks(row, ((1 << side) - 1) ^ covers)) {
            if let (Some(last), None) = (left.next(), left.next()) {
                found.add(step().placing(self.placement()(last)));
            }
        }
    }
}
