//! Grids of every size, whose layout shows where their boxes and their blanks are.

use proptest::prelude::*;
use proptest::sample::select;
use quadrille::sudoku::read::Reader;
use quadrille::sudoku::{Puzzle, Shape};

use crate::{EASY, common, read, rows};

/// The height and width of boxes.
const BOXES: [(usize, usize); 12] = [
    (2, 2),
    (2, 3),
    (3, 2),
    (2, 4),
    (4, 2),
    (3, 3),
    (2, 5),
    (5, 2),
    (3, 4),
    (4, 3),
    (2, 6),
    (4, 4),
];

/// A puzzle in which about half of the cells are given, and always the first, which has the highest value.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let are_given = prop::collection::vec(any::<bool>(), 256);
    (select(&BOXES), are_given).prop_map(|((height, width), are_given)| {
        let side = height * width;
        let value = |cell: usize| match (cell / side, cell % side) {
            _ if cell > 0 && !are_given[cell] => 0,
            (row, column) => (side - (row % height * width + row / height + column) % side) as u8,
        };
        let shape = Shape::with_boxes(height, width).unwrap();
        Puzzle::new(shape, (0..side * side).map(value).collect()).unwrap()
    })
}

/// What stands around the cells of a grid.
#[derive(Clone, Copy, Debug)]
struct Layout {
    blank: &'static str,
    /// The start and the end of each row.
    edges: [&'static str; 2],
    between_cells: &'static str,
    between_boxes: &'static str,
    between_bands: &'static str,
}

impl Layout {
    /// Dots for blanks, and no frame.
    fn open(cells: &'static str, boxes: &'static str, bands: &'static str) -> Self {
        Self {
            blank: ".",
            edges: ["", ""],
            between_cells: cells,
            between_boxes: boxes,
            between_bands: bands,
        }
    }

