//! Packs the twelve pentominoes into a 6x10 box, and draws one way to do it.

use std::error::Error;

use quadrille::cover::tiling::Tiling;

fn main() -> Result<(), Box<dyn Error>> {
    let tiling: Tiling = ("##########\n".repeat(6) + "\npentominoes").parse()?;
    let problem = tiling.problem()?;
    let solution = problem.first_solution().ok_or("the pieces do not fit")?;
    println!("{}", tiling.draw(solution));
    println!("{} solutions", problem.count());
    let distinct = problem.search().distinct()?.count()?;
    println!("{distinct} apart from turns and mirror images");
    Ok(())
}
