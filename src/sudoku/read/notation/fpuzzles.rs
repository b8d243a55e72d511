//! The JSON of f-puzzles, and the links that hold it.
//!
//! Each rule has a key of its own, with `true` or a list of `{"cells": [...], "lines": [[...]], "value": ...}`.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::slice;

use serde_json::{Map, Value};

use super::super::keys::is_among;
use super::super::{Item, LONGEST_LINE, excerpt, json_cause};
use super::{
    Cells, Clue, Context, Fault, Rule, Token, cell, describe, malformed, numbers, outcome, regions,
    stray, unsupported, usual_shape, within,
};
use crate::sudoku::model::rules::ray;

/// The keys that are read elsewhere, or that only change what a player is shown.
const KNOWN: &str = "size grid diagonal+ diagonal- highlightConflicts disabledlogic \
    truecandidatesoptions fogofwar foglight";
/// The keys of the lists that we read as rules, beside those of [`LINES`] and [`OUTSIDE`].
const LISTS: &str = "killercage extraregion renban whispers arrow difference ratio xv quadruple \
    odd even maximum minimum";
/// The lists whose entries have `lines` and no more.
#[rustfmt::skip]
const LINES: &[(&str, LineRule)] = &[
    ("thermometer", |cells| Rule::Thermo { cells }),
    ("palindrome", |cells| Rule::Palindrome { cells }),
    ("betweenline", |cells| Rule::Between { cells }),
    ("regionsumline", |cells| Rule::RegionSum { cells }),
    ("entropicline", |cells| Rule::Entropic { cells }),
    ("modularline", |cells| Rule::Modular { cells }),
];
/// The lists whose entries have a `value` in a `cell` outside the grid.
#[rustfmt::skip]
const OUTSIDE: &[(&str, Clue)] = &[
    ("littlekillersum", |cells, sum| Rule::Sum { cells, sum }),
    ("sandwichsum", |cells, sum| Rule::Sandwich { cells, sum }),
    ("xsum", |cells, sum| Rule::XSum { cells, sum }),
    ("skyscraper", |cells, count| Rule::Skyscraper { cells, count }),
];
/// The keys of a cell that are read, or that are the player's.
const CELL_KEYS: &str = "value given region givenPencilMarks centerPencilMarks cornerPencilMarks \
    highlight candidates";
/// The keys of mere drawings. A setter uses them for a rule that f-puzzles lacks.
const DRAWINGS: &str = "line cage circle rectangle text";
/// The keys that are `true` or `false`.
const SWITCHES: &str = "antiknight antiking nonconsecutive disjointgroups diagonal+ diagonal-";
/// How `{"` begins in LZString's base64.
pub(super) const OPENING: &str = "N4Ig";

type Line = Vec<super::Cell>;
type LineRule = fn(Line) -> Rule;
type Object = Map<String, Value>;

/// Whether the JSON under the key `grid` is rows of objects.
pub(in super::super) fn is_grid(json: &str) -> bool {
    let signs = json.bytes().filter(|byte| !byte.is_ascii_whitespace());
    signs.take(3).eq(*b"[[{")
}

/// The puzzle in the object `json`, which begins on `line`.
pub(in super::super) fn read(line: u64, json: &str, context: &Context) -> Item {
    let mut context = context.clone();
    outcome(line, cells(json, &mut context), &context)
}

/// The JSON may stand alone, after f-puzzles' `?load=`, or after SudokuPad's `fpuzzles`.
pub(super) fn linked(line: &str, context: &mut Context) -> Option<Cells> {
    let (page, rest) = line.split_at(line.contains(OPENING).then(|| line.find(OPENING))??);
    let ends = ["load=", "fpuzzles", "fpuz"];
    let is_link = page.is_empty() || ends.iter().any(|end| page.ends_with(end));
    is_link.then(|| cells(&unpack(rest)?, context))
}

