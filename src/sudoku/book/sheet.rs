//! Puzzles gathered for printing. [`layout`](super::layout) puts them on pages.

use alloc::string::String;
use alloc::vec::Vec;

use super::figure::Figure;
use crate::sudoku::logic::Level;
use crate::sudoku::model::record::one_line;
use crate::sudoku::{Puzzle, Record};

/// The size of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    A4,
    /// US Letter: 8.5 by 11 inches.
    Letter,
}

/// Pages of puzzles or their solutions, which `Display` writes as one SVG drawing.
///
/// One puzzle fills the width of a page; up to six share it, fewer if they are large or have
/// cages. More make the drawing longer by whole pages. For paper, make it a [`book`](Self::book).
///
/// ```
/// use quadrille::sudoku::book::Sheet;
/// use quadrille::sudoku::{Grid, Record};
///
/// let mut sheet = Sheet::new().title("Fish & chips");
/// sheet.add(Record::from(Grid::EMPTY));
/// assert!(sheet.to_string().contains("Fish &amp; chips"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub(super) title: Option<String>,
    pub(super) paper: Option<Paper>,
    pub(super) per_page: Option<usize>,
    pub(super) puzzles: Vec<Figure>,
    pub(super) solutions: Vec<Figure>,
    #[cfg(feature = "pdf")]
    pub(super) fonts: super::font::Fonts,
}

impl Sheet {
    /// An empty sheet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts `title` at the head of each page.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(one_line(title));
        self
    }

    /// Makes it a book: whole pages of `paper`, on which the puzzles and the pages are numbered.
    ///
    /// With the `pdf` feature, `to_pdf` gives the same pages as a file to print.
    ///
    /// ```
    /// use quadrille::sudoku::Shape;
    /// use quadrille::sudoku::generate::Generator;
    /// use quadrille::sudoku::logic::Level;
    /// use quadrille::sudoku::book::{Paper, Sheet};
    ///
    /// let mut book = Sheet::new().book(Paper::A4).title("Killers");
    /// for level in [Level::Easy, Level::Hard] {
    ///     for made in Generator::new(1).killer().level(level).puzzles(&Shape::classic(), 2) {
    ///         let made = made?;
    ///         book.add_with_level(made.puzzle.into());
    ///         book.append_solution(made.solution);
    ///     }
    /// }
    /// assert!(book.to_string().contains(">Solutions<"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn book(mut self, paper: Paper) -> Self {
        self.paper = Some(paper);
        self
    }

    /// Puts 1, 2, 4 or 6 puzzles on a page. Any other number is rounded down to one of those.
    #[must_use]
    pub fn per_page(mut self, puzzles: usize) -> Self {
        self.per_page = Some(puzzles);
        self
    }

    /// Adds a puzzle, with its pencil marks and under its own title, if it has them.
    pub fn add(&mut self, record: Record) {
        self.puzzles.push(Figure::new(self.len() + 1, record));
    }

    /// Adds a puzzle with its blanks filled from `solution`, in lighter type than the givens.
    pub fn add_solved(&mut self, record: Record, solution: Puzzle) {
        let mut figure = Figure::new(self.len() + 1, record);
        figure.filling = Some(solution);
        self.puzzles.push(figure);
    }

    /// Adds a puzzle that is known to have one solution, with its [level](Level::of) above it.
    ///
    /// The level comes from logic alone, with no search, so this is quick however hard the puzzle is.
    pub fn add_with_level(&mut self, record: Record) {
        let level = Level::of(&record.puzzle);
        let figure = Figure::new(self.len() + 1, record);
        self.puzzles.push(Figure { level, ..figure });
    }

    /// Adds a `solution` of the latest puzzle, if there is one, to a section after all the puzzles.
    /// It is drawn small, so without cages or other rules.
    pub fn append_solution(&mut self, solution: Puzzle) {
        let Some(mut figure) = self.puzzles.last().cloned() else {
            return;
        };
        figure.record.puzzle.retain_rules(&|_| false);
        figure.notes.clear();
        figure.filling = Some(solution);
        self.solutions.push(figure);
    }

    /// How many puzzles it has.
    #[must_use]
    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }
}
