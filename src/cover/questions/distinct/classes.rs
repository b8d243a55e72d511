//! Every symmetry of a problem as a table, and what that says about the classes of solutions.

use alloc::vec::Vec;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

use super::DistinctError;
use crate::cover::model::{
    Allowance, Entry, Footprint, Id, IdSet, Matrix, OptionId, Subproblem, earlier_copies,
};
use crate::cover::symmetry::Group;
use crate::{Limits, Stop};

/// The symmetries times the options may come to this, which is a table of 128 MiB.
const MOST_IMAGES: u64 = 1 << 25;

#[derive(Debug)]
pub(super) struct Classes {
    /// Where each symmetry takes each option. The identity comes first.
    pub symmetries: Vec<Vec<u32>>,
    /// See [`earlier_copies`].
    copies: Vec<Option<OptionId>>,
    /// The search leaves these options out. Every class has a solution without them.
    pub skipped: IdSet<OptionId>,
}

impl Classes {
    pub fn new(
        (matrix, whole): (&Matrix, &Subproblem),
        costs: &[i64],
        limits: &Limits,
    ) -> Result<Self, DistinctError> {
        Footprint::COPY.times(6).check(matrix)?;
        let (framed, labels) = labelled(matrix, whole, costs);
        let most = MOST_IMAGES / labels.len().max(1) as u64;
        let mut allowance = Allowance::new(u64::MAX, limits);
        let group = Group::find((&framed, &labels), most, &mut allowance, 0);
        limits.check()?;
        let mut group = group.ok_or(DistinctError::TooManySymmetries { most })?;
        let bytes = group.order as usize * (4 * labels.len() + 128);
        Footprint::COPY.check_with(matrix, bytes)?;
        let mut symmetries = IndexSet::<Vec<u32>, DefaultHashBuilder>::default();
        symmetries.insert((0..labels.len() as u32).collect());
        let mut next = 0;
        while (symmetries.len() as u64) < group.order && next < symmetries.len() {
            limits.check()?;
            for generator in &group.generators {
                let images = symmetries[next].iter();
                symmetries.insert(images.map(|&it| generator.options[it as usize]).collect());
            }
            next += 1;
        }
        // The frame comes after the options, so without it each generator is a symmetry of `matrix`.
        for generator in &mut group.generators {
            generator.options.truncate(matrix.option_count());
            generator.entries.truncate(matrix.entries.len());
        }
        let orbits = group.item_orbits(matrix, &mut allowance);
        let mut classes = Self {
            symmetries: symmetries.into_iter().collect(),
            copies: earlier_copies(matrix, &labels),
            skipped: orbits.iter().flat_map(|it| &it[1..]).copied().collect(),
        };
        for (option, entries) in matrix.options() {
            let is_exclusive = |&entry: &Entry| matrix.is_exclusive(entry);
            if classes.copies[option.index()].is_some() && entries.iter().any(is_exclusive) {
                classes.skipped.insert(option);
            }
        }
        Ok(classes)
    }

    /// Whether `solution`, which is ascending, is the least of its class that the search will meet.
    pub fn is_first(&self, solution: &[OptionId], image: &mut Vec<OptionId>) -> bool {
        let mut copies = solution.iter().filter_map(|it| self.copies[it.index()]);
        copies.all(|earlier| solution.binary_search(&earlier).is_ok())
            && self.symmetries[1..].iter().all(|symmetry| {
                let image_of = |it: &OptionId| OptionId::new(symmetry[it.index()] as usize);
                let images = solution.iter().map(image_of);
                image.clear();
                image.extend(images.take_while(|&it| !self.skipped.contains(it)));
                image.len() < solution.len() || {
                    image.sort_unstable();
                    solution <= &image[..]
                }
            })
    }

    /// A problem with a solution for each one of `whole` that the `nth` symmetry leaves as it is, copies
    /// aside. Each of its options is a cycle of that symmetry. No item may take more than one option.
    pub fn fixed_by(
        &self,
        nth: usize,
        (matrix, whole): (&Matrix, &Subproblem),
    ) -> Result<(Matrix, Subproblem), Stop> {
        Footprint::COPY.check(matrix)?;
        let (mut cycles, mut root) = (Matrix::default(), Subproblem::whole());
        cycles.items.clone_from(&matrix.items);
        let assumed = IdSet::from_iter(whole.assumed.iter().copied());
        let forbidden = IdSet::from_iter(whole.forbidden.iter().copied());
        let (mut seen, mut entries) = (IdSet::default(), Vec::new());
        for first in OptionId::all(matrix.option_count()) {
            let mut option = first;
            entries.clear();
            while seen.insert(option) {
                entries.extend(matrix.option(option));
                option = OptionId::new(self.symmetries[nth][option.index()] as usize);
            }
            entries.sort_unstable();
            entries.dedup_by(|a: &mut Entry, b| a == b && a.colour.is_some());
            let clashes = entries.windows(2).any(|pair| pair[0].item == pair[1].item);
            let is_copy = self.copies[first.index()].is_some();
            // A cycle of assumed options never clashes, since they all fit together.
            if !(entries.is_empty() || clashes || is_copy || forbidden.contains(first)) {
                cycles.entries.extend(&entries);
                let cycle = cycles.end_option();
                root.assumed
                    .extend(assumed.contains(first).then_some(cycle));
            }
        }
        Ok((cycles, root))
    }
}

/// `matrix` with the rows of its [frame](Matrix::frame) as further options, and a label for each option.
fn labelled(matrix: &Matrix, whole: &Subproblem, costs: &[i64]) -> (Matrix, Vec<u64>) {
    let mut known = Vec::from_iter(costs.iter().map(|&cost| cost as u64).chain([0]));
    known.sort_unstable();
    // A label is the rank of the cost, and three bits: for assumed, forbidden, and a row of the frame.
    let label = |option: usize| {
        let cost = costs.get(option).map_or(0, |&cost| cost as u64);
        8 * known.partition_point(|&other| other < cost) as u64
    };
    let mut labels = Vec::from_iter((0..matrix.option_count()).map(label));
    for (options, bit) in [(&whole.assumed, 1), (&whole.forbidden, 2)] {
        options.iter().for_each(|it| labels[it.index()] |= bit);
    }
    let mut framed = matrix.clone();
    for (label, items) in &matrix.frame {
        let entries = items.iter().copied().map(Entry::plain);
        framed.entries.extend(entries);
        framed.end_option();
        labels.push(8 * label + 4);
    }
    (framed, labels)
}
