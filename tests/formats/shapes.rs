//! Shapes, and puzzles on them.

use quadrille::sudoku::{AutoSolver, ValueSet};
use quadrille::sudoku::{Puzzle, Shape, ShapeError};

fn blank(shape: &str) -> Puzzle {
    let shape: Shape = shape.parse().unwrap();
    Puzzle::new(shape.clone(), vec![0; shape.side().pow(2)]).unwrap()
}

/// The clash of two equal givens in `cells`.
fn clash(shape: &str, cells: [usize; 2]) -> Option<String> {
    let blank = blank(shape);
    let values = (0..blank.values().len())
        .map(|cell| u8::from(cells.contains(&cell)))
        .collect();
    Puzzle::new(blank.shape().clone(), values)
        .unwrap()
        .check()
        .err()
        .map(|error| error.to_string())
}

#[test]
fn boxes_are_as_square_as_the_side_allows() {
    for (side, boxes) in [
        (4, (2, 2)),
        (6, (2, 3)),
        (8, (2, 4)),
        (12, (3, 4)),
        (18, (3, 6)),
        (24, (4, 6)),
        (25, (5, 5)),
    ] {
        assert_eq!(Shape::with_side(side).unwrap().boxes(), Some(boxes));
    }
    assert_eq!(Shape::with_side(7), Err(ShapeError::PrimeSide { side: 7 }));
    assert_eq!(Shape::with_side(26), Err(ShapeError::Side { side: 26 }));
    assert!(Shape::with_boxes(1, 9).is_err() && Shape::with_boxes(usize::MAX, 2).is_err());
}

#[test]
fn each_rule_adds_its_houses() {
    assert_eq!(clash("3x3", [0, 80]), None);
    assert_eq!(
        clash("3x3+diagonal", [8, 72]).unwrap(),
        "r1c9 and r9c1 hold the same given, in a diagonal"
    );
    assert_eq!(
        clash("3x3+windoku", [10, 30]).unwrap(),
        "r2c2 and r4c4 hold the same given, in a window"
    );
    assert_eq!(clash("3x3+windoku", [30, 50 + 1]), None);
    assert_eq!(
        clash("3x2", [0, 13]).unwrap(),
        "r1c1 and r3c2 hold the same given, in box 1"
    );
    assert_eq!(clash("2x3", [0, 13]), None);
    assert_eq!(
        clash("jigsaw:1112133243324442", [2, 4]).unwrap(),
        "r1c3 and r2c1 hold the same given, in region 1"
    );
    // The published number of 4x4 grids with both diagonals.
    assert_eq!(AutoSolver::new().count(&blank("2x2+diagonal")).unwrap(), 48);
}

#[test]
fn equal_rules_make_equal_shapes() {
    let one = Shape::classic().windoku().unwrap().diagonal().diagonal();
    assert_eq!(one, "3X3+Diagonal+windoku".parse().unwrap());
    assert_eq!(
        Shape::with_regions(b"zzzyzxxywxxywwwy")
            .unwrap()
            .to_string(),
        "jigsaw:1112133243324442"
    );
    assert!(Shape::classic().is_classic() && !one.is_classic());
}

#[test]
fn impossible_shapes_say_why() {
    let error = |text: &str| text.parse::<Shape>().unwrap_err().to_string();
    assert_eq!(
        error("jigsaw:1111123243324442"),
        "the region at r1c1 has 5 cells, not 4"
    );
    assert_eq!(
        error("jigsaw:123"),
        "a map of 3 cells covers no square grid with a side from 4 to 25"
    );
    assert_eq!(
        error("2x3+windoku"),
        "windoku needs a side of 4, 9, 16 or 25, not 6"
    );
}

#[test]
fn marks_are_kept_only_if_they_rule_something_out() {
    assert_eq!(
        blank("2x2")
            .with_marks(vec![ValueSet::up_to(4); 16])
            .unwrap()
            .marks(),
        None
    );
    assert_eq!(
        blank("2x2")
            .with_marks(vec![ValueSet::up_to(3); 16])
            .unwrap()
            .marks(),
        Some(&[ValueSet::up_to(3); 16][..])
    );
    assert!(blank("2x2").with_marks(vec![ValueSet::of(5); 16]).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_checks_what_it_reads() {
    let puzzle = blank("2x2+diagonal")
        .with_marks(vec![ValueSet::up_to(2); 16])
        .unwrap();
    let json = serde_json::to_string(&puzzle).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&json).unwrap(), puzzle);
    assert!(serde_json::from_str::<Puzzle>(&json.replacen("[0", "[5", 1)).is_err());
}
