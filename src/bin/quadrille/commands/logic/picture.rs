//! The candidates of a board for a terminal, with a step picked out.
//!
//! Signs mark its cells, so that the picture can be read without colour too.

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use quadrille::sudoku::logic::{Candidate, PuzzleBoard, Step};
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Cell, Digit, DigitSet, House, Placement, Record};

use crate::io::output::paint;

const FAINT: Style = Style::new().dimmed();

/// A part that a cell or a candidate can play in a step: its sign, its colour and its meaning.
type Role = (char, AnsiColor, &'static str);
const PLACED: Role = ('+', AnsiColor::Green, "gets a digit");
const REMOVED: Role = ('-', AnsiColor::Red, "loses candidates");
const PATTERN: Role = ('*', AnsiColor::Cyan, "in the pattern");

/// The role in `step` of the candidate `digit` of `cell`, or without a digit, of the whole cell.
fn role(step: Option<&Step>, cell: Cell, digit: Option<Digit>) -> Option<Role> {
    let (step, place) = (step?, (cell.row(), cell.column()));
    let is_meant = |it: &Placement| it.cell() == place && digit.is_none_or(|d| d.get() == it.value);
    let inferred = step.branches().iter().flatten().map(|each| &each.statement);
    let stated = Vec::from_iter(step.chain().iter().chain(inferred).map(|it| it.candidate));
    let is_in_pattern = match digit {
        Some(digit) if !stated.is_empty() => stated.contains(&Candidate { cell, digit }),
        Some(digit) if !step.values().contains(digit.get()) => false,
        _ => step.cells().contains(&place),
    };
    match step.placement() {
        Some(placed) if is_meant(&placed) => Some(PLACED),
        _ if step.removals().iter().any(is_meant) => Some(REMOVED),
        _ => is_in_pattern.then_some(PATTERN),
    }
}

/// The picture, without a last line end. A puzzle that is not classic gets its plain pencil marks, in
/// the symbols of `record`.
pub fn draw(board: &PuzzleBoard, record: &Record, step: Option<&Step>) -> String {
    let Some(board) = board.to_classic() else {
        let mut state = Record::from(board.puzzle());
        state.alphabet = record.alphabet;
        return Format::Pencilmarks.write(&state).trim_end().into();
    };
    let (grid, candidates, wall) = (board.grid(), board.candidates(), paint(FAINT, '│'));
    let widest = |column| {
        House::Column(column)
            .cells()
            .fold(0, |most, it| candidates[it].len().max(most))
    };
    let widths = Vec::from_iter((0..9).map(widest));
    let rule = |left, middle, right| {
        let stack = |widths: &[usize]| "─".repeat(widths.iter().sum::<usize>() + 6);
        let stacks = widths.chunks(3).map(stack).join(middle);
        paint(FAINT, format_args!("   {left}{stacks}{right}"))
    };
    let headings = Vec::from_iter(
        (1..)
            .zip(&widths)
            .map(|(nth, width)| format!(" c{nth:<width$}")),
    );
    let headings = headings.chunks(3).map(<[_]>::concat).join(" ");
    let show = |cell: Cell| {
        let padding = " ".repeat(widths[cell.column()] + 1 - candidates[cell].len());
        match grid.get(cell) {
            Some(digit) => format!(" {}{padding}", paint(Style::new().bold(), digit)),
            None => pencilled(cell, candidates[cell], step) + &padding,
        }
    };
    let mut lines = Vec::from_iter((0..9).map(|row| {
        let label = paint(FAINT, format_args!("r{} ", row + 1));
        let cells = Vec::from_iter(House::Row(row).cells().map(show));
        let stacks = cells.chunks(3).map(<[_]>::concat).join(&wall);
        format!("{label}{wall}{stacks}{wall}")
    }));
    lines.insert(6, rule("├", "┼", "┤"));
    lines.insert(3, rule("├", "┼", "┤"));
    lines.insert(0, rule("┌", "┬", "┐"));
    lines.insert(0, paint(FAINT, format_args!("    {}", headings.trim_end())));
    lines.push(rule("└", "┴", "┘"));
    let is_shown = |&it: &Role| Cell::all().any(|cell| role(step, cell, None) == Some(it));
    let legend = [PLACED, REMOVED, PATTERN].into_iter().filter(is_shown);
    if step.is_some() {
        let entries = legend.map(|it| format!("   {} {}", sign(it), it.2));
        lines.push(entries.collect());
    }
    lines.join("\n")
}

fn sign((sign, colour, _): Role) -> String {
    paint(colour.on_default().bold(), sign)
}

/// The sign of an empty cell, or a space, and its candidates.
fn pencilled(cell: Cell, digits: DigitSet, step: Option<&Step>) -> String {
    let of_cell = role(step, cell, None);
    let show = |digit| match role(step, cell, Some(digit)) {
        Some((_, colour, _)) => paint(colour.on_default().bold().invert(), digit),
        None => paint(of_cell.map_or(FAINT, |_| Style::new()), digit),
    };
    of_cell.map_or(" ".into(), sign) + &digits.iter().map(show).join("")
}
