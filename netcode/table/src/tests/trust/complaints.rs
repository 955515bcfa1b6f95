//! A liar that holds play up, by its epochs, complaints, votes or pauses, can always be left behind.

use std::time::Duration;

use parlor_rules::{Seat, Ticks};

use super::{HONEST, LIAR, assert_the_rest_go_on};
use crate::table::messages::{Datagram, Pause};
use crate::tests::lockstep::{lan, talkers};
use crate::tests::showdown::{Action, Showdown};
use crate::tests::sim::{Sim, ms, name, seconds};
use crate::{Hold, PeerId};

#[test]
fn a_player_that_keeps_beginning_epochs_can_be_left_behind() {
    let mut sim = talkers(lan(), None);
    sim.network.conditions.round_trip_ms = 40;
    sim.lie(LIAR, |to, datagram| {
        datagram.status.epoch += u64::from(to == 1)
    });
    sim.run_for(seconds(1));
    sim.act(0, Seat(0), Action::Say(1));
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn the_highest_epoch_does_not_outlast_its_sender() {
    let mut sim = talkers(lan(), None);
    sim.network.conditions.round_trip_ms = 40;
    sim.lie(LIAR, |_, datagram| datagram.status.epoch = u64::MAX);
    sim.run_for(seconds(1));
    sim.kill(LIAR);
    assert_the_rest_go_on(&mut sim, LIAR);
    sim.restart(1);
    let turn = sim.kept();
    sim.run_to_turn(turn + 3);
}

#[test]
fn missing_a_made_up_player_is_no_excuse() {
    let mut sim = talkers(lan(), None);
    sim.lie(LIAR, |_, datagram| {
        datagram.status.unheard = vec![PeerId([7; 32])];
        datagram.inputs = None;
    });
    sim.peers[0].plays_itself = true;
    sim.peers[1].plays_itself = true;
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn a_player_that_says_it_cannot_hear_another_can_be_left_behind_itself() {
    let mut sim = talkers(lan(), None);
    let victim = sim.id(1);
    sim.lie(LIAR, move |to, datagram| {
        datagram.status.unheard = if to == 1 { Vec::new() } else { vec![victim] };
        datagram.inputs = None;
    });
    sim.peers[0].plays_itself = true;
    sim.peers[1].plays_itself = true;
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn a_player_that_starves_one_other_of_inputs_does_not_stop_the_game() {
    let mut sim = talkers(lan(), None);
    sim.lie(LIAR, |to, datagram| {
        datagram.inputs.take_if(|_| to == 1);
    });
    (sim.peers.iter_mut()).for_each(|peer| peer.plays_itself = true);
    sim.run_to_turn(20);
}

#[test]
fn a_complaint_made_to_only_one_player_is_shown_to_all() {
    let mut sim = talkers(lan(), None);
    let victim = sim.id(1);
    sim.lie(LIAR, move |to, datagram| {
        datagram.status.blamed = if to == 0 { vec![victim] } else { Vec::new() };
    });
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn a_vote_cannot_be_hidden_from_a_player_whose_own_is_needed() {
    // The rest are told that peer 1 has complained, and peer 1 that it or another has.
    for told_of in [1, 0, 3] {
        let mut sim = talkers(lan(), None);
        let (victim, other) = (sim.id(1), sim.id(told_of));
        sim.lie(LIAR, move |to, datagram| {
            datagram.status.accusers = vec![if to == 1 { other } else { victim }];
        });
        sim.attend_with(Some(LIAR));
        sim.run_until(seconds(40), |sim| {
            HONEST.iter().all(|&peer| !sim.is_seated(LIAR, peer))
        });
    }
}

#[test]
fn two_false_reports_do_not_bear_each_other_out() {
    let mut sim = talkers(lan(), None);
    let ids = [sim.id(0), sim.id(1)];
    sim.lie(LIAR, move |to, datagram| {
        datagram.status.accusers = vec![ids[usize::from(to != 1)]];
    });
    sim.run_for(seconds(4));
    for _ in 0..50 {
        sim.run_for(ms(70));
        for peer in HONEST {
            assert!(sim.absent(peer).iter().any(|(who, _)| *who == name(LIAR)));
        }
    }
    sim.interceptor = None;
    sim.run_for(seconds(3));
    assert!(HONEST.iter().all(|&peer| sim.absent(peer).is_empty()));
}

#[test]
fn votes_do_not_keep_each_other_standing_once_their_cause_has_gone() {
    for (cut_off, voters) in [([(2, 0), (2, 1), (2, 3)], [0, 1]), ([(0, 1); 3], [0, 1])] {
        let mut sim = talkers(lan(), None);
        for (from, to) in cut_off {
            sim.block(from, to);
        }
        sim.run_for(seconds(20));
        for voter in voters {
            sim.at(voter).go_on(true);
        }
        sim.run_for(seconds(5));
        assert!(
            voters
                .iter()
                .all(|&it| sim.table(it).own_status().vote.is_some())
        );
        sim.mend_network();
        sim.run_for(seconds(3));
        for peer in 0..4 {
            assert_eq!(sim.table(peer).standing().hold, None, "{cut_off:?}");
        }
    }
}

#[test]
fn a_pause_is_in_its_senders_name_and_can_always_be_ended() {
    let mut sim = talkers(lan(), None);
    let (by, serial) = (sim.id(1), u32::MAX);
    sim.lie(LIAR, move |to, datagram| {
        if to != 1 {
            datagram.status.pause = Some(Pause { serial, by });
        }
    });
    sim.run_for(seconds(1));
    let paused = Some(Hold::Paused { by: name(LIAR) });
    assert_eq!(sim.table(0).standing().hold, paused);
    sim.at(0).pause(false);
    sim.act(0, Seat(0), Action::Say(1));
    sim.run_until(seconds(1), |sim| sim.kept() == 3);
}

#[test]
fn a_player_that_pauses_again_and_again_is_overruled() {
    let mut sim = talkers(lan(), None);
    sim.network.conditions.round_trip_ms = 40;
    let (by, mut serial) = (sim.id(LIAR), 0);
    sim.lie(LIAR, move |_, datagram| {
        serial += 100;
        datagram.status.pause = Some(Pause { serial, by });
    });
    for _ in 0..3 {
        sim.run_for(seconds(1));
        sim.at(3).pause(false);
    }
    sim.run_for(seconds(1));
    for peer in HONEST {
        assert_eq!(sim.table(peer).standing().hold, None);
    }
}

/// Peer 0 has a clock, and is the one to move. It is told `lie` for `burst` at a time.
#[track_caller]
fn assert_cannot_hide_behind_peer_0(
    burst: Duration,
    lie: fn(usize, [PeerId; 2], &mut Datagram<Action>),
) {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(600)));
    let ids = [sim.id(0), sim.id(1)];
    sim.lie(LIAR, move |to, datagram| lie(to, ids, datagram));
    let is_offered = |sim: &Sim<Showdown>, peer| {
        matches!(
            sim.table(peer).standing().hold,
            Some(Hold::Absent {
                may_go_on: true,
                ..
            })
        )
    };
    while !is_offered(&sim, 3) {
        assert!(sim.now < seconds(60), "no choice was offered");
        let lies = sim.interceptor.take();
        sim.run_for(ms(500));
        sim.interceptor = lies;
        sim.run_for(burst);
    }
    assert!(
        sim.absent(3).iter().any(|(who, _)| *who == name(LIAR)),
        "{:?}",
        sim.absent(3)
    );
    assert_the_rest_go_on(&mut sim, LIAR);
}

#[test]
fn a_player_that_stalls_another_and_then_blames_it_is_shown_too() {
    assert_cannot_hide_behind_peer_0(seconds(30), |to, [victim, _], datagram| {
        match to {
            0 => datagram.status.unheard = vec![victim],
            _ => datagram.status.blamed = vec![victim],
        }
        datagram.status.ready &= to != 0;
    });
}

#[test]
fn a_player_that_stops_the_clock_of_another_in_bursts_is_shown_too() {
    assert_cannot_hide_behind_peer_0(ms(2400), |to, [_, bystander], datagram| {
        if to == 0 {
            datagram.status.blamed = vec![bystander];
        }
    });
}

#[test]
fn a_player_that_complains_of_another_in_bursts_is_shown_too() {
    assert_cannot_hide_behind_peer_0(ms(2400), |_, [victim, _], datagram| {
        datagram.status.unheard = vec![victim];
    });
}

#[test]
fn complaints_do_not_outlast_the_lie_that_began_them() {
    for (told, as_reports) in (1..16_usize).flat_map(|told| [(told, false), (told, true)]) {
        let mut sim = talkers(lan(), None);
        let next: Vec<_> = [1, 0, 0, 0].map(|peer| sim.id(peer)).into();
        sim.lie(LIAR, move |to, datagram| {
            let status = &mut datagram.status;
            let names = if as_reports {
                &mut status.accusers
            } else {
                &mut status.blamed
            };
            *names = Vec::from_iter((told >> to & 1 == 1).then_some(next[to]));
        });
        sim.run_for(seconds(10));
        sim.interceptor = None;
        sim.run_for(seconds(3));
        for peer in HONEST {
            assert_eq!(
                sim.table(peer).standing().hold,
                None,
                "{told:b}, {as_reports}"
            );
        }
    }
}
