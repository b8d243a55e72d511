use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use quadrille::cover::Engine;
use quadrille::sudoku::AutoSolver;
use quadrille::sudoku::SolveError;
use quadrille::sudoku::generate::{GenerateError, Generated, Generator, Symmetry};
use quadrille::sudoku::{Puzzle, Shape};

use crate::common::seeded;
use crate::{NO_GRID, SYMMETRIES, orbit, shape};

fn links() -> AutoSolver {
    AutoSolver::new().engine(Engine::Links)
}

/// Every height and width that a box may have.
fn boxes() -> impl Iterator<Item = (usize, usize)> {
    (2..=12).flat_map(|rows| (2..=25 / rows).map(move |columns| (rows, columns)))
}

fn blanks(puzzle: &Puzzle) -> usize {
    puzzle.values().iter().filter(|&&value| value == 0).count()
}

/// Checks all that is promised of a puzzle.
fn check(
    Generated {
        puzzle, solution, ..
    }: &Generated<Puzzle>,
    symmetry: Symmetry,
) {
    let (shape, values, mut solver) = (puzzle.shape(), puzzle.values(), links());
    assert_eq!(
        solver.solve(puzzle).as_ref(),
        Ok(solution),
        "{shape} {puzzle}"
    );
    let side = shape.side();
    if side > 9 {
        // Singles are forced moves, so the search takes one step for each blank and no more.
        assert_eq!(
            solver.cover_steps(),
            blanks(puzzle) as u64,
            "{shape} {puzzle}"
        );
    }
    for cell in (0..values.len()).filter(|&cell| values[cell] != 0) {
        let mut fewer = values.to_vec();
        for other in orbit(symmetry, side, cell) {
            assert_ne!(values[other], 0, "{symmetry} {puzzle}");
            fewer[other] = 0;
        }
        if side <= 9 {
            let fewer = Puzzle::new(shape.clone(), fewer).unwrap();
            assert_eq!(solver.solve(&fewer), Err(SolveError::MultipleSolutions));
        }
    }
}

/// Regions that start as stripes of `height` rows and then trade cells with their neighbours.
fn jigsaw(side: usize, trades: &[(usize, bool)]) -> Shape {
    let height = side.isqrt();
    let mut cells: Vec<_> = (0..side * side).collect();
    cells.sort_by_key(|cell| (cell / side / height, cell % side));
    let mut labels = vec![0; side * side];
    for (nth, cell) in cells.into_iter().enumerate() {
        labels[cell] = nth / side;
    }
    for &(at, down) in trades {
        let cell = at % (side * side - side);
        labels.swap(cell, cell + if down { side } else { 1 });
    }
    Shape::with_regions(&labels).unwrap()
}

fn trades(count: usize) -> impl Strategy<Value = Vec<(usize, bool)>> {
    prop::collection::vec((0..600_usize, any::<bool>()), 0..count)
}

fn with_extras(shape: Shape, diagonal: bool, windoku: bool) -> Shape {
    let shape = if diagonal { shape.diagonal() } else { shape };
    let windows = shape.clone().windoku().ok().filter(|_| windoku);
    windows.unwrap_or(shape)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn boxed_puzzles_are_unique_by_links(
        (rows, columns) in select(vec![(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4)]),
        (diagonal, windoku, seed) in any::<(bool, bool, u64)>(),
        symmetry in select(&SYMMETRIES),
    ) {
        let shape = with_extras(Shape::with_boxes(rows, columns).unwrap(), diagonal, windoku);
        match Generator::new(seed).symmetry(symmetry).puzzle(&shape) {
            Ok(made) => check(&made, symmetry),
            Err(error) => assert_eq!((error, shape.side()), (GenerateError::NoGrid, 4)),
        }
    }

    #[test]
    fn small_jigsaws_have_puzzles_exactly_if_they_have_grids(
        side in 4..=7_usize,
        trades in trades(20),
        (diagonal, seed) in any::<(bool, u64)>(),
        symmetry in select(&SYMMETRIES),
    ) {
        let shape = with_extras(jigsaw(side, &trades), diagonal, false);
        match Generator::new(seed).symmetry(symmetry).puzzle(&shape) {
            Ok(made) => check(&made, symmetry),
            Err(error) => {
                assert_eq!(error, GenerateError::NoGrid);
                let first_row = (1..=side as u8).chain(std::iter::repeat(0));
                let start = Puzzle::new(shape, first_row.take(side * side).collect()).unwrap();
                assert_eq!(links().solve_any(&start), Err(SolveError::NoSolution));
            }
        }
    }
}

