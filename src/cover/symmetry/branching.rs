//! Orbital branching (Ostrowski, Linderoth, Rossi and Smriglio): cases of which each stands for several.
//!
//! There are two ways to branch.
//!
//! - **On an item** that is covered once. The symmetries that fix it sort its options into orbits, and
//!   all the options of an orbit are in equally many solutions. So one of them is tried, and its count is
//!   multiplied by the length of the orbit. The X pentomino is tried in one quarter of the board.
//! - **On orbits of options**, which pays where the group moves every item, as it moves the rows of the
//!   queens. A solution that has `m` of an orbit's `n` options has the first of them in `m` of every `n`
//!   images. So the solutions that have that option count `n / m` times each. The whole orbit is then
//!   forbidden, and the next one follows.

use alloc::vec::Vec;

use super::group::Group;
use crate::Stop;
use crate::cover::model::{
    Allowance, Columns, Coverage, Footprint, Id, Item, Lists, Matrix, OptionId, Partition,
    Subproblem, ranked,
};
use crate::cover::tuning::Tuning;

/// The weight of a case that counts once. Every `m` up to 16 divides it.
pub(crate) const WHOLE_CASE: u64 = 720_720;

/// A subproblem whose solutions each stand for `weight / WHOLE_CASE` solutions.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub subproblem: Subproblem,
    pub weight: u64,
    /// Whether some of the symmetries are likely to be left in it.
    pub is_symmetric: bool,
}

impl Group {
    /// The options of the best item to branch on, in the orbits of the symmetries that fix it. Every
    /// solution has an image that takes the first option of one of them. Empty if no item gains.
    pub fn item_orbits(&self, matrix: &Matrix, allowance: &mut Allowance) -> Vec<Vec<OptionId>> {
        allowance.spend((4 + self.generators.len()) * matrix.entries.len());
        // Two entries of one item are in one orbit just if a symmetry that fixes the item joins them.
        let mut entries = Partition::new(matrix.entries.len());
        (self.generators.iter()).for_each(|generator| entries.join_images(&generator.entries));
        let leaders = entries.into_leaders();
        let mut orbits = best_item(matrix, |it| it == Item::ONCE, &leaders, &|it| it.len());
        gather(matrix, &mut orbits);
        orbits
    }

    /// The cases of the problem, or none if the group is of no use. It branches on orbits of options
    /// only if that gains much more, and makes at most `most` cases so.
    pub fn cases(
        &self,
        matrix: &Matrix,
        most: usize,
        allowance: &mut Allowance,
        tuning: &Tuning,
    ) -> Result<Vec<Case>, Stop> {
        let (orbits, columns) = (self.item_orbits(matrix, allowance), Columns::of(matrix)?);
        let mut cases = self.on_item(&orbits, tuning);
        // If a search would leave the item until late, each case repeats the work that comes before it.
        let once = columns.iter().filter(|it| matrix.items[it.0] == Item::ONCE);
        let fewest = once.map(|it| it.1.len()).filter(|&ways| ways > 1).min();
        let is_late = orbits.len() > tuning.most_orbits_ratio * fewest.unwrap_or(0);
        if is_late && cases.len() > 1 && self.order <= tuning.small_group {
            cases.clear();
        }
        let longest = orbits.iter().map(Vec::len).max().unwrap_or(1) as u64;
        let pays = self.order >= tuning.orbit_gain * longest || cases.is_empty();
        Ok((pays.then(|| self.on_orbits(matrix, most)).flatten()).unwrap_or(cases))
    }

    /// A case of this `weight` that is to have `option`. It does not yet assume or forbid anything.
    fn case(&self, option: OptionId, weight: u64) -> Case {
        Case {
            subproblem: Subproblem::whole(),
            weight,
            is_symmetric: (self.orbit(option).len() as u64) < self.order,
        }
    }

    /// The options whose `orbits` are equally long share a case, and so a memo. But one that keeps some
    /// of a large group has a case of its own, in which that can be used again.
    fn on_item(&self, orbits: &[Vec<OptionId>], tuning: &Tuning) -> Vec<Case> {
        let mut cases = Vec::<Case>::new();
        for orbit in orbits {
            let weight = WHOLE_CASE * orbit.len() as u64;
            let mut case = self.case(orbit[0], weight);
            let is_like = |it: &&mut Case| it.weight == weight && it.subproblem.assumed.is_empty();
            if case.is_symmetric && self.order > tuning.small_group || orbits.len() == 1 {
                case.subproblem.assumed.push(orbit[0]);
            } else if let Some(shared) = cases.iter_mut().find(is_like) {
                shared.subproblem.forbidden.retain(|&it| it != orbit[0]);
                shared.subproblem.share += 1.0;
                continue;
            } else {
                let others = orbits.iter().flatten().filter(|&&it| it != orbit[0]);
                case.subproblem.forbidden.extend(others);
            }
            cases.push(case);
        }
        cases
    }

