//! Adds a rule that the crate lacks, as an automaton: `cargo run --release --example own_rule`.
//!
//! In Product Sudoku the values in each cage multiply to a given number.

use std::error::Error;

use quadrille::sudoku::{Puzzle, Rule, RuleError, Shape};

const SIDE: usize = 4;

/// The automaton reads the cells one by one. Its state is what the rest of them must multiply to.
fn product(wanted: u32, cells: &[(usize, usize)]) -> Result<Rule, RuleError> {
    let divide = |rest: &u32, value: u8| {
        let value = u32::from(value);
        // `None` says that the rule is broken, whatever comes later.
        rest.is_multiple_of(value).then_some(rest / value)
    };
    Rule::automaton(cells.to_vec(), SIDE, wanted, divide, |&rest| rest == 1)
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = [
        product(3, &[(0, 0), (1, 0)])?,
        product(24, &[(0, 1), (0, 2), (0, 3)])?,
        product(8, &[(1, 1), (2, 1), (2, 0)])?,
        product(8, &[(1, 2), (2, 2)])?,
        // Automata mix with the rules that the crate has.
        Rule::Thermo {
            cells: vec![(3, 2), (3, 3), (2, 3)],
        },
    ];
    let puzzle = Puzzle::new(Shape::with_side(SIDE)?, vec![0; 16])?.with_rules(rules)?;
    for row in puzzle.solve()?.values().chunks(SIDE) {
        println!("{row:?}");
    }
    Ok(())
}
