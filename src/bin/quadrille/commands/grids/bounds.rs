//! `quadrille grids --bounds`

use quadrille::Count;
use quadrille::sudoku::Shape;
use quadrille::sudoku::census::{Bounds, Census, CensusError, Choices, quick_samples};

/// The upper bounds, and then the number of grids, or an estimate if they are too many to count.
pub fn report(shape: &Shape, census: &Census) -> Result<String, CensusError> {
    let bounds = Bounds::new(shape)?;
    let (truth, logarithm) = match census.grids(shape) {
        Ok(count) => {
            let text = format!("Number of grids\n{}", figure(&count));
            (text, log10(&count))
        }
        Err(CensusError::TooLarge { .. }) => {
            let estimate = census.estimate_grids(shape, quick_samples(shape), 0)?;
            let text = format!("Estimated number of grids\n  {estimate}");
            let exponent = f64::from(estimate.exponent);
            (text, estimate.significand.mean.log10() + exponent)
        }
        Err(error) => return Err(error),
    };
    Ok(tables_and_products(shape, bounds, logarithm) + &truth)
}

/// The tables and the bounds, each compared with ten to the power of `truth`.
fn tables_and_products(shape: &Shape, bounds: Bounds, truth: f64) -> String {
    let tables = [
        (Choices::ByRow, "by row"),
        (Choices::ByColumn, "by column"),
        (Choices::ByBox, "by box"),
        (Choices::Fewest, "the fewest of the three"),
    ];
    let tables = tables.map(|(choices, name)| {
        let table = table(shape, bounds.table(choices));
        format!("Choices in each cell, {name}\n{table}\n")
    });
    let side = shape.side();
    let products = [
        (Choices::Any, format!("no rule, {side}^{}", side * side)),
        (Choices::ByRow, format!("one rule, ({side}!)^{side}")),
        (Choices::Fewest, "the fewest choices".into()),
    ];
    let products = products.map(|(choices, name)| {
        let product = bounds.product(choices);
        let (figure, excess) = (figure(&product), power(log10(&product) - truth));
        format!("Upper bound from {name}\n{figure}, {excess} times the number of grids\n\n")
    });
    tables.concat() + &products.concat()
}

/// A number for each cell, with gaps between the boxes.
fn table(shape: &Shape, cells: impl Iterator<Item = u8>) -> String {
    let side = shape.side();
    let (height, width) = shape.boxes().unwrap_or((side, side));
    let digits = side.to_string().len();
    let cells = cells.enumerate().map(|(cell, choices)| {
        let band = if cell > 0 && cell % (side * height) == 0 {
            "\n"
        } else {
            ""
        };
        let gap = if cell % width == 0 { "  " } else { " " };
        let end = if (cell + 1) % side == 0 { "\n" } else { "" };
        format!("{band}{gap}{choices:digits$}{end}")
    });
    cells.collect()
}

/// `count` in digits and, on a second line, as a power of ten.
fn figure(count: &Count) -> String {
    format!("  {count}\n  about {}", power(log10(count)))
}

/// Works from the digits, since the bounds go far past the range of a float.
fn log10(count: &Count) -> f64 {
    let digits = count.to_string();
    let fraction: f64 = format!("0.{digits}").parse().unwrap_or(0.0);
    fraction.log10() + digits.len() as f64
}

/// Ten to the power of `logarithm`, to three figures.
fn power(logarithm: f64) -> String {
    // What would round up to 10.00 takes the next exponent.
    let exponent = (logarithm - 0.9995_f64.log10()).floor();
    format!("{:.2} x 10^{exponent}", 10_f64.powf(logarithm - exponent))
}
