//! Any bytes, however they arrive, are refused or are a problem that can be written, read back and searched.
//! The same goes for the pictures of a tiling.

#![no_main]

use std::io::Read;

use libfuzzer_sys::fuzz_target;
use quadrille::cover::Engine;
use quadrille::cover::dlx::{self, ProblemFormat, WriteError};
use quadrille::cover::tiling::Tiling;
use quadrille::{Encoding, Limits};

fuzz_target!(|bytes: &[u8]| {
    let (read, (early, late)) = (dlx::read(bytes), bytes.split_at(bytes.len() / 2));
    assert_eq!(dlx::read(early.chain(late)), read);
    if let Ok(text) = str::from_utf8(bytes) {
        assert_eq!(dlx::parse(text).ok(), read.clone().ok());
        text.parse().into_iter().for_each(check_tiling);
    }
    let formats = [
        ProblemFormat::Dlx,
        ProblemFormat::Matrix,
        ProblemFormat::Sets,
    ];
    let readings = formats.map(|format| dlx::read_as(bytes, Some(format), Encoding::default()));
    // Whatever is read without a format is what one of the formats gives.
    assert!(read.is_err() || readings.contains(&read));
    for (format, reading) in formats.into_iter().zip(readings) {
        if let Ok(document) = reading {
            check(format, &document);
        }
    }
});

fn check_tiling(tiling: Tiling) {
    let Ok(problem) = tiling.problem() else {
        return;
    };
    let search = problem.search().limits(Limits::new().steps(2000));
    if let Some(Ok(solution)) = search.clone().solutions().next() {
        assert!(!tiling.draw(solution).contains('#'));
    }
    if let (Ok(all), Ok(mut distinct)) = (search.clone().count(), search.distinct()) {
        assert!(distinct.count().into_iter().all(|classes| classes <= all));
    }
}

fn check(format: ProblemFormat, document: &dlx::Document) {
    let options = document.problem.options().len() + document.dropped.len();
    assert!(document.names.is_empty() || document.names.len() == options);
    let text = match dlx::to_string(&document.problem) {
        // JSON and CSV can hold names that DLX text cannot.
        Err(WriteError::Name(_)) if format != ProblemFormat::Dlx => return,
        text => text.unwrap(),
    };
    let again = dlx::read(text.as_bytes()).unwrap().problem;
    assert_eq!(dlx::to_string(&again).unwrap(), text);

    let limits = Limits::new().steps(2000);
    let auto = document.problem.search().limits(limits.clone()).count();
    let links = again.search().engine(Engine::Links).limits(limits).count();
    if let (Ok(auto), Ok(links)) = (auto, links) {
        assert_eq!(auto, links);
    }
}
