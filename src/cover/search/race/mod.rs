//! Races several strategies on one problem.
//!
//! Each contender is a complete search on its own, so the first to finish has the count. To list,
//! the solutions that have been *seen* are kept, and one that a second contender meets is dropped.
//! That cannot go on for ever. Once one tree has met many, the race is over: that tree finishes the
//! search alone, and skips those that the others saw.
//!
//! [`contender`] makes a strategy for each role, and [`policy`] says what share of the work it gets.

mod contender;
mod policy;
#[cfg(feature = "threads")]
mod side_by_side;

use alloc::vec::Vec;

use self::contender::Contender;
use self::policy::{Policy, is_plentiful};
use super::meter::Meter;
use super::scheduler::furthest_behind;
use super::strategy::{
    Goal, Report, Resources, SolutionList, SolutionSet, Status, Strategy, Tree, Turn, Work,
};
use super::summary::Algorithm;
use crate::cover::count::Store;
use crate::cover::engine::{Engine, Setup};
use crate::cover::model::{Matrix, OptionId, Subproblem};
use crate::cover::tuning::Role;
use crate::memory::{check_room, has_room};
use crate::{Count, Stop};

/// What a level of a depth-first search takes in all its stacks, when they have just doubled.
const BYTES_PER_LEVEL: usize = 256;

/// Each call must bring the same matrix, until the race is started again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Race {
    /// The disjoint subproblems that make up the search.
    pub roots: Vec<Subproblem>,
    pub resources: Resources,
    /// There are none before the first turn. The first is a tree, and once the race is over it is the
    /// only one.
    contenders: Vec<Contender>,
    /// The first tree of the last race, whose memory the next one reuses.
    spare: Tree,
    pub store: Store,
    /// See [`Matrix::weights`].
    weights: Vec<u32>,
    /// The solutions that have been listed in the race, and after it those that the winner will meet.
    seen: SolutionSet,
    /// The solutions that are yet to be handed out.
    ready: SolutionList,
    state: State,
}

/// The part of a race that holds no memory, and so is simply replaced for the next.
#[derive(Clone, Copy, Debug, Default)]
struct State {
    is_racing: bool,
    /// Whether each role has proved impossible to play.
    is_barred: [bool; Role::ALL.len()],
    /// The effort of setting up rivals.
    loading: u64,
    /// How many turns have gone by without a solution to hand out.
    turns: u64,
    /// Whether any option gives a colour.
    has_colours: bool,
    /// The levels that the stacks of the trees are known to have room for.
    checked_levels: usize,
    /// How many new solutions another method has [handed in](Race::hand_in).
    handed_in: u64,
}

impl Race {
    pub fn new(roots: &[Subproblem], resources: Resources) -> Self {
        let mut race = Self::default();
        race.start(roots, resources);
        race
    }

    /// Forgets all that has been found, and keeps the memory.
    pub fn forget(&mut self) {
        self.contenders.truncate(1);
        if let Some(Strategy::Tree(tree)) = self.contenders.pop().map(|first| first.strategy) {
            self.spare = tree;
        }
        self.store.forget();
        self.seen.clear();
        self.ready.clear();
        self.state = State::default();
    }

    /// Starts over on the disjoint subproblems `roots`.
    pub fn start(&mut self, roots: &[Subproblem], resources: Resources) {
        self.forget();
        self.roots.resize_with(roots.len(), Subproblem::default);
        for (own, root) in self.roots.iter_mut().zip(roots) {
            own.copy(root);
        }
        self.resources = resources;
        self.state.is_racing = resources.engine == Engine::Auto;
    }

    /// Loads the tree that runs alone for as long as the search may be a short one.
    fn enter_first(&mut self, matrix: &Matrix, goal: Goal) -> Result<(), Stop> {
        let Resources { engine, tuning, .. } = self.resources;
        let role = |weighted| [Role::Steady, Role::Weighted][usize::from(weighted)];
        let mut setup = Setup::guess(matrix, engine, tuning);
        setup.swept = engine == Engine::Auto && goal == Goal::COUNT_ALL;
        // If the role of that guess is switched off, the other one starts.
        setup.weighted ^= !tuning.roles[role(setup.weighted) as usize] && !tuning.round_robin;
        let mut tree = core::mem::take(&mut self.spare);
        tree.load(matrix, setup, None)?;
        let role = role(setup.weighted);
        let strategy = role.start(tree, (matrix, &self.roots), self.resources);
        self.contenders.push(Contender::new(role, strategy));
        self.weights.clone_from(&matrix.weights);
        self.state.has_colours = matrix.entries.iter().any(|entry| entry.colour.is_some());
        Ok(())
    }

