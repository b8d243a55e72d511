//! Fish: some lines that confine a digit to as many crossing lines.

use super::subsets::{Choice, tight};
use super::{Continue, Flow, Sink};
use crate::ones::ones;
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::geometry::{Unit, UnitSet, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::players::Figure;
use crate::sudoku::logic::step::{Pattern, Reason};
use crate::sudoku::{Digit, DigitSet};

/// The first base and the first cover: rows against columns, and columns against rows.
const WAYS: [(usize, usize); 2] = [
    (Unit::ROWS.start, Unit::COLUMNS.start),
    (Unit::COLUMNS.start, Unit::ROWS.start),
];

/// The slots of `digit` in the nine lines from `first`.
fn lines(marks: &Marks, digit: Digit, first: usize) -> [u16; 9] {
    core::array::from_fn(|nth| marks.slots(Unit::new(first + nth), digit))
}

pub(super) fn find(
    marks: &Marks,
    digits: DigitSet,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    for (first_base, first_cover) in WAYS {
        for digit in digits
            .iter()
            .filter(|&digit| !marks.cells(digit).is_empty())
        {
            let lines = lines(marks, digit, first_base);
            tight(&lines, technique.size(), |bases, covers| {
                let bases = UnitSet(u32::from(bases) << first_base);
                let covers = UnitSet(u32::from(covers) << first_cover);
                let pattern = Pattern::new(marks.cells(digit) & bases.cells(), digit);
                let removals = marks.select(covers.cells() - bases.cells(), digit.into());
                let reason = Reason::Confined(bases, covers, None);
                sink.removal(technique, pattern, reason, removals)
            })?;
        }
    }
    Continue(())
}

/// A fish but for its *fins*: more places in the bases, all in one box. Either the fish holds or a
/// fin does, so the covers lose the digit in that box.
pub(super) fn finned(marks: &Marks, technique: Technique, sink: &mut dyn Sink) -> Flow {
    let size = technique.size();
    for (digit, (first_base, first_cover)) in
        Digit::all().flat_map(|digit| WAYS.map(|way| (digit, way)))
    {
        let (places, lines) = (marks.cells(digit), lines(marks, digit, first_base));
        let open: u16 = (0..9)
            .map(|nth| u16::from(count(lines[nth]) > 1) << nth)
            .sum();
        // Each guess at the fins is a box, as the bases through it, and one or two lines across them.
        for band in [0o007u16, 0o070, 0o700] {
            for across in (0..3).flat_map(|stack| (1..7).map(move |lines| lines << (3 * stack))) {
                let mut sets = lines;
                ones(band).for_each(|base| sets[base] &= !across);
                let with_body: u16 = (0..9).map(|nth| u16::from(sets[nth] != 0) << nth).sum();
                let choice = Choice { sets: &sets, size };
                choice.extend(open & with_body, size, 0, 0, &mut |bases, covers| {
                    let used = ones(bases).fold(0, |used, base| used | lines[base]);
                    if used & !covers != across {
                        return Continue(());
                    }
                    let bases = UnitSet(u32::from(bases) << first_base);
                    let covers = UnitSet(u32::from(covers) << first_cover);
                    let pattern = Pattern::new(places & bases.cells(), digit);
                    let fins = pattern.cells - covers.cells();
                    let losers = (covers.cells() - bases.cells()) & fins.common_peers();
                    let figure = Figure::FinnedFish {
                        bases,
                        covers,
                        fins,
                    };
                    sink.removal(
                        technique,
                        pattern,
                        figure.into(),
                        marks.select(losers, digit.into()),
                    )
                })?;
            }
        }
    }
    Continue(())
}
