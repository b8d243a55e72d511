//! Finds the puzzles in an XML document, such as OpenSudoku's or KSudoku's.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::draft::Context;
use super::notes::{Notes, means_puzzle, position, puzzle_rank};
use super::source::{Halt, Source, decode, line_finder};
use super::text::Text;
use super::{DEEPEST, Document, LARGEST_DOCUMENT, MOST_RECORDS, ReadError, Settings};
use crate::sudoku::Alphabet;

/// An element or attribute with the name of a puzzle.
struct Entry {
    name: String,
    line: u64,
    text: String,
    /// It may be a number or size that goes with a puzzle under another name.
    is_short: bool,
    notes: Notes,
}

/// An element that is open.
struct Element {
    name: String,
    line: u64,
    text: String,
    /// What its attributes and children say of the puzzles inside it.
    notes: Notes,
    /// The entries from this one on are inside it.
    first: usize,
    has_children: bool,
}

/// Takes the rest of the input as a document. One that does not declare itself may be text instead,
/// as forums put tags around plain grids.
pub(super) fn read(source: &mut Source<impl Read>, settings: &Settings) -> Result<Document, Halt> {
    let is_too_long = source.byte(LARGEST_DOCUMENT)?.is_some();
    let (line, text) = (source.line, decode(source.unread()));
    let opening: String = text
        .trim_start_matches([' ', '\t', '\u{feff}'])
        .chars()
        .take(11)
        .collect();
    let opens = |start: &str| opening.to_ascii_lowercase().starts_with(start);
    let is_declared =
        settings.format.is_some() || ["<?xml", "<!doctype", "<opensudoku"].into_iter().any(opens);
    let mut parser = Parser::default();
    let fault = match is_too_long {
        true => Err(ReadError::too_long(
            line,
            "the XML document",
            LARGEST_DOCUMENT,
        )),
        false => parser.read(text.trim_start_matches('\u{feff}'), line),
    };
    if !is_declared && (parser.has_loose_text || parser.entries.iter().all(|entry| entry.is_short))
    {
        return Ok(Document::TextThrough(u64::MAX));
    }
    let mut items = Vec::new();
    for Entry {
        line, text, notes, ..
    } in &parser.entries
    {
        let found = Text::embedded(*line, text, Context { notes, settings });
        let refusal = found
            .is_empty()
            .then(|| Err(ReadError::not_a_puzzle(*line, text)));
        items.extend(found.into_iter().chain(refusal));
        if items.len() > MOST_RECORDS {
            return Err(ReadError::too_many(*line).into());
        }
    }
    match fault {
        Err(error) if error.is_fatal() => return Err(error.into()),
        Err(error) => items.push(Err(error)),
        Ok(()) if items.is_empty() => {
            items.push(Err(ReadError::malformed(line, "the XML holds no puzzle")))
        }
        Ok(()) => {}
    }
    source.consume(source.unread().len());
    Ok(Document::Records(items))
}

#[derive(Default)]
struct Parser {
    open: Vec<Element>,
    entries: Vec<Entry>,
    /// Some text stands outside every element.
    has_loose_text: bool,
}

impl Parser {
    fn read(&mut self, text: &str, first_line: u64) -> Result<(), ReadError> {
        let (line_at, mut reader) = (
            line_finder(text, first_line),
            quick_xml::Reader::from_str(text),
        );
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let fault = loop {
            let line = line_at(reader.buffer_position() as usize);
            let invalid = |error| {
                ReadError::malformed(
                    line,
                    format_args!(
                        "this is not valid XML, and the rest could not be followed: {error}"
                    ),
                )
            };
            match reader.read_event() {
                _ if self.entries.len() > MOST_RECORDS => break ReadError::too_many(line),
                Ok(Event::Start(_)) if self.open.len() == DEEPEST => {
                    break ReadError::too_deep(line);
                }
                Ok(Event::Start(tag)) => {
                    if let Err(error) = self.start(&tag, line) {
                        let text = format!("<{}>: {error}", tag.local_name().as_ref());
                        self.add("puzzle", line, text, 0);
                    }
                }
                Ok(Event::Text(text)) => self.text(&text),
                Ok(Event::CData(text)) => self.text(&text),
                Ok(Event::GeneralRef(name)) => {
                    self.text(&unescape(&format!("&{};", &*name)).unwrap_or_default())
                }
                Ok(Event::End(_)) => self.end(),
                Ok(Event::Eof) if self.open.is_empty() => return Ok(()),
                Ok(Event::Eof) => {
                    break ReadError::malformed(line, "the XML ends before its elements do");
                }
                Ok(_) => {}
                Err(error) => break invalid(error),
            }
        };
        // What was read still takes the rules of the elements around it.
        while let Some(element) = self.open.last_mut() {
            (element.text, element.has_children) = (String::new(), true);
            self.end();
        }
        Err(fault)
    }

