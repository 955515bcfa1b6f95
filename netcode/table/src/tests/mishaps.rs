//! An evening's mishaps, one at a time.

use parlor_mahjong::{Mahjong, Offence, Phase};
use parlor_rules::{Level, Seat, Ticks};

use super::lockstep::{lan, talkers};
use super::showdown::{Action, Options, Showdown};
use super::sim::{Damage, Sim, ms, name, seconds};
use crate::crypto::STANDS_IN;
use crate::ledger::Due;
use crate::{Absence, Hold, Recording};

/// Well into a hand, and standing still.
pub(super) fn mahjong_in_mid_hand(players: usize) -> Sim<Mahjong> {
    let mut sim = Sim::new(
        parlor_mahjong::Options {
            hands: 1,
            ..parlor_mahjong::Options::RELAXED
        },
        players,
        7,
    );
    sim.run_to_turn(30);
    set_playing(&mut sim, false);
    sim.run_for(seconds(1));
    sim
}

fn set_playing(sim: &mut Sim<Mahjong>, playing: bool) {
    sim.peers
        .iter_mut()
        .for_each(|peer| peer.plays_itself = playing);
}

pub(super) fn cards(players: usize) -> Sim<Showdown> {
    Sim::new(
        Options {
            seats: players as u8,
            remarks: 20,
            hands: 2,
            limit: None,
        },
        players,
        3,
    )
}

#[test]
fn a_dropped_player_is_missed_within_3_s_and_the_clocks_stop() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(5)));
    sim.unplug(2);
    let missed = |sim: &Sim<_>| {
        [0, 1, 3]
            .iter()
            .all(|&peer| sim.absent(peer) == [(name(2), Absence::Unreachable)])
    };
    sim.run_until(seconds(3), missed);
    let left = |sim: &Sim<_>| sim.table(0).standing().seats[0].time_left;
    let when_missed = left(&sim);
    sim.run_for(seconds(60));
    assert_eq!(left(&sim), when_missed);

    sim.mend_network();
    sim.run_until(seconds(1), |sim| {
        (0..4).all(|peer| sim.table(peer).standing().hold.is_none())
    });
    assert_eq!(sim.kept(), 2);
}

#[test]
fn everyone_sees_two_players_who_cannot_reach_each_other() {
    let mut sim = talkers(lan(), None);
    sim.block(1, 2);
    sim.run_for(seconds(3));
    assert_eq!(sim.absent(1), [(name(2), Absence::Unreachable)]);
    assert_eq!(sim.absent(2), [(name(1), Absence::Unreachable)]);
    assert!(sim.absent(0).contains(&(name(1), Absence::Unreachable)));
}

#[test]
fn a_killed_player_gets_the_same_hand_back() {
    let mut sim = mahjong_in_mid_hand(4);
    let before = sim.view(2);
    sim.restart(2);
    assert_eq!(sim.view(2), before);
    set_playing(&mut sim, true);
    sim.run_to_turn(40);
}

#[test]
fn an_answer_given_before_a_kill_is_the_one_that_counts() {
    let mut sim = talkers(lan(), None);
    sim.unplug(0);
    sim.act(0, Seat(0), Action::Say(41));
    sim.run_for(ms(100));
    sim.restart(0);
    assert_eq!(sim.table(0).prompts(), []);
    sim.act(0, Seat(0), Action::Say(42));
    sim.mend_network();
    sim.run_to_turn(3);
    assert_eq!(sim.view(3).said, [(Seat(0), 41)]);
}

#[test]
fn a_torn_record_is_dropped_and_fetched_again() {
    let mut sim = cards(3);
    sim.run_to_turn(8);
    sim.peers[1].writes_left = Some(1);
    sim.run_until(seconds(5), |sim| sim.peers[1].table.is_none());
    let journal = &sim.peers[1].disk.journal;
    assert!(Recording::<Showdown>::read(journal).unwrap().sound_bytes() < journal.len());
    sim.restart(1);
    sim.finish();
}

