//! Answers a question about a problem. Counting and listing are in [`search`].

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use itertools::Itertools;
use quadrille::Stop;
use quadrille::cover::Search;
use quadrille::sudoku::census::ScaledEstimate;

use super::named::{Format, Named};
use super::question::Question;
use super::search::{self, no_solution};
use super::{merge, stats};
use crate::args::{self, Medium, caveat};
use crate::io::status::Status;
use crate::io::{output, progress};

/// The most solutions that `--cheapest` keeps.
const MOST_CHEAPEST: u64 = 100_000;
/// At a terminal, better solutions are announced once the search has taken this long.
const SLOW: Duration = Duration::from_secs(1);

/// Answers the `question` about the problem that `read` gives.
pub fn answer(question: &Question, read: impl FnOnce() -> Result<Named>) -> Result<()> {
    if !question.merge.is_empty() {
        return merge::run(&question.merge);
    }
    let (named, seed) = (&read()?, question.seed.unwrap_or(0));
    let search = (named.problem.search())
        .engine(question.search.engine)
        .threads(args::threads())
        .shard(question.shard.unwrap_or_default())
        .memo_bytes(question.memo.saturating_mul(1 << 20));
    let search = question.seed.into_iter().fold(search, Search::seed);
    progress::gauge("searching", |limits| {
        let search = search.limits(limits.clone());
        match question.sample {
            Some(count) => sample(named, &search, count as usize, seed),
            _ if question.estimate => estimate(named, &search, question.samples, seed),
            _ if question.cheapest => cheapest(question, named, search),
            _ if question.forced => forced(named, &search),
            _ if question.why => why(named, &search),
            _ => search::run(question, named, search, &limits),
        }
    })
}

fn cheapest(question: &Question, named: &Named, search: Search<usize>) -> Result<()> {
    let count = match question.limit.unwrap_or(1) {
        0 => return Ok(()),
        count @ ..=MOST_CHEAPEST => count as usize,
        _ => bail!("--cheapest takes a --limit of at most {MOST_CHEAPEST}"),
    };
    let medium = question.stats(named.format);
    let (mut cheapest, began) = (search.cheapest(count), Instant::now());
    let outcome = loop {
        let cost = match cheapest.improve() {
            Ok(Some(better)) => better.cost(),
            end => break end.map(drop),
        };
        // Better solutions are announced to anyone who is likely to be waiting.
        if medium == Some(Medium::Text) || began.elapsed() > SLOW && io::stderr().is_terminal() {
            let bound = cheapest.lower_bound().unwrap_or(cost);
            output::warn(format!("a solution of cost {cost}; lower bound {bound}"));
        }
    };
    let (time, mut lines) = (began.elapsed(), output::Buffer::default());
    (cheapest.solutions())
        .try_for_each(|it| named.solution(&mut lines, Some(it.cost()), it.ids()))?;
    lines.flush();
    stats::report(medium, time, cheapest.statistics(), cheapest.summary());
    let Some(bound) = cheapest.lower_bound() else {
        return no_solution();
    };
    Ok(outcome.inspect_err(|&stop| {
        output::warn(format_args!("the proved lower bound is {bound}"));
        if stop == Stop::Memory && count > 1 {
            output::warn("the solutions may take 128 MiB at most: try a lower --limit");
        }
    })?)
}

fn estimate(named: &Named, search: &Search<usize>, samples: u64, seed: u64) -> Result<()> {
    let tree = search.estimate(samples, seed)?;
    caveat(&tree.solutions).inspect(|caveat| output::warn(caveat));
    let [solutions, nodes] = [tree.solutions, tree.nodes].map(ScaledEstimate::from);
    output::print(match named.format {
        Format::Json => output::json_line(&tree),
        _ => format!("{solutions} solutions\n{nodes} nodes\n"),
    });
    Ok(())
}

fn sample(named: &Named, search: &Search<usize>, count: usize, seed: u64) -> Result<()> {
    let samples = search.sample(count, seed).inspect_err(|stop| {
        output::warn(match stop {
            Stop::Memory => "the samples may take 128 MiB at most: ask for fewer",
            _ => "samples need a whole count; --first --seed S does not, but is not uniform",
        });
    })?;
    if samples.len() < count {
        return no_solution();
    }
    let mut lines = output::Buffer::default();
    let print = |ids: Vec<_>| named.solution(&mut lines, None, ids.into_iter());
    Ok(samples.into_iter().try_for_each(print)?)
}

fn forced(named: &Named, search: &Search<usize>) -> Result<()> {
    let Some(forced) = search.forced()? else {
        return no_solution();
    };
    let [always, never] = [forced.always, forced.never].map(|ids| named.options(ids.into_iter()));
    output::print(match named.format {
        Format::Json => format!("{{\"always\":[{always}],\"never\":[{never}]}}\n"),
        _ => format!("always: {always}\nnever: {never}\n").replace(" \n", "\n"),
    });
    Ok(())
}

fn why(named: &Named, search: &Search<usize>) -> Result<()> {
    let Some(core) = search.why()? else {
        return output::give_up(Status::Unsolved, "the problem has a solution");
    };
    let (names, minimal) = (named.problem.items(), core.stopped.is_none());
    let items = |gap| (core.items.iter().map(|&nth| named.word(&names[nth]))).join(gap);
    output::print(match named.format {
        Format::Json => format!("{{\"items\":[{}],\"minimal\":{minimal}}}\n", items(",")),
        _ => items(" ") + "\n",
    });
    if let Some(stop) = core.stopped {
        output::warn("these items cannot all be covered, but fewer of them may be to blame");
        bail!(stop);
    }
    Ok(())
}
