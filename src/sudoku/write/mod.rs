//! Writes puzzles as text that [reads](super::read) back to the same puzzle.
//!
//! ```
//! use quadrille::sudoku::write::Format;
//! use quadrille::sudoku::{Puzzle, Record, Shape};
//!
//! let values = vec![1, 0, 0, 4, 0, 0, 1, 0, 0, 1, 0, 0, 4, 0, 0, 1];
//! let record = Record::from(Puzzle::new(Shape::with_side(4)?.diagonal(), values)?);
//! assert_eq!(Format::Line.write(&record), "1..4..1..1..4..1 shape=2x2+diagonal\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod caged;
mod framed;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::Value;

#[cfg(feature = "book")]
#[doc(no_inline)]
pub use super::book::{Paper, Sheet};

pub use self::caged::caged_grid;
use super::model::record::{is_unsafe, one_line};
use super::symbols::BLANK;
use super::{Alphabet, Puzzle, Record, ValueSet};

/// The most bytes of rules in a note. Its line must stay within the reader's limit, even in CSV.
const LONGEST_NOTE: usize = 1 << 19;

/// A way to write a puzzle as text. Each keeps the givens, the shape, the rules, their prose and
/// the alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Format {
    /// One line, with `.` for a blank. It leaves out the title and pencil marks.
    Line,
    /// A framed grid. It leaves out pencil marks.
    Grid,
    /// A framed grid with marks in each blank: the puzzle's own, or else all that the givens leave.
    Pencilmarks,
    /// A row of the grid on each line, with an empty field for a blank that has no pencil marks.
    Csv,
    /// An object on one line.
    Json,
}

impl Format {
    /// The text of `record`, in whole lines. Texts can be joined, even of different formats:
    /// those of several lines end with an empty one.
    ///
    /// A puzzle whose rules take more than 512 KiB is always written as JSON, as a line could not hold them.
    #[must_use]
    pub fn write(self, record: &Record) -> String {
        let (puzzle, marks) = (&record.puzzle, record.puzzle.marks());
        let notes = (self != Self::Json).then(|| notes(record, self));
        let Some(notes) = notes.filter(|notes| notes.len() <= LONGEST_NOTE) else {
            return json(record, None);
        };
        let unstyled = &mut |_, symbol: &str, text: &mut String| *text += symbol;
        let body = match self {
            Self::Pencilmarks => {
                let marks = marks.map_or_else(|| puzzle.open_values(), <[ValueSet]>::to_vec);
                framed::draw(puzzle.shape(), &cells(record, Some(&marks), ""), unstyled)
            }
            Self::Csv => {
                let cells = cells(record, marks, "");
                let rows = cells.chunks(puzzle.shape().side());
                String::from_iter(rows.map(|row| row.join(",") + "\n")) + "\n"
            }
            Self::Grid => framed::draw(puzzle.shape(), &cells(record, None, "."), unstyled),
            _ => return one_string(puzzle, record.alphabet) + &notes + "\n",
        };
        comments(record, &notes, self) + &body
    }

    /// The text of a `solution` of `record`. A line has its symbols alone, JSON is the puzzle's
    /// object with a `solution` added, and the other formats show it in place of the puzzle.
    ///
    /// ```
    /// use quadrille::sudoku::write::Format;
    /// use quadrille::sudoku::{Puzzle, Record, Shape};
    ///
    /// let mut values = vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    /// let solution = Puzzle::new(Shape::with_side(4)?, values.clone())?;
    /// values[0] = 0;
    /// let record = Record::from(Puzzle::new(Shape::with_side(4)?, values)?);
    /// assert_eq!(
    ///     Format::Json.write_solution(&record, &solution).trim_end(),
    ///     r#"{"puzzle":".234341221434321","shape":"2x2","solution":"1234341221434321"}"#
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn write_solution(self, record: &Record, solution: &Puzzle) -> String {
        match self {
            Self::Line => one_string(solution, record.alphabet) + "\n",
            Self::Json => json(record, Some(solution)),
            _ => self.write(&Record {
                puzzle: solution.clone(),
                title: record.title.clone(),
                ruleset: None,
                ..*record
            }),
        }
    }

