//! Aligned exclusion.
//!
//! Try every combination of digits for two or three cells. One that uses all the candidates of a
//! cell that sees them all, a *witness*, is impossible; a candidate in no other goes.

use super::{Continue, Flow, Sink};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::candidate::CandidateSet;
use crate::sudoku::logic::geometry::{CellSet, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Pattern, Reason};
use crate::sudoku::{Cell, DigitSet};

pub(super) fn pairs(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    let [_, small, _] = marks.cells_by_count();
    pairs_with_witnesses(marks, small, |cells, witnesses| {
        exclude(
            marks,
            Technique::AlignedPairExclusion,
            cells,
            witnesses,
            sink,
        )
    })
}

/// As in Sudoku Explainer, the third cell has at most three candidates and sees one of the others.
pub(super) fn triples(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    let [_, pairs, triples] = marks.cells_by_count();
    let small = pairs | triples;
    pairs_with_witnesses(marks, small, |[first, second], witnesses| {
        let thirds = small - CellSet::of(first) - CellSet::of(second);
        let further = (thirds - CellSet::peers(first)).seen_from(second);
        for third in thirds.seen_from(first).chain(further) {
            let witnesses = witnesses & CellSet::peers(third);
            if witnesses.has_several() {
                let cells = [first, second, third];
                exclude(
                    marks,
                    Technique::AlignedTripleExclusion,
                    cells,
                    witnesses,
                    sink,
                )?;
            }
        }
        Continue(())
    })
}

/// Visits the pairs of empty cells that both see two or more of `small`, with those.
fn pairs_with_witnesses(
    marks: &Marks,
    small: CellSet,
    mut visit: impl FnMut([Cell; 2], CellSet) -> Flow,
) -> Flow {
    let mut earlier = CellSet::EMPTY;
    for second in Cell::all().filter(|&cell| count(marks.digits(cell).bits()) > 1) {
        let near = small & CellSet::peers(second);
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for peers in near.map(CellSet::peers) {
            twice |= once & peers;
            once |= peers;
        }
        for first in twice & earlier {
            visit([first, second], near & CellSet::peers(first))?;
        }
        earlier |= CellSet::of(second);
    }
    Continue(())
}

fn exclude<const N: usize>(
    marks: &Marks,
    technique: Technique,
    cells: [Cell; N],
    witnesses: CellSet,
    sink: &mut dyn Sink,
) -> Flow {
    let all = cells.map(|cell| marks.digits(cell));
    let digits = all
        .iter()
        .fold(DigitSet::EMPTY, |union, &digits| union | digits);
    let threatened = |&cell: &Cell| (marks.digits(cell) - digits).is_empty();
    let witnesses: CellSet = witnesses.filter(threatened).collect();
    // What a single witness rules out, a subset, a wing or a chain does too.
    if !witnesses.has_several() {
        return Continue(());
    }
    let mut trial = Trial {
        marks,
        cells,
        witnesses,
        chosen: [DigitSet::EMPTY; N],
        possible: [DigitSet::EMPTY; N],
    };
    trial.fill(0, DigitSet::EMPTY);
    if trial.possible == all {
        return Continue(());
    }
    let mut removals = CandidateSet::EMPTY;
    for (cell, possible) in cells.into_iter().zip(trial.possible) {
        for digit in (marks.digits(cell) - possible).iter() {
            removals[digit] |= CellSet::of(cell);
        }
    }
    let pattern = Pattern::new(cells.into_iter().collect(), digits);
    sink.removal(technique, pattern, Reason::Aligned(witnesses), removals)
}

/// The search through the combinations of `cells`.
struct Trial<'a, const N: usize> {
    marks: &'a Marks,
    cells: [Cell; N],
    witnesses: CellSet,
    chosen: [DigitSet; N],
    /// For each cell, its digits in the combinations that have passed.
    possible: [DigitSet; N],
}

impl<const N: usize> Trial<'_, N> {
    /// Tries the digits of the `nth` cell and of those after it; those before have `used` theirs.
    fn fill(&mut self, nth: usize, used: DigitSet) {
        let cell = self.cells[nth];
        let mut options = self.marks.digits(cell);
        for before in (0..nth).filter(|&before| CellSet::peers(cell).contains(self.cells[before])) {
            options -= self.chosen[before];
        }
        for left in self
            .witnesses
            .map(|witness| self.marks.digits(witness) - used)
        {
            if count(left.bits()) == 1 {
                options -= left;
            }
        }
        if nth + 1 < N {
            for digit in options.iter().map(DigitSet::from) {
                self.chosen[nth] = digit;
                self.fill(nth + 1, used | digit);
            }
        } else if !options.is_empty() {
            self.chosen[nth] = options;
            for (possible, chosen) in self.possible.iter_mut().zip(self.chosen) {
                *possible |= chosen;
            }
        }
    }
}
