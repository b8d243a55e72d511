//! Tilings from pictures, in the library and as `quadrille tile`.

use quadrille::cover::dlx;
use quadrille::cover::tiling::{Tiling, TilingErrorKind};
use snapbox::cmd::{Command, OutputAssert, cargo_bin};

use crate::command::{cover, queens_text};
use crate::symmetry::{classes, shuffled};

const DOMINOES: &str = "###\n###\n\ndomino any\n##\n";

fn picture([layers, rows, columns]: [usize; 3], pieces: &str) -> String {
    (vec!["#".repeat(columns); layers].join(" ") + "\n").repeat(rows) + "\n" + pieces
}

fn tiling(text: &str) -> Tiling {
    text.parse().unwrap()
}

fn count(text: &str) -> u64 {
    tiling(text).problem().unwrap().count().to_u64().unwrap()
}

fn tile(args: &str, input: &str) -> OutputAssert {
    let command = Command::new(cargo_bin!("quadrille")).arg("tile");
    command.args(args.split(' ')).stdin(input).assert()
}

/// Checks the published counts from the picture, and from shuffled DLX text, which has no geometry.
fn check_published(size: [usize; 3], pieces: &str, order: u64, distinct: u64) {
    let problem = tiling(&picture(size, pieces)).problem().unwrap();
    assert_eq!(classes(&problem), (order, distinct), "{size:?}");
    let plain = shuffled(&dlx::to_string(&problem).unwrap());
    assert_eq!(classes(&plain), (order, distinct), "{size:?}");
    assert_eq!(plain.count(), order * distinct);
}

#[test]
fn soma_and_the_pentominoes_have_their_published_counts() {
    check_published([3, 3, 3], "soma", 48, 240);
    check_published([1, 3, 20], "pentominoes", 4, 2);
    check_published([1, 4, 15], "pentominoes", 4, 368);
    check_published([2, 3, 10], "pentominoes", 8, 12);
}

#[test]
#[ignore = "slow"]
fn the_pentominoes_in_the_other_rectangles_and_boxes() {
    check_published([1, 5, 12], "pentominoes", 4, 1010);
    check_published([1, 6, 10], "pentominoes", 4, 2339);
    check_published([2, 5, 6], "pentominoes", 8, 264);
    check_published([3, 4, 5], "pentominoes", 8, 3940);
}

#[test]
fn any_number_of_each_piece() {
    assert_eq!(
        count(&picture([1, 8, 8], "tetrominoes any")),
        19_077_209_438
    );
    let small = tiling(&picture([1, 4, 4], "tetrominoes any"));
    assert_eq!(classes(&small.problem().unwrap()), (8, 22));
    let dominoes = tiling(&picture([1, 8, 8], "D any\n##")).problem().unwrap();
    assert_eq!(
        dominoes.search().distinct().unwrap().count().unwrap(),
        1_629_189
    );
}

#[test]
fn a_board_is_rigid() {
    // In the matrix alone, each half of the strip could be flipped by itself.
    let strip = tiling(&picture([1, 2, 6], "L any\n##\n#"));
    assert_eq!(classes(&strip.problem().unwrap()), (4, 2));
    let squares = tiling(&picture([1, 6, 6], "a any\n#"));
    assert_eq!(classes(&squares.problem().unwrap()), (8, 1));
    let padded = tiling("....\n.###\n.###\n\nD any\n##");
    assert_eq!(classes(&padded.problem().unwrap()), (4, 2));
}

#[test]
fn counts_optional_cells_and_sides() {
    let strip = |count: &str| self::count(&format!("????\n\nD {count}\n##"));
    let counts = ["1", "2", "0", "0..1", "1..", "..2", "any"].map(strip);
    assert_eq!(counts, [3, 1, 1, 4, 4, 5, 5]);
    assert_eq!(count("#???\n\nD any\n##"), 2);
    assert_eq!(count("####\n\nD\n##\n\nD\n##"), 2);

    let mut flat = tiling("###\n#..\n\nJ\n###\n..#");
    assert_eq!(flat.problem().unwrap().count(), 1);
    flat.set_one_sided(true);
    assert_eq!(flat.problem().unwrap().count(), 0);
    // A solid is never mirrored.
    assert_eq!(count("## .#\n#. ..\n\nA\n## .#\n#. .."), 1);
    assert_eq!(count("## .#\n#. ..\n\nB\n## ..\n#. #."), 0);

    // The published numbers of fixed polyominoes: each has one placement that touches the top and the left.
    for (set, free, fixed) in [
        ("tetrominoes", 5, 19),
        ("pentominoes", 12, 63),
        ("hexominoes", 35, 216),
    ] {
        let tiling = tiling(&picture([1, 6, 6], set));
        let problem = tiling.problem().unwrap();
        let touches = |cells: &[[u32; 3]]| (1..3).all(|axis| cells.iter().any(|it| it[axis] == 0));
        let cornered = problem.options().filter(|(_, it)| touches(&it.cells));
        assert_eq!((tiling.pieces().len(), cornered.count()), (free, fixed));
    }
}

#[test]
fn files_as_people_save_them() {
    let clean = "### ###\n### ###\n\nL 3\n###\n#..\n";
    for text in [
        &clean.replace('\n', "\r\n"),
        &clean.replace('\n', "\r"),
        &clean.replace('\n', " \t\n"),
        &clean.replace(' ', "\t"),
        &clean.replace(' ', "\u{a0} "),
        &clean.replace("\n\n", "\n\n \n\n"),
        &clean.replace("#..\n", "#"),
        &format!("\u{feff}\n{clean}\n\n"),
        &format!("\n{clean}").replace('\n', "\n  "),
    ] {
        assert_eq!(tiling(text), tiling(clean), "{text:?}");
    }
}

