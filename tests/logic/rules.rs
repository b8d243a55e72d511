//! Hints, levels and games for puzzles with rules.

use quadrille::sudoku::game::{Game, Hint};
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::{Level, PuzzleBoard, Technique, Techniques};
use quadrille::sudoku::matrix::Placement;
use quadrille::sudoku::{Puzzle, Rule, Shape};

use crate::common::plain_rules::{KINDS, Maker, keeps};

/// Rules of every kind that `grid` keeps, and givens from the top until there is one solution.
fn proper(shape: &Shape, grid: &[u8], seed: u8, given: usize) -> Puzzle {
    let grids = [grid.to_vec()];
    let mut maker = Maker::new(&grids, seed);
    let kinds = (0..KINDS).filter(|kind| !(kind + usize::from(seed)).is_multiple_of(3));
    let rules = kinds
        .map(|kind| maker.rule(kind))
        .filter(|rules| keeps(grid, rules));
    let rules = Vec::from_iter(rules.flatten());
    let mut puzzles = (given..=grid.len()).map(|given| {
        let mut givens = grid.to_vec();
        givens[given..].fill(0);
        let puzzle = Puzzle::new(shape.clone(), givens).unwrap();
        puzzle.with_rules(rules.clone()).unwrap()
    });
    puzzles.find(|puzzle| puzzle.solve().is_ok()).unwrap()
}

/// Follows the hints, each of which must be true and do something. Gives the techniques used.
fn follow(puzzle: &Puzzle) -> Techniques {
    let (solution, side) = (puzzle.solve().unwrap(), puzzle.shape().side());
    let is_true = |placed: &Placement| {
        solution.values()[usize::from(placed.row) * side + usize::from(placed.column)]
            == placed.value
    };
    let mut board = PuzzleBoard::new(puzzle).unwrap();
    let (level, mut used) = (board.level(), Techniques::EMPTY);
    while let Some(step) = board.hint() {
        assert!(step.placement().as_ref().is_none_or(is_true), "{step}");
        assert!(!step.removals().iter().any(is_true), "{step}");
        assert!(step.placement().is_some() || !step.removals().is_empty());
        board.apply(&step);
        used |= step.technique().into();
    }
    assert_eq!(board.puzzle().rules(), puzzle.rules());
    assert_eq!(
        board.puzzle().values() == solution.values(),
        level != Level::Expert
    );
    used
}

#[test]
fn hints_under_every_rule_are_true_and_finish_a_game() {
    for (side, seeds, given) in [(4, 12, 0), (6, 12, 0), (9, 3, 20), (20, 1, 340)] {
        let shape = Shape::with_side(side).unwrap();
        let blank = Puzzle::new(shape.clone(), vec![0; side * side]).unwrap();
        let grid = quadrille::sudoku::AutoSolver::new()
            .solve_any(&blank)
            .unwrap();
        for seed in 0..seeds {
            let puzzle = proper(&shape, grid.values(), seed, given);
            assert!(follow(&puzzle).contains(Technique::Rule) || given > 0);
            let mut game = Game::new(&puzzle).unwrap();
            game.fill_marks();
            while let Some(hint) = game.hint() {
                assert!(matches!(hint, Hint::Step(_) | Hint::Reveal(_)), "{hint}");
                game.follow(&hint).unwrap();
            }
            assert!(game.is_finished() && game.broken_rules().is_empty());
        }
    }
}

#[test]
fn hints_solve_a_killer_by_the_techniques_of_its_level() {
    let mut all = Techniques::EMPTY;
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert] {
        for made in Generator::new(3)
            .level(level)
            .killer()
            .puzzles(&Shape::classic(), 2)
        {
            let puzzle = made.unwrap().puzzle;
            let used = follow(&puzzle);
            let is_easy = used - Level::Easy.techniques() == Technique::Rule.into();
            assert_eq!(is_easy, level == Level::Easy);
            assert_eq!(Level::of(&puzzle), Some(level));
            all |= used;
        }
    }
    assert_eq!(all & Techniques::RULES, Techniques::RULES);
}

#[test]
fn innies_need_no_exact_partition() {
    let killers = Generator::new(3).level(Level::Medium).killer();
    let killer = killers.puzzle(&Shape::classic()).unwrap().puzzle;
    let with = |rules: &[Rule]| {
        let bare = Puzzle::new(Shape::classic(), killer.values().to_vec()).unwrap();
        bare.with_rules(rules.to_vec()).unwrap()
    };
    let redundant = with(&[killer.rules(), &killer.rules()[..1]].concat());
    assert_eq!(Level::of(&redundant), Some(Level::Medium));
    let partial = with(&killer.rules()[1..]);
    assert!(
        !PuzzleBoard::new(&partial)
            .unwrap()
            .instances(Technique::InniesAndOuties)
            .is_empty()
    );
    follow(&partial);
}

#[test]
fn a_cage_of_any_length_has_innies() {
    let shape = Shape::with_side(12).unwrap();
    let made = Generator::new(1).puzzle(&shape).unwrap();
    let (givens, solution) = (made.puzzle.values(), made.solution.values());
    let innies = |row: usize| {
        let last = row * 12 + 11;
        let cage = Rule::Cage {
            cells: Vec::from_iter((0..11).map(|column| (row, column))),
            sum: Some(78 - u32::from(solution[last])),
        };
        let board = PuzzleBoard::new(&made.puzzle.clone().with_rules([cage]).unwrap());
        let steps = board.unwrap().instances(Technique::InniesAndOuties);
        assert!(givens[last] == 0 || steps.is_empty());
        assert!(steps.iter().all(|step| step.cells() == [(row, 11)]));
        steps.len()
    };
    assert!((0..12).map(innies).sum::<usize>() > 0);
}

/// Its solution is 1243 3421 4312 2134.
fn small() -> Puzzle {
    let rules = [
        Rule::Cage {
            cells: vec![(0, 0), (0, 1)],
            sum: Some(3),
        },
        Rule::Thermo {
            cells: vec![(1, 2), (2, 1)],
        },
    ];
    let givens = vec![0, 0, 0, 0, 0, 0, 0, 1, 4, 0, 0, 0, 0, 1, 0, 4];
    let puzzle = Puzzle::new(Shape::with_side(4).unwrap(), givens).unwrap();
    puzzle.with_rules(rules).unwrap()
}

#[test]
fn a_step_names_its_rule() {
    let steps = PuzzleBoard::new(&small())
        .unwrap()
        .instances(Technique::Rule);
    assert_eq!(
        steps[0].to_string(),
        "Rule: the cage of r1c1 and r1c2 adds up to 3; remove 2 and 3 from r1c1, and 3 and 4 from r1c2."
    );
}

#[test]
fn a_game_shows_what_breaks_a_rule() {
    let mut game = Game::new(&small()).unwrap();
    game.fill_marks();
    game.place((1, 2), 2).unwrap();
    assert_eq!(Vec::from_iter(game.marks((2, 1))), [3]);
    game.place((2, 1), 2).unwrap();
    assert_eq!(game.conflicts(), [[(1, 2), (2, 1)]]);
    game.place((0, 0), 1).unwrap();
    game.place((0, 1), 4).unwrap();
    assert_eq!(game.broken_rules(), Vec::from_iter(small().rules()));
}
