//! What the bots choose.

use parlor_mahjong::training::{Game, Weights};
use parlor_mahjong::{
    Action, Appraisal, BySeat, Claim, Mahjong, Minimum, Options, Phase, Tile, View,
};
use parlor_rules::{Bot, Level, Sandbox, Seat, Untimed};

use crate::rigged::{EAST, NORTH, Rigged, SEED, SOUTH, WEST, tiles, without_flowers};

fn choice(table: &Rigged, seat: Seat, level: Level) -> Action {
    Mahjong::think(&table.view(seat), level, SEED, &Untimed)
}

fn discarded(table: &Rigged, seat: Seat, level: Level) -> Option<Tile> {
    table
        .view(seat)
        .held_tile(choice(table, seat, level).slots()[0])
}

#[test]
fn casual_bots_give_up_a_wider_wait_for_8_points_only_where_they_are_needed() {
    // Throwing 1m waits on 2m or 5m for a few points; throwing 4m waits on 2m for a straight.
    for (minimum, expected) in [(Minimum::Eight, "4m"), (Minimum::None, "1m")] {
        let options = Options {
            minimum,
            ..without_flowers()
        };
        let table = Rigged::with(options, ["134m456p789s999p11z", "", "", ""]);
        for level in [Level::Easy, Level::Medium] {
            let tile = discarded(&table, EAST, level);
            assert_eq!(tile, Some(tiles(expected)[0]), "{level:?}");
        }
    }
}

#[test]
fn the_hard_bot_keeps_a_far_wider_wait_where_it_needs_no_points() {
    // Throwing 1m waits on 2m, 5m or 8m for a few points; throwing 4m or 7m waits on 2m for a straight.
    for (minimum, expected) in [(Minimum::Eight, "47m"), (Minimum::None, "1m")] {
        let options = Options {
            minimum,
            ..without_flowers()
        };
        let table = Rigged::with(options, ["134567m456p789s11z", "", "", ""]);
        let tile = discarded(&table, EAST, Level::Hard).unwrap();
        assert!(tiles(expected).contains(&tile), "{tile}");
    }
}

#[test]
fn bots_claim_only_what_leads_to_8_points() {
    for (discard, expected) in [("2m", Action::Claim(Claim::Chow)), ("3p", Action::Pass)] {
        let mut table = Rigged::dealing([discard, "13m456p789s67m11z9p", "", ""]);
        table.discard(EAST, discard);
        for level in Level::ALL {
            assert_eq!(choice(&table, SOUTH, level), expected, "{level:?}");
        }
    }
}

/// North's Thirteen Orphans has no use for 8m or 8p, and South has melded two thirds of a straight in `suit`.
fn facing_a_straight_in(suit: char) -> Rigged {
    let (east, south) = (format!("14{suit}"), format!("2356{suit}12s"));
    let mut table = Rigged::dealing([&east, &south, "", "189m19p19s123456z"]);
    for (fed, thrown) in [(1, "1s"), (4, "2s")] {
        table.drift_until("", |view| view.board.drawn(EAST).is_some());
        table.discard(EAST, &format!("{fed}{suit}"));
        table.claim(SOUTH, Claim::Chow);
        table.discard(SOUTH, thrown);
    }
    table.drift_until("56789m56789p", |view| {
        let draws = matches!(view.board.phase, Phase::Drawing { seat: NORTH, .. });
        draws && view.board.players[WEST].river.len() >= 8
    });
    table.draw("8p");
    table
}

#[test]
fn only_the_hard_bot_holds_back_the_tiles_that_melds_point_to() {
    let tables = ['m', 'p'].map(facing_a_straight_in);
    let thrown = |level| {
        tables
            .each_ref()
            .map(|t| discarded(t, NORTH, level).unwrap())
    };
    assert_eq!(thrown(Level::Hard), tiles("8p8m")[..]);
    let [facing_characters, facing_dots] = thrown(Level::Medium);
    assert_eq!(facing_characters, facing_dots);
}

#[test]
fn the_hard_bot_stays_concealed_if_its_points_need_that() {
    // With the chow it would wait at once, but on All Chows, All Simples and a little more.
    let mut table = Rigged::dealing(["4s", "234m678m234p56s88s", "", ""]);
    table.discard(EAST, "4s");
    let view = table.view(SOUTH);
    assert!(view.legal.contains(&Action::Claim(Claim::Chow)));
    assert_eq!(view.winning_action(), None);
    assert_eq!(choice(&table, SOUTH, Level::Hard), Action::Pass);
}

/// The same view in another hand of sixteen, with `seat` so far ahead of each of the others.
fn in_hand(mut view: View, number: u8, lead: i32) -> View {
    view.board.number = number;
    view.scores = BySeat([-lead / 4; 4]);
    view.scores[view.seat.expect("it is a seat's view")] += lead;
    view
}

fn hard(view: &View) -> Action {
    Mahjong::think(view, Level::Hard, SEED, &Untimed)
}

#[test]
fn in_the_last_hand_the_hard_bot_lets_go_a_win_that_would_leave_it_second() {
    let mut table = Rigged::dealing(["3s", crate::STRAIGHT, "", ""]);
    table.discard(EAST, "3s");
    // Winning on this discard gains under 60 on West, and drawing the tile gains over 100.
    let answer = |number, lead| hard(&in_hand(table.view(SOUTH), number, lead));
    assert_eq!(answer(16, -100), Action::Pass);
    for (number, lead) in [(16, -20), (16, 100), (15, -100), (13, -100), (1, 0)] {
        assert_eq!(answer(number, lead), Action::Claim(Claim::Win), "{number}");
    }
}

#[test]
fn a_lead_that_only_dealing_in_could_lose_makes_the_hard_bot_safer() {
    let (mut usual, mut leading) = (0.0, 0.0);
    let mut table = Sandbox::<Mahjong>::new(&Options::RELAXED, SEED).unwrap();
    while let Some(&seat) = table.awaited().first() {
        let view = table.view(seat);
        let action = Mahjong::think(&view, Level::Medium, SEED, &Untimed);
        if matches!(action, Action::Discard(_)) && view.own().unwrap().river.len() > 6 {
            let danger = |lead| {
                let mut view = in_hand(view.clone(), if lead > 0 { 16 } else { 1 }, lead);
                view.options.hands = 16;
                Appraisal::of(&view, &hard(&view)).unwrap().danger
            };
            (usual, leading) = (usual + danger(0), leading + danger(52));
        }
        table.act(seat, action).unwrap();
    }
    assert!(leading < usual, "{leading} {usual}");
}

#[test]
fn self_play_repeats_from_its_seed_and_fitting_to_it_changes_the_weights() {
    let weights = Weights::parse(include_str!("../../src/bot/hard/weights.txt")).unwrap();
    let written = |seed| serde_json::to_string(&Game::play(&weights, seed)).unwrap();
    let lines = [2, 3, 2].map(written);
    assert_eq!(lines[0], lines[2]);
    assert_ne!(lines[0], lines[1]);

    let games = lines.map(|line| serde_json::from_str::<Game>(&line).unwrap());
    let fitted = weights.fitted_to(&games, drop).to_string();
    let pairs = || {
        fitted
            .lines()
            .zip(include_str!("../../src/bot/hard/weights.txt").lines())
    };
    assert!(pairs().filter(|(new, old)| new != old).count() > 100);
    assert!(Weights::parse(&fitted).is_some());
}
