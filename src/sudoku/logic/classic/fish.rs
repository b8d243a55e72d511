//! The fish that only the classic grid has: finned fish, and block to block.

use alloc::string::ToString;
use core::array::from_fn;

use super::marks::{Marks, Pattern};
use crate::ones::ones;
use crate::sudoku::Digit;
use crate::sudoku::logic::basic::{Choice, select};
use crate::sudoku::logic::geometry::{Unit, UnitSet};
use crate::sudoku::logic::steps::{Found, Step, Technique, all, confinement};

/// Two boxes of a band or a stack that confine a digit to the same two of its lines.
pub fn block_to_block(marks: &Marks, found: &mut Found) {
    // Each has its three boxes as bits, an octal digit to a band, and its first line.
    let bands = (0..3).map(|nth| (0o007 << (3 * nth), Unit::ROWS.start + 3 * nth));
    let stacks = (0..3).map(|nth| (0o111 << nth, Unit::COLUMNS.start + 3 * nth));
    for (boxes, first_line) in bands.chain(stacks) {
        for bases in ones(boxes).map(|third| UnitSet(boxes ^ 1 << third)) {
            for digit in Digit::all() {
                let pattern = Pattern::new(marks.cells(digit) & bases.cells(), digit);
                let meets = |unit: &Unit| !(pattern.cells & unit.cells()).is_empty();
                let lines = UnitSet(0b111 << first_line).iter().filter(meets);
                let covers = UnitSet(lines.map(|line| 1 << line.index()).sum());
                let removals = marks.select(covers.cells() - bases.cells(), digit);
                if covers.iter().count() == 2 && bases.iter().all(|base| meets(&base)) {
                    let step = pattern.step(Technique::BlockToBlock, removals);
                    found.add(step.map(|step| step.within(bases.iter().chain(covers.iter()))));
                }
            }
        }
    }
}

/// A fish but for its *fins*: more places in the bases, all in one box. Either the fish holds or a
/// fin does, so the covers lose the digit in that box.
pub fn finned(marks: &Marks, technique: Technique, found: &mut Found) {
    let (rows, columns, size) = (Unit::ROWS.start, Unit::COLUMNS.start, technique.size());
    let ways = Digit::all().flat_map(|digit| [(digit, rows, columns), (digit, columns, rows)]);
    found.each(ways, |(digit, first_base, first_cover), found| {
        let lines: [u32; 9] = from_fn(|nth| marks.slots[first_base + nth][digit.index()]);
        let open = select(&lines, |line| line.count_ones() > 1);
        // Each guess at the fins is a box, as the bases through it, and one or two lines across them.
        for band in [0o007_u32, 0o070, 0o700] {
            for across in (0..3).flat_map(|stack| (1..7).map(move |lines| lines << (3 * stack))) {
                let sets = &mut lines.clone();
                ones(band).for_each(|base| sets[base] &= !across);
                let among = open & select(sets, |body| body != 0);
                Choice { sets, size }.each(among, size, (0, 0), &mut |(bases, covers)| {
                    if ones(bases).fold(0, |used, base| used | lines[base]) & !covers == across {
                        let units = [bases << first_base, covers << first_cover].map(UnitSet);
                        found.add(finned_step(marks, technique, digit, units));
                    }
                });
            }
        }
    });
}

fn finned_step(marks: &Marks, fish: Technique, digit: Digit, lines: [UnitSet; 2]) -> Option<Step> {
    let [bases, covers] = lines;
    let places = marks.cells(digit) & bases.cells();
    let (body, fins) = (places & covers.cells(), places - covers.cells());
    let losers = (covers.cells() - bases.cells()) & fins.common_peers();
    let step = Pattern::new(places, digit).step(fish, marks.select(losers, digit))?;
    let step = step.within(bases.iter().chain(covers.iter()));
    let is_whole = bases.iter().all(|base| (base.cells() & body).has_several());
    let kind = if is_whole { "fish" } else { "sashimi fish" };
    let (which, one) = match fins.single() {
        Some(fin) => (format!("fin {fin}"), "the"),
        None => (format!("fins {}", all(fins)), "a"),
    };
    let fish = confinement(&digit.to_string(), &step.areas, &all(body));
    Some(step.because(format!(
        "{fish} and in the {which}, so either the {kind} holds or {one} fin is {digit}"
    )))
}
