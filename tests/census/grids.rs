use quadrille::sudoku::census::{
    Bounds, Census, CensusError, Choices, ScaledEstimate, band_classes,
};
use quadrille::sudoku::matrix;
use quadrille::sudoku::{Puzzle, Shape};
use quadrille::{Cancel, Count, Limits, Stop};

use crate::ALL_GRIDS;
use crate::common::corpus_lines;

fn shape(height: usize, width: usize) -> Shape {
    Shape::with_boxes(height, width).unwrap()
}

#[test]
fn all_grids_are_counted() {
    let published = [
        (2, 2, 288),
        (2, 3, 28_200_960),
        (3, 2, 28_200_960),
        (2, 4, 29_136_487_207_403_520),
        (4, 2, 29_136_487_207_403_520),
        (3, 3, ALL_GRIDS),
    ];
    for (height, width, total) in published {
        assert_eq!(
            Census::new().grids(&shape(height, width)),
            Ok(Count::from(total))
        );
    }
}

#[test]
fn there_are_44_classes_and_they_hold_every_band() {
    let classes = band_classes();
    let bands: u128 = classes.iter().map(|(bands, _)| bands).sum();
    assert_eq!((classes.len(), bands), (44, 948_109_639_680));
}

#[test]
#[ignore = "reads the corpora"]
fn the_classes_of_band_are_those_of_russell() {
    // The table leaves out the names of the digits, and 72 orders each of the columns and the lower rows.
    let figures = |row: &String| {
        let words = Vec::from_iter(row.split_whitespace());
        let [bands, completions] = [7, 8].map(|nth| words[nth].parse::<u128>().unwrap());
        (bands * 362_880 * 72, completions * 72)
    };
    let mut published = Vec::from_iter(corpus_lines("counts/bands-44.txt").iter().map(figures));
    let mut classes = band_classes();
    published.sort_unstable();
    classes.sort_unstable();
    assert_eq!(classes, published);
}

#[test]
fn small_variants_are_counted_as_a_search_counts_them() {
    for shape in [shape(2, 2).diagonal(), shape(2, 3).diagonal()] {
        let blank = Puzzle::new(shape.clone(), vec![0; shape.side().pow(2)]).unwrap();
        let searched = matrix::build(&blank).unwrap().search().count().unwrap();
        assert_ne!(searched, 0);
        assert_eq!(Census::new().grids(&shape), Ok(searched));
    }
}

#[test]
fn essentially_different_small_grids_are_counted() {
    for (height, width, total) in [(2, 2, 2), (2, 3, 49), (3, 2, 49)] {
        let census = Census::new().threads(width - 1);
        assert_eq!(census.distinct_grids(&shape(height, width)).unwrap(), total);
    }
}

#[test]
#[ignore = "slow"]
fn essentially_different_large_grids_are_counted() {
    let census = Census::new().threads(0);
    assert_eq!(census.distinct_grids(&shape(2, 4)).unwrap(), 1_673_187);
    assert_eq!(census.distinct_grids(&shape(3, 3)).unwrap(), 5_472_730_538);
}

#[test]
#[ignore = "reads the corpora"]
fn the_fixed_grids_are_those_of_russell_and_jarvis() {
    let mut classes = Census::new().symmetry_classes(&Shape::classic()).unwrap();
    let order: u128 = classes.iter().map(|(size, _)| size).sum();
    assert_eq!((classes.len(), order), (275, 3_359_232));

    let figures = |row: &String| {
        let words = Vec::from_iter(row.split_whitespace());
        (words[1].parse().unwrap(), words[2].parse().unwrap())
    };
    let rows = corpus_lines("counts/symmetry-classes.txt");
    let mut published: Vec<(u128, u128)> = rows.iter().map(figures).collect();
    published.sort_unstable();
    classes.retain(|&(_, fixed)| fixed != 0);
    classes.sort_unstable();
    assert_eq!(classes, published);
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let (census, diagonal) = (Census::new(), Shape::classic().diagonal());
    assert_eq!(
        census.grids(&shape(2, 5)),
        Err(CensusError::TooLarge { side: 10 })
    );
    assert_eq!(
        census.grids(&diagonal),
        Err(CensusError::TooLarge { side: 9 })
    );
    assert_eq!(
        census.distinct_grids(&shape(4, 4)),
        Err(CensusError::TooLarge { side: 16 })
    );
    assert_eq!(census.distinct_grids(&diagonal), Err(CensusError::Variant));
    assert_eq!(Bounds::new(&diagonal), Err(CensusError::Variant));
}

