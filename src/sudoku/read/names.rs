//! What the names in a file mean: those of notes, columns, keys, elements and attributes.

use alloc::string::String;

use super::guess;

/// The notes that text may have, as `name=value`.
pub(super) const NOTES: [&str; 5] = ["shape", "symbols", "rules", "variant", "type"];
/// Names whose values are neither puzzles nor rules.
pub(super) const REMARKS: &str =
    "id name title author source date year version comment comments note notes description";
/// Names of objects and elements that speak of the puzzle beside them.
pub(super) const ABOUT: &str = "meta metadata info options settings config properties graph";

/// What puzzles are called, the likeliest first.
const PUZZLES: &str = "puzzle puzzles quiz quizzes question givens mission problem unsolved sudoku \
    board grid grids";
/// What puzzles are called now and then, and other things too.
const MAYBE_PUZZLES: &str = "clues cells rows value data";
/// What may follow the name of a puzzle in that of a column, as in `puzzle_string`.
const FORMS: &str = "string str text line data grid board cells";
/// Parts of the names whose values are no puzzles, however they look.
const BESIDE_PUZZLES: &str = "solution solved answer marks region";

/// Names whose value says what kind of puzzle it is.
const KINDS: &str = "type kind variant variants variation rule rules ruleset puzzletype sudokutype \
    gametype specifictype varianttype";
/// Names whose value may say that, or anything else.
const LABELS: &str = "mode gamemode category style tags";
/// Names whose value may be a map of regions.
const MAPS: &str = "map layout region areas zones groups boxes blocks";
/// The words for a kind that bring no rule, those of the classic rules among them.
const PLAIN: &str = "classic classical standard normal regular plain vanilla basic default ordinary \
    traditional original none null false sudoku puzzle game grid board number numbers string text \
    type name rules apply daily day weekly random custom generated practice mini very simple beginner \
    easy mild medium moderate intermediate hard difficult tough advanced expert master extreme evil \
    fiendish diabolical fill place the a an of in into with from to so such that each every all \
    row rows column columns and or box boxes block blocks subgrid cell cells empty digit digits \
    must contain contains appear appears exactly only once without repeating";
/// The words for the kinds that our own list of rules can describe.
const LISTED: &str = "killer cage cages thermo thermometer arrow renban german dutch whisper whispers \
    kropki xv anti knight king antiknight antiking non consecutive nonconsecutive";
/// What may come before the name of a rule, as in `isDiagonal`.
const PREFIXES: &str = "is has uses use enable extra additional anti non";
/// How the names of the rules begin that a shape can hold.
const SHAPES: &str =
    "diagonal xsudoku sudokux windoku hyper irregular jigsaw squiggly regions regionmap";
/// How the names of other rules begin.
const RULES: &str = "cage killer thermo arrow renban whisper germanwhisper kropki dots whitedot \
    blackdot xv knight king consecutive sandwich littlekiller palindrome inequalit greaterthan \
    disjoint parity oddeven evenodd skyscraper quadruple constraint sums zipper between \
    lockout fortress entropic modular oddcell evencell";
/// Parts of the names that only begin like those of rules.
const NOT_RULES: [&str; 3] = ["symmetr", "hyperlink", "kingdom"];

fn each(names: &str) -> impl Iterator<Item = &[u8]> {
    names.as_bytes().split(|&byte| byte == b' ')
}

/// Where `name` stands among `names`.
fn position(names: &str, name: &str) -> Option<usize> {
    let name = name.trim().as_bytes();
    each(names).position(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn is_among(names: &str, name: &str) -> bool {
    position(names, name).is_some()
}

/// `name` in lower case, with nothing between its words.
fn joined(name: &str) -> String {
    name.to_ascii_lowercase().replace([' ', '_', '-'], "")
}

/// The names that may hold puzzles, the likeliest first.
pub(super) fn puzzle_names() -> impl Iterator<Item = &'static str> {
    PUZZLES.split(' ').chain(MAYBE_PUZZLES.split(' '))
}

/// How likely `name` is to hold puzzles, if it may: 0 is the likeliest.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    position(PUZZLES, name).or_else(|| Some(PUZZLES.len() + position(MAYBE_PUZZLES, name)?))
}