    /// Where it stands with `goal`. A count takes over the solutions that are ready.
    pub fn status(&mut self, goal: Goal) -> Status {
        let is_reached = match goal {
            Goal::List => self.ready.len() > 0,
            Goal::Count { limit } => {
                self.ready.clear();
                let listed = self.seen.len() as u64 + self.state.handed_in;
                let met = self.reports().map(|report| report.met);
                limit.is_some_and(|limit| met.fold(listed, u64::max) >= limit)
            }
        };
        match is_reached {
            true => Status::Reached,
            false if self.reports().any(|report| report.exhausted) => Status::Exhausted,
            false => Status::Searching,
        }
    }

    /// Hands out a solution, with its options ascending, if a listing has reached one.
    pub fn take_solution(&mut self) -> Option<&[OptionId]> {
        self.ready.pop()
    }

    /// Has a race that has yet to take a turn pass over `solutions`, which another method has found.
    pub fn skip<'s>(&mut self, solutions: impl Iterator<Item = &'s [OptionId]>) {
        solutions.for_each(|solution| _ = self.seen.insert(solution));
    }

    /// Makes ready a `solution` that another method has listed, unless the race has seen it. That
    /// method must list every solution once, and the race must take no more turns.
    pub fn hand_in(&mut self, mut solution: Vec<OptionId>) {
        solution.sort_unstable();
        if !self.seen.contains(&solution) {
            self.ready.push(|options| options.append(&mut solution));
            self.state.handed_in += 1;
        }
    }

    /// Gives a turn to the contender that is furthest behind its share, unless `goal` needs none, and
    /// says where the race then stands.
    pub fn advance(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Status, Stop> {
        if let status @ (Status::Reached | Status::Exhausted) = self.status(goal) {
            return Ok(status);
        }
        let (turn, tuning) = (meter.turn(matrix, goal)?, self.resources.tuning);
        if self.contenders.is_empty() {
            self.enter_first(matrix, goal)?;
        } else if self.state.is_racing {
            self.look_for_winner(goal);
        }

        self.check_room_for_stacks()?;
        self.prepare_store(goal);
        let before = self.work();
        #[cfg(feature = "threads")]
        let is_alone = !self.advance_on_threads(turn);
        #[cfg(not(feature = "threads"))]
        let is_alone = true;
        if is_alone {
            let next = self.next_contender(turn, &[]).unwrap_or(0);
            self.contenders[next].advance(turn, self.store.own(), &mut self.ready, tuning);
        }
        // A lone tree is doing well even if it only meets the solutions that it is to skip.
        let is_fruitful = self.contenders.len() == 1 && self.ready.len() > 0;
        self.ready.retain(|solution| match self.state.is_racing {
            true => self.seen.insert(solution),
            false => !self.seen.contains(solution),
        });
        self.state.turns += u64::from(!is_fruitful && self.ready.len() == 0);
        meter.spend(self.work() - before);
        Ok(self.status(goal))
    }

    /// Checks that the stacks of the trees can double, each time that they have grown by a quarter.
    fn check_room_for_stacks(&mut self) -> Result<(), Stop> {
        let searches = self.trees().flat_map(Tree::searches);
        let levels: usize = searches.map(|dfs| dfs.stack.height()).sum();
        if levels > self.state.checked_levels {
            check_room(levels * BYTES_PER_LEVEL)?;
            self.state.checked_levels = levels + levels / 4;
        }
        Ok(())
    }

    /// Counting has the memo from the start. Otherwise it waits until solutions prove scarce.
    fn prepare_store(&mut self, goal: Goal) {
        let first = &self.contenders[0].record.report;
        let is_scarce = self.state.turns > 0 && !is_plentiful(first, self.resources.tuning);
        let is_wanted = is_scarce || goal.limit().is_none_or(|limit| limit > 2);
        if is_wanted && self.resources.engine == Engine::Auto {
            self.store.prepare(self.resources.memo_bytes / 8 * 7);
        }
    }

    /// The contender, other than those `busy`, that is next. It joins the race if it is new.
    fn next_contender(&mut self, turn: Turn, busy: &[usize]) -> Option<usize> {
        while self.state.is_racing {
            let role = self.next_role(turn, busy)?;
            if let Some(nth) = self.place_of(role) {
                return Some(nth);
            }
            let first = (self.contenders[0].strategy.tree()?, self.contenders.len());
            match role.strategy(first, (turn.matrix, &self.roots), self.resources) {
                Some(strategy) => {
                    self.state.loading += role.loading_effort(turn.matrix);
                    self.contenders.push(Contender::new(role, strategy));
                }
                None => self.state.is_barred[role as usize] = true,
            }
        }
        None
    }

    /// The free role that is furthest behind its share, if any is due a turn.
    fn next_role(&self, turn: Turn, busy: &[usize]) -> Option<Role> {
        let (tuning, turns) = (self.resources.tuning, self.state.turns);
        let free = Role::ALL.into_iter().filter(|&role| {
            let is_busy = self.place_of(role).is_some_and(|nth| busy.contains(&nth));
            tuning.roles[role as usize] && !self.state.is_barred[role as usize] && !is_busy
        });
        if tuning.round_robin {
            return free.min_by_key(|&role| (role as u64 + turns) % Role::ALL.len() as u64);
        }
        // A search that has yet to backtrack may never need to.
        if turns == 0 || !self.contenders[0].record.report.has_backtracked {
            return None;
        }
        let policy = self.policy(turn.goal);
        furthest_behind(free, |role| {
            let own = self.place_of(role).map(|nth| &self.contenders[nth].record);
            let effort = own.map_or(0, |own| own.report.work.effort);
            let loading = role.loading_effort(turn.matrix);
            (loading + effort, policy.share(role))
        })
    }

    fn place_of(&self, role: Role) -> Option<usize> {
        let mut roles = self.contenders.iter().map(|own| own.record.role);
        roles.position(|own| own == role)
    }

    fn policy(&self, goal: Goal) -> Policy<'_> {
        let records = self.contenders.iter().map(|each| &each.record);
        Policy::new(records, goal, self.state.has_colours, self.resources.tuning)
    }

    /// Ends the race if a listing cannot go on with it, in favour of the tree that has found most.
    fn look_for_winner(&mut self, goal: Goal) {
        let most = self.trees().map(|tree| tree.report().met).fold(0, u64::max);
        let (words, tuning) = (self.seen.words(), self.resources.tuning);
        // A tree that has met hardly any of the solutions would take far longer on its own.
        let can_go_on = most >= self.seen.len() as u64 / tuning.least_met_ratio;
        let is_full = words >= tuning.most_seen_words && can_go_on;
        let is_won = goal == Goal::List && (self.has_unlisted() || most >= tuning.winning_list);
        if !(is_won || is_full) && has_room(3 * words * size_of::<OptionId>()) {
            return;
        }
        let found = |&nth: &usize| {
            let tree = self.contenders[nth].strategy.tree()?;
            Some((self.found_by(tree), tree.report().met))
        };
        // From the back, so that the first of equals wins.
        let winner = (0..self.contenders.len()).rev().max_by_key(found);
        self.contenders.swap(0, winner.unwrap_or(0));
        self.contenders.truncate(1);
        if let Strategy::Tree(tree) = &mut self.contenders[0].strategy {
            self.seen.retain(|solution| tree.will_meet(solution));
            tree.allow_memo(self.resources.pending_bytes());
        }
        self.state.is_racing = false;
    }

    fn reports(&self) -> impl Iterator<Item = &Report> {
        self.contenders.iter().map(|each| &each.record.report)
    }

    fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.contenders.iter().filter_map(|own| own.strategy.tree())
    }

    fn has_unlisted(&self) -> bool {
        self.contenders.iter().any(|each| each.has_unlisted)
    }

    /// The solutions that `tree` has met, and those that others have seen ahead of it.
    fn found_by(&self, tree: &Tree) -> Count {
        let mut found = Count(tree.searches().map(|dfs| dfs.memo.total()).sum());
        for solution in self.seen.iter().filter(|seen| tree.will_meet(seen)) {
            let weight = |option: &OptionId| self.weights.get(option.index());
            found += Count(solution.iter().filter_map(weight).product());
        }
        found
    }

    /// The solutions that have been handed out or counted.
    pub fn found(&self) -> Count {
        let met = self.trees().map(|tree| self.found_by(tree)).max();
        Count(met.unwrap_or_default().0 + self.state.handed_in - self.ready.len())
    }

    /// Whether it has any solution at all.
    pub fn has_solution(&self) -> bool {
        self.state.handed_in > 0 || self.seen.len() > 0 || self.reports().any(|own| own.met > 0)
    }

    /// Whether solutions are scarce, and have all been kept, so that another method could take the
    /// listing over.
    pub fn is_listing_slowly(&self) -> bool {
        let is_plentiful = |report| is_plentiful(report, self.resources.tuning);
        self.state.is_racing && !self.has_unlisted() && !self.reports().any(is_plentiful)
    }

    /// The contender that has finished, or else has done most by `measure`.
    fn foremost(&self, measure: impl Fn(&Report) -> (u64, u64)) -> Option<usize> {
        let merit = |(_, report): &(usize, &Report)| (report.exhausted, measure(report));
        Some(self.reports().enumerate().max_by_key(merit)?.0)
    }

    /// The algorithm of the contender that has finished, or else has met most solutions.
    pub fn algorithm(&self) -> Option<Algorithm> {
        let nth = self.foremost(|report| (report.met, report.work.effort))?;
        Some(self.contenders[nth].strategy.algorithm())
    }

    /// The tree that has finished, or else has done most, if its memo has spared it half its work;
    /// and the store that it has filled.
    pub fn remembering_tree(&mut self) -> Option<(&mut Tree, &mut Store)> {
        let nth = self.foremost(|report| (0, report.work.effort))?;
        let Report { saved, work, .. } = self.contenders[nth].record.report;
        match &mut self.contenders[nth].strategy {
            Strategy::Tree(tree) if saved > work.effort => Some((tree, &mut self.store)),
            _ => None,
        }
    }

    /// The work of the contenders that are still in the race, and of setting them up.
    fn work(&self) -> Work {
        let loading = Work::of_effort(self.state.loading);
        self.reports().fold(loading, |sum, own| sum + own.work)
    }

    /// The effort of the contenders that are still in the race.
    pub fn effort(&self) -> u64 {
        self.reports().map(|report| report.work.effort).sum()
    }

    /// The share of its tree that the leader has searched.
    pub fn progress(&self) -> f64 {
        if self.contenders.is_empty() || self.reports().any(|report| report.exhausted) {
            return f64::from(!self.contenders.is_empty());
        }
        // The goal has no say in who leads.
        let leader = self.place_of(self.policy(Goal::List).leader.role);
        let tree = self.contenders[leader.unwrap_or(0)].strategy.tree();
        tree.map_or(0.0, Tree::progress)
    }

    /// Whether hits in the memo have stood in for far more work than some tree has done.
    pub fn depends_on_memo(&self) -> bool {
        let mut workers = self.trees().map(|tree| &tree.workers[0]);
        workers.any(|own| own.dfs.memo.is_vital(own.state.effort()))
    }

    /// Whether hits in the memo have saved the first tree next to nothing.
    pub fn is_memo_idle(&self) -> bool {
        let ratio = self.resources.tuning.idle_memo_ratio;
        let first = self.reports().next();
        first.is_some_and(|first| first.saved < first.work.effort / ratio)
    }

    /// Whether a tree that depends on the memo has had to thin it out.
    pub fn has_outgrown_memo(&self) -> bool {
        let mut searches = self.trees().flat_map(Tree::searches);
        searches.any(|dfs| dfs.memo.thinning > 0)
    }
}
