//! The calls on `Puzzle` and `AutoSolver`, against the dancing links.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use quadrille::cover::Engine;
use quadrille::sudoku::{Approximation, AutoSolver, Grid, Puzzle, Shape, SolveError, ValueSet};
use quadrille::{Cancel, Limits, Stop};

use crate::common::{sample, seeded};

/// Above the number of solutions at which counting turns to the census.
const MANY: u64 = 1500;

fn links() -> AutoSolver {
    AutoSolver::new().engine(Engine::Links)
}

fn blank(shape: &str) -> Puzzle {
    let shape: Shape = shape.parse().unwrap();
    Puzzle::new(shape.clone(), vec![0; shape.side().pow(2)]).unwrap()
}

/// A puzzle for each method: classic givens, classic pencil marks, a blank shape, and a variant.
fn one_of_each() -> [Puzzle; 4] {
    let marked =
        blank("3x3").with_marks([vec![ValueSet::up_to(2)], vec![ValueSet::up_to(9); 80]].concat());
    [
        blank("3x3"),
        marked.unwrap(),
        blank("2x3+diagonal"),
        blank("3x3+diagonal"),
    ]
}

/// Part of a full grid, perhaps with a stray value, and perhaps with pencil marks.
fn puzzle() -> impl Strategy<Value = Puzzle> {
    let shapes = vec![
        "3x3",
        "3x3",
        "3x3",
        "3x3+diagonal",
        "3x3+windoku",
        "2x3",
        "2x2",
        "2x2+diagonal",
    ];
    let cells = vec((0..100, any::<u32>()), 81);
    let stray = prop::option::weighted(0.3, (0..81_usize, 0..9_usize));
    let parts = (
        prop::sample::select(shapes),
        0..8_usize,
        cells,
        25..70,
        stray,
        0..4,
    );
    parts.prop_map(|(shape, nth, cells, density, stray, marking)| {
        let (empty, mut links) = (blank(shape), links());
        let full = links.solutions(&empty).unwrap().nth(nth).unwrap().unwrap();
        let (side, cells) = (empty.shape().side(), full.values().iter().zip(cells));
        let given = |(&value, (roll, _))| if roll < density { value } else { 0 };
        let mut values: Vec<u8> = cells.clone().map(given).collect();
        if let Some((cell, value)) = stray {
            values[cell % (side * side)] = (value % side) as u8 + 1;
        }
        let all = (1 << side) - 1;
        let marks: Vec<u32> = match marking {
            0 => (cells.map(|(value, (_, bits))| (bits | bits >> 9 | 1 << (value - 1)) & all))
                .collect(),
            // Givens in disguise.
            1 => (values.iter_mut().map(std::mem::take))
                .map(|value| if value == 0 { all } else { 1 << (value - 1) })
                .collect(),
            _ => vec![all; side * side],
        };
        let puzzle = Puzzle::new(empty.shape().clone(), values).unwrap();
        puzzle
            .with_marks(Vec::into_iter(marks).map(ValueSet::from_bits).collect())
            .unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_call_agrees_with_the_links(puzzle in puzzle(), limit in 0..2 * MANY) {
        let mut auto = AutoSolver::new();
        prop_assert_eq!(puzzle.solve(), links().solve(&puzzle));
        for limit in [2, 6, 7, 24, 25] {
            let count = AutoSolver::new().count_up_to(&puzzle, limit);
            prop_assert_eq!(count, links().count_up_to(&puzzle, limit));
        }
        prop_assert_eq!(auto.count_up_to(&puzzle, limit), links().count_up_to(&puzzle, limit));
        prop_assert_eq!(auto.solve_any(&puzzle).err(), links().solve_any(&puzzle).err());

        let count = links().count_up_to(&puzzle, MANY).unwrap_or(0);
        prop_assert_eq!(puzzle.solutions().take(MANY as usize).count() as u64, count);
        if count < MANY {
            prop_assert_eq!(puzzle.count(), count);
            let mut links = links();
            let all: HashSet<Puzzle> = links.solutions(&puzzle).into_iter().flatten().flatten().collect();
            prop_assert_eq!(&puzzle.solutions().collect::<HashSet<_>>(), &all);
            if let Ok(any) = auto.solve_any(&puzzle) {
                prop_assert!(all.contains(&any));
                prop_assert_eq!(auto.estimate(&puzzle, None, 0), Ok(Approximation::Exact(count.into())));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_batch_answers_as_single_calls_do(puzzles in vec(puzzle(), 300), threads in 1..3_usize) {
        let (mut auto, mut single) = (AutoSolver::new().threads(threads), AutoSolver::new());
        let solved: Vec<_> = auto.solve_batch(&puzzles).collect();
        let any: Vec<_> = AutoSolver::new().solve_any_batch(&puzzles).collect();
        for (nth, puzzle) in puzzles.iter().enumerate() {
            prop_assert_eq!(&solved[nth], &single.solve(puzzle));
            prop_assert_eq!(&any[nth], &single.solve_any(puzzle));
        }
    }
}

#[test]
fn an_engine_that_is_named_does_all_the_work() {
    let mut forced = AutoSolver::new().engine(Engine::Links);
    let first = links().solve_any(&blank("3x3"));
    assert_eq!(forced.solve_any_batch(&[blank("3x3")]).next(), Some(first));
    // The census would be done at once.
    forced.set_limits(Limits::new().steps(10_000));
    assert_eq!(forced.count(&blank("2x3")), Err(Stop::Steps.into()));
}

#[test]
fn counts_past_any_enumeration_are_reached() {
    let mut auto = AutoSolver::new().threads(2);
    assert_eq!(auto.count(&blank("2x4")).unwrap(), 29_136_487_207_403_520);
    assert_eq!(auto.count(&blank("2x3+diagonal")).unwrap(), 8640);
    assert_eq!(auto.count_up_to(&blank("2x4"), 1 << 40), Ok(1 << 40));
    let band: Grid = format!("{:.<81}", "123456789456789123789123456")
        .parse()
        .unwrap();
    assert_eq!(auto.count(&band.into()).unwrap(), 7_802_998_272);
    assert_eq!(auto.found(), 7_802_998_272);
}

#[test]
fn every_method_stops_when_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    let mut auto = AutoSolver::new().limits(Limits::new().cancel(&cancel));
    let stopped = Some(SolveError::Stopped(Stop::Cancelled));
    for puzzle in one_of_each() {
        assert_eq!(auto.solve(&puzzle).err(), stopped);
        assert_eq!(auto.solve_any(&puzzle).err(), stopped);
        assert_eq!(auto.count(&puzzle).err(), stopped);
        assert_eq!(auto.estimate(&puzzle, None, 0).err(), stopped);
        let listed: Vec<_> = auto.solutions(&puzzle).unwrap().collect();
        assert_eq!(listed, [Err(Stop::Cancelled)]);
    }
    let puzzles = Vec::from_iter(sample("ordinary", 100).into_iter().map(Puzzle::from));
    let errors = auto
        .solve_batch(&puzzles)
        .map(Result::err)
        .collect::<Vec<_>>();
    assert_eq!(errors, vec![stopped; 100]);
}

#[test]
fn a_count_that_is_stopped_leaves_a_lower_bound() {
    let mut auto = AutoSolver::new().limits(Limits::new().steps(10_000));
    let sparse: Grid = format!("{:.<81}", "1...2...3.4...5...6").parse().unwrap();
    for puzzle in [sparse.into(), blank("3x3+diagonal")] {
        assert_eq!(auto.count(&puzzle), Err(Stop::Steps.into()));
        assert!(auto.found() > 0);
    }
    assert!(
        auto.found() >= 362_880,
        "one solution in every order of its values"
    );
}

#[test]
fn an_estimate_is_the_same_on_any_number_of_threads() {
    for puzzle in [blank("3x4"), blank("3x3+diagonal")] {
        let [one, two] =
            [1, 2].map(|n| AutoSolver::new().threads(n).estimate(&puzzle, Some(300), 7));
        assert!(matches!(one, Ok(Approximation::Sampled(_))));
        assert_eq!(one, two);
    }
}

#[test]
fn regions_without_a_grid_are_refuted_at_once() {
    // Two cells of one column trade regions, and so would have to be equal.
    let mut regions = Shape::classic().regions();
    regions.swap(2 * 9, 3 * 9);
    let shape = Shape::with_regions(&regions).unwrap();
    let mut auto = AutoSolver::new().limits(Limits::new().steps(10_000));
    for given in [0, 3] {
        let puzzle = Puzzle::new(shape.clone(), [vec![0; 80], vec![given]].concat()).unwrap();
        assert_eq!(auto.solve(&puzzle), Err(SolveError::NoSolution));
        assert_eq!(auto.solve_any(&puzzle), Err(SolveError::NoSolution));
        assert_eq!(auto.count(&puzzle).unwrap(), 0);
        assert_eq!(auto.solutions(&puzzle).unwrap().count(), 0);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn one_order_of_interchangeable_values_loses_no_solution(
        trades in vec((0..20_usize, 0..2_usize), 0..5),
        givens in vec((0..25_usize, 1..4_u8), 1..7),
    ) {
        let mut regions = Vec::from_iter((0..25).map(|cell| cell / 5));
        for (cell, aside) in trades {
            regions.swap(cell, cell + 4 + aside);
        }
        let mut values = vec![0; 25];
        for (cell, value) in givens {
            values[cell] = value;
        }
        let puzzle = Puzzle::new(Shape::with_regions(&regions).unwrap(), values).unwrap();
        prop_assert_eq!(puzzle.solve(), links().solve(&puzzle));
        for limit in [2, 6, 7, 24, 25] {
            let count = AutoSolver::new().count_up_to(&puzzle, limit);
            prop_assert_eq!(count, links().count_up_to(&puzzle, limit));
        }
    }
}

#[test]
fn a_large_blank_grid_is_filled_without_backtracking() {
    let mut auto = AutoSolver::new();
    let grid = auto.solve_any(&blank("5x5+windoku")).unwrap();
    assert!(grid.check().is_ok() && !grid.values().contains(&0));
    assert_eq!(auto.count_up_to(&blank("5x5+windoku"), 2), Ok(2));
    assert_eq!(auto.cover_steps(), 0);
}

#[test]
fn a_large_grid_with_few_givens_is_filled_without_backtracking() {
    let (mut auto, blank) = (AutoSolver::new(), blank("5x5+windoku"));
    let full = auto.solve_any(&blank).unwrap();
    // Other symbols than the search finds by itself, and two of them nowhere.
    let given = |(cell, &value): (usize, &u8)| {
        if cell % 13 == 0 && value > 2 {
            26 - value
        } else {
            0
        }
    };
    let givens: Vec<u8> = full.values().iter().enumerate().map(given).collect();
    let puzzle = Puzzle::new(blank.shape().clone(), givens.clone()).unwrap();
    let grid = auto.solve_any(&puzzle).unwrap();
    assert!(grid.check().is_ok() && !grid.values().contains(&0));
    assert!(
        givens
            .iter()
            .zip(grid.values())
            .all(|(&given, &value)| given == 0 || given == value)
    );
    assert_eq!(auto.cover_steps(), 0);
}

/// `shape` with a given in about one cell in `step`, from a grid that the solver would not find itself.
fn nearly_blank(shape: &str, step: usize) -> Puzzle {
    let full = AutoSolver::new().solve_any(&blank(shape)).unwrap();
    let side = full.shape().side() as u8;
    let given = |(cell, &value): (usize, &u8)| (side + 1 - value) * u8::from(cell % step == 1);
    let givens = full.values().iter().enumerate().map(given).collect();
    Puzzle::new(full.shape().clone(), givens).unwrap()
}

#[test]
fn the_first_solutions_of_a_large_grid_are_listed_without_backtracking() {
    // The last has too many givens for any two values to be interchangeable.
    for (puzzle, wanted) in [
        (blank("5x5+windoku"), 1000),
        (nearly_blank("5x5+diagonal+windoku", 97), 1000),
        (nearly_blank("5x5+diagonal", 6), 2),
    ] {
        let mut auto = AutoSolver::new();
        let listed = auto.solutions(&puzzle).unwrap().take(wanted);
        let listed: HashSet<Puzzle> = listed.map(Result::unwrap).collect();
        assert_eq!((listed.len(), auto.cover_steps()), (wanted, 0));
        for grid in listed {
            let mut cells = puzzle.values().iter().zip(grid.values());
            assert!(cells.all(|(&given, &value)| value != 0 && [0, value].contains(&given)));
            assert_eq!(grid.check(), Ok(()));
        }
    }
}

#[test]
fn sparse_grids_with_many_houses_have_no_long_tail() {
    for (shape, step) in [
        ("5x5+diagonal+windoku", 7),
        ("5x5+windoku", 4),
        ("4x4+diagonal+windoku", 6),
    ] {
        let mut auto = AutoSolver::new();
        assert_eq!(auto.count_up_to(&nearly_blank(shape, step), 2), Ok(2));
        assert!(
            auto.cover_steps() < 1_000_000,
            "{shape}: {}",
            auto.cover_steps()
        );
    }
}

/// Exact cover pauses for the turns of local search, and the listing goes on from where it stopped.
#[test]
fn a_search_that_took_turns_lists_what_a_plain_one_does() {
    const FIRST_TURN: u64 = 16_384;
    let full = AutoSolver::new()
        .solve_any(&blank("4x4+diagonal+windoku"))
        .unwrap();
    let mut paused = 0;
    for seed in [0, 5, 21, 29] {
        let mut state = seed + 1_usize;
        let mut given = |&value: &u8| {
            state = state * 75 % 65_537;
            value * u8::from(state % 100 < 26)
        };
        let givens = full.values().iter().map(&mut given).collect();
        let puzzle = Puzzle::new(full.shape().clone(), givens).unwrap();
        // A step budget turns local search off.
        let mut plain = AutoSolver::new().limits(Limits::new().steps(300_000));
        let all = plain.solutions(&puzzle).unwrap().map(Result::unwrap);
        let all: HashSet<Puzzle> = all.collect();
        let listed = Vec::from_iter(puzzle.solutions());
        assert_eq!(listed.len(), all.len());
        assert_eq!(HashSet::from_iter(listed), all);
        assert_eq!(puzzle.count(), all.len() as u64);
        let mut first = AutoSolver::new().limits(Limits::new().steps(FIRST_TURN));
        paused += usize::from(first.solve_any(&puzzle).is_err());
    }
    assert!(paused > 0, "no search was paused");
}

#[test]
fn a_listing_has_each_solution_once_after_a_short_cut() {
    let mut values = vec![0; 16];
    values[5] = 3;
    let one_given = Puzzle::new(Shape::with_side(4).unwrap(), values).unwrap();
    for (puzzle, count) in [
        (blank("2x2"), 288),
        (one_given, 72),
        (blank("2x3+diagonal"), 8640),
    ] {
        let listed = Vec::from_iter(puzzle.solutions());
        assert_eq!(listed.len(), count);
        assert_eq!(HashSet::<_>::from_iter(listed).len(), count);
    }
}

#[test]
fn exact_cover_does_not_repeat_the_grids_that_begin_a_listing() {
    // Under a step budget, the first grid comes from exact cover too. Without one, it comes from local
    // search, and the second from a swap.
    for limits in [Limits::new(), Limits::new().steps(10_000_000)] {
        for shape in ["4x4", "4x4+diagonal"] {
            let puzzle = nearly_blank(shape, 6);
            let mut auto = AutoSolver::new().limits(limits.clone());
            let listed = auto.solutions(&puzzle).unwrap().take(300);
            let listed: HashSet<Puzzle> = listed.map(Result::unwrap).collect();
            assert_eq!(listed.len(), 300);
            for grid in listed {
                let mut cells = puzzle.values().iter().zip(grid.values());
                assert!(cells.all(|(&given, &value)| value != 0 && [0, value].contains(&given)));
                assert_eq!(grid.check(), Ok(()));
            }
        }
    }
}

#[test]
fn a_step_budget_ends_a_listing_of_relabelled_solutions() {
    let mut auto = AutoSolver::new().limits(Limits::new().steps(5_000));
    let last = auto.solutions(&blank("3x3+diagonal")).unwrap().nth(5_000);
    assert_eq!(last, Some(Err(Stop::Steps)));
}

#[test]
fn a_few_givens_that_leave_a_large_grid_no_solution_are_refuted() {
    // Only 16 is left for the end of the first row, but it is given below.
    let mut values = Vec::from_iter(1..=15);
    values.resize(256, 0);
    values[255] = 16;
    let puzzle = Puzzle::new(Shape::with_side(16).unwrap(), values).unwrap();
    assert_eq!(puzzle.solve(), Err(SolveError::NoSolution));
}

#[test]
fn only_regions_without_a_grid_are_refuted() {
    let (mut refuted, mut state) = (0, 1_usize);
    for trades in (1..=6).cycle().take(300) {
        let mut labels = Shape::with_side(6).unwrap().regions();
        for _ in 0..trades {
            state = state * 75 % 65_537;
            labels.swap(state % 29, state % 29 + [1, 6, 7][state / 29 % 3]);
        }
        let shape = Shape::with_regions(&labels).unwrap();
        let mut auto = AutoSolver::new();
        let has_grid = auto.solve_any(&blank(&shape.to_string())).is_ok();
        refuted += usize::from(!has_grid && auto.cover_steps() == 0);
        let first_row = Puzzle::new(shape, (1..=6).chain([0; 30]).collect()).unwrap();
        assert_eq!(
            has_grid,
            links().solve_any(&first_row).is_ok(),
            "{labels:?}"
        );
    }
    assert!(refuted > 50, "{refuted} were refuted without a search");
}