#[test]
fn limits_stop_every_count() {
    let cancel = Cancel::new();
    cancel.cancel();
    let (census, classic) = (
        Census::new().limits(Limits::new().cancel(&cancel)),
        Shape::classic(),
    );
    assert_eq!(census.grids(&classic), Err(Stop::Cancelled.into()));
    assert_eq!(census.distinct_grids(&classic), Err(Stop::Cancelled.into()));
    assert_eq!(
        census.estimate_grids(&classic, 1000, 0),
        Err(Stop::Cancelled)
    );
}

#[test]
fn the_classic_bounds_are_the_known_ones() {
    let bounds = Bounds::new(&Shape::classic()).unwrap();
    let power = |base: u64, exponent| (0..exponent).map(|_| Count::from(base)).product::<Count>();
    assert_eq!(bounds.product(Choices::Any), power(9, 81));
    for rule in [Choices::ByRow, Choices::ByColumn, Choices::ByBox] {
        assert_eq!(bounds.product(rule), power(362_880, 9));
    }
    assert_eq!(
        bounds.product(Choices::Fewest).to_string(),
        "15284122844890207459737600000000"
    );
}

#[test]
fn the_tables_follow_the_boxes() {
    let bounds = Bounds::new(&shape(2, 3)).unwrap();
    let third_row = |rule| bounds.table(rule).skip(12).take(6).collect::<Vec<_>>();
    assert_eq!(third_row(Choices::ByRow), [6, 5, 4, 3, 2, 1]);
    assert_eq!(third_row(Choices::ByColumn), [4; 6]);
    assert_eq!(third_row(Choices::ByBox), [6, 5, 4, 6, 5, 4]);
    assert_eq!(third_row(Choices::Fewest), [4, 4, 4, 3, 2, 1]);
}

/// Asserts that `estimate` is within four standard errors of `truth`, and that these are small.
fn assert_close(estimate: ScaledEstimate, truth: f64) {
    let truth = truth / 10_f64.powi(estimate.exponent);
    let (mean, error) = (
        estimate.significand.mean,
        estimate.significand.standard_error,
    );
    assert!(
        (mean - truth).abs() < 4.0 * error && error < truth / 10.0,
        "{estimate} for {truth}"
    );
}

#[test]
fn estimates_are_close_to_the_known_totals() {
    // The last two totals are published, and beyond the census.
    let known = [
        (shape(2, 2), 288.0),
        (shape(2, 3).diagonal(), 8640.0),
        (shape(2, 4), 2.913_649e16),
        (shape(3, 3), ALL_GRIDS as f64),
        (shape(2, 5), 1.903_816e30),
        (shape(3, 4), 8.117_144e46),
    ];
    for (shape, truth) in known {
        assert_close(
            Census::new().estimate_grids(&shape, 2000, 3).unwrap(),
            truth,
        );
    }
}

#[test]
fn an_estimate_depends_on_the_seed_alone() {
    let estimate = |threads, seed| {
        Census::new()
            .threads(threads)
            .estimate_grids(&shape(3, 3), 200, seed)
    };
    assert_eq!(estimate(1, 7), estimate(3, 7));
    assert_ne!(estimate(1, 7), estimate(1, 8));
}

#[test]
fn an_estimate_may_pass_the_range_of_a_float() {
    let estimate = Census::new().estimate_grids(&shape(5, 5), 8, 0).unwrap();
    assert_eq!(estimate.exponent, 308, "{estimate}");
    assert!((1.0..10.0).contains(&estimate.significand.mean));
}

#[test]
fn an_estimate_prints_two_figures_of_its_error() {
    let mut estimate = Census::new()
        .estimate_grids(&shape(2, 2), 2, 0)
        .unwrap()
        .significand;
    let cases = [
        (6.6712e21, 3.14e19, "6.671e21 ± 0.031e21"),
        (1234.5, f64::INFINITY, "1.2e3 ± inf"),
        (14_501_271.0, 0.0, "14501271 ± 0"),
        (99_999_999_999_999.0, 0.0, "99999999999999 ± 0"),
        (0.0, 0.0, "0 ± 0"),
        (0.0, f64::INFINITY, "0 ± inf"),
        (f64::INFINITY, f64::INFINITY, "over 1e308"),
    ];
    for (mean, error, text) in cases {
        (estimate.mean, estimate.standard_error) = (mean, error);
        assert_eq!(ScaledEstimate::from(estimate).to_string(), text);
    }
}
