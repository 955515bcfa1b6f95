//! `parlor mahjong`, as a player and a script use it.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

const HANDS: &str = include_str!("data/hands.jsonl");
const SHANTEN: &str = include_str!("data/shanten.jsonl");

fn mahjong(arguments: &str, input: &str) -> (i32, String) {
    run(&Vec::from_iter(arguments.split(' ')), input)
}

/// The exit status, and standard output followed by standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let mut file = tempfile::tempfile().expect("a temporary file");
    file.write_all(input.as_bytes()).expect("room to write");
    file.rewind().expect("files can seek");
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.arg("mahjong").args(arguments);
    let output = command.stdin(file).output().expect("parlor starts");
    let text = String::from_utf8([output.stdout, output.stderr].concat()).expect("UTF-8");
    (output.status.code().expect("parlor exits"), text)
}

fn fields(lines: &str, names: [&str; 2]) -> Vec<[Value; 2]> {
    let parse = |line| serde_json::from_str::<Value>(line).expect("a line of JSON");
    let pick = |line: Value| names.map(|name| line[name].clone());
    lines.lines().map(parse).map(pick).collect()
}

#[test]
fn a_typed_hand_is_scored_with_its_flags() {
    let command =
        "score [南南南](7777P) 345p 6788s + 5s --self-drawn --kong --seat south --flowers 2";
    let expected = "\
[222z](7777p)345p6788s + 5s
   8  Out with Replacement Tile 杠上开花
   2  Seat Wind 门风刻
   2  Concealed Kong 暗杠
   1  One Voided Suit 缺一门
   2  Flower Tiles 花牌 ×2
  15  points in all
";
    assert_eq!(mahjong(command, ""), (0, expected.into()));
}

#[test]
fn other_notations_give_the_same_answer() {
    for (theirs, ours) in [
        (
            "score [777m,3]123p456p78p22s9p|SW1000|2",
            "score [777m]123p456p78p22s9p --round S --seat W --self-drawn --flowers 2",
        ),
        (
            "score [SSS]345m678p23sPP4s|ES0000 --seat S --flowers 1",
            "score [222z]345m678p23s55z4s --seat S --flowers 1",
        ),
        (
            "score W2 W3 W4 B2 B3 B4 T2 T3 T4 T6 T7 T8 J2 J2",
            "score 234m234p234678s66z",
        ),
        ("shanten [EEEE]288s349pSCFF", "shanten (1111z)288s349p2766z"),
    ] {
        let (status, expected) = mahjong(ours, "");
        assert_eq!((status, mahjong(theirs, "")), (0, (0, expected)));
    }
    let lines = r#"{"concealed":"1133m5577p2299sC","win":"J1"}"#;
    assert!(mahjong("score --batch -", lines).1.contains("Seven Pairs"));
}

#[test]
fn a_kong_that_could_be_read_either_way_is_pointed_out() {
    let remedy = "Write [5555s,1] for melded, or (5555s) for concealed.\n";
    for (hand, warning) in [
        (
            "[5555s]234m678p99p11z1z",
            "[5555s] was read as melded, for 5 points; concealed, the hand has 8.",
        ),
        (
            "[5555s]234m678p99pEEE",
            "[5555s] was read as concealed, for 8 points; melded, the hand has 5.",
        ),
    ] {
        let (_, text) = mahjong(&format!("score {hand}"), "");
        assert!(text.ends_with(&format!("{warning} {remedy}")), "{text}");
    }
    for clear in [
        "[5555s,1]234m678p99p11z1z",
        "(5555s)234m678p99p11z1z",
        // Among three kongs, one concealed kong adds nothing.
        "[5555s][2222m,1][7777p,2]23p99p4p",
    ] {
        let (status, text) = mahjong(&format!("score {clear}"), "");
        assert!(status == 0 && !text.contains("was read as"), "{text}");
    }
}

#[test]
fn the_green_book_scores_a_typed_hand_and_a_batch() {
    let expected = "\
(2222m)(7777m)345m2277z + 2z
   8  Two Concealed Kongs 双暗杠
   6  Half Flush 混一色
   2  Concealed Hand 门前清
   1  Pung of Terminals or Honors 幺九刻
  17  points in all
";
    let answer = mahjong("score --green-book (2222m)(7777m)345m7722z2z", "");
    assert_eq!(answer, (0, expected.into()));

    let line = r#"{"concealed":"1133m5577p2299s1z","win":"1z","self_drawn":true}"#;
    let expected = r#"{"id":null,"fan":{"Seven Pairs":1,"Fully Concealed Hand":1},"points":28}"#;
    let answer = mahjong("score --green-book --batch -", line);
    assert_eq!(answer, (0, format!("{expected}\n")));
}

