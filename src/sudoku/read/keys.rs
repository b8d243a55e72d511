//! What a name means: that of a JSON key, a column, an XML element or attribute, or a note.
//!
//! These lists decide only how soon a record is refused, and in which words. A list, an object or
//! prose under a name that is on none of them is still held in doubt; see `caveats`.

use alloc::vec::Vec;

use crate::sudoku::Puzzle;

/// What puzzles are called, the likeliest first.
const PUZZLES: &str = "puzzle puzzles quiz quizzes question givens mission problem unsolved sudoku \
    board grid grids";
/// What puzzles are called now and then, and other things too.
const MAYBE_PUZZLES: &str = "clues cells rows value data";

/// What a statement of the rules is called.
const PROSE: &str = "rule rules ruleset instructions variant variants constraints";
/// What boxes and their sides are called.
const BOXES: &str = "box boxes block subgrid sub region boxsize boxwidth boxheight";
const HEIGHTS: &str = "height rows h boxheight";
const WIDTHS: &str = "width columns cols w boxwidth";
const SIZES: &str = "size shape dimensions dims boxes boxsize";

/// The names of rules. Those of six letters or more also match the start of a word.
#[rustfmt::skip]
const RULES: &[&str] = &[
    "arrow", "between", "cage", "consecutive", "diagonal", "disjoint", "dot", "entropic", "even",
    "evenodd", "fortress", "greater", "hyper", "hypersudoku", "inequalit", "irregular", "jigsaw",
    "killer", "king", "knight", "kropki", "little", "lockout", "modular", "odd", "oddeven",
    "palindrome", "parity", "quadruple", "regions", "renban", "sandwich", "skyscraper", "squiggly",
    "sudokux", "sums", "thermo", "whisper", "windoku", "xsudoku", "xsum", "xv", "zipper",
];

/// What a name says about its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    /// Free text about the puzzle, such as its title.
    Remark,
    /// The state of play, such as a history of moves.
    State,
    Solution,
    /// The name itself is that of a rule.
    Rule(&'static str),
    /// The value states the rules, by their names or in prose.
    Prose,
    /// The value is the height or width of the boxes, or both.
    Boxes,
    /// The value says what kind of puzzle it is.
    Kind,
    Unknown,
}

impl Key {
    /// Whether its value bears on the rules.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Rule(_) | Self::Prose | Self::Kind | Self::Boxes)
    }

    pub fn of(name: &str) -> Self {
        let has = |list| words(name).any(|word| is_among(list, word));
        match words(name).last().unwrap_or_default() {
            _ if has("solution solutions solved answer answers") => Self::Solution,
            _ if has("history moves symmetry") => Self::State,
            _ if has(BOXES) && [HEIGHTS, WIDTHS, SIZES].into_iter().any(has) => Self::Boxes,
            _ if is_sudoku_x(name) && name.len() > 1 => Self::Rule("diagonal"),
            last => match words(name).find_map(rule_named) {
                Some(rule) => Self::Rule(rule),
                None if has(PROSE) => Self::Prose,
                None if is_among("type kind mode category style tags shape", last) => Self::Kind,
                None if is_among("id title name author source url comment", last) => Self::Remark,
                None => Self::Unknown,
            },
        }
    }
}

/// The words of `text`, which may be joined as in `white_dots` or `whiteDots`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    core::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut previous = ' ';
        let end = rest.find(|c: char| {
            let follows_lower = core::mem::replace(&mut previous, c).is_lowercase();
            !c.is_alphanumeric() || follows_lower && c.is_uppercase()
        });
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// Whether `word` is in `list`, which has spaces between its words, in either letter case.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    position(list, word).is_some()
}

