//! A matrix as a graph, and colour refinement on it.
//!
//! The vertices are the options and the *points*: the items, and each pair of an item and a colour. To
//! keep the two kinds of colour apart, the one that refinement gives a vertex is called its *hash*.
//! Vertices that a symmetry can exchange always have the same hash.

use alloc::vec::Vec;

use crate::cover::model::{Allowance, Id, Item, Matrix, OptionId, Palette, earlier_copies, ranked};
use crate::random::mix;

/// The measured effort of sorting, for each element.
const SORTING: usize = 4;

/// Where a symmetry takes each option, and each entry of the matrix.
#[derive(Clone, Debug)]
pub(crate) struct Permutation {
    pub options: Vec<u32>,
    pub entries: Vec<u32>,
}

pub(super) struct Graph<'a> {
    matrix: &'a Matrix,
    /// For each option, its label and the number of its earlier copies.
    labels: Vec<(u64, u32)>,
    /// The point of each entry. The points are the keys of the [`Palette`].
    points: Vec<u32>,
    /// For each point, its item and the point of that item.
    owners: Vec<(Item, usize)>,
}

#[derive(Clone)]
pub(super) struct Hashes {
    pub options: Vec<u64>,
    points: Vec<u64>,
    /// How many different hashes the points have.
    classes: usize,
}

impl Hashes {
    /// The same hashes, except that `option` has one of its own.
    pub fn singling_out(&self, option: usize) -> Self {
        let mut hashes = self.clone();
        hashes.options[option] = mix(!hashes.options[option]);
        hashes
    }
}

impl<'a> Graph<'a> {
    /// The graph of `matrix`, whose options past the end of `labels` have the label 0.
    pub fn new(matrix: &'a Matrix, labels: &[u64], allowance: &mut Allowance) -> Option<Self> {
        let coloured = matrix.entries.iter().filter(|entry| entry.colour.is_some());
        let sorted = matrix.option_count() + coloured.count();
        allowance.spend(matrix.entries.len() + SORTING * sorted)?;
        let (palette, mut owners) = (Palette::new(matrix).ok()?, Vec::new());
        for (id, &item) in matrix.items.enumerate() {
            let point = palette.key(id);
            owners.resize(point + 1 + palette.colours_of(id).len(), (item, point));
        }
        let mut numbered: Vec<(u64, u32)> = Vec::new();
        for (option, copy) in earlier_copies(matrix, labels).into_iter().enumerate() {
            let number = copy.map_or(0, |copy| numbered[copy.index()].1 + 1);
            numbered.push((labels.get(option).copied().unwrap_or(0), number));
        }
        Some(Self {
            matrix,
            labels: numbered,
            points: palette.keys,
            owners,
        })
    }

    /// The hashes of the labels and the items, before any refinement.
    pub fn first_hashes(&self) -> Hashes {
        let point = |(point, &(item, owner)): (usize, &(Item, usize))| {
            let kind = 2 * u64::from(item.primary) + u64::from(point == owner);
            mix(mix(u64::from(item.least) << 32 | u64::from(item.most)) ^ kind)
        };
        let option = |&(label, copy): &(u64, u32)| mix(mix(label) ^ u64::from(copy));
        Hashes {
            options: self.labels.iter().map(option).collect(),
            points: self.owners.iter().enumerate().map(point).collect(),
            classes: 0,
        }
    }

    /// Mixes the hashes of each vertex's neighbours into its own, until that tells no more points apart.
    pub fn refine(&self, mut hashes: Hashes, allowance: &mut Allowance) -> Option<Hashes> {
        let (matrix, mut sums) = (self.matrix, Vec::new());
        loop {
            allowance.spend(self.points.len() / 2 + SORTING * self.owners.len())?;
            sums.clone_from(&hashes.points);
            for (option, hash) in hashes.options.iter_mut().enumerate() {
                let points = &self.points[matrix.span(OptionId::new(option))];
                let add = |sum: u64, &point: &u32| sum.wrapping_add(hashes.points[point as usize]);
                *hash = mix(points.iter().fold(*hash, add));
                for &point in points {
                    sums[point as usize] = sums[point as usize].wrapping_add(*hash);
                }
            }
            for (pair, &(_, owner)) in self.owners.iter().enumerate().filter(|it| it.0 != it.1.1) {
                sums[owner] = sums[owner].wrapping_add(mix(sums[pair]));
                sums[pair] = sums[pair].wrapping_add(mix(hashes.points[owner]));
            }
            for (hash, &sum) in hashes.points.iter_mut().zip(&sums) {
                *hash = mix(sum);
            }
            sums.sort_unstable();
            sums.dedup();
            if sums.len() <= core::mem::replace(&mut hashes.classes, sums.len()) {
                return Some(hashes);
            }
        }
    }

    /// The effort of one call of [`symmetry`](Self::symmetry).
    pub fn checking_effort(&self) -> usize {
        self.points.len() + 2 * SORTING * (self.labels.len() + self.owners.len())
    }

    /// The permutation that takes each vertex to the one that has its hash in `to`, if that is a
    /// symmetry. The check is exact, so no answer rests on hashes being different.
    pub fn symmetry(&self, from: &Hashes, to: &Hashes) -> Option<Permutation> {
        let (matrix, options) = (self.matrix, matching(&from.options, &to.options));
        let points = matching(&from.points, &to.points);
        // Each item must go to one with the same bounds, and take its pairs along.
        for (&(item, owner), &image) in self.owners.iter().zip(&points) {
            (self.owners[image as usize] == (item, points[owner] as usize)).then_some(())?;
        }
        let (mut places, mut entries) = (vec![usize::MAX; points.len()], Vec::new());
        for (option, &image) in options.iter().enumerate() {
            let [own, other] = [option, image as usize].map(|it| matrix.span(OptionId::new(it)));
            if own.len() != other.len() || self.labels[option] != self.labels[image as usize] {
                return None;
            }
            (other.clone()).for_each(|at| places[self.points[at] as usize] = at);
            for &point in &self.points[own] {
                let place = places[points[point as usize] as usize];
                entries.push(other.contains(&place).then_some(place as u32)?);
            }
        }
        Some(Permutation { options, entries })
    }
}

/// The permutation that takes each place in `from` to the place in `to` that has the same rank.
fn matching(from: &[u64], to: &[u64]) -> Vec<u32> {
    let mut images = vec![0; from.len()];
    let [from, to] = [from, to].map(|hashes| ranked(hashes.len(), &mut |nth| hashes[nth]));
    (from.iter().zip(to)).for_each(|(own, other)| images[own.1] = other.1 as u32);
    images
}
