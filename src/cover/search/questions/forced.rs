//! The options that are in every solution, and those that are in none.
//!
//! An option is *undecided* if it is in every solution so far, or in none of them. Each *question* is a
//! search for a solution that would show otherwise, and if there is none, that decides
//! it. A plain listing runs beside the questions, and ends sooner where solutions are few and hard
//! to find. So does dynamic programming, whose circuit answers all the questions at once.

use alloc::vec::Vec;

use super::inquiry::{Answer, Compiled, Inquiry};
use crate::Stop;
use crate::cover::dynamic::{Dynamic, Wanted};
use crate::cover::engine::Engine;
use crate::cover::model::{
    Columns, Coverage, Footprint, Id, IdSet, Item, Matrix, OptionId, Subproblem,
};
use crate::cover::presolve::Purpose;
use crate::cover::search::Search;
use crate::cover::search::driver::Prober;
use crate::cover::search::method::Outlook;
use crate::cover::search::parts::{Part, Parts};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::scheduler::{Claim, furthest_behind};
use crate::cover::search::strategy::{Goal, Resources};

/// What all the solutions of a problem have in common. See [`Search::forced`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forced {
    /// The options that are in every solution, ascending.
    pub always: Vec<OptionId>,
    /// The options that are in no solution, ascending.
    pub never: Vec<OptionId>,
}

impl<O> Search<'_, O> {
    /// The options that are in every solution, and those that are in none. `None` if there is no solution.
    ///
    /// It does not need to go through all the solutions. A shard is ignored.
    ///
    /// ```
    /// use quadrille::cover::dlx;
    ///
    /// let problem = dlx::parse("a b c\na b\nb c\nc\nc\n")?.problem;
    /// let forced = problem.search().forced()?.ok_or("no solution")?;
    /// assert_eq!(forced.always.iter().map(|&id| problem[id]).collect::<Vec<_>>(), [1]);
    /// assert_eq!(forced.never.iter().map(|&id| problem[id]).collect::<Vec<_>>(), [2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn forced(&self) -> Result<Option<Forced>, Stop> {
        let (matrix, resources, limits) =
            (self.matrix, self.driver.resources(), self.driver.limits());
        let parts = Parts::new(
            matrix,
            &self.driver.subproblem(matrix),
            Purpose::Options,
            resources,
            limits,
        )?;
        let mut inquiry = Inquiry::new(limits);
        let Some(firsts) = inquiry.first_solutions(&parts.parts, resources)? else {
            return Ok(None);
        };
        let mut answers = Vec::new();
        for (part, first) in parts.parts.iter().zip(firsts) {
            answers.push(options_in_all_and_any(
                part,
                first,
                resources,
                &mut inquiry,
            )?);
        }
        let [mut always, any] = [0, 1].map(|which| {
            let options = parts.join(answers.iter().map(|answer| &answer[which][..]));
            parts.presolved.restore(&options, &[])
        });
        always.sort_unstable();
        let (any, all) = (IdSet::from_iter(any), OptionId::all(matrix.option_count()));
        let never = all.filter(|&option| !any.contains(option)).collect();
        Ok(Some(Forced { always, never }))
    }
}

