//! Every rule: its fields and name, what it means, and how a hint puts it into words.

use alloc::string::String;
use alloc::vec::Vec;

use super::automaton::{Automaton, Tally};
use super::demand::{KING, KNIGHT, Meaning, SIDE_BY_SIDE};
use super::validate::Form;
use super::{Demand, RuleError, declare_rules, sums};
use crate::sudoku::model::shape::usual_boxes;
use crate::sudoku::{Shape, ValueSet};

declare_rules! {
/// A rule of Killer Sudoku or another variant, for [`Puzzle::with_rules`](crate::sudoku::Puzzle::with_rules).
///
/// A cell is its row and column, from 0, and values count from 1. Rules combine freely, on any shape.
/// A rule prints as its name and its first cell, such as `cage at r1c1`. Serde writes it as
/// `{"type":"cage","sum":7,"cells":["r1c1","r1c2"]}`. [`Rule::automaton`] makes a rule of your own.
///
/// A puzzle may have 2,000 rules. They may name 5,000 cells in all, of which 1,250 in cages with
/// sums and arrows, and its tables may hold a million values. The automata of its other rules may
/// have 500,000 states divided by the side of the grid: 55,555 on a 9x9.
///
/// ```
/// use quadrille::sudoku::{Puzzle, Rule, Shape};
///
/// let rules = [
///     Rule::Cage { cells: vec![(1, 0), (2, 0)], sum: Some(7) },
///     Rule::Thermo { cells: vec![(0, 0), (0, 1), (0, 2), (0, 3)] },
///     Rule::AntiKnight,
/// ];
/// let puzzle = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.with_rules(rules)?;
/// assert_eq!(puzzle.rules()[0].to_string(), "cage at r2c1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub enum Rule {
    /// The values differ, and add up to the sum. Cages may overlap, and need not cover the grid.
    Cage {
        /// They need not touch.
        cells: Vec<(usize, usize)>,
        /// Without one, the values only differ.
        sum: Option<u32>,
    } = ("cage", Form::Distinct(1)),
    /// The values rise strictly along a thermometer.
    Thermo {
        /// From the bulb to the tip.
        cells: Vec<(usize, usize)>,
    } = ("thermo", Form::Distinct(2)),
    /// The value in the circle is the sum of those along the arrow, which may repeat.
    Arrow {
        /// The circle, then the arrow.
        cells: Vec<(usize, usize)>,
    } = ("arrow", Form::AtLeast(2)),
    /// The values are a run of consecutive ones, in any order.
    Renban {
        /// The line.
        cells: Vec<(usize, usize)>,
    } = ("renban", Form::Distinct(2)),
    /// Neighbours on a line differ by at least the difference.
    Whisper {
        /// The line. A loop ends with its first cell again.
        cells: Vec<(usize, usize)>,
        /// It is 5 on a German whisper, and 4 on a Dutch one.
        difference: u32,
    } = ("whisper", Form::LineOrLoop),
    /// Two values differ by 1.
    WhiteDot {
        /// In either order.
        cells: [(usize, usize); 2],
    } = ("white-dot", Form::AtLeast(2)),
    /// One of two values is twice the other.
    BlackDot {
        /// In either order.
        cells: [(usize, usize); 2],
    } = ("black-dot", Form::AtLeast(2)),
    /// Two values add up to 10.
    X {
        /// In either order.
        cells: [(usize, usize); 2],
    } = ("x", Form::AtLeast(2)),
    /// Two values add up to 5.
    V {
        /// In either order.
        cells: [(usize, usize); 2],
    } = ("v", Form::AtLeast(2)),
    /// Where cells side by side have no dot, their values neither differ by 1 nor is one twice the
    /// other.
    AllDotsGiven = ("all-dots-given", Form::AtLeast(0)),
    /// Cells a knight's move apart differ.
    AntiKnight = ("anti-knight", Form::AtLeast(0)),
    /// Cells a king's move apart differ.
    AntiKing = ("anti-king", Form::AtLeast(0)),
    /// Cells side by side do not differ by 1.
    NonConsecutive = ("non-consecutive", Form::AtLeast(0)),
    /// A rule of your own: the cells hold one of the allowed combinations of values.
    Table {
        /// Any cells.
        cells: Vec<(usize, usize)>,
        /// Each has a value for each cell, in the same order.
        allowed: Vec<Vec<u8>>,
    } = ("table", Form::AtLeast(1)),
    /// The values add up to the sum, and may repeat. Along a diagonal, this is a little killer.
    Sum {
        /// Any cells. A little killer starts beside its clue.
        cells: Vec<(usize, usize)>,
        /// Their total.
        sum: u32,
    } = ("sum", Form::AtLeast(1)),
    /// The values that stand between the lowest and the highest add up to the sum.
    Sandwich {
        /// A whole row or column.
        cells: Vec<(usize, usize)>,
        /// It is 0 if the lowest and the highest are neighbours.
        sum: u32,
    } = ("sandwich", Form::RowOrColumn),
    /// The first X values add up to the sum, where X is the first value.
    XSum {
        /// Usually a row or column, starting beside the clue.
        cells: Vec<(usize, usize)>,
        /// It includes X itself.
        sum: u32,
    } = ("x-sum", Form::AtLeast(1)),
    /// So many values are higher than all those before them.
    Skyscraper {
        /// Usually a row or column, starting beside the clue.
        cells: Vec<(usize, usize)>,
        /// It includes the first value.
        count: u32,
    } = ("skyscraper", Form::AtLeast(1)),
    /// The values read the same from both ends.
    Palindrome {
        /// The line.
        cells: Vec<(usize, usize)>,
    } = ("palindrome", Form::AtLeast(2)),
    /// The inner values of a line lie strictly between the values at its two ends.
    Between {
        /// The line, with both ends.
        cells: Vec<(usize, usize)>,
    } = ("between", Form::AtLeast(2)),
    /// Each run of a line within one box or region has the same sum. A line that comes back to a
    /// region starts a new run.
    RegionSum {
        /// The line.
        cells: Vec<(usize, usize)>,
    } = ("region-sum", Form::AtLeast(2)),
    /// Cells one or two apart on a line are from different thirds of the values, such as 1 to 3,
    /// 4 to 6 and 7 to 9. The lowest and the highest third are always of one size.
    Entropic {
        /// The line. A loop ends with its first cell again.
        cells: Vec<(usize, usize)>,
    } = ("entropic", Form::LineOrLoop),
    /// Cells one or two apart on a line leave different remainders when divided by 3.
    Modular {
        /// The line. A loop ends with its first cell again.
        cells: Vec<(usize, usize)>,
    } = ("modular", Form::LineOrLoop),
    /// The cells hold at least these values.
    Quad {
        /// Usually the four around a corner.
        cells: Vec<(usize, usize)>,
        /// One that is listed twice must be there twice.
        values: Vec<u8>,
    } = ("quad", Form::AtLeast(1)),
    /// Each value is odd.
    Odd {
        /// Any cells.
        cells: Vec<(usize, usize)>,
    } = ("odd", Form::AtLeast(1)),
    /// Each value is even.
    Even {
        /// Any cells.
        cells: Vec<(usize, usize)>,
    } = ("even", Form::AtLeast(1)),
    /// The first value is greater than each of the others.
    Greater {
        /// The greater cell, then the lesser ones.
        cells: Vec<(usize, usize)>,
    } = ("greater", Form::AtLeast(2)),
    /// Cells at the same place in their boxes differ. A jigsaw goes by the usual boxes of its size.
    DisjointGroups = ("disjoint-groups", Form::AtLeast(0)),
    /// Where cells side by side have no X or V, their values add up to neither 10 nor 5.
    AllXvGiven = ("all-xv-given", Form::AtLeast(0)),
    /// A rule of your own, as [`Rule::automaton`] makes it. It starts in state 0, reads the value of
    /// each cell in turn, and must end in an accepting state.
    Automaton {
        /// In the order in which they are read.
        cells: Vec<(usize, usize)>,
        /// For each state, and each value from 1: the next state, or `None` if that breaks the rule.
        next: Vec<Vec<Option<u32>>>,
        /// The states in which it may end.
        accepting: Vec<u32>,
    } = ("automaton", Form::AtLeast(1)),
}
}

