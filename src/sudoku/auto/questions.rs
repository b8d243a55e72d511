//! A setter's questions: what each cell can hold, which clues are not needed, and which conflict.
//!
//! Each is a series of searches for one solution of a slightly changed puzzle.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt, iter};

use super::{AutoSolver, interchangeable};
use crate::sudoku::model::rules::{CellName, Meaning, Pair};
use crate::sudoku::{Puzzle, Rule, SolveError, ValueSet};
use crate::{Limits, Stop};

/// This many solutions are listed in the hope of one that breaks a rule, before one is searched for.
const FEW_SOLUTIONS: usize = 16;

/// One of the things that a puzzle tells its solver. It prints as `given r1c2`, `marks r1c2` or
/// `rule 2 (cage at r1c1)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Clue {
    /// The given in this row and column, from 0.
    Given((usize, usize)),
    /// The pencil marks in this row and column, from 0.
    Marks((usize, usize)),
    /// One of the puzzle's [rules](Puzzle::rules).
    Rule {
        /// Its place among them, from 0.
        index: usize,
        /// The rule in words, such as "cage at r1c1".
        name: String,
    },
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Given(cell) => write!(f, "given {}", CellName(cell)),
            Self::Marks(cell) => write!(f, "marks {}", CellName(cell)),
            Self::Rule { index, ref name } => write!(f, "rule {} ({name})", index as u128 + 1),
        }
    }
}

/// These work on the calling thread and without limits. An [`AutoSolver`] has the same calls.
impl Puzzle {
    /// For each cell in reading order, the values that it takes in some solution.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Rule, Shape, ValueSet};
    ///
    /// let thermo = Rule::Thermo { cells: vec![(0, 0), (0, 1), (0, 2)] };
    /// let puzzle = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.with_rules([thermo])?;
    /// assert_eq!(puzzle.candidates()?[1], ValueSet::from_iter([2, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no solution.
    pub fn candidates(&self) -> Result<Vec<ValueSet>, SolveError> {
        AutoSolver::new().candidates(self)
    }

    /// The givens and rules that could each be removed without adding a solution. Removing two of
    /// them together may add one. A dot under [`Rule::AllDotsGiven`] is needed, since the solutions
    /// would be lost without it, and so is an X or V under [`Rule::AllXvGiven`].
    ///
    /// ```
    /// use quadrille::sudoku::{Clue, Puzzle, Shape};
    ///
    /// let mut givens = vec![0; 16];
    /// givens[..5].copy_from_slice(&[1, 2, 3, 4, 3]);
    /// let spare = Puzzle::new(Shape::with_side(4)?, givens)?.redundant()?;
    /// assert_eq!(spare, [0, 1, 2, 3].map(|column| Clue::Given((0, column))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no solution.
    pub fn redundant(&self) -> Result<Vec<Clue>, SolveError> {
        AutoSolver::new().redundant(self)
    }

    /// Some clues that together leave no solution, and of which none can be spared. It is `None`
    /// if the puzzle has a solution, and empty if no grid has the puzzle's shape.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Rule, Shape};
    ///
    /// let rules = [
    ///     Rule::Thermo { cells: vec![(0, 0), (0, 1), (0, 2)] },
    ///     Rule::Odd { cells: vec![(3, 3)] },
    ///     Rule::Cage { cells: vec![(0, 2), (1, 2)], sum: Some(3) },
    /// ];
    /// let puzzle = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.with_rules(rules)?;
    /// let names = Vec::from_iter(puzzle.conflict()?.unwrap().iter().map(ToString::to_string));
    /// assert_eq!(names, ["rule 1 (thermo at r1c1)", "rule 3 (cage at r1c3)"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn conflict(&self) -> Result<Option<Vec<Clue>>, Stop> {
        AutoSolver::new().conflict(self)
    }
}

/// The searches of one question share the step budget.
impl AutoSolver {
    /// [`Puzzle::candidates`], within the limits.
    ///
    /// # Errors
    ///
    /// If there is no solution, or a limit is reached.
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Result<Vec<ValueSet>, SolveError> {
        let (mut inquiry, alike) = (Inquiry::new(self), interchangeable(puzzle));
        let mut found = match inquiry.solver()?.solve(puzzle) {
            Err(SolveError::MultipleSolutions) => Some(inquiry.solver()?.solve_any(puzzle)?),
            only => return Ok(allowed(&only?)),
        };
        let widened = |value| match alike.contains(value) {
            true => alike,
            false => ValueSet::of(value),
        };
        // What each cell may hold for all that is known, and what it has held in some solution.
        let mut open = puzzle.open_values();
        let mut seen = vec![ValueSet::EMPTY; open.len()];
        iter::zip(&mut open, allowed(puzzle)).for_each(|(open, allowed)| *open &= allowed);
        loop {
            for (seen, &value) in iter::zip(&mut seen, found.iter().flat_map(Puzzle::values)) {
                *seen |= widened(value);
            }
            let Some(cell) = (0..seen.len()).find(|&cell| seen[cell] != open[cell]) else {
                return Ok(seen);
            };
            let mut marks = open.clone();
            marks[cell] -= seen[cell];
            found = inquiry.solution(&confined(puzzle, marks))?;
            if found.is_none() {
                open[cell] = seen[cell];
            }
        }
    }

