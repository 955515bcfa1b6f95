//! How long each first game takes a learner, from its button to its last words.
//!
//! It plays the game in the real window, in English and with every animation, and times that. To this it
//! adds a person's time for reading and for choosing each move, as if the game stood still meanwhile.
//! `--words` lists what was read. Needs what the window's tests need.

#![allow(dead_code, reason = "the tests use the rest of their helpers")]

#[path = "../../../tests/window/harness.rs"]
mod harness;
#[path = "../../../tests/window/peer.rs"]
mod peer;

use std::collections::BTreeSet;
use std::time::Instant;

use harness::{Marks, Window};

const WORDS_A_MINUTE: f32 = 200.0;
const SECONDS_TO_AIM: f32 = 15.0;
/// To find a tile, a point or a button that has just been named.
const SECONDS_TO_PRESS: f32 = 5.0;

/// Plays a first game to its end, and says how many seconds a person would take over the moves.
type Learner = fn(&mut Window) -> f32;

fn main() {
    let games: [(_, _, Learner); 3] = [
        ("pool", "Play a first game", play_pool),
        ("mahjong", "Play a first hand", play_mahjong),
        ("gomoku", "Play a first game", play_gomoku),
    ];
    for (game, button, learner) in games {
        let mut window = Window::open(&[]);
        window.click(&format!("How to play: {game}"));
        window.hover(button);
        let (lesson, began, mut choosing) = (window.marks().clone(), Instant::now(), 0.0);
        let film = window.film(|window| {
            window.click(button);
            choosing = learner(window);
            window.wait("You have won!");
        });
        let playing = began.elapsed().as_secs_f32();
        let read = &sentences(&film) - &sentences(&[lesson]);
        let words = read.iter().flat_map(|it| it.split_whitespace()).count();
        let reading = words as f32 * 60.0 / WORDS_A_MINUTE;
        println!(
            "{game}: {playing:.0} s in the window, {reading:.0} s for {words} words, \
             {choosing:.0} s for the moves: {:.0} s",
            playing + reading + choosing
        );
        if std::env::args().any(|it| it == "--words") {
            read.iter().for_each(|sentence| println!("    {sentence}"));
        }
    }
}

/// Each sentence that was on the screen, once. What has no stop is a control, a piece or a name.
fn sentences(film: &[Marks]) -> BTreeSet<String> {
    const STOPS: [char; 3] = ['.', '!', '?'];
    let texts = film.iter().flat_map(Marks::keys);
    let parts = texts.flat_map(|text| text.split_inclusive(STOPS));
    let whole = parts.filter(|part| part.ends_with(STOPS));
    whole.map(|it| it.trim().to_owned()).collect()
}

/// Pots the first ball, misses once, and then clears the table.
fn play_pool(window: &mut Window) -> f32 {
    let [left, top, right, bottom] = window.until("the bar", |it| it.find("Power"));
    let across = left.midpoint(right);
    for (depth, next) in [
        (top.midpoint(bottom), "*Drag to aim*"),
        (top + (bottom - top) / 8, "*ball in hand: drag*"),
    ] {
        window.wait("Power");
        window.move_to((across, top + 8));
        window.drag_to((across, depth));
        window.wait(next);
    }
    for next in ["*Try spin*", "*Now pot the 8*", "You have won!"] {
        window.click_all(&["Show me", "Shoot"]);
        window.wait(next);
    }
    5.0 * SECONDS_TO_AIM
}

fn play_mahjong(window: &mut Window) -> f32 {
    let moves = [
        "4z", "5z", "Pung", "2z", "Chow", "9s", "Go on", "Win", "go on",
    ];
    for step in moves {
        if step.len() > 2 {
            window.click(step);
            continue;
        }
        let tile = format!("tile *: {step}");
        let place = window.until(&tile, |window| {
            let (name, _) = window.all(&tile).next()?;
            let place = name.split(':').next()?.replace("tile", "discard");
            window.find(&place).map(|_| place)
        });
        window.click(&place);
        window.gone(&tile);
    }
    moves.len() as f32 * SECONDS_TO_PRESS
}

fn play_gomoku(window: &mut Window) -> f32 {
    let mut moves = 0;
    while window.wait_for_any(&["You have won!", "play *"]) == "play *" {
        window.click("hint");
        moves += 1;
        window.until("the stone", |it| it.all("black *").nth(moves - 1).map(drop));
    }
    moves as f32 * SECONDS_TO_PRESS
}
