//! Puts traces together into proofs, and measures them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::OnceCell;

use smallvec::SmallVec;

use super::graph::Kind;
use super::scene::Scene;
use super::set::{Id, Set};
use super::split::Split;
use super::trace::{Argument, Lemma, Literal, Trace};
use crate::sudoku::logic::steps::Technique::*;

/// What a split proves.
#[derive(Clone, Copy)]
pub struct Proof {
    pub split: Split,
    pub conclusion: Literal,
    /// The statements of all its branches, and of the chains nested in them.
    pub complexity: u32,
    /// The place of the conclusion in the trace of the first branch, which breaks ties.
    place: u16,
}

impl Proof {
    /// The order of preference among the proofs of one technique, as Explainer has it.
    fn rank<const W: usize>(&self, scene: Scene<W>) -> impl Ord + use<W> {
        let first = scene.assumptions(self.split)[0];
        let (order, home) = match self.split {
            Split::Either(_) => (0, Kind::Cell),
            Split::Members(group) if group.kind() == Kind::Cell => (1, Kind::Cell),
            Split::Members(group) => (2, group.kind()),
            Split::Absurd(_) => (3, Kind::Cell),
        };
        let start = (first.id, !first.holds, home);
        let end = (!self.conclusion.holds, self.place);
        (self.complexity, order, start, end)
    }
}

/// The traces of a scene, each made when it is first needed.
pub struct Prover<'a, const W: usize> {
    pub scene: Scene<'a, W>,
    traces: Vec<[OnceCell<Box<Trace<W>>>; 2]>,
}

impl<'a, const W: usize> Prover<'a, W> {
    pub fn new(scene: Scene<'a, W>) -> Self {
        let traces = (0..scene.graph.len()).map(|_| Default::default()).collect();
        Self { scene, traces }
    }

    pub fn trace(&self, assumption: Literal) -> &Trace<W> {
        let trace = &self.traces[assumption.id.index()][usize::from(assumption.holds)];
        trace.get_or_init(|| Trace::new(self.scene, assumption).into())
    }

    /// Visits the proofs that `split` gives.
    fn prove(&self, split: Split, mut visit: impl FnMut(Proof)) {
        let mut offer = |conclusion, complexity, place| {
            visit(Proof {
                split,
                conclusion,
                complexity,
                place,
            });
        };
        if let Split::Absurd(assumption @ Literal { id, holds }) = split {
            let clash = self.trace(assumption).clash.iter();
            return clash.for_each(|clash| offer(id.is(!holds), clash.complexity, 0));
        }
        let mut traces: SmallVec<[&Trace<W>; 9]> = SmallVec::new();
        let mut common = [self.scene.state.left; 2];
        for assumption in self.scene.assumptions(split) {
            let trace = self.trace(assumption);
            common = [0, 1].map(|side| common[side] & trace.stated[side]);
            if (common[0] | common[1]).is_empty() {
                return;
            }
            traces.push(trace);
        }
        for holds in [false, true] {
            for id in common[usize::from(holds)].iter() {
                let branches = traces.iter().map(|trace| trace.node(id).complexity);
                offer(id.is(holds), branches.sum(), traces[0].place(id));
            }
        }
    }

    /// The best proof of each conclusion that `splits` give, or only the best of all. Simplest first.
    pub fn best_proofs(&self, splits: Vec<Split>, of_each: bool) -> Vec<Proof> {
        let mut best = vec![None; if of_each { 2 * self.traces.len() } else { 1 }];
        for split in splits {
            self.prove(split, |proof| {
                let Literal { id, holds } = proof.conclusion;
                let best = &mut best[usize::from(of_each) * (2 * id.index() + usize::from(holds))];
                // Of equally simple proofs of one conclusion, the first is kept.
                let rank = |proof: Proof| (!of_each).then(|| proof.rank(self.scene));
                let beats = |best: Proof| match proof.complexity == best.complexity {
                    true => rank(proof) < rank(best),
                    false => proof.complexity < best.complexity,
                };
                if best.is_none_or(beats) {
                    *best = Some(proof);
                }
            });
        }
        let mut proofs = Vec::from_iter(best.into_iter().flatten());
        proofs.sort_by_cached_key(|proof| proof.rank(self.scene));
        proofs
    }

    /// The removals, for the chain in which this scene is nested.
    pub fn lemmas(&self) -> Vec<(Id, Lemma<W>)> {
        let scene = self.scene;
        let absurd = |id: Id| Split::Absurd(id.is(true));
        let mut splits = match scene.technique {
            ForcingChain => scene.removals().iter().map(absurd).collect(),
            _ => scene.positive_splits(&scene.survey()),
        };
        splits.retain(|&split| !scene.overlooks(split));
        let mut proofs = self.best_proofs(splits, true);
        proofs.retain(|proof| !proof.conclusion.holds);
        let lemma = |proof: Proof| Lemma {
            argument: Argument::Chains(scene.technique, proof, scene.state.left),
            needs: self.needs(proof),
        };
        Vec::from_iter(proofs.iter().map(|&it| (it.conclusion.id, lemma(it))))
    }

    /// The candidates that must be gone for `proof` to hold.
    fn needs(&self, proof: Proof) -> Set<W> {
        let mut needs = match proof.split {
            Split::Members(group) => self.scene.graph.members(group),
            _ => Set::EMPTY,
        };
        for assumption in self.scene.assumptions(proof.split) {
            let trace = self.trace(assumption);
            for node in trace.branch(self.scene, proof) {
                needs |= trace.premises(self.scene.graph, node.literal.id, node.source);
            }
        }
        needs - self.scene.state.left
    }
}
