//! `parlor gomoku match`, between Parlor's engine and shell scripts.

use std::io::Write;
use std::process::Output;

use serde_json::{Value, json};

use crate::{json_lines, spawn, text};

/// Whoever is to move makes five.
const WIN_IN_ONE: &str = "a1 a15 b1 b15 c1 c15 d1 d15";

fn parlor() -> String {
    format!("'{}' gomoku engine", env!("CARGO_BIN_EXE_parlor"))
}

/// An engine that starts well, and runs `reply` whenever it is asked for a move.
fn script(reply: &str) -> String {
    let cases = format!("START*) echo OK;; BEGIN*|TURN*|DONE*) {reply};;");
    format!("sh -c 'while read -r line; do case $line in {cases} esac; done'")
}

fn referee([a, b]: [&str; 2], openings: &str, flags: &[&str]) -> Output {
    let mut child = spawn(&[&["match", "--a", a, "--b", b, "--openings", "-"], flags].concat());
    let pipe = child.stdin.as_mut().expect("input is piped");
    pipe.write_all(openings.as_bytes()).expect("parlor reads");
    child.wait_with_output().expect("parlor ends")
}

/// The events of a match in which no engine is hurried.
fn events(engines: [&str; 2], openings: &str, flags: &[&str]) -> Vec<Value> {
    let output = referee(
        engines,
        openings,
        &[&["--json", "--grace", "60000"], flags].concat(),
    );
    assert!(output.status.success(), "{}", text(&output.stderr));
    json_lines(text(&output.stdout))
}

#[test]
fn each_opening_is_played_with_both_colours_and_the_score_is_given_in_elo() {
    let openings = format!("\u{feff}# one\r\n{WIN_IN_ONE}\r\n\r\n{WIN_IN_ONE} o8\r\n");
    let flags = ["--games", "4", "--grace", "60000"];
    let output = referee([&parlor(), &parlor()], &openings, &flags);
    let lines: Vec<_> = text(&output.stdout).lines().collect();
    let games = [
        "Game 1, A is Black: A wins after move 9; five in a row.",
        "Game 2, B is Black: B wins after move 9; five in a row.",
        "Game 3, A is Black: B wins after move 10; five in a row.",
        "Game 4, B is Black: A wins after move 10; five in a row.",
    ];
    assert_eq!(lines[..4], games);
    assert_eq!(lines[6], "A won 2, lost 2 and drew 0: 50.0%.");
    assert!(
        lines[7].ends_with("+0 ± 301, from -301 to +301."),
        "{}",
        lines[7]
    );
}

#[test]
fn a_sequential_test_ends_the_match_once_it_is_decided() {
    let last = |engines, games| {
        let flags = ["--games", games, "--sprt", "200"];
        events(engines, WIN_IN_ONE, &flags).pop().unwrap()
    };
    let (parlor, quitter) = (parlor(), script("exit"));
    let rout = last([&parlor, &quitter], "100");
    assert_eq!(rout["stronger"], true);
    assert!(rout["wins"].as_u64().unwrap() < 20, "{rout}");
    assert_eq!(last([&quitter, &quitter], "100")["stronger"], false);
    assert!(last([&quitter, &quitter], "2")["stronger"].is_null());
}

#[test]
fn without_a_file_the_games_begin_from_made_openings_and_are_played_out() {
    let (engine, flags) = (parlor(), "--games 3 --size 6 --ms 10 --grace 60000 --json");
    let arguments = [
        vec!["match", "--a", &engine, "--b", &engine],
        flags.split(' ').collect(),
    ];
    let output = spawn(&arguments.concat()).wait_with_output().unwrap();
    let events = json_lines(text(&output.stdout));
    let opening = |game: usize| &events[game]["moves"].as_array().unwrap()[..3];
    assert!(opening(0) == opening(1) && opening(1) != opening(2));
    assert_eq!(
        [&events[3]["a"]["forfeits"], &events[3]["b"]["forfeits"]],
        [0, 0]
    );
}

#[test]
fn an_engine_that_misbehaves_forfeits_with_the_cause_and_the_match_goes_on() {
    for (engine, reason) in [
        (script("echo 7,7"), "A played h8, which is taken"),
        (
            script("echo 15,-1"),
            "A played 15,-1, which is off the board",
        ),
        (script("exit 3"), "A ended (exit status: 3)"),
        (
            script("echo ERROR lost; exit"),
            "A ended (exit status: 0), after writing \"ERROR lost\"",
        ),
        (
            script("exec cat /dev/zero"),
            "A wrote a line of over 65536 bytes",
        ),
        (
            "echo ERROR too small".to_owned(),
            "A refused to start, saying \"ERROR too small\"",
        ),
    ] {
        let events = events([&engine, &parlor()], "0,0, 1,0", &["--games", "2"]);
        assert_eq!([&events[0]["reason"], &events[1]["reason"]], [reason; 2]);
        assert_eq!([&events[2]["losses"], &events[2]["a"]["forfeits"]], [2, 2]);
        assert_eq!(events[2]["elo"], json!(null));
    }
}

#[test]
fn an_engine_that_hangs_loses_on_time() {
    let hanging = script("exec sleep 600");
    let output = referee(
        [&parlor(), &hanging],
        "h8",
        &["--games", "1", "--grace", "0"],
    );
    let first = "Game 1, A is Black: A wins after move 1; B did not answer in time.";
    assert_eq!(text(&output.stdout).lines().next(), Some(first));
}

#[test]
fn a_forbidden_move_loses_only_in_renju() {
    let (six, opening) = (script("echo 3,14"), "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15");
    let reason = |rule| {
        events(
            [&six, &parlor()],
            opening,
            &["--games", "1", "--rule", rule],
        )[0]["reason"]
            .clone()
    };
    assert_eq!(reason("freestyle"), "five in a row");
    assert_eq!(
        reason("renju"),
        "A played d1, which is forbidden: it makes an overline"
    );
}

#[test]
fn a_match_that_cannot_be_played_is_refused_with_the_cause() {
    for (engine, openings, cause) in [
        ("no-such-engine", "h8", "cannot start \"no-such-engine\""),
        ("true", "h8\nh8 h8", "line 2: move 2: h8 is already taken"),
        (
            "true",
            "0,0, 1",
            "line 1: \"0,0, 1\" is not pairs of numbers",
        ),
        (
            "true",
            &format!("{WIN_IN_ONE} e1"),
            "line 1: e1 ends the game",
        ),
        ("true", "# none", "holds no opening"),
    ] {
        let output = referee(["true", engine], openings, &["--games", "2"]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(
            text(&output.stderr).contains(cause),
            "{}",
            text(&output.stderr)
        );
    }
}
