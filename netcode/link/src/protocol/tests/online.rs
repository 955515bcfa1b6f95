//! Peers in different homes, who meet through relays.

use std::time::Duration;

use data_encoding::BASE64;

use super::lan::{Lan, invite};
use crate::protocol::nostr::{Pen, Reply};
use crate::protocol::{Entropy, Input};
use crate::{Contacts, Error, Obstacle, Path, RelayFault, Servers, Turn};

fn servers(relays: usize) -> Servers {
    let url = |number| format!("ws://relay{number}").parse().unwrap();
    Servers {
        relays: (0..relays).map(url).collect(),
        ..Servers::default()
    }
}

/// Program 1 hosts a table and takes it online. Nobody can be dialled.
fn hosted(servers: Servers) -> Lan {
    let mut lan = Lan::table(1);
    lan.firewalled.extend(0..100);
    (lan.relays).resize_with(servers.relays.len(), Default::default);
    lan.act(1, |node, _| node.go_online(servers));
    lan
}

fn guest(lan: &mut Lan, name: u8) -> usize {
    let invite = lan.programs[1].contacts.invite.to_string().parse().unwrap();
    lan.start(name, Contacts::new(invite, 0), true, false)
}

#[test]
fn one_working_relay_of_three_is_enough() {
    let mut lan = hosted(servers(3));
    lan.relays[0].is_dead = true;
    lan.relays[2].refusal = Some("blocked: not on the list");
    let guests = [2, 3, 4].map(|name| guest(&mut lan, name));
    lan.wait(2.0);
    for other in [1, guests[1], guests[2]] {
        assert_eq!(lan.path(guests[0], other), Some(Path::WebRtc));
    }
    assert_eq!(lan.programs[1].warnings, []);
}

#[test]
fn relay_sees_no_key_and_nothing_at_all_once_the_links_are_up() {
    let mut lan = hosted(servers(1));
    guest(&mut lan, 2);
    lan.wait(2.0);
    let events = lan.relays[0].seen.clone();
    assert!((4..=12).contains(&events.len()), "{}", events.len());
    for event in &events {
        let content = BASE64.decode(event["content"].as_str().unwrap().as_bytes());
        let is_key = |bytes: &[u8]| lan.programs.iter().any(|it| it.key.0 == bytes);
        assert!(!content.unwrap().windows(32).any(is_key));
    }
    lan.wait(600.0);
    assert_eq!(lan.relays[0].seen, events);
    assert!(lan.reaches(1, 2));
}

