//! The candidates of a board for a terminal, with a step picked out.
//!
//! Signs mark its cells, so that the picture can be read without colour too.

use clap::builder::styling::{AnsiColor, Style};
use quadrille::sudoku::logic::{Candidate, PuzzleBoard, Step};
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Cell, Digit, DigitSet, House, Placement, Record};

use crate::io::output::paint;

const FAINT: Style = Style::new().dimmed();
const FILLED: Style = Style::new().bold();

/// The part that a cell or a candidate plays in a step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Placed,
    Removed,
    Pattern,
}

impl Role {
    const ALL: [Self; 3] = [Self::Placed, Self::Removed, Self::Pattern];

    /// Its sign, its colour and its meaning.
    fn look(self) -> (char, Style, &'static str) {
        let (sign, colour, meaning) = match self {
            Self::Placed => ('+', AnsiColor::Green, "gets a digit"),
            Self::Removed => ('-', AnsiColor::Red, "loses candidates"),
            Self::Pattern => ('*', AnsiColor::Cyan, "in the pattern"),
        };
        (sign, colour.on_default().bold(), meaning)
    }

    fn of(step: &Step, cell: Cell, digit: Digit) -> Option<Self> {
        let candidate = Candidate { cell, digit };
        let inferred = step.branches().iter().flatten().map(|each| &each.statement);
        let mut statements = step.chain().iter().chain(inferred).peekable();
        let is_in_pattern = match statements.peek() {
            Some(_) => statements.any(|statement| statement.candidate == candidate),
            None => step.values().contains(digit.get()) && step.cells().contains(&position(cell)),
        };
        Self::among(step, |touched| touched == candidate.into(), is_in_pattern)
    }

    /// The role whose sign `cell` carries.
    fn of_cell(step: &Step, cell: Cell) -> Option<Self> {
        let is_in_pattern = step.cells().contains(&position(cell));
        Self::among(
            step,
            |touched| touched.cell() == position(cell),
            is_in_pattern,
        )
    }

    fn among(
        step: &Step,
        is_meant: impl Fn(Placement) -> bool,
        is_in_pattern: bool,
    ) -> Option<Self> {
        match step.placement() {
            Some(placed) if is_meant(placed) => Some(Self::Placed),
            _ if step.removals().iter().copied().any(is_meant) => Some(Self::Removed),
            _ => is_in_pattern.then_some(Self::Pattern),
        }
    }
}

fn position(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.column())
}

/// The picture, without a last line end. A puzzle that is not classic gets its plain pencil marks, in
/// the symbols of `record`.
pub fn draw(board: &PuzzleBoard, record: &Record, step: Option<&Step>) -> String {
    let Some(board) = board.to_classic() else {
        let mut state = Record::from(board.puzzle());
        state.alphabet = record.alphabet;
        return Format::Pencilmarks.write(&state).trim_end().into();
    };
    let (grid, candidates) = (board.grid(), board.candidates());
    let widest = |column| {
        House::Column(column)
            .cells()
            .map(|cell| candidates[cell].len())
            .max()
    };
    let widths: Vec<usize> = (0..9).filter_map(widest).collect();
    let rule = |[left, middle, right]: [&str; 3]| {
        let stack = |widths: &[usize]| "─".repeat(widths.iter().sum::<usize>() + 6);
        let stacks: Vec<String> = widths.chunks(3).map(stack).collect();
        paint(
            FAINT,
            format_args!("   {left}{}{right}", stacks.join(middle)),
        )
    };
    let heading = |column: usize| {
        let gap = if column.is_multiple_of(3) { " " } else { "" };
        format!("{gap} c{:<1$}", column + 1, widths[column])
    };
    let headings: String = (0..9).map(heading).collect();
    let mut lines = vec![paint(FAINT, format_args!("   {}", headings.trim_end()))];
    let wall = paint(FAINT, '│');
    for row in 0..9 {
        match row {
            0 => lines.push(rule(["┌", "┬", "┐"])),
            3 | 6 => lines.push(rule(["├", "┼", "┤"])),
            _ => {}
        }
        let mut line = paint(FAINT, format_args!("r{} ", row + 1));
        for cell in House::Row(row).cells() {
            if cell.column().is_multiple_of(3) {
                line += &wall;
            }
            line += &match grid.get(cell) {
                Some(digit) => format!(" {}", paint(FILLED, digit)),
                None => pencilled(cell, candidates[cell], step),
            };
            line += &" ".repeat(widths[cell.column()] + 1 - candidates[cell].len());
        }
        lines.push(line + &wall);
    }
    lines.push(rule(["└", "┴", "┘"]));
    lines.extend(step.map(legend));
    lines.join("\n")
}

/// The sign of an empty cell, or a space, and its candidates.
fn pencilled(cell: Cell, digits: DigitSet, step: Option<&Step>) -> String {
    let look = step
        .and_then(|step| Role::of_cell(step, cell))
        .map(Role::look);
    let mut text = look.map_or_else(|| " ".into(), |(sign, style, _)| paint(style, sign));
    for digit in digits.iter() {
        let style = match step.and_then(|step| Role::of(step, cell, digit)) {
            Some(role) => role.look().1.invert(),
            None if look.is_some() => Style::new(),
            None => FAINT,
        };
        text += &paint(style, digit);
    }
    text
}

fn legend(step: &Step) -> String {
    let shown = |&role: &Role| Cell::all().any(|cell| Role::of_cell(step, cell) == Some(role));
    let looks = Role::ALL.into_iter().filter(shown).map(Role::look);
    looks
        .map(|(sign, style, meaning)| format!("   {} {meaning}", paint(style, sign)))
        .collect()
}
