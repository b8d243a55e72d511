//! Improves a solution by taking out some options that are near one another, and finding the
//! cheapest way to fill the hole: large neighbourhood search (Shaw, 1998).
//!
//! Some holes are those that the relaxation suggests. They keep what it takes whole and the best solution
//! has too, and are filled from the other options of the two (RINS: Danna, Rothberg and Le Pape, 2005).
//! Every other time, and before there is a solution, the relaxation alone decides (RENS: Berthold, 2014).
//!
//! It proves nothing. It is what makes the best so far a good one, in a problem too large to finish.

use alloc::vec::Vec;

use super::best::Best;
use super::optimiser::Optimiser;
use crate::cover::engine::POINT;
use crate::cover::model::{Columns, Coverage, Id, IdSet, IdVec, ItemId, OptionId, Subproblem};
use crate::cover::search::meter::Meter;
use crate::cover::search::parts::Part;
use crate::cover::search::strategy::{Context, Work};
use crate::random::Random;
use crate::{Stop, threads};

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbourhoods {
    columns: Columns,
    /// How many options to take out. It grows while holes are easy, and shrinks while they are not.
    size: f64,
    /// How many holes have been tried.
    holes: u64,
    /// Its effort, and what that was at the last success.
    effort: u64,
    improved_at: u64,
    /// The effort of the suggested holes, divided at each of their successes.
    suggested_effort: u64,
    /// How many of those have been tried since the root was last tightened, and the restarts until then.
    suggestions: u64,
    restarts: u32,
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
        2 * self.effort < 3 * self.improved_at
    }

    /// Notes that the root has been solved after so many `restarts`. A tighter one is worth a new try.
    pub fn note_root(&mut self, restarts: u32) {
        if core::mem::replace(&mut self.restarts, restarts) != restarts {
            (self.suggested_effort, self.suggestions) = (0, 0);
            self.improved_at = self.improved_at.max(2 * self.effort / 3 + 1);
        }
    }

    /// Tries the hole that the `fractions` of a relaxation suggest, or else a hole in `solution` on each
    /// of the `threads`. It adds what is cheaper to `found`, and gives its work.
    pub fn advance(
        &mut self,
        context: Context,
        threads: usize,
        solution: Option<&[OptionId]>,
        fractions: &[(OptionId, f64)],
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<Work, Stop> {
        let tuning = context.resources.tuning;
        let is_due = !fractions.is_empty()
            && self.suggested_effort as f64 <= tuning.suggested_share * self.effort as f64;
        let Some(solution) = solution.filter(|_| !is_due) else {
            let guide = solution.filter(|_| self.suggestions % 2 == 1);
            let filling = fill_as_suggested(context, guide, fractions)?;
            self.suggestions += 1;
            self.suggested_effort += filling.work.effort;
            self.suggested_effort /= 1 + u64::from(filling.better.is_some());
            return Ok(self.note(filling, found));
        };
        if self.holes == 0 {
            self.columns.load(context.matrix)?;
            self.size = tuning.neighbourhood_size;
        }
        let seeds = (self.holes..self.holes + threads as u64).collect();
        let try_hole = |seed| {
            let hole = self.choose_hole(context, solution, &mut Random::new(seed));
            let mut kept = solution.to_vec();
            kept.retain(|&option| !hole.contains(option));
            let (options, effort) = (context.root.free.clone(), tuning.neighbourhood_effort);
            fill(context, Some(solution), kept, options, effort)
        };
        let mut work = Work::default();
        for filling in threads::map(threads, seeds, try_hole) {
            let filling = filling?;
            let size = self.size * tuning.neighbourhood_resizing[usize::from(filling.is_proved)];
            self.size = size.min(solution.len() as f64).max(2.0);
            self.holes += 1;
            work = work + self.note(filling, found);
        }
        Ok(work)
    }

    fn note(&mut self, filling: Filling, found: &mut Vec<Vec<OptionId>>) -> Work {
        self.effort += filling.work.effort;
        if let Some(better) = filling.better {
            self.improved_at = self.effort;
            found.push(better);
        }
        filling.work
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
        let mut owners: IdVec<ItemId, Vec<_>> = IdVec::filled(matrix.items.len(), Vec::new());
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

fn fill_as_suggested(
    context: Context,
    solution: Option<&[OptionId]>,
    fractions: &[(OptionId, f64)],
) -> Result<Filling, Stop> {
    let (mut kept, mut allowed) = (context.root.taken.clone(), IdSet::default());
    allowed.extend(solution.into_iter().flatten().copied());
    for &(option, value) in fractions {
        let is_agreed = !allowed.insert(option) || solution.is_none();
        if is_agreed && value > 0.999 && context.root.free.binary_search(&option).is_ok() {
            kept.push(option);
        }
    }
    kept.sort_unstable();
    let mut options = context.root.free.clone();
    options.retain(|&option| solution.is_none() || allowed.contains(option));
    let tuning = context.resources.tuning;
    let least = tuning.neighbourhood_effort;
    let effort = (context.effort / tuning.suggested_ratio)
        .clamp(least, tuning.most_suggested_effort * least);
    fill(context, solution, kept, options, effort)
}

/// Looks for the cheapest way to complete `kept` with some of `options`, if that beats `solution`,
/// which is one such way. All three are ascending.
fn fill(
    context: Context,
    solution: Option<&[OptionId]>,
    kept: Vec<OptionId>,
    mut options: Vec<OptionId>,
    effort: u64,
) -> Result<Filling, Stop> {
    let (whole, costs, mut coverage) = (context.matrix, &context.lp.costs, Coverage::default());
    coverage.start(whole, &kept);
    options.retain(|it| coverage.fits(whole, *it) && kept.binary_search(it).is_err());
    let mut best = Best::new(options.iter().map(|&option| costs[option]).collect(), 1);
    if let Some(solution) = solution {
        let own = solution.iter().flat_map(|it| options.binary_search(it));
        best.offer(own.map(OptionId::new).collect());
    }
    // What is kept leaves so much to be spent on the hole.
    let spent: i128 = kept.iter().map(|&own| i128::from(costs[own])).sum();
    let dearest = (context.cutoff >> POINT) - spent;
    let dearest = best.least().map_or(dearest, |least| least - 1);
    best.ceiling = best.ceiling.min(dearest.div_euclid(best.unit));
    let hole = Part {
        matrix: coverage.remainder(whole, &options)?.0,
        options,
        roots: Vec::from([Subproblem::whole()]),
        is_narrow: false,
    };
    let (mut resources, mut meter) = (context.resources, Meter::default());
    (resources.threads, resources.seed) = (1, None);
    let mut optimiser = Optimiser::new(&hole, &best, resources)?.nested();
    while !best.is_proved() && meter.work.effort < effort {
        optimiser.advance(&hole, &mut best, &mut meter)?;
    }
    // Making the hole goes through the whole problem, and that may well be most of the work.
    let size = whole.entries.len() + 2 * (whole.items.len() + kept.len());
    let making = 10_000 + 8 * size + 32 * hole.matrix.entries.len();
    let better = best.solutions.first().filter(|own| own.0 <= best.ceiling);
    let better = better.map(|(_, filling)| kept.into_iter().chain(hole.lift(filling)).collect());
    Ok(Filling {
        // With no solution to start from, the options may not even reach every item.
        better: better.filter(|better: &Vec<_>| coverage.accepts(whole, better)),
        is_proved: best.is_proved(),
        work: meter.work + Work::of_effort(making as u64),
    })
}
