use std::time::Duration;

use quadrille::sudoku::generate::{GenerateError, Generator};
use quadrille::sudoku::logic::{Rating, Technique};
use quadrille::{Cancel, Limits, Progress, Stop};

use crate::{NO_GRID, shape};

fn rare() -> Generator {
    Generator::new(1)
        .rating(..=Rating::from_tenths(54))
        .technique(Technique::HiddenQuad)
}

#[test]
fn a_rare_request_gives_up_and_says_how_often_it_tried() {
    let items: Vec<_> = rare().attempts(300).grids(5).collect();
    assert!(matches!(
        items[..],
        [Err(GenerateError::TooRare { attempts: 300, .. })]
    ));
    let stopped = rare().limits(Limits::new().steps(50)).grid();
    assert_eq!(stopped, Err(Stop::Steps.into()));
}

#[test]
fn giving_up_comes_at_the_same_place_on_any_number_of_threads() {
    let easy = Generator::new(1)
        .rating(..=Rating::from_tenths(20))
        .attempts(6);
    let run = |threads| {
        easy.clone()
            .threads(threads)
            .grids(2000)
            .collect::<Vec<_>>()
    };
    let items = run(1);
    assert!(items.len() > 2 && items.last().unwrap().is_err());
    assert_eq!(items, run(3));
}

#[test]
fn a_deadline_stops_every_kind_of_work() {
    let late = || Limits::new().timeout(Duration::ZERO);
    assert_eq!(rare().limits(late()).grid(), Err(Stop::Deadline.into()));
    for name in ["3x3", "2x3", "5x5", NO_GRID] {
        let made = Generator::new(1).limits(late()).puzzle(&shape(name));
        assert_eq!(made, Err(Stop::Deadline.into()));
    }
}

#[test]
fn cancelling_stops_every_kind_of_request() {
    let cancel = Cancel::new();
    cancel.cancel();
    let any = || Generator::new(1).limits(Limits::new().cancel(&cancel));
    for (generator, name) in [
        (any().rating(..=Rating::from_tenths(10)), "3x3"),
        (any().random_regions(), "5x5+diagonal+windoku"),
        (any().givens(81..), "3x3"),
        (any().killer(), "4x4"),
    ] {
        assert_eq!(generator.puzzle(&shape(name)), Err(Stop::Cancelled.into()));
    }
}

#[test]
fn a_run_can_be_cloned_and_moved_to_another_thread() {
    let mut run = Generator::new(1).grids(3);
    run.next();
    let copy = run.clone();
    let elsewhere = std::thread::spawn(move || Vec::from_iter(copy));
    assert_eq!(elsewhere.join().unwrap(), Vec::from_iter(run));
}

#[test]
fn cancelling_ends_an_endless_run() {
    let cancel = Cancel::new();
    let generator = Generator::new(1).limits(Limits::new().cancel(&cancel));
    let mut run = generator.grids(u64::MAX);
    assert!(run.next().unwrap().is_ok());
    let made_already = run.size_hint().0;
    cancel.cancel();
    assert_eq!(run.nth(made_already), Some(Err(Stop::Cancelled.into())));
    assert_eq!(run.next(), None);
}

#[test]
fn steps_and_progress_count_puzzles() {
    let progress = Progress::new();
    let limits = Limits::new().steps(1).progress(&progress);
    let run = Generator::new(1)
        .limits(limits)
        .puzzles(&shape("3x3+diagonal"), 4);
    let fractions: Vec<_> = run.map(|made| made.map(|_| progress.fraction())).collect();
    assert_eq!(fractions, [0.25, 0.5, 0.75, 1.0].map(Ok));
}
