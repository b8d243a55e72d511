//! Times the building and counting of tiny exact-cover problems beside the `xcov` crate.
//!
//! Each problem has random options of three items, and is built from scratch. The two take turns on
//! the same problems, and each keeps its best time.

use std::hint::black_box;
use std::time::Instant;

use quadrille::cover::Builder;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xcov::{DlxBuilder, ExactCoverProblem, MrvExactCoverSearch};

const PROBLEMS: usize = 1000;
const TURNS: usize = 20;

/// Three different items, numbered from 1 as `xcov` has them.
type Triple = [usize; 3];

fn triple(items: usize, random: &mut impl Rng) -> Triple {
    loop {
        let mut triple = [(); 3].map(|()| 1 + random.next_u32() as usize % items);
        triple.sort_unstable();
        if triple[0] != triple[1] && triple[1] != triple[2] {
            return triple;
        }
    }
}

fn ours(items: usize, options: &[Triple]) -> u64 {
    let mut builder = Builder::new();
    for item in 1..=items {
        builder.primary(item).unwrap();
    }
    for (nth, &option) in options.iter().enumerate() {
        builder.option(nth, option).unwrap();
    }
    builder.build().count().to_u64().unwrap()
}

fn xcov(items: usize, options: &[Triple]) -> u64 {
    let mut builder = DlxBuilder::new(items, 0);
    for option in options {
        builder.add_option(option);
    }
    let (mut search, mut count) = (MrvExactCoverSearch::new(builder.build()), 0);
    while search.search() {
        count += 1;
    }
    count
}

fn main() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for (items, options) in [(9, 12), (18, 40), (30, 70)] {
        let problem = |_| Vec::from_iter((0..options).map(|_| triple(items, &mut random)));
        let problems = Vec::from_iter((0..PROBLEMS).map(problem));
        for problem in &problems {
            assert_eq!(ours(items, problem), xcov(items, problem), "{problem:?}");
        }
        let mut best = [f64::INFINITY; 2];
        for _ in 0..TURNS {
            for (best, count) in best.iter_mut().zip([ours, xcov]) {
                let start = Instant::now();
                for problem in &problems {
                    black_box(count(items, problem));
                }
                *best = best.min(start.elapsed().as_secs_f64() * 1e6 / PROBLEMS as f64);
            }
        }
        let [ours, xcov] = best;
        println!(
            "{items:2} items, {options} options: {ours:6.2} us, xcov {xcov:6.2} us, {:.2}x",
            xcov / ours
        );
    }
}
