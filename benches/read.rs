//! Reading puzzle files.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::sudoku::read::{Batch, Reader};
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Grid, Record, Solver};

fn read(c: &mut Criterion) {
    let lines = include_str!("../tests/puzzles/ordinary.txt").lines();
    let grids: Vec<Grid> = lines
        .filter_map(|line| line.parse().ok())
        .cycle()
        .take(4096)
        .collect();
    let written = |format: Format| {
        grids
            .iter()
            .map(|&grid| format.write(&Record::from(grid)))
            .collect::<String>()
    };
    let mut solver = Solver::new();
    let table = grids
        .iter()
        .enumerate()
        .map(|(id, grid)| format!("{id},{grid},{}\n", solver.solve(grid).unwrap()));
    let texts = [
        ("lines", written(Format::Line)),
        (
            "table",
            format!("id,puzzle,solution\n{}", table.collect::<String>()),
        ),
        ("remarks", written(Format::Line).replace('\n', " # easy\n")),
        ("json", written(Format::Json)),
        (
            "titled",
            written(Format::Json).replace('{', r#"{"title":"Monday","#),
        ),
        ("grids", written(Format::Grid)),
        ("sheets", written(Format::Csv)),
        ("marks", written(Format::Pencilmarks)),
    ];
    let mut group = c.benchmark_group("read");
    group.throughput(Throughput::Elements(grids.len() as u64));
    let mut batch = Batch::default();
    for (name, text) in texts {
        group.bench_function(name, |b| {
            b.iter(|| {
                let mut reader = Reader::new(text.as_bytes());
                while reader.read_batch(&mut batch, 4096) {
                    black_box(&mut batch).clear();
                }
            });
        });
    }
}

criterion_group!(benches, read);
criterion_main!(benches);
