//! A game in play.

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use quadrille::sudoku::game::{Game, Hint, MoveError};
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::{Level, PuzzleBoard};
use quadrille::sudoku::matrix::Placement;
use quadrille::sudoku::{Cell, Grid, Puzzle, Shape, SolveError};

use common::{plain_logic, seeded};

/// Puzzles of several shapes, some past every technique, and one with pencil marks.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let kinds = [
        ("2x2", Level::Easy),
        ("2x3", Level::Medium),
        ("3x3", Level::Expert),
        ("3x3+diagonal", Level::Expert),
        ("3x3+windoku", Level::Hard),
        ("3x4", Level::Hard),
    ];
    let make = |(name, level): (&str, _)| {
        Generator::new(1)
            .level(level)
            .puzzle(&name.parse().unwrap())
            .unwrap()
            .puzzle
    };
    let mut puzzles = kinds.map(make).to_vec();
    let mut board = PuzzleBoard::new(&puzzles[4]).unwrap();
    while board.puzzle().marks().is_none() {
        board.apply(&board.hint().unwrap());
    }
    puzzles.extend([board.puzzle(), common::sample("hard", 1)[0].into()]);
    puzzles
});

/// The solution is 1243 3421 4312 2134.
fn small() -> Game {
    let givens = vec![1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
    Game::new(&Puzzle::new(Shape::with_side(4).unwrap(), givens).unwrap()).unwrap()
}

/// What to do, and numbers from which to take its cell and value.
type Action = (u8, usize, usize, u8);

fn actions() -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec((0..10_u8, 0..99_usize, 0..99_usize, 0..99_u8), 0..60)
}

fn act(game: &mut Game, (kind, row, column, value): Action) {
    let side = game.puzzle().shape().side();
    let (cell, value) = ((row % side, column % side), value % side as u8 + 1);
    let before = game.clone();
    let outcome = match kind {
        0 | 1 => game.place(cell, value),
        2 => game.erase(cell),
        3 => game.mark(cell, value),
        4 | 5 => game.unmark(cell, value),
        6 => return game.fill_marks(),
        7 => {
            game.undo();
            return;
        }
        8 => {
            game.redo();
            return;
        }
        _ => {
            return game
                .hint()
                .iter()
                .for_each(|hint| game.follow(hint).unwrap());
        }
    };
    match game.puzzle().values()[cell.0 * side + cell.1] {
        0 => assert_eq!(outcome, Ok(())),
        _ => assert_eq!((outcome, &*game), (Err(MoveError::Given(cell)), &before)),
    }
}

fn played(puzzle: &Puzzle, actions: &[Action]) -> Game {
    let mut game = Game::new(puzzle).unwrap();
    actions.iter().for_each(|&action| act(&mut game, action));
    game
}

