//! The search of a board, which remembers its surveys from one step to the next.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::graph::{Graph, State};
use super::prover::Prover;
use super::scene::Scene;
use super::set::{Id, Set};
use super::survey::Survey;
use crate::sudoku::logic::classic::Marks;
use crate::sudoku::logic::meter::Meter;
use crate::sudoku::logic::steps::{Found, Technique, Techniques};

/// The words of a set of candidates: enough for nearly any puzzle that has givens, and for all 729.
const NARROW: usize = 4;
const WIDE: usize = 12;

/// The first of the techniques whose surveys are costly enough to remember, and how many they are.
const FIRST_COSTLY: usize = Technique::DynamicForcingChainPlus as usize;
const COSTLY: usize = Technique::DoublyNestedChain as usize + 1 - FIRST_COSTLY;

/// A search for steps that are trees, on one board as it loses candidates.
#[derive(Default)]
pub struct Forcing {
    narrow: Option<Box<Search<NARROW>>>,
    wide: Option<Box<Search<WIDE>>>,
}

impl Forcing {
    /// Finds the simplest step of the first `wanted` technique that has one or, if `found` keeps all,
    /// the simplest for each thing that it proves.
    pub fn search(&mut self, marks: &Marks, wanted: Techniques, meter: &Meter, found: &mut Found) {
        if marks.candidates.iter().count() <= 64 * NARROW {
            let search = self.narrow.get_or_insert_with(|| Search::new(marks));
            search.run(marks, wanted, meter, found);
        } else {
            let search = self.wide.get_or_insert_with(|| Search::new(marks));
            search.run(marks, wanted, meter, found);
        }
    }
}

struct Search<const W: usize> {
    graph: Graph<W>,
    closures: Closures<W>,
}

impl<const W: usize> Search<W> {
    fn new(marks: &Marks) -> Box<Self> {
        let graph = Graph::new(marks);
        let closures = Closures(vec![[None; COSTLY]; graph.len()]);
        Box::new(Self { graph, closures })
    }

    fn run(&mut self, marks: &Marks, techniques: Techniques, meter: &Meter, found: &mut Found) {
        let graph = &self.graph;
        let state = &State::new(graph, graph.left_in(marks));
        found.each(techniques.iter(), |technique, found| {
            let scene = Scene {
                graph,
                state,
                technique,
                meter,
            };
            let mut splits = scene.splits(&self.closures.survey(scene));
            splits.retain(|&split| found.keeps_all || !scene.overlooks(split));
            let prover = Prover::new(scene);
            for proof in prover.best_proofs(splits, found.keeps_all) {
                found.add(prover.step(proof, state.left));
            }
        });
    }
}

/// For each candidate and each costly technique, what assuming it left at the last survey.
///
/// What a chain ruled out, it still rules out with fewer candidates on the board or with a stronger
/// technique. So each closure starts where the last one ended.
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
