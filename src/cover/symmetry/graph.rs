//! A matrix as a graph, and colour refinement on it.
//!
//! The vertices are the options and the *points*: the items, and each pair of an item and a colour. To
//! keep the two kinds of colour apart, the one that refinement gives a vertex is called its *hash*.
//! Vertices that a symmetry can exchange always have the same hash.

use alloc::vec::Vec;

use super::group::Permutation;
use crate::cover::model::{Allowance, Id, ItemId, Matrix, OptionId};

/// The measured effort of sorting, for each element.
const SORTING: usize = 4;

pub(super) struct Graph<'a> {
    matrix: &'a Matrix,
    /// For each option, its label and the number of its earlier copies.
    labels: Vec<(u64, u32)>,
    /// The point of each entry. The items come first among the points.
    points: Vec<u32>,
    /// The item of each point.
    owners: Vec<ItemId>,
}

#[derive(Clone)]
pub(super) struct Hashes {
    pub options: Vec<u64>,
    points: Vec<u64>,
    /// How many different hashes the points have.
    classes: usize,
}

impl Hashes {
    /// A number that is the same for two sets of hashes if a symmetry takes one to the other.
    pub fn invariant(&self) -> u64 {
        self.options.iter().fold(0, |sum, &it| sum.wrapping_add(it))
    }
}

impl<'a> Graph<'a> {
    /// The graph of `matrix`, whose options past the end of `labels` have the label 0.
    pub fn new(matrix: &'a Matrix, labels: &[u64], allowance: &mut Allowance) -> Option<Self> {
        allowance.spend(matrix.entries.len() + SORTING * matrix.option_count())?;
        let mut owners = Vec::from_iter(ItemId::all(matrix.items.len()));
        let mut points = Vec::from_iter(matrix.entries.iter().map(|entry| entry.item.0));
        let pairs = matrix.entries.iter().zip(0..).filter_map(|(entry, at)| {
            Some((
                u64::from(entry.item.0) << 32 | entry.colour?.index() as u64,
                at,
            ))
        });
        let mut pairs: Vec<(u64, u32)> = pairs.collect();
        allowance.spend(SORTING * pairs.len())?;
        pairs.sort_unstable();
        for run in pairs.chunk_by(|a, b| a.0 == b.0) {
            for &(_, at) in run {
                points[at as usize] = owners.len() as u32;
            }
            owners.push(matrix.entries[run[0].1 as usize].item);
        }
        let mut numbered: Vec<(u64, u32)> = Vec::new();
        for (option, copy) in earlier_copies(matrix, labels).into_iter().enumerate() {
            let number = copy.map_or(0, |copy| numbered[copy.index()].1 + 1);
            numbered.push((labels.get(option).copied().unwrap_or(0), number));
        }
        Some(Self {
            matrix,
            labels: numbered,
            points,
            owners,
        })
    }

    /// The refined hashes, with no option singled out.
    pub fn root(&self, allowance: &mut Allowance) -> Option<Hashes> {
        let point = |(point, &owner): (usize, &ItemId)| {
            let item = self.matrix.items[owner];
            let kind = 2 * u64::from(item.primary) + u64::from(point == owner.index());
            mix(mix(u64::from(item.least) << 32 | u64::from(item.most)) ^ kind)
        };
        let option = |&(label, copy): &(u64, u32)| mix(mix(label) ^ u64::from(copy));
        let hashes = Hashes {
            options: self.labels.iter().map(option).collect(),
            points: self.owners.iter().enumerate().map(point).collect(),
            classes: 0,
        };
        self.refine(hashes, allowance)
    }

    /// What becomes of `hashes` once `option` has a hash of its own.
    pub fn single_out(
        &self,
        hashes: &Hashes,
        option: usize,
        allowance: &mut Allowance,
    ) -> Option<Hashes> {
        let mut hashes = hashes.clone();
        hashes.options[option] = mix(!hashes.options[option]);
        self.refine(hashes, allowance)
    }

    /// Mixes the hashes of each vertex's neighbours into its own, until that tells no more points apart.
    fn refine(&self, mut hashes: Hashes, allowance: &mut Allowance) -> Option<Hashes> {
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
            for (pair, owner) in self.owners.iter().enumerate().skip(matrix.items.len()) {
                sums[owner.index()] = sums[owner.index()].wrapping_add(mix(sums[pair]));
                sums[pair] = sums[pair].wrapping_add(mix(hashes.points[owner.index()]));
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
        let (matrix, count) = (self.matrix, self.matrix.items.len());
        let options = matching(&from.options, &to.options);
        let items = matching(&from.points[..count], &to.points[..count]);
        let images = items.iter().map(|&image| matrix.items[ItemId(image)]);
        images.eq(matrix.items.iter().copied()).then_some(())?;
        let (mut places, mut entries) = (alloc::vec![usize::MAX; count], Vec::new());
        // An item goes to an item, and all the entries of one pair must go to one other pair.
        let mut points = Vec::from_iter(items.iter().copied().map(Some));
        points.resize(self.owners.len(), None);
        for (option, &image) in options.iter().enumerate() {
            let [own, other] = [option, image as usize].map(|it| matrix.span(OptionId::new(it)));
            if own.len() != other.len() || self.labels[option] != self.labels[image as usize] {
                return None;
            }
            for at in other.clone() {
                places[matrix.entries[at].item.index()] = at;
            }
            for at in own {
                let place = places[items[matrix.entries[at].item.index()] as usize];
                let point = other.contains(&place).then(|| self.points[place])?;
                if *points[self.points[at] as usize].get_or_insert(point) != point {
                    return None;
                }
                entries.push(place as u32);
            }
        }
        Some(Permutation { options, entries })
    }
}

/// For each option, the last one before it that has the same entries and label, if there is one.
pub(crate) fn earlier_copies(matrix: &Matrix, labels: &[u64]) -> Vec<Option<OptionId>> {
    let label = |option: OptionId| labels.get(option.index()).copied().unwrap_or(0);
    let entries = |option| {
        matrix.option(option).iter().map(|entry| {
            let colour = entry.colour.map_or(0, |colour| colour.index() as u64 + 1);
            u64::from(entry.item.0) << 32 | colour
        })
    };
    let content = |option| {
        let mut entries = Vec::from_iter(entries(option));
        entries.sort_unstable();
        (label(option), entries)
    };
    let all = OptionId::all(matrix.option_count());
    let hash = |option| (entries(option).map(mix)).fold(label(option), u64::wrapping_add);
    let mut copies = alloc::vec![None; all.len()];
    for run in ranked(&Vec::from_iter(all.map(hash))).chunk_by(|a, b| a.0 == b.0) {
        let id = |nth: usize| OptionId::new(run[nth].1 as usize);
        for nth in 1..run.len() {
            let mut earlier = (0..nth).rev().map(id);
            copies[id(nth).index()] = earlier.find(|&other| content(other) == content(id(nth)));
        }
    }
    copies
}

/// Each of `hashes` with its place, in ascending order.
pub(super) fn ranked(hashes: &[u64]) -> Vec<(u64, u32)> {
    let mut ranked: Vec<_> = hashes.iter().copied().zip(0..).collect();
    ranked.sort_unstable();
    ranked
}

/// The permutation that takes each place in `from` to the place in `to` that has the same rank.
fn matching(from: &[u64], to: &[u64]) -> Vec<u32> {
    let mut images = alloc::vec![0; from.len()];
    for (own, other) in ranked(from).into_iter().zip(ranked(to)) {
        images[own.1 as usize] = other.1;
    }
    images
}

/// Scrambles `value` one to one, with the constants of Steele, Lea and Flood's SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
