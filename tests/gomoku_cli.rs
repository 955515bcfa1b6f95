//! `parlor gomoku`, as a manager and a user run it.

#[cfg(unix)]
#[path = "gomoku_cli/referee.rs"]
mod referee;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use parlor_gomoku::Point;
use serde_json::{Value, json};

/// Longer than any test would wait, so a test that sets it ends only if the search is cut short.
const FOR_EVER: &str = "INFO timeout_turn 1000000000";

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    piped(command.arg("gomoku").args(arguments))
}

fn piped(command: &mut Command) -> Child {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().expect("parlor runs")
}

/// A manager's end of a running engine. Lines are given with `;` between them.
struct Manager {
    engine: Child,
    answers: BufReader<ChildStdout>,
}

impl Manager {
    fn start(rule: u8) -> Self {
        Self::of(spawn(&["engine"]), rule)
    }

    fn of(mut engine: Child, rule: u8) -> Self {
        let answers = BufReader::new(engine.stdout.take().expect("output is piped"));
        let mut manager = Self { engine, answers };
        manager.tell(&format!("INFO rule {rule};INFO timeout_turn 20"));
        assert_eq!(manager.ask("START 15"), "OK");
        manager
    }

    fn tell(&mut self, lines: &str) {
        let input = self.engine.stdin.as_mut().expect("input is piped");
        write!(input, "{}\r\n", lines.replace(';', "\r\n")).expect("the engine listens");
    }

    fn ask(&mut self, lines: &str) -> String {
        self.tell(lines);
        self.listen()
    }

    /// The messages that come before the answer, and the answer.
    fn ask_aloud(&mut self, lines: &str) -> (Vec<String>, String) {
        let (mut messages, mut line) = (Vec::new(), self.ask(lines));
        while let Some(message) = line.strip_prefix("MESSAGE ") {
            messages.push(message.to_owned());
            line = self.listen();
        }
        (messages, line)
    }

    fn listen(&mut self) -> String {
        let mut answer = String::new();
        self.answers
            .read_line(&mut answer)
            .expect("answers are text");
        answer.trim_end().to_owned()
    }
}

impl Drop for Manager {
    fn drop(&mut self) {
        // Waiting closes the engine's input, which ends it.
        let _ = self.engine.wait();
    }
}

/// A listing with the engine's stones first. Points are separated by spaces.
fn listing(command: &str, own: &str, other: &str) -> String {
    let own = own.split_whitespace().map(|point| format!("{point},1;"));
    let other = other.split_whitespace().map(|point| format!("{point},2;"));
    format!("{command};{}DONE", own.chain(other).collect::<String>())
}

fn points(answer: &str) -> Vec<Point> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Point::from_top_left(x.parse().ok()?, y.parse().ok()?)
    };
    let points: Option<_> = answer.split(' ').map(point).collect();
    points.unwrap_or_else(|| panic!("{answer:?} is not a list of points"))
}

fn show(input: &[u8], flags: &[&str]) -> Output {
    let mut child = spawn(&[&["show", "-"], flags].concat());
    let pipe = child.stdin.as_mut().expect("input is piped");
    // A refusal may close the pipe early.
    let _ = pipe.write_all(input);
    child.wait_with_output().expect("parlor ends")
}

/// A file under `tests`.
fn stored(path: &str) -> Vec<u8> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    std::fs::read(tests.join(path)).expect("the file is there")
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("parlor prints UTF-8")
}

fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).expect("each line is JSON");
    text.lines().map(parse).collect()
}

#[test]
fn two_engines_play_a_game_by_turns() {
    let mut managers = [Manager::start(4), Manager::start(4)];
    let mut moves = vec![managers[0].ask("BEGIN")];
    assert_eq!(moves, ["7,7"]);
    for turn in 1..9 {
        let answer = managers[turn % 2].ask(&format!("TURN {}", moves[turn - 1]));
        assert_eq!(points(&answer).len(), 1);
        assert!(!moves.contains(&answer));
        moves.push(answer);
    }
}

