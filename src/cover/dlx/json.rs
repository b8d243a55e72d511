//! A problem in JSON: a list of rows, or an object of named ones. The rows are those of a matrix, or
//! are lists of items.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::value::RawValue;

use super::document::{Collector, MAX_ITEMS, MAX_OPTIONS, ProblemFormat};
use super::error::{Checked, DlxError, DlxErrorKind, need, quote, within};
use super::words::{bit, is_label};
use crate::json::{Part, parts};

pub(super) fn read(text: &str, format: Option<ProblemFormat>) -> Result<Collector, DlxError> {
    need(8 * text.len().min(16 * MAX_OPTIONS)).map_err(|kind| kind.at(1))?;
    let rows = parts(text, MAX_OPTIONS + 1).map_err(|error| {
        let message = error.to_string().chars().take(100).collect();
        DlxErrorKind::Json(message).at(error.line() as u64)
    })?;
    let is_matrix = match format {
        Some(format) => format == ProblemFormat::Matrix,
        None => is_matrix(&rows).map_err(|kind| kind.at(1))?,
    };
    let (mut sets, mut line, mut counted) = (Collector::default(), 1, 0);
    for (name, row) in rows {
        let offset = row.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count() as u64;
        counted = offset;
        let added = values(row).and_then(|values| match is_matrix {
            true => sets.row(line, name.as_deref(), &values),
            false => sets.set(line, name.as_deref(), &items(&values)?),
        });
        added.map_err(|kind| kind.at(line))?;
    }
    Ok(sets)
}

/// The JSON of each value in `row`.
fn values(row: &RawValue) -> Checked<Vec<&str>> {
    need(64 * row.get().len().min(4 * MAX_ITEMS))?;
    let list = parts(row.get(), MAX_ITEMS + 1).ok();
    let list = list.filter(|_| row.get().starts_with('['));
    let list = list.ok_or_else(|| DlxErrorKind::Json(quote(row.get()) + " is not a list"))?;
    within(list.len(), MAX_ITEMS, "items")?;
    Ok(list.into_iter().map(|(_, value)| value.get()).collect())
}

/// Whether `rows` are those of a matrix. A list of items has at most one 0 and one 1.
fn is_matrix(rows: &[Part]) -> Checked<bool> {
    let (mut width, mut is_even, mut all_ascend) = (None, true, true);
    let (mut has_zero, mut repeats) = (false, false);
    // The faults of a row are reported later, with its line.
    for row in rows.iter().map_while(|(_, row)| values(row).ok()) {
        let are_bits = row.iter().all(|value| bit(value).is_some());
        is_even &= are_bits && *width.get_or_insert(row.len()) == row.len();
        // Both an entry and an item may be written as a string.
        let start = Vec::from_iter(row.iter().take(3).map(|value| value.trim_matches('"')));
        all_ascend &= matches!(start[..], ["0" | "1"] | ["0", "1"]);
        has_zero |= start.contains(&"0");
        repeats |= are_bits && row.len() > 2;
    }
    let is_matrix = repeats || is_even && !all_ascend;
    let has_label = rows.iter().any(|it| it.0.as_deref().is_some_and(is_label));
    match rows.first() {
        _ if has_label => Err("named sets, or a list of all the items beside them"),
        // A data frame is saved as an object of its columns.
        Some((Some(_), _)) if is_matrix => Err("the named rows of a matrix, or its columns"),
        Some((None, _)) if is_even && all_ascend && has_zero => Err("a matrix or lists of items"),
        _ => Ok(is_matrix),
    }
    .map_err(DlxErrorKind::Ambiguous)
}

/// The names of the items that are these JSON `values`.
fn items(values: &[&str]) -> Checked<Vec<String>> {
    // A column of whole numbers that has been through floating point ends in `.0`.
    let item = |&value: &&str| match value.strip_suffix(".0").unwrap_or(value) {
        number if number.chars().all(|c| c == '-' || c.is_ascii_digit()) => Ok(number.into()),
        _ => serde_json::from_str(value).map_err(|_| DlxErrorKind::Item(quote(value))),
    };
    values.iter().map(item).collect()
}
