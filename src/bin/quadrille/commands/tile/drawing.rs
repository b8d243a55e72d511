//! The ways to show a picture in which pieces that touch have different letters.

use std::fmt::Write;

use clap::builder::styling::{Ansi256Color, Style};

use crate::io::output;

/// The side of a cell in an image, and the margin around the board.
const SIDE: usize = 32;
const MARGIN: usize = 4;

/// Light colours, as their red, green and blue from 0 to 5 in the cube that terminals have. Of the letters,
/// only those that are 26 apart share one.
const COLOURS: [[u8; 3]; 26] = [
    [5, 3, 3],
    [3, 4, 5],
    [5, 5, 3],
    [3, 5, 3],
    [4, 3, 5],
    [5, 1, 1],
    [2, 4, 4],
    [5, 4, 2],
    [1, 3, 5],
    [4, 4, 1],
    [4, 2, 3],
    [5, 3, 0],
    [2, 3, 2],
    [1, 4, 1],
    [3, 3, 4],
    [5, 3, 5],
    [3, 4, 2],
    [4, 3, 2],
    [2, 5, 4],
    [5, 5, 1],
    [2, 5, 5],
    [3, 2, 5],
    [4, 5, 3],
    [5, 1, 4],
    [0, 3, 3],
    [4, 3, 1],
];

/// The colour of the piece that has `mark`, unless that stands for no piece.
fn colour(mark: char) -> Option<[u8; 3]> {
    (mark.is_alphanumeric()).then(|| COLOURS[(mark as usize + 13) % COLOURS.len()])
}

/// The picture and an empty line. At a terminal, each cell is two columns wide and has a colour.
pub fn grid(picture: &str) -> String {
    if !output::is_terminal() {
        return format!("{picture}\n");
    }
    let cell = |mark| match (mark, colour(mark)) {
        ('\n', _) => "\n".into(),
        (_, None) => format!("{mark} "),
        (_, Some([red, green, blue])) => {
            let ground = Ansi256Color(16 + 36 * red + 6 * green + blue);
            let style = Style::new().bg_color(Some(ground.into()));
            output::paint(
                style.fg_color(Some(Ansi256Color(16).into())),
                format_args!("{mark} "),
            )
        }
    };
    picture.chars().chain(['\n']).map(cell).collect()
}

pub fn line(picture: &str) -> String {
    picture.trim_end().replace('\n', "/") + "\n"
}

/// An image with a square for each cell, and a line wherever two pieces meet.
pub fn svg(picture: &str) -> String {
    let cells = |row: &str| {
        row.chars()
            .map(|it| (!". ".contains(it)).then_some(it))
            .collect()
    };
    let rows: Vec<Vec<Option<char>>> = picture.lines().map(cells).collect();
    let at = |row: usize, column: usize| *rows.get(row)?.get(column)?;
    let (columns, mut borders) = (rows.first().map_or(0, Vec::len), String::new());
    let [width, height] = [columns, rows.len()].map(|cells| SIDE * cells + 2 * MARGIN);
    let mut image = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"><g shape-rendering="crispEdges">"#
    );
    for (row, column) in (0..=rows.len()).flat_map(|row| (0..=columns).map(move |it| (row, it))) {
        let (x, y, mark) = (MARGIN + SIDE * column, MARGIN + SIDE * row, at(row, column));
        if let Some(mark) = mark {
            let [red, green, blue] = colour(mark).unwrap_or([5; 3]).map(|it| 55 + 40 * it);
            _ = write!(
                image,
                r##"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="#{red:02x}{green:02x}{blue:02x}"/>"##
            );
        }
        let neighbours = [
            ('h', at(row.wrapping_sub(1), column)),
            ('v', at(row, column.wrapping_sub(1))),
        ];
        for (way, _) in neighbours.into_iter().filter(|it| it.1 != mark) {
            _ = write!(borders, "M{x} {y}{way}{SIDE}");
        }
    }
    let pen = r#"fill="none" stroke="black" stroke-width="2" stroke-linecap="square""#;
    format!("{image}</g><path {pen} d=\"{borders}\"/></svg>\n")
}
