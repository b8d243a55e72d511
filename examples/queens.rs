//! Places n queens so that none attacks another: `cargo run --release --example queens 12`.

use std::error::Error;

use quadrille::cover::Builder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

fn main() -> Result<(), Box<dyn Error>> {
    let n: usize = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;

    // Each rank and file has one queen, and each diagonal at most one.
    let mut builder = Builder::new();
    for nth in 0..n {
        builder.primary(Line::Rank(nth))?;
        builder.primary(Line::File(nth))?;
    }
    for nth in 0..2 * n {
        builder.secondary(Line::Rising(nth))?;
        builder.secondary(Line::Falling(nth))?;
    }
    for rank in 0..n {
        for file in 0..n {
            let lines = [
                Line::Rank(rank),
                Line::File(file),
                Line::Rising(rank + file),
                Line::Falling(n + rank - file),
            ];
            builder.option(file, lines)?;
        }
    }
    let problem = builder.build();

    // A solution lists its options in the order in which they were added: rank by rank.
    for &file in problem.first_solution().unwrap_or_default() {
        println!("{}Q{}", ". ".repeat(file), " .".repeat(n - 1 - file));
    }
    println!("{} solutions", problem.search().threads(0).count()?);
    Ok(())
}
