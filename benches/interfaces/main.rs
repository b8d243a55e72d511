//! Times every feature through the library and through the program, on one item and on many.
//!
//! ```text
//! cargo bench --features cli --bench interfaces -- [--seed N] [--only WORD] [--baseline PROGRAM]
//! ```
//!
//! The inputs are generated from the seed, so a new seed gives inputs that nothing was tuned on. The
//! library is the baseline of the program: a ratio far above 1 means that reading, printing or a wrong
//! choice of method costs more than the work itself. `--baseline` adds another build of the program,
//! such as the last release. Everything runs on one thread, and each time is the best of three.

mod cases;

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use self::cases::Case;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let arguments = Vec::from_iter(env::args());
    let value_of = |flag: &str| {
        let place = arguments.iter().position(|argument| argument == flag)?;
        arguments.get(place + 1).map(String::as_str)
    };
    let seed = value_of("--seed").unwrap_or("1").parse()?;
    // `cargo test` runs a benchmark without this flag, only to see that it works.
    let is_timed = arguments.iter().any(|argument| argument == "--bench");
    let table = Table {
        rounds: if is_timed { 3 } else { 1 },
        baseline: value_of("--baseline"),
    };
    println!(
        "| work | items | library, µs each | program, µs each | program / library | program on one item, ms | speed over the baseline |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for case in cases::all(seed, is_timed)? {
        if value_of("--only").is_none_or(|word| case.name.contains(word)) {
            table.print_row(&case)?;
        }
    }
    Ok(())
}

struct Table<'a> {
    rounds: usize,
    baseline: Option<&'a str>,
}

impl Table<'_> {
    fn print_row(&self, case: &Case) -> Fallible<()> {
        let program = env!("CARGO_BIN_EXE_quadrille");
        let library = self.best_seconds(|| (case.library)())?;
        let many = self.run(program, &case.command, &case.items.concat())?;
        let one = self.run(program, &case.command, &case.items[0])?;
        // An older program may lack the command.
        let baseline = self.baseline.and_then(|baseline| {
            let seconds = self.run(baseline, &case.command, &case.items.concat());
            Some(format!("{:.2}", seconds.ok()? / many))
        });
        let each = |seconds: f64| seconds * 1e6 / case.items.len() as f64;
        println!(
            "| {} | {} | {:.2} | {:.2} | {:.1} | {:.1} | {} |",
            case.name,
            case.items.len(),
            each(library),
            each(many),
            many / library,
            one * 1e3,
            baseline.unwrap_or_default(),
        );
        Ok(())
    }

    /// The seconds that `program` takes over `command`, with `input` as a file on its standard input.
    fn run(&self, program: &str, command: &str, input: &str) -> Fallible<f64> {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("interfaces.txt");
        fs::write(&path, input)?;
        self.best_seconds(|| {
            let output = Command::new(program)
                .args(command.split(' '))
                .stdin(fs::File::open(&path)?)
                .stdout(Stdio::null())
                .output()?;
            let message = String::from_utf8_lossy(&output.stderr);
            match output.status.success() {
                true => Ok(()),
                false => Err(format!("`{command}` failed: {message}").into()),
            }
        })
    }

    fn best_seconds(&self, work: impl Fn() -> Fallible<()>) -> Fallible<f64> {
        (0..self.rounds).try_fold(f64::INFINITY, |best, _| {
            let start = Instant::now();
            work()?;
            Ok(best.min(start.elapsed().as_secs_f64()))
        })
    }
}
