//! Knuth's text format.

use proptest::prelude::*;
use quadrille::cover::Builder;
use quadrille::cover::dlx::{self, WriteError};

use crate::common::seeded;
use crate::model::model;

fn error(text: impl AsRef<[u8]>) -> String {
    dlx::read(text.as_ref()).unwrap_err().to_string()
}

#[test]
fn comments_blank_lines_and_line_ends_are_passed_over() {
    let plain = dlx::parse("a 0:2|b | x\na x:1\nb x:1\n").unwrap();
    let dressed =
        b"\xef\xbb\xbf| caf\xe9\r\n\r\n  a\t0:2|b |  x \r\n | another\r\na x:1\r\n\nb x:1";
    assert_eq!(dlx::read(&dressed[..]).unwrap(), plain);
    assert_eq!(plain.problem.count(), 2);
}

#[test]
fn identical_options_count_separately_and_dropped_ones_keep_their_numbers() {
    let document = dlx::parse("a | x\na\n\nx\na\n").unwrap();
    assert_eq!(document.dropped, [4]);
    let mut solutions: Vec<_> = document.problem.solutions().collect();
    solutions.sort_unstable();
    assert_eq!(solutions, [[&1], [&3]]);
}

#[test]
fn mistakes_give_their_line_and_word() {
    for (text, message) in [
        ("", "line 1: the input ends before any items are named"),
        ("| only\n| comments\n", "line 2: the input ends before"),
        ("a b a", r#"line 1: item "a" is declared twice"#),
        ("a | x | y", "line 1: a second '|'"),
        ("a:b", r#"line 1: "a:b" is not a name"#),
        ("2|", r#"line 1: "2|" is not a name"#),
        ("a | x |y", "line 1: a second '|'"),
        (
            "1 0 1\n\n1 0",
            "line 3: a row of this matrix is 3 times 0 or 1",
        ),
        ("3:2|a", r#"line 1: item "a" has an empty range"#),
        ("-1|a", r#"line 1: "-1|a" needs a multiplicity"#),
        (
            "1000000001|a",
            r#"line 1: "1000000001|a" needs a multiplicity"#,
        ),
        ("99999999999999999999999|a", "of at most 1000000000"),
        ("a | 2|x", r#"line 1: "2|x" is secondary"#),
        ("a\n\n| c\nb", r#"line 4: item "b" is not declared"#),
        ("a b\na b a", r#"line 2: item "a" is twice in one option"#),
        ("a\na:red", r#"line 2: item "a" is primary"#),
        ("a | x\na x:", r#"line 2: "x:" is not a name"#),
        ("a | x\na x:1:2", r#"line 2: "x:1:2" is not a name"#),
        ("a b // items\na\nb", "line 1: // names an item here"),
        ("a b // items\na // one\nb", "line 1: // names an item here"),
        ("A,B\n1,NaN", "line 2: a row of this matrix is 2 times"),
        ("101\n01\n", r#"line 2: item "01" is not declared"#),
        ("101\n010\n01", "line 3: a row of this matrix is 3 times"),
        ("a\0", r#"line 1: "a\0" is not a name"#),
    ] {
        assert!(error(text).contains(message), "{text:?}: {}", error(text));
    }
    assert_eq!(error(b"a\n\xff"), "line 2: not text (UTF-8)");
    assert!(error(format!("a\n{}", "b".repeat(100_000))).len() < 100);
}

#[test]
fn all_that_knuth_takes_and_slash_comments() {
    let text = b"// shifts\n:2|a b |x\na x::\n  // more\nb x::\nb x:|\na x:\xa1\n";
    let problem = dlx::read(&text[..]).unwrap().problem;
    let written = "0:2|a b | x\na x::\nb x::\nb x:|\na x:\u{a1}\n";
    assert_eq!(dlx::to_string(&problem).unwrap(), written);
    assert_eq!(problem.count(), 3);
    for text in [
        "a //b\n//b a",
        "a // b\nb // a",
        "a b\na // b\nb\t//a",
        "101\n101",
    ] {
        assert_eq!(dlx::parse(text).unwrap().problem.count(), 1, "{text}");
    }
}

#[test]
fn a_matrix_keeps_the_numbers_of_its_rows() {
    let rows = "0 0 0\n1 0 1\n0 0 0\n0 1 0\n";
    for text in [
        rows.into(),
        rows.replace(' ', ","),
        rows.replace(' ', ", "),
        format!("3\n{rows}"),
    ] {
        let document = dlx::parse(&text).unwrap();
        assert_eq!(
            document.problem.first_solution(),
            Some(vec![&2, &4]),
            "{text}"
        );
        assert_eq!(document.dropped.len(), 2);
    }
    assert_eq!(dlx::parse("0 1\n1 0\n0\n1").unwrap().problem.count(), 2);
}

#[test]
fn endless_input_is_refused() {
    for byte in [0, b'a', b' ', b'|'] {
        let refusal = dlx::read(std::io::repeat(byte)).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "line 1: more than 16777216 bytes in a line"
        );
    }
    let options = "a\n".repeat(2_000_002);
    assert_eq!(error(options), "line 2000002: more than 2000000 options");
}

#[test]
fn what_would_not_read_back_is_not_written() {
    let write = |items: &[&'static str]| {
        let mut builder = Builder::<_, ()>::new();
        items
            .iter()
            .for_each(|&item| builder.primary(item).unwrap());
        dlx::to_string(&builder.build())
    };
    assert_eq!(write(&["a", "b"]).unwrap(), "a b\n");
    assert_eq!(write(&[]), Err(WriteError::NoPrimaryItem));
    for name in ["", "a b", "a|b", "a:b", "a\n"] {
        assert_eq!(write(&[name]), Err(WriteError::Name(name.into())));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_problem_reads_back(model in model()) {
        let text = dlx::to_string(&model.padded(1))?;
        let problem = dlx::parse(&text)?.problem;
        prop_assert_eq!(problem.count(), model.solutions().len() as u64);
        prop_assert_eq!(dlx::to_string(&problem)?, text);
    }
}

#[test]
fn a_matrix_reads_as_people_write_it() {
    for (text, first_item) in [
        ("[[1,0,1],[0,1,0],[0,1,1]]", "1"),
        ("[[1 0 1]\n [0 1 0]\n [0 1 1]]\n", "1"),
        ("1;0;1\r\n0;1;0\r\n0;1;1\r\n", "1"),
        ("101\n010\n011\n", "1"),
        ("A,B,C\r1,0,1\r,,\r\"0\",\"1\",\"0\"\r0,1,1\r", "A"),
        ("1.0e+00 0.0e+00 1.0e+00\n0.0 1.0 0.0\n0 1 1\n", "1"),
        ("3\n101 // first\n010\n011\n", "1"),
        ("3 3\n1 0 1\n0 1 0\n0 1 1\n", "1"),
        ("A,B,C\n1,0,1\n0,1,0\n0,1,1\n", "A"),
        ("A B C\n1 0 1\n0 1 0\n0 1 1\n", "A"),
    ] {
        let problem = dlx::parse(text).unwrap().problem;
        assert_eq!(
            problem.solutions().collect::<Vec<_>>(),
            [[&1, &2]],
            "{text}"
        );
        assert_eq!(problem.items()[0], first_item);
    }
    for (text, count) in [
        ("[[1 0]\n [0 1]]", 1),
        ("[[1,1],[1,1]]", 2),
        ("[[1],[1]]", 2),
    ] {
        let problem = dlx::parse(text).unwrap().problem;
        assert_eq!(problem.options().count(), 2, "{text}");
        assert_eq!(problem.count(), count, "{text}");
    }
    assert_eq!(
        error("5 3\n1 0 0\n0 1 1\n"),
        "line 1: the matrix does not have the 5 rows that this line gives"
    );
}