    /// [`Puzzle::redundant`], within the limits.
    ///
    /// # Errors
    ///
    /// If there is no solution, or a limit is reached.
    pub fn redundant(&mut self, puzzle: &Puzzle) -> Result<Vec<Clue>, SolveError> {
        let (mut inquiry, side) = (Inquiry::new(self), puzzle.shape().side());
        inquiry.solver()?.solve_any(puzzle)?;
        let mut spare = Vec::new();
        for clue in clues(puzzle) {
            let is_needed = match clue {
                Clue::Given((row, column)) => {
                    // A solution that is added has another value there.
                    let (mut marks, cell) = (allowed(puzzle), row * side + column);
                    marks[cell] = ValueSet::up_to(side) - marks[cell];
                    inquiry.solution(&confined(puzzle, marks))?.is_some()
                }
                Clue::Marks(_) => continue,
                Clue::Rule { index, .. } => inquiry.needs_rule(puzzle, index)?,
            };
            spare.extend((!is_needed).then_some(clue));
        }
        Ok(spare)
    }

    /// [`Puzzle::conflict`], within the limits.
    ///
    /// # Errors
    ///
    /// The limit that was reached.
    pub fn conflict(&mut self, puzzle: &Puzzle) -> Result<Option<Vec<Clue>>, Stop> {
        let mut inquiry = Inquiry::new(self);
        if inquiry.solution(puzzle)?.is_some() {
            return Ok(None);
        }
        // Drop runs of clues for as long as no solution appears, and then ever shorter runs.
        let (mut kept, standalone) = (clues(puzzle), standalone_rules(puzzle));
        let mut run = kept.len().max(2);
        while run > 1 {
            run = run.div_ceil(2);
            for end in (1..=kept.len()).rev().step_by(run) {
                let rest = [&kept[..end.saturating_sub(run)], &kept[end..]].concat();
                let reduced = with_only(puzzle, &rest, &standalone);
                if inquiry.solution(&reduced)?.is_none() {
                    kept = rest;
                }
            }
        }
        Ok(Some(kept))
    }
}

/// A solver whose searches share one step budget.
struct Inquiry {
    solver: AutoSolver,
    limits: Limits,
    searches: u64,
}

impl Inquiry {
    /// It has the settings of `like`.
    fn new(like: &AutoSolver) -> Self {
        Self {
            solver: (AutoSolver::new().engine(like.engine)).threads(like.helpers + 1),
            limits: like.limits.clone(),
            searches: 0,
        }
    }

    /// The solver, with the steps that are left. Each search counts as one step more.
    fn solver(&mut self) -> Result<&mut AutoSolver, Stop> {
        let steps = self.solver.cover_steps() + self.solver.guesses() + self.searches;
        let left = self.limits.left_after(steps)?;
        self.searches += 1;
        self.solver.set_limits(self.limits.clone().steps(left));
        Ok(&mut self.solver)
    }

    fn solution(&mut self, puzzle: &Puzzle) -> Result<Option<Puzzle>, Stop> {
        match self.solver()?.solve_any(puzzle) {
            Err(SolveError::Stopped(stop)) => Err(stop),
            outcome => Ok(outcome.ok()),
        }
    }