#[test]
fn nobody_goes_on_before_the_grace_period_or_without_everyones_vote() {
    let mut sim = cards(3);
    sim.run_to_turn(10);
    sim.kill(2);
    sim.run_for(seconds(1));
    sim.at(0).go_on(true);
    sim.run_for(seconds(10));
    assert!(
        matches!(sim.table(1).standing().hold, Some(Hold::Absent { may_go_on: false, votes, .. }) if votes.is_empty())
    );
    sim.run_for(seconds(60));
    assert!(
        matches!(sim.table(1).standing().hold, Some(Hold::Absent { may_go_on: true, votes, .. }) if votes == [name(0)])
    );

    sim.at(1).go_on(true);
    let removals = Recording::<Showdown>::read(&sim.finish())
        .unwrap()
        .removals();
    let [removal] = &removals[..] else {
        panic!("{removals:?}");
    };
    assert_eq!(removal.removed, [name(2)]);
    assert!(removal.signers.len() == 2 && !removal.signers.contains(&name(2)));
    let seat = &sim.table(1).standing().seats[2].occupant;
    assert_eq!((seat.peer, seat.bot), (sim.id(0), Some(Level::Medium)));
}

/// To second that vote would be to go on alone, without the one who cast it.
#[test]
fn a_returning_player_is_shown_no_vote_of_one_that_it_still_misses() {
    let mut sim = cards(3);
    sim.stop_bots();
    sim.run_for(seconds(5));
    sim.unplug(1);
    sim.kill(2);
    sim.run_for(seconds(30));
    let gone = sim.id(2);
    sim.at(0).go_on_without(gone);
    let shows_vote = |sim: &Sim<Showdown>| matches!(sim.table(1).standing().hold, Some(Hold::Absent { votes, .. }) if votes == [name(0)]);

    // The link opens, but at first only one end hears the other.
    sim.mend_network();
    sim.run_for(ms(1));
    sim.block(1, 0);
    sim.run_for(seconds(1));
    sim.mend_network();
    sim.run_until(seconds(5), shows_vote);
    assert_eq!(sim.absent(1), [(name(2), Absence::Unreachable)]);
}

#[test]
fn a_vanished_player_voids_the_hand_and_pays() {
    let mut sim = mahjong_in_mid_hand(3);
    sim.kill(0);
    sim.run_for(seconds(1));
    sim.at(1).go_on(true);
    sim.at(2).go_on(true);
    sim.run_until(seconds(20), |sim| sim.view(1).board.phase == Phase::Ready);
    // Its bot, in seat 3, has moved to another peer with it.
    let penalties: Vec<_> = sim
        .view(2)
        .penalties
        .iter()
        .map(|penalty| (penalty.seat, penalty.offence))
        .collect();
    assert_eq!(
        penalties,
        [(Seat(0), Offence::Vanished), (Seat(3), Offence::Vanished)]
    );
    assert_eq!(sim.table(2).standing().seats[3].occupant.peer, sim.id(1));
    set_playing(&mut sim, true);
    sim.finish();
}

#[test]
fn a_player_who_says_goodbye_leaves_its_hand_to_a_bot() {
    let mut sim = mahjong_in_mid_hand(4);
    let hand = sim.view(2);
    sim.at(2).leave();
    sim.run_until(seconds(2), |sim| sim.table(2).has_left());
    sim.kill(2);
    sim.restart(0);
    assert_eq!(sim.table(0).view(Some(Seat(2))), Some(hand));
    assert!(
        sim.table(1)
            .view(Some(Seat(2)))
            .unwrap()
            .own()
            .unwrap()
            .held
            .iter()
            .all(|piece| piece.tile.is_none())
    );
    set_playing(&mut sim, true);
    Recording::<Mahjong>::read(&sim.finish())
        .unwrap()
        .verify()
        .unwrap();
    assert_eq!(sim.view(0).penalties, []);
}

