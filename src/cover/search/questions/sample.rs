//! Solutions drawn at random, each as likely as any other.
//!
//! Two ways race. One lists every solution, and keeps a random few. The other counts, draws random
//! ranks, and goes through the tree again, past every subtree that the memo knows to hold none of
//! them. The second gets most of the work if the memo pays, and the first if it does not.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::inquiry::{Answer, Inquiry};
use crate::Stop;
use crate::cover::count::Factors;
use crate::cover::model::{Matrix, OptionId, Subproblem, small_in_tests};
use crate::cover::search::Search;
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::strategy::{
    BranchOrder, Goal, Resources, SolutionList, Status, Strategy,
};
use crate::random::Random;

/// The way that is expected to win gets this many times the effort of the other.
const LEAD: u64 = 16;
/// The effort of either way between two comparisons.
const TRIAL: u64 = small_in_tests(1 << 17, 1);
/// The most options in all the samples, where a sample itself counts as eight.
const MOST_OPTIONS: usize = 1 << 25;

type Samples = Vec<Vec<OptionId>>;

impl<O> Search<'_, O> {
    /// Draws `count` solutions of the whole problem, every shard of it, independently and uniformly.
    /// The options of each are ascending. There are none if the problem has no solution.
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
        let (whole, resources) = self.driver.question(self.matrix);
        let mut sampler = Sampler {
            count,
            room: MOST_OPTIONS
                .checked_sub(count.saturating_mul(8))
                .ok_or(Stop::Memory)?,
            random: Random::new(seed),
            resources: Resources {
                threads: 1,
                seed: None,
                ..resources
            },
            inquiry: Inquiry::new(self.driver.limits()),
            searches: Default::default(),
        };
        let Some(mut factors) = Factors::of(self.matrix) else {
            return sampler.sample(self.matrix, &whole);
        };
        // A factor that plainly has no solution must not wait behind one that is hard to count.
        let [lister, _] = &mut sampler.searches;
        lister.start_on(self.matrix, &whole, sampler.resources, Goal::List)?;
        if let Answer::NoMore = sampler.inquiry.next(lister, self.matrix, TRIAL)? {
            return Ok(Vec::new());
        }
        let (mut factor, mut samples) = (Matrix::default(), alloc::vec![Vec::new(); count]);
        while let Some(options) = factors.take(self.matrix, &mut factor) {
            let parts = sampler.sample(&factor, &whole.restrict(&options))?;
            if parts.is_empty() {
                return Ok(parts);
            }
            for (sample, part) in samples.iter_mut().zip(parts) {
                sample.extend(part.iter().map(|nth| options[nth.index()]));
            }
        }
        samples.iter_mut().for_each(|sample| sample.sort_unstable());
        Ok(samples)
    }
}

struct Sampler<'a> {
    count: usize,
    /// How many more options the samples may hold.
    room: usize,
    random: Random,
    resources: Resources,
    inquiry: Inquiry<'a>,
    /// The one that lists, and the one that counts.
    searches: [Portfolio; 2],
}

impl Sampler<'_> {
    fn sample(&mut self, matrix: &Matrix, whole: &Subproblem) -> Result<Samples, Stop> {
        let [lister, counter] = &mut self.searches;
        let memo_bytes = self.resources.memo_bytes / LEAD as usize;
        lister.start_on(
            matrix,
            whole,
            Resources {
                memo_bytes,
                ..self.resources
            },
            Goal::List,
        )?;
        counter.start_on(matrix, whole, self.resources, Goal::COUNT_ALL)?;
        // Each solution so far is as likely as any other to be here.
        let (mut reservoir, mut total, mut words) = (Samples::new(), 0, 0);
        loop {
            let pays = counter.remembering_tree().is_some();
            let due = if pays {
                (lister.effort() + TRIAL) * LEAD
            } else {
                lister.effort() / LEAD
            };
            self.inquiry
                .limits
                .report(counter.progress().max(lister.progress()));
            match counter.status(Goal::COUNT_ALL) {
                Status::Exhausted if pays => return self.unrank(matrix, whole),
                Status::Searching if counter.effort() <= due => {
                    let pause = counter.effort() + TRIAL;
                    self.inquiry
                        .pursue(counter, (matrix, Goal::COUNT_ALL), pause)?;
                    continue;
                }
                _ => {}
            }
            let pause = lister.effort() + TRIAL;
            loop {
                let solution = match self.inquiry.next(lister, matrix, pause)? {
                    Answer::Solution(solution) => solution,
                    Answer::NoMore => return self.draw(reservoir, total),
                    Answer::Unknown => break,
                };
                total += 1;
                if total <= self.count {
                    words += solution.len();
                    self.room.checked_sub(words).ok_or(Stop::Memory)?;
                    reservoir.push(solution);
                } else if let Some(place) = reservoir.get_mut(self.random.below(total)) {
                    *place = solution;
                }
            }
        }
    }

    /// Draws with replacement from `total` solutions, given a `reservoir` drawn without.
    fn draw(&mut self, mut reservoir: Samples, total: usize) -> Result<Samples, Stop> {
        self.random.shuffle(&mut reservoir);
        let (mut samples, mut drawn) = (Samples::new(), 0);
        while samples.len() < self.count && total > 0 {
            // Either one of those that have been drawn comes up again, or a new one does.
            let nth = self.random.below(total).min(drawn);
            drawn = drawn.max(nth + 1);
            keep(&mut samples, &reservoir[nth], &mut self.room)?;
        }
        Ok(samples)
    }

    /// Draws by rank, from the tree that has counted.
    fn unrank(&mut self, matrix: &Matrix, whole: &Subproblem) -> Result<Samples, Stop> {
        let [_, counter] = &mut self.searches;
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
        let (mut found, mut solution, mut next) =
            (SolutionList::default(), Vec::new(), BigUint::ZERO);
        for rank in ranks {
            if rank >= next {
                tree.workers[0].memo.pass_over(&rank - next);
                while !found.pop(&mut solution) {
                    let before = tree.report().statistics.nodes;
                    tree.advance(
                        self.inquiry.turn(matrix, Goal::List)?,
                        store.own(),
                        &mut found,
                    );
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

fn keep(samples: &mut Samples, solution: &[OptionId], room: &mut usize) -> Result<(), Stop> {
    *room = room.checked_sub(solution.len()).ok_or(Stop::Memory)?;
    samples.push(solution.to_vec());
    Ok(())
}