#[test]
fn a_hand_below_the_minimum_says_so() {
    let (status, text) = mahjong("score [345m]222m444p6688s 6s 1234f", "");
    assert_eq!(status, 0);
    assert!(text.contains("8  points in all\nComplete, but 4 of the 8"));
}

#[test]
fn shanten_lists_useful_tiles_and_the_best_discards() {
    for (hand, expected) in [
        ("123m456p789s23m11z", "shanten 0, waiting on 14m\n"),
        ("123m456p789s11z 5z 7z", "shanten 1, useful tiles 157z\n"),
        (
            "123m456p789s23m11z 中",
            "discard 7z: shanten 0, waiting on 14m\n",
        ),
        ("123m456p789s234m11z", "shanten -1 (complete)\n"),
    ] {
        let answer = mahjong(&format!("shanten {hand}"), "");
        assert_eq!(answer, (0, expected.into()));
    }
}

#[test]
fn batches_agree_with_the_reference() {
    for (command, lines, field) in [
        ("score --batch -", HANDS, "points"),
        ("shanten --batch -", SHANTEN, "shanten"),
    ] {
        let (status, answers) = mahjong(command, lines);
        assert_eq!(status, 0);
        assert_eq!(
            fields(&answers, ["id", field]),
            fields(lines, ["id", field])
        );
    }
}

#[test]
fn a_batch_line_needs_only_its_tiles() {
    let lines = r#"{"id":7,"concealed":"1133m5577p2299s1z","win":"1z"}
                   {"concealed":"1133m5577p2299s1z","win":"2z"}"#;
    let expected = r#"{"id":7,"fan":{"Seven Pairs":1},"points":24}
{"id":null,"fan":null,"points":0}
"#;
    assert_eq!(mahjong("score --batch -", lines), (0, expected.into()));
}

#[test]
fn a_bad_hand_gets_one_line_that_names_the_cause() {
    for (command, cause) in [
        ("score 11111m234p567s999s", "a fifth 1m"),
        ("score 123m456p789s11z", "has 11 tiles and needs 14"),
        ("shanten 123m456p789s11z", "has 11 tiles and needs 13"),
        ("score 123m456p789s11888z", "\"8z\" is not a tile"),
        ("score 123m456p789s23m11z+9m", "not a complete hand"),
        ("score 123m456p789s234m11z --self-drawn --kong", "a kong"),
        ("score 123m456p789s234m11z --flowers 9", "only 8 flowers"),
        ("score 123m456p789s234m11z1f --flowers 2", "shows 1"),
        ("score 123m456p789s234mEE|EE0000 --self-drawn", "disagree"),
        ("score 123m456p789s234mEE|EE0000 --seat W", "disagree"),
    ] {
        let (status, text) = mahjong(command, "");
        assert_eq!((status, text.lines().count()), (1, 1), "{command}: {text}");
        assert!(text.contains(cause), "{command}: {text}");
    }
}

#[test]
fn a_bad_batch_line_is_named_by_number() {
    let lines = r#"{"concealed":"123m456p789s1122z"}

                   {"concealed":"123m456p78s11111z"}"#;
    let (status, text) = mahjong("shanten --batch -", lines);
    assert_eq!(status, 1);
    assert!(text.contains("line 3: there is a fifth 1z"), "{text}");
}

/// What follows "line 1: " in the error for a batch.
fn batch_error(lines: &str) -> String {
    let (status, text) = mahjong("score --batch -", lines);
    assert_eq!(status, 1, "{text:.200}");
    let message = text.strip_prefix("parlor: \"-\", line 1: ");
    message.unwrap_or(&text).trim_end().to_owned()
}

