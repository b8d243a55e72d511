//! The names of techniques in arguments and in the help.

use std::str::FromStr;

use itertools::Itertools;
use quadrille::sudoku::logic::{ParseTechniqueError, Technique, Techniques};

/// Parses one technique or a list of them. The error for a slip suggests the nearest name.
pub fn parse<T: FromStr<Err = ParseTechniqueError>>(text: &str) -> Result<T, String> {
    text.parse()
        .map_err(|error: ParseTechniqueError| match nearest(&error.found) {
            Some(name) => format!("{:?} is not a technique; did you mean {name}?", error.found),
            None => error.to_string(),
        })
}

/// The name that `text` is a slip for, if one is near and that of no other technique is as near.
fn nearest(text: &str) -> Option<&'static str> {
    let letters = |name: &str| {
        let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
        singular.replace(['-', '_', '/', ' '], "").to_lowercase()
    };
    let typed = letters(text);
    let distance = |name| strsim::osa_distance(&typed, &letters(name));
    let (name, technique) = Technique::names().min_by_key(|&(name, _)| distance(name))?;
    let least = distance(name);
    let is_rival =
        |(called, other)| other != technique && called != name && distance(called) == least;
    (least <= typed.len() / 3 && !Technique::names().any(is_rival)).then_some(name)
}

/// The names of the techniques, and then the `examples`, for `--help`.
pub fn catalogue(examples: &str) -> String {
    let rated = |technique: Technique| format!("{} {technique}", technique.rating());
    let scale = Techniques::SCALE.iter().map(rated).join("\n  ");
    let (players, rules) = (Techniques::PLAYERS.iter().join("\n  "), Techniques::RULES);
    format!(
        "Techniques, with the rating of their easiest form:\n  {scale}\n\n\
         Players' techniques, which the scale does without:\n  {players}\n\n\
         For puzzles with rules: {rules}\n\n{examples}"
    )
}
