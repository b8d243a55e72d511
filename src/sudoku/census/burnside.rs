//! The number of essentially different grids, by Burnside's lemma.
//!
//! It is the average, over all symmetries, of the grids that each one fixes up to the names of the
//! digits. Without those names, a grid is a set of disjoint *templates*, each the cells of one
//! digit. A symmetry fixes the grid if it permutes its templates, so the fixed grids are exact
//! covers: the items are the symmetry's cycles of cells, and the options its orbits of templates.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::{array, iter};

use hashbrown::HashMap;

use super::bands;
use super::boxes::{Boxes, factorial};
use super::symmetry::{self, Symmetry};
use crate::cover::Builder;
use crate::ones::wide_ones;
use crate::{Limits, Progress, Stop, threads};

/// With fewer options than this, to use a symmetry costs more than it saves.
const FEW_OPTIONS: usize = 30;

/// A set of cells, as bits.
type Cells = u128;

/// For each conjugacy class, its number of symmetries and the grids that each of them fixes.
pub(super) type Classes = Vec<(u128, u128)>;

pub(super) fn classes(boxes: Boxes, threads: usize, limits: &Limits) -> Result<Classes, Stop> {
    let (classes, templates) = (symmetry::classes(boxes), templates(boxes));
    let (count, done) = (classes.len(), AtomicUsize::new(0));
    // The engine would report on each small problem as if it were the whole.
    let quiet = limits.clone().progress(&Progress::new());
    let terms = threads::map(threads, classes, |(example, size)| {
        limits.check()?;
        let fixed = match example {
            Symmetry::IDENTITY => bands::grids(boxes) / factorial(boxes.side()),
            _ => fixed(boxes, example, &templates, &quiet)?,
        };
        limits.report((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
        Ok((size, fixed))
    });
    terms.into_iter().collect()
}

/// Every set of cells that has one in each row, column and box.
fn templates(boxes: Boxes) -> Vec<Cells> {
    // Each comes with its columns so far, and above those bits, its boxes so far.
    let mut partial = vec![(0, 0_u32)];
    for row in 0..boxes.side() {
        for (cells, houses) in core::mem::take(&mut partial) {
            for column in 0..boxes.side() {
                let nth = row / boxes.height * boxes.height + column / boxes.width;
                let (cell, own) = (1 << (row * 9 + column), 1 << column | 1 << (9 + nth));
                partial.extend((houses & own == 0).then_some((cells | cell, houses | own)));
            }
        }
    }
    partial.into_iter().map(|(cells, _)| cells).collect()
}

/// The grids, up to the names of the digits, that are fixed `by` a symmetry.
fn fixed(boxes: Boxes, by: Symmetry, templates: &[Cells], limits: &Limits) -> Result<u128, Stop> {
    let next: [usize; 81] = array::from_fn(|cell| by.apply(cell));
    // The cells of the orbit of a template, and whether it is the least member, unless members overlap.
    let orbit = |&template: &Cells| {
        let (mut cells, mut least, mut image) = (template, template, template);
        loop {
            image = wide_ones(image).map(|cell| 1 << next[cell]).sum();
            if image & cells != 0 {
                return (image == template).then_some((cells, least == template));
            }
            cells |= image;
            least = least.min(image);
        }
    };
    // Most classes fix nothing, and most of those fail in the very first cell.
    if !(templates.iter()).any(|template| template & 1 != 0 && orbit(template).is_some()) {
        return Ok(0);
    }
    let cycle = |start: usize| iter::successors(Some(start), move |&cell| Some(next[cell]));
    let first = array::from_fn(|cell| 1 << cycle(cell).take(81).fold(cell, usize::min));
    let cycles = Cycles { first, limits };
    let items = |cells| cycles.moved(cells, &Symmetry::IDENTITY);
    let orbits = templates.iter().filter_map(orbit).filter(|it| it.1);
    let options = Vec::from_iter(orbits.map(|(cells, _)| items(cells)));
    let group = symmetry::commuting(boxes, by);
    cycles.covers(items(union(templates)), &options, &group)
}

fn union(sets: &[Cells]) -> Cells {
    sets.iter().fold(0, |all, set| all | set)
}

/// The cycles in which a symmetry moves the cells. The first cell of each stands for it as an item.
struct Cycles<'a> {
    first: [Cells; 81],
    limits: &'a Limits,
}

impl Cycles<'_> {
    /// The cycles to which `symmetry` takes `cells`.
    fn moved(&self, cells: Cells, symmetry: &Symmetry) -> Cells {
        wide_ones(cells).fold(0, |items, cell| items | self.first[symmetry.apply(cell)])
    }

    /// The exact covers of `items` by `options`, both of which `group` permutes.
    ///
    /// Take an orbit of items. Every cover has each of them in one option, so counting, for each
    /// option, the covers that use it times its items in the orbit, counts every cover as often as
    /// the orbit is long. And options that the group exchanges are used by equally many covers.
    ///
    /// The engine can find and use such symmetry by itself, but then takes four times as long.
    fn covers(&self, items: Cells, options: &[Cells], group: &[Symmetry]) -> Result<u128, Stop> {
        if items == 0 || union(options) != items {
            return Ok((items == 0).into());
        }
        let mut orbits = Vec::new();
        while let Some(item) = wide_ones(items ^ union(&orbits)).next() {
            orbits.push((group.iter()).fold(0, |all, by| all | self.moved(1 << item, by)));
        }
        let is_symmetric = orbits.len() < items.count_ones() as usize;
        let touching = |orbit: Cells| options.iter().filter(move |&option| option & orbit != 0);
        let orbit = orbits.into_iter().min_by_key(|&it| touching(it).count());
        let Some(orbit) = orbit.filter(|_| is_symmetric && options.len() >= FEW_OPTIONS) else {
            return self.search(items, options);
        };

        // Different orbits of templates may have the same cells.
        let (mut copies, mut total) = (HashMap::<Cells, u128>::new(), 0);
        touching(orbit).for_each(|&option| *copies.entry(option).or_default() += 1);
        for &option in touching(orbit) {
            if !copies.contains_key(&option) {
                continue;
            }
            let (mut alike, mut keeping) = (0, Vec::new());
            for symmetry in group {
                let image = self.moved(option, symmetry);
                alike += copies.remove(&image).unwrap_or(0);
                keeping.extend((image == option).then_some(symmetry));
            }
            let rest = Vec::from_iter(options.iter().copied().filter(|it| it & option == 0));
            let covers = self.covers(items ^ option, &rest, &keeping)?;
            total += alike * u128::from((option & orbit).count_ones()) * covers;
        }
        Ok(total / u128::from(orbit.count_ones()))
    }

    fn search(&self, items: Cells, options: &[Cells]) -> Result<u128, Stop> {
        self.limits.check()?;
        let mut builder = Builder::new();
        for item in wide_ones(items) {
            builder.primary(item).expect("the items differ");
        }
        for &option in options {
            let added = builder.option((), wide_ones(option));
            added.expect("an option is a set of the items");
        }
        let problem = builder.build();
        let count = problem.search().limits(self.limits.clone()).count()?;
        Ok(count.to_u128().expect("there are fewer grids than that"))
    }
}
