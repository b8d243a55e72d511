//! `--count`, `--first` and `--all`, of all the solutions or of the distinct ones.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use either::{Either, for_both};
use quadrille::cover::{Distinct, DistinctError, Search};
use quadrille::{Limits, Stop};

use super::merge::{self, Record};
use super::named::{Format, Named};
use super::question::Question;
use super::stats;

use crate::io::output;
use crate::io::status::Status;

/// The steps between two looks at whether a count has outgrown its memo.
const MEMO_CHECK: u64 = 1 << 22;
/// Solutions are printed once the search has gone this many steps without another.
const PATIENCE: u64 = 1 << 16;
/// They are also printed once the oldest has waited this long.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// The two have the same methods, which `for_both!` calls.
type Listing<'p> = Either<Search<'p, usize>, Distinct<'p, usize>>;

pub fn run(
    question: &Question,
    named: &Named,
    search: Search<usize>,
    limits: &Limits,
) -> Result<()> {
    let began = Instant::now();
    let mut search = match question.distinct {
        false => Either::Left(search),
        true => match search.distinct() {
            Err(DistinctError::Stopped(stop)) => bail!(stop),
            distinct => Either::Right(distinct?),
        },
    };
    if let Some(order) = search.as_ref().right().map(Distinct::symmetries) {
        output::warn(format_args!("the group of symmetries has order {order}"));
    }
    let outcome = match question.first || question.all {
        true => list(question, named, &mut search, limits),
        false => count(question, named, &mut search, limits),
    };
    let medium = question.stats(named.format);
    let (statistics, summary) = for_both!(search, it => (it.statistics(), it.summary()));
    stats::report(medium, began.elapsed(), statistics, summary);
    outcome
}

fn count(question: &Question, named: &Named, search: &mut Listing, limits: &Limits) -> Result<()> {
    for_both!(search, it => it.set_limits(limits.clone().steps(MEMO_CHECK)));
    let mut has_warned = false;
    let counted = loop {
        let counted = match question.limit {
            Some(limit) => for_both!(search, it => it.count_up_to(limit)).map(Into::into),
            None => for_both!(search, it => it.count()),
        };
        if counted.is_err() && !has_warned && for_both!(search, it => it.has_outgrown_memo()) {
            let message = format!("the count has outgrown its memo of {} MiB", question.memo);
            output::warn(message + ": a larger --memo would speed it up");
            for_both!(search, it => it.set_limits(limits.clone()));
            has_warned = true;
        } else if counted != Err(Stop::Steps) {
            break counted;
        }
    };
    let (so_far, done, summary) =
        for_both!(search, it => (it.found(), it.progress(), it.summary()));
    let count = counted.clone().unwrap_or(so_far);
    if named.format == Format::Json {
        output::print(output::json_line(&Record {
            version: env!("CARGO_PKG_VERSION").into(),
            problem: merge::fingerprint(named),
            shard: question.shard.unwrap_or_default(),
            finished: counted.is_ok() && question.limit.is_none_or(|limit| count < limit),
            count,
            symmetries: summary.symmetries.filter(|_| question.distinct),
        }));
    } else if counted.is_ok() {
        output::print(format!("{count}\n"));
    } else {
        // A partial count stays out of the output, where it would be taken for the whole.
        let share = format!("about {:.1}% of the search", 100.0 * done);
        output::warn(format_args!("{count} solutions so far, in {share}"));
    }
    Ok(counted.map(drop)?)
}

fn list(question: &Question, named: &Named, search: &mut Listing, limits: &Limits) -> Result<()> {
    let most = question.limit.or(question.first.then_some(1));
    let (mut found, mut lines, mut printed) = (0, output::Buffer::default(), Instant::now());
    while Some(found) != most {
        let is_slow = match for_both!(search, it => it.next_solution()) {
            Ok(Some(solution)) => {
                named.solution(&mut lines, None, solution.ids())?;
                found += 1;
                printed.elapsed() > LONGEST_WAIT
            }
            // The solutions may all lie in other shards.
            Ok(None) if found == 0 && question.shard.is_none() => return no_solution(),
            Ok(None) => break,
            Err(Stop::Steps) => true,
            Err(stop) => bail!(stop),
        };
        // From now on the search pauses when it is slow, so that no solution waits long to be printed.
        if found == 1 {
            for_both!(search, it => it.set_limits(limits.clone().steps(PATIENCE)));
        }
        if is_slow {
            lines.flush();
            printed = Instant::now();
        }
    }
    Ok(())
}

pub fn no_solution() -> Result<()> {
    output::give_up(Status::Unsolved, "the problem has no solution")
}
