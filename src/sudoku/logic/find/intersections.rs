//! Where boxes and lines cross: pointing, claiming, their direct forms, and block to block.

use super::{Continue, Flow, Sink};
use crate::ones::ones;
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet, table};
use crate::sudoku::logic::marks::{Marks, Scope};
use crate::sudoku::logic::step::{Effect, Pattern, Reason};
use crate::sudoku::logic::{Candidate, Step, Technique};
use crate::sudoku::{Digit, DigitSet};

/// A digit that `base` confines to its crossing with `cover`, which has it elsewhere too.
struct Lock {
    digit: Digit,
    base: Unit,
    cover: Unit,
    /// The candidates of `cover` outside `base`.
    excess: CellSet,
}

impl Lock {
    fn step(
        &self,
        marks: &Marks,
        technique: Technique,
        then: Option<Unit>,
        effect: Effect,
    ) -> Step {
        let pattern = Pattern::new(marks.cells(self.digit) & self.base.cells(), self.digit);
        let (bases, covers) = (UnitSet::of(self.base), UnitSet::of(self.cover));
        Step::new(
            technique,
            pattern,
            Reason::Confined {
                bases,
                covers,
                then,
            },
            effect,
        )
    }
}

pub(super) fn locked(
    marks: &Marks,
    scope: Scope,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    locks(marks, scope, technique == Technique::Pointing, |lock| {
        let removals = marks.select(lock.excess, lock.digit.into());
        sink(lock.step(marks, technique, None, removals.into()))
    })
}

/// Locks that leave the digit one place in another unit of the kind of their base.
pub(super) fn direct(
    marks: &Marks,
    digits: DigitSet,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    let scope = Scope {
        digits,
        ..Scope::ALL
    };
    locks(
        marks,
        scope,
        technique == Technique::DirectPointing,
        |lock| {
            let (digit, kind) = (lock.digit, lock.base.index() / 9);
            let touched = lock
                .excess
                .map(|cell| UnitSet::of(Unit::around(cell)[kind]));
            for unit in touched
                .fold(UnitSet::default(), |all, unit| all | unit)
                .iter()
            {
                if let Some(cell) = ((marks.cells(digit) & unit.cells()) - lock.excess).single() {
                    let effect = Effect::Place(Candidate { cell, digit });
                    sink(lock.step(marks, technique, Some(unit), effect))?;
                }
            }
            Continue(())
        },
    )
}

/// Visits the locks whose base is a box, or those whose base is a line.
fn locks(marks: &Marks, scope: Scope, in_boxes: bool, mut visit: impl FnMut(Lock) -> Flow) -> Flow {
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
                visit(Lock {
                    digit,
                    base,
                    cover,
                    excess,
                })?;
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
                let lines = (first_line..first_line + 3).filter(|&line| meets(Unit::new(line)));
                let covers = UnitSet(lines.map(|line| 1 << line).sum());
                if covers.iter().count() == 2 && bases.iter().all(meets) {
                    let removals = marks.select(covers.cells() - bases.cells(), digit.into());
                    let reason = Reason::Confined {
                        bases,
                        covers,
                        then: None,
                    };
                    let pattern = Pattern::new(cells, digit);
                    sink.removal(Technique::BlockToBlock, pattern, reason, removals)?;
                }
            }
        }
    }
    Continue(())
}
