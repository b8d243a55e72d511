//! Why a problem has no solution: a few items that cannot all be covered.
//!
//! This is an unsatisfiable core, minimised by deletion. A group of items is made optional. If there is
//! still no solution they were not to blame, and otherwise each half of the group is tried. Optional
//! items can make the proof much harder, so each try has a limit on its effort, and those that reach
//! it come round again with more.

use alloc::vec::Vec;

use super::cheapest::Optimum;
use crate::Stop;
use crate::cover::model::{
    Coverage, Footprint, Id, IdSet, IdVec, Item, ItemId, Matrix, OptionId, Subproblem, reserve,
};
use crate::cover::search::Search;
use crate::cover::search::meter::Meter;
use crate::cover::search::strategy::Resources;

/// An *unsatisfiable core*: primary items that cannot all be covered, even if no other has to be.
/// See [`Search::why`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// Their places in [`Problem::items`](crate::cover::Problem::items), ascending. There are none if
    /// the assumptions contradict one another.
    pub items: Vec<usize>,
    /// The limit that was reached while items were being taken out. If there is none, the core is
    /// *minimal*: without any one of the items, the others can be covered.
    pub stopped: Option<Stop>,
}

impl<O> Search<'_, O> {
    /// Why the problem has no solution, or `None` if it has one. A shard is ignored.
    ///
    /// ```
    /// use quadrille::cover::dlx;
    ///
    /// let problem = dlx::parse("a b c | x\na x\nb\nc x\n")?.problem;
    /// let core = problem.search().why()?.ok_or("there is a solution")?;
    /// let names: Vec<_> = core.items.iter().map(|&nth| &problem.items()[nth]).collect();
    /// assert_eq!(names, ["a", "c"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached before it was known whether there is a solution.
    pub fn why(&self) -> Result<Option<Core>, Stop> {
        Footprint::COPY.times(2).check(self.matrix)?;
        let (whole, mut coverage) = (self.driver.subproblem(self.matrix), Coverage::default());
        let Some(free) = coverage.free_options(self.matrix, &whole) else {
            return Ok(Some(Core::new([], None)));
        };
        if let Some(item) = starved_item(self.matrix, &coverage, &free) {
            return Ok(Some(Core::new([item], None)));
        }
        let (matrix, origins) = coverage.remainder(self.matrix, &free)?;
        let needed = matrix.items.enumerate().filter(|(_, item)| item.least > 0);
        let mut minimiser = Minimiser {
            needed: needed.map(|(id, _)| id).collect(),
            matrix: &matrix,
            resources: self.driver.resources(),
            meter: self.new_meter(),
        };
        if minimiser.has_solution(u64::MAX)? != Some(false) {
            return Ok(None);
        }
        let stopped = minimiser.minimise().err();
        let items = minimiser.needed.iter().map(|item| origins[item]);
        Ok(Some(Core::new(items, stopped)))
    }
}

impl Core {
    fn new(items: impl IntoIterator<Item = ItemId>, stopped: Option<Stop>) -> Self {
        let mut items: Vec<_> = items.into_iter().map(Id::index).collect();
        items.sort_unstable();
        Self { items, stopped }
    }
}

/// An item that `coverage` and all the `free` options together would not cover often enough.
fn starved_item(matrix: &Matrix, coverage: &Coverage, free: &[OptionId]) -> Option<ItemId> {
    let mut items = ItemId::all(matrix.items.len());
    let mut supply: IdVec<ItemId, _> = items.clone().map(|item| coverage.times(item)).collect();
    for entry in free.iter().flat_map(|&option| matrix.option(option)) {
        supply[entry.item] += 1;
    }
    items.find(|&item| supply[item] < matrix.items[item].least)
}

struct Minimiser<'a> {
    matrix: &'a Matrix,
    /// The items that are still to be covered.
    needed: IdSet<ItemId>,
    resources: Resources,
    meter: Meter,
}

impl Minimiser<'_> {
    /// Takes items out of the core until none can be spared. It stays a core even if this is stopped.
    fn minimise(&mut self) -> Result<(), Stop> {
        let (all, tuning) = (Vec::from_iter(self.needed.iter()), self.resources.tuning);
        let mut effort = tuning.core_effort + 2 * self.meter.work.effort;
        let (mut groups, mut later, mut decided) = (Vec::from([&all[..]]), Vec::new(), 0);
        while let Some(group) = groups.pop() {
            let progress = decided as f64 / all.len() as f64;
            self.meter.limits().report(progress);
            for &item in group {
                self.needed.replace(item, false);
            }
            let has_solution = self.has_solution(effort);
            if has_solution != Ok(Some(false)) {
                self.needed.extend(group.iter().copied());
            }
            match (has_solution?, group.len()) {
                (Some(false), _) | (Some(true), 1) => decided += group.len(),
                (None, 1) => later.push(group),
                _ => groups.extend(group.chunks(group.len().div_ceil(2))),
            }
            if groups.is_empty() {
                groups.append(&mut later);
                effort = effort.saturating_mul(tuning.core_effort_growth);
            }
        }
        Ok(())
    }

    /// Whether the needed items can be covered, and none too often. `None` if `effort` runs out first.
    ///
    /// It asks for the cheapest solution where nothing costs anything: unlike a plain search, the
    /// relaxation sees at once where there is simply not enough to go round.
    fn has_solution(&mut self, effort: u64) -> Result<Option<bool>, Stop> {
        let (problem, meter) = ((&self.eased()?, Subproblem::whole()), &mut self.meter);
        let mut optimum = Optimum::new(problem, &[], 1, self.resources, meter)?;
        let start = meter.work.effort;
        while !optimum.is_over() && meter.work.effort - start < effort {
            optimum.advance(meter)?;
        }
        Ok(optimum.is_over().then(|| optimum.least().is_some()))
    }

    /// The matrix with the other items optional. An option that has no needed item is left out.
    fn eased(&self) -> Result<Matrix, Stop> {
        let mut eased = Matrix::default();
        reserve(&mut eased.entries, self.matrix.entries.len())?;
        for (id, &item) in self.matrix.items.enumerate() {
            eased.items.push(match item.most {
                _ if self.needed.contains(id) => item,
                1 => Item::SECONDARY,
                most => Item::primary(0, most),
            });
        }
        for (_, entries) in self.matrix.options() {
            if entries.iter().any(|entry| self.needed.contains(entry.item)) {
                eased.entries.extend(entries);
                eased.end_option();
            }
        }
        Ok(eased)
    }
}
