//! The ways to show a picture in which pieces that touch have different letters.

use clap::builder::styling::Ansi256Color;
use itertools::iproduct;

use crate::io::output;

/// The side of a cell in an image, and the margin around the board.
const SIDE: usize = 32;
const MARGIN: usize = 4;

/// Light colours, by their numbers in a terminal: 16 + 36 red + 6 green + blue, each from 0 to 5. Of
/// the letters, only those that are 26 apart share one.
const COLOURS: [u8; 26] = [
    217, 153, 229, 157, 183, 203, 116, 222, 75, 185, 175, 214, 108, 77, 146, 219, 150, 180, 122,
    227, 123, 141, 193, 206, 37, 179,
];
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: u8 = 231;

/// The colour of the piece that has `mark`, unless that stands for no piece.
fn colour(mark: char) -> Option<u8> {
    (mark.is_alphanumeric()).then(|| COLOURS[(mark as usize + 13) % COLOURS.len()])
}

/// The picture and an empty line. At a terminal, each cell is two columns wide and has a colour.
pub fn grid(picture: &str) -> String {
    let cell = |mark| match colour(mark) {
        _ if mark == '\n' || !output::is_terminal() => String::from(mark),
        None => format!("{mark} "),
        Some(ground) => output::paint(BLACK.on(Ansi256Color(ground)), format_args!("{mark} ")),
    };
    picture.chars().chain(['\n']).map(cell).collect()
}

pub fn line(picture: &str) -> String {
    picture.trim_end().replace('\n', "/") + "\n"
}

/// An image with a square for each cell, and a line wherever two pieces meet.
pub fn svg(picture: &str) -> String {
    let rows = Vec::from_iter(picture.lines().map(|row| Vec::from_iter(row.chars())));
    let at =
        |row: usize, column: usize| rows.get(row)?.get(column).filter(|&&it| !". ".contains(it));
    let (columns, mut borders) = (rows.first().map_or(0, Vec::len), String::new());
    let [width, height] = [columns, rows.len()].map(|cells| SIDE * cells + 2 * MARGIN);
    let mut image = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"><g shape-rendering="crispEdges">"#
    );
    for (row, column) in iproduct!(0..=rows.len(), 0..=columns) {
        let (x, y, mark) = (MARGIN + SIDE * column, MARGIN + SIDE * row, at(row, column));
        if let Some(number) = mark.map(|&mark| colour(mark).unwrap_or(WHITE) - 16) {
            let [red, green, blue] = [36, 6, 1].map(|place| 55 + 40 * (number / place % 6));
            let fill = format!("#{red:02x}{green:02x}{blue:02x}");
            image +=
                &format!(r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}"/>"#);
        }
        let above = at(row.wrapping_sub(1), column);
        let left = at(row, column.wrapping_sub(1));
        borders.extend((above != mark).then(|| format!("M{x} {y}h{SIDE}")));
        borders.extend((left != mark).then(|| format!("M{x} {y}v{SIDE}")));
    }
    let pen = r#"fill="none" stroke="black" stroke-width="2" stroke-linecap="square""#;
    format!("{image}</g><path {pen} d=\"{borders}\"/></svg>\n")
}
