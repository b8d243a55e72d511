//! Estimates of any magnitude.

use core::fmt;

use crate::Estimate;

/// An [`Estimate`] times a power of ten, since the 25x25 grids outnumber the largest `f64`.
///
/// It prints as `6.671e21 ± 0.031e21`, to two figures of the standard error. With no error, it
/// prints in digits, as `288 ± 0`, while an `f64` holds them all. An estimate that had overflowed
/// before it was scaled prints as `over 1e308`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ScaledEstimate {
    /// The estimate without its power of ten. Its mean is below 10.
    pub significand: Estimate,
    /// The power of ten.
    pub exponent: i32,
}

impl ScaledEstimate {
    /// `significand` times `factor`.
    pub(super) fn product(mut significand: Estimate, factor: f64) -> Self {
        let logarithm = libm::log10(significand.mean) + libm::log10(factor);
        let exponent = match logarithm {
            0.0..f64::INFINITY => logarithm as i32,
            _ => 0,
        };
        // In two halves, so that neither overflows.
        let [low, high] = [exponent / 2, exponent - exponent / 2].map(|e| libm::exp10(e.into()));
        significand.mean = significand.mean / low * factor / high;
        significand.standard_error = significand.standard_error / low * factor / high;
        Self {
            significand,
            exponent,
        }
    }
}

impl From<Estimate> for ScaledEstimate {
    fn from(estimate: Estimate) -> Self {
        Self::product(estimate, 1.0)
    }
}

impl fmt::Display for ScaledEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The decimals that survive the rounding in [`ScaledEstimate::product`].
        const RELIABLE: u8 = 13;
        let (mean, error) = (self.significand.mean, self.significand.standard_error);
        let exponent = self.exponent;
        if mean == f64::INFINITY {
            return f.write_str("over 1e308");
        }
        if mean == 0.0 || error == 0.0 && exponent <= RELIABLE.into() {
            return write!(f, "{:.0} ± {error}", mean * libm::exp10(exponent.into()));
        }
        let decimals = (1.0 - libm::floor(libm::log10(error))).clamp(1.0, RELIABLE.into()) as usize;
        write!(f, "{mean:.decimals$}e{exponent} ± ")?;
        match error {
            0.0 | f64::INFINITY => write!(f, "{error}"),
            _ => write!(f, "{error:.decimals$}e{exponent}"),
        }
    }
}
