//! The simplex method on small random programs. Each outcome is checked by its certificate: a feasible
//! point and prices whose exact bound equals its cost, or prices whose bound no point could meet.

use proptest::prelude::*;

use super::*;
use crate::cover::model::testing::{random_matrix, seeded, small_matrix};
use crate::cover::model::{Entry, Item, ItemId, Matrix};
use crate::random::Random;

/// More than all the options of any program here cost together.
const CUTOFF: f64 = 1e5;

fn program(seed: u64) -> Relaxation {
    let matrix = match seed % 2 {
        0 => small_matrix(seed),
        _ => random_matrix(seed, 30, 20 + (seed % 70) as usize),
    };
    let mut random = Random::new(!seed);
    let costs = matrix.options().map(|_| random.below(100) as i64 - 20);
    Relaxation::new(&matrix, costs.collect()).unwrap()
}

/// Solves a subproblem, checks the certificate, and gives the optimum unless it is infeasible.
fn solve(
    simplex: &mut Simplex,
    lp: &Relaxation,
    (taken, free): (&[OptionId], &[OptionId]),
    basis: Option<&[Basic]>,
) -> Option<f64> {
    simplex.restrict(lp, taken, free, basis).unwrap();
    let outcome = simplex.run(CUTOFF, simplex.effort + (1 << 26));
    let bound = lp.bound(&simplex.prices(lp), taken, free, &mut Vec::new());
    let bound = bound as f64 / f64::from(1 << POINT);
    if outcome != Outcome::Optimal {
        assert!(
            outcome == Outcome::CutOff && bound > CUTOFF / 2.0,
            "{outcome:?} at {bound}"
        );
        return None;
    }
    let within = |value: f64, least: i64, most: i64| {
        (least as f64 - 1e-6..=most as f64 + 1e-6).contains(&value)
    };
    let (mut cost, mut covered) = (0.0, alloc::vec![0.0; lp.rows.len()]);
    for (option, &price) in lp.costs.enumerate() {
        let (value, least) = (simplex.value(option), i64::from(taken.contains(&option)));
        assert!(within(
            value,
            least,
            least + i64::from(free.contains(&option))
        ));
        cost += value * price as f64;
        for &(row, times) in lp.columns.line(option) {
            covered[row.index()] += value * f64::from(times);
        }
    }
    for (item, &times) in lp.rows.iter().zip(&covered) {
        assert!(
            within(times, item.least, item.most),
            "{item:?} is covered {times} times"
        );
    }
    // The method works on slightly perturbed costs.
    assert!((cost - bound).abs() < 0.01 && (cost - simplex.objective()).abs() < 0.01);
    Some(cost)
}

fn from_slacks(lp: &Relaxation, subproblem: (&[OptionId], &[OptionId])) -> Option<f64> {
    solve(&mut Simplex::default(), lp, subproblem, Some(&[]))
}

fn agree(one: Option<f64>, other: Option<f64>) -> bool {
    one.zip(other)
        .map_or(one == other, |(one, other)| (one - other).abs() < 0.01)
}

#[test]
fn a_triangle_is_covered_by_half_of_each_edge_and_not_at_all_by_two() {
    let mut matrix = Matrix::default();
    matrix.items.extend([Item::ONCE; 3]);
    for edge in [[0, 1], [1, 2], [0, 2]] {
        matrix
            .entries
            .extend(edge.map(|item| Entry::plain(ItemId(item))));
        matrix.end_option();
    }
    let lp = Relaxation::new(&matrix, [2, 3, 4].into_iter().collect()).unwrap();
    let edges: Vec<_> = OptionId::all(3).collect();
    assert!(agree(from_slacks(&lp, (&[], &edges)), Some(4.5)));
    assert_eq!(from_slacks(&lp, (&[], &edges[..2])), None);
}

#[test]
fn random_programs_are_solved_or_proved_infeasible() {
    let is_feasible = |&seed: &u64| {
        let lp = program(seed);
        from_slacks(&lp, (&[], &Vec::from_iter(OptionId::all(lp.costs.len())))).is_some()
    };
    let feasible = (0..400).filter(is_feasible).count();
    assert!(
        (20..380).contains(&feasible),
        "both outcomes must be tested: {feasible}"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_warm_start_gives_the_same_optimum(seed: u64, takes: [bool; 6]) {
        let (lp, mut simplex) = (program(seed), Simplex::default());
        let (mut taken, mut free) = (Vec::new(), Vec::from_iter(OptionId::all(lp.costs.len())));
        solve(&mut simplex, &lp, (&taken, &free), Some(&[]));
        let root = simplex.basis();
        for take in takes {
            taken.extend(free.pop().filter(|_| take));
            let cold = from_slacks(&lp, (&taken, &free));
            prop_assert!(agree(solve(&mut simplex, &lp, (&taken, &free), None), cold));
            prop_assert!(agree(solve(&mut simplex.clone(), &lp, (&taken, &free), Some(&root)), cold));
        }
    }

    #[test]
    fn a_singular_basis_is_repaired(seed: u64) {
        let (lp, mut random) = (program(seed), Random::new(seed));
        let free = Vec::from_iter(OptionId::all(lp.costs.len()));
        let mut any = || Basic { variable: free[random.below(free.len())], weight: 1.0 };
        let mut basis: Vec<_> = lp.rows.iter().map(|_| any()).collect();
        prop_assume!(!basis.is_empty());
        // With a column twice, it is certain to be singular.
        basis[0] = basis[basis.len() - 1];
        let repaired = solve(&mut Simplex::default(), &lp, (&[], &free), Some(&basis));
        prop_assert!(agree(repaired, from_slacks(&lp, (&[], &free))));
    }
}
