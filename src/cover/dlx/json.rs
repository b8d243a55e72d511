//! A problem in JSON: a list of rows, or an object of named ones. The rows are those of a matrix, or
//! are lists of items.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde_core::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::error::{quote, within};
use super::sets::{Sets, blank_comments, room_for_columns};
use super::{DlxError, DlxErrorKind, Document, MAX_ITEMS, MAX_OPTIONS, ProblemFormat, bit};

pub(super) fn read(
    text: &mut Vec<u8>,
    format: Option<ProblemFormat>,
) -> Result<Document, DlxError> {
    let text = blank_comments(text, false)?;
    let is_matrix = match format {
        Some(format) => format == ProblemFormat::Matrix,
        None => is_matrix(text)?,
    };
    let (mut sets, mut columns) = (Sets::default(), None);
    for_each_row(text, |line, name, row| {
        room_for_columns(if columns.is_none() { row.len() } else { 0 })?;
        if !is_matrix {
            let items: Vec<_> = row
                .iter()
                .map(|value| item(value))
                .collect::<Result<_, _>>()?;
            for item in &items {
                if !sets.has_item(item) {
                    sets.item(item)?;
                }
            }
            return sets.option(line, name, items.iter().map(|item| &**item));
        }
        let is_first = columns.is_none();
        let columns: &Vec<_> =
            columns.get_or_insert_with(|| (1..=row.len()).map(|nth| nth.to_string()).collect());
        if is_first {
            columns.iter().try_for_each(|column| sets.item(column))?;
        }
        if row.len() != columns.len() {
            return Err(DlxErrorKind::MatrixRow(columns.len()));
        }
        sets.row(
            line,
            name,
            columns.iter().map(String::as_str).zip(row.iter().copied()),
        )
    })?;
    sets.finish().map_err(|kind| kind.at(1))
}

/// Whether the rows are those of a matrix. Lists of items have few that are 0 or 1, as none repeats.
fn is_matrix(text: &str) -> Result<bool, DlxError> {
    let (mut width, mut is_even, mut is_named) = (None, true, false);
    let (mut all_bits, mut all_ascend, mut has_zero, mut repeats) = (true, true, false, false);
    for_each_row(text, |_, name, row| {
        let bits = row.iter().filter(|value| bit(value).is_some()).count();
        is_named = name.is_some();
        is_even &= *width.get_or_insert(row.len()) == row.len();
        all_bits &= bits == row.len();
        all_ascend &= matches!(row, ["0" | "1"] | ["0", "1"]);
        has_zero |= row.contains(&"0");
        repeats |= bits > 2 && bits == row.len();
        Ok(())
    })?;
    let is_matrix = repeats || all_bits && is_even && !all_ascend;
    if is_named && is_matrix {
        // A data frame is saved as an object of its columns.
        Err(DlxErrorKind::Ambiguous("the named rows of a matrix, or its columns").at(1))
    } else if !is_named && is_even && all_ascend && has_zero {
        Err(DlxErrorKind::Ambiguous("a matrix or lists of items").at(1))
    } else {
        Ok(is_matrix)
    }
}

/// The name of the item that is the JSON `value`.
fn item(value: &str) -> Result<Cow<'_, str>, DlxErrorKind> {
    // A column of whole numbers that has been through floating point ends in `.0`.
    let number = value.strip_suffix(".0").unwrap_or(value);
    if number
        .bytes()
        .all(|byte| byte == b'-' || byte.is_ascii_digit())
    {
        return Ok(number.into());
    }
    let name = serde_json::from_str::<String>(value);
    name.map(Cow::from)
        .map_err(|_| DlxErrorKind::Item(quote(value)))
}

/// Calls `visit` with the line, the name and the values of each row.
fn for_each_row<'t>(
    text: &'t str,
    mut visit: impl FnMut(u64, Option<&str>, &[&'t str]) -> Result<(), DlxErrorKind>,
) -> Result<(), DlxError> {
    let (mut line, mut counted, mut rows, mut values) = (1, 0, 0, Vec::new());
    for_each_value(text, |name, row| {
        let offset = row.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count() as u64;
        (counted, rows) = (offset, rows + 1);
        within(rows, MAX_OPTIONS, "options").map_err(|kind| kind.at(line))?;
        if !row.starts_with('[') {
            return Err(DlxErrorKind::Json(quote(row) + " is not a list").at(line));
        }
        values.clear();
        for_each_value(row, |_, value| {
            values.push(value);
            within(values.len(), MAX_ITEMS, "items").map_err(|kind| kind.at(line))
        })?;
        visit(line, name, &values).map_err(|kind| kind.at(line))
    })
}

/// Calls `visit` with the key, if any, and the text of each value in a list or object. They are not
/// collected, so that a limit is met before the memory is spent.
fn for_each_value<'t>(
    text: &'t str,
    mut visit: impl FnMut(Option<&str>, &'t str) -> Result<(), DlxError>,
) -> Result<(), DlxError> {
    let mut failure = None;
    let visitor = Values(|key: Option<&str>, value: &'t RawValue| {
        failure = visit(key, value.get()).err();
        failure.is_none()
    });
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed = json.deserialize_any(visitor).and_then(|()| json.end());
    parsed.map_err(|error| {
        let message = error.to_string().chars().take(100).collect();
        failure.unwrap_or(DlxErrorKind::Json(message).at(error.line() as u64))
    })
}

/// Gives each key and value to a function, until that returns `false`.
struct Values<F>(F);

impl<'t, F: FnMut(Option<&str>, &'t RawValue) -> bool> Visitor<'t> for Values<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'t>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(value) = list.next_element()? {
            self.0(None, value)
                .then_some(())
                .ok_or_else(|| de::Error::custom("stopped"))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut object: A) -> Result<(), A::Error> {
        while let Some((key, value)) = object.next_entry::<String, _>()? {
            self.0(Some(&key), value)
                .then_some(())
                .ok_or_else(|| de::Error::custom("stopped"))?;
        }
        Ok(())
    }
}
