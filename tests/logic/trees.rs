//! The scale past 7.5: every tree is replayed, and ratings are held to those that are published.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadrille::sudoku::logic::Technique::{self, *};
use quadrille::sudoku::logic::{Board, Cause, Difficulty, Rating, Step, Techniques};
use quadrille::sudoku::{Grid, Solver};
use quadrille::{Cancel, Limits, Progress, Stop};

use crate::classic::Walk;
use crate::common::{corpus_lines, seeded};
use crate::puzzles::{BEYOND, INKALA, SKYSCRAPER, board, grid, minimal, quick, rated};
use crate::replay::replay;
use crate::soundness::check;

fn trees() -> Techniques {
    Techniques::SCALE - quick()
}

/// Puzzles that rate up to 9.0.
fn hard() -> impl Iterator<Item = &'static str> {
    include_str!("../puzzles/hard.txt").lines().skip(1)
}

/// The techniques of `step` and of all that is nested in it, each with the one that holds it.
fn nestings(step: &Step, met: &mut BTreeSet<(Technique, Technique)>) {
    for inference in step.branches().iter().flatten() {
        if let Cause::Step(inner) = &inference.cause {
            met.insert((step.technique(), inner.technique()));
            nestings(inner, met);
        }
    }
}

/// Checks each step of the path, which it gives with the difficulty.
fn check_path(mut board: Board, solution: &Grid) -> (Vec<Step>, Difficulty) {
    let path = board.path();
    for step in &path.steps {
        check(step, &board, solution);
        assert_eq!(
            step.branches().is_empty(),
            !trees().contains(step.technique())
        );
        if !step.branches().is_empty() {
            replay(step, &board);
        }
        board.apply(step);
    }
    (path.steps, path.difficulty)
}

fn check_puzzle(puzzle: &str) -> (Vec<Step>, Difficulty) {
    let solution = Solver::new().solve(&grid(puzzle)).unwrap();
    check_path(board(puzzle), &solution)
}

#[test]
fn every_step_of_a_hard_path_is_a_proof() {
    let (mut used, mut nested) = (Techniques::EMPTY, BTreeSet::new());
    for row in hard().chain([INKALA]) {
        let (steps, difficulty) = check_puzzle(row);
        steps.iter().for_each(|step| nestings(step, &mut nested));
        used |= difficulty.used();
    }
    let harder = [NestedMultipleChains, NestedDynamicChain, DoublyNestedChain];
    assert_eq!(trees() - used, harder.into());
    for inner in [
        Pointing,
        Claiming,
        NakedPair,
        HiddenPair,
        XWing,
        ForcingChain,
    ] {
        assert!(nested.iter().any(|&(_, met)| met == inner), "{inner}");
    }
}

#[test]
fn instances_are_proofs() {
    // Inkala's, with three more givens.
    let puzzle =
        "8........9.36......7..9.2...5...7.....9.457.....1...3...1....68..85...1..9....4.2";
    let (board, mut nested) = (board(puzzle), BTreeSet::new());
    let solution = Solver::new().solve(&board.grid()).unwrap();
    for technique in trees().iter() {
        for (nth, step) in board.instances(technique).iter().enumerate() {
            assert_eq!(step.technique(), technique);
            check(step, &board, &solution);
            let known = nested.len();
            nestings(step, &mut nested);
            if nested.len() > known || nth % 16 == 0 {
                replay(step, &board);
            }
        }
    }
    assert!(nested.contains(&(NestedMultipleChains, MultipleForcingChains)));
    assert!(nested.contains(&(NestedDynamicChain, DynamicForcingChain)));
    assert!(nested.contains(&(DoublyNestedChain, NestedForcingChain)));
}

