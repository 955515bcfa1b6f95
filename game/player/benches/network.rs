//! Four peers on four machines over real WebRTC: how soon an action executes on the others, what an
//! idle peer sends, and how soon the first tiles come.
//!
//! Needs Linux, root or `tests/isolated`, and Debian's `vde-switch` and `vde-wirefilter`.

#![allow(
    clippy::unwrap_used,
    reason = "a benchmark that cannot run should stop"
)]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/peers/lan.rs"]
mod lan;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use lan::{Lan, Quality};
use parlor_player::{AnyGame, Command, Event, Network, Options, Player, Profile, Request, View};
use parlor_rules::{Bot, Generator, Level, Seed, Untimed};

const ACTIONS: u32 = 200;
const IDLE: Duration = Duration::from_secs(5);

fn main() {
    if let [_, role, game, number] = &env::args().collect::<Vec<_>>()[..]
        && role == "peer"
    {
        return peer(game, number.parse().unwrap());
    }
    for (round_trip_ms, loss_percent) in [(100, 5.0), (100, 0.0), (0, 0.0)] {
        let notes = run("pool", round_trip_ms, loss_percent);
        let made: BTreeMap<u64, u64> = notes["made"].iter().copied().collect();
        let executed = notes["executed"]
            .iter()
            .filter_map(|(moment, at)| Some(at - made.get(moment)?));
        let mut delays_us: Vec<u64> = executed.collect();
        delays_us.sort();
        let percentile = |share: usize| delays_us[delays_us.len() * share / 100] / 1000;
        let idle = notes["idle"]
            .iter()
            .map(|(bytes, _)| bytes / IDLE.as_secs())
            .max()
            .unwrap();
        println!(
            "round trip {round_trip_ms} ms, {loss_percent}% loss: median {} ms, p99 {} ms of {}; idle {idle} B/s",
            percentile(50),
            percentile(99),
            delays_us.len(),
        );
    }
    let notes = run("mahjong", 0, 0.0);
    let started = notes["started"].iter().map(|(_, at)| at).min().unwrap();
    let dealt = notes["dealt"].iter().map(|(_, at)| at).max().unwrap();
    println!("mahjong: first tiles after {} ms", (dealt - started) / 1000);
}

/// Plays one table, and returns every peer's notes by kind: a value, and the time in µs.
fn run(game: &str, round_trip_ms: u32, loss_percent: f32) -> BTreeMap<String, Vec<(u64, u64)>> {
    let lan = Lan::with(
        4,
        Quality {
            round_trip_ms,
            loss_percent,
        },
    );
    let mut peers = Vec::new();
    let (sender, lines) = mpsc::channel();
    for (number, host) in lan.hosts.iter().enumerate() {
        let mut command = host.command(env::current_exe().unwrap().to_str().unwrap());
        let mut peer = command
            .args(["peer", game, &number.to_string()])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, sender) = (BufReader::new(peer.stdout.take().unwrap()), sender.clone());
        thread::spawn(move || {
            output
                .lines()
                .for_each(|line| drop(sender.send(line.unwrap())))
        });
        peers.push(peer);
        thread::sleep(Duration::from_millis(300));
    }
    drop(sender);
    let mut notes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in lines {
        let [kind, value, at] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
        notes
            .entry(kind.to_owned())
            .or_default()
            .push((value.parse().unwrap(), at.parse().unwrap()));
    }
    for mut peer in peers {
        assert!(peer.wait().unwrap().success());
    }
    notes
}

/// The machines share one clock, so their notes can be compared.
fn note(kind: &str, value: impl Into<u64>) {
    println!(
        "{kind} {} {}",
        value.into(),
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros()
    );
}

/// All that this machine has put on the wire, headers included.
fn bytes_sent() -> u64 {
    let devices = fs::read_to_string("/proc/self/net/dev").unwrap();
    let (_, counters) = devices.split_once("eth0:").unwrap();
    counters.split_whitespace().nth(8).unwrap().parse().unwrap()
}

fn peer(game: &str, number: u64) {
    let (options, autopilot) = if game == "pool" {
        let format = parlor_pool::Format::Doubles;
        (
            Options::Pool(parlor_pool::Options {
                format,
                race_to: 25,
                ..Default::default()
            }),
            None,
        )
    } else {
        (
            Options::Mahjong(parlor_mahjong::Options {
                hands: 1,
                ..Default::default()
            }),
            Some(Level::Easy),
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let (sender, events) = mpsc::channel();
    let player = Player::spawn(
        Profile::open(Some(folder.path())).unwrap(),
        autopilot,
        move |event| drop(sender.send(event)),
    );
    let network = Network::default();
    player.send(match number {
        0 => Command::Host {
            options,
            peers: Some(4),
            network,
        },
        _ => Command::Join {
            destination: "10.77.0.1".parse().unwrap(),
            watch: false,
            network,
        },
    });

    let mut chance = Generator::new(Seed::from(number));
    let (mut scene, mut answered, mut dealt) = (None, 0, false);
    for event in events {
        match event {
            Event::Lobby { .. } if scene.is_none() => {
                player.send(Command::Lobby(Request::Ready(true)))
            }
            Event::Started { .. } => note("started", 0_u8),
            Event::Scene(new) => {
                if new.moment.0 != answered + 1 {
                    note("executed", new.moment.0);
                }
                if matches!(&new.view, View::Mahjong(view) if view.dealt_tiles().is_some())
                    && !dealt
                {
                    dealt = true;
                    note("dealt", 0_u8);
                }
                if autopilot.is_none() && new.moment.0 > ACTIONS {
                    thread::sleep(Duration::from_secs(1));
                    let before = bytes_sent();
                    thread::sleep(IDLE);
                    note("idle", bytes_sent() - before);
                    return thread::sleep(Duration::from_secs(1));
                }
                scene = Some(new);
            }
            Event::Standing(standing) if autopilot.is_none() => {
                let due = standing.seats.iter().any(|seat| seat.local && seat.awaited);
                if let Some(scene) = scene
                    .as_ref()
                    .filter(|scene| due && scene.moment.0 > answered)
                {
                    let action = AnyGame::think(
                        &scene.view,
                        Level::Easy,
                        Seed::from(chance.bits()),
                        &Untimed,
                    );
                    // So that the action falls anywhere within a tick.
                    thread::sleep(Duration::from_millis(u64::from(250 + chance.below(100))));
                    answered = scene.moment.0;
                    note("made", answered + 1);
                    player.send(Command::Act {
                        seat: scene.seat.unwrap(),
                        moment: scene.moment,
                        action,
                    });
                }
            }
            Event::Finished { .. } => return,
            Event::Closed(error) => panic!("{error:?}"),
            _ => {}
        }
    }
}
