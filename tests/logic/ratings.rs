//! Ratings against those of Sudoku Explainer, and the short cuts against the long way.

use proptest::prelude::*;
use quadrille::sudoku::Grid;
use quadrille::sudoku::logic::{Board, Difficulty, Rating, Technique};

use crate::classic::Walk;
use crate::common::{corpus_lines, seeded, symmetry};
use crate::puzzles::{BEFORE_TREES, grid, minimal, quick, rated};

fn figure(difficulty: Difficulty) -> String {
    difficulty.to_string().split(' ').next().unwrap().into()
}

#[test]
fn ratings_and_hard_steps_are_those_of_explainer() {
    for (grid, expected) in rated() {
        let path = Board::new(&grid).unwrap().ceiling(BEFORE_TREES).path();
        let ratings = path.steps.iter().map(|step| step.rating());
        let hard = ratings.filter(|rating| rating.tenths() >= 45);
        let hard: String = hard.map(|rating| format!(" {rating}")).collect();
        assert_eq!(figure(path.difficulty) + &hard, expected, "{grid}");
    }
}

#[test]
#[ignore = "reads the corpora"]
fn the_corpus_is_rated_as_explainer_rates_it() {
    let mut compared = 0;
    for row in corpus_lines("puzzles/rated.tsv") {
        let Ok(rating) = row.split('\t').nth(1).unwrap().parse::<Rating>() else {
            continue;
        };
        let expected = Some(rating).filter(|&rating| rating <= BEFORE_TREES);
        let difficulty = Board::new(&grid(&row[..81]))
            .unwrap()
            .ceiling(BEFORE_TREES)
            .rate();
        assert_eq!(difficulty.rating(), expected, "{row}");
        compared += 1;
    }
    assert_eq!(compared, 1868);
}

/// Explainer overlooks this loop, and rates the puzzle 7.1.
#[test]
fn a_loop_of_type_2_may_have_three_exits() {
    let puzzle =
        "..5.3...4.13..2...4.8..............3.....8.211.4.9.8...7..1.5...3.6.71.8....2....";
    let path = Board::new(&grid(puzzle)).unwrap().path();
    let sentence = "so r2c8, r6c8 or r6c9 is 5; remove 5 from r4c8.";
    assert!(
        path.steps
            .iter()
            .any(|step| step.to_string().ends_with(sentence))
    );
    assert_eq!(path.difficulty.to_string(), "4.6 unique-loop");
}

#[test]
fn a_ceiling_changes_no_rating_below_it() {
    for (grid, _) in rated() {
        let board = Board::new(&grid).unwrap();
        let difficulty = board.rate();
        for ceiling in [10, 23, 44, 45, 47, 56, 62, 65, 66, 69, 70, 71, 74].map(Rating::from_tenths)
        {
            let expected = match difficulty.rating() {
                Some(rating) if rating <= ceiling => difficulty,
                _ => Difficulty::Above(ceiling),
            };
            assert_eq!(board.clone().ceiling(ceiling).rate(), expected, "{grid}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A path skips what has not changed; a hint looks everywhere.
    #[test]
    fn a_path_is_one_hint_after_another(grid in minimal()) {
        let mut board = Board::new(&grid).unwrap();
        let path = board.path();
        prop_assert_eq!(path.difficulty, board.rate());
        for step in path.steps {
            prop_assert_eq!(board.hint(), Some(step.clone()));
            board.apply(&step);
        }
        prop_assert_eq!(board.hint(), None);
    }

    /// A rating takes singles many at a time, and a walk takes them one by one.
    #[test]
    fn a_rating_is_that_of_the_walk(grid in minimal(), steps in 0..60usize, banned in 0..8usize, ceiling in 10..30u8) {
        let mut board = Board::new(&grid).unwrap().ceiling(BEFORE_TREES);
        board.path().steps.iter().take(steps).for_each(|step| board.apply(step));
        prop_assert_eq!(board.rate(), board.path().difficulty);
        let board = board.allow(quick() - quick().iter().nth(banned).unwrap().into());
        let board = board.ceiling(Rating::from_tenths(ceiling));
        prop_assert_eq!(board.rate(), board.path().difficulty);
    }

    /// This also shows that the techniques that a hint skips as redundant are so.
    #[test]
    fn no_easier_technique_than_that_of_the_hint_applies(grid in minimal()) {
        let mut board = Board::new(&grid).unwrap();
        while let Some(step) = board.hint() {
            let earlier = |&t: &Technique| t < step.technique() && t.rating() < step.rating();
            // The ratings of these overlap, and rectangles with missing candidates are passed over.
            let plain = |&t: &Technique| !t.assumes_uniqueness() && t < Technique::XCycle;
            for technique in quick().iter().filter(earlier).filter(plain) {
                prop_assert_eq!(board.instances(technique), []);
            }
            board.apply(&step);
        }
    }

    #[test]
    fn up_to_the_wings_a_symmetry_keeps_the_rating(grid in minimal(), symmetry in symmetry()) {
        let rate = |grid: &Grid| {
            Board::new(grid).unwrap().ceiling(Technique::XyzWing.rating()).rate().rating()
        };
        prop_assert_eq!(rate(&grid), rate(&symmetry.apply(&grid)));
    }
}
