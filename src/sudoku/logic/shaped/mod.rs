//! Logic for every shape. [`items`] holds the pencil marks, and [`find`] has the techniques;
//! [`rules`] has those for a puzzle's rules.

mod find;
mod items;
mod rules;
mod step;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow::{Break, Continue};

pub(crate) use self::items::Items;
use self::items::Mark;
pub(crate) use self::rules::KillerGrader;
use self::rules::Rules;
pub use self::step::PuzzleStep;
use super::find::Flow;
use super::{Level, Technique, Techniques, players};
use crate::sudoku::Placement;
use crate::sudoku::{AutoSolver, Puzzle, SolveError};

/// A puzzle of any shape being solved by hand, with singles, intersections, subsets and fish, and with
/// [the techniques](Techniques::RULES) for its rules.
///
/// For the classic grid a [`Board`](super::Board) is faster, and has ratings and more techniques.
///
/// ```
/// use quadrille::sudoku::logic::{Level, PuzzleBoard};
/// use quadrille::sudoku::{Puzzle, Shape};
///
/// let givens = vec![1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
/// let mut board = PuzzleBoard::new(&Puzzle::new(Shape::with_side(4)?, givens)?)?;
/// assert_eq!(board.level(), Level::Easy);
/// while let Some(step) = board.hint() {
///     println!("{step}");
///     board.apply(&step);
/// }
/// assert_eq!(board.puzzle().to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PuzzleBoard {
    items: Items,
    rules: Option<Arc<Rules>>,
    allowed: Techniques,
}

impl PuzzleBoard {
    /// The board of `puzzle`, with every candidate that its givens and pencil marks leave.
    ///
    /// # Errors
    ///
    /// Unless the puzzle has exactly one solution.
    pub fn new(puzzle: &Puzzle) -> Result<Self, SolveError> {
        Self::with_solver(puzzle, &mut AutoSolver::new())
    }

    /// [`new`](Self::new), within the limits of `solver`.
    ///
    /// # Errors
    ///
    /// Unless the puzzle is found to have exactly one solution.
    pub fn with_solver(puzzle: &Puzzle, solver: &mut AutoSolver) -> Result<Self, SolveError> {
        solver.solve(puzzle)?;
        Ok(Self::known_unique(puzzle))
    }

    /// [`new`](Self::new) for a puzzle whose one solution the caller has proved.
    pub(crate) fn known_unique(puzzle: &Puzzle) -> Self {
        let mut items = Items::new(puzzle.shape());
        items.load(puzzle.values(), &|cell| puzzle.allowed(cell).bits());
        let has_rules = !puzzle.rules().is_empty();
        Self {
            rules: has_rules.then(|| Arc::new(Rules::new(puzzle, &items.layout))),
            items,
            allowed: Level::Hard.techniques() | Techniques::RULES,
        }
    }

    /// Keeps hints to those of `techniques` that it has. At first all are allowed, and
    /// [`Technique::Rule`] always is.
    ///
    /// With any of [`Techniques::PLAYERS`], it takes them in the order in which players learn them.
    #[must_use]
    pub fn allow(mut self, techniques: impl Into<Techniques>) -> Self {
        self.allowed = techniques.into();
        self
    }

    /// The values so far and the rules, with pencil marks if they rule out more than the values do.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "they came from a puzzle")]
    pub fn puzzle(&self) -> Puzzle {
        let (shape, values) = (
            self.items.layout.shape.clone(),
            self.items.values().to_vec(),
        );
        let rules = self.rules.iter().flat_map(|rules| rules.puzzle.rules());
        Puzzle::new(shape, values)
            .and_then(|puzzle| puzzle.with_rules(rules.cloned()))
            .and_then(|puzzle| {
                puzzle.with_marks(
                    self.items
                        .candidates()
                        .iter()
                        .copied()
                        .map(crate::sudoku::ValueSet::from_bits)
                        .collect(),
                )
            })
            .expect("the values, rules and marks fit the shape")
    }

    /// The least that solves the puzzle from here, whatever is allowed.
    #[must_use]
    pub fn level(&self) -> Level {
        let mut items = self.items.clone();
        match &self.rules {
            Some(rules) => rules.grade(&mut items),
            None => items.grade(),
        }
    }

    /// The easiest step, unless the grid is full or the allowed techniques have none.
    #[must_use]
    pub fn hint(&self) -> Option<PuzzleStep> {
        let mut order = Vec::from_iter(players::preferred(self.allowed).chain(self.allowed.iter()));
        if self.rules.is_some() {
            order.push(Technique::Rule);
            // Within each level, the houses come before the rules.
            let rank = |technique| match technique {
                Technique::Rule => 1,
                Technique::CagePointing | Technique::InniesAndOuties => 3,
                _ if Level::Easy.techniques().contains(technique) => 0,
                _ if Level::Medium.techniques().contains(technique) => 2,
                _ => 4,
            };
            let mut ranks: [Vec<Technique>; 5] = Default::default();
            (order.iter()).for_each(|&technique| ranks[rank(technique)].push(technique));
            order = ranks.concat();
        }
        order.into_iter().find_map(|technique| {
            let mut first = None;
            let _ = self.search(technique, &mut |step| {
                first = Some(step);
                Break(())
            });
            first
        })
    }

    /// Every instance of `technique` that places or removes something, whatever is allowed. There
    /// is none of a technique that is in neither [`Level::techniques`] nor [`Techniques::RULES`].
    #[must_use]
    pub fn instances(&self, technique: Technique) -> Vec<PuzzleStep> {
        let mut steps = Vec::new();
        let _ = self.search(technique, &mut |step| {
            steps.push(step);
            Continue(())
        });
        steps
    }

    fn search(&self, technique: Technique, visit: &mut dyn FnMut(PuzzleStep) -> Flow) -> Flow {
        let items = &self.items;
        match &self.rules {
            Some(rules) if Techniques::RULES.contains(technique) => {
                rules.search(technique, items, &mut |found| {
                    visit(PuzzleStep::by_rule(technique, found, items))
                })
            }
            _ => items.search(technique, &mut |pattern| {
                visit(PuzzleStep::new(technique, &pattern, items))
            }),
        }
    }

    /// Takes `step`, which should have been found on this board or an earlier state of it.
    ///
    /// Candidates that are gone are neither placed nor removed again.
    pub fn apply(&mut self, step: &PuzzleStep) {
        let side = self.items.layout.side;
        let mark = |&Placement { row, column, value }: &Placement| {
            let [row, column, value] = [row, column, value - 1].map(usize::from);
            (row.max(column).max(value) < side).then_some(Mark {
                cell: row * side + column,
                value,
            })
        };
        if let Some(placed) = step.placement().as_ref().and_then(mark) {
            self.items.place(placed);
        }
        for removed in step.removals().iter().filter_map(mark) {
            self.items.remove(removed);
        }
    }
}

impl fmt::Debug for PuzzleBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleBoard")
            .field("puzzle", &self.puzzle())
            .field("allowed", &self.allowed)
            .finish()
    }
}
