//! Wings: a pivot `xy` or `xyz` that sees `xz` and `yz`, so that one of them is `z`.

use super::{Continue, Flow, Sink};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::geometry::{CellSet, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Pattern, Reason};

pub(super) fn find(marks: &Marks, technique: Technique, sink: &mut dyn Sink) -> Flow {
    let [_, pairs, triples] = marks.cells_by_count();
    let pivots = if technique == Technique::XyWing {
        pairs
    } else {
        triples
    };
    for pivot in pivots {
        let own = marks.digits(pivot);
        let mut wings = pairs & CellSet::peers(pivot);
        while let Some(first) = wings.next() {
            let digits = own | marks.digits(first);
            if count(digits.bits()) != 3 {
                continue;
            }
            for second in wings {
                let (xz, yz) = (marks.digits(first), marks.digits(second));
                if xz | yz != digits || yz == own {
                    continue;
                }
                let cells: CellSet = [pivot, first, second].into_iter().collect();
                let Some(z) = (xz & yz).single() else {
                    continue;
                };
                let holders = cells & marks.cells(z);
                let removals = marks.select(holders.common_peers(), z.into());
                let reason = Reason::Wing { pivot, holders };
                sink.removal(technique, Pattern::new(cells, digits), reason, removals)?;
            }
        }
    }
    Continue(())
}
