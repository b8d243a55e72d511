//! Solutions drawn at random, each as likely as any other.
//!
//! Each independent part is sampled by itself. If dynamic programming can make its circuit, samples
//! are drawn from that.
//!
//! Meanwhile two other ways race. One lists every solution, and keeps a random few. The other counts, draws random
//! ranks, and goes through the tree again, past every subtree that the memo knows to hold none of
//! them. The second gets most of the work if the memo pays, and the first if it does not.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use num_bigint::BigUint;

use super::{MOST_WORDS, SOLUTION_WORDS};
use crate::Stop;
use crate::cover::dynamic::{Circuit, Finding, Wanted};
use crate::cover::model::{Footprint, Matrix, OptionId};
use crate::cover::presolve::Purpose;
use crate::cover::search::Search;
use crate::cover::search::meter::Meter;
use crate::cover::search::methods::Odometer;
use crate::cover::search::parts::{Part, Parts};
use crate::cover::search::race::Race;
use crate::cover::search::strategy::{BranchOrder, Goal, Resources, SolutionList, Status};
use crate::cover::search::tables::{Outlook, Tables};
use crate::random::Random;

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
        let (mut resources, mut meter) = (self.driver.resources(), self.new_meter());
        (resources.threads, resources.seed) = (1, None);
        let problem = (self.matrix, &[self.driver.subproblem(self.matrix)][..]);
        let stage = (&meter.begin_stage()?, &mut meter);
        let parts = Parts::new(problem, Purpose::Samples, resources, stage)?;
        if count == 0 || Odometer::first_solutions(&parts, resources, &mut meter)?.is_none() {
            return Ok(Vec::new());
        }
        let mut room = MOST_WORDS - count * SOLUTION_WORDS;
        let mut sampler = Sampler {
            samples: vec![Vec::new(); count],
            room,
            random: Random::new(seed),
            resources,
            meter,
        };
        for part in &parts.parts {
            sampler.sample(part)?;
        }
        for sample in &mut sampler.samples {
            *sample = parts.restore(sample);
            room = room.checked_sub(sample.len()).ok_or(Stop::Memory)?;
        }
        Ok(sampler.samples)
    }
}

/// No solution has fewer options than this.
fn fewest_options(matrix: &Matrix) -> usize {
    let needs: u64 = matrix.items.iter().map(|item| u64::from(item.least)).sum();
    let longest = matrix.options().map(|(_, entries)| entries.len()).max();
    let fewest = needs.div_ceil(longest.unwrap_or(1) as u64);
    fewest.min(matrix.option_count() as u64) as usize
}

struct Sampler {
    /// The options of the presolved problem that each sample has, from the parts so far.
    samples: Vec<Vec<OptionId>>,
    /// How many more options they may hold.
    room: usize,
    random: Random,
    resources: Resources,
    meter: Meter,
}

/// Some of the solutions that have been listed, each as likely as any other to be among them.
#[derive(Default)]
struct Reservoir {
    kept: Vec<Vec<OptionId>>,
    /// The options in those that were kept first.
    options: usize,
    listed: usize,
}

impl Sampler {
    /// Adds a solution of `part`, which has some, to every sample. It lists, counts and makes a circuit
    /// by turns, until one of the three is done.
    fn sample(&mut self, part: &Part) -> Result<(), Stop> {
        let resources = self.resources;
        let (matrix, lead) = (&part.matrix, resources.tuning.sampling_lead);
        let head_start = resources.tuning.sampling_turn;
        let mut lister = Race::new(&part.roots, resources.shared_by(lead as usize));
        let (mut counter, mut reservoir) =
            (Race::new(&part.roots, resources), Reservoir::default());
        let mut tables = Tables::new(Wanted::Circuit, part.is_narrow, resources);
        loop {
            let (counted, listed, meter) = (counter.effort(), lister.effort(), &mut self.meter);
            let progress = counter.progress().max(lister.progress());
            meter.limits().report(progress);
            let outlook = Outlook::exhaustive(counted + listed, progress);
            while tables.is_due(&part.matrix, outlook) {
                if let Some(Finding::Circuit(Some(circuit))) =
                    tables.advance(part.problem(), meter)?
                {
                    return self.draw_from_circuit(part, &circuit);
                }
            }
            let memo_pays = counter.remembering_tree().is_some();
            let is_count_due = match memo_pays {
                true => counted <= lead * (listed + head_start),
                false => lead * counted <= listed,
            };
            match counter.status(Goal::COUNT_ALL) {
                Status::Exhausted if memo_pays => return self.draw_by_rank(part, counter),
                Status::Searching if is_count_due => {
                    _ = counter.advance(matrix, Goal::COUNT_ALL, meter)?
                }
                _ => {
                    while lister.effort() < listed + head_start {
                        if lister.advance(matrix, Goal::List, &mut self.meter)? == Status::Exhausted
                        {
                            return self.draw_from_reservoir(part, reservoir);
                        } else if let Some(solution) = lister.take_solution() {
                            self.offer(&mut reservoir, solution)?;
                        }
                    }
                }
            }
        }
    }

