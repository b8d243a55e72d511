//! The patterns that a dynamic chain may use: locked candidates, pairs and X-wings.
//!
//! They are all one argument. If what is left of one or two groups, the *bases*, lies within as
//! many others, the *covers*, then the covers lose the rest of their members.

use alloc::vec::Vec;

use super::graph::{Graph, Group, Kind, State};
use super::scene::Scene;
use super::set::Set;
use crate::sudoku::logic::steps::Technique::{self, *};

/// A pattern with one base and one cover has each of them twice.
#[derive(Clone, Copy)]
pub struct Confinement {
    pub technique: Technique,
    pub bases: [Group; 2],
    pub covers: [Group; 2],
}

impl Confinement {
    /// What it rules out, whether or not that is left.
    pub fn victims<const W: usize>(&self, graph: &Graph<W>) -> Set<W> {
        graph.union(self.covers) - graph.union(self.bases)
    }

    /// What must be gone for it to hold.
    pub fn needs<const W: usize>(&self, graph: &Graph<W>) -> Set<W> {
        graph.union(self.bases) - graph.union(self.covers)
    }
}

/// The patterns that remove something from `state`, and that the `scene` did not have.
pub fn find<const W: usize>(scene: Scene<W>, state: &State<W>) -> Vec<Confinement> {
    let (graph, before) = (scene.graph, scene.state);
    let has_shrunk = |group| state.slots(group) != before.slots(group);
    let bases = Group::select(Kind::Cell, |group| {
        has_shrunk(group) & matches!(state.size(group), 2 | 3)
    });
    let mut found = Vec::new();
    let mut offer = |technique, bases, covers| {
        let pattern = Confinement {
            technique,
            bases,
            covers,
        };
        let needs = pattern.needs(graph);
        let is_new = (needs & state.left).is_empty() && !(needs & before.left).is_empty();
        if is_new && !(pattern.victims(graph) & state.left).is_empty() {
            found.push(pattern);
        }
    };
    for base in bases {
        let (kind, slots) = (base.kind(), state.slots(base));
        let ends = [slots, 1 << slots.ilog2()].map(|slot| graph.homes(graph.first(base, slot)));
        for cover_kind in Kind::ALL.into_iter().filter(|&other| other != kind) {
            let technique = technique(kind, cover_kind);
            let covers = ends.map(|homes| homes[cover_kind as usize].0);
            let is_locked = matches!(technique, Pointing | Claiming);
            if is_locked && covers[0] == covers[1] {
                offer(technique, [base; 2], covers);
            } else if !is_locked && state.size(base) == 2 {
                // The second base meets the first cover too, and has the same slots.
                for id in graph.select(covers[0], state.slots(covers[0])) {
                    let other = graph.home(id, kind);
                    if (other != base) & (state.slots(other) == slots) {
                        offer(technique, [base, other], covers);
                    }
                }
            }
        }
    }
    found
}

/// What the argument is called, by the kinds of its bases and of its covers.
fn technique(base: Kind, cover: Kind) -> Technique {
    match (base, cover) {
        (Kind::Cell, _) => NakedPair,
        (_, Kind::Cell) => HiddenPair,
        (Kind::Box, _) => Pointing,
        (_, Kind::Box) => Claiming,
        _ => XWing,
    }
}

/// Those of `patterns` that Explainer takes in one round, in its order.
pub fn easiest(mut patterns: Vec<Confinement>) -> Vec<Confinement> {
    let round = |pattern: &Confinement| match pattern.technique {
        Pointing | Claiming => 0,
        HiddenPair => 1,
        NakedPair => 2,
        _ => 3,
    };
    let first = patterns.iter().map(round).min();
    // Boxes come first, then columns, then rows.
    let order = |group: Group| [0, 1, 3, 2][group.kind() as usize];
    patterns.retain(|pattern| Some(round(pattern)) == first);
    patterns.sort_by_key(|pattern| (order(pattern.bases[0]), order(pattern.covers[0])));
    patterns
}
