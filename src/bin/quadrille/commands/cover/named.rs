//! A problem as it is read, and the writing of its options and items in the format that was asked for.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use itertools::Itertools;
use quadrille::cover::dlx::Document;
use quadrille::cover::{OptionId, Problem};

use crate::io::output::Buffer;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The numbers of its options, from 1, or their names if the file gives any
    Numbers,
    /// Its options spelt out, with " | " between them
    Options,
    /// An object on a line of its own
    Json,
}

/// Makes the lines that show the solution with these options.
type Draw = Box<dyn Fn(&mut dyn Iterator<Item = OptionId>) -> String>;

pub struct Named {
    /// Items and colours are known by their names, and options by their numbers.
    pub problem: Problem<String, usize, String>,
    /// The name of each option in the order of their numbers, if the file gives names.
    names: Vec<String>,
    pub format: Format,
    /// If there is one, solutions are drawn by it and not spelt out.
    pub draw: Option<Draw>,
}

impl Named {
    pub fn new(document: Document, format: Format) -> Self {
        Self {
            problem: document.problem,
            names: document.names,
            format,
            draw: None,
        }
    }

    /// Adds the line for the solution with these `ids`, with its `cost` if that was asked about.
    pub fn solution(
        &self,
        lines: &mut Buffer,
        cost: Option<i128>,
        mut ids: impl Iterator<Item = OptionId>,
    ) -> fmt::Result {
        if let Some(draw) = &self.draw {
            // A tiling has no costs.
            return lines.write_str(&draw(&mut ids));
        }
        let options = self.options(ids);
        match (self.format, cost) {
            (Format::Json, Some(it)) => writeln!(lines, r#"{{"cost":{it},"options":[{options}]}}"#),
            (Format::Json, None) => writeln!(lines, r#"{{"options":[{options}]}}"#),
            (_, Some(cost)) => writeln!(lines, "{cost}: {options}"),
            (_, None) => writeln!(lines, "{options}"),
        }
    }

    /// The options with these `ids`, without brackets around them. It can be formatted only once.
    pub fn options(&self, ids: impl Iterator<Item = OptionId>) -> impl Display {
        let between = match self.format {
            Format::Numbers => " ",
            Format::Options => " | ",
            Format::Json => ",",
        };
        ids.format_with(between, |id, write| {
            let number = self.problem[id];
            let name = self.names.get(number - 1).map(|name| self.word(name));
            let items = || self.items(id);
            match (self.format, name) {
                (Format::Options, Some(name)) => write(&format_args!("{name}: {}", items())),
                (Format::Options, None) => write(&items()),
                (_, Some(name)) => write(&name),
                (_, None) => write(&number),
            }
        })
    }

    /// The items of an option, each with its colour if it has one.
    fn items(&self, id: OptionId) -> impl Display {
        let items = self.problem.items_of(id);
        items.format_with(" ", |(item, colour), write| match colour {
            Some(colour) => write(&format_args!("{}:{}", self.word(item), self.word(colour))),
            None => write(&self.word(item)),
        })
    }

    /// `name`, as a JSON string if the format is JSON or if it would otherwise not be seen as one word.
    pub fn word<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let divides = |c: char| c.is_whitespace() || c.is_control();
        if self.format != Format::Json && !name.is_empty() && !name.contains(divides) {
            return name.into();
        }
        // JSON allows some control characters, on which a terminal would act, so those are escaped too.
        let escape = |c: char| match c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            true => format!("\\u{:04x}", u32::from(c)),
            false => c.into(),
        };
        let quoted = serde_json::Value::from(name).to_string();
        quoted.chars().map(escape).collect()
    }
}
