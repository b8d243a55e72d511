//! A search that is used again allocates nothing, and one that is short of memory does without rivals.

#![allow(unsafe_code, reason = "an allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quadrille::cover::Engine;
use quadrille::{Limits, Stop};

use crate::common::sample;
use crate::problems::queens;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    /// The bytes that this thread may yet take.
    static ROOM: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Counting;

// SAFETY: a call is refused or goes to the system's allocator unchanged, and the counters allocate nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        let Some(left) = ROOM.get().checked_sub(layout.size()) else {
            return std::ptr::null_mut();
        };
        ROOM.set(left);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ROOM.set(ROOM.get().saturating_add(layout.size()));
        // SAFETY: the pointer came from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The allocations that `work` makes the first time, and the second.
fn allocations(mut work: impl FnMut()) -> [u64; 2] {
    [(); 2].map(|()| {
        let before = ALLOCATIONS.get();
        work();
        ALLOCATIONS.get() - before
    })
}

#[test]
fn lending_solutions_allocates_only_the_first_time() {
    let problem = queens(9);
    for engine in [Engine::Auto, Engine::Links] {
        let mut search = problem.search().engine(engine);
        let counts = allocations(|| {
            search.reset();
            while search.next_solution().unwrap().is_some() {}
        });
        assert!(matches!(counts, [1..100, 0]), "{counts:?}");
    }
}

#[test]
fn filling_a_frame_reuses_the_arena() {
    let line = sample("hard", 1)[0].to_ascii();
    let frame = std::array::from_fn(|r| std::array::from_fn(|c| line[r * 9 + c].into()));
    let counts = allocations(|| _ = quadrille::fill_frame(&mut { frame }).unwrap());
    assert_eq!(counts[1], 0);
}

#[test]
fn a_race_goes_on_without_the_rivals_that_there_is_no_memory_for() {
    let problem = queens(150);
    let mut search = problem
        .search()
        .memo_bytes(0)
        .limits(Limits::new().steps(1));
    assert_eq!(search.count_up_to(1), Err(Stop::Steps));
    search.set_limits(Limits::new().steps(100_000));
    let mut roomy = search.clone();
    // Enough for the stack of one tree, and not for the links of another.
    ROOM.set(1 << 20);
    let cramped = search.count_up_to(1);
    ROOM.set(usize::MAX);
    assert_eq!((cramped, roomy.count_up_to(1)), (Err(Stop::Steps), Ok(1)));
}
