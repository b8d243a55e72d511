//! Improves a solution by taking out some options that are near one another, and finding the
//! cheapest way to fill the hole: large neighbourhood search (Shaw, 1998).
//!
//! It proves nothing. It is what makes the best so far a good one, in a problem too large to finish.

use alloc::vec::Vec;

use super::optimiser::Optimiser;
use crate::cover::model::{Columns, Coverage, Id, IdSet, IdVec, ItemId, OptionId, Subproblem};
use crate::cover::search::questions::inquiry::Inquiry;
use crate::cover::search::strategy::{Context, Resources, Work};
use crate::random::Random;
use crate::{Limits, Stop, threads};

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbourhoods {
    columns: Columns,
    /// How many options to take out. It grows while holes are easy, and shrinks while they are not.
    size: f64,
    /// How many holes have been tried.
    holes: u64,
    pub work: Work,
    /// The effort at the last success.
    improved_at: u64,
}

/// What came of one hole.
struct Filling {
    /// The whole solution, if the hole has a cheaper filling.
    better: Option<Vec<OptionId>>,
    /// Whether the hole was searched to the end.
    is_proved: bool,
    work: Work,
}

impl Neighbourhoods {
    /// Whether its last success came in the last third of its effort.
    pub fn is_improving(&self) -> bool {
        2 * self.work.effort < 3 * self.improved_at
    }

    /// Tries a hole in `solution` on each of the `threads`, and adds what is cheaper to `found`.
    pub fn advance(
        &mut self,
        context: Context,
        threads: usize,
        solution: &[OptionId],
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<(), Stop> {
        let tuning = context.resources.tuning;
        if self.holes == 0 {
            self.columns.load(context.matrix)?;
            self.size = tuning.neighbourhood_size;
        }
        let seeds = (self.holes..self.holes + threads as u64).collect();
        let try_hole = |seed| {
            let hole = self.choose_hole(context, solution, &mut Random::new(seed));
            fill(context, solution, &hole)
        };
        for filling in threads::map(threads, seeds, try_hole) {
            let filling = filling?;
            let size = self.size * tuning.neighbourhood_resizing[usize::from(filling.is_proved)];
            self.size = size.min(solution.len() as f64).max(2.0);
            (self.holes, self.work) = (self.holes + 1, self.work + filling.work);
            if let Some(better) = filling.better {
                self.improved_at = self.work.effort;
                found.push(better);
            }
        }
        Ok(())
    }

    /// Grows a hole from one option: any option that borders it adds those that stand in its way.
    fn choose_hole(
        &self,
        context: Context,
        solution: &[OptionId],
        random: &mut Random,
    ) -> IdSet<OptionId> {
        let matrix = context.matrix;
        let mut movable = solution.to_vec();
        movable.retain(|option| context.root.free.binary_search(option).is_ok());
        let mut owners: IdVec<ItemId, Vec<_>> = matrix.items.iter().map(|_| Vec::new()).collect();
        for &option in &movable {
            let entries = matrix.option(option).iter();
            entries.for_each(|entry| owners[entry.item].push(option));
        }
        let mut members = Vec::from_iter(random.choose(&movable));
        let mut hole = IdSet::from_iter(members.iter().copied());
        for _ in 0..16 * self.size as usize {
            let border = random.choose(&members).and_then(|member| {
                let entry = random.choose(matrix.option(member))?;
                random.choose(&self.columns[entry.item])
            });
            for entry in border.iter().flat_map(|&border| matrix.option(border)) {
                let owner = random.choose(&owners[entry.item]);
                let has_room = members.len() < self.size as usize;
                members.extend(owner.filter(|&owner| has_room && hole.insert(owner)));
            }
        }
        hole
    }
}

/// Solves the problem that `solution` leaves when `hole` is taken out of it.
fn fill(context: Context, solution: &[OptionId], hole: &IdSet<OptionId>) -> Result<Filling, Stop> {
    let (mut kept, mut coverage) = (solution.to_vec(), Coverage::default());
    kept.retain(|&option| !hole.contains(option));
    coverage.start(context.matrix, &kept);
    let mut options = context.root.free.clone();
    options.retain(|option| {
        coverage.fits(context.matrix, *option) && kept.binary_search(option).is_err()
    });
    let (matrix, _) = coverage.remainder(context.matrix, &options)?;
    let costs = options
        .iter()
        .map(|&option| context.lp.costs[option])
        .collect();
    let resources = Resources {
        engine: context.resources.engine,
        tuning: context.resources.tuning,
        ..Resources::default()
    };
    let mut optimiser = Optimiser::new(&matrix, Subproblem::whole(), costs, 1, resources)?;
    optimiser.is_nested = true;
    let own = OptionId::all(options.len()).filter(|nth| hole.contains(options[nth.index()]));
    optimiser.best.offer(own.collect(), &optimiser.lp.costs);
    let before = optimiser.best.least();
    let is_enough =
        |optimiser: &Optimiser| optimiser.work().effort >= resources.tuning.neighbourhood_effort;
    optimiser.pursue(&matrix, &mut Inquiry::new(&Limits::new()), is_enough)?;
    let mut work = optimiser.work();
    // Making the hole goes through the whole problem, and that may well be most of the work.
    let whole = context.matrix.entries.len() + 2 * (context.matrix.items.len() + solution.len());
    work.effort += (10_000 + 8 * whole + 32 * matrix.entries.len()) as u64;
    let better = optimiser
        .best
        .solutions
        .first()
        .filter(|best| Some(best.0) < before);
    Ok(Filling {
        better: better.map(|(_, filling)| {
            kept.extend(filling.iter().map(|nth| options[nth.index()]));
            kept
        }),
        is_proved: optimiser.unseen().is_none(),
        work,
    })
}
