//! Seeded random problems with items of every kind, for the tests of the searches.

use quadrille::cover::{Builder, Problem};

/// Each option is known by its place.
pub type Numbered = Problem<usize, usize, usize>;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % end as u64) as usize
    }

    fn shuffle<T>(&mut self, list: &mut [T]) {
        (1..list.len()).for_each(|nth| list.swap(nth, self.below(nth + 1)));
    }
}

const ONCE: Option<(u32, u32)> = Some((1, 1));

#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// How often each item is covered, if it is primary.
    pub items: Vec<Option<(u32, u32)>>,
    options: Vec<Vec<(usize, Option<usize>)>>,
    costs: Vec<i64>,
    is_advised: bool,
}

impl Spec {
    /// A dozen options over a few items.
    pub fn small(seed: u64) -> Self {
        let (mut random, mut spec) = (Random(seed), Self::default());
        for item in 0..1 + random.below(7) {
            let (least, slack) = (random.below(3) as u32, random.below(3) as u32);
            spec.items.push(match random.below(3) {
                0 if item > 0 => None,
                1 => Some((least, least + slack)),
                _ => ONCE,
            });
        }
        spec.with_options(&mut random, 12, 1..4)
    }

    /// Too many options for brute force, each with three to seven items.
    pub fn large(seed: u64, items: usize) -> Self {
        let (mut random, mut spec) = (Random(seed), Self::default());
        for item in 0..items {
            spec.items.push(match (item % 4, random.below(8) as u32) {
                (3, _) => None,
                (_, least @ 0..=1) => Some((least, 2)),
                _ => ONCE,
            });
        }
        spec.with_options(&mut random, 70 + items, 3..8)
    }

    fn with_options(
        mut self,
        random: &mut Random,
        count: usize,
        sizes: std::ops::Range<usize>,
    ) -> Self {
        let mut all = Vec::from_iter(0..self.items.len());
        while self.options.len() < count {
            random.shuffle(&mut all);
            let chosen = &all[..all.len().min(sizes.start + random.below(sizes.len()))];
            if chosen.iter().any(|&item| self.items[item].is_some()) {
                let mut colour = |item: usize| {
                    random
                        .below(3)
                        .checked_sub(1)
                        .filter(|_| self.items[item].is_none())
                };
                let option = chosen.iter().map(|&item| (item, colour(item))).collect();
                self.options.push(option);
            }
        }
        self
    }

    /// Up to three independent bands of items, with some thirty options. Options have items that are
    /// close together, and many are alike, slack, or add an item that says nothing new.
    pub fn structured(seed: u64) -> Self {
        let (mut random, mut spec) = (Random(seed), Self::default());
        let bands = 1 + random.below(3);
        for _ in 0..bands {
            let (first, length) = (spec.items.len(), 2 + random.below(16 / bands));
            for nth in 0..length {
                let (least, slack) = (random.below(3) as u32, [0, 1, 2, 50][random.below(4)]);
                spec.items.push(match random.below(6) {
                    0 | 1 if nth > 0 => None,
                    2 => Some((least, least + slack)),
                    _ => ONCE,
                });
            }
            // This item goes wherever the band's first goes.
            let twin = spec.items.len();
            spec.items.push([None, ONCE, Some((1, 3))][random.below(3)]);
            for head in (first..twin).flat_map(|head| [head; 3]) {
                if spec.items[head].is_none() {
                    continue;
                }
                let (mut entries, size) = (vec![(head, None)], random.below(3));
                for item in head.saturating_sub(2).max(first)..(head + 3).min(twin) {
                    let colour = random.below(6).checked_sub(1).map(|nth| nth % 3);
                    if item != head && random.below(4) < size {
                        entries.push((item, colour.filter(|_| spec.items[item].is_none())));
                    }
                }
                if entries.iter().any(|entry| entry.0 == first) {
                    entries.push((twin, None));
                }
                let copies = [0, 1, 1, 1, 1, 2][random.below(6)];
                for _ in 0..copies.max(usize::from(spec.options.is_empty())) {
                    random.shuffle(&mut entries);
                    spec.options.push(entries.clone());
                }
            }
        }
        spec
    }

    /// For one `seed` in three: without multiplicities, and with advice to keep domain consistency.
    pub fn at_times_advised(mut self, seed: u64) -> Self {
        self.is_advised = seed.is_multiple_of(3);
        if self.is_advised {
            self.items
                .iter_mut()
                .for_each(|item| *item = item.and(ONCE));
        }
        self
    }

    /// With costs that tie, that are negative, that share a factor, or that are too large for a float.
    pub fn priced(mut self, seed: u64) -> Self {
        let mut random = Random(!seed);
        let kind = random.below(6);
        let cost = |_| match (kind, random.below(100) as i64) {
            (0, _) => 1,
            (1, roll) => roll,
            (2, roll) => 6 * (roll % 7 - 3),
            (3, roll) => [i64::MIN + roll, i64::MAX - roll, roll][roll as usize % 3],
            (4, roll) => (1 << 60) + roll,
            (_, roll) => -roll,
        };
        self.costs = self.options.iter().map(cost).collect();
        self
    }

    pub fn problem(&self) -> Numbered {
        let mut builder = Builder::with_colours();
        for (item, times) in self.items.iter().enumerate() {
            match *times {
                Some((least, most)) => builder.primary_times(item, least..=most).unwrap(),
                None => builder.secondary(item).unwrap(),
            }
        }
        for (nth, entries) in self.options.iter().enumerate() {
            let option = builder.coloured_option(nth, entries.clone()).unwrap();
            let cost = self.costs.get(nth).copied().unwrap_or(0);
            builder.set_cost(option, cost).unwrap();
        }
        match self.is_advised {
            true => builder.build().advised(),
            false => builder.build(),
        }
    }

    /// Every solution, in order, by trying every set of options against the definition.
    pub fn brute_force(&self) -> Vec<Vec<usize>> {
        let is_solution = |options: &Vec<usize>| {
            self.items.iter().enumerate().all(|(item, times)| {
                let entries = options.iter().flat_map(|&option| &self.options[option]);
                let mut colours = entries.filter(|entry| entry.0 == item).map(|entry| entry.1);
                match *times {
                    Some((least, most)) => (least..=most).contains(&(colours.count() as u32)),
                    None => (colours.next())
                        .is_none_or(|one| colours.all(|it| one.is_some() && it == one)),
                }
            })
        };
        let all = 0..self.options.len();
        let members = |set: u32| all.clone().filter(|nth| set >> nth & 1 == 1).collect();
        let mut solutions = Vec::from_iter((0..1 << all.len()).map(members).filter(is_solution));
        solutions.sort_unstable();
        solutions
    }
}
