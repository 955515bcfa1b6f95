//! Plays a game on from one decision, at its own table: a moment of a review, or a puzzle.
//!
//! It is a [`LocalGame`], for which the player only lends its bots. The recording is only read.

mod attempt;
mod card;
mod game;

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use parlor_coach::{Coach, Decision, Finding, Puzzle, Setup};
use parlor_player::Occupant;
use parlor_player::games::{Action, AnyGame};
use parlor_rules::{Level, Seat};
use parlor_screen::local::{self, LocalGame, LocalPlay, Progress};
use parlor_screen::{
    AnyAction, AnyView, CurrentGame, Feed, GameRequest, LiveGame, Players, Screen, StoredTable,
    show_table,
};
use parlor_ui::canvas::{Canvas, Overlay};
use parlor_ui::problem::Problem;
use parlor_ui::sender::MessageSender;
use parlor_ui::toast::Toast;
use parlor_ui::tr;

use self::attempt::Attempt;
use self::game::Game;
use crate::avatars::Avatars;
use crate::coaching::{self, Coaching, Subject};
use crate::commands::SendCommand;
use crate::errand::Errand;
use crate::games;
use crate::identity::Identity;
use crate::library::Library;
use crate::navigation::Page;
use crate::notes::Notes;
use crate::settings::Settings;
use crate::visit::Visit;

pub(crate) fn plugin(app: &mut App) {
    let cancel = |mut commands: Commands| commands.remove_resource::<Opening>();
    let each_frame = (
        (give_way, follow_puzzle, plan).chain().before(Overlay),
        card::show.in_set(Overlay),
        follow_requests
            .after(LocalPlay)
            .before(EguiPostUpdateSet::EndPass),
    );
    // A table is changed before `Update`, so that no screen is given the scenes of the next one.
    app.add_plugins(local::plugin::<Retry>)
        .add_systems(PreUpdate, open.run_if(resource_exists::<Opening>))
        .add_systems(
            PostUpdate,
            each_frame.distributive_run_if(resource_exists::<Retry>),
        )
        .add_systems(OnEnter(Screen::Pages), (cancel, put_away))
        .add_systems(OnExit(Page::Review), cancel)
        .add_systems(OnExit(Page::Progress), cancel);
}

/// The game on the screen, if it is being played on from a decision.
#[derive(Resource)]
pub(crate) struct Retry {
    game: Game,
    purpose: Purpose,
    /// The finished game's table, if the player came to its review from there.
    stored: Option<StoredTable>,
    sender: MessageSender,
}

enum Purpose {
    /// A moment of this review, to which the player returns.
    Review(Coaching),
    Puzzle(Attempt),
}

/// The next game, while it is being set up.
#[derive(Resource)]
struct Opening {
    setup: Errand<Result<Setup<AnyGame>, String>>,
    /// `None` for a moment of the review.
    attempt: Option<Attempt>,
}

impl Retry {
    fn attempt(&self) -> Option<&Attempt> {
        match &self.purpose {
            Purpose::Puzzle(attempt) => Some(attempt),
            Purpose::Review(_) => None,
        }
    }

    fn goes_on(&self) -> bool {
        self.game.winners().is_none() && self.attempt().is_none_or(Attempt::is_open)
    }
}

impl LocalGame for Retry {
    fn seat(&self) -> Seat {
        self.game.setup.seat
    }

    fn view(&self) -> AnyView {
        games::view_for_screen(&self.game.view())
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.goes_on() && self.game.awaits(seat)
    }

    fn answer(&mut self, action: &AnyAction) -> Result<Progress, Option<String>> {
        if !self.goes_on() {
            return Err(None);
        }
        let options = &self.game.setup.options;
        let action = games::action_for_table(action, options).ok_or(tr!("error-move-too-new"))?;
        let coach = self.attempt().map(|_| {
            Coach::of_play(options, self.game.play(action.clone())).ok_or(tr!("puzzle-no-answer"))
        });
        let coach = coach.transpose()?;
        let progress = (self.game.act(self.seat(), action)).map_err(|it| games::refusal(&it))?;
        if let (Purpose::Puzzle(attempt), Some(coach)) = (&mut self.purpose, coach) {
            attempt.judge(coach, &self.sender);
        }
        Ok(progress)
    }

