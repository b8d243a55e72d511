//! What a name means: that of a JSON key, a column, an XML element or attribute, or a note.
//!
//! The lists of rules decide only how soon a record is refused, and in which words. A list, an object
//! or prose under a name that is on no list is still held in doubt; see `caveats`.

use alloc::vec::Vec;

use crate::sudoku::Puzzle;

/// What puzzles are called, the likeliest first.
pub const PUZZLES: &str = "puzzle puzzles quiz quizzes question givens mission problem unsolved sudoku \
    board grid grids";
/// What puzzles are called now and then, and other things too.
const MAYBE_PUZZLES: &str = "clues cells rows value data";
/// What a puzzle is called beside a game in play.
pub const STARTS: &str = "initial original start starting givens clues";
/// What pencil marks are called.
pub const MARKS: &str = "marks pencilmarks candidates";

/// What boxes and their sides are called.
const BOXES: &str = "box boxes block subgrid sub region boxsize boxwidth boxheight";
const HEIGHTS: &str = "height rows h boxheight";
const WIDTHS: &str = "width columns cols w boxwidth";
const SIZES: &str = "size shape dimensions dims boxes boxsize";

/// The names of rules. Those of six letters or more also match the start of a word.
const RULES: &str = "arrow between cage consecutive diagonal disjoint dot entropic even evenodd \
    fortress greater hyper hypersudoku inequalit irregular jigsaw killer king knight kropki little \
    lockout modular odd oddeven palindrome parity quadruple regions renban sandwich skyscraper \
    squiggly sudokux sums thermo whisper windoku xsudoku xsum xv zipper";
/// Those that name a shape.
pub const SHAPES: &str =
    "diagonal xsudoku sudokux windoku hyper hypersudoku jigsaw irregular squiggly regions";
/// The words that describe a puzzle without naming a rule.
const LABELS: &str = "classic standard normal regular plain vanilla basic traditional original \
    default sudoku puzzle anti non x german line lines true simple easy medium moderate intermediate \
    hard expert evil very daily minimal";

/// What a name says about its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    /// Free text about the puzzle, such as its title.
    Remark,
    /// Free text where a setter may state the rules.
    Description,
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
    pub fn of(name: &str) -> Self {
        let words = smallvec::SmallVec::<[&str; 4]>::from_iter(words(name));
        let has = |list| words.iter().any(|word| is_among(list, word));
        let ends_in = |list| words.last().is_some_and(|word| is_among(list, word));
        match words.iter().copied().find_map(rule_named) {
            _ if has("solution solutions solved answer answers") => Self::Solution,
            _ if has("history moves symmetry") => Self::State,
            _ if has(BOXES) && [HEIGHTS, WIDTHS, SIZES].into_iter().any(has) => Self::Boxes,
            _ if words.len() > 1 && is_sudoku_x(name) => Self::Rule("diagonal"),
            Some(rule) => Self::Rule(rule),
            _ if has("rule rules ruleset instructions constraints") => Self::Prose,
            _ if ends_in("id title name author source url comment") => Self::Remark,
            _ if ends_in("type kind variant variants mode category style tags shape") => Self::Kind,
            _ if ends_in("description note notes") => Self::Description,
            _ => Self::Unknown,
        }
    }
}

/// The words of `text`, which may be joined as in `white_dots` or `whiteDots`.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    core::iter::from_fn(move || {
        let rest = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut previous = ' ';
        let end = rest.find(|c: char| {
            let follows_lower = core::mem::replace(&mut previous, c).is_ascii_lowercase();
            !c.is_alphanumeric() || follows_lower && c.is_ascii_uppercase()
        });
        let word;
        (word, text) = rest.split_at(end.unwrap_or(rest.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// Whether `word`, in either letter case, is in `list`, which has small letters and spaces.
pub fn is_among(list: &str, word: &str) -> bool {
    position(list, word).is_some()
}

/// Where `word` is in `list`. Its first letter is looked for, which is quicker than a split.
fn position(list: &str, word: &str) -> Option<usize> {
    let (list, first) = (list.as_bytes(), word.bytes().next()?.to_ascii_lowercase());
    memchr::memchr_iter(first, list).find(|&at| {
        let end = at + word.len();
        (end == list.len() || list.get(end) == Some(&b' '))
            && (at == 0 || list[at - 1] == b' ')
            && list[at..end].eq_ignore_ascii_case(word.as_bytes())
    })
}

/// Whether any word of `text` is in `list`.
pub fn has_word(list: &str, text: &str) -> bool {
    words(text).any(|word| is_among(list, word))
}

/// How likely `name` is to hold puzzles, if it may: 0 is the likeliest.
pub fn puzzle_rank(name: &str) -> Option<usize> {
    // `puzzle_string` and `initialBoard` are named for a puzzle, and `puzzle_id` is not.
    let in_longer_name = || {
        let nouns = words(name).filter(|word| !is_among("string str text line data", word));
        let rank = position(PUZZLES, nouns.last()?)?;
        (Key::of(name) == Key::Unknown).then_some(PUZZLES.len() + rank)
    };
    let maybe = || Some(2 * PUZZLES.len() + position(MAYBE_PUZZLES, name)?);
    (position(PUZZLES, name).or_else(maybe)).or_else(in_longer_name)
}

/// The rank of `name` without any number that tells it from others of its kind, as in `puzzle_2`.
pub fn unnumbered_rank(name: &str) -> Option<usize> {
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    puzzle_rank(name.trim_matches(|c: char| is_numbered && !c.is_alphabetic()))
}

/// The rule that `word` names, as `cages` and `antiknight` do.
pub fn rule_named(word: &str) -> Option<&'static str> {
    let word = word.to_ascii_lowercase();
    let word = (word.strip_prefix("anti").or(word.strip_prefix("non"))).unwrap_or(&word);
    // Most words begin like no rule, which one search shows.
    (word.len() > 1 && RULES.contains(word.get(..3).unwrap_or(word))).then_some(())?;
    let fits = |rule: &str, rest| rule.len() >= 6 || matches!(rest, "" | "s");
    (RULES.split(' ')).find(|rule| word.strip_prefix(rule).is_some_and(|rest| fits(rule, rest)))
}

/// The rules that `text` names.
pub fn rules_named(text: &str) -> Vec<&'static str> {
    let (mut rules, mut last) = (Vec::from_iter(words(text).filter_map(rule_named)), "");
    // A little killer needs no cages.
    rules.retain(|&rule| (core::mem::replace(&mut last, rule), rule) != ("little", "killer"));
    rules.extend(is_sudoku_x(text).then_some("diagonal"));
    rules
}

