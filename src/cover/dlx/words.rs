//! What a word or a line looks like. The readers and the writer must agree on this.

use alloc::string::String;
use alloc::vec::Vec;

use crate::cover::model::{Id, IdSet, ItemId, Matrix};

pub(super) fn is_name(text: &str) -> bool {
    let is_sign = |c| matches!(c, '|' | ':' | '\u{feff}') || char::is_whitespace(c);
    !text.is_empty() && !text.contains(|c| is_sign(c) || char::is_control(c))
}

#[inline]
pub(super) fn is_colour(text: &str) -> bool {
    let mut characters = text.chars();
    let is_one = characters.next().is_some_and(|c| !c.is_ascii_whitespace());
    is_one && characters.next().is_none() || is_name(text)
}

/// Whether `word` is what people call the list of items, as in `Items a b c`.
pub(super) fn is_label(word: &str) -> bool {
    let labels = "items elements columns universe primary secondary";
    labels.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The primary items that are in no option of `matrix`, and whose `names` may be meant as something else:
/// a label, the start of a comment, or the number of the items that follow. Names such as `#1 #2` are not.
pub(super) fn stray_items(names: &[String], matrix: &Matrix) -> IdSet<usize> {
    let primary =
        Vec::from_iter((0..names.len()).filter(|&it| matrix.items[ItemId::new(it)].primary));
    let is_odd = |&item: &usize| {
        let (name, first) = (&names[item], &names[primary[0]]);
        let is_usual = name.get(..1) == first.get(..1) && name.contains(char::is_alphanumeric);
        let is_size = |size| size == primary.len() - 1 || size == names.len() - 1;
        is_label(name)
            || name.starts_with(|c: char| c.is_ascii_punctuation()) && !is_usual
            || item == primary[0] && name.parse::<usize>().is_ok_and(is_size)
    };
    let mut stray: IdSet<usize> = primary.iter().copied().filter(is_odd).collect();
    if stray.iter().next().is_some() {
        (matrix.entries.iter()).for_each(|entry| _ = stray.replace(entry.item.index(), false));
    }
    stray
}

/// Whether the last word of `line` closes a bracket that another opened, as in `{a, b}`.
pub(super) fn is_bracketed(line: &str) -> bool {
    let count = |word: &str, brackets: [char; 3]| word.matches(brackets).count();
    let depth = |word| count(word, ['(', '[', '{']).cmp(&count(word, [')', ']', '}']));
    let mut depths = line.split_ascii_whitespace().rev().map(depth);
    depths.next().is_some_and(|last| last.is_lt()) && depths.any(|depth| depth.is_gt())
}

/// The value of an entry of a matrix, as people, spreadsheets and NumPy write one.
pub(super) fn bit(cell: &str) -> Option<bool> {
    let word = cell.trim_matches('"');
    let is_float = |value: f64| word.contains(['.', 'e', 'E']) && word.parse() == Ok(value);
    match word {
        "" | "0" => Some(false),
        "1" => Some(true),
        _ if word.eq_ignore_ascii_case("false") || is_float(0.0) => Some(false),
        _ => (word.eq_ignore_ascii_case("true") || is_float(1.0)).then_some(true),
    }
}

/// Whether `word` is entries of a matrix side by side, such as `0110`.
pub(super) fn is_bits(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether `line` has nothing but entries of a matrix.
pub(super) fn is_row(line: &str) -> bool {
    let mut cells = line.split([' ', '\t', ',', ';']);
    is_bits(line.trim_ascii()) || cells.all(|cell| bit(cell).is_some())
}
