//! `quadrille hint`, `explain` and `rate`.

use std::collections::BTreeSet;

use quadrille::sudoku::{Cell, Digit, Solver};
use serde_json::{Value, json};
use snapbox::cmd::{Command, OutputAssert, cargo_bin};

use crate::classic::Walk;
use crate::puzzles::{
    AMBIGUOUS, BEFORE_TREES, BEYOND, INKALA, POINTING, RECTANGLE, SKYSCRAPER, board, grid, rated,
};

fn run(arguments: &str, input: &str) -> OutputAssert {
    let command = Command::new(cargo_bin!("quadrille"));
    command.args(arguments.split(' ')).stdin(input).assert()
}

fn lines(output: &OutputAssert) -> Vec<&str> {
    str::from_utf8(&output.get_output().stdout)
        .unwrap()
        .lines()
        .collect()
}

#[test]
fn a_wrong_or_ambiguous_grid_gets_its_verdict() {
    let (clash, stuck) = (grid("11"), grid("12345678.........9"));
    let input = format!("{AMBIGUOUS}\n{clash}\n{stuck}\n");
    for command in ["hint", "explain", "rate"] {
        run(command, &input)
            .code(1)
            .stdout_eq("multiple\ninvalid\nnone\n")
            .stderr_eq("[..]line 2[..]row 1[..]\n");
    }
}

#[test]
fn other_shapes_have_no_rating_and_no_wings() {
    for (arguments, input) in [
        ("hint --all xy-wing", "1234............"),
        ("rate --diagonal", POINTING),
    ] {
        run(arguments, input)
            .code(1)
            .stdout_eq("unsupported\n")
            .stderr_eq("[..]only for classic 9x9[..]\n");
    }
}

#[test]
fn hint_says_why_there_is_none() {
    let (solution, reached) = (
        Solver::new().solve(&grid(POINTING)).unwrap(),
        board(BEYOND).ceiling(BEFORE_TREES).path(),
    );
    run("hint", &solution.to_string())
        .success()
        .stdout_eq("solved\n");
    run("hint --techniques x-wing", POINTING)
        .success()
        .stdout_eq("stuck\n");
    run("hint --format json", &solution.to_string())
        .success()
        .stdout_eq("{\"verdict\":\"solved\"}\n");
    run("hint --all jellyfish", RECTANGLE)
        .success()
        .stdout_eq("no jellyfish\n");
    run(
        "hint --ceiling 7.5",
        &marks_after(BEYOND, reached.steps.len()),
    )
    .success()
    .stdout_eq(">7.5\n");
}

/// The 729 characters of the pencil marks after some steps.
fn marks_after(puzzle: &str, steps: usize) -> String {
    let mut board = board(puzzle);
    board.path().steps[..steps]
        .iter()
        .for_each(|step| board.apply(step));
    let marks = board.candidates();
    let symbol = |cell, digit| {
        if marks[cell].contains(digit) {
            char::from(digit)
        } else {
            '.'
        }
    };
    Cell::all()
        .flat_map(|cell| Digit::all().map(move |digit| symbol(cell, digit)))
        .collect()
}

#[test]
fn hint_keeps_to_the_pencil_marks_of_a_file() {
    run("hint", &marks_after(RECTANGLE, 0))
        .success()
        .stdout_eq("Unique rectangle type 1: [..]\n");
    let later = run("hint", &marks_after(RECTANGLE, 1)).success();
    assert!(lines(&later)[0].contains("; place "));
}

#[test]
fn explain_ends_with_how_far_it_got() {
    for (puzzle, label, rating) in [
        (POINTING, "Solution", "2.6 pointing"),
        (BEYOND, "Reached", ">7.5"),
    ] {
        let path = board(puzzle).ceiling(BEFORE_TREES).path();
        let steps = path
            .steps
            .iter()
            .map(|step| format!("{} {step}", step.rating()));
        let ending = [
            format!("{label}: {}", path.end),
            format!("Rating: {rating}"),
        ];
        let expected: Vec<String> = steps.chain(ending).collect();
        assert_eq!(
            lines(&run("explain --ceiling 7.5", puzzle).success()),
            expected
        );
    }
}

#[test]
fn json_is_a_value_for_each_puzzle() {
    let input = format!("{POINTING}\n{BEYOND}\n{AMBIGUOUS}\n{}\n", &POINTING[1..]);
    let values = |command: &str| -> Vec<Value> {
        let output = run(&format!("{command} --ceiling 7.5 --format json"), &input).code(1);
        lines(&output)
            .iter()
            .map(|line| line.parse().unwrap())
            .collect()
    };
    let (hints, paths, ratings) = (values("hint"), values("explain"), values("rate"));
    assert_eq!(hints[0], paths[0]["steps"][0]);
    assert_eq!(hints[0]["placement"]["cell"], "r3c4");
    for values in [&paths, &ratings] {
        assert_eq!(
            (&values[0]["rating"], &values[0]["hardest"]),
            (&"2.6".into(), &"pointing".into())
        );
        assert_eq!(
            (&values[1]["rating"], &values[1]["hardest"]),
            (&">7.5".into(), &Value::Null)
        );
    }
    for values in [hints, paths, ratings] {
        assert_eq!(
            (&values[2]["verdict"], &values[3]["verdict"]),
            (&"multiple".into(), &"invalid".into())
        );
    }
}

