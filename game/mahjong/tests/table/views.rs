//! What seats, watchers and replays see, and the hints.

use parlor_mahjong::{Action, Claim, Fan, HandEvent, Minimum, Options, Phase, View, Wait};
use parlor_rules::{Hash, Rules, Ticks};

use crate::STRAIGHT;
use crate::rigged::{EAST, NORTH, Rigged, SOUTH, WEST, tiles};

fn faces_shown(view: &View) -> [usize; 4] {
    let players = view.board.players.0.each_ref();
    players.map(|player| player.held.iter().filter(|p| p.tile.is_some()).count())
}

#[test]
fn a_seat_sees_its_own_tiles_a_watcher_none_and_a_replay_all() {
    let table = Rigged::dealing(["", "", "", ""]);
    assert_eq!(faces_shown(&table.view(SOUTH)), [0, 13, 0, 0]);
    assert_eq!(faces_shown(&table.watch()), [0; 4]);
    let replay = table.game.view(None, &table.wall());
    assert_eq!(faces_shown(&replay), [14, 13, 13, 13]);
    assert_eq!(replay.legal, []);
}

#[test]
fn shared_state_does_not_depend_on_hidden_tiles() {
    let hashes = [["3s1f", STRAIGHT, "333s", ""], ["3s", "", "", "12f"]].map(|hands| {
        let mut table = Rigged::with(Options::default(), hands);
        let keep = |seat| (seat, Action::Flowers(Vec::new()));
        table.turn_after(Ticks::ZERO, &[EAST, NORTH].map(keep));
        table.discard(EAST, "3s");
        Hash::of("state", &table.game)
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_first_13_tiles_are_told_alike_from_the_deal_to_the_result() {
    let mut table = Rigged::new(Options::default());
    assert_eq!(table.view(EAST).dealt_tiles(), None);
    table.deal(["3f11z987s456p1234m9m", "", "", ""]);
    let told = table.view(EAST).dealt_tiles();
    assert_eq!(told.as_deref(), Some("1234m456p789s11z3f"));
    assert_eq!(table.watch().dealt_tiles(), None);
    table.time_out();
    table.draw_any("");
    table.time_out();
    table.discard(EAST, "1z");
    table.drift_until("", |view| view.board.phase == Phase::Ready);
    assert_eq!(table.view(EAST).dealt_tiles(), told);
    table.time_out();
    assert_eq!(table.view(EAST).dealt_tiles(), None);
}

#[test]
fn a_void_hand_has_no_tiles_and_no_waits() {
    let mut table = Rigged::dealing(["", STRAIGHT, "", ""]);
    table.abandon(&[WEST]);
    let view = table.view(SOUTH);
    assert_eq!((view.dealt_tiles(), view.waits()), (None, Vec::new()));
}

#[test]
fn the_last_turn_tells_which_call_prevailed() {
    let mut table = Rigged::dealing(["3s", "12s", "33s", ""]);
    table.discard(EAST, "3s");
    table.call(&[(SOUTH, Claim::Chow), (WEST, Claim::Pung)]);
    let calls = [(WEST, Claim::Pung, true), (SOUTH, Claim::Chow, false)];
    let calls = calls.map(|(seat, claim, prevailed)| HandEvent::Called {
        seat,
        claim,
        prevailed,
    });
    assert_eq!(table.watch().board.just_happened(), calls);
}

#[test]
fn waits_come_with_their_points_and_unseen_copies() {
    let mut table = Rigged::dealing(["123456789m45s99p1z", "3s", "", ""]);
    let wait = |tile, on_discard, unseen| Wait {
        tile: tiles(tile)[0],
        on_discard,
        self_drawn: on_discard + 2,
        unseen,
    };
    let ([east], [nine]) = (table.slots(EAST, "1z"), table.slots(EAST, "9p"));
    let view = table.view(EAST);
    assert_eq!(
        view.waits_after(east),
        [wait("3s", 20, 4), wait("6s", 21, 4)]
    );
    assert_eq!(view.waits_after(nine), []);

    table.discard(EAST, "1z");
    table.time_out();
    table.draw("1p");
    table.discard(SOUTH, "3s");
    assert_eq!(
        table.view(EAST).waits(),
        [wait("3s", 20, 3), wait("6s", 21, 4)]
    );
}

#[test]
fn a_discard_is_suggested_only_where_the_table_allows() {
    let hands = ["12345678m45s99p17z", "", "", ""];
    let [relaxed, strict] = [Options::RELAXED, Options::default()].map(|options| {
        let mut table = Rigged::with(options, hands);
        table.time_out();
        assert_eq!(table.view(SOUTH).suggestion(), None);
        table.view(EAST).suggestion()
    });
    assert!(tiles("17z").contains(&relaxed.unwrap().tile));
    assert_eq!(relaxed.unwrap().aim, Some(Fan::PureStraight));
    assert_eq!(strict, None);
}

#[test]
fn a_suggestion_names_no_small_fan_to_aim_for() {
    let options = Options {
        minimum: Minimum::None,
        ..Options::RELAXED
    };
    let mut table = Rigged::with(options, ["12399m567p23478s1z", "", "", ""]);
    table.time_out();
    let suggestion = table.view(EAST).suggestion().unwrap();
    assert_eq!((suggestion.tile, suggestion.aim), (tiles("1z")[0], None));
}
