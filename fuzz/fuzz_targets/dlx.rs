//! Any bytes, however they arrive, are refused or are a problem that can be written, read back and searched.

#![no_main]

use std::io::Read;

use libfuzzer_sys::fuzz_target;
use quadrille::Limits;
use quadrille::cover::{Engine, dlx};

fuzz_target!(|bytes: &[u8]| {
    let (read, (early, late)) = (dlx::read(bytes), bytes.split_at(bytes.len() / 2));
    assert_eq!(dlx::read(early.chain(late)), read);
    let Ok(document) = read else {
        return;
    };
    let text = dlx::to_string(&document.problem).unwrap();
    let again = dlx::parse(&text).unwrap().problem;
    assert_eq!(dlx::to_string(&again).unwrap(), text);

    let limits = Limits::new().steps(2000);
    let auto = document.problem.search().limits(limits.clone()).count();
    let links = again.search().engine(Engine::Links).limits(limits).count();
    if let (Ok(auto), Ok(links)) = (auto, links) {
        assert_eq!(auto, links);
    }
});
