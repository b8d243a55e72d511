//! What every public type promises. Most of it is checked by compiling.

use std::error::Error;
use std::fmt::Debug;

use quadrille::cover::{self, dlx};
use quadrille::sudoku::{self, census, game, generate, logic, matrix};
#[cfg(feature = "formats")]
use quadrille::sudoku::{read, write};

/// Compiles only if each of the types has the bounds.
macro_rules! promise {
    ([$($bounds:tt)+] $($type:ty),+ $(,)?) => {
        const _: () = {
            const fn holds<T: $($bounds)+>() {}
            $(holds::<$type>();)+
        };
    };
}

promise! {
    [Clone + Debug + Send + Sync]
    dlx::Document,
    cover::Engine, cover::Builder<String, usize, char>, cover::OptionId,
    cover::Problem<String, usize, char>, cover::Search<'static, usize>, cover::Shard,
    cover::Solution<'static, 'static, usize>, cover::Statistics, cover::TreeEstimate,
    cover::Summary, cover::Algorithm, cover::Cheapest<'static, usize>, cover::Core, cover::Forced, cover::Workspace,
    quadrille::Cancel, quadrille::Count, quadrille::Estimate, quadrille::Limits,
    quadrille::Progress,
    census::Choices, census::Bounds, census::Census, census::ScaledEstimate,
    sudoku::Alphabet, sudoku::Backend, sudoku::House, sudoku::Candidates, sudoku::Cell,
    sudoku::Digit, sudoku::DigitSet, sudoku::Grid, sudoku::Puzzle, sudoku::Record, sudoku::Shape,
    sudoku::Rule,
    sudoku::Approximation, sudoku::AutoSolver, sudoku::Solver, sudoku::KernelStatistics,
    generate::Symmetry, generate::Generated<sudoku::Grid>, generate::Generator,
    game::Game, game::Hint,
    logic::Difficulty, logic::Technique, logic::Board, logic::Candidate, logic::Rating,
    logic::Statement, logic::Step, logic::Techniques, logic::Inference, logic::Cause,
    logic::BoardOf<sudoku::Grid, quadrille::Limits>,
    logic::Level, logic::PuzzleBoard,
    matrix::Constraint, matrix::Placement, sudoku::ValueSet,
}

#[cfg(feature = "formats")]
promise! {
    [Clone + Debug + Send + Sync]
    read::ErrorKind, read::PuzzleFormat, read::Batch,
    write::Format, write::Paper, write::Sheet,
}

#[cfg(feature = "pdf")]
promise!([Error + Clone + Eq + Send + Sync + 'static] quadrille::sudoku::book::PdfError, quadrille::sudoku::book::FontError);

#[cfg(feature = "formats")]
promise!([Debug + Send + Sync] read::Reader<std::fs::File>);

promise!([Debug + Send + Sync + 'static] sudoku::PuzzleSolutions<sudoku::AutoSolver>);

// These go through `?` into `Box<dyn Error + Send + Sync>`.
promise! {
    [Error + Clone + Eq + Send + Sync + 'static]
    dlx::DlxErrorKind, dlx::WriteError, dlx::DlxError,
    cover::BuildError<String>, cover::ShardError, cover::UnknownOption,
    quadrille::FrameError, quadrille::Stop, quadrille::ParseCountError,
    census::CensusError, census::Unfinished,
    sudoku::ParseGridError, sudoku::PuzzleError, sudoku::ShapeError, sudoku::SolveError,
    sudoku::Clash, sudoku::RuleError,
    game::MoveError, generate::GenerateError, generate::ParseSymmetryError,
    logic::ParseLevelError, logic::ParseRatingError, logic::ParseTechniqueError,
    sudoku::Repeat,
}

#[cfg(feature = "formats")]
promise! {
    [Error + Clone + Eq + Send + Sync + 'static]
    read::ReadError,
}

#[cfg(feature = "serde")]
promise! {
    [serde::Serialize + serde::de::DeserializeOwned]
    cover::Engine, cover::OptionId, cover::Shard, cover::Statistics, cover::TreeEstimate,
    quadrille::Stop, quadrille::Count, quadrille::Estimate,
    census::Choices, census::ScaledEstimate,
    sudoku::Alphabet, sudoku::Backend, sudoku::House, sudoku::SolveError, sudoku::Candidates,
    sudoku::Cell, sudoku::Clash, sudoku::Digit, sudoku::DigitSet, sudoku::Grid, sudoku::Puzzle,
    sudoku::Record, sudoku::Rule, sudoku::Shape, sudoku::KernelStatistics,
    sudoku::Repeat, sudoku::ValueSet,
    generate::Symmetry, generate::Generated<sudoku::Grid>,
    logic::Difficulty, logic::Technique, logic::Candidate, logic::Rating, logic::Techniques,
    logic::Level, game::Game,
    matrix::Constraint, matrix::Placement,
}

#[test]
fn the_fixed_calls_keep_their_form() -> Result<(), Box<dyn Error + Send + Sync>> {
    let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
    let grid: sudoku::Grid = line.parse()?;
    let mut solver = sudoku::Solver::new();
    let solution = solver.solve(&grid)?;

    let cell = |row: usize, column: usize| char::from(line.as_bytes()[9 * row + column]);
    let mut frame = std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column)));
    let done: Result<&mut [[char; 9]; 9], _> = quadrille::fill_frame(&mut frame);
    assert_eq!(
        String::from_iter(done?.as_flattened()),
        format!("{solution}")
    );
    Ok(())
}

/// An opaque type shows these traits of its own accord, and could lose them unnoticed.
#[test]
fn lazy_solutions_can_go_to_another_thread() -> Result<(), Box<dyn Error + Send + Sync>> {
    fn count_elsewhere(solutions: impl Iterator + Send + Sync) -> usize {
        std::thread::scope(|scope| scope.spawn(|| solutions.count()).join().unwrap())
    }

    let problem = dlx::parse("a b\na\nb\na b\n")?.problem;
    assert_eq!(count_elsewhere(problem.solutions()), 2);
    assert_eq!(count_elsewhere(problem.search().solutions()), 2);
    let empty = sudoku::Puzzle::new(sudoku::Shape::with_side(4)?, vec![0; 16])?;
    let mut solver = sudoku::AutoSolver::new();
    assert_eq!(count_elsewhere(solver.solutions(&empty)?), 288);
    assert_eq!(count_elsewhere(empty.solutions()), 288);
    Ok(())
}

#[test]
fn a_mistake_in_a_problem_says_where_and_why() {
    let error = dlx::parse("a\n\nb\n").unwrap_err();
    let unknown = cover::BuildError::UnknownItem("b".into());
    assert_eq!(error.line(), 3);
    assert_eq!(error.kind(), &dlx::DlxErrorKind::Problem(unknown));
}