    /// Whether `puzzle` has other solutions without its rule at `index`. It must have one with it.
    fn needs_rule(&mut self, puzzle: &Puzzle, index: usize) -> Result<bool, SolveError> {
        let (meaning, side, rules) = (puzzle.meaning(), puzzle.shape().side(), puzzle.rules());
        let instead = |other: &[Rule]| {
            let rules = [&rules[..index], &rules[index + 1..], other].concat();
            let marks = puzzle.marks().map(Vec::from);
            puzzle.rebuilt(puzzle.values().to_vec(), marks, rules)
        };
        let is_added = |solution: &Puzzle| !meaning.broken_rules(solution.values()).is_empty();
        let mut solutions = self.solver()?.solutions(&instead(&[]))?;
        for listed in 0..FEW_SOLUTIONS {
            match solutions.next_solution()? {
                Some(solution) if is_added(solution) => return Ok(true),
                Some(_) => {}
                // Where all dots, or all Xs and Vs, are given, removing one loses every solution.
                None => return Ok(listed == 0),
            }
        }
        // There may be too many to list, so ask for one that breaks each part of the rule in turn.
        let pairs = (meaning.pairs_of(index).iter()).map(|pair| Ok(table(pair, side, false)));
        let automata = (meaning.demands_of(index)).filter_map(|it| it.automaton(side));
        for negation in pairs.chain(automata.map(|it| it.negation(side).or(Err(it.cells)))) {
            let is_broken = match negation {
                Ok(negation) => self.solution(&instead(&[negation]))?.is_some(),
                // The negation has too many states to be a rule.
                Err(cells) => self.any_filling(&instead(&[]), &cells, &is_added)?,
            };
            if is_broken {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a solution of `puzzle` passes a `test` of its values in `cells`. This tries one solution
    /// for each way to fill those cells, however many there are for the rest of the grid.
    fn any_filling(&mut self, puzzle: &Puzzle, cells: &[usize], test: Test) -> Result<bool, Stop> {
        let mut untried = vec![allowed(puzzle)];
        while let Some(mut marks) = untried.pop() {
            let Some(solution) = self.solution(&confined(puzzle, marks.clone()))? else {
                continue;
            };
            if test(&solution) {
                return Ok(true);
            }
            // Every other filling agrees with this one up to some cell, and differs there.
            for &cell in cells {
                marks[cell] -= solution.allowed(cell);
                untried.extend((!marks[cell].is_empty()).then(|| marks.clone()));
                marks[cell] = solution.allowed(cell);
            }
        }
        Ok(false)
    }
}

type Test<'a> = &'a dyn Fn(&Puzzle) -> bool;

/// What the given or the pencil marks allow in each cell.
fn allowed(puzzle: &Puzzle) -> Vec<ValueSet> {
    Vec::from_iter((0..puzzle.values().len()).map(|cell| puzzle.allowed(cell)))
}

/// `puzzle` with these `marks`. It keeps the givens that they agree with.
fn confined(puzzle: &Puzzle, marks: Vec<ValueSet>) -> Puzzle {
    let givens = iter::zip(puzzle.values(), &marks);
    let givens = givens.map(|(&given, marks)| if marks.contains(given) { given } else { 0 });
    puzzle.rebuilt(givens.collect(), Some(marks), puzzle.rules().to_vec())
}

/// The givens and pencil marks in reading order, and then the rules.
fn clues(puzzle: &Puzzle) -> Vec<Clue> {
    let side = puzzle.shape().side();
    let in_cell = |(cell, &value): (usize, &u8)| match (value, (cell / side, cell % side)) {
        (0, at) => (puzzle.allowed(cell).len() < side).then_some(Clue::Marks(at)),
        (_, at) => Some(Clue::Given(at)),
    };
    let rules = puzzle.rules().iter().map(Rule::to_string).enumerate();
    let rules = rules.map(|(index, name)| Clue::Rule { index, name });
    let cells = puzzle.values().iter().enumerate().filter_map(in_cell);
    cells.chain(rules).collect()
}

/// For each rule, some that mean the same without the others. `all-dots-given` would ask more if a
/// dot were dropped, so it becomes a table for each of its pairs.
fn standalone_rules(puzzle: &Puzzle) -> Vec<Vec<Rule>> {
    let (meaning, shape) = (puzzle.meaning(), puzzle.shape());
    let standalone = |(index, rule): (usize, &Rule)| {
        let (alone, own) = (vec![rule.clone()], meaning.pairs_of(index));
        if Meaning::of(&alone, shape).pairs.len() == own.len() {
            return alone;
        }
        Vec::from_iter(own.iter().map(|pair| table(pair, shape.side(), true)))
    };
    puzzle.rules().iter().enumerate().map(standalone).collect()
}

/// `puzzle` with no other clues than these.
fn with_only(puzzle: &Puzzle, clues: &[Clue], standalone: &[Vec<Rule>]) -> Puzzle {
    let side = puzzle.shape().side();
    let cell = |(row, column): (usize, usize)| row * side + column;
    let free = || vec![ValueSet::up_to(side); side * side];
    let (mut values, mut marks, mut rules) = (vec![0; side * side], None, Vec::new());
    for clue in clues {
        match *clue {
            Clue::Given(at) => values[cell(at)] = puzzle.values()[cell(at)],
            Clue::Marks(at) => marks.get_or_insert_with(free)[cell(at)] = puzzle.allowed(cell(at)),
            Clue::Rule { index, .. } => rules.extend_from_slice(&standalone[index]),
        }
    }
    puzzle.rebuilt(values, marks, rules)
}

/// The table of the values that keep `pair`, or of those that do not.
fn table(pair: &Pair, side: usize, keeps: bool) -> Rule {
    let rows = (1..=side as u8).flat_map(|a| (1..=side as u8).map(move |b| vec![a, b]));
    let fits = |row: &Vec<u8>| pair.partners(pair.cells[0], row[0]).contains(row[1]) == keeps;
    Rule::Table {
        cells: pair.cells.map(|cell| (cell / side, cell % side)).into(),
        allowed: rows.filter(fits).collect(),
    }
}
