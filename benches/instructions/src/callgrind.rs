//! Runs this program again under callgrind, and reads the profile.

use std::error::Error;
use std::process::Command;
use std::{env, fs};

/// Does `work`. Callgrind counts only what happens inside this function.
#[inline(never)]
pub fn counted(work: &mut dyn FnMut()) {
    std::hint::black_box(work)();
}

/// The instructions that the case called `name` executes under [`counted`].
pub fn instructions(name: &str) -> Result<u64, Box<dyn Error>> {
    let program = env::current_exe()?;
    let profile = program.with_file_name(format!("callgrind.{}", name.replace('/', "-")));
    let status = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet", "--compress-strings=no"])
        .arg("--toggle-collect=*::callgrind::counted")
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(&program)
        .args(["--case", name])
        .status()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    if !status.success() {
        return Err(format!("{name} failed under valgrind: {status}").into());
    }
    match own_cost(&fs::read_to_string(profile)?, &program.to_string_lossy())? {
        0 => Err(format!("callgrind counted nothing for {name}").into()),
        cost => Ok(cost),
    }
}

/// The cost of the code in `program`, without that of the C library, whose `memcpy` and `malloc`
/// differ from machine to machine.
fn own_cost(profile: &str, program: &str) -> Result<u64, Box<dyn Error>> {
    let (mut total, mut is_own) = (0, false);
    let mut lines = profile.lines();
    while let Some(line) = lines.next() {
        if let Some(object) = line.strip_prefix("ob=") {
            is_own = object == program;
        } else if line.starts_with("calls=") {
            // The next line repeats the cost of the function that is called.
            lines.next();
        } else if is_own && line.starts_with(|c: char| c.is_ascii_digit() || "+-*".contains(c)) {
            total += line.split(' ').nth(1).map_or(Ok(0), str::parse)?;
        }
    }
    Ok(total)
}
