//! A modified program misreports where it stands. It must not cost an honest player time, a move or
//! its seat, nor hold the game up for good.

mod clocks;
mod complaints;
pub(super) mod rivals;

use super::showdown::Showdown;
use super::sim::{Sim, name, seconds};
use crate::{Absence, Hold};

pub(super) const LIAR: usize = 2;
pub(super) const HONEST: [usize; 3] = [0, 1, 3];

/// The honest players are offered the choice, take it, and play on without the liar.
#[track_caller]
fn assert_the_rest_go_on(sim: &mut Sim<Showdown>, liar: usize) {
    let honest: Vec<_> = (0..sim.peers.len()).filter(|&it| it != liar).collect();
    let offered = |sim: &Sim<Showdown>, peer| {
        matches!(sim.table(peer).standing().hold, Some(Hold::Absent { who, may_go_on: true, .. })
            if who.iter().any(|(who, _)| *who == name(liar)))
    };
    sim.run_until(seconds(40), |sim| honest.iter().all(|&it| offered(sim, it)));
    let (turn, liar) = (sim.kept(), sim.id(liar));
    for &peer in &honest {
        let named_cheat = |(who, why): &(_, _)| {
            matches!(why, Absence::Cheated(_)) && honest.iter().any(|&it| name(it) == *who)
        };
        assert!(!sim.absent(peer).iter().any(named_cheat));
        sim.at(peer).go_on_without(liar);
        sim.peers[peer].plays_itself = true;
    }
    sim.run_until(seconds(10), |sim| {
        honest.iter().all(|&peer| sim.peers[peer].kept > turn + 3)
    });
    let players = sim.table(honest[0]).log().state().seating.players();
    assert_eq!(players, honest.iter().map(|&peer| sim.id(peer)).collect());
}
