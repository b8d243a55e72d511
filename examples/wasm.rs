//! A WebAssembly module that imports nothing. `.ci/targets` runs it under node:
//!
//! ```sh
//! cargo build --example wasm --target wasm32-unknown-unknown
//! node .ci/wasm.mjs target/wasm32-unknown-unknown/debug/examples/wasm.wasm
//! ```

use std::time::Duration;

use quadrille::sudoku::{AutoSolver, Grid, Puzzle, Shape, Solver};
use quadrille::{Limits, Stop};

fn main() {
    let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let grid: Grid = line.parse().unwrap();
    let solution = Solver::new().solve(&grid).unwrap();
    assert_eq!(Solver::new().solve_batch(&[grid; 64]), [Ok(solution); 64]);

    let mut board: Vec<Vec<u8>> = grid.values().chunks(9).map(Vec::from).collect();
    quadrille::fill(&mut board).unwrap();
    assert_eq!(board.concat(), solution.values());

    // The target has neither threads nor a clock, yet both may be asked for.
    let within = |millis| {
        let limits = Limits::new().timeout(Duration::from_millis(millis));
        AutoSolver::new().threads(2).limits(limits)
    };
    assert_eq!(within(5000).solve(&grid.into()), Ok(solution.into()));
    let endless = Puzzle::new(Shape::classic().diagonal(), vec![0; 81]).unwrap();
    assert_eq!(within(20).count(&endless), Err(Stop::Deadline.into()));
}