impl Rule {
    /// Tells `it` what the rule asks of its cells, which are known to fit its form.
    pub(super) fn state<'a>(&'a self, it: &mut Meaning<'a>) -> Result<(), RuleError> {
        let side = it.shape.side();
        let (cells, top) = (Vec::from_iter(self.numbered(side)), side as u32);
        let white = |a: u32, b: u32| a.abs_diff(b) == 1;
        let black = |a: u32, b: u32| a == 2 * b || b == 2 * a;
        match *self {
            Self::Cage { sum: None, .. } => it.differ(cells),
            Self::Cage { sum: Some(sum), .. } => {
                it.along(&cells, 1..side, &|a, b| a != b);
                let cells = cells.as_slice().into();
                let sum = sums::capped(sum);
                it.extend([Demand::Cage(sums::Cage { cells, sum })]);
            }
            Self::Thermo { .. } => (1..cells.len()).for_each(|steps| {
                it.along(&cells, steps..steps + 1, &|a, b| a + steps as u32 <= b);
            }),
            Self::Arrow { .. } => it.sum(&cells[1..], &cells[..1], 0),
            Self::Renban { .. } => {
                let length = cells.len() as u32;
                it.along(&cells, 1..side, &|a, b| a != b && a.abs_diff(b) < length);
                let run = |below| ValueSet::up_to(below + cells.len()) - ValueSet::up_to(below);
                let sets = (0..=side - cells.len()).map(run).collect();
                it.extend([Demand::Sets { cells, sets }]);
            }
            Self::Whisper { difference, .. } => {
                it.along(&cells, 1..2, &|a, b| a.abs_diff(b) >= difference);
            }
            Self::WhiteDot { .. } => it.along(&cells, 1..2, &white),
            Self::BlackDot { .. } => it.along(&cells, 1..2, &black),
            Self::X { .. } => it.along(&cells, 1..2, &|a, b| a + b == 10),
            Self::V { .. } => it.along(&cells, 1..2, &|a, b| a + b == 5),
            Self::AllDotsGiven => it.where_unmarked(
                |rule| matches!(rule, Self::WhiteDot { .. } | Self::BlackDot { .. }),
                &|a, b| !white(a, b) && !black(a, b),
            ),
            Self::AllXvGiven => it.where_unmarked(
                |rule| matches!(rule, Self::X { .. } | Self::V { .. }),
                &|a, b| a + b != 10 && a + b != 5,
            ),
            Self::AntiKnight => it.everywhere(KNIGHT, &|a, b| a != b),
            Self::AntiKing => it.everywhere(KING, &|a, b| a != b),
            Self::NonConsecutive => it.everywhere(SIDE_BY_SIDE, &|a, b| !white(a, b)),
            Self::Table { ref allowed, .. } => it.read(Automaton::table(cells, allowed, side)?),
            Self::Sum { sum, .. } => it.sum(&cells, &[], sum),
            Self::Sandwich { sum, .. } => it.read(sandwich(cells, sum, top)),
            Self::XSum { sum, .. } => it.read(x_sum(cells, sum, it.shape)),
            Self::Skyscraper { count, .. } => it.read(skyscraper(cells, count, it.shape)),
            Self::Palindrome { .. } => {
                let opposite = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                it.relate(&mut opposite.map(|(&a, &b)| [a, b]), &|a, b| a == b);
            }
            Self::Between { .. } => it.read(between(cells)),
            Self::RegionSum { .. } => {
                let regions = it.shape.regions();
                let runs = Vec::from_iter(cells.chunk_by(|&a, &b| regions[a] == regions[b]));
                // The regions of a Latin square are its rows again, and do not divide the line.
                if (0..side * side).any(|cell| usize::from(regions[cell]) != cell / side) {
                    runs.windows(2).for_each(|two| it.sum(two[0], two[1], 0));
                }
            }
            Self::Entropic { .. } => in_turns(it, &cells, &|a| (6 * a - 3) / (2 * top)),
            Self::Modular { .. } => in_turns(it, &cells, &|a| a % 3),
            Self::Quad { ref values, .. } => it.read(quad(cells, values, side)?),
            Self::Odd { .. } => it.restrict(&cells, |a| a % 2 == 1),
            Self::Even { .. } => it.restrict(&cells, |a| a % 2 == 0),
            Self::Greater { .. } => {
                let mut pairs = cells[1..].iter().map(|&other| [cells[0], other]);
                it.relate(&mut pairs, &|a, b| a > b);
            }
            Self::DisjointGroups => {
                let own = it
                    .shape
                    .boxes()
                    .filter(|&(rows, columns)| rows.min(columns) > 1);
                let (rows, columns) = own.or(usual_boxes(side)).ok_or(RuleError::NoBoxes)?;
                let place = |cell: usize| cell / side % rows * columns + cell % columns;
                for nth in 0..side {
                    it.differ((0..side * side).filter(|&at| place(at) == nth).collect());
                }
            }
            Self::Automaton {
                ref next,
                ref accepting,
                ..
            } => it.read(Automaton::stored(cells, next, accepting, side)?),
        }
        Ok(())
    }

    /// What it asks, for a hint. `cells` names all its cells, and `first` and `rest` those parts of
    /// them. For a rule of the whole grid, `first` is the cell around which it is applied.
    pub(crate) fn in_words(&self, [cells, first, rest]: [String; 3]) -> String {
        match self {
            Self::Cage { .. } => format!("the cage of {cells} repeats no value"),
            Self::Thermo { .. } => format!("the thermometer rises through {cells}"),
            Self::Arrow { .. } => format!("the circle in {first} is the sum of {rest}"),
            Self::Renban { .. } => format!("the renban through {cells} holds a run of values"),
            Self::Whisper { difference, .. } => {
                format!("neighbours along {cells} differ by {difference} or more")
            }
            Self::WhiteDot { .. } => format!("{cells} differ by 1"),
            Self::BlackDot { .. } => format!("one of {cells} is twice the other"),
            Self::X { .. } => format!("{cells} add up to 10"),
            Self::V { .. } => format!("{cells} add up to 5"),
            Self::AllDotsGiven => format!(
                "with no dot, a cell beside {first} neither differs from it by 1 nor is its half or double"
            ),
            Self::AllXvGiven => {
                format!("with no X or V, a cell beside {first} makes neither 10 nor 5 with it")
            }
            Self::AntiKnight => format!("a cell a knight's move from {first} differs from it"),
            Self::AntiKing => format!("a cell a king's move from {first} differs from it"),
            Self::NonConsecutive => format!("no cell beside {first} differs from it by 1"),
            Self::Table { .. } => format!("{cells} must match a combination in their table"),
            Self::Sum { sum, .. } => format!("the sum of {cells} is {sum}"),
            Self::Sandwich { sum, .. } => {
                format!("the values between the lowest and the highest of {cells} add up to {sum}")
            }
            Self::XSum { sum, .. } => {
                format!("{first} says how many of {cells}, from the first, add up to {sum}")
            }
            Self::Skyscraper { count, .. } => {
                format!("the skyscrapers in {cells} show {count} from the side of {first}")
            }
            Self::Palindrome { .. } => format!("{cells} read the same from both ends"),
            Self::Between { .. } => format!("the line through {cells} stays between its ends"),
            Self::RegionSum { .. } => {
                format!("the line through {cells} has the same sum in each region")
            }
            Self::Entropic { .. } => format!("low, middle and high take turns along {cells}"),
            Self::Modular { .. } => format!("the remainders modulo 3 take turns along {cells}"),
            Self::Quad { .. } => format!("{cells} hold the values of their quadruple"),
            Self::Odd { .. } => format!("{cells} must be odd"),
            Self::Even { .. } => format!("{cells} must be even"),
            Self::Greater { .. } => format!("{first} is greater than {rest}"),
            Self::DisjointGroups => {
                format!("a cell with the same place in its box as {first} differs from it")
            }
            Self::Automaton { .. } => format!("{cells} must be accepted by their automaton"),
        }
    }
}