    /// The text of `record` with these `candidates` as its pencil marks, a set for each cell. A line
    /// has a word for each cell and nothing else, and a grid is written as
    /// [`Pencilmarks`](Self::Pencilmarks). A cell that `candidates` lacks has none.
    #[must_use]
    pub fn write_candidates(self, record: &Record, candidates: &[ValueSet]) -> String {
        let (puzzle, mut marked) = (&record.puzzle, record.clone());
        let all = ValueSet::up_to(puzzle.shape().side());
        let mut marks = Vec::from_iter(candidates.iter().map(|&marks| marks & all));
        marks.resize(puzzle.values().len(), ValueSet::EMPTY);
        if self == Self::Line {
            let words = marks.iter().map(|&marks| spell(marks, record.alphabet));
            return Vec::from_iter(words).join(" ") + "\n";
        }
        let (values, rules) = (puzzle.values().into(), puzzle.rules().into());
        marked.puzzle = puzzle.rebuilt(values, Some(marks), rules);
        match self {
            Self::Grid => Self::Pencilmarks.write(&marked),
            _ => self.write(&marked),
        }
    }

    /// Whether [`write`](Self::write) keeps pencil marks.
    #[must_use]
    pub fn keeps_marks(self) -> bool {
        !matches!(self, Self::Line | Self::Grid)
    }
}

/// `record` as [`Format::Grid`] writes it, with each cell marked up, say in colour.
///
/// `style` gets the cell's number in reading order and its symbol, and appends what is to stand
/// for it. The frame is laid out for the bare symbols.
///
/// ```
/// use quadrille::sudoku::{Grid, write};
///
/// let text = write::styled_grid(&Grid::EMPTY.into(), |cell, symbol, text| match cell {
///     0 => *text += &format!("<b>{symbol}</b>"),
///     _ => *text += symbol,
/// });
/// assert_eq!(text.lines().nth(1), Some("| <b>.</b> . . | . . . | . . . |"));
/// ```
pub fn styled_grid(record: &Record, mut style: impl FnMut(usize, &str, &mut String)) -> String {
    let frame = framed::draw(record.puzzle.shape(), &cells(record, None, "."), &mut style);
    comments(record, &notes(record, Format::Grid), Format::Grid) + &frame
}

/// A symbol for each cell, in reading order.
fn one_string(puzzle: &Puzzle, alphabet: Alphabet) -> String {
    String::from_iter(puzzle.values().iter().map(|&value| alphabet.symbol(value)))
}

/// The symbols of the values in `marks`.
fn spell(marks: ValueSet, alphabet: Alphabet) -> String {
    marks.iter().map(|value| alphabet.symbol(value)).collect()
}

/// The text of each cell. A `?` follows marks that would otherwise read as a value.
fn cells(record: &Record, marks: Option<&[ValueSet]>, blank: &str) -> Vec<String> {
    let (values, is_large) = (record.puzzle.values(), record.puzzle.shape().side() > 9);
    let may_be_number = |text: &str| is_large && text.len() == 2 || text.starts_with('0');
    let is_number = |text: &str| may_be_number(text) && text.bytes().all(|it| it.is_ascii_digit());
    let cell = |cell: usize| match marks.map(|marks| spell(marks[cell], record.alphabet)) {
        _ if values[cell] > 0 => record.alphabet.symbol(values[cell]).into(),
        None => blank.into(),
        Some(text) if text.is_empty() => "-?".into(),
        Some(text) if text.len() == 1 || is_number(&text) => text + "?",
        Some(text) => text,
    };
    (0..values.len()).map(cell).collect()
}

