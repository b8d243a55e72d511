//! The searches skip most of their work by bit tricks. Plain searches show that they miss nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::Technique::{
    self, DynamicForcingChain, MultipleForcingChains, Nishio, Pointing,
};
use quadrille::sudoku::logic::Technique::{ForcingChain, ForcingXChain, XCycle, XyCycle, YCycle};
use quadrille::sudoku::logic::{Board, Candidate, Level, PuzzleBoard};
use quadrille::sudoku::{Cell, Digit, House, Rule, Shape, ValueSet};

use crate::classic::{ClassicStep, Walk};
use crate::puzzles::{BEFORE_TREES, board, rated};

type Set = BTreeSet<Candidate>;

/// The sets of candidates of which exactly one holds: those of a cell, or of a digit in a house.
struct Groups(Vec<Vec<Candidate>>);

impl Groups {
    fn of(board: &Board, with_cells: bool) -> Self {
        let (grid, marks) = (board.grid(), board.candidates());
        let open = |cell, digit| {
            let is_open = grid.get(cell).is_none() && marks[cell].contains(digit);
            is_open.then_some(Candidate { cell, digit })
        };
        let mut groups: Vec<Vec<Candidate>> = Vec::new();
        for cell in Cell::all().filter(|_| with_cells) {
            groups.push(Digit::all().filter_map(|it| open(cell, it)).collect());
        }
        for house in House::all() {
            for digit in Digit::all() {
                groups.push(house.cells().filter_map(|it| open(it, digit)).collect());
            }
        }
        groups.retain(|group| !group.is_empty());
        Self(groups)
    }

    fn candidates(&self) -> Set {
        self.0.iter().flatten().copied().collect()
    }

    /// For each candidate, the others in those of its groups that have at most `size` members.
    fn neighbours(&self, size: usize) -> BTreeMap<Candidate, Set> {
        let mut all = BTreeMap::from_iter(self.candidates().into_iter().map(|it| (it, Set::new())));
        for group in self.0.iter().filter(|group| group.len() <= size) {
            for member in group {
                let others = group.iter().filter(|&other| other != member);
                all.get_mut(member).unwrap().extend(others);
            }
        }
        all
    }

    /// For each candidate, what it rules out by static chains, and after how many strong links it
    /// first implies one of its own rivals.
    fn static_chains(&self) -> BTreeMap<Candidate, (Set, Option<usize>)> {
        let (rivals, partners) = (self.neighbours(9), self.neighbours(2));
        let follow = |source: Candidate| {
            let (mut held, mut newest) = (Set::from([source]), Set::from([source]));
            let (mut victims, mut refuted) = (Set::new(), None);
            for links in 1.. {
                let denied = Set::from_iter(newest.iter().flat_map(|it| &rivals[it]).copied());
                newest =
                    &Set::from_iter(denied.iter().flat_map(|it| &partners[it]).copied()) - &held;
                victims.extend(denied);
                held.extend(&newest);
                refuted = refuted.or((!newest.is_disjoint(&rivals[&source])).then_some(links));
                if newest.is_empty() {
                    break;
                }
            }
            (source, (victims, refuted))
        };
        rivals.keys().copied().map(follow).collect()
    }

    /// For each candidate, what it rules out by singles, unless they lead to a contradiction.
    fn dynamic_chains(&self) -> BTreeMap<Candidate, Option<Set>> {
        let rivals = self.neighbours(9);
        let follow = |source: &Candidate| {
            let (mut victims, mut before) = (rivals[source].clone(), 0);
            while std::mem::replace(&mut before, victims.len()) != victims.len() {
                for group in &self.0 {
                    let mut left = group.iter().filter(|it| !victims.contains(it));
                    if let (last, None) = (left.next()?, left.next()) {
                        victims.extend(&rivals[last]);
                    }
                }
            }
            Some(victims)
        };
        rivals.keys().map(|it| (*it, follow(it))).collect()
    }

    /// What every member of some group rules out, where none of them is refuted.
    fn common(&self, victims: impl Fn(&Candidate) -> Option<Set>) -> Set {
        let common = |group: &Vec<Candidate>| {
            let each: Option<Vec<Set>> = group.iter().map(&victims).collect();
            each?.into_iter().reduce(|all, set| &all & &set)
        };
        self.0.iter().filter_map(common).flatten().collect()
    }
}

/// The positions on the path of `board` at which the next step is by `technique` or a later one.
fn positions(mut board: Board, technique: Technique) -> Vec<Board> {
    let mut positions = Vec::new();
    for step in board.path().steps {
        if step.technique() >= technique {
            positions.push(board.clone());
        }
        board.apply(&step);
    }
    positions
}

