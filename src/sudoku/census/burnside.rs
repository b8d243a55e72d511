//! The number of essentially different grids, by Burnside's lemma.
//!
//! It is the average, over all symmetries, of the grids that each one fixes up to the names of the
//! digits. Without those names, a grid is a set of disjoint *templates*, each the cells of one
//! digit. A symmetry fixes the grid if it permutes its templates, so the fixed grids are exact
//! covers: the items are the symmetry's cycles of cells, and the options its orbits of templates.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::HashMap;

use super::boxes::{Boxes, factorial};
use super::symmetry::{Class, Group, Symmetry};
use crate::cover::Builder;
use crate::ones::wide_ones;
use crate::{Limits, Stop, threads};

/// With fewer options than this, to use a symmetry costs more than it saves.
const FEW_OPTIONS: usize = 30;

/// A set of cells, as bits.
type Cells = u128;

/// The essentially different grids among `all` the grids that have these `boxes`.
pub(super) fn distinct(
    boxes: Boxes,
    all: u128,
    threads: usize,
    limits: &Limits,
) -> Result<u128, Stop> {
    let (group, templates) = (Group::new(boxes), templates(boxes));
    let classes = group.classes();
    let order: u128 = classes.iter().map(|class| u128::from(class.size)).sum();
    let (count, done) = (classes.len(), AtomicUsize::new(0));
    // The engine would report on each small problem as if it were the whole.
    let quiet = limits.clone().progress(&crate::Progress::new());
    let terms = threads::map(threads::resolve(threads), classes, |class| {
        let fixed = match class.example {
            Symmetry::IDENTITY => all / factorial(boxes.side()),
            _ => fixed(&group, &class, &templates, &quiet)?,
        };
        limits.report((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
        Ok(u128::from(class.size) * fixed)
    });
    Ok(terms.into_iter().sum::<Result<u128, Stop>>()? / order)
}

/// Every set of cells that has one in each row, column and box.
fn templates(boxes: Boxes) -> Vec<Cells> {
    let side = boxes.side();
    // Each with the columns and the boxes that it has so far.
    let mut partial = alloc::vec![(0, 0_u16, 0_u16)];
    for row in 0..side {
        let extend = |&(cells, columns, filled): &(Cells, u16, u16)| {
            (0..side).filter_map(move |column| {
                let nth = row / boxes.height * boxes.height + column / boxes.width;
                let free = columns >> column & 1 == 0 && filled >> nth & 1 == 0;
                let cell = 1 << (row * 9 + column);
                free.then_some((cells | cell, columns | 1 << column, filled | 1 << nth))
            })
        };
        partial = partial.iter().flat_map(extend).collect();
    }
    partial.into_iter().map(|(cells, ..)| cells).collect()
}

/// The grids, up to the names of the digits, that a symmetry of `class` fixes.
fn fixed(group: &Group, class: &Class, templates: &[Cells], limits: &Limits) -> Result<u128, Stop> {
    limits.check()?;
    let cycles = Cycles::new(&class.example, limits);
    // Most classes fix nothing, and most of those fail in the very first cell.
    let mut through_corner = templates.iter().filter(|&template| template & 1 != 0);
    if through_corner.all(|&template| cycles.orbit(template).is_none()) {
        return Ok(0);
    }
    let orbits = templates.iter().filter_map(|&template| {
        let (cells, least) = cycles.orbit(template)?;
        (template == least).then(|| cycles.items(cells))
    });
    let options: Vec<Cells> = orbits.collect();
    let grid = templates.iter().fold(0, |all, template| all | template);
    cycles.covers(cycles.items(grid), &options, &group.commuting(class))
}

/// The cycles in which a symmetry moves the cells. The first cell of each stands for it as an item.
struct Cycles<'a> {
    next: [Cells; 81],
    first: [Cells; 81],
    limits: &'a Limits,
}

impl<'a> Cycles<'a> {
    fn new(symmetry: &Symmetry, limits: &'a Limits) -> Self {
        let next = |cell: usize| usize::from(symmetry.apply(cell as u8));
        let first = |start: usize| {
            let onward = |&cell: &usize| Some(next(cell)).filter(|&cell| cell != start);
            core::iter::successors(Some(start), onward).fold(start, usize::min)
        };
        Self {
            next: core::array::from_fn(|cell| 1 << next(cell)),
            first: core::array::from_fn(|cell| 1 << first(cell)),
            limits,
        }
    }

    /// The cells and the least template of the orbit of `template`, unless its templates overlap.
    fn orbit(&self, template: Cells) -> Option<(Cells, Cells)> {
        let (mut cells, mut least, mut image) = (template, template, template);
        loop {
            image = wide_ones(image).fold(0, |image, cell| image | self.next[cell]);
            if image & cells != 0 {
                return (image == template).then_some((cells, least));
            }
            cells |= image;
            least = least.min(image);
        }
    }

    /// The cycles that pass through `cells`.
    fn items(&self, cells: Cells) -> Cells {
        wide_ones(cells).fold(0, |items, cell| items | self.first[cell])
    }

    /// Where a symmetry that permutes the cycles takes `items`.
    fn moved(&self, items: Cells, symmetry: &Symmetry) -> Cells {
        let cells = wide_ones(items).map(|cell| usize::from(symmetry.apply(cell as u8)));
        cells.fold(0, |items, cell| items | self.first[cell])
    }

    /// The exact covers of `items` by `options`, both of which `group` permutes.
    ///
    /// Take an orbit of items. Every cover has each of them in one option, so counting, for each
    /// option, the covers that use it times its items in the orbit, counts every cover as often as
    /// the orbit is long. And options that the group exchanges are used by equally many covers.
    fn covers(&self, items: Cells, options: &[Cells], group: &[Symmetry]) -> Result<u128, Stop> {
        if items == 0 {
            return Ok(1);
        }
        if options.iter().fold(0, |all, option| all | option) != items {
            return Ok(0);
        }
        let orbits = self.orbits(items, group);
        let symmetric = orbits.len() < items.count_ones() as usize;
        let touching = |orbit: Cells| options.iter().filter(move |&option| option & orbit != 0);
        let orbit = orbits.into_iter().min_by_key(|&o| touching(o).count());
        let Some(orbit) = orbit.filter(|_| symmetric && options.len() >= FEW_OPTIONS) else {
            return self.search(items, options);
        };

        // Different orbits of templates may have the same cells.
        let mut copies: HashMap<Cells, u128> = HashMap::new();
        touching(orbit).for_each(|&option| *copies.entry(option).or_default() += 1);
        let mut total = 0;
        for &option in touching(orbit) {
            let Some(mut alike) = copies.remove(&option) else {
                continue;
            };
            let mut keeping = Vec::new();
            for symmetry in group {
                match self.moved(option, symmetry) {
                    image if image == option => keeping.push(*symmetry),
                    image => alike += copies.remove(&image).unwrap_or(0),
                }
            }
            let rest: Vec<Cells> = options
                .iter()
                .copied()
                .filter(|o| o & option == 0)
                .collect();
            let covers = self.covers(items ^ option, &rest, &keeping)?;
            total += alike * u128::from((option & orbit).count_ones()) * covers;
        }
        Ok(total / u128::from(orbit.count_ones()))
    }

    fn orbits(&self, mut items: Cells, group: &[Symmetry]) -> Vec<Cells> {
        let mut orbits = Vec::new();
        while items != 0 {
            let item = items & items.wrapping_neg();
            let orbit = group.iter().fold(0, |all, s| all | self.moved(item, s));
            orbits.push(orbit);
            items &= !orbit;
        }
        orbits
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

#[cfg(test)]
mod tests {
    use std::string::{String, ToString};

    use super::*;

    const CLASSIC: Boxes = Boxes {
        height: 3,
        width: 3,
    };

    /// What conjugates have in common: the periods of each line and of its band or stack.
    fn signature(symmetry: &Symmetry) -> Vec<Vec<(bool, usize, usize)>> {
        let next = |line: usize| {
            let shuffled = [symmetry.rows, symmetry.columns][line / 9][line % 9];
            ((line / 9) ^ usize::from(symmetry.transposes)) * 9 + usize::from(shuffled)
        };
        let period = |line: usize, run: usize| {
            let onward = core::iter::successors(Some(next(line)), |&line| Some(next(line)));
            onward.take_while(|later| later / run != line / run).count()
        };
        let mut halves = alloc::vec![Vec::new(); 2];
        for line in 0..18 {
            halves[line / 9].push((symmetry.transposes, period(line, 3), period(line, 1)));
        }
        halves.iter_mut().for_each(|half| half.sort_unstable());
        halves.sort();
        halves
    }

    #[test]
    fn the_classes_make_up_the_group() {
        let classes = Group::new(CLASSIC).classes();
        assert_eq!(classes.iter().map(|c| c.size).sum::<u64>(), 3_359_232);
        let signatures = classes.iter().map(|class| signature(&class.example));
        assert_eq!(signatures.collect::<hashbrown::HashSet<_>>().len(), 275);
        assert_eq!(classes.len(), 275);
    }

    #[test]
    #[ignore = "reads the corpora"]
    fn the_fixed_grids_are_those_of_russell_and_jarvis() {
        let shuffle = |word: &String| core::array::from_fn(|line| word.as_bytes()[line] - b'1');
        let mut published = HashMap::new();
        for row in super::super::published("symmetry-classes.txt") {
            let symmetry = Symmetry {
                rows: shuffle(&row[3]),
                columns: shuffle(&row[4]),
                transposes: row[5] == "1",
            };
            published.insert(signature(&symmetry), [row[1].clone(), row[2].clone()]);
        }
        assert_eq!(published.len(), 27);

        let (group, templates) = (Group::new(CLASSIC), templates(CLASSIC));
        let mut computed = HashMap::new();
        for class in group.classes() {
            let fixed = match class.example {
                Symmetry::IDENTITY => super::super::classes::grids() / factorial(9),
                _ => fixed(&group, &class, &templates, &Limits::new()).unwrap(),
            };
            if fixed != 0 {
                let figures = [class.size.to_string(), fixed.to_string()];
                computed.insert(signature(&class.example), figures);
            }
        }
        assert_eq!(computed, published);
    }
}
