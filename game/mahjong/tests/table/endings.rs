//! The minimum, the last tile, whole matches, and seats that vanish.

use parlor_mahjong::Wind::{East, North, South, West};
use parlor_mahjong::{
    Action, Claim, Clocks, Fan, Mahjong, Minimum, Offence, Options, Outcome, Phase, Refusal, View,
};
use parlor_rules::{Rules, Seat, Step};

use crate::STRAIGHT;
use crate::rigged::{EAST, NORTH, Rigged, SOUTH, WEST, without_flowers};

fn is_dealing(view: &View) -> bool {
    matches!(view.board.phase, Phase::Dealing(_))
}

/// South has won 20 points from East.
fn after_a_win(hands: u8) -> Rigged {
    let options = Options {
        hands,
        ..without_flowers()
    };
    let mut table = Rigged::with(options, ["3s", STRAIGHT, "", ""]);
    table.discard(EAST, "3s");
    table.win(SOUTH);
    table
}

#[test]
fn flowers_do_not_count_toward_the_minimum() {
    let mut table = Rigged::with(Options::default(), ["3s", "123567m678p45s1f2f", "", ""]);
    table.time_out();
    table.draw("99p");
    table.time_out();
    table.discard(EAST, "3s");
    let view = table.view(SOUTH);
    assert_eq!(view.winning_action(), None);
    assert_eq!(view.short_of_minimum(), Some(4));

    table.call(&[(SOUTH, Claim::Win)]);
    let held = view.board.players[SOUTH].held.iter();
    let win = Action::Win(held.map(|piece| piece.slot).collect());
    let refusal = Refusal::BelowMinimum { points: 4 };
    assert_eq!(table.check(SOUTH, &win), Err(refusal));
}

#[test]
fn a_chicken_hand_scores_8_or_for_beginners_0() {
    for (minimum, payments) in [
        (Minimum::Eight, [-8, 32, -16, -8]),
        (Minimum::None, [-8, 24, -8, -8]),
    ] {
        let options = Options {
            minimum,
            ..without_flowers()
        };
        let mut table = Rigged::with(options, ["7p", "234m77p345p67s11z9m", "5s", ""]);
        table.discard(EAST, "7p");
        table.claim(SOUTH, Claim::Pung);
        table.discard(SOUTH, "9m");
        table.drift_until("", |view| view.board.drawn(WEST).is_some());
        table.discard(WEST, "5s");
        table.win(SOUTH);
        assert_eq!(table.scores(), payments);
    }
}

/// North is about to draw the last tile, which is a 3s.
fn before_the_last_tile(hands: [&str; 4]) -> Rigged {
    let mut table = Rigged::dealing(hands);
    table.drift_until("3s", |view| view.board.wall.tiles_left() == 0);
    assert_eq!(table.due()[0].1, NORTH);
    table
}

#[test]
fn the_last_tile_allows_only_a_win_or_a_discard() {
    let mut table = before_the_last_tile(["12s", STRAIGHT, "", "1111p"]);
    table.draw("3s");
    let kong = Action::ConcealedKong(table.slots(NORTH, "1111p"));
    assert_eq!(table.check(NORTH, &kong), Err(Refusal::WallEmpty));
    table.discard(NORTH, "3s");
    let chow = Action::Claim(Claim::Chow);
    assert_eq!(table.check(EAST, &chow), Err(Refusal::WallEmpty));

    let mut passed = table.clone();
    passed.time_out();
    assert_eq!(
        (passed.outcome(), passed.scores()),
        (Outcome::Drawn, [0; 4])
    );

    table.win(SOUTH);
    assert!(table.fan().contains(&Fan::LastTileClaim));
}

#[test]
fn drawing_the_last_tile_and_the_last_of_its_kind_scores_both() {
    let mut table = before_the_last_tile(["", "", "", STRAIGHT]);
    table.draw("3s");
    table.win(NORTH);
    let fan = [
        Fan::PureStraight,
        Fan::LastTileDraw,
        Fan::FullyConcealedHand,
        Fan::LastTile,
        Fan::AllChows,
    ];
    assert_eq!(table.fan(), fan);
}

#[test]
fn chairs_and_winds_go_round_over_sixteen_hands() {
    let mut table = Rigged::new(Options::default());
    let mut boards = Vec::new();
    for number in 1..=16 {
        table.drift_until("", |view| view.board.number == number);
        boards.push(table.watch().board);
    }
    let chairs = [0, 4, 8, 12].map(|n| boards[n].players.0.each_ref().map(|p| p.chair));
    let expected = [
        [East, South, West, North],
        [South, East, North, West],
        [North, West, East, South],
        [West, North, South, East],
    ];
    assert_eq!(chairs, expected);
    let dealers = Vec::from_iter(boards.iter().map(|board| board.dealer().0));
    assert_eq!(dealers, [0, 1, 2, 3, 1, 0, 3, 2, 2, 3, 1, 0, 3, 2, 0, 1]);
    let rounds = Vec::from_iter(boards.iter().map(|board| board.round));
    assert_eq!(
        rounds,
        [[East; 4], [South; 4], [West; 4], [North; 4]].concat()
    );

    table.drift_until("", |view| view.board.phase == Phase::Over);
    let winners = Vec::new();
    assert_eq!(table.game.step(), Step::Over { winners });
}

