//! Links break, and programs die and come back.

use super::lan::{DELAY, Lan, address};
use crate::protocol::{Entropy, Input, Route};
use crate::{Error, Path};

#[test]
fn idle_table_keeps_its_links_and_dials_nobody() {
    let mut lan = Lan::table(4);
    let calls = lan.dialled;
    lan.wait(600.0);
    assert_eq!(lan.dialled, calls);
    assert!(lan.programs.iter().all(|program| program.downs == 0));
    assert!(lan.reaches(3, 4));
    assert_eq!(lan.programs[2].round_trip, DELAY * 2);
}

#[test]
fn dead_peer_is_missed_within_three_seconds() {
    let mut lan = Lan::table(3);
    lan.kill(3);
    lan.wait(3.0);
    assert!(!lan.sees(1, 3) && !lan.sees(2, 3));
    assert!(lan.reaches(1, 2));
}

#[test]
fn link_that_fails_one_way_is_missed_at_both_ends() {
    let mut lan = Lan::table(2);
    lan.cuts.insert((1, 2));
    lan.wait(3.0);
    assert!(!lan.sees(1, 2) && !lan.sees(2, 1));
}

#[test]
fn link_comes_back_within_five_seconds_of_any_blackout() {
    for seconds in [3.0, 4.1, 5.6, 7.3, 60.0, 600.0] {
        let mut lan = Lan::table(2);
        lan.cut(1, 2);
        lan.wait(seconds);
        lan.cuts.clear();
        lan.wait(4.9);
        assert!(lan.reaches(1, 2), "after {seconds} s");
    }
}

#[test]
fn restarted_player_replaces_its_old_links_without_waiting_for_them_to_die() {
    for name in 1..=3 {
        let mut lan = Lan::table(3);
        lan.kill(name.into());
        let back = lan.resume(name, name.into());
        lan.wait(0.5);
        for other in (1..=3).filter(|&other| other != usize::from(name)) {
            assert_eq!(lan.programs[other].downs, 1);
            assert!(lan.reaches(other, back) && lan.reaches(back, other));
        }
    }
}

#[test]
fn second_copy_gives_up_and_the_first_never_notices() {
    for name in 1..=3 {
        let mut lan = Lan::table(3);
        let copy = lan.resume(name, name.into());
        lan.wait(30.0);
        assert_eq!(lan.programs[copy].failure, Some(Error::AlreadyHere));
        assert!(lan.programs.iter().all(|program| program.downs == 0));
    }
}

#[test]
fn copy_that_took_over_during_a_blackout_gives_way_once() {
    let mut lan = Lan::table(2);
    lan.cut(1, 2);
    let copy = lan.resume(2, 2);
    lan.wait(5.0);
    assert!(lan.reaches(1, copy));
    lan.cuts.clear();
    lan.wait(60.0);
    assert_eq!(lan.programs[copy].failure, Some(Error::AlreadyHere));
    assert!(lan.reaches(1, 2));
    assert_eq!(lan.programs[1].downs, 2);
}

#[test]
fn guests_who_take_no_calls_meet_through_the_host_and_outlive_it() {
    let mut lan = Lan::table(1);
    lan.firewalled.extend([2, 3]);
    let [second, third] = [2, 3].map(|name| lan.join(name));
    lan.wait(1.0);
    lan.kill(1);
    lan.wait(10.0);
    assert_eq!(lan.path(second, third), Some(Path::WebRtc));
}

#[test]
fn blocked_udp_gets_tunnels_that_do_not_depend_on_the_host() {
    let mut lan = Lan::table(1);
    lan.udp_blocked = true;
    let [second, third] = [2, 3].map(|name| lan.join(name));
    lan.wait(15.0);
    lan.kill(1);
    lan.wait(10.0);
    assert_eq!(lan.path(second, third), Some(Path::Tunnel));
    assert_eq!(lan.programs[second].downs, 1);
}

#[test]
fn pair_that_cannot_reach_each_other_is_linked_through_a_third() {
    let mut lan = Lan::table(3);
    lan.cut(2, 3);
    lan.wait(10.0);
    assert_eq!(lan.path(2, 3), Some(Path::Forwarded));
    assert!(lan.reaches(2, 3) && lan.reaches(3, 2));
}

#[test]
fn join_fails_within_ten_seconds_when_only_other_guests_are_there() {
    let mut lan = Lan::table(1);
    lan.kill(1);
    let [second, third] = [2, 3].map(|name| lan.join(name));
    let seen = Input::Found(Route::Address(address(third)));
    lan.act(second, |node, now| node.handle(now, seen));
    lan.wait(10.0);
    for guest in [second, third] {
        assert_eq!(lan.programs[guest].failure, Some(Error::TableNotFound));
    }
}

#[test]
fn mesh_is_whole_again_after_any_run_of_cuts_and_restarts() {
    for seed in 80..92 {
        let mut dice = Entropy::new([seed; 32]);
        let mut lan = Lan::table(4);
        let mut seats = [1, 2, 3, 4];
        for _ in 0..20 {
            let [mishap, a, b, pause] = dice.bytes().map(usize::from);
            // The host stays put, since there is no mDNS here to find everyone by.
            let (guest, other) = (1 + a % 3, seats[b % 4]);
            match mishap % 5 {
                0 => lan.cuts.clear(),
                1 => lan.udp_blocked ^= true,
                2 if seats[guest] != other => lan.cut(seats[guest], other),
                3 if seats[guest] != other => drop(lan.cuts.insert((other, seats[guest]))),
                _ => {
                    lan.kill(seats[guest]);
                    seats[guest] = lan.resume(guest as u8 + 1, seats[guest]);
                }
            }
            lan.wait((pause * pause) as f64 / 15_000.0);
        }
        lan.cuts.clear();
        lan.wait(20.0);
        for (a, b) in seats.iter().flat_map(|&a| seats.map(|b| (a, b))) {
            assert!(a == b || lan.reaches(a, b), "seed {seed}: {a} to {b}");
        }
    }
}

#[test]
fn watcher_who_takes_a_seat_links_to_the_other_watchers_and_keeps_its_links() {
    let mut lan = Lan::table(2);
    let (seated, watching) = (lan.watch(3), lan.watch(4));
    lan.wait(5.0);
    assert!(!lan.sees(seated, watching));
    lan.act(seated, |node, now| node.stop_watching(now));
    lan.wait(5.0);
    assert!(lan.reaches(seated, watching) && lan.reaches(watching, seated));
    assert!(lan.programs.iter().all(|program| program.downs == 0));
}
