//! Levels, numbers of givens, and random regions.

use std::collections::HashSet;

use quadrille::cover::Engine;
use quadrille::sudoku::AutoSolver;
use quadrille::sudoku::generate::{GenerateError, Generated, Generator, Symmetry};
use quadrille::sudoku::logic::{Board, Level, Rating, Technique};
use quadrille::sudoku::{Puzzle, Shape};
use quadrille::{Cancel, Limits, Stop};

use crate::common::plain_logic;
use crate::{LEVELS, NO_GRID, SYMMETRIES, orbit, shape};

/// Checks the solution, the level and the symmetry, and returns the number of givens.
fn check(made: &Generated<Puzzle>, level: Option<Level>, symmetry: Symmetry) -> usize {
    let (puzzle, values) = (&made.puzzle, made.puzzle.values());
    let context = format!("{} {symmetry} {puzzle}", puzzle.shape());
    let solved = AutoSolver::new().engine(Engine::Links).solve(puzzle);
    assert_eq!(solved.as_ref(), Ok(&made.solution), "{context}");
    if let Some(level) = level {
        assert_eq!(plain_logic::level(puzzle), level, "{context}");
    }
    let given = (0..values.len()).filter(|&cell| values[cell] != 0);
    let mut images = given
        .clone()
        .flat_map(|cell| orbit(symmetry, puzzle.shape().side(), cell));
    assert!(images.all(|cell| values[cell] != 0), "{context}");
    given.count()
}

#[test]
fn a_puzzle_needs_its_level_and_no_less() {
    for level in LEVELS {
        for (name, count) in [
            ("2x3", 4),
            ("2x4", 4),
            ("3x3", 20),
            ("3x3+diagonal", 8),
            ("3x3+windoku", 4),
            ("4x4", 1),
        ] {
            for made in Generator::new(3).level(level).puzzles(&shape(name), count) {
                let made = made.unwrap();
                let share = check(&made, Some(level), Symmetry::None) as f64
                    / made.puzzle.values().len() as f64;
                assert!(level > Level::Easy || (0.44..=0.56).contains(&share));
            }
        }
    }
}

#[test]
fn levels_go_with_every_symmetry_and_a_range_of_givens() {
    for (level, symmetry) in LEVELS
        .into_iter()
        .flat_map(|level| SYMMETRIES.map(|symmetry| (level, symmetry)))
    {
        let generator = Generator::new(4)
            .level(level)
            .symmetry(symmetry)
            .givens(32..38);
        for made in generator.puzzles(&Shape::classic(), 2) {
            assert!((32..38).contains(&check(&made.unwrap(), Some(level), symmetry)));
        }
    }
}

#[test]
fn givens_spread_over_their_range() {
    let counts = |generator: Generator, count| -> HashSet<usize> {
        let made = generator.puzzles(&Shape::classic(), count);
        made.map(|made| check(&made.unwrap(), None, Symmetry::None))
            .collect()
    };
    let any = || Generator::new(5);
    assert_eq!(counts(any().level(Level::Easy), 80), (36..=45).collect());
    assert_eq!(
        counts(any().givens(..=22), 1)
            .into_iter()
            .max()
            .map(|most| most <= 22),
        Some(true)
    );
    assert_eq!(counts(any().givens(50..), 3), [50].into());
    assert_eq!(counts(any().givens(78..=81), 30), (78..=81).collect());
    assert_eq!(counts(any().givens(79..200), 30), (79..=81).collect());
    assert_eq!(counts(any().givens(81..=81), 1), [81].into());
}

#[test]
fn a_technique_picks_among_the_puzzles_of_a_level() {
    let made = Generator::new(6)
        .level(Level::Hard)
        .technique(Technique::XWing)
        .grid();
    let board = Board::new(&made.unwrap().puzzle).unwrap();
    assert_eq!(board.level(), Level::Hard);
    assert!(board.rate().used().contains(Technique::XWing));
}

#[test]
fn one_seed_gives_each_level_other_solutions() {
    let solutions = |level| {
        Generator::new(7)
            .level(level)
            .grids(5)
            .map(|made| made.unwrap().solution)
    };
    let all: HashSet<_> = LEVELS.into_iter().flat_map(solutions).collect();
    assert_eq!(all.len(), 20);
}

#[test]
fn what_no_puzzle_has_is_refused() {
    let refusal = |generator: Generator, name| generator.puzzle(&shape(name)).unwrap_err();
    let any = || Generator::new(8);
    assert_eq!(
        refusal(any().level(Level::Expert), "2x2"),
        GenerateError::NoSuchLevel(Level::Expert)
    );
    assert_eq!(
        refusal(any().level(Level::Hard), NO_GRID),
        GenerateError::NoGrid
    );
    for generator in [
        any().givens(..17),
        any().givens(82..),
        any().givens(30..30),
        any().givens(30..=31).symmetry(Symmetry::Full),
    ] {
        assert_eq!(refusal(generator, "3x3"), GenerateError::NoSuchGivens);
    }
    let hopeless = any().level(Level::Hard).givens(74..).attempts(2);
    assert!(matches!(
        refusal(hopeless, "3x3"),
        GenerateError::TooRare { attempts: 2, .. }
    ));
    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = any()
        .level(Level::Expert)
        .limits(Limits::new().cancel(&cancel));
    assert_eq!(refusal(cancelled, "5x5"), Stop::Cancelled.into());
}

