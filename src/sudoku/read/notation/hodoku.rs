//! HoDoKu's library: `:technique:digits:cells:deletions:...`.

use alloc::vec::Vec;

use super::variant::{Cells, stray};
use crate::sudoku::read::common::Token;

/// A `+` marks a placed digit, and the deletion `436` takes 4 from r3c6.
pub fn cells(line: &str) -> Option<Cells> {
    let is_sign = |c| matches!(c, '0'..='9' | '.' | '+');
    let mut fields = line.split(':');
    let cells = match fields.next()? {
        "" => {
            fields.next()?.get(..4)?.parse::<u16>().ok()?;
            fields.nth(1).unwrap_or_default()
        }
        // The cells may come without the technique before them.
        cells if cells.len() > 81 && cells.contains('+') && cells.chars().all(is_sign) => cells,
        _ => return None,
    };
    let cells = cells.replace('+', "");
    let mut cells: Vec<Token> = cells.chars().map(Token::of_char).collect();
    for deletion in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = deletion.as_bytes()
        else {
            return Some(Err(stray(deletion)));
        };
        let others = 0b11_1111_1110 & !(1 << (digit - b'0'));
        match cells.get_mut(usize::from(9 * (row - b'1') + column - b'1')) {
            Some(Token::Marks(marks)) => *marks &= others,
            Some(cell @ (Token::Blank | Token::Symbol(0))) => *cell = Token::Marks(others),
            _ => {}
        }
    }
    Some(Ok(cells))
}
