//! Every instance of every technique is true, in any position that agrees with the solution.
//!
//! A path takes the easiest step each time, so it never asks for a hard technique while an easier
//! one applies. `hint --all` does, and so may a player. The positions here are therefore made at
//! random: true digits are placed, false candidates are removed, and givens are blanked.

use proptest::prelude::*;
use proptest::test_runner::{TestRng, TestRunner};
use quadrille::Limits;
use quadrille::sudoku::game::{Game, Hint};
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::{Board, Level, PuzzleBoard, Step, Technique, Techniques};
use quadrille::sudoku::matrix::Placement;
use quadrille::sudoku::{
    AutoSolver, Cell, Grid, Puzzle, Rule, Shape, SolveError, Solver, ValueSet,
};

use crate::classic::{Walk, from_candidates, with_marks};
use crate::common::plain_rules::{KINDS, Maker, keeps_in};
use crate::common::seeded;
use crate::puzzles::{BEFORE_TREES, JIGSAW, quick, rated};
use crate::soundness::check;

fn random() -> TestRng {
    TestRunner::new(seeded(1)).new_rng()
}

/// One of `choices`.
fn pick<T: Copy>(choices: &[T], random: &mut TestRng) -> T {
    choices[random.random_range(0..choices.len())]
}

/// A random position near `start`, with `solution` as its only one.
fn scramble(start: &Puzzle, solution: &[u8], random: &mut TestRng) -> Puzzle {
    let side = start.shape().side();
    let any_value = (1 << side) - 1;
    let mut values = start.values().to_vec();
    let mut marks = (start.marks()).map_or(vec![any_value; values.len()], |marks| {
        marks.iter().map(|set| set.bits()).collect()
    });
    // Small changes keep the rare patterns of the start, and large ones make others.
    let [blanked, placed, mut removed] = match random.random_bool(0.4) {
        true => [0.0, 0.01, 0.01],
        false => [
            pick(&[0.0, 0.0, 0.2, 1.0], random),
            pick(&[0.0, 0.05, 0.2, 0.5], random),
            pick(&[0.0, 0.05, 0.2, 0.5], random),
        ],
    };
    for cell in 0..values.len() {
        if values[cell] != 0 && random.random_bool(blanked) {
            (values[cell], marks[cell]) = (0, any_value);
        }
        if random.random_bool(placed) {
            values[cell] = solution[cell];
        }
    }
    loop {
        for (marks, &right) in marks.iter_mut().zip(solution) {
            let lost = (0..side).filter(|_| random.random_bool(removed));
            *marks &= !lost.map(|bit| 1 << bit).sum::<u32>() | 1 << (right - 1);
        }
        let position = Puzzle::new(start.shape().clone(), values.clone())
            .and_then(|puzzle| puzzle.with_rules(start.rules().to_vec()))
            .and_then(|puzzle| {
                puzzle.with_marks(marks.iter().copied().map(ValueSet::from_bits).collect())
            })
            .unwrap();
        match position.solve() {
            Ok(_) => return position,
            Err(error) => assert_eq!(error, SolveError::MultipleSolutions),
        }
        removed = 0.1;
    }
}

/// Checks every instance of `techniques` on `board`, and gives those that had one.
fn check_classic(board: &Board, solution: &Grid, techniques: Techniques) -> Techniques {
    // Some positions have so many nested chains that listing them takes seconds.
    let limits = Limits::new().steps(2000);
    let mut met = Techniques::EMPTY;
    for technique in techniques.iter() {
        let steps = board.within(&limits).instances(technique);
        for step in steps.unwrap_or_default() {
            check(&step, board, solution);
            met |= step.technique().into();
        }
    }
    met
}

fn check_step(step: &Step, position: &Puzzle, solution: &[u8]) {
    let is_true = |placed: &Placement| {
        let (row, column) = placed.cell();
        solution[row * position.shape().side() + column] == placed.value
    };
    assert_ne!(step.placement().is_some(), !step.removals().is_empty());
    assert!(
        step.placement().iter().all(is_true) && !step.removals().iter().any(is_true),
        "{step}\nin {position:?}"
    );
}

/// Checks every instance of every technique in `position`, and gives the techniques that had one.
fn check_any_shape(position: &Puzzle, solution: &[u8]) -> Techniques {
    let board = PuzzleBoard::new(position).unwrap();
    let steps = Techniques::ALL.iter().flat_map(|t| board.instances(t));
    let checked = steps.inspect(|step| check_step(step, position, solution));
    checked.map(|step| step.technique()).collect()
}

/// Plays a game of `puzzle` by right moves in any order, and checks the hints between them.
fn check_game(puzzle: &Puzzle, solution: &[u8], random: &mut TestRng) {
    let (mut game, side) = (Game::new(puzzle).unwrap(), puzzle.shape().side());
    if random.random() {
        game.fill_marks();
    }
    while let Some(hint) = game.hint() {
        match &hint {
            Hint::Step(step) => check_step(step, &game.to_puzzle(), solution),
            _ => assert!(matches!(hint, Hint::Reveal(_)), "{hint}"),
        }
        game.follow(&hint).unwrap();
        for _ in 0..4 * side {
            let at = random.random_range(0..solution.len());
            let (cell, value) = ((at / side, at % side), random.random_range(1..=side as u8));
            match game.value(cell) {
                Some(_) => {}
                None if value == solution[at] => game.place(cell, value).unwrap(),
                None => game.unmark(cell, value).unwrap(),
            }
        }
    }
    assert!(game.is_finished());
}

