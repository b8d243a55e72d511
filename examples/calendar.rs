//! A calendar puzzle: eight pieces cover all of the board but one month and one day.
//!
//! `cargo run --release --example calendar -- 10 6` solves it for the 6th of October.

use std::error::Error;

use quadrille::cover::tiling::Tiling;

/// The rows of each piece, with spaces between them.
const PIECES: [(&str, &str); 8] = [
    ("L", "#### #..."),
    ("N", "##.. .###"),
    ("O", "### ###"),
    ("P", "### ##."),
    ("U", "#.# ###"),
    ("V", "### #.. #.."),
    ("Y", "#### .#.."),
    ("Z", "##. .#. .##"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let date: Result<Vec<u32>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let (month, day) = match date?[..] {
        [] => (1, 1),
        [month @ 1..=12, day @ 1..=31] => (month, day),
        _ => return Err("give a month and a day, such as 10 6".into()),
    };
    // The months are two rows of six, and the days are rows of seven below them.
    let months = (0..12).filter(|nth| nth + 1 != month);
    let days = (0..31).filter(|nth| nth + 1 != day);
    let board =
        (months.map(|nth| [0, nth / 6, nth % 6])).chain(days.map(|nth| [0, 2 + nth / 7, nth % 7]));
    let mut tiling = Tiling::new(board, [])?;
    for (name, picture) in PIECES {
        let rows = (0..).zip(picture.split(' '));
        let cells = rows.flat_map(|(row, marks)| {
            marks
                .match_indices('#')
                .map(move |mark| [0, row, mark.0 as u32])
        });
        tiling.piece(name, cells, 1..=1)?;
    }
    let problem = tiling.problem()?;
    let solution = problem.first_solution().ok_or("the pieces do not fit")?;
    println!("{}\n{} solutions", tiling.draw(solution), problem.count());
    Ok(())
}