#[test]
fn a_removed_player_is_told_so() {
    let mut sim = cards(3);
    sim.run_to_turn(10);
    sim.kill(2);
    sim.run_for(seconds(1));
    sim.at(0).go_on(true);
    sim.at(1).go_on(true);
    sim.finish();
    sim.restart(2);
    sim.run_until(seconds(5), |sim| {
        sim.table(2).standing().hold == Some(Hold::Removed)
    });
}

#[test]
fn both_sides_of_a_split_say_so_when_they_meet() {
    let mut sim = talkers(lan(), None);
    sim.peers.iter_mut().for_each(|peer| peer.honest = false);
    for (a, b) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
        sim.block(a, b);
        sim.block(b, a);
    }
    sim.run_for(seconds(4));
    (0..4).for_each(|peer| sim.at(peer).go_on(true));
    sim.run_to_turn(3);
    sim.mend_network();
    sim.run_for(seconds(2));
    sim.peers[0].notices.sort_by_key(|(who, _)| who.clone());
    assert_eq!(
        sim.peers[0].notices,
        [(name(2), Absence::Parted), (name(3), Absence::Parted)]
    );
    assert_eq!(sim.table(0).standing().hold, None);
}

#[test]
fn anyone_may_pause_and_anyone_resume() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(5)));
    sim.at(3).pause(true);
    sim.run_for(seconds(120));
    assert_eq!(
        sim.table(0).standing().hold,
        Some(Hold::Paused { by: name(3) })
    );
    assert_eq!(sim.kept(), 2);
    sim.at(1).pause(false);
    sim.run_until(seconds(6), |sim| sim.kept() == 3);
}

#[test]
fn a_pause_does_not_outlive_its_author() {
    let mut sim = cards(3);
    sim.run_to_turn(10);
    sim.at(2).pause(true);
    sim.run_for(ms(100));
    assert_eq!(
        sim.table(0).standing().hold,
        Some(Hold::Paused { by: name(2) })
    );
    sim.restart(2);
    sim.finish();
}

#[test]
fn a_player_that_lacks_the_last_turn_gets_it_from_a_recording() {
    let mut sim = Sim::<Showdown>::new(Options::talk(2, 1), 2, 1);
    sim.stop_bots();
    sim.run_to_turn(2);
    sim.peers[1].writes_left = Some(0);
    sim.act(0, Seat(0), Action::Say(1));
    sim.run_until(seconds(20), |sim| sim.peers[0].disk.recording.is_some());
    // Finishing deletes the journal.
    sim.peers[0].disk.journal.clear();
    sim.restart(0);
    sim.restart(1);
    sim.finish();
}

#[test]
fn the_last_turn_is_kept_without_a_leaver_but_only_once_the_rest_have_stored_it() {
    let options = Options {
        seats: 3,
        remarks: 1,
        hands: 0,
        limit: None,
    };
    let mut sim = Sim::<Showdown>::new(options, 3, 1);
    sim.peers[0].plays_itself = false;
    sim.run_to_turn(2);
    // Peer 1 dies while it writes the last turn, and peer 2 does not wait for it.
    sim.peers[1].writes_left = Some(0);
    sim.act(0, Seat(0), Action::Say(1));
    sim.run_for(seconds(1));
    sim.at(2).leave();
    sim.run_for(seconds(1));
    sim.kill(2);

    sim.restart(1);
    assert_eq!(sim.table(1).log().head().number, 2);
    sim.run_until(seconds(5), |sim| sim.peers[0].disk.recording.is_some());
    assert_eq!(sim.table(1).log().head().number, 3);
    sim.finish();
}

