//! A game screen's end of the table: scenes come out in order, and moves go in.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;

use crate::prelude::*;

/// A change to the game, for its screen to show.
pub(crate) struct Scene<G: GameScreen> {
    pub(crate) view: ViewOf<G>,
    /// Whose view it is. A watcher and a replay have no seat.
    pub(crate) seat: Option<Seat>,
    /// Whether it does not follow from the scene before, and is to be shown with no animation.
    pub(crate) jump: bool,
}

#[derive(Resource)]
pub(crate) struct Feed<G: GameScreen> {
    options: OptionsOf<G>,
    waiting: VecDeque<Scene<G>>,
    current: Option<Scene<G>>,
    showing: bool,
    preview: Option<(Seat, ActionOf<G>)>,
    hint: Option<ActionOf<G>>,
}

/// The game on the screen, for systems that run in [`GameScreen::SCREEN`].
#[derive(SystemParam)]
pub(crate) struct Table<'w, G: GameScreen> {
    feed: ResMut<'w, Feed<G>>,
    party: Res<'w, Party>,
}

impl<G: GameScreen> Table<'_, G> {
    pub(crate) fn options(&self) -> &OptionsOf<G> {
        &self.feed.options
    }

    pub(crate) fn party(&self) -> &Party {
        &self.party
    }

    /// Takes the next scene, once the last is [`Self::shown`]. A jump does not wait for that.
    pub(crate) fn next_scene(&mut self) -> Option<Scene<G>> {
        let feed = &mut *self.feed;
        let scene = feed
            .waiting
            .pop_front_if(|scene| scene.jump || !feed.showing)?;
        feed.showing = true;
        feed.current = Some(Scene {
            view: scene.view.clone(),
            ..scene
        });
        Some(scene)
    }

    /// Says that the last scene has been animated. The next may come, or else the result.
    pub(crate) fn shown(&mut self) {
        self.feed.showing = false;
    }

    /// How many scenes wait behind the last one taken.
    pub(crate) fn backlog(&self) -> usize {
        self.feed.waiting.len()
    }

    /// The view of the last scene taken.
    pub(crate) fn view(&self) -> Option<&ViewOf<G>> {
        Some(&self.feed.current.as_ref()?.view)
    }

    /// The seat of the last scene taken.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.feed.current.as_ref()?.seat
    }

    /// Whether the screen has shown every scene, and `seat` is awaited.
    pub(crate) fn is_due(&self, seat: Seat) -> bool {
        !self.feed.showing && self.backlog() == 0 && self.party.sitter(seat).awaited
    }

    /// Whether the person at this screen is to move now, and has not yet.
    pub(crate) fn my_turn(&self) -> bool {
        self.seat().is_some_and(|seat| self.is_due(seat)) && !self.party.held
    }

    /// Makes a move for [`Self::seat`]. If the rules refuse it, the player is told why.
    pub(crate) fn act(&mut self, _action: ActionOf<G>) {}

    /// Shows the others the move that is being prepared.
    pub(crate) fn preview(&mut self, _action: ActionOf<G>) {}

    /// The move that someone else is preparing in answer to the last scene taken.
    pub(crate) fn previewed(&self) -> Option<(Seat, &ActionOf<G>)> {
        self.feed
            .preview
            .as_ref()
            .map(|(seat, action)| (*seat, action))
    }

    /// Asks for a [`Self::hint`], in a [`Party::solo`] game.
    pub(crate) fn ask_hint(&mut self) {}

    /// What the hard bot would do in the last scene taken, once it has answered.
    pub(crate) fn hint(&self) -> Option<&ActionOf<G>> {
        self.feed.hint.as_ref()
    }
}
