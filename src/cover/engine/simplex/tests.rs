//! The simplex method on small random programs. Each outcome is checked by its certificate: a feasible
//! point and prices whose exact bound equals its cost, or prices whose bound no point could meet.

use super::*;
use crate::cover::model::testing::{random_matrix, small_matrix};
use crate::cover::model::{Entry, Id, Item, ItemId, Matrix, OptionId};
use crate::random::Random;

/// More than all the options of any program here cost together.
const CUTOFF: f64 = 1e5;

/// Solves `node` and checks the certificate. `None` if the node is infeasible.
fn solve(simplex: &mut Simplex, lp: &Relaxation, node: SolvedNode) -> Option<SolvedNode> {
    let outcome = simplex.run(CUTOFF, simplex.effort + (1 << 26));
    let PricedNode { node, bound, .. } = simplex.price(lp, node);
    let bound = bound as f64 / f64::from(1 << POINT);
    if outcome != Outcome::Optimal {
        assert!(outcome == Outcome::CutOff && bound > CUTOFF / 2.0);
        return None;
    }
    let within = |x: f64, least: i64, most: i64| least as f64 - 1e-6 < x && x < most as f64 + 1e-6;
    let (mut cost, mut sums) = (0.0, vec![0.0; lp.rows.len()]);
    for (option, &price) in lp.costs.enumerate() {
        let (taken, free) = (node.taken.contains(&option), node.free.contains(&option));
        let value = simplex.value(option);
        assert!(within(value, taken.into(), (taken || free).into()));
        cost += value * price as f64;
        (lp.columns[option].iter()).for_each(|term| sums[term.0.index()] += value);
    }
    let mut rows = lp.rows.iter().zip(sums);
    assert!(rows.all(|(row, sum)| within(sum, row.least, row.most)));
    // The method works on slightly perturbed costs.
    assert!((cost - bound).abs() < 0.01 && (cost - node.objective).abs() < 0.01);
    Some(node)
}

/// The root starts from the slacks. Its descendants start warm, from a stored basis, or from a singular one.
#[test]
fn from_any_basis_a_program_is_solved_or_proved_infeasible() {
    let mut solved = 0;
    for seed in 0..600 {
        let matrices = [small_matrix(seed), random_matrix(seed, 30, 90)];
        let (matrix, mut random) = (&matrices[seed as usize % 2], Random::new(seed));
        let costs = matrix.options().map(|_| random.below(100) as i64 - 20);
        let lp = Relaxation::new(matrix, costs.collect());
        let (mut simplex, mut node) = (Simplex::default(), SolvedNode::default());
        node.free.extend(OptionId::all(lp.costs.len()));
        simplex.enter(&lp, &node, false);
        while let Some(parent) = solve(&mut simplex, &lp, node).filter(|own| own.free.len() > 1) {
            (node, solved) = (parent, solved + 1);
            let (option, start) = (node.free.pop(), random.below(3));
            node.taken.extend(option.filter(|_| random.below(4) == 0));
            if let (2, [first, .., last]) = (start, &mut node.basis[..]) {
                *first = *last;
            }
            simplex.enter(&lp, &node, start == 0);
        }
    }
    assert!(solved > 1000, "only {solved} were feasible");
}

/// If each option is a run of items, some optimum has no fractions, and so is the cheapest exact cover.
#[test]
fn pivot_by_pivot_the_bound_rises_to_the_optimum_that_brute_force_finds() {
    for seed in 0..300 {
        let (mut matrix, mut random) = (Matrix::default(), Random::new(seed));
        matrix.items.extend([Item::ONCE; 6]);
        // The items and the cost of every set of options that do not overlap.
        let mut packings = vec![(0, 0)];
        let costs = [(); 12].map(|()| random.below(100) as i64);
        for cost in costs {
            let first = random.below(6);
            let run = ItemId::all(6).skip(first).take(1 + random.below(3));
            let items: u32 = run.clone().map(|item| 1 << item.index()).sum();
            (matrix.entries).extend(run.map(|item| Entry { item, colour: None }));
            matrix.end_option();
            let fitting = packings.clone().into_iter().filter(|it| it.0 & items == 0);
            packings.extend(fitting.map(|it| (it.0 | items, it.1 + cost)));
        }
        let covers = packings.iter().filter(|it| it.0 == 0b11_1111);
        let cheapest = covers.map(|it| it.1 as f64).reduce(f64::min);

        let lp = Relaxation::new(&matrix, costs.into_iter().collect());
        let (mut simplex, mut node) = (Simplex::default(), SolvedNode::default());
        node.free.extend(OptionId::all(costs.len()));
        simplex.enter(&lp, &node, false);
        // With no effort to spend, it pauses after each pivot.
        let mut pauses = 0;
        while simplex.run(CUTOFF, 0) == Outcome::Paused {
            pauses += 1;
            assert_eq!(simplex.pivots, pauses);
            assert!(simplex.vertex.objective < cheapest.unwrap_or(f64::MAX) + 0.01);
        }
        assert!(pauses > 0 || cheapest.is_none());
        let optimum = solve(&mut simplex, &lp, node).map(|it| it.objective.round());
        assert_eq!(optimum, cheapest, "seed {seed}");
    }
}

/// A search that is stopped prices the node that it has just entered, perhaps after links were added.
#[test]
fn a_node_can_be_priced_before_it_is_run() {
    let matrix = random_matrix(1, 30, 90);
    let mut lp = Relaxation::new(&matrix, matrix.options().map(|_| 1).collect());
    let (mut simplex, mut node) = (Simplex::default(), SolvedNode::default());
    simplex.enter(&lp, &node, false);
    assert_eq!(simplex.run(CUTOFF, u64::MAX), Outcome::CutOff);
    let link = Cut::at_most(0, vec![], RowKind::Link);
    lp.revise(&mut node, false, &vec![link; 20]);
    simplex.enter(&lp, &node, false);
    assert_eq!(simplex.price(&lp, node).bound, 0);
}
