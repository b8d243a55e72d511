//! Where boxes and lines cross: pointing, claiming, their direct forms, and block to block.

use super::{Continue, Flow, Sink};
use crate::ones::ones;
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet, table};
use crate::sudoku::logic::marks::{Marks, Scope};
use crate::sudoku::logic::step::{Effect, Pattern, Reason};
use crate::sudoku::logic::{Candidate, Step, Technique};
use crate::sudoku::{Digit, DigitSet};

/// Pointing, claiming and their direct forms. A *lock* is a digit that a unit, the base, confines to
/// its crossing with another, the cover. It is direct if it leaves the digit one place in a further
/// unit of the kind of its base.
pub(super) fn locked(
    marks: &Marks,
    scope: Scope,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    use Technique::*;
    let in_boxes = matches!(technique, Pointing | DirectPointing);
    locks(marks, scope, in_boxes, |digit, [base, cover], excess| {
        let step = |then, effect| {
            let pattern = Pattern::new(marks.cells(digit) & base.cells(), digit);
            let reason = Reason::Confined(UnitSet::of(base), UnitSet::of(cover), then);
            Step::new(technique, pattern, reason, effect)
        };
        if matches!(technique, Pointing | Claiming) {
            return sink(step(None, marks.select(excess, digit.into()).into()));
        }
        let touched = excess.map(|cell| Unit::around(cell)[base.index() / 9]);
        for unit in UnitSet::from_iter(touched).iter() {
            if let Some(cell) = ((marks.cells(digit) & unit.cells()) - excess).single() {
                let placed = Candidate { cell, digit };
                sink(step(Some(unit), Effect::Place(placed.into())))?;
            }
        }
        Continue(())
    })
}

/// Visits the locks whose base is a box, or those whose base is a line: each digit with its base and
/// cover, and its places in the cover outside the base, of which there are some.
fn locks(
    marks: &Marks,
    scope: Scope,
    in_boxes: bool,
    mut visit: impl FnMut(Digit, [Unit; 2], CellSet) -> Flow,
) -> Flow {
    /// For each set of two or more slots: whether it is within one third across, or one down.
    static LINED_UP: [[bool; 2]; 512] = table!([false; 2], |slots| {
        let several = slots & slots.wrapping_sub(1) != 0;
        let across = slots & !0o007 == 0 || slots & !0o070 == 0 || slots & !0o700 == 0;
        let down = slots & !0o111 == 0 || slots & !0o222 == 0 || slots & !0o444 == 0;
        [several && across, several && down]
    });
    let lined_up = |slots: u16| LINED_UP[usize::from(slots) % 512];
    let boxes = (1 << Unit::BOXES.end) - 1;
    for base in UnitSet(scope.units.0 & if in_boxes { boxes } else { !boxes }).iter() {
        let mut confined = 0;
        for (index, &slots) in marks.slots_by_digit(base).iter().enumerate() {
            let [across, down] = lined_up(slots);
            confined |= u16::from(across | (in_boxes & down)) << index;
        }
        for digit in (DigitSet::from_bits(confined) & scope.digits).iter() {
            let slots = marks.slots(base, digit);
            let [block, row, column] = Unit::around(base.first(slots));
            let cover = match (in_boxes, lined_up(slots)[0]) {
                (false, _) => block,
                (true, true) => row,
                (true, false) => column,
            };
            let excess = (marks.cells(digit) & cover.cells()) - base.cells();
            if !excess.is_empty() {
                visit(digit, [base, cover], excess)?;
            }
        }
    }
    Continue(())
}

/// Two boxes of a band or a stack that confine a digit to the same two of its lines.
pub(super) fn block_to_block(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    let bands = (0..3).map(|nth| (0o007 << (3 * nth), Unit::ROWS.start + 3 * nth));
    let stacks = (0..3).map(|nth| (0o111 << nth, Unit::COLUMNS.start + 3 * nth));
    for (boxes, first_line) in bands.chain(stacks) {
        for third in ones(boxes) {
            let bases = UnitSet(boxes ^ 1 << third);
            for digit in Digit::all() {
                let cells = marks.cells(digit) & bases.cells();
                let meets = |unit: Unit| !(cells & unit.cells()).is_empty();
                let lines = (first_line..first_line + 3).map(Unit::new);
                let covers = UnitSet::from_iter(lines.filter(|&line| meets(line)));
                if covers.iter().count() == 2 && bases.iter().all(meets) {
                    let removals = marks.select(covers.cells() - bases.cells(), digit.into());
                    let reason = Reason::Confined(bases, covers, None);
                    let pattern = Pattern::new(cells, digit);
                    sink.removal(Technique::BlockToBlock, pattern, reason, removals)?;
                }
            }
        }
    }
    Continue(())
}
