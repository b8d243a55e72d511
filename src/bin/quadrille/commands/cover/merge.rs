//! A shard's count as a record that says what it is a count of, and `--merge`, which adds them up.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use quadrille::cover::Shard;
use quadrille::sudoku::read;
use quadrille::{Count, Encoding};

use super::named::Named;

use crate::io::{output, source};

/// The most missing shards that an error names.
const NAMED: usize = 20;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Record {
    /// The shards of two versions need not fit together.
    pub version: String,
    pub problem: String,
    pub shard: Shard,
    /// If not, the count is only of the solutions so far.
    pub finished: bool,
    pub count: Count,
    /// The order of the group, if the count is of distinct solutions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symmetries: Option<u64>,
}

/// FNV-1a of the items and options in their order, which is all that the shards depend on.
pub fn fingerprint(Named { problem, .. }: &Named) -> String {
    let mut hash: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    let mut add = |word: &str| {
        for byte in word.bytes().chain([b' ']) {
            hash = (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
        }
    };
    for (item, times) in problem.primary_items() {
        add(&format!("{}:{}|{item}", times.start(), times.end()));
    }
    problem.secondary_items().for_each(|item| add(item));
    for (option, _) in problem.options() {
        add("\n");
        for (item, colour) in problem.items_of(option) {
            add(item);
            add(colour.map_or("", |colour| colour));
        }
    }
    format!("{hash:032x}")
}

/// The record of each shard so far, by its index, and the place where it was read.
type Records = BTreeMap<u32, (Record, String)>;

pub fn run(files: &[PathBuf]) -> Result<()> {
    let mut records = Records::new();
    for path in files {
        let input = source::open(path).context(source::name(path))?;
        for (number, line) in (1_u64..).zip(read::lines(input, Encoding::default())) {
            let place = format!("{}: line {number}", source::name(path));
            let line = line.map_err(|error| anyhow!("{place}: {}", error.cause()))?;
            if !line.trim().is_empty() {
                add(&mut records, &line, place.clone()).context(place)?;
            }
        }
    }
    let Some(shards) = records.values().next().map(|(it, _)| it.shard.count()) else {
        bail!("every shard is missing: there is no record to merge");
    };
    let missing = (0..shards).filter(|index| !records.contains_key(index));
    let names = missing.clone().map(|at| format!("{}/{shards}", at + 1));
    let names = names.take(NAMED).join(", ");
    match missing.count() {
        0 => {}
        1 => bail!("shard {names} is missing"),
        count @ ..=NAMED => bail!("{count} shards are missing: {names}"),
        count => bail!("{count} shards are missing: {names}, ..."),
    }
    let total: Count = records.into_values().map(|(record, _)| record.count).sum();
    output::print(format!("{total}\n"));
    Ok(())
}

/// Adds the record on `line`, or says why not.
fn add(records: &mut Records, line: &str, place: String) -> Result<()> {
    let refusal = "not a whole record of `cover --shard I/N --format json`";
    let record @ Record { shard, .. } = serde_json::from_str(line).context(refusal)?;
    if let Some((other, place)) = records.values().next() {
        let foreign = format!("shard {shard} is foreign: beside {place}, it");
        let (version, theirs, shards) = (&record.version, &other.version, other.shard.count());
        if version != theirs {
            bail!("{foreign} was counted by version {version}, not {theirs}");
        } else if record.problem != other.problem {
            bail!("{foreign} is of another problem");
        } else if record.symmetries != other.symmetries {
            bail!("{foreign} differs in --distinct");
        } else if shard.count() != shards {
            bail!("{foreign} is not one of {shards}");
        }
    }
    ensure!(record.finished, "shard {shard} is unfinished");
    match records.insert(shard.index(), (record, place)) {
        Some((_, other)) => bail!("shard {shard} is repeated from {other}"),
        None => Ok(()),
    }
}