fn removed_by(board: &Board, technique: Technique) -> Set {
    let steps = board.instances(technique);
    steps.iter().flat_map(ClassicStep::removed).collect()
}

#[test]
fn every_forcing_chain_is_found_at_its_shortest() {
    let boards = rated().map(|(grid, _)| Board::new(&grid).unwrap().ceiling(BEFORE_TREES));
    let mut compared = 0;
    for board in boards.flat_map(|it| positions(it, XCycle)).step_by(4) {
        for (technique, with_cells) in [(ForcingXChain, false), (ForcingChain, true)] {
            let chains = Groups::of(&board, with_cells).static_chains().into_iter();
            let plain = chains.filter_map(|(source, (_, links))| Some((source, 2 * links? + 2)));
            let steps = board.instances(technique);
            let found = steps
                .iter()
                .filter_map(|it| Some((it.removed().next()?, it.chain().len())));
            assert_eq!(BTreeMap::from_iter(found), plain.collect(), "{board:?}");
            compared += steps.len();
        }
        // A hint gives up on each source as soon as it cannot beat the best so far.
        for technique in [XCycle, YCycle, ForcingXChain, XyCycle, ForcingChain] {
            let hint = board
                .clone()
                .allow(technique)
                .ceiling("11.9".parse().unwrap())
                .hint();
            assert_eq!(hint.as_ref(), board.instances(technique).first());
        }
    }
    assert!(compared > 1000, "{compared}");
}

/// For each candidate, the strong links that follow from it, in the order in which ratings take them:
/// by cell, box, row and column. The first end of a link is false, and so the second is true.
fn hops(candidates: &Set, technique: Technique) -> BTreeMap<Candidate, Vec<[Candidate; 2]>> {
    let rivals = |of: Candidate| {
        [Cell::index, Cell::box_index, Cell::row, Cell::column].map(|group| {
            let others = candidates.iter().copied().filter(|&it| it != of);
            Vec::from_iter(others.filter(|it| group(it.cell) == group(of.cell)))
        })
    };
    let mut weak = BTreeMap::new();
    let mut strong = BTreeMap::new();
    for &of in candidates {
        let mut groups = rivals(of);
        for house in &mut groups[1..] {
            house.retain(|it| it.digit == of.digit);
        }
        if technique == XCycle {
            groups[0].clear();
        }
        weak.insert(of, groups.concat());
        let linking = &groups[..if technique == YCycle { 1 } else { 4 }];
        let partners = linking.iter().filter(|others| others.len() == 1);
        strong.insert(of, Vec::from_iter(partners.map(|others| others[0])));
    }
    let links = |&via: &Candidate| strong[&via].iter().map(move |&to| [via, to]);
    let from = |of: &Candidate| {
        let onward = weak[of].iter().flat_map(links).filter(|[_, to]| to != of);
        (*of, onward.collect())
    };
    candidates.iter().map(from).collect()
}

/// What a cycle removes: the candidates outside its cells that see their digit both false and true.
fn removed_by_cycle(candidates: &Set, cycle: &[[Candidate; 2]]) -> Set {
    let is_removed = |it: &Candidate| {
        let sees =
            |end: Candidate| end.digit == it.digit && end.cell.peers().any(|at| at == it.cell);
        cycle.iter().any(|&[denied, _]| sees(denied))
            && cycle.iter().any(|&[_, held]| sees(held))
            && cycle.iter().flatten().all(|end| end.cell != it.cell)
    };
    candidates.iter().copied().filter(is_removed).collect()
}

/// Each set of removals with the length of its shortest cycle, by a search from every candidate.
fn plain_cycles(board: &Board, technique: Technique) -> BTreeMap<Set, usize> {
    let candidates = Groups::of(board, true).candidates();
    let hops = hops(&candidates, technique);
    let mut cycles = BTreeSet::new();
    for &source in &candidates {
        let mut reached = Set::new();
        let mut queue = VecDeque::from([(source, Vec::<[Candidate; 2]>::new())]);
        while let Some((from, trail)) = queue.pop_front() {
            for &[via, to] in &hops[&from] {
                let longer = || [&trail[..], &[[via, to]]].concat();
                if to != source && reached.insert(to) {
                    queue.push_back((to, longer()));
                } else if to == source && trail.iter().all(|&[denied, _]| denied != via) {
                    let mut cycle = longer();
                    cycle.sort();
                    cycles.insert(cycle);
                }
            }
        }
    }
    let mut shortest = BTreeMap::new();
    for cycle in cycles {
        let length = shortest
            .entry(removed_by_cycle(&candidates, &cycle))
            .or_insert(usize::MAX);
        *length = (2 * cycle.len() + 1).min(*length);
    }
    shortest.remove(&Set::new());
    shortest
}