#[test]
fn a_win_is_paid_at_once_and_shown_until_all_are_ready() {
    let mut table = after_a_win(4);
    assert_eq!(table.scores(), [-28, 44, -8, -8]);
    table.reveal();
    assert_eq!(table.awaited(), [EAST, SOUTH, WEST, NORTH]);
    let players = table.watch().board.players.0;
    assert!(
        players
            .iter()
            .flat_map(|p| &p.held)
            .all(|p| p.tile.is_some())
    );
    table.time_out();
    let board = table.watch().board;
    assert_eq!(
        (board.number, board.dealer(), board.result),
        (2, SOUTH, None)
    );
}

#[test]
fn the_last_hand_ends_the_match_with_its_result_in_view() {
    let mut table = after_a_win(1);
    table.reveal();
    let winners = vec![SOUTH];
    assert_eq!(table.game.step(), Step::Over { winners });
    assert_eq!(table.fan()[0], Fan::PureStraight);
    let standings = table.watch().standings();
    let places = Vec::from_iter(standings.iter().map(|line| (line.place, line.seat)));
    assert_eq!(places, [(1, SOUTH), (2, WEST), (2, NORTH), (4, EAST)]);
}

#[test]
fn a_vanished_seat_voids_the_hand_and_pays_those_who_do_not_waive() {
    let mut table = Rigged::dealing(["", "", "", ""]);
    table.abandon(&[WEST]);
    assert_eq!(table.outcome(), Outcome::Void);
    assert_eq!(table.scores(), [20, 20, -60, 20]);
    let waive = Action::Ready { waive: true };
    assert!(table.view(EAST).legal.contains(&waive));
    assert!(!table.view(WEST).legal.contains(&waive));

    table.act(EAST, waive.clone());
    assert_eq!(table.scores(), [0, 20, -40, 20]);
    assert!(is_dealing(&table.watch()) && table.watch().board.number == 1);
    assert_eq!(table.watch().standings()[3].offences, [Offence::Vanished]);

    table.drift_until("", |view| view.board.phase == Phase::Ready);
    table.act(SOUTH, waive);
    assert_eq!(table.scores(), [0, 20, -40, 20]);
}

#[test]
fn a_proven_win_stands_without_the_losers_hands() {
    let mut table = after_a_win(4);
    table.abandon(&[EAST]);
    table.abandon(&[WEST, Seat(200)]);
    assert_eq!(table.scores(), [-68, 84, -48, 32]);
    // A replay knows the next wall, whose faces have nothing to do with this hand's slots.
    let players = table.game.view(None, &table.wall()).board.players.0;
    let shown = players.map(|p| p.held.iter().filter(|p| p.tile.is_some()).count());
    assert_eq!(shown, [0, 14, 0, 0]);
    table.time_out();
    assert_eq!(table.watch().board.number, 2);

    let mut table = after_a_win(1);
    table.abandon(&[EAST]);
    let winners = vec![SOUTH];
    assert_eq!(table.game.step(), Step::Over { winners });
}

#[test]
fn a_seat_may_vanish_at_any_step() {
    let mut table = Rigged::new(Options::RELAXED);
    for steps in 0.. {
        let mut without = table.clone();
        without.abandon(&[NORTH]);
        without.drift_until("", is_dealing);
        let played_out = table.watch().board.result.is_some();
        assert_eq!(without.watch().board.number, 1 + u8::from(played_out));
        assert_eq!(without.scores(), [20, 20, 20, -60], "after {steps} steps");
        match table.game.step() {
            Step::Deal(_) => table.draw_any(""),
            Step::Reveal => drop(table.reveal()),
            _ if played_out => break,
            _ => table.time_out(),
        }
    }
}

#[test]
fn options_out_of_range_are_refused() {
    for hands in [0, 2, 255] {
        let options = Options {
            hands,
            ..Options::RELAXED
        };
        let refusal = Refusal::MatchLength { hands };
        assert_eq!(Mahjong::seats(&options), Err(refusal));
    }
    let clocks = Some(Clocks {
        claim_seconds: 0,
        ..Clocks::default()
    });
    let options = Options {
        clocks,
        ..Options::RELAXED
    };
    assert_eq!(Mahjong::seats(&options), Err(Refusal::ClockOutOfRange));
}
