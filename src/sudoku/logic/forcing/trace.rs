//! All that follows from one assumption, with the reasons.
//!
//! The search is breadth first, and a statement keeps the first reason that is found for it. That
//! need not be the shortest, but it is what Explainer measures.

use alloc::vec::Vec;

use super::graph::{Graph, Group, State};
use super::patterns::{self, Confinement};
use super::prover::{Proof, Prover};
use super::scene::Scene;
use super::set::{Id, Set};
use super::split::Split;
use crate::sudoku::logic::steps::Technique::{self, *};

/// That a candidate holds, or that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub id: Id,
    pub holds: bool,
}

impl Id {
    pub fn is(self, holds: bool) -> Literal {
        Literal { id: self, holds }
    }
}

/// Why a statement was made.
#[derive(Clone, Copy)]
pub enum Source {
    Assumed,
    /// This rival holds.
    Rival(Id),
    /// The rest of this group does not.
    Last(Group),
    /// By the lemma with this index.
    Lemma(u16),
}

/// A step within a chain.
pub struct Lemma<const W: usize> {
    pub argument: Argument<W>,
    /// The candidates that had to be gone.
    pub needs: Set<W>,
}

#[derive(Clone, Copy)]
pub enum Argument<const W: usize> {
    Pattern(Confinement),
    /// A nested proof, and the candidates that were left for it.
    Chains(Technique, Proof, Set<W>),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub literal: Literal,
    pub source: Source,
    /// The index in `supports` of all that it rests on, with or without itself.
    support: u16,
    /// The number of statements in its proof, nested ones included.
    pub complexity: u32,
}

/// The statements that follow from an assumption, up to the first contradiction.
pub struct Trace<const W: usize> {
    nodes: Vec<Node>,
    /// The index of the node about each candidate. Only a contradiction makes two about one.
    places: Vec<u16>,
    /// Sets of candidates, standing for their nodes. A node that a rival caused shares the rival's.
    supports: Vec<Set<W>>,
    pub lemmas: Vec<Lemma<W>>,
    /// The candidates that do not hold, and those that do.
    pub stated: [Set<W>; 2],
    /// The candidates that nested chains removed.
    pub by_chains: Set<W>,
    /// The statement that denies an earlier one. Its complexity is that of both.
    pub clash: Option<Node>,
}

const UNSTATED: u16 = u16::MAX;

impl<const W: usize> Trace<W> {
    pub fn new(scene: Scene<W>, assumption: Literal) -> Self {
        let mut trace = Self {
            nodes: Vec::with_capacity(80),
            places: vec![UNSTATED; scene.graph.len()],
            supports: Vec::with_capacity(16),
            lemmas: Vec::new(),
            stated: [Set::EMPTY; 2],
            by_chains: Set::EMPTY,
            clash: None,
        };
        trace.follow(scene, assumption);
        trace
    }

