//! The Sudoku matrix, and puzzles of any shape.

use proptest::prelude::*;
use quadrille::cover::Engine;
use quadrille::sudoku::matrix::{self, Constraint};
use quadrille::sudoku::{AutoSolver, Grid, Puzzle, Shape, SolveError, ValueSet};
use quadrille::{Limits, Stop};

use crate::common::{corpus_lines, sample, seeded, symmetry};

fn solvers() -> [AutoSolver; 2] {
    [Engine::Auto, Engine::Links].map(|engine| AutoSolver::new().engine(engine))
}

fn empty(shape: Shape) -> Puzzle {
    let cells = shape.side().pow(2);
    Puzzle::new(shape, vec![0; cells]).unwrap()
}

fn completes(puzzle: &Puzzle, solution: &Puzzle) -> bool {
    let mut cells = puzzle.values().iter().zip(solution.values());
    solution.check().is_ok()
        && cells.all(|(&given, &value)| value != 0 && (given == 0 || given == value))
}

#[test]
fn an_empty_grid_has_four_items_a_cell_and_an_option_for_each_value() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (5, 5)] {
        let side = rows * columns;
        let problem = matrix::build(&empty(Shape::with_boxes(rows, columns).unwrap())).unwrap();
        assert_eq!(problem.items().len(), 4 * side * side);
        assert_eq!(problem.options().len(), side * side * side);
    }
}

#[test]
fn a_placement_meets_its_cell_and_its_houses() {
    let problem = matrix::build(&Grid::EMPTY.into()).unwrap();
    for (id, placement) in problem.options() {
        let (row, column, value) = (placement.row, placement.column, placement.value);
        let houses = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        let houses = houses.map(|house| Constraint::House { house, value });
        let items: Vec<_> = problem.items_of(id).map(|(&item, _)| item).collect();
        assert_eq!(
            (items[0], &items[1..]),
            (Constraint::Cell { row, column }, &houses[..])
        );
    }
}

#[test]
fn one_solver_takes_shape_after_shape() {
    let four = || Shape::with_side(4).unwrap();
    for mut solver in solvers() {
        assert_eq!(solver.count(&empty(four())).unwrap(), 288);
        assert_eq!(solver.count(&empty(four().diagonal())).unwrap(), 48);
        assert_eq!(solver.solutions(&empty(four())).unwrap().count(), 288);
        solver.set_limits(Limits::new().steps(1_000_000));
        for side in [6, 9, 12, 16, 25] {
            let puzzle = empty(Shape::with_side(side).unwrap());
            assert!(completes(&puzzle, &solver.solve_any(&puzzle).unwrap()));
            assert_eq!(solver.solve(&puzzle), Err(SolveError::MultipleSolutions));
        }
    }
}

#[test]
fn pencil_marks_are_kept_to() {
    let mut marks = vec![ValueSet::up_to(4); 16];
    marks[5] = ValueSet::from_iter([1, 3]);
    let puzzle = empty(Shape::with_side(4).unwrap())
        .with_marks(marks)
        .unwrap();
    for mut solver in solvers() {
        let values = solver
            .solutions(&puzzle)
            .unwrap()
            .map(|solution| solution.unwrap().values()[5]);
        assert_eq!(
            values
                .map(|value| assert!(value == 1 || value == 3))
                .count(),
            144
        );
    }
}

#[test]
fn a_clash_is_named_and_a_limit_is_no_verdict() {
    let mut values = vec![0; 36];
    (values[0], values[8]) = (5, 5);
    let clashing = Puzzle::new(Shape::with_side(6).unwrap(), values).unwrap();
    assert_eq!(matrix::build(&clashing).err(), clashing.check().err());
    for solver in solvers() {
        let mut solver = solver.limits(Limits::new().steps(5));
        let error = solver.solve(&clashing).unwrap_err();
        assert!(matches!(error, SolveError::Invalid(_)));
        assert_eq!(
            error.to_string(),
            "r1c1 and r2c3 hold the same given, in box 1"
        );
        assert_eq!(
            solver.solve(&sample("hard", 1)[0].into()),
            Err(Stop::Steps.into())
        );
    }
}

#[test]
fn nothing_carries_over_from_one_puzzle_to_the_next() {
    for (mut used, fresh) in solvers().into_iter().zip(solvers()) {
        for grid in sample("stubborn", 11) {
            let (mut fresh, before) = (fresh.clone(), used.cover_steps());
            assert_eq!(used.solve_any(&grid.into()), fresh.solve_any(&grid.into()));
            assert_eq!(used.cover_steps() - before, fresh.cover_steps());
        }
    }
}

#[test]
#[ignore = "reads the corpora"]
fn the_counts_of_tdoku_are_reached() {
    for line in corpus_lines("puzzles/tdoku-tests.txt") {
        let fields: Vec<&str> = line.split(':').collect();
        let puzzle = fields[0].parse::<Grid>().unwrap().into();
        for mut solver in solvers() {
            assert_eq!(
                solver.count(&puzzle).unwrap_or_default().to_string(),
                fields[1]
            );
            let solution = solver
                .solve(&puzzle)
                .ok()
                .map(|solution| solution.to_grid().unwrap().to_string());
            assert_eq!(solution.as_deref(), (fields[1] == "1").then(|| fields[2]));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A step takes well under a microsecond.
    #[test]
    #[ignore = "reads the corpora"]
    fn verdicts_take_few_steps_however_the_grid_is_turned(symmetry in symmetry()) {
        for line in corpus_lines("puzzles/verdicts.txt") {
            let (grid, expected) = line.split_once(' ').unwrap();
            let puzzle = symmetry.apply(&grid.parse()?).into();
            for solver in solvers() {
                match solver.limits(Limits::new().steps(100_000)).solve(&puzzle) {
                    Ok(solution) => prop_assert_eq!(solution, symmetry.apply(&expected.parse()?).into()),
                    Err(SolveError::Invalid(_)) => prop_assert_eq!(expected, "invalid"),
                    Err(SolveError::NoSolution) => prop_assert_eq!(expected, "none"),
                    Err(SolveError::MultipleSolutions) => prop_assert_eq!(expected, "multiple"),
                    Err(error) => prop_assert!(false, "{}: {}", grid, error),
                }
            }
        }
    }
}