/// All that a player can see.
fn view(game: &Game) -> (Puzzle, Vec<Vec<u8>>, Option<Hint>) {
    let side = game.puzzle().shape().side();
    let marks = (0..side * side).map(|at| game.marks((at / side, at % side)).collect());
    (game.to_puzzle(), marks.collect(), game.hint())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn undoing_restores_each_position(puzzle in select(&PUZZLES[..]), actions in actions()) {
        let (mut game, mut earlier) = (played(&puzzle, &[]), Vec::new());
        for action in actions.into_iter().filter(|action| !matches!(action.0, 7 | 8)) {
            let before = game.clone();
            act(&mut game, action);
            if game != before {
                earlier.push(view(&before));
            }
        }
        let end = game.clone();
        for expected in earlier.into_iter().rev() {
            prop_assert!(game.can_undo() && game.undo() && game.can_redo());
            prop_assert_eq!(view(&game), expected);
        }
        prop_assert!(!game.can_undo() && !game.undo());
        while game.redo() {}
        prop_assert_eq!(game, end);
    }

    #[test]
    fn hints_lead_to_the_solution(puzzle in select(&PUZZLES[..]), actions in actions()) {
        let mut game = played(&puzzle, &actions);
        let mut most = puzzle.shape().side().pow(3);
        while let Some(hint) = game.hint() {
            prop_assert!(!game.is_finished() && most > 0);
            prop_assert_eq!(matches!(hint, Hint::WrongEntry(_)), !game.wrong_entries().is_empty());
            game.follow(&hint).unwrap();
            most -= 1;
        }
        let solution = puzzle.solve().unwrap();
        prop_assert!(game.is_finished());
        prop_assert_eq!(game.to_puzzle().to_string(), solution.to_string());
        prop_assert_eq!(game.solution(), &solution);
    }

    #[test]
    fn all_conflicts_and_wrong_entries_are_found(puzzle in select(&PUZZLES[..]), actions in actions()) {
        let (game, side, solution) = (played(&puzzle, &actions), puzzle.shape().side(), puzzle.solve().unwrap());
        let cell = |at| (at / side, at % side);
        let values = Vec::from_iter((0..side * side).map(|at| game.value(cell(at)).unwrap_or(0)));
        let mut pairs = BTreeSet::new();
        for house in plain_logic::houses(puzzle.shape()) {
            for &one in house.iter().filter(|&&one| values[one] != 0) {
                let same = house.iter().filter(|&&other| other > one && values[other] == values[one]);
                pairs.extend(same.map(|&other| [cell(one), cell(other)]));
            }
        }
        prop_assert_eq!(game.conflicts(), Vec::from_iter(pairs));
        let wrong = (0..values.len()).filter(|&at| values[at] != 0 && values[at] != solution.values()[at]);
        prop_assert_eq!(game.wrong_entries(), Vec::from_iter(wrong.map(cell)));
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_saved_game_loads_whole(puzzle in select(&PUZZLES[..]), actions in actions()) {
        let game = played(&puzzle, &actions);
        let saved = serde_json::to_string(&game).unwrap();
        prop_assert_eq!(serde_json::from_str::<Game>(&saved).unwrap(), game);
    }
}

#[test]
fn a_hint_points_at_mistakes_first() {
    let (mut game, at) = (small(), |row, column, value| Placement {
        row,
        column,
        value,
    });
    // Marking some candidates says nothing against the others.
    game.mark((0, 1), 4).unwrap();
    assert!(matches!(game.hint(), Some(Hint::Step(_))));
    game.fill_marks();
    game.place((3, 2), 1).unwrap();
    assert_eq!((game.conflicts().len(), game.marks((2, 2)).count()), (0, 0));
    assert_eq!(game.hint(), Some(Hint::WrongEntry(at(3, 2, 1))));
    assert_eq!(
        game.hint().unwrap().to_string(),
        "The 1 in r4c3 is wrong; erase it."
    );
    game.erase((3, 2)).unwrap();
    assert_eq!(game.hint(), Some(Hint::MissingMark(at(2, 2, 1))));
    game.fill_marks();
    assert!(matches!(game.hint(), Some(Hint::Step(_))));
}

#[test]
fn a_hint_that_is_out_of_date_erases_nothing() {
    let mut game = small();
    game.fill_marks();
    game.place((0, 1), 4).unwrap();
    assert_eq!(game.marks((0, 1)).count(), 0);
    let hint = game.hint().unwrap();
    for _ in 0..2 {
        game.follow(&hint).unwrap();
        assert_eq!(Vec::from_iter(game.marks((0, 1))), [2, 4]);
    }
    game.place((0, 1), 2).unwrap();
    game.follow(&hint).unwrap();
    assert_eq!(game.value((0, 1)), Some(2));
}

#[test]
fn a_cell_is_revealed_only_when_no_step_is_left() {
    let puzzle = &PUZZLES[3];
    let (mut game, mut board) = (
        Game::new(puzzle).unwrap(),
        PuzzleBoard::new(puzzle).unwrap(),
    );
    while let Some(step) = board.hint() {
        board.apply(&step);
        assert_eq!(game.hint(), Some(Hint::Step(step.clone())));
        game.follow(&Hint::Step(step)).unwrap();
    }
    assert!(matches!(game.hint(), Some(Hint::Reveal(_))));
}

#[test]
fn what_does_not_fit_is_refused() {
    let mut game = small();
    assert_eq!(game.place((0, 4), 1), Err(MoveError::Outside((0, 4))));
    assert_eq!(game.mark((0, 1), 0), Err(MoveError::Value(0)));
    assert_eq!(game.unmark((0, 1), 5), Err(MoveError::Value(5)));
    assert!(
        game.erase((usize::MAX, 0))
            .unwrap_err()
            .to_string()
            .ends_with("outside the grid")
    );
    assert_eq!(game, small());
    let outside = (0, 6);
    assert_eq!(
        (game.value(outside), game.marks(outside).next()),
        (None, None)
    );
    assert!(game.is_given((1, 2)) && !game.is_given(outside));
    assert_eq!(
        Game::new(&Grid::EMPTY.into()),
        Err(SolveError::MultipleSolutions)
    );
}

#[cfg(feature = "serde")]
#[test]
fn the_saved_form_stays_and_is_checked() {
    use serde_json::json;

    let square = |value, marks, out| json!({"value": value, "marks": marks, "ruled_out": out});
    let grid = |values: [u8; 16]| json!({"shape": "2x2", "values": values, "marks": null});
    let givens = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
    let mut squares = givens.map(|given| square(given, 0, 0));
    squares[2] = square(0, 0b1000, 0);
    let saved = json!({
        "puzzle": grid(givens),
        "solution": grid([1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4]),
        "squares": squares,
        "done": [[[2, square(0, 0, 0)]]],
        "undone": [[[1, square(4, 0, 0)], [2, square(0, 0, 0b1000)]]],
    });
    let mut game = small();
    game.mark((0, 2), 4).unwrap();
    game.place((0, 1), 4).unwrap();
    game.undo();
    assert_eq!(json!(game), saved);
    assert_eq!(serde_json::from_value::<Game>(saved.clone()).unwrap(), game);

    let relabelled = grid([2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1, 1, 2, 3, 4]);
    let classic = json!(Puzzle::from(Grid::EMPTY));
    for (path, damage, cause) in [
        ("/solution/values/1", json!(0), "does not solve"),
        ("/solution/values/1", json!(3), "does not solve"),
        ("/solution", relabelled, "does not solve"),
        ("/solution", classic, "does not solve"),
        ("/squares", json!([]), "expected 16 squares, found 0"),
        ("/squares/0/value", json!(2), "square 1 does not fit"),
        ("/squares/1/value", json!(5), "square 2 does not fit"),
        ("/squares/1/marks", json!(16), "square 2 does not fit"),
        ("/done/0/0/0", json!(0), "move 1 does not fit"),
        ("/undone/0/1/0", json!(16), "move 2 does not fit"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(path).unwrap() = damage;
        let error = serde_json::from_value::<Game>(damaged).unwrap_err();
        assert!(error.to_string().contains(cause), "{path}: {error}");
    }
}

/// Only a search could tell that a file was changed in this way.
#[cfg(feature = "serde")]
#[test]
fn a_game_loads_without_a_search_and_its_hints_finish_it() {
    for puzzle in PUZZLES.iter() {
        let mut saved = serde_json::json!(Game::new(puzzle).unwrap());
        let blank = Puzzle::new(puzzle.shape().clone(), vec![0; puzzle.values().len()]);
        saved["puzzle"] = serde_json::json!(blank.unwrap());
        let mut game: Game = serde_json::from_value(saved).unwrap();
        game.erase((0, 0)).unwrap();
        while let Some(hint) = game.hint() {
            game.follow(&hint).unwrap();
        }
        assert!(game.is_finished());
    }
}

#[test]
fn peers_share_a_house() {
    let pair = |cell: Cell| (cell.row(), cell.column());
    for cell in Cell::all() {
        let peers = Vec::from_iter(cell.peers().map(pair));
        assert_eq!(
            (peers.len(), peers),
            (20, Shape::classic().peers(pair(cell)))
        );
    }
    assert_eq!(Shape::classic().diagonal().peers((4, 4)).len(), 32);
    assert_eq!(Shape::classic().peers((0, 9)), []);
}

#[test]
fn a_cell_is_revealed_where_the_next_step_is_a_tree_of_chains() {
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let game = Game::new(&inkala.parse::<Grid>().unwrap().into()).unwrap();
    assert!(matches!(game.hint(), Some(Hint::Reveal(_))));
}
