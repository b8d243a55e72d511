use quadrille::sudoku::Grid;
use quadrille::sudoku::generate::{GenerateError, Generator};
use quadrille::sudoku::logic::{Board, Difficulty, Rating, Technique, Techniques};

use crate::{SYMMETRIES, puzzles, shape};

fn rate(grid: &Grid) -> Difficulty {
    Board::new(grid).unwrap().rate()
}

fn rated(from: u8, to: u8) -> Generator {
    Generator::new(3).rating(Rating::from_tenths(from)..=Rating::from_tenths(to))
}

#[test]
fn a_request_picks_exactly_the_puzzles_that_meet_it() {
    let all = puzzles(&Generator::new(3), 400);
    let all: Vec<_> = all.iter().map(|grid| (*grid, rate(grid))).collect();
    let check = |generator: Generator, meets: &dyn Fn(Option<u8>, Techniques) -> bool| {
        let fit = all
            .iter()
            .filter(|(_, d)| meets(d.rating().map(Rating::tenths), d.used()));
        let fit: Vec<_> = fit.map(|&(grid, _)| grid).collect();
        assert!(fit.len() > 1, "{generator:?}");
        assert_eq!(puzzles(&generator, fit.len() as u64), fit, "{generator:?}");
    };
    let (any, tenths) = (|| Generator::new(3), Rating::from_tenths);
    check(rated(30, 44), &|rating, _| matches!(rating, Some(30..=44)));
    check(rated(0, 12), &|rating, _| rating == Some(12));
    check(rated(72, 110), &|rating, _| matches!(rating, Some(72..)));
    check(any().rating(tenths(15)..tenths(20)), &|rating, _| {
        matches!(rating, Some(15..20))
    });
    check(any().rating(tenths(72)..), &|rating, _| {
        matches!(rating, Some(72..))
    });
    check(any().rating(tenths(76)..), &|rating, _| rating > Some(75));
    let capped = |generator: Generator| generator.ceiling(tenths(75));
    check(capped(any().rating(tenths(76)..)), &|rating, _| {
        rating > Some(75)
    });
    check(capped(rated(72, 110)), &|rating, _| {
        matches!(rating, Some(72..=75))
    });
    check(any().technique(Technique::XWing), &|_, used| {
        used.contains(Technique::XWing)
    });
    check(
        rated(0, 44).technique(Technique::NakedPair),
        &|rating, used| matches!(rating, Some(..=44)) && used.contains(Technique::NakedPair),
    );
}

#[test]
fn a_technique_of_players_is_needed_on_their_path() {
    let generator = |from, to| rated(from, to).technique(Technique::Skyscraper);
    for puzzle in puzzles(&generator(0, 42), 3) {
        let board = Board::new(&puzzle).unwrap();
        let mut used = Techniques::EMPTY;
        (board.allow(Techniques::ALL)).walk(|step| used |= step.technique().into());
        assert!(used.contains(Technique::Skyscraper));
        assert_eq!(rate(&puzzle).to_string(), "4.2 xy-wing");
    }
    let error = generator(0, 40).grid().unwrap_err().to_string();
    assert_eq!(error, "a puzzle that needs skyscraper is rated 4.2 or more");
}

#[test]
fn the_lowest_rating_is_met_with_more_givens() {
    for symmetry in SYMMETRIES {
        let easiest = rated(10, 10).symmetry(symmetry);
        for generator in [easiest.clone(), easiest.givens(60..=65)] {
            for puzzle in puzzles(&generator, 200) {
                assert_eq!(rate(&puzzle).to_string(), "1.0 full-house");
                assert!((60..=65).contains(&puzzle.given_count()), "{puzzle}");
            }
        }
    }
}

#[test]
fn what_cannot_be_met_is_refused() {
    for (from, to) in [(44, 30), (0, 9), (19, 19), (55, 55), (63, 64), (120, 130)] {
        assert_eq!(rated(from, to).grid(), Err(GenerateError::NoSuchRating));
    }
    let capped = Generator::new(0).ceiling(Rating::from_tenths(75));
    let beyond = capped.rating(Rating::from_tenths(80)..);
    assert_eq!(beyond.grid(), Err(GenerateError::NoSuchRating));

    let unrated = Generator::new(0)
        .ceiling(Rating::from_tenths(75))
        .rating(Rating::from_tenths(76)..);
    for generator in [rated(10, 30), unrated] {
        let error = GenerateError::TechniqueOutOfRange(Technique::XWing);
        assert_eq!(generator.technique(Technique::XWing).grid(), Err(error));
    }
    let shadowed = Generator::new(0).technique(Technique::BlockToBlock).grid();
    assert_eq!(
        shadowed,
        Err(GenerateError::TechniqueNeverNeeded(Technique::BlockToBlock))
    );
    for other in ["2x3", "3x3+diagonal"] {
        assert_eq!(
            rated(12, 30).puzzle(&shape(other)),
            Err(GenerateError::NotClassic)
        );
    }
}

#[test]
fn ratings_and_techniques_reach_past_7_5_unless_a_ceiling_is_set() {
    let rate = |generator: Generator| {
        let puzzle = generator.grid().unwrap().puzzle;
        Board::new(&puzzle).unwrap().rate()
    };
    let tenths = |generator| rate(generator).rating().unwrap().tenths();
    assert!((83..=85).contains(&tenths(rated(83, 85))));
    assert!(tenths(Generator::new(0).rating(Rating::from_tenths(88)..)) >= 88);
    let nishio = Generator::new(0).technique(Technique::Nishio);
    assert!(rate(nishio.clone()).used().contains(Technique::Nishio));
    let error = GenerateError::TechniqueAboveCeiling(Technique::Nishio);
    assert_eq!(nishio.ceiling(Rating::from_tenths(75)).grid(), Err(error));
    let across = puzzles(&rated(70, 90), 40);
    let is_above = |puzzle| self::rate(puzzle).rating() > Some(Rating::from_tenths(75));
    assert!(across.iter().any(is_above) && !across.iter().all(is_above));

    let under =
        |ceiling, generator: Generator| generator.ceiling(Rating::from_tenths(ceiling)).grid();
    assert_eq!(under(82, rated(83, 85)), Err(GenerateError::NoSuchRating));
    assert_eq!(
        under(200, rated(120, 130)),
        Err(GenerateError::NoSuchRating)
    );
    assert_eq!(under(20, Generator::new(0)), Generator::new(0).grid());
}

#[test]
fn no_rating_or_technique_that_occurs_is_refused() {
    let too_rare = |generator: Generator| {
        matches!(
            generator.attempts(1).grid(),
            Ok(_) | Err(GenerateError::TooRare { .. })
        )
    };
    for difficulty in puzzles(&Generator::new(4), 1000).iter().map(rate) {
        if let Difficulty::Rated { rating, used, .. } = difficulty {
            let exactly = Generator::new(0).rating(rating..=rating);
            assert!(
                used.iter()
                    .all(|technique| too_rare(exactly.clone().technique(technique)))
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_technique_that_can_be_needed_is_found() {
    let never = Techniques::from([Technique::DirectClaiming, Technique::BlockToBlock]);
    let common = |technique: &Technique| *technique <= Technique::DynamicForcingChain;
    for technique in (Techniques::SCALE - never).iter().filter(common) {
        let made = Generator::new(1)
            .threads(0)
            .technique(technique)
            .grid()
            .unwrap();
        assert!(rate(&made.puzzle).used().contains(technique));
    }
}
