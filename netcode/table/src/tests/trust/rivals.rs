//! A liar signs a second turn in place of one that it has shown. No honest player loses a move by it.

use parlor_rules::{Seat, Ticks};

use super::{HONEST, LIAR, assert_the_rest_go_on};
use crate::ledger::{MoveBody, SignedMove, Turn};
use crate::tests::lockstep::{lan, talkers};
use crate::tests::showdown::{Action, Options, Showdown};
use crate::tests::sim::{Sim, ms, seconds};

fn say(word: u32) -> MoveBody<Action> {
    MoveBody::Act {
        action: Action::Say(word),
        took: Ticks::ZERO,
        openings: Vec::new(),
    }
}

/// A turn of one remark by `peer`, after the head of its log.
pub(in crate::tests) fn remark(sim: &Sim<Showdown>, peer: usize, word: u32) -> Turn<Action> {
    let (key, parent) = (&sim.peers[peer].key, sim.table(peer).log().head().hash);
    let made = SignedMove::new(key, parent, Seat(peer as u8), say(word));
    Turn::Moves(vec![made])
}

/// A remark by the liar whose id is lower than that of `other`.
fn lower_remark(sim: &Sim<Showdown>, liar: usize, other: &Turn<Action>) -> Turn<Action> {
    let mut remarks = (1000..).map(|word| remark(sim, liar, word));
    remarks.find(|turn| turn.id() < other.id()).unwrap()
}

/// The liar makes a remark out of turn, and lets only `keeper` keep it. Returns a rival that comes first.
pub(in crate::tests) fn take_back_a_remark(sim: &mut Sim<Showdown>, keeper: usize) -> Turn<Action> {
    let rival = lower_remark(sim, LIAR, &remark(sim, LIAR, 1));
    let before = sim.table(LIAR).log().head();
    sim.lie(LIAR, move |to, datagram| {
        if to != keeper {
            datagram.status.head = before;
        }
    });
    sim.at(LIAR).forge(Seat(LIAR as u8), say(1));
    sim.run_for(ms(500));
    sim.interceptor = None;
    rival
}

