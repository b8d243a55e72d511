//! A checker for steps that are trees. It knows the rules of Sudoku, and nothing of the search.

use std::collections::{BTreeSet, HashSet};

use quadrille::sudoku::logic::Technique::{self, *};
use quadrille::sudoku::logic::{Board, Candidate, Cause, Inference, Statement, Step};
use quadrille::sudoku::{Cell, House};

use crate::classic::ClassicStep;

type Marks = BTreeSet<Candidate>;

/// Panics unless `step` is a proof on `board`, by the means of its technique, and rated by its size.
pub fn replay(step: &Step, board: &Board) {
    let (grid, candidates) = (board.grid(), board.candidates());
    let empty = Cell::all().filter(|&cell| grid.get(cell).is_none());
    let of = |cell| (candidates[cell].iter()).map(move |digit| Candidate { cell, digit });
    tree(step, &empty.flat_map(of).collect(), &[]);
}

/// Checks `step` where the statements `outer` are known. Gives its complexity.
fn tree(step: &Step, marks: &Marks, outer: &[Statement]) -> usize {
    let conclusion = conclusion(step);
    assert!(marks.contains(&conclusion.candidate), "{step:#}");
    let branches = step.branches().iter();
    let nested = branches
        .clone()
        .map(|each| branch(step, each, marks, outer));
    let mut complexity: usize = nested.sum();
    let assumptions = Vec::from_iter(branches.clone().map(|branch| branch[0].statement));
    if let [branch] = step.branches() {
        assert_ne!(step.technique(), MultipleForcingChains);
        assert_eq!(conclusion, not(assumptions[0]), "{step:#}");
        let end = branch.last().unwrap().statement;
        complexity += proof(branch, end).len() + proof(branch, not(end)).len();
        complexity -= usize::from(step.technique() == ForcingChain);
    } else {
        assert!(step.technique() > Nishio);
        let choices = Marks::from_iter(assumptions.iter().map(|each| each.candidate));
        let (left, first) = (without(marks, outer), assumptions[0].candidate);
        let is_exhaustive = match assumptions[..] {
            [yes, no] if no == not(yes) => true,
            _ if assumptions.iter().any(|assumption| !assumption.holds) => false,
            _ => choices == alternatives(&left, first, step.houses().next()),
        };
        assert!(is_exhaustive, "{step:#}");
        for branch in branches {
            assert_eq!(branch.last().unwrap().statement, conclusion, "{step:#}");
            complexity += proof(branch, conclusion).len();
        }
    }
    let bounds = [
        4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048,
    ];
    let length = bounds
        .iter()
        .filter(|&bound| complexity > bound + 2)
        .count() as u8;
    let rating = match step.technique() {
        Nishio => (75 + length).max(76),
        technique => (technique.rating().tenths() + length).min(119),
    };
    assert_eq!(step.rating().tenths(), rating, "{step:#}");
    complexity
}

/// Checks each inference of a branch of `step`. Gives the complexity of the chains nested in it.
fn branch(step: &Step, branch: &[Inference], marks: &Marks, outer: &[Statement]) -> usize {
    let technique = step.technique();
    let (mut known, mut nested) = (outer.to_vec(), 0);
    for (nth, inference) in branch.iter().enumerate() {
        let (statement, premises) = (inference.statement, &inference.premises[..]);
        let candidate = statement.candidate;
        let is_last = |house| {
            // A static chain does not use what it has removed, but for the statement before.
            let own = premises.iter().filter(|premise| !outer.contains(premise));
            let is_dynamic = !matches!(technique, ForcingChain | MultipleForcingChains);
            let left = without(&alternatives(marks, candidate, house), premises);
            statement.holds && left == [candidate].into() && (is_dynamic || own.count() == 1)
        };
        let follows = match (&inference.cause, premises) {
            (Cause::Assumption, []) => nth == 0,
            (Cause::Conflict, [rival]) => {
                rival.holds && !statement.holds && conflict(rival.candidate, candidate)
            }
            (Cause::LastCandidate, _) => technique != Nishio && is_last(None),
            (Cause::LastPlace(house), _) => is_last(Some(*house)),
            (Cause::Step(inner), _) => {
                match inner.branches() {
                    [] => pattern(inner, &without(marks, premises)),
                    _ => nested += tree(inner, marks, premises),
                }
                conclusion(inner) == statement && may_nest(technique, inner.technique())
            }
            _ => false,
        };
        let is_grounded = premises.iter().all(|premise| known.contains(premise));
        let keeps_digit = candidate.digit == branch[0].statement.candidate.digit;
        assert!(follows && is_grounded, "{statement} in {step:#}");
        assert!(marks.contains(&candidate) && (technique != Nishio || keeps_digit));
        known.push(statement);
    }
    assert_eq!(branch[0].cause, Cause::Assumption, "{step:#}");
    nested
}