#[test]
fn every_cycle_is_found_at_its_shortest() {
    let boards = rated().map(|(grid, _)| Board::new(&grid).unwrap().ceiling(BEFORE_TREES));
    let mut compared = [0; 3];
    // X-cycles are rare once the easier techniques have run out, so earlier positions count too.
    for board in boards.flat_map(|it| positions(it, Pointing)).step_by(20) {
        for (technique, compared) in [XCycle, YCycle, XyCycle].into_iter().zip(&mut compared) {
            let steps = board.instances(technique);
            let found = steps
                .iter()
                .map(|it| (Set::from_iter(it.removed()), it.chain().len()));
            let plain = plain_cycles(&board, technique);
            assert_eq!(
                BTreeMap::from_iter(found),
                plain,
                "{technique} in {board:?}"
            );
            *compared += plain.len();
        }
    }
    assert!(compared.iter().all(|&count| count > 0), "{compared:?}");
}

#[test]
fn trees_remove_all_that_plain_propagation_does() {
    let puzzles = include_str!("../puzzles/hard.txt").lines().skip(1).take(6);
    let mut compared = [0; 3];
    for board in puzzles
        .flat_map(|it| positions(board(it), Nishio))
        .step_by(2)
    {
        let refuted = |chains: &BTreeMap<Candidate, Option<Set>>| {
            Set::from_iter(chains.iter().filter(|it| it.1.is_none()).map(|it| *it.0))
        };
        let groups = Groups::of(&board, true);
        let (fixed, dynamic) = (groups.static_chains(), groups.dynamic_chains());
        let unrefuted = |it: &Candidate| fixed[it].1.is_none().then(|| fixed[it].0.clone());
        let expected = [
            (Nishio, refuted(&Groups::of(&board, false).dynamic_chains())),
            (MultipleForcingChains, groups.common(unrefuted)),
            (
                DynamicForcingChain,
                &refuted(&dynamic) | &groups.common(|it| dynamic[it].clone()),
            ),
        ];
        for ((technique, plain), compared) in expected.into_iter().zip(&mut compared) {
            assert!(
                plain.is_subset(&removed_by(&board, technique)),
                "{technique} in {board:?}"
            );
            *compared += plain.len();
        }
    }
    assert!(compared.iter().all(|&count| count > 0), "{compared:?}");
}

/// Adds to `used` each value of each way to give the cells different `open` values with this `sum`.
fn deal(open: &[ValueSet], sum: u32, taken: ValueSet, used: &mut [ValueSet]) -> bool {
    let ([first, rest @ ..], [used_first, used_rest @ ..]) = (open, used) else {
        return sum == 0;
    };
    let fits = |&value: &u8| {
        let left = sum.checked_sub(value.into());
        left.is_some_and(|left| deal(rest, left, taken | ValueSet::of(value), used_rest))
    };
    let values: ValueSet = (*first - taken).iter().filter(fits).collect();
    *used_first |= values;
    !values.is_empty()
}

#[test]
fn a_cage_keeps_what_trying_every_order_keeps() {
    let (killers, mut compared) = (Generator::new(5).level(Level::Hard).killer(), 0);
    for made in killers.puzzles(&Shape::classic(), 4) {
        let mut board = PuzzleBoard::new(&made.unwrap().puzzle).unwrap();
        while let Some(step) = board.hint() {
            board.apply(&step);
            let position = board.puzzle();
            let Some(marks) = position.marks() else {
                continue;
            };
            let mut plain = BTreeSet::new();
            for rule in position.rules() {
                let Rule::Cage { cells, sum } = rule else {
                    panic!("{rule}")
                };
                let open = Vec::from_iter(cells.iter().map(|cell| marks[9 * cell.0 + cell.1]));
                let mut used = vec![ValueSet::EMPTY; cells.len()];
                assert!(deal(&open, sum.unwrap(), ValueSet::EMPTY, &mut used));
                for (nth, &cell) in cells.iter().enumerate() {
                    plain.extend((open[nth] - used[nth]).iter().map(|value| (cell, value)));
                }
            }
            let steps = board.instances(Technique::Rule);
            let removals = steps.iter().flat_map(|step| step.removals());
            assert_eq!(
                BTreeSet::from_iter(removals.map(|it| (it.cell(), it.value))),
                plain
            );
            compared += plain.len();
        }
    }
    assert!(compared > 1000, "{compared}");
}
