//! Writes the format.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::error::MAX_MULTIPLICITY;
use super::words::{is_bracketed, is_colour, is_name, is_row, stray_items};
use crate::cover::Problem;
use crate::cover::model::{Id, Item};

/// Why a problem has no faithful text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// An item or colour prints as something that the format cannot hold.
    #[error("{0:?} is not a name: it is empty or has white space, '|', ':' or a control character")]
    Name(String),
    /// Two items, or two colours, print alike.
    #[error("two items or two colours are both written {0:?}")]
    SameName(String),
    /// The line of items would be taken for a comment.
    #[error("the format cannot hold a problem that has no primary item")]
    NoPrimaryItem,
}

/// The text of `problem`, with its options in order. Items and colours are named as they print.
///
/// Where the text could be taken for something else, such as a matrix, an item is given the
/// multiplicity `1|`, which changes nothing but marks the text as DLX.
///
/// # Errors
///
/// If the text would not read back as the same problem.
pub fn to_string<I: Display, O, C: Display>(
    problem: &Problem<I, O, C>,
) -> Result<String, WriteError> {
    let items = names(&problem.items, is_name)?;
    let colours = names(&problem.colours, is_colour)?;
    let (mut words, mut secondary) = (Vec::new(), Vec::new());
    let stray = stray_items(&items, &problem.matrix);
    for ((id, item), name) in problem.matrix.items.enumerate().zip(&items) {
        // No problem has as many options as the greatest multiplicity, so any above are alike.
        let [least, most] = [item.least, item.most].map(|times| times.min(MAX_MULTIPLICITY));
        match *item {
            Item::SECONDARY => secondary.push(name.clone()),
            // A multiplicity keeps a stray item from passing for something else.
            Item::ONCE if !stray.contains(id.index()) => words.push(name.clone()),
            _ if least == most => words.push(format!("{most}|{name}")),
            _ => words.push(format!("{least}:{most}|{name}")),
        }
    }
    words.first().ok_or(WriteError::NoPrimaryItem)?;
    words.extend(secondary.first().map(|_| "|".into()));
    words.append(&mut secondary);
    // A multiplicity keeps the line from passing for prose, a comment, a list or a row of a matrix.
    let line = words.join(" ");
    let is_doubtful = problem.options.is_empty()
        || line.starts_with("//")
        || is_bracketed(&line)
        || line.split(" //").next().is_some_and(is_row);
    if is_doubtful && !words[0].contains('|') {
        words[0].insert_str(0, "1|");
    }
    let mut text = words.join(" ") + "\n";
    for (option, entries) in problem.matrix.options() {
        for entry in entries {
            text += &items[entry.item.index()];
            if let Some(colour) = entry.colour {
                text.extend([":", &colours[colour.index()]]);
            }
            text.push(' ');
        }
        match problem.cost(option) {
            0 => _ = text.pop(),
            cost => text += &format!("|{cost}"),
        }
        text.push('\n');
    }
    Ok(text)
}

fn names(values: &[impl Display], is_sound: fn(&str) -> bool) -> Result<Vec<String>, WriteError> {
    let mut names = indexmap::IndexSet::<String, hashbrown::DefaultHashBuilder>::default();
    for name in values.iter().map(ToString::to_string) {
        if !is_sound(&name) {
            return Err(WriteError::Name(name));
        } else if let Some(name) = names.replace(name) {
            return Err(WriteError::SameName(name));
        }
    }
    Ok(names.into_iter().collect())
}
