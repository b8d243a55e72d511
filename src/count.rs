//! Natural numbers that never wrap.

use core::cmp::Ordering;
use core::fmt;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign};
use core::str::FromStr;

use num_bigint::BigUint;

/// An exact number of solutions, of any size.
///
/// ```
/// use quadrille::Count;
///
/// let count: Count = (0..200).map(|_| Count::from(2_u64)).product();
/// assert!(count > u64::MAX);
/// assert_eq!(count.to_u128(), None);
/// assert_eq!(count.to_string().parse::<Count>().as_ref(), Ok(&count));
/// assert!("1_0".parse::<Count>().is_err());
/// assert_eq!(count.to_string().len(), 61);
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// No solutions.
    pub const ZERO: Self = Self(BigUint::ZERO);

    /// The count, if it fits 64 bits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The count, if it fits 128 bits.
    #[must_use]
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The count to the precision of a float; infinite past its range.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        let words = self.0.iter_u64_digits().rev();
        words.fold(0.0, |high, word| high * (u64::MAX as f64) + word as f64)
    }
}

/// From any unsigned machine integer.
impl<N: Into<u128>> From<N> for Count {
    fn from(count: N) -> Self {
        Self(BigUint::from(count.into()))
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.0.cmp(&BigUint::from(*other)))
    }
}

macro_rules! arithmetic {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $Fold:ident $fold:ident from $unit:literal) => {
        impl $Assign<&Count> for Count {
            fn $assign(&mut self, other: &Count) {
                self.0.$assign(&other.0);
            }
        }

        impl $Assign for Count {
            fn $assign(&mut self, other: Count) {
                self.0.$assign(other.0);
            }
        }

        impl $Op for Count {
            type Output = Count;

            fn $op(self, other: Count) -> Count {
                Count(self.0.$op(other.0))
            }
        }

        impl $Fold for Count {
            fn $fold<I: Iterator<Item = Count>>(counts: I) -> Count {
                counts.fold(Count::from($unit), $Op::$op)
            }
        }
    };
}

arithmetic!(Add add, AddAssign add_assign, Sum sum from 0_u64);
arithmetic!(Mul mul, MulAssign mul_assign, Product product from 1_u64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a number in decimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a count is written in decimal digits")]
#[non_exhaustive]
pub struct ParseCountError;

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let count = text.parse().ok().filter(|_| is_digits);
        count.map(Self).ok_or(ParseCountError)
    }
}

crate::as_text::serde_as_text!(Count);
