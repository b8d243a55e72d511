//! Finds the puzzles in an XML document, such as OpenSudoku's or KSudoku's.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use std::io::Read;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::keys::{Key, is_among, means_puzzle, puzzle_rank};
use super::ksudoku::Graph;
use super::source::{Source, decode, line_finder};
use super::{Context, DEEPEST, Document, LARGEST_DOCUMENT, MOST_RECORDS, Outcome, ReadError, text};

/// An element or an attribute.
#[derive(Clone, Default)]
struct Node {
    name: String,
    line: u64,
    text: String,
    /// What attributes and elements in and around it say of its puzzles.
    context: Context,
    /// The entries from this one on are inside it.
    first: usize,
    has_children: bool,
    attributes: usize,
    /// It may be a number or size that goes with a puzzle under another name.
    is_short: bool,
}

/// Takes the rest of the input as a document. One that does not declare itself may be text instead,
/// as forums put tags around plain grids.
pub(super) fn read(source: &mut Source<impl Read>, context: &Context) -> Outcome {
    let is_too_long = source.byte(LARGEST_DOCUMENT)?.is_some();
    let (bytes, line) = (source.unread(), source.line);
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).to_lowercase();
    let starts = ["<?xml", "<!doctype", "<opensudoku"];
    let is_declared =
        context.settings.format.is_some() || starts.iter().any(|it| opening.contains(it));
    let mut parser = Parser::default();
    parser.blank.context = context.fresh();
    let too_long = ReadError::too_long(line, "the XML document", LARGEST_DOCUMENT);
    let fault = match is_too_long {
        true => Some(too_long),
        false => parser.read(decode(bytes, line)?.trim_start_matches('\u{feff}'), line),
    };
    let has_puzzles = (parser.entries.iter()).any(|entry| !entry.is_short || fault.is_none());
    if !is_declared && (parser.has_loose_text || !has_puzzles) {
        return Ok(Document::TextThrough(u64::MAX));
    } else if let Some(fault) = fault.clone().filter(ReadError::is_fatal) {
        return Err(fault);
    }
    let mut items = Vec::new();
    for mut entry in parser.entries {
        entry.context.inherit(context);
        let found = text::read_field(entry.line, &entry.text, &entry.context);
        let refusal = || Err(ReadError::not_a_puzzle(entry.line, &entry.text));
        items.extend(found.is_empty().then(refusal).into_iter().chain(found));
        if items.len() > MOST_RECORDS {
            return Err(ReadError::too_many(entry.line));
        }
    }
    let no_puzzle = || ReadError::malformed(line, "the XML holds no puzzle");
    items.extend(fault.or(items.is_empty().then(no_puzzle)).map(Err));
    source.consume(source.unread().len());
    Ok(Document::Records(items))
}

#[derive(Default)]
struct Parser {
    /// A node with only the caller's settings.
    blank: Node,
    open: Vec<Node>,
    /// The nodes that have the name of a puzzle.
    entries: Vec<Node>,
    /// Some text stands outside every element.
    has_loose_text: bool,
    graph: Graph,
}

impl Parser {
    /// Gathers the entries, up to any fault.
    fn read(&mut self, text: &str, first_line: u64) -> Option<ReadError> {
        let line_at = line_finder(text, first_line);
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let fault = loop {
            let line = line_at(reader.buffer_position() as usize);
            match reader.read_event() {
                _ if self.entries.len() > MOST_RECORDS => break ReadError::too_many(line),
                _ if self.open.len() > DEEPEST => break ReadError::too_deep(line),
                Ok(Event::Start(tag)) => match self.start(&tag, line) {
                    Ok(()) => {}
                    Err(error) => self.add("puzzle", line, format!("{error}"), 0),
                },
                Ok(Event::Text(text)) => self.text(&text),
                Ok(Event::CData(text)) => self.text(&text),
                Ok(Event::GeneralRef(name)) => {
                    self.text(&unescape(&format!("&{};", &*name)).unwrap_or_default());
                }
                Ok(Event::End(_)) => self.end(),
                Ok(Event::Eof) if self.open.is_empty() => return None,
                Ok(Event::Eof) => {
                    break ReadError::malformed(line, "the XML ends before its elements do");
                }
                Ok(_) => {}
                Err(error) => {
                    let cause = "this is not valid XML, and the rest could not be followed";
                    break ReadError::malformed(line, format_args!("{cause}: {error}"));
                }
            }
        };
        // What was read still takes the rules of the elements around it.
        while let Some(element) = self.open.last_mut() {
            (element.text, element.has_children) = (String::new(), true);
            self.end();
        }
        Some(fault)
    }

    fn text(&mut self, text: &str) {
        match self.open.last_mut() {
            Some(element) => element.text += text,
            None => self.has_loose_text |= !text.trim().is_empty(),
        }
    }