#[test]
fn a_copy_named_as_managers_expect_is_an_engine_without_arguments() {
    // A link, as a file that has just been written may be too busy to run.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder is made");
    for name in ["pbrain-parlor", "engine"] {
        let copy = (folder.path()).join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
        std::fs::hard_link(env!("CARGO_BIN_EXE_parlor"), &copy).expect("the program is linked");
        let mut manager = Manager::of(piped(&mut Command::new(copy)), 0);
        let four = listing("BOARD", "0,0 1,0 2,0 3,0", "0,5 2,5 4,5 6,5");
        assert_eq!(manager.ask(&four), "4,0");
    }
}

#[test]
fn rule_decides_whether_an_overline_is_worth_playing() {
    // The engine is Black, can make six on 3,0, and must otherwise block on 4,9.
    let board = listing("BOARD", "0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14");
    let answers = [0, 1, 4].map(|rule| Manager::start(rule).ask(&board));
    assert_eq!(answers, ["3,0", "4,9", "4,9"]);
}

#[test]
fn engine_with_fewer_stones_is_white_and_may_play_an_overline_in_renju() {
    let board = listing(
        "BOARD",
        "0,0 1,0 2,0 4,0 5,0",
        "0,9 1,9 2,9 3,9 14,14 14,12",
    );
    assert_eq!(Manager::start(4).ask(&board), "3,0");
}

#[test]
fn forbidden_points_are_listed_only_under_renju() {
    let board = listing("yxboard", "5,12 6,12 7,10 7,11", "0,0 0,2 0,4 0,6");
    let forbidden = |rule| Manager::start(rule).ask(&format!("{board};yxshowforbid"));
    assert_eq!([4, 0].map(forbidden), ["FORBID 0712.", "FORBID ."]);
}

#[test]
fn stone_taken_back_no_longer_counts() {
    let mut manager = Manager::start(0);
    let board = listing("BOARD", "0,0 1,0 2,0 3,0", "0,9 1,9 2,9 14,14");
    assert_eq!(manager.ask(&board), "4,0");
    for point in ["4,0", "14,14", "3,0"] {
        assert_eq!(manager.ask(&format!("TAKEBACK {point}")), "OK");
    }
    assert_eq!(manager.ask("TURN 3,9"), "4,9");
    assert_eq!(manager.ask("RESTART"), "OK");
    assert_eq!(manager.ask("TAKEBACK 0,0"), "ERROR 0,0 is empty");
}

#[test]
fn swap2_is_opened_and_answered_with_the_better_colour() {
    let mut manager = Manager::start(0);
    let mut opening = points(&manager.ask("SWAP2BOARD;DONE"));
    opening.sort();
    opening.dedup();
    assert_eq!(opening.len(), 3);
    assert_eq!(manager.ask("SWAP2BOARD;7,7;0,0;8,8;DONE"), "SWAP");
    assert_eq!(manager.ask("SWAP2BOARD;7,7;0,0;8,8;0,14;7,8;DONE"), "SWAP");
    for weak_black in ["0,0;7,7;14,14", "0,0;7,7;14,14;8,8;0,14"] {
        let answer = manager.ask(&format!("SWAP2BOARD;{weak_black};DONE"));
        assert_eq!(points(&answer).len(), 1);
    }
}

