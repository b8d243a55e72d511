//! Figures on the scale of Sudoku Explainer.

use core::fmt;
use core::str::FromStr;

/// A difficulty on the scale of Sudoku Explainer 1.2.1, in tenths.
///
/// ```
/// use quadrille::sudoku::logic::Rating;
///
/// let rating: Rating = "3.4".parse()?;
/// assert_eq!(rating, Rating::from_tenths(34));
/// assert_eq!(Rating::MAX.to_string(), "11.9");
/// # Ok::<(), quadrille::sudoku::logic::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The end of the quick techniques. Past it a step is a tree of forcing chains, and the search
    /// for one can take seconds.
    pub(crate) const BEFORE_TREES: Self = Self(75);

    /// The top of the scale, which the hardest known puzzles reach. No step is rated higher.
    pub const MAX: Self = Self(119);

    /// The rating of `tenths` / 10.
    #[must_use]
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    #[must_use]
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(crate) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

/// The tenths that a chain of `length` statements adds to the rating of its technique: one for each
/// of 4, 6, 8, 12, 16, 24, ... that the length, less two, exceeds.
pub fn surcharge(length: usize) -> usize {
    let bounds = (0..).map(|nth| [4, 6][nth % 2] << (nth / 2));
    bounds.take_while(|bound| length > bound + 2).count()
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> f64 {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// Some text is not a [`Rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number from 0 to 25.5 with at most one decimal, such as 3.4")]
#[non_exhaustive]
pub struct ParseRatingError;

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (units, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let number = |part: &str| part.parse::<u8>().ok().filter(|_| !part.starts_with('+'));
        let tenths = || number(units)?.checked_mul(10)?.checked_add(number(tenth)?);
        let tenths = tenths().filter(|_| tenth.len() == 1);
        tenths.map(Self).ok_or(ParseRatingError)
    }
}

crate::as_text::serde_as_text!(Rating);
