//! A seed gives the same puzzles in later releases. A digest here may change only together with an
//! entry in CHANGELOG.md that names the options whose puzzles change.

use quadrille::sudoku::generate::{Generator, Symmetry};
use quadrille::sudoku::logic::{Level, Rating};
use quadrille::sudoku::{Puzzle, Shape};

use crate::{puzzles, shape};

const JIGSAW: &str = "jigsaw:111122113222333342355444555644566666";

fn digest(generator: &Generator, shape: &Shape, count: u64) -> u64 {
    let made = generator.puzzles(shape, count).map(Result::unwrap);
    fnv(made.flat_map(|made| [made.puzzle.values(), made.solution.values()].concat()))
}

/// [`digest`], with the regions and the cages.
fn whole_digest(generator: &Generator, shape: &Shape, count: u64) -> u64 {
    let made = generator.puzzles(shape, count).map(Result::unwrap);
    fnv(made.flat_map(|made| {
        let cells = made.puzzle.rules().iter().flat_map(|cage| cage.cells());
        let cells = Vec::from_iter(cells.flat_map(|&(row, column)| [row as u8, column as u8]));
        let regions = made.puzzle.shape().regions();
        [
            made.puzzle.values(),
            made.solution.values(),
            &regions,
            &cells,
        ]
        .concat()
    }))
}

