//! The regression library of HoDoKu, for the techniques that we have.

use std::collections::BTreeSet;

use quadrille::sudoku::logic::{Candidate, Step, Technique};
use quadrille::sudoku::{Candidates, Cell, Digit};

use crate::classic::{ClassicStep, with_marks};
use crate::common::corpus_lines;
use crate::puzzles::grid;

/// The technique and the type that a code stands for.
fn meaning(code: &str) -> Option<(Technique, Option<u8>)> {
    use Technique::*;
    let technique = match code {
        "0000" => FullHouse,
        "0002" => HiddenSingle,
        "0003" => NakedSingle,
        "0100" => Pointing,
        "0101" => Claiming,
        "0110" | "0200" => NakedPair,
        "0111" | "0201" => NakedTriple,
        "0202" => NakedQuad,
        "0210" => HiddenPair,
        "0211" => HiddenTriple,
        "0212" => HiddenQuad,
        "0300" => XWing,
        "0301" => Swordfish,
        "0302" => Jellyfish,
        "0310" | "0320" => FinnedXWing,
        "0311" | "0321" | "03111" | "03211" => FinnedSwordfish,
        "0312" | "0322" | "03121" | "03221" => FinnedJellyfish,
        "0400" => Skyscraper,
        "0401" | "0404" => TwoStringKite,
        "0402" | "0405" => EmptyRectangle,
        "0500" | "0501" => SimpleColouring,
        "0600" | "0601" | "0602" | "0603" => {
            return Some((UniqueRectangle, Some(code.as_bytes()[3] - b'0' + 1)));
        }
        "0606" => HiddenRectangle,
        "0610" => return Some((Bug, Some(1))),
        "0702" => XyChain,
        "0703" => RemotePair,
        "0800" => XyWing,
        "0801" => XyzWing,
        "0803" => WWing,
        "0901" => AlsXz,
        "1101" => SueDeCoq,
        _ => return None,
    };
    Some((technique, None))
}

/// Each is written as its digit, row and column.
fn candidates(field: &str) -> BTreeSet<Candidate> {
    let candidate = |text: &str| {
        let [digit, row, column] = [0, 1, 2].map(|nth| text.as_bytes()[nth] - b'0');
        Candidate {
            cell: Cell::new(usize::from(row) - 1, usize::from(column) - 1).unwrap(),
            digit: Digit::new(digit).unwrap(),
        }
    };
    field.split_whitespace().map(candidate).collect()
}

#[test]
#[ignore = "reads the corpora"]
fn every_case_of_our_techniques() {
    let (mut cases, mut failures) = (0, Vec::new());
    for line in corpus_lines("puzzles/hodoku-reglib.txt") {
        let fields: Vec<&str> = line.split(':').collect();
        let (code, form) = fields[1].split_once('-').unwrap_or((fields[1], ""));
        let Some((technique, variant)) = meaning(code) else {
            continue;
        };
        let mut marks = Candidates::ALL;
        for deleted in candidates(fields[4]) {
            marks[deleted.cell].remove(deleted.digit);
        }
        let board = with_marks(&grid(&fields[3].replace('+', "")), &marks).expect(&line);
        let mut steps = board.instances(technique);
        steps.retain(|step| step.variant() == variant);

        // These are two steps at once: a locked pair or triple is a naked one in a box and in a
        // line, and a Siamese fish or a dual pattern is two that overlap.
        let is_double = matches!(code, "0110" | "0111" | "0404" | "0405") || code.len() == 5;
        let joins = |a: &Step, b: &Step| match technique {
            Technique::TwoStringKite | Technique::EmptyRectangle if is_double => true,
            _ if is_double => a.cells() == b.cells(),
            _ => a == b,
        };
        let effect = |step: &Step| BTreeSet::from_iter(step.removed().chain(step.placed()));
        let expected = &candidates(fields[5]) | &candidates(fields[6]);
        let passed = match form {
            "x" => steps.is_empty(),
            _ => steps.iter().any(|a| {
                let mut partners = steps.iter().filter(|b| joins(a, b));
                partners.any(|b| &effect(a) | &effect(b) == expected)
            }),
        };
        cases += 1;
        if !passed {
            failures.push(format!("{line}\n{steps:#?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!(cases, 760);
}
