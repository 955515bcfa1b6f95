//! The queue of scenes between the table and its screen, which shows them at its own pace.

use std::collections::VecDeque;

use bevy::prelude::*;
use parlor_rules::Seat;
use parlor_table::Moment;
use parlor_ui::canvas::{Canvas, Overlay};

use crate::erased::{AnyAction, AnyView};

type Scene = parlor_table::Scene<AnyView>;

/// A screen that falls this many scenes behind, as a hidden window does, jumps to the latest.
const LONGEST_BACKLOG: usize = 64;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Feed>()
        .add_systems(PostUpdate, redraw_after_progress.in_set(Overlay));
}

/// The scenes of the game on the screen, from the player or from a replay.
#[derive(Resource, Default)]
pub struct Feed {
    waiting: VecDeque<Scene>,
    current: Option<Scene>,
    /// The scenes that the log has yet to tell of. It misses none, even where the screen jumps.
    untold: VecDeque<Scene>,
    /// Whether the screen is still animating the current scene.
    showing: bool,
    /// Whether the screen took or finished a scene in this frame, so that another frame is needed.
    progressed: bool,
    pub(crate) latest: Latest,
}

/// What is known about the latest scene. It is forgotten when another arrives.
#[derive(Default)]
pub(crate) struct Latest {
    /// Whether the person at this screen has made their move.
    pub(crate) answered: bool,
    /// The last move that they showed the others.
    pub(crate) own_preview: Option<AnyAction>,
    /// The move that someone else is preparing.
    pub(crate) preview: Option<(Seat, AnyAction)>,
    pub(crate) hint: Option<AnyAction>,
}

impl Feed {
    /// Queues a scene. One that does not follow from the last replaces all that wait.
    pub fn push(&mut self, moment: Moment, seat: Option<Seat>, view: AnyView) {
        if !follows(self.last_moment(), moment) || self.waiting.len() >= LONGEST_BACKLOG {
            self.waiting.clear();
        }
        let scene = Scene { moment, seat, view };
        self.untold.push_back(scene.clone());
        self.waiting.push_back(scene);
        self.latest = Latest::default();
    }

    /// Notes the move that someone is preparing.
    pub fn set_preview(&mut self, seat: Seat, action: AnyAction) {
        self.latest.preview = Some((seat, action));
    }

    /// Notes the bot's advice, unless the game has gone on since it was asked for.
    pub fn set_hint(&mut self, moment: Moment, action: AnyAction) {
        if self.last_moment() == Some(moment) {
            self.latest.hint = Some(action);
        }
    }

    /// Lets the player choose again after a refusal.
    pub fn withdraw_answer(&mut self) {
        self.latest.answered = false;
    }

    /// Keeps only the latest scene, as a jump, for a screen that starts afresh.
    pub(crate) fn start_afresh(&mut self) {
        let latest = self.waiting.pop_back().or(self.current.take());
        (self.waiting, self.showing) = (latest.into_iter().collect(), false);
    }

    /// The last scene that the screen has taken.
    pub(crate) fn current(&self) -> Option<&Scene> {
        self.current.as_ref()
    }

    /// Whether the screen has shown every scene.
    pub fn is_caught_up(&self) -> bool {
        self.current.is_some() && !self.showing && self.waiting.is_empty()
    }

    /// The moment of the latest scene, which the screen may not have come to yet.
    pub fn last_moment(&self) -> Option<Moment> {
        Some(self.waiting.back().or(self.current.as_ref())?.moment)
    }

    /// Makes the next scene current, if the screen is ready for it, and says whether it is a jump.
    pub(crate) fn advance(&mut self) -> Option<(&Scene, bool)> {
        let before = self.current.as_ref().map(|scene| scene.moment);
        let jump = !follows(before, self.waiting.front()?.moment);
        let scene = self.waiting.pop_front_if(|_| jump || !self.showing)?;
        (self.showing, self.progressed) = (true, true);
        Some((self.current.insert(scene), jump))
    }

    /// Notes that the screen has finished animating the current scene.
    pub(crate) fn finish_showing(&mut self) {
        self.progressed |= std::mem::take(&mut self.showing);
    }

    /// Takes the scenes that the screen has shown or skipped since this was last called.
    pub(crate) fn take_past(&mut self) -> impl Iterator<Item = Scene> {
        let to_come = self.waiting.len() + usize::from(self.showing);
        self.untold
            .drain(..self.untold.len().saturating_sub(to_come))
    }

    pub(crate) fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// What is known about the current scene, if that is the latest.
    pub(crate) fn latest(&self) -> Option<&Latest> {
        self.waiting.is_empty().then_some(&self.latest)
    }
}

pub(crate) fn follows(before: Option<Moment>, moment: Moment) -> bool {
    before.is_some_and(|before| before.0 + 1 == moment.0)
}

fn redraw_after_progress(mut feed: ResMut<Feed>, canvas: Res<Canvas>) {
    if std::mem::take(&mut feed.progressed) {
        canvas.animate();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(feed: &mut Feed, moments: impl IntoIterator<Item = u32>) {
        for moment in moments.into_iter().map(Moment) {
            feed.push(moment, None, AnyView::new(()));
        }
    }

    fn take(feed: &mut Feed) -> Option<(u32, bool)> {
        feed.advance().map(|(scene, jump)| (scene.moment.0, jump))
    }

    #[test]
    fn a_scene_waits_for_the_one_before_but_a_seek_does_not() {
        let mut feed = Feed::default();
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
    fn a_screen_that_starts_afresh_jumps_to_the_latest_scene_even_if_it_had_shown_that() {
        let mut feed = Feed::default();
        push(&mut feed, 1..=3);
        take(&mut feed);
        for _ in 0..2 {
            feed.start_afresh();
            assert_eq!(take(&mut feed), Some((3, true)));
            assert_eq!(feed.backlog(), 0);
        }
    }

    #[test]
    fn a_screen_far_behind_jumps_ahead() {
        let mut feed = Feed::default();
        push(&mut feed, [1]);
        take(&mut feed);
        push(&mut feed, 2..=66);
        assert_eq!(take(&mut feed), Some((66, true)));
    }
}
