//! Solutions drawn at random, each as likely as any other.
//!
//! Each independent part is sampled by itself. If dynamic programming can make its circuit, samples
//! are drawn from that.
//!
//! Meanwhile two other ways race. One lists every solution, and keeps a random few. The other counts, draws random
//! ranks, and goes through the tree again, past every subtree that the memo knows to hold none of
//! them. The second gets most of the work if the memo pays, and the first if it does not.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::inquiry::{Answer, Compiled, Inquiry};
use super::{MOST_WORDS, SOLUTION_WORDS};
use crate::Stop;
use crate::cover::dynamic::{Circuit, Dynamic, Wanted};
use crate::cover::model::{Footprint, Matrix, OptionId, Subproblem};
use crate::cover::presolve::Purpose;
use crate::cover::search::Search;
use crate::cover::search::method::Outlook;
use crate::cover::search::parts::{Part, Parts};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::scheduler::{Claim, furthest_behind};
use crate::cover::search::strategy::{
    BranchOrder, Goal, Resources, SolutionList, Status, Strategy,
};
use crate::random::Random;

type Samples = Vec<Vec<OptionId>>;

impl<O> Search<'_, O> {
    /// Draws `count` solutions, independently and uniformly. Each is the ids of its options, ascending,
    /// which index the problem. There are none if the problem has no solution. A shard is ignored.
    ///
    /// It costs one [`count`](Self::count), or a few. It works on one thread, so that `seed`
    /// gives the same solutions on every machine. Where there are too many solutions to count, use
    /// [`seed`](Self::seed).
    ///
    /// ```
    /// use quadrille::cover::dlx;
    ///
    /// let problem = dlx::parse("a b\na\nb\na b\n")?.problem;
    /// let samples = problem.search().sample(1000, 7)?;
    /// let short = samples.iter().filter(|options| options.len() == 1).count();
    /// assert!((450..550).contains(&short));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached first. [`Stop::Memory`] if the samples would take over 128 MiB.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Vec<Vec<OptionId>>, Stop> {
        let words = count.saturating_mul(SOLUTION_WORDS + fewest_options(self.matrix));
        if words > MOST_WORDS {
            return Err(Stop::Memory);
        }
        // The samples, and those that are kept while they are drawn.
        Footprint::COPY.check_with(self.matrix, 3 * words * size_of::<OptionId>())?;
        let mut sampler = Sampler {
            count,
            room: MOST_WORDS - count * SOLUTION_WORDS,
            random: Random::new(seed),
            resources: Resources {
                threads: 1,
                seed: None,
                ..self.driver.resources()
            },
            inquiry: Inquiry::new(self.driver.limits()),
            lister: Portfolio::default(),
            counter: Portfolio::default(),
        };
        let whole = self.driver.subproblem(self.matrix);
        let parts = Parts::new(
            self.matrix,
            &whole,
            Purpose::Samples,
            sampler.resources,
            self.driver.limits(),
        )?;
        sampler.sample_parts(&parts)
    }
}

/// No solution has fewer options than this.
fn fewest_options(matrix: &Matrix) -> usize {
    let needs: u64 = matrix.items.iter().map(|item| u64::from(item.least)).sum();
    let longest = matrix.options().map(|(_, entries)| entries.len()).max();
    let fewest = needs.div_ceil(longest.unwrap_or(1) as u64);
    fewest.min(matrix.option_count() as u64) as usize
}

struct Sampler<'a> {
    count: usize,
    /// How many more options the samples may hold.
    room: usize,
    random: Random,
    resources: Resources,
    inquiry: Inquiry<'a>,
    lister: Portfolio,
    counter: Portfolio,
}

/// Some of the solutions that have been listed, each as likely as any other to be among them.
#[derive(Default)]
struct Reservoir {
    kept: Samples,
    /// The options in those that were kept first.
    options: usize,
    listed: usize,
}

