//! `--stats`: what a search did, on standard error.

use std::time::Duration;

use quadrille::cover::{Statistics, Summary};

use super::Args;
use super::spell::Format;
use crate::io::output;

#[derive(serde::Serialize)]
struct Report {
    seconds: f64,
    #[serde(flatten)]
    statistics: Statistics,
    #[serde(flatten)]
    summary: Summary,
}

/// Reports on a search that took so much `time`, if that was asked for.
pub fn report(args: &Args, time: Duration, statistics: Statistics, summary: Summary) {
    let report = Report {
        seconds: time.as_secs_f64(),
        statistics,
        summary,
    };
    match serde_json::to_string(&report) {
        _ if !args.stats => {}
        Ok(json) if args.format == Format::Json => output::print_messages(&(json + "\n")),
        _ => output::warn(in_words(&report)),
    }
}

fn in_words(report: &Report) -> String {
    let (Statistics { nodes, updates, .. }, summary) = (report.statistics, report.summary);
    let (options, items) = (summary.removed_options, summary.removed_items);
    let clauses = [
        Some(format!(
            "{nodes} nodes, {updates} updates, {:.3} s",
            report.seconds
        )),
        (summary.pieces).map(|pieces| {
            format!("presolve removed {options} options and {items} items; pieces: {pieces}")
        }),
        (summary.symmetries).map(|order| match order {
            u64::MAX => format!("symmetries: {order} or more"),
            _ => format!("symmetries: {order}"),
        }),
        summary.width.map(|width| format!("width: {width}")),
        summary
            .algorithm
            .map(|algorithm| format!("method: {algorithm}")),
    ];
    Vec::from_iter(clauses.into_iter().flatten()).join("; ")
}