    /// Adds a `solution` of `part` to the `nth` sample, if there is room for its options.
    fn add(&mut self, nth: usize, part: &Part, solution: &[OptionId]) -> Result<(), Stop> {
        self.room = self.room.checked_sub(solution.len()).ok_or(Stop::Memory)?;
        self.samples[nth].extend(part.lift(solution));
        Ok(())
    }

    /// Gives `solution` its chance of a place in `reservoir`, which holds as many as there are samples.
    fn offer(&mut self, reservoir: &mut Reservoir, solution: &[OptionId]) -> Result<(), Stop> {
        reservoir.listed += 1;
        if reservoir.listed <= self.samples.len() {
            reservoir.options += solution.len();
            reservoir.kept.push(solution.to_vec());
        } else if let Some(place) = reservoir.kept.get_mut(self.random.below(reservoir.listed)) {
            *place = solution.to_vec();
        }
        let fits = reservoir.options <= self.room;
        fits.then_some(()).ok_or(Stop::Memory)
    }

    /// Draws with replacement from all the solutions, given a `reservoir` that was drawn without.
    fn draw_from_reservoir(&mut self, part: &Part, mut reservoir: Reservoir) -> Result<(), Stop> {
        self.random.shuffle(&mut reservoir.kept);
        let mut drawn = 0;
        (0..self.samples.len()).try_for_each(|sample| {
            // Either one of those that have been drawn comes up again, or a new one does.
            let nth = self.random.below(reservoir.listed).min(drawn);
            drawn = drawn.max(nth + 1);
            self.add(sample, part, &reservoir.kept[nth])
        })
    }

    fn draw_from_circuit(&mut self, part: &Part, circuit: &Circuit) -> Result<(), Stop> {
        // The counts get the cap on the memo, or as much as the samples may take if that is more.
        let bytes = (self.resources.memo_bytes).max(MOST_WORDS * size_of::<OptionId>());
        let mut draw = circuit.sampler(&part.matrix, bytes)?;
        (0..self.samples.len()).try_for_each(|sample| {
            self.meter.step(part.matrix.entries.len() as u64)?;
            let solution = draw(&mut self.random);
            self.add(sample, part, &solution)
        })
    }

    /// Draws a rank for each sample, and goes to those solutions in the tree that has counted them.
    fn draw_by_rank(&mut self, part: &Part, mut counter: Race) -> Result<(), Stop> {
        let total = counter.found().0;
        let draw = |sample| (self.random.below_big(&total), sample);
        // A heap is much quicker to compile than one more kind of sort.
        let ranks = BinaryHeap::from_iter((0..self.samples.len()).map(draw)).into_sorted_vec();
        let (tree, store) = counter.remembering_tree().expect("its memo pays");
        tree.start(&part.roots, BranchOrder::Given);
        // The rank of the solution that the tree comes to next.
        let (mut next, mut found) = (BigUint::ZERO, SolutionList::default());
        for same in ranks.chunk_by(|a, b| a.0 == b.0) {
            tree.workers[0].dfs.memo.pass_over(&same[0].0 - next);
            next = &same[0].0 + 1_u32;
            while found.len() == 0 {
                let (before, turn) = (tree.report(), self.meter.turn(&part.matrix, Goal::List)?);
                let after = tree.advance(turn, store.own(), &mut found);
                self.meter.spend(after.work - before.work);
            }
            let solution = found.pop().unwrap_or_default();
            for &(_, sample) in same {
                self.add(sample, part, solution)?;
            }
        }
        Ok(())
    }
}
