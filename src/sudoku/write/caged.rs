//! A killer for a person at a terminal: its cages are walls, with each sum in the wall above.

use alloc::string::{String, ToString};

use super::framed::walls;
use crate::sudoku::model::record::one_line;
use crate::sudoku::{Record, Rule};

/// `record` with its cages drawn, or `None` if it has no cage that can be. This is only to be looked
/// at, and does not read back. `style` is as for [`styled_grid`](super::styled_grid).
///
/// The wall of a cage is `|` or `-`, and `#` or `=` where it is also that of a box or region. The
/// rest of those are dotted. Any rule that is not drawn is named under the grid.
///
/// ```
/// use quadrille::sudoku::{Puzzle, Record, Rule, Shape, write};
///
/// let cage = Rule::Cage { cells: vec![(0, 1), (0, 2)], sum: Some(7) };
/// let puzzle = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.with_rules([cage])?;
/// let text = write::caged_grid(&Record::from(puzzle), |_, symbol, text| *text += symbol).unwrap();
/// assert!(text.starts_with("+===+7==+===+===+\n# . | . : . | . #\n+   +---+---+   +\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn caged_grid(
    record: &Record,
    mut style: impl FnMut(usize, &str, &mut String),
) -> Option<String> {
    let (puzzle, mut notes) = (&record.puzzle, String::new());
    let (side, regions) = (puzzle.shape().side(), puzzle.shape().regions());
    // Each cell of a cage that is drawn has the cage's first cell for its owner.
    let (mut owners, mut sums) = (vec![None; side * side], vec![None; side * side]);
    for rule in puzzle.rules() {
        let is_free = rule.numbered(side).all(|cell| owners[cell].is_none());
        if let (Rule::Cage { sum, .. }, Some(first)) = (rule, rule.numbered(side).min())
            && (matches!(sum, Some(..1000)) && is_free && rule.is_connected())
        {
            (rule.numbered(side)).for_each(|cell| owners[cell] = Some(first));
            sums[first] = sum.map(|sum| sum.to_string());
        } else {
            notes += &format!("{}\n", rule.in_full());
        }
    }
    owners.iter().find(|owner| owner.is_some())?;
    let mut text = String::from_iter(record.title.iter().map(|it| format!("{}\n", one_line(it))));
    for row in 0..=side {
        let (mut above, mut line) = (String::new(), String::new());
        for column in 0..=side {
            let (cages, boxes) = (walls(&owners, row, column), walls(&regions, row, column));
            let kinds = [0, 1, 2, 3].map(|at| 2 * usize::from(cages[at]) + usize::from(boxes[at]));
            above.push([' ', '.', '+', '+'][kinds.into_iter().fold(0, usize::max)]);
            line.push([' ', ':', '|', '#'][kinds[1]]);
            let cell = (row.max(column) < side).then_some(row * side + column);
            let sum = cell.and_then(|cell| sums[cell].as_deref()).unwrap_or("");
            let wall = &["   ", "...", "---", "==="][kinds[0]][sum.len()..];
            above.extend([sum, wall].into_iter().filter(|_| column < side));
            if let Some(cell) = cell {
                let symbol = record.alphabet.symbol(puzzle.values()[cell]);
                line.push(' ');
                style(cell, &symbol.to_string(), &mut line);
                line.push(' ');
            }
        }
        text += &format!("{above}\n");
        text.extend((row < side).then(|| line + "\n"));
    }
    if puzzle.shape().is_diagonal() || puzzle.shape().is_windoku() {
        notes += &format!("shape: {}\n", puzzle.shape());
    }
    Some(text + &notes + "\n")
}
