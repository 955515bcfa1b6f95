//! The bridge to the player: commands go out, and events become what the screens read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use bevy_egui::{EguiPostUpdateSet, EguiPreUpdateSet};
use parlor_player::{
    Command, Connection, Error, Event, Invite, LinkError, Name, Options, PeerId, Plan, Player,
    Profile, Rejection, Standing,
};

use crate::kit::post::Post;
use crate::kit::stage::Overlay;
use crate::prelude::*;
use crate::screens::{HostsPage, Problem, Said};
use crate::settings::Settings;
use crate::table::Feed;
use crate::{games, wording};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Ask>()
        .add_message::<Heard>()
        .add_message::<Closed>()
        .add_systems(
            PreUpdate,
            (send_commands, follow_events)
                .chain()
                .after(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            PostUpdate,
            send_commands
                .after(Overlay)
                .before(EguiPostUpdateSet::EndPass),
        );
}

/// Starts the player.
pub(crate) fn begin(
    world: &mut World,
    profile: Profile,
    opening: Vec<Command>,
    observe: impl FnMut(&Event) + Send + 'static,
) {
    let (post, observe) = (world.resource::<Post>().clone(), RefCell::new(observe));
    let player = Player::spawn(profile.clone(), None, move |event| {
        observe.borrow_mut()(&event);
        if !matches!(event, Event::Kept { .. }) {
            post.send(Heard(event));
        }
    });
    let name = profile.name();
    world.insert_resource(Session {
        profile,
        name,
        visit: None,
        player,
        deferred: None,
    });
    world.write_message_batch(opening.into_iter().map(Ask));
}

/// Gives the player a command.
#[derive(Message)]
pub(crate) struct Ask(pub(crate) Command);

#[derive(Message)]
struct Heard(Event);

/// A table has closed, and its files are written.
#[derive(Message)]
pub(crate) struct Closed;

/// Who the player is, and where.
#[derive(Resource)]
pub(crate) struct Session {
    pub(crate) profile: Profile,
    pub(crate) name: Name,
    pub(crate) visit: Option<Visit>,
    player: Player,
    /// Set while a table closes. Commands wait here, so that its last events are not taken for the
    /// next table's.
    deferred: Option<Vec<Command>>,
}

/// A stay at one table.
pub(crate) struct Visit {
    /// The command that began it.
    pub(crate) way_in: Command,
    /// How others get here, once it is on the network.
    pub(crate) entrance: Option<(Invite, SocketAddr)>,
    pub(crate) plan: Option<Plan<Options>>,
    pub(crate) connections: BTreeMap<PeerId, Connection>,
    /// The game being played, or else the last one.
    pub(crate) sitting: Option<Sitting>,
}

/// What is known of a game besides its scenes.
#[derive(Default)]
pub(crate) struct Sitting {
    pub(crate) standing: Option<Standing>,
    pub(crate) desync_report: Option<PathBuf>,
    pub(crate) finish: Option<Finish>,
}

pub(crate) struct Finish {
    /// Empty for a draw.
    pub(crate) winners: Vec<Seat>,
    pub(crate) recording: PathBuf,
}

impl Session {
    pub(crate) fn sitting(&self) -> Option<&Sitting> {
        self.visit.as_ref()?.sitting.as_ref()
    }

    /// The game being played, until it is finished.
    pub(crate) fn unfinished(&self) -> Option<&Sitting> {
        self.sitting().filter(|sitting| sitting.finish.is_none())
    }

    pub(crate) fn standing(&self) -> Option<&Standing> {
        self.sitting()?.standing.as_ref()
    }

    /// Whether anyone else is at the table.
    pub(crate) fn has_company(&self) -> bool {
        let plan = self.visit.as_ref().and_then(|visit| visit.plan.as_ref());
        plan.is_some_and(|plan| plan.members.len() > 1)
    }

    /// Passes a command on, and says which screen it leads to.
    fn obey(&mut self, command: Command) -> Option<Screen> {
        let screen = match &command {
            Command::Local { .. }
            | Command::Host { .. }
            | Command::Join { .. }
            | Command::Resume { .. } => {
                let way_in = command.clone();
                self.visit = Some(Visit {
                    way_in,
                    entrance: None,
                    plan: None,
                    connections: BTreeMap::new(),
                    sitting: None,
                });
                Some(Screen::Connecting)
            }
            Command::Close | Command::Leave => {
                self.visit.take()?;
                if self.deferred.replace(Vec::new()).is_none() {
                    self.player.send(command);
                }
                return Some(Screen::Home);
            }
            Command::Rename(name) => {
                self.name = name.clone();
                self.player.send(command);
                return None;
            }
            _ => None,
        };
        match &mut self.deferred {
            Some(deferred) => deferred.push(command),
            None => self.player.send(command),
        }
        screen
    }
}

