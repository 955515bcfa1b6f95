//! Released commands as the open player's, and its events as released ones.

use parlor_party::{Charter, Plan};

use super::api::{Command, Event, Scene};
use crate::command::{Command as OpenCommand, GameCommand, LobbyCommand, WayIn};
use crate::event::Event as OpenEvent;
use crate::games;
use crate::released_games::{Action, Options, Refusal, View};

impl From<Command> for OpenCommand {
    fn from(command: Command) -> Self {
        match command {
            Command::Rename(name) => Self::Rename(name),
            Command::Local { options, bots } => Self::Enter(WayIn::Local {
                options: options.widen(),
                bots,
            }),
            Command::Host {
                options,
                peers,
                network,
            } => Self::Enter(WayIn::Host {
                options: options.widen(),
                peers,
                network,
            }),
            Command::Join {
                destination,
                watch,
                network,
            } => Self::Enter(WayIn::Join {
                destination,
                watch,
                network,
            }),
            Command::Resume {
                game,
                hint,
                network,
            } => Self::Enter(WayIn::Resume {
                game,
                hint,
                network,
            }),
            Command::Lobby(request) => request.map_options(Options::widen).into(),
            Command::GoOnline(servers) => Self::Lobby(LobbyCommand::GoOnline(servers)),
            Command::Say(remark) => Self::Lobby(LobbyCommand::Say(remark)),
            Command::Act {
                seat,
                moment,
                action,
            } => Self::Game(GameCommand::Act {
                seat,
                moment,
                action: action.widen(),
            }),
            Command::Preview { seat, action } => Self::Game(GameCommand::Preview {
                seat,
                action: action.widen(),
            }),
            Command::Hint => Self::Game(GameCommand::Hint),
            Command::Pause(paused) => Self::Game(GameCommand::Pause(paused)),
            Command::StepAway(away) => Self::Game(GameCommand::StepAway(away)),
            Command::GoOn(chosen) => Self::Game(GameCommand::GoOn(chosen)),
            Command::Leave => Self::Leave,
            Command::Close => Self::Close,
        }
    }
}

impl Event {
    /// The open player's event, unless this type has no such event or cannot name its game.
    pub fn from_open(event: OpenEvent) -> Option<Self> {
        Some(match event {
            OpenEvent::Entered { invite, address } => Self::Entered { invite, address },
            OpenEvent::Lobby { me, plan, .. } => Self::Lobby {
                me,
                plan: narrow_plan(plan)?,
            },
            OpenEvent::Linked { to, connection } => Self::Linked { to, connection },
            OpenEvent::Said { by, remark } => Self::Said { by, remark },
            OpenEvent::Started { charter, seat } => Self::Started {
                charter: narrow_charter(charter)?,
                seat,
            },
            OpenEvent::Scene(scene) => Self::Scene(Scene {
                moment: scene.moment,
                seat: scene.seat,
                view: View::narrow(scene.view)?,
            }),
            OpenEvent::Standing(standing) => Self::Standing(standing),
            OpenEvent::Preview { seat, action } => Self::Preview {
                seat,
                action: Action::narrow(action)?,
            },
            OpenEvent::Hint { moment, action } => Self::Hint {
                moment,
                action: Action::narrow(action)?,
            },
            OpenEvent::Refused(refusal) => Self::Refused(Refusal::narrow(refusal)?),
            OpenEvent::Kept { turn, hash } => Self::Kept { turn, hash },
            OpenEvent::PeerLost(name) => Self::PeerLost(name),
            OpenEvent::PeerBack(name) => Self::PeerBack(name),
            OpenEvent::Notice { who, what } => Self::Notice { who, what },
            OpenEvent::Desync { turn, report } => Self::Desync { turn, report },
            OpenEvent::Finished {
                turn,
                hash,
                winners,
                recording,
            } => Self::Finished {
                turn,
                hash,
                winners,
                recording,
            },
            OpenEvent::Warning(error) => Self::Warning(error),
            OpenEvent::Closed(cause) => Self::Closed(cause),
            OpenEvent::MayWaivePenalty(_)
            | OpenEvent::Thought { .. }
            | OpenEvent::TimedOut(_)
            | OpenEvent::Wears(..)
            | OpenEvent::Adopted { .. }
            | OpenEvent::Away(_)
            | OpenEvent::Declined(_)
            | OpenEvent::GaveWay
            | OpenEvent::Recording { .. }
            | OpenEvent::Party(_)
            | OpenEvent::SaidToParty { .. }
            | OpenEvent::CameToTable { .. }
            | OpenEvent::LeftTable(_) => return None,
        })
    }
}

fn narrow_plan(plan: Plan<games::Options>) -> Option<Plan<Options>> {
    Some(Plan {
        leader: plan.leader,
        options: Options::narrow(plan.options)?,
        seats: plan.seats,
        members: plan.members,
        scores: plan.scores,
        admitted: plan.admitted,
    })
}

fn narrow_charter(charter: Charter<games::Options>) -> Option<Charter<Options>> {
    Some(Charter {
        nonce: charter.nonce,
        began_unix_s: charter.began_unix_s,
        options: Options::narrow(charter.options)?,
        seats: charter.seats,
    })
}
