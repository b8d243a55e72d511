//! Sums in which values may repeat.
//!
//! The cells are parted into groups whose values differ, so that each group is one term, with an
//! option for each of its sets. A chain of partial sums then adds up the terms.

use alloc::vec::Vec;

use super::{Encoder, Variable, group, renumber};
use crate::sudoku::model::rules::sums::Sum;

impl Sum {
    /// Its cells in groups whose values differ, each with its sign.
    pub(super) fn parts(&self, encoder: &Encoder) -> Vec<(Vec<usize>, i32)> {
        let mut parts = Vec::new();
        for (mut rest, sign) in [(self.plus.clone(), 1), (self.minus.clone(), -1)] {
            while let Some(mut part) = largest_group(encoder, &rest) {
                part.sort_unstable();
                rest.retain(|cell| !part.contains(cell));
                parts.push((part, sign));
            }
        }
        parts
    }

    /// Adds it, and advises a search to branch on the sets of its groups. That suits a short sum.
    pub(super) fn add(&self, encoder: &mut Encoder) {
        let parts = self.parts(encoder);
        let groups = add_parts(encoder, &parts, self.total);
        groups.iter().for_each(|sets| encoder.favour(sets));
    }
}

/// Makes `parts` add up to `total`. Each is some cells whose values differ, with their sign. Returns
/// the variables for the sets of the parts that have one.
pub(super) fn add_parts(
    encoder: &mut Encoder,
    parts: &[(Vec<usize>, i32)],
    total: i32,
) -> Vec<Variable> {
    let side = encoder.side as i32;
    let bounds = |(cells, sign): &(Vec<usize>, i32)| {
        let size = cells.len() as i32;
        let [low, high] = [size + 1, 2 * side + 1 - size].map(|ends| sign * size * ends / 2);
        (low.min(high), low.max(high))
    };
    let least: i32 = parts.iter().map(|part| bounds(part).0).sum();
    let most: i32 = parts.iter().map(|part| bounds(part).1).sum();
    let (mut terms, mut groups) = (Vec::<Variable>::new(), Vec::new());
    for part @ (cells, sign) in parts {
        let (low, high) = bounds(part);
        let [one, other] = [most - high, least - low].map(|rest| sign * (total - rest));
        // A lone cell is its own term, unless it is the whole sum.
        let whole = (parts.len() == 1 || cells.len() > 1)
            .then(|| group::sum(encoder, cells, one.min(other)..=one.max(other)));
        let signed = |term: &Variable| renumber(term, term.iter().map(|own| sign * own.1));
        match whole.flatten() {
            Some(whole) => {
                terms.push(signed(&whole));
                groups.push(whole);
            }
            None => terms.extend(cells.iter().map(|&cell| signed(&encoder.cell(cell)))),
        }
    }
    // The terms with the fewest numbers come first, which keeps the partial sums few.
    terms.sort_by_cached_key(|term| numbers(term).len());
    add_up(encoder, &terms, total);
    groups
}

/// Many of `cells` whose values all differ, chosen greedily from each in turn.
fn largest_group(encoder: &Encoder, cells: &[usize]) -> Option<Vec<usize>> {
    let grow = |&first: &usize| {
        let mut group = vec![first];
        for &cell in cells {
            if group.iter().all(|&own| encoder.are_apart([cell, own])) {
                group.push(cell);
            }
        }
        group
    };
    cells.iter().rev().map(grow).max_by_key(Vec::len)
}

/// Makes `terms` add up to `total`.
pub(super) fn add_up(encoder: &mut Encoder, terms: &[Variable], total: i32) {
    let [first, middle @ .., last] = terms else {
        // A lone term that another rule has made may have other numbers too.
        if let Some(term) = terms.first().filter(|term| numbers(term) != [total]) {
            let total = encoder.variable([total]);
            encoder.equate(term, &total);
        }
        return;
    };
    let mut partial = first.clone();
    for (nth, term) in middle.iter().enumerate() {
        let (mut least, mut most) = (total, total);
        for later in terms[nth + 2..].iter().map(numbers) {
            least -= later.last().unwrap_or(&0);
            most -= later.first().unwrap_or(&0);
        }
        // Each way to go on: a sum so far, and a number of the term.
        let (mut ways, addends) = (Vec::new(), numbers(term));
        for before in numbers(&partial) {
            let fits = |more: &&i32| (least..=most).contains(&(before + *more));
            ways.extend(addends.iter().filter(fits).map(|&more| [before, more]));
        }
        let after = encoder.variable(ways.iter().map(|[before, more]| before + more));
        for (nth, known) in [&partial, term].into_iter().enumerate() {
            let column = renumber(&after, ways.iter().map(|way| way[nth]));
            encoder.equate(known, &column);
        }
        partial = after;
    }
    let rest = renumber(last, last.iter().map(|&(_, number)| total - number));
    encoder.equate(&partial, &rest);
}

/// The numbers that `variable` can take, ascending.
fn numbers(variable: &Variable) -> Vec<i32> {
    let mut numbers: Vec<_> = variable.iter().map(|&(_, number)| number).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