fn send_commands(
    mut asks: ResMut<Messages<Ask>>,
    mut session: ResMut<Session>,
    mut next_screen: ResMut<NextState<Screen>>,
    settings: Res<Settings>,
    stage: Res<Stage>,
) {
    for Ask(mut command) in asks.drain() {
        if let Command::Host { network, .. }
        | Command::Join { network, .. }
        | Command::Resume { network, .. } = &mut command
        {
            network.servers = network.servers.clone().or(settings.servers.clone());
        }
        if let Some(screen) = session.obey(command) {
            next_screen.set(screen);
            stage.animate();
        }
    }
}

fn follow_events(
    mut heard: ResMut<Messages<Heard>>,
    mut session: ResMut<Session>,
    mut feed: ResMut<Feed>,
    mut party: ResMut<Party>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut toasts: MessageWriter<Toast>,
    mut commands: Commands,
) {
    let session = &mut *session;
    let me = session.profile.peer();
    for Heard(event) in heard.drain() {
        toasts.write_batch(toast(&event));
        if let Event::Closed(cause) = &event {
            commands.write_message(Closed);
            let way_in = session.visit.as_ref().map(|visit| &visit.way_in);
            let watching = cause.as_ref().zip(way_in).and_then(watch_instead);
            if let Some(command) = watching.filter(|_| session.deferred.is_none()) {
                toasts.write(Toast::note(tr!("join-watching-instead")));
                session.obey(command);
                continue;
            }
            if let Some(error) = cause {
                let cause = wording::error(error);
                match way_in.and_then(|way_in| error.hosts_page(way_in)) {
                    Some(link) => commands.insert_resource(HostsPage { cause, link }),
                    None => drop(commands.write_message(Problem(cause))),
                }
            }
            if let Some(deferred) = session.deferred.take() {
                deferred
                    .into_iter()
                    .for_each(|command| session.player.send(command));
            } else if let Some(visit) = session.visit.take() {
                let joined = matches!(visit.way_in, Command::Join { .. });
                next_screen.set(if joined { Screen::Join } else { Screen::Home });
            }
        }
        let (Some(visit), None) = (&mut session.visit, &session.deferred) else {
            continue;
        };
        match (event, &mut visit.sitting) {
            (Event::Entered { invite, address }, _) => visit.entrance = Some((invite, address)),
            (Event::Lobby { plan, .. }, sitting) => {
                let is_first = visit.plan.replace(plan).is_none();
                if is_first && sitting.is_none() {
                    next_screen.set(Screen::Lobby);
                }
            }
            (Event::Linked { to, connection }, _) => {
                visit.connections.insert(to.peer, connection);
            }
            (Event::Started { charter, .. }, sitting) => {
                *sitting = Some(Sitting::default());
                *party = Party::live(&charter.seats, me);
                next_screen.set(Screen::Table(charter.options.game().name()));
                *feed = Feed::new(charter.options);
            }
            (Event::Warning(error), _) if needs_reading(&error) => {
                commands.write_message(Problem(wording::error(&error)));
            }
            (Event::Said { by, remark }, _) => drop(commands.write_message(Said(by, remark))),
            (Event::Scene(scene), _) => feed.push(scene),
            (Event::Preview { seat, action }, _) => feed.set_preview(seat, action),
            (Event::Hint { moment, action }, _) => feed.set_hint(moment, action),
            (Event::Refused(_), _) => feed.withdraw_answer(),
            (Event::Standing(standing), Some(sitting)) => {
                *party = Party::standing(&standing, me);
                sitting.standing = Some(standing);
            }
            (Event::Desync { report, .. }, Some(sitting)) => sitting.desync_report = Some(report),
            (
                Event::Finished {
                    winners, recording, ..
                },
                Some(sitting),
            ) => {
                sitting.finish = Some(Finish { winners, recording });
            }
            _ => {}
        }
    }
}

/// A friend who finds every seat taken still joins the party, and can play the next game.
fn watch_instead((cause, way_in): (&Error, &Command)) -> Option<Command> {
    let mut command = way_in.clone();
    match (cause, &mut command) {
        (
            Error::Rejected(Rejection::Full),
            Command::Join {
                watch: watch @ false,
                ..
            },
        ) => *watch = true,
        _ => return None,
    }
    Some(command)
}

/// Whether a warning has more advice in it than a toast gives time for.
fn needs_reading(error: &Error) -> bool {
    matches!(error, Error::Link(LinkError::NoWayThrough(_)))
}

/// What to say of an event that changes nothing on the screen.
fn toast(event: &Event) -> Option<Toast> {
    Some(match event {
        Event::Refused(refusal) => Toast::warning(games::refusal(refusal)),
        Event::Warning(error) if !needs_reading(error) => Toast::warning(wording::error(error)),
        Event::Notice { who, what } => Toast::warning(wording::absence(who, what)),
        Event::PeerBack(name) => Toast::note(tr!("hold-back", name = name.as_str())),
        _ => return None,
    })
}
