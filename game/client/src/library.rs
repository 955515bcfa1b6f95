//! The games in the data folder, read away from the frame loop.

use parlor_player::{Command, Network, Occupant, PeerId, Summary};
use parlor_rules::Hash;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::kit::post::Post;
use crate::prelude::*;
use crate::screens::Problem;
use crate::session::{Closed, Session};
use crate::{party, wording};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Library>()
        .add_message::<Library>()
        .add_systems(Startup, read)
        .add_systems(
            PreUpdate,
            (read.run_if(on_message::<Closed>), take_delivery),
        );
}

/// The player's games, the last played first.
#[derive(Resource, Message, Default)]
pub(crate) struct Library {
    pub(crate) games: Vec<Summary>,
}

/// How the player has done in finished games with one other player or level of bot.
#[derive(Debug, PartialEq)]
pub(crate) struct Rivalry {
    rival: Rival,
    pub(crate) name: String,
    pub(crate) played: u32,
    pub(crate) won: u32,
    pub(crate) lost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rival {
    Person(PeerId),
    Bot(Level),
}

impl Library {
    pub(crate) fn unfinished(&self) -> impl Iterator<Item = &Summary> {
        self.games.iter().filter(|game| game.winners.is_none())
    }

    /// The most played first. A person goes by the name that they used last.
    pub(crate) fn rivalries(&self) -> Vec<Rivalry> {
        let mut rivalries: Vec<Rivalry> = Vec::new();
        for game in &self.games {
            let (Some(mine), Some(winners)) = (game.seat, &game.winners) else {
                continue;
            };
            let occupants = &game.charter.seats;
            let rival_in = |occupant: &Occupant| {
                occupant
                    .bot
                    .map_or(Rival::Person(occupant.peer), Rival::Bot)
            };
            let mut counted = Vec::new();
            for (seat, name) in others(game) {
                let rival = rival_in(&occupants[seat.index()]);
                if counted.contains(&rival) {
                    continue;
                }
                counted.push(rival);
                let known = rivalries.iter().position(|rivalry| rivalry.rival == rival);
                let index = known.unwrap_or_else(|| {
                    let name = if let Rival::Bot(level) = rival {
                        wording::bot(level)
                    } else {
                        name
                    };
                    rivalries.push(Rivalry {
                        rival,
                        name,
                        played: 0,
                        won: 0,
                        lost: 0,
                    });
                    rivalries.len() - 1
                });
                let is_theirs = |winner: &Seat| {
                    *winner != mine && occupants.get(winner.index()).map(rival_in) == Some(rival)
                };
                let (i_won, they_won) = (winners.contains(&mine), winners.iter().any(is_theirs));
                let rivalry = &mut rivalries[index];
                rivalry.played += 1;
                rivalry.won += u32::from(i_won && !they_won);
                rivalry.lost += u32::from(they_won && !i_won);
            }
        }
        rivalries.sort_by_key(|rivalry| std::cmp::Reverse(rivalry.played));
        rivalries
    }
}

/// The seats of a game besides the player's own, with their names.
fn others(game: &Summary) -> impl Iterator<Item = (Seat, String)> {
    let seats = (0..).map(Seat).zip(party::names(&game.charter.seats));
    seats.filter(|(seat, _)| Some(*seat) != game.seat)
}

/// Which game it is, and with whom.
pub(crate) fn title(game: &Summary) -> String {
    let name = wording::game(game.charter.options.game());
    match wording::list(others(game).map(|(_, name)| name)) {
        others if others.is_empty() => tr!("library-alone", game = name),
        others => tr!("library-with", game = name, others = others),
    }
}

/// How long ago a game began.
pub(crate) fn age(game: &Summary) -> String {
    let now_s = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |now| now.as_secs());
    match now_s.saturating_sub(game.charter.began_unix_s) / 60 {
        minutes @ ..60 => tr!("library-minutes-ago", count = minutes),
        minutes @ ..1440 => tr!("library-hours-ago", count = minutes / 60),
        minutes => tr!("library-days-ago", count = minutes / 1440),
    }
}

/// The command that returns to an unfinished game.
pub(crate) fn resume(game: &Summary) -> Command {
    Command::Resume {
        game: Some(game.id),
        hint: None,
        network: Network::default(),
    }
}

/// Deletes a game's files.
pub(crate) fn discard(post: &Post, session: &Session, game: Hash) {
    let profile = session.profile.clone();
    post.errand(move |post| {
        if let Err(error) = profile.discard(game) {
            post.send(Problem(wording::error(&error)));
        }
        post.send(Library {
            games: profile.games(),
        });
    });
}

fn read(post: Res<Post>, session: Res<Session>) {
    let profile = session.profile.clone();
    post.errand(move |post| {
        post.send(Library {
            games: profile.games(),
        })
    });
}

fn take_delivery(mut read: ResMut<Messages<Library>>, mut library: ResMut<Library>) {
    if let Some(latest) = read.drain().last() {
        *library = latest;
    }
}

#[cfg(test)]
mod tests {
    use parlor_player::{Charter, Game};

    use super::*;

    fn person(key: u8, name: &str) -> Occupant {
        Occupant {
            peer: PeerId([key; 32]),
            name: name.parse().unwrap(),
            bot: None,
        }
    }

    fn game(others: &[Occupant], winners: Option<&[u8]>) -> Summary {
        let seats = [&[person(0, "Me")], others].concat();
        let options = Game::Mahjong.default_options();
        Summary {
            id: Hash::default(),
            charter: Charter {
                nonce: [0; 16],
                began_unix_s: 0,
                options,
                seats,
            },
            seat: Some(Seat(0)),
            winners: winners.map(|winners| winners.iter().copied().map(Seat).collect()),
            file: default(),
        }
    }

    #[test]
    fn results_follow_a_person_through_a_change_of_name_and_count_each_game_once() {
        let bot = Occupant {
            bot: Some(Level::Hard),
            ..person(0, "Me")
        };
        let games = vec![
            game(&[person(1, "Annie")], Some(&[0])),
            game(&[person(1, "Anna")], Some(&[1])),
            game(&[person(1, "Anna")], None),
            game(&[person(1, "Anna"), bot.clone(), bot], Some(&[3])),
        ];
        let rivalries = Library { games }.rivalries();
        let rows = rivalries
            .iter()
            .map(|row| (row.name.as_str(), row.played, row.won, row.lost));
        assert_eq!(
            rows.collect::<Vec<_>>(),
            [("Annie", 3, 1, 1), ("Hard bot", 1, 0, 1)]
        );
    }
}