/// Regions that have a grid: boxes that trade cells nearby which hold the same value in one.
fn planted_jigsaw(side: usize, seed: u64) -> Shape {
    let boxed = Shape::with_side(side).unwrap();
    let grid = Generator::new(seed).puzzle(&boxed).unwrap().solution;
    let mut labels = boxed.regions();
    for cell in (0..side * side - side - 1).filter(|cell| cell % side != side - 1) {
        if grid.values()[cell] == grid.values()[cell + side + 1] {
            labels.swap(cell, cell + side + 1);
        }
    }
    Shape::with_regions(&labels).unwrap()
}

#[test]
fn larger_jigsaws_are_unique_by_links() {
    let planted = [9, 10, 12, 16, 20, 25].map(|side| planted_jigsaw(side, 1));
    let prime = [11, 13, 23].map(|side| jigsaw(side, &[]));
    for shape in planted.iter().chain(&prime) {
        check(&Generator::new(2).puzzle(shape).unwrap(), Symmetry::None);
    }
}

#[test]
fn one_misplaced_cell_in_large_regions_is_found_out() {
    for (side, width) in [(9, 3), (16, 4), (25, 5)] {
        // Two neighbours that trade boxes would have to hold the same value.
        for (cell, neighbour) in [(width - 1, width), ((width - 1) * side, width * side)] {
            let mut labels = Shape::with_side(side).unwrap().regions();
            labels.swap(cell, neighbour);
            let made = Generator::new(1).puzzle(&Shape::with_regions(&labels).unwrap());
            assert_eq!(made, Err(GenerateError::NoGrid));
        }
    }
}

#[test]
fn every_size_of_box_has_puzzles() {
    for (seed, (rows, columns)) in (0..).zip(boxes()) {
        let shape = Shape::with_boxes(rows, columns).unwrap();
        let shape = with_extras(shape, seed % 2 == 1, true);
        check(
            &Generator::new(seed).puzzle(&shape).unwrap(),
            Symmetry::None,
        );
    }
}

#[test]
fn regions_without_a_grid_say_so() {
    let items: Vec<_> = Generator::new(1)
        .threads(2)
        .puzzles(&shape(NO_GRID), 9)
        .collect();
    assert_eq!(items, [Err(GenerateError::NoGrid)]);
}

#[test]
fn regions_that_wrap_round_have_grids_only_at_odd_sides() {
    // A region for each broken diagonal needs a transversal of the cyclic Latin square.
    for side in 4..=8 {
        let labels: Vec<_> = (0..side * side)
            .map(|cell| (cell / side + cell % side) % side)
            .collect();
        match Generator::new(1).puzzle(&Shape::with_regions(&labels).unwrap()) {
            Ok(made) if side % 2 == 1 => check(&made, Symmetry::None),
            made => assert_eq!((made, side % 2), (Err(GenerateError::NoGrid), 0)),
        }
    }
}

#[test]
fn every_small_grid_turns_up() {
    let made = Generator::new(1).puzzles(&shape("2x2"), 4000);
    let grids: HashSet<_> = made.map(|made| made.unwrap().solution).collect();
    assert_eq!(grids.len(), 288);
}

#[test]
#[ignore = "slow"]
fn large_puzzles_are_mostly_blank_for_any_seed() {
    for (name, seeds, fewest) in [("4x4", 400, 129), ("5x5", 60, 282)] {
        // The other symmetries keep four or eight givens at a time.
        for (seed, &symmetry) in (0..seeds).zip(SYMMETRIES[..4].iter().cycle()) {
            let made = Generator::new(seed)
                .symmetry(symmetry)
                .puzzle(&shape(name))
                .unwrap();
            check(&made, symmetry);
            assert!(blanks(&made.puzzle) >= fewest);
        }
    }
}

#[test]
#[ignore = "slow"]
fn regions_that_defy_a_proof_still_come_to_an_end() {
    // They have no grid: two of their cells lie on no arrangement of a single value.
    let regions =
        "222221333221211333211111363444444663444586699777588669775558699755558699777888899";
    let made = Generator::new(1).puzzle(&shape(&format!("jigsaw:{regions}")));
    assert!(matches!(
        made,
        Err(GenerateError::NoGrid | GenerateError::NoGridFound)
    ));
}

#[test]
fn regions_that_local_search_cannot_always_fill_have_varied_puzzles() {
    let shape = shape("jigsaw:7567455122123635317244766325532531674477361164124");
    let mut solutions = HashSet::new();
    for made in Generator::new(1).puzzles(&shape, 8).map(Result::unwrap) {
        check(&made, Symmetry::None);
        assert!(solutions.insert(made.solution));
    }
}
