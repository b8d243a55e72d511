//! Generating: classic puzzles in bulk and singly, rated ones, other shapes, by level, and their
//! canonical forms.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::sudoku::Shape;
use quadrille::sudoku::generate::{Generator, Symmetry};
use quadrille::sudoku::logic::{Level, Rating, Technique};

/// A generator with another seed each time, so that no one puzzle decides the figure.
fn generators() -> impl FnMut() -> Generator {
    let mut seed = 0;
    move || {
        seed += 1;
        Generator::new(seed)
    }
}

fn classic(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("classic");
    let mut fresh = generators();
    for count in [1, 100, 1000, 10_000] {
        group.throughput(Throughput::Elements(count));
        for symmetry in [Symmetry::None, Symmetry::Rotational] {
            group.bench_function(format!("{count}, symmetry {symmetry}"), |b| {
                b.iter(|| fresh().symmetry(symmetry).grids(count).flatten().count());
            });
        }
    }
}

fn rated(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rated");
    let mut fresh = generators();
    let range = || Rating::from_tenths(30)..=Rating::from_tenths(44);
    group.bench_function("3.0 to 4.4", |b| b.iter(|| fresh().rating(range()).grid()));
    group.bench_function("x-wing", |b| {
        b.iter(|| fresh().technique(Technique::XWing).grid());
    });
}

fn shapes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("shapes");
    group.sample_size(20);
    let mut fresh = generators();
    for name in [
        "2x3",
        "3x3+diagonal",
        "3x3+windoku",
        "4x4",
        "5x5",
        "5x5+diagonal+windoku",
    ] {
        let shape: Shape = name.parse().unwrap();
        group.bench_function(name, |b| b.iter(|| fresh().puzzle(&shape)));
    }
}

fn levels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("levels");
    group.sample_size(10);
    let mut fresh = generators();
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert] {
        for name in ["3x3", "3x3+diagonal", "4x4"] {
            let shape: Shape = name.parse().unwrap();
            group.bench_function(format!("{level} {name}"), |b| {
                b.iter(|| fresh().level(level).puzzle(&shape))
            });
        }
        group.bench_function(format!("{level} killer"), |b| {
            b.iter(|| fresh().level(level).killer().puzzle(&Shape::classic()))
        });
        group.bench_function(format!("{level} jigsaw"), |b| {
            b.iter(|| {
                fresh()
                    .level(level)
                    .random_regions()
                    .puzzle(&Shape::classic())
            })
        });
    }
}

fn canonical(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("canonical");
    let made: Vec<_> = Generator::new(1).grids(10_000).flatten().collect();
    let mut made = made.iter().cycle();
    group.bench_function("minimal puzzle", |b| {
        b.iter(|| made.next().map(|made| made.puzzle.canonical()))
    });
    group.bench_function("full grid", |b| {
        b.iter(|| made.next().map(|made| made.solution.canonical()))
    });
}

criterion_group!(benches, classic, rated, shapes, levels, canonical);
criterion_main!(benches);
