//! Writes a proof out as a step.

use alloc::vec::Vec;

use super::graph::{Graph, Group, State};
use super::patterns::Confinement;
use super::prover::{Proof, Prover};
use super::scene::Scene;
use super::set::{Id, Set};
use super::split::Split;
use super::trace::{Argument, Literal, Node, Source, Trace};
use crate::sudoku::logic::Technique::{self, *};
use crate::sudoku::logic::find::surcharge;
use crate::sudoku::logic::step::{Effect, Reason};
use crate::sudoku::logic::{Cause, Inference, Rating, Statement, Step};

impl<const W: usize> Prover<'_, W> {
    /// The step for `proof`, on a `board` of which this scene may be a part. `None` if the search
    /// has been stopped.
    pub(super) fn step(&self, proof: Proof, board: Set<W>) -> Option<Step> {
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
        let pattern = inferences.map(|each| each.statement.candidate).collect();
        let unit = match proof.split {
            Split::Members(group) => group.unit(),
            _ => None,
        };
        let reason = Reason::Tree(branches, unit);
        let effect = effect(scene.graph, proof.conclusion);
        Some(Step {
            rating: rating(scene.technique, proof.complexity),
            ..Step::new(scene.technique, pattern, reason, effect)
        })
    }
}

fn rating(technique: Technique, complexity: u32) -> Rating {
    // Nishio counts from 7.5, but one that is too short to rate more is locked candidates.
    let tenths = surcharge(complexity as usize).saturating_sub(usize::from(technique == Nishio));
    technique.rating().plus(tenths).min(Rating::MAX)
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
        // Nested chains keep their order, so that none ignores what the lines before it have found.
        let nested = nodes
            .iter()
            .filter(|node| by_chains.contains(node.literal.id));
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
        let premises = premises.iter().map(|id| id.is(cause == Cause::Conflict));
        self.written.insert(node.literal.id);
        self.inferences.push(Inference {
            statement: statement(graph, node.literal),
            premises: premises.map(|premise| statement(graph, premise)).collect(),
            cause,
        });
        Some(())
    }

    /// The step by which a lemma removes `victim`.
    fn lemma(&self, index: u16, victim: Id) -> Option<Step> {
        let Scene { graph, meter, .. } = self.scene;
        match self.trace.lemma(index).argument {
            Argument::Pattern(pattern) => Some(self.confinement(pattern, victim)),
            Argument::Chains(technique, proof, left) => {
                let state = State::new(graph, left);
                let prover = Prover::new(Scene::new(graph, &state, technique, meter));
                // Its traces are made again, and would end early after a stop.
                for assumption in prover.scene.assumptions(proof.split) {
                    prover.trace(assumption);
                }
                meter.check().ok()?;
                prover.step(proof, self.board)
            }
        }
    }

    fn confinement(&self, confinement: Confinement, victim: Id) -> Step {
        let graph = self.scene.graph;
        let Confinement {
            technique,
            bases,
            covers,
        } = confinement;
        let confined = graph.union(bases) & graph.union(covers) & self.board;
        let reason = match (technique, bases[0].unit()) {
            (NakedPair, _) => Reason::Subset(covers[0].unit()),
            (HiddenPair, unit) => Reason::Subset(unit),
            _ => {
                let units =
                    |groups: [Group; 2]| groups.into_iter().filter_map(Group::unit).collect();
                Reason::Confined(units(bases), units(covers), None)
            }
        };
        let pattern = confined.iter().map(|id| graph.candidate(id)).collect();
        Step::new(technique, pattern, reason, effect(graph, victim.is(false)))
    }
}

fn statement<const W: usize>(graph: &Graph<W>, Literal { id, holds }: Literal) -> Statement {
    let candidate = graph.candidate(id);
    Statement { candidate, holds }
}

fn effect<const W: usize>(graph: &Graph<W>, conclusion: Literal) -> Effect {
    let candidate = graph.candidate(conclusion.id).into();
    match conclusion.holds {
        true => Effect::Place(candidate),
        false => Effect::Remove([candidate].into()),
    }
}
