//! The levels straight from their definitions. It shares nothing with the library but the shape.

use quadrille::sudoku::logic::Level;
use quadrille::sudoku::{Puzzle, Rule, Shape};

/// The cells of each house: the rows, the columns, then the rest.
pub fn houses(shape: &Shape) -> Vec<Vec<usize>> {
    let (side, width, regions) = (shape.side(), shape.side().isqrt(), shape.regions());
    let house = |holds: &dyn Fn(usize, usize) -> bool| -> Vec<usize> {
        (0..side * side)
            .filter(|cell| holds(cell / side, cell % side))
            .collect()
    };
    let mut houses = Vec::from_iter((0..side).map(|nth| house(&|row, _| row == nth)));
    houses.extend((0..side).map(|nth| house(&|_, column| column == nth)));
    houses.extend(
        (0..side as u8).map(|nth| house(&|row, column| regions[row * side + column] == nth)),
    );
    if shape.is_diagonal() {
        houses.push(house(&|row, column| row == column));
        houses.push(house(&|row, column| row + column == side - 1));
    }
    if shape.is_windoku() {
        let spans = || {
            (1..side - width)
                .step_by(width + 1)
                .map(|first| first..first + width)
        };
        for rows in spans() {
            houses.extend(spans().map(|columns| {
                house(&|row, column| rows.contains(&row) && columns.contains(&column))
            }));
        }
    }
    houses
}

/// The level of `puzzle`, which has a solution. Any rules must be those of a killer.
pub fn level(puzzle: &Puzzle) -> Level {
    let (side, houses) = (puzzle.shape().side(), houses(puzzle.shape()));
    let allowed = |cell: usize, value: usize| match puzzle.values()[cell] {
        0 => puzzle
            .marks()
            .is_none_or(|marks| marks[cell].contains(value as u8 + 1)),
        given => usize::from(given) == value + 1,
    };
    let values = |cell| (0..side).map(|value| allowed(cell, value)).collect();
    let mut marks: Vec<Vec<bool>> = (0..side * side).map(values).collect();
    let cage = |rule: &Rule| match rule {
        Rule::Cage {
            cells,
            sum: Some(sum),
        } => (
            cells.iter().map(|cell| cell.0 * side + cell.1).collect(),
            *sum as usize,
        ),
        _ => panic!("{rule} is not a killer's"),
    };
    let cages: Vec<Cage> = puzzle.rules().iter().map(cage).collect();
    let innies = innies(&houses, &cages);
    for (level, largest) in [(Level::Easy, 1), (Level::Medium, 1), (Level::Hard, 4)] {
        loop {
            let before = marks.clone();
            // A single is a subset of one.
            for house in &houses {
                confine(&mut marks, largest, |slot, value| (house[slot], value));
                confine(&mut marks, largest, |value, slot| (house[slot], value));
            }
            for value in 0..side {
                confine(&mut marks, largest, |row, column| {
                    (row * side + column, value)
                });
                confine(&mut marks, largest, |column, row| {
                    (row * side + column, value)
                });
                if level > Level::Easy {
                    intersect(&mut marks, &houses, value);
                }
            }
            for cage in &cages {
                fill(
                    &mut marks,
                    cage,
                    if level > Level::Easy { &houses } else { &[] },
                );
            }
            for cage in &innies {
                if level > Level::Easy && cage.0.len() <= largest {
                    fill(&mut marks, cage, &[]);
                }
            }
            if marks == before {
                break;
            }
        }
        if marks.iter().flatten().filter(|&&mark| mark).count() == side * side {
            return level;
        }
    }
    Level::Expert
}

/// Cells that differ, and their sum.
type Cage = (Vec<usize>, usize);

/// The innies and the outies that share a house, of each house and each two or three lines.
fn innies(houses: &[Vec<usize>], cages: &[Cage]) -> Vec<Cage> {
    let side = houses[0].len();
    let mut areas = houses.to_vec();
    for lines in [&houses[..side], &houses[side..2 * side]] {
        areas.extend(lines.windows(2).chain(lines.windows(3)).map(<[_]>::concat));
    }
    let mut found = Vec::new();
    for area in areas {
        let total = area.len() * (side + 1) / 2;
        let (mut innies, mut outies): (Cage, Cage) = ((Vec::new(), total), (Vec::new(), 0));
        for (cells, sum) in cages {
            let (inside, outside): (Vec<usize>, Vec<usize>) =
                cells.iter().partition(|cell| area.contains(cell));
            if outside.is_empty() {
                innies.1 -= sum;
            } else if !inside.is_empty() {
                innies.0.extend(inside);
                outies.0.extend(outside);
                outies.1 += sum;
            }
        }
        outies.1 = outies.1.saturating_sub(innies.1);
        found.extend([innies, outies]);
    }
    found.retain(|(cells, _)| {
        houses
            .iter()
            .any(|house| cells.iter().all(|cell| house.contains(cell)))
    });
    found
}

/// Clears the marks that no way to fill `cage` has, and those in `houses` that every way rules out.
fn fill(marks: &mut [Vec<bool>], (cells, sum): &Cage, houses: &[Vec<usize>]) {
    let (side, mut ways) = (marks[0].len(), vec![Vec::new()]);
    for &cell in cells {
        let longer = |way: &Vec<usize>| {
            let values = (0..side).filter(|&value| marks[cell][value] && !way.contains(&value));
            Vec::from_iter(values.map(|value| [way, &[value][..]].concat()))
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    ways.retain(|way| way.iter().sum::<usize>() + way.len() == *sum);
    for value in 0..side {
        let place = |way: &Vec<usize>| Some(cells[way.iter().position(|&held| held == value)?]);
        let places = Vec::from_iter(ways.iter().map(place));
        for &cell in cells {
            marks[cell][value] &= places.contains(&Some(cell));
        }
        for house in houses {
            if places
                .iter()
                .all(|place| place.is_some_and(|cell| house.contains(&cell)))
            {
                house
                    .iter()
                    .filter(|cell| !cells.contains(cell))
                    .for_each(|&cell| marks[cell][value] = false);
            }
        }
    }
}

fn intersect(marks: &mut [Vec<bool>], houses: &[Vec<usize>], value: usize) {
    for base in houses {
        let places = Vec::from_iter(base.iter().copied().filter(|&cell| marks[cell][value]));
        for cover in houses
            .iter()
            .filter(|cover| places.iter().all(|cell| cover.contains(cell)))
        {
            for &cell in cover.iter().filter(|cell| !places.contains(cell)) {
                marks[cell][value] = false;
            }
        }
    }
}

/// In a square table of marks, where up to `largest` lines have their marks in as many places,
/// clears those places in the other lines. `at` gives the cell and value of a line and a place.
fn confine(marks: &mut [Vec<bool>], largest: usize, at: impl Fn(usize, usize) -> (usize, usize)) {
    let side = marks[0].len();
    let mut choices: Vec<Vec<usize>> = (0..side).map(|line| vec![line]).collect();
    while let Some(lines) = choices.pop() {
        let is_marked = |(cell, value): (usize, usize)| marks[cell][value];
        let is_used = |&place: &usize| lines.iter().any(|&line| is_marked(at(line, place)));
        let places: Vec<usize> = (0..side).filter(is_used).collect();
        if places.len() == lines.len() {
            for line in (0..side).filter(|line| !lines.contains(line)) {
                for (cell, value) in places.iter().map(|&place| at(line, place)) {
                    marks[cell][value] = false;
                }
            }
        } else if places.len() <= largest {
            choices.extend((0..lines[lines.len() - 1]).map(|line| [&lines[..], &[line]].concat()));
        }
    }
}
