//! The search of a board, which remembers its surveys from one step to the next.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::{Graph, State};
use super::prover::Prover;
use super::scene::Scene;
use super::set::{Id, Set};
use super::survey::Survey;
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::meter::Meter;
use crate::sudoku::logic::{Step, Technique, Techniques};

/// The first of the techniques whose surveys are costly enough to remember, and how many they are.
const FIRST_COSTLY: usize = Technique::DynamicForcingChainPlus as usize;
const COSTLY: usize = Technique::DoublyNestedChain as usize + 1 - FIRST_COSTLY;

pub(super) struct Search<const W: usize> {
    graph: Graph<W>,
    closures: Closures<W>,
}

impl<const W: usize> Search<W> {
    pub(super) fn new(marks: &Marks) -> Self {
        let graph = Graph::new(marks);
        let closures = Closures(vec![[None; COSTLY]; graph.len()]);
        Self { graph, closures }
    }

    pub(super) fn easiest(
        &mut self,
        marks: &Marks,
        techniques: Techniques,
        meter: &Meter,
    ) -> Option<Step> {
        let state = State::new(&self.graph, self.graph.left_in(marks));
        techniques.iter().find_map(|technique| {
            let scene = Scene::new(&self.graph, &state, technique, meter);
            let mut splits = scene.splits(&self.closures.survey(scene));
            splits.retain(|&split| !scene.overlooks(split));
            let prover = Prover::new(scene);
            prover.step(prover.best_proof(splits)?, state.left)
        })
    }

    pub(super) fn every(&self, marks: &Marks, technique: Technique, meter: &Meter) -> Vec<Step> {
        let state = State::new(&self.graph, self.graph.left_in(marks));
        let scene = Scene::new(&self.graph, &state, technique, meter);
        let prover = Prover::new(scene);
        let proofs = prover.best_proofs(scene.splits(&scene.survey()));
        let steps = proofs
            .into_iter()
            .map(|proof| prover.step(proof, state.left));
        steps.map_while(|step| step).collect()
    }
}

/// What each candidate left, by each costly technique, when that was last surveyed.
///
/// What a chain ruled out, it still does with fewer candidates on the board or a stronger
/// technique. So a closure starts where the last one ended.
struct Closures<const W: usize>(Vec<[Option<Set<W>>; COSTLY]>);

impl<const W: usize> Closures<W> {
    fn survey(&mut self, scene: Scene<W>) -> Survey<W> {
        match (scene.technique as usize).checked_sub(FIRST_COSTLY) {
            Some(level) => Survey::by(scene, |id| self.renew(scene, id, level)),
            None => scene.survey(),
        }
    }

    fn renew(&mut self, scene: Scene<W>, id: Id, level: usize) -> Set<W> {
        let (known, board) = (&mut self.0[id.index()][..=level], scene.state.left);
        match known[level] {
            // The board has lost nothing that this candidate had not ruled out.
            Some(left) if (left - board).is_empty() => left,
            _ => {
                let ruled_out = known.iter().flatten().map(|&left| board - left);
                let doomed = ruled_out.fold(scene.rivals(id), |all, set| all | set);
                *known[level].insert(scene.closure(doomed))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::logic::Board;
    use crate::sudoku::logic::forcing::Forcing;
    use crate::sudoku::logic::forcing::split::Split;

    const INKALA: &str =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

    /// Every split that the technique has, whatever the survey says.
    fn every_split<const W: usize>(scene: Scene<W>) -> Vec<Split> {
        let ids = scene.state.left.iter();
        let absurd = (ids.clone().flat_map(|id| [id.is(true), id.is(false)])).map(Split::Absurd);
        let either = ids.filter(|&id| scene.choices(id) > 2).map(Split::Either);
        let members = scene.groups().map(Split::Members);
        match scene.technique {
            Technique::Nishio => absurd.collect(),
            Technique::MultipleForcingChains => members.collect(),
            _ => absurd.chain(members).chain(either).collect(),
        }
    }

    /// Compares the techniques up to the one that each hard step needs. Gives the number of proofs.
    fn compare<const W: usize>(puzzle: &str) -> usize {
        let meter = Meter::default();
        let mut board = Board::new(&puzzle.parse().unwrap()).unwrap();
        let marks = |board: &Board| Marks::new(&board.grid(), &board.candidates());
        let (mut search, mut compared) = (Search::<W>::new(&marks(&board)), 0);
        while let Some(step) = board.hint() {
            let state = State::new(&search.graph, search.graph.left_in(&marks(&board)));
            for technique in (Forcing::techniques().iter()).filter(|&t| t <= step.technique()) {
                let scene = Scene::new(&search.graph, &state, technique, &meter);
                let prover = Prover::new(scene);
                let outline = |splits| {
                    let proofs = prover.best_proofs(splits).into_iter();
                    let mut all = Vec::from_iter(proofs.map(|p| (p.conclusion, p.complexity)));
                    all.sort_unstable();
                    all
                };
                let plain = outline(every_split(scene));
                for survey in [scene.survey(), search.closures.survey(scene)] {
                    assert_eq!(outline(scene.splits(&survey)), plain, "{technique}");
                }
                compared += plain.len();
            }
            board.apply(&step);
        }
        compared
    }

    #[test]
    fn a_survey_holds_back_no_proof() {
        let puzzles = include_str!("../../../../tests/puzzles/hard.txt")
            .lines()
            .skip(1);
        let wide: usize = puzzles.take(6).map(compare::<12>).sum();
        let nested = compare::<4>(INKALA);
        assert!(wide > 500 && nested > 100, "{wide} {nested}");
    }
}
