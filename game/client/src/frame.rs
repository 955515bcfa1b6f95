//! Carries out what a table and its frame ask for, and tells the frame about the lobby.

use bevy::prelude::*;
use parlor_player::Request;
use parlor_player::games::Options;
use parlor_player::open::{Command, GameCommand};
use parlor_screen::local::LocalPlay;
use parlor_screen::{Feed, FrameRequest, GameRequest, LiveGame, LobbyStatus, at_table};
use parlor_ui::canvas::Overlay;
use parlor_ui::sender::MessageSender;
use parlor_ui::toast::Toast;
use parlor_ui::tr;

use crate::commands::{SendCommand, SendCommands};
use crate::dialogs::{LeavingTable, SettingsDialog};
use crate::identity::Identity;
use crate::navigation::Page;
use crate::retry::{self, Retry};
use crate::visit::Visit;
use crate::{coaching, files, games, next_game};

pub(crate) fn plugin(app: &mut App) {
    let relay = (
        relay_game_requests.run_if(not(resource_exists::<Retry>)),
        follow_frame_requests,
    );
    app.add_systems(Update, report_lobby.run_if(at_table))
        .add_systems(
            PostUpdate,
            relay.after(Overlay).after(LocalPlay).before(SendCommands),
        );
}

fn report_lobby(
    visit: Option<Res<Visit>>,
    game: Option<Res<LiveGame>>,
    (identity, retry): (Res<Identity>, Option<Res<Retry>>),
    mut status: ResMut<LobbyStatus>,
) {
    let visit = visit.as_deref();
    let entrance = visit.and_then(|visit| visit.entrance.as_ref());
    let finished = visit.zip(game.as_deref().filter(|game| !game.is_unfinished()));
    *status = LobbyStatus {
        invite: entrance.map(|(invite, _)| invite.to_string()),
        address: entrance
            .map(|&(_, address)| address)
            .filter(|_| cfg!(not(target_arch = "wasm32"))),
        is_at_party: visit.is_some_and(Visit::is_party),
        may_start_over: retry.is_some(),
        next_game: finished
            .and_then(|(visit, game)| next_game::offer(visit, game, identity.peer())),
    };
}

fn relay_game_requests(
    mut requests: ResMut<Messages<GameRequest>>,
    visit: Option<Res<Visit>>,
    (mut feed, mut game): (ResMut<Feed>, Option<ResMut<LiveGame>>),
    mut to_player: MessageWriter<SendCommand>,
    mut toasts: MessageWriter<Toast>,
    mut commands: Commands,
) {
    let party_table = visit.as_ref().and_then(|visit| visit.table);
    let playing = visit.as_ref().and_then(|visit| visit.playing.as_ref());
    for request in requests.drain() {
        let is_move = matches!(request, GameRequest::Act { .. });
        if let Some(game) = &mut game
            && (is_move || matches!(request, GameRequest::StepAway(_)))
        {
            game.time_outs = 0;
        }
        let is_leaving = matches!(request, GameRequest::Leave | GameRequest::Close);
        let Some(options) = playing else {
            // With no visit, the table is a guide, which its game's screen runs.
            if is_leaving && visit.is_none() {
                Page::Home.show_later(&mut commands);
            }
            continue;
        };
        if let Some(table) = party_table.filter(|_| is_leaving) {
            LeavingTable::begin(&mut commands, table);
        } else if let Some(command) = command_for(request, options) {
            to_player.write(SendCommand(command));
        } else if is_move {
            toasts.write(Toast::warning(tr!("error-move-too-new")));
            feed.withdraw_answer();
        }
    }
}

/// `None` for a move that the edition being played does not have.
fn command_for(request: GameRequest, playing: &Options) -> Option<Command> {
    let command = match request {
        GameRequest::Act {
            seat,
            moment,
            action,
        } => {
            let action = games::action_for_table(&action, playing)?;
            GameCommand::Act {
                seat,
                moment,
                action,
            }
        }
        GameRequest::Preview { seat, action } => {
            let action = games::action_for_table(&action, playing)?;
            GameCommand::Preview { seat, action }
        }
        GameRequest::Hint => GameCommand::Hint,
        GameRequest::Pause(on) => GameCommand::Pause(on),
        GameRequest::StepAway(on) => GameCommand::StepAway(on),
        GameRequest::GoOn(on) => GameCommand::GoOn(on),
        GameRequest::WaivePenalty(on) => GameCommand::WaivePenalty(on),
        GameRequest::GoOnWithout(peer) => GameCommand::GoOnWithout(peer),
        GameRequest::Leave => return Some(Command::Leave),
        GameRequest::Close => return Some(Command::Close),
    };
    Some(Command::Game(command))
}

fn follow_frame_requests(
    mut requests: ResMut<Messages<FrameRequest>>,
    (identity, visit): (Res<Identity>, Option<Res<Visit>>),
    sender: Res<MessageSender>,
    mut to_player: MessageWriter<SendCommand>,
    mut commands: Commands,
) {
    let mut ask_lobby = |request: Request<Options>| {
        to_player.write(SendCommand(request.into()));
    };
    for request in requests.drain() {
        match request {
            FrameRequest::Ready => ask_lobby(Request::Ready(true)),
            FrameRequest::Rotate => ask_lobby(Request::Rotate),
            FrameRequest::ShowLobby => Page::Lobby.show_later(&mut commands),
            FrameRequest::ShowParty => Page::Party.show_later(&mut commands),
            FrameRequest::CloseReplay if visit.is_some() => Page::Party.show_later(&mut commands),
            FrameRequest::CloseReplay => Page::History.show_later(&mut commands),
            FrameRequest::ShowSettings => {
                let name = visit.is_none().then_some(&identity.name);
                commands.insert_resource(SettingsDialog::new(name));
            }
            FrameRequest::Review(file) => {
                commands.queue(|world: &mut World| coaching::begin(world, file));
            }
            FrameRequest::StartOver => commands.queue(retry::start_over),
            FrameRequest::SaveCopy(file) => files::save_copy(&sender, file),
        }
    }
}
