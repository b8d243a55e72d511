//! The options that are in every solution, and those that are in none.
//!
//! An option is *undecided* if it is in every solution so far, or in none of them. Each *question* is a
//! search for a solution that would show otherwise, and if there is none, that decides
//! it. A plain listing runs beside the questions, and ends sooner where solutions are few and hard
//! to find. So does dynamic programming, whose circuit answers all the questions at once.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::dynamic::{Finding, Wanted};
use crate::cover::engine::Engine;
use crate::cover::model::{
    Columns, Coverage, Footprint, Id, IdSet, Item, Matrix, OptionId, Subproblem,
};
use crate::cover::presolve::Purpose;
use crate::cover::search::Search;
use crate::cover::search::estimate::Prober;
use crate::cover::search::meter::Meter;
use crate::cover::search::methods::Odometer;
use crate::cover::search::parts::{Part, Parts};
use crate::cover::search::race::Race;
use crate::cover::search::strategy::{Goal, Resources, Status};
use crate::cover::search::tables::{Outlook, Tables};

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
        let (resources, meter) = (self.driver.resources(), &mut self.new_meter());
        let problem = (self.matrix, &[self.driver.subproblem(self.matrix)][..]);
        let stage = (&meter.begin_stage()?, &mut *meter);
        let parts = Parts::new(problem, Purpose::Options, resources, stage)?;
        let Some(firsts) = Odometer::first_solutions(&parts, resources, meter)? else {
            return Ok(None);
        };
        let (mut always, mut ever) = (Vec::new(), Vec::new());
        for (part, first) in parts.parts.iter().zip(firsts) {
            let [in_all, in_any] = options_in_all_and_any(part, first, resources, meter)?;
            always.extend(part.lift(&in_all));
            ever.extend(part.lift(&in_any));
        }
        let (always, ever) = (parts.restore(&always), parts.restore(&ever));
        let all = OptionId::all(self.matrix.option_count());
        let never = all.filter(|it| ever.binary_search(it).is_err()).collect();
        Ok(Some(Forced { always, never }))
    }
}

/// The options that are in every solution of `part`, and those in any, given its `first` solution.
fn options_in_all_and_any(
    part: &Part,
    first: Vec<OptionId>,
    mut resources: Resources,
    meter: &mut Meter,
) -> Result<[Vec<OptionId>; 2], Stop> {
    let (matrix, whole) = (&part.matrix, &part.roots[0]);
    let mut known = Known::new(matrix, whole, first)?;
    let (mut lister, mut asker) = (Race::new(&part.roots, resources), Race::default());
    let mut tables = Tables::new(Wanted::Circuit, part.is_narrow, resources);
    // The listing gets as much effort as the questions. This is what each has had besides that of its race.
    let (mut asking, mut noting) = (0, 0);
    'questions: while let Some((question, options)) = known.next_question(matrix, whole) {
        let done = known.next as f64 / matrix.option_count() as f64;
        meter.limits().report(done);
        // Varied solutions settle the most options.
        resources.seed = Some(asking);
        asker.start(&[question], resources);
        asking += 4 * matrix.entries.len() as u64;
        loop {
            let (asked, listed) = (asking + asker.effort(), noting + lister.effort());
            let outlook = Outlook::uncertain(asked + listed, resources.tuning);
            while tables.is_due(&part.matrix, outlook) {
                if let Some(Finding::Circuit(Some(circuit))) =
                    tables.advance(part.problem(), meter)?
                {
                    return Ok(circuit.options_in_all_and_any());
                }
            }
            if listed < asked {
                if lister.advance(matrix, Goal::List, meter)? == Status::Exhausted {
                    break 'questions;
                }
                noting += lister.take_solution().map_or(0, |one| known.add(one));
            } else if asker.advance(matrix, Goal::List, meter)? == Status::Exhausted {
                break known.proved.extend(options);
            } else if let Some(solution) = asker.take_solution() {
                break asking += known.add(solution);
            }
        }
        asking += asker.effort();
    }
    Ok([known.always, known.seen.iter().collect()])
}

/// What the solutions so far have shown.
struct Known {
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
    fn new(matrix: &Matrix, whole: &Subproblem, first: Vec<OptionId>) -> Result<Self, Stop> {
        Footprint::COPY.check(matrix)?;
        let mut coverage = Coverage::default();
        // The forced moves need no search, and nor do the options that they rule out.
        let forced = Prober::new(matrix, Engine::Links, 0)?.forced_moves(matrix, whole);
        coverage.start(matrix, &forced);
        let all = OptionId::all(matrix.option_count());
        let mut proved = IdSet::from_iter(all.filter(|&option| !coverage.fits(matrix, option)));
        proved.extend(forced.iter().chain(&whole.forbidden).copied());
        Ok(Self {
            proved,
            seen: first.iter().copied().collect(),
            always: first,
            next: 0,
            columns: Columns::of(matrix)?,
        })
    }

    /// Takes `solution` into account, and says what effort that was.
    fn add(&mut self, solution: &[OptionId]) -> u64 {
        self.always.retain(|it| solution.binary_search(it).is_ok());
        self.seen.extend(solution.iter().copied());
        16 * solution.len() as u64
    }

    /// A subproblem whose solutions would show something new, and the options that are proved if it
    /// has none. `None` if no option is undecided.
    fn next_question(
        &mut self,
        matrix: &Matrix,
        whole: &Subproblem,
    ) -> Option<(Subproblem, Vec<OptionId>)> {
        let is_undecided = |&option: &OptionId| {
            let varies = self.seen.contains(option) && self.always.binary_search(&option).is_err();
            !varies && !self.proved.contains(option)
        };
        let mut options = (self.next..matrix.option_count()).map(OptionId::new);
        let (option, mut question) = (options.find(is_undecided)?, whole.clone());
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
