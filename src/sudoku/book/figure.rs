//! One grid, with its rules and symbols.

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::canvas::Element::{Group, Path, Rectangle, Text};
use super::canvas::{BLACK, CELL, Canvas, Colour, Pen, Stroke, Type};
use super::{cages, clues, outside};
use crate::sudoku::logic::Level;
use crate::sudoku::model::record::one_line;
use crate::sudoku::{Puzzle, Record, Shape};

const GIVEN: Type = Type::new(62.0, BLACK).bold();
const FOUND: Type = Type::new(62.0, [0x2a, 0x5d, 0xb0]);
const MARK: Colour = [0x44; 3];
const WINDOW: Colour = [0xe2; 3];
const THIN: Pen = Pen(Stroke::Plain, 1.5, [0x77; 3]);
const DIAGONAL: Pen = Pen(Stroke::Plain, 4.0, [0xbb; 3]);
const WALL: Pen = Pen(Stroke::Square, 6.0, BLACK);
/// How many letters make a line of notes. Past three lines, the type shrinks.
const NOTE_LETTERS: usize = 48;

/// A grid as it stands on a page.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub number: usize,
    /// It has only the rules that have a picture.
    pub record: Record,
    /// What is drawn in the blanks.
    pub filling: Option<Puzzle>,
    pub level: Option<Level>,
    /// The lines under the grid, for what the picture does not tell.
    pub notes: Vec<String>,
}

impl Figure {
    pub fn new(number: usize, mut record: Record) -> Self {
        let (side, mut seen) = (record.puzzle.shape().side(), HashSet::new());
        let notes = (record.puzzle.rules().iter()).filter_map(|rule| clues::note(rule, side));
        let notes = Vec::from_iter(notes.filter(|note| seen.insert(note.clone())));
        let letters: usize = notes.iter().map(|note| note.len() + 2).sum();
        let lines = letters.div_ceil(NOTE_LETTERS).clamp(1, 3);
        let lines = notes.chunks(notes.len().div_ceil(lines).max(1));
        // This also frees any tables, which can take megabytes each.
        (record.puzzle).retain_rules(&|rule| clues::has_picture(rule, side));
        record.title = record.title.as_deref().map(one_line);
        Self {
            number,
            record,
            filling: None,
            level: None,
            notes: lines.map(|line| line.join("; ")).collect(),
        }
    }

    /// Draws the grid and any clues around it in a square of `size`, whose top left is at `(x, y)`.
    pub fn draw(&self, page: &mut Canvas, (x, y): (f64, f64), size: f64) {
        let puzzle = &self.record.puzzle;
        let (margin, outside) = outside::margin(puzzle);
        let scale = size / ((puzzle.shape().side() + 2 * margin) * CELL) as f64;
        let (inset, mut canvas) = (scale * (margin * CELL) as f64, Canvas::new());
        shading(&mut canvas, puzzle.shape());
        clues::lines(&mut canvas, puzzle);
        lines(&mut canvas, puzzle.shape());
        cages::draw(&mut canvas, puzzle);
        clues::borders(&mut canvas, puzzle);
        clues::quads(&mut canvas, &self.record);
        self.symbols(&mut canvas);
        page.extend((margin > 0).then_some(Group((x, y), scale, outside)));
        page.push(Group((x + inset, y + inset), scale, canvas));
    }

    fn symbols(&self, canvas: &mut Canvas) {
        let (puzzle, side) = (&self.record.puzzle, self.record.puzzle.shape().side());
        // Marks stand in a small square of their own within the cell, clear of any cage and its sum.
        let (from_left, from_top, room) = match cages::has_any(puzzle) {
            true => (20, 29, 60),
            false => (6, 6, 88),
        };
        let per_row = (side - 1).isqrt() + 1;
        let pitch = room / per_row;
        for (cell, &given) in puzzle.values().iter().enumerate() {
            // Baselines are placed by hand, since not every renderer can centre text upright.
            let mut put = |value: u8, x: usize, y: usize, style: Type| {
                let x = cell % side * CELL + x;
                let y = cell / side * CELL + y + style.size as usize * 36 / 100;
                let symbol = self.record.alphabet.symbol(value);
                canvas.push(Text(symbol.into(), (x as f64, y as f64), style));
            };
            let found = self.filling.as_ref().and_then(|it| it.values().get(cell));
            match (given, found, puzzle.marks()) {
                (1.., ..) => put(given, CELL / 2, CELL / 2, GIVEN),
                (0, Some(&value @ 1..), _) => put(value, CELL / 2, CELL / 2, FOUND),
                (0, _, Some(marks)) => marks[cell].iter().for_each(|value| {
                    let nth = usize::from(value) - 1;
                    let [x, y] = [nth % per_row, nth / per_row].map(|at| at * pitch + pitch / 2);
                    let style = Type::new((pitch * 9 / 10) as f64, MARK);
                    put(value, from_left + x, from_top + y, style);
                }),
                (0, _, None) => {}
            }
        }
    }
}

/// Shades the windows, and rules the diagonals.
fn shading(canvas: &mut Canvas, shape: &Shape) {
    let (side, end) = (shape.side(), shape.side() * CELL);
    for window in (3 * side..shape.houses().len()).filter(|&house| !shape.is_line(house)) {
        let (first, size) = (usize::from(shape.house(window)[0]), side.isqrt() * CELL);
        let corner = (first % side * CELL, first / side * CELL);
        canvas.push(Rectangle(corner, (size, size), WINDOW));
    }
    if shape.is_diagonal() {
        let cross = vec![vec![(0, 0), (end, end)], vec![(0, end), (end, 0)]];
        canvas.push(Path(cross, DIAGONAL));
    }
}

/// Draws thin lines between cells, and thick ones between regions.
fn lines(canvas: &mut Canvas, shape: &Shape) {
    let (side, regions, end) = (shape.side(), shape.regions(), shape.side() * CELL);
    let across = |at| [vec![(at, 0), (at, end)], vec![(0, at), (end, at)]];
    let thin = (CELL..end).step_by(CELL).flat_map(across).collect();
    let mut walls = vec![vec![(0, 0), (end, 0), (end, end), (0, end), (0, 0)]];
    for (cell, &region) in regions.iter().enumerate() {
        let (x, y) = (cell % side * CELL, cell / side * CELL);
        if x > 0 && regions[cell - 1] != region {
            walls.push(vec![(x, y), (x, y + CELL)]);
        }
        if y > 0 && regions[cell - side] != region {
            walls.push(vec![(x, y), (x + CELL, y)]);
        }
    }
    canvas.extend([Path(thin, THIN), Path(walls, WALL)]);
}
