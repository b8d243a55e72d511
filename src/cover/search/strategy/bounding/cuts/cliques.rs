//! Clique cuts: of some options that all clash with one another, a solution has at most one.

use alloc::vec::Vec;

use super::{Target, WHOLE, descending};
use crate::Stop;
use crate::cover::engine::{Cut, Origin};
use crate::cover::model::{Allowance, Columns, Entry, IdSet, IdVec, ItemId, Matrix, OptionId};

/// A clique is worth a cut if its fractions add up to more than this.
const BROKEN: f64 = 1.02;

/// Grows a clique from each fractional option, greedily by fraction, and adds those that are broken to
/// `cuts`. They are *lifted*: options with no fraction join them too.
pub(super) fn separate(
    target: &Target,
    allowance: &mut Allowance,
    cuts: &mut Vec<Cut>,
) -> Result<(), Stop> {
    let (matrix, values) = (target.context.matrix, target.values);
    let mut columns = Columns::default();
    columns.load(matrix)?;
    let mut clashes = Clashes {
        matrix,
        marks: matrix.items.iter().map(|_| None).collect(),
        effort: 0,
    };
    let mut met_by: IdVec<OptionId, _> = values.iter().map(|_| None).collect();
    let mut used = IdSet::default();
    for &seed in &target.fractional {
        if used.contains(seed) {
            continue;
        } else if allowance
            .spend(core::mem::take(&mut clashes.effort))
            .is_none()
        {
            break;
        }
        let (mut likely, mut others) = (Vec::new(), Vec::new());
        for entry in matrix.option(seed) {
            if matrix.items[entry.item].most == 1 {
                clashes.effort += 2 * columns[entry.item].len();
                for &option in &columns[entry.item] {
                    if met_by[option].replace(seed) != Some(seed) && target.free.contains(option) {
                        let is_likely = values[option] > WHOLE;
                        (if is_likely { &mut likely } else { &mut others }).push(option);
                    }
                }
            }
        }
        let order = descending(likely.iter().map(|&option| -values[option]));
        let mut likely: Vec<_> = order.into_iter().map(|nth| likely[nth]).collect();
        let mut clique = Vec::from([seed]);
        clashes.keep(seed, &mut likely);
        clashes.grow(&mut clique, likely, allowance.most);
        if clique.iter().map(|&member| values[member]).sum::<f64>() > BROKEN {
            used.extend(clique.iter().copied());
            (clique.iter()).for_each(|&member| clashes.keep(member, &mut others));
            clashes.grow(&mut clique, others, allowance.most);
            let terms = clique.into_iter().map(|member| (member, 1)).collect();
            cuts.push(Cut::at_most(1, terms, Origin::Cut));
        }
    }
    Ok(())
}

struct Clashes<'a> {
    matrix: &'a Matrix,
    /// The entries of one option in the items that have no room for a second. Otherwise `None`.
    marks: IdVec<ItemId, Option<Entry>>,
    effort: usize,
}

impl Clashes<'_> {
    /// Keeps the `candidates` that clash with `member`.
    fn keep(&mut self, member: OptionId, candidates: &mut Vec<OptionId>) {
        let (matrix, entries) = (self.matrix, self.matrix.option(member));
        for &entry in entries {
            self.marks[entry.item] = (matrix.items[entry.item].most == 1).then_some(entry);
        }
        self.effort += (1 + candidates.len()) * (2 + entries.len());
        let clashes = |own: &Entry| {
            self.marks[own.item].is_some_and(|mark| mark.colour.is_none() || mark != *own)
        };
        candidates.retain(|&other| other != member && matrix.option(other).iter().any(clashes));
        entries.iter().for_each(|own| self.marks[own.item] = None);
    }

    /// Adds to `clique` what it can of the `candidates`, which clash with all of it, the last first.
    fn grow(
        &mut self,
        clique: &mut Vec<OptionId>,
        mut candidates: Vec<OptionId>,
        most_effort: u64,
    ) {
        while let Some(member) = candidates
            .pop()
            .filter(|_| self.effort as u64 <= most_effort)
        {
            self.keep(member, &mut candidates);
            clique.push(member);
        }
    }
}