#[test]
fn the_ceiling_is_a_rating_or_max() {
    for (arguments, expected) in [
        ("rate", "10.7 nested-forcing-chain\n"),
        ("hint", "Dynamic [..]\n...\n"),
        ("rate --ceiling 7.5", ">7.5\n"),
        ("rate --ceiling 4", ">4.0\n"),
        ("hint --ceiling 9.6", ">9.6\n"),
        ("rate --ceiling 20", "10.7 nested-forcing-chain\n"),
        (
            "explain",
            "9.7 [..]\n  (1) Suppose [..]\n...\nRating: 10.7 [..]\n",
        ),
        (
            "hint --techniques dynamic-forcing-chain-plus",
            "Dynamic [..]\n...\n",
        ),
        ("hint --all nishio", "no nishio\n"),
    ] {
        run(arguments, INKALA).success().stdout_eq(expected);
    }
    run("rate --ceiling hard", INKALA)
        .code(2)
        .stderr_eq("[..]such as 9.5, or max\n...\n");
}

#[test]
fn a_ceiling_holds_for_instances_only_if_it_is_given() {
    let ratings = |ceiling: &str| -> Vec<f64> {
        let arguments = format!("hint --all dynamic-forcing-chain-plus --format json{ceiling}");
        let output = run(&arguments, INKALA).success();
        let steps: Vec<Value> = serde_json::from_str(lines(&output)[0]).unwrap();
        let rating = |step: &Value| step["rating"].as_str().unwrap().parse().unwrap();
        steps.iter().map(rating).collect()
    };
    let mut all = ratings("");
    assert_eq!(ratings(" --ceiling max"), all);
    assert!(all.iter().any(|&rating| rating > 9.7));
    all.retain(|&rating| rating <= 9.7);
    assert_eq!(ratings(" --ceiling 9.7"), all);
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    for arguments in ["hint --all x-wing --players", "rate --level --ceiling max"] {
        run(arguments, POINTING)
            .code(2)
            .stderr_eq("[..]cannot be used with[..]\n...\n");
    }
}

#[test]
fn an_explanation_that_runs_out_of_time_says_how_far_it_got() {
    // With this technique alone there are hundreds of slow steps.
    run(
        "explain --techniques doubly-nested-chain --timeout 1",
        INKALA,
    )
    .code(3)
    .stdout_eq("...\nReached: [..]\nRating: stopped\n");
}

#[test]
fn a_tree_has_its_branches_in_json() {
    let output = run("hint --format json", INKALA).success();
    let step: Value = lines(&output)[0].parse().unwrap();
    let says = |cell, digit, holds| json!({"cell": cell, "digit": digit, "holds": holds});
    let branch = &step["branches"][0];
    assert_eq!(branch[0]["cause"], "assumption");
    assert_eq!(
        branch[3],
        json!({
            "statement": says("r4c5", 3, true),
            "cause": "last-place",
            "premises": [says("r4c4", 3, false), says("r5c4", 3, false)],
            "house": "box 5",
            "step": null,
        })
    );
    assert_eq!(branch[6]["step"]["technique"], "pointing");
}

#[test]
fn rate_keeps_the_order_on_any_number_of_threads() {
    let input: String = rated().map(|(grid, _)| format!("{grid}\n")).collect();
    let expected: Vec<_> = rated().map(|(_, row)| row.split(' ').next()).collect();
    for arguments in [
        "rate --ceiling 7.5 --threads 1",
        "rate --ceiling 7.5 --threads 4",
    ] {
        let output = run(arguments, &input).success();
        let figures: Vec<_> = lines(&output)
            .iter()
            .map(|line| line.split(' ').next())
            .collect();
        assert_eq!(figures, expected);
    }
}

#[test]
fn lists_of_techniques_add_up() {
    let options = "--techniques hidden-single,naked-single --techniques pointing,claiming";
    run(&format!("rate {options}"), POINTING)
        .success()
        .stdout_eq("2.6 pointing\n");
    let options = format!("{options} --without pointing --without claiming");
    run(&format!("rate {options}"), POINTING)
        .success()
        .stdout_eq("stuck\n");
}

#[test]
fn an_unknown_technique_is_wrong_usage() {
    let output = run("rate --without wing", "").code(2);
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("x-wing, hidden-pair"));
}

