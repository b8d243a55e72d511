//! One deduction on a grid of any shape, as data and in words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::find::Pattern;
use super::items::{Items, Mark};
use super::rules::Deduction;
use crate::ones::ones;
use crate::sudoku::Placement;
use crate::sudoku::logic::sentence::{self, all};
use crate::sudoku::logic::{Candidate, Step, Technique};
use crate::sudoku::model::rules::CellName;
use crate::sudoku::{Alphabet, Shape};

/// One deduction on a grid of any shape: its technique, what it rests on, and what it places or
/// removes. A [`Step`] converts into one.
///
/// It prints as a sentence, and under the `serde` feature it serialises, one way only, as a `Step`
/// does but for the rating, the variant and the chain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleStep {
    technique: Technique,
    values: Vec<u8>,
    cells: Vec<(usize, usize)>,
    /// Where some houses confine a value to as many others, the former come first.
    houses: Vec<String>,
    placement: Option<Placement>,
    removals: Vec<Placement>,
    alphabet: Alphabet,
    /// The words of the classic step that it was made from.
    sentence: Option<String>,
    /// What a rule says of the cells, if it rests on one.
    premise: String,
}

impl PuzzleStep {
    pub(super) fn new(technique: Technique, pattern: &Pattern, items: &Items) -> Self {
        let (layout, side) = (&items.layout, items.layout.side);
        let marks = Vec::from_iter(pattern.bases.iter().flat_map(|&base| items.marks(base)));
        let involved = pattern.bases.iter().chain(&pattern.covers);
        let mut houses = Vec::from_iter(involved.filter_map(|&item| layout.house(item)));
        houses.dedup();
        let values: u32 = (marks.iter()).fold(0, |values, mark| values | 1 << mark.value);
        let cells = Vec::from_iter(marks.iter().map(|mark| mark.cell));
        let removals = Vec::from_iter(items.removals(pattern));
        let placed = marks.first().filter(|_| pattern.covers.is_empty());
        Self {
            values: ones(values).map(|bit| bit as u8 + 1).collect(),
            houses: Vec::from_iter(houses.iter().map(|&house| house_name(&layout.shape, house))),
            placement: placed.map(|mark| Placement::at(mark.cell, side, mark.value as u8 + 1)),
            ..Self::removing(technique, &cells, &removals, side)
        }
    }

    pub(super) fn by_rule(technique: Technique, found: Deduction, items: &Items) -> Self {
        let shape = &items.layout.shape;
        Self {
            values: Vec::from_iter(found.confined.map(|(value, _)| value as u8 + 1)),
            houses: Vec::from_iter(found.confined.map(|(_, house)| house_name(shape, house))),
            premise: found.premise,
            ..Self::removing(technique, &found.cells, &found.removals, shape.side())
        }
    }

    /// A step that rests on `cells` and takes `removals` away, each in any order and with repeats.
    fn removing(technique: Technique, cells: &[usize], removals: &[Mark], side: usize) -> Self {
        let cells = cells.iter().map(|cell| (cell / side, cell % side));
        let removals = sorted(
            removals
                .iter()
                .map(|mark| (mark.value, mark.cell))
                .collect(),
        );
        let placement =
            |&(value, cell): &(usize, usize)| Placement::at(cell, side, value as u8 + 1);
        Self {
            technique,
            values: Vec::new(),
            cells: sorted(cells.collect()),
            houses: Vec::new(),
            placement: None,
            removals: removals.iter().map(placement).collect(),
            alphabet: Alphabet::default(),
            sentence: None,
            premise: String::new(),
        }
    }

