//! An evening with others: talk, the lock, the languages and leaving.

use parlor_player::games::AnyGame;
use parlor_player::open::{Avatar, Event};
use parlor_player::{Reaction, Remark};

use crate::friend::Friend;
use crate::harness::Window;
use crate::party::address;
use crate::peer::Peer;

/// Hosts gomoku on loopback, and returns the invite.
fn host() -> (Window, String) {
    let hosting = [
        "host",
        "gomoku",
        "--json",
        "--name",
        "Ben",
        "--listen",
        "127.0.0.1:0",
    ];
    let window = Window::open(&hosting);
    let invite = window.event("hosting")["invite"]
        .as_str()
        .map(str::to_owned);
    (window, invite.expect("an invite is text"))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_party_chats_keeps_score_and_rotates_a_watcher_in() {
    let (mut window, invite) = host();
    let anna = Peer::start(&["join", &invite, "--name", "Anna"]);
    window.wait("Anna");
    window.click("Chat");
    window.click("Say something");
    window.type_text("good luck");
    window.key("Return");
    window.wait("Ben: good luck");
    window.key("Escape");
    window.key("Escape");

    window.click("I’m ready");
    window.click("Menu");
    window.click("Step away");
    anna.event("finished");
    window.wait("Someone has left*");
    let _watcher = Peer::start(&["join", &invite, "--name", "小明", "--watch"]);
    window.wait("Tonight: Ben *");
    window.click("Rotate the watchers in");
    window.wait("Next up: *");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_chosen_face_and_colour_and_a_reaction_of_one_tap_reach_a_friend() {
    let mut window = Window::open(&["--name", "Ben"]);
    window.click_all(&["Settings", "Choose…", "face 🐱", "colour 3"]);
    window.click_all(&["Choose…", "Close", "Play with friends: gomoku"]);
    let anna = Friend::<AnyGame>::join(&address(&mut window), "Anna", None);
    anna.until(|event| {
        matches!(event, Event::Wears(_, it) if it == Avatar::new(2, 3)).then_some(())
    });

    window.wait("Anna");
    window.click("react Well played!");
    let praise = Remark::Reaction(Reaction::WellPlayed);
    anna.until(|event| {
        matches!(event, Event::Said { remark, .. } if remark == praise).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_host_removes_a_guest_who_can_come_back_only_once_the_table_is_unlocked() {
    let (mut window, invite) = host();
    let joining = ["join", &invite, "--name", "Anna"];
    let mut anna = Peer::start(&joining);
    window.wait("Anna");
    window.click("Change this seat: seat 1");
    window.click("Remove Anna");
    assert_eq!(anna.exit_code(), Some(1));
    assert_eq!(Peer::start(&joining).exit_code(), Some(1));

    window.click("Lock the table to newcomers");
    let _anna = Peer::start(&joining);
    window.wait("Anna");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_table_on_the_lan_goes_online_with_the_relays_of_the_settings() {
    let mut window = Window::open(&[]);
    window.click("Settings");
    window.click("Online servers");
    for (field, text) in [
        ("wss://relay.example.org, …", "ws://127.0.0.1:9"),
        ("stun.example.org:3478, …", "127.0.0.1:9"),
    ] {
        window.click(field);
        window.type_text(text);
    }
    window.click("Save");
    window.click("Settings");
    window.click("Check the network");
    window.click("Check everything");
    window.wait("The relay ws://127.0.0.1:9 cannot be used*");

    let mut window = window.restart(&["host", "pool", "--json"], |_| {});
    let near = window.event("hosting");
    window.click("Share");
    window.click("Invite someone far away");
    let far = window.event("hosting");
    assert_ne!(near["invite"], far["invite"]);
    window.wait(far["invite"].as_str().unwrap());
    window.wait("No relay can be used*");
}

#[test]
#[ignore = "needs Xvfb"]
fn chinese_is_remembered_and_every_lesson_can_be_read_through() {
    let mut window = Window::open(&[]);
    for game in ["pool", "mahjong", "gomoku"] {
        window.click(&format!("How to play: {game}"));
        window.wait("Next");
        while window.find("Next").is_some() {
            window.click("Next");
        }
        window.key("Escape");
    }
    window.click("Settings");
    window.click("简体中文");
    window.wait("在线服务器");
    window.key("Escape");
    let mut window = window.restart(&[], |_| {});
    window.wait("在线对战");
}

#[test]
#[ignore = "needs Xvfb"]
fn quitting_in_a_game_says_that_it_is_kept() {
    let mut window = Window::open(&["play", "gomoku", "--hot-seat"]);
    window.click("play h8");
    window.wait("black h8");
    window.control("q");
    window.wait("Your game is kept*");
    let mut window = window.restart(&[], |_| {});
    window.click("Continue");
    window.wait("black h8");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_friend_who_finds_no_seat_watches() {
    let window = Window::open(&[]);
    let host = Peer::start(&["host", "mahjong", "--peers", "2", "--listen", "127.0.0.1:0"]);
    let hosting = host.event("hosting");
    let invite = hosting["invite"].as_str().unwrap();
    // The game cannot end without its guest.
    Peer::start(&["join", invite]).event("started");

    let mut window = window.restart(&["join", invite, "--json"], |_| {});
    assert!(window.event("started")["seat"].is_null());
    window.wait("Menu");
    assert_eq!(window.find("OK"), None);
}

#[test]
#[ignore = "needs Xvfb"]
fn of_two_who_are_absent_one_is_replaced_and_the_other_plays_on() {
    // Mahjong shows the name of every seat, and pool only those who are next to shoot.
    let hosting = [
        "host",
        "mahjong",
        "--relaxed",
        "--peers",
        "3",
        "--listen",
        "127.0.0.1:0",
        "--json",
    ];
    let mut window = Window::open(&hosting);
    let hosting = window.event("hosting");
    let join = |name| Peer::start(&["join", hosting["invite"].as_str().unwrap(), "--name", name]);
    let (anna, carl) = (join("Anna"), join("Carl"));
    carl.event("turn");
    carl.set_frozen(true);
    drop(anna);

    window.click("Replace only Anna");
    window.wait("Ready to go on: *");
    carl.set_frozen(false);
    window.gone("Anna");
    window.wait("Carl");
    window.click("Menu");
    // A bot is named by its seat, and either guest may have come first.
    window.wait("logged: *, a bot, has taken Anna’s seat.");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_turn_password_is_masked() {
    let mut window = Window::open_in_colour(&[]);
    window.click("Settings");
    window.click("Online servers");
    window.click("turn.example.org:3478");
    window.type_text("a");
    let [empty, narrow, wide] = ["", "iii", "WWW"].map(|password| {
        window.click("TURN password");
        window.control("a");
        window.key("BackSpace");
        window.type_text(password);
        window.key("Tab");
        window.pose();
        let [left, top, right, bottom] =
            window.find("TURN password").unwrap().map(|it| it as usize);
        let picture = window.picture();
        let rows = picture.chunks(4 * 1280).take(bottom).skip(top);
        Vec::from_iter(rows.map(|row| row[4 * left..4 * right].to_vec()))
    });
    assert!(narrow == wide && narrow != empty);
}
