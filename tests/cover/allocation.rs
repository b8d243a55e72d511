//! A search that is used again allocates nothing, and one that is short of memory does without rivals.

#![allow(unsafe_code, reason = "an allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quadrille::cover::{Builder, Engine, Problem, Search};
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
        assert!(matches!(counts, [1..150, 0]), "{counts:?}");
    }
}

#[test]
fn a_small_search_under_assumptions_allocates_only_the_first_time() {
    // The first fits in machine words, and the second takes the small links.
    for problem in [queens(6), queens(12)] {
        let options = Vec::from_iter(problem.options().map(|(id, _)| id));
        let mut search = problem.search();
        let counts = allocations(|| {
            search.reset();
            search.assume(options[1]).unwrap();
            search.forbid(options[2]).unwrap();
            assert!(search.next_solution().unwrap().is_some());
        });
        assert_eq!(counts[1], 0);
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

/// A ring of `size` items. Each option has one item, or two neighbours, and a cost.
fn priced_ring(size: usize, are_joined: bool) -> Problem<usize, usize> {
    let mut builder = Builder::new();
    for item in 0..size {
        builder.primary(item).unwrap();
    }
    for nth in 0..2 * size {
        let (item, is_pair) = (nth / 2, are_joined && nth % 2 == 1);
        let items = [item, (item + 1) % size].into_iter();
        let option = builder.option(nth, items.take(1 + usize::from(is_pair)));
        builder
            .set_cost(option.unwrap(), (nth * 7919 % 101) as i64)
            .unwrap();
    }
    builder.build()
}

/// An abort would end the whole test program.
#[test]
fn under_any_cap_on_memory_every_question_gets_an_answer_or_an_error() {
    type Question = fn(Search<usize>) -> Result<(), Stop>;
    let questions: [Question; 6] = [
        |mut search| search.next_solution().map(drop),
        |mut search| search.count().map(drop),
        |search| search.cheapest(1).finish(),
        |search| search.sample(3, 0).map(drop),
        |search| search.forced().map(drop),
        |search| search.why().map(drop),
    ];
    for problem in [false, true].map(|are_joined| priced_ring(12_000, are_joined)) {
        for (nth, question) in questions.iter().enumerate() {
            let under_cap = |cap: usize| {
                let search = problem.search().limits(Limits::new().steps(if nth == 2 {
                    200
                } else {
                    70_000
                }));
                ROOM.set(cap);
                let outcome = question(search);
                ROOM.set(usize::MAX);
                outcome
            };
            let caps = (0..14).map(|step| (2e6 * 1.3_f64.powi(step)) as usize);
            let is_refused: Vec<_> = caps
                .map(|cap| under_cap(cap) == Err(Stop::Memory))
                .collect();
            assert!(is_refused[0] && !is_refused[13], "{nth}: {is_refused:?}");
        }
    }
}

/// An abort would end the whole test program.
#[cfg(feature = "formats")]
#[test]
fn under_any_cap_on_memory_a_text_is_read_or_refused() {
    use quadrille::cover::dlx::{self, ProblemFormat};

    const MIB: usize = 1 << 20;
    let colours = (0..400).map(|nth| format!("a x:{nth}{}\n", "c".repeat(10_000)));
    let colours = String::from("a | x\n") + &String::from_iter(colours);
    let not_utf8 = [&vec![0xff; MIB][..], b"\n"].concat().repeat(2);
    let commas = format!("a,b,c\n1,0,1\n{}\n", ",".repeat(900_000));
    let numpy = format!("[[1 0]\n{}]", format!("{:9000}[0 1]\n", "").repeat(400));
    let texts = [
        (colours.as_bytes(), None),
        (&not_utf8, None),
        (commas.as_bytes(), None),
        (numpy.as_bytes(), Some(ProblemFormat::Matrix)),
    ];
    for (nth, (text, format)) in texts.into_iter().enumerate() {
        let is_refused = [1, 6, 10, 14, 19, 24, 100].map(|cap| {
            ROOM.set(cap * MIB);
            let outcome = dlx::read_as(text, format, quadrille::Encoding::default());
            ROOM.set(usize::MAX);
            outcome.is_err_and(|error| error.to_string().contains("memory"))
        });
        assert!(is_refused[0] && !is_refused[6], "{nth}: {is_refused:?}");
    }
}
