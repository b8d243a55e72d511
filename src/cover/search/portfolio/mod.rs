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
use core::ops::Add;

use self::contender::Contender;
use self::policy::{Policy, is_plentiful};
use crate::cover::count::Store;
use crate::cover::engine::{Engine, Setup, Statistics};
use crate::cover::model::{Matrix, OptionId, Subproblem};
use crate::cover::search::scheduler::{Claim, furthest_behind};
use crate::cover::search::strategy::{
    Goal, Resources, SolutionList, SolutionSet, Status, Strategy, Tree, Turn, Work,
};
use crate::cover::search::summary::Algorithm;
use crate::cover::tuning::Role;
use crate::memory::{check_room, has_room};
use crate::{Count, Stop};

/// What a level of a depth-first search takes in all its stacks, when they have just doubled.
const BYTES_PER_LEVEL: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Portfolio {
    /// The disjoint subproblems that make up the search.
    pub roots: Vec<Subproblem>,
    pub resources: Resources,
    /// See [`Matrix::weights`].
    weights: Vec<u32>,
    /// The first is a tree. Once the race is over, it is the only one.
    pub contenders: Vec<Contender>,
    pub racing: bool,
    pub store: Store,
    /// The solutions that have been listed in the race, and after it those that the winner will meet.
    seen: SolutionSet,
    /// The solutions that are yet to be handed out.
    pub ready: SolutionList,
    /// The roles that cannot be played.
    barred: Vec<Role>,
    /// The work of the contenders that have been dropped, and the effort of setting up rivals.
    overhead: Work,
    /// How many turns have gone by without a solution to hand out.
    turns: u64,
    /// Whether any option gives a colour. It is known from the second of those turns.
    has_colours: bool,
    /// The levels that the stacks of the trees are known to have room for.
    checked_levels: usize,
}

impl Portfolio {
    /// Starts on the disjoint subproblems `roots`, in the memory of the last search.
    pub fn start(
        &mut self,
        matrix: &Matrix,
        roots: &[Subproblem],
        resources: Resources,
        goal: Goal,
    ) -> Result<(), Stop> {
        self.roots.resize_with(roots.len(), Subproblem::default);
        self.roots
            .iter_mut()
            .zip(roots)
            .for_each(|(own, root)| own.copy(root));
        self.weights.clone_from(&matrix.weights);
        let auto = resources.engine == Engine::Auto;
        (self.resources, self.racing) = (resources, auto);
        (self.overhead, self.turns, self.checked_levels) = (Work::default(), 0, 0);
        self.store.forget();
        self.seen.clear();
        self.ready.clear();
        self.barred.clear();
        let tuning = resources.tuning;
        let mut setup = Setup {
            swept: auto && goal == Goal::COUNT_ALL,
            ..Setup::guess(matrix, resources.engine, tuning)
        };
        if !tuning.roles[Role::of_first(setup) as usize] && !tuning.round_robin {
            setup.weighted = !setup.weighted;
        }
        self.contenders.resize_with(1, Contender::default);
        self.contenders[0].start(matrix, &self.roots, setup, resources)
    }

    /// [`start`](Self::start)s on `root` alone.
    pub fn start_on(
        &mut self,
        matrix: &Matrix,
        root: &Subproblem,
        resources: Resources,
        goal: Goal,
    ) -> Result<(), Stop> {
        self.start(matrix, core::slice::from_ref(root), resources, goal)
    }

    /// Where it stands with `goal`. A count takes over the solutions that are ready.
    pub fn status(&mut self, goal: Goal) -> Status {
        let reports = || {
            self.contenders
                .iter()
                .map(|contender| contender.record.report)
        };
        let reached = match goal {
            Goal::List => !self.ready.is_empty(),
            Goal::Count { limit } => {
                // Solutions that were found ahead of a listing are now counted instead.
                self.ready.clear();
                let met = reports().map(|report| report.met);
                limit.is_some_and(|limit| met.fold(self.seen.len() as u64, u64::max) >= limit)
            }
        };
        if reached {
            Status::Reached
        } else if reports().any(|report| report.exhausted) {
            Status::Exhausted
        } else {
            Status::Searching
        }
    }

