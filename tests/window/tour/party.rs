//! A party's pages and dialogs, among guests that the tour directs.

use parlor_party::SeatPlan;
use parlor_player::PeerId;
use parlor_player::open::PartyRequest;

use super::{GUEST_NAMES, OWN_NAME, Tour, take_tour};
use crate::guest::Guest;
use crate::harness::Window;
use crate::party_controls::list_table;
use crate::peer::{Dawdler, Peer};

fn let_guests_in(tour: &mut Tour) -> [Guest; 4] {
    let invite = tour.invite();
    GUEST_NAMES.map(|name| {
        let guest = Guest::join(&invite, name, true);
        tour.window.wait(name);
        guest
    })
}

/// Inspects what a narrow window keeps behind this `tab`, and a wide one beside another.
fn inspect_tab(tour: &mut Tour, stop: &str, tab: &str) {
    tour.inspect_after(stop, |tour| {
        tour.gone("news");
        if tour.window.find(&tour.name("party-tables")).is_some()
            && tour.window.find(&tour.name("party-room")).is_none()
        {
            tour.click(tab);
            tour.window.settle();
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_room_and_its_dialogs_fit() {
    take_tour("host gomoku --no-seat --json --name NAME", |tour| {
        tour.inspect("party-alone", "party-open-table");
        let guests = let_guests_in(tour);
        let (first, me) = (&guests[0], guests[0].overview().organiser);
        inspect_tab(tour, "party-people", "party-people");
        tour.look_into("party-open-table", "party-open-it");
        tour.look_into("party-next-seat", "party-wait");
        tour.look_into(
            &format!("party-challenge: {}", GUEST_NAMES[1]),
            "party-challenge-name",
        );
        tour.look_into(&format!("party-more: {}", GUEST_NAMES[1]), "party-remove");
        tour.look_into("party-leave", "party-leave-now");

        list_table(first, SeatPlan::Open, Some(me));
        tour.inspect("party-challenged", "party-decline");
        tour.click("party-decline");
        first.wait_for("it is declined", |party| party.has_declined(me));
        list_table(first, SeatPlan::Person(PeerId([0; 32])), None);
        tour.click("queue with *");
        tour.inspect("party-queue", "party-stop-waiting");
        tour.click_all(&["party-stop-waiting", "party-open-table", "party-open-it"]);
        tour.click("queue-winner-stays");
        tour.inspect("party-lobby", "queue-winner-stays");
        tour.click("lobby-leave");

        first.ask(PartyRequest::Back(Some(first.id)));
        tour.inspect("party-election", "election-agree");
        tour.click_all(&["keep-open", "keep-name"]);
        tour.window.type_text(OWN_NAME);
        tour.inspect("party-keep", "keep-it");
        tour.click("keep-it");
        tour.wait("keep-is-kept");
        tour.click("party-leave");
        tour.inspect("party-leave-kept", "party-leave-for-now");
        tour.click("party-leave-for-now");
        tour.inspect("home-kept", "meet *");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_knockout_and_the_big_screen_fit() {
    take_tour("host gomoku --no-seat --json --name NAME", |tour| {
        let guests = let_guests_in(tour);
        tour.click("tournament-title");
        tour.inspect("tournament-none", "tournament-set-up");
        tour.click("tournament-set-up");
        tour.inspect("schedule", "schedule-announce");
        tour.click_all(&["tournament-knockout", "0 *", "schedule-announce"]);
        tour.inspect("tournament-coming", "tournament-coming");
        tour.look_into("big-screen-title", "page-close");

        tour.click("tournament-start");
        guests[0].until("it is paired", |party| party.due.is_some());
        let tournament = guests[0].overview().tournament.expect("it has begun");
        let rivals = Vec::from_iter(tournament.rounds[0].tables[0].players());
        let rivals = guests.iter().filter(|guest| rivals.contains(&guest.id));
        rivals.for_each(Guest::claim_to_have_won);
        tour.wait(&format!("table 1 is {}", tour.name("pairings-disputed")));
        tour.inspect("tournament-disputed", "tournament-end");
        inspect_tab(tour, "bracket", "standings-title");
        tour.click("correct table 1");
        tour.inspect("correction", "correction-both-forfeited");
        tour.click_all(&["correction-won", "big-screen-title"]);
        tour.inspect("big-screen-bracket", "page-close");
        tour.escape();
        tour.click("tournament-end");
        tour.inspect("tournament-end", "tournament-end-now");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_scores_and_standings_of_a_swiss_at_mahjong_fit() {
    take_tour("host mahjong --no-seat --json --name NAME", |tour| {
        let _guests = let_guests_in(tour);
        tour.click_all(&["tournament-title", "tournament-set-up", "tournament-start"]);
        tour.click("correct table 1");
        tour.inspect("correction-scores", "correction-scores");
        tour.escape();
        tour.click_all(&["tournament-end", "tournament-end-now"]);
        tour.wait("standings-final");
        inspect_tab(tour, "standings", "standings-title");
        tour.click("big-screen-title");
        tour.inspect("big-screen-standings", "page-close");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_at_a_party_fits() {
    take_tour("host gomoku --party --json --name NAME", |tour| {
        let invite = tour.invite().to_string();
        let _guest = Peer::start(&["join", &invite, "--name", GUEST_NAMES[0]]);
        tour.click_all(&["sit with *", "lobby-ready"]);
        tour.wait("play *");
        tour.click("menu-title");
        tour.inspect("party-menu", "menu-party");
        tour.click("menu-party");
        tour.inspect("party-in-game", "party-return");
        tour.click_all(&["party-return", "menu-title", "lobby-leave"]);
        tour.inspect("party-give-up", "party-give-up");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_card_of_a_round_that_waits_fits_on_a_page_and_at_a_table() {
    take_tour("host gomoku --party --json --name NAME", |tour| {
        let _guest = Peer::start(&["join", &tour.invite().to_string(), "--name", GUEST_NAMES[0]]);
        tour.click_all(&["sit with *", "lobby-ready"]);
        tour.wait("play *");
        tour.click_all(&[
            "menu-title",
            "menu-party",
            "tournament-title",
            "tournament-set-up",
        ]);
        // The longest patience, so that the game is not forfeited meanwhile.
        let minutes = tour.name("schedule-minutes");
        tour.window.click(&minutes.replace('*', "10"));
        tour.click("tournament-start");
        tour.inspect("round-waits-page", "party-round-waits");
        tour.click("party-return");
        tour.wait("menu-title");
        tour.inspect("round-waits", "party-round-waits");
        tour.click("party-go-now");
        tour.wait("party-give-up");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_live_game_on_the_big_screen_fits() {
    let hosting = "host gomoku --no-seat --tournament knockout --peers 2 --json --name NAME";
    take_tour(hosting, |tour| {
        let invite = tour.invite().to_string();
        tour.click("big-screen-title");
        let _guests = [0, 3].map(|guest| Dawdler::join(&invite, GUEST_NAMES[guest]));
        // The programme may go back to its lists between two sizes.
        tour.inspect_after("big-screen-live", |tour| {
            let (live, plate) = (tour.name("big-screen-live-at"), "WWW*");
            let is_live = |it: &Window| it.find(&live).and(it.find(plate));
            tour.window.until("a live game", is_live);
        });
    });
}