    /// Has the sentence write values in `alphabet`. That of a classic [`Step`] keeps its digits.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.alphabet = alphabet;
        self
    }

    /// The technique.
    #[must_use]
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The value that it places, if it does.
    #[must_use]
    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    /// The candidates that it removes, by value and then in reading order. None for a placement.
    #[must_use]
    pub fn removals(&self) -> &[Placement] {
        &self.removals
    }

    /// The values of its pattern, in order.
    #[must_use]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The row and column, from 0, of each cell that it rests on, in reading order.
    #[must_use]
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    fn reason(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Technique::*;
        let values = all(self.values.iter().map(|&value| self.alphabet.symbol(value)));
        let (cells, house) = (
            all(self.cells.iter().copied().map(cell_name)),
            all(self.houses.iter()),
        );
        match self.technique {
            Rule | InniesAndOuties => f.write_str(&self.premise),
            CagePointing => write!(f, "{}, must hold {values} in {house}", self.premise),
            Pointing | Claiming | XWing | Swordfish | Jellyfish => {
                let (bases, covers) = self.houses.split_at(self.houses.len() / 2);
                sentence::confined(&cells, &values, &plural(bases), &plural(covers), f)
            }
            technique => sentence::subset(technique, &cells, &values, &house, f),
        }
    }

    /// A clause for each set of cells, with the values that go from all of them.
    fn removal(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut clauses = Vec::new();
        for run in self.removals.chunk_by(|one, next| one.value == next.value) {
            let cells = all(run.iter().map(|removal| cell_name(removal.cell())));
            clauses.push([self.alphabet.symbol(run[0].value).into(), cells.to_string()]);
        }
        sentence::remove(&sentence::merge(&clauses), f)
    }
}

impl From<Step> for PuzzleStep {
    fn from(step: Step) -> Self {
        let placement = |Candidate { cell, digit }| Placement::at(cell.index(), 9, digit.get());
        Self {
            technique: step.technique(),
            values: step.digits().iter().map(u8::from).collect(),
            cells: step
                .cells()
                .map(|cell| (cell.row(), cell.column()))
                .collect(),
            houses: step.houses().map(|house| house.to_string()).collect(),
            placement: step.placement().map(placement),
            removals: step.removals().map(placement).collect(),
            alphabet: Alphabet::default(),
            sentence: Some(step.to_string()),
            premise: String::new(),
        }
    }
}

impl fmt::Display for PuzzleStep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(sentence) = &self.sentence {
            return f.write_str(sentence);
        }
        write!(f, "{}: ", self.technique.title())?;
        self.reason(f)?;
        let Some(placed) = self.placement else {
            return self.removal(f);
        };
        let symbol = self.alphabet.symbol(placed.value);
        write!(f, "; place {symbol} in {}.", cell_name(placed.cell()))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for PuzzleStep {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        #[derive(serde::Serialize)]
        struct Candidate {
            cell: String,
            digit: u8,
        }

        let candidate = |&placed: &Placement| Candidate {
            cell: cell_name(placed.cell()),
            digit: placed.value,
        };
        let cells = self.cells.iter().copied().map(cell_name);
        let mut fields = serializer.serialize_struct("PuzzleStep", 7)?;
        fields.serialize_field("technique", &self.technique)?;
        fields.serialize_field("text", &self.to_string())?;
        fields.serialize_field("digits", &self.values)?;
        fields.serialize_field("cells", &Vec::from_iter(cells))?;
        fields.serialize_field("houses", &self.houses)?;
        fields.serialize_field("placement", &self.placement.as_ref().map(candidate))?;
        fields.serialize_field(
            "removals",
            &Vec::from_iter(self.removals.iter().map(candidate)),
        )?;
        fields.end()
    }
}

fn sorted(mut pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn cell_name(cell: (usize, usize)) -> String {
    CellName(cell).to_string()
}

/// A name by which a player finds the house. Only lines and boxes have numbers that can be seen.
fn house_name(shape: &Shape, house: usize) -> String {
    let (side, first) = (shape.side(), usize::from(shape.house(house)[0]));
    let first = cell_name((first / side, first % side));
    match house / side {
        2 if shape.boxes().is_none() => format!("the region of {first}"),
        ..=2 => format!("{}", shape.house_name(house)),
        _ if shape.is_line(house) => format!("the diagonal from {first}"),
        _ => format!("the window at {first}"),
    }
}

/// One house, or lines of one kind as `rows 2, 6 and 7`.
fn plural(houses: &[String]) -> String {
    let words = houses.iter().filter_map(|house| house.split_once(' '));
    match words.clone().next() {
        Some((kind, _)) if houses.len() > 1 => {
            format!("{kind}s {}", all(words.map(|(_, number)| number)))
        }
        _ => houses.concat(),
    }
}
