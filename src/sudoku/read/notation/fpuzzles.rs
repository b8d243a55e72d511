//! The JSON of f-puzzles, and the links that hold it.
//!
//! Each rule has a key of its own, with `true` or a list of `{"cells": [...], "lines": [[...]], "value": ...}`.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::iter::repeat;
use core::slice;

use serde_json::{Map, Value};

use super::variant::{self, Cell, Cells, Form, Rules, malformed, stray, unsupported};
use crate::sudoku::model::rules::ray;
use crate::sudoku::read::common::keys::is_among;
use crate::sudoku::read::common::{Caveat, Caveats, Context, Result, Token, caveats, words};
use crate::sudoku::{Rule, Shape};

/// The keys that are read apart from the rules, or that only change what a player is shown.
const KNOWN: &str = "size grid diagonal+ diagonal- negative maximum minimum highlightconflicts \
    disabledlogic truecandidatesoptions fogofwar foglight";
/// The keys of a cell that are read, or that are the player's.
const CELL_KEYS: &str = "value given region givenpencilmarks centerpencilmarks cornerpencilmarks \
    highlight candidates";
/// The keys of mere drawings. A setter uses them for a rule that f-puzzles lacks.
const DRAWINGS: &str = "line cage circle rectangle text";
/// The most bytes of JSON.
const LONGEST: usize = 1 << 20;
/// How `{"` begins in LZString's base64.
pub const OPENING: &str = "N4Ig";

type Object = Map<String, Value>;

/// The JSON may stand alone, after f-puzzles' `?load=`, or after SudokuPad's `fpuzzles`.
pub fn linked(line: &str, context: &mut Context) -> Option<Cells> {
    let (page, rest) = line.split_at(line.contains(OPENING).then(|| line.find(OPENING))??);
    let ends = ["load=", "fpuzzles", "fpuz"];
    let is_link = page.is_empty() || ends.iter().any(|end| page.ends_with(end));
    is_link.then(|| cells(&unpack(rest)?, context))
}

