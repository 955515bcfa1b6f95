//! A watcher sees the game that the players keep, whatever one of them tells it, and costs them little.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use parlor_rules::{Seat, Ticks};

use super::lockstep::{lan, talkers};
use super::mishaps::{cards, mahjong_in_mid_hand};
use super::showdown::{Action, Options, Showdown};
use super::sim::{Sim, ms, name, seconds};
use super::trust::rivals::{remark, take_back_a_remark};
use super::trust::{HONEST, LIAR};
use crate::table::messages::{Broadcast, BroadcastItem, Bulletin, Datagram, Pause};
use crate::wire::Message;
use crate::{Absence, Chore, Hold, PeerId, crypto};

/// Four talkers, and the watcher who has caught up with them.
fn watched_talkers() -> (Sim<Showdown>, usize) {
    let mut sim = talkers(lan(), None);
    let watcher = sim.add_peer();
    sim.run_to_turn(2);
    (sim, watcher)
}

#[test]
fn a_late_watcher_sees_the_game_and_no_hidden_tile() {
    let mut sim = mahjong_in_mid_hand(2);
    let watcher = sim.add_peer();
    sim.run_to_turn(sim.kept());
    let players = sim.view(watcher).board.players;
    assert!(Seat::all(4).all(|seat| players[seat].held.len() >= 4));
    assert!(Seat::all(4).all(|seat| players[seat].held.iter().all(|piece| piece.tile.is_none())));
    assert_eq!(
        players[Seat(0)].river,
        sim.view(0).board.players[Seat(0)].river
    );
    assert_eq!(sim.table(0).standing().watchers, 1);
}

#[test]
fn a_watcher_who_comes_while_a_turn_cannot_be_kept_sees_all_those_before_it() {
    let mut sim = talkers(lan(), None);
    sim.act(0, Seat(0), Action::Say(1));
    sim.run_to_turn(3);
    let kept = sim.table(3).log().head();
    sim.lie(3, move |_, datagram| datagram.status.head = kept);
    sim.act(0, Seat(0), Action::Say(2));
    sim.run_for(ms(500));
    sim.kill(3);
    assert_eq!(sim.table(1).log().head().number, 4);

    let watcher = sim.add_peer();
    sim.run_for(seconds(1));
    assert_eq!(sim.view(watcher).said, [(Seat(0), 1)]);
    sim.restart(1);
    assert_eq!(sim.table(1).own_status().kept, 3);
    sim.interceptor = None;
    sim.restart(3);
    sim.run_to_turn(4);
}

#[test]
fn sixteen_watchers_do_not_slow_the_players() {
    let time_to_finish = |watchers| {
        let mut sim = cards(2);
        sim.thinking_ms = 1;
        let stalled: Vec<_> = (0..watchers).map(|_| sim.add_peer()).collect();
        stalled
            .iter()
            .take(4)
            .for_each(|&watcher| sim.block(watcher, 0));
        let took = sim.run_until(seconds(60), |sim| sim.peers[0].disk.recording.is_some());
        sim.finish();
        took
    };
    assert_eq!(time_to_finish(16), time_to_finish(0));
}

#[test]
fn watchers_cost_an_idle_player_nothing() {
    let sent_with = |watchers| {
        let mut sim = talkers(lan(), Some(Ticks::from_seconds(60)));
        (0..watchers).for_each(|_| _ = sim.add_peer());
        sim.run_for(seconds(1));
        sim.network.bytes_sent.clear();
        sim.run_for(seconds(10));
        sim.network.bytes_sent[&0]
    };
    assert_eq!(sent_with(16), sent_with(0));
}

#[test]
fn a_watcher_is_not_told_that_a_player_has_dropped_for_want_of_its_own_link() {
    let mut sim = talkers(lan(), None);
    let watcher = sim.add_peer();
    (1..4).for_each(|player| sim.block(watcher, player));
    for _ in 0..100 {
        sim.run_for(ms(100));
        assert_eq!(sim.absent(watcher), []);
    }
    sim.unplug(3);
    sim.run_for(seconds(3));
    assert_eq!(sim.absent(watcher), [(name(3), Absence::Unreachable)]);
}