fn may_nest(outer: Technique, inner: Technique) -> bool {
    match inner {
        Pointing | Claiming | NakedPair | HiddenPair | XWing => outer >= DynamicForcingChainPlus,
        ForcingChain => outer == NestedForcingChain || outer == NestedMultipleChains,
        MultipleForcingChains => outer == NestedMultipleChains,
        DynamicForcingChain => outer >= NestedDynamicChain,
        NestedForcingChain => outer == DoublyNestedChain,
        _ => false,
    }
}

/// Checks locked candidates, a pair or an X-wing.
fn pattern(step: &Step, marks: &Marks) {
    let victim = step.removed().next().unwrap();
    let (cells, houses) = (
        Vec::from_iter(step.grid_cells()),
        Vec::from_iter(step.houses()),
    );
    let within =
        |houses: &[House], c: &Candidate| c.cell.houses().iter().any(|h| houses.contains(h));
    let in_cells = |c: &Candidate| cells.contains(&c.cell);
    let of_digits = |c: &Candidate| step.digits().contains(c.digit);
    let placed = |houses: &[House], c: &Candidate| within(houses, c) && of_digits(c);
    let confines = |base: &dyn Fn(&Candidate) -> bool, cover: &dyn Fn(&Candidate) -> bool| {
        marks.iter().filter(|c| base(c)).all(cover) && cover(&victim) && !base(&victim)
    };
    let sizes = (step.digits().len(), houses.len());
    let (bases, covers) = houses.split_at(houses.len() / 2);
    let holds = match (step.technique(), sizes, cells.len()) {
        (NakedPair, (2, 1), 2) => confines(&in_cells, &|c| placed(&houses, c)),
        (HiddenPair, (2, 1), 2) => confines(&|c| placed(&houses, c), &in_cells),
        (Pointing | Claiming, (1, 2), _) | (XWing, (1, 4), 4) => {
            confines(&|c| placed(bases, c), &|c| placed(covers, c))
        }
        _ => false,
    };
    assert!(holds, "{step}");
}

/// The statements of `branch` on which `statement` rests, itself included. It must be there.
fn proof(branch: &[Inference], statement: Statement) -> HashSet<Statement> {
    let (mut wanted, mut found) = (HashSet::from([statement]), HashSet::new());
    for inference in branch.iter().rev() {
        if wanted.contains(&inference.statement) {
            found.insert(inference.statement);
            wanted.extend(&inference.premises);
        }
    }
    assert!(found.contains(&statement), "{statement} is never stated");
    found
}

fn conclusion(step: &Step) -> Statement {
    let effects = Vec::from_iter(step.placed().into_iter().chain(step.removed()));
    assert_eq!(effects.len(), 1);
    Statement {
        candidate: effects[0],
        holds: step.placed().is_some(),
    }
}

fn not(statement: Statement) -> Statement {
    Statement {
        holds: !statement.holds,
        ..statement
    }
}

fn conflict(a: Candidate, b: Candidate) -> bool {
    match a.digit == b.digit {
        true => a.cell.peers().any(|peer| peer == b.cell),
        false => a.cell == b.cell,
    }
}

fn without(marks: &Marks, statements: &[Statement]) -> Marks {
    let denied = statements.iter().filter(|statement| !statement.holds);
    marks - &denied.map(|statement| statement.candidate).collect()
}

/// The places for the digit of `candidate` in `house`, or without one the candidates of its cell.
fn alternatives(marks: &Marks, candidate: Candidate, house: Option<House>) -> Marks {
    let is_alternative = |other: &Candidate| match house {
        Some(house) => other.digit == candidate.digit && other.cell.houses().contains(&house),
        None => other.cell == candidate.cell,
    };
    marks.iter().copied().filter(is_alternative).collect()
}