#[test]
fn a_turn_that_one_honest_player_has_kept_is_not_given_up_by_another() {
    let mut sim = talkers(lan(), None);
    let rival = take_back_a_remark(&mut sim, 0);
    assert_eq!([0, 1, 3].map(|peer| sim.peers[peer].kept), [3, 2, 2]);
    sim.at(LIAR).play_turn_after(2, rival);
    sim.run_for(seconds(5));
    for peer in HONEST {
        assert_eq!(sim.view(peer).said, [(Seat(2), 1)], "on peer {peer}");
    }
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn a_move_that_was_seen_cannot_be_cancelled_by_an_interjection() {
    let mut sim = talkers(lan(), None);
    let rival = lower_remark(&sim, LIAR, &remark(&sim, 0, 1));
    let before = sim.table(LIAR).log().head();
    sim.lie(LIAR, move |_, datagram| datagram.status.head = before);
    // Forged only so that its thinking time, and with it the turn's id, is known.
    sim.peers[0].honest = false;
    sim.at(0).forge(Seat(0), say(1));
    sim.run_for(ms(500));

    sim.interceptor = None;
    sim.at(LIAR).play_turn_after(2, rival);
    sim.run_for(seconds(5));
    for peer in HONEST {
        assert_eq!(sim.view(peer).said[0], (Seat(0), 1), "on peer {peer}");
    }
}

#[test]
fn a_move_that_was_sent_is_not_overtaken_by_an_interjection_in_a_fetched_log() {
    let mut sim = Sim::<Showdown>::new(Options::talk(2, 10), 2, 1);
    sim.stop_bots();
    sim.run_to_turn(2);
    let interjection = remark(&sim, 1, 9);
    // The liar sees the move, but its input for that frame never comes.
    sim.lie(1, |_, datagram| datagram.inputs = None);
    sim.at(1).begin_epoch();
    sim.run_for(ms(100));
    sim.block(1, 0);
    sim.act(0, Seat(0), Action::Say(1));
    sim.run_for(ms(200));
    sim.at(1).play_turn_after(2, interjection);
    sim.mend_network();
    sim.run_for(seconds(5));
    assert_eq!(sim.view(0).said[0], (Seat(0), 1));
}

#[test]
fn a_turn_on_which_a_share_was_released_stays_kept_after_a_restart() {
    let options = Options {
        hands: 1,
        ..Options::talk(2, 1)
    };
    let mut sim = Sim::<Showdown>::new(options, 2, 1);
    sim.stop_bots();
    sim.peers[1].honest = false;
    sim.run_to_turn(5);
    // The liar's remark calls for a deal. It takes peer 0's share, and withholds its own.
    let rival = lower_remark(&sim, 1, &remark(&sim, 1, 1));
    sim.at(1).tamper(Box::new(|_, _, _| None));
    sim.at(1).forge(Seat(1), say(1));
    sim.run_to_turn(6);
    sim.run_for(ms(500));

    sim.restart(0);
    sim.at(1).play_turn_after(5, rival);
    sim.run_for(seconds(5));
    assert_eq!(sim.view(0).said, [(Seat(1), 1)]);
}

#[test]
fn a_rival_of_the_last_turn_does_not_keep_a_player_from_finishing() {
    let mut sim = Sim::<Showdown>::new(Options::talk(3, 1), 3, 1);
    sim.stop_bots();
    sim.run_to_turn(2);
    let rival = take_back_a_remark(&mut sim, 0);
    sim.at(LIAR).play_turn_after(2, rival);
    sim.attend_with(Some(LIAR));
    sim.run_until(seconds(40), |sim| sim.have_finished(&[0, 1]));
}

#[test]
fn a_rival_that_has_been_built_on_does_not_part_the_honest_players() {
    let mut sim = talkers(lan(), None);
    // Only peer 0 gets the rival, and only with two more turns on top of it.
    let rival = lower_remark(&sim, LIAR, &remark(&sim, LIAR, 1));
    sim.peers[LIAR].honest = false;
    sim.unplug(0);
    let first = remark(&sim, LIAR, 1);
    sim.at(LIAR).play_turn_after(2, first);
    sim.run_for(seconds(4));
    sim.mend_network();
    for other in [1, 3] {
        sim.block(0, other);
        sim.block(LIAR, other);
    }
    sim.at(LIAR).play_turn_after(2, rival);
    for number in 3..5 {
        let turn = remark(&sim, LIAR, number);
        sim.at(LIAR).play_turn_after(number, turn);
    }
    sim.run_for(seconds(2));
    assert_eq!(
        HONEST.map(|peer| sim.table(peer).log().head().number),
        [5, 3, 3]
    );
    sim.kill(LIAR);
    sim.mend_network();
    sim.run_for(seconds(2));
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn a_rival_does_not_outlast_the_removal_of_its_author() {
    for last_voter in HONEST {
        let mut sim = talkers(lan(), None);
        let rival = take_back_a_remark(&mut sim, 0);
        sim.at(LIAR).play_turn_after(2, rival);
        sim.run_for(seconds(1));
        // The last to vote has the removal at once, and the others must fetch it.
        let liar = sim.id(LIAR);
        for peer in HONEST
            .into_iter()
            .filter(|&peer| peer != last_voter)
            .chain([last_voter])
        {
            sim.at(peer).go_on_without(liar);
            sim.run_for(ms(100));
        }
        sim.kill(LIAR);
        sim.run_to_turn(4);
    }
}

#[test]
fn a_turn_stays_kept_after_a_restart_even_if_the_move_signed_on_it_was_never_played() {
    let options = Options {
        hands: 1,
        ..Options::talk(3, 1)
    };
    let mut sim = Sim::<Showdown>::new(options, 3, 1);
    sim.stop_bots();
    sim.peers[LIAR].honest = false;
    sim.run_to_turn(6);
    // The liar's remark calls for a deal. It takes the others' shares, and is removed in place of that turn.
    sim.at(LIAR).tamper(Box::new(|_, _, _| None));
    sim.at(LIAR).forge(Seat(LIAR as u8), say(1));
    sim.run_to_turn(7);
    sim.run_for(ms(500));
    sim.kill(LIAR);
    sim.run_for(seconds(1));
    (0..2).for_each(|peer| sim.at(peer).go_on(true));
    sim.run_until(seconds(20), |sim| sim.table(0).log().head().number == 8);

    sim.restart(0);
    assert!(sim.table(0).own_status().kept >= 7);
}
