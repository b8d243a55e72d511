//! `quadrille grids --bounds`

use itertools::Itertools;
use quadrille::Count;
use quadrille::sudoku::Shape;
use quadrille::sudoku::census::{Bounds, Census, CensusError, Choices, quick_samples};

/// The upper bounds, and then the number of grids, or an estimate if they are too many to count.
pub fn report(shape: &Shape, census: &Census) -> Result<String, CensusError> {
    let bounds = Bounds::new(shape)?;
    // `truth` is the logarithm of that number.
    let (ending, truth) = match census.grids(shape) {
        Ok(count) => (
            format!("Number of grids\n{}", figure(&count)),
            log10(&count),
        ),
        Err(CensusError::TooLarge { .. }) => {
            let estimate = census.estimate_grids(shape, quick_samples(shape), 0)?;
            let truth = estimate.significand.mean.log10() + f64::from(estimate.exponent);
            (format!("Estimated number of grids\n  {estimate}"), truth)
        }
        Err(error) => return Err(error),
    };
    let (side, mut text) = (shape.side(), String::new());
    for (choices, name) in [
        (Choices::ByRow, "by row"),
        (Choices::ByColumn, "by column"),
        (Choices::ByBox, "by box"),
        (Choices::Fewest, "the fewest of the three"),
    ] {
        let table = table(shape, bounds.table(choices));
        text += &format!("Choices in each cell, {name}\n{table}\n");
    }
    for (choices, name) in [
        (Choices::Any, format!("no rule, {side}^{}", side * side)),
        (Choices::ByRow, format!("one rule, ({side}!)^{side}")),
        (Choices::Fewest, "the fewest choices".into()),
    ] {
        let product = bounds.product(choices);
        let (figure, excess) = (figure(&product), power(log10(&product) - truth));
        text +=
            &format!("Upper bound from {name}\n{figure}, {excess} times the number of grids\n\n");
    }
    Ok(text + &ending)
}

/// A number for each cell, with gaps between the boxes.
fn table(shape: &Shape, cells: impl Iterator<Item = u8>) -> String {
    let (side, digits) = (shape.side(), shape.side().to_string().len());
    let (height, width) = shape.boxes().unwrap_or((side, side));
    let numbers = Vec::from_iter(cells.map(|choices| format!(" {choices:digits$}")));
    let line = |row: &[String]| format!(" {}\n", row.chunks(width).map(<[_]>::concat).format(" "));
    let band = |band: &[String]| String::from_iter(band.chunks(side).map(line));
    numbers.chunks(side * height).map(band).join("\n")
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