    /// A frame, with spaces for blanks.
    fn framed(edges: [&'static str; 2], cells: &'static str, boxes: &'static str) -> Self {
        Self {
            blank: " ",
            edges,
            ..Self::open(cells, boxes, "+-----+-----+\n")
        }
    }

    fn draw(self, puzzle: &Puzzle) -> String {
        let (height, width) = puzzle.shape().boxes().unwrap();
        let cell = |symbol: char| symbol.to_string().replace('.', self.blank);
        let cells = Vec::from_iter(puzzle.to_string().chars().map(cell));
        let rows = cells.chunks(height * width).map(|row| {
            let boxes = Vec::from_iter(row.chunks(width).map(|it| it.join(self.between_cells)));
            let [start, end] = self.edges;
            format!("{start}{}{end}\n", boxes.join(self.between_boxes))
        });
        let rows = Vec::from_iter(rows);
        Vec::from_iter(rows.chunks(height).map(<[_]>::concat)).join(self.between_bands)
    }
}

fn puzzles_in(text: &str) -> Vec<Result<Puzzle, String>> {
    let records = Reader::new(text.as_bytes());
    (records.map(|record| record.map(|it| it.puzzle).map_err(|it| it.to_string()))).collect()
}

proptest! {
    #![proptest_config(common::seeded(1000))]

    #[test]
    fn spaces_or_dividers_alone_show_the_boxes(puzzle in puzzles(), layout in select(vec![
        Layout::open("", " ", ""),
        Layout::open("", " ", "\n"),
        Layout::open(" ", "  ", ""),
        Layout::open(" ", "   ", "\n"),
        Layout::open(",", ", ", ""),
        Layout::open("\t", "\t\t", ""),
        Layout::open(" ", "\t", ""),
        Layout::open("", "", "\n"),
        Layout::open(" ", " ", "-------------------------------------------------\n"),
        Layout::open(" | ", " | ", "===+===\n"),
    ])) {
        // Four or more pairs, as in `.. 12 .. 34`, may be as many cells.
        let (height, width) = puzzle.shape().boxes().unwrap();
        prop_assume!(width > 2 || height < 4 || layout.between_boxes != " " || layout.between_cells == " ");
        let text = layout.draw(&puzzle);
        prop_assert_eq!(puzzles_in(&text), [Ok(puzzle)], "\n{}", text);
    }

    #[test]
    fn spaces_are_blanks_in_a_frame_of_any_size(puzzle in puzzles(), layout in select(vec![
        Layout::framed(["| ", " |"], " ", " | "),
        Layout::framed(["| ", " |"], "  ", " | "),
        Layout::framed(["|  ", " |"], "  ", " |  "),
        Layout::framed(["|", "|"], "", "|"),
    ])) {
        let text = layout.draw(&puzzle);
        prop_assert_eq!(puzzles_in(&text), [Ok(puzzle)], "\n{}", text);
    }
}

/// The shape that is read from `cells`, with each row written as `pattern` and an empty line after each `band`.
fn shape(cells: &str, pattern: &str, band: usize) -> String {
    let rows = rows(cells, pattern);
    let bands = Vec::from_iter(rows.chunks(band).map(|rows| rows.join("\n")));
    let puzzles = puzzles_in(&bands.join("\n\n"));
    puzzles[0].as_ref().unwrap().shape().to_string()
}

#[test]
fn square_boxes_yield_only_to_spaces_and_dividers_together() {
    let cells = format!("G{}", ".".repeat(255));
    let (whole, halves) = ("_".repeat(16), "________ ________");
    assert_eq!(shape(&cells, &whole, 8), "4x4");
    assert_eq!(shape(&cells, halves, 16), "4x4");
    assert_eq!(shape(&cells, halves, 8), "4x4");
    assert_eq!(shape(&cells, halves, 2), "2x8");
}

#[test]
fn gaps_that_only_ease_reading_are_no_boxes() {
    // The two 1s share a box only if that is 3 high.
    let clashing = format!("1.....{0}.1....{0}{0}{0}", "......");
    assert_eq!(shape(&clashing, "_ _ _ _ _ _", 3), "2x3");
    assert_eq!(shape(&clashing, "__ __ __", 6), "2x3");

    let sparse = format!("1{}", ".".repeat(35));
    assert_eq!(shape(&sparse, "_ _ _ _ _ _", 3), "3x2");
    assert_eq!(shape(&sparse, "__ __ __", 2), "2x3");
    let row = |first| format!("[{first}, 0, 0, 0, 0, 0]");
    let wrapped = format!(
        "{{\"grid\": [{}, {1}, {1},\n{1}, {1}, {1}]}}",
        row(1),
        row(0)
    );
    assert_eq!(
        puzzles_in(&wrapped)[0]
            .as_ref()
            .unwrap()
            .shape()
            .to_string(),
        "2x3"
    );
}

#[test]
fn numbers_of_two_digits_show_their_boxes_in_any_alignment() {
    let value = |row: usize, column: usize| (row % 4 * 3 + row / 4 + column) % 12 + 1;
    let styles: [fn(usize) -> String; 3] = [
        |it| format!("{it:2}"),
        |it| format!("{it:<2}"),
        |it| it.to_string(),
    ];
    let values = Vec::from_iter((0..144).map(|cell| value(cell / 12, cell % 12) as u8));
    let puzzle = Puzzle::new(Shape::with_boxes(4, 3).unwrap(), values).unwrap();
    for style in styles {
        let row = |row: usize| {
            let cells = Vec::from_iter((0..12).map(|column| style(value(row, column))));
            Vec::from_iter(cells.chunks(3).map(|it| it.join(" "))).join("   ") + "\n"
        };
        assert_eq!(
            puzzles_in(&String::from_iter((0..12).map(row))),
            [Ok(puzzle.clone())]
        );
    }
}

#[test]
fn three_small_frames_are_no_large_one() {
    let frame = "| 4 |   |   | 1 |\n|   | 1 |   |   |\n|   |   | 1 |   |\n| 1 |   |   | 4 |\n";
    assert_eq!(read(frame.repeat(3)), ["4..1.1....1.1..4"; 3]);
}

#[test]
fn brackets_around_every_number_set_none_apart() {
    let blanks = format!("{}\n", "[0] ".repeat(10)).repeat(10);
    let text = blanks.replacen("[0] [0]", "[10] [9]", 1);
    assert_eq!(read(text), [format!("A9{}", ".".repeat(98))]);
}

#[test]
fn uneven_spaces_are_no_jigsaw() {
    let mut rows = rows(EASY, "_ _ _ _ _ _ _ _ _");
    for (at, row) in rows.iter_mut().enumerate() {
        row.insert(2 * at, ' ');
    }
    assert_eq!(read(rows.join("\n")), [EASY]);
}

#[test]
fn a_sheet_with_six_givens_in_each_of_twelve_rows_is_one_grid() {
    let value = |cell: usize| (cell / 12 % 3 * 4 + cell / 36 + cell % 12) % 12 + 1;
    let values = Vec::from_iter(
        (0..144)
            .map(|cell| value(cell) as u8)
            .map(|it| it * u8::from(it <= 6)),
    );
    let puzzle = Puzzle::new(Shape::with_side(12).unwrap(), values).unwrap();
    let sheet = Layout {
        blank: "",
        ..Layout::open(",", ",", "")
    };
    assert_eq!(puzzles_in(&sheet.draw(&puzzle)), [Ok(puzzle)]);
}
