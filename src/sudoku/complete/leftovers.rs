//! A quick proof that some jigsaw regions have no grid, which a search of a large one never finds.
//!
//! By the *law of leftovers*, a run of lines holds the same values as that many regions. So the
//! cells that only the lines cover hold the same values as those that only the regions cover.

use alloc::vec::Vec;

use crate::sudoku::model::shape::{Houses, Shape};

/// Whether some leftover cell shares a house with every cell that could have its value.
pub(crate) fn has_no_grid(shape: &Shape) -> bool {
    let (side, houses_of) = (shape.side(), shape.houses_of());
    let contradicts = |lines: Houses| {
        // Any regions would do. Those with the fewest cells outside the lines leave the fewest over.
        let is_outside = |&&cell: &&u16| houses_of[usize::from(cell)] & lines == 0;
        let mut regions = Vec::from_iter(2 * side..3 * side);
        regions.sort_by_cached_key(|&region| shape.house(region).iter().filter(is_outside).count());
        let nearest = regions[..lines.count_ones() as usize].iter();
        let nearest: Houses = nearest.map(|region| 1 << region).sum();
        let [inner, outer] = [(lines, nearest), (nearest, lines)].map(|(these, those)| {
            Vec::from_iter((houses_of.iter()).filter(|&it| it & these != 0 && it & those == 0))
        });
        let sees_all = |cell: Houses, others: &[&Houses]| others.iter().all(|&it| cell & it != 0);
        inner.iter().any(|&&it| sees_all(it, &outer))
            || outer.iter().any(|&&it| sees_all(it, &inner))
    };
    shape.boxes().is_none() && shape.runs_of_lines().into_iter().any(contradicts)
}
