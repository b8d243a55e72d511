//! Colours in the relaxation.
//!
//! Each colour of an item becomes a further option, which does nothing but give the item that colour.
//! An item takes at most one of those. A *link* says that the options of one support, added together,
//! are taken no more than their colour is. Most links never bind, so they wait until they are broken.
//! An item that takes up to `k` options has links too, with `k` times the colour: that is how the
//! capacity of a warehouse comes to depend on how far it is open.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::engine::{Cut, RowKind, ascending};
use crate::cover::model::{Columns, Footprint, IdVec, Lists, Matrix, OptionId, Supports};

#[derive(Clone, Debug)]
pub(super) struct Colours {
    /// The problem, with the options for colours after its own.
    pub matrix: Matrix,
    /// The sum of each is at most 0. Its last term is the colour.
    pub links: Lists<usize, (OptionId, i32)>,
}

/// Some options that give an item one colour and exclude one another, and whether they are *sure*: whether
/// the item has that colour only if one of them is taken.
type Group = (Vec<OptionId>, bool);

/// For each colour, some options that give it and share an item, with the most options that the item takes.
type Capacities = Vec<Vec<(Vec<OptionId>, usize)>>;

impl Colours {
    /// The colours of `problem`, and the rows that always bind: for each coloured item the one that lets
    /// it have only one colour, and the links that are equations.
    pub fn new(problem: &Matrix) -> Result<(Self, Vec<Cut>), Stop> {
        Footprint::RELAXATION.times(4).check(problem)?;
        let supports = Supports::new(problem, &Columns::of(problem)?, u32::MAX)?;
        let (mut matrix, mut links, mut rows) = (problem.clone(), Lists::default(), Vec::new());
        let mut capacities = vec![Vec::new(); supports.palette.colours.len()];
        let groups = groups(problem, &supports, &mut capacities);
        let entries = problem.entries_by_option();
        let plain = entries.filter_map(|(it, own)| it.colour.is_none().then_some((it.item, own)));
        let uncoloured = Lists::grouped(problem.items.len(), plain);
        for colours in supports.palette.colours.chunk_by(|a, b| a.item == b.item) {
            let mut members = uncoloured[colours[0].item].to_vec();
            if colours.len() == 1 && members.is_empty() {
                continue;
            }
            for colour in supports.palette.colours_of(colours[0].item) {
                if let [(only, _)] = &groups[colour][..] {
                    // The sum of that group can stand for the colour.
                    members.extend(only);
                    continue;
                }
                matrix.entries.push(supports.palette.colours[colour]);
                let variable = matrix.end_option();
                members.push(variable);
                for (options, most) in &capacities[colour] {
                    links.push(link(options, variable, *most));
                }
                for (options, is_sure) in &groups[colour] {
                    let terms = link(options, variable, 1);
                    if *is_sure {
                        let mut equation = Cut::at_most(0, terms, RowKind::Colour);
                        equation.row.least = 0;
                        rows.push(equation);
                    } else {
                        links.push(terms);
                    }
                }
            }
            let terms = members.into_iter().map(|member| (member, 1)).collect();
            rows.push(Cut::at_most(1, terms, RowKind::Colour));
        }
        Ok((Self { matrix, links }, rows))
    }
}

/// The terms of the row which says that `options` are taken at most so many `times` as much as `colour`.
fn link(options: &[OptionId], colour: OptionId, times: usize) -> Vec<(OptionId, i32)> {
    let terms = options.iter().map(|&option| (option, 1));
    terms.chain([(colour, -(times as i32))]).collect()
}

/// For each colour, groups that between them have all its options. The supports of items that take several
/// options are added to `capacities`.
fn groups(problem: &Matrix, supports: &Supports, capacities: &mut Capacities) -> Vec<Vec<Group>> {
    let mut all = vec![Vec::<Group>::new(); supports.palette.colours.len()];
    for support in supports.iter() {
        let item = problem.items[support.primary];
        for run in support.mentions.chunk_by(|a, b| a.0 == b.0) {
            let options = Vec::from_iter(run.iter().map(|own| own.1));
            let colour = supports.palette.colours.binary_search(&run[0].0);
            match (colour, item.most as usize) {
                (Ok(colour), 1) => all[colour].push((options, support.is_total && item.least == 1)),
                (Ok(colour), most) if most < run.len() => capacities[colour].push((options, most)),
                _ => {}
            }
        }
    }
    for (entry, option) in problem.entries_by_option() {
        if let Ok(colour) = supports.palette.colours.binary_search(&entry) {
            all[colour].push((Vec::from([option]), false));
        }
    }
    // The last group that has each option. A group that lies within a larger one says nothing more.
    let mut holders: IdVec<OptionId, _> = IdVec::filled(problem.option_count(), None);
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
