//! A step that is a tree, in words: its gist for the sentence, and its branches as numbered lines.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::geometry::Unit;
use super::sentence::{all, any};
use super::{Cause, Inference, Statement, Step, Technique};

/// What `branches` assume and where they end. If they are the places of a digit, `unit` has those.
pub(super) fn gist(
    branches: &[Vec<Inference>],
    unit: Option<Unit>,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let assumptions = branches.iter().map(|branch| branch[0].statement);
    let candidates = assumptions.clone().map(|assumption| assumption.candidate);
    let (first, end) = match &branches[0][..] {
        [first, .., last] | [first @ last] => (first.statement, last.statement),
        [] => return Ok(()),
    };
    match (branches, unit) {
        ([_], _) => {
            let (cell, digit) = (end.candidate.cell, end.candidate.digit);
            return write!(f, "if {first}, then {cell} both is and is not {digit}");
        }
        (_, Some(unit)) => {
            let (digit, house) = (first.candidate.digit, unit.house());
            let cells = any(candidates.map(|candidate| candidate.cell));
            write!(f, "whether the {digit} of {house} is in {cells}")?;
        }
        _ if assumptions.clone().all(|assumption| assumption.holds) => {
            let digits = any(candidates.map(|candidate| candidate.digit));
            write!(f, "whether {} is {digits}", first.candidate.cell)?;
        }
        _ => write!(f, "whether or not {first}")?,
    }
    write!(f, ", {end}")
}

/// Writes a line for each inference of `step`, each after a line end.
pub(super) fn write(step: &Step, f: &mut Formatter<'_>) -> fmt::Result {
    Outline::default().branches(step, 1, f)
}

#[derive(Default)]
struct Outline<'a> {
    lines: usize,
    /// The statements that the next line may cite, with the numbers of their lines.
    known: Vec<(Statement, usize)>,
    /// The patterns that have been put into words, with the numbers of their lines.
    told: Vec<(&'a Step, usize)>,
}

impl<'a> Outline<'a> {
    fn branches(&mut self, step: &'a Step, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
        let outer = self.known.len();
        for branch in step.branches() {
            for inference in branch {
                self.lines += 1;
                let (statement, number) = (inference.statement, self.lines);
                let indent = 2 * (depth + usize::from(inference.cause != Cause::Assumption));
                write!(f, "\n{:indent$}({number}) ", "")?;
                self.inference(inference, f)?;
                let mut own = self.known[outer..].iter();
                if let Some((_, denied)) =
                    own.find(|(known, _)| known.candidate == statement.candidate)
                {
                    write!(f, "; but that contradicts ({denied})")?;
                }
                f.write_str(".")?;
                if let Cause::Step(step) = &inference.cause {
                    self.nested(step, depth + 2, f)?;
                }
                self.known.push((statement, number));
            }
            self.known.truncate(outer);
        }
        Ok(())
    }

    /// Writes the step that the last line rests on, or refers to the line that has its pattern.
    fn nested(&mut self, step: &'a Step, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
        let key = |step: &'a Step| (step.technique, step.pattern, &step.reason);
        if let Some((_, line)) = self.told.iter().find(|(told, _)| key(told) == key(step)) {
            let name = match step.technique {
                Technique::XWing => step.technique.title().into(),
                technique => technique.title().to_lowercase(),
            };
            return write!(f, " The same {name} as ({line}).");
        }
        if step.branches().is_empty() {
            self.told.push((step, self.lines));
        }
        write!(f, " {step}")?;
        self.branches(step, depth, f)
    }

    fn inference(&self, inference: &Inference, f: &mut Formatter<'_>) -> fmt::Result {
        let statement = inference.statement;
        match inference.cause {
            Cause::Assumption => return write!(f, "Suppose {statement}"),
            Cause::LastCandidate => write!(f, "{statement}, its last candidate"),
            Cause::LastPlace(house) => write!(f, "{statement}, the last place in {house}"),
            Cause::Conflict | Cause::Step(_) => write!(f, "{statement}"),
        }?;
        // A nested chain may state again what is known around it. The nearer line is cited.
        let line = |premise| self.known.iter().rfind(|(known, _)| known == premise);
        let mut cited = Vec::from_iter(
            inference
                .premises
                .iter()
                .filter_map(line)
                .map(|known| known.1),
        );
        if cited.is_empty() {
            return Ok(());
        }
        cited.sort_unstable();
        let numbers = cited.iter().map(|number| format!("({number})"));
        write!(f, ", by {}", all(numbers))
    }
}
