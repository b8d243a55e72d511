//! Writes a proof out as a step.

use alloc::vec::Vec;

use super::graph::State;
use super::patterns::Confinement;
use super::prover::{Proof, Prover};
use super::scene::Scene;
use super::set::{Id, Set};
use super::split::Split;
use super::trace::{Argument, Node, Source, Trace};
use crate::sudoku::logic::steps::Technique::Nishio;
use crate::sudoku::logic::steps::{Cause, Inference, Rating, Step, surcharge};

impl<const W: usize> Prover<'_, W> {
    /// The step for `proof`, on a `board` of which this scene may be a part. `None` if the search
    /// has been stopped.
    pub fn step(&self, proof: Proof, board: Set<W>) -> Option<Step> {
        let scene = self.scene;
        let branch = |assumption| {
            let mut branch = Branch {
                scene,
                board,
                trace: self.trace(assumption),
                written: Set::EMPTY,
                inferences: Vec::new(),
            };
            branch.write_all(proof)?;
            Some(branch.inferences)
        };
        let assumptions = scene.assumptions(proof.split).into_iter();
        let branches: Vec<Vec<Inference>> = assumptions.map(branch).collect::<Option<_>>()?;
        let inferences = branches.iter().flatten();
        let mut step = Step::new(scene.technique, inferences.map(|it| it.statement.candidate));
        if let Split::Members(group) = proof.split {
            step = step.within(group.unit());
        }
        // Nishio counts from 7.5, but one that is too short to rate more is locked candidates.
        let head_start = usize::from(scene.technique == Nishio);
        let tenths = surcharge(proof.complexity as usize).saturating_sub(head_start);
        step.rating = step.rating.plus(tenths).min(Rating::MAX);
        step.branches = branches;
        let candidate = scene.graph.candidate(proof.conclusion.id);
        Some(match proof.conclusion.holds {
            true => step.placing(candidate.into()),
            false => step.removing([candidate]),
        })
    }
}

/// The inferences of one trace that a proof needs.
struct Branch<'a, const W: usize> {
    scene: Scene<'a, W>,
    board: Set<W>,
    trace: &'a Trace<W>,
    written: Set<W>,
    inferences: Vec<Inference>,
}

impl<const W: usize> Branch<'_, W> {
    fn write_all(&mut self, proof: Proof) -> Option<()> {
        let mut nodes = Vec::from_iter(self.trace.branch(self.scene, proof));
        let (last, by_chains) = (nodes.pop()?, self.trace.by_chains);
        // Nested chains are written in the order in which they were found, since each may rely on the
        // removals of those before it.
        let nested = nodes.iter().filter(|it| by_chains.contains(it.literal.id));
        // A contradiction follows the statement that it denies.
        let denied = nodes.iter().find(|node| node.literal.id == last.literal.id);
        for &node in nested.chain(denied) {
            if !self.written.contains(node.literal.id) {
                self.write(node)?;
            }
        }
        self.write(last)
    }

    /// Writes `node` after all that it rests on. Depth first, so that a thread is not broken up.
    fn write(&mut self, node: Node) -> Option<()> {
        let (Scene { graph, state, .. }, trace) = (self.scene, self.trace);
        let premises = trace.premises(graph, node.literal.id, node.source) & self.board;
        for id in (premises & state.left).iter() {
            if !self.written.contains(id) {
                self.write(*trace.node(id))?;
            }
        }
        let cause = match node.source {
            Source::Assumed => Cause::Assumption,
            Source::Rival(_) => Cause::Conflict,
            Source::Last(group) => {
                (group.unit()).map_or(Cause::LastCandidate, |unit| Cause::LastPlace(unit.house()))
            }
            Source::Lemma(index) => Cause::Step(self.lemma(index, node.literal.id)?.into()),
        };
        let premise = |id| graph.candidate(id).is(cause == Cause::Conflict);
        self.written.insert(node.literal.id);
        self.inferences.push(Inference {
            statement: graph.candidate(node.literal.id).is(node.literal.holds),
            premises: premises.iter().map(premise).collect(),
            cause,
        });
        Some(())
    }

    /// The step by which a lemma removes `victim`.
    fn lemma(&self, index: u16, victim: Id) -> Option<Step> {
        let Scene { graph, meter, .. } = self.scene;
        match self.trace.lemmas[usize::from(index)].argument {
            Argument::Pattern(pattern) => Some(self.confinement(pattern, victim)),
            Argument::Chains(technique, proof, left) => {
                let state = State::new(graph, left);
                let prover = Prover::new(self.scene.with(technique, &state));
                // Its traces are made again, and would end early after a stop.
                for assumption in prover.scene.assumptions(proof.split) {
                    prover.trace(assumption);
                }
                meter.check().ok()?;
                prover.step(proof, self.board)
            }
        }
    }

    fn confinement(&self, pattern: Confinement, victim: Id) -> Step {
        let graph = self.scene.graph;
        let confined = graph.union(pattern.bases) & graph.union(pattern.covers) & self.board;
        let confined = confined.iter().map(|id| graph.candidate(id));
        let groups = [pattern.bases, pattern.covers].map(|[a, b]| [a.min(b), a.max(b)]);
        let units = groups.as_flattened().iter().filter_map(|it| it.unit());
        let mut step = Step::new(pattern.technique, confined).within(units);
        step.areas.dedup();
        step.removing([graph.candidate(victim)])
    }
}
