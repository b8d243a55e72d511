//! A game ID of Simon Tatham's Solo, such as `3x3:9e5c8_1...`.

use alloc::vec::Vec;

use super::variant::{Cells, describe, unsupported};
use crate::sudoku::Shape;
use crate::sudoku::read::common::{Context, Token, token};

/// A letter is a run of blanks, from one for `a`. After the size, `x` adds the diagonals, `j` is a
/// jigsaw and `k` a killer, whose regions and cages follow a comma.
pub fn cells(line: &str, context: &mut Context) -> Option<Cells> {
    let (parameters, game) = line.rsplit('#').next()?.split_once(':')?;
    let size = parameters.trim_end_matches(char::is_lowercase);
    let (flags, givens) = (&parameters[size.len()..], game.split(',').next()?);
    if flags.contains('j') && size.parse::<u8>().is_ok() {
        return Some(Err(unsupported("j, Solo's jigsaw")));
    }
    let (boxes, length): (Shape, _) = (size.parse().ok()?, givens.len());
    // A size may also stand before a puzzle with a character for each cell.
    let is_spelt = length >= 16 && givens.chars().all(token::is_plain)
        || length > 16 && length == boxes.side().pow(2);
    let is_game = |c| matches!(c, '0'..='9' | 'a'..='z' | '_' | ',');
    (game.chars().all(is_game) && (givens.contains('_') || !is_spelt)).then_some(())?;
    context.settings.side.get_or_insert(boxes.side());
    describe(context, boxes, [flags.contains('x'); 2], Ok(Vec::new()));
    if flags.contains('k') {
        context.set_rules(Err(unsupported("k, Solo's killer")));
    }
    let (mut cells, pieces) = (Vec::new(), givens.split_inclusive(|c| c > '9'));
    for piece in pieces.take(2 * 625) {
        let number = piece.trim_end_matches(|c| c > '9');
        cells.extend((!number.is_empty()).then(|| Token::of_word(number)));
        cells.extend((b'a'..=piece.as_bytes()[piece.len() - 1]).map(|_| Token::Blank));
    }
    Some(Ok(cells))
}
