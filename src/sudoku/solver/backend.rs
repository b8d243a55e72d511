//! Chooses the vector instructions at run time.

use core::fmt;

use fearless_simd::Level;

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

/// A backend that this processor has, with the token that lets safe code use its instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    pub(super) backend: Backend,
    pub(super) level: Level,
}

impl Default for Machine {
    /// The fastest.
    fn default() -> Self {
        let best = Backend::available().find_map(Self::with);
        best.expect("the portable backend runs everywhere")
    }
}

impl Machine {
    pub(crate) fn with(backend: Backend) -> Option<Self> {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let detected = Level::try_detect().unwrap_or(Level::baseline());
        let level = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => detected.as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => detected.as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => detected.as_neon().map(Level::Neon),
            other => (other == Backend::Portable).then(Level::baseline),
        };
        level.map(|level| Self { backend, level })
    }
}

/// Compiles `$work` once for each backend, and runs it with the instructions of `$machine`, whose
/// token is `$simd`.
///
/// All that `$work` calls must force its inlining: only code inlined into the backend's entry point
/// may use its instructions. On x86-64 this leaves out the SSE4.2 level of `fearless_simd`, which
/// would cost compile time and serve few processors.
macro_rules! on_backend {
    ($machine:expr, |$simd:ident| $work:expr) => {{
        let level = $machine.level;
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        match level {
            fearless_simd::Level::Avx512($simd) => on_backend!($simd => $work),
            fearless_simd::Level::Avx2($simd) => on_backend!($simd => $work),
            _ => {
                let $simd = level.as_sse2().expect("the target has SSE2");
                on_backend!($simd => $work)
            }
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        fearless_simd::dispatch!(level, $simd => $work)
    }};
    ($simd:ident => $work:expr) => {
        fearless_simd::Simd::vectorize($simd, #[cfg_attr(optimized, inline(always))] || $work)
    };
}

pub(super) use on_backend;
