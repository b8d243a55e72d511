//! Reads XML by rewriting it as JSON with the same lines.
//!
//! An element that has only text becomes a string. Any other becomes an object of its attributes and
//! children, with its text under its own name: `<grid level="2">53..</grid>` is
//! `"grid":{"level":"2","grid":"53.."}`. Unlike in JSON, a key may come many times.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use std::io::Read;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;

use super::value::{self, Items, LARGEST_DOCUMENT};
use crate::lines::ends;
use crate::sudoku::read::common::source::{Source, decode};
use crate::sudoku::read::common::{Context, ReadError, caveats, keys};

const INVALID: &str = "this is not valid XML, and the rest could not be followed";

/// Takes the rest of the input as a document. One that does not declare itself may be text instead,
/// as forums put tags around plain grids. Then it gives no record, and takes nothing.
pub fn read(source: &mut Source<impl Read>, context: &Context) -> Items {
    let is_too_long = source.byte(LARGEST_DOCUMENT)?.is_some();
    let (bytes, line) = (source.unread(), source.line);
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).to_lowercase();
    let mut starts = ["<?xml", "<!doctype", "<opensudoku"].iter();
    let is_declared = context.settings.format.is_some() || starts.any(|it| opening.contains(it));
    if is_too_long {
        let error = || ReadError::limit(line, "the XML is longer", "16 MiB");
        return (!is_declared).then(Vec::new).ok_or_else(error);
    }
    let xml = decode(bytes, line)?.trim_start_matches('\u{feff}');
    let mut rewriter = Rewriter {
        reader: quick_xml::Reader::from_str(xml),
        uncounted: xml.as_bytes(),
        line,
        breaks: 0,
        fault: None,
    };
    rewriter.reader.config_mut().expand_empty_elements = true;
    rewriter.reader.config_mut().allow_dangling_amp = true;
    let (members, loose_text) = rewriter.content(0);
    let json = format!("{{{}}}", members.join(","));
    let (mut items, fault) = (value::read(&json, line, context, true)?, rewriter.fault);
    let has_puzzles = items.iter().any(|item| item.is_ok() || fault.is_none());
    if !(is_declared || has_puzzles && loose_text.trim().is_empty()) {
        return Ok(Vec::new());
    } else if let Some(fault) = fault.clone().filter(ReadError::is_fatal) {
        return Err(fault);
    }
    items.extend(fault.map(Err));
    items.extend(items.is_empty().then(|| value::no_puzzle(line, &json)));
    source.consume(source.unread().len());
    Ok(items)
}

struct Rewriter<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    /// The XML whose lines are not yet counted, and the line on which it begins.
    uncounted: &'a [u8],
    line: u64,
    /// The line ends that have been counted, and that the JSON still lacks.
    breaks: usize,
    /// It ends the document. What was read still takes the rules of the elements around it.
    fault: Option<ReadError>,
}

impl Rewriter<'_> {
    /// The children, as members of a JSON object, and the text of the open element at some `depth`.
    fn content(&mut self, depth: usize) -> (Vec<String>, String) {
        let (mut members, mut text) = (Vec::new(), String::new());
        while self.fault.is_none() {
            let passed = self.uncounted.len() - self.reader.get_ref().len();
            let lines = ends(&self.uncounted[..passed]).count();
            (self.uncounted, self.line) = (&self.uncounted[passed..], self.line + lines as u64);
            self.breaks += lines;
            let line = self.line;
            let fault = |why: &dyn Display| ReadError::malformed(line, format!("{INVALID}: {why}"));
            match self.reader.read_event() {
                _ if depth > caveats::DEEPEST => self.fault = Some(value::too_deep(line)),
                Ok(Event::Start(tag)) => match self.element(&tag, depth + 1) {
                    Ok(member) => members.push(member),
                    Err(error) => self.fault = Some(fault(&error)),
                },
                Ok(Event::Text(more)) => text += &more,
                Ok(Event::CData(more)) => text += &more,
                Ok(Event::GeneralRef(name)) => text.extend(unescape(&format!("&{};", &*name))),
                Ok(Event::Eof) if depth > 0 => self.fault = Some(fault(&"it is cut short")),
                Ok(Event::End(_) | Event::Eof) => return (members, text),
                Ok(_) => {}
                Err(error) => self.fault = Some(fault(&error)),
            }
        }
        // Text that is cut short is dropped.
        (members, if depth == 0 { text } else { String::new() })
    }

    /// The element that opens with `tag`, as a member of a JSON object.
    fn element(&mut self, tag: &BytesStart, depth: usize) -> quick_xml::Result<String> {
        let name = tag.local_name().as_ref().to_ascii_lowercase();
        let (breaks, mut members) = ("\n".repeat(core::mem::take(&mut self.breaks)), Vec::new());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let text = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            let text = Value::from(saved_game(&text).unwrap_or(text.into()));
            let key = key(&name, attribute.key.local_name().as_ref());
            members.push(format!("{key}:{text}"));
        }
        let (children, text) = self.content(depth);
        members.extend(children);
        // An empty `<cages/>` has none, but `<diagonal/>` is a switch.
        let is_switch = text.is_empty() && !name.ends_with('s') && keys::is_telling(&name);
        let json = Value::from(if is_switch { "true" } else { &text });
        let key = key("", &name);
        if members.is_empty() {
            return Ok(format!("{breaks}{key}:{json}"));
        }
        members.extend((!text.trim().is_empty()).then(|| format!("{key}:{json}")));
        Ok(format!("{breaks}{key}:{{{}}}", members.join(",")))
    }
}

/// The JSON key for an element, or for an attribute of an `element`, that has this `name`.
fn key(element: &str, name: &str) -> Value {
    Value::from(match (element, &*name.to_ascii_lowercase()) {
        ("game", "data" | "cells_data") => "puzzle",
        // In XML these name a collection, and hold a player's marks.
        (_, "name" | "title") => "comment",
        (_, "marks" | "pencilmarks") => "history",
        (_, name) => name,
    })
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
