//! Players' techniques: their chains against their definitions, and their order against the scale.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadrille::sudoku::game::{Game, Hint};
use quadrille::sudoku::logic::{Board, Candidate, Difficulty, Step, Technique, Techniques};
use quadrille::sudoku::{Cell, Digit, DigitSet, House, Puzzle};

use crate::classic::{ClassicStep, Walk};
use crate::common::seeded;
use crate::puzzles::{BEFORE_TREES, BEYOND, SKYSCRAPER, board, grid, minimal, quick, rated};

fn for_players(board: Board) -> Board {
    board.allow(Techniques::ALL)
}

fn houses(cell: Cell) -> [House; 3] {
    let [row, column, block] = [cell.row(), cell.column(), cell.box_index()].map(|nth| nth as u8);
    [House::Row(row), House::Column(column), House::Box(block)]
}

fn sees(a: Cell, b: Cell) -> bool {
    a != b && houses(a).iter().any(|house| houses(b).contains(house))
}

/// The candidates of the empty cells.
struct Position([DigitSet; 81]);

impl Position {
    fn of(board: &Board) -> Self {
        let (grid, candidates) = (board.grid(), board.candidates());
        let mut digits = [DigitSet::EMPTY; 81];
        for cell in Cell::all().filter(|&cell| grid.get(cell).is_none()) {
            digits[cell.index()] = candidates[cell];
        }
        Self(digits)
    }

    fn digits(&self, cell: Cell) -> DigitSet {
        self.0[cell.index()]
    }

    fn places(&self, digit: Digit, house: House) -> Vec<Cell> {
        house
            .cells()
            .filter(|&cell| self.digits(cell).contains(digit))
            .collect()
    }

    /// The two places of `digit`, both ways round, in each house of a kind that has two.
    fn links(&self, digit: Digit, kind: fn(u8) -> House) -> Vec<[Cell; 2]> {
        let pairs = (0..9).filter_map(|nth| self.places(digit, kind(nth)).try_into().ok());
        pairs
            .flat_map(|[a, b]: [Cell; 2]| [[a, b], [b, a]])
            .collect()
    }

    fn is_strong(&self, a: Candidate, b: Candidate) -> bool {
        let is_pair =
            |house| self.places(a.digit, house) == [a.cell.min(b.cell), a.cell.max(b.cell)];
        match a.cell == b.cell {
            true => self
                .digits(a.cell)
                .iter()
                .eq([a.digit.min(b.digit), a.digit.max(b.digit)]),
            false => a.digit == b.digit && houses(a.cell).into_iter().any(is_pair),
        }
    }

    /// The candidates for `digit` that see both cells.
    fn between(&self, digit: Digit, a: Cell, b: Cell) -> impl Iterator<Item = Candidate> {
        let loses =
            move |&cell: &Cell| self.digits(cell).contains(digit) && sees(cell, a) && sees(cell, b);
        Cell::all()
            .filter(loses)
            .map(move |cell| Candidate { cell, digit })
    }

    /// Each statement follows from the one before, and the removals from the two ends.
    fn replay(&self, step: &Step) {
        let chain = step.chain();
        for (nth, pair) in chain.windows(2).enumerate() {
            let (a, b) = (pair[0].candidate, pair[1].candidate);
            let follows = match (nth % 2, pair[0].holds, pair[1].holds) {
                (0, false, true) => self.is_strong(a, b),
                (1, true, false) => a.digit == b.digit && sees(a.cell, b.cell),
                _ => false,
            };
            assert!(follows, "{step}");
        }
        let (first, last) = (chain[0].candidate, chain[chain.len() - 1].candidate);
        assert!(
            chain.len().is_multiple_of(2) && first.digit == last.digit,
            "{step}"
        );
        let mut digits = DigitSet::from(first.digit);
        if step.technique() == Technique::RemotePair {
            digits = step.digits();
            assert!(
                step.grid_cells().all(|cell| self.digits(cell) == digits),
                "{step}"
            );
        }
        let removals = digits
            .iter()
            .flat_map(|digit| self.between(digit, first.cell, last.cell));
        assert!(step.removed().eq(removals), "{step}");
    }

