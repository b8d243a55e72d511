//! Every row of the relaxation is checked against every solution that brute force finds.

use alloc::boxed::Box;

use super::super::Bounding;
use super::*;
use crate::Limits;
use crate::cover::engine::{Origin, POINT};
use crate::cover::model::testing::brute_force;
use crate::cover::model::{Colour, Entry, Id, Item, ItemId, Matrix, Subproblem};
use crate::cover::search::strategy::{Goal, Resources, Turn};
use crate::cover::tuning::Tuning;
use crate::random::Random;

/// Thirteen options, each on two of five primary items, and most with a colour for one of two more.
fn graph(random: &mut Random) -> Matrix {
    let mut matrix = Matrix::default();
    let kinds = [(0, 1), (0, 1), (1, 1), (1, 2), (1, 9), (0, 2)];
    for _ in 0..5 {
        let (least, most) = kinds[random.below(kinds.len())];
        matrix.items.push(Item::primary(least, most));
    }
    matrix.items.extend([Item::SECONDARY; 2]);
    for _ in 0..13 {
        let (first, step) = (random.below(5), 1 + random.below(4));
        let ends = [first, (first + step) % 5].map(ItemId::new);
        matrix.entries.extend(ends.map(Entry::plain));
        let (item, colour) = (ItemId::new(5 + random.below(2)), random.below(8));
        let colour = (colour < 6).then(|| Colour::new(colour % 2));
        (matrix.entries).extend((random.below(3) > 0).then_some(Entry { item, colour }));
        matrix.end_option();
    }
    matrix
}

/// Tightens the root of a random problem, checks its rows at each turn, and says whether it had a cut.
fn check_rows(seed: u64, resources: Resources) -> bool {
    let (mut random, limits) = (Random::new(seed), Limits::new());
    let matrix = graph(&mut random);
    let costs = matrix.options().map(|_| random.below(20) as i64 - 14);
    let (mut search, mut lp) =
        Bounding::new(&matrix, costs.collect(), &Subproblem::whole()).unwrap();
    // A cutoff that the cheaper half of the solutions meet has some options fixed, as in a real search.
    let cost = |solution: &Vec<OptionId>| solution.iter().map(|&own| lp.costs[own]).sum::<i64>();
    let mut solutions = brute_force(&matrix);
    solutions.sort_by_key(cost);
    solutions.truncate(solutions.len().div_ceil(2));
    let cutoff = i128::from(solutions.last().map_or(1000, cost)) << POINT;
    let mut has_cut = false;
    for _ in 0..12 {
        let turn = Turn::of(&matrix, Goal::List, &limits, 1000);
        (search.advance(&mut lp, (cutoff, 0), resources, turn, &mut Vec::new())).unwrap();
        has_cut |= (lp.rows.iter()).any(|row| row.origin == Origin::Cut);
        let extended = search.colours.as_ref().map_or(&matrix, |own| &own.matrix);
        let lines = lp.by_rows().unwrap();
        for solution in &solutions {
            let gives = |entry| {
                solution
                    .iter()
                    .any(|&own| matrix.option(own).contains(entry))
            };
            let values = extended.options().map(|(option, entries)| match entries {
                [colour] => f64::from(gives(colour)),
                _ => f64::from(solution.contains(&option)),
            });
            let values = values.collect();
            for (id, row) in lp.rows.enumerate() {
                let total = sum(lines.line(id), &values) as i64;
                assert!((row.least..=row.most).contains(&total), "{seed}: {row:?}");
            }
        }
    }
    has_cut
}

#[test]
fn every_kind_of_cut_holds_for_every_solution_that_is_wanted() {
    for kinds in [0b01, 0b10, 0b11] {
        let tuning = Box::leak(Box::new(Tuning {
            clique_cuts: kinds & 1 != 0,
            zero_half_cuts: kinds & 2 != 0,
            ..Tuning::SMALL
        }));
        let resources = Resources {
            tuning,
            ..Resources::default()
        };
        let with_cuts = (0..500).filter(|&seed| check_rows(seed, resources)).count();
        assert!(
            with_cuts >= 15,
            "{kinds:02b} made cuts only {with_cuts} times"
        );
    }
}