fn classic(rounds: usize) {
    let (random, mut met) = (&mut random(), Techniques::EMPTY);
    let without_trees = quick() | Techniques::PLAYERS;
    for (grid, _) in (0..rounds).flat_map(|_| rated()) {
        let solution = Solver::new().solve(&grid).unwrap();
        let first = Board::new(&grid).unwrap().ceiling(BEFORE_TREES);
        let steps = first.path().steps;
        let hardest = (0..steps.len()).max_by_key(|&nth| steps[nth].rating());
        let (hardest, any) = (hardest.unwrap_or(0), random.random_range(0..=steps.len()));
        // Some patterns, such as the BUG, occur almost only where a path needs them.
        for taken in [0, any, hardest, hardest, hardest] {
            let mut board = first.clone();
            steps[..taken].iter().for_each(|step| board.apply(step));
            let candidates = board.candidates();
            let bits = |cell| candidates[cell].iter().map(|d| 1 << (d.get() - 1)).sum();
            let marks = Cell::all().map(bits);
            let start =
                Puzzle::from(board.grid()).with_marks(marks.map(ValueSet::from_bits).collect());
            let position = scramble(&start.unwrap(), solution.values(), random);
            let (digits, marks) = position.to_grid().zip(position.to_candidates()).unwrap();
            let board = match random.random_range(0..6) {
                0 => Board::unproved(&digits).unwrap(),
                1 => from_candidates(&marks),
                _ => with_marks(&digits, &marks).unwrap(),
            };
            let techniques = match random.random_bool(0.05) {
                true => Techniques::ALL,
                false => without_trees,
            };
            met |= check_classic(&board, &solution, techniques);
        }
        if random.random_bool(0.2) {
            check_game(&grid.into(), solution.values(), random);
        }
    }
    let unmet = Techniques::ALL - Techniques::RULES - met;
    assert_eq!(unmet, Techniques::EMPTY);
}

fn shapes(rounds: u64) {
    let (random, mut met) = (&mut random(), Techniques::EMPTY);
    let small = ["2x2", "2x3", "3x2+diagonal", "2x4"];
    let large = ["3x3+diagonal", "3x3+windoku", JIGSAW];
    for name in small.into_iter().chain(large) {
        let shape: Shape = name.parse().unwrap();
        for made in Generator::new(random.random()).puzzles(&shape, 2 * rounds) {
            let made = made.unwrap();
            let solution = made.solution.values();
            for _ in 0..4 {
                met |= check_any_shape(&scramble(&made.puzzle, solution, random), solution);
            }
            check_game(&made.puzzle, solution, random);
        }
    }
    assert_eq!(met, Level::Hard.techniques());
}

/// Checks positions under the rules that `make` gives for random grids, and gives the techniques met.
fn with_rules(cases: usize, make: impl Fn(&mut Maker) -> Vec<Rule>) -> Techniques {
    let (random, mut met) = (&mut random(), Techniques::EMPTY);
    let names = ["2x3", "2x2", "3x2+diagonal", "2x3", "3x3"];
    for name in names.into_iter().cycle().take(cases) {
        let shape: Shape = name.parse().unwrap();
        let made = Generator::new(random.random()).puzzle(&shape).unwrap();
        let grids = [made.solution.values().to_vec()];
        let rules = make(&mut Maker::new(&grids, random.random()).of_shape(&shape));
        let blank = Puzzle::new(shape.clone(), vec![0; grids[0].len()]).unwrap();
        let blank = blank.with_rules(rules.clone()).unwrap();
        // A random grid rarely keeps a rule for the whole grid, and in some shapes none does.
        let solution = match keeps_in(&shape, &grids[0], &rules) {
            true => made.solution,
            false => match AutoSolver::new()
                .limits(Limits::new().steps(20_000))
                .solve_any(&blank)
            {
                Ok(solution) => solution,
                Err(_) => continue,
            },
        };
        let solution = solution.values();
        let kept = |(&given, &value): (&u8, &u8)| if given == 0 { 0 } else { value };
        let givens = made
            .puzzle
            .values()
            .iter()
            .zip(solution)
            .map(kept)
            .collect();
        let start = Puzzle::new(shape, givens).and_then(|start| start.with_rules(rules));
        let start = start.unwrap();
        for _ in 0..3 {
            met |= check_any_shape(&scramble(&start, solution, random), solution);
        }
        check_game(&scramble(&start, solution, random), solution, random);
    }
    met
}

fn killers(rounds: usize) {
    // Some lack a cage, so that innies are of cages that do not cover the grid.
    let met = with_rules(20 * rounds, |maker| {
        maker.killer(5).split_off(maker.below(2))
    });
    assert_eq!(Techniques::RULES - met, Techniques::EMPTY);
}

fn rules(rounds: usize) {
    for kind in 0..KINDS {
        let met = with_rules(5 * rounds, |maker| maker.rule(kind));
        assert!(met.contains(Technique::Rule), "kind {kind}");
    }
    with_rules(5 * rounds, |maker| {
        let each = Vec::from_iter((0..KINDS).map(|kind| maker.rule(kind)));
        let kept = each
            .into_iter()
            .filter(|rules| keeps_in(&maker.shape, maker.grid, rules));
        kept.flatten().collect()
    });
}

#[test]
fn on_the_classic_grid() {
    classic(1);
}

#[test]
fn in_other_shapes() {
    shapes(1);
}

#[test]
fn in_killers() {
    killers(1);
}

#[test]
fn under_each_kind_of_rule() {
    rules(1);
}

#[test]
#[ignore = "slow"]
fn in_many_more_positions() {
    classic(30);
    shapes(100);
    killers(100);
    rules(40);
}