#[cfg(feature = "fpuzzles")]
fn unpack(link: &str) -> Result<String, Fault> {
    /// The text can grow with the square of this, to 60 MB.
    const LONGEST: usize = 1 << 14;
    let mut link = link.replace(' ', "+");
    for (escape, c) in [("%2B", "+"), ("%2F", "/"), ("%3D", "="), ("%20", "+")] {
        link = link.replace(escape, c).replace(&escape.to_lowercase(), c);
    }
    let end = link.find(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    link.truncate(end.unwrap_or(link.len()));
    if link.len() > LONGEST {
        let cause = format_args!("the link is longer than the limit of {LONGEST} characters");
        return Err(malformed(cause));
    }
    let text = lz_str::decompress_from_base64(&link).filter(|text| !text.is_empty());
    let mut text = text.ok_or_else(|| malformed("the link is cut short or damaged"))?;
    text.truncate(LONGEST_LINE + 1);
    Ok(String::from_utf16_lossy(&text))
}

#[cfg(not(feature = "fpuzzles"))]
fn unpack(_: &str) -> Result<String, Fault> {
    Err(malformed("an f-puzzles link needs the feature `fpuzzles`"))
}

fn cells(json: &str, context: &mut Context) -> Cells {
    if json.len() > LONGEST_LINE {
        return Err(malformed("its JSON is longer than the limit of 1 MiB"));
    }
    let invalid = |error| malformed(format!("its JSON is not valid: {}", json_cause(&error)));
    let mut puzzle: Object = serde_json::from_str(json).map_err(invalid)?;
    check_keys(json, context);
    let nothing = [Value::Null, false.into(), Value::Array(Vec::new())];
    puzzle.retain(|_, value| !nothing.contains(value));
    let rows = puzzle.get("grid").map_or(&[][..], list);
    let (side, grid) = (rows.len(), Vec::from_iter(rows.iter().flat_map(list)));
    let is_sized = puzzle.get("size").is_none_or(|size| *size == side);
    if !is_sized || rows.iter().any(|row| list(row).len() != side) {
        return Err(malformed("its grid is not a square of its size"));
    }
    // A cell is in its usual box unless it names a region. `null` is none.
    let boxes = Vec::from_iter(usual_shape(side)?.regions().into_iter().map(Value::from));
    let region =
        |at: usize| Some(grid[at].get("region").unwrap_or(&boxes[at])).filter(|it| !it.is_null());
    let shape = regions(side, Some(&Vec::from_iter((0..grid.len()).map(region))))?;
    let rules = rules(&puzzle, side, context);
    // Another program's cells may have a `value` too.
    let has = |key| grid.iter().any(|cell| !cell[key].is_null());
    let is_rule = |key: &String| is_list(key) || is_among(SWITCHES, key);
    if !puzzle.keys().any(is_rule) && has("value") && !has("given") {
        return Err(malformed("no value in its grid is marked as given"));
    }
    weigh_drawings(&puzzle, rules.as_deref().unwrap_or_default(), context);
    // A colour, for one, may stand for a rule.
    for (key, value) in grid.iter().filter_map(|cell| cell.as_object()).flatten() {
        if !is_among(CELL_KEYS, key) && !nothing.contains(value) {
            context.caveats.doubt(&format!("grid.{key}"));
        }
    }
    if let Some(title) = puzzle.get("title").and_then(Value::as_str) {
        context.title = Some(title.into());
    }
    let diagonals = ["diagonal-", "diagonal+"].map(|key| puzzle.contains_key(key));
    describe(context, shape, diagonals, rules);
    grid.into_iter().map(|cell| token(cell, side)).collect()
}

/// Refuses a key that is repeated at any depth. `json` has been parsed whole, which bounds that depth.
fn check_keys(json: &str, context: &mut Context) {
    let parts = crate::json::all_parts(json).unwrap_or_default();
    context.check_keys(&parts);
    for (_, part) in parts {
        check_keys(part.get(), context);
    }
}

/// What the setter has put in `cell`. The rest is the player's.
fn token(cell: &Value, side: usize) -> Result<Token, Fault> {
    let values = match cell["given"] {
        Value::Bool(true) => slice::from_ref(&cell["value"]),
        Value::Bool(false) | Value::Null => list(&cell["givenPencilMarks"]),
        _ => return Err(no_switch("given")),
    };
    let add = |set: u64, value| match number(value) {
        Ok(Some(value @ 1..)) if value as usize <= side => Ok(set | 1 << value),
        _ => Err(within("grid", stray(&value.to_string()))),
    };
    Ok(match values.iter().try_fold(0, add)? {
        0 => Token::Blank,
        set => Token::of_set(set),
    })
}

/// Refuses the drawings that show more than `rules`.
fn weigh_drawings(puzzle: &Object, rules: &[Rule], context: &mut Context) {
    // The scripts that add kinds of line to f-puzzles draw those lines too.
    let drawn = rules.iter().take(Rule::MAX_RULES);
    let drawn =
        drawn.filter(|rule| is_among("renban whisper region-sum entropic modular", rule.name()));
    let drawn = BTreeSet::from_iter(drawn.map(|rule| BTreeSet::from_iter(rule.cells().to_vec())));
    let is_ruled = |line: Line| drawn.contains(&BTreeSet::from_iter(line));
    for (key, all) in puzzle.iter().filter(|(key, _)| is_among(DRAWINGS, key)) {
        let drawings = entries(all).iter();
        for it in drawings.filter(|it| it["fromConstraint"].is_null()) {
            let is_placed = !list(&it["cells"]).is_empty() || !it["cell"].is_null();
            let field = it["value"].as_str().and_then(|text| text.split_once(':'));
            match (field, lines(it)) {
                // SudokuPad keeps a title, rules or a solution in a cage with no cells.
                (Some((name, text)), _) if !is_placed => context.caveats.field(name, text),
                (_, Ok(lines)) if !is_placed && lines.iter().cloned().all(is_ruled) => {}
                _ => context.caveats.refuse(&format!("drawing {}", excerpt(key))),
            }
        }
    }
}

fn rules(puzzle: &Object, side: usize, context: &mut Context) -> Result<Vec<Rule>, Fault> {
    let (has, mut rules) = (|key| puzzle.contains_key(key), Vec::new());
    for (key, value) in puzzle {
        match key.as_str() {
            key if is_among(SWITCHES, key) && *value != true => return Err(no_switch(key)),
            key if is_among(KNOWN, key) || is_among(DRAWINGS, key) => {}
            "antiknight" => rules.push(Rule::AntiKnight),
            "antiking" => rules.push(Rule::AntiKing),
            "disjointgroups" => rules.push(Rule::DisjointGroups),
            "negative" => {
                for kind in entries(value) {
                    rules.push(match kind.as_str() {
                        Some("xv") => Rule::AllXvGiven,
                        // Both of these spare the cells that have a dot between them.
                        Some("ratio") if has("nonconsecutive") => Rule::AllDotsGiven,
                        _ => return Err(unsupported(&format!("negative {kind}").replace('"', ""))),
                    });
                }
            }
            "nonconsecutive"
                if puzzle
                    .get("negative")
                    .is_some_and(|it| entries(it).contains(&"ratio".into())) => {}
            "nonconsecutive" if has("difference") || has("ratio") => {
                return Err(unsupported("nonconsecutive beside dots"));
            }
            "nonconsecutive" => rules.push(Rule::NonConsecutive),
            key if is_list(key) => {
                let all = entries(value);
                if all.len() > side * side && is_among("maximum minimum", key) {
                    return Err(within(key, malformed("there are more marks than cells")));
                }
                for entry in all {
                    rules.extend(
                        rules_of(key, entry, all, side).map_err(|fault| within(key, fault))?,
                    );
                }
            }
            _ => context.caveats.json_field(key, &value.to_string()),
        }
    }
    Ok(rules)
}

fn is_list(key: &str) -> bool {
    is_among(LISTS, key) || named(LINES, key).is_some() || named(OUTSIDE, key).is_some()
}

fn named<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.iter().find(|row| row.0 == key).map(|row| row.1)
}

