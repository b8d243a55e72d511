//! Lines around a grid that could be taken for cells, and are not.

use crate::sudoku::Shape;
use crate::sudoku::read::common::keys::is_among;

/// The boxes that a line such as `6 2 3` names: the side, and a box's height and width.
pub fn size(line: &str) -> Option<Shape> {
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse().ok());
    let [side, rows, columns] = [numbers.next()??, numbers.next()??, numbers.next()??];
    // One more number, such as a level, cannot make it a row of a 4x4 if the side is larger. More
    // commas or tabs would make it a row of a sheet.
    let is_in_sheet = line.matches(',').count() > 2 || line.matches('\t').count() > 3;
    let is_all = numbers.nth(usize::from(side > 4)).is_none() && !is_in_sheet;
    let is_size = is_all && usize::checked_mul(rows, columns) == Some(side);
    is_size.then(|| Shape::with_boxes(rows, columns).ok())?
}

/// The number in a line such as `Puzzle 1000200030004001`, which could be a 4x4 puzzle too.
pub fn long_number(line: &str) -> Option<&str> {
    // Beside a note or a solution it is surely a puzzle.
    let is_title = line.starts_with(char::is_alphabetic) && line.len() < 81 && !line.contains('=');
    let is_4x4 = |word: &&str| word.len() == 16 && word.chars().all(|c| c.is_digit(5));
    let mut words = is_title.then(|| line.split([' ', '#', '(', ')', ',']))?;
    (words.find(is_4x4)).filter(|_| words.all(|word| word.len() < 16))
}

/// If `line` opens a section of a SadMan file, whether that holds the state of play.
pub fn section(line: &str, follows_puzzle: bool) -> Option<bool> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let play = "solution answer candidates marks colors moves history";
    let is_play = follows_puzzle && is_among(play, name);
    let is_state = is_play || is_among("state pencilmarks colours", name);
    let is_word = name.chars().all(char::is_alphabetic) && name.contains(char::is_lowercase);
    (is_state || is_word || is_among("puzzle", name)).then_some(is_state)
}

/// Whether `line` is a move that Simple Sudoku has logged after the grid, such as `I171`.
pub fn is_logged_move(line: &str) -> bool {
    let digits = line.strip_prefix(['I', 'E', 'i', 'e']).unwrap_or_default();
    (3..=7).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `line` is a date, with or without a time.
pub fn is_date(line: &str) -> bool {
    let date = line.split([' ', 'T', ',', ';']).next().unwrap_or_default();
    let is_year = |part: &str| matches!(part.parse(), Ok(1900..2100_u16));
    let is_day = |part: &&str| part.len() == 2 && matches!(part.parse(), Ok(1..=31_u8));
    let mut parts = date.split(['-', '/']);
    line.len() < 36 && parts.clone().filter(is_day).count() == 2 && parts.any(is_year)
}