    fn rest(&self) -> Option<Duration> {
        self.game.rest().filter(|_| self.goes_on())
    }

    fn go_on(&mut self) -> Progress {
        self.game.go_on()
    }
}

/// Takes a bot's answer to a question of the retry's.
pub(crate) fn hear(world: &mut World, question: u64, action: Action) {
    let retry = world.get_resource_mut::<Retry>();
    let hint = retry.and_then(|mut retry| retry.game.hear(question, action));
    let mut feed = world.resource_mut::<Feed>();
    if let Some((moment, hint)) = feed.last_moment().zip(hint) {
        feed.set_hint(moment, games::action_for_screen(&hint));
    }
}

/// Plays on from a `moment` of the review on the screen, in the seat that made it.
pub(crate) fn open_moment(world: &mut World, moment: Decision<Finding>) {
    let Some(coaching) = world.get_resource::<Coaching>() else {
        return;
    };
    let file = match &coaching.subject {
        Subject::Recording(file) => Some(file.clone()),
        Subject::Record(_) => None,
    };
    let (turn, seat) = (moment.turn, moment.seat);
    set_up(world, None, move || match file {
        Some(file) => coaching::with_recording(&file, |it| Setup::of_recording(it, turn, seat)),
        None => Setup::of_finding(&moment.finding).map_err(|_| tr!("review-unplayable")),
    });
}

/// Sets a puzzle, whose game is in the library if it is from one.
pub(crate) fn open_puzzle(world: &mut World, puzzle: Puzzle) {
    let attempt = Some(Attempt::new(puzzle));
    match puzzle {
        Puzzle::Starter(it) => set_up(world, attempt, move || Ok(Setup::of_starter(it))),
        Puzzle::Mistake {
            game, turn, seat, ..
        } => {
            let mut listed = world.resource::<Library>().games.iter().flatten();
            if let Some(file) = listed.find(|it| it.id == game).map(|it| it.file.clone()) {
                set_up(world, attempt, move || {
                    coaching::with_recording(&file, |it| Setup::of_recording(it, turn, seat))
                });
            }
        }
    }
}

/// Puts the table back to where the player took it up.
pub(crate) fn start_over(world: &mut World) {
    if let Some(retry) = world.get_resource::<Retry>() {
        let (attempt, setup) = (
            retry.attempt().map(Attempt::again),
            retry.game.setup.clone(),
        );
        set_up(world, attempt, || Ok(setup));
    }
}

fn set_up(
    world: &mut World,
    attempt: Option<Attempt>,
    work: impl FnOnce() -> Result<Setup<AnyGame>, String> + Send + 'static,
) {
    let setup = Errand::start(world.resource(), |_| work());
    world.insert_resource(Opening { setup, attempt });
}

fn open(world: &mut World) {
    let Some(setup) = world.resource::<Opening>().setup.take() else {
        return;
    };
    let attempt = world.remove_resource::<Opening>().and_then(|it| it.attempt);
    match setup {
        // The player has been taken to a game meanwhile.
        _ if world.get_resource().is_some_and(LiveGame::is_unfinished) => {}
        Ok(setup) => begin(world, setup, attempt),
        Err(problem) => {
            world.write_message(Problem(problem));
            // It would otherwise stand in the way of all the others.
            if let Some(Attempt { puzzle, .. }) = attempt {
                world
                    .resource_mut::<Notes>()
                    .notebook
                    .note_try(&puzzle, false);
            }
        }
    }
}

