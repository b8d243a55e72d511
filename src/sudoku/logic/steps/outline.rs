//! A step that is a tree, in words: a summary for its sentence, and its branches as numbered lines.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::sentence::{all, any};
use super::statement::{Candidate, Statement};
use super::step::{Cause, Inference, Step};
use super::technique::Technique;

/// What the branches of `step` assume, and where they end.
pub fn summary(step: &Step) -> String {
    let branch = &step.branches[0];
    let (first, end) = (branch[0].statement, branch[branch.len() - 1].statement);
    let Candidate { cell, digit } = first.candidate;
    let assumed = step.branches.iter().map(|it| it[0].statement.candidate);
    match (&step.branches[1..], step.areas.first()) {
        ([], _) => {
            let Candidate { cell, digit } = end.candidate;
            format!("if {first}, then {cell} both is and is not {digit}")
        }
        ([second], _) if !second[0].statement.holds => format!("whether or not {first}, {end}"),
        (_, Some(house)) => {
            let cells = any(assumed.map(|each| each.cell));
            format!("whether the {digit} of {house} is in {cells}, {end}")
        }
        (_, None) => {
            let digits = any(assumed.map(|each| each.digit));
            format!("whether {cell} is {digits}, {end}")
        }
    }
}

#[derive(Default)]
pub struct Outline<'a> {
    lines: usize,
    /// The statements that the next line may cite, with the numbers of their lines.
    known: Vec<(Statement, usize)>,
    /// The patterns that have been put into words, with the numbers of their lines.
    told: Vec<(&'a Step, usize)>,
}

impl<'a> Outline<'a> {
    /// Writes a line for each inference of `step`, each after a line end and indented by `depth`.
    pub fn write(&mut self, step: &'a Step, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
        let outer = self.known.len();
        for branch in &step.branches {
            for inference in branch {
                self.lines += 1;
                let (statement, number) = (inference.statement, self.lines);
                let indent = 2 * (depth + usize::from(inference.cause != Cause::Assumption));
                write!(f, "\n{:indent$}({number}) ", "")?;
                self.inference(inference, f)?;
                let mut own = self.known[outer..].iter();
                match own.find(|known| known.0.candidate == statement.candidate) {
                    Some((_, denied)) => write!(f, "; but that contradicts ({denied})."),
                    None => f.write_str("."),
                }?;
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
        let key = |step: &'a Step| (step.technique, step.values, &step.cells, &step.areas);
        if let Some((_, line)) = self.told.iter().find(|(told, _)| key(told) == key(step)) {
            let name = match step.technique {
                Technique::XWing => step.technique.title().into(),
                technique => technique.title().to_lowercase(),
            };
            return write!(f, " The same {name} as ({line}).");
        }
        if step.branches.is_empty() {
            self.told.push((step, self.lines));
        }
        write!(f, " {step}")?;
        self.write(step, depth, f)
    }

    fn inference(&self, inference: &Inference, f: &mut Formatter<'_>) -> fmt::Result {
        let statement = inference.statement;
        match inference.cause {
            Cause::Assumption => write!(f, "Suppose {statement}"),
            Cause::LastCandidate => write!(f, "{statement}, its last candidate"),
            Cause::LastPlace(house) => write!(f, "{statement}, the last place in {house}"),
            Cause::Conflict | Cause::Step(_) => write!(f, "{statement}"),
        }?;
        // A nested chain may state again what is known around it. The nearer line is cited.
        let line = |premise| Some(self.known.iter().rfind(|(known, _)| known == premise)?.1);
        let mut cited = Vec::from_iter(inference.premises.iter().filter_map(line));
        cited.sort_unstable();
        match cited.is_empty() {
            true => Ok(()),
            false => write!(f, ", by {}", all(cited.iter().map(|it| format!("({it})")))),
        }
    }
}