/// Whether `text` has only numbers, sizes, levels and the names of rules, as `hard killer 9x9` has.
pub fn has_only_labels(text: &str) -> bool {
    let is_label = |word| is_among(LABELS, word) || rule_named(word).is_some();
    words(text).all(|word| word.starts_with(char::is_numeric) || is_label(word))
}

/// Whether `text` is plainly a sentence about rules, as `Digits in a cage must not repeat` is.
pub fn is_about_rules(text: &str) -> bool {
    let verbs = "must cannot may can are is sum add apply applies contain differ repeat increase";
    (words(text).nth(3).is_some() && has_word(verbs, text))
        && (has_word("rule rules cell cells digit digits", text) || words(text).any(is_telling))
}

/// Whether `text` is a name for Sudoku X, such as `X` or `isX`.
fn is_sudoku_x(text: &str) -> bool {
    let mut others = words(text).filter(|word| !is_among("is sudoku", word));
    matches!(others.next(), Some("x" | "X")) && others.next().is_none()
}

/// Whether `word` is the name of a cell, such as `r1c2`.
pub fn is_cell_name(word: &str) -> bool {
    let numbers = (word.strip_prefix(['r', 'R'])).and_then(|rest| rest.split_once(['c', 'C']));
    numbers.is_some_and(|(row, column)| row.parse::<u8>().is_ok() && column.parse::<u8>().is_ok())
}

/// Whether `text` names a cell such as `r1c2`, or a few such as `A1` and `B2`. More may label columns.
pub fn names_cells(text: &str) -> bool {
    let is_square = |word: &&str| matches!(word.as_bytes(), [b'A'..=b'J', b'1'..=b'9']);
    let squares = text.split(|c: char| !c.is_alphanumeric()).filter(is_square);
    words(text).any(is_cell_name) || (2..9).contains(&squares.count())
}

/// Whether `word` names a rule or a cell.
pub fn is_telling(word: &str) -> bool {
    rule_named(word).is_some() || is_cell_name(word)
}

/// Whether `puzzle` has the boxes that the numbers in `value` give under the key `name`.
pub fn has_boxes(puzzle: &Puzzle, name: &str, value: &str) -> bool {
    let numbers = value.split(|c: char| !c.is_ascii_digit());
    let (height, width) = puzzle.shape().boxes().unwrap_or_default();
    match Vec::<usize>::from_iter(numbers.flat_map(str::parse))[..] {
        [number] if has_word(HEIGHTS, name) => number == height,
        [number] if has_word(WIDTHS, name) => number == width,
        [number] => [height, width] == [number; 2] || number == puzzle.shape().side(),
        ref numbers => numbers == [height, width],
    }
}

/// Whether `puzzle` has the shape that `rule` names, or a rule of that kind.
pub fn has_rule(puzzle: &Puzzle, rule: &str) -> bool {
    let own = match rule {
        "diagonal" | "xsudoku" | "sudokux" => return puzzle.shape().is_diagonal(),
        "windoku" | "hyper" | "hypersudoku" => return puzzle.shape().is_windoku(),
        "jigsaw" | "irregular" | "squiggly" | "regions" => return puzzle.shape().boxes().is_none(),
        "killer" => "cage",
        "kropki" => "dot",
        "xv" => "x v",
        "little" | "sums" | "xsum" => "sum",
        "quadruple" => "quad",
        "fortress" | "inequalit" => "greater",
        "parity" | "oddeven" | "evenodd" => "odd even",
        "disjoint" => "groups",
        _ => rule,
    };
    (puzzle.rules().iter()).any(|it| it.name().rsplit('-').take(1).any(|it| is_among(own, it)))
}
