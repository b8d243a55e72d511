//! Aligned exclusion.
//!
//! Try every combination of digits for two or three cells. A *witness* is a cell that sees them all.
//! A combination that uses all the candidates of a witness is impossible, and a candidate that is in
//! no possible combination is removed.

use smallvec::SmallVec;

use super::marks::{CandidateSet, Marks, Pattern};
use crate::sudoku::logic::geometry::{CellSet, count};
use crate::sudoku::logic::steps::Technique::{AlignedPairExclusion, AlignedTripleExclusion};
use crate::sudoku::logic::steps::{Found, all, any};
use crate::sudoku::{Cell, DigitSet};

/// Tries `N` cells at a time that have two or more witnesses. As in Sudoku Explainer, a witness has at
/// most `N` candidates, and a third cell has at most three and sees one of the others.
pub fn find<const N: usize>(marks: &Marks, found: &mut Found) {
    // The cells with at most `N` candidates.
    let small = [marks.pairs, marks.pairs | marks.triples][N - 2];
    let mut earlier = CellSet::EMPTY;
    let undecided = Cell::all().filter(|&cell| count(marks.digits(cell).bits()) > 1);
    found.each(undecided, |second, found| {
        let near = small & CellSet::peers(second);
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for peers in near.map(CellSet::peers) {
            twice |= once & peers;
            once |= peers;
        }
        for first in twice & earlier {
            let witnesses = near & CellSet::peers(first);
            if N == 2 {
                exclude(marks, [first, second], witnesses, found);
                continue;
            }
            let thirds = small - CellSet::of(first) - CellSet::of(second);
            let further = (thirds - CellSet::peers(first)).seen_from(second);
            for third in thirds.seen_from(first).chain(further) {
                let witnesses = witnesses & CellSet::peers(third);
                if witnesses.has_several() {
                    exclude(marks, [first, second, third], witnesses, found);
                }
            }
        }
        earlier |= CellSet::of(second);
    });
}

fn exclude<const N: usize>(marks: &Marks, cells: [Cell; N], witnesses: CellSet, found: &mut Found) {
    let open = cells.map(|cell| marks.digits(cell));
    let digits = open.iter().fold(DigitSet::EMPTY, |all, &set| all | set);
    let threatened = |&cell: &Cell| (marks.digits(cell) - digits).is_empty();
    let witnesses = witnesses.filter(threatened);
    let needs = SmallVec::<[_; 16]>::from_iter(witnesses.clone().map(|cell| marks.digits(cell)));
    // What a single witness rules out, a subset, a wing or a chain does too.
    if needs.len() < 2 {
        return;
    }
    // The digits that the next cell can take, once those before it have taken the `chosen` ones.
    let options = |chosen: &[DigitSet]| {
        let used = chosen.iter().fold(DigitSet::EMPTY, |all, &one| all | one);
        let peers = CellSet::peers(cells[chosen.len()]);
        let seen = (chosen.iter().zip(cells)).filter(|&(_, cell)| peers.contains(cell));
        let options = seen.fold(open[chosen.len()], |options, (&taken, _)| options - taken);
        let left = needs.iter().map(|&digits| digits - used);
        (left.filter(|left| count(left.bits()) == 1)).fold(options, |options, last| options - last)
    };
    let mut impossible = open;
    for a in options(&[]).iter().map(DigitSet::from) {
        for b in options(&[a]).iter().map(DigitSet::from) {
            // A combination is worth trying only if it could support some candidate for the first time.
            if (impossible[0] & a | impossible[1] | impossible[N - 1]).is_empty() {
                break;
            }
            let c = if N == 3 { options(&[a, b]) } else { digits };
            if !c.is_empty() {
                (0..N).for_each(|nth| impossible[nth] -= [a, b, c][nth]);
            }
        }
    }
    if impossible == [DigitSet::EMPTY; N] {
        return;
    }
    let losers = |digit| (0..N).filter(move |&nth| impossible[nth].contains(digit));
    let removals = CandidateSet::from_fn(|digit| losers(digit).map(|nth| cells[nth]).collect());
    let technique = [AlignedPairExclusion, AlignedTripleExclusion][N - 2];
    let (cells, witnesses) = (CellSet::from_iter(cells), witnesses.collect());
    if let Some(step) = Pattern::new(cells | witnesses, digits).step(technique, removals) {
        let (cells, removed, witnesses) = (all(cells), any(removals.iter()), any(witnesses));
        found.add(step.because(format!(
            "every way to fill {cells} that has {removed} either clashes or leaves no digit for {witnesses}"
        )));
    }
}
