//! A game screen's end of the table: scenes come out in order, and moves go in.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use parlor_player::{Action, Command, Game, Moment, Options};

use crate::games::Listed;
use crate::prelude::*;
use crate::session::Ask;

/// A screen that falls this many scenes behind, as a hidden window does, jumps to the latest.
const LONGEST_BACKLOG: usize = 64;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Feed::new(Game::ALL[0].default_options()))
        .init_resource::<Party>()
        .add_systems(
            PostUpdate,
            draw_what_is_ready.in_set(crate::kit::stage::Overlay),
        );
}

/// A change to the game, for its screen to show.
pub(crate) struct Scene<G: GameScreen> {
    pub(crate) view: ViewOf<G>,
    /// Whose view it is. A watcher and a replay have no seat.
    pub(crate) seat: Option<Seat>,
    /// Whether it does not follow from the scene before, and is to be shown with no animation.
    pub(crate) jump: bool,
}

/// The scenes of the game on the screen, from the player or from a replay.
#[derive(Resource)]
pub(crate) struct Feed {
    pub(crate) options: Options,
    waiting: VecDeque<parlor_player::Scene>,
    current: Option<parlor_player::Scene>,
    /// Whether the screen is still animating the current scene.
    showing: bool,
    /// Whether the screen has moved on in this frame, so that the next will look different.
    stirred: bool,
    latest: Latest,
}

/// What holds only until another scene arrives.
#[derive(Default)]
struct Latest {
    answered: bool,
    own_preview: Option<Action>,
    preview: Option<(Seat, Action)>,
    hint: Option<Action>,
}

impl Feed {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            options,
            waiting: VecDeque::new(),
            current: None,
            showing: false,
            stirred: false,
            latest: Latest::default(),
        }
    }

    /// Queues a scene. One that does not follow from the last replaces all that wait.
    pub(crate) fn push(&mut self, scene: parlor_player::Scene) {
        if !follows(self.last_moment(), scene.moment) || self.waiting.len() >= LONGEST_BACKLOG {
            self.waiting.clear();
        }
        self.waiting.push_back(scene);
        self.latest = Latest::default();
    }

    pub(crate) fn set_preview(&mut self, seat: Seat, action: Action) {
        self.latest.preview = Some((seat, action));
    }

    pub(crate) fn set_hint(&mut self, moment: Moment, action: Action) {
        if self.last_moment() == Some(moment) {
            self.latest.hint = Some(action);
        }
    }

    /// Lets the player choose again after a refusal.
    pub(crate) fn withdraw_answer(&mut self) {
        self.latest.answered = false;
    }

    /// The last scene that the screen has taken.
    pub(crate) fn current(&self) -> Option<&parlor_player::Scene> {
        self.current.as_ref()
    }

    /// Whether the screen has shown every scene.
    pub(crate) fn is_caught_up(&self) -> bool {
        self.current.is_some() && !self.showing && self.waiting.is_empty()
    }

    fn last_moment(&self) -> Option<Moment> {
        Some(self.waiting.back().or(self.current.as_ref())?.moment)
    }

    /// Makes the next scene current, if the screen is ready for it, and says whether it is a jump.
    fn advance(&mut self) -> Option<(&parlor_player::Scene, bool)> {
        let before = self.current.as_ref().map(|scene| scene.moment);
        let jump = !follows(before, self.waiting.front()?.moment);
        let scene = self.waiting.pop_front_if(|_| jump || !self.showing)?;
        (self.showing, self.stirred) = (true, true);
        Some((self.current.insert(scene), jump))
    }

    fn latest(&self) -> Option<&Latest> {
        self.waiting.is_empty().then_some(&self.latest)
    }
}

fn follows(before: Option<Moment>, moment: Moment) -> bool {
    before.is_some_and(|before| before.0 + 1 == moment.0)
}

fn draw_what_is_ready(mut feed: ResMut<Feed>, stage: Res<Stage>) {
    if std::mem::take(&mut feed.stirred) {
        stage.animate();
    }
}

/// The game on the screen, for systems that run in [`GameScreen::SCREEN`].
#[derive(SystemParam)]
pub(crate) struct Table<'w, G: Listed> {
    feed: ResMut<'w, Feed>,
    party: Res<'w, Party>,
    asks: MessageWriter<'w, Ask>,
    game: std::marker::PhantomData<G>,
}