impl Sampler<'_> {
    /// Samples each of the `parts` by itself, and joins the samples.
    fn sample_parts(&mut self, parts: &Parts) -> Result<Samples, Stop> {
        if self.count == 0
            || self
                .inquiry
                .first_solutions(&parts.parts, self.resources)?
                .is_none()
        {
            return Ok(Vec::new());
        }
        let (mut samples, mut room) = (alloc::vec![Vec::new(); self.count], self.room);
        for part in &parts.parts {
            for (sample, own) in samples.iter_mut().zip(self.sample(part)?) {
                sample.extend(own.iter().map(|nth| part.options[nth.index()]));
            }
        }
        for sample in &mut samples {
            *sample = parts.presolved.restore(sample, &[]);
            room = room.checked_sub(sample.len()).ok_or(Stop::Memory)?;
            sample.sort_unstable();
        }
        Ok(samples)
    }

    /// Lists, counts and makes a circuit by turns, until one of the three is done.
    fn sample(&mut self, part: &Part) -> Result<Samples, Stop> {
        let (matrix, whole) = (&part.matrix, &part.roots[0]);
        let mut dynamic = Dynamic::new(Wanted::Circuit, self.resources.tuning);
        let tuning = self.resources.tuning;
        let modest = Resources {
            memo_bytes: self.resources.memo_bytes / tuning.sampling_lead as usize,
            ..self.resources
        };
        self.lister.start_on(matrix, whole, modest, Goal::List)?;
        self.counter
            .start_on(matrix, whole, self.resources, Goal::COUNT_ALL)?;
        let mut reservoir = Reservoir::default();
        loop {
            let Self {
                lister,
                counter,
                inquiry,
                ..
            } = self;
            let outlook = Outlook::exhaustive(
                counter.effort() + lister.effort(),
                counter.progress().max(lister.progress()),
            );
            match inquiry.compile(&mut dynamic, part, outlook, self.resources)? {
                Compiled::Circuit(circuit) => return self.draw_from(&circuit, matrix),
                Compiled::NotYet => continue,
                Compiled::NotDue | Compiled::NoSolution => {}
            }
            let memo_pays = counter.remembering_tree().is_some();
            let lead = f64::from(tuning.sampling_lead);
            let (counting, listing) = match memo_pays {
                true => (
                    Claim::new(counter.effort(), lead),
                    Claim::new(lister.effort() + tuning.sampling_turn, 1.0),
                ),
                false => (
                    Claim::new(counter.effort(), 1.0),
                    Claim::new(lister.effort(), lead),
                ),
            };
            let next = furthest_behind([(Goal::COUNT_ALL, counting), (Goal::List, listing)]);
            inquiry
                .limits
                .report(counter.progress().max(lister.progress()));
            match counter.status(Goal::COUNT_ALL) {
                Status::Exhausted if memo_pays => return self.unrank(matrix, whole),
                Status::Searching if next == Some(Goal::COUNT_ALL) => {
                    let pause = counter.effort() + tuning.sampling_turn;
                    inquiry.pursue(counter, matrix, Goal::COUNT_ALL, pause)?;
                }
                _ if self.list(matrix, &mut reservoir)? == Status::Exhausted => {
                    return self.draw(reservoir);
                }
                _ => {}
            }
        }
    }

    /// Lists solutions into `reservoir` for one trial.
    fn list(&mut self, matrix: &Matrix, reservoir: &mut Reservoir) -> Result<Status, Stop> {
        let pause = self.lister.effort() + self.resources.tuning.sampling_turn;
        loop {
            let solution = match self.inquiry.next(&mut self.lister, matrix, pause)? {
                Answer::Solution(solution) => solution,
                Answer::NoMore => return Ok(Status::Exhausted),
                Answer::Unknown => return Ok(Status::Searching),
            };
            reservoir.listed += 1;
            if reservoir.listed <= self.count {
                reservoir.options += solution.len();
                if reservoir.options > self.room {
                    return Err(Stop::Memory);
                }
                reservoir.kept.push(solution);
            } else if let Some(place) = reservoir.kept.get_mut(self.random.below(reservoir.listed))
            {
                *place = solution;
            }
        }
    }

    /// Draws with replacement from all the solutions, given a `reservoir` that was drawn without.
    fn draw(&mut self, reservoir: Reservoir) -> Result<Samples, Stop> {
        let (mut kept, total) = (reservoir.kept, reservoir.listed);
        self.random.shuffle(&mut kept);
        let (mut samples, mut drawn) = (Samples::new(), 0);
        while samples.len() < self.count && total > 0 {
            // Either one of those that have been drawn comes up again, or a new one does.
            let nth = self.random.below(total).min(drawn);
            drawn = drawn.max(nth + 1);
            keep(&mut samples, &kept[nth], &mut self.room)?;
        }
        Ok(samples)
    }

    fn draw_from(&mut self, circuit: &Circuit, matrix: &Matrix) -> Result<Samples, Stop> {
        // The counts get the cap on the memo, or as much as the samples may take if that is more.
        let bytes = self
            .resources
            .memo_bytes
            .max(MOST_WORDS * size_of::<OptionId>());
        let (mut draw, mut samples) = (circuit.sampler(matrix, bytes)?, Samples::new());
        while samples.len() < self.count {
            self.inquiry.turn(matrix, Goal::List)?;
            self.inquiry.spend(1);
            keep(&mut samples, &draw(&mut self.random), &mut self.room)?;
        }
        Ok(samples)
    }

    /// Draws by rank, from the tree that has counted.
    fn unrank(&mut self, matrix: &Matrix, whole: &Subproblem) -> Result<Samples, Stop> {
        let counter = &mut self.counter;
        let (total, mut samples) = (counter.found().0, Samples::new());
        let Some((tree, store)) = counter.remembering_tree().filter(|_| total > BigUint::ZERO)
        else {
            return Ok(samples);
        };
        let mut ranks: Vec<_> = (0..self.count)
            .map(|_| self.random.below_big(&total))
            .collect();
        ranks.sort_unstable();
        tree.start(core::slice::from_ref(whole), BranchOrder::Given);
        let (mut found, mut solution) = (SolutionList::default(), Vec::new());
        // The rank of the solution that the tree comes to next. A rank that is drawn again is below it.
        let mut next = BigUint::ZERO;
        for rank in ranks {
            if rank >= next {
                tree.workers[0].memo.pass_over(&rank - next);
                while !found.pop(&mut solution) {
                    let before = tree.report().statistics.nodes;
                    let turn = self.inquiry.turn(matrix, Goal::List)?;
                    tree.advance(turn, store.own(), &mut found);
                    self.inquiry.spend(tree.report().statistics.nodes - before);
                }
                solution.sort_unstable();
                next = rank + 1_u32;
            }
            keep(&mut samples, &solution, &mut self.room)?;
        }
        self.random.shuffle(&mut samples);
        Ok(samples)
    }
}

/// Adds a copy of `solution` to `samples`, if there is `room` for its options.
fn keep(samples: &mut Samples, solution: &[OptionId], room: &mut usize) -> Result<(), Stop> {
    *room = room.checked_sub(solution.len()).ok_or(Stop::Memory)?;
    samples.push(solution.to_vec());
    Ok(())
}
