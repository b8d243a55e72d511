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
        ("a b // items\na\nb", r#"line 1: "//" is in no option"#),
        ("a b // items\na // one\nb", r#"item "one" is not declared"#),
        ("a\x01", r#"line 1: "a\u{1}" is not a name"#),
        ("a\0", "line 1: the input is not text"),
    ] {
        assert!(error(text).contains(message), "{text:?}: {}", error(text));
    }
    assert_eq!(error(b"a\n\xff"), "line 2: the text is not UTF-8");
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
        "1|101\n101",
        "\u{feff}\u{feff}a b\na b",
    ] {
        assert_eq!(dlx::parse(text).unwrap().problem.count(), 1, "{text}");
    }
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'a', b' ', b'|'] {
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
    assert_eq!(write(&["a", "b"]).unwrap(), "1|a b\n");
    assert_eq!(write(&[]), Err(WriteError::NoPrimaryItem));
    for name in ["", "a b", "a|b", "a:b", "a\n"] {
        assert_eq!(write(&[name]), Err(WriteError::Name(name.into())));
    }
}

#[test]
fn what_is_written_is_never_taken_for_something_else() {
    for text in [
        "a b\n",
        "0 1\n0 1\n1 0\n",
        "111\n111\n",
        "1,0,1\n1,0,1\n",
        "{ a }\n{ a }\n",
        "[[1]]\n[[1]]\n",
        "a # b\na b\n",
        "Items a\na\n",
        "2 a b\na b\n",
        "//a b\nb\n//a\nb\n",
        "10 //0\n//0\n",
    ] {
        let format = Some(dlx::ProblemFormat::Dlx);
        let document = dlx::read_as(text.as_bytes(), format, Default::default()).unwrap();
        let written = dlx::to_string(&document.problem).unwrap();
        assert_eq!(written.replace("1|", ""), text);
        assert_eq!(dlx::read(written.as_bytes()), Ok(document), "{written}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_problem_reads_back(model in model()) {
        let text = dlx::to_string(&model.padded(1))?;
        let problem = dlx::read(text.as_bytes())?.problem;
        prop_assert_eq!(problem.count(), model.solutions().len() as u64);
        prop_assert_eq!(dlx::to_string(&problem)?, text);
    }
}

/// UTF-16 that is cut short ends in a replacement character, wherever the reads fall.
#[test]
fn the_last_character_of_a_cut_file_does_not_depend_on_its_length() {
    for length in 1..140 {
        let text = format!("\u{feff}a {}\na", "b".repeat(length));
        let mut bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        bytes.push(0);
        let message = dlx::read(&bytes[..]).unwrap_err().to_string();
        assert!(message.contains("a\u{fffd}"), "{length}: {message}");
    }
}

#[test]
fn a_json_matrix_of_one_entry_reads_alike_when_its_format_is_named() {
    let text = &b"[\n  [\n    0.0]\n]"[..];
    let named = dlx::read_as(text, Some(dlx::ProblemFormat::Matrix), Default::default());
    assert_eq!(named.unwrap(), dlx::read(text).unwrap());
}
