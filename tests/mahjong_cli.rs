//! `parlor mahjong`, as a player and a script use it.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

const HANDS: &str = include_str!("data/hands.jsonl");
const SHANTEN: &str = include_str!("data/shanten.jsonl");

/// The exit status, and standard output followed by standard error.
fn mahjong(arguments: &str, input: &str) -> (i32, String) {
    let mut file = tempfile::tempfile().expect("a temporary file");
    file.write_all(input.as_bytes()).expect("room to write");
    file.rewind().expect("files can seek");
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.arg("mahjong").args(arguments.split(' '));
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

#[test]
fn wrong_usage_exits_with_2() {
    for command in [
        "score",
        "score 1m --batch -",
        "score --batch - --self-drawn",
        "score 1m --seat up",
    ] {
        assert_eq!(mahjong(command, "").0, 2, "{command}");
    }
}