/// FNV-1a, whose value, unlike that of the standard hasher, is fixed.
fn fnv(values: impl Iterator<Item = u8>) -> u64 {
    values.fold(0xcbf2_9ce4_8422_2325, |hash, value| {
        (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn the_first_puzzle_of_a_seed_never_changes() {
    assert_eq!(
        Generator::new(1).grid().unwrap().puzzle.to_string(),
        "7....9.......5.8..5.4....76...83...........97...6.24...483...5....54...9.7......1"
    );
}

#[test]
fn long_runs_never_change() {
    let pinned = [
        ("3x3", Symmetry::None, 5000, 0xeef3_1b34_9936_a0cc),
        ("3x3", Symmetry::Rotational, 500, 0x647c_8fa0_8efe_6475),
        ("3x3", Symmetry::Mirror, 500, 0x320a_54d7_b0ad_5363),
        ("3x3", Symmetry::Diagonal, 500, 0xa20d_62d9_6982_9fe2),
        ("2x2", Symmetry::None, 100, 0xae72_2f86_c6ab_2ac9),
        (JIGSAW, Symmetry::None, 50, 0x3dd7_3c4c_74da_93ad),
        (
            "3x3+diagonal+windoku",
            Symmetry::Mirror,
            5,
            0x6f0f_dc88_a49e_80df,
        ),
        ("3x4", Symmetry::Rotational, 10, 0x50b4_d624_44b8_9d2f),
        ("4x4+windoku", Symmetry::None, 3, 0xbd1b_d74f_9544_08c6),
        ("5x5", Symmetry::None, 1, 0xf739_7f9a_23cc_eacf),
    ];
    let found = pinned.map(|(name, symmetry, count, _)| {
        let generator = Generator::new(u64::MAX).symmetry(symmetry);
        (
            name,
            symmetry,
            count,
            digest(&generator, &shape(name), count),
        )
    });
    assert_eq!(found, pinned);
}

fn assert_pinned(cases: &[(Generator, &str, u64, u64)]) {
    let digest = |(generator, name, count, _): &(Generator, &str, u64, u64)| {
        whole_digest(generator, &shape(name), *count)
    };
    let found = Vec::from_iter(cases.iter().map(digest));
    assert_eq!(
        found,
        Vec::from_iter(cases.iter().map(|case| case.3)),
        "{found:#x?}"
    );
}

/// Some are rare kinds, so that the number of rounds in an attempt is pinned too.
#[test]
fn levels_givens_and_random_regions_never_change() {
    use Level::*;
    let any = || Generator::new(16).threads(2);
    let (at, turned) = (
        |level| any().level(level),
        |symmetry| any().symmetry(symmetry),
    );
    let jigsaw = || any().random_regions();
    assert_pinned(&[
        (
            turned(Symmetry::QuarterTurn),
            "3x3",
            50,
            0x39e6_4dfb_54a0_4a39,
        ),
        (
            turned(Symmetry::Full).level(Easy),
            "3x3",
            10,
            0xd0cb_fd5b_476c_c5b3,
        ),
        (any().givens(..=23), "3x3", 5, 0x2c11_62a7_db2e_ac89),
        (at(Hard).givens(30..=40), "3x3", 10, 0x3840_43dd_aa67_b45b),
        (at(Hard).givens(52..), "3x3", 2, 0x7560_bbc5_8c95_a4d5),
        (at(Expert), "2x3", 3, 0xeedf_1556_f76d_ccde),
        (at(Expert), "3x3+diagonal", 10, 0x63e3_d08a_c26c_76b1),
        (at(Expert), "4x4", 2, 0x11ea_d4bc_8348_42a0),
        (jigsaw().level(Medium), "3x3", 10, 0xcea8_b903_aa57_b3fd),
        (jigsaw(), "3x3+diagonal+windoku", 2, 0xae1f_8eae_ee78_a234),
        (jigsaw(), "2x3+diagonal", 10, 0xf333_a327_a207_4a5f),
    ]);
}

#[test]
fn killers_never_change() {
    use Level::*;
    let any = || Generator::new(17).killer().threads(2);
    let (at, turned) = (
        |level| any().level(level),
        |symmetry| any().symmetry(symmetry),
    );
    let jigsaw = turned(Symmetry::Rotational).random_regions();
    assert_pinned(&[
        (any(), "3x3", 10, 0xc3de_bee0_481f_6ccb),
        (at(Easy), "3x3", 10, 0xb833_b5d8_fc94_db33),
        (at(Hard), "2x3+diagonal", 5, 0xd14e_f283_f3d5_a7f7),
        (at(Expert), "3x3", 4, 0xc04d_eb7e_7f05_2d55),
        (at(Medium), "3x4", 1, 0xb5b1_e086_9909_d215),
        (turned(Symmetry::Full), "3x3", 3, 0x642e_0f1d_7d5c_4480),
        (
            jigsaw.level(Medium).givens(2..=6),
            "3x3",
            4,
            0xd1bd_b5d7_37b6_e8d5,
        ),
    ]);
}

#[test]
fn threads_change_nothing() {
    let any = Generator::new(9);
    let rated = any
        .clone()
        .rating(Rating::from_tenths(26)..=Rating::from_tenths(34));
    for (generator, name, count) in [
        (&any, "3x3", 9000),
        (&rated, "3x3", 150),
        (&any, "2x3", 200),
        (&any, "4x4", 7),
    ] {
        let run = |threads| digest(&generator.clone().threads(threads), &shape(name), count);
        assert_eq!([run(2), run(7)], [run(1); 2], "{name}");
    }
}

#[test]
fn asking_for_more_extends_the_list() {
    let generator = Generator::new(9);
    let long = puzzles(&generator, 1000);
    for count in [0, 1, 63, 300] {
        assert_eq!(puzzles(&generator, count), long[..count as usize]);
    }
    assert_eq!(generator.grid().unwrap().puzzle, long[0]);
    assert_eq!(
        generator.puzzle(&Shape::classic()).unwrap().puzzle,
        Puzzle::from(long[0])
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_puzzle_and_a_symmetry_survive_serde() {
    let value = (Symmetry::Mirror, Generator::new(1).grid().unwrap());
    let text = serde_json::to_string(&value).unwrap();
    assert!(text.starts_with(r#"["mirror",{"puzzle":""#));
    assert_eq!(value, serde_json::from_str(&text).unwrap());
}

#[test]
fn a_symmetry_parses_from_its_name() {
    for symmetry in crate::SYMMETRIES {
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
    }
}
