//! Chooses the vector instructions at run time.

use core::fmt;

use fearless_simd::{Level, Simd};

/// A set of vector instructions that a [`Solver`](crate::sudoku::Solver) can run on.
///
/// Every backend gives the same answers in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Backend {
    /// AVX-512, as on Ice Lake, Zen 4 and later x86 processors.
    Avx512,
    /// AVX2, as on Haswell, Zen and later x86 processors.
    Avx2,
    /// NEON, as on 64-bit Arm processors.
    Neon,
    /// Only what the compilation target guarantees.
    Portable,
}

impl Backend {
    /// The backends that this processor runs, fastest first. There is always one.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];
        all.into_iter()
            .filter(|&backend| Machine::with(backend).is_some())
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        })
    }
}

/// Work that is written once and compiled for each backend.
///
/// `run` and all that it calls must force their inlining: only code inlined into the backend's
/// entry point may use its instructions.
pub(super) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// A backend that this processor has, with the token that lets safe code use its instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    backend: Backend,
    level: Level,
}

impl Machine {
    pub(crate) fn best() -> Self {
        let best = Backend::available().find_map(Self::with);
        best.expect("the portable backend runs everywhere")
    }

    pub(crate) fn with(backend: Backend) -> Option<Self> {
        let detected = Level::try_detect().filter(|_| backend != Backend::Portable);
        let level = detected.unwrap_or(Level::baseline());
        let present = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => level.as_avx512().is_some(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => level.as_avx2().is_some(),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => level.as_neon().is_some(),
            other => other == Backend::Portable,
        };
        present.then_some(Self { backend, level })
    }

    pub(crate) fn backend(self) -> Backend {
        self.backend
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        match (self.backend, self.level.as_avx512(), self.level.as_avx2()) {
            (Backend::Avx512, Some(simd), _) => enter(simd, kernel),
            (Backend::Avx2, _, Some(simd)) => enter(simd, kernel),
            _ => enter(self.level.as_sse2().expect("the target has SSE2"), kernel),
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        fearless_simd::dispatch!(self.level, simd => enter(simd, kernel))
    }
}

/// Runs `kernel` with the instructions of `simd`.
#[cfg_attr(optimized, inline(always))]
fn enter<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[cfg_attr(optimized, inline(always))]
        || kernel.run(simd),
    )
}
