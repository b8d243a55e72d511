//! The rows of the table: each is some work, as a library call and as a command.

use std::hint::black_box;

use quadrille::cover::dlx;
use quadrille::cover::tiling::Tiling;
use quadrille::sudoku::book::{Paper, Sheet};
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::{Board, Level, PuzzleBoard};
use quadrille::sudoku::read::{Batch, Reader};
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Grid, Puzzle, Record, Shape, Solver};

use crate::Fallible;

pub struct Case {
    pub name: String,
    /// The arguments of the program.
    pub command: String,
    /// The text of each item. The program reads them from its standard input.
    pub items: Vec<String>,
    /// Does the same work on all the items, without printing.
    pub library: Box<dyn Fn() -> Fallible<()>>,
}

impl Case {
    fn new<T>(
        name: &str,
        command: &str,
        items: Vec<String>,
        work: impl Fn() -> Fallible<T> + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            command: command.to_owned(),
            items,
            library: Box::new(move || work().map(|answer| drop(black_box(answer)))),
        }
    }

    /// A case in which the library does `work` on each puzzle in turn.
    fn each<P: Clone + Into<Puzzle> + 'static, T: 'static>(
        name: &str,
        command: &str,
        puzzles: &[P],
        work: fn(&P) -> Fallible<T>,
    ) -> Self {
        let (items, puzzles) = (written(puzzles, Format::Line), puzzles.to_vec());
        let command = format!("{command} --threads 1");
        Self::new(name, &command, items, move || {
            (puzzles.iter())
                .try_for_each(|puzzle| work(puzzle).map(|answer| drop(black_box(answer))))
        })
    }
}

fn written(puzzles: &[impl Clone + Into<Puzzle>], format: Format) -> Vec<String> {
    let write = |puzzle: Puzzle| format.write(&Record::from(puzzle));
    puzzles.iter().cloned().map(Into::into).map(write).collect()
}

/// All the cases. Unless they are to be `timed`, each is as small as can be.
pub fn all(seed: u64, timed: bool) -> Fallible<Vec<Case>> {
    let size = |full: usize| if timed { full } else { 1 };
    let grids = Generator::new(seed).grids(size(50_000) as u64);
    let grids: Vec<Grid> = grids.map(|it| Ok(it?.puzzle)).collect::<Fallible<_>>()?;
    let mut cases = classic(&grids, size)?;
    cases.extend(formats(&grids));
    cases.extend(other_puzzles(seed, size)?);
    cases.extend(exact_cover(seed, timed));
    Ok(cases)
}

fn classic(grids: &[Grid], size: impl Fn(usize) -> usize) -> Fallible<Vec<Case>> {
    let (batch, few) = (grids.to_vec(), &grids[..size(2_000)]);
    let lines = written(grids, Format::Line);
    let sparse = grids[..size(200)].iter().map(|grid| {
        let text = grid.to_string().replacen(|symbol| symbol != '.', ".", 4);
        text.parse()
    });
    let sparse: Vec<Grid> = sparse.collect::<Result<_, _>>()?;
    let book = grids[..size(200)].to_vec();
    let pages = written(&book, Format::Line);
    Ok(vec![
        Case::new("`solve_batch`", "solve --threads 1", lines, move || {
            Ok(Solver::new().solve_batch(&batch))
        }),
        Case::each("`Puzzle::solve`", "solve", grids, |&grid| {
            Ok(Puzzle::from(grid).solve()?)
        }),
        Case::each(
            "`fill`, on the links",
            "solve --engine links",
            grids,
            |grid| {
                let values = grid.values();
                let mut board: [[u8; 9]; 9] = std::array::from_fn(|row| {
                    std::array::from_fn(|column| values[9 * row + column])
                });
                Ok(quadrille::fill(&mut board).map(|()| board)?)
            },
        ),
        Case::each("count, four givens short", "count", &sparse, |&grid| {
            Ok(Puzzle::from(grid).count())
        }),
        Case::each(
            "candidates, four givens short",
            "candidates",
            &sparse,
            |&grid| Ok(Puzzle::from(grid).candidates()?),
        ),
        Case::each("redundant", "redundant", few, |&grid| {
            Ok(Puzzle::from(grid).redundant()?)
        }),
        Case::each(
            "canonical",
            "canonical",
            grids,
            |grid| Ok(grid.canonical()?),
        ),
        Case::each("hint", "hint", grids, |grid| {
            Ok(Board::new(grid)?.hint().map(|step| step.to_string()))
        }),
        Case::each("rate", "rate", few, |grid| Ok(Board::new(grid)?.rate())),
        Case::each("explain", "explain", few, |grid| {
            Ok(Board::new(grid)?.walk(|step| drop(black_box(step.to_string()))))
        }),
        Case::new("a PDF book", "convert --format pdf", pages, move || {
            let mut sheet = Sheet::new().book(Paper::A4);
            book.iter()
                .for_each(|&grid| sheet.add_with_level(grid.into()));
            Ok(sheet.to_pdf()?)
        }),
    ])
}

