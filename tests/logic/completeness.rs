//! The searches skip most of their work by bit tricks. Plain searches show that they miss nothing.

use std::collections::{BTreeMap, BTreeSet};

use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::Technique::{
    self, DynamicForcingChain, MultipleForcingChains, Nishio,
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