impl<G: Listed> Table<'_, G> {
    pub(crate) fn options(&self) -> &OptionsOf<G> {
        G::options(&self.feed.options).expect("a game's systems run only at its table")
    }

    pub(crate) fn party(&self) -> &Party {
        &self.party
    }

    /// Takes the next scene, once the last is [`Self::shown`]. A jump does not wait for that.
    pub(crate) fn next_scene(&mut self) -> Option<Scene<G>> {
        let (scene, jump) = self.feed.advance()?;
        Some(Scene {
            view: G::view(&scene.view)?.clone(),
            seat: scene.seat,
            jump,
        })
    }

    /// Says that the last scene has been animated. The next may come, or else the result.
    pub(crate) fn shown(&mut self) {
        self.feed.stirred |= std::mem::take(&mut self.feed.showing);
    }

    /// How many scenes wait behind the last one taken.
    pub(crate) fn backlog(&self) -> usize {
        self.feed.waiting.len()
    }

    /// The seat of the last scene taken.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.feed.current()?.seat
    }

    /// Whether the screen has shown every scene, and `seat` is awaited.
    fn is_due(&self, seat: Seat) -> bool {
        self.feed.is_caught_up() && self.party.sitter(seat).awaited
    }

    /// Whether the person at this screen is to move now, and has not yet.
    pub(crate) fn my_turn(&self) -> bool {
        let is_mine = |seat| self.is_due(seat) && !self.party.sitter(seat).away;
        self.seat().is_some_and(is_mine) && !self.party.held && !self.feed.latest.answered
    }

    /// Makes a move for [`Self::seat`]. If the rules refuse it, the player is told why.
    pub(crate) fn act(&mut self, action: ActionOf<G>) {
        if let Some(&parlor_player::Scene {
            seat: Some(seat),
            moment,
            ..
        }) = self.feed.current()
        {
            self.feed.latest.answered |= self.backlog() == 0 && self.party.sitter(seat).awaited;
            self.asks.write(Ask(Command::Act {
                seat,
                moment,
                action: G::any_action(action),
            }));
        }
    }

    /// Shows the others the move that is being prepared.
    pub(crate) fn preview(&mut self, action: ActionOf<G>) {
        let action = G::any_action(action);
        if let Some(seat) = self.seat()
            && self.feed.latest.own_preview.as_ref() != Some(&action)
        {
            self.feed.latest.own_preview = Some(action.clone());
            self.asks.write(Ask(Command::Preview { seat, action }));
        }
    }

    /// The move that someone else is preparing in answer to the last scene taken.
    pub(crate) fn previewed(&self) -> Option<(Seat, &ActionOf<G>)> {
        let (seat, action) = self.feed.latest()?.preview.as_ref()?;
        Some((*seat, G::action(action)?))
    }

    /// Asks for a [`Self::hint`], in a [`Party::solo`] game.
    pub(crate) fn ask_hint(&mut self) {
        self.asks.write(Ask(Command::Hint));
    }

    /// What the hard bot would do in the last scene taken, once it has answered.
    pub(crate) fn hint(&self) -> Option<&ActionOf<G>> {
        G::action(self.feed.latest()?.hint.as_ref()?)
    }
}

#[cfg(test)]
mod tests {
    use parlor_player::AnyGame;
    use parlor_rules::{Faces, Rules, Seed};

    use super::*;

    fn push(feed: &mut Feed, moments: impl IntoIterator<Item = u32>) {
        let view = AnyGame::new(&feed.options, Seed([0; 32])).view(None, &Faces::default());
        for moment in moments.into_iter().map(Moment) {
            feed.push(parlor_player::Scene {
                moment,
                seat: None,
                view: view.clone(),
            });
        }
    }

    fn take(feed: &mut Feed) -> Option<(u32, bool)> {
        feed.advance().map(|(scene, jump)| (scene.moment.0, jump))
    }

    #[test]
    fn a_scene_waits_for_the_one_before_but_a_seek_does_not() {
        let mut feed = Feed::new(Game::Gomoku.default_options());
        push(&mut feed, 1..=3);
        assert_eq!(take(&mut feed), Some((1, true)));
        assert_eq!(take(&mut feed), None);
        feed.showing = false;
        assert_eq!(take(&mut feed), Some((2, false)));

        push(&mut feed, [9]);
        assert_eq!(take(&mut feed), Some((9, true)));
        assert!(!feed.is_caught_up());
        feed.showing = false;
        assert!(feed.is_caught_up());
    }

    #[test]
    fn a_screen_far_behind_jumps_ahead() {
        let mut feed = Feed::new(Game::Gomoku.default_options());
        push(&mut feed, [1]);
        take(&mut feed);
        push(&mut feed, 2..=66);
        assert_eq!(take(&mut feed), Some((66, true)));
    }
}
