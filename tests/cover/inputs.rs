//! Matrices and JSON, and texts that must not be taken for DLX.

use std::fs;

use proptest::prelude::*;
use quadrille::Encoding;
use quadrille::cover::dlx::{self, DlxErrorKind, Document, ProblemFormat};
use snapbox::cmd::{Command, cargo_bin};

use crate::command::cover;
use crate::common::{corpus_path, seeded};

/// What `dlx::read` makes of `text`, which must be what `dlx::parse` does.
fn outcome(text: &str) -> Result<Document, dlx::DlxError> {
    let outcome = dlx::read(text.as_bytes());
    assert_eq!(dlx::parse(text), outcome, "{text}");
    outcome
}

fn read(text: &str) -> Document {
    outcome(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn read_as(text: &str, format: ProblemFormat) -> Document {
    dlx::read_as(text.as_bytes(), Some(format), Encoding::default()).unwrap()
}

fn refusal(text: &str) -> String {
    match outcome(text) {
        Ok(document) => panic!("{text:?} was read as {document:?}"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_matrix_reads_as_people_save_it() {
    for (text, items, names) in [
        ("[[1,0,1],[0,1,0],[0,1,1]]", "1 2 3", ""),
        (
            "| a comment\r\n[\r\n [1.0, 0.0, 1.0],\r\n [false, true, false],\n [\"0\", \"1\", \"1\"]]",
            "1 2 3",
            "",
        ),
        ("1;0;1\r\n0;1;0\r\n0;1;1\r\n", "1 2 3", ""),
        ("1, 0, 1,\n0, 1, 0,\n0, 1, 1\n", "1 2 3", ""),
        ("101\n010\n011\n", "1 2 3", ""),
        ("1\t\t1\n\t1\t\n\t1\t1\n", "1 2 3", ""),
        ("1.0e+00 0.0e+00 1.0e+00\n0.0 1.0 0.0\n0 1 1\n", "1 2 3", ""),
        ("3\n101 // first\n010\n011\n", "1 2 3", ""),
        ("3 3\n1 0 1\n0 1 0\n0 1 1\n", "1 2 3", ""),
        ("A,B,C\r1,0,1\r,,\r\"0\",\"1\",\"0\"\r0,1,1\r", "A B C", ""),
        ("A B C\n1 0 1\n0 1 0\n0 1 1\n", "A B C", ""),
        ("A;B;C\nTRUE;FALSE;TRUE\n;1;\n;1;1", "A B C", ""),
        ("0,1,2\n1,0,1\n0,1,0\n0,1,1\n", "0 1 2", ""),
        (",0,1,2\n0,1,0,1\n1,0,1,0\n2,0,1,1\n", "0 1 2", "0 1 2"),
        (",C,A,B\n7,1,0,1\n0,0,1,0\n1,0,1,1\n", "C A B", "7 0 1"),
        ("id,A,B,C\n1,1,,1\n2,,1,\n3,,1,1\n", "A B C", "1 2 3"),
        (
            ",,,,\n,who,A,B,C\n,\"p;q\",1,,1\n,r,,1,\n,s,,1,1\n",
            "A B C",
            "p;q r s",
        ),
        ("p,1,0,1\nq,0,1,0\nr,0,1,1\n", "1 2 3", "p q r"),
        (
            "   A  B  C\np  1  0  1\nq  0  1  0\nr  0  1  1\n",
            "A B C",
            "p q r",
        ),
    ] {
        let document = read(text);
        let solutions: Vec<_> = document.problem.solutions().collect();
        assert_eq!(solutions, [[&1, &2]], "{text}");
        assert_eq!(document.problem.options().len(), 3, "{text}");
        assert_eq!(document.problem.items().join(" "), items, "{text}");
        assert_eq!(document.names.join(" "), names, "{text}");
        assert_eq!(read_as(text, ProblemFormat::Matrix), document);
    }
}

#[test]
fn a_row_of_zeros_is_dropped_and_keeps_its_number() {
    let document = read("3\r\n0 0 0\r\n1 0 1\r\n\r\n0 0 0\r\n0 1 0");
    assert_eq!(document.problem.first_solution(), Some(vec![&2, &4]));
    assert_eq!(document.dropped, [2, 5]);
    assert_eq!(read("[\n[1],\n[],\n[2]]").dropped, [3]);
}

#[test]
fn each_text_has_its_count() {
    for (text, count) in [
        ("[[0, 2], [1], [0], [1, 2]]", 2),
        ("[[0], [1], [0, 1]]", 2),
        (r#"[["a", "b c"], ["\u0061"], ["b c"]]"#, 2),
        (r#"{"p": [1, 2], "q": [1], "r": [2.0]}"#, 2),
        (r#"{"p": ["http://a //b"]}"#, 1),
        ("[[1, 0], [0, 1]]", 1),
        ("1 0\n0 1\n0 1\n0 0", 2),
        ("[[1], [1]]", 2),
        ("[[10E-01, 0E-01], [0, 1e0]]", 1),
        ("1,1,1\n1,1,1\n", 2),
        ("0000000010\n1111111101\n", 1),
        (",0,1\n0,1,0\n1,0,1\n", 1),
        ("1,2\n1,0\n0,1\n", 1),
        ("A,B,C\n1,,\n,1,\n", 0),
        // These are DLX text.
        ("0 1\n1 0\n0\n1\n", 2),
        ("10 11\n10\n11\n", 1),
        ("a b\na\n", 0),
        ("2 a b\n2 a\nb\n", 1),
        ("7 a b\na\nb\n", 0),
        ("#1 #2\n#1\n", 0),
        ("(0,0) (0,1)\n(0,0)\n", 0),
        ("[a] [b]\n[a]\n[b]\n", 1),
        ("//a b\nb\n//a\n//a b\n", 2),
        ("// a b c\na b\na b\n", 1),
        ("1 2\n|1 2\n1\n2\n", 1),
        ("a b\n|2 options follow\na\nb\n", 1),
    ] {
        assert_eq!(read(text).problem.count(), count, "{text}");
    }
}

#[test]
fn what_is_not_understood_is_refused() {
    for (text, message) in [
        ("[]", "no options"),
        ("0,0 0,1\n0,0 0,2\n", r#"item "0,2" is not declared"#),
        ("1,,\n,1,\n", "name the columns"),
        ("who,A,B\np,n/a,1\nq,1,0\n", "is not an entry"),
        ("A,B,C\n", "no options"),
        ("name,team\nAnn,\nBo,\n", "no options"),
        (
            "1 0 1\n\n1 0",
            "line 3: this row does not have the 3 entries",
        ),
        (
            "[[1,0,1],\n[1,0]]",
            "line 2: this row does not have the 3 entries",
        ),
        ("5 3\n1 0 0\n0 1 1\n", "line 1"),
        ("A,B\n1,NaN", r#"line 2: "NaN" is not an entry"#),
        ("1,0,2\n0,1,0\n", r#"line 1: "2" is not an entry"#),
        ("1,0\n0,1\n2,1\n", "entr"),
        ("cost,A,B\n5,1,0\n3,0,1\n", r#"line 2: "5" is not an entry"#),
        (
            "A,,C\n1,1,0\n0,0,1\n",
            "line 1: this could be a heading with a gap",
        ),
        ("[[1,0,1],[0,2,0]]", "is not an entry"),
        ("[[1,2,1],[3]]", "twice in one option"),
        ("[[1, null]]", r#""null" is not an item"#),
        (
            r#"{"all": [1, 2], "sets": [[1], [2]]}"#,
            r#""[1]" is not an item"#,
        ),
        (r#"{"p": [1], "p": [2]}"#, r#"two options are named "p""#),
        ("[[1, 2], [3]] [[4]]", "not a JSON list"),
        ("[[1. 0.]\n [0. 1.]]", "not a JSON list"),
        ("2 2\na b\na\nb\n", "declared twice"),
        ("a b \\\nc\na c\n", r#"line 2: item "c" is not declared"#),
        ("a[2] b\na b\na\n", r#"line 2: item "a" is not declared"#),
        ("3 2\n10 2 1 2\n20 1 3\n", "line 2"),
    ] {
        assert!(
            refusal(text).contains(message),
            "{text:?}: {}",
            refusal(text)
        );
    }
}

#[test]
fn a_format_settles_a_doubt() {
    use ProblemFormat::{Dlx, Matrix, Sets};
    for (text, message, format, count) in [
        ("hello world\n", "no options", Dlx, 0),
        ("Items a b\na\nb\n", "is in no option", Dlx, 0),
        ("2 a b\na\nb\n", r#""2" is in no option"#, Dlx, 0),
        ("3 a b | x\na x\nb\n", r#""3" is in no option"#, Dlx, 0),
        (
            r#"{"universe": [2, 3], "p": [2], "q": [3]}"#,
            "all the items",
            Sets,
            2,
        ),
        ("1 0\n1 0\n", "a matrix or DLX", Dlx, 1),
        ("111\n111\n", "a matrix or DLX", Matrix, 2),
        ("1 0\n0 1", "a matrix or DLX", Matrix, 1),
        (
            "[[1. 0.\n  1.]\n [0. 1.\n  0.]]",
            "not a JSON list",
            Matrix,
            1,
        ),
        ("[[0,1],[0,1]]", "a matrix or lists", Sets, 2),
        ("[[0,1],[0,1]]", "a matrix or lists", Matrix, 0),
        (r#"[["0","1"],["0","1"]]"#, "a matrix or lists", Sets, 2),
        (
            r#"{"p": [1,0,1], "q": [0,1,0]}"#,
            "or its columns",
            Matrix,
            1,
        ),
        (
            "a b\n|1 a b\na |5\nb |5\n",
            "line 2: this could be a comment",
            Dlx,
            1,
        ),
        (
            "1 2\n|1 1 2\n1 |5\n2\n",
            "line 2: this could be a comment",
            Dlx,
            1,
        ),
        (
            "//a b\nb\nb\n//a\n",
            "a comment or the line of items",
            Dlx,
            2,
        ),
        ("a b # items\na b\n", "is in no option", Dlx, 0),
        ("( a b )\n( a )\n( b )\n", "a list in brackets", Dlx, 0),
        ("{ a b }\n{ a }\n{ b }\n", "not a JSON list", Dlx, 0),
    ] {
        assert!(
            refusal(text).contains(message),
            "{text:?}: {}",
            refusal(text)
        );
        assert_eq!(read_as(text, format).problem.count(), count, "{text}");
    }
    cover("--count", "hello world\n")
        .code(2)
        .stdout_eq("")
        .stderr_eq("[..]--input-format[..]\n");
    cover("--input-format matrix", "111\n111\n")
        .success()
        .stdout_eq("2\n");
}

#[test]
fn a_matrix_that_is_too_wide_is_refused() {
    let row = "0,".repeat(1_000_010) + "1";
    for text in [
        format!("[[{row}]]"),
        row.replace(',', " "),
        format!("{row}\n{row}"),
        format!("1{0}\n0{0}", row.replace(',', "")),
    ] {
        let error = dlx::read(text.as_bytes()).unwrap_err();
        assert!(
            matches!(
                error.kind(),
                DlxErrorKind::TooLarge {
                    most: 1_000_000,
                    ..
                }
            ),
            "{error}"
        );
    }
}

#[test]
fn other_encodings_are_named() {
    let run = |args: &[&str], input: &[u8]| {
        let command = Command::new(cargo_bin!("quadrille")).args(["cover", "--first"]);
        command.args(args).stdin(input).assert()
    };
    let sheet = b",a,b\nZo\xeb,1,1\n";
    run(&[], sheet)
        .code(2)
        .stderr_eq("[..]line 2: the text is not UTF-8; --encoding[..]\n");
    run(&["--encoding", "latin1"], sheet)
        .success()
        .stdout_eq("Zoë\n");
    run(&[], b"PK\x03\x04\x14\0\x06\0")
        .code(2)
        .stderr_eq("[..]not text[..]\n");
}

#[test]
fn names_are_printed_and_stay_text() {
    let sets = r#"{"Ann Lee": ["a", "b c"], "Bo": ["d"], "Cy": ["a"]}"#;
    let coloured = "a | x\na x:\u{1b}\n";
    for (args, input, line) in [
        ("--first", sets, r#""Ann Lee" Bo"#),
        (
            "--all --format json",
            sets,
            r#"{"options":["Ann Lee","Bo"]}"#,
        ),
        (
            "--all --format options",
            sets,
            r#""Ann Lee": a "b c" | Bo: d"#,
        ),
        ("--first --format options", coloured, r#"a x:"\u001b""#),
        ("--why", ",a,b\u{9b}\np,1,0\n", r#""b\u009b""#),
        (
            "--why --format json",
            ",a,b\u{7f}\np,1,0\n",
            r#"{"items":["b\u007f"],"minimal":true}"#,
        ),
    ] {
        let run = cover(args, input).success();
        assert_eq!(
            str::from_utf8(&run.get_output().stdout),
            Ok(&*format!("{line}\n"))
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_layout_of_a_matrix_is_the_same_problem(
        rows in prop::collection::vec(prop::array::uniform4(0..2_u8), 1..6),
        delimiter in prop::sample::select(vec![",", ";", "\t"]),
        zero in prop::sample::select(vec!["0", "", "FALSE", "0.0"]),
    ) {
        let mut sheet = ["", "1", "2", "3", "4"].join(delimiter);
        for (nth, row) in rows.iter().enumerate() {
            let cells = row.map(|entry| if entry == 1 { "1" } else { zero });
            sheet += &format!("\n{nth}{delimiter}{}", cells.join(delimiter));
        }
        prop_assert_eq!(read(&sheet).problem, read(&format!("{rows:?}")).problem);
    }
}

#[test]
#[ignore = "reads the corpora"]
fn real_files_are_read_or_refused() {
    let cases = fs::read_to_string(corpus_path("inputs/cases.tsv")).unwrap();
    let cases = cases.lines().filter(|line| line.contains("\tcover"));
    assert!(cases.clone().count() >= 18);
    for case in cases {
        let [name, args, outcome, word] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        let command = Command::new(cargo_bin!("quadrille")).args(args.split(' '));
        let input = fs::read(corpus_path(&format!("inputs/{name}"))).unwrap();
        let output = command.stdin(input).output().unwrap();
        if output.status.success() {
            let expected = fs::read(corpus_path(&format!("inputs/{name}.expected")));
            assert_eq!(Some(output.stdout), expected.ok(), "{name}");
        } else {
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                outcome != "read" && output.stdout.is_empty(),
                "{name}: {message}"
            );
            assert!(word == "-" || message.contains(word), "{name}: {message}");
        }
    }
}

#[test]
fn a_table_of_labels_alone_is_refused() {
    for text in ["p\n,q", ",p\nq", "60]0\n,!0.1", ",p\n,q\n,"] {
        let format = Some(ProblemFormat::Matrix);
        let outcome = dlx::read_as(text.as_bytes(), format, Encoding::default());
        assert!(outcome.is_err(), "{text:?}");
    }
}
