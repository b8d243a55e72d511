//! What each candidate rules out, without the reasons.
//!
//! That is all it takes to tell where a technique has steps, and it costs a fraction of a proof.

use alloc::vec::Vec;

use super::graph::{Group, Kind};
use super::patterns;
use super::scene::Scene;
use super::set::{Id, Set};
use crate::sudoku::logic::steps::Technique::*;

/// The consequences of assuming each candidate of a scene in turn.
pub struct Survey<const W: usize> {
    /// The candidates that lead to a contradiction.
    pub refuted: Set<W>,
    /// For each candidate, those that it rules out: all of them if it is refuted.
    victims: Vec<Set<W>>,
}

impl<const W: usize> Survey<W> {
    /// The survey in which each candidate leaves what `closure` says.
    pub fn by(scene: Scene<W>, mut closure: impl FnMut(Id) -> Set<W>) -> Self {
        let (mut refuted, mut victims) = (Set::EMPTY, vec![Set::EMPTY; scene.graph.len()]);
        for id in scene.state.left.iter() {
            let left = closure(id);
            victims[id.index()] = scene.state.left - left;
            if left.is_empty() {
                refuted.insert(id);
            }
        }
        Self { refuted, victims }
    }

    /// What every one of `ids` rules out.
    pub fn common(&self, ids: impl Iterator<Item = Id>) -> Set<W> {
        let victims = ids.map(|id| self.victims[id.index()]);
        victims.reduce(|all, set| all & set).unwrap_or(Set::EMPTY)
    }
}

impl<const W: usize> Scene<'_, W> {
    pub fn survey(self) -> Survey<W> {
        match self.technique {
            MultipleForcingChains => self.static_survey(),
            Nishio | DynamicForcingChain => self.dynamic_survey(),
            _ => Survey::by(self, |id| self.closure(self.rivals(id))),
        }
    }

    /// All that the steps of the technique remove.
    pub fn removals(self) -> Set<W> {
        let mut removals = Set::EMPTY;
        if self.technique == ForcingChain {
            // Every chain has a strong link, and one end of that is false.
            let links = StrongLinks::new(self);
            for [a, b] in links.pairs {
                removals |= links.if_false[a.index()] & links.if_false[b.index()];
            }
            return removals;
        }
        let survey = self.survey();
        for group in self.groups() {
            removals |= survey.common(self.members(group));
        }
        removals | survey.refuted
    }

    /// What a dynamic chain leaves once it has removed `doomed`: nothing, after a contradiction.
    pub fn closure(self, mut doomed: Set<W>) -> Set<W> {
        let mut state = self.state.clone();
        while state.propagate(self.graph, doomed).is_some() {
            if !self.meter.step() {
                return state.left;
            }
            let patterns = patterns::find(self, &state);
            let victims = patterns.iter().map(|pattern| pattern.victims(self.graph));
            let nested = self.nested(&state).map(Scene::removals);
            let victims = victims.reduce(|all, set| all | set);
            let mut rounds = victims.into_iter().chain(nested);
            match rounds.find(|removals| !removals.is_empty()) {
                Some(removals) => doomed = removals,
                None => return state.left,
            }
        }
        Set::EMPTY
    }

    fn static_survey(self) -> Survey<W> {
        let links = StrongLinks::new(self);
        let mut victims = vec![Set::EMPTY; self.graph.len()];
        for id in self.state.left.iter() {
            let rivals = self.rivals(id);
            let further = (rivals & links.ends).iter();
            victims[id.index()] =
                further.fold(rivals, |all, end| all | links.if_false[end.index()]);
        }
        let refuted = Set::EMPTY;
        Survey { refuted, victims }
    }

    /// Follows the singles of all the assumptions at once, each in its own bit.
    fn dynamic_survey(self) -> Survey<W> {
        let left = self.state.left;
        // For each candidate, the assumptions under which it is false, and those under which its
        // rivals have been told that it is true.
        let mut fails = vec![Set::EMPTY; 64 * W];
        let mut holds = vec![Set::EMPTY; self.graph.len()];
        for id in left.iter() {
            fails[id.index()] = self.rivals(id);
            holds[id.index()].insert(id);
        }
        // Each group, with the assumptions that had left it at most one member when last seen.
        let mut groups = Vec::from_iter(self.groups().map(|group| (group, Set::EMPTY)));
        let (mut standing, mut changed) = (left, left);
        while !changed.is_empty() {
            let earlier = core::mem::replace(&mut changed, Set::EMPTY);
            for (group, settled) in &mut groups {
                if ((earlier | changed) & self.graph.members(*group)).is_empty() {
                    continue;
                }
                let (mut one, mut two) = (Set::EMPTY, Set::EMPTY);
                for id in self.members(*group) {
                    let open = standing - fails[id.index()];
                    two |= one & open;
                    one |= open;
                }
                standing = one;
                let single = one - two - *settled;
                if single.is_empty() {
                    continue;
                }
                *settled |= single;
                for id in self.members(*group) {
                    let forced = single - fails[id.index()] - holds[id.index()];
                    if !forced.is_empty() {
                        holds[id.index()] |= forced;
                        let rivals = self.rivals(id);
                        (rivals.iter()).for_each(|rival| fails[rival.index()] |= forced);
                        changed |= rivals;
                    }
                }
            }
        }
        let refuted = left - standing;
        let mut victims = fails;
        Set::transpose(&mut victims);
        refuted.iter().for_each(|id| victims[id.index()] = left);
        Survey { refuted, victims }
    }
}

/// The groups with two members, and where static chains lead from them.
struct StrongLinks<const W: usize> {
    pairs: Vec<[Id; 2]>,
    ends: Set<W>,
    /// For each end, what is false if it is.
    if_false: Vec<Set<W>>,
}

impl<const W: usize> StrongLinks<W> {
    fn new(scene: Scene<W>) -> Self {
        let Scene { graph, state, .. } = scene;
        let (mut pairs, mut ends) = (Vec::with_capacity(128), Set::EMPTY);
        let mut if_false = vec![Set::EMPTY; graph.len()];
        for group in Group::select(Kind::Cell, |group| state.size(group) == 2) {
            let slots = state.slots(group);
            let [a, b] = [slots, slots & (slots - 1)].map(|slots| graph.first(group, slots));
            if_false[a.index()] |= scene.rivals(b);
            if_false[b.index()] |= scene.rivals(a);
            ends = ends.with(a).with(b);
            pairs.push([a, b]);
        }
        for end in ends.iter() {
            let (mut reached, mut followed) = (if_false[end.index()], Set::EMPTY.with(end));
            while let Some(next) = ((reached & ends) - followed).iter().next() {
                reached |= if_false[next.index()];
                followed.insert(next);
                // The earlier ends have been followed all the way.
                if next < end {
                    followed |= if_false[next.index()];
                }
            }
            if_false[end.index()] = reached;
        }
        Self {
            pairs,
            ends,
            if_false,
        }
    }
}
