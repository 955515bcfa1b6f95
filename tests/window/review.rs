//! The coach: reviews, trying a moment again, puzzles and progress.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use parlor_coach::mahjong::Choice;
use parlor_coach::{Coach, Finding};
use parlor_gomoku::{Budget, Colour, Engine, RuleSet, Stone};
use parlor_player::games::AnyGame;
use parlor_player::open::Recording;
use parlor_rules::{Seed, Untimed};
use serde_json::json;

use crate::harness::Window;
use crate::party::address;
use crate::peer::{PATIENCE, Peer, parlor};

const PHONES: [(i32, i32); 3] = [(320, 568), (640, 360), (390, 844)];
/// Each side lets a win go, and then Black makes five.
const SLOPPY_GAME: [&str; 11] = [
    "h8", "h10", "i8", "i10", "j8", "j10", "a1", "o1", "k8", "k10", "l8",
];

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/frozen")
        .join(name)
}

fn file_in(folder: &Path, extension: &str) -> PathBuf {
    let entries = fs::read_dir(folder).expect("the folder is ours").flatten();
    let mut files = entries.map(|entry| entry.path());
    let file = files.find(|it| it.extension().is_some_and(|it| it == extension));
    file.expect("there is such a file")
}

fn choose_language(folder: &Path, language: &str) {
    let settings = format!(r#"{{ "language": "{language}", "reduced_motion": true }}"#);
    fs::write(folder.join("settings.json"), settings).expect("the folder is ours");
}

/// A window in this language whose history has one frozen recording.
fn with_history(game: &str, language: &str) -> Window {
    Window::open_on((1280, 1400), &[]).restart(&[], |folder| {
        let name = format!("{game}.parlor");
        fs::copy(frozen(&name), folder.join(&name)).expect("the folder is ours");
        choose_language(folder, language);
    })
}

/// Waits for the review to end, and turns to the first seat that has a moment.
fn find_moments(window: &mut Window, seats: u8) {
    window.wait("graph");
    window.gone("progress");
    let has_moment = (0..seats).any(|seat| {
        window.click(&format!("accuracy: {seat}"));
        window.rest();
        window.find("1. *").is_some()
    });
    assert!(has_moment, "{:?}", window.marks().keys());
}

/// Fails if anything is cut off, covered or too small on a phone, and leaves the window upright.
#[track_caller]
fn inspect(window: &mut Window, stop: &str) {
    for size in PHONES {
        window.resize(size.0, size.1);
        window.save_picture(stop, size);
        let faults = window.marks().keys().filter(|it| it.starts_with("fault: "));
        assert_eq!(
            Vec::from_iter(faults),
            Vec::<&String>::new(),
            "{stop} at {size:?}"
        );
    }
}

/// The stones on a gomoku board.
fn stones(window: &Window) -> Vec<Stone> {
    let stone = |name: &String| {
        let (colour, point) = match name.split_once(' ')? {
            ("black", point) => (Colour::Black, point.parse().ok()?),
            ("white", point) => (Colour::White, point.parse().ok()?),
            _ => return None,
        };
        Some(Stone { colour, point })
    };
    window.marks().keys().filter_map(stone).collect()
}

/// Waits for the player's turn at gomoku, and returns the board.
#[track_caller]
fn own_turn(window: &mut Window) -> Vec<Stone> {
    window.until("a turn", |it| it.find("play *").map(|_| stones(it)))
}

/// Plays the engine's moves at gomoku, until the `ending` is on the screen.
fn win(window: &mut Window, ending: &str) {
    let mut board = Some(own_turn(window));
    while let Some(before) = board {
        let mover = [Colour::Black, Colour::White][before.len() % 2];
        let mut engine = Engine::new(RuleSet::Freestyle, 1 << 20, Seed::from(0));
        let best = engine.analyse(&before, mover, Budget::nodes(20_000), &Untimed);
        window.click(&format!("play {}", best.expect("a point is free").point));
        board = window.until("an answer", |it| match it.find(ending) {
            Some(_) => Some(None),
            None => (it.find("play *").is_some() && stones(it).len() == before.len() + 2)
                .then(|| Some(stones(it))),
        });
    }
}

/// Makes any move, at whichever game's table this is.
fn make_a_move(window: &mut Window, game: &str) {
    match game {
        "gomoku" => window.click("play a1"),
        "mahjong" => window.click("discard 0"),
        _ => {
            window.wait("Power");
            window.input(&[&["key"][..], &["Down"; 50]].concat(), 100);
            window.key("space");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_is_reviewed_on_a_phone_and_a_moment_is_tried_again_against_a_bot() {
    let english = ["History", "Review: 0", "Leave the table", "Back"];
    // The bots are in the seat after that of the moment.
    for (game, seats, language, bot, [history, review, leave, back]) in [
        ("gomoku", 2, "en-US", "Owl", english),
        ("pool", 2, "en-US", "Owl", english),
        (
            "mahjong",
            4,
            "zh-CN",
            "猫头鹰",
            ["历史", "复盘: 0", "离桌", "返回"],
        ),
    ] {
        // Nobody makes a real mistake in `mahjong.parlor`.
        let recording = game.replace("mahjong", "mahjong-2-green-book-on-time");
        let mut window = with_history(&recording, language);
        window.click(history);
        window.click(review);
        find_moments(&mut window, seats);
        window.save_picture(&format!("review-{game}"), (1280, 720));
        inspect(&mut window, &format!("review-{game}"));

        window.resize(390, 1400);
        window.click("retry: 0");
        window.gone("graph");
        inspect(&mut window, &format!("retry-{game}"));
        make_a_move(&mut window, game);
        let is_bots_move = |line: &String| line.starts_with(bot) && line.ends_with(['.', '。']);
        let deadline = Instant::now() + PATIENCE;
        // The log is in the menu, behind which the game stops.
        loop {
            window.key("Escape");
            window.wait(leave);
            window.settle();
            if window.marks().keys().any(is_bots_move) {
                break;
            }
            assert!(Instant::now() < deadline, "the bot never moves");
            window.key("Escape");
            window.gone(leave);
            window.settle();
        }
        window.save_picture(&format!("retry-menu-{game}"), (390, 844));
        window.click(leave);
        window.wait("1. *");
        assert_eq!(window.find("progress"), None);

        window.click(back);
        window.wait(review);
        inspect(&mut window, &format!("history-{game}"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_is_reviewed_and_retried_from_its_result_and_then_counts_towards_progress() {
    let mut window = Window::open_on((1280, 860), &["play", "gomoku", "--hot-seat"]);
    for (point, colour) in SLOPPY_GAME
        .into_iter()
        .zip(["black", "white"].iter().cycle())
    {
        window.click(&format!("play {point}"));
        window.wait(&format!("{colour} {point}"));
    }
    window.click("Review");
    window.wait("Accuracy");
    window.key("Escape");
    window.wait("Rematch");
    window.click("Review");
    find_moments(&mut window, 2);

    window.click("retry: 0");
    let start = own_turn(&mut window);
    assert!(start.len() < SLOPPY_GAME.len());
    win(&mut window, "You win!");
    window.wait("Back to the review");
    inspect(&mut window, "retry-over");
    window.click("Try again");
    assert_eq!(own_turn(&mut window), start);
    window.click("Menu");
    window.click("Leave the table");
    window.click("Back");
    window.wait("Rematch");
    assert_eq!(stones(&window).len(), SLOPPY_GAME.len());

    window.click("Leave the table");
    window.click("Puzzles: gomoku");
    window.wait("In the one game that has been reviewed");
    window.click("Play that bot");
    window.click("Start");
    own_turn(&mut window);
    window.click("Menu");
    window.click("Resign");
    window.wait("Are you sure?");
    window.click("Resign");
    window.wait("Rematch");

    let mut window = window.restart(&[], |folder| {
        fs::remove_file(folder.join("coach.json")).expect("the review was noted");
        choose_language(folder, "zh-CN");
    });
    window.resize(1280, 720);
    window.click("练习题: gomoku");
    // One loss to the easy bot, beside the draw that is always counted.
    window.wait("等级分 609");
    window.click("复盘 2 局");
    window.wait("graph");
    window.gone("progress");
    window.save_picture("progress", (1280, 720));
    inspect(&mut window, "progress");
    window.click("开始做题");
    assert_eq!(own_turn(&mut window), start);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_player_has_puzzles_and_only_one_solved_at_the_first_try_stays_solved() {
    let mut window =
        Window::open_on((1280, 860), &[]).restart(&[], |it| choose_language(it, "en-US"));
    window.save_picture("home", (1280, 720));
    window.click("Puzzles: gomoku");
    window.wait("0 of 120 solved");
    inspect(&mut window, "progress-new");
    window.click("Solve a puzzle");
    let first = own_turn(&mut window);
    let aids = ["Hint", "Coach", "Ask to undo", "Offer a draw"];
    assert_eq!(aids.map(|it| window.find(it)), [None; 4]);
    window.save_picture("puzzle", (390, 844));
    window.click("play a1");
    window.wait("Not this time");
    inspect(&mut window, "puzzle-failed");
    window.click("Show the answer");
    window.wait("Red marks what was played*");
    inspect(&mut window, "puzzle-answer");

    window.click("Try again");
    win(&mut window, "Solved!");
    window.wait("This one comes back*");
    window.click("Next puzzle");
    assert_ne!(own_turn(&mut window), first);
    win(&mut window, "Solved!");
    window.wait("119 puzzles are left.");
    window.click("Back");
    window.wait("1 of 120 solved");

    let mut window = window.restart(&[], |_| {});
    window.click("Puzzles: gomoku");
    window.wait("1 of 120 solved");
}

/// Has a bot play a game in the player's name, and notes one of its shots or discards as a mistake.
fn make_a_mistake(folder: &Path, game: &[&str]) {
    let alone = [
        "--peers",
        "1",
        "--bot",
        "easy",
        "--headless",
        "--listen",
        "127.0.0.1:0",
    ];
    let played = parlor(&[&["host"], game, &alone].concat(), folder).output();
    assert!(played.is_ok_and(|it| it.status.success()));
    let bytes = fs::read(file_in(folder, "parlor")).expect("the folder is ours");
    let recording = Recording::<AnyGame>::read(&bytes).expect("it is a recording");
    let review = Coach::of_recording(&recording)
        .expect("it is over")
        .finish();
    let decision = review.decisions().iter().find(|it| match &it.finding {
        Finding::Mahjong(it) => matches!(it.played.choice, Choice::Discard(_)),
        Finding::Pool(it) => it.rack.in_hand.is_none(),
        Finding::Gomoku(_) => false,
    });
    let decision = decision.expect("a game has such a decision");
    let mistakes = [json!({ "turn": decision.turn, "goal": "improve" })];
    let games = json!({ recording.charter().id().to_string(): { "seat": decision.seat, "mistakes": mistakes } });
    let notebook = json!({ "format": 1, "games": games, "tries": 0, "puzzles": {} });
    fs::write(folder.join("coach.json"), notebook.to_string()).expect("the folder is ours");
    choose_language(folder, "en-US");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_mistake_at_pool_or_mahjong_is_a_puzzle_of_one_decision() {
    for game in [&["pool"][..], &["mahjong", "--hands", "1", "--suggestions"]] {
        let mut window =
            Window::open_on((1280, 860), &[]).restart(&[], |it| make_a_mistake(it, game));
        window.click(&format!("Puzzles: {}", game[0]));
        window.wait("1 of your own mistakes is waiting.");
        window.click("Solve a puzzle");
        window.resize(640, 360);
        make_a_move(&mut window, game[0]);
        window.wait("Try again");
        let solved = usize::from(window.find("Solved!").is_some());
        assert_eq!(window.find("Not this time").is_some(), solved == 0);
        if solved == 0 {
            window.click("Show the answer");
        }
        inspect(&mut window, &format!("puzzle-{}", game[0]));
        window.click("Back");
        window.wait(&format!("{solved} of 1 solved"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn another_programs_record_is_reviewed_and_retried_and_its_board_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    fs::write(&file, SLOPPY_GAME.join(" ")).unwrap();
    let mut window = Window::open_on((1280, 860), &[]);
    window.click("History");
    window.will_choose(&file);
    window.click("Open a recording…");
    window.click("To the end");
    window.wait("black l8");
    inspect(&mut window, "record");
    window.resize(1280, 860);
    window.click("Review this game");
    find_moments(&mut window, 2);
    window.click("retry: 0");
    assert!(own_turn(&mut window).len() < SLOPPY_GAME.len());
    window.click("Hint");
    window.wait("hint");
    window.click("Menu");
    window.click("Leave the table");
    window.click("Back");
    window.wait("Review this game");
    window.wait("black l8");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_that_others_have_yet_to_finish_gets_no_engine_at_its_table_or_in_its_replay() {
    let host = ["host", "gomoku", "--name", "Ben", "--listen", "127.0.0.1:0"];
    let mut window = Window::open(&host);
    let _anna = Peer::start(&["join", &address(&mut window), "--name", "Anna"]);
    window.wait("Anna");
    window.click("I’m ready");
    own_turn(&mut window);
    let helps = |window: &Window| ["Hint", "Coach", "Analyse", "Review"].map(|it| window.find(it));
    assert_eq!(helps(&window), [None; 4]);

    let mut journal = PathBuf::new();
    let mut window = window.restart(&[], |folder| journal = file_in(folder, "journal"));
    window.click("History");
    window.will_choose(&journal);
    window.click("Open a recording…");
    window.wait("Export");
    assert_eq!(helps(&window), [None; 4]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_mahjong_replay_is_seen_as_any_one_seat_saw_it() {
    let mut window = with_history("mahjong", "en-US");
    window.resize(640, 360);
    window.click("History");
    window.click("Replay: 0");
    window.click("Next turn of Host");
    let rack = |window: &Window| {
        let tiles = window.marks().keys().filter(|it| it.starts_with("tile "));
        Some(Vec::from_iter(tiles.cloned())).filter(|tiles| tiles.len() >= 13)
    };
    let hosts = window.until("a hand", rack);
    window.save_picture("replay-all", (640, 360));
    window.click("Only what Host could see");
    window.click("Watch from the chair of Guest");
    window.wait("Only what Guest could see");
    window.rest();
    window.until("another hand", |it| {
        rack(it).filter(|tiles| *tiles != hosts)
    });
    inspect(&mut window, "replay-own");
}
