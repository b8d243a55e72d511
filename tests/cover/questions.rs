//! `quadrille cover --cheapest`, `--sample`, `--forced`, `--why` and `--merge`

use std::collections::BTreeSet;

use quadrille::cover::dlx;
use quadrille::{Limits, Progress, Stop};

use crate::command::{cover, queens_text, text};
use crate::problems::{choices, dominoes, problem};

const PRICED: &str = "a b | x\na b |9\na x:1 |2 |3\nb x:1 |-1\nb x:2 |-7\n";

fn printed(args: &str, input: &str) -> String {
    String::from_utf8(cover(args, input).success().get_output().stdout.clone()).unwrap()
}

#[test]
fn the_cheapest_come_first_with_their_costs() {
    assert_eq!(printed("--cheapest", PRICED), "4: 2 3\n");
    assert_eq!(printed("--cheapest --limit 5", PRICED), "4: 2 3\n9: 1\n");
    assert_eq!(
        printed("--cheapest --format options", PRICED),
        "4: a x:1 | b x:1\n"
    );
    assert_eq!(
        printed("--cheapest --format json", PRICED),
        "{\"cost\":4,\"options\":[2,3]}\n"
    );
    let dear = format!("a b\na |{0}\nb |{0}\n", i64::MAX);
    assert_eq!(printed("--cheapest", &dear), "18446744073709551614: 1 2\n");
}

#[test]
fn a_timeout_gives_the_best_so_far_and_a_bound() {
    let queens = queens_text(45);
    let (items, options) = queens.split_once('\n').unwrap();
    let cost = |nth: usize| (nth * nth * nth * 7919 + nth * 31) % 1009;
    let options = options.lines().enumerate();
    let priced: String = options
        .map(|(nth, line)| format!("\n{line} |{}", cost(nth)))
        .collect();
    let run = cover("--cheapest --timeout 1.5", &(items.to_owned() + &priced)).code(3);
    let [best, messages] = [&run.get_output().stdout, &run.get_output().stderr]
        .map(|text| str::from_utf8(text).unwrap());
    let (total, options) = best.trim_end().split_once(": ").unwrap();
    let options = options
        .split(' ')
        .map(|number| cost(number.parse::<usize>().unwrap() - 1));
    assert_eq!(total, options.sum::<usize>().to_string());
    let bound = messages
        .lines()
        .next()
        .unwrap()
        .strip_prefix("quadrille: the proved lower bound is ");
    assert!((1..total.parse().unwrap()).contains(&bound.unwrap().parse::<u32>().unwrap()));
}

#[test]
fn a_search_for_the_cheapest_has_a_bound_from_start_to_finish() {
    let (problem, gauge) = (dlx::parse(PRICED).unwrap().problem, Progress::new());
    let search = problem.search().limits(Limits::new().progress(&gauge));
    let (mut none, mut two) = (search.clone().cheapest(0), search.cheapest(2));
    assert_eq!((none.finish(), none.solutions().len()), (Ok(()), 0));
    assert_eq!((two.lower_bound(), two.solutions().len()), (Some(-8), 0));
    two.finish().unwrap();
    assert_eq!(two.best().map(|best| best.cost()), Some(4));
    assert_eq!((two.lower_bound(), gauge.fraction()), (Some(4), 1.0));
}

#[test]
fn answers_past_128_mib_are_refused() {
    // Each solution has 20,012 options, so the room is spent after 1,676 of the 4,096.
    let forced = (0..20_000).map(|nth| vec![('f', nth)]);
    let switches = problem("", forced.chain((0..24).map(|nth| vec![('s', nth / 2)])));
    let at_once = switches.search().limits(Limits::new().steps(0));
    assert_eq!(at_once.sample(1677, 0), Err(Stop::Memory));
    assert_eq!(at_once.sample(1676, 0), Err(Stop::Steps));

    let mut cheapest = switches.search().cheapest(4096);
    assert_eq!(cheapest.finish(), Err(Stop::Memory));
    assert_eq!(cheapest.solutions().len(), 1676);
}

