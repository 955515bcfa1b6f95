//! The example game and its two editions, in the real window. It needs what `main.rs` does.

mod friend;
#[allow(dead_code, reason = "the other window tests use the rest")]
mod harness;
#[allow(dead_code, reason = "the other window tests use the rest")]
mod peer;

use parlor_player::Request;
use parlor_player::games::AnyGame;
use parlor_player::open::Event;
use parlor_rules::{Level, Rules};

use crate::friend::Friend;
use crate::harness::Window;

/// The list of a Parlor that was released between Nim's two editions.
#[allow(unreachable_pub, reason = "the macro makes public items")]
mod first_edition_only {
    parlor_rules::games! {
        [
            Pool(parlor_pool::Pool),
            Mahjong(parlor_mahjong::Mahjong),
            Gomoku(parlor_gomoku::Gomoku),
            Mahjong2(parlor_mahjong::second::Mahjong),
            Gomoku2(parlor_gomoku::second::Gomoku),
            Pool2(parlor_pool::hall::Hall),
            Nim1(parlor_nim::first::Nim),
        ]
    }
}

/// Hosts gomoku on loopback, and returns the invite.
fn host() -> (Window, String) {
    let window = Window::open(&[
        "host",
        "gomoku",
        "--json",
        "--name",
        "Ben",
        "--listen",
        "127.0.0.1:0",
    ]);
    let invite = window.event("hosting")["invite"]
        .as_str()
        .map(str::to_owned);
    (window, invite.expect("an invite is text"))
}

#[test]
#[ignore = "needs Xvfb"]
fn each_edition_of_nim_is_played_by_pointer_against_a_second_peer() {
    for (last_loses, edition) in [(false, 1), (true, 2)] {
        let (mut window, invite) = host();
        window.click("Nim");
        window.click("7");
        if last_loses {
            window.click("The last stick loses");
        }
        let anna = Friend::<AnyGame>::join(&invite, "Anna", Some(Level::Hard));
        anna.until(|event| matches!(event, Event::Lobby { .. }).then_some(()));
        anna.player.send(Request::Ready(true));
        window.wait("Anna");
        window.click("I’m ready");
        let options = anna.until(|event| match event {
            Event::Started { charter, .. } => Some(charter.options),
            _ => None,
        });
        assert_eq!(AnyGame::edition(&options).version, edition);

        // Whoever starts with seven sticks wins by always leaving a multiple of four, or one more
        // than that if the last stick loses.
        let left = |window: &Window| {
            let mut names = window.marks().keys();
            names.find_map(|name| name.strip_prefix("Sticks left: ")?.parse::<u8>().ok())
        };
        let mut sticks = 8;
        for _ in 0..2 {
            let is_our_turn = |it: &Window| it.find("Take 1").and(left(it)).filter(|&n| n < sticks);
            sticks = window.until("our turn", is_our_turn);
            window.click(&format!("Take {}", (sticks - u8::from(last_loses)) % 4));
        }
        window.wait("You win!");
        let last_taker = if last_loses { "Anna" } else { "Ben" };
        window.wait(&format!("{last_taker} took the last stick."));
        let hash = anna.until(|event| match event {
            Event::Finished { hash, .. } => Some(hash.to_string()),
            _ => None,
        });
        assert_eq!(window.event("finished")["hash"], hash);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_that_a_guest_lacks_is_greyed_out_until_they_leave() {
    let (mut window, invite) = host();
    window.wait("Nim");
    let anna = Friend::<parlor_player::AnyGame>::join(&invite, "Anna", Some(Level::Hard));
    window.wait("Anna needs a newer Parlor for Nim.");
    assert_eq!(window.find("Nim"), None);
    assert!(window.find("Mahjong").is_some());

    drop(anna);
    window.wait("Nim");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_option_whose_edition_a_guest_lacks_is_greyed_out_and_the_others_are_not() {
    let (mut window, invite) = host();
    window.click("Nim");
    window.wait("The last stick loses");
    let _anna = Friend::<first_edition_only::AnyGame>::join(&invite, "Anna", Some(Level::Hard));
    window.wait("Anna needs a newer Parlor for the greyed-out choice.");
    assert_eq!(window.find("The last stick loses"), None);

    window.click("3");
    window.wait("Add a bot: seat 2");
}