#[test]
fn a_watcher_is_not_shown_a_turn_that_only_a_liar_has_kept() {
    let (mut sim, watcher) = watched_talkers();
    let rival = take_back_a_remark(&mut sim, LIAR);
    sim.run_for(ms(10));
    sim.at(LIAR).play_turn_after(2, rival);
    sim.run_for(seconds(5));
    assert_eq!(sim.peers[watcher].kept, sim.peers[0].kept);
    assert_eq!(sim.view(watcher).said, sim.view(0).said);
}

#[test]
fn a_turn_that_a_watcher_was_shown_stays_kept_after_a_restart() {
    let mut sim = talkers(lan(), None);
    let watcher = sim.add_peer();
    [1, 3]
        .into_iter()
        .for_each(|player| sim.block(watcher, player));
    sim.run_to_turn(2);
    let rival = take_back_a_remark(&mut sim, 0);
    assert_eq!(sim.view(watcher).said, [(Seat(2), 1)]);
    sim.restart(0);
    sim.at(LIAR).play_turn_after(2, rival);
    sim.run_for(seconds(5));
    assert_eq!(sim.view(0).said, [(Seat(2), 1)]);
}

#[test]
fn a_watcher_does_not_follow_a_liar_that_removes_everyone_else() {
    let (mut sim, watcher) = watched_talkers();
    sim.peers[LIAR].honest = false;
    sim.secede(LIAR);
    let own_turn = remark(&sim, LIAR, 1);
    sim.at(LIAR).play_turn_after(3, own_turn);
    sim.run_for(seconds(30));
    assert_eq!(sim.peers[watcher].kept, 2);

    let liar = sim.id(LIAR);
    for peer in HONEST {
        sim.at(peer).go_on_without(liar);
    }
    sim.run_for(seconds(1));
    sim.act(0, Seat(0), Action::Say(7));
    sim.run_for(seconds(5));
    assert_eq!(sim.view(watcher).said, [(Seat(0), 7)]);
}

#[test]
fn a_watcher_follows_the_last_player_once_the_other_is_gone_and_says_whom_it_awaits() {
    let mut sim = Sim::<Showdown>::new(Options::talk(2, 400), 2, 1);
    sim.run_to_turn(6);
    sim.kill(1);
    sim.attend_with(Some(1));
    sim.run_to_turn(12);
    sim.stop_bots();

    let watcher = sim.add_peer();
    sim.run_for(seconds(5));
    let (chore, awaited) = (Chore::Meeting, vec![name(1)]);
    let hold = sim.table(watcher).standing().hold;
    assert_eq!(hold, Some(Hold::Busy { chore, awaited }));
    sim.run_for(seconds(11));
    assert_eq!(sim.view(watcher).said, sim.view(0).said);
}

#[test]
fn a_watcher_does_not_wait_for_a_player_that_has_said_goodbye() {
    let mut sim = cards(2);
    let watcher = sim.add_peer();
    sim.run_to_turn(10);
    sim.at(1).leave();
    sim.run_until(seconds(1), |sim| sim.table(1).has_left());
    sim.kill(1);
    sim.run_until(seconds(1), |sim| !sim.is_seated(1, watcher));
}

#[test]
fn a_made_up_last_turn_does_not_end_the_game_for_a_watcher() {
    let mut sim = Sim::<Showdown>::new(Options::talk(2, 1), 2, 1);
    let watcher = sim.add_peer();
    sim.stop_bots();
    sim.run_to_turn(2);
    let made_up = remark(&sim, 1, 9);
    sim.show_unplayed(1, watcher, made_up);
    sim.run_for(seconds(60));
    assert_eq!(sim.peers[watcher].kept, 2);
    sim.act(0, Seat(0), Action::Say(1));
    sim.finish();
}

