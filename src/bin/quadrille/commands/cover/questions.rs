//! `--cheapest`, `--sample`, `--forced` and `--why`

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use quadrille::Stop;
use quadrille::cover::{Cheapest, OptionId, Search};

use super::spell::Format;
use super::{Args, Named, no_solution, stats};
use crate::io::output;
use crate::status::{Failure, Outcome, Status};

/// The most solutions that `--cheapest` keeps.
const MOST_CHEAPEST: u64 = 100_000;
/// At a terminal, better solutions are announced once the search has taken this long.
const SLOW: Duration = Duration::from_secs(1);

pub fn cheapest(args: &Args, problem: &Named, search: Search<usize>) -> Outcome {
    let count = match args.limit.unwrap_or(1) {
        0 => return Ok(Status::Success),
        count @ ..=MOST_CHEAPEST => count as usize,
        _ => {
            return Err(Failure::usage(format_args!(
                "--cheapest takes a --limit of at most {MOST_CHEAPEST}"
            )));
        }
    };
    let mut cheapest = search.cheapest(count);
    let began = Instant::now();
    let (outcome, time) = (watch(args, &mut cheapest, began), began.elapsed());
    output::print_each(cheapest.solutions(), |solution, lines| {
        args.format
            .solution(problem, Some(solution.cost()), solution.ids(), lines);
    })?;
    stats::report(args, time, cheapest.statistics(), cheapest.summary());
    let Some(bound) = cheapest.lower_bound() else {
        return no_solution();
    };
    outcome.inspect_err(|&stop| {
        output::warn(format_args!("the proved lower bound is {bound}"));
        if stop == Stop::Memory && count > 1 {
            output::warn("the solutions may take 128 MiB at most: try a lower --limit");
        }
    })?;
    Ok(Status::Success)
}

/// Runs `cheapest` to its end, and announces better solutions to anyone who is likely to be waiting.
fn watch(args: &Args, cheapest: &mut Cheapest<usize>, began: Instant) -> Result<(), Stop> {
    while let Some(cost) = cheapest.improve()?.map(|better| better.cost()) {
        let is_asked = args.stats && args.format != Format::Json;
        if is_asked || began.elapsed() > SLOW && io::stderr().is_terminal() {
            let bound = cheapest.lower_bound().unwrap_or(cost);
            output::warn(format_args!(
                "a solution of cost {cost}; lower bound {bound}"
            ));
        }
    }
    Ok(())
}

pub fn sample(args: &Args, problem: &Named, search: &Search<usize>, count: usize) -> Outcome {
    let samples = search.sample(count, args.seed.unwrap_or(0));
    let samples = samples.inspect_err(|stop| {
        output::warn(match stop {
            Stop::Memory => "the samples may take 128 MiB at most: ask for fewer",
            _ => "samples need a whole count; --first --seed S does not, but is not uniform",
        });
    })?;
    if samples.len() < count {
        return no_solution();
    }
    output::print_each(&samples, |sample, lines| {
        args.format
            .solution(problem, None, sample.iter().copied(), lines);
    })?;
    Ok(Status::Success)
}

pub fn forced(args: &Args, problem: &Named, search: &Search<usize>) -> Outcome {
    let Some(forced) = search.forced()? else {
        return no_solution();
    };
    let [always, never] = [forced.always, forced.never].map(|options: Vec<OptionId>| {
        let has_gap = args.format != Format::Json && !options.is_empty();
        let mut text = String::from(if has_gap { " " } else { "" });
        args.format.options(problem, options.into_iter(), &mut text);
        text
    });
    output::print(match args.format {
        Format::Json => format!("{{\"always\":{always},\"never\":{never}}}\n"),
        _ => format!("always:{always}\nnever:{never}\n"),
    })?;
    Ok(Status::Success)
}

pub fn why(args: &Args, problem: &Named, search: &Search<usize>) -> Outcome {
    let Some(core) = search.why()? else {
        output::warn("the problem has a solution");
        return Ok(Status::Unsolved);
    };
    let items: Vec<&str> = core
        .items
        .iter()
        .map(|&nth| &*problem.items()[nth])
        .collect();
    let items = args.format.items(&items);
    let line = match args.format {
        Format::Json => {
            format!(
                r#"{{"items":{items},"minimal":{}}}"#,
                core.stopped.is_none()
            )
        }
        _ => items,
    };
    output::print(line + "\n")?;
    let Some(stop) = core.stopped else {
        return Ok(Status::Success);
    };
    output::warn("these items cannot all be covered, but fewer of them may be to blame");
    Err(stop.into())
}