fn position(list: &str, word: &str) -> Option<usize> {
    let mut known = list.as_bytes().split(|&byte| byte == b' ');
    known.position(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// How likely `name` is to hold puzzles, if it may: 0 is the likeliest.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    // `puzzle_string` and `initialBoard` are named for a puzzle, and `puzzle_id` is not.
    let in_longer_name = || {
        let noun = words(name).filter(|word| !is_among("string str text line data", word));
        let rank = position(PUZZLES, noun.last()?)?;
        (Key::of(name) == Key::Unknown).then_some(100 + rank)
    };
    let maybe = || Some(200 + position(MAYBE_PUZZLES, name)?);
    (position(PUZZLES, name).or_else(maybe)).or_else(in_longer_name)
}

/// Whether a value under `name` that is no puzzle is a puzzle gone wrong.
pub(super) fn means_puzzle(name: &str) -> bool {
    is_among(PUZZLES, name)
}

/// The rule that `word` names, as `cages` and `antiknight` do.
pub(super) fn rule_named(word: &str) -> Option<&'static str> {
    let word = word.to_ascii_lowercase();
    let word = word.trim_start_matches("anti").trim_start_matches("non");
    let fits = |rule: &str, rest| rule.len() >= 6 || matches!(rest, "" | "s");
    let mut rules = RULES.iter().copied();
    rules.find(|rule| word.strip_prefix(rule).is_some_and(|rest| fits(rule, rest)))
}

/// Whether `text` is plainly a sentence about rules, as `Digits in a cage must not repeat` is.
pub(super) fn is_about_rules(text: &str) -> bool {
    let has = |list| words(text).any(|word| is_among(list, word));
    let verbs = "must cannot may can are is sum add apply applies contain differ repeat increase";
    let has_subject = || has("rule rules cell cells digit digits") || words(text).any(is_telling);
    words(text).nth(3).is_some() && has(verbs) && has_subject()
}

/// Whether `puzzle` has the boxes that the numbers in `value` give under the key `name`.
pub(super) fn has_boxes(puzzle: &Puzzle, name: &str, value: &str) -> bool {
    let has = |list| words(name).any(|word| is_among(list, word));
    let numbers = value.split(|c: char| !c.is_ascii_digit());
    let (height, width) = puzzle.shape().boxes().unwrap_or_default();
    match Vec::<usize>::from_iter(numbers.flat_map(str::parse))[..] {
        [number] if has(HEIGHTS) => number == height,
        [number] if has(WIDTHS) => number == width,
        [number] => [height, width] == [number; 2] || number == puzzle.shape().side(),
        ref numbers => numbers == [height, width],
    }
}

/// Whether `text` is a name for Sudoku X, such as `X` or `isX`.
pub(super) fn is_sudoku_x(text: &str) -> bool {
    let mut telling = words(text).filter(|word| !is_among("is sudoku", word));
    matches!((telling.next(), telling.next()), (Some("x" | "X"), None))
}

/// Whether `word` is the name of a cell, such as `r1c2`.
pub(super) fn is_cell_name(word: &str) -> bool {
    let numbers = (word.strip_prefix(['r', 'R'])).and_then(|rest| rest.split_once(['c', 'C']));
    numbers.is_some_and(|(row, column)| row.parse::<u8>().is_ok() && column.parse::<u8>().is_ok())
}

/// Whether `word` names a rule or a cell.
pub(super) fn is_telling(word: &str) -> bool {
    rule_named(word).is_some() || is_cell_name(word)
}

/// Whether `puzzle` has the shape that `rule` names. `None` if that names no shape.
pub(super) fn has_shape(puzzle: &Puzzle, rule: &str) -> Option<bool> {
    let shape = puzzle.shape();
    match rule {
        "diagonal" | "xsudoku" | "sudokux" => Some(shape.is_diagonal()),
        "windoku" | "hyper" | "hypersudoku" => Some(shape.is_windoku()),
        "jigsaw" | "irregular" | "squiggly" | "regions" => Some(shape.boxes().is_none()),
        _ => None,
    }
}

/// Whether `puzzle` has a rule of the kind that `rule` names.
pub(super) fn has_rule(puzzle: &Puzzle, rule: &str) -> bool {
    puzzle.rules().iter().any(|own| match (rule, own.name()) {
        ("killer", "cage") | ("kropki", "white-dot" | "black-dot") | ("xv", "x" | "v") => true,
        ("little" | "sums", "sum") | ("xsum", "x-sum") | ("quadruple", "quad") => true,
        ("fortress" | "inequalit", "greater") | ("disjoint", "disjoint-groups") => true,
        ("parity" | "oddeven" | "evenodd", "odd" | "even") => true,
        (_, name) => name.rsplit('-').next() == Some(rule),
    })
}
