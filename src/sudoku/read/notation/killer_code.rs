//! The killer codes of JSudoku and SumoCue, such as `3x3::k:768:768:3842:...`.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Cells, Context, Fault, Rule, Shape, Token, describe, malformed, stray, unsupported};
use crate::sudoku::model::rules::CellName;

/// After the boxes, `d` adds the diagonals.
pub(super) fn cells(line: &str, context: &mut Context) -> Option<Cells> {
    let (head, numbers) = line.contains(':').then(|| line.split_once(":k:"))??;
    let (boxes, flags) = head.rsplit_once(':')?;
    let size = boxes.rsplit([' ', '\t', '"', ',', ';', ']', '=']).next()?;
    let shape: Shape = size.parse().ok()?;
    let side = shape.side();
    let cages = match flags {
        "" | "d" => cages(numbers, side),
        _ => Err(unsupported(flags)),
    };
    describe(context, shape, [flags == "d"; 2], cages);
    Some(Ok(vec![Token::Blank; side * side]))
}

/// Each cell has 256 times the sum of its cage, plus the cage's number. With no sum it is in no cage.
fn cages(code: &str, side: usize) -> Result<Vec<Rule>, Fault> {
    let (cells, mut numbers) = (side * side, Vec::from_iter(code.split(':').map(str::trim)));
    // Without its colon the last number may be cut short, unless another cell has it too.
    let last = numbers.pop().unwrap_or_default();
    let count = numbers.len();
    if count + 1 == cells && numbers.contains(&last) {
        numbers.push(last);
    } else if count != cells {
        let cause = format!("the killer code has {count} numbers that end in a colon, not {cells}");
        return Err(malformed(cause));
    } else if last.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return Err(stray(last));
    }
    let mut cages: Vec<(u32, Vec<(usize, usize)>)> = Vec::new();
    for (at, number) in numbers.into_iter().enumerate() {
        let (row, column) = (at / side, at % side);
        let number: u32 = number.parse().map_err(|_| stray(number))?;
        match cages.iter_mut().find(|it| it.0 % 256 == number % 256) {
            _ if number < 256 => {}
            None => cages.push((number, vec![(row, column)])),
            Some((other, cells)) if *other == number => cells.push((row, column)),
            Some((other, _)) => {
                let (cell, sum, other) = (CellName((row, column)), number / 256, *other / 256);
                let cause = format!("{cell} gives the sum {sum} to a cage whose sum is {other}");
                return Err(malformed(cause));
            }
        }
    }
    let cage = |(number, cells)| Rule::Cage {
        cells,
        sum: Some(number / 256),
    };
    Ok(cages.into_iter().map(cage).collect())
}
