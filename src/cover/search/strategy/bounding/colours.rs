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

/// Some options that give an item one colour, and exclude one another.
#[derive(Clone)]
struct Group {
    options: Vec<OptionId>,
    /// Whether the item has that colour only if one of them is taken.
    is_sure: bool,
}

impl Colours {
    /// The colours of `problem`, and the rows that always bind: for each coloured item the one that lets
    /// it have only one colour, and the links that are equations.
    pub fn new(problem: &Matrix) -> Result<(Self, Vec<Cut>), Stop> {
        Footprint::RELAXATION.times(4).check(problem)?;
        let mut columns = Columns::default();
        columns.load(problem)?;
        let supports = Supports::new(problem, &columns)?;
        let groups = groups(problem, &supports);
        let (mut matrix, mut links, mut rows) = (problem.clone(), Lines::default(), Vec::new());
        let mut variables = alloc::vec![None; groups.len()];
        let mut uncoloured: IdVec<_, _> = problem.items.iter().map(|_| Vec::new()).collect();
        for (option, entries) in problem.options() {
            let is_secondary = |entry: &&Entry| !problem.items[entry.item].primary;
            for entry in entries.iter().filter(is_secondary) {
                uncoloured[entry.item].extend(entry.colour.is_none().then_some(option));
            }
        }
        for colours in supports.colours.chunk_by(|a, b| a.item == b.item) {
            let item = colours[0].item;
            let mut members = core::mem::take(&mut uncoloured[item]);
            if colours.len() == 1 && members.is_empty() {
                continue;
            }
            for colour in supports.colours_of(item) {
                if let [only] = &groups[colour][..] {
                    // The sum of that group can stand for the colour.
                    members.extend(&only.options);
                    continue;
                }
                matrix.entries.push(supports.colours[colour]);
                let variable = matrix.end_option();
                members.push(variable);
                variables[colour] = Some(variable);
                for Group { options, is_sure } in &groups[colour] {
                    let terms = options.iter().map(|&own| (own, 1)).chain([(variable, -1)]);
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
        let variable = |colour| variables[supports.colours.binary_search(&colour).ok()?];
        link_capacities(problem, &columns, &variable, &mut links);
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

/// For each colour, groups that between them have all its options.
fn groups(problem: &Matrix, supports: &Supports) -> Vec<Vec<Group>> {
    let mut all = alloc::vec![Vec::new(); supports.colours.len()];
    let mut add = |colour: &Entry, options, is_sure| {
        if let Ok(place) = supports.colours.binary_search(colour) {
            all[place].push(Group { options, is_sure });
        }
    };
    for support in supports.iter() {
        let is_sure = support.is_total && problem.items[support.primary].least == 1;
        for run in support.mentions.chunk_by(|a, b| a.0 == b.0) {
            add(&run[0].0, run.iter().map(|own| own.1).collect(), is_sure);
        }
    }
    for (option, entries) in problem.options() {
        let coloured = entries.iter().filter(|entry| entry.colour.is_some());
        coloured.for_each(|colour| add(colour, Vec::from([option]), false));
    }
    // The last group that has each option. A group that lies within another says nothing more.
    let mut holders: IdVec<OptionId, _> = problem.options().map(|_| None).collect();
    for (colour, groups) in all.iter_mut().enumerate() {
        let size = |group: &Group| group.options.len() as f64 + 0.5 * f64::from(group.is_sure);
        let mut kept = Vec::new();
        for nth in super::descending(groups.iter().map(size)) {
            let options = &groups[nth].options;
            let holder = holders[options[0]].filter(|&(own, _)| own == colour);
            if holder.is_none() || options.iter().any(|&own| holders[own] != holder) {
                (options.iter()).for_each(|&own| holders[own] = Some((colour, nth)));
                kept.push(groups[nth].clone());
            }
        }
        *groups = kept;
    }
    all
}

/// Adds the links of the items that take several options. A colour's own option is its `variable`.
fn link_capacities(
    problem: &Matrix,
    columns: &Columns,
    variable: &dyn Fn(Entry) -> Option<OptionId>,
    links: &mut Lines<OptionId>,
) {
    // An option is looked at once for each such item in it, which could otherwise be quadratic.
    let mut room = 4 * problem.entries.len();
    for (id, item) in problem.items.enumerate() {
        let (most, options) = (item.most as usize, &columns[id]);
        let size: usize = options.iter().map(|&own| problem.span(own).len()).sum();
        if !(2..options.len()).contains(&most) || size > room {
            continue;
        }
        room -= size;
        let mut mentions = Vec::new();
        for &option in options {
            let entries = problem.option(option).iter();
            let coloured = entries.filter(|entry| entry.colour.is_some());
            mentions.extend(coloured.map(|&entry| (entry, option)));
        }
        mentions.sort_unstable();
        for run in mentions.chunk_by(|a, b| a.0 == b.0) {
            if let Some(colour) = variable(run[0].0).filter(|_| run.len() > most) {
                let terms = run.iter().map(|mention| (mention.1, 1));
                links.push(terms.chain([(colour, -(most as i32))]));
            }
        }
    }
}