fn begin(world: &mut World, mut setup: Setup<AnyGame>, attempt: Option<Attempt>) {
    let (last_purpose, stored) = world
        .remove_resource::<Retry>()
        .map(|it| (it.purpose, it.stored))
        .unzip();
    let task = attempt.as_ref().map(Attempt::task);
    let reviewed = world.remove_resource().map(Purpose::Review);
    let Some(purpose) = attempt.map(Purpose::Puzzle).or(last_purpose).or(reviewed) else {
        return;
    };
    let stored = stored.unwrap_or_else(|| StoredTable::take(world));

    let (screen, is_puzzle) = (games::screen_of(&setup.options), task.is_some());
    let usual = world.resource::<Settings>().level_at(screen);
    for (seat, bot) in (0..).map(Seat).zip(&mut setup.bots) {
        let level = if is_puzzle {
            Level::Hard
        } else {
            bot.unwrap_or(usual)
        };
        *bot = (seat != setup.seat).then_some(level);
    }
    let options = games::options_for_screen(&setup.options);
    let players = players(world, &setup, is_puzzle);
    show_table(world, CurrentGame { screen, options }, players);
    let retry = Retry {
        game: Game::new(setup),
        sender: world.resource::<MessageSender>().clone(),
        purpose,
        stored,
    };
    local::begin(world, retry);
    world.write_message_batch(task.map(Toast::note));
    world.resource::<Canvas>().animate();
}

fn players(world: &World, setup: &Setup<AnyGame>, is_puzzle: bool) -> Players {
    let identity = world.resource::<Identity>();
    let (peer, name) = (identity.peer(), &identity.name);
    let occupant = |&bot| Occupant {
        peer,
        name: name.clone(),
        bot,
    };
    let mut players = Players::live(&Vec::from_iter(setup.bots.iter().map(occupant)), peer);
    let portrait = world.resource::<Avatars>().portrait(peer, name.as_str());
    players.seats[setup.seat.index()].portrait = portrait;
    (players.solo, players.unaided) = (!is_puzzle, is_puzzle);
    players
}

/// Answers what the table asks besides its moves.
fn follow_requests(
    mut retry: ResMut<Retry>,
    mut requests: ResMut<Messages<GameRequest>>,
    canvas: Res<Canvas>,
    mut commands: Commands,
) {
    for request in requests.drain() {
        match request {
            GameRequest::Hint => {
                retry.game.ask_for_hint();
                canvas.animate();
            }
            GameRequest::Leave | GameRequest::Close => commands.queue(leave),
            _ => {}
        }
    }
}

fn follow_puzzle(mut retry: ResMut<Retry>, mut notes: ResMut<Notes>) {
    let Retry { game, purpose, .. } = &mut *retry;
    let Purpose::Puzzle(attempt) = purpose else {
        return;
    };
    if let Some(is_solved) = attempt.follow(game.setup.seat, game.winners())
        && attempt.counts
    {
        notes.notebook.note_try(&attempt.puzzle, is_solved);
    }
}

/// Has the player's bots think, so that a page goes on drawing meanwhile.
fn plan(mut retry: ResMut<Retry>, mut to_player: MessageWriter<SendCommand>) {
    if retry.goes_on() {
        to_player.write_batch(retry.game.plan().map(SendCommand));
    }
}

fn leave(world: &mut World) {
    match world.get_resource::<Retry>().map(|it| &it.purpose) {
        Some(Purpose::Review(_)) => Page::Review.show(world),
        Some(Purpose::Puzzle(_)) => Page::Progress.show(world),
        None => {}
    }
}

/// Ends the retry if a game with others or a replay has taken its table.
fn give_way(live: Option<Res<LiveGame>>, players: Res<Players>, mut commands: Commands) {
    if live.is_some() || players.replay {
        commands.remove_resource::<Retry>();
        commands.remove_resource::<Opening>();
    }
}

/// Ends the retry once a page is shown, and puts back what it had displaced.
fn put_away(world: &mut World) {
    let Some(Retry {
        purpose, stored, ..
    }) = world.remove_resource()
    else {
        return;
    };
    let visit = world.get_resource::<Visit>();
    if let Some(table) = stored.filter(|_| visit.is_some_and(|it| it.playing.is_some())) {
        table.restore(world);
    }
    if let Purpose::Review(coaching) = purpose
        && *world.resource::<State<Page>>() == Page::Review
    {
        world.insert_resource(coaching);
    }
}