/// The rules of one `entry` among `all` those in the list under `key`.
fn rules_of(key: &str, entry: &Value, all: &[Value], side: usize) -> Result<Vec<Rule>, Fault> {
    let (cells, value) = (|| line(&entry["cells"]), || number(&entry["value"]));
    let cage = |sum| cells().map(|cells| Rule::Cage { cells, sum });
    let shown = || entry["value"].to_string().replace('"', "");
    let not_two = |_| malformed("there must be two cells");
    let two = || cells()?.try_into().map_err(not_two);
    let each_line = |rule: &dyn Fn(Line) -> Rule| match lines(entry)? {
        lines if lines.is_empty() => Err(malformed("there are no lines")),
        lines => Ok(lines.into_iter().map(rule).collect()),
    };
    if let Some(rule) = named(LINES, key) {
        return each_line(&rule);
    } else if let Some(rule) = named(OUTSIDE, key) {
        // A clue that the setter has left blank says nothing.
        let clue = value()?.map(|value| Ok(rule(seen_from(entry, key, side)?, value)));
        return clue.into_iter().collect();
    }
    let one = || one_cell(&entry["cell"]);
    let rule = match key {
        "odd" => Rule::Odd {
            cells: [one()?].into(),
        },
        "even" => Rule::Even {
            cells: [one()?].into(),
        },
        "maximum" | "minimum" => {
            let own = one().and_then(|it| match it.0.max(it.1) < side {
                true => Ok(it),
                false => Err(stray(&entry["cell"].to_string())),
            })?;
            let marked = Vec::from_iter(all.iter().flat_map(|it| one_cell(&it["cell"])));
            let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
            let beside = steps.filter_map(|step| ray(own, step, side).nth(1));
            let greater = |other| Rule::Greater {
                cells: if key == "maximum" {
                    [own, other]
                } else {
                    [other, own]
                }
                .into(),
            };
            return Ok(beside
                .filter(|it| !marked.contains(it))
                .map(greater)
                .collect());
        }
        "quadruple" => {
            let value = |it: &Value| {
                number(it)?
                    .and_then(|it| it.try_into().ok())
                    .ok_or_else(|| stray(&it.to_string()))
            };
            let values = entries(&entry["values"])
                .iter()
                .map(value)
                .collect::<Result<_, _>>()?;
            Rule::Quad {
                cells: cells()?,
                values,
            }
        }
        "killercage" if !entry["sum"].is_null() => return Err(stray("sum")),
        "killercage" if entry["value"] == "?" => cage(None)?,
        "killercage" => cage(value()?.filter(|&sum| sum > 0))?,
        "extraregion" => cage(None)?,
        "renban" => {
            // A line may close into a loop, or cross itself.
            return each_line(&|mut cells| {
                let mut seen = BTreeSet::new();
                cells.retain(|&cell| seen.insert(cell));
                Rule::Renban { cells }
            });
        }
        "whispers" => {
            let difference = value()?.unwrap_or(side.div_ceil(2) as u32);
            return each_line(&|cells| Rule::Whisper { cells, difference });
        }
        "arrow" => {
            let (circle, lines) = (cells()?, lines(entry)?);
            return match circle.len() {
                2.. => Err(unsupported("arrow from several cells")),
                1 if lines.iter().all(|it| it.starts_with(&circle)) => {
                    each_line(&|cells| Rule::Arrow { cells })
                }
                _ => Err(malformed("each line must begin in the circle")),
            };
        }
        "difference" if value()?.unwrap_or(1) == 1 => Rule::WhiteDot { cells: two()? },
        "ratio" if value()?.unwrap_or(2) == 2 => Rule::BlackDot { cells: two()? },
        "difference" | "ratio" => return Err(unsupported(&format!("{key} of {}", shown()))),
        "xv" => match entry["value"].as_str() {
            Some("X" | "x") => Rule::X { cells: two()? },
            Some("V" | "v") => Rule::V { cells: two()? },
            _ => return Err(malformed("the value must be X or V")),
        },
        _ => return Err(unsupported(key)),
    };
    Ok([rule].into())
}

