//! A setter's questions, against brute force.

use quadrille::sudoku::{AutoSolver, Clue, Puzzle, Rule, SolveError, ValueSet};
use quadrille::{FrameError, Limits, Stop, check_board};

use crate::common::plain_rules::{KINDS, Maker, keeps_in};
use crate::rules::{SMALL, blank};

/// Calls `check` on 4x4 puzzles with a few rules and givens, and on all the grids of their shape.
fn puzzles(mut check: impl FnMut(&Puzzle, &[Vec<u8>])) {
    for (shape, _, grids) in &SMALL[..3] {
        for seed in 0..60 {
            let mut maker = Maker::new(grids, seed).of_shape(shape);
            let kinds = Vec::from_iter((0..maker.below(4)).map(|_| maker.below(KINDS)));
            let mut rules = Vec::from_iter(kinds.into_iter().flat_map(|kind| maker.rule(kind)));
            rules.extend(rules.first().filter(|_| seed % 4 == 0).cloned());
            let mut givens = vec![0; 16];
            for _ in 0..maker.below(6) {
                let cell = maker.below(16);
                givens[cell] = maker.grid[(cell + usize::from(maker.below(6) == 0)) % 16];
            }
            let puzzle = Puzzle::new(shape.clone(), givens).unwrap();
            check(&puzzle.with_rules(rules).unwrap(), grids);
        }
    }
}

/// The `grids` that keep those clues of `puzzle` that are `kept`.
fn solutions<'a>(
    puzzle: &Puzzle,
    grids: &'a [Vec<u8>],
    kept: impl Fn(&Clue) -> bool,
) -> Vec<&'a Vec<u8>> {
    let mut givens = [0; 16];
    let mut rules = Vec::new();
    for clue in clues(puzzle).iter().filter(|clue| kept(clue)) {
        match *clue {
            Clue::Given((row, column)) => {
                givens[row * 4 + column] = puzzle.values()[row * 4 + column]
            }
            Clue::Rule { index, .. } => rules.push(puzzle.rules()[index].clone()),
            _ => unreachable!(),
        }
    }
    let has_givens = |grid: &[u8]| {
        givens
            .iter()
            .zip(grid)
            .all(|(&given, &it)| given == 0 || given == it)
    };
    (grids
        .iter()
        .filter(|grid| has_givens(grid) && keeps_in(puzzle.shape(), grid, &rules)))
    .collect()
}

fn clues(puzzle: &Puzzle) -> Vec<Clue> {
    let givens = (0..16).filter(|&cell| puzzle.values()[cell] != 0);
    let rules = puzzle.rules().iter().map(Rule::to_string).enumerate();
    let givens = givens.map(|cell| Clue::Given((cell / 4, cell % 4)));
    givens
        .chain(rules.map(|(index, name)| Clue::Rule { index, name }))
        .collect()
}

#[test]
fn candidates_and_redundant_clues_are_those_of_brute_force() {
    let mut spare_rules = 0;
    puzzles(|puzzle, grids| {
        let all = solutions(puzzle, grids, |_| true);
        if all.is_empty() {
            return assert!(puzzle.candidates().is_err() && puzzle.redundant().is_err());
        }
        let marks = (0..16).map(|cell| ValueSet::from_iter(all.iter().map(|grid| grid[cell])));
        assert_eq!(puzzle.candidates(), Ok(marks.collect()), "{puzzle:?}");
        let mut spare = clues(puzzle);
        spare.retain(|clue| solutions(puzzle, grids, |it| it != clue) == all);
        assert_eq!(puzzle.redundant().unwrap(), spare, "{puzzle:?}");
        spare_rules += spare
            .iter()
            .filter(|it| matches!(it, Clue::Rule { .. }))
            .count();
    });
    assert!(spare_rules > 20);
}

#[test]
fn a_conflict_has_no_solution_and_no_clue_to_spare() {
    let mut conflicts = 0;
    puzzles(|puzzle, grids| {
        let conflict = puzzle.conflict().unwrap();
        assert_eq!(
            conflict.is_some(),
            solutions(puzzle, grids, |_| true).is_empty()
        );
        // The plain check of these two would change its meaning with the marks that are dropped.
        let is_plain = puzzle
            .rules()
            .iter()
            .all(|rule| !rule.name().starts_with("all-"));
        if let Some(conflict) = conflict.filter(|_| is_plain) {
            assert!(solutions(puzzle, grids, |it| conflict.contains(it)).is_empty());
            for clue in &conflict {
                let rest = solutions(puzzle, grids, |it| it != clue && conflict.contains(it));
                assert!(!rest.is_empty(), "{puzzle:?}");
            }
            conflicts += 1;
        }
    });
    assert!(conflicts > 10);
}

