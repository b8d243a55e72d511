//! A WebAssembly module that JavaScript can call. It imports nothing and needs no generated bindings.
//! `wasm.mjs`, beside this file, is the JavaScript side.
//!
//! ```sh
//! cargo build --release --example wasm --target wasm32-unknown-unknown
//! node examples/wasm.mjs target/wasm32-unknown-unknown/release/examples/wasm.wasm
//! ```
//!
//! Rust leaves WebAssembly's vector instructions off unless it is asked, though current browsers and
//! node all have them. To get them, build with `RUSTFLAGS='-C target-feature=+simd128'`.

// Exporting a function under its own name counts as unsafe, as the name might clash with another.
#![allow(unsafe_code)]

use std::sync::Mutex;
use std::time::Duration;

use quadrille::Limits;
use quadrille::sudoku::{AutoSolver, Grid, Solver};

/// The text that the two sides pass to each other, with one grid a line.
static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Makes room for a text of `length` bytes, and returns the address at which to write it.
#[unsafe(no_mangle)]
pub extern "C" fn text(length: usize) -> *mut u8 {
    let mut text = TEXT.lock().unwrap();
    text.resize(length, 0);
    text.as_mut_ptr()
}

/// Overwrites each grid of the text with its solution, and returns how many it solved. A line stays
/// as it is unless it is a grid with exactly one solution.
#[unsafe(no_mangle)]
pub extern "C" fn solve() -> usize {
    let mut text = TEXT.lock().unwrap();
    let lines = text.split_mut(|byte| matches!(byte, b'\n' | b'\r'));
    let lines = lines.filter_map(|line| <&mut [u8; 81]>::try_from(line).ok());
    let (grids, lines): (Vec<_>, Vec<_>) =
        lines.filter_map(|line| Some((grid(line)?, line))).unzip();
    let mut solved = 0;
    for (line, answer) in lines.into_iter().zip(Solver::new().solve_batch(&grids)) {
        if let Ok(solution) = answer {
            *line = solution.to_ascii();
            solved += 1;
        }
    }
    solved
}

/// Fills a text of 81 bytes that are the numbers 0 to 9, with 0 for a blank. False unless it has exactly
/// one solution.
#[unsafe(no_mangle)]
pub extern "C" fn fill() -> bool {
    let mut text = TEXT.lock().unwrap();
    quadrille::fill(&mut Vec::from_iter(text.chunks_mut(9))).is_ok()
}

/// The number of solutions of the grid in the text, up to a million. It is -1 if the text is no grid,
/// its givens clash, or the count takes more than about `millis` milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn count(millis: u32) -> i32 {
    // The target has neither threads nor a clock, yet both may be asked for.
    let limits = Limits::new().timeout(Duration::from_millis(millis.into()));
    let mut solver = AutoSolver::new().threads(2).limits(limits);
    let grid = grid(&TEXT.lock().unwrap());
    let count = grid.and_then(|grid| solver.count_up_to(&grid.into(), 1_000_000).ok());
    count.map_or(-1, |count| count as i32)
}

fn grid(line: &[u8]) -> Option<Grid> {
    str::from_utf8(line).ok()?.parse().ok()
}
