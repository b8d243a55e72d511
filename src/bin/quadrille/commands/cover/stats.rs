//! `--stats`: what a search did, on standard error.

use std::time::Duration;

use itertools::Itertools;
use quadrille::cover::{Statistics, Summary};
use serde_json::json;

use crate::args::Medium;
use crate::io::output;

/// Reports on a search that took so much `time`, if a `medium` was asked for.
pub fn report(medium: Option<Medium>, time: Duration, statistics: Statistics, summary: Summary) {
    let (Statistics { nodes, updates, .. }, seconds) = (statistics, time.as_secs_f64());
    if medium == Some(Medium::Json) {
        let mut report = json!(summary);
        (report["nodes"], report["updates"]) = (nodes.into(), updates.into());
        report["seconds"] = seconds.into();
        output::print_messages(&output::json_line(&report));
    } else if medium.is_some() {
        let (options, items) = (summary.removed_options, summary.removed_items);
        let removed = format!("presolve removed {options} options and {items} items");
        let or_more = |order| if order == u64::MAX { " or more" } else { "" };
        let clauses = [
            Some(format!("{nodes} nodes, {updates} updates, {seconds:.3} s")),
            summary.pieces.map(|it| format!("{removed}; pieces: {it}")),
            (summary.symmetries).map(|it| format!("symmetries: {it}{}", or_more(it))),
            summary.width.map(|it| format!("width: {it}")),
            summary.algorithm.map(|it| format!("method: {it}")),
        ];
        output::warn(clauses.iter().flatten().join("; "));
    }
}
