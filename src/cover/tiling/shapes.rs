//! Turning shapes, and the sets of pieces that have names.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Cell;

/// Each piece is its letter and its rows, with `/` between rows and `|` between layers.
const TETROMINOES: &str = "I#### L###/#.. O##/## S.##/##. T###/.#.";
const PENTOMINOES: &str = "F.##/##./.#. I##### L#./#./#./## N##../.### P##/##/#. T###/.#./.#. \
    U#.#/### V#../#../### W#../##./.## X.#./###/.#. Y..#./#### Z##./.#./.##";
const SOMA: &str = "V##/#. L###/#.. T###/.#. Z##./.## A##/#.|.#/.. B##/#.|../#. P##/#.|#./..";

/// The names and cells of the pieces in the set that is called `name`, if there is one.
pub(super) fn set(name: &str) -> Option<Vec<(String, Vec<Cell>)>> {
    let pieces = match &*name.to_ascii_lowercase() {
        "tetrominoes" => TETROMINOES,
        "pentominoes" => PENTOMINOES,
        "soma" => SOMA,
        "hexominoes" => return hexominoes(),
        _ => return None,
    };
    let piece = |text: &str| {
        let mut cells = Vec::new();
        for (layer, rows) in (0..).zip(text[1..].split('|')) {
            for (row, marks) in (0..).zip(rows.split('/')) {
                cells.extend(marks.match_indices('#').map(|it| [layer, row, it.0 as u32]));
            }
        }
        (text[..1].into(), cells)
    };
    Some(pieces.split(' ').map(piece).collect())
}

/// The 35 shapes that a pentomino and one more square can make, as `H1` to `H35`.
fn hexominoes() -> Option<Vec<(String, Vec<Cell>)>> {
    let mut shapes = Vec::new();
    for (_, cells) in set("pentominoes")? {
        let cells = Vec::from_iter(
            cells
                .iter()
                .map(|&[_, row, column]| [0, row + 1, column + 1]),
        );
        for &[_, r, c] in &cells {
            for added in [[0, r - 1, c], [0, r + 1, c], [0, r, c - 1], [0, r, c + 1]] {
                let turned = orientations(&[&cells[..], &[added]].concat(), false);
                shapes.extend(turned.into_iter().find(|it| it.len() == 6 && it[5][0] == 0));
            }
        }
    }
    shapes.sort_unstable();
    shapes.dedup();
    Some((1..).map(|nth| format!("H{nth}")).zip(shapes).collect())
}

/// The size of the least box that starts at 0 and holds `cells`.
pub(super) fn extent(cells: &[Cell]) -> Cell {
    let side = |axis: usize| cells.iter().map(|it| it[axis].saturating_add(1)).max();
    [0, 1, 2].map(|axis| side(axis).unwrap_or(0))
}

/// The different ways in which `cells` can be turned in space, or only in their layers if they stay
/// `face_up`. Each is moved as near to 0 as it can be, and all are in ascending order.
pub(super) fn orientations(cells: &[Cell], face_up: bool) -> Vec<Vec<Cell>> {
    let (size, mut shapes) = (extent(cells), Vec::new());
    // The orders of the axes are even and odd by turns. An odd one is a reflection, as is each flip.
    let orders = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 2, 0],
        [1, 0, 2],
        [2, 0, 1],
        [2, 1, 0],
    ];
    for (nth, axes) in orders.into_iter().enumerate() {
        for flips in (0..8_u32).filter(|flips| flips.count_ones() as usize % 2 == nth % 2) {
            if face_up && (axes[0] != 0 || flips & 1 != 0) {
                continue;
            }
            let mut shape = alloc::vec![[0; 3]; cells.len()];
            for (to, from) in axes.into_iter().enumerate() {
                let turned = cells.iter().map(|cell| match flips >> to & 1 {
                    0 => cell[from],
                    _ => size[from] - cell[from],
                });
                let least = turned.clone().min().unwrap_or(0);
                (shape.iter_mut().zip(turned)).for_each(|(cell, at)| cell[to] = at - least);
            }
            shape.sort_unstable();
            shape.dedup();
            shapes.push(shape);
        }
    }
    shapes.sort_unstable();
    shapes.dedup();
    shapes
}
