//! The rules of variants, checked and made up in the plainest way.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use quadrille::sudoku::{Rule, Shape};

type Cell = (usize, usize);

/// The kinds of rule that [`Maker::rule`] makes.
pub const KINDS: usize = 31;

/// Whether the filled `grid`, with the usual boxes, keeps all of `rules`.
pub fn keeps(grid: &[u8], rules: &[Rule]) -> bool {
    keeps_in(&usual_shape(grid.len().isqrt()), grid, rules)
}

fn usual_shape(side: usize) -> Shape {
    (Shape::with_side(side).or_else(|_| Shape::latin_square(side))).unwrap()
}

/// The same in any `shape`.
pub fn keeps_in(shape: &Shape, grid: &[u8], rules: &[Rule]) -> bool {
    let side = grid.len().isqrt();
    let at = |(row, column): Cell| u32::from(grid[row * side + column]);
    let everywhere = |moves: &[Cell], fine: &dyn Fn(Cell, Cell) -> bool| {
        cells(side).all(|a| {
            let either_way = |at: usize, by: usize| [at + by, at.wrapping_sub(by)];
            moves.iter().all(|&(down, across)| {
                let mut reached = either_way(a.0, down)
                    .into_iter()
                    .flat_map(|row| either_way(a.1, across).map(|column| (row, column)));
                reached.all(|b| b.0.max(b.1) >= side || fine(a, b))
            })
        })
    };
    rules.iter().all(|rule| {
        let values: Vec<u32> = rule.cells().iter().copied().map(at).collect();
        let mut sorted = values.clone();
        sorted.sort_unstable();
        let total: u32 = values.iter().sum();
        match rule {
            Rule::Cage { sum, .. } => {
                sorted.windows(2).all(|two| two[0] != two[1]) && sum.is_none_or(|sum| sum == total)
            }
            Rule::Thermo { .. } => values.windows(2).all(|two| two[0] < two[1]),
            Rule::Arrow { .. } => 2 * values[0] == total,
            Rule::Renban { .. } => sorted.windows(2).all(|two| two[0] + 1 == two[1]),
            Rule::Whisper { difference, .. } => {
                (values.windows(2)).all(|two| two[0].abs_diff(two[1]) >= *difference)
            }
            Rule::WhiteDot { .. } => sorted[0] + 1 == sorted[1],
            Rule::BlackDot { .. } => sorted[0] * 2 == sorted[1],
            Rule::X { .. } => total == 10,
            Rule::V { .. } => total == 5,
            Rule::AllDotsGiven => everywhere(&[(0, 1), (1, 0)], &|a, b| {
                let is_dot = |rule: &Rule| {
                    rule.name().ends_with("-dot") && [&[a, b][..], &[b, a]].contains(&rule.cells())
                };
                (at(a) + 1 != at(b) && at(a) * 2 != at(b)) || rules.iter().any(is_dot)
            }),
            Rule::AntiKnight => everywhere(&[(1, 2), (2, 1)], &|a, b| at(a) != at(b)),
            Rule::AntiKing => everywhere(&[(0, 1), (1, 0), (1, 1)], &|a, b| at(a) != at(b)),
            Rule::NonConsecutive => everywhere(&[(0, 1), (1, 0)], &|a, b| at(a) + 1 != at(b)),
            Rule::Table { allowed, .. } => {
                (allowed.iter()).any(|row| row.iter().map(|&v| u32::from(v)).eq(values.clone()))
            }
            Rule::Sum { sum, .. } => total == *sum,
            Rule::Sandwich { sum, .. } => filling(&values) == *sum,
            Rule::XSum { sum, .. } => x_sum(&values) == Some(*sum),
            Rule::Skyscraper { count, .. } => visible(&values) == *count,
            Rule::Palindrome { .. } => values.iter().eq(values.iter().rev()),
            Rule::Between { .. } => {
                let (a, b) = (values[0], values[values.len() - 1]);
                (values[1..values.len() - 1].iter()).all(|&it| a.min(b) < it && it < a.max(b))
            }
            Rule::RegionSum { cells } => {
                let regions = shape.regions();
                let region = |&(row, column): &Cell| regions[row * side + column];
                let runs = cells.chunk_by(|a, b| region(a) == region(b));
                let sums = Vec::from_iter(runs.map(|run| run.iter().copied().map(at).sum::<u32>()));
                sums.iter().all(|&sum| sum == sums[0])
            }
            Rule::Entropic { .. } => {
                let outer = (side as u32 + 1) / 3;
                take_turns(&values, |it| {
                    u32::from(it > outer) + u32::from(it + outer > side as u32)
                })
            }
            Rule::Modular { .. } => take_turns(&values, |it| it % 3),
            Rule::Quad { values: wanted, .. } => wanted.iter().all(|&value| {
                let times = wanted.iter().filter(|&&it| it == value).count();
                values.iter().filter(|&&it| it == u32::from(value)).count() >= times
            }),
            Rule::Odd { .. } => values.iter().all(|value| value % 2 == 1),
            Rule::Even { .. } => values.iter().all(|value| value % 2 == 0),
            Rule::Greater { .. } => values[1..].iter().all(|&value| value < values[0]),
            Rule::DisjointGroups => {
                let usual = || Shape::with_side(side).unwrap().boxes().unwrap();
                let (rows, columns) = shape.boxes().unwrap_or_else(usual);
                let alike =
                    |a: Cell, b: Cell| (a.0 % rows, a.1 % columns) == (b.0 % rows, b.1 % columns);
                cells(side).all(|a| cells(side).all(|b| a == b || at(a) != at(b) || !alike(a, b)))
            }
            Rule::AllXvGiven => everywhere(&[(0, 1), (1, 0)], &|a, b| {
                let is_mark = |rule: &Rule| {
                    matches!(rule.name(), "x" | "v")
                        && [&[a, b][..], &[b, a]].contains(&rule.cells())
                };
                ![5, 10].contains(&(at(a) + at(b))) || rules.iter().any(is_mark)
            }),
            Rule::Automaton {
                next, accepting, ..
            } => (values.iter())
                .try_fold(0, |state, &value| next[state as usize][value as usize - 1])
                .is_some_and(|state| accepting.contains(&state)),
            _ => panic!("{rule} has no plain check"),
        }
    })
}

