//! The lobby's list of seats.

use bevy_egui::egui::{Popup, Stroke};
use parlor_player::{AnyGame, Options, PeerId, Place, Request};
use parlor_rules::Rules;

use super::Lobby;
use crate::prelude::*;
use crate::screens::evening;
use crate::screens::page::Row;
use crate::{games, wording};

/// An entry of a menu.
type Change = (String, Request<Options>);

impl Lobby<'_> {
    pub(super) fn seats(&mut self, ui: &mut Ui) {
        for (seat, &place) in (0..).map(Seat).zip(&self.plan.seats) {
            let (title, detail) = self.describe(seat, place);
            let disc = |ui: &Ui, centre, radius| match place {
                Place::Open => drop(ui.painter().circle(
                    centre,
                    radius,
                    theme::SUNKEN,
                    Stroke::new(1.5, theme::EDGE),
                )),
                Place::Person(_) | Place::Bot(_) => {
                    widgets::avatar(ui, centre, radius, &title, matches!(place, Place::Bot(_)));
                }
            };
            Row {
                title: &title,
                detail: &detail,
            }
            .show(ui, disc, |ui| self.controls(ui, seat, place));
        }
        let seated = self.plan.seated();
        let members = self.plan.members.iter();
        let watchers: Vec<_> = members.filter(|it| !seated.contains(&it.peer)).collect();
        if !watchers.is_empty() {
            let names = wording::list(watchers.iter().map(|member| &member.name));
            widgets::caption(ui, &tr!("lobby-watchers", names = names));
        }
        let unwanted = watchers.iter().filter_map(|it| self.removal(it.peer));
        let unwanted: Vec<_> = unwanted.collect();
        if !unwanted.is_empty() {
            let button = ui.add(Button::quiet(tr!("lobby-remove-watcher")).height(36.0));
            self.menu(&button, unwanted);
        }
        if evening::rotation(self.plan, self.me)
            .is_some_and(|button| button.height(36.0).clicked(ui))
        {
            self.requests.push(Request::Rotate);
        }
    }

    /// Who is in a seat, and a line about them.
    fn describe(&self, seat: Seat, place: Place) -> (String, String) {
        let host = self.name(self.plan.leader);
        let (title, note) = match place {
            Place::Open => (tr!("lobby-open"), None),
            Place::Bot(level) => (
                wording::bot(level),
                self.networked.then(|| tr!("lobby-bot-runs", name = host)),
            ),
            Place::Person(peer) if self.plan.seats[..seat.index()].contains(&place) => (
                tr!("seat-guest"),
                Some(tr!("lobby-shares", name = self.name(peer))),
            ),
            Place::Person(peer) if peer == self.me => {
                (self.name(peer).to_owned(), Some(tr!("lobby-you")))
            }
            Place::Person(peer) => (
                self.name(peer).to_owned(),
                (peer == self.plan.leader).then(|| tr!("lobby-host")),
            ),
        };
        let connection = match place {
            Place::Person(peer) => self.connections.get(&peer).copied(),
            Place::Open | Place::Bot(_) => None,
        };
        let notes = games::seat_title(&self.plan.options, seat)
            .into_iter()
            .chain(note)
            .chain(connection.map(wording::connection));
        (title, notes.collect::<Vec<_>>().join(" · "))
    }

    fn controls(&mut self, ui: &mut Ui, seat: Seat, place: Place) {
        let named = |label: String| {
            Button::new(&label)
                .named(format!("{label}: {seat}"))
                .height(36.0)
        };
        if self.leads() {
            let button = ui.add(named(tr!("lobby-change")).only_icon(icon::MORE));
            self.menu(&button, self.changes(seat, place));
        }
        match place {
            Place::Person(peer) if self.is_ready(peer) => {
                widgets::words(ui, &tr!("lobby-is-ready"), theme::strong(15.0), theme::GOOD);
            }
            Place::Person(_) => {}
            Place::Open | Place::Bot(_) if !self.leads() => {
                if named(tr!("lobby-sit")).clicked(ui) {
                    self.requests.push(Request::Sit(seat));
                }
            }
            Place::Open => {
                if named(tr!("lobby-add-bot")).icon(icon::BOT).clicked(ui) {
                    self.requests
                        .push(Request::Place(seat, Place::Bot(self.level)));
                }
            }
            Place::Bot(mut level) => {
                if widgets::segmented(
                    ui,
                    &mut level,
                    Level::ALL.map(|level| (level, wording::level(level))),
                ) {
                    self.requests.push(Request::Place(seat, Place::Bot(level)));
                }
            }
        }
    }

    fn menu(&mut self, button: &egui::Response, changes: Vec<Change>) {
        Popup::menu(button).show(|ui| {
            for (label, request) in changes {
                if Button::new(label).width(230.0).height(36.0).clicked(ui) {
                    self.requests.push(request);
                }
            }
        });
    }

    fn removal(&self, peer: PeerId) -> Option<Change> {
        let label = tr!("lobby-remove", name = self.name(peer));
        (self.leads() && peer != self.me).then_some((label, Request::Remove(peer)))
    }

    /// What else the host can do with a seat.
    fn changes(&self, seat: Seat, place: Place) -> Vec<Change> {
        let (mine, seated) = (Place::Person(self.me), self.plan.seated());
        let give = |place| Request::Place(seat, place);
        let mut changes = Vec::new();
        if !matches!(place, Place::Person(_)) {
            changes.push((tr!("lobby-sit"), Request::Sit(seat)));
        }
        if !matches!(place, Place::Bot(_)) {
            changes.push((tr!("lobby-give-bot"), give(Place::Bot(self.level))));
        }
        if place != mine && seated.contains(&self.me) && AnyGame::pieces(&self.plan.options) == 0 {
            changes.push((tr!("lobby-give-guest"), give(mine)));
        }
        let others = self
            .plan
            .members
            .iter()
            .filter(|member| member.peer != self.me);
        for member in others.filter(|member| !seated.contains(&member.peer)) {
            changes.push((
                tr!("lobby-give", name = member.name.as_str()),
                give(Place::Person(member.peer)),
            ));
        }
        if place != Place::Open && self.networked {
            changes.push((tr!("lobby-make-open"), give(Place::Open)));
        }
        if let Place::Person(peer) = place {
            changes.extend(self.removal(peer));
        }
        changes
    }
}