#[test]
fn a_dot_still_excuses_its_cells_when_it_is_left_out_of_a_conflict() {
    let (shape, _, grids) = &SMALL[0];
    let mut rules = Maker::new(grids, 0).of_shape(shape).rule(11);
    rules.push(Rule::Sum {
        cells: vec![(0, 0)],
        sum: 5,
    });
    let conflict = blank("2x2", rules).unwrap().conflict().unwrap().unwrap();
    assert!(matches!(&conflict[..], [Clue::Rule { name, .. }] if name == "sum at r1c1"));
}

#[test]
fn a_mark_is_needed_where_all_are_given() {
    let across = (0..4).map(|row| [(row, 1), (row, 2)]);
    let down = (0..4).map(|column| [(1, column), (2, column)]);
    let marks = across.chain(down).map(|cells| Rule::V { cells });
    let puzzle = blank("2x2", marks.chain([Rule::AllXvGiven])).unwrap();
    let names = Vec::from_iter(puzzle.redundant().unwrap().iter().map(Clue::to_string));
    assert_eq!(names, ["rule 9 (all-xv-given)"]);
}

#[test]
fn a_spare_rule_is_found_among_countless_solutions() {
    let cells = vec![(0, 0), (0, 1)];
    let rules = [
        Rule::Cage {
            cells: cells.clone(),
            sum: Some(3),
        },
        Rule::Sum { cells, sum: 3 },
        Rule::AntiKing,
    ];
    let spare = blank("3x3", rules).unwrap().redundant().unwrap();
    let names = Vec::from_iter(spare.iter().map(Clue::to_string));
    assert_eq!(names, ["rule 1 (cage at r1c1)", "rule 2 (sum at r1c1)"]);
}

#[test]
fn a_rule_whose_negation_has_too_many_states_is_still_judged() {
    // The long rows of this table share almost nothing, so its negation needs a state for each value.
    let cells = Vec::from_iter((0..27).map(|cell| (cell / 9, cell % 9)));
    let full = blank("3x3", []).unwrap().solutions().next().unwrap();
    let band = &full.values()[..27];
    let mut state = 1_u64;
    let mut digit = |_| {
        state = state * 48_271 % 2_147_483_647;
        (state % 9) as u8 + 1
    };
    let mut allowed = Vec::from_iter((0..4000).map(|_| Vec::from_iter((0..27).map(&mut digit))));
    allowed.push(band.to_vec());
    let table = Rule::Table { cells, allowed };
    let is_spare = |blanks: &[usize]| {
        let mut givens = [band, &[0; 54]].concat();
        blanks.iter().for_each(|&cell| givens[cell] = 0);
        let puzzle = Puzzle::new(full.shape().clone(), givens).unwrap();
        let spare = puzzle.with_rules([table.clone()]).unwrap().redundant();
        matches!(spare.unwrap().last(), Some(Clue::Rule { .. }))
    };
    assert!(is_spare(&[0]));
    // The first two rows of the band could change places.
    assert!(!is_spare(&Vec::from_iter(0..18)));
}

#[test]
fn the_searches_of_a_question_share_one_budget() {
    let puzzle = blank("3x3", [Rule::AntiKing]).unwrap();
    let mut solver = AutoSolver::new().limits(Limits::new().steps(2_000));
    assert_eq!(
        solver.candidates(&puzzle),
        Err(SolveError::Stopped(Stop::Steps))
    );
    assert!(solver.solve_any(&puzzle).is_ok());
}

#[test]
fn a_partly_filled_board_is_checked_without_being_solved() {
    // Nothing repeats, though r1c9 has no digit left.
    let mut board = [[0_u8; 9]; 9];
    board[0] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    board[5][8] = 9;
    assert_eq!(check_board(&board), Ok(()));
    board[8][8] = 9;
    assert!(matches!(check_board(&board), Err(FrameError::Clash(_))));
    assert_eq!(check_board(&board[1..]), Err(FrameError::Rows { found: 8 }));
}
