//! Wings: a pivot `xy` or `xyz` that sees cells `xz` and `yz`, so that one of the three is `z`.

use super::marks::{Marks, Pattern};
use crate::sudoku::logic::geometry::{CellSet, count};
use crate::sudoku::logic::steps::{Found, Technique, all, any};

pub fn find(marks: &Marks, technique: Technique, found: &mut Found) {
    let pivots = match technique {
        Technique::XyWing => marks.pairs,
        _ => marks.triples,
    };
    found.each(pivots, |pivot, found| {
        let (own, mut wings) = (marks.digits(pivot), marks.pairs & CellSet::peers(pivot));
        while let Some(first) = wings.find(|&cell| count((own | marks.digits(cell)).bits()) == 3) {
            let (xz, digits) = (marks.digits(first), own | marks.digits(first));
            let completes = |yz| xz | yz == digits && yz != own;
            for second in wings.filter(|&cell| completes(marks.digits(cell))) {
                let cells = CellSet::from_iter([pivot, first, second]);
                let z = xz & marks.digits(second);
                let holders = marks.select(cells, z).cells();
                let removals = marks.select(holders.common_peers(), z);
                if let Some(step) = Pattern::new(cells, digits).step(technique, removals) {
                    let (own, holders, z) = (any(own.iter()), any(holders), all(z.iter()));
                    found.add(step.because(format!("whether {pivot} is {own}, {holders} is {z}")));
                }
            }
        }
    });
}
