//! The board as exact cover: groups of candidates, of which exactly one holds.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::set::{Id, Set};
use crate::ones::ones;
use crate::sudoku::logic::classic::Marks;
use crate::sudoku::logic::geometry::{Unit, count};
use crate::sudoku::logic::steps::Candidate;

const GROUPS: usize = 81 + 27 * 9;

/// The candidates of a cell, or the places of a digit in a unit. Each has nine *slots*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(u16);

pub type Groups = SmallVec<[Group; GROUPS]>;

/// What a group is. The groups of each kind are numbered together, in this order, which is also that
/// of the [homes](Graph::homes) of a candidate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Cell,
    Box,
    Row,
    Column,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Cell, Self::Box, Self::Row, Self::Column];
}

impl Group {
    /// Those that are `wanted`, from the kind `first` on. It has no branch, as `wanted` is hard to predict.
    pub fn select(first: Kind, wanted: impl Fn(Self) -> bool) -> Groups {
        let (mut groups, mut count) = ([Self(0); GROUPS], 0);
        for group in (81 * first as usize..GROUPS).map(|index| Self(index as u16)) {
            groups[count] = group;
            count += usize::from(wanted(group));
        }
        Groups::from_buf_and_len(groups, count)
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[self.index() / 81]
    }

    /// The unit, unless the group is a cell.
    pub fn unit(self) -> Option<Unit> {
        Some(Unit::new(self.index().checked_sub(81)? / 9))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The candidates that a board had when the search began, and their groups.
pub struct Graph<const W: usize> {
    candidates: Vec<Candidate>,
    /// For each candidate its cell, box, row and column, each with the slot that it has there.
    homes: Vec<[(Group, u16); 4]>,
    /// For each candidate, the others in its homes.
    rivals: Vec<Set<W>>,
    slots: [[Id; 9]; GROUPS],
    members: [Set<W>; GROUPS],
}

impl<const W: usize> Graph<W> {
    /// Numbers the candidates by cell and then by digit. There must be at most 64 `W`.
    pub fn new(marks: &Marks) -> Self {
        let mut candidates = Vec::from_iter(marks.candidates.iter());
        candidates.sort_unstable();
        let mut graph = Self {
            homes: candidates.iter().map(homes).collect(),
            candidates,
            rivals: Vec::new(),
            slots: [[Id(0); 9]; GROUPS],
            members: [Set::EMPTY; GROUPS],
        };
        for (id, homes) in (0..).map(Id).zip(&graph.homes) {
            for (group, slot) in homes {
                graph.slots[group.index()][slot.trailing_zeros() as usize] = id;
                graph.members[group.index()].insert(id);
            }
        }
        let rivals = |id| graph.union(graph.homes(id).map(|home| home.0)) - Set::EMPTY.with(id);
        graph.rivals = (0..graph.len() as u16).map(Id).map(rivals).collect();
        graph
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// Those of the candidates that `marks` still have.
    pub fn left_in(&self, marks: &Marks) -> Set<W> {
        let ids = (0..).map(Id).zip(&self.candidates);
        let left = ids.filter(|(_, it)| marks.digits(it.cell).contains(it.digit));
        left.fold(Set::EMPTY, |all, (id, _)| all.with(id))
    }

    pub fn candidate(&self, id: Id) -> Candidate {
        self.candidates[id.index()]
    }

    pub fn homes(&self, id: Id) -> &[(Group, u16); 4] {
        &self.homes[id.index()]
    }

    pub fn home(&self, id: Id, kind: Kind) -> Group {
        self.homes(id)[kind as usize].0
    }

    pub fn rivals(&self, id: Id) -> Set<W> {
        self.rivals[id.index()]
    }

    pub fn members(&self, group: Group) -> Set<W> {
        self.members[group.index()]
    }

    /// The members of all of `groups`.
    pub fn union(&self, groups: impl IntoIterator<Item = Group>) -> Set<W> {
        let sets = groups.into_iter().map(|group| self.members(group));
        sets.fold(Set::EMPTY, |all, set| all | set)
    }

    /// The members of `group` in `slots`.
    pub fn select(&self, group: Group, slots: u16) -> impl Iterator<Item = Id> + Clone {
        let members = &self.slots[group.index()];
        ones(slots).map(|slot| members[slot])
    }

    /// The member of `group` in the lowest of `slots`, which must not be empty.
    pub fn first(&self, group: Group, slots: u16) -> Id {
        self.slots[group.index()][slots.trailing_zeros() as usize]
    }
}

fn homes(&Candidate { cell, digit }: &Candidate) -> [(Group, u16); 4] {
    let group = |unit: Unit| Group((81 + unit.index() * 9 + digit.index()) as u16);
    let [block, row, column] = Unit::homes(cell).map(|(unit, slot)| (group(unit), slot));
    let cell = (Group(cell.index() as u16), 1 << digit.index());
    [cell, block, row, column]
}

/// The candidates that are left, on the board or within a chain.
///
/// One that a chain has placed stays, alone in its groups.
#[derive(Clone)]
pub struct State<const W: usize> {
    pub left: Set<W>,
    slots: [u16; GROUPS],
}

impl<const W: usize> State<W> {
    pub fn new(graph: &Graph<W>, left: Set<W>) -> Self {
        let mut slots = [0; GROUPS];
        for id in left.iter() {
            for (group, slot) in graph.homes(id) {
                slots[group.index()] |= slot;
            }
        }
        Self { left, slots }
    }

    pub fn slots(&self, group: Group) -> u16 {
        self.slots[group.index()]
    }

    /// How many members `group` has left.
    pub fn size(&self, group: Group) -> usize {
        count(self.slots(group))
    }

    /// Empties `slot`, and gives the slots that are left. The caller updates `left`.
    pub fn vacate(&mut self, group: Group, slot: u16) -> u16 {
        self.slots[group.index()] &= !slot;
        self.slots(group)
    }

    /// Removes `doomed` and follows the singles that this leaves. `None` if a group is emptied.
    pub fn propagate(&mut self, graph: &Graph<W>, mut doomed: Set<W>) -> Option<()> {
        loop {
            let removed = doomed & self.left;
            if removed.is_empty() {
                return Some(());
            }
            self.left = self.left - removed;
            doomed = Set::EMPTY;
            for id in removed.iter() {
                for &(group, slot) in graph.homes(id) {
                    let slots = self.vacate(group, slot);
                    // The subtraction fails if no slot is left, and the test holds if one is.
                    if slots & slots.checked_sub(1)? == 0 {
                        doomed |= graph.rivals(graph.first(group, slots));
                    }
                }
            }
        }
    }
}