#[test]
fn items_in_no_option_cost_a_sample_nothing() {
    let unused: String = (0..3000).map(|nth| format!(" x{nth}")).collect();
    let text = text(&choices(10, 2)).replacen('\n', &(unused + "\n"), 1);
    let problem = dlx::parse(&text).unwrap().problem;
    let search = problem.search().limits(Limits::new().steps(1000));
    assert_eq!(search.sample(100, 0).unwrap().len(), 100);
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for args in [
        "--forced --seed 1",
        "--why --seed 1",
        "--memo 1 --merge -",
        "--engine links --merge -",
    ] {
        cover(args, "")
            .code(2)
            .stderr_eq("error: [..]cannot be used with[..]\n...");
    }
}

#[test]
fn a_cost_that_is_not_one_names_its_line() {
    for cost in [
        "|",
        "|1.5",
        "|x",
        "|9223372036854775808",
        "|9223372036854775807 |1",
    ] {
        let message = "quadrille: standard input: line 2: \"|[..]\" is not a cost[..]\n";
        cover("--cheapest", &format!("a\na {cost}\n"))
            .code(2)
            .stderr_eq(message);
    }
}

#[test]
fn no_solution_is_status_1_and_has_a_reason() {
    let clash = "a b c | x\na x\nb\nc x\n";
    for args in ["--cheapest", "--sample 2", "--forced"] {
        cover(args, clash)
            .code(1)
            .stdout_eq("")
            .stderr_eq("quadrille: the problem has no solution\n");
    }
    assert_eq!(printed("--why", clash), "a c\n");
    assert_eq!(printed("--why", "a b c\na b\n"), "c\n");
    assert_eq!(
        printed("--why --format json", clash),
        "{\"items\":[\"a\",\"c\"],\"minimal\":true}\n"
    );
    cover("--why", PRICED)
        .code(1)
        .stdout_eq("")
        .stderr_eq("quadrille: the problem has a solution\n");
}

#[test]
fn too_few_to_go_round_is_seen_without_a_search() {
    // Thirty jobs need two people each, and 59 people can do one each.
    let jobs: String = (0..30).map(|job| format!("2|j{job} ")).collect();
    let people: String = (0..59).map(|person| format!(" p{person}")).collect();
    let options: String = (0..30 * 59)
        .map(|nth| format!("\nj{} p{}", nth / 59, nth % 59))
        .collect();
    let core = printed("--why", &format!("{jobs} spare |{people}{options}\nspare"));
    assert_eq!(core.trim_end(), jobs.replace("2|", "").trim_end());
}

#[test]
fn a_dead_factor_is_seen_behind_one_that_cannot_be_counted() {
    let switches: String = (0..8).map(|nth| format!("s{nth} ")).collect();
    let ways: String = (0..16).map(|nth| format!("\ns{}", nth / 2)).collect();
    cover(
        "--sample 1",
        &format!("dead {switches}{}{ways}", queens_text(30)),
    )
    .code(1);
}

#[test]
fn forced_moves_take_no_search_each() {
    // Dominoes on a long path, and forty switches.
    let cells = (0..20_000).map(|cell| format!("c{cell} "));
    let items: String = cells.chain((0..40).map(|nth| format!("s{nth} "))).collect();
    let dominoes = (1..20_000).map(|cell| format!("\nc{} c{cell}", cell - 1));
    let options: String = dominoes
        .chain((0..80).map(|nth| format!("\ns{}", nth / 2)))
        .collect();
    let problem = dlx::parse(&(items + &options)).unwrap().problem;
    let search = problem.search().limits(Limits::new().steps(1_000_000));
    let forced = search.forced().unwrap().unwrap();
    assert_eq!((forced.always.len(), forced.never.len()), (10_000, 9_999));
}

