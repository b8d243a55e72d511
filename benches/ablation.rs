//! Measures what each strategy, and each term of the policy, is worth, by turning it off.
//!
//! ```text
//! cargo bench --no-default-features --features std,cover --bench ablation -- PATH... [--only WORD,...] [--each]
//! ```
//!
//! A `PATH` is a folder, whose `.dlx` files are counted, or a list. Each line of a list has the path of a
//! problem, relative to the list, then a tab and `count`, `first` or `cheapest`. Further columns, and lines
//! that start with `#`, are ignored. `--only` keeps the variants whose names contain one of the words,
//! and `--each` prints every problem's ratio.
//!
//! Runs are compared by the search's own count of effort, so a busy machine gives the same figures.
//! A ratio above 1 means that the search is slower without the thing, which therefore pays.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use quadrille::cover::tuning::{Method, Role, Tuning};
use quadrille::cover::{Search, dlx};
use quadrille::{Limits, Stop};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A variant is stopped at this many times the effort of the default tuning.
const CAP: u64 = 4;
/// A problem is left out if the default tuning needs more effort than this: some tens of seconds.
const MOST_EFFORT: u64 = 1 << 32;
/// The steps between two looks at the effort.
const STEPS: u64 = 8192;

/// A name, and the change that turns the thing off.
type Term = (&'static str, fn(&mut Tuning));

const RACE_TERMS: &[Term] = &[
    ("rescue_share", |t| t.rescue_share = [0.0; 2]),
    ("prior_bias", |t| t.prior_bias = [1.0; 2]),
    ("plentiful_effort", |t| t.plentiful_effort = 1),
    ("stall_effort", |t| t.stall_effort = [f64::INFINITY; 2]),
    ("plentiful_trial_divisor", |t| {
        t.plentiful_trial_divisor = 1.0
    }),
    ("least_trial_share", |t| t.least_trial_share = 0.0),
    ("least_relative_speed", |t| t.least_relative_speed = 1.0),
    ("few_solutions", |t| t.few_solutions = u64::MAX),
    ("long_search", |t| t.long_search = f64::INFINITY),
];

const COST_TERMS: &[Term] = &[
    ("trailing_share", |t| t.trailing_share = 1.0),
    ("late_listing_share", |t| t.late_listing_share = 1.0),
    ("listing_delay", |t| t.listing_delay = [0, 0]),
];

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Count,
    First,
    Cheapest,
}

struct Variant {
    name: String,
    tuning: &'static Tuning,
    /// Whether it is run on the questions of cost, or on the others.
    is_for_costs: bool,
    /// For each problem, its effort over that of the default tuning.
    ratios: Vec<(f64, String)>,
}

impl Variant {
    fn new(name: String, is_for_costs: bool, change: impl Fn(&mut Tuning)) -> Self {
        let tuning = Box::leak(Box::new(Tuning::DEFAULT));
        change(tuning);
        Self {
            name,
            tuning,
            is_for_costs,
            ratios: Vec::new(),
        }
    }

    fn all() -> Vec<Self> {
        let role = |role| {
            Self::new(format!("{role:?}"), false, |t| {
                t.roles[role as usize] = false
            })
        };
        let method = |method| {
            Self::new(format!("{method:?}"), true, |t| {
                t.methods[method as usize] = false
            })
        };
        let term =
            |&(name, change): &Term, is_for_costs| Self::new(name.into(), is_for_costs, change);
        let mut all = Vec::from(Role::ALL.map(role));
        all.extend(RACE_TERMS.iter().map(|each| term(each, false)));
        all.extend(Method::ALL.map(method));
        all.extend(COST_TERMS.iter().map(|each| term(each, true)));
        all
    }

    fn print(&mut self) {
        self.ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let (Some((best, gainer)), Some((worst, loser))) =
            (self.ratios.first(), self.ratios.last())
        {
            let logs: f64 = self.ratios.iter().map(|(ratio, _)| ratio.ln()).sum();
            let (name, mean) = (&self.name, (logs / self.ratios.len() as f64).exp());
            let capped = self
                .ratios
                .iter()
                .filter(|(ratio, _)| *ratio >= CAP as f64)
                .count();
            println!("{name:24} {mean:5.3} {capped:6} {worst:5.2} {loser:30} {best:5.2} {gainer}");
        }
    }
}