/// The cells that the clue `entry` looks along, from its place in row or column 0 or `side` + 1.
fn seen_from(entry: &Value, key: &str, side: usize) -> Result<Line, Fault> {
    let place = entry["cell"].as_str().and_then(|name| numbers(name, 10));
    let inwards = |at: usize| isize::from(at == 0) - isize::from(at == side + 1);
    let cells = place.and_then(|(row, column)| {
        let step = match (key, entry["direction"].as_str()) {
            ("littlekillersum", way) => named(
                &[
                    ("DR", (1, 1)),
                    ("DL", (1, -1)),
                    ("UR", (-1, 1)),
                    ("UL", (-1, -1)),
                ],
                way?,
            )?,
            _ => Some((inwards(row), inwards(column))).filter(|it| (it.0 == 0) != (it.1 == 0))?,
        };
        let first = row
            .checked_add_signed(step.0 - 1)
            .zip(column.checked_add_signed(step.1 - 1))?;
        let is_outside = inwards(row) != 0 || inwards(column) != 0;
        Some(Line::from_iter(ray(first, step, side))).filter(|it| is_outside && !it.is_empty())
    });
    cells.ok_or_else(|| malformed("a clue must stand just outside the grid, and point into it"))
}

fn no_switch(key: &str) -> Fault {
    within(key, malformed("the value must be true or false"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The elements of a list, or any other `value` alone.
fn entries(value: &Value) -> &[Value] {
    value.as_array().map_or(slice::from_ref(value), |all| all)
}

fn one_cell(name: &Value) -> Result<super::Cell, Fault> {
    cell(name.as_str().unwrap_or(&name.to_string()), 10)
}

fn line(names: &Value) -> Result<Line, Fault> {
    list(names).iter().map(one_cell).collect()
}

fn lines(entry: &Value) -> Result<Vec<Line>, Fault> {
    list(&entry["lines"]).iter().map(line).collect()
}

/// A number, which may be in a string; none if that is empty or missing.
fn number(value: &Value) -> Result<Option<u32>, Fault> {
    match value.to_string().trim_matches(['"', ' ']) {
        "" | "null" => Ok(None),
        text => text.parse().map(Some).map_err(|_| stray(text)),
    }
}
