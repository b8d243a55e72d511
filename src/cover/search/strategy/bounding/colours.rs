//! Colours in the relaxation.
//!
//! Each colour of an item becomes a further option, which does nothing but give the item that colour.
//! An item takes at most one of those. A *link* says that the options of one support, added together,
//! are taken no more than their colour is. Most links never bind, so they wait until they are broken.
//! An item that takes up to `k` options has links too, with `k` times the colour: that is how the
//! capacity of a warehouse comes to depend on how far it is open.

use alloc::vec::Vec;

use super::context::sum;
use crate::Stop;
use crate::cover::engine::{Cut, Lines, Origin, ascending};
use crate::cover::model::{Columns, Entry, Footprint, IdVec, Matrix, OptionId, Supports};

#[derive(Clone, Debug)]
pub(super) struct Colours {
    /// The problem, with the options for colours after its own.
    pub matrix: Matrix,
    /// The sum of each is at most 0. Its last term is the colour.
    pub links: Lines<OptionId>,
}

/// Some options that give an item one colour and exclude one another, and whether they are *sure*: whether
/// the item has that colour only if one of them is taken.
type Group = (Vec<OptionId>, bool);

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
            let is_plain = |own: &&Entry| own.colour.is_none() && !problem.items[own.item].primary;
            (entries.iter().filter(is_plain)).for_each(|own| uncoloured[own.item].push(option));
        }
        for colours in supports.colours.chunk_by(|a, b| a.item == b.item) {
            let mut members = core::mem::take(&mut uncoloured[colours[0].item]);
            if colours.len() == 1 && members.is_empty() {
                continue;
            }
            for colour in supports.colours_of(colours[0].item) {
                if let [(only, _)] = &groups[colour][..] {
                    // The sum of that group can stand for the colour.
                    members.extend(only);
                    continue;
                }
                matrix.entries.push(supports.colours[colour]);
                let variable = *variables[colour].insert(matrix.end_option());
                members.push(variable);
                for (options, is_sure) in &groups[colour] {
                    let terms = options.iter().map(|&own| (own, 1)).chain([(variable, -1)]);
                    if *is_sure {
                        let mut equation = Cut::at_most(0, terms.collect(), Origin::Colour);
                        equation.row.least = 0;
                        rows.push(equation);
                    } else {
                        links.push(terms);
                    }
                }
            }
            let terms = members.into_iter().map(|member| (member, 1)).collect();
            rows.push(Cut::at_most(1, terms, Origin::Colour));
        }

        // The links of the items that take several options. An option is looked at once for each such
        // item in it, which would be quadratic without a bound.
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
                let coloured = problem
                    .option(option)
                    .iter()
                    .filter(|own| own.colour.is_some());
                mentions.extend(coloured.map(|&entry| (entry, option)));
            }
            mentions.sort_unstable();
            for run in mentions
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|run| run.len() > most)
            {
                if let Some(colour) = variables[place(&supports, run[0].0)] {
                    let terms = run.iter().map(|mention| (mention.1, 1));
                    links.push(terms.chain([(colour, -(most as i32))]));
                }
            }
        }
        Ok((Self { matrix, links }, rows))
    }

    /// The links that the fractions `values` break by more than `margin`.
    pub fn broken(&self, values: &IdVec<OptionId, f64>, margin: f64) -> Vec<Cut> {
        let links = (0..self.links.count()).map(|nth| self.links.get(nth));
        let broken = links.filter(|terms| sum(terms, values) > margin);
        Vec::from_iter(broken.map(|terms| Cut::at_most(0, terms.to_vec(), Origin::Link)))
    }
}

/// Where `colour` is among the colours of `supports`.
fn place(supports: &Supports, colour: Entry) -> usize {
    supports.colours.partition_point(|&other| other < colour)
}

/// For each colour, groups that between them have all its options.
fn groups(problem: &Matrix, supports: &Supports) -> Vec<Vec<Group>> {
    let mut all = alloc::vec![Vec::<Group>::new(); supports.colours.len()];
    for support in supports.iter() {
        let is_sure = support.is_total && problem.items[support.primary].least == 1;
        let runs = support.mentions.chunk_by(|a, b| a.0 == b.0);
        for run in runs.filter(|run| run[0].0.colour.is_some()) {
            all[place(supports, run[0].0)].push((run.iter().map(|own| own.1).collect(), is_sure));
        }
    }
    for (option, entries) in problem.options() {
        for &colour in entries.iter().filter(|entry| entry.colour.is_some()) {
            all[place(supports, colour)].push((Vec::from([option]), false));
        }
    }
    // The last group that has each option. A group that lies within a larger one says nothing more.
    let mut holders: IdVec<OptionId, _> = problem.options().map(|_| None).collect();
    for (colour, groups) in all.iter_mut().enumerate() {
        let size = |(options, is_sure): &Group| options.len() as f64 + 0.5 * f64::from(*is_sure);
        let order = ascending(&Vec::from_iter(0..groups.len()), |&nth| -size(&groups[nth]));
        let mut old = core::mem::take(groups);
        for nth in order {
            let options = &old[nth].0;
            let holder = holders[options[0]].filter(|&(own, _)| own == colour);
            if holder.is_none() || options.iter().any(|&own| holders[own] != holder) {
                (options.iter()).for_each(|&own| holders[own] = Some((colour, nth)));
                groups.push(core::mem::take(&mut old[nth]));
            }
        }
    }
    all
}
