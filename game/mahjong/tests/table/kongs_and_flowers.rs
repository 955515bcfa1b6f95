//! Everything that draws from the back of the wall.

use parlor_mahjong::{
    Action, Claim, Fan, Mahjong, MeldKind, Offence, Options, Phase, Refusal, View,
};
use parlor_rules::{Bot, Rules, Slot, Ticks};

use crate::STRAIGHT;
use crate::rigged::{EAST, NORTH, Rigged, SOUTH, WEST};

/// The upper tile of the stack behind the break.
fn first_replacement(table: &Rigged) -> Slot {
    Slot(table.watch().board.wall.broken_at().0 - 2)
}

/// South has a pung of 3s and adds the fourth, on which West waits.
fn at_an_added_kong() -> Rigged {
    let mut table = Rigged::dealing(["3s", "333s1p", STRAIGHT, ""]);
    table.discard(EAST, "3s");
    table.claim(SOUTH, Claim::Pung);
    table.discard(SOUTH, "1p");
    table.drift_until("", |view| view.board.drawn(SOUTH).is_some());
    table.act(SOUTH, Action::AddedKong(table.slots::<1>(SOUTH, "3s")[0]));
    table
}

#[test]
fn an_added_kong_can_be_robbed_and_goes_back_to_a_pung() {
    let mut table = at_an_added_kong();
    let chow = table.check(WEST, &Action::Claim(Claim::Chow));
    assert_eq!(chow, Err(Refusal::RobOnlyToWin));
    table.win(WEST);
    let fan = [
        Fan::PureStraight,
        Fan::RobbingTheKong,
        Fan::ConcealedHand,
        Fan::AllChows,
    ];
    assert_eq!(table.fan(), fan);
    assert_eq!(table.scores(), [-8, -36, 52, -8]);
    let meld = &table.watch().board.players[SOUTH].melds[0];
    assert_eq!((meld.kind, meld.pieces.len()), (MeldKind::Pung, 3));
}

#[test]
fn an_added_kong_that_nobody_robs_draws_from_the_back() {
    let mut table = at_an_added_kong();
    table.time_out();
    assert_eq!(table.due(), [(first_replacement(&table), SOUTH)]);
}

#[test]
fn a_melded_kongs_replacement_can_win() {
    let mut table = Rigged::dealing(["2p", "", "222p123m567m45s99p", ""]);
    table.discard(EAST, "2p");
    table.claim(WEST, Claim::Kong);
    assert_eq!(table.due(), [(first_replacement(&table), WEST)]);
    table.draw("6s");
    table.win(WEST);
    let fan = [Fan::OutWithReplacementTile, Fan::MeldedKong, Fan::NoHonors];
    assert_eq!(table.fan(), fan);
    assert_eq!(table.scores(), [-18, -18, 54, -18]);
}

#[test]
fn a_kong_counts_for_its_own_replacement_only() {
    let mut table = Rigged::dealing(["2222p123m567m45s99p", "", "", ""]);
    table.act(EAST, Action::ConcealedKong(table.slots(EAST, "2222p")));
    table.draw("1m");
    table.time_out();
    let draws_again = |view: &View| matches!(view.board.phase, Phase::Drawing { seat: EAST, .. });
    table.drift_until("6s", draws_again);
    table.draw("6s");
    assert_eq!(table.view(EAST).short_of_minimum(), Some(7));
}

#[test]
fn a_concealed_kong_stays_face_down_until_its_owner_wins() {
    let mut table = Rigged::dealing(["2222p123m567m45s99p", "", "", ""]);
    let kong = Action::ConcealedKong(table.slots(EAST, "2222p"));
    assert_eq!(Mahjong::opens(&kong), []);
    table.act(EAST, kong);
    table.draw("6s");
    let face_down = |table: &Rigged| {
        let kong = &table.view(SOUTH).board.players[EAST].melds[0];
        kong.pieces.iter().filter(|p| p.tile.is_none()).count()
    };
    assert_eq!(face_down(&table), 4);
    table.win(EAST);
    assert_eq!(face_down(&table), 0);
    assert!(table.fan().contains(&Fan::ConcealedKong));
}

