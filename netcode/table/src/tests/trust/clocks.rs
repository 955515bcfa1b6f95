//! No lie, restart or offer runs a clock down, stops it or gives its time back.

use parlor_pool::Pool;
use parlor_rules::{Faces, Rules, Seat, Ticks};

use super::{LIAR, assert_the_rest_go_on};
use crate::ledger::MoveBody;
use crate::table::messages::Datagram;
use crate::tests::lockstep::{lan, talkers};
use crate::tests::showdown::Action;
use crate::tests::sim::{Sim, ms, name, seconds};
use crate::wire::Message;
use crate::{Absence, PeerId};

#[test]
fn new_epochs_do_not_run_down_a_clock() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(30)));
    // Every datagram to and from the liar asks for the next frame at once.
    sim.interceptor = Some(Box::new(|from, to, bytes| {
        let datagram = Datagram::<Action>::decode(bytes);
        if let Some(mut datagram) = datagram.filter(|_| from == LIAR || to == LIAR) {
            (datagram.inputs.iter_mut()).for_each(|inputs| inputs.eager = true);
            *bytes = datagram.packet(PeerId([0; 32])).bytes;
        }
    }));
    for _ in 0..100 {
        sim.at(LIAR).begin_epoch();
        sim.run_for(ms(50));
    }
    let left = sim.table(0).standing().seats[0].time_left;
    assert!(left >= Some(Ticks::from_seconds(25)), "{left:?} after 5 s");
}

#[test]
fn a_restart_does_not_refill_a_clock() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(30)));
    sim.run_for(seconds(20));
    sim.restart(0);
    let took = sim.run_until(seconds(11), |sim| sim.kept() == 3);
    assert!(took >= seconds(9), "{took:?}");
}

#[test]
fn a_restarted_player_cannot_be_told_that_it_took_longer() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(30)));
    sim.lie(LIAR, |_, datagram| {
        (datagram.clocks.iter_mut()).for_each(|clock| clock.took = Ticks::from_seconds(30));
    });
    sim.run_for(seconds(5));
    sim.restart(0);
    sim.run_for(seconds(20));
    assert_eq!(sim.kept(), 2);
}

#[test]
fn a_player_whose_clock_stands_still_can_be_left_behind() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(600)));
    sim.lie(0, |_, datagram| datagram.clocks.clear());
    sim.run_for(seconds(6));
    assert_eq!(sim.absent(1), [(name(0), Absence::Overdue)]);
    assert_the_rest_go_on(&mut sim, 0);
}

#[test]
fn brief_complaints_do_not_keep_a_player_from_becoming_overdue() {
    let mut sim = talkers(lan(), Some(Ticks::from_seconds(10)));
    let victim = sim.id(1);
    sim.at(0).tamper(Box::new(|_, _, _| None));
    for _ in 0..12 {
        for (blamed, span) in [(vec![victim], ms(600)), (Vec::new(), ms(3400))] {
            sim.lie(0, move |_, datagram| {
                datagram.clocks.clear();
                datagram.status.blamed.clone_from(&blamed);
            });
            sim.run_for(span);
        }
    }
    assert!(sim.absent(3).contains(&(name(0), Absence::Overdue)));
}

#[test]
fn a_declined_offer_does_not_give_the_thinker_its_time_back() {
    let options = parlor_pool::Options {
        shot_clock_seconds: Some(30),
        ..Default::default()
    };
    let mut sim = Sim::<Pool>::new(options, 2, 1);
    let shooter = |sim: &Sim<Pool>| (0..2).find(|&peer| !sim.table(peer).prompts().is_empty());
    let may_offer = |sim: &Sim<Pool>, peer: usize| {
        let game = sim.table(peer).log().state().game.as_ref().unwrap();
        let offer = parlor_pool::Action::OfferStalemate;
        game.check(Seat(peer as u8), &offer, &Faces::new()).is_ok()
    };
    sim.run_until(seconds(60), |sim| {
        sim.table(0).log().head() == sim.table(1).log().head()
            && shooter(sim).is_some_and(|peer| may_offer(sim, 1 - peer))
    });
    sim.stop_bots();
    let thinker = shooter(&sim).unwrap();
    let left = |sim: &Sim<Pool>| sim.table(thinker).standing().seats[thinker].time_left;
    let ten_seconds = Some(Ticks::from_seconds(10));
    sim.run_until(seconds(60), |sim| left(sim) == ten_seconds);

    let other = 1 - thinker;
    sim.act(
        other,
        Seat(other as u8),
        parlor_pool::Action::OfferStalemate,
    );
    sim.run_for(seconds(5));
    let decline = parlor_pool::Action::Choose(parlor_pool::Choice::DeclineStalemate);
    sim.act(thinker, Seat(thinker as u8), decline);
    sim.run_for(ms(100));
    assert_eq!(left(&sim), ten_seconds);
}