    /// Moves a solution that has been reached to `solution`.
    pub fn take_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        self.ready.pop(solution)
    }

    /// Gives a turn to the contender that is furthest behind its share.
    pub fn advance(&mut self, turn: Turn) -> Result<(), Stop> {
        self.check_room_for_stacks()?;
        if self.racing {
            self.look_for_winner(turn.goal);
        }
        if self.turns == 1 && self.racing && self.contenders.len() == 1 {
            self.has_colours = turn
                .matrix
                .entries
                .iter()
                .any(|entry| entry.colour.is_some());
        }
        self.prepare_store(turn.goal);
        #[cfg(feature = "threads")]
        if self.resources.threads > 1 && self.turns >= self.turns_alone() {
            self.advance_on_threads(turn);
            self.drop_repeats();
            return Ok(());
        }
        let next = self.next_contender(turn, &[]).unwrap_or(0);
        self.contenders[next].advance(
            turn,
            self.store.own(),
            &mut self.ready,
            self.resources.tuning,
        );
        self.drop_repeats();
        self.turns += u64::from(self.ready.is_empty());
        Ok(())
    }

    /// Checks that the stacks of the trees can double, each time that they have grown by a quarter.
    fn check_room_for_stacks(&mut self) -> Result<(), Stop> {
        let workers = self.trees().flat_map(|tree| &tree.workers);
        let levels: usize = workers.map(|worker| worker.dfs.height()).sum();
        if levels > self.checked_levels {
            check_room(levels * BYTES_PER_LEVEL)?;
            self.checked_levels = levels + levels / 4;
        }
        Ok(())
    }

    /// The turns before other threads join in. They wait longer if the search depends on its memo,
    /// since they would mostly repeat its work.
    #[cfg(feature = "threads")]
    fn turns_alone(&self) -> u64 {
        let is_threaded = self.trees().any(|tree| tree.workers.len() > 1);
        let is_vital = |tree: &Tree| tree.workers[0].memo.is_vital(tree.state().effort());
        match !is_threaded && self.trees().any(is_vital) {
            true => self.resources.tuning.turns_alone_with_memo,
            false => self.resources.tuning.turns_alone,
        }
    }

    /// The contender, other than those `busy`, that is next. It joins the race if it is new.
    pub fn next_contender(&mut self, turn: Turn, busy: &[usize]) -> Option<usize> {
        while self.racing {
            let role = self.next_role(turn, busy)?;
            if let Some(nth) = self
                .contenders
                .iter()
                .position(|each| each.record.role == role)
            {
                return Some(nth);
            }
            match Contender::rival(role, self.contenders[0].tree()?, turn.matrix, &self.roots) {
                Some(rival) => {
                    self.overhead.effort += role.loading_effort(turn.matrix);
                    self.contenders.push(rival);
                }
                None => self.barred.push(role),
            }
        }
        None
    }

    /// The free role that is furthest behind its share, if any is due a turn.
    fn next_role(&self, turn: Turn, busy: &[usize]) -> Option<Role> {
        let (tuning, matrix) = (self.resources.tuning, turn.matrix);
        let free = Role::ALL.into_iter().filter(|&role| {
            tuning.roles[role as usize]
                && !self.barred.contains(&role)
                && busy
                    .iter()
                    .all(|&nth| self.contenders[nth].record.role != role)
        });
        if tuning.round_robin {
            let claim = |role| Claim::in_rotation(role as usize, Role::ALL.len(), self.turns);
            return furthest_behind(free.map(|role| (role, claim(role))));
        }
        // A search that has yet to backtrack may never need to.
        if self.turns == 0 || !self.contenders[0].record.report.has_backtracked {
            return None;
        }
        let policy = self.policy(turn.goal);
        let claim = |role: Role| {
            let effort = match self.contenders.iter().find(|each| each.record.role == role) {
                Some(own) => own.record.report.effort,
                None if role.may_join(self.contenders.len(), matrix, tuning) => 0,
                None => return Claim::NONE,
            };
            Claim::new(role.loading_effort(matrix) + effort, policy.share(role))
        };
        furthest_behind(free.map(|role| (role, claim(role))))
    }

    fn policy(&self, goal: Goal) -> Policy<'_> {
        let records = self.contenders.iter().map(|each| &each.record);
        let mut policy = Policy::new(records, goal, self.resources.tuning);
        policy.has_colours = self.has_colours;
        policy
    }

    /// Counting has the memo from the start. Otherwise it waits until solutions prove scarce.
    fn prepare_store(&mut self, goal: Goal) {
        let wanted = match goal {
            Goal::Count {
                limit: None | Some(3..),
            } => true,
            _ => {
                self.turns > 0
                    && !is_plentiful(self.contenders[0].record.report, self.resources.tuning)
            }
        };
        if wanted && self.resources.engine == Engine::Auto {
            self.store.prepare(self.resources.store_bytes());
        }
    }

    /// Drops the solutions that are ready and have been seen before.
    fn drop_repeats(&mut self) {
        if self.racing {
            self.ready.retain(|solution| self.seen.insert(solution));
        } else if !self.seen.is_empty() {
            self.ready.retain(|solution| !self.seen.contains(solution));
        }
    }

    /// Ends the race if a listing cannot go on with it, in favour of the tree that has found most.
    fn look_for_winner(&mut self, goal: Goal) {
        let trees = self.contenders.iter().filter(|each| each.tree().is_some());
        let most = trees.map(|each| each.record.report.met).max().unwrap_or(0);
        let has_unlisted = self.contenders.iter().any(|each| each.has_unlisted);
        let (words, tuning) = (self.seen.words(), self.resources.tuning);
        let is_full = words >= tuning.most_seen_words
            && most >= self.seen.len() as u64 / tuning.least_met_ratio
            || !has_room(3 * words * size_of::<OptionId>());
        if !(is_full || goal == Goal::List && (has_unlisted || most >= tuning.winning_list)) {
            return;
        }
        let found = |(_, each): &(usize, &Contender)| {
            Some((self.found_by(each.tree()?), each.record.report.met))
        };
        // From the back, so that the first of equals wins.
        let winner = self.contenders.iter().enumerate().rev().max_by_key(found);
        let winner = winner.map_or(0, |(nth, _)| nth);
        self.contenders.swap(0, winner);
        for loser in self.contenders.drain(1..) {
            self.overhead = self.overhead + loser.record.report.into();
        }
        if let Some(tree) = self.contenders[0].tree() {
            self.seen.retain(|solution| tree.will_meet(solution));
        }
        self.contenders[0].promote(self.resources.pending_bytes());
        self.racing = false;
    }

    fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.contenders.iter().filter_map(Contender::tree)
    }

    /// The solutions that `tree` has met, and those that others have seen ahead of it.
    fn found_by(&self, tree: &Tree) -> Count {
        let ahead = self.seen.iter().filter(|solution| tree.will_meet(solution));
        if self.weights.is_empty() {
            return tree.count() + Count::from(ahead.count() as u64);
        }
        let weight = |option: &OptionId| Count::from(u64::from(self.weights[option.index()]));
        tree.count()
            + ahead
                .map(|solution| solution.iter().map(weight).product::<Count>())
                .sum()
    }

    /// The solutions that have been met, whether or not they have been handed out.
    pub fn met(&self) -> Count {
        self.trees()
            .map(|tree| self.found_by(tree))
            .max()
            .unwrap_or_default()
    }

    /// The solutions that have been handed out or counted.
    pub fn found(&self) -> Count {
        Count(self.met().0 - self.ready.len())
    }

    /// All the solutions that have been met, if they have all been kept.
    pub fn listed(&self) -> Option<&SolutionSet> {
        let has_unlisted = self.contenders.iter().any(|each| each.has_unlisted);
        (self.racing && !has_unlisted).then_some(&self.seen)
    }

    pub fn has_plentiful_solutions(&self) -> bool {
        let mut reports = self.contenders.iter().map(|each| each.record.report);
        reports.any(|report| is_plentiful(report, self.resources.tuning))
    }

    /// The algorithm of the contender that has finished, or else has met most solutions.
    pub fn algorithm(&self) -> Option<Algorithm> {
        let merit = |each: &&Contender| {
            (
                each.record.report.exhausted,
                each.record.report.met,
                each.record.report.effort,
            )
        };
        self.contenders
            .iter()
            .max_by_key(merit)
            .map(Contender::algorithm)
    }

    /// All the work since the start.
    pub fn work(&self) -> Work {
        let each = self.contenders.iter().map(|each| each.record.report.into());
        each.fold(self.overhead, Work::add)
    }

    pub fn statistics(&self) -> Statistics {
        self.work().statistics
    }

    /// The effort of the contenders that are still in the race.
    pub fn effort(&self) -> u64 {
        self.contenders
            .iter()
            .map(|each| each.record.report.effort)
            .sum()
    }

    pub fn progress(&self) -> f64 {
        if self
            .contenders
            .iter()
            .any(|each| each.record.report.exhausted)
        {
            return 1.0;
        }
        // The goal has no say in who leads.
        let role = self.policy(Goal::List).leader.role;
        let leader = self.contenders.iter().find(|each| each.record.role == role);
        leader.and_then(Contender::tree).map_or(0.0, Tree::progress)
    }

    /// The tree that has finished, or else has done most, if its memo has spared it half its work;
    /// and the store that it has filled.
    pub fn remembering_tree(&mut self) -> Option<(&mut Tree, &mut Store)> {
        let contenders = self.contenders.iter_mut();
        let ahead = contenders
            .max_by_key(|each| (each.record.report.exhausted, each.record.report.effort))?;
        let (report, tree) = (ahead.record.report, ahead.tree_mut()?);
        (report.saved > report.effort).then_some((tree, &mut self.store))
    }

    /// Whether a tree that depends on the memo has had to thin it out.
    pub fn has_outgrown_memo(&self) -> bool {
        let mut workers = self.trees().flat_map(|tree| &tree.workers);
        workers.any(|worker| worker.memo.is_thinned())
    }
}