#[test]
fn forced_options_are_on_two_lines() {
    assert_eq!(
        printed("--forced", "a b c\na b\nb c\nc\nc\n"),
        "always: 1\nnever: 2\n"
    );
    assert_eq!(printed("--forced", &queens_text(30)), "always:\nnever:\n");
    assert_eq!(
        printed("--forced --format json", PRICED),
        "{\"always\":[],\"never\":[4]}\n"
    );
}

#[test]
fn samples_by_the_memo_by_listing_and_by_factors_are_uniform() {
    for (problem, solutions) in [
        (text(&dominoes(4, 7)), 781),
        (queens_text(10), 724),
        (text(&choices(10, 2)), 1024),
    ] {
        let samples = printed(&format!("--sample {} --seed 5", 30 * solutions), &problem);
        let mut samples: Vec<_> = samples.lines().collect();
        samples.sort_unstable();
        let tallies: Vec<_> = samples
            .chunk_by(|a, b| a == b)
            .map(|same| same.len() as f64)
            .collect();
        let all = printed("--all", &problem);
        assert_eq!(BTreeSet::from_iter(samples), all.lines().collect());
        let chi_squared: f64 = tallies
            .iter()
            .map(|seen| (seen - 30.0).powi(2) / 30.0)
            .sum();
        let freedom = f64::from(solutions - 1);
        assert!(
            (chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared}"
        );
    }
}

#[test]
fn a_seed_repeats_itself_and_another_does_not() {
    for (task, problem) in [
        ("--sample 3", text(&dominoes(14, 14))),
        ("--first --threads 1", queens_text(40)),
    ] {
        let [first, again, other] =
            [1, 1, 2].map(|seed| printed(&format!("{task} --seed {seed}"), &problem));
        assert!(first == again && first != other);
    }
}

#[test]
fn a_merge_is_whole_or_names_the_shard_at_fault() {
    let record = |shard: &str, size| {
        printed(
            &format!("--shard {shard} --format json"),
            &queens_text(size),
        )
    };
    let [one, two, three] = ["1/3", "2/3", "3/3"].map(|shard| record(shard, 8));
    assert_eq!(
        printed("--merge -", &[&*three, &one, "\r\n", &two].concat()),
        "92\n"
    );

    let stopped = cover("--shard 1/1 --format json --timeout 0.05", &queens_text(30)).code(3);
    let stopped = String::from_utf8(stopped.get_output().stdout.clone()).unwrap();
    let capped = printed("--shard 3/3 --format json --limit 2", &queens_text(8));
    for (third, fault) in [
        ("", "shard 3/3 is missing"),
        (
            &"7".repeat((1 << 20) + 1),
            "[..]line 3: the line is longer than the limit of 1 MiB",
        ),
        (&three[..30], "[..]line 3: not a whole record[..]"),
        (
            &two,
            "[..]line 3: shard 2/3 is repeated from standard input: line 2",
        ),
        (&capped, "[..]line 3: shard 3/3 is unfinished"),
        (
            &record("3/3", 9),
            "[..]shard 3/3 is foreign[..]another problem",
        ),
        (
            &record("3/4", 8),
            "[..]shard 3/4 is foreign[..]not one of 3",
        ),
        (
            &three.replace(env!("CARGO_PKG_VERSION"), "9.9.9"),
            "[..]shard 3/3 is foreign[..]version 9.9.9[..]",
        ),
    ] {
        cover("--merge -", &[&*one, &two, third].concat())
            .code(2)
            .stdout_eq("")
            .stderr_eq(format!("quadrille: {fault}\n"));
    }
    cover("--merge -", &stopped)
        .code(2)
        .stderr_eq("[..]shard 1/1 is unfinished\n");
    cover("--merge -", &two)
        .code(2)
        .stderr_eq("quadrille: 2 shards are missing: 1/3, 3/3\n");
    cover("--merge -", "").code(2).stdout_eq("");
}
