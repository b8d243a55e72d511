//! A game ID of Simon Tatham's Solo, such as `3x3:9e5c8_1...`.

use alloc::vec::Vec;
use core::iter::repeat_n;

use super::super::token::is_plain;
use super::{Cells, Context, Shape, Token, describe, unsupported};

/// A letter is a run of blanks, from one for `a`. After the size, `x` adds the diagonals, `j` is a
/// jigsaw and `k` a killer.
pub(super) fn cells(line: &str, context: &mut Context) -> Option<Cells> {
    let (parameters, game) = line.rsplit('#').next()?.split_once(':')?;
    let size = parameters.trim_end_matches(char::is_lowercase);
    let (flags, boxes) = (&parameters[size.len()..], size.parse::<Shape>().ok());
    // A size may also stand before a puzzle with a character for each cell.
    let cells = (boxes.as_ref().map(|it| it.side().pow(2))).filter(|&cells| cells > 16);
    let is_plain = |part: &str| part.len() >= 16 && part.chars().all(is_plain);
    let is_spelt =
        |part: &str| !part.contains('_') && (is_plain(part) || Some(part.len()) == cells);
    let is_game = |c| matches!(c, '0'..='9' | 'a'..='z' | '_' | ',');
    let is_size = boxes.is_some() || flags.contains('j') && size.parse::<u8>().is_ok();
    if !is_size || !game.chars().all(is_game) || game.split(',').next().is_some_and(is_spelt) {
        return None;
    }
    if flags.contains('k') {
        context.set_rules(Err(unsupported("k, Solo's killer")));
    }
    if flags.contains('j') {
        context.caveats.name("jigsaw", "flag \"j\", for jigsaw,");
        context.settings.diagonal |= flags.contains('x');
    } else {
        context.settings.side.get_or_insert(boxes.as_ref()?.side());
        describe(context, boxes?, [flags.contains('x'); 2], Ok(Vec::new()));
    }
    let (givens, mut cells) = (game.split(',').next()?, Vec::new());
    let pieces = givens.split_inclusive(|c: char| !c.is_ascii_digit());
    for piece in pieces.take(2 * 625) {
        let number = piece.trim_end_matches(|c: char| !c.is_ascii_digit());
        cells.extend((!number.is_empty()).then(|| Token::of_word(number)));
        let letter = piece[number.len()..].bytes().next().unwrap_or(0);
        let blanks = letter.saturating_sub(b'a' - 1);
        cells.extend(repeat_n(Token::Blank, blanks.into()));
    }
    Some(Ok(cells))
}