#[test]
fn doubly_nested_chains_and_singles_make_a_path() {
    let allowed = [HiddenSingle, NakedSingle, DoublyNestedChain];
    for puzzle in [SKYSCRAPER, BEYOND] {
        let solution = Solver::new().solve(&grid(puzzle)).unwrap();
        let board = board(puzzle).allow(allowed);
        let (steps, difficulty) = check_path(board, &solution);
        assert_eq!(difficulty.hardest(), Some(DoublyNestedChain));
        // Patterns that are on the board already have no line to cite.
        assert!(
            steps
                .iter()
                .all(|step| !format!("{step:#}").contains("by ."))
        );
    }
}

#[test]
fn a_proof_tells_each_pattern_once() {
    let mut referrals = 0;
    for step in board(INKALA).path().steps {
        let (text, mut told) = (format!("{step:#}"), BTreeSet::new());
        let lines = Vec::from_iter(text.lines());
        for (_, nested) in lines.iter().filter_map(|line| line.split_once(". ")) {
            if let Some(referral) = nested.strip_prefix("The same ") {
                let (name, number) = referral.trim_end_matches(").").split_once(" as (").unwrap();
                let line = lines[number.parse::<usize>().unwrap()].to_lowercase();
                assert!(
                    line.contains(&format!(". {}: ", name.to_lowercase())),
                    "{text}"
                );
                referrals += 1;
            } else if !nested.contains(" chain") {
                assert!(told.insert(nested.split(';').next()), "{text}");
            }
        }
    }
    assert!(referrals > 50, "{referrals}");
}

proptest! {
    #![proptest_config(seeded(8))]

    /// With nothing easier allowed, the chains start on boards that still have singles.
    #[test]
    fn one_technique_alone_is_sound(grid in minimal(), nth in 0..4usize) {
        let technique = trees().iter().nth(nth).unwrap();
        let board = Board::new(&grid).unwrap();
        let solution = Solver::new().solve(&grid).unwrap();
        check_path(board.allow([technique, FullHouse]), &solution);
    }
}

#[test]
fn steps_hold_in_every_solution_of_an_ambiguous_grid() {
    let mut used = Techniques::EMPTY;
    for mut fewer in hard().map(grid) {
        let (cell, _) = fewer.givens().next().unwrap();
        fewer.set(cell, None);
        let board = Board::unproved(&fewer).unwrap();
        for solution in Solver::new().solutions(&fewer).flatten().take(2) {
            let (steps, _) = check_path(board.clone().ceiling(Rating::from_tenths(89)), &solution);
            used |= steps.iter().map(Step::technique).collect();
        }
    }
    assert!(used.contains(DynamicForcingChain));
}

/// A path remembers its surveys; a hint starts afresh.
#[test]
fn a_path_is_one_hint_after_another() {
    let mut board = board(INKALA);
    let path = board.path();
    assert_eq!(path.difficulty.to_string(), "10.7 nested-forcing-chain");
    for step in path.steps {
        assert_eq!(board.hint().as_ref(), Some(&step));
        board.apply(&step);
    }
}

#[test]
fn a_higher_ceiling_changes_no_rating_below_it() {
    for (grid, _) in rated() {
        let board = Board::new(&grid).unwrap();
        let difficulty = board.clone().ceiling(Rating::from_tenths(255)).rate();
        let rating = difficulty.rating().unwrap();
        for ceiling in [50, 75, 76, 82, 85, 89].map(Rating::from_tenths) {
            let expected = match rating <= ceiling {
                true => difficulty,
                false => Difficulty::Above(ceiling),
            };
            assert_eq!(board.clone().ceiling(ceiling).rate(), expected, "{grid}");
        }
    }
}

#[test]
fn a_limit_is_an_outcome_of_its_own() {
    let board = board(INKALA);
    let hint = board.hint();
    for steps in (0..20).map(|nth| nth * 64) {
        let limits = Limits::new().steps(steps);
        let found = board.within(&limits).hint();
        assert!(found == Err(Stop::Steps) || found == Ok(hint.clone()));
        assert_eq!(board.within(&limits).walk(drop), Err(Stop::Steps));
        let instances = board.within(&limits).instances(DoublyNestedChain);
        assert_eq!(instances, Err(Stop::Steps));
    }
    let cancel = Cancel::new();
    cancel.cancel();
    let limits = Limits::new().cancel(&cancel);
    assert_eq!(board.within(&limits).rate(), Err(Stop::Cancelled));
}

