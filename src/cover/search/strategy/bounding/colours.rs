//! Colours in the relaxation.
//!
//! Each colour of an item becomes a further option, which does nothing but give the item that colour.
//! An item takes at most one of those. A *link* says that the options of one support, added together,
//! are taken no more than their colour is. Most links never bind, so they wait until they are broken.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::engine::{Cut, Lines, Origin, RowId};
use crate::cover::model::{
    Columns, Entry, Footprint, Id, IdSet, IdVec, Matrix, OptionId, Supports,
};

#[derive(Clone, Debug)]
pub(super) struct Colours {
    /// The problem, with the options for colours after its own.
    pub matrix: Matrix,
    /// The sum of each is at most 0. Its last term is the colour.
    pub links: Lines<OptionId>,
}

impl Colours {
    /// The colours of `problem`, and for each coloured item the row that lets it have only one.
    pub fn new(problem: &Matrix) -> Result<(Self, Vec<Cut>), Stop> {
        Footprint::RELAXATION.times(4).check(problem)?;
        let mut columns = Columns::default();
        columns.load(problem)?;
        let supports = Supports::new(problem, &columns)?;
        let place = |entry: &Entry| supports.colours.binary_search(entry).ok();
        // For each colour, the sets of its options that exclude one another, the largest first.
        let mut groups = alloc::vec![Vec::<Vec<OptionId>>::new(); supports.colours.len()];
        for support in supports.iter() {
            for run in support.mentions.chunk_by(|a, b| a.0 == b.0) {
                if let Some(colour) = place(&run[0].0) {
                    groups[colour].push(run.iter().map(|mention| mention.1).collect());
                }
            }
        }
        for (option, entries) in problem.options() {
            for colour in entries.iter().filter_map(place) {
                groups[colour].push(Vec::from([option]));
            }
        }
        let (mut matrix, mut links, mut rows) = (problem.clone(), Lines::default(), Vec::new());
        // The last group that has each option. A group that lies within another says nothing more.
        let mut holders: IdVec<OptionId, _> = problem.options().map(|_| None).collect();
        for colours in supports.colours.chunk_by(|a, b| a.item == b.item) {
            let item = colours[0].item;
            let mut members = columns[item].to_vec();
            members.retain(|&option| problem.option(option).contains(&Entry::plain(item)));
            if colours.len() == 1 && members.is_empty() {
                continue;
            }
            for colour in supports.colours_of(item) {
                let groups = &mut groups[colour];
                let order = super::descending(groups.iter().map(|group| group.len() as f64));
                let mut kept = Vec::new();
                for nth in order {
                    let holder = holders[groups[nth][0]].filter(|&(own, _)| own == colour);
                    if holder.is_none() || groups[nth].iter().any(|&own| holders[own] != holder) {
                        (groups[nth].iter()).for_each(|&own| holders[own] = Some((colour, nth)));
                        kept.push(&groups[nth]);
                    }
                }
                if let [only] = kept[..] {
                    // The sum of that group can stand for the colour.
                    members.extend(only);
                    continue;
                }
                matrix.entries.push(supports.colours[colour]);
                let variable = matrix.end_option();
                members.push(variable);
                for group in kept {
                    links.push(group.iter().map(|&own| (own, 1)).chain([(variable, -1)]));
                }
            }
            rows.push(Cut {
                terms: members.into_iter().map(|member| (member, 1)).collect(),
                most: 1,
                origin: Origin::Colour,
            });
        }
        Ok((Self { matrix, links }, rows))
    }

    pub fn link(&self, id: RowId) -> Cut {
        Cut {
            terms: self.links.line(id).to_vec(),
            most: 0,
            origin: Origin::Colour,
        }
    }

    /// The links that the fractions `values` break by more than `margin`.
    pub fn broken(&self, values: &IdVec<OptionId, f64>, margin: f64) -> Vec<Cut> {
        let (mut cuts, mut seen, mut colour) = (Vec::new(), IdSet::default(), None);
        for id in RowId::all(self.links.count()) {
            let terms = self.links.line(id);
            if super::sum(terms, values) > margin {
                if core::mem::replace(&mut colour, terms.last()) != terms.last() {
                    seen.clear();
                }
                // An option with many primary items breaks as many links, and one mends them all.
                let taken = terms.iter().filter(|term| values[term.0] > 0.0);
                if taken.filter(|term| seen.insert(term.0)).count() > 0 {
                    cuts.push(self.link(id));
                }
            }
        }
        cuts
    }
}
