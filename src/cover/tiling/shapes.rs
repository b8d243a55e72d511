//! Turning shapes, and the sets of pieces that have names.

use alloc::vec::Vec;

/// A position: its layer, row and column, each from 0. A flat board has only layer 0.
pub type Cell = [u32; 3];

/// Each piece is its name and its rows, with `/` between rows and `|` between layers.
const TETROMINOES: &str = "I#### L###/#.. O##/## S.##/##. T###/.#.";
const PENTOMINOES: &str = "F.##/##./.#. I##### L#./#./#./## N##../.### P##/##/#. T###/.#./.#. \
    U#.#/### V#../#../### W#../##./.## X.#./###/.#. Y..#./#### Z##./.#./.##";
const HEXOMINOES: &str = "H1###### H2#####/#.... H3#####/.#... H4#####/..#.. H5####/##.. \
    H6####/#.#. H7####/#..# H8####/#.../#... H9####/.##. H10####/.#../.#.. H11####./...## \
    H12###/### H13###/##./#.. H14###/##./.#. H15###./#.## H16###/#.#/#.. H17###./.### \
    H18###/.#./##. H19###/.#./.#./.#. H20###../..### H21###./..##/..#. H22###./..##/...# \
    H23###./..#./..## H24##./###/.#. H25##./###/..# H26##../.###/.#.. H27##../.###/..#. \
    H28##../.###/...# H29##./.##/##. H30##./.##/.#./.#. H31##../.##./..## H32##./.#./.##/.#. \
    H33##./.#./.#./.## H34.#../####/.#.. H35.#../####/..#.";
const SOMA: &str = "V##/#. L###/#.. T###/.#. Z##./.## A##/#.|.#/.. B##/#.|../#. P##/#.|#./..";

/// The names and cells of the pieces in the set that is called `name`, if there is one.
pub(super) fn set(name: &str) -> Option<Vec<(&'static str, Vec<Cell>)>> {
    let pieces = match &*name.to_ascii_lowercase() {
        "tetrominoes" => TETROMINOES,
        "pentominoes" => PENTOMINOES,
        "hexominoes" => HEXOMINOES,
        "soma" => SOMA,
        _ => return None,
    };
    let piece = |text: &'static str| {
        let ((name, picture), mut cells) = (text.split_at(text.find(['#', '.'])?), Vec::new());
        for (layer, rows) in (0..).zip(picture.split('|')) {
            for (row, marks) in (0..).zip(rows.split('/')) {
                cells.extend(marks.match_indices('#').map(|it| [layer, row, it.0 as u32]));
            }
        }
        Some((name, cells))
    };
    pieces.split(' ').map(piece).collect()
}

/// The size of the least box that starts at 0 and holds `cells`.
pub(super) fn extent(cells: &[Cell]) -> Cell {
    let side = |axis: usize| cells.iter().map(|it| it[axis].saturating_add(1)).max();
    [0, 1, 2].map(|axis| side(axis).unwrap_or(0))
}

/// The different ways in which `cells` can be turned in space, or only in their layers if they stay
/// `face_up`. Each is moved as near to 0 as it can be, and all are in ascending order.
pub(super) fn orientations(cells: &[Cell], face_up: bool) -> Vec<Vec<Cell>> {
    let (mut shapes, mut waiting) = (Vec::new(), Vec::from([turned(cells, 0)]));
    // Quarter turns about two axes make every rotation.
    while let Some(shape) = waiting.pop() {
        if !shapes.contains(&shape) {
            waiting.push(turned(&shape, 0));
            waiting.extend((!face_up).then(|| turned(&shape, 1)));
            shapes.push(shape);
        }
    }
    shapes.sort_unstable();
    shapes
}

/// `cells` after a quarter turn about `axis`, as near to 0 as they can be, and ascending.
fn turned(cells: &[Cell], axis: usize) -> Vec<Cell> {
    let (one, other, size) = ((axis + 1) % 3, (axis + 2) % 3, extent(cells));
    let least = [0, 1, 2].map(|axis| cells.iter().map(|it| it[axis]).min().unwrap_or(0));
    let mut shape = cells.to_vec();
    for cell in &mut shape {
        cell[axis] -= least[axis];
        (cell[one], cell[other]) = (size[other] - 1 - cell[other], cell[one] - least[one]);
    }
    shape.sort_unstable();
    shape.dedup();
    shape
}

/// The positions in a box of this size, ascending.
pub(super) fn positions([layers, rows, columns]: Cell) -> impl Iterator<Item = Cell> {
    (0..layers * rows * columns)
        .map(move |at| [at / columns / rows, at / columns % rows, at % columns])
}

pub(super) fn volume(size: Cell) -> usize {
    (size.into_iter()).fold(1, |volume, side| volume.saturating_mul(side as usize))
}