/// The same for a column, which may have a longer name.
pub(super) fn column_rank(name: &str) -> Option<usize> {
    puzzle_rank(name).or_else(|| {
        let name = joined(name);
        let stem = FORMS.split(' ').find_map(|form| name.strip_suffix(form))?;
        position(PUZZLES, stem).map(|rank| PUZZLES.len() / 2 + rank)
    })
}

/// Whether a value under `name` that is no puzzle is a puzzle gone wrong.
pub(super) fn means_puzzle(name: &str) -> bool {
    is_among(PUZZLES, name)
}

pub(super) fn is_beside_puzzle(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    BESIDE_PUZZLES.split(' ').any(|part| name.contains(part))
}

/// What a field suggests, in another program's words. The later, the harder to settle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variant {
    /// Other regions, or more houses.
    Shape,
    /// Words that name no rule, and may yet stand for one.
    Unclear,
    /// A rule that no shape can hold.
    Rule,
}

/// How a name bears on the rules of its puzzle.
pub(super) enum Sense {
    /// One of [`KINDS`].
    Kind,
    /// One of [`LABELS`].
    Label,
    /// One of [`MAPS`].
    Map,
    /// It names the variant itself.
    Flag(Variant),
}

impl Sense {
    pub fn of(name: &str) -> Option<Self> {
        let name = joined(name);
        let stem = without_prefixes(&name);
        Some(match stem {
            _ if is_among(KINDS, stem) => Self::Kind,
            _ if is_among(LABELS, stem) => Self::Label,
            _ if is_among(MAPS, stem) => Self::Map,
            "x" if name != stem => Self::Flag(Variant::Shape),
            // No shape has extra regions.
            _ if name.starts_with("extra") => Self::Flag(named(stem).and(Some(Variant::Rule))?),
            _ => Self::Flag(named(stem)?),
        })
    }

    /// The variant that `value` may stand for, beyond any list of rules that the puzzle has.
    pub fn variant(self, value: &str, has_rules: bool) -> Option<Variant> {
        let meaning = |word: &str| match named(word) {
            _ if word == "x" => Some(Variant::Shape),
            _ if is_among(LISTED, word) => (!has_rules).then_some(Variant::Rule),
            None => Some(Variant::Unclear),
            named => named,
        };
        match self {
            Self::Kind => telling(&value.to_ascii_lowercase())
                .filter_map(meaning)
                .max(),
            Self::Label => labelled(value).filter(|&it| !has_rules || it == Variant::Shape),
            Self::Map => guess::region_map(&value.replace(|c: char| !c.is_alphanumeric(), ""))
                .and_then(|shape| shape.boxes().is_none().then_some(Variant::Shape)),
            Self::Flag(variant) => (!is_among("false no none 0", value)).then_some(variant),
        }
    }
}

/// The variant that `label` names, if any. Its other words do not count.
pub(super) fn labelled(label: &str) -> Option<Variant> {
    let label = label.to_ascii_lowercase();
    match telling(&label).eq(["x"]) {
        true => Some(Variant::Shape),
        false if label.contains(NOT_RULES[0]) => None,
        false => telling(&label)
            .map(without_prefixes)
            .filter_map(named)
            .max(),
    }
}

/// The words of `kind` that say more than its size and that it is a Sudoku.
fn telling(kind: &str) -> impl Iterator<Item = &str> {
    let is_size = |word: &str| !kind.starts_with('[') && word.starts_with(char::is_numeric);
    let words = kind.split(|c: char| !c.is_alphanumeric());
    words.filter(move |word| !word.is_empty() && !is_among(PLAIN, word) && !is_size(word))
}

fn without_prefixes(name: &str) -> &str {
    (PREFIXES.split(' ')).fold(name, |name, prefix| {
        name.strip_prefix(prefix).unwrap_or(name)
    })
}

/// The variant whose name `word` begins with.
fn named(word: &str) -> Option<Variant> {
    let begins = |stems| each(stems).any(|stem| word.as_bytes().starts_with(stem));
    let variant =
        (begins(SHAPES).then_some(Variant::Shape)).or(begins(RULES).then_some(Variant::Rule));
    variant.filter(|_| !NOT_RULES.iter().any(|part| word.contains(part)))
}
