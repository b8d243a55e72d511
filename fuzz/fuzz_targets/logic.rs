//! The logical solver agrees with the search, whatever the pencil marks and techniques, and any saved
//! game that loads can be played to its end.

#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use quadrille::Limits;
use quadrille::sudoku::game::Game;
use quadrille::sudoku::logic::{Board, PuzzleBoard, Rating, Techniques};
use quadrille::sudoku::{Cell, Grid, Placement, Puzzle, Shape, Solver, ValueSet};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for saved in [bytes, &edited_game(bytes)] {
        if let Ok(game) = serde_json::from_slice(saved) {
            play_on(game);
        }
    }
    if let Ok((banned, masks)) = Unstructured::new(bytes).arbitrary() {
        check_steps(banned, masks);
    }
});

/// A saved game in which the first pairs of `edits` each replace one digit. Bytes alone would seldom
/// get past the checks on loading.
fn edited_game(edits: &[u8]) -> Vec<u8> {
    let givens = vec![1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
    let puzzle = Puzzle::new(Shape::with_side(4).unwrap(), givens).unwrap();
    let mut game = Game::new(&puzzle).unwrap();
    game.fill_marks();
    game.place((0, 1), 4).unwrap();
    game.undo();
    let mut saved = serde_json::to_vec(&game).unwrap();
    let digits = Vec::from_iter((0..saved.len()).filter(|&at| saved[at].is_ascii_digit()));
    for edit in edits.chunks_exact(2).take(4) {
        saved[digits[usize::from(edit[0]) % digits.len()]] = b'0' + edit[1] % 10;
    }
    saved
}

fn play_on(mut game: Game) {
    while game.undo() {}
    while game.redo() {}
    let _ = (game.conflicts(), game.broken_rules());
    // Each hint erases an entry, restores a mark, places a value or removes a candidate.
    let side = game.puzzle().shape().side();
    for _ in 0..side * side * (side + 3) {
        let Some(hint) = game.hint() else { break };
        game.follow(&hint)
            .unwrap_or_else(|error| panic!("{hint}: {error}"));
    }
    assert!(game.is_finished());
    let saved = serde_json::to_vec(&game).unwrap();
    assert_eq!(serde_json::from_slice::<Game>(&saved).unwrap(), game);
}

fn check_steps(banned: u64, masks: [u16; 81]) {
    // Each cell keeps its digit of one solution, and may lose any others.
    let solution = Solver::new().solve_any(&Grid::EMPTY).unwrap();
    let (mut marks, mut givens) = (Vec::new(), Grid::EMPTY);
    for (cell, mask) in Cell::all().zip(masks) {
        let right = ValueSet::of(solution.values()[cell.index()]);
        marks.push(ValueSet::from_bits(mask.into()) & ValueSet::up_to(9) | right);
        givens.set(cell, solution.get(cell).filter(|_| mask >> 14 == 3));
    }
    let board = match PuzzleBoard::new(&Puzzle::from(givens).with_marks(marks).unwrap()) {
        Ok(board) => board.to_classic().unwrap(),
        Err(_) => Board::unproved(&givens).unwrap(),
    };
    let all = Techniques::ALL.iter().enumerate();
    let allowed = all.filter_map(|(nth, technique)| (banned >> nth & 1 == 0).then_some(technique));
    // Trees can take minutes. A path without them stays within this budget.
    let limits = Limits::new().steps(1000);
    let board = board.allow(allowed.collect::<Techniques>()).limits(limits);
    let mut steps = Vec::new();
    for ceiling in [Rating::from_tenths(75), Rating::MAX] {
        let _ = board.clone().ceiling(ceiling).walk(|step| steps.push(step));
    }
    for technique in Techniques::ALL.iter() {
        steps.extend(board.instances(technique).unwrap_or_default());
    }
    let is_right = |placed: &Placement| {
        let (row, column) = placed.cell();
        solution.values()[9 * row + column] == placed.value
    };
    for step in steps {
        let sentence = format!("{step:#}");
        let is_sound =
            step.placement().iter().all(is_right) && !step.removals().iter().any(is_right);
        assert!(is_sound, "{givens}: {sentence}");
    }
}
