//! The logical solver agrees with the search, whatever the pencil marks and techniques.

#![no_main]

use quadrille::Limits;
use quadrille::sudoku::logic::{Board, Rating, Step, Techniques};
use quadrille::sudoku::{Candidates, Cell, Digit, Grid, Solver};

libfuzzer_sys::fuzz_target!(|input: (u64, [u16; 81])| {
    let (banned, masks) = input;
    // Each cell keeps its digit of one solution, and may lose any others.
    let mut solver = Solver::new();
    let solution = solver.solve_any(&Grid::EMPTY).unwrap();
    let (mut marks, mut givens) = (Candidates::ALL, Grid::EMPTY);
    for (cell, mask) in Cell::all().zip(masks) {
        let kept =
            |&digit: &Digit| mask >> digit.get() & 1 == 1 || solution.get(cell) == Some(digit);
        marks[cell] = Digit::all().filter(kept).collect();
        givens.set(cell, solution.get(cell).filter(|_| mask >> 14 == 3));
    }
    let board = Board::with_marks(&givens, &marks).or_else(|_| Board::unproved(&givens));
    let known = Techniques::SCALE | Techniques::PLAYERS;
    let all = known.iter().enumerate();
    let allowed = all.filter_map(|(nth, technique)| (banned >> nth & 1 == 0).then_some(technique));
    let board = board.unwrap().allow(allowed.collect::<Techniques>());
    // Trees can take minutes. A path without them stays within this budget.
    let limits = Limits::new().steps(1000);
    let mut steps = Vec::new();
    for ceiling in [Rating::from_tenths(75), Rating::MAX] {
        let board = board.clone().ceiling(ceiling);
        let _ = board.within(&limits).walk(|step| steps.push(step));
    }
    for technique in known.iter() {
        let instances = board.within(&limits).instances(technique);
        steps.extend(instances.unwrap_or_default());
    }
    let is_sound = |step: &Step| {
        step.placement()
            .is_none_or(|placed| solution.get(placed.cell) == Some(placed.digit))
            && step
                .removals()
                .all(|gone| solution.get(gone.cell) != Some(gone.digit))
    };
    for step in steps {
        let sentence = format!("{step:#}");
        assert!(is_sound(&step), "{givens}: {sentence}");
    }
});