/// The range of the alphabet, unless the symbols that are written tell it.
fn symbols(record: &Record, with_marks: bool) -> Option<String> {
    let side = record.puzzle.shape().side();
    let rank = |&value: &u8| record.alphabet.symbol(value).to_digit(36);
    let ranks = (record.puzzle.values().iter()).map(|it| 1 << rank(it).unwrap_or(BLANK.into()));
    let told = Alphabet::guess(side, ranks).filter(|_| !with_marks || side <= 9);
    (told != Some(record.alphabet)).then(|| record.alphabet.name(side))
}

/// The rules as a JSON list, if there are any.
fn rules(record: &Record) -> Option<String> {
    let rules = Some(record.puzzle.rules()).filter(|rules| !rules.is_empty())?;
    Some(serde_json::to_string(rules).expect("a rule has only strings for keys"))
}

/// What the cells do not tell, as a space and `name=value` for each note.
fn notes(record: &Record, format: Format) -> String {
    let (shape, is_csv) = (record.puzzle.shape(), format == Format::Csv);
    // Empty rows and columns at the edge of a sheet would leave its size in doubt.
    let is_told = shape.is_usual() && (!is_csv || shape.side() == 9);
    let has_marks = format == Format::Pencilmarks || is_csv && record.puzzle.marks().is_some();
    // The reader of a line takes some signs for ASCII ones, so those are escaped.
    let is_escaped = |c: char| !c.is_ascii() && !c.is_alphabetic() || c >= '\u{ff00}';
    let ruleset = record.ruleset.as_deref().map(|it| quote(it, is_escaped));
    let notes = [
        (!is_told).then(|| format!(" shape={shape}")),
        symbols(record, has_marks).map(|range| format!(" symbols={range}")),
        ruleset.map(|prose| format!(" ruleset={prose}")),
        rules(record).map(|rules| format!(" rules={rules}")),
    ];
    notes.into_iter().flatten().collect()
}

/// `text` as a JSON string, in which all that is unsafe or `is_escaped` is written by its number.
fn quote(text: &str, is_escaped: fn(char) -> bool) -> String {
    let escape = |unit: &u16| format!("\\u{unit:04x}");
    let spell = |c: char| match is_unsafe(c) || is_escaped(c) {
        true => c.encode_utf16(&mut [0; 2]).iter().map(escape).collect(),
        false => String::from(c),
    };
    Value::from(text).to_string().chars().map(spell).collect()
}

/// The comment lines above a grid: its title and its `notes`.
fn comments(record: &Record, notes: &str, format: Format) -> String {
    let title = (record.title.iter()).map(|title| format!(" title: {}", one_line(title)));
    let notes = (!notes.is_empty()).then(|| notes.into());
    let line = |text: String| match format {
        // Quoted and behind a `#`, no title can become a formula or a second field.
        Format::Csv => format!("\"#{}\"\n", text.replace('"', "\"\"")),
        _ => format!("#{text}\n"),
    };
    title.chain(notes).map(line).collect()
}

fn json(record: &Record, solution: Option<&Puzzle>) -> String {
    let (puzzle, alphabet) = (&record.puzzle, record.alphabet);
    let quoted = |text: String| Value::from(text).to_string();
    let free_text = |text| quote(text, |_| false);
    let spelt = |&marks: &ValueSet| spell(marks, alphabet);
    let spell_all = |marks: &[ValueSet]| Value::from_iter(marks.iter().map(spelt)).to_string();
    let solution = solution.map(|solution| one_string(solution, alphabet));
    let members = [
        ("puzzle", Some(quoted(one_string(puzzle, alphabet)))),
        ("shape", Some(quoted(puzzle.shape().to_string()))),
        ("symbols", symbols(record, false).map(quoted)),
        ("title", record.title.as_deref().map(free_text)),
        ("ruleset", record.ruleset.as_deref().map(free_text)),
        ("marks", puzzle.marks().map(spell_all)),
        ("rules", rules(record)),
        ("solution", solution.map(quoted)),
    ];
    // A `serde_json::Map` would sort the keys.
    let present = members.map(|(key, value)| Some(format!("\"{key}\":{}", value?)));
    let present = present.into_iter().flatten();
    format!("{{{}}}\n", Vec::from_iter(present).join(","))
}
