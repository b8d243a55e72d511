//! Colours in the relaxation.
//!
//! Each colour of an item becomes a further option, which does nothing but give the item that colour.
//! An item takes at most one of those. A *link* says that the options of one support, added together,
//! are taken no more than their colour is. Most links never bind, so they wait until they are broken.
//! An item that takes up to `k` options has links too, with `k` times the colour: that is how the
//! capacity of a warehouse comes to depend on how far it is open.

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
    /// The colours of `problem`, and the rows that always bind: for each coloured item the one that lets
    /// it have only one colour, and the links that are equations.
    pub fn new(problem: &Matrix) -> Result<(Self, Vec<Cut>), Stop> {
        Footprint::RELAXATION.times(4).check(problem)?;
        let mut columns = Columns::default();
        columns.load(problem)?;
        let supports = Supports::new(problem, &columns)?;
        let place = |entry: &Entry| supports.colours.binary_search(entry).ok();
        // For each colour, the sets of its options that exclude one another, and whether one of
        // the set is sure to be taken with the colour.
        let mut groups = alloc::vec![Vec::<(Vec<OptionId>, bool)>::new(); supports.colours.len()];
        for support in supports.iter() {
            for run in support.mentions.chunk_by(|a, b| a.0 == b.0) {
                if let Some(colour) = place(&run[0].0) {
                    let is_sure = support.is_total && problem.items[support.primary].least == 1;
                    groups[colour].push((run.iter().map(|mention| mention.1).collect(), is_sure));
                }
            }
        }
        for (option, entries) in problem.options() {
            for colour in entries.iter().filter_map(place) {
                groups[colour].push((Vec::from([option]), false));
            }
        }
        let (mut matrix, mut links, mut rows) = (problem.clone(), Lines::default(), Vec::new());
        let mut variables = alloc::vec![None; supports.colours.len()];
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
                let order = super::descending(
                    groups
                        .iter()
                        .map(|group| group.0.len() as f64 + 0.5 * f64::from(group.1)),
                );
                let mut kept = Vec::new();
                for nth in order {
                    let group = &groups[nth].0;
                    let holder = holders[group[0]].filter(|&(own, _)| own == colour);
                    if holder.is_none() || group.iter().any(|&own| holders[own] != holder) {
                        (group.iter()).for_each(|&own| holders[own] = Some((colour, nth)));
                        kept.push(&groups[nth]);
                    }
                }
                if let [only] = kept[..] {
                    // The sum of that group can stand for the colour.
                    members.extend(&only.0);
                    continue;
                }
                matrix.entries.push(supports.colours[colour]);
                let variable = matrix.end_option();
                members.push(variable);
                variables[colour] = Some(variable);
                for (group, is_sure) in kept {
                    let terms = group.iter().map(|&own| (own, 1)).chain([(variable, -1)]);
                    match is_sure {
                        true => rows.push(Cut {
                            is_equation: true,
                            ..Cut::at_most(0, terms.collect(), Origin::Colour)
                        }),
                        false => links.push(terms),
                    }
                }
            }
            let terms = members.into_iter().map(|member| (member, 1)).collect();
            rows.push(Cut::at_most(1, terms, Origin::Colour));
        }
        let mut room = 4 * problem.entries.len();
        for (id, item) in problem
            .items
            .enumerate()
            .filter(|(id, item)| (2..columns[*id].len()).contains(&(item.most as usize)))
        {
            let size: usize = columns[id].iter().map(|&own| problem.span(own).len()).sum();
            let Some(left) = room.checked_sub(size) else {
                continue;
            };
            let mut mentions = Vec::new();
            for &option in &columns[id] {
                let coloured = problem
                    .option(option)
                    .iter()
                    .filter(|entry| entry.colour.is_some());
                mentions.extend(coloured.map(|&entry| (entry, option)));
            }
            mentions.sort_unstable();
            room = left;
            for run in mentions
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|run| run.len() > item.most as usize)
            {
                if let Some(variable) = place(&run[0].0).and_then(|colour| variables[colour]) {
                    let terms = run.iter().map(|mention| (mention.1, 1));
                    links.push(terms.chain([(variable, -(item.most as i32))]));
                }
            }
        }
        Ok((Self { matrix, links }, rows))
    }

    pub fn link(&self, id: RowId) -> Cut {
        Cut::at_most(0, self.links.line(id).to_vec(), Origin::Link)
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
