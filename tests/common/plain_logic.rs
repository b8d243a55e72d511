//! The levels straight from their definitions. It shares nothing with the library but the shape.

use quadrille::sudoku::logic::Level;
use quadrille::sudoku::{Puzzle, Shape};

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

/// The level of `puzzle`, which has a solution.
pub fn level(puzzle: &Puzzle) -> Level {
    let (side, houses) = (puzzle.shape().side(), houses(puzzle.shape()));
    let allowed = |cell: usize, value: usize| match puzzle.values()[cell] {
        0 => puzzle
            .marks()
            .is_none_or(|marks| marks[cell] >> value & 1 != 0),
        given => usize::from(given) == value + 1,
    };
    let values = |cell| (0..side).map(|value| allowed(cell, value)).collect();
    let mut marks: Vec<Vec<bool>> = (0..side * side).map(values).collect();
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
