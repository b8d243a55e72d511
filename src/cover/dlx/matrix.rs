//! A problem as a matrix of 0 and 1, with a row for each option.

use alloc::vec::Vec;

/// How a matrix begins.
pub(super) struct Opening {
    pub columns: usize,
    /// The first line is a row, and not the size.
    pub is_row: bool,
}

/// The entries of `line`, if they are all 0 or 1, between either spaces or commas.
pub(super) fn row(line: &str) -> Option<Vec<bool>> {
    let entry = |word: &str| match word.trim_ascii() {
        "0" => Some(false),
        "1" => Some(true),
        _ => None,
    };
    if line.contains(',') {
        line.trim_ascii_end()
            .trim_end_matches(',')
            .split(',')
            .map(entry)
            .collect()
    } else {
        line.split_ascii_whitespace().map(entry).collect()
    }
}

/// The matrix that these two lines begin. Where they are as well items and an option, they are that.
pub(super) fn opening(first: &str, second: Option<&str>) -> Option<Opening> {
    let names: Vec<&str> = first.split_ascii_whitespace().collect();
    let words: Vec<&str> = second
        .unwrap_or_default()
        .split_ascii_whitespace()
        .collect();
    let repeats =
        |words: &[&str]| matches!(words, [_, _, _, ..]) || matches!(words, [a, b] if a == b);
    let is_option = || !repeats(&words) && words.iter().all(|word| names.contains(word));
    if let Some(row) = row(first)
        && row.len() > 1
        && (repeats(&names)
            || row.len() > 2
            || !is_option() && second.and_then(self::row).is_some())
    {
        return Some(Opening {
            columns: row.len(),
            is_row: true,
        });
    }
    let columns = row(second?)?.len();
    let is_size = matches!(names[..], [size] if size.trim_end_matches(',').parse() == Ok(columns));
    (is_size && !is_option()).then_some(Opening {
        columns,
        is_row: false,
    })
}