#[test]
fn options_that_contradict_each_other_are_refused_before_any_attempt() {
    use GenerateError::*;
    use Level::*;
    let any = || Generator::new(8).attempts(1);
    let (at, rating) = (|level| any().level(level), Rating::from_tenths);
    for (generator, name, error) in [
        (
            at(Easy).technique(Technique::XWing),
            "3x3",
            TechniqueAboveLevel(Technique::XWing, Easy),
        ),
        (
            at(Hard).technique(Technique::Bug),
            "3x3",
            TechniqueAboveLevel(Technique::Bug, Hard),
        ),
        (
            at(Medium).rating(rating(50)..),
            "3x3",
            RatingOutOfLevel(Medium),
        ),
        (
            at(Expert).rating(..=rating(40)),
            "3x3",
            RatingOutOfLevel(Expert),
        ),
        (at(Hard).givens(81..), "3x3", TooManyGivens(74)),
        (at(Medium).givens(250..), "4x4", TooManyGivens(249)),
        (
            any().givens(75..).technique(Technique::XWing),
            "3x3",
            TooManyGivens(74),
        ),
        (
            any().givens(78..).rating(rating(12)..),
            "3x3",
            TooManyGivens(77),
        ),
        (at(Easy).rating(..=rating(10)), "3x3", TooFewGivens(60)),
        (any().givens(3..=3), "2x2", NoSuchGivens),
        (
            at(Medium),
            "jigsaw:1111122222333334444455555",
            NoSuchLevel(Medium),
        ),
    ] {
        assert_eq!(generator.puzzle(&shape(name)), Err(error), "{generator:?}");
    }
    assert_eq!(
        at(Hard).random_regions().puzzle(&shape("2x2")),
        Err(NoSuchLevel(Hard))
    );
}

#[test]
fn no_rating_or_technique_that_a_level_has_is_refused() {
    let mut seen = HashSet::new();
    for made in Generator::new(10).grids(3000) {
        let board = Board::new(&made.unwrap().puzzle).unwrap();
        let difficulty = board.rate();
        if let Some((rating, hardest)) = difficulty.rating().zip(difficulty.hardest()) {
            seen.insert((board.level(), rating, hardest));
        }
    }
    for (level, rating, hardest) in seen {
        let generator = Generator::new(10)
            .level(level)
            .rating(rating..=rating)
            .technique(hardest);
        let made = generator.attempts(1).grid();
        assert!(
            matches!(made, Ok(_) | Err(GenerateError::TooRare { .. })),
            "{made:?}"
        );
    }
}

#[test]
fn a_rating_adds_no_patience_for_a_target_that_is_never_met() {
    let hopeless = Generator::new(8)
        .givens(74..)
        .level(Level::Hard)
        .symmetry(Symmetry::Diagonal);
    let made = hopeless.technique(Technique::XWing).grid();
    assert!(
        matches!(made, Err(GenerateError::TooRare { attempts: 313, .. })),
        "{made:?}"
    );
}

fn is_connected(shape: &Shape) -> bool {
    let (side, regions) = (shape.side(), shape.regions());
    let mut pieces: Vec<usize> = (0..side * side).collect();
    for cell in 0..side * side {
        let earlier = [(cell % side > 0).then(|| cell - 1), cell.checked_sub(side)];
        for other in earlier
            .into_iter()
            .flatten()
            .filter(|&other| regions[other] == regions[cell])
        {
            let (from, to) = (pieces[cell], pieces[other]);
            pieces
                .iter_mut()
                .filter(|piece| **piece == from)
                .for_each(|piece| *piece = to);
        }
    }
    HashSet::<usize>::from_iter(pieces).len() == side
}

#[test]
fn random_regions_are_connected_and_differ() {
    let plain = [4, 5, 6, 7, 11, 16].map(|side| Shape::latin_square(side).unwrap());
    for like in plain
        .into_iter()
        .chain(["3x3+diagonal", "3x3+windoku"].map(shape))
    {
        let made = Generator::new(9).random_regions().puzzle(&like).unwrap();
        let shape = made.puzzle.shape();
        check(&made, None, Symmetry::None);
        assert!(is_connected(shape) && shape.boxes().is_none(), "{shape}");
        let kind = |shape: &Shape| (shape.side(), shape.is_diagonal(), shape.is_windoku());
        assert_eq!(kind(shape), kind(&like));
    }
    let mut shapes = HashSet::new();
    for level in LEVELS {
        for made in Generator::new(9)
            .level(level)
            .random_regions()
            .puzzles(&Shape::classic(), 4)
        {
            let made = made.unwrap();
            check(&made, Some(level), Symmetry::None);
            assert!(
                is_connected(made.puzzle.shape()) && shapes.insert(made.puzzle.shape().clone())
            );
        }
    }
}