#[test]
fn bad_requests_are_answered_and_change_nothing() {
    let mut manager = Manager::start(0);
    manager.tell(&listing("YXBOARD", "0,0 1,0 2,0 3,0", "0,9 1,9 2,9"));
    let long_line = "x".repeat(100_000);
    for (request, answer) in [
        ("START 21", "ERROR a side must be from 5 to 20"),
        ("RECTSTART 15,4", "ERROR a side must be from 5 to 20"),
        ("TURN 0,0", "ERROR 0,0 is taken"),
        ("TURN 15,-1", "ERROR \"15,-1\" is not a point"),
        ("BOARD;1,1,1;1,1,2;DONE", "ERROR 1,1 is taken"),
        ("BOARD;1,1,3;2,2,1;DONE", "ERROR \"1,1,3\" is not"),
        ("SWAP2BOARD;1,1;DONE", "ERROR SWAP2BOARD takes"),
        ("INFO timeout_turn soon", "MESSAGE timeout_turn needs"),
        ("INFO rule 3;YXSHOWFORBID;INFO rule 0", "ERROR rule 3"),
        ("YXSWAP2STEP2", "ERROR this step of Swap2 takes 3"),
        (
            "yxquerydatabaseall;7,7;done;yxblock;1,1;done",
            "UNKNOWN YXBLOCK is not",
        ),
        ("INFO folder C:\\a b;;HELLO", "UNKNOWN"),
        (&long_line, "UNKNOWN"),
        ("ABOUT", "name=\"Parlor\", version=\""),
    ] {
        let given = manager.ask(request);
        assert!(given.starts_with(answer), "{request:.40}: {given}");
    }
    assert_eq!(manager.ask("TURN 3,9"), "4,0");
}