    fn text(&mut self, text: &str) {
        match self.open.last_mut() {
            Some(element) => element.text += text,
            None => self.has_loose_text |= !text.trim().is_empty(),
        }
    }

    fn start(&mut self, tag: &BytesStart, line: u64) -> Result<(), quick_xml::Error> {
        if let Some(parent) = self.open.last_mut() {
            (parent.text, parent.has_children) = (String::new(), true);
        }
        let (name, first) = (
            tag.local_name().as_ref().to_ascii_lowercase(),
            self.entries.len(),
        );
        let (is_game, at) = (name == "game", self.open.len());
        self.open.push(Element {
            name,
            line,
            text: String::new(),
            notes: Notes::default(),
            first,
            has_children: false,
        });
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let (name, value) = (
                attribute.key.local_name(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?,
            );
            self.open[at].notes.field(name.as_ref(), &value);
            let text = saved_game(&value).unwrap_or_else(|| value.into_owned());
            match name.as_ref() {
                name if is_game && position("data cells_data", name).is_some() => {
                    self.add("data", line, text, 0)
                }
                name if self.entries.len() == first => self.add(name, line, text, 36),
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds an entry if `name` may hold a puzzle. Below a `length`, the name must be a sure one.
    fn add(&mut self, name: &str, line: u64, text: String, length: usize) {
        let is_short = text.trim().len() < length;
        if means_puzzle(name) || !is_short && puzzle_rank(name).is_some() {
            self.entries.push(Entry {
                name: name.into(),
                line,
                text,
                is_short,
                notes: Notes::default(),
            });
        }
    }

    fn end(&mut self) {
        let Some(Element {
            name,
            line,
            text,
            mut notes,
            first,
            has_children,
        }) = self.open.pop()
        else {
            return;
        };
        if name == "values"
            && self
                .open
                .last()
                .is_some_and(|parent| parent.name == "puzzle")
        {
            self.add("puzzle", line, ksudoku(&text), 0);
        } else if text.trim().len() >= 16 || !has_children && self.entries.len() == first {
            self.add(&name, line, text.clone(), 16);
        }
        let mut inside = self.entries.split_off(first);
        if let Some(long) = inside
            .iter()
            .find(|entry| !entry.is_short)
            .map(|entry| entry.name.clone())
        {
            inside.retain(|entry| !entry.is_short || entry.name == long);
        }
        // An element without puzzles, such as `<cages>`, speaks of those beside it.
        let value = if text.trim().is_empty() && (has_children || name != "type") {
            "any"
        } else {
            &text
        };
        match self.open.last_mut().filter(|_| inside.is_empty()) {
            Some(parent) if name == "graph" => parent.notes.inherit(&notes),
            Some(parent) if has_children || !text.trim().is_empty() || !name.ends_with('s') => {
                parent.notes.field(&name, value)
            }
            Some(_) => {}
            None => notes.field(&name, "any"),
        }
        inside
            .iter_mut()
            .for_each(|entry| entry.notes.inherit(&notes));
        self.entries.append(&mut inside);
    }
}

/// The givens of a game that OpenSudoku saved in play: for each cell its value, one to three kinds
/// of note as the version has them, and whether it can be edited.
fn saved_game(data: &str) -> Option<String> {
    let (version, cells) = data
        .strip_prefix("version:")?
        .trim_start()
        .split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells
        .trim()
        .split('|')
        .filter(|field| !field.is_empty())
        .take(6 * 81)
        .collect();
    let each = version
        .parse()
        .unwrap_or(0)
        .clamp(3, 5)
        .max(fields.len() / 81);
    Some(
        fields
            .chunks_exact(each)
            .map(|cell| if cell[each - 1] == "0" { cell[0] } else { "." })
            .collect(),
    )
}

/// KSudoku's cells, in which `b` is 1 and `_` a blank.
fn ksudoku(values: &str) -> String {
    let symbol = |c: char| {
        if c.is_ascii_lowercase() {
            Alphabet::FromOne.symbol(c as u8 - b'a')
        } else {
            c
        }
    };
    values.chars().map(symbol).collect()
}
