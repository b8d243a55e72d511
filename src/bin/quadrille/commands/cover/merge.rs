//! A shard's count as a record that says what it is a count of, and `--merge`, which adds them up.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use quadrille::cover::{Shard, Summary};
use quadrille::{Count, Encoding};

use super::{Args, Named, input};
use crate::io::output;
use crate::status::{Failure, Outcome, Status};

/// The shards of two versions need not fit together.
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most bytes in a record. A problem that can be read has no count so long.
const LONGEST_LINE: usize = 1 << 20;
/// The most missing shards that an error names.
const NAMED: usize = 20;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Record {
    version: String,
    problem: String,
    shard: Shard,
    /// If not, the count is only of the solutions so far.
    finished: bool,
    count: Count,
    /// The order of the group, if the count is of distinct solutions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetries: Option<u64>,
}

impl Record {
    pub fn new(
        args: &Args,
        problem: &Named,
        finished: bool,
        count: Count,
        summary: Summary,
    ) -> Self {
        Self {
            version: VERSION.into(),
            problem: format!("{:032x}", fingerprint(problem)),
            shard: args.shard.unwrap_or_default(),
            finished,
            count,
            symmetries: summary.symmetries.filter(|_| args.distinct),
        }
    }

    /// Why it cannot be added to `first`, if it cannot.
    fn misfit(&self, first: &Self) -> Option<String> {
        if self.version != first.version {
            Some(format!(
                "was counted by version {}, not {}",
                self.version, first.version
            ))
        } else if self.problem != first.problem {
            Some("is of another problem".into())
        } else if self.symmetries != first.symmetries {
            Some("differs in --distinct".into())
        } else if self.shard.count() != first.shard.count() {
            Some(format!("is not one of {}", first.shard.count()))
        } else {
            None
        }
    }
}

/// FNV-1a of the items and options in their order, which is all that the shards depend on.
fn fingerprint(problem: &Named) -> u128 {
    let mut hash: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    let mut add = |word: &str| {
        for byte in word.bytes().chain([b' ']) {
            hash = (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
        }
    };
    problem
        .primary_items()
        .for_each(|(item, times)| add(&format!("{}:{}|{item}", times.start(), times.end())));
    problem.secondary_items().for_each(|item| add(item));
    for (option, _) in problem.options() {
        add("\n");
        for (item, colour) in problem.items_of(option) {
            add(item);
            add(colour.map_or("", |colour| colour));
        }
    }
    hash
}

pub fn run(files: &[PathBuf]) -> Outcome {
    let mut sum = Sum::default();
    for path in files {
        sum.read(path)?;
    }
    output::print(format!("{}\n", sum.total().map_err(Failure::usage)?))?;
    Ok(Status::Success)
}

/// The records so far.
#[derive(Default)]
struct Sum {
    /// The first, which all the others must fit, and the place where it was read.
    first: Option<(Record, String)>,
    /// For each shard, the place where it was read.
    places: Vec<Option<String>>,
    count: Count,
}

impl Sum {
    fn read(&mut self, path: &Path) -> Result<(), Failure> {
        let (name, input) = input::open(path)?;
        let input = Encoding::default().decode(input);
        let (mut input, mut line) = (io::BufReader::new(input), String::new());
        for number in 1_u64.. {
            let place = format!("{name}: line {number}");
            line.clear();
            let added = match (&mut input)
                .take(LONGEST_LINE as u64 + 1)
                .read_line(&mut line)
            {
                Ok(0) => break,
                Ok(length) if length > LONGEST_LINE => Err("a record is at most 1 MiB long".into()),
                Ok(_) if line.trim().is_empty() => Ok(()),
                Ok(_) => self.add(&line, &place),
                Err(error) => Err(error.to_string()),
            };
            added.map_err(|why| Failure::usage(format_args!("{place}: {why}")))?;
        }
        Ok(())
    }

    /// Adds the record on `line`, or says why not.
    fn add(&mut self, line: &str, place: &str) -> Result<(), String> {
        let record: Record = serde_json::from_str(line).map_err(|error| {
            format!("not a whole record of `cover --shard I/N --format json`: {error}")
        })?;
        let shard = record.shard;
        let (first, other) = self
            .first
            .get_or_insert_with(|| (record.clone(), place.into()));
        if let Some(why) = record.misfit(first) {
            return Err(format!(
                "shard {shard} is foreign: beside {other}, it {why}"
            ));
        }
        if !record.finished {
            return Err(format!("shard {shard} is unfinished"));
        }
        self.places.resize(shard.count() as usize, None);
        if let Some(other) = self.places[shard.index() as usize].replace(place.into()) {
            return Err(format!("shard {shard} is repeated from {other}"));
        }
        self.count += record.count;
        Ok(())
    }

    /// The whole count, or which shards are missing.
    fn total(self) -> Result<Count, String> {
        let shards = self.places.len();
        let missing = (1..).zip(&self.places).filter(|(_, place)| place.is_none());
        let names: Vec<_> = missing.map(|(nth, _)| format!("{nth}/{shards}")).collect();
        match names.len() {
            0 if shards == 0 => Err("every shard is missing: there is no record to merge".into()),
            0 => Ok(self.count),
            1 => Err(format!("shard {} is missing", names[0])),
            count @ ..=NAMED => Err(format!("{count} shards are missing: {}", names.join(", "))),
            count => Err(format!(
                "{count} shards are missing: {}, ...",
                names[..NAMED].join(", ")
            )),
        }
    }
}