#[test]
fn a_false_kong_cannot_win_and_is_paid_for_once() {
    let mut table = Rigged::dealing(["2223p123m567m45s99p", "", "", ""]);
    table.act(EAST, Action::ConcealedKong(table.slots(EAST, "2223p")));
    table.draw("6s");
    let east = &table.watch().board.players[EAST];
    let all = east.held.iter().chain(&east.melds[0].pieces);
    let win = Action::Win(all.map(|piece| piece.slot).collect());
    assert_eq!(table.check(EAST, &win), Err(Refusal::NotAMeld));
    assert!(!table.view(EAST).legal.contains(&win));

    table.drift_until("", |view| view.board.phase == Phase::Showing);
    assert_eq!(table.reveal(), [EAST]);
    table.abandon(&[EAST]);
    assert_eq!(table.scores(), [-60, 20, 20, 20]);
    assert_eq!(table.watch().standings()[3].offences, [Offence::FalseKong]);
}

#[test]
fn opening_flowers_are_replaced_east_first_until_none_is_declared() {
    let mut table = Rigged::with(Options::default(), ["1f", "", "", "23f"]);
    let nothing = Some((Action::Flowers(Vec::new()), Ticks::ZERO));
    assert_eq!(Mahjong::forced(&table.view(SOUTH)), nothing);
    assert_eq!(Mahjong::forced(&table.view(NORTH)), None);
    assert_eq!(table.view(NORTH).legal.len(), 4);

    table.time_out();
    let back = first_replacement(&table).0;
    let due = [(back, EAST), (back + 1, NORTH), (back - 2, NORTH)];
    assert_eq!(table.due(), due.map(|(slot, seat)| (Slot(slot), seat)));
    table.draw("1m4f2m");
    assert_eq!(table.awaited(), [EAST, NORTH]);
    table.time_out();
    table.draw("3m");
    table.time_out();

    let board = table.watch().board;
    let counts = board
        .players
        .0
        .each_ref()
        .map(|p| (p.held.len(), p.flowers.len()));
    assert_eq!(counts, [(14, 1), (13, 0), (13, 0), (13, 3)]);
    assert_eq!(board.drawn(EAST).unwrap().slot, Slot(back));
}

#[test]
fn a_flower_may_be_kept_or_discarded_but_not_replaced_after_a_pung() {
    let mut table = Rigged::with(Options::default(), ["3m", "33m1f", "", ""]);
    table.act(SOUTH, Action::Flowers(Vec::new()));
    table.discard(EAST, "3m");
    table.claim(SOUTH, Claim::Pung);
    let replace = Action::Flowers(table.slots::<1>(SOUTH, "1f").into());
    assert_eq!(table.check(SOUTH, &replace), Err(Refusal::MustDiscard));
    table.discard(SOUTH, "1f");
    assert_eq!(table.due()[0].1, WEST);
}

#[test]
fn a_flowers_replacement_is_no_kongs_and_the_flower_is_paid_for() {
    let mut table = Rigged::with(Options::default(), ["2222p123456789m8p", "", "", ""]);
    table.time_out();
    table.act(EAST, Action::ConcealedKong(table.slots(EAST, "2222p")));
    table.draw("5f");
    table.act(EAST, table.view(EAST).flower_replacement().unwrap().clone());
    table.draw("8p");
    table.win(EAST);
    let fan = [
        Fan::PureStraight,
        Fan::FullyConcealedHand,
        Fan::ConcealedKong,
        Fan::OneVoidedSuit,
        Fan::NoHonors,
        Fan::SingleWait,
        Fan::FlowerTiles,
    ];
    assert_eq!(table.fan(), fan);
    assert_eq!(table.scores(), [102, -34, -34, -34]);
}