#[test]
fn engine_quotes_only_a_short_escaped_excerpt_of_a_bad_request() {
    let mut manager = Manager::start(0);
    let junk = "\x1b[2J".repeat(1_000);
    for request in [
        format!("START {junk}"),
        format!("TURN {junk}"),
        format!("TAKEBACK {junk}"),
        format!("BOARD;{junk};DONE"),
        format!("BOARD;{junk},1;DONE"),
        format!("SWAP2BOARD;{junk};DONE"),
        format!("INFO rule {junk}"),
    ] {
        let answer = manager.ask(&request);
        assert!(answer.contains(r#""\u{1b}[2J"#), "{answer:.200}");
        assert!(answer.len() < 150 && answer.contains('…'), "{answer:.200}");
    }
}

#[test]
fn thinking_ends_with_the_game_clock_or_when_told() {
    let mut manager = Manager::start(0);
    manager.tell(FOR_EVER);
    points(&manager.ask("TURN 7,7;YXSTOP"));
    points(&manager.ask("INFO time_left -5;INFO max_memory 1;TURN 0,0"));
    points(&manager.ask("INFO time_left 2147483647;TURN 14,14;END"));
    assert!(manager.engine.wait().unwrap().success());
}

#[test]
fn engine_plays_on_larger_and_oblong_boards() {
    let mut manager = Manager::start(0);
    let four = listing("BOARD", "19,19 18,18 17,17 16,16", "0,5 2,5 4,5 6,5");
    assert_eq!(manager.ask("START 20"), "OK");
    assert_eq!(manager.ask("BEGIN"), "10,9");
    assert_eq!(manager.ask(&four), "15,15");
    assert_eq!(manager.ask("RECTSTART 20,10"), "OK");
    assert_eq!(
        manager.ask(&four),
        "ERROR \"19,19\" is not a point from 0,0 to 19,9"
    );
    assert_eq!(
        manager.ask(&listing("BOARD", "0,0 0,2 0,4", "19,9 18,9 17,9 16,9")),
        "15,9"
    );
}

#[test]
fn in_caro_the_engine_does_not_count_on_an_enclosed_five() {
    let board = listing(
        "BOARD",
        "1,0 2,0 3,0 4,0 9,9 11,11",
        "0,0 6,0 0,9 1,9 2,9 3,9",
    );
    assert_eq!(Manager::start(0).ask(&board), "5,0");
    assert_eq!(Manager::start(9).ask(&board), "4,9");
}

/// The lines of a session in `tests/data`, which begins with a `START`.
fn session(name: &str) -> String {
    let file = stored(&format!("data/gomoku/engine-{name}.txt"));
    text(&file).trim_end().replace('\n', ";")
}

#[test]
fn yixin_board_starts_the_engine_and_has_its_own_number_for_renju() {
    let mut manager = Manager::start(2);
    assert!(manager.ask("BEGIN").starts_with("ERROR rule 2"));
    assert_eq!(manager.ask(&session("yixin-rule-2")), "OK");
    let (messages, answer) = manager.ask_aloud("");
    assert_eq!(
        messages,
        ["INFO MAX_THREAD_NUM 32", "INFO MAX_HASH_SIZE 15"]
    );
    assert_eq!(points(&answer).len(), 1);
    let board = listing("yxboard", "5,12 6,12 7,10 7,11", "0,0 0,2 0,4 0,6");
    assert_eq!(
        manager.ask(&format!("{board};yxshowforbid")),
        "FORBID 0712."
    );
    assert_eq!(manager.ask(&session("start-two-sizes")), "OK");
    assert_eq!(manager.listen(), "7,7");
}

#[test]
fn several_threads_give_one_answer_however_many_are_asked_for() {
    for threads in ["3", "0", "100000"] {
        let board = listing("BOARD", "5,7 6,7 7,7", "0,0 0,14 14,0");
        let answer = Manager::start(0).ask(&format!("INFO thread_num {threads};{board}"));
        assert!(["4,7", "8,7"].contains(&&*answer), "{answer}");
    }
}

#[test]
fn yixin_board_plays_swap2_in_steps() {
    let mut manager = Manager::start(0);
    // `ABOUT` marks the end of the messages.
    let mut step = |lines: &str| {
        assert_eq!(manager.ask(lines), "OK");
        manager.ask_aloud("ABOUT").0
    };
    let opening = step(&session("yixin-swap2-open"));
    assert_eq!(opening.len(), 3);
    for (number, message) in (1..).zip(&opening) {
        let point = message
            .strip_prefix(&format!("SWAP2 MOVE{number} "))
            .unwrap();
        points(&point.replace(' ', ","));
    }
    match &step(&session("yixin-swap2-choose"))[..] {
        [choice] => assert!(choice.starts_with("SWAP2 SWAP1 "), "{choice}"),
        [fourth, fifth] => assert_eq!(
            [&fourth[..11], &fifth[..11]],
            ["SWAP2 MOVE4", "SWAP2 MOVE5"]
        ),
        other => panic!("{other:?}"),
    }
    for (stones, number, answer) in [
        ("7,7,2;0,0,1;8,8,2", 2, "SWAP2 SWAP1 YES"),
        ("0,0,2;7,7,1;14,14,2", 2, "SWAP2 SWAP1 NO"),
        ("7,7,2;0,0,1;8,8,2;0,14,1;7,8,2", 3, "SWAP2 SWAP2 YES"),
        ("0,0,2;7,7,1;14,14,2;8,8,1;0,14,2", 3, "SWAP2 SWAP2 NO"),
    ] {
        assert_eq!(
            step(&format!(
                "start 15 15;yxboard;{stones};done;yxswap2step{number}"
            )),
            [answer]
        );
    }
}

#[test]
fn yixin_board_is_shown_live_lines_and_several_best_moves_within_its_limits() {
    let mut manager = Manager::start(0);
    // Either end of the three wins. To Yixin-Board these are E13, F13 and G13.
    let three = listing("yxboard", "2,4 2,5 2,6", "9,0 11,0 13,0");
    manager.tell(&format!(
        "{FOR_EVER};INFO max_node 3000;info show_detail 1;{three}"
    ));
    let (messages, answer) = manager.ask_aloud("yxnbest 2");
    assert!(messages.contains(&format!("REALTIME BEST {answer}")));
    let ranked = messages.iter().filter(|message| message.starts_with('('));
    let mut firsts =
        Vec::from_iter(ranked.filter_map(|it| it.split("+M3 BESTLINE ").nth(1)?.get(..3)));
    firsts.sort_unstable();
    assert_eq!(firsts, ["D13", "H13"], "{messages:?}");

    let (messages, _) = manager.ask_aloud("INFO max_node -1;INFO max_depth 3;board;7,7,2;done");
    let depths = messages
        .iter()
        .filter_map(|it| it.strip_prefix("DEPTH ")?.get(..1));
    assert_eq!(depths.collect::<String>(), "123");
}

#[test]
fn yixin_boards_start_before_each_move_does_not_refill_the_clock() {
    let mut manager = Manager::start(0);
    manager.tell(&format!(
        "{FOR_EVER};INFO timeout_match 1000000000;INFO time_left 100"
    ));
    assert_eq!(manager.ask("start 15 15"), "OK");
    points(&manager.ask("board;7,7,2;done"));
}

#[test]
fn show_draws_the_board_and_names_the_winner() {
    let output = show(b"h8 a1 i9 a2 j10 a3 k11 a4 l12", &[]);
    let printed = text(&output.stdout);
    let row = "12  .  .  .  .  .  .  .  .  .  .  . (X) .  .  .\n";
    assert!(printed.contains(row), "{printed}");
    assert!(printed.ends_with("k11 a4 l12\nBlack makes five on move 9.\n"));
}

#[test]
fn show_prints_a_line_of_json_for_each_game() {
    let output = show(b"(;B[hh];W[hg])(;AB[aa:ad];B[ae])", &["--json"]);
    let expected = [
        json!({"game": 1, "size": 15, "move_count": 2, "last": "h9", "winner": null,
            "moves": ["h8", "h9"], "setup_black": [], "setup_white": []}),
        json!({"game": 2, "size": 15, "move_count": 1, "last": "a11", "winner": "black",
            "moves": ["a11"], "setup_black": ["a12", "a13", "a14", "a15"], "setup_white": []}),
    ];
    assert_eq!(json_lines(text(&output.stdout)), expected);
}

#[test]
fn show_converts_between_formats() {
    let sgf = show(b"H8, I9, G10", &["--sgf"]).stdout;
    assert_eq!(text(&show(&sgf, &["--moves"]).stdout), "h8i9g10\n");
}

#[test]
fn show_draws_and_saves_a_larger_board() {
    let psq = stored("data/gomoku/psq-20x20.psq");
    let printed = show(&psq, &[]).stdout;
    assert!(text(&printed).contains("\n20  .  ."));
    assert!(text(&printed).contains("r  s  t\nj11 k10 q9\n"));
    let saved = show(&show(&psq, &["--sgf"]).stdout, &["--psq"]).stdout;
    let expected = json!({"game": 1, "size": 20, "move_count": 3, "last": "q9", "winner": null,
        "moves": ["j11", "k10", "q9"], "setup_black": [], "setup_white": [],
        "black": "One.zip", "white": "Two.zip"});
    assert_eq!(
        json_lines(text(&show(&saved, &["--json"]).stdout)),
        [expected]
    );
}

#[test]
fn show_names_a_forbidden_last_move() {
    let printed = show(&stored("data/gomoku/psq-renju-overline.psq"), &[]).stdout;
    assert!(text(&printed).ends_with("Move 11 is forbidden to Black: it makes an overline.\n"));
}

#[test]
fn show_says_once_that_names_are_unreadable_and_takes_their_encoding() {
    let gbk = stored("data/gomoku/sgf-gbk-no-charset.sgf").repeat(2);
    let output = show(&gbk, &["--sgf"]);
    assert!(output.status.success() && output.stdout.is_ascii());
    assert_eq!(text(&output.stderr).matches("--encoding").count(), 1);
    let output = show(&gbk, &["--sgf", "--encoding", "GBK"]);
    assert!(text(&output.stdout).contains("PB[黑方甲]PW[白方乙]") && output.stderr.is_empty());
}

#[test]
fn show_keeps_variations_in_sgf_and_says_when_a_format_cannot() {
    let file = stored("data/gomoku/sgf-no-first-semicolon-variations.sgf");
    assert!(text(&show(&file, &["--sgf"]).stdout).ends_with("(;B[gg];W[ff])\n(;B[gi]))\n"));
    assert!(text(&show(&file, &["--psq"]).stderr).contains("variations and comments are left out"));
}

#[test]
fn show_reads_a_recording() {
    let recording = stored("frozen/gomoku.parlor");
    let game = &json_lines(text(&show(&recording, &["--json"]).stdout))[0];
    let facts = ["black", "white", "result", "winner", "last"].map(|key| &game[key]);
    assert_eq!(facts, ["Guest", "Host", "B+", "black", "f9"]);
    assert_eq!(game["move_count"], 21);
}

/// Showing a recording checks its every hash. Never remake these files.
#[test]
fn the_second_edition_s_frozen_recordings_verify_and_end_as_they_did() {
    for (name, endings) in [
        ("caro-swap2", &[("white", "q14")][..]),
        ("soosyrv-match", &[("black", "j6"), ("black", "d11")]),
        ("taraguchi", &[("black", "j9")]),
    ] {
        let recording = stored(&format!("frozen/editions/gomoku-2-{name}.parlor"));
        let output = show(&recording, &["--json"]);
        let games = json_lines(text(&output.stdout));
        assert_eq!(games.len(), endings.len(), "{}", text(&output.stderr));
        for (game, &(winner, last)) in games.iter().zip(endings) {
            assert_eq!([&game["winner"], &game["last"]], [winner, last], "{name}");
        }
    }
}

#[test]
fn show_searches_a_collection_by_player_and_by_position() {
    let file = b"(;PB[Anna]PW[Ben]RE[B+R];B[hh];W[hg];B[aa])(;PB[Ben]PW[Cy];B[hh];W[gh])\
        (;PB[Cy]PW[Anna];B[hh];W[gg])";
    let listed = |flags: &[&str]| show(file, &[&["--list"], flags].concat()).stdout;
    let [first, second] = ["1. Anna – Ben, B+R, 3 moves\n", "2. Ben – Cy, 2 moves\n"];
    assert_eq!(
        text(&listed(&["--position", "h8h7"])),
        [first, second].concat()
    );
    assert_eq!(
        text(&listed(&["--player", "ben", "--player", "anna"])),
        first
    );
    assert_eq!(
        text(&listed(&["--position", "h8h7", "--player", "cy"])),
        second
    );
    let printed = show(file, &["--position", "h8h7", "--game", "1"]).stdout;
    assert!(text(&printed).ends_with("Position after h8 h9; next: a15.\n"));
    assert!(text(&show(file, &["--player", "Di"]).stderr).contains("no game matches"));
    assert!(text(&show(file, &["--psq"]).stderr).contains("one of the 3 with --game"));
}

#[test]
fn show_fails_with_one_line_that_names_the_cause() {
    let huge = vec![b' '; 10_000_001];
    for (input, cause) in [
        (&b"h8 i9 h8"[..], "line 1, move 3: h8 is already taken"),
        (b"(;SZ[27])", "line 1: the board size is 27"),
        (b"h8 p3", "give --size"),
        (&stored("frozen/pool.parlor"), "it is a recording of pool"),
        (b"(;AB[hh])", "game 1 has setup stones"),
        (&huge, "over 10 MB"),
    ] {
        let output = show(input, &["--moves"]);
        let message = text(&output.stderr);
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(1), 1)
        );
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "needs the full reference data"]
fn show_reads_full_reference_files_as_expected() {
    let folder = std::env::var_os("PARLOR_REFERENCE").expect("PARLOR_REFERENCE is set");
    let folder = Path::new(&folder).join("gomoku/records");
    let games = json_lines(&std::fs::read_to_string(folder.join("expected.jsonl")).unwrap());
    assert!(!games.is_empty());
    for expected in games {
        let file = std::fs::read(folder.join(expected["file"].as_str().unwrap())).unwrap();
        let shown = json_lines(text(&show(&file, &["--json"]).stdout));
        let game = &shown[expected["game"].as_u64().unwrap_or(1) as usize - 1];
        for key in ["size", "move_count", "last", "winner"] {
            assert_eq!(game[key], expected[key], "{expected}");
        }
    }
}
