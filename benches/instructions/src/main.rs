//! Holds the hot loops to the instruction counts in `counts.txt`; `--renew` rewrites that file.
//!
//! A count does not depend on the load or on the make of processor, since valgrind offers AVX2 and
//! no more on every x86-64 machine that has it. It does depend on the compiler.

mod callgrind;
mod cases;

use std::error::Error;
use std::process::{Command, ExitCode};
use std::{env, fs};

use quadrille::sudoku::Backend;

/// The version of the compiler, then a line for each case: its name and its count.
const COUNTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/counts.txt");
/// The percentage by which a count may move. A fall fails too, or it would hide a later rise.
const TOLERANCE: f64 = 2.0;
/// The same, for a compiler other than the one that made the counts.
const OTHER_COMPILER: f64 = 25.0;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has_avx2 = Backend::available().any(|backend| backend == Backend::Avx2);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] if !has_avx2 => println!("skipped: the counts are for x86-64 with AVX2"),
        [] => return check(),
        ["--renew"] => renew()?,
        ["--case", name] => {
            let case = cases::all().into_iter().find(|case| case.name == name);
            (case.ok_or("there is no such case")?.run)();
        }
        _ => return Err("expected no argument, --renew, or --case NAME".into()),
    }
    Ok(ExitCode::SUCCESS)
}

/// Such as `rustc 1.95.0`.
fn compiler() -> Result<String, Box<dyn Error>> {
    let version = String::from_utf8(Command::new("rustc").arg("-V").output()?.stdout)?;
    Ok(version.split(' ').take(2).collect::<Vec<_>>().join(" "))
}

fn renew() -> Result<(), Box<dyn Error>> {
    let mut text = compiler()? + "\n";
    for case in cases::all() {
        let count = callgrind::instructions(&case.name)?;
        text += &format!("{:<26}{count:>11}\n", case.name);
    }
    print!("{text}");
    Ok(fs::write(COUNTS, text)?)
}

fn check() -> Result<ExitCode, Box<dyn Error>> {
    let text = fs::read_to_string(COUNTS)?;
    let made_by = text.lines().next().unwrap_or_default();
    let mut tolerance = TOLERANCE;
    if made_by != compiler()? {
        tolerance = OTHER_COMPILER;
        println!("skipped: the bound of {TOLERANCE}%, which needs {made_by}; using {tolerance}%");
    }
    let mut status = ExitCode::SUCCESS;
    for cases::Case { name, .. } in cases::all() {
        let mut rows = text.lines().filter_map(|line| line.split_once(' '));
        let row = rows.find(|row| row.0 == name);
        let (_, recorded) = row.ok_or(format!("{name} has no count yet: use --renew"))?;
        let count = callgrind::instructions(&name)?;
        let change = 100.0 * (count as f64 / recorded.trim().parse::<f64>()? - 1.0);
        let is_near = change.abs() <= tolerance;
        let verdict = if is_near { "ok" } else { "FAILED" };
        println!("{name:<26}{count:>11} {change:>+7.1}% {verdict}");
        if !is_near {
            status = ExitCode::FAILURE;
        }
    }
    if status != ExitCode::SUCCESS {
        eprintln!("If that is meant: cargo run --release -p quadrille-instructions -- --renew");
    }
    Ok(status)
}
