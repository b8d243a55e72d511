//! Steps for other programs. Cells and houses are written as they print: `r3c7`, `row 3`.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::statement::Statement;
use super::step::{Cause, Inference, Step};
use crate::sudoku::Placement;
use crate::sudoku::model::rules::CellName;

/// A placement or a statement, with the field names of a [`Candidate`](super::Candidate).
#[derive(serde::Serialize)]
struct Mark {
    cell: String,
    digit: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<bool>,
}

fn mark(placed: Placement, holds: Option<bool>) -> Mark {
    let (cell, digit) = (CellName(placed.cell()).to_string(), placed.value);
    Mark { cell, digit, holds }
}

impl Serialize for Statement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        mark(self.candidate.into(), Some(self.holds)).serialize(serializer)
    }
}

impl Serialize for Inference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cause, house, step) = match &self.cause {
            Cause::Assumption => ("assumption", None, None),
            Cause::Conflict => ("conflict", None, None),
            Cause::LastCandidate => ("last-candidate", None, None),
            Cause::LastPlace(house) => ("last-place", Some(house), None),
            Cause::Step(step) => ("step", None, Some(step)),
        };
        let mut fields = serializer.serialize_struct("Inference", 5)?;
        fields.serialize_field("statement", &self.statement)?;
        fields.serialize_field("cause", cause)?;
        fields.serialize_field("premises", &self.premises)?;
        fields.serialize_field("house", &house)?;
        fields.serialize_field("step", &step)?;
        fields.end()
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_classic = self.alphabet.is_none();
        let is_tree = !self.branches().is_empty();
        let cells = self.cells.iter().map(|&at| CellName(at).to_string());
        let houses = self.areas.iter().map(ToString::to_string);
        let removals = self.removals().iter().map(|&gone| mark(gone, None));
        let count = 7 + 3 * usize::from(is_classic) + usize::from(is_tree);
        let mut fields = serializer.serialize_struct("Step", count)?;
        fields.serialize_field("technique", &self.technique)?;
        if is_classic {
            fields.serialize_field("variant", &self.variant())?;
            fields.serialize_field("rating", &self.rating)?;
        }
        fields.serialize_field("text", &self.to_string())?;
        fields.serialize_field("digits", &Vec::from_iter(self.values().iter()))?;
        fields.serialize_field("cells", &Vec::from_iter(cells))?;
        fields.serialize_field("houses", &Vec::from_iter(houses))?;
        if is_classic {
            fields.serialize_field("chain", self.chain())?;
        }
        fields.serialize_field("placement", &self.placement().map(|at| mark(at, None)))?;
        fields.serialize_field("removals", &Vec::from_iter(removals))?;
        if is_tree {
            fields.serialize_field("branches", self.branches())?;
        }
        fields.end()
    }
}
