//! Chooses the vector instructions at run time.

use fearless_simd::Level;

/// A set of vector instructions. The default is the best that the processor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backend(pub Level);

impl Default for Backend {
    fn default() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }
}

/// Evaluates `$work` with `$simd` as the token for the instructions of `$level`. All that `$work`
/// calls must force its inlining, or it is compiled without those instructions.
///
/// This is `fearless_simd::dispatch!` without a copy for SSE4.2. That copy takes a twenty-fifth of
/// the time to compile exact cover, and serves only processors that are too old for AVX2.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {
        match $level {
            fearless_simd::Level::Avx512($simd) => dispatch!(@ $simd, $work),
            fearless_simd::Level::Avx2($simd) => dispatch!(@ $simd, $work),
            level => {
                let $simd = level.as_sse2().expect("the target has SSE2");
                dispatch!(@ $simd, $work)
            }
        }
    };
    (@ $simd:ident, $work:expr) => {
        fearless_simd::Simd::vectorize($simd, #[cfg_attr(optimized, inline(always))] || $work)
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use dispatch;
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use fearless_simd::dispatch;