    fn on_orbits(&self, matrix: &Matrix, most: usize) -> Option<Vec<Case>> {
        let leaders = (matrix.entries_by_option()).map(|it| self.leaders[it.1.index()]);
        let length = |run: &[OptionId]| self.orbit(run[0]).len();
        // Every solution has an option in one of the orbits that meet a needy item.
        let runs = best_item(matrix, |it| it.least > 0, &Vec::from_iter(leaders), &length);
        let (mut cases, mut forbidden) = (Vec::new(), Vec::new());
        let mut coverage = Coverage::default();
        for orbit in runs.iter().map(|run| self.orbit(run[0])) {
            // The sets of the orbit's options that have the first, and do not clash.
            let mut sets = Vec::from([Vec::from([orbit[0]])]);
            while let Some(assumed) = sets.pop() {
                let size = assumed.len() as u64;
                (cases.len() + sets.len() < most).then_some(())?;
                WHOLE_CASE.is_multiple_of(size).then_some(())?;
                coverage.start(matrix, &assumed);
                let later = orbit.iter().filter(|&it| Some(it) > assumed.last());
                let fitting = later.filter(|&&option| coverage.fits(matrix, option));
                sets.extend(fitting.map(|&option| [&assumed[..], &[option]].concat()));
                let mut case = self.case(orbit[0], WHOLE_CASE / size * orbit.len() as u64);
                let others = orbit.iter().filter(|option| !assumed.contains(option));
                case.subproblem.forbidden.extend(others.chain(&forbidden));
                case.subproblem.assumed = assumed;
                case.subproblem.share = 1.0 / size.pow(3) as f64;
                cases.push(case);
            }
            forbidden.extend(orbit);
        }
        (!cases.is_empty()).then_some(cases)
    }
}

/// The options of the best item that `is_fit`, in a run for each of the `orbits` that its entries are in.
/// Few orbits of great `length` are best. There are no runs if no orbit is longer than 1.
fn best_item(
    matrix: &Matrix,
    is_fit: fn(Item) -> bool,
    orbits: &[usize],
    length: &dyn Fn(&[OptionId]) -> usize,
) -> Vec<Vec<OptionId>> {
    let entries = matrix.entries_by_option().zip(orbits);
    let pairs = entries.map(|((entry, option), &orbit)| (entry.item, (orbit, option)));
    let columns = Lists::grouped(matrix.items.len(), pairs);
    let mut best = (f64::INFINITY, Vec::new());
    for (_, column) in columns.iter().filter(|it| is_fit(matrix.items[it.0])) {
        let order = ranked(column.len(), &mut |nth| column[nth].0 as u64);
        let options = |run: &[(u64, usize)]| run.iter().map(|it| column[it.1].1).collect();
        let runs: Vec<Vec<_>> = order.chunk_by(|a, b| a.0 == b.0).map(options).collect();
        // The branches that are left, over the factor that is gained.
        let ways: usize = runs.iter().map(|run| length(run)).sum();
        let cost = runs.len() as f64 * runs.len() as f64 / ways as f64;
        if runs.len() < ways && cost < best.0 {
            best = (cost, runs);
        }
    }
    best.1
}

/// Puts first in each of `orbits` the option that is nearest to one chosen option, as heat spreads from it.
///
/// So the X pentomino is always in the same quarter of the board. Its branches then reach the same
/// subproblems more often, which halves the work of a search with a memo.
fn gather(matrix: &Matrix, orbits: &mut [Vec<OptionId>]) {
    let mut heat = vec![0.0_f64; matrix.items.len()];
    let items = |option| matrix.option(option).iter().map(|it| it.item.index());
    let heat_of = |heat: &[f64], option| items(option).map(|item| heat[item]).sum::<f64>();
    let longest = orbits.iter().max_by_key(|orbit| orbit.len());
    (longest.into_iter().flat_map(|orbit| items(orbit[0]))).for_each(|item| heat[item] = 1.0);
    for _ in 0..2 {
        let before = heat.clone();
        for (option, _) in matrix.options() {
            let own = heat_of(&before, option);
            items(option).for_each(|item| heat[item] += own);
        }
    }
    for orbit in orbits {
        let nearest = (0..orbit.len()).max_by_key(|&nth| heat_of(&heat, orbit[nth]).to_bits());
        orbit.swap(0, nearest.unwrap_or(0));
    }
}

/// What is left of a problem, and the id that each of its options has in the whole.
type Remainder = (Matrix, Vec<OptionId>);

/// The problem that `root` leaves of `matrix`. `None` if it plainly has no solution.
pub(crate) fn remainder(matrix: &Matrix, root: &Subproblem) -> Result<Option<Remainder>, Stop> {
    Footprint::COPY.check(matrix)?;
    let mut coverage = Coverage::default();
    let Some(options) = coverage.free_options(matrix, root) else {
        return Ok(None);
    };
    let (left, _) = coverage.remainder(matrix, &options)?;
    // An item that has lost all its options is not in what is left.
    let needy = (matrix.items.enumerate()).filter(|&(id, item)| item.least > coverage.times(id));
    let is_possible = needy.count() == left.items.iter().filter(|item| item.least > 0).count();
    Ok(is_possible.then_some((left, options)))
}

/// Narrows `whole` so that it keeps at least one of its cheapest solutions, and gives the order of its
/// group if that was of use. Options past the end of `costs` are free.
pub(crate) fn break_symmetry(
    (matrix, whole): (&Matrix, &mut Subproblem),
    costs: &[i64],
    allowance: &mut Allowance,
    reward: u64,
) -> Result<Option<u64>, Stop> {
    let mut order = None;
    while let Some((left, options)) = remainder(matrix, whole)? {
        let cost = |option: &OptionId| costs.get(option.index()).map_or(0, |&cost| cost as u64);
        let labels = Vec::from_iter(options.iter().map(cost));
        let reward = if order.is_none() { reward } else { 0 };
        let group = Group::find((&left, &labels), u64::MAX, allowance, reward);
        let Some(group) = group.filter(|group| group.order > 1) else {
            break;
        };
        let original = |option: &OptionId| options[option.index()];
        match &group.item_orbits(&left, allowance)[..] {
            [] => break,
            [only] => whole.assumed.push(original(&only[0])),
            all => (whole.forbidden).extend(all.iter().flat_map(|it| &it[1..]).map(original)),
        }
        order.get_or_insert(group.order);
    }
    allowance.limits.check()?;
    Ok(order)
}
