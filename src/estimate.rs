//! The result of random sampling.

/// The mean of some random samples, and how far to trust it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The estimated value.
    pub mean: f64,
    /// The standard error of the mean; infinite with fewer than two samples.
    pub standard_error: f64,
    /// How many samples were taken.
    pub samples: u64,
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Samples {
    count: u64,
    mean: f64,
    /// The root of the summed squared deviations: the squares themselves overflow past 10^154.
    spread: f64,
}

impl Samples {
    pub(crate) fn add(&mut self, sample: f64) {
        self.count += 1;
        let count = self.count as f64;
        let deviation = sample - self.mean;
        self.mean += deviation / count;
        self.spread = libm::hypot(self.spread, deviation * libm::sqrt((count - 1.0) / count));
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let count = self.count as f64;
        let error = (self.count > 1).then(|| self.spread / libm::sqrt(count * (count - 1.0)));
        Estimate {
            mean: self.mean,
            standard_error: error.unwrap_or(f64::INFINITY),
            samples: self.count,
        }
    }
}