#[test]
fn a_bad_field_is_named_with_what_it_should_hold() {
    let cases = [
        (
            r#""flowers":300"#,
            "`flowers` should be a whole number from 0 to 8, not 300",
        ),
        (
            r#""flowers":1.5"#,
            "`flowers` should be a whole number from 0 to 8, not 1.5",
        ),
        (
            r#""flowers":"2""#,
            r#"`flowers` should be a whole number from 0 to 8, not the text "2""#,
        ),
        (r#""kong":1"#, "`kong` should be true or false, not 1"),
        (
            r#""seat":"up""#,
            r#"`seat` should be "E", "S", "W" or "N", not the text "up""#,
        ),
        (
            r#""melds":{}"#,
            "`melds` should be a list of melds, not an object",
        ),
        (
            r#""melds":["123m"]"#,
            r#"`melds[0]` should be an object with `kind` and `tiles`, not the text "123m""#,
        ),
        (
            r#""melds":[{"kind":"pong","tiles":"111m"}]"#,
            r#"`melds[0].kind` should be "chow", "pung", "kong" or "concealed_kong", not the text "pong""#,
        ),
        (
            r#""melds":[{"kind":"pung"}]"#,
            r#"missing field `tiles` in `melds[0]`: it should be tiles, such as "123m""#,
        ),
        (
            r#""melds":[{"kind":"pung","tiles":"112m"}]"#,
            r#"`melds[0].tiles`: "112m" is not a pung"#,
        ),
        (r#""win":"2z""#, "`win` is given twice"),
    ];
    for (field, expected) in cases {
        let line = format!(r#"{{"concealed":"1133m5577p2299s1z","win":"1z",{field}}}"#);
        assert_eq!(batch_error(&line), expected);
    }
}

#[test]
fn no_field_is_described_in_the_words_of_rust() {
    let sample: Value = serde_json::from_str(HANDS.lines().next().unwrap()).unwrap();
    let ignored = ["id", "fan", "points"];
    let names = sample.as_object().unwrap().keys();
    let names: Vec<_> = names.filter(|name| !ignored.contains(&&name[..])).collect();
    assert_eq!(names.len(), 10);
    for name in names {
        let mut line = sample.clone();
        line[name] = (-1).into();
        let error = batch_error(&line.to_string());
        assert!(
            error.starts_with(&format!("`{name}` should be ")),
            "{error}"
        );
        assert!(error.ends_with(", not -1"), "{error}");
    }
}

#[test]
fn a_line_that_is_not_one_json_object_says_so() {
    let one_a_line = "each line should be one JSON object";
    for (lines, expected) in [
        ("[{}, {}]", format!(r#"{one_a_line}, not "[{{}}, {{}}]""#)),
        ("```json", format!(r#"{one_a_line}, not "```json""#)),
        (
            "{\n}",
            format!("the object is not closed, and {one_a_line}"),
        ),
        (
            "{}\r{}",
            format!(r#"{one_a_line}, but "\r{{}}" follows the object"#),
        ),
        (
            r#"  {"id":"东","flowers":NaN}"#,
            r#"bad JSON at column 23, near "NaN}": expected value"#.into(),
        ),
        (
            r#"{"win":"1z"}"#,
            r#"missing field `concealed`: it should be tiles, such as "123m55z""#.into(),
        ),
    ] {
        assert_eq!(batch_error(lines), expected);
    }
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    let line = r#"{"concealed":"1133m5577p2299s1z","win":"1z","flowers":2.0}"#;
    let expected = r#"{"id":null,"fan":{"Seven Pairs":1,"Flower Tiles":2},"points":26}"#;
    assert_eq!(
        mahjong("score --batch -", line),
        (0, format!("{expected}\n"))
    );
}

#[test]
fn errors_quote_only_a_short_escaped_excerpt() {
    let (escapes, digits) = ("\x1b[2J".repeat(5_000), "1".repeat(20_000));
    let hand = serde_json::json!({"concealed": "1133m5577p2299s1z", "win": "1z"});
    let with = |name: &str, value: Value| {
        let mut line = hand.clone();
        line[name] = value;
        mahjong("score --batch -", &line.to_string())
    };
    for junk in [&escapes, &digits, &format!("[{digits}m]")] {
        let meld = |kind, tiles| serde_json::json!([{"kind": kind, "tiles": tiles}]);
        let mut failures = vec![
            mahjong(&format!("score {junk}"), ""),
            mahjong(&format!("score 1m --seat {junk}"), ""),
            mahjong(&format!("score 1m --flowers {junk}"), ""),
            mahjong(&format!("score 1m --{junk}"), ""),
            mahjong(&format!("score --batch {junk}"), ""),
            mahjong(junk, ""),
            mahjong("score --batch -", junk),
            mahjong("score --batch -", &format!("{{{junk}")),
            mahjong("score --batch -", &format!("{hand}{junk}")),
            with("melds", meld(&junk[..], "111m")),
            with("melds", meld("pung", junk)),
        ];
        let names = ["concealed", "win", "melds", "seat", "kong", "flowers"];
        failures.extend(names.map(|name| with(name, junk[..].into())));
        for (status, text) in failures {
            assert_ne!(status, 0);
            assert!(text.len() < 400 && !text.contains('\x1b'), "{text:.400}");
        }
    }
}

const DEAL: &str = "1 0 0 0 0 W1 W2 W3 W4 W5 W6 W7 W8 W9 B2 B3 J1 J1";
const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

#[test]
fn the_engine_answers_a_whole_hand_so_far_or_a_request_at_a_time() {
    let whole = format!("\u{feff}3\r\n0 0 0\r\nPASS\r\n{DEAL}\r\nPASS\r\n2 B4\r\n\r\n\r\n");
    assert_eq!(mahjong("engine --once", &whole), (0, "HU\n".into()));
    let expected = format!("HU\n{KEEP_RUNNING}\n");
    assert_eq!(mahjong("engine", &whole), (0, expected));

    let one_by_one = format!("1\n0 0 0\n\n\n{DEAL}\n2 F3\n");
    let expected = ["PASS", "PASS", "PLAY F3"].map(|line| format!("{line}\n{KEEP_RUNNING}\n"));
    assert_eq!(mahjong("engine", &one_by_one), (0, expected.concat()));
}

#[test]
fn the_engine_names_the_line_that_it_cannot_use() {
    for (input, cause) in [
        (
            "2\n0 0 0\nPASS\n1 W1\n",
            "line 4: \"1 W1\" is not a request",
        ),
        ("2\n0 0 0\n", "the input ends before"),
        (r#"{"requests":[]}"#, "line 1: this is Botzone's JSON"),
    ] {
        let (status, text) = mahjong("engine", input);
        assert_eq!((status, text.lines().count()), (1, 1), "{text}");
        assert!(text.contains(cause), "{text}");
    }
}

/// One wall between Parlor's easy bot and `b`.
fn match_against(b: &str, ms: &str) -> (i32, String) {
    run(
        &[
            "match",
            "--a",
            &easy(),
            "--b",
            b,
            "--walls",
            "1",
            "--ms",
            ms,
        ],
        "",
    )
}

fn easy() -> String {
    format!(
        "'{}' mahjong engine --bot easy",
        env!("CARGO_BIN_EXE_parlor")
    )
}

#[test]
fn a_match_has_the_same_result_whether_or_not_an_engine_keeps_running() {
    let (status, text) = match_against(&easy(), "60000");
    assert_eq!(status, 0, "{text}");
    let [heading, _, a, b] = Vec::from_iter(text.lines())[..] else {
        panic!("{text}");
    };
    assert!(heading.starts_with("1 wall, 6 hands"), "{text}");
    assert!(a.starts_with("A    0.00 ± ?") && a[1..] == b[1..], "{text}");
    assert_eq!(match_against(&(easy() + " --once"), "60000"), (0, text));
}

#[test]
fn an_engine_that_plays_alone_plays_each_wall_four_times() {
    let engine = easy();
    let both = ["match", "--a", &engine, "--b", &engine, "--ms", "60000"];
    let (status, text) = run(&[&both[..], &["--walls", "1", "--alone"]].concat(), "");
    assert_eq!(status, 0, "{text}");
    assert!(text.starts_with("1 wall, 4 hands"), "{text}");
}

#[test]
#[cfg(unix)]
fn a_broken_engine_is_named_and_stops_the_match() {
    for (engine, ms, cause) in [
        (
            "./no-such-engine",
            "60000",
            "cannot start \"./no-such-engine\"",
        ),
        ("sh -c 'echo oops >&2; exit 3'", "60000", "saying \"oops\""),
        ("sh -c 'echo PASS; exit 3'", "60000", "exit status: 3"),
        ("echo hello", "60000", "\"hello\", which is not a response"),
        ("echo HU", "60000", "where only PASS is allowed"),
        ("echo PASS", "60000", "which is not a legal move"),
        ("sleep 600", "1", "did not answer in time"),
        ("yes PASS", "500", "neither exited nor wrote"),
    ] {
        let arguments = [
            "match", "--a", engine, "--b", engine, "--walls", "9", "--ms", ms,
        ];
        let (status, text) = run(&arguments, "");
        assert_eq!((status, text.lines().count()), (1, 3), "{text}");
        assert!(
            text.starts_with("Forfeit on wall 1: engine A, sitting East"),
            "{text}"
        );
        assert!(text.contains(cause), "{text}");
        assert!(text.contains("stopped after 3 forfeits in a row"), "{text}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for command in [
        "score",
        "score 1m --batch -",
        "score --batch - --self-drawn",
        "score 1m --seat up",
        "engine --bot expert",
        "match --a x --b y --walls 0",
        "match --a x --b 'y --walls 1",
    ] {
        assert_eq!(mahjong(command, "").0, 2, "{command}");
    }
}
