//! The work that is counted, through the public API alone.

#[path = "../../../tests/cover/problems.rs"]
mod problems;

use std::array;

use quadrille::cover::Engine;
use quadrille::fill_frame;
use quadrille::sudoku::{Backend, Grid, Solver};

use crate::callgrind::counted;
use problems::{Classic, dominoes, langford, queens};

const ORDINARY: &str = include_str!("../../../tests/puzzles/ordinary.txt");
const HARD: &str = include_str!("../../../tests/puzzles/hard.txt");

pub struct Case {
    pub name: String,
    /// Prepares the work, does it under [`counted`], and checks the answer.
    pub run: Box<dyn Fn()>,
}

pub fn all() -> Vec<Case> {
    use Engine::{Auto, Links};
    let mut cases = vec![
        case("links/queens", || count(queens(9), Links, 352)),
        case("links/langford", || count(langford(8), Links, 300)),
        case("bitsets/queens", || count(queens(10), Auto, 724)),
        case("bitsets/langford", || count(langford(8), Auto, 300)),
        case("memo/dominoes", || {
            count(dominoes(10, 10), Auto, 258_584_046_368)
        }),
    ];
    for (set, text) in [("ordinary", ORDINARY), ("hard", HARD)] {
        cases.push(case(format!("fill_frame/{set}"), || fill(text)));
        for backend in [Backend::Avx2, Backend::Portable] {
            let name = |kernel| format!("{kernel}/{backend}/{set}");
            cases.push(case(name("single"), move || single(backend, text)));
            cases.push(case(name("batch"), move || batch(backend, text)));
        }
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases
}

fn case(name: impl Into<String>, run: impl Fn() + 'static) -> Case {
    let (name, run) = (name.into(), Box::new(run));
    Case { name, run }
}

fn grids(text: &str, count: usize) -> Vec<Grid> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let grids = lines.map(|line| line.parse().unwrap());
    grids.cycle().take(count).collect()
}

fn count(problem: Classic, engine: Engine, solutions: u64) {
    let mut search = problem.search().engine(engine);
    counted(&mut || assert_eq!(search.count().unwrap(), solutions));
}

fn fill(text: &str) {
    let frame = |line: [u8; 81]| array::from_fn(|r| array::from_fn(|c| line[r * 9 + c].into()));
    let lines = grids(text, 50).into_iter().map(|grid| grid.to_ascii());
    let mut frames: Vec<[[char; 9]; 9]> = lines.map(frame).collect();
    counted(&mut || assert!(frames.iter_mut().all(|frame| fill_frame(frame).is_ok())));
}

fn single(backend: Backend, text: &str) {
    let (mut solver, grids) = (Solver::with_backend(backend).unwrap(), grids(text, 50));
    counted(&mut || assert!(grids.iter().all(|grid| solver.solve(grid).is_ok())));
}

fn batch(backend: Backend, text: &str) {
    let (mut solver, grids) = (Solver::with_backend(backend).unwrap(), grids(text, 1000));
    counted(&mut || assert!(solver.solve_batch(&grids).iter().all(Result::is_ok)));
}