/// The sum of the values between the lowest and the highest.
fn filling(values: &[u32]) -> u32 {
    let [a, b] =
        [1, values.len() as u32].map(|end| values.iter().position(|&it| it == end).unwrap());
    values[a.min(b) + 1..a.max(b)].iter().sum()
}

fn x_sum(values: &[u32]) -> Option<u32> {
    Some(values.get(..values[0] as usize)?.iter().sum())
}

fn visible(values: &[u32]) -> u32 {
    let is_seen = |&nth: &usize| values[..nth].iter().all(|&it| it < values[nth]);
    (0..values.len()).filter(is_seen).count() as u32
}

fn take_turns(values: &[u32], class: impl Fn(u32) -> u32) -> bool {
    [2, 3]
        .into_iter()
        .all(|width| (values.windows(width)).all(|it| class(it[0]) != class(it[width - 1])))
}

fn cells(side: usize) -> impl Iterator<Item = Cell> {
    (0..side * side).map(move |at| (at / side, at % side))
}

/// Every filled grid of `shape` that begins with `start`, by backtracking.
pub fn grids(shape: &Shape, start: &[u8]) -> Vec<Vec<u8>> {
    let side = shape.side();
    (cells(side).skip(start.len())).fold(vec![start.to_vec()], |grids, cell| {
        let peers = shape.peers(cell);
        let mut longer = Vec::new();
        for grid in grids {
            let holds = |value| (peers.iter()).any(|(r, c)| grid.get(r * side + c) == Some(&value));
            let free = (1..=side as u8).filter(|&value| !holds(value));
            longer.extend(free.map(|value| [&grid[..], &[value]].concat()));
        }
        longer
    })
}

/// Makes up rules that a grid keeps.
pub struct Maker<'a> {
    pub grid: &'a [u8],
    pub shape: Shape,
    side: usize,
    random: TestRng,
}

impl<'a> Maker<'a> {
    pub fn new(grids: &'a [Vec<u8>], seed: u8) -> Self {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let grid = &grids[random.random_range(0..grids.len())];
        let side = grid.len().isqrt();
        let shape = usual_shape(side);
        Self {
            grid,
            shape,
            side,
            random,
        }
    }

