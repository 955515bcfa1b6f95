//! Nothing happens in silence, and nothing false is said.

use crate::harness::Window;
use crate::party::address;
use crate::peer::{Dawdler, Peer};

#[test]
#[ignore = "needs Xvfb"]
fn a_solo_game_stops_behind_its_menu() {
    // The match is long, so that it cannot end before the menu is open.
    let playing = "play gomoku --bot easy --games 9 --name Ben";
    let mut window = Window::open(&Vec::from_iter(playing.split(' ')));
    window.click_all(&["Menu", "Step away"]);
    window.wait("white *");
    window.click("Menu");
    window.wait("The game waits while this menu is open.");
    let stones = |window: &Window| window.all("white *").count();
    window.rest();
    let before = stones(&window);
    // An idle window draws once a second, and in that time two bots would each have moved.
    window.rest();
    assert_eq!(stones(&window), before);

    window.click("Back to the game");
    window.until("play to go on", |it| (stones(it) != before).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_resignation_counts_even_if_the_opponent_moves_while_it_is_confirmed() {
    let (mut window, anna) = await_annas_first_stone();
    window.click_all(&["Menu", "Resign"]);
    window.wait("Are you sure?");
    anna.hurry();
    window.wait("play *");
    window.click("Resign");
    window.wait("Ben resigned.");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_buttons_stay_in_place_as_its_log_grows() {
    let (mut window, anna) = await_annas_first_stone();
    window.click("Menu");
    window.wait("Resign");
    window.settle();
    let before = window.wait("Step away");
    anna.hurry();
    window.wait("logged: Anna played *");
    window.settle();
    assert_eq!(window.wait("Step away"), before);
}

/// Ben's window at a gomoku table where Anna is Black, and moves only when she is hurried.
fn await_annas_first_stone() -> (Window, Dawdler) {
    let hosting = "host gomoku --black 1 --peers 2 --json --name Ben --listen 127.0.0.1:0";
    let window = Window::open(&Vec::from_iter(hosting.split(' ')));
    let hosting = window.event("hosting");
    let invite = hosting["invite"].as_str().expect("an invite is text");
    let anna = Dawdler::join(invite, "Anna");
    (window, anna)
}

/// Ben's window, once a game with these flags has started between him and a second process.
fn play_with_anna(game: &str) -> (Window, Peer) {
    let hosting = format!("host {game} --peers 2 --json --name Ben --listen 127.0.0.1:0");
    let window = Window::open(&Vec::from_iter(hosting.split(' ')));
    let hosting = window.event("hosting");
    let invite = hosting["invite"].as_str().expect("an invite is text");
    let anna = Peer::start(&["join", invite, "--name", "Anna", "--bot", "easy"]);
    anna.event("started");
    (window, anna)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_flag_falls_between_two_peers_and_the_result_says_so() {
    let (mut window, anna) = play_with_anna("gomoku --move-limit 5");
    window.wait("Ben ran out of time.");
    assert_eq!(
        anna.event("finished")["hash"],
        window.event("finished")["hash"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn one_whose_time_runs_out_is_warned_told_why_a_bot_plays_and_then_told_what_it_did() {
    let (mut window, _anna) = play_with_anna("mahjong --clocks 4,4,0");
    window.hear("Your time ran out. If it does again, a bot will play for you.");
    window.wait("Your time ran out twice, so a bot is playing for you.");
    // The log tells of a discard only once the screen has shown it, which a slow one does late.
    window.click("Menu");
    window.wait("logged: Ben discards*");
    window.click_all(&["Back to the game", "I’m back"]);
    window.wait("While you were away");
    window.wait("logged: Your time ran out.");
    window.wait("logged: Ben discards*");
    window.click("Back to the game");
    window.gone("While you were away");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_history_gives_no_win_to_a_seat_that_a_bot_took_and_keeps_a_game_that_was_left() {
    let mut window = Window::open(&[
        "host",
        "gomoku",
        "--json",
        "--name",
        "Ben",
        "--listen",
        "127.0.0.1:0",
    ]);
    let anna = Peer::start(&["join", &address(&mut window), "--name", "Anna"]);
    window.wait("Anna");
    window.click("I’m ready");
    anna.event("started");
    drop(anna);
    window.click("Put a bot in their seat");
    window.gone("Go on without them?");
    crate::party::resign(&mut window);
    window.click("Leave the table");

    window.click("Play with friends: gomoku");
    let carl = Peer::start(&["join", &address(&mut window), "--name", "Carl"]);
    window.wait("Carl");
    window.click("I’m ready");
    carl.event("turn");
    window.click("Menu");
    window.click("Leave for good");
    window.wait("Are you sure?");
    window.click("Leave for good");

    window.click("History");
    window.wait("You left before the end*");
    window.wait("A bot in Anna’s seat won*");
    window.wait("Anna column 2: 0");
    assert_eq!(window.find("Continue: 0"), None);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_profile_that_is_saved_and_opened_elsewhere_brings_its_name_and_games() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("me.parlor-profile");
    let mut window = Window::open(&["play", "gomoku", "--name", "Clara"]);
    window.click("Menu");
    window.click("Resign");
    window.wait("Are you sure?");
    window.click("Resign");
    window.click("Leave the table");
    window.will_choose(&file);
    for control in ["Settings", "Another device", "Save my profile…"] {
        window.click(control);
    }
    window.hear("Saved*");
    drop(window);

    let mut window = Window::open(&[]);
    window.will_choose(&file);
    for control in [
        "Settings",
        "Another device",
        "Open a profile…",
        "Play as Clara",
        "History",
    ] {
        window.click(control);
    }
    window.wait("Medium bot column 2: 1");
}