#[test]
fn a_player_killed_as_the_game_ends_finishes_from_its_own_journal() {
    let mut sim = Sim::<Showdown>::new(Options::talk(2, 1), 2, 1);
    sim.peers[0].plays_itself = false;
    sim.run_to_turn(2);
    sim.act(0, Seat(0), Action::Say(1));
    // Peer 1 stores the last turn, and dies while it writes the recording.
    sim.peers[1].writes_left = Some(1);
    sim.run_until(seconds(1), |sim| sim.peers[1].table.is_none());
    sim.run_for(seconds(1));
    sim.kill(0);

    sim.restart(1);
    sim.run_until(seconds(20), |sim| sim.peers[1].disk.recording.is_some());
    let recording = sim.finish();
    sim.restart(0);
    assert_eq!(sim.finish(), recording);
}

#[test]
fn a_player_that_has_lost_its_secrets_says_so_and_the_rest_may_go_on() {
    let mut sim = mahjong_in_mid_hand(3);
    sim.damage(1, Damage::AllLost);
    sim.restart(1);
    sim.run_for(seconds(3));
    assert!(sim.table(1).has_lost_secrets());
    assert_eq!(sim.table(1).prompts(), []);
    for peer in 0..3 {
        assert_eq!(
            sim.absent(peer),
            [(name(1), Absence::Overdue)],
            "on peer {peer}"
        );
    }

    let turn = sim.kept();
    sim.at(0).go_on(true);
    sim.at(2).go_on(true);
    set_playing(&mut sim, true);
    sim.run_until(seconds(20), |sim| sim.kept() > turn + 3);
    assert_eq!(sim.table(1).standing().hold, Some(Hold::Removed));
}

#[test]
fn a_player_whose_secrets_are_put_back_plays_on() {
    let mut sim = cards(3);
    sim.run_until(seconds(5), |sim| {
        matches!(sim.table(1).log().due(), Due::Shares(_))
    });
    let copy = sim.peers[1].disk.secrets.clone();
    sim.damage(1, Damage::AllLost);
    sim.restart(1);
    sim.run_until(seconds(1), |sim| sim.table(1).has_lost_secrets());
    sim.run_for(seconds(30));

    sim.peers[1].disk.secrets = copy;
    sim.restart(1);
    assert_eq!(
        Recording::<Showdown>::read(&sim.finish())
            .unwrap()
            .removals(),
        []
    );
}

/// Peer 2 vanishes as the last hand is shown, and the others go on. Returns the penalties and the format
/// of the recording.
fn vanish_after_the_last_hand(waives: [bool; 2]) -> (usize, u8) {
    STANDS_IN.set(true);
    let options = parlor_mahjong::Options {
        hands: 1,
        ..parlor_mahjong::Options::RELAXED
    };
    let mut sim = Sim::<Mahjong>::new(options, 3, 1);
    sim.run_to_turn(8);
    assert!(!sim.table(0).may_waive_penalty());
    sim.run_until(seconds(60), |sim| *sim.table(2).log().due() == Due::Secrets);
    sim.kill(2);
    sim.run_for(seconds(20));
    for (peer, waives) in waives.into_iter().enumerate() {
        assert!(sim.table(peer).may_waive_penalty());
        sim.at(peer).waive_penalty(waives);
        sim.at(peer).go_on(true);
        sim.run_for(seconds(1));
    }
    let file = sim.finish();
    let recording = Recording::<Mahjong>::read(&file).unwrap();
    let last = recording.views().unwrap().pop().unwrap();
    let is_waived = last.scores == last.board.result.unwrap().payments;
    assert_eq!(recording.removals()[0].penalty_waived, is_waived);
    (last.penalties.len(), file[8])
}

#[test]
fn a_penalty_after_the_last_hand_is_waived_if_all_who_remain_agree() {
    assert_eq!(vanish_after_the_last_hand([true, true]), (0, 2));
    assert_eq!(vanish_after_the_last_hand([true, false]), (1, 1));
    assert_eq!(vanish_after_the_last_hand([false, true]), (1, 1));
}