#[test]
fn a_bulletin_counts_only_for_the_player_that_signed_it() {
    let (mut sim, watcher) = watched_talkers();
    let made_up = remark(&sim, LIAR, 9);
    // As a hub could, it sends its own bulletin again in another player's name.
    let (_, head) = sim.table(LIAR).log().rank(&made_up).unwrap();
    sim.show_unplayed(LIAR, watcher, made_up);
    let mut status = sim.table(0).own_status();
    status.head = head;
    let key = sim.peers[LIAR].key.clone();
    let forged = Bulletin::new(status, |it| crypto::sign(&key, it));
    sim.broadcast(0, watcher, BroadcastItem::Bulletin(Box::new(forged)));
    sim.run_for(seconds(5));
    assert_eq!(sim.peers[watcher].kept, 2);
}

#[test]
fn a_hub_cannot_make_a_bulletin_say_that_its_player_has_left() {
    let (mut sim, watcher) = watched_talkers();
    sim.interceptor = Some(Box::new(|_, _, bytes| {
        if let Some(mut broadcast) = Broadcast::<Action>::decode(bytes)
            && let BroadcastItem::Bulletin(bulletin) = &mut broadcast.item
        {
            bulletin.status.leaving = true;
            *bytes = broadcast.packet(PeerId([0; 32])).bytes;
        }
    }));
    // This changes every player's bulletin, and leaves its head as it was.
    sim.at(0).pause(true);
    sim.run_for(seconds(1));
    assert_eq!(sim.absent(watcher), []);
}

#[test]
fn a_watcher_gets_each_turn_from_one_player_and_all_get_the_same_bytes() {
    let mut sim = talkers(lan(), None);
    (0..3).for_each(|_| _ = sim.add_peer());
    sim.run_to_turn(2);
    let sent = Rc::new(RefCell::new(BTreeMap::<_, Vec<_>>::new()));
    let noted = sent.clone();
    sim.interceptor = Some(Box::new(move |_, to, bytes| {
        let item = Broadcast::<Action>::decode(bytes).map(|it| it.item);
        if matches!(item, Some(BroadcastItem::Turns { .. })) {
            noted
                .borrow_mut()
                .entry(bytes.clone())
                .or_default()
                .push(to);
        }
    }));
    for turn in 3..7 {
        sim.act(0, Seat(0), Action::Say(1));
        sim.run_to_turn(turn);
    }
    let readers: Vec<_> = sent.take().into_values().map(|to| to.len()).collect();
    assert_eq!(readers, [3; 4]);
}

#[test]
fn whatever_a_watcher_claims_the_players_do_not_care() {
    let (mut sim, watcher) = watched_talkers();
    let mut status = sim.table(0).own_status();
    (status.epoch, status.head.number) = (u64::MAX, u32::MAX);
    let by = sim.id(watcher);
    status.pause = Some(Pause { by, serial: 1 });
    sim.interceptor = Some(Box::new(move |from, _, bytes| {
        if let Some(broadcast) = Broadcast::<Action>::decode(bytes).filter(|_| from == watcher) {
            let datagram = Datagram::<Action> {
                game: broadcast.game,
                serial: 1,
                ack: 0,
                wants_ack: true,
                status: status.clone(),
                clocks: Vec::new(),
                inputs: None,
                bundle: None,
                preview: None,
            };
            *bytes = datagram.packet(by).bytes;
        }
    }));
    sim.restart(watcher);
    sim.run_for(seconds(1));
    for player in 0..4 {
        let after = Some(u32::MAX);
        sim.broadcast(watcher, player, BroadcastItem::Follow { after });
    }
    sim.act(0, Seat(0), Action::Say(1));
    sim.run_until(seconds(1), |sim| sim.kept() == 3);
}
