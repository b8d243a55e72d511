//! Times every way of solving 9x9 puzzles beside the `sudoku` crate and any other peers.
//!
//! Each file is relabelled and permuted at random first. The contenders take turns, on one thread,
//! proving uniqueness, and each keeps its best time.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use quadrille::sudoku::{Backend, Grid, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sudoku::Sudoku;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// Files with one puzzle a line
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Also time `PATH solve --threads 1 FILE` as a whole process
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// Another peer: a program that is given a file and prints its microseconds per puzzle
    #[arg(long, value_name = "PATH")]
    peer: Vec<PathBuf>,
    /// How many times each contender runs
    #[arg(long, default_value_t = 5)]
    turns: u32,
    /// How many puzzles to give the contenders that take one at a time
    #[arg(long, default_value_t = 2000)]
    sample: usize,
    /// Seeds the relabelling
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

struct Contender<'a> {
    name: String,
    is_peer: bool,
    /// Returns microseconds per puzzle.
    run: Box<dyn FnMut() -> Result<f64> + 'a>,
}

impl<'a> Contender<'a> {
    fn new(
        name: impl Into<String>,
        puzzles: usize,
        mut work: impl FnMut() -> Result<()> + 'a,
    ) -> Self {
        let run = Box::new(move || {
            let start = Instant::now();
            work()?;
            Ok(start.elapsed().as_secs_f64() * 1e6 / puzzles as f64)
        });
        Self {
            name: name.into(),
            is_peer: false,
            run,
        }
    }

    fn each<T, R>(
        name: impl Into<String>,
        puzzles: &'a [T],
        mut solve: impl FnMut(&T) -> R + 'a,
    ) -> Self {
        Self::new(name, puzzles.len(), move || {
            for puzzle in puzzles {
                black_box(solve(puzzle));
            }
            Ok(())
        })
    }
}

fn shuffled<T>(mut items: Vec<T>, random: &mut impl Rng) -> Vec<T> {
    items.sort_by_cached_key(|_| random.next_u64());
    items
}

fn disguise(grid: &Grid, random: &mut impl Rng) -> Result<Grid> {
    let [rows, columns] = [(); 2].map(|()| {
        let bands = shuffled(vec![0, 3, 6], random).into_iter();
        bands
            .flat_map(|at| shuffled(vec![at, at + 1, at + 2], random))
            .collect::<Vec<usize>>()
    });
    let labels = [vec![0], shuffled((1..=9).collect(), random)].concat();
    let (down, across) = if random.next_u32() & 1 == 0 {
        (9, 1)
    } else {
        (1, 9)
    };
    let source = |cell: usize| rows[cell / 9] * down + columns[cell % 9] * across;
    let values: [u8; 81] =
        std::array::from_fn(|cell| labels[usize::from(grid.values()[source(cell)])]);
    Ok(values.try_into()?)
}

fn read(path: &Path, seed: u64) -> Result<Vec<Grid>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let text = fs::read_to_string(path)?;
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let grids = lines
        .map(|line| disguise(&line.parse()?, &mut random))
        .collect::<Result<_>>()?;
    Ok(shuffled(grids, &mut random))
}

fn write(name: &str, grids: &[Grid]) -> Result<PathBuf> {
    let path = std::env::temp_dir().join(format!("quadrille-{name}-{}.txt", std::process::id()));
    fs::write(
        &path,
        grids
            .iter()
            .map(|grid| format!("{grid}\n"))
            .collect::<String>(),
    )?;
    Ok(path)
}

fn compare(path: &Path, args: &Args) -> Result<()> {
    let grids = &read(path, args.seed)?;
    let sample = &grids[..grids.len().min(args.sample)];
    let (whole_file, sample_file) = (&write("all", grids)?, &write("sample", sample)?);
    let theirs = sample
        .iter()
        .map(|grid| Sudoku::from_bytes(*grid.values()).or(Err("refused")));
    let theirs = theirs.collect::<std::result::Result<Vec<_>, _>>()?;
    for (answer, theirs) in Solver::new().solve_batch(sample).iter().zip(&theirs) {
        if answer.ok().map(|grid| *grid.values()) != theirs.solution().map(Sudoku::to_bytes) {
            return Err(format!("the solvers disagree on {theirs}").into());
        }
    }

    let mut contenders = vec![Contender::each("sudoku crate", &theirs, |puzzle| {
        puzzle.solution()
    })];
    contenders[0].is_peer = true;
    for peer in &args.peer {
        let run = Box::new(move || {
            let output = Command::new(peer).arg(sample_file).output()?;
            Ok(String::from_utf8(output.stdout)?.trim().parse()?)
        });
        contenders.push(Contender {
            name: peer.display().to_string(),
            is_peer: true,
            run,
        });
    }
    if let Some(program) = &args.program {
        contenders.push(Contender::new("whole process", grids.len(), move || {
            let mut command = Command::new(program);
            command
                .args(["solve", "--threads", "1"])
                .arg(whole_file)
                .stdout(Stdio::null());
            match command.status()?.code() {
                Some(0 | 1) => Ok(()),
                other => Err(format!("{command:?} ended with {other:?}").into()),
            }
        }));
    }
    for mut solver in Backend::available().filter_map(Solver::with_backend) {
        let (backend, mut batch) = (solver.backend(), solver.clone());
        contenders.push(Contender::new(
            format!("solve_batch, {backend}"),
            grids.len(),
            move || {
                black_box(batch.solve_batch(grids));
                Ok(())
            },
        ));
        contenders.push(Contender::each(
            format!("solve, {backend}"),
            sample,
            move |grid| solver.solve(grid),
        ));
    }
    contenders.push(Contender::each("fill_frame", sample, |grid| {
        let line = grid.to_ascii();
        let mut frame =
            std::array::from_fn(|r| std::array::from_fn(|c| char::from(line[r * 9 + c])));
        quadrille::fill_frame(&mut frame).is_ok()
    }));

    let mut times = vec![f64::INFINITY; contenders.len()];
    for _ in 0..args.turns {
        for (time, contender) in times.iter_mut().zip(&mut contenders) {
            *time = time.min((contender.run)()?);
        }
    }
    fs::remove_file(whole_file)?;
    fs::remove_file(sample_file)?;

    let peers = contenders
        .iter()
        .zip(&times)
        .filter(|(contender, _)| contender.is_peer);
    let best = peers.fold(f64::INFINITY, |best, (_, &time)| best.min(time));
    println!("{} ({} puzzles)", path.display(), grids.len());
    for (contender, time) in contenders.iter().zip(times) {
        println!(
            "  {:24}{time:10.3} us {:7.2}x the best peer",
            contender.name,
            best / time
        );
    }
    for (name, batch) in [("solve", false), ("solve_batch", true)] {
        let mut solver = Solver::new();
        if batch {
            solver.solve_batch(grids);
        } else {
            sample.iter().for_each(|grid| _ = solver.solve(grid));
        }
        let (statistics, puzzles) = (
            solver.statistics(),
            if batch { grids.len() } else { sample.len() } as f64,
        );
        let (guesses, rounds) = (
            statistics.guesses as f64 / puzzles,
            statistics.rounds as f64 / puzzles,
        );
        println!("  {name:24}{guesses:10.1} guesses, {rounds:.0} rounds");
    }
    Ok(())
}

fn main() -> Result<()> {
    let args = Args::parse();
    args.files.iter().try_for_each(|path| compare(path, &args))
}
