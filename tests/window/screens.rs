//! The screens around the games.

use std::fs;
use std::net::TcpListener;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::harness::Window;
use crate::peer::{Peer, parlor};

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_the_demo() {
    let folder = tempfile::tempdir().unwrap();
    let output = parlor(&[], folder.path()).env_clear().output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains("no display") && message.contains("parlor demo"),
        "{message}"
    );
    assert_eq!(message.lines().count(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_guest_picks_a_table_from_the_list_saves_and_comes_back_to_it() {
    let mut window = Window::open(&["--name", "Ben"]);
    let host = Peer::start(&[
        "host",
        "mahjong",
        "--peers",
        "2",
        "--name",
        "Listed",
        "--listen",
        "0.0.0.0:0",
    ]);
    window.click("Join a table");
    window.click("join Listed");
    window.click("I’m ready");
    host.event("started");

    window.click("Menu");
    window.click("Pause");
    window.wait("Ben paused the game.*");
    window.click("Save for another day");
    assert_eq!(host.event("peer_lost")["name"], "Ben");

    window.wait("Mahjong with Listed*");
    window.click("Continue");
    assert_eq!(host.event("peer_back")["name"], "Ben");
    window.wait("Menu");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bot_takes_the_seat_of_a_guest_who_is_gone_for_good() {
    let mut window = Window::open(&["host", "gomoku", "--json", "--listen", "127.0.0.1:0"]);
    let invite = window.event("hosting")["invite"]
        .as_str()
        .unwrap()
        .to_owned();
    let guest = Peer::start(&["join", &invite, "--name", "Anna"]);
    window.wait("Anna");
    window.click("I’m ready");
    window.wait("Menu");
    guest.event("started");

    drop(guest);
    window.wait("Anna has lost the connection.*");
    window.click("Wait on");
    window.click("Choose…");
    window.click("Put a bot in their seat");
    window.gone("Anna has lost the connection.*");
    window.click("Menu");
    window.click("Step away");
    window.event("finished");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bad_invite_and_a_dead_address_are_explained_and_can_be_tried_again() {
    let mut window = Window::open(&[]);
    window.click("Join a table");
    window.click("Invite or address");
    window.type_text("0p9csadm22d1ew5fwx7xxymfhvtg0zr0000hgc8x");
    window.key("Return");
    window.wait("That invite is mistyped*");

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    window.click("Invite or address");
    window.control("a");
    window.type_text(&address);
    window.click("Join");
    // The first way to other people asks for a name, and no later one does.
    window.wait("What is your name?");
    window.click("Your name");
    window.type_text("Clara");
    window.wait("The others will see you as Clara.*");
    window.key("Return");
    window.wait(&format!("Calling {address}…"));
    window.key("Escape");

    drop(silent);
    window.click("Join a table");
    window.click("Join");
    window.wait(&format!("Nobody answers at {address}*"));
    window.click("Close");
    window.click("Join");
    window.wait("Try again");

    let host = Peer::start(&["host", "gomoku", "--listen", &address]);
    host.event("hosting");
    window.click("Try again");
    window.wait("Clara");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_finished_game_offers_a_rematch_and_can_be_replayed_from_the_history() {
    let mut window = Window::open(&[]);
    window.click("Level: gomoku");
    window.click("Easy");
    window.click("Play the computer: gomoku");
    window.click("Start");
    window.click("Menu");
    window.click("Step away");
    window.click("Rematch");
    window.gone("result");
    window.click("Menu");
    window.click("Save for another day");

    window.click("History");
    window.wait("Continue: 0");
    window.wait("Easy bot column 0: 1");
    window.click("Replay: 1");
    window.click("To the end");
    window.wait("result");
    window.click("To the start");
    window.gone("result");
    window.click("Step forward");
    window.wait("1 / *");
    // However quick a tap on the timeline is, it goes there.
    window.click("timeline");
    window.gone("1 / *");
    window.drag_to((1279, 700));
    window.wait("result");
    window.click("Close the replay");

    window.click("Delete: 1");
    window.click("Delete");
    window.gone("Replay: 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_keeps_its_own_level() {
    let mut window = Window::open(&[]);
    window.click_all(&["Level: pool", "Easy"]);
    // The owl is a medium bot, and the chick an easy one.
    for (game, bot) in [("mahjong", "Owl"), ("pool", "Chick")] {
        window.click_all(&[&format!("Play the computer: {game}"), "Start"]);
        window.wait(bot);
        window.click_all(&["Menu", "Save for another day"]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_name_is_remembered_and_damaged_settings_are_set_aside() {
    let mut window = Window::open(&[]);
    window.click("Settings");
    window.click("Your name");
    window.control("a");
    window.key("BackSpace");
    window.wait("A name cannot be empty.");
    window.type_text("Clara");
    window.click("Close");
    window.click("Hot-seat: gomoku");
    window.wait("Guest");

    let mut aside = None;
    let mut window = window.restart(&[], |folder| {
        fs::write(folder.join("settings.json"), "{ volume").unwrap();
        aside = Some(folder.join("settings.damaged-1.json"));
    });
    window.wait("Your settings could not be read*");
    assert_eq!(fs::read_to_string(aside.unwrap()).unwrap(), "{ volume");
    window.click("OK");
    window.click("Hot-seat: gomoku");
    window.wait("Clara");
}

#[test]
#[ignore = "needs Xvfb"]
fn settings_from_a_newer_version_are_used_where_they_can_be_and_never_lost() {
    let mut stored = json!({ "language": "fr-FR", "volume": 5, "gomoku": { "numbers": "some" } });
    let mut file = PathBuf::new();
    let mut window = Window::open(&[]).restart(&[], |folder| {
        file = folder.join("settings.json");
        fs::write(&file, stored.to_string()).unwrap();
    });
    window.click("Settings");
    window.click("Reduce motion");
    let saved = window.until("the setting to be saved", |_| {
        let saved: Value = serde_json::from_slice(&fs::read(&file).ok()?).ok()?;
        saved.get("reduced_motion").is_some().then_some(saved)
    });

    stored["reduced_motion"] = json!(true);
    assert_eq!(saved, stored);
}

#[test]
#[ignore = "needs Xvfb"]
fn every_screen_comes_to_rest() {
    let mut window = Window::open(&[]);
    window.rest();
    for (game, our_turn) in [
        ("pool", "ball 0"),
        ("mahjong", "discard *"),
        ("gomoku", "play *"),
    ] {
        window.click(&format!("Play the computer: {game}"));
        window.click(if game == "mahjong" { "Relaxed" } else { "Easy" });
        window.rest();
        window.click("Start");
        window.wait(our_turn);
        window.rest();
        window.click("Menu");
        window.click("Save for another day");
    }
}
