//! Follows the player's events, and turns them into what the pages and the table read.

use bevy::prelude::*;
use parlor_player::games::Options;
use parlor_player::open::{Event, TableId, WayIn};
use parlor_player::{Charter, Error, LinkError, Rejection};
use parlor_screen::{CurrentGame, Feed, GameEnd, LiveGame, Players, Unattended, show_table};
use parlor_ui::problem::Problem;
use parlor_ui::sender::MessageSender;
use parlor_ui::toast::Toast;
use parlor_ui::{text, tr};

use crate::avatars::Avatars;
use crate::bridge::{Bridge, PlayerEvent};
use crate::chat::{Audience, RemarkReceived};
use crate::commands::{self, SendCommands};
use crate::dialogs::TurnedBack;
use crate::identity::Identity;
use crate::library::Library;
use crate::navigation::Page;
use crate::party::Party;
use crate::visit::{self, PartyTable, TableClosed, Visit};
use crate::{games, party, party_recordings, retry, wording};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<PlayerEvent>()
        .add_message::<TableClosed>()
        .add_systems(PreUpdate, follow_all.after(SendCommands));
}

fn follow_all(world: &mut World) {
    let mut messages = world.resource_mut::<Messages<PlayerEvent>>();
    for PlayerEvent(event) in messages.drain().collect::<Vec<_>>() {
        world.write_message_batch(toast(&event));
        match event {
            Event::Closed(cause) => follow_closing(world, cause),
            Event::Adopted { new_games } => follow_adoption(world, new_games),
            Event::Wears(peer, avatar) => {
                _ = world.resource_mut::<Avatars>().0.insert(peer, avatar)
            }
            Event::Thought { question, action } => retry::hear(world, question, action),
            Event::Warning(error) if needs_reading(&error) => {
                world.write_message(Problem(wording::error(&error)));
            }
            _ if world.resource::<Bridge>().is_closing() => {}
            event => follow_visit(world, event),
        }
    }
}

fn follow_adoption(world: &mut World, new_games: usize) {
    let profile = match world.resource::<Identity>().profile.reopen() {
        Ok(profile) => profile,
        Err(error) => {
            world.write_message(Problem(wording::error(&error)));
            return;
        }
    };
    let news = tr!(
        "moving-done",
        name = profile.name().to_string(),
        number = new_games
    );
    world.write_message(Toast::note(news));
    let own = profile.avatar().map(|avatar| (profile.peer(), avatar));
    world.resource_mut::<Avatars>().0.extend(own);
    world.insert_resource(Identity::new(profile.clone()));
    (world.resource::<MessageSender>()).spawn(move |sender| sender.send(Library::read(&profile)));
}

fn follow_closing(world: &mut World, cause: Option<Error>) {
    world.write_message(TableClosed);
    let was_asked_for = world.resource::<Bridge>().is_closing();
    let entry = world.get_resource::<Visit>().map(|it| it.entry.clone());
    if let Some(error) = cause {
        let watching = entry.as_ref().and_then(|it| watch_instead(&error, it));
        if let Some(again) = watching.filter(|_| !was_asked_for) {
            world.write_message(Toast::note(tr!("join-watching-instead")));
            return commands::send(world, again.into());
        }
        let is_party = world.get_resource::<Visit>().is_some_and(Visit::is_party);
        let cause = match error {
            Error::Rejected(Rejection::ShutOut) if is_party => tr!("error-party-shut-out"),
            _ => wording::error(&error),
        };
        match entry {
            Some(way_in) => world.insert_resource(TurnedBack {
                cause,
                hosts_page: way_in.hosts_page(&error),
                way_in,
            }),
            None => drop(world.write_message(Problem(cause))),
        }
    }
    if was_asked_for {
        world.resource_mut::<Bridge>().table_closed();
    } else if let Some(visit) = Visit::end(world) {
        let joined = matches!(visit.entry, WayIn::Join { .. });
        if joined { Page::Join } else { Page::Home }.show(world);
    }
}

fn follow_visit(world: &mut World, event: Event) {
    let Some(mut visit) = world.get_resource_mut::<Visit>() else {
        return;
    };
    match event {
        Event::Entered { invite, address } => visit.entrance = Some((invite, address)),
        Event::Party(overview) => {
            let avatars = overview
                .people
                .iter()
                .filter_map(|it| Some((it.peer, it.avatar?)));
            let avatars: Vec<_> = avatars.collect();
            let is_first = visit.party.replace(overview).is_none();
            if is_first && visit.table.is_none() {
                Page::Party.show(world);
            }
            world.resource_mut::<Avatars>().0.extend(avatars);
        }
        Event::SaidToParty { by, remark } => {
            world.write_message(RemarkReceived {
                peer: by.peer,
                name: by.name,
                remark,
                audience: Audience::Party,
            });
        }
        Event::CameToTable {
            table: id,
            is_drawn,
        } => {
            visit.table = Some(PartyTable { id, is_drawn });
            visit.tables_seen.insert(id);
            let news = visit.party.as_deref().and_then(|it| round_news(it, id));
            world.write_message_batch(news);
        }
        Event::Recording { game, file, left } => party_recordings::follow(world, &game, file, left),
        // These are the last events of a table that the player has walked away from.
        _ if visit.is_in_room() => {}
        Event::LeftTable(cause) => return_to_room(world, cause),
        Event::Lobby { plan, missing, .. } => {
            visit.missing = missing;
            let is_first = visit.plan.replace(plan).is_none();
            if is_first && visit.playing.is_none() && !visit.is_at_drawn_table() {
                Page::Lobby.show(world);
            }
        }
        Event::Away(peers) => visit.away = peers,
        Event::Linked { to, connection } => drop(visit.connections.insert(to.peer, connection)),
        Event::Said { by, remark } => {
            world.write_message(RemarkReceived {
                peer: by.peer,
                name: by.name,
                remark,
                audience: Audience::Table,
            });
        }
        Event::Started { charter, .. } => {
            visit.playing = Some(charter.options.clone());
            start_game(world, &charter);
        }
        event => follow_game(world, event),
    }
}