#[test]
fn a_mistake_has_its_line_and_cause() {
    use TilingErrorKind::*;
    for (text, line, kind) in [
        (" \n", 1, NoBoard),
        ("##\n##\n", 2, NoPieces),
        ("..\n\nA\n#", 1, NoCells),
        ("##\n\nA\n..", 3, NoCells),
        ("##\nA\n#", 2, BoardCharacter('A')),
        ("##\n\nA\n#?", 4, PieceCharacter('?')),
        ("##\n\nT\n###\n #", 5, Misaligned),
        ("##\n\nU\n# #\n###", 5, Misaligned),
        ("## ##\n## #\n\nsoma", 2, Misaligned),
        ("##\n\n##\n#.", 3, NoName),
        ("##\n\npentominos", 3, NoPicture("pentominos".into())),
        ("##\n\nlong bar\n##", 3, Count("bar".into())),
        ("##\n\nA 3..1\n##", 3, Count("3..1".into())),
    ] {
        let error = text.parse::<Tiling>().unwrap_err();
        assert_eq!((error.line, error.kind), (Some(line), kind), "{text:?}");
    }
    let error = picture([1, 600, 600], "soma")
        .parse::<Tiling>()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1: there are more than 262144 positions in a picture"
    );
    let error = tiling(&picture([1, 500, 500], "hexominoes"))
        .problem()
        .unwrap_err();
    assert_eq!(error.to_string(), "there are more than 2000000 placements");
    assert!(Tiling::new([[u32::MAX; 3]], []).is_err());

    let named = |length| format!("#\n\n{}\n#", "A".repeat(length)).parse::<Tiling>();
    assert!(named(64).is_ok());
    assert_eq!(
        named(65).unwrap_err().to_string(),
        "line 3: there are more than 64 bytes in a name"
    );
    let large = format!("P\n{}", picture([1, 512, 512], ""));
    let error = tiling(&picture([1, 1, 1], &large.repeat(2)))
        .problem()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "there are more than 500000 cells in all the pieces"
    );
}

#[test]
fn the_program_counts_and_draws() {
    tile("--count", DOMINOES).success().stdout_eq("3\n");
    let order = "quadrille: the group of symmetries has order 4\n";
    tile("--distinct", DOMINOES)
        .success()
        .stdout_eq("2\n")
        .stderr_eq(order);
    let one = "#?\n##\n.#\n\nS\n#.\n##\n.#\n";
    tile("--all", one)
        .success()
        .stdout_eq(snapbox::Data::text("S?/SS/.S\n").raw());
    tile("--format grid", one)
        .success()
        .stdout_eq("S?\nSS\n.S\n\n");
    tile("--format grid", "## ##\n\nO\n##\n##")
        .success()
        .stdout_eq("OO OO\n\n");
    tile("--format grid", "####\n\nD 2\n##")
        .success()
        .stdout_eq("DDaa\n\n");
    tile("--format svg", one)
        .success()
        .stdout_eq("<svg [..]</svg>\n");
    tile("--first --format options", one)
        .success()
        .stdout_eq("S r1c1 r2c1 r2c2 r3c2\n");
    tile("--one-sided --first", "##.\n.##\n\nS\n.##\n##.").code(1);
    tile("--why", "#\n\nD any\n##")
        .success()
        .stdout_eq("r1c1\n");
    tile("--count", "##\n\nD\n#x")
        .code(2)
        .stderr_eq("quadrille: standard input: line 4: 'x' cannot be [..]\n");

    let text = tile("--format dlx", DOMINOES)
        .success()
        .get_output()
        .stdout
        .clone();
    cover("--count", str::from_utf8(&text).unwrap())
        .success()
        .stdout_eq("3\n");
    tile("--format dlx --all", DOMINOES).code(2);
}

#[test]
fn the_program_finds_distinct_solutions_of_any_problem() {
    let queens = queens_text(8);
    cover("--distinct", &queens).success().stdout_eq("12\n");
    cover("--distinct --limit 5", &queens)
        .success()
        .stdout_eq("5\n");
    let listing = cover("--distinct --all", &queens).success();
    assert_eq!(
        listing
            .get_output()
            .stdout
            .split_inclusive(|&it| it == b'\n')
            .count(),
        12
    );
    let record =
        |args: &str| String::from_utf8(cover(args, &queens).get_output().stdout.clone()).unwrap();
    let first = record("--distinct --format json --shard 1/2");
    assert!(first.contains(r#""symmetries":8"#));
    let both = first.clone() + &record("--distinct --format json --shard 2/2");
    cover("--merge -", &both).success().stdout_eq("12\n");
    cover("--merge -", &(first + &record("--format json --shard 2/2"))).code(2);
}

#[test]
fn a_drawing_with_a_limit_shows_so_many_solutions() {
    let two = tile("--all --limit 2", DOMINOES).success();
    let two = &two.get_output().stdout;
    assert_eq!(two.iter().filter(|&&byte| byte == b'\n').count(), 2);
    assert_eq!(
        &tile("--format line --limit 2", DOMINOES)
            .get_output()
            .stdout,
        two
    );
}

#[test]
fn the_program_names_the_line_that_is_not_text() {
    let run = |encoding: &str| {
        let command = Command::new(cargo_bin!("quadrille")).args(["tile", "--encoding", encoding]);
        command.stdin(&b"##\n##\n\nCaf\xe9 any\n##\n"[..]).assert()
    };
    run("windows-1252").success().stdout_eq("2\n");
    let message = "[..]line 4: this is not text in UTF-8; [..]--encoding[..]\n";
    run("utf-8").code(2).stderr_eq(message);
}
