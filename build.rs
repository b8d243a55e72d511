//! Sets `cfg(optimized)`, which decides what is inlined. `debug_assertions` cannot tell: many debug
//! builds optimise.
//!
//! With it, the hot loops force their inlining. Without optimisation that gains nothing, and makes
//! functions so large that they take a minute to compile and WebAssembly refuses them.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