#[test]
fn relay_that_replays_all_it_saw_starts_no_link() {
    let mut lan = hosted(servers(1));
    guest(&mut lan, 2);
    lan.wait(2.0);
    lan.kill(2);
    lan.wait(100.0);
    let attempts = lan.attempts;
    let &(_, line) = lan.relays[0].subscribers.first().unwrap();
    for event in lan.relays[0].seen.clone() {
        let replay = Input::Relay(line, Some(format!(r#"["EVENT","room",{event}]"#)));
        lan.act(1, |node, now| node.handle(now, replay));
    }
    lan.wait(10.0);
    assert_eq!(lan.attempts, attempts);
}

#[test]
fn relay_that_limits_the_rate_is_obeyed_and_still_serves() {
    let mut lan = hosted(servers(1));
    lan.relays[0].spacing = Duration::from_millis(900);
    guest(&mut lan, 2);
    lan.wait(8.0);
    assert!(lan.reaches(1, 2));
    assert!(lan.relays[0].seen.len() < 20);
}

#[test]
fn with_no_relay_both_sides_are_told_why() {
    let refused = RelayFault::Refused("pow: 28 bits".into());
    for (refusal, fault) in [(None, RelayFault::Silent), (Some("pow: 28 bits"), refused)] {
        let mut lan = hosted(servers(2));
        lan.relays[0].is_dead = true;
        (lan.relays[1].is_dead, lan.relays[1].refusal) = (refusal.is_none(), refusal);
        guest(&mut lan, 2);
        lan.wait(10.0);
        assert_eq!(lan.programs[2].failure, Some(Error::NoRelay(fault.clone())));
        lan.wait(40.0);
        assert_eq!(lan.programs[1].warnings, [Error::NoRelay(fault)]);
    }
}

#[test]
fn players_find_each_other_again_after_a_restart_or_a_long_blackout() {
    let mut lan = hosted(servers(1));
    guest(&mut lan, 2);
    lan.wait(100.0);
    lan.kill(1);
    let back = lan.resume(1, 1);
    lan.wait(2.0);
    assert!(lan.reaches(2, back));

    lan.cut(2, back);
    lan.relays[0].is_dead = true;
    lan.wait(300.0);
    lan.cuts.clear();
    lan.relays[0].is_dead = false;
    lan.wait(25.0);
    assert!(lan.reaches(2, back));
}

#[test]
fn pair_with_no_path_is_told_within_twenty_seconds_and_never_tunnels_through_a_relay() {
    for name in 2..=5 {
        let mut lan = hosted(servers(1));
        lan.udp_blocked = true;
        guest(&mut lan, name);
        lan.wait(19.0);
        let trouble = Error::NoWayThrough(Obstacle::BlockedHere);
        assert_eq!(lan.programs[2].failure, Some(trouble.clone()));
        assert_eq!(lan.programs[1].warnings, [trouble]);
        assert_eq!(lan.programs[1].downs, 0);
    }
}

#[test]
fn pair_with_no_path_is_forwarded_by_a_third_player() {
    let mut lan = hosted(servers(1));
    guest(&mut lan, 2);
    guest(&mut lan, 3);
    lan.cut(2, 3);
    lan.wait(9.0);
    assert_eq!(lan.path(2, 3), Some(Path::Forwarded));
    assert!(lan.programs.iter().all(|it| it.warnings.is_empty()));
}

#[test]
fn turn_account_reaches_guests_only_if_it_is_shared() {
    let turn = Turn::new("turn.example".parse().unwrap(), "ann", "secret").ok();
    for share_turn in [false, true] {
        let mut lan = hosted(Servers {
            turn: turn.clone(),
            share_turn,
            ..servers(1)
        });
        guest(&mut lan, 2);
        lan.wait(2.0);
        assert_eq!(lan.programs[1].ice[0].turn, turn);
        assert_eq!(
            lan.programs[2].ice[0].turn,
            turn.clone().filter(|_| share_turn)
        );
    }
}

#[test]
fn neighbours_ask_no_server_even_at_an_online_table() {
    let mut lan = Lan::table(2);
    lan.relays.push(Default::default());
    lan.act(1, |node, _| node.go_online(servers(1)));
    let newcomer = guest(&mut lan, 3);
    lan.wait(2.0);
    assert_eq!(lan.programs[1].ice.len(), 2);
    let asks = |program: usize| {
        lan.programs[program]
            .ice
            .iter()
            .any(|it| !it.stun.is_empty())
    };
    assert!(!asks(1) && !asks(newcomer));
}

#[test]
fn relay_s_words_are_read_as_nip_01_gives_them_and_made_printable() {
    let pen = Pen::new(&invite(), Entropy::new([0; 32]));
    for (text, reply) in [
        (r#"["OK","a",true,""]"#, Reply::Other),
        (r#"["OK","a",false,"duplicate: have it"]"#, Reply::Other),
        (r#"["OK","a",false,"rate-limited: slow"]"#, Reply::SlowDown),
        (
            r#"["CLOSED","room","error: \u001b!"]"#,
            Reply::Refused("error: !".into()),
        ),
        (
            r#"["CLOSED","probe","unsupported: ids"]"#,
            Reply::ProbeAnswered,
        ),
        (r#"["NOTICE","hello"]"#, Reply::Notice("hello".into())),
        (r#"["EVENT","room",{"content":"AAAA"}]"#, Reply::Other),
        (r#"["AUTH","challenge"]"#, Reply::Other),
        ("{", Reply::Other),
    ] {
        assert_eq!(pen.read(text), reply, "{text}");
    }
}
