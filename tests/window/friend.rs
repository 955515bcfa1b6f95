//! A player in the test's own process, which does what the test says.

use std::sync::mpsc::{self, Receiver};

use parlor_player::open::{Command, Event, Player, WayIn};
use parlor_player::{Network, Profile};
use parlor_rules::{GameList, Level};
use tempfile::TempDir;

use crate::peer::PATIENCE;

/// A peer with no window, whose Parlor has the games of the list `G`.
pub(crate) struct Friend<G: GameList> {
    pub(crate) player: Player<G>,
    events: Receiver<Event<G>>,
    _folder: TempDir,
}

impl<G: GameList> Friend<G> {
    /// Joins the table. With no `autopilot`, they never move.
    pub(crate) fn join(invite: &str, name: &str, autopilot: Option<Level>) -> Self {
        let folder = TempDir::new().expect("a temporary folder can be made");
        let profile = Profile::open(Some(folder.path())).expect("the folder is new");
        let (sender, events) = mpsc::channel();
        let player = Player::spawn(profile, autopilot, move |it| drop(sender.send(it)));
        player.send(Command::Rename(name.parse().expect("that is a name")));
        player.send(WayIn::Join {
            destination: invite.parse().expect("the host printed an invite"),
            watch: false,
            network: Network::default(),
        });
        Self {
            player,
            events,
            _folder: folder,
        }
    }

    /// Waits for an event from which `pick` takes something.
    #[track_caller]
    pub(crate) fn until<T>(&self, pick: impl FnMut(Event<G>) -> Option<T>) -> T {
        let mut events = std::iter::from_fn(|| self.events.recv_timeout(PATIENCE).ok());
        events.find_map(pick).expect("the event comes")
    }
}
