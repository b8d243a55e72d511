//! Conversions among the errors of the three solvers.
//!
//! A [`SolveError`] says only what every solver can say, so it converts into the other two. They
//! convert back where they say no more than it can, and otherwise return themselves.

use alloc::string::ToString;

use super::{Cell, Clash, Digit, PuzzleError, SolveError, SolvePuzzleError};

impl From<Clash> for PuzzleError {
    fn from(clash: Clash) -> Self {
        Self::Clash {
            value: clash.digit.index() as u8 + 1,
            cells: clash.cells.map(|cell| (cell.row(), cell.column())),
            house: clash.house.to_string(),
        }
    }
}

impl From<Clash> for SolvePuzzleError {
    fn from(clash: Clash) -> Self {
        Self::Invalid(clash.into())
    }
}

impl From<SolveError> for SolvePuzzleError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Clash(clash) => clash.into(),
            SolveError::NoSolution => Self::NoSolution,
            SolveError::MultipleSolutions => Self::MultipleSolutions,
        }
    }
}

/// Fails for a limit that was reached, and for a clash that no classic grid could have.
impl TryFrom<SolvePuzzleError> for SolveError {
    type Error = SolvePuzzleError;

    fn try_from(error: SolvePuzzleError) -> Result<Self, SolvePuzzleError> {
        match &error {
            SolvePuzzleError::Invalid(cause) => classic_clash(cause).map(Self::Clash).ok_or(error),
            SolvePuzzleError::NoSolution => Ok(Self::NoSolution),
            SolvePuzzleError::MultipleSolutions => Ok(Self::MultipleSolutions),
            SolvePuzzleError::Stopped(_) => Err(error),
        }
    }
}

fn classic_clash(error: &PuzzleError) -> Option<Clash> {
    let PuzzleError::Clash {
        value,
        cells,
        house,
    } = error
    else {
        return None;
    };
    let [first, second] = cells.map(|(row, column)| Cell::new(row, column));
    let (digit, cells) = (Digit::new(*value)?, [first?, second?]);
    let mut shared = (cells[0].houses().into_iter()).filter(|own| cells[1].houses().contains(own));
    let house = shared.find(|shared| shared.to_string() == *house)?;
    Some(Clash {
        digit,
        house,
        cells,
    })
}