/// Reading each format. The program also prints a line for each puzzle.
fn formats(grids: &[Grid]) -> Vec<Case> {
    let read = |(name, format)| {
        let items = written(grids, format);
        let text = items.concat();
        Case::new(
            &format!("read {name}"),
            "convert --format line",
            items,
            move || {
                let (mut reader, mut batch) = (Reader::new(text.as_bytes()), Batch::default());
                while reader.read_batch(&mut batch, 4096) {
                    black_box(&mut batch).clear();
                }
                Ok(())
            },
        )
    };
    let formats = [
        ("lines", Format::Line),
        ("framed grids", Format::Grid),
        ("CSV grids", Format::Csv),
        ("JSON lines", Format::Json),
        ("pencil marks", Format::Pencilmarks),
    ];
    formats.map(read).into()
}

/// Generating, solving and grading puzzles of several kinds.
fn other_puzzles(seed: u64, size: impl Fn(usize) -> usize) -> Fallible<Vec<Case>> {
    let plain = Generator::new(seed);
    let kinds = [
        (
            "hard 9x9",
            "--level hard",
            plain.clone().level(Level::Hard),
            "3x3",
            200,
        ),
        ("6x6", "--size 6", plain.clone(), "2x3", 2_000),
        (
            "diagonal 9x9",
            "--diagonal",
            plain.clone(),
            "3x3+diagonal",
            50,
        ),
        (
            "easy 16x16",
            "--size 16 --level easy",
            plain.clone().level(Level::Easy),
            "4x4",
            50,
        ),
        ("killers", "--killer", plain.clone().killer(), "3x3", 50),
    ];
    let mut cases = Vec::new();
    for (name, options, generator, shape, count) in kinds {
        let (shape, count): (Shape, _) = (shape.parse()?, size(count));
        let generate = move || -> Fallible<Vec<Puzzle>> {
            generator
                .puzzles(&shape, count as u64)
                .map(|it| Ok(it?.puzzle))
                .collect()
        };
        let puzzles = generate()?;
        // The program reads nothing here, so its time "on one item" is for them all.
        let command = format!("generate --threads 1 --seed {seed} --count {count} {options}");
        cases.extend([
            Case::new(
                &format!("generate {name}"),
                &command,
                vec![String::new(); count],
                generate,
            ),
            Case::each(&format!("solve {name}"), "solve", &puzzles, |puzzle| {
                Ok(puzzle.solve()?)
            }),
            Case::each(
                &format!("level of {name}"),
                "rate --level",
                &puzzles,
                |puzzle| Ok(PuzzleBoard::new(puzzle)?.level()),
            ),
        ]);
    }
    Ok(cases)
}

/// Each question, on a small problem and on a large one. The library parses the text too.
fn exact_cover(seed: u64, timed: bool) -> Vec<Case> {
    type Question = fn(&str) -> Fallible<()>;
    let questions: [(&str, Question); 5] = [
        ("--count", |text| {
            Ok(dlx::parse(text)?.problem.search().count().map(drop)?)
        }),
        ("--first", |text| {
            Ok(dlx::parse(text)?
                .problem
                .search()
                .next_solution()
                .map(drop)?)
        }),
        ("--cheapest", |text| {
            Ok(dlx::parse(text)?.problem.search().cheapest(1).finish()?)
        }),
        ("--sample 100 --seed 1", |text| {
            Ok(dlx::parse(text)?
                .problem
                .search()
                .sample(100, 1)
                .map(drop)?)
        }),
        ("--forced", |text| {
            Ok(dlx::parse(text)?.problem.search().forced().map(drop)?)
        }),
    ];
    let mut cases = Vec::new();
    for side in [8, 13].into_iter().take(1 + usize::from(timed)) {
        for (flags, ask) in questions {
            let (name, text) = (
                format!("`cover {flags}`, {side} queens"),
                queens(side, seed),
            );
            let command = format!("cover --threads 1 {flags}");
            cases.push(Case::new(&name, &command, vec![text.clone()], move || {
                ask(&text)
            }));
        }
    }
    let picture = "######\n".repeat(if timed { 8 } else { 2 }) + "\ntetrominoes any\n";
    cases.push(Case::new(
        "tile with tetrominoes",
        "tile --threads 1",
        vec![picture.clone()],
        move || Ok(picture.parse::<Tiling>()?.problem()?.count()),
    ));
    cases
}

/// The queens problem as DLX text, with a cost on each square.
fn queens(side: u64, seed: u64) -> String {
    let lines = (0..side).map(|nth| format!("r{nth} c{nth} "));
    let diagonals = (0..2 * side).map(|nth| format!(" a{nth} b{nth}"));
    let mut text = format!(
        "{}|{}\n",
        String::from_iter(lines),
        String::from_iter(diagonals)
    );
    for square in 0..side * side {
        let (row, column) = (square / side, square % side);
        let cost = (square + seed % 1000).pow(3) % 97;
        text += &format!(
            "r{row} c{column} a{} b{} |{cost}\n",
            row + column,
            side + row - column
        );
    }
    text
}
