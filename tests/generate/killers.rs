//! Killers, and their levels.

use std::collections::BTreeSet;

use quadrille::sudoku::generate::{GenerateError, Generated, Generator, Symmetry};
use quadrille::sudoku::logic::Level;
use quadrille::sudoku::{Puzzle, Rule, Shape};
use quadrille::{Cancel, Limits, Stop};

use crate::common::{plain_logic, plain_rules};
use crate::{LEVELS, SYMMETRIES, orbit, shape};

type Cage = BTreeSet<usize>;

/// Checks that connected cages of up to five cells cover the grid and fit the solution.
fn cages(made: &Generated<Puzzle>) -> Vec<Cage> {
    let (rules, side) = (made.puzzle.rules(), made.puzzle.shape().side());
    assert!(plain_rules::keeps(made.solution.values(), rules) && made.solution.check().is_ok());
    let cages = Vec::from_iter(rules.iter().map(|rule| {
        assert!(matches!(rule, Rule::Cage { cells, sum: Some(_) } if cells.len() <= 5));
        let mut reached = rule.cells()[..1].to_vec();
        for _ in 0..4 {
            let touches = |cell: &&(usize, usize)| {
                reached
                    .iter()
                    .any(|to| cell.0.abs_diff(to.0) + cell.1.abs_diff(to.1) <= 1)
            };
            reached = rule.cells().iter().filter(touches).copied().collect();
        }
        Cage::from_iter(reached.iter().map(|(row, column)| row * side + column))
    }));
    let mut cells = Vec::from_iter(cages.iter().flatten().copied());
    cells.sort_unstable();
    assert_eq!(cells, Vec::from_iter(0..side * side));
    cages
}

#[test]
fn a_killer_has_one_solution_and_needs_its_level() {
    for level in LEVELS {
        let generator = Generator::new(1).level(level).killer();
        let shaped = [("2x3", 6), ("3x3", 3), ("3x3+diagonal+windoku", 1)];
        let shaped = shaped
            .into_iter()
            .flat_map(|(name, count)| generator.puzzles(&shape(name), count));
        for made in shaped.chain(
            generator
                .clone()
                .random_regions()
                .puzzles(&Shape::latin_square(7).unwrap(), 2),
        ) {
            let made = made.unwrap();
            cages(&made);
            assert!(made.puzzle.values().iter().all(|&value| value == 0));
            assert_eq!(made.puzzle.solve(), Ok(made.solution));
            assert_eq!(plain_logic::level(&made.puzzle), level, "{:?}", made.puzzle);
            assert_eq!(Level::of(&made.puzzle), Some(level));
        }
    }
}

#[test]
fn no_other_small_grid_fits_the_cages() {
    let grids = plain_rules::grids(&shape("2x2"), &[]);
    for made in Generator::new(2).killer().puzzles(&shape("2x2"), 50) {
        let made = made.unwrap();
        let fitting = grids
            .iter()
            .filter(|grid| plain_rules::keeps(grid, made.puzzle.rules()));
        assert_eq!(Vec::from_iter(fitting), [made.solution.values()]);
    }
}

#[test]
fn cages_come_in_the_sizes_of_a_newspaper() {
    let mut sizes = [0; 6];
    for made in Generator::new(3).killer().puzzles(&Shape::classic(), 20) {
        cages(&made.unwrap())
            .iter()
            .for_each(|cage| sizes[cage.len()] += 1);
    }
    assert!(sizes[1] < 20 && sizes[5] > 20, "{sizes:?}");
    assert!(
        sizes[2..].is_sorted_by(|small, large| small > large),
        "{sizes:?}"
    );
}

#[test]
fn cages_and_givens_keep_the_symmetry() {
    for symmetry in SYMMETRIES {
        let generator = Generator::new(4).symmetry(symmetry).givens(8..=12);
        let made = generator.killer().puzzle(&Shape::classic()).unwrap();
        let (cages, values) = (cages(&made), made.puzzle.values());
        assert!((8..=12).contains(&values.iter().filter(|&&value| value != 0).count()));
        for nth in 0..orbit(symmetry, 9, 0).len() {
            let image = |cell| orbit(symmetry, 9, cell)[nth];
            assert!((0..81).all(|cell| (values[cell] == 0) == (values[image(cell)] == 0)));
            let mut images = cages
                .iter()
                .map(|cage| Cage::from_iter(cage.iter().copied().map(image)));
            assert!(images.all(|image| cages.contains(&image)), "{symmetry}");
        }
        assert_eq!(made.puzzle.solve(), Ok(made.solution));
    }
}

#[test]
fn a_killer_with_a_gap_or_an_overlap_has_a_level_too() {
    let made = Generator::new(5).killer().puzzle(&shape("2x3")).unwrap();
    let rules = made.puzzle.rules();
    let level =
        |rules: &[&[Rule]]| Level::of(&made.puzzle.clone().with_rules(rules.concat()).unwrap());
    assert!(level(&[&rules[1..]]) >= level(&[rules]));
    assert!(level(&[rules, &rules[..1]]) >= level(&[rules]));
    assert!(level(&[rules, &[Rule::AntiKing]]).is_some());
    let impossible = Rule::Cage {
        cells: rules[0].cells().to_vec(),
        sum: Some(u32::MAX),
    };
    assert_eq!(level(&[&rules[1..], &[impossible]]), Some(Level::Expert));
}

#[test]
fn cancelling_stops_a_killer() {
    let cancel = Cancel::new();
    cancel.cancel();
    let generator = Generator::new(6).limits(Limits::new().cancel(&cancel));
    let made = generator.killer().puzzle(&shape("4x4"));
    assert_eq!(made, Err(GenerateError::Stopped(Stop::Cancelled)));
}

#[test]
fn a_grid_is_never_a_killer_or_a_jigsaw() {
    for generator in [
        Generator::new(7).killer(),
        Generator::new(7).random_regions(),
    ] {
        assert_eq!(generator.grid(), Err(GenerateError::NotClassic));
        assert_eq!(
            Vec::from_iter(generator.grids(2)),
            [Err(GenerateError::NotClassic)]
        );
    }
}

#[test]
fn full_symmetry_has_easy_killers() {
    let generator = Generator::new(8).killer().level(Level::Easy);
    let made = generator.symmetry(Symmetry::Full).puzzle(&Shape::classic());
    assert_eq!(plain_logic::level(&made.unwrap().puzzle), Level::Easy);
}