/// The options that are in every solution of `part`, and those in any, given its `first` solution.
fn options_in_all_and_any(
    part: &Part,
    first: Vec<OptionId>,
    resources: Resources,
    inquiry: &mut Inquiry,
) -> Result<[Vec<OptionId>; 2], Stop> {
    let (matrix, whole) = (&part.matrix, &part.roots[0]);
    let mut known = Known::new(matrix, whole.clone(), first)?;
    let (mut lister, mut asker) = (Portfolio::default(), Portfolio::default());
    let mut dynamic = Dynamic::new(Wanted::Circuit, resources.tuning);
    lister.start_on(matrix, whole, resources, Goal::List)?;
    // The listing gets as much effort as the questions, and each pays for noting its solutions.
    let (mut asking, mut noting) = (0_u64, 0);
    'questions: while let Some((question, options)) = known.next_question(matrix) {
        let done = known.next as f64 / matrix.option_count() as f64;
        inquiry.limits.report(done);
        // Varied solutions settle the most options.
        let varied = Resources {
            seed: Some(asking),
            ..resources
        };
        asker.start_on(matrix, &question, varied, Goal::List)?;
        asking += 4 * matrix.entries.len() as u64;
        loop {
            let efforts = [asking + asker.effort(), noting + lister.effort()];
            let outlook = Outlook::uncertain(efforts.iter().sum(), resources.tuning);
            match inquiry.compile(&mut dynamic, part, outlook, resources)? {
                Compiled::Circuit(circuit) => return Ok(circuit.options_in_all_and_any()),
                Compiled::NotYet => continue,
                Compiled::NotDue | Compiled::NoSolution => {}
            }
            let claims = efforts.map(|effort| Claim::new(effort, 1.0));
            let is_listing = furthest_behind([false, true].into_iter().zip(claims)) == Some(true);
            let search = if is_listing { &mut lister } else { &mut asker };
            let one_turn = search.effort() + 1;
            match inquiry.next(search, matrix, one_turn)? {
                Answer::Solution(solution) if is_listing => noting += known.add(&solution),
                Answer::NoMore if is_listing => break 'questions,
                Answer::Solution(solution) => break asking += known.add(&solution),
                Answer::NoMore => break known.proved.extend(options),
                Answer::Unknown => {}
            }
        }
        asking += asker.effort();
    }
    Ok([known.always, known.seen.iter().collect()])
}

/// What the solutions so far have shown.
struct Known {
    whole: Subproblem,
    columns: Columns,
    /// The options that are in all of them, ascending, and those that are in any.
    always: Vec<OptionId>,
    seen: IdSet<OptionId>,
    /// The options of which no further solution can show anything new.
    proved: IdSet<OptionId>,
    /// No option before this one is undecided.
    next: usize,
}

impl Known {
    fn new(matrix: &Matrix, whole: Subproblem, first: Vec<OptionId>) -> Result<Self, Stop> {
        Footprint::COPY.check(matrix)?;
        let (mut columns, mut coverage) = (Columns::default(), Coverage::default());
        columns.load(matrix)?;
        // The forced moves need no search, and nor do the options that they rule out.
        let forced = Prober::new(matrix, Engine::Links, 0)?.forced_moves(&whole);
        coverage.start(matrix, &forced);
        let clashing =
            OptionId::all(matrix.option_count()).filter(|&option| !coverage.fits(matrix, option));
        let mut proved: IdSet<_> = clashing.collect();
        proved.extend(forced.iter().chain(&whole.forbidden).copied());
        Ok(Self {
            proved,
            seen: first.iter().copied().collect(),
            always: first,
            next: 0,
            whole,
            columns,
        })
    }

    /// Takes `solution` into account, and says what effort that was.
    fn add(&mut self, solution: &[OptionId]) -> u64 {
        self.always
            .retain(|option| solution.binary_search(option).is_ok());
        self.seen.extend(solution.iter().copied());
        16 * solution.len() as u64
    }

    /// A subproblem whose solutions would show something new, and the options that are proved if it
    /// has none. `None` if no option is undecided.
    fn next_question(&mut self, matrix: &Matrix) -> Option<(Subproblem, Vec<OptionId>)> {
        let is_undecided = |&option: &OptionId| {
            let varies = self.seen.contains(option) && self.always.binary_search(&option).is_err();
            !varies && !self.proved.contains(option)
        };
        let mut options = (self.next..matrix.option_count()).map(OptionId::new);
        let (option, mut question) = (options.find(is_undecided)?, self.whole.clone());
        self.next = option.index();
        // One question can speak for all the options of an item that takes just one.
        let mut entries = matrix.option(option).iter();
        let once = entries.find(|entry| matrix.items[entry.item] == Item::ONCE);
        let options = once.map_or(Vec::from([option]), |entry| {
            self.columns[entry.item].to_vec()
        });
        if once.is_some() || self.seen.contains(option) {
            let seen = options.iter().filter(|&&other| self.seen.contains(other));
            question.forbidden.extend(seen);
        } else {
            question.assumed.push(option);
        }
        Some((question, options))
    }
}