/// Three classes of values take turns along `cells`, so every third cell is of the same class.
fn in_turns(it: &mut Meaning<'_>, cells: &[usize], class: &dyn Fn(u32) -> u32) {
    it.along(cells, 1..3, &|a, b| class(a) != class(b));
    it.along(cells, 3..4, &|a, b| class(a) == class(b));
}

/// The state is how many of the two crusts have been read, and the tally of the filling.
fn sandwich<'a>(cells: Vec<usize>, sum: u32, top: u32) -> Automaton<'a> {
    let fillings = ValueSet::up_to(top as usize - 1) - ValueSet::of(1);
    let starts = Tally::starts(Some(fillings), sum, |_| true);
    let next = move |(crusts, tally): (u32, Tally), _, value| match crusts {
        0 if value == 1 || value == top => Some((1, tally)),
        1 if value == 1 || value == top => tally.is_complete().then_some((2, tally)),
        1 => Some((1, tally.add(value)?)),
        _ => (value != 1 && value != top && !tally.claims(value)).then_some((crusts, tally)),
    };
    Automaton::new(cells, starts, next, |(crusts, _)| crusts == 2)
}

/// The state is how many more values count, and their tally.
fn x_sum<'a>(cells: Vec<usize>, sum: u32, shape: &Shape) -> Automaton<'a> {
    let all_differ = shape.shared_houses(&cells) != 0;
    let values = all_differ.then_some(ValueSet::up_to(shape.side()));
    let starts = Tally::starts(values, sum, |set| set.contains(set.len() as u8));
    let next = |(left, tally): (u32, Tally), nth, value: u32| match (nth, left) {
        (0, _) => Some((value - 1, tally.add(value)?)),
        (_, 1..) => Some((left - 1, tally.add(value)?)),
        _ => (tally.is_complete() && !tally.claims(value)).then_some((0, tally)),
    };
    let accepts = |(left, tally): (u32, Tally)| left == 0 && tally.is_complete();
    Automaton::new(cells, starts, next, accepts)
}

