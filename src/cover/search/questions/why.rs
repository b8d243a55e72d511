//! Why a problem has no solution: a few items that cannot all be covered.
//!
//! It lets off some items, so that they need not be covered. If there is still no solution they were
//! not to blame, and otherwise it tries each half of them. Letting items off can make the proof much
//! harder, so each try has a limit on its effort, and those that reach it come round again with more.

use alloc::vec::Vec;

use super::cheapest::has_solution;
use super::inquiry::Inquiry;
use crate::Stop;
use crate::cover::model::{Coverage, Id, IdVec, Item, ItemId, Matrix, small_in_tests};
use crate::cover::search::Search;
use crate::cover::search::strategy::Resources;

/// The effort of the first tries, beyond twice that of proving that there is no solution.
const FIRST_EFFORT: u64 = small_in_tests(1 << 20, 1);

/// Primary items that cannot all be covered, even if no other has to be. See [`Search::why`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// Their places in [`Problem::items`](crate::cover::Problem::items), ascending. There are none if
    /// the assumptions contradict one another.
    pub items: Vec<usize>,
    /// The limit that was reached while they were being thinned out. If there is none, the core is
    /// *minimal*: without any one of the items, the others can be covered.
    pub stopped: Option<Stop>,
}

impl<O> Search<'_, O> {
    /// Why no shard of the problem has a solution, or `None` if there is one.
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
        let ((whole, resources), mut coverage) =
            (self.driver.question(self.matrix), Coverage::default());
        let minimal = |items| {
            Ok(Some(Core {
                items,
                stopped: None,
            }))
        };
        let Some(free) = coverage.free_options(self.matrix, &whole) else {
            return minimal(Vec::new());
        };
        let mut supply: IdVec<ItemId, _> = ItemId::all(self.matrix.items.len())
            .map(|item| coverage.times(item))
            .collect();
        let entries = free.iter().flat_map(|&option| self.matrix.option(option));
        entries.for_each(|entry| supply[entry.item] += 1);
        let mut items = self.matrix.items.iter().zip(supply.iter());
        if let Some(starved) = items.position(|(item, &supply)| supply < item.least) {
            return minimal(Vec::from([starved]));
        }

        let (matrix, origins) = coverage.remainder(self.matrix, &free)?;
        let mut thinner = Thinner {
            needed: matrix.items.iter().map(|item| item.least > 0).collect(),
            matrix: &matrix,
            relaxed: Matrix::default(),
            resources,
            inquiry: Inquiry::new(self.driver.limits()),
        };
        let (Some(false), proof) = thinner.has_solution(u64::MAX)? else {
            return Ok(None);
        };
        let stopped = thinner.thin(FIRST_EFFORT + 2 * proof).err();
        let core = thinner.core().into_iter();
        let mut items: Vec<_> = core.map(|item| origins[item].index()).collect();
        items.sort_unstable();
        Ok(Some(Core { items, stopped }))
    }
}

struct Thinner<'a> {
    matrix: &'a Matrix,
    /// Whether each item is still to be covered.
    needed: IdVec<ItemId, bool>,
    relaxed: Matrix,
    resources: Resources,
    inquiry: Inquiry<'a>,
}

impl Thinner<'_> {
    fn core(&self) -> Vec<ItemId> {
        let needed = self.needed.enumerate().filter(|(_, needed)| **needed);
        needed.map(|(item, _)| item).collect()
    }

    fn thin(&mut self, mut effort: u64) -> Result<(), Stop> {
        let all = self.core();
        let (mut groups, mut later, mut decided) = (Vec::from([&all[..]]), Vec::new(), 0);
        while let Some(group) = groups.pop() {
            self.inquiry
                .limits
                .report(decided as f64 / all.len() as f64);
            group.iter().for_each(|&item| self.needed[item] = false);
            let answer = self.has_solution(effort).map(|(answer, _)| answer);
            let is_to_blame = answer != Ok(Some(false));
            group
                .iter()
                .for_each(|&item| self.needed[item] = is_to_blame);
            match (answer?, group.len()) {
                (Some(false), _) | (Some(true), 1) => decided += group.len(),
                (None, 1) => later.push(group),
                _ => groups.extend(group.chunks(group.len().div_ceil(2))),
            }
            if groups.is_empty() {
                groups.append(&mut later);
                effort = effort.saturating_mul(4);
            }
        }
        Ok(())
    }

    /// [`has_solution`], where only the needed items must be covered, and none too often.
    fn has_solution(&mut self, effort: u64) -> Result<(Option<bool>, u64), Stop> {
        let relaxed = &mut self.relaxed;
        relaxed.clear();
        let items = self.matrix.items.iter().zip(self.needed.iter());
        relaxed
            .items
            .extend(items.map(|(&item, &needed)| match item.most {
                _ if needed => item,
                1 => Item::SECONDARY,
                most => Item::primary(0, most),
            }));
        for (_, entries) in self.matrix.options() {
            if entries.iter().any(|entry| self.needed[entry.item]) {
                relaxed.entries.extend(entries);
                relaxed.end_option();
            }
        }
        has_solution(relaxed, self.resources, &mut self.inquiry, effort)
    }
}
