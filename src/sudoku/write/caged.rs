//! A killer for a person at a terminal: its cages are walls, with each sum in the wall above.

use alloc::string::{String, ToString};
use alloc::{format, vec};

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
    let (mut owners, mut sums) = (vec![None; side * side], vec![String::new(); side * side]);
    for rule in puzzle.rules() {
        let is_free = rule.numbered(side).all(|cell| owners[cell].is_none());
        match (rule, rule.numbered(side).min()) {
            (
                Rule::Cage {
                    sum: Some(sum @ ..1000),
                    ..
                },
                Some(first),
            ) if is_free && rule.is_connected() => {
                rule.numbered(side)
                    .for_each(|cell| owners[cell] = Some(first));
                sums[first] = sum.to_string();
            }
            _ => notes += &format!("{}\n", rule.in_full()),
        }
    }
    owners.iter().find(|owner| owner.is_some())?;
    // Outside the grid is one more cage and region; `wrapping_sub` leads there from row or column 0.
    let at = |(row, column): (usize, usize)| (row.max(column) < side).then(|| row * side + column);
    let wall = |one, other| {
        let [one, other] = [one, other].map(at);
        let of_cage = one.map(|cell| owners[cell]) != other.map(|cell| owners[cell]);
        let of_region = one.map(|cell| regions[cell]) != other.map(|cell| regions[cell]);
        2 * usize::from(of_cage) + usize::from(of_region)
    };
    let mut text = String::from_iter(record.title.iter().map(|it| format!("{}\n", one_line(it))));
    let symbols = super::cells(record, None, ".");
    for row in 0..=side {
        let (mut above, mut line) = (String::new(), String::new());
        for column in 0..=side {
            let (here, up, left) = ((row, column), row.wrapping_sub(1), column.wrapping_sub(1));
            let (top, start) = (wall(here, (up, column)), wall(here, (row, left)));
            let corner = [
                top,
                start,
                wall((up, left), (up, column)),
                wall((up, left), (row, left)),
            ];
            above.push([' ', '.', '+', '+'][corner.into_iter().fold(0, usize::max)]);
            line.push([' ', ':', '|', '#'][start]);
            if column < side {
                let sum = at(here).map_or("", |cell| &sums[cell]);
                above += sum;
                above += &["   ", "...", "---", "==="][top][sum.len()..];
            }
            if let Some(cell) = at(here) {
                line.push(' ');
                style(cell, &symbols[cell], &mut line);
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
