//! The levels that 4x4 jigsaws have.

use quadrille::sudoku::generate::{GenerateError, Generator};
use quadrille::sudoku::logic::Level;
use quadrille::sudoku::{Puzzle, Shape};

/// Every way to cut the rest of a 4x4 grid into connected regions, each a set of cells.
fn tilings(taken: u16) -> Vec<Vec<u16>> {
    if taken == u16::MAX {
        return vec![Vec::new()];
    }
    let first = 1 << taken.trailing_ones();
    let grow = |cells: u16| {
        cells | cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xeeee) >> 1
    };
    let fits = |&region: &u16| {
        region & taken == 0
            && region.count_ones() == 4
            && (0..3).fold(first, |cells, _| grow(cells) & region) == region
            && region & first != 0
    };
    let with = |region| {
        tilings(taken | region)
            .into_iter()
            .map(move |rest| [vec![region], rest].concat())
    };
    (0..=u16::MAX).filter(fits).flat_map(with).collect()
}

#[test]
fn random_regions_of_side_4_lack_only_the_levels_that_all_regions_lack() {
    let tilings = tilings(0);
    assert_eq!(tilings.len(), 117);
    let shape = |regions: &[u16], turn: fn(usize) -> usize| {
        let label = |cell| {
            regions
                .iter()
                .position(|region| region >> turn(cell) & 1 != 0)
        };
        Shape::with_regions(&Vec::from_iter((0..16).map(label))).unwrap()
    };
    // A mirror image has the same levels.
    let mirrors: [fn(usize) -> usize; 3] = [
        |cell| cell ^ 3,
        |cell| cell ^ 12,
        |cell| cell % 4 * 4 + cell / 4,
    ];
    let shapes = Vec::from_iter(tilings.iter().filter_map(|regions| {
        let own = shape(regions, |cell| cell);
        let is_least = mirrors
            .iter()
            .all(|&mirror| own.regions() <= shape(regions, mirror).regions());
        is_least.then_some(own)
    }));
    for (diagonal, windoku) in [(false, false), (true, false), (false, true), (true, true)] {
        let shapes = shapes.iter().cloned().map(|shape| {
            let shape = if diagonal { shape.diagonal() } else { shape };
            if windoku {
                shape.windoku().unwrap()
            } else {
                shape
            }
        });
        let has_grid =
            |shape: &Shape| Puzzle::new(shape.clone(), vec![0; 16]).unwrap().count() != 0;
        let shapes = Vec::from_iter(shapes.filter(has_grid));
        for level in [Level::Medium, Level::Hard, Level::Expert] {
            let generator = Generator::new(1).level(level).attempts(1);
            let lacks = |generator: &Generator, shape| {
                generator.puzzle(shape) == Err(GenerateError::NoSuchLevel(level))
            };
            let all_lack = shapes.iter().all(|shape| lacks(&generator, shape));
            assert_eq!(
                lacks(&generator.random_regions(), &shapes[0]),
                all_lack,
                "{level}"
            );
        }
    }
}
