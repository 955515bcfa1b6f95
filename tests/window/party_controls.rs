//! Each control of a party's pages, clicked among guests that the test directs.

use std::collections::BTreeMap;
use std::fs::File;

use parlor_party::{Plan, SeatPlan, TableId};
use parlor_player::games::AnyGame;
use parlor_player::open::{PartyRequest, Replay};
use parlor_player::{Invite, PeerId};
use parlor_rules::Level;

use crate::friend::Friend;
use crate::guest::Guest;
use crate::harness::Window;

/// Ben's window, which has opened a party for gomoku and is paired in no tournament.
fn open_party() -> (Window, Invite) {
    let hosting = "host gomoku --no-seat --json --name Ben --listen 127.0.0.1:0";
    let window = Window::open(&hosting.split(' ').collect::<Vec<_>>());
    let invite = serde_json::from_value(window.event("hosting")["invite"].take());
    (window, invite.expect("it prints an invite"))
}

fn start_tournament(window: &mut Window, choice: &str) {
    window.click_all(&[
        "Tournament",
        "Set up a tournament",
        choice,
        "0 s",
        "Start now",
    ]);
}

/// Has `guest` list a table for two, with `other` in its second seat.
pub(crate) fn list_table(guest: &Guest, other: SeatPlan, challenged: Option<PeerId>) {
    let plan = Plan {
        leader: guest.id,
        options: guest.overview().game,
        seats: vec![SeatPlan::Person(guest.id), other],
        members: Vec::new(),
        scores: BTreeMap::new(),
        admitted: None,
    };
    let mut party = guest.party();
    party.go_to(TableId::new(guest.id.0), false);
    party.request(PartyRequest::WinnerStays(true));
    party.describe_table(&plan, None, challenged);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_organiser_settles_a_knockout_thins_a_round_robin_and_is_elected_back() {
    let (mut window, invite) = open_party();
    let guests = ["Anna", "Cleo", "Dan", "Eve"].map(|name| Guest::join(&invite, name, true));
    let [anna, cleo, dan, _] = &guests;
    window.wait("5 people here");
    for is_locked in [true, false] {
        window.click("Lock the party to newcomers");
        anna.until("the lock turns", |party| party.is_locked == is_locked);
    }

    start_tournament(&mut window, "Knockout");
    anna.until("she is paired", |party| party.due.is_some());
    let party = anna.overview();
    let tables = &party.tournament.as_ref().expect("it has begun").rounds[0].tables;
    let [first, second] = [0, 1].map(|it| Vec::from_iter(tables[it].players()));
    let rivals = guests.iter().filter(|guest| first.contains(&guest.id));
    rivals.for_each(Guest::claim_to_have_won);
    window.wait("table 1 is Disputed: the organiser decides");
    let [winner, absentee, other] = [first[0], second[0], second[1]].map(|it| party.name(it));
    window.click_all(&["correct table 1", &format!("{winner} won")]);
    let more = format!("More: {absentee}");
    window.click_all(&[
        "Tables and people",
        &more,
        "Forfeit their game",
        "Tournament",
    ]);
    window.wait("Round 2 of 2");
    window.wait(&format!("table 1: {winner} *"));
    window.wait(&format!("table 1: {other} *"));
    window.click("Earlier round");
    window.wait("table 2 is Walkover");
    window.click_all(&["End early…", "End the tournament"]);
    window.wait("Final standings");

    start_tournament(&mut window, "Round robin");
    window.wait("Round 1 of 3");
    let mut window = window.restart(&[], |_| {});
    window.click("Continue");
    window.wait("Round 1 of 3");
    window.click_all(&[
        "Tables and people",
        "More: Eve",
        "Remove them from the party",
    ]);
    window.wait("4 people here");
    window.click_all(&["More: Anna", "Make them the organiser"]);
    let ben = party.organiser;
    anna.until("she organises", |party| party.organiser == anna.id);
    window.click_all(&["More: Ben", "Vote for Ben as organiser"]);
    window.wait("Ben for organiser?");
    window.click("Withdraw");
    window.gone("Ben for organiser?");
    for voter in [cleo, dan] {
        voter.until("it hears of that", |party| party.organiser == anna.id);
        voter.ask(PartyRequest::Back(Some(ben)));
    }
    window.click("Agree");
    anna.until("Ben is elected", |party| party.organiser == ben);
}

#[test]
#[ignore = "needs Xvfb"]
fn one_declines_queues_and_saves_every_recording_at_a_party_that_is_kept() {
    let (mut window, invite) = open_party();
    let anna = Guest::join(&invite, "Anna", false);
    let ben = anna.overview().organiser;

    list_table(&anna, SeatPlan::Open, Some(ben));
    window.click("Not now");
    anna.wait_for("he declines", |party| party.has_declined(ben));
    list_table(&anna, SeatPlan::Person(PeerId([0; 32])), None);
    window.click("queue with Anna");
    window.wait("You are next");
    anna.until("he queues", |party| party.tables[0].queue == [ben]);
    window.click("Stop waiting");
    anna.party().leave_table();

    window.click_all(&["Challenge: Anna", "Challenge Anna"]);
    anna.until("he challenges", |it| {
        it.tables.iter().any(|it| it.leader == ben)
    });
    anna.ask(PartyRequest::Decline(anna.overview().tables[0].id));
    window.hear("Anna says not now*");
    window.click("Winner stays on");
    anna.until("the winner stays", |party| party.tables[0].winner_stays);
    window.click("Leave the table");
    window.click_all(&["Next free seat", "Wait for a seat"]);
    window.wait("Ben’s table");
    window.click("Leave the table");

    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let join = |name| Friend::<AnyGame>::join(&invite.to_string(), name, Some(Level::Easy));
    let _bots = ["Cleo", "Dan"].map(join);
    window.wait("4 people here");
    start_tournament(&mut window, "Knockout");
    window.wait("Final standings");
    window.click("replay table 1");
    window.gone("Final standings");
    window.click("Close the replay");
    let file = folder.path().join("all.zip");
    window.will_choose(&file);
    window.click("Save all recordings…");
    let open = |_: &Window| zip::ZipArchive::new(File::open(&file).ok()?).ok();
    let mut archive = window.until("the archive", open);
    archive.extract(folder.path()).expect("it is whole");
    let replay: Result<Replay, _> =
        Replay::open(&folder.path().join("tournament-1-round-1-table-1.parlor"));
    assert!(replay.expect("it verifies").winners.is_some());

    window.click_all(&["Tables and people", "Keep this party…", "The party’s name"]);
    window.type_text("Fridays");
    window.click("Keep it");
    anna.until("it is kept", |party| party.name.is_some());
    window.click_all(&["Leave the party", "Leave for now"]);
    window.wait("meet Fridays");
    window.click("meet Fridays");
    window.wait("Fridays");
    // They have come to play, so it opens on the tables and not on last week's standings.
    window.wait("Open a table");
    window.wait("4 people here");
    assert_eq!(window.find("Final standings"), None);
    window.click("Tournament");
    window.wait("Final standings");
}
