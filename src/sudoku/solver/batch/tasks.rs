//! The scalar work between rounds: guessing, backtracking, and keeping every lane busy.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::Simd;

use super::jobs::{Job, Jobs};
use super::packed::Packed;
use super::rows::{Event, Rows};
use super::rules::Planes;
use super::stacks::{Stack, Stacks};
use crate::ones::ones;
use crate::sudoku::Candidates;
use crate::sudoku::solver::single::Search;

/// The job that a lane is working on, and the guesses that it has yet to try.
#[derive(Clone, Copy, Default)]
struct Task {
    job: Job,
    stack: Stack,
}

/// A depth-first search in each lane.
pub(super) struct Tasks<S: Simd> {
    pub(super) planes: Box<Planes<S>>,
    tasks: Vec<Task>,
    /// A bit for each lane that has a task, 64 lanes to a group.
    busy: Vec<u64>,
    stacks: Stacks,
}

/// The lanes of `group` whose bits are set in `bits`.
#[cfg_attr(optimized, inline(always))]
fn lanes(group: usize, bits: u64) -> impl Iterator<Item = usize> {
    ones(bits).map(move |bit| group * 64 + bit)
}

impl<S: Simd> Tasks<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(simd: S) -> Self {
        let lanes = Rows::<S>::LANES;
        Self {
            planes: Box::new(Planes::new(simd)),
            tasks: vec![Task::default(); lanes],
            busy: vec![0; lanes / 64],
            stacks: Stacks::new(8 * lanes),
        }
    }

    /// How many lanes have a task.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn busy(&self) -> usize {
        self.busy.iter().map(|bits| bits.count_ones()).sum::<u32>() as usize
    }

    /// Readies every lane for more rounds. Returns how many guessed.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn advance(&mut self, simd: S, jobs: &mut Jobs<'_>) -> u64 {
        let mut guesses = 0;
        for group in 0..Rows::<S>::LANES / 64 {
            guesses += u64::from(self.handle_events(simd, group, jobs));
            self.refill(simd, group, jobs);
        }
        self.steal_work(jobs);
        guesses
    }

    /// Has the stuck lanes of a group guess, and the solved and dead ones backtrack. Returns how
    /// many guessed.
    #[cfg_attr(optimized, inline(always))]
    fn handle_events(&mut self, simd: S, group: usize, jobs: &mut Jobs<'_>) -> u32 {
        let busy = self.busy[group];
        let stuck = busy & self.planes.candidates.lanes_with(group, Event::Stuck);
        let solved = busy & self.planes.candidates.lanes_with(group, Event::Solved);
        let dead = busy & self.planes.candidates.lanes_with(group, Event::Dead);
        for lane in lanes(group, stuck) {
            let other = self.stacks.push(&mut self.tasks[lane].stack);
            self.planes.candidates.split(lane, other);
        }
        for lane in lanes(group, solved) {
            if let Some(grid) = jobs.note_solutions(self.tasks[lane].job, 1) {
                self.planes.candidates.get(lane).write(simd, grid);
            }
        }
        for lane in lanes(group, dead) {
            jobs.note_dead_end(self.tasks[lane].job);
        }
        for lane in lanes(group, solved | dead) {
            let task = &mut self.tasks[lane];
            if !jobs.is_open(task.job) {
                while self.stacks.pop(&mut task.stack).is_some() {}
            }
            match self.stacks.pop(&mut task.stack) {
                Some(packed) => self.planes.candidates.set(lane, packed),
                None => self.busy[group] &= !(1 << (lane % 64)),
            }
        }
        stuck.count_ones()
    }

    /// Gives the idle lanes of a group new jobs, while there are any.
    #[cfg_attr(optimized, inline(always))]
    fn refill(&mut self, simd: S, group: usize, jobs: &mut Jobs<'_>) {
        for lane in lanes(group, !self.busy[group]) {
            let Some(job) = jobs.next() else { return };
            self.planes.candidates.set(lane, &jobs.start(simd, job));
            self.tasks[lane].job = job;
            self.busy[group] |= 1 << (lane % 64);
        }
    }

    /// Lets idle lanes take over untried guesses, so that a few hard grids still fill the vector.
    #[cfg_attr(optimized, inline(always))]
    fn steal_work(&mut self, jobs: &Jobs<'_>) {
        let mut donor = 0;
        for group in 0..self.busy.len() {
            for lane in lanes(group, !self.busy[group]) {
                let packed = loop {
                    let Some(task) = self.tasks.get_mut(donor) else {
                        return;
                    };
                    if task.stack != Stack::EMPTY && jobs.is_open(task.job) {
                        break self.stacks.pop(&mut task.stack).unwrap_or(&Packed::DEAD);
                    }
                    donor += 1;
                };
                self.planes.candidates.set(lane, packed);
                self.tasks[lane].job = self.tasks[donor].job;
                self.busy[group] |= 1 << (lane % 64);
            }
        }
    }

    /// Finishes the grid and the untried guesses of every busy lane with the single kernel.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn hand_over(&mut self, jobs: &mut Jobs<'_>, search: &mut Search) {
        for (group, &busy) in self.busy.iter().enumerate() {
            for lane in lanes(group, busy) {
                let task = &mut self.tasks[lane];
                *self.stacks.push(&mut task.stack) = self.planes.candidates.get(lane);
                while jobs.is_open(task.job)
                    && let Some(packed) = self.stacks.pop(&mut task.stack)
                {
                    search.begin(Candidates::from(packed));
                    jobs.finish(task.job, search);
                }
            }
        }
    }
}
