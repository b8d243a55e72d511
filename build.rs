//! Sets `cfg(optimized)`, which decides what is inlined. `debug_assertions` cannot tell: many debug
//! builds optimise.
//!
//! With it, the hot loops force their inlining. Without optimisation that gains nothing, and makes
//! functions so large that they take a minute to compile and WebAssembly refuses them.
//!
//! It also sets `cfg(scalar)` for a target without vector instructions, where the kernel for one grid
//! packs its lanes into 64-bit words. `RUSTFLAGS='--cfg scalar'` tests that code on any target.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    println!("cargo::rustc-check-cfg=cfg(scalar)");
    let features = std::env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if !(features.split(',')).any(|feature| matches!(feature, "sse2" | "neon" | "simd128")) {
        println!("cargo::rustc-cfg=scalar");
    }
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