    fn node(&self, name: &str, line: u64) -> Node {
        let mut node = self.blank.clone();
        (node.name, node.line, node.first) = (name.to_ascii_lowercase(), line, self.entries.len());
        node
    }

    fn start(&mut self, tag: &BytesStart, line: u64) -> Result<(), quick_xml::Error> {
        if let Some(parent) = self.open.last_mut() {
            (parent.text, parent.has_children) = (String::new(), true);
        }
        let (at, first) = (self.open.len(), self.entries.len());
        self.open.push(self.node(tag.local_name().as_ref(), line));
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            self.open[at].attributes += 1;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            let name = attribute.key.local_name();
            let count = self.entries.len();
            let text = saved_game(&value).unwrap_or_else(|| String::from(&*value));
            if self.open[at].name == "game" && is_among("data cells_data", name.as_ref()) {
                self.add("puzzle", line, text, 0);
            } else if self.entries.len() == first {
                self.add(name.as_ref(), line, text, 36);
            }
            if self.entries.len() == count && !self.is_graph(name.as_ref(), &value) {
                self.open[at].context.field(name.as_ref(), &value);
            }
        }
        Ok(())
    }

    /// Takes an attribute or element if it is a part of KSudoku's `graph`.
    fn is_graph(&mut self, name: &str, value: &str) -> bool {
        let is_inside = name == "graph" || self.open.iter().any(|it| it.name == "graph");
        let is_known = is_inside && self.graph.take(name, value);
        // A type may also name a rule.
        is_known && name != "type"
    }

    /// Adds an entry if `name` may hold a puzzle. Below a `length`, the name must be a sure one.
    fn add(&mut self, name: &str, line: u64, text: String, length: usize) {
        let is_short = text.trim().len() < length;
        if means_puzzle(name) || !is_short && puzzle_rank(name).is_some() {
            let mut entry = self.node(name, line);
            (entry.text, entry.is_short) = (text, is_short);
            self.entries.push(entry);
        }
    }

    fn end(&mut self) {
        let Some(mut node) = self.open.pop() else {
            return;
        };
        let (name, text) = (&*node.name, node.text.trim());
        let is_bare = !node.has_children && self.entries.len() == node.first;
        if name == "values" && self.open.last().is_some_and(|it| it.name == "puzzle") {
            let cells = mem::take(&mut self.graph).puzzle(text, &mut node.context);
            self.add("puzzle", node.line, cells, 0);
        } else if text.len() >= 16 || is_bare {
            // OpenSudoku's `game` is there for its puzzle alone.
            let is_saved = self.open.first().is_some_and(|it| it.name == "opensudoku");
            let is_game = is_saved && name == "game";
            let name = if is_game { "puzzle" } else { name };
            self.add(name, node.line, node.text.clone(), 16);
        }
        let mut inside = self.entries.split_off(node.first);
        let long = inside.iter().find(|entry| !entry.is_short);
        if let Some(name) = long.map(|entry| entry.name.clone()) {
            inside.retain(|entry| !entry.is_short || entry.name == name);
        }
        let is_state = matches!(Key::of(name), Key::Solution | Key::State)
            || is_among("marks pencilmarks", name);
        inside.retain(|_| !is_state || self.open.is_empty());
        let is_read = self.is_graph(name, text);
        // An empty `<cages/>` has none, but `<diagonal/>` is a switch.
        let is_switch = text.is_empty() && (node.has_children || !name.ends_with('s'));
        let value = if is_switch { "true" } else { text };
        match self.open.last_mut().filter(|_| inside.is_empty()) {
            Some(parent) if is_state => parent.context.caveats.field(name, text),
            // An element without puzzles speaks of those beside it.
            Some(parent) => {
                parent.context.inherit(&node.context);
                if !(is_read || is_switch && is_among("shape symbols", name)) {
                    parent.context.field(name, value);
                }
                if !is_read && (node.has_children || node.attributes > 1) {
                    parent.context.caveats.doubt(name);
                }
            }
            None => node.context.caveats.field(name, "true"),
        }
        (inside.iter_mut()).for_each(|entry| entry.context.inherit(&node.context));
        self.entries.append(&mut inside);
    }
}

/// The givens of a game that OpenSudoku saved in play: for each cell its value, one to three kinds
/// of note as the version has them, and whether it can be edited.
fn saved_game(data: &str) -> Option<String> {
    let data = data.strip_prefix("version:")?.trim();
    let (version, cells) = data.split_once(char::is_whitespace)?;
    let fields = cells.trim().split('|').filter(|field| !field.is_empty());
    let fields: Vec<&str> = fields.take(6 * 81).collect();
    let each = version.parse().unwrap_or(0).clamp(3, 5);
    let cells = fields.chunks_exact(each.max(fields.len() / 81));
    let givens = cells.map(|cell| if cell.ends_with(&["0"]) { cell[0] } else { "." });
    Some(givens.collect())
}