    /// All that a chain of a fixed length removes, from its definition.
    fn removed_by(&self, technique: Technique) -> BTreeSet<Candidate> {
        let mut removed = BTreeSet::new();
        for digit in Digit::all() {
            let [rows, columns, boxes] =
                [House::Row, House::Column, House::Box].map(|kind| self.links(digit, kind));
            let mut join =
                |ones: &[[Cell; 2]], others: &[[Cell; 2]], fits: &dyn Fn([Cell; 4]) -> bool| {
                    for &[a, b] in ones {
                        for &[_, d] in others
                            .iter()
                            .filter(|&&[c, d]| b != c && fits([a, b, c, d]))
                        {
                            removed.extend(self.between(digit, a, d));
                        }
                    }
                };
            match technique {
                Technique::Skyscraper => {
                    join(&rows, &rows, &|[a, b, c, d]| {
                        b.column() == c.column() && a.column() != d.column()
                    });
                    join(&columns, &columns, &|[a, b, c, d]| {
                        b.row() == c.row() && a.row() != d.row()
                    });
                }
                Technique::TwoStringKite => join(&rows, &columns, &|cells| {
                    let [a, b, c, d] = cells.map(Cell::box_index);
                    b == c && a != b && d != b
                }),
                _ => {
                    for [b, c] in [rows, columns, boxes].concat() {
                        let wings = |end| {
                            Cell::all()
                                .filter(move |&cell| sees(cell, end) && cell != b && cell != c)
                        };
                        for a in wings(b).filter(|&a| self.digits(a).len() == 2) {
                            let other = (self.digits(a) - digit.into()).single();
                            for d in
                                wings(c).filter(|&d| d != a && self.digits(d) == self.digits(a))
                            {
                                removed.extend(
                                    other
                                        .into_iter()
                                        .flat_map(|other| self.between(other, a, d)),
                                );
                            }
                        }
                    }
                }
            }
        }
        removed
    }
}

#[test]
fn named_chains_replay_and_none_is_missed() {
    use Technique::*;
    let mut met = Techniques::EMPTY;
    for (grid, _) in rated().step_by(3) {
        let mut board = for_players(Board::new(&grid).unwrap());
        for step in board.path().steps {
            if step.technique() > XWing {
                let position = Position::of(&board);
                for technique in [Skyscraper, TwoStringKite, WWing, RemotePair, XyChain] {
                    let steps = board.instances(technique);
                    steps.iter().for_each(|step| position.replay(step));
                    met |= steps.iter().map(Step::technique).collect();
                    if matches!(technique, Skyscraper | TwoStringKite | WWing) {
                        let removed = BTreeSet::from_iter(steps.iter().flat_map(Step::removed));
                        assert_eq!(
                            removed,
                            position.removed_by(technique),
                            "{technique} in {grid}"
                        );
                    }
                }
            }
            board.apply(&step);
        }
    }
    assert_eq!(met.iter().count(), 5);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_rating_stays_and_a_path_is_one_hint_after_another(grid in minimal()) {
        let plain = Board::new(&grid).unwrap();
        let mut board = for_players(plain.clone());
        let path = board.path();
        prop_assert_eq!((path.difficulty, board.rate()), (plain.rate(), plain.rate()));
        for step in path.steps {
            prop_assert_eq!(board.hint(), Some(step.clone()));
            board.apply(&step);
        }
        prop_assert_eq!(board.hint(), None);
    }
}

#[test]
fn they_are_used_only_if_allowed_and_under_the_ceiling() {
    let hint = |board: Board| board.hint().map(|step| step.technique());
    assert_eq!(hint(board(SKYSCRAPER)), Some(Technique::ForcingXChain));
    assert_eq!(
        hint(board(SKYSCRAPER).allow(quick())),
        Some(Technique::ForcingXChain)
    );
    let only = board(SKYSCRAPER).allow(Technique::Skyscraper);
    assert_eq!(hint(only.clone()), Some(Technique::Skyscraper));
    assert_eq!(hint(only.ceiling("6.5".parse().unwrap())), None);
    assert!(matches!(
        for_players(board(BEYOND)).ceiling(BEFORE_TREES).rate(),
        Difficulty::Above(_)
    ));
}

#[test]
fn the_game_names_them() {
    let game = Game::new(&Puzzle::from(grid(SKYSCRAPER))).unwrap();
    assert!(
        matches!(game.hint(), Some(Hint::Step(step)) if step.technique() == Technique::Skyscraper)
    );
}