/// The state is the highest value so far, and how many more must be seen.
fn skyscraper<'a>(cells: Vec<usize>, count: u32, shape: &Shape) -> Automaton<'a> {
    let all_differ = shape.shared_houses(&cells) != 0;
    let next = move |[highest, unseen]: [u32; 2], nth: usize, value: u32| match value > highest {
        // The highest of n different values is at least n.
        _ if all_differ && (value == highest || value.max(highest) <= nth as u32) => None,
        true => Some([value, unseen.checked_sub(1)?]),
        false => Some([highest, unseen]),
    };
    Automaton::new(cells, vec![[0, count]], next, |[_, unseen]| unseen == 0)
}

/// It reads both ends first. The state is the lower and the higher of them.
fn between<'a>(mut cells: Vec<usize>) -> Automaton<'a> {
    cells.rotate_right(1);
    let next = |[low, high]: [u32; 2], nth, value: u32| match nth {
        0 => Some([value, value]),
        1 => Some([low.min(value), high.max(value)]),
        _ => (low < value && value < high).then_some([low, high]),
    };
    Automaton::new(cells, vec![[0, 0]], next, |_| true)
}

/// The state has a bit for each of `values` that has been found.
fn quad(cells: Vec<usize>, values: &[u8], side: usize) -> Result<Automaton<'_>, RuleError> {
    if values.len() > 32 || !(values.iter()).all(|&value| (1..=side).contains(&value.into())) {
        return Err(RuleError::Values { side });
    }
    let next = move |found: u32, _, value| {
        let is_new = |&bit: &usize| found >> bit & 1 == 0 && u32::from(values[bit]) == value;
        Some(found | (0..values.len()).find(is_new).map_or(0, |bit| 1 << bit))
    };
    let accepts = move |found: u32| found.count_ones() as usize == values.len();
    Ok(Automaton::new(cells, vec![0], next, accepts))
}
