//! Guards the speed of variant puzzles by the counts of work in their exact-cover searches.

use quadrille::cover::Algorithm;
use quadrille::sudoku::{AutoSolver, Puzzle, Rule, Shape, SolveError, matrix};

/// The givens of a puzzle with rules are pieces of their own. Cutting the matrix into those pieces
/// would leave it to the other engines, which take several times as long.
#[test]
fn a_long_search_of_a_puzzle_with_givens_keeps_domain_consistency() {
    let lines: [&[u8]; 14] = [
        &[25, 24, 13],
        &[26, 16, 25],
        &[33, 32, 22],
        &[56, 65, 55, 64],
        &[2, 11, 22],
        &[24, 14, 5, 6],
        &[82, 72, 81],
        &[30, 41, 52],
        &[63, 73, 72, 61],
        &[70, 60, 51],
        &[77, 68, 58, 48, 37],
        &[40, 31, 20],
        &[28, 18, 8],
        &[21, 22, 23],
    ];
    // A cell is written as two digits: its row and its column.
    let cell = |&digits: &u8| (usize::from(digits / 10), usize::from(digits % 10));
    let whispers = lines.map(|line| Rule::Whisper {
        cells: line.iter().map(cell).collect(),
        difference: 5,
    });
    let mut givens = vec![0; 81];
    givens[19] = 2;
    let puzzle = Puzzle::new(Shape::classic(), givens).unwrap();
    let problem = matrix::build(&puzzle.with_rules(whispers).unwrap()).unwrap();
    let mut search = problem.search();
    assert_eq!(search.count_up_to(2), Ok(1));
    assert_eq!(
        search.summary().algorithm,
        Some(Algorithm::DomainConsistency)
    );
    assert!(search.effort() < 1_500_000, "{}", search.effort());
}

fn puzzle(shape: &str, line: &str) -> Puzzle {
    let value = |symbol: char| symbol.to_digit(10).unwrap_or(0) as u8;
    Puzzle::new(shape.parse().unwrap(), line.chars().map(value).collect()).unwrap()
}

/// The public matrix has only the houses that the shape names.
#[test]
fn the_houses_that_windows_imply_shorten_a_search() {
    let lines = [
        "..3.9..7.......1.29..6.................2...3...8.35....6......12.........9.4.....",
        ".3.....7.......8126..........35.......98.....4................514.....6.....3..9.",
        "....8.......9....58...6..21.....6........23...7.8.54...3........2..............5.",
        "6.....9....8....6.9..5...14.9.6..3......1.......4.......3......7.28........3.....",
        ".......6.25.6.................3...15.....4.....9.6..3.8.........6.45..........12.",
        "......9.....8......27.....82..............1.49.16...2....56.......7....1.....3.5.",
    ];
    let (mut auto, mut plain_steps) = (AutoSolver::new(), 0);
    for puzzle in lines.map(|line| puzzle("3x3+windoku", line)) {
        assert_eq!(auto.solve(&puzzle).unwrap().check(), Ok(()));
        let problem = matrix::build(&puzzle).unwrap();
        let mut search = problem.search();
        assert_eq!(search.count_up_to(2), Ok(1));
        plain_steps += search.statistics().nodes;
    }
    let steps = auto.cover_steps();
    assert!(3 * steps < 2 * plain_steps, "{steps} against {plain_steps}");
}

#[test]
fn givens_that_clash_only_in_an_implied_house_have_no_solution() {
    // The first and last cells share no row, column, box or window.
    for (shape, cells) in [("3x3+windoku", 81), ("5x5+windoku", 625)] {
        let puzzle = puzzle(shape, &format!("1{}1", ".".repeat(cells - 2)));
        assert_eq!(puzzle.check(), Ok(()));
        let mut auto = AutoSolver::new();
        assert_eq!(auto.solve(&puzzle), Err(SolveError::NoSolution));
        assert_eq!(auto.cover_steps(), 0);
    }
}