    /// For a grid that does not have the usual boxes.
    pub fn of_shape(self, shape: &Shape) -> Self {
        let shape = shape.clone();
        Self { shape, ..self }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn at(&self, (row, column): Cell) -> u8 {
        self.grid[row * self.side + column]
    }

    fn cage(&self, cells: Vec<Cell>) -> Rule {
        let sum = Some(cells.iter().map(|&cell| u32::from(self.at(cell))).sum());
        Rule::Cage { cells, sum }
    }

    /// Cages that cover the grid, of up to `most` cells.
    pub fn killer(&mut self, most: usize) -> Vec<Rule> {
        let (mut free, mut cages) = (Vec::from_iter(cells(self.side)), Vec::new());
        while !free.is_empty() {
            let mut cage = vec![free.remove(0)];
            for _ in 0..1 + self.below(most - 1) {
                let fits = |&nth: &usize| {
                    let (cell, mut own) = (free[nth], cage.iter());
                    own.clone().all(|&own| self.at(own) != self.at(cell))
                        && own.any(|own| own.0.abs_diff(cell.0) + own.1.abs_diff(cell.1) == 1)
                };
                let next: Vec<_> = (0..free.len()).filter(fits).collect();
                if !next.is_empty() {
                    cage.push(free.remove(next[self.below(next.len())]));
                }
            }
            cages.push(self.cage(cage));
        }
        cages
    }

    /// A rule of `kind`, with any that it needs. The grid may break one for the whole grid, and one
    /// that it has no place for.
    pub fn rule(&mut self, kind: usize) -> Vec<Rule> {
        let mut rules = Vec::new();
        for _ in 0..if matches!(kind, 12..=15) { 1 } else { 500 } {
            rules = self.any_rule(kind);
            if keeps_in(&self.shape, self.grid, &rules) {
                break;
            }
        }
        rules
    }

    fn any_rule(&mut self, kind: usize) -> Vec<Rule> {
        let mut all: Vec<_> = cells(self.side).collect();
        let length = 2 + self.below(self.side - 1);
        let cells: Vec<_> = (0..length)
            .map(|_| all.remove(self.below(all.len())))
            .collect();
        let two = [cells[0], cells[1]];
        let values = |cells: &[Cell]| {
            Vec::from_iter(
                cells
                    .iter()
                    .map(|&(r, c)| u32::from(self.grid[r * self.side + c])),
            )
        };
        // A whole row or column, from either end.
        let (at, way) = (two[0].0, (two[0].1 + two[1].0 + two[1].1) % 4);
        let mut line =
            Vec::from_iter((0..self.side).map(|nth| if way < 2 { (at, nth) } else { (nth, at) }));
        if way % 2 == 1 {
            line.reverse();
        }
        let either = if length.is_multiple_of(3) {
            cells.clone()
        } else {
            line.clone()
        };
        vec![match kind {
            0 => self.cage(cells[1..].to_vec()),
            1 => Rule::Cage { cells, sum: None },
            2 => Rule::Thermo { cells },
            3 => Rule::Arrow { cells },
            4 => Rule::Renban { cells },
            5 => Rule::Whisper {
                cells,
                difference: self.below(4) as u32,
            },
            6 => Rule::WhiteDot { cells: two },
            7 => Rule::BlackDot { cells: two },
            8 => Rule::X { cells: two },
            9 => Rule::V { cells: two },
            10 => {
                let own: Vec<_> = cells.iter().map(|&cell| self.at(cell)).collect();
                let mut allowed = vec![own; 2];
                let mut value = |_| 1 + self.below(self.side) as u8;
                allowed.extend((0..40).map(|_| (0..length).map(&mut value).collect()));
                Rule::Table { cells, allowed }
            }
            11 => {
                return self.all_marks(
                    |cells| [Rule::WhiteDot { cells }, Rule::BlackDot { cells }],
                    Rule::AllDotsGiven,
                );
            }
            12 => Rule::AntiKnight,
            13 => Rule::AntiKing,
            14 => Rule::NonConsecutive,
            15 => Rule::DisjointGroups,
            16 => {
                return self.all_marks(
                    |cells| [Rule::X { cells }, Rule::V { cells }],
                    Rule::AllXvGiven,
                );
            }
            17 => Rule::Sum {
                sum: values(&cells).iter().sum(),
                cells,
            },
            18 => Rule::Sandwich {
                sum: filling(&values(&line)),
                cells: line,
            },
            19 => Rule::XSum {
                sum: x_sum(&values(&either)).unwrap_or(3),
                cells: either,
            },
            20 => Rule::Skyscraper {
                count: visible(&values(&either)),
                cells: either,
            },
            21 => Rule::Palindrome { cells },
            22 => Rule::Between {
                cells: [&cells[..], &all[..1]].concat(),
            },
            23 => Rule::RegionSum {
                cells: [&cells[..], &all[..1]].concat(),
            },
            24 => Rule::Entropic { cells },
            25 => Rule::Modular { cells },
            26 => Rule::Quad {
                values: values(&cells[1..]).iter().map(|&it| it as u8).collect(),
                cells,
            },
            27 => Rule::Odd { cells },
            28 => Rule::Even { cells },
            29 => Rule::Greater { cells },
            _ => {
                let times = |product: &u32, value: u8| Some(product * u32::from(value) % 11);
                let own = values(&cells)
                    .iter()
                    .fold(1, |product, value| product * value % 11);
                Rule::automaton(cells, self.side, 1, times, |&product| product == own).unwrap()
            }
        }]
    }

    /// Little killers on up to `most` of the diagonals.
    pub fn little_killers(&mut self, most: usize) -> Vec<Rule> {
        let side = self.side;
        let mut diagonal = |_| {
            let (rises, number) = (self.below(3) == 0, self.below(2 * side - 1));
            let is_on = |&(r, c): &Cell| r + if rises { c } else { side - 1 - c } == number;
            let cells = Vec::from_iter(cells(side).filter(is_on));
            let sum = cells.iter().map(|&cell| u32::from(self.at(cell))).sum();
            Rule::Sum { cells, sum }
        };
        (0..most).map(&mut diagonal).collect()
    }

    /// Each of the `marks` that fits two cells side by side, and the rule that `all` are given.
    fn all_marks(&self, marks: fn([Cell; 2]) -> [Rule; 2], all: Rule) -> Vec<Rule> {
        let next = |(r, c): Cell| [[(r, c), (r + 1, c)], [(r, c + 1), (r, c)]];
        let pairs = cells(self.side).flat_map(next);
        let pairs = pairs.filter(|two| two.iter().all(|&(r, c)| r.max(c) < self.side));
        let dots = pairs.flat_map(marks);
        let dots = dots.filter(|dot| keeps(self.grid, std::slice::from_ref(dot)));
        dots.chain([all]).collect()
    }
}
