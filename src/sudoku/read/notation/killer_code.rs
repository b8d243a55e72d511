//! The killer codes of JSudoku and SumoCue, such as `3x3::k:768:768:3842:...`.

use alloc::vec::Vec;

use super::variant::{Cells, Rules, cage, describe, malformed, stray, unsupported};
use crate::sudoku::Shape;
use crate::sudoku::read::common::{Context, Token};

/// After the boxes, `d` adds the diagonals.
pub fn cells(line: &str, context: &mut Context) -> Option<Cells> {
    let (head, numbers) = line.contains(':').then(|| line.split_once(":k:"))??;
    let (boxes, flags) = head.rsplit_once(':')?;
    let size = boxes.rsplit([' ', '\t', '"', ',', ';', ']', '=']).next()?;
    let side = size.parse::<Shape>().ok()?.side();
    let cages = match flags {
        "" | "d" => cages(numbers, side),
        _ => Err(unsupported(flags)),
    };
    describe(context, size.parse().ok()?, [flags == "d"; 2], cages);
    Some(Ok(vec![Token::Blank; side * side]))
}

/// Each cell has 256 times the sum of its cage, plus the cage's number. With no sum it is in no cage.
fn cages(code: &str, side: usize) -> Rules {
    let (cells, mut numbers) = (side * side, Vec::from_iter(code.split(':').map(str::trim)));
    // Without its colon the last number may be cut short, unless another cell has it too.
    let (last, count) = (numbers.pop().unwrap_or_default(), numbers.len());
    numbers.extend(numbers.contains(&last).then_some(last));
    if numbers.len() != cells
        || count == cells && last.starts_with(|c| matches!(c, '.' | '0'..='9'))
    {
        let cause = format!("the killer code has {count} numbers that end in a colon, not {cells}");
        return Err(malformed(cause));
    }
    let mut cages: Vec<(u32, Vec<_>)> = Vec::new();
    for (at, text) in numbers.into_iter().enumerate() {
        let number: u32 = text.parse().map_err(|_| stray(text))?;
        match cages.iter_mut().find(|cage| cage.0 % 256 == number % 256) {
            _ if number < 256 => {}
            None => cages.push((number, vec![(at / side, at % side)])),
            Some((other, cells)) if *other == number => cells.push((at / side, at % side)),
            Some(_) => return Err(malformed(format!("{number} gives its cage a second sum"))),
        }
    }
    Ok(cages.into_iter().map(|it| cage(it.1, it.0 / 256)).collect())
}
