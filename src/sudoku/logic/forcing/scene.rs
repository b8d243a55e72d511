//! What every part of a search works with.

use super::graph::{Graph, Group, Kind, State};
use super::set::{Id, Set};
use crate::sudoku::logic::meter::Meter;
use crate::sudoku::logic::steps::Technique::{self, *};

/// One technique on one state of the board.
#[derive(Clone, Copy)]
pub struct Scene<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub state: &'a State<W>,
    pub technique: Technique,
    pub meter: &'a Meter,
}

impl<'a, const W: usize> Scene<'a, W> {
    /// Another `technique` on another `state` of the same board.
    pub fn with(mut self, technique: Technique, state: &'a State<W>) -> Self {
        self.technique = technique;
        self.state = state;
        self
    }

    /// Whether a chain may use what it has removed.
    pub fn is_dynamic(self) -> bool {
        !matches!(self.technique, ForcingChain | MultipleForcingChains)
    }

    /// The searches that a chain turns to, in this order, when it has brought the board to `state`
    /// and has no pattern either.
    pub fn nested(self, state: &'a State<W>) -> impl Iterator<Item = Self> {
        let techniques: &[Technique] = match self.technique {
            NestedForcingChain => &[ForcingChain],
            NestedMultipleChains => &[ForcingChain, MultipleForcingChains],
            NestedDynamicChain => &[DynamicForcingChain],
            DoublyNestedChain => &[DynamicForcingChain, NestedForcingChain],
            _ => &[],
        };
        techniques.iter().map(move |&inner| self.with(inner, state))
    }

    /// Chains use the groups of this kind and those after it: Nishio keeps to one digit.
    pub fn first_kind(self) -> Kind {
        match self.technique {
            Nishio => Kind::Box,
            _ => Kind::Cell,
        }
    }

    /// The groups that chains use, and that have a choice left.
    pub fn groups(self) -> impl Iterator<Item = Group> {
        Group::select(self.first_kind(), |group| self.state.size(group) > 1).into_iter()
    }

    /// What is left of `group`.
    pub fn members(self, group: Group) -> impl Iterator<Item = Id> + Clone {
        self.graph.select(group, self.state.slots(group))
    }

    /// How many candidates the cell of `id` has.
    pub fn choices(self, id: Id) -> usize {
        self.state.size(self.graph.home(id, Kind::Cell))
    }

    /// What `id` rules out at once.
    pub fn rivals(self, id: Id) -> Set<W> {
        let rivals = self.graph.rivals(id) & self.state.left;
        match self.technique {
            Nishio => rivals - self.graph.members(self.graph.home(id, Kind::Cell)),
            _ => rivals,
        }
    }
}
