//! Four headless peers on four machines play 16 hands of mahjong through one mishap after another:
//! how soon the others see who is missing, how soon play goes on, and how much memory a peer takes.
//!
//! Needs Linux, and root or `tests/isolated`.

#![allow(
    clippy::unwrap_used,
    reason = "a benchmark that cannot run should stop"
)]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/peers/lan.rs"]
mod lan;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/peers/peer.rs"]
mod peer;

use std::time::{Duration, Instant};
use std::{fs, thread};

use lan::Lan;
use peer::{PARLOR, Peer, finish, gather};

const ROUNDS: usize = 3;
/// Long enough for every link to be given up.
const OUTAGE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
enum Mishap {
    Unplugged,
    Killed,
    KilledAndMoved,
}

fn main() {
    let lan = Lan::new(4);
    let mut peers = gather(&lan, &["mahjong", "--hands", "16"]);
    for mishap in [Mishap::Unplugged, Mishap::Killed, Mishap::KilledAndMoved] {
        // The last peer is spared, so that its memory is that of a whole match.
        let (missed, back): (Vec<_>, Vec<_>) = (0..ROUNDS)
            .map(|victim| suffer(&lan, &mut peers, victim, mishap))
            .unzip();
        println!(
            "{mishap:?}: all see it after {missed:.2?}; play goes on {back:.2?} after its return"
        );
    }
    let memory = peers
        .iter()
        .map(Peer::id)
        .map(|id| thread::spawn(move || peak_memory_kb(id)));
    let memory: Vec<_> = memory.collect();
    finish(&mut peers);
    let peak = memory.into_iter().map(|watch| watch.join().unwrap()).max();
    println!("peak memory of a peer: {} KB", peak.unwrap());
}

/// How long the others take to miss `victim`, and how long from its return until a new turn is kept.
fn suffer(lan: &Lan, peers: &mut [Peer], victim: usize, mishap: Mishap) -> (Duration, Duration) {
    let (machine, name) = (&lan.hosts[victim], (victim + 1).to_string());
    let turn = last_turn(&peers[3]);
    peers.iter_mut().for_each(|peer| peer.reach_turn(turn + 30));

    let struck = Instant::now();
    match mishap {
        Mishap::Unplugged => machine.sh("ip link set eth0 down"),
        Mishap::Killed | Mishap::KilledAndMoved => peers[victim].kill(),
    }
    for (_, other) in (0..).zip(&mut *peers).filter(|(index, _)| *index != victim) {
        other.wait_for(|event| event["event"] == "peer_lost" && event["name"] == name);
    }
    let missed = struck.elapsed();
    thread::sleep(OUTAGE);

    let returned = Instant::now();
    match mishap {
        Mishap::Unplugged => machine.set_address(victim + 1),
        Mishap::Killed => {}
        Mishap::KilledAndMoved => machine.set_address(victim + 101),
    }
    if !matches!(mishap, Mishap::Unplugged) {
        peers[victim].restart(machine.command(PARLOR), &["resume", "--bot", "easy"]);
    }
    let turn = last_turn(&peers[3]);
    peers[3].reach_turn(turn + 2);
    (missed, returned.elapsed())
}

fn last_turn(peer: &Peer) -> u64 {
    let turns = peer.all("turn");
    turns
        .last()
        .map_or(0, |event| event["turn"].as_u64().unwrap())
}

/// Watches a process until it ends.
fn peak_memory_kb(process: u32) -> u64 {
    let reading = || {
        thread::sleep(Duration::from_millis(5));
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status
            .split_once("VmHWM:")?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    std::iter::from_fn(reading).last().unwrap()
}
