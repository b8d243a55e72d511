//! Writes options and items in the format that was asked for.

use std::fmt::Write;

use quadrille::cover::OptionId;

use super::Named;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The numbers of its options, from 1, or their names if the file gives any
    #[default]
    Numbers,
    /// Its options spelt out, with " | " between them
    Options,
    /// An object on a line of its own
    Json,
}

impl Format {
    /// Appends `options`: as a list in JSON, and otherwise with nothing around them.
    pub fn options(
        self,
        problem: &Named,
        options: impl Iterator<Item = OptionId>,
        text: &mut String,
    ) {
        let (open, between, close) = match self {
            Self::Numbers => ("", " ", ""),
            Self::Options => ("", " | ", ""),
            Self::Json => ("[", ",", "]"),
        };
        *text += open;
        for (nth, option) in options.enumerate() {
            *text += if nth == 0 { "" } else { between };
            let number = problem[option];
            match (self, problem.names.get(number - 1)) {
                (Self::Options, None) => {}
                (Self::Json, Some(name)) => quoted(name, text),
                (_, Some(name)) => word(name, text),
                (_, None) => _ = write!(text, "{number}"),
            }
            if self != Self::Options {
                continue;
            }
            *text += if problem.names.is_empty() { "" } else { ": " };
            for (nth, (item, colour)) in problem.items_of(option).enumerate() {
                *text += if nth == 0 { "" } else { " " };
                word(item, text);
                if let Some(colour) = colour {
                    text.push(':');
                    word(colour, text);
                }
            }
        }
        *text += close;
    }

    /// The names of `items`: as a list in JSON, and otherwise with spaces between them.
    pub fn items(self, items: &[&str]) -> String {
        let spelt = items.iter().map(|item| {
            let mut text = String::new();
            match self {
                Self::Json => quoted(item, &mut text),
                _ => word(item, &mut text),
            }
            text
        });
        let spelt: Vec<String> = spelt.collect();
        match self {
            Self::Json => format!("[{}]", spelt.join(",")),
            _ => spelt.join(" "),
        }
    }

    /// Appends the line for a solution, with its `cost` if that was asked about.
    pub fn solution(
        self,
        problem: &Named,
        cost: Option<i128>,
        mut options: impl Iterator<Item = OptionId>,
        lines: &mut String,
    ) {
        if let Some(draw) = &problem.draw {
            // A tiling has no costs.
            return *lines += &draw(&mut options);
        }
        _ = match (self, cost) {
            (Self::Json, Some(cost)) => write!(lines, r#"{{"cost":{cost},"options":"#),
            (Self::Json, None) => write!(lines, r#"{{"options":"#),
            (_, Some(cost)) => write!(lines, "{cost}: "),
            (_, None) => Ok(()),
        };
        self.options(problem, options, lines);
        *lines += if self == Self::Json { "}\n" } else { "\n" };
    }
}

/// Appends `name`, in quotation marks if it would otherwise not be seen as one word.
fn word(name: &str, text: &mut String) {
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        quoted(name, text);
    } else {
        *text += name;
    }
}

/// Appends `name` as a JSON string. JSON allows some control characters, on which a terminal would
/// act, so those are escaped too.
fn quoted(name: &str, text: &mut String) {
    for character in serde_json::Value::from(name).to_string().chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            _ = write!(text, "\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
}
