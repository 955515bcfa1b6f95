//! What is said when a game goes wrong, and to one who only watches.

use parlor_player::Hold;
use parlor_player::games::AnyGame;
use parlor_player::open::{Event, GameCommand};
use parlor_pool::Pool;
use parlor_rules::{Bot, Edition, Faces, Level, Move, Rules, Seat, Seed, Step, Stopwatch};
use serde::Serialize;

use super::{GUEST_NAMES, take_tour};
use crate::peer::{Dawdler, Peer};

/// Pool as a faulty program plays it: with one byte more in its state, and so with other hashes.
#[derive(Clone, Serialize)]
pub(crate) struct FaultyPool(Pool, u8);

impl Rules for FaultyPool {
    type Options = <Pool as Rules>::Options;
    type Action = <Pool as Rules>::Action;
    type View = <Pool as Rules>::View;
    type Refusal = <Pool as Rules>::Refusal;

    const EDITIONS: &'static [Edition] = Pool::EDITIONS;

    fn seats(options: &Self::Options) -> Result<u8, Self::Refusal> {
        Pool::seats(options)
    }

    fn new(options: &Self::Options, seed: Seed) -> Self {
        Self(Pool::new(options, seed), 0)
    }

    fn step(&self) -> Step {
        self.0.step()
    }

    fn check(&self, seat: Seat, action: &Self::Action, faces: &Faces) -> Result<(), Self::Refusal> {
        self.0.check(seat, action, faces)
    }

    fn play(&mut self, moves: &[Move<Self::Action>], faces: &Faces) {
        self.0.play(moves, faces);
    }

    fn time_out(&self, seat: Seat, faces: &Faces) -> Self::Action {
        self.0.time_out(seat, faces)
    }

    fn view(&self, seat: Option<Seat>, faces: &Faces) -> Self::View {
        self.0.view(seat, faces)
    }
}

impl Bot for FaultyPool {
    fn think(view: &Self::View, level: Level, seed: Seed, watch: &dyn Stopwatch) -> Self::Action {
        Pool::think(view, level, seed, watch)
    }
}

#[allow(
    unreachable_pub,
    private_interfaces,
    reason = "the macro makes public items"
)]
mod faulty {
    parlor_rules::games! { [Pool(super::FaultyPool)] }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_desync_is_explained_until_that_is_read_and_its_dialog_fits() {
    take_tour("host pool --json --name NAME", |tour| {
        let _guest = tour.start_with_guest::<faulty::AnyGame>();
        tour.wait("hold-desync-lasts");
        tour.wait("hold-desync-report");
        tour.inspect("desync", "hold-desync");
        tour.click("problem-dismiss");
        tour.gone("hold-desync");
        tour.wait("hold-go-on");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn what_is_said_to_one_whose_table_went_on_fits() {
    take_tour("host gomoku --black 0 --json --name NAME", |tour| {
        let guest = tour.start_with_guest::<AnyGame>();
        let until_hold = |is_awaited: fn(Option<Hold>) -> bool| {
            guest.until(|event| match event {
                Event::Standing(standing) => is_awaited(standing.hold).then_some(()),
                _ => None,
            });
        };
        tour.wait("play h8");
        tour.window.set_frozen(true);
        until_hold(|hold| {
            matches!(
                hold,
                Some(Hold::Absent {
                    may_go_on: true,
                    ..
                })
            )
        });
        guest.player.send(GameCommand::GoOn(true));
        until_hold(|hold| hold.is_none());
        tour.window.set_frozen(false);
        tour.inspect("removed", "hold-removed");
        tour.click("lobby-leave");
        tour.wait("history-title");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_watcher_is_told_so_and_of_no_drop_and_its_table_fits() {
    take_tour("--name NAME", |tour| {
        let hosting = "host gomoku --black 1 --peers 2 --listen 127.0.0.1:0 --name";
        let host = Peer::start(&Vec::from_iter(hosting.split(' ').chain([GUEST_NAMES[0]])));
        let invite = host.event("hosting")["invite"].take();
        let invite = invite.as_str().expect("an invite is text");
        let _guest = Dawdler::join(invite, GUEST_NAMES[1]);
        host.event("turn");

        tour.click_all(&["join-title", "join-hint"]);
        tour.window.type_text(invite);
        let [watch, told, menu] =
            ["join-watch", "table-watching", "menu-title"].map(|it| tour.name(it));
        let arrival = tour.window.film(|window| {
            window.click(&watch);
            window.hear(&told);
            window.wait(&menu);
            window.gone("news");
        });
        let drop = tour.name("absence-unreachable");
        let mut said = arrival.iter().flat_map(|marks| marks.keys());
        assert_eq!(said.find(|it| it.contains(drop.trim_matches('*'))), None);
        tour.inspect("watching", "menu-title");
        tour.look_into("menu-title", "lobby-leave");
    });
}