#[cfg(feature = "fpuzzles")]
fn unpack(link: &str) -> Result<String> {
    let mut link = link.replace(' ', "+");
    for (escape, c) in [("%2B", "+"), ("%2F", "/"), ("%3D", "="), ("%20", "+")] {
        link = link.replace(escape, c).replace(&escape.to_lowercase(), c);
    }
    let end = link.find(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    link.truncate(end.unwrap_or(link.len()));
    // The text can grow with the square of this length, to 60 MB.
    if link.len() > 16_384 {
        return Err(malformed("the link is past the limit of 16384 bytes"));
    }
    let text = lz_str::decompress_from_base64(&link).filter(|text| !text.is_empty());
    let mut text = text.ok_or_else(|| malformed("the link is cut short or damaged"))?;
    text.truncate(LONGEST + 1);
    Ok(String::from_utf16_lossy(&text))
}

#[cfg(not(feature = "fpuzzles"))]
fn unpack(_: &str) -> Result<String> {
    Err(malformed("an f-puzzles link needs the feature `fpuzzles`"))
}

pub fn cells(json: &str, context: &mut Context) -> Cells {
    if json.len() > LONGEST {
        return Err(malformed("its JSON is longer than the limit of 1 MiB"));
    }
    let mut puzzle: Object = serde_json::from_str(json).map_err(malformed)?;
    check_keys(json, &mut context.caveats);
    let nothing = [Value::Null, false.into(), Value::Array(Vec::new())];
    puzzle.retain(|_, value| !nothing.contains(value));
    let rows = puzzle.get("grid").map_or(&[][..], list);
    let (side, grid) = (rows.len(), Vec::from_iter(rows.iter().flat_map(list)));
    let is_sized = (puzzle.get("size")).is_none_or(|size| text(size).parse() == Ok(side as f64));
    // Another program's cells may have a `value` too.
    let has = |key| grid.iter().any(|cell| !cell[key].is_null());
    let is_rule = |key: &String| variant::form(key).is_some() || key.starts_with("diagonal");
    if !is_sized || rows.iter().any(|row| list(row).len() != side) {
        return Err(malformed("its grid is not a square of its size"));
    } else if !puzzle.keys().any(is_rule) && has("value") && !has("given") {
        return Err(malformed("no value in its grid is marked as given"));
    }
    // A colour, for one, may stand for a rule.
    for (key, value) in grid.iter().filter_map(|cell| cell.as_object()).flatten() {
        if !is_among(CELL_KEYS, key) && !nothing.contains(value) {
            context.caveats.doubt(&format!("grid.{key}"));
        }
    }
    let rules = rules(&puzzle, side, &mut context.caveats);
    let diagonals = ["diagonal-", "diagonal+"].map(|key| puzzle.contains_key(key));
    variant::describe(context, shape(&grid, side)?, diagonals, rules);
    let token = |cell: &Value| token(cell, side).ok_or_else(|| stray(&cell.to_string()));
    grid.into_iter().map(token).collect()
}

/// Refuses a key that is repeated at any depth. `json` has been parsed whole, which bounds that depth.
fn check_keys(json: &str, caveats: &mut Caveats) {
    let entries = crate::json::entries(json).unwrap_or_default();
    caveats.check_keys(&entries);
    entries.iter().for_each(|it| check_keys(it.1, caveats));
}

/// A cell is in its usual box unless it names a `region`. If that is `null`, it is in none.
fn shape(grid: &[&Value], side: usize) -> Result<Shape> {
    let boxes = variant::usual_shape(side)?.regions();
    let region = |at: usize| (grid[at].get("region")).map_or(boxes[at].into(), Value::clone);
    let map = Vec::from_iter((0..grid.len()).map(region));
    match map.iter().filter(|region| region.is_null()).count() {
        0 => (Shape::with_regions(&map).map(words::as_boxes)).map_err(malformed),
        count if count == map.len() => Shape::latin_square(side).map_err(malformed),
        _ => Err(unsupported("cells in no region")),
    }
}

/// What the setter has put in `cell`. The rest is the player's.
fn token(cell: &Value, side: usize) -> Option<Token> {
    let values = match cell["given"].as_bool() {
        Some(true) => slice::from_ref(&cell["value"]),
        None if !cell["given"].is_null() => return None,
        _ => list(&cell["givenPencilMarks"]),
    };
    let value = |it| text(it).parse().ok().filter(|it| (1..=side).contains(it));
    let set = (values.iter()).try_fold(0, |set, it| Some(set | 1 << value(it)?))?;
    Some(values.first().map_or(Token::Blank, |_| Token::of_set(set)))
}

/// The rules of `puzzle`. Its other keys and its drawings go to `caveats`.
fn rules(puzzle: &Object, side: usize, caveats: &mut Caveats) -> Rules {
    let (has, mut rules) = (|key| puzzle.contains_key(key), Vec::new());
    let negative = puzzle.get("negative").map_or(&[][..], list);
    let all_dots = || vec![Rule::AllDotsGiven];
    for (key, entry) in (puzzle.iter()).flat_map(|(key, all)| repeat(&**key).zip(list(all))) {
        let more = match (key, variant::form(key)) {
            ("diagonal+" | "diagonal-", _) | (_, Some(Form::Switch(_))) if *entry != true => None,
            // The two together spare the cells that have a dot between them, and are one rule.
            ("negative", _) if entry == "ratio" && has("nonconsecutive") => Some(all_dots()),
            ("nonconsecutive", _) if negative.contains(&"ratio".into()) => continue,
            ("nonconsecutive", _) if has("difference") || has("ratio") => None,
            ("negative", _) => (entry == "xv").then(|| vec![Rule::AllXvGiven]),
            ("maximum" | "minimum", _) => extreme(key, entry, list(&puzzle[key]), side),
            (_, Some(form)) => rules_of(key, form, entry, side),
            _ => continue,
        };
        rules.extend(more.ok_or_else(|| unsupported(&format!("{key} {entry}").replace('"', "")))?);
    }
    // The scripts that add kinds of line to f-puzzles draw those lines too.
    let is_drawn = |it: &&Rule| is_among("renban whisper region-sum entropic modular", it.name());
    let drawn = BTreeSet::from_iter(rules.iter().filter(is_drawn).map(|it| set(it.cells())));
    for (key, value) in puzzle {
        if is_among(DRAWINGS, key) {
            (list(value).iter()).for_each(|it| weigh_drawing(key, it, &drawn, caveats));
        } else if !is_among(KNOWN, key) && variant::form(key).is_none() {
            caveats.json_field(key, &value.to_string());
        }
    }
    Ok(rules)
}

/// The rules of one `entry` in the list under `key`, if it can be read.
fn rules_of(key: &str, form: Form, entry: &Value, side: usize) -> Option<Vec<Rule>> {
    let (cells, value) = (line(&entry["cells"]), text(&entry["value"]).to_uppercase());
    let two = || cells.clone()?.try_into().ok();
    let lines = lines(entry).filter(|lines| !lines.is_empty());
    let each_line = |rule: &dyn Fn(_) -> Rule| Some(lines.clone()?.into_iter().map(rule).collect());
    let is_from_circle = |line: &Vec<Cell>| line.get(..1) == cells.as_deref();
    Some(vec![match (key, form, &*value) {
        (_, Form::Switch(rule), _) => rule,
        ("difference", Form::Pair(rule), "" | "1") => rule(two()?),
        ("ratio", Form::Pair(rule), "" | "2") | ("xv", Form::Pair(rule), "X") => rule(two()?),
        ("xv", _, "V") => Rule::V { cells: two()? },
        ("killercage", ..) if !entry["sum"].is_null() => return None,
        ("killercage", _, "" | "?") | ("extraregion", ..) => variant::cage(cells?, 0),
        ("killercage", _, sum) => variant::cage(cells?, sum.parse().ok()?),
        ("whispers", Form::Clue(rule), _) => {
            let usual = value.is_empty().then_some(side.div_ceil(2) as u32);
            let difference = value.parse().ok().or(usual)?;
            return each_line(&|cells| rule(cells, difference));
        }
        // A clue that the setter has left blank says nothing.
        (_, Form::Clue(_), "") => return Some(Vec::new()),
        (_, Form::Clue(rule), clue) => rule(seen_from(entry, key, side)?, clue.parse().ok()?),
        (_, Form::Values(rule), _) => {
            let values = (list(&entry["values"]).iter()).map(|it| text(it).parse().ok());
            rule(cells?, Option::from_iter(values)?)
        }
        ("odd" | "even", Form::Cells(rule), _) => rule(vec![cell(&entry["cell"])?]),
        ("arrow", ..) if !lines.as_ref()?.iter().all(is_from_circle) => return None,
        ("renban", Form::Cells(rule), _) => return each_line(&|it| rule(without_repeats(it))),
        (_, Form::Cells(rule), _) => return each_line(&rule),
        (_, Form::Pair(_), _) => return None,
    }])
}

/// A line may close into a loop, or cross itself.
fn without_repeats(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

/// The rules between a `mark` of a maximum or minimum and each neighbour that is not among `all` those.
fn extreme(key: &str, mark: &Value, all: &[Value], side: usize) -> Option<Vec<Rule>> {
    let own = cell(&mark["cell"]).filter(|it| it.0.max(it.1) < side && all.len() <= side * side)?;
    let beside = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| ray(own, step, side).nth(1));
    let is_open = |it: &Cell| all.iter().all(|mark| cell(&mark["cell"]) != Some(*it));
    let pair = |it| [[it, own], [own, it]][usize::from(key == "maximum")];
    let pairs = beside.into_iter().flatten().filter(is_open).map(pair);
    Some(pairs.map(variant::greater).collect())
}

/// The cells that the clue `entry` looks along, from its place in row or column 0 or `side` + 1.
fn seen_from(entry: &Value, key: &str, side: usize) -> Option<Vec<Cell>> {
    let (row, column) = variant::numbers(entry["cell"].as_str()?, 10)?;
    let inwards = [row, column].map(|at| isize::from(at == 0) - isize::from(at == side + 1));
    let [down, right] = match (key, &*text(&entry["direction"]), inwards) {
        (.., [0, 0]) => return None,
        ("littlekillersum", way @ ("DR" | "DL" | "UR" | "UL"), _) => {
            ['D', 'R'].map(|onwards| if way.contains(onwards) { 1 } else { -1 })
        }
        ("sandwichsum" | "xsum" | "skyscraper", _, [0, _] | [_, 0]) => inwards,
        _ => return None,
    };
    let first = (row.checked_add_signed(down - 1)).zip(column.checked_add_signed(right - 1))?;
    Some(Vec::from_iter(ray(first, (down, right), side))).filter(|cells| !cells.is_empty())
}

/// Refuses a `drawing` under `key` that shows more than the lines of rules that are `drawn`.
fn weigh_drawing(key: &str, drawing: &Value, drawn: &BTreeSet<BTreeSet<Cell>>, to: &mut Caveats) {
    let is_placed = !list(&drawing["cells"]).is_empty() || !drawing["cell"].is_null();
    match (text(&drawing["value"]).split_once(':'), lines(drawing)) {
        _ if !drawing["fromConstraint"].is_null() => {}
        // SudokuPad keeps a title, rules or a solution in a cage with no cells.
        (Some((name, text)), _) if !is_placed => to.field(name, text),
        (_, Some(all)) if !is_placed && all.iter().all(|it| drawn.contains(&set(it))) => {}
        _ => to.add(Caveat::Rule(caveats::UNREAD, format!("drawing {key:?}"))),
    }
}

fn set(cells: &[Cell]) -> BTreeSet<Cell> {
    cells.iter().copied().collect()
}

/// The elements of a list, none for `null`, or any other `value` alone.
fn list(value: &Value) -> &[Value] {
    let alone = &slice::from_ref(value)[..usize::from(!value.is_null())];
    value.as_array().map_or(alone, Vec::as_slice)
}

/// A string or a number as text, and nothing for `null`.
fn text(value: &Value) -> String {
    crate::json::scalar(&value.to_string()).trim().into()
}

fn cell(name: &Value) -> Option<Cell> {
    variant::cell(name.as_str()?, 10)
}

fn line(names: &Value) -> Option<Vec<Cell>> {
    list(names).iter().map(cell).collect()
}

fn lines(entry: &Value) -> Option<Vec<Vec<Cell>>> {
    list(&entry["lines"]).iter().map(line).collect()
}
