//! Singles, intersections, subsets and fish, as two statements about the matrix.
//!
//! - An item with one option left must take it.
//! - If *k* items that share no option have all their options within *k* others, they cover those
//!   others too, whose further options can go.
//!
//! | technique | bases | covers |
//! |---|---|---|
//! | pointing, claiming | a value in a house | that value in another house |
//! | naked subset | cells of a house | values in that house |
//! | hidden subset | values in a house | cells of that house |
//! | fish | a value in some rows, or columns | that value in some columns, or rows |
//!
//! A pattern that another step spoils turns into one that is no harder. So the techniques of a
//! level reach the same state in any order, and more givens never make a puzzle harder.

use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use smallvec::{SmallVec, smallvec};

use super::items::{Item, Items, Mark, is_single};
use crate::ones::ones;
use crate::sudoku::logic::find::Flow;
use crate::sudoku::logic::{Level, Technique, Techniques};

/// Some items, and as many that hold all their options. A single has no cover.
pub(super) struct Pattern {
    pub bases: SmallVec<[Item; 4]>,
    pub covers: SmallVec<[Item; 4]>,
}

impl Items {
    /// Uses the techniques up to `most` until `goal` holds, and says what level that took.
    pub fn deduce(&mut self, most: Level, goal: impl Fn(&Self) -> bool) -> Option<Level> {
        let (mut needed, mut removals) = (Level::Easy, Vec::new());
        loop {
            self.place_singles();
            if goal(self) {
                return Some(needed);
            }
            let levels = Level::Medium..=most.min(Level::Hard);
            let mut harder = Techniques::SCALE
                .iter()
                .filter(|each| levels.contains(&each.level()));
            let technique = harder.find(|&technique| {
                let _ = self.search(technique, &mut |pattern| {
                    removals.extend(self.removals(&pattern));
                    Continue(())
                });
                !removals.is_empty()
            })?;
            removals.drain(..).for_each(|mark| self.remove(mark));
            needed = needed.max(technique.level());
        }
    }

    /// Solves as far as the techniques go, and says what level the puzzle needs.
    pub fn grade(&mut self) -> Level {
        self.deduce(Level::Hard, Self::is_full)
            .unwrap_or(Level::Expert)
    }

    /// The options that the covers of `pattern` lose.
    pub(super) fn removals(&self, pattern: &Pattern) -> impl Iterator<Item = Mark> {
        let is_base = |(item, _)| pattern.bases.contains(&item);
        let marks = pattern.covers.iter().flat_map(|&cover| self.marks(cover));
        marks.filter(move |&mark| !self.layout.items(mark).any(is_base))
    }

    /// Visits each pattern of `technique` that places or removes something.
    pub(super) fn search(
        &self,
        technique: Technique,
        visit: &mut dyn FnMut(Pattern) -> Flow,
    ) -> Flow {
        use Technique::*;
        let (layout, side) = (&*self.layout, self.layout.side);
        // Players look at the boxes first.
        let mut houses = (2 * side..layout.shape.houses().len()).chain(0..2 * side);
        let cell = |house, slot: usize| layout.cell_item(layout.shape.house(house)[slot].into());
        let value = |house, value| layout.house_item(house, value);
        let size = technique.size() as u32;
        match technique {
            FullHouse | HiddenSingle => houses.try_for_each(|house| {
                let lacking = (0..side)
                    .map(|nth| value(house, nth))
                    .filter(|&item| self.slots(item) != 0);
                match technique == HiddenSingle || lacking.clone().count() == 1 {
                    true => self.singles(lacking, visit),
                    false => Continue(()),
                }
            }),
            NakedSingle => self.singles((0..side * side).map(|at| layout.cell_item(at)), visit),
            Pointing | Claiming => self.intersections(technique == Claiming, visit),
            NakedPair | NakedTriple | NakedQuad => houses.try_for_each(|house| {
                self.subsets(size, |nth| cell(house, nth), |nth| value(house, nth), visit)
            }),
            HiddenPair | HiddenTriple | HiddenQuad => houses.try_for_each(|house| {
                self.subsets(size, |nth| value(house, nth), |nth| cell(house, nth), visit)
            }),
            XWing | Swordfish | Jellyfish => (0..side).try_for_each(|fish| {
                let (row, column) = (|nth| value(nth, fish), |nth| value(side + nth, fish));
                self.subsets(size, row, column, visit)?;
                self.subsets(size, column, row, visit)
            }),
            _ => Continue(()),
        }
    }

    fn singles(
        &self,
        items: impl Iterator<Item = Item>,
        visit: &mut dyn FnMut(Pattern) -> Flow,
    ) -> Flow {
        let mut singles = items.filter(|&item| is_single(self.slots(item)));
        singles.try_for_each(|item| {
            visit(Pattern {
                bases: smallvec![item],
                covers: smallvec![],
            })
        })
    }

    /// The intersections whose base is a line or diagonal, or else a region or window.
    fn intersections(&self, from_lines: bool, visit: &mut dyn FnMut(Pattern) -> Flow) -> Flow {
        let layout = &*self.layout;
        for crossing in &layout.crossings {
            if layout.shape.is_line(crossing.base) != from_lines {
                continue;
            }
            for value in 0..layout.side {
                let [base, cover] =
                    [crossing.base, crossing.cover].map(|house| layout.house_item(house, value));
                let (slots, [here, there]) = (self.slots(base), crossing.shared);
                if (slots != 0) & (slots & !here == 0) & (self.slots(cover) & !there != 0)
                    && !is_single(slots)
                {
                    visit(Pattern {
                        bases: smallvec![base],
                        covers: smallvec![cover],
                    })?;
                }
            }
        }
        Continue(())
    }

    /// The patterns of `size` in a square table, where slot *n* of every base lies in cover *n*.
    fn subsets(
        &self,
        size: u32,
        base: impl Fn(usize) -> Item,
        cover: impl Fn(usize) -> Item,
        visit: &mut dyn FnMut(Pattern) -> Flow,
    ) -> Flow {
        let (mut sets, mut small) = ([0; 32], 0);
        for (nth, set) in sets[..self.layout.side].iter_mut().enumerate() {
            *set = self.slots(base(nth));
            small |= u32::from((2..=size).contains(&set.count_ones())) << nth;
        }
        Table { sets, size }.extend(small, 0, 0, size, &mut |bases, covers| {
            if ones(covers).all(|nth| self.slots(cover(nth)) & !bases == 0) {
                return Continue(());
            }
            let (bases, covers) = (ones(bases).map(&base), ones(covers).map(&cover));
            visit(Pattern {
                bases: bases.collect(),
                covers: covers.collect(),
            })
        })
    }
}

/// A search for `size` of `sets` whose union has as many members.
struct Table {
    sets: [u32; 32],
    size: u32,
}

impl Table {
    /// Visits each way to add `more` of the sets `among` to those `chosen`, with its union.
    fn extend(
        &self,
        mut among: u32,
        chosen: u32,
        union: u32,
        more: u32,
        visit: &mut dyn FnMut(u32, u32) -> Flow,
    ) -> Flow {
        if more == 0 {
            return visit(chosen, union);
        }
        for nth in ones(among).take((among.count_ones() + 1).saturating_sub(more) as usize) {
            among ^= 1 << nth;
            let union = union | self.sets[nth];
            if union.count_ones() <= self.size {
                self.extend(among, chosen | 1 << nth, union, more - 1, visit)?;
            }
        }
        Continue(())
    }
}