    /// The node about `id`, which must have one.
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[usize::from(self.places[id.index()])]
    }

    /// How soon the statement about `id` was made.
    pub fn place(&self, id: Id) -> u16 {
        self.places[id.index()]
    }

    /// The nodes of this trace's branch of `proof`, in the order in which they were made.
    pub fn branch(&self, scene: Scene<W>, proof: Proof) -> impl Iterator<Item = Node> {
        let (support, clash) = match (self.clash, proof.split) {
            (Some(clash), Split::Absurd(_)) => {
                let id = clash.literal.id;
                let grounds = self.grounds(scene, id, clash.source);
                (self.support(id) | grounds, Some(clash))
            }
            _ => (self.support(proof.conclusion.id), None),
        };
        let is_needed = move |node: &Node| support.contains(node.literal.id);
        self.nodes.iter().copied().filter(is_needed).chain(clash)
    }

    /// The candidates in the proof of the statement about `id`.
    fn support(&self, id: Id) -> Set<W> {
        self.supports[usize::from(self.node(id).support)].with(id)
    }

    /// The candidates in the proofs of what `source` relies on to say something of `id`.
    fn grounds(&self, scene: Scene<W>, id: Id, source: Source) -> Set<W> {
        let premises = self.premises(scene.graph, id, source) & scene.state.left;
        let support = |premise| self.supports[usize::from(self.node(premise).support)];
        (premises.iter()).fold(premises, |all, premise| all | support(premise))
    }

    /// The candidates that `source` relies on to say something of `id`, including those that were
    /// gone before the assumption.
    pub fn premises(&self, graph: &Graph<W>, id: Id, source: Source) -> Set<W> {
        match source {
            Source::Assumed => Set::EMPTY,
            Source::Rival(rival) => Set::EMPTY.with(rival),
            Source::Last(group) => graph.members(group) - Set::EMPTY.with(id),
            Source::Lemma(index) => self.lemmas[usize::from(index)].needs,
        }
    }

    /// Follows `assumption` to its end. Like the methods below, it returns `None` as soon as there is
    /// a contradiction.
    fn follow(&mut self, scene: Scene<W>, assumption: Literal) -> Option<()> {
        let mut state = scene.state.clone();
        self.conclude(scene, assumption, Source::Assumed)?;
        if assumption.holds {
            self.exclude_rivals(scene, &state, assumption.id)?;
        }
        let mut next = 0;
        loop {
            while let Some(&Node { literal, .. }) = self.nodes.get(next) {
                next += 1;
                if !literal.holds {
                    self.find_singles(scene, &mut state, literal.id)?;
                }
            }
            state.left = scene.state.left - self.stated[0];
            // From this technique on, a chain that has run out of singles goes on with patterns.
            if scene.meter.step() && scene.technique >= DynamicForcingChainPlus {
                self.find_lemmas(scene, &state)?;
            }
            if next == self.nodes.len() {
                return Some(());
            }
        }
    }

    fn exclude_rivals(&mut self, scene: Scene<W>, state: &State<W>, id: Id) -> Option<()> {
        let parent = *self.node(id);
        for &(group, slot) in &scene.graph.homes(id)[scene.first_kind() as usize..] {
            for rival in scene.graph.select(group, state.slots(group) & !slot) {
                if self.place(rival) == UNSTATED {
                    self.push(Node {
                        literal: rival.is(false),
                        source: Source::Rival(id),
                        support: parent.support,
                        complexity: parent.complexity + 1,
                    });
                } else if self.stated[1].contains(rival) {
                    self.conclude(scene, rival.is(false), Source::Rival(id))?;
                }
            }
        }
        Some(())
    }

    /// States what holds now that `id` does not, and what that rules out.
    fn find_singles(&mut self, scene: Scene<W>, state: &mut State<W>, id: Id) -> Option<()> {
        let first = self.nodes.len();
        for &(group, slot) in &scene.graph.homes(id)[scene.first_kind() as usize..] {
            let slots = match scene.is_dynamic() {
                true => state.vacate(group, slot),
                false => state.slots(group) & !slot,
            };
            if slots.is_power_of_two() {
                let last = scene.graph.first(group, slots);
                self.conclude(scene, last.is(true), Source::Last(group))?;
            }
        }
        (first..self.nodes.len())
            .try_for_each(|new| self.exclude_rivals(scene, state, self.nodes[new].literal.id))
    }

    /// States all that the easiest technique with a step in `state` removes.
    fn find_lemmas(&mut self, scene: Scene<W>, state: &State<W>) -> Option<()> {
        let patterns = patterns::easiest(patterns::find(scene, state));
        for &pattern in &patterns {
            let (argument, needs) = (Argument::Pattern(pattern), pattern.needs(scene.graph));
            let victims = pattern.victims(scene.graph) & state.left;
            self.apply(scene, Lemma { argument, needs }, victims)?;
        }
        let mut nested = scene.nested(state).filter(|_| patterns.is_empty());
        let lemmas = nested.find_map(|inner| {
            let mut lemmas = Prover::new(inner).lemmas();
            // A chain that needs nothing from the assumption is a step of the board, not a lemma.
            lemmas.retain(|(_, lemma)| !(lemma.needs & scene.state.left).is_empty());
            (!lemmas.is_empty()).then_some(lemmas)
        });
        for (id, lemma) in lemmas.unwrap_or_default() {
            self.by_chains.insert(id);
            self.apply(scene, lemma, Set::EMPTY.with(id))?;
        }
        Some(())
    }

    fn apply(&mut self, scene: Scene<W>, lemma: Lemma<W>, victims: Set<W>) -> Option<()> {
        let source = Source::Lemma(self.lemmas.len() as u16);
        self.lemmas.push(lemma);
        (victims.iter()).try_for_each(|id| self.conclude(scene, id.is(false), source))
    }

    /// Adds `literal`, unless it is known.
    fn conclude(&mut self, scene: Scene<W>, literal: Literal, source: Source) -> Option<()> {
        if self.stated[usize::from(literal.holds)].contains(literal.id) {
            return Some(());
        }
        let grounds = self.grounds(scene, literal.id, source);
        let mut node = Node {
            literal,
            source,
            support: self.supports.len() as u16,
            complexity: 1 + grounds.len() + self.nested_complexity(source),
        };
        if self.place(literal.id) == UNSTATED {
            node.complexity += self.nested_complexities(grounds);
            self.supports.push(grounds.with(literal.id));
            self.push(node);
            return Some(());
        }
        let denied = self.support(literal.id);
        node.complexity += denied.len() + self.nested_complexities(grounds | denied);
        // A static chain is read as one line, in which the two statements are one.
        node.complexity -= u32::from(scene.technique == ForcingChain);
        self.clash = Some(node);
        None
    }

    fn push(&mut self, node: Node) {
        let Literal { id, holds } = node.literal;
        self.places[id.index()] = self.nodes.len() as u16;
        self.stated[usize::from(holds)].insert(id);
        self.nodes.push(node);
    }

    /// What a nested chain adds to the complexity, beyond the statement that it makes.
    fn nested_complexity(&self, source: Source) -> u32 {
        let Source::Lemma(index) = source else {
            return 0;
        };
        match self.lemmas[usize::from(index)].argument {
            Argument::Pattern(_) => 0,
            Argument::Chains(_, proof, _) => proof.complexity,
        }
    }

    fn nested_complexities(&self, ids: Set<W>) -> u32 {
        let sources = (ids & self.by_chains).iter().map(|id| self.node(id).source);
        sources.map(|source| self.nested_complexity(source)).sum()
    }
}
