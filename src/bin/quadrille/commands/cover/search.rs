//! `--count`, `--estimate`, `--first` and `--all`

use std::time::Duration;

use quadrille::cover::Search;
use quadrille::sudoku::census::ScaledEstimate;
use quadrille::{Estimate, Limits, Stop};

use super::listing::Listing;
use super::merge::Record;
use super::spell::Format;
use super::{Args, Named, no_solution};
use crate::args::caveat;
use crate::io::output;
use crate::status::{Failure, Outcome, Status};

/// The steps between two looks at whether a count has outgrown its memo.
const MEMO_CHECK: u64 = 1 << 22;
/// Solutions are printed once they fill this many bytes, or the search has gone this many steps
/// without another.
const BATCH_BYTES: usize = 1 << 15;
const PATIENCE: u64 = 1 << 16;
/// Or once the oldest has waited this long.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

pub fn count(args: &Args, problem: &Named, search: &mut dyn Listing, limits: &Limits) -> Outcome {
    search.set_limits(limits.clone().steps(MEMO_CHECK));
    let count_on = |search: &mut dyn Listing| match args.limit {
        Some(limit) => search.count_up_to(limit).map(Into::into),
        None => search.count(),
    };
    let counted = loop {
        let counted = count_on(search);
        if counted.is_err() && search.has_outgrown_memo() {
            let memo = args.memo;
            output::warn(format_args!(
                "the count has outgrown its memo of {memo} MiB: a larger --memo would speed it up"
            ));
            search.set_limits(limits.clone());
            break count_on(search);
        } else if counted != Err(Stop::Steps) {
            break counted;
        }
    };
    if args.format == Format::Json {
        let count = counted.clone().unwrap_or_else(|_| search.found());
        let finished = counted.is_ok() && args.limit.is_none_or(|limit| count < limit);
        let record = Record::new(args, problem, finished, count, search.summary());
        print_json(&record)?;
        return counted.map(|_| Status::Success).map_err(Failure::from);
    }
    // A partial count stays off standard output, where it would be taken for the whole.
    let count = counted.inspect_err(|_| {
        let (found, percent) = (search.found(), 100.0 * search.progress());
        output::warn(format_args!(
            "{found} solutions so far, in about {percent:.1}% of the search"
        ));
    })?;
    output::print(format!("{count}\n"))?;
    Ok(Status::Success)
}

pub fn estimate(args: &Args, search: &Search<usize>) -> Outcome {
    let tree = search.estimate(args.samples, args.seed.unwrap_or(0))?;
    if let Some(caveat) = caveat(&tree.solutions) {
        output::warn(caveat);
    }
    if args.format == Format::Json {
        return print_json(&tree);
    }
    let line = |what, estimate: Estimate| format!("{} {what}\n", ScaledEstimate::from(estimate));
    output::print(line("solutions", tree.solutions) + &line("nodes", tree.nodes))?;
    Ok(Status::Success)
}

pub fn list(args: &Args, problem: &Named, search: &mut dyn Listing, limits: &Limits) -> Outcome {
    let most = if args.first {
        1
    } else {
        args.limit.unwrap_or(u64::MAX)
    };
    let (mut found, mut lines) = (0, String::new());
    let mut due = Limits::new().timeout(LONGEST_WAIT);
    let mut outcome = Ok(Status::Success);
    while found < most {
        let can_wait = match search.next_solution() {
            Ok(Some(solution)) => {
                args.format
                    .solution(problem, None, solution.ids(), &mut lines);
                found += 1;
                lines.len() < BATCH_BYTES && due.check().is_ok()
            }
            Ok(None) => break,
            Err(Stop::Steps) => false,
            Err(stop) => {
                outcome = Err(stop.into());
                break;
            }
        };
        // From now on the search pauses when it is slow, so that no solution waits long to be printed.
        if found == 1 {
            search.set_limits(limits.clone().steps(PATIENCE));
        }
        if !can_wait && !lines.is_empty() {
            output::print(&lines)?;
            lines.clear();
            due = Limits::new().timeout(LONGEST_WAIT);
        }
    }
    output::print(&lines)?;
    // The solutions may all lie in other shards.
    if found == 0 && most > 0 && outcome.is_ok() && args.shard.is_none() {
        return no_solution();
    }
    outcome
}

fn print_json(value: &impl serde::Serialize) -> Outcome {
    let line = serde_json::to_string(value).map_err(|error| Failure::Output(error.into()))?;
    output::print(line + "\n")?;
    Ok(Status::Success)
}
