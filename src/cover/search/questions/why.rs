//! Why a problem has no solution: a few items that cannot all be covered.
//!
//! This is an unsatisfiable core, minimised by deletion. A group of items is made optional. If there is
//! still no solution they were not to blame, and otherwise each half of the group is tried. Optional
//! items can make the proof much harder, so each try has a limit on its effort, and those that reach
//! it come round again with more.

use alloc::vec::Vec;

use super::cheapest::Optimum;
use super::inquiry::Inquiry;
use crate::Stop;
use crate::cover::model::{
    Coverage, Footprint, Id, IdSet, IdVec, Item, ItemId, Matrix, OptionId, Subproblem, reserve,
};
use crate::cover::search::Search;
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
        let mut minimiser = Minimiser {
            needed: ItemId::all(matrix.items.len())
                .filter(|&item| matrix.items[item].least > 0)
                .collect(),
            matrix: &matrix,
            eased: Matrix::default(),
            resources: self.driver.resources(),
            inquiry: Inquiry::new(self.driver.limits()),
            last_effort: 0,
        };
        if minimiser.attempt(u64::MAX)? != Verdict::Unsolvable {
            return Ok(None);
        }
        let stopped = minimiser
            .minimise(minimiser.resources.tuning.core_effort + 2 * minimiser.last_effort)
            .err();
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
    for &option in free {
        for entry in matrix.option(option) {
            supply[entry.item] += 1;
        }
    }
    items.find(|&item| supply[item] < matrix.items[item].least)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Solvable,
    Unsolvable,
    /// The effort ran out first.
    Unknown,
}

struct Minimiser<'a> {
    matrix: &'a Matrix,
    /// The items that are still to be covered.
    needed: IdSet<ItemId>,
    /// The matrix with the other items optional.
    eased: Matrix,
    resources: Resources,
    inquiry: Inquiry<'a>,
    /// The effort of the latest attempt.
    last_effort: u64,
}

impl Minimiser<'_> {
    /// Takes items out of the core until none can be spared. It stays a core even if this is stopped.
    fn minimise(&mut self, mut effort: u64) -> Result<(), Stop> {
        let all: Vec<_> = self.needed.iter().collect();
        let (mut groups, mut later, mut decided) = (Vec::from([&all[..]]), Vec::new(), 0);
        while let Some(group) = groups.pop() {
            let limits = self.inquiry.limits;
            limits.report(decided as f64 / all.len() as f64);
            self.set_needed(group, false);
            let verdict = self.attempt(effort);
            self.set_needed(group, verdict != Ok(Verdict::Unsolvable));
            match (verdict?, group.len()) {
                (Verdict::Unsolvable, _) | (Verdict::Solvable, 1) => decided += group.len(),
                (Verdict::Unknown, 1) => later.push(group),
                _ => groups.extend(group.chunks(group.len().div_ceil(2))),
            }
            if groups.is_empty() {
                groups.append(&mut later);
                effort = effort.saturating_mul(self.resources.tuning.core_effort_growth);
            }
        }
        Ok(())
    }

    fn set_needed(&mut self, items: &[ItemId], needed: bool) {
        items
            .iter()
            .for_each(|&item| _ = self.needed.replace(item, needed));
    }

    /// Tries within `effort` to cover the needed items, and none too often.
    ///
    /// It asks for the cheapest solution where nothing costs anything: unlike a plain search, the
    /// relaxation sees at once where there is simply not enough to go round.
    fn attempt(&mut self, effort: u64) -> Result<Verdict, Stop> {
        self.ease()?;
        let (matrix, whole) = (&self.eased, Subproblem::whole());
        let mut optimum = Optimum::new((matrix, &whole), &[], 1, self.resources, &self.inquiry)?;
        let start = optimum.work().effort;
        optimum.pursue(&mut self.inquiry, |now| now.work().effort - start >= effort)?;
        self.last_effort = optimum.work().effort;
        Ok(match optimum.has_solution() {
            Some(true) => Verdict::Solvable,
            Some(false) => Verdict::Unsolvable,
            None => Verdict::Unknown,
        })
    }

    /// Makes `eased` from the needed items. An option that has none of them is no use, and is left out.
    fn ease(&mut self) -> Result<(), Stop> {
        let eased = &mut self.eased;
        eased.clear();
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
        Ok(())
    }
}