#[test]
fn the_instances_before_a_limit_are_proofs() {
    let (board, mut cut_short) = (board(INKALA), 0);
    for budget in (1..24).map(|nth| nth * 64) {
        let (limited, mut steps) = (board.within(&Limits::new().steps(budget)), Vec::new());
        let outcome = limited.each_instance(DynamicForcingChainPlus, |step| steps.push(step));
        steps.iter().for_each(|step| replay(step, &board));
        match outcome {
            Ok(()) => assert_eq!(steps, board.instances(DynamicForcingChainPlus)),
            Err(_) => cut_short += steps.len(),
        }
    }
    assert!(cut_short > 0);
}

#[test]
fn the_steps_before_a_limit_begin_the_path() {
    for allowed in [Techniques::SCALE, Techniques::SCALE | Techniques::PLAYERS] {
        let board = board(INKALA).allow(allowed);
        let (path, mut lengths) = (board.path(), BTreeSet::new());
        for budget in (1..12).map(|nth| nth * 500) {
            let (limits, mut steps) = (Limits::new().steps(budget), Vec::new());
            let outcome = board.within(&limits).walk(|step| steps.push(step));
            assert_eq!(outcome, Err(Stop::Steps));
            assert!(path.steps.starts_with(&steps), "{budget}");
            lengths.insert(steps.len());
        }
        assert!(lengths.len() > 2, "{lengths:?}");
    }
}

#[test]
fn a_path_reports_its_progress() {
    let (board, progress) = (board(INKALA), Progress::new());
    let fractions = [10_000, u64::MAX].map(|steps| {
        let _ = (board.within(&Limits::new().steps(steps).progress(&progress))).rate();
        progress.fraction()
    });
    assert!(0.0 < fractions[0] && fractions[0] < fractions[1] && fractions[1] < 1.0);
}

#[test]
fn progress_never_goes_back_on_the_path_of_a_player() {
    let allowed = Techniques::SCALE | Techniques::PLAYERS;
    let board = board(INKALA).allow(allowed);
    let (mut fractions, mut steps) = (Vec::new(), 8_000);
    loop {
        let progress = Progress::new();
        let limits = Limits::new().steps(steps).progress(&progress);
        let path = board.within(&limits).walk(drop);
        fractions.push(progress.fraction());
        if path.is_ok() {
            break;
        }
        steps += steps / 2;
    }
    assert!(fractions.is_sorted(), "{fractions:?}");
    let last = fractions[fractions.len() - 1];
    assert!(
        fractions[0] < 0.5 && 0.5 < last && last < 1.0,
        "{fractions:?}"
    );
}

#[test]
#[ignore = "reads the corpora"]
fn a_sample_of_the_hard_corpus_is_rated_as_published() {
    let (rows, mut used) = (corpus_lines("puzzles/rated-hard.tsv"), Techniques::EMPTY);
    let rows = rows.iter().map(|row| row.split_once('\t').unwrap());
    let rows = rows.map(|(puzzle, rating)| (puzzle, rating.trim().parse::<Rating>().unwrap()));
    let (low, high): (Vec<_>, Vec<_>) = rows.partition(|row| row.1.tenths() <= 95);
    for (rows, stride, tolerance) in [(low, 20, 0), (high, 60, 2)] {
        for &(puzzle, published) in rows.iter().step_by(stride) {
            let (_, difficulty) = check_puzzle(puzzle);
            let error = difficulty
                .rating()
                .unwrap()
                .tenths()
                .abs_diff(published.tenths());
            assert!(error <= tolerance, "{puzzle}: {difficulty}");
            used |= difficulty.used();
        }
    }
    assert_eq!(trees() - used, DoublyNestedChain.into());
}