/// Says why the player has been taken to `table`, if the tournament has a game for them there.
fn round_news(party: &Party, table: TableId) -> Option<Toast> {
    let own = party::unfinished_table_of(party, party.me).filter(|own| own.id == table)?;
    let others = own.seats.iter().filter(|&&seat| seat != Some(party.me));
    let names = text::list(others.map(|&seat| party::seat_name(party, seat)));
    let tournament = party::running(party)?;
    let round = party::round_name(tournament, tournament.rounds.len());
    Some(Toast::note(tr!(
        "tournament-you-meet",
        round = round,
        names = names
    )))
}

/// Shows the party's room, and says why if the player did not choose to go there.
fn return_to_room(world: &mut World, cause: Option<Error>) {
    let was_in_game = visit::is_in_game(world.get_resource(), world.resource());
    if let Some(error) = cause {
        world.write_message(Problem(wording::error(&error)));
    } else if was_in_game && world.resource::<Visit>().is_at_drawn_table() {
        world.write_message(Toast::note(tr!("tournament-settled")));
    }
    Visit::leave_table(world);
    Page::Party.show(world);
}

fn start_game(world: &mut World, charter: &Charter<Options>) {
    let game = CurrentGame {
        screen: games::screen_of(&charter.options),
        options: games::options_for_screen(&charter.options),
    };
    let players = Players::live(&charter.seats, world.resource::<Identity>().peer());
    if !players.is_seated() && !world.contains_resource::<Unattended>() {
        world.write_message(Toast::note(tr!("table-watching")));
    }
    world.insert_resource(LiveGame::default());
    show_table(world, game, players);
}

fn follow_game(world: &mut World, event: Event) {
    let Some(mut game) = world.get_resource_mut::<LiveGame>() else {
        return;
    };
    match event {
        Event::Standing(standing) => {
            game.standing = Some(standing.clone());
            let me = world.resource::<Identity>().peer();
            world.insert_resource(Players::standing(&standing, me));
        }
        Event::TimedOut(_) => game.time_outs = game.time_outs.saturating_add(1),
        Event::MayWaivePenalty(may) => game.may_waive_penalty = may,
        Event::Desync { report, .. } => game.desync_report = Some(report),
        Event::Finished {
            winners, recording, ..
        } => {
            let playing = world.resource::<Visit>().playing.as_ref();
            let may_review = playing.is_some_and(games::is_reviewed);
            world.resource_mut::<LiveGame>().finish = Some(GameEnd {
                winners,
                recording,
                may_review,
            });
        }
        Event::Scene(scene) => {
            let view = games::view_for_screen(&scene.view);
            (world.resource_mut::<Feed>()).push(scene.moment, scene.seat, view);
        }
        Event::Preview { seat, action } => {
            let action = games::action_for_screen(&action);
            world.resource_mut::<Feed>().set_preview(seat, action);
        }
        Event::Hint { moment, action } => {
            let action = games::action_for_screen(&action);
            world.resource_mut::<Feed>().set_hint(moment, action);
        }
        Event::Refused(_) => world.resource_mut::<Feed>().withdraw_answer(),
        _ => {}
    }
}

/// The way to join again as a watcher, if `entry` failed because every seat was taken. The friend
/// is then at the table, and can play the next game.
fn watch_instead(cause: &Error, entry: &WayIn) -> Option<WayIn> {
    let mut again = entry.clone();
    match (cause, &mut again) {
        (
            Error::Rejected(Rejection::Full),
            WayIn::Join {
                watch: watch @ false,
                ..
            },
        ) => *watch = true,
        _ => return None,
    }
    Some(again)
}

/// Whether a warning is too long to read before a toast disappears, and so needs a dialog.
fn needs_reading(error: &Error) -> bool {
    matches!(
        error,
        Error::Link(LinkError::NoWayThrough(_) | LinkError::LargePacketsLost)
            | Error::ContactsLost(_)
            | Error::SecretsLost(_)
            | Error::UnfinishedGames
    )
}

/// The toast for an event, if it needs one. These are shown even while a table closes.
fn toast(event: &Event) -> Option<Toast> {
    Some(match event {
        Event::Refused(refusal) => Toast::warning(games::refusal(refusal)),
        Event::Warning(error) if !needs_reading(error) => Toast::warning(wording::error(error)),
        Event::Notice { who, what } => Toast::warning(parlor_screen::wording::absence(who, what)),
        Event::Declined(name) => Toast::note(tr!("party-declined", name = name.as_str())),
        Event::GaveWay => Toast::note(tr!("queue-gave-way")),
        Event::PeerBack(name) => Toast::note(tr!("hold-back", name = name.as_str())),
        _ => return None,
    })
}