/// The problems of a folder or a list.
fn tasks(path: &Path) -> Fallible<Vec<(PathBuf, Question)>> {
    let mut tasks = Vec::new();
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            tasks.push((entry?.path(), Question::Count));
        }
        tasks.retain(|(file, _)| file.extension().is_some_and(|end| end == "dlx"));
        tasks.sort_by(|a, b| a.0.cmp(&b.0));
        return Ok(tasks);
    }
    for (number, line) in (1..).zip(fs::read_to_string(path)?.lines()) {
        let (file, question) = match line.split('\t').collect::<Vec<_>>()[..] {
            _ if line.is_empty() || line.starts_with('#') => continue,
            [file, "count", ..] => (file, Question::Count),
            [file, "first", ..] => (file, Question::First),
            [file, "cheapest", ..] => (file, Question::Cheapest),
            _ => {
                return Err(format!(
                    "line {number} needs a path, a tab, and count, first or cheapest"
                )
                .into());
            }
        };
        tasks.push((path.with_file_name(file), question));
    }
    Ok(tasks)
}

/// The answer and the effort that it took, or `None` if that would pass `cap`.
fn run<O>(search: Search<O>, question: Question, cap: u64) -> Fallible<Option<(String, u64)>> {
    let mut search = search.limits(Limits::new().steps(STEPS));
    let mut cheapest = search.clone().cheapest(1);
    loop {
        let answer = match question {
            Question::Count => search.count().map(|count| count.to_string()),
            Question::First => search
                .next_solution()
                .map(|first| first.is_some().to_string()),
            Question::Cheapest => cheapest
                .finish()
                .map(|()| format!("{:?}", cheapest.lower_bound())),
        };
        let effort = search.effort() + cheapest.effort();
        match answer {
            Ok(_) | Err(Stop::Steps) if effort > cap => return Ok(None),
            Ok(answer) => return Ok(Some((answer, effort.max(1)))),
            Err(Stop::Steps) => {}
            Err(stop) => return Err(stop.into()),
        }
    }
}

/// Adds the ratio on one problem to each of the `variants` that its question concerns.
fn measure(file: &Path, question: Question, variants: &mut [Variant], each: bool) -> Fallible<()> {
    let is_for_costs = question == Question::Cheapest;
    if variants
        .iter()
        .all(|variant| variant.is_for_costs != is_for_costs)
    {
        return Ok(());
    }
    let problem = dlx::parse(&fs::read_to_string(file)?)?.problem;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let Some((expected, usual)) = run(problem.search(), question, MOST_EFFORT)? else {
        println!("{name}: left out, as it takes too long");
        return Ok(());
    };
    print!("{name}: effort {usual}");
    for variant in variants
        .iter_mut()
        .filter(|variant| variant.is_for_costs == is_for_costs)
    {
        let outcome = run(
            problem.search().tuning(variant.tuning),
            question,
            CAP * usual,
        )?;
        let ratio = outcome.map_or(CAP as f64, |(answer, effort)| {
            assert_eq!(answer, expected, "{name} without {}", variant.name);
            effort as f64 / usual as f64
        });
        if each {
            print!("\t{}={ratio:.2}", variant.name);
        }
        variant.ratios.push((ratio, name.to_string()));
    }
    println!();
    Ok(())
}

fn main() -> Fallible<()> {
    let (mut variants, mut problems, mut each) = (Variant::all(), Vec::new(), false);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            // Cargo passes this to every benchmark.
            "--bench" => {}
            "--each" => each = true,
            "--only" => {
                let words = arguments.next().ok_or("--only needs some words")?;
                variants.retain(|variant| words.split(',').any(|word| variant.name.contains(word)));
            }
            path => {
                problems.extend(tasks(path.as_ref()).map_err(|error| format!("{path}: {error}"))?)
            }
        }
    }
    if problems.is_empty() {
        println!(
            "ablation: name a folder or a list of problems, as the top of benches/ablation.rs says"
        );
        return Ok(());
    }
    for (file, question) in problems {
        measure(&file, question, &mut variants, each)
            .map_err(|error| format!("{}: {error}", file.display()))?;
    }
    println!("\n{:24}  mean capped worst {:30}  best", "without", "");
    variants.iter_mut().for_each(Variant::print);
    Ok(())
}