#[test]
fn every_shape_has_hints_explanations_and_a_level() {
    let input = format!("1.....2..3.....4\n1234............\n{POINTING}\n{BEYOND}\n");
    run("rate --level", &input)
        .code(1)
        .stdout_eq("easy\nmultiple\nmedium\nexpert\n");
    run("rate --level --format json", POINTING)
        .success()
        .stdout_eq("{\"level\":\"medium\"}\n");
    run("hint", "A.....B..C.....D\n1243342143122134\n")
        .success()
        .stdout_eq("Hidden single: in box 1, B fits only in r1c2; place B in r1c2.\nsolved\n");
    run("hint --techniques x-wing", "1.....2..3.....4")
        .success()
        .stdout_eq("stuck\n");
    let explained = run("explain", "1.....2..3.....4").success();
    assert_eq!(
        lines(&explained)[12..],
        ["Solution: 1243342143122134", "Level: easy"]
    );
    let explained = run("explain --format json", "1.....2..3.....4").success();
    let path: Value = lines(&explained)[0].parse().unwrap();
    assert_eq!(path["level"], "easy");
    assert_eq!(
        path["steps"][0]["placement"],
        serde_json::json!({"cell": "r1c2", "digit": 2})
    );
}

#[test]
fn players_get_their_steps_and_the_same_rating() {
    let explained = run("explain --players", SKYSCRAPER).success();
    assert!(lines(&explained)[0].starts_with("6.6 Skyscraper: "));
    assert_eq!(
        lines(&explained).last(),
        Some(&"Rating: 6.6 forcing-x-chain (of the scale's own path, not of these steps)")
    );
    run("hint", SKYSCRAPER).stdout_eq("Forcing X-chain: [..]\n");
    run("hint --players --without skyscraper", SKYSCRAPER).stdout_eq("Two-string kite: [..]\n");
    run("rate --techniques hidden-single,skyscraper", SKYSCRAPER).stdout_eq("6.6 skyscraper\n");
}

#[test]
fn a_rating_that_is_not_of_the_steps_says_so() {
    let singles =
        "..2......7...6..35.564.....36.....78........1194.........7..21....3.64.......27..";
    let spoilt =
        "...2.75....9.6..8...7....4.4.....128.....9..3......4....4.1...2...852...1.84.....";
    for (options, puzzle, rating, rating_of) in [
        ("--players", singles, "2.0 direct-hidden-pair", "scale"),
        (
            "--players --ceiling 6.6",
            spoilt,
            "4.6 unique-loop",
            "scale",
        ),
        ("--players --ceiling 7.5", BEYOND, ">7.5", "steps"),
        (
            "--techniques hidden-single,skyscraper",
            SKYSCRAPER,
            "6.6 skyscraper",
            "steps",
        ),
    ] {
        let note = match rating_of {
            "scale" => " (of the scale's own path, not of these steps)",
            _ => "",
        };
        run(&format!("explain {options}"), puzzle)
            .stdout_eq(format!("...\nRating: {rating}{note}\n"));
        let output = run(&format!("explain {options} --format json"), puzzle).success();
        let path: Value = lines(&output)[0].parse().unwrap();
        assert_eq!(path["rating_of"], rating_of);
        let list = |key: &str| path[key].as_array().unwrap().iter();
        assert_eq!(
            BTreeSet::from_iter(list("techniques").map(Value::as_str)),
            BTreeSet::from_iter(list("steps").map(|step| step["technique"].as_str()))
        );
    }
}

#[test]
fn players_need_one_of_their_techniques() {
    for command in ["hint", "explain"] {
        run(
            &format!("{command} --players --techniques x-wing"),
            SKYSCRAPER,
        )
        .code(2)
        .stderr_eq("[..]--players needs one of the players' techniques[..]\n...\n");
    }
    run("hint --players --techniques skyscraper", SKYSCRAPER).stdout_eq("Skyscraper: [..]\n");
}

#[test]
fn locked_candidates_are_both_intersections() {
    let all = |name| run(&format!("hint --all {name}"), POINTING).success();
    let (pointing, claiming) = (all("pointing"), all("claiming"));
    assert_eq!(
        lines(&all("locked-candidates")),
        [lines(&pointing), lines(&claiming)].concat()
    );
    run("hint --all locked-candidates", RECTANGLE).stdout_eq("no pointing or claiming\n");
    run("hint --all=", POINTING).code(2);
}

#[test]
fn a_slip_gets_the_nearest_name() {
    let error = |option: &str, text: &str| {
        let output = run(&format!("{option} {text}"), "").code(2);
        String::from_utf8_lossy(&output.get_output().stderr).into_owned()
    };
    for (option, slip, name) in [
        ("hint --all", "skyscaper", "skyscraper"),
        ("rate --without", "xwnig", "x-wing"),
        (
            "explain --techniques",
            "x-wing,hiden-singel",
            "hidden-single",
        ),
        ("hint --all", "locked-canidates", "locked-candidates"),
        ("generate --technique", "sue-de-cock", "sue-de-coq"),
    ] {
        let suggestion = format!("; did you mean {name}?");
        assert!(error(option, slip).contains(&suggestion), "{slip}");
    }
    for far_or_tied in ["s", "z-wing", "exocet", "é", &"x".repeat(1000)] {
        assert!(error("hint --all", far_or_tied).contains("; they are full-house, "));
    }
}
