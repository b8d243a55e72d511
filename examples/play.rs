//! Plays a game in the terminal: `cargo run --example play -- [LEVEL] [SHAPE] [SEED]`.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::{env, io};

use quadrille::sudoku::game::Game;
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::{Alphabet, write};

const HELP: &str =
    "place R C V, erase R C, mark R C V, unmark R C V, fill, undo, redo, hint, follow, quit";

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |nth, usual: &str| env::args().nth(nth).unwrap_or(usual.into());
    let seed = argument(3, &RandomState::new().hash_one(()).to_string()).parse()?;
    let generator = Generator::new(seed).level(argument(1, "easy").parse()?);
    let mut game = Game::new(&generator.puzzle(&argument(2, "3x3").parse()?)?.puzzle)?;

    println!("{}{HELP}", picture(&game));
    for line in io::stdin().lines() {
        match Vec::from_iter(line?.split_whitespace())[..] {
            ["quit"] => break,
            ref words => obey(&mut game, words).unwrap_or_else(|error| println!("{error}")),
        }
        if game.is_finished() {
            println!("Solved!");
            break;
        }
    }
    Ok(())
}

fn obey(game: &mut Game, words: &[&str]) -> Result<(), Box<dyn Error>> {
    let line = |word: &str| word.parse().ok().and_then(|nth: usize| nth.checked_sub(1));
    let cell = |row, column| {
        line(row)
            .zip(line(column))
            .ok_or("rows and columns count from 1")
    };
    let value = |word: &str| Alphabet::FromOne.value(word.parse().ok()?);
    let value = |word| value(word).ok_or("a value is one digit or letter");
    match *words {
        ["place", row, column, symbol] => game.place(cell(row, column)?, value(symbol)?)?,
        ["mark", row, column, symbol] => game.mark(cell(row, column)?, value(symbol)?)?,
        ["unmark", row, column, symbol] => game.unmark(cell(row, column)?, value(symbol)?)?,
        ["erase", row, column] => game.erase(cell(row, column)?)?,
        ["fill"] => game.fill_marks(),
        ["undo"] => game.undo().then_some(()).ok_or("nothing to undo")?,
        ["redo"] => game.redo().then_some(()).ok_or("nothing to redo")?,
        [word @ ("hint" | "follow")] => {
            let hint = game.hint().ok_or("nothing is left to do")?;
            println!("{hint}");
            if word == "hint" {
                return Ok(());
            }
            game.follow(&hint)?;
        }
        _ => return Err(HELP.into()),
    }
    print!("{}", picture(game));
    Ok(())
}

/// The grid, with givens in bold, conflicts in red and other entries in cyan, and then the marks.
fn picture(game: &Game) -> String {
    let (side, conflicts) = (game.puzzle().shape().side(), game.conflicts().concat());
    let mut picture = write::styled_grid(&game.to_puzzle().into(), |at, symbol, text| {
        let style = match (at / side, at % side) {
            cell if conflicts.contains(&cell) => 31,
            cell if game.is_given(cell) => 1,
            cell if game.value(cell).is_some() => 36,
            _ => 0,
        };
        *text += &format!("\x1b[{style}m{symbol}\x1b[0m");
    });
    for row in 0..side {
        let marked = |column| {
            let values = game.marks((row, column));
            let symbols = String::from_iter(values.map(|value| Alphabet::FromOne.symbol(value)));
            (!symbols.is_empty()).then(|| format!("r{}c{}{{{symbols}}}", row + 1, column + 1))
        };
        let marks = Vec::from_iter((0..side).filter_map(marked));
        if !marks.is_empty() {
            picture += &(marks.join(" ") + "\n");
        }
    }
    picture
}
