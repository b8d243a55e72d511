//! Finds the options that are copies of one another.

use alloc::vec::Vec;

use super::{Entry, Id, Matrix, OptionId, ranked};
use crate::random::mix;

/// For each option, the last one before it that has the same entries and label, if there is one.
/// Options past the end of `labels` have the label 0.
pub(crate) fn earlier_copies(matrix: &Matrix, labels: &[u64]) -> Vec<Option<OptionId>> {
    let label = |option: OptionId| labels.get(option.index()).copied().unwrap_or(0);

    let words = |option| matrix.option(option).iter().map(Entry::word);
    let content = |option| {
        let mut words = Vec::from_iter(words(option));
        words.sort_unstable();
        (label(option), words)
    };
    // A sum does not depend on the order of the entries.
    let hash = |option| (words(option).map(mix)).fold(label(option), u64::wrapping_add);
    let mut copies = vec![None; matrix.option_count()];
    let by_hash = ranked(copies.len(), &mut |nth| hash(OptionId::new(nth)));
    for run in by_hash.chunk_by(|a, b| a.0 == b.0) {
        let id = |nth: usize| OptionId::new(run[nth].1);
        for nth in 1..run.len() {
            let mut earlier = (0..nth).rev().map(id);
            copies[id(nth).index()] = earlier.find(|&other| content(other) == content(id(nth)));
        }
    }
    copies
}