/// Peer 0 has spent 20 of its 60 seconds on the first move.
fn gomoku_in_thought() -> Sim<parlor_gomoku::Gomoku> {
    let options = parlor_gomoku::Options {
        black: Some(Seat(0)),
        clock: Some(parlor_gomoku::TimeControl {
            initial: Ticks::from_seconds(60),
            increment: Ticks::ZERO,
        }),
        ..Default::default()
    };
    let mut sim = Sim::new(options, 2, 1);
    sim.stop_bots();
    sim.run_to_turn(2);
    sim.run_for(seconds(20));
    sim
}

#[test]
fn no_run_of_restarts_refunds_a_gomoku_clock() {
    use parlor_gomoku::{Action, Point};
    for restarted in [&[0][..], &[1], &[0, 0], &[0, 1], &[1, 0]] {
        let mut sim = gomoku_in_thought();
        for &peer in restarted {
            sim.kill(peer);
            sim.run_for(seconds(5));
            sim.restart(peer);
            sim.run_for(seconds(1));
        }
        let thought = seconds(20 + restarted.len() as u32);
        let is_right =
            |left: Ticks| (left.duration() + thought).abs_diff(seconds(60)) <= seconds(1);
        for peer in 0..2 {
            let shown = sim.table(peer).standing().seats[0].time_left.unwrap();
            assert!(
                is_right(shown.saturating_sub(Ticks::from_seconds(1))),
                "{shown:?}, {restarted:?}"
            );
        }
        sim.act(0, Seat(0), Action::Place(Point::CENTRE));
        sim.run_to_turn(3);
        let left = sim.view(1).clocks.unwrap()[0];
        assert!(is_right(left), "{left:?}, {restarted:?}");
    }
}

#[test]
fn a_declined_offer_does_not_give_the_time_back_in_gomoku() {
    use parlor_gomoku::{Action, Offer, Point};
    let mut sim = gomoku_in_thought();
    sim.act(1, Seat(1), Action::Offer(Offer::Draw));
    sim.run_for(seconds(5));
    sim.act(0, Seat(0), Action::Decline);
    sim.run_for(seconds(10));
    sim.act(0, Seat(0), Action::Place(Point::CENTRE));
    sim.run_to_turn(5);
    let left = sim.view(1).clocks.unwrap()[0].duration();
    assert!((ms(30_000)..=ms(30_200)).contains(&left), "{left:?}");
}

#[test]
fn mahjong_has_no_move_out_of_turn_that_could_give_time_back() {
    use parlor_mahjong::{Action, Claim, Mahjong, Options, Phase, Refusal};
    let mut sim = Sim::<Mahjong>::new(Options::default(), 2, 7);
    sim.run_until(seconds(60), |sim| {
        let phase = sim.table(0).view(None).map(|view| view.board.phase);
        matches!(phase, Some(Phase::Turn { seat: Seat(0), .. }))
    });
    sim.stop_bots();
    let left = |sim: &Sim<Mahjong>| sim.table(0).standing().seats[0].time_left;
    let thirty_seconds = Some(Ticks::from_seconds(30));
    sim.run_until(seconds(60), |sim| left(sim) == thirty_seconds);

    let (turn, moment) = (sim.kept(), sim.table(1).scene().unwrap().moment);
    for action in [
        Action::Pass,
        Action::Claim(Claim::Win),
        Action::Ready { waive: false },
    ] {
        assert_eq!(
            sim.at(1).act(Seat(1), moment, action),
            Err(Refusal::NotYourTurn)
        );
    }
    sim.peers[1].honest = false;
    let (action, took, openings) = (Action::Pass, Ticks::ZERO, Vec::new());
    sim.at(1).forge(
        Seat(1),
        MoveBody::Act {
            action,
            took,
            openings,
        },
    );
    sim.run_for(ms(500));
    assert_eq!((sim.kept(), left(&sim)), (turn, thirty_seconds));
    assert_eq!(sim.peers[0].notices.len(), 1);
}
